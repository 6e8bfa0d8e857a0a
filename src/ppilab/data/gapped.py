"""Gapped alignment to a profile, grown from a seed in both directions until the score drops, as BLAST does it."""

from typing import NamedTuple

import numpy as np
from numba import uint64

from ppilab.data.seed_index import BOUNDARY, Candidates
from ppilab.jit import kernel

GAP, OUTSIDE = BOUNDARY, BOUNDARY + 1  # in a row: deleted, and beyond the aligned part. Insertions leave no trace.
FINE = 16  # the kernels count sixteenths of a unit of score
OPENING, EXTENSION = 11, 1  # a gap of n residues costs an opening and n extensions
_DROP_OFF = 50
_FAILED_SEEDS = 2  # then a target is given up
_DEAD = -(2**29)
_MEAN_WIDTH = 256  # of the band of live cells; only in long repeats does it grow so wide that the table fills


class _Table(NamedTuple):
    """Room for one extension. Line i, a residue of the target, has its cells at `cells[starts[i]:starts[i + 1]]`."""

    cells: np.ndarray
    starts: np.ndarray
    firsts: np.ndarray  # the profile's position at each line's first cell
    above: np.ndarray  # the latest line, by position
    inserting: np.ndarray  # the same, for paths that end in an insertion


@kernel()
def _empty_table(length: int) -> _Table:
    starts, firsts = np.empty((2, 2 * length + 200), np.int64)
    above, inserting = np.empty((2, length + 2), np.int64)
    return _Table(np.empty((length + 100) * _MEAN_WIDTH, np.int32), starts, firsts, above, inserting)


@kernel()
def _fill(
    scores: np.ndarray, at: int, residues: np.ndarray, gaps: tuple[int, int], drop: int, table: _Table
) -> tuple[int, int]:
    """The best score of a path that starts before position `at` and the first residue, and its last line."""
    cells, starts, firsts, above, inserting = table
    (opening, extension), length = gaps, scores.shape[1]
    best, best_line = 0, 0
    first, last = at, min(length, at + max(0, drop - opening) // extension)
    for end in range(first, last + 1):
        above[end] = cells[end - at] = -(opening + (end - at) * extension) * (end > at)
        inserting[end] = _DEAD
    starts[0], starts[1], firsts[0] = 0, last + 1 - first, first
    for line in range(1, min(len(residues) + 1, len(starts) - 1)):
        if residues[line - 1] == BOUNDARY or starts[line] + length + 1 > len(cells):
            break
        matches, shift = scores[residues[line - 1]], starts[line] - first
        last = min(last + 1, length)
        if last > firsts[line - 1] + starts[line] - starts[line - 1] - 1:
            above[last] = inserting[last] = _DEAD
        diagonal = deleting = highest = _DEAD
        for end in range(first, last + 1):
            here = uint64(end)
            inserting[here] = max(inserting[here], above[here] - opening) - extension
            undeleted = max(diagonal + matches[uint64(max(end - 1, 0))], inserting[here])
            diagonal = above[here]
            above[here] = cells[uint64(shift + end)] = max(undeleted, deleting)
            deleting, highest = max(deleting, undeleted - opening) - extension, max(highest, undeleted)
        if highest > best:
            best, best_line = highest, line
        elif highest < best - drop:
            break
        while last < length and deleting >= best - drop:
            last += 1
            above[last] = cells[shift + last] = deleting
            inserting[last], deleting = _DEAD, deleting - extension
        firsts[line], starts[line + 1] = first, shift + last + 1
        while above[first] < best - drop:
            first += 1
        while above[last] < best - drop:
            last -= 1
    return best, best_line


@kernel(inline="always")
def _cell(table: _Table, line: int, end: int) -> int:
    place = table.starts[line] + end - table.firsts[line]
    return table.cells[place] if table.starts[line] <= place < table.starts[line + 1] else _DEAD


@kernel()
def _extend(
    scores: np.ndarray, at: int, residues: np.ndarray, gaps: tuple[int, int], drop: int, table: _Table, row: np.ndarray
) -> int:
    """Align the first of `residues` onwards to position `at` onwards, write that into `row`, and return the score."""
    best, line = _fill(scores, at, residues, gaps, drop, table)
    end = table.firsts[line]
    while _cell(table, line, end) != best:
        end += 1
    while line and end > at:
        score = _cell(table, line, end)
        if score == _cell(table, line - 1, end - 1) + scores[residues[line - 1], end - 1]:
            line, end = line - 1, end - 1
            row[end] = residues[line]
            continue
        for size in range(1, max(line, end - at) + 1):
            before = score + gaps[0] + size * gaps[1]
            if size <= line and _cell(table, line - size, end) == before:
                line -= size
                break
            if size <= end - at and _cell(table, line, end - size) == before:
                row[end - size : end] = GAP
                end -= size
                break
        else:
            raise AssertionError("the path is lost")
    row[at:end] = GAP
    return best


@kernel()
def align_candidates(
    scores: np.ndarray,
    residues: np.ndarray,
    candidates: Candidates,
    discounts: np.ndarray,
    needed: float,
    patience: int,
) -> tuple[np.ndarray, np.ndarray]:
    """Each candidate's best score, and one row of all its matches that score as `needed`. Without any, it scores 0.

    `scores` is residue codes by positions, in `FINE` units.
    """
    length, backwards = scores.shape[1], scores[:, ::-1].copy()
    best, rows = np.zeros(len(discounts)), np.full((len(discounts), length), OUTSIDE, dtype=np.uint8)
    table, row = _empty_table(length), np.empty(length, dtype=np.uint8)
    latest = 0
    for number, discount in enumerate(discounts):
        if number > latest + patience:
            break
        unit, failures = FINE / discount, 0  # dearer gaps do the same as discounted matches
        gaps, drop = (int(OPENING * unit), int(EXTENSION * unit)), int(_DROP_OFF * unit)
        for place, at in candidates.seeds[candidates.first[number] : candidates.last[number]]:
            if rows[number, at] != OUTSIDE:
                continue
            row[:] = OUTSIDE
            score = _extend(scores, at, residues[place:], gaps, drop, table, row)
            score += _extend(backwards, length - at, residues[:place][::-1], gaps, drop, table, row[::-1])
            if score >= needed * unit:
                best[number], latest = max(best[number], score / unit), number
                for position in range(length):
                    if rows[number, position] == OUTSIDE:
                        rows[number, position] = row[position]
            elif (failures := failures + 1) == _FAILED_SEEDS:
                break
    return best, rows
