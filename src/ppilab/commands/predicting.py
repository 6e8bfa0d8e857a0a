"""ppilab predict"""

import logging
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits
from tqdm import tqdm

from ppilab.commands.attaching import (
    File,
    attach_embeddings,
    attach_evidence,
    attach_profiles,
)
from ppilab.commands.inputs import report_counts
from ppilab.commands.training import check_prevalence, report_quality
from ppilab.compute import blocks, usable_threads
from ppilab.data.catalogue import Catalogue
from ppilab.data.loading import MAX_PROTEINS
from ppilab.data.pairs import is_among, pair_keys, split_keys
from ppilab.data.proteins import Proteins
from ppilab.errors import InputError, some
from ppilab.evaluation.model import Model, load_model
from ppilab.formats.databases import Filters
from ppilab.formats.fasta import read_sequences
from ppilab.formats.pairs import PairTable

log = logging.getLogger(__name__)

CHUNK = 1 << 18  # pairs held at once
MAX_TOP = 10_000_000


class _Screen:
    """A model, made ready for some proteins."""

    def __init__(self, model: Model, proteins: Proteins, threads: int):
        self.probability, self.position = model.scorer(proteins, threads)
        self.threshold, self.known_keys = model.threshold, np.sort(model.positives.keys)
        self.unannotated = ~proteins.has_terms & ("annotated" in model.predictors)
        if unseen := int((self.position < 0).sum()):
            log.info(
                "%d of %d proteins were not in training. If they are of another species, "
                "expect worse than the held-out figures.",
                unseen,
                len(proteins),
            )
        if self.unannotated.any():
            log.info(
                "GO features are unavailable for %d proteins, whose pairs are scored from sequences.",
                self.unannotated.sum(),
            )

    def known(self, a: np.ndarray, b: np.ndarray) -> np.ndarray:
        return is_among(pair_keys(self.position[a], self.position[b]), self.known_keys)

    def table(self, names_a: Any, names_b: Any, a: np.ndarray, b: np.ndarray, score: np.ndarray) -> pd.DataFrame:
        return pd.DataFrame(
            {
                "protein_a": names_a,
                "protein_b": names_b,
                "score": score,
                "interacts": pd.array((score >= self.threshold).astype(np.int8)),
                "seen": (self.position[a] >= 0).astype(np.int8) + (self.position[b] >= 0),
                "known": self.known(a, b).astype(np.int8),
                "note": np.where(self.unannotated[a] | self.unannotated[b], "scored without GO terms", ""),
            }
        )


def _listed(screen: _Screen, table: PairTable, a: np.ndarray, b: np.ndarray) -> Iterator[pd.DataFrame]:
    # Scored in sorted order, which shares each protein's work, and keeps a repeated pair in one chunk.
    found = (a >= 0) & (b >= 0)
    keys, row = np.unique(pair_keys(a[found], b[found]), return_inverse=True)
    distinct, scores = np.empty(len(keys)), np.full(len(a), np.nan)
    with tqdm(total=len(keys), unit="pair", unit_scale=True, delay=2, mininterval=2) as progress:
        for chunk in blocks(len(keys), CHUNK):
            distinct[chunk] = screen.probability(*split_keys(keys[chunk]))
            progress.update(chunk.stop - chunk.start)
    scores[found] = distinct[row]
    for chunk in blocks(len(a), CHUNK):
        rows = screen.table(table.a[chunk], table.b[chunk], a[chunk], b[chunk], scores[chunk])
        if (lost := ~found[chunk]).any():
            rows.loc[lost, ["interacts", "known"]] = pd.NA, 0
            rows["seen"] = rows["seen"].astype("Int8").mask(lost)
            rows.loc[lost, "note"] = (
                "not scored: no sequence for " + rows["protein_a"].where(a[chunk] < 0, rows["protein_b"])[lost]
            )
        yield rows


def _every_pair(count: int) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Each two different proteins once, a chunk at a time."""
    firsts = np.cumsum([0, *range(count - 1, 0, -1)])  # the number of each protein's first pair
    with tqdm(total=int(firsts[-1]), unit="pair", unit_scale=True, delay=2, mininterval=2) as progress:
        for start in range(0, firsts[-1], CHUNK):
            numbers = np.arange(start, min(start + CHUNK, firsts[-1]))
            a = np.searchsorted(firsts, numbers, side="right") - 1
            yield a, numbers - firsts[a] + a + 1
            progress.update(len(a))


def _all_pairs(screen: _Screen, ids: list[str], top: int | None, new_only: bool) -> Iterator[pd.DataFrame]:
    def table(a: np.ndarray, b: np.ndarray, score: np.ndarray) -> pd.DataFrame:
        names_a, names_b = (pd.Categorical.from_codes(side, pd.Index(ids)) for side in (a, b))
        return screen.table(names_a, names_b, a, b, score)

    best = [np.empty(0, dtype=int), np.empty(0, dtype=int), np.empty(0)]
    for a, b in _every_pair(len(ids)):
        wanted = ~screen.known(a, b) if new_only else slice(None)
        scored = a[wanted], b[wanted], screen.probability(a[wanted], b[wanted])
        if top is None:
            yield table(*scored)
        else:
            better = scored[2] > (best[2][-1] if len(best[2]) == top else -1)
            merged = [np.append(kept, column[better]) for kept, column in zip(best, scored, strict=True)]
            order = np.argsort(-merged[2], kind="stable")[:top]
            best = [column[order] for column in merged]
    if top is not None:
        yield table(*best)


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
        screen = _Screen(model, proteins, threads)
        report_quality(model)
        yield from _listed(screen, table, *sides) if pairs else _all_pairs(screen, proteins.ids, top, new_only)


def predict(model: Model | File, **options: Any) -> pd.DataFrame:
    """Score a list of `pairs`, in their order, or `all_pairs`. The options are those of `predict_in_chunks`."""
    return pd.concat(predict_in_chunks(model, **options), ignore_index=True)
