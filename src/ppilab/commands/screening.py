"""Scoring many pairs with a model, a chunk at a time, into the table that `predict` writes."""

import logging
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from tqdm import tqdm

from ppilab.compute import blocks
from ppilab.data.pairs import is_among, pair_keys, split_keys
from ppilab.data.proteins import Proteins
from ppilab.evaluation.model import Model
from ppilab.formats.pairs import PairTable

log = logging.getLogger(__name__)

CHUNK = 1 << 18  # pairs held at once


class Screen:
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


def score_listed(screen: Screen, table: PairTable, a: np.ndarray, b: np.ndarray) -> Iterator[pd.DataFrame]:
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


def score_all_pairs(screen: Screen, ids: list[str], top: int | None, new_only: bool) -> Iterator[pd.DataFrame]:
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
