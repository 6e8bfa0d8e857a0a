"""Labelled pairs of proteins. A pair's identity is unordered, but a row keeps the order it was written in."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ppilab.formats.archive import storable

INNER_FOLDS = 10


def pair_keys(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """One number a pair, the same for both orders."""
    return np.asarray(np.minimum(a, b).astype(np.int64) << 32 | np.maximum(a, b))


def split_keys(keys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    return keys >> 32, keys & 0xFFFFFFFF


def is_among(keys: np.ndarray, sorted_keys: np.ndarray) -> np.ndarray:
    """Like `np.isin`, without sorting the same keys again at every call."""
    return np.asarray(sorted_keys[np.searchsorted(sorted_keys, keys) % len(sorted_keys)] == keys)


@storable("pairs")
@dataclass(eq=False)
class Pairs:
    a: np.ndarray  # positions in a Proteins
    b: np.ndarray
    label: np.ndarray
    part: np.ndarray | None = None  # a dataset's fixed part, or the inner fold in which a pair was drawn

    def __post_init__(self) -> None:
        self.a, self.b = np.asarray(self.a, dtype=np.int32), np.asarray(self.b, dtype=np.int32)
        self.label = np.asarray(self.label, dtype=np.int8)

    def __len__(self) -> int:
        return len(self.a)

    def __getitem__(self, rows: np.ndarray | slice) -> "Pairs":
        return Pairs(self.a[rows], self.b[rows], self.label[rows], None if self.part is None else self.part[rows])

    @property
    def keys(self) -> np.ndarray:
        return pair_keys(self.a, self.b)

    @property
    def positives(self) -> "Pairs":
        return self[self.label == 1]

    @property
    def has_negatives(self) -> bool:
        return not self.label.all()

    def degrees(self, protein_count: int) -> np.ndarray:
        """The number of rows that each protein is in."""
        return np.bincount(np.concatenate([self.a, self.b[self.a != self.b]]), minlength=protein_count)

    def renumbered(self) -> tuple[np.ndarray, "Pairs"]:
        """The proteins that occur, and the pairs as positions among those."""
        used, position = np.unique(np.append(self.a, self.b), return_inverse=True)
        return used, Pairs(position[: len(self)], position[len(self) :], self.label, self.part)

    def distinct_rows(self) -> "Pairs":
        """Without the rows that repeat an earlier one's pair and label."""
        return self[np.sort(np.unique(self.keys * 2 + self.label, return_index=True)[1])]

    def conflicting(self) -> np.ndarray:
        """Which rows belong to a pair that has both labels."""
        keys = self.keys
        return np.isin(keys, np.intersect1d(keys[self.label == 1], keys[self.label == 0]))

    def inner_folds(self, rng: np.random.Generator) -> np.ndarray:
        """A fold for each training row. Repeats of a pair share one, and drawn negatives stay where they were drawn."""
        if self.part is not None:
            return self.part
        _, first, pair = np.unique(self.keys, return_index=True, return_inverse=True)
        return np.asarray(stratified_folds(self.label[first], INNER_FOLDS, rng)[pair])


def stratified_folds(label: np.ndarray, folds: int, rng: np.random.Generator) -> np.ndarray:
    """Deal the rows out in turn, class by class, so that folds differ by at most one row of each."""
    fold = np.empty(len(label), dtype=np.int16)
    fold[np.lexsort((rng.random(len(label)), label))] = np.arange(len(label)) % folds
    return fold


def concatenate_pairs(parts: Sequence[Pairs], numbered: bool = False) -> Pairs:
    """All the parts' rows in order; if `numbered`, each remembers its part."""
    part = np.repeat(np.arange(len(parts), dtype=np.int16), [len(pairs) for pairs in parts]) if numbered else None
    a, b, label = (np.concatenate([getattr(pairs, column) for pairs in parts]) for column in ("a", "b", "label"))
    return Pairs(a, b, label, part)
