"""A fast filter for sequence search: which few of a database's sequences are worth aligning to a profile.

A target is a candidate if two spaced words that score well against the profile lie on one diagonal, and the
ungapped segment around them scores well too.
"""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numba import int64, uint64
from scipy.ndimage import uniform_filter1d

from ppilab.compute import windows
from ppilab.data.proteins import UNKNOWN, encode
from ppilab.data.substitution import BACKGROUND
from ppilab.errors import InputError
from ppilab.jit import kernel, prefetch

SPACING = (0, 1, 3, 7, 8)  # shifted copies share at most two residues, so a second hit is nearly independent
SPAN = SPACING[-1] + 1
WORDS = UNKNOWN ** len(SPACING)
BOUNDARY = UNKNOWN + 1
MAX_RESIDUES = 2**32 - 2**20

WORD_SCORE, WORD_SLACK, WORDS_PER_POSITION = 19, 10, 120
DROP_OFF, SEGMENT_SCORE, GAP_COST = 17, 42, 26
WINDOW = 700  # chance second hits grow with the square of the length, so a longer query goes in equal windows
_COMMON_WORD = 4000  # runs such as poly-Q hit everything
_MAX_SEGMENTS = 400_000


@kernel(inline="always")
def _word_at(residues: np.ndarray, at: int) -> int:
    word, highest = 0, 0
    for offset in SPACING:
        residue = residues[uint64(at + offset)]
        word, highest = word * UNKNOWN + residue, max(highest, residue)
    return word if highest < UNKNOWN else WORDS


