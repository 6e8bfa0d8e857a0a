"""ppilab predict"""

import logging
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from ppilab.commands.attaching import (
    File,
    attach_embeddings,
    attach_evidence,
    attach_profiles,
)
from ppilab.commands.inputs import report_counts
from ppilab.commands.screening import Screen, score_all_pairs, score_listed
from ppilab.commands.training import check_prevalence, report_quality
from ppilab.compute import usable_threads
from ppilab.data.catalogue import Catalogue
from ppilab.data.loading import MAX_PROTEINS
from ppilab.data.proteins import Proteins
from ppilab.errors import InputError, some
from ppilab.evaluation.model import Model, load_model
from ppilab.formats.databases import Filters
from ppilab.formats.fasta import read_sequences

log = logging.getLogger(__name__)

MAX_TOP = 10_000_000


def _attach(
    proteins: Proteins, model: Model, evidence: File | None, database: File | None, pssms: File | None, threads: int
) -> None:
    if evidence:
        attach_evidence(proteins, evidence)
    if "embeddings" in model.inputs:
        attach_embeddings(proteins, model.inputs["embeddings"], threads)
    if "database" in model.inputs:
        searched = database or model.inputs["database"]
        if isinstance(searched, str) and searched != "swissprot" and not Path(searched).exists():
            raise InputError(
                "the model's profiles came from this database, which is not here; give it with --database", searched
            )
        if attach_profiles(proteins, searched, pssms, threads) != model.inputs["database_sha256"]:
            log.warning(
                "This is not the database that the model was trained with, so the held-out figures may not hold."
            )


def predict_in_chunks(
    model: Model | File,
    *,
    sequences: File,
    pairs: File | None = None,
    all_pairs: bool = False,
    top: int | None = None,
    new_only: bool = False,
    annotations: File | None = None,
    evidence: File | None = None,
    database: File | None = None,
    pssms: File | None = None,
    prevalence: float | None = None,
    threads: int | None = None,
) -> Iterator[pd.DataFrame]:
    """Like `predict`, a part of the table at a time, in bounded memory."""
    if bool(pairs) == all_pairs:
        raise InputError("give either --pairs or --all-pairs")
    if (top is not None or new_only) and not all_pairs:
        raise InputError("--top and --new-only go with --all-pairs")
    if top is not None and not 0 < top <= MAX_TOP:
        raise InputError(f"--top takes 1 to {MAX_TOP:,}")
    check_prevalence(prevalence)
    model, threads = model if isinstance(model, Model) else load_model(model), usable_threads(threads)
    model = model.at(prevalence)
    if annotations and not model.ontology:
        log.warning("This model was trained without annotations, so it does not use %s.", annotations)
    catalogue = Catalogue(read_sequences(Path(sequences)), Path(annotations) if annotations else None, {})
    records = catalogue.records
    if pairs:
        table = catalogue.read_pairs(Path(pairs), None, Filters())
        sides = np.array(catalogue.locate(table))
        if len(lost := np.flatnonzero((sides < 0).any(axis=0))):
            names = some(dict.fromkeys((table.a if sides[0, row] < 0 else table.b)[row] for row in lost))
            if len(lost) == len(table.a):
                raise InputError(
                    f"no pair can be scored, as {sequences} has no sequence for {names}", pairs, table.lines[0]
                )
            table.notes[
                "rows without a score, "
                f"as an id has no sequence (lines {some(table.lines[row] for row in lost)}; {names})"
            ] = len(lost)
        catalogue.notes.update(table.notes)
        used = np.unique(sides[sides >= 0])
        records, sides = [records[at] for at in used], np.where(sides < 0, -1, np.searchsorted(used, sides))
    if not 1 + all_pairs <= len(records) <= MAX_PROTEINS:
        raise InputError(f"has {len(records):,} proteins to pair; that takes 2 to {MAX_PROTEINS:,}", sequences)
    proteins = catalogue.proteins(records, model.ontology, must_annotate=all_pairs)
    report_counts(catalogue.report(model.ontology))
    with threadpool_limits(1):
        _attach(proteins, model, evidence, database, pssms, threads)
        screen = Screen(model, proteins, threads)
        report_quality(model)
        yield from (
            score_listed(screen, table, *sides) if pairs else score_all_pairs(screen, proteins.ids, top, new_only)
        )


def predict(model: Model | File, **options: Any) -> pd.DataFrame:
    """Score a list of `pairs`, in their order, or `all_pairs`. The options are those of `predict_in_chunks`."""
    return pd.concat(predict_in_chunks(model, **options), ignore_index=True)
