"""Every command and method, through the command line, on a generated input and on one ten times as large."""

import tempfile
from collections.abc import Iterator
from functools import partial
from itertools import combinations, islice
from pathlib import Path

import numpy as np

from ppilab.choices import TRAINABLE
from ppilab.compute import generator
from ppilab.data.dataset import Dataset
from ppilab.data.example import Species, ontology_text
from ppilab.data.pairs import Pairs
from ppilab.formats.archive import load
from ppilab.formats.fasta import read_sequences, write_fasta
from ppilab.formats.tables import read_rows
from ppilab.methods.blend import Blend
from timing import Usage, timed, timed_ppilab

PROTEINS = 300
ONLY_EVALUATED = ("pred-ppi", "tri-tool", "go2ppi-rf", "go2ppi-nb", "hvsm")


def _commands(times: int, folder: Path) -> dict[str, str]:
    species = Species("BENCH", seed=2027, count=PROTEINS * times)
    for name, text in {**species.files(), "go.obo": ontology_text()}.items():
        (folder / name).write_text(text)
    (folder / "list.tsv").write_text(
        "".join(f"{a}\t{b}\n" for a, b in islice(combinations(species.ids, 2), 40_000 * times))
    )
    (folder / "some.fasta").write_text(
        "\n".join((folder / "proteins.fasta").read_text().splitlines()[: 2 * round((80_000 * times) ** 0.5)])
    )
    own = "--sequences proteins.fasta --annotations annotations.gaf"
    given = f"--pairs pairs.tsv {own} --ontology go.obo"
    commands = {
        "pssm": "pssm proteins.fasta --database proteins.fasta --out pssms",
        "evaluate": f"evaluate {given} --out report",
    }
    commands["evaluate, dissimilar split"] = f"evaluate {given} --split dissimilar --no-checks --out report"
    for method in TRAINABLE:
        commands[f"train {method}"] = f"train {given} --method {method} --out {method}"
        commands[f"predict {method}, a list"] = f"predict {method} {own} --pairs list.tsv"
    commands["predict blend, all pairs"] = (
        "predict blend --sequences some.fasta --annotations annotations.gaf --all-pairs --top 1000"
    )
    rivals = " ".join(f"--method {method}" for method in ONLY_EVALUATED)
    return commands | {"evaluate the five rivals": f"evaluate {given} {rivals} --split random --no-checks --out report"}


def measure() -> Iterator[tuple[str, Usage, Usage]]:
    with tempfile.TemporaryDirectory() as small, tempfile.TemporaryDirectory() as large:
        commands = {small: _commands(1, Path(small)), large: _commands(10, Path(large))}
        for name in commands[small]:
            first, second = (timed_ppilab(own[name].split(), Path(folder)) for folder, own in commands.items())
            yield name, first, second


def on_yeast(downloads: Path) -> Iterator[tuple[str, int, Usage]]:
    """What a user does with DIP's yeast interactions, and a fit to a million pairs. Each with its number of pairs."""
    fasta, gaf, obo, dip = (
        (downloads / name).resolve() for name in ("yeast_orfs.fasta.gz", "yeast.gaf.gz", "go.obo", "dip_yeast.tsv")
    )
    with tempfile.TemporaryDirectory() as scratch:
        folder, records = Path(scratch), read_sequences(fasta)

        def run(*arguments: object) -> Usage:
            return timed_ppilab([*arguments, "--annotations", gaf], folder)

        yield (
            "train on DIP",
            sum(1 for _ in read_rows(dip)),
            run("train", "--pairs", dip, "--sequences", fasta, "--ontology", obo, "--out", "m"),
        )
        write_fasta(folder / "some.fasta", {record.id: record.sequence for record in records[:1000]})
        listed = list(combinations([record.id for record in records[:1000]], 2))
        (folder / "list.tsv").write_text("".join(f"{a}\t{b}\n" for a, b in listed))
        ranking = ("--all-pairs", "--top", 1000)
        yield "rank 1,000 proteins", len(listed), run("predict", "m", "--sequences", "some.fasta", *ranking)
        yield (
            "score the same from a list",
            len(listed),
            run("predict", "m", "--sequences", "some.fasta", "--pairs", "list.tsv"),
        )
        yield (
            "rank the proteome",
            len(records) * (len(records) - 1) // 2,
            run("predict", "m", "--sequences", fasta, *ranking),
        )


def fit_seconds(work: Path, sizes: tuple[int, ...] = (100_000, 1_000_000)) -> Iterator[tuple[int, float]]:
    """blend on random pairs of HS2's proteins, which is the hardest case for its trees."""
    proteins = load(work / "datasets/HS2.zip", Dataset).proteins
    for size in (1000, *sizes):  # the first loads the kernels, and does the per-protein work
        a, b = generator(size).integers(len(proteins), size=(2, size))
        seconds = timed(partial(Blend().fit, proteins, Pairs(a, b, np.arange(size) % 2)))[1]
        if size in sizes:
            yield size, seconds