@kernel()
def _index(residues: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    ends = np.zeros(WORDS + 3, dtype=np.uint32)
    for at in range(len(residues) - SPAN):
        ends[uint64(_word_at(residues, at) + 2)] += 1
    for word in range(1, len(ends)):
        ends[word] += ends[word - 1]
    positions = np.empty(ends[-1], dtype=np.uint32)
    for at in range(len(residues) - SPAN):
        following = uint64(_word_at(residues, at) + 1)
        positions[ends[following]] = at
        ends[following] += 1
    return ends[: WORDS + 1], positions


@kernel(inline="always")
def _good_words(ranked: np.ndarray, letters: np.ndarray, at: int, words: np.ndarray, scores: np.ndarray) -> int:
    """Fill `words[0]` with the words that score well at this position, and return their number."""
    reachable = 0
    for offset in SPACING:
        reachable += ranked[at + offset, 0]
    needed = min(reachable, max(WORD_SCORE, reachable - WORD_SLACK))
    count, words[1, 0], scores[1, 0], into = 1, 0, 0, 0
    for offset in SPACING:
        reachable -= ranked[at + offset, 0]
        grown = 0
        for prefix in range(count):
            for choice in range(UNKNOWN):
                score = scores[1 - into, prefix] + ranked[at + offset, choice]
                if score + reachable < needed or grown == WORDS_PER_POSITION:
                    break
                words[into, grown] = words[1 - into, prefix] * UNKNOWN + letters[at + offset, choice]
                scores[into, grown] = score
                grown += 1
        count, into = grown, 1 - into
    return count


@kernel(inline="always")
def _extend(profile: np.ndarray, residues: np.ndarray, at: int, position: int, step: int) -> int:
    best = score = 0
    while 0 <= at < len(profile) and score > best - DROP_OFF:
        score += profile[uint64(at), residues[uint64(position)]]
        best, at, position = max(best, score), at + step, position + step
    return best


@kernel()
def _segments(
    profile: np.ndarray,
    ranked: np.ndarray,
    letters: np.ndarray,
    residues: np.ndarray,
    bounds: np.ndarray,
    positions: np.ndarray,
    hit: np.ndarray,
) -> np.ndarray:
    """Rows of a place in the database, the profile's position there, and the segment's score.

    `hit` has a cleared bit for each diagonal.
    """
    extended = np.zeros(1 << 14, dtype=np.uint64)  # the latest diagonals that gave a segment, by their last bits
    words, scores = np.empty((2, 2, WORDS_PER_POSITION), dtype=np.int64)
    again = np.empty(WORDS_PER_POSITION * _COMMON_WORD + 1, dtype=np.uint32)
    found, count = np.empty((_MAX_SEGMENTS, 3), dtype=np.int64), 0
    for at in range(len(profile) - SPAN + 1):
        shift, repeated = uint64(len(profile) - at), uint64(0)
        good = words[0, : _good_words(ranked, letters, at, words, scores)]
        # Nearly every access below would wait for memory. Asking ahead halves the time.
        for word in good:
            for ahead in (0, 16, 32, 48):
                prefetch(positions, bounds[word] + ahead)
        for word in good:
            if bounds[word + 1] - bounds[word] <= _COMMON_WORD:
                places = positions[bounds[word] : bounds[word + 1]]
                for position in places:
                    prefetch(hit, (position + shift) >> uint64(3))
                for position in places:
                    byte, bit = (position + shift) >> uint64(3), (position + shift) & uint64(7)
                    again[repeated] = position
                    repeated += (hit[byte] >> bit) & uint64(1)
                    hit[byte] |= uint64(1) << bit
        for position in again[:repeated]:
            prefetch(residues, position)
        for position in again[:repeated]:
            slot = (position + shift) & uint64(len(extended) - 1)
            if extended[slot] == position + shift or count == _MAX_SEGMENTS:
                continue
            start = int64(position)
            score = _extend(profile, residues, at, start, 1) + _extend(profile, residues, at - 1, start - 1, -1)
            if score >= SEGMENT_SCORE:
                extended[slot] = position + shift
                found[count, 0], found[count, 1], found[count, 2] = start + 1, at + 1, score
                count += 1
    return found[:count].copy()


def _without_local_bias(scores: np.ndarray, query: np.ndarray) -> np.ndarray:
    """Lowered where the query's own neighbourhood would match by its composition."""
    local = uniform_filter1d(np.eye(UNKNOWN + 1)[query, :UNKNOWN], 41, axis=0, mode="constant")
    bias = (scores * (local - BACKGROUND * local.sum(axis=1, keepdims=True))).sum(axis=1, keepdims=True)
    return np.asarray(np.round(scores - np.maximum(bias, 0)))


class Candidates(NamedTuple):
    """Best first. Each has `seeds[first:last]`, best first too: rows of a place in the database and in the query."""

    target: np.ndarray
    score: np.ndarray
    first: np.ndarray
    last: np.ndarray
    seeds: np.ndarray

    def take(self, chosen: np.ndarray | slice) -> "Candidates":
        return Candidates(self.target[chosen], self.score[chosen], self.first[chosen], self.last[chosen], self.seeds)


@dataclass(eq=False)
class SeedIndex:
    residues: np.ndarray  # all sequences, each between two BOUNDARY codes
    starts: np.ndarray
    bounds: np.ndarray  # of each word's part of `positions`
    positions: np.ndarray

    @classmethod
    def build(cls, sequences: Sequence[str]) -> "SeedIndex":
        starts = np.cumsum([1, *(len(sequence) + 1 for sequence in sequences)])
        if starts[-1] > MAX_RESIDUES:
            raise InputError(f"the database has {starts[-1]:,} residues, above the limit of {MAX_RESIDUES:,}")
        residues = encode("X".join(["", *sequences, "X" * SPAN]))
        residues[starts - 1] = BOUNDARY
        return cls(residues, starts, *_index(residues))

    def save(self, folder: Path) -> None:
        for part in fields(self):
            np.save(folder / part.name, getattr(self, part.name))

    @classmethod
    def open(cls, folder: Path) -> "SeedIndex":
        """Mapped, so that jobs on one machine share its memory."""
        return cls(*(np.asarray(np.load(folder / f"{part.name}.npy", mmap_mode="c")) for part in fields(cls)))

    def __len__(self) -> int:
        return len(self.starts) - 1

    def sequence(self, target: int) -> np.ndarray:
        return self.residues[self.starts[target] : self.starts[target + 1] - 1]

    def _segments_of(self, scores: np.ndarray) -> np.ndarray:
        profile = np.column_stack([scores, np.tile([-1, -100], (len(scores), 1))]).astype(np.int8)
        letters = np.argsort(-profile[:, :UNKNOWN], axis=1, kind="stable")
        # Made here because NumPy asks for huge pages, which makes it far quicker to clear.
        hit = np.zeros((len(self.residues) + len(profile)) // 8 + 1, dtype=np.uint8)
        ranked = np.take_along_axis(profile, letters, 1)
        return np.asarray(_segments(profile, ranked, letters, self.residues, self.bounds, self.positions, hit))

    def candidates(self, scores: np.ndarray, query: np.ndarray) -> Candidates:
        """`scores` has a row for each position of the query, and a column for each amino acid."""
        scores = _without_local_bias(scores, query)
        found = np.concatenate(
            [self._segments_of(scores[part]) + np.array([0, part.start, 0]) for part in windows(len(query), WINDOW)]
        )
        owner = np.searchsorted(self.starts, found[:, 0], side="right") - 1
        found = found[np.lexsort((-found[:, 2], owner))]
        target, first, count = np.unique(np.sort(owner), return_index=True, return_counts=True)
        # Repeats match on many diagonals at once, so a sum may count for only so much more than its best part.
        total = np.minimum(np.add.reduceat(found[:, 2] - GAP_COST, first) + GAP_COST, 3 * found[first, 2])
        return Candidates(target, total, first, first + count, found[:, :2].copy()).take(
            np.argsort(-total, kind="stable")
        )
