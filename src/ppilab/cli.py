"""The ppilab command. Results go to standard output or to files, and messages to standard error."""

import logging
import os
import sys
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import click

import ppilab
from ppilab.choices import CONFLICT_POLICIES, MATRICES, NEGATIVES, SPLITS, TRAINABLE
from ppilab.errors import InputError
from ppilab.methods import NAMES
from ppilab.process import prepare_process

FILE = click.Path(path_type=Path, readable=False)
POSITIVE = click.IntRange(min=1)
option = click.option

sequences = option("--sequences", type=FILE, required=True, help="Protein sequences, as FASTA.")
annotations = option("--annotations", type=FILE, help="GO annotations: a GAF, or a table of ids and terms.")
evidence = option("--evidence", type=FILE, help="A YAML file that declares expression, screens and the like.")
database = option("--database", help="For dht-rof: a FASTA file to search for profiles, or 'swissprot'.")
pssms = option("--pssms", type=FILE, help="For dht-rof: a folder of ready ID.pssm files.")
prevalence = option("--prevalence", type=float, help="The share of interacting pairs that scores assume.")
threads = option("--threads", type=POSITIVE, help="By default, every core.")
verbose = option(
    "--verbose",
    is_flag=True,
    expose_value=False,
    callback=lambda _context, _option, on: logging.getLogger("ppilab").setLevel(logging.DEBUG if on else logging.INFO),
    help="Report each fold and protein.",
)
unused_seed = option("--seed", type=int, expose_value=False, help="Accepted, though nothing here depends on chance.")


def dataset_options(command: Callable[..., None]) -> Callable[..., None]:
    shared = [
        option(
            "--pairs", type=FILE, required=True, help="Two ids a row, with a label or without; or a database's file."
        ),
        sequences,
        annotations,
        option("--ontology", type=FILE, help="GO, as OBO. By default a pinned release is downloaded."),
        evidence,
        option("--embeddings", metavar="MODEL", help="For blend: an ESM-2 model's name or folder (the esm extra)."),
        database,
        pssms,
        option(
            "--negatives", type=click.Choice(NEGATIVES), default="degree", help="How to draw them, if none are given."
        ),
        option(
            "--ratio",
            type=click.FloatRange(0, 1000, min_open=True),
            default=1.0,
            help="Drawn negatives for each positive.",
        ),
        option(
            "--conflicts", type=click.Choice(CONFLICT_POLICIES), default="stop", help="For a pair with both labels."
        ),
        option("--taxon", type=POSITIVE, help="Keep only this NCBI taxon's rows of a database's file."),
        option("--seed", type=int, default=1),
        threads,
        verbose,
    ]
    for add in reversed(shared):
        command = add(command)
    return command


@click.group(context_settings={"help_option_names": ["-h", "--help"], "show_default": True, "max_content_width": 110})
@click.version_option(package_name="ppilab")
def cli() -> None:
    """Predict protein-protein interactions, and judge such predictions."""


@cli.command(context_settings={"ignore_unknown_options": True, "help_option_names": []})
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED)
def run(arguments: tuple[str, ...]) -> None:
    """Run the workflow in this folder, with Snakemake's options and targets."""
    from ppilab.data.sources import project_root

    def packaged(argument: str) -> str:
        flag, equals, value = argument.rpartition("=") if argument.startswith("--") else ("", "", argument)
        ours = (
            value.startswith(("config/", "profiles/"))
            and not Path(value).exists()
            and (project_root() / value).exists()
        )
        return f"{flag}{equals}{project_root() / value}" if ours else argument

    snakefile = str(project_root() / "Snakefile")
    os.execv(sys.executable, [sys.executable, "-m", "snakemake", "--snakefile", snakefile, *map(packaged, arguments)])


@cli.command()
@dataset_options
@option(
    "--method", "methods", multiple=True, metavar="NAME", help=f"Repeatable; blend by default. Of {', '.join(NAMES)}."
)
@option("--split", "splits", type=click.Choice(SPLITS), multiple=True, help="Repeatable; by default the first three.")
@option("--scores", multiple=True, metavar="[NAME=]FILE", help="Another tool's scores, to join the comparison.")
@option("--folds", type=click.IntRange(2, 100), default=5)
@option("--checks/--no-checks", default=True, help="Test what the first method's score rests on.")
@option("--out", type=FILE, required=True, help="A folder for the report.")
def evaluate(scores: tuple[str, ...], **options: Any) -> None:
    """Cross-validate methods on your pairs, and write a report."""
    named = [
        (Path(given).stem, given) if "=" not in given or Path(given).exists() else given.split("=", 1)
        for given in scores
    ]
    if len(outside := dict(named)) < len(named):  # type: ignore[arg-type]
        raise InputError("two --scores have the same name; name them as NAME=FILE")
    metrics = ppilab.evaluate(scores=outside, **options).metrics
    click.echo(metrics[["method", "split", "auroc", "auprc"]].to_string(index=False, float_format="%.3f"), err=True)
    click.echo(f"The report is {options['out'] / 'index.html'}", err=True)


@cli.command()
@dataset_options
@option("--method", default="blend", metavar="NAME", help=f"Of {', '.join(TRAINABLE)}.")
@prevalence
@option("--out", type=FILE, required=True, help="The model file.")
def train(**options: Any) -> None:
    """Fit a model to your pairs, and write it to one file."""
    ppilab.train(**options)
    click.echo(f"The model is {options['out']}", err=True)


@cli.command()
@click.argument("model", type=FILE)
@sequences
@annotations
@option("--pairs", type=FILE, help="The pairs to score. The output keeps their order.")
@option("--all-pairs", is_flag=True, help="Score every two different proteins of the sequences.")
@option("--top", type=POSITIVE, metavar="K", help="Keep only the K best, in order.")
@option("--new-only", is_flag=True, help="Leave out the interactions that the model was trained on.")
@prevalence
@evidence
@database
@pssms
@threads
@unused_seed
@verbose
@option("--out", type=FILE, help="By default, standard output.")
def predict(model: Path, out: Path | None, **options: Any) -> None:
    """Score pairs with a model."""
    from ppilab.formats.atomic import refuse_overwriting, replacing
    from ppilab.reporting.exhibits import append_tsv

    with ExitStack() as stack:
        stream = sys.stdout
        if out:
            refuse_overwriting(out, model, *options.values())
            stream = stack.enter_context(stack.enter_context(replacing(out)).open("w", encoding="utf-8", newline=""))
        for number, chunk in enumerate(ppilab.predict_in_chunks(model, **options)):
            append_tsv(stream, chunk, header=number == 0)


@cli.command()
@click.argument("fasta", type=FILE)
@option("--database", required=True, help="A FASTA file to search, or 'swissprot' to download a pinned release.")
@option("--rounds", type=click.IntRange(1, 20), default=3)
@option("--evalue", type=click.FloatRange(0, 10, min_open=True), default=1e-3)
@option("--matrix", type=click.Choice(MATRICES, case_sensitive=False), default="BLOSUM62")
@threads
@unused_seed
@verbose
@option("--out", type=FILE, required=True, help="A folder for the ID.pssm files.")
def pssm(fasta: Path, **options: Any) -> None:
    """Build a PSSM for each sequence, in PSI-BLAST's ASCII layout."""
    ppilab.pssm(fasta, **options)


def main() -> None:
    prepare_process()
    logging.basicConfig(format="%(message)s")
    try:
        cli()
    except (InputError, OSError) as error:
        click.echo(f"ppilab: {error}", err=True)
        sys.exit(2 if isinstance(error, InputError) else 1)
