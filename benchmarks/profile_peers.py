"""The profile search beside PSI-BLAST, MMseqs2 and jackhmmer, and Rotation Forest beside aeon's."""

import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
from pyhmmer import easel, hmmer

from ppilab.compute import generator
from ppilab.data.dataset import Dataset
from ppilab.data.splits import Split, make_folds
from ppilab.features.hilbert import hilbert_2d
from ppilab.formats.archive import load
from ppilab.formats.fasta import write_fasta
from ppilab.formats.pssm import read_pssm
from ppilab.learners.rotation_forest import RotationForest
from timing import Ratio, timed, timed_command, timed_ppilab

BATCH = 500


def _psiblast(folder: Path, database: Path, sample: dict[str, str]) -> tuple[float, list[float]]:
    timed_command(["makeblastdb", "-in", database, "-dbtype", "prot", "-out", folder / "blast"])
    seconds, correlations = 0.0, []
    for name, sequence in sample.items():
        write_fasta(folder / "one.fasta", {name: sequence})
        settings = ["-num_iterations", 3, "-evalue", 0.001, "-inclusion_ethresh", 0.001, "-outfmt", 6]
        files = ["-query", folder / "one.fasta", "-db", folder / "blast", "-out_ascii_pssm", folder / f"{name}.pssm"]
        seconds += timed_command(["psiblast", *files, *settings]).cpu_seconds
        if (folder / f"{name}.pssm").exists():  # PSI-BLAST writes none without a hit
            both = (
                read_pssm(place / f"{name}.pssm", name, sequence).scores.ravel() for place in (folder, folder / "ours")
            )
            correlations.append(np.corrcoef(*both)[0, 1])
    return seconds / len(sample), correlations


def _mmseqs(folder: Path, database: Path) -> float:
    steps = [
        ["createdb", database, "targets"],
        ["createdb", "batch.fasta", "queries"],
        ["search", "queries", "targets", "hits", "tmp", "--num-iterations", 3, "-e", 0.001, "--threads", 1],
    ]
    return sum(timed_command(["mmseqs", *step], cwd=folder).cpu_seconds for step in steps) / BATCH


def _jackhmmer(database: Path, sequences: list[str]) -> float:
    alphabet = easel.Alphabet.amino()
    with easel.SequenceFile(database, digital=True, alphabet=alphabet) as file:
        targets = file.read_block()
    queries = [easel.TextSequence(name="query", sequence=sequence).digitize(alphabet) for sequence in sequences]
    return timed(lambda: list(hmmer.jackhmmer(queries, targets, max_iterations=3, cpus=1, incE=1e-3)))[1] / len(queries)


def compare_search(work: Path, database: Path, sampled: int) -> Iterator[Ratio]:
    """On proteins of five species. The search's settings were chosen on the last 44 of this order, and on yeast."""
    sets = [load(work / f"datasets/{name}.zip", Dataset).proteins for name in ("EC2", "SP", "AT", "MM", "DM2")]
    everyone = [both for proteins in sets for both in zip(proteins.ids, proteins.sequences, strict=True)]
    batch = [everyone[at] for at in generator("batch").permutation(len(everyone))[:BATCH]]
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        write_fasta(folder / "batch.fasta", dict(batch))
        usage = timed_ppilab(["pssm", "batch.fasta", "--database", database, "--out", "ours"], folder)
        task, ours = f"One PSSM, in a batch of {BATCH} with indexing", usage.cpu_seconds / BATCH
        seconds, correlations = _psiblast(folder, database, dict(batch[:sampled]))
        agreement = (
            f"median r {np.median(correlations):.3f} on {len(correlations)} of {sampled} proteins; "
            f"our peak {usage.peak_mb:,.0f} MB"
        )
        yield Ratio(task, "PSI-BLAST", ours, seconds, agreement)
        yield Ratio(task, "MMseqs2", ours, _mmseqs(folder, database), "peer timed on the whole batch")
    median_length = sorted(dict(batch).values(), key=len)[BATCH // 2]
    yield Ratio(
        task, "jackhmmer", ours, _jackhmmer(database, [median_length]), "peer timed on the protein of median length"
    )


def compare_rotation(work: Path, trees: int = 11) -> Iterator[Ratio]:
    """An odd number of trees, so that no vote is tied."""
    from aeon.classification.sklearn import RotationForestClassifier

    described = hilbert_2d(np.load(work / "vectors/yeast/profile.npy")).reshape(-1, 400).astype(np.float32)
    RotationForest(1).fit(described[:99], np.arange(99) % 2)  # load the compiled kernels
    learners = (
        RotationForest(trees, 20, random_state=0),
        RotationForestClassifier(trees, min_group=20, max_group=20, random_state=0),
    )
    measured = []
    for fold in make_folds(load(work / "datasets/yeast.zip", Dataset), Split(), seed=7):
        train, test = (np.hstack([described[part.a], described[part.b]]) for part in (fold.train, fold.test))
        seconds = [timed(partial(learner.fit, train, fold.train.label))[1] for learner in learners]
        measured.append([seconds, [learner.score(test, fold.test.label) for learner in learners]])
    seconds, accuracies = np.mean(measured, axis=0)
    agreement = "accuracy {:.2%} and {:.2%}, over five folds".format(*accuracies)
    yield Ratio(f"Rotation Forest, {trees} trees on a fold of yeast", "aeon", *seconds, agreement)
