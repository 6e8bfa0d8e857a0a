"""Growing and walking two-class decision trees on binned columns. Every tree in ppilab is grown here."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numba import int64, uint32, uint64
from numba.cpython.unsafe.numbers import trailing_zeros

from ppilab.formats.archive import storable
from ppilab.jit import kernel
from ppilab.learners.binning import BINS

_LOW = 0xFFFFFFFF
_LANES = 16
_X_LOG_X = np.arange(8192) * np.log(np.maximum(np.arange(8192), 1))


class Columns(NamedTuple):
    """Column c of a row is `codes[offset[c] + index[side[c], row]]`, so pairs can share their proteins' codes."""

    codes: np.ndarray
    offset: np.ndarray
    side: np.ndarray
    edges: np.ndarray


class Growth(NamedTuple):
    tries: int  # columns tried at a node
    min_leaf: int = 1
    positive_weight: float = 1.0
    entropy: bool = False  # otherwise Gini
    random_cuts: bool = False  # as in extremely randomised trees


@storable("trees")
@dataclass(eq=False)
class Trees:
    """The nodes of many trees. A row goes to `left`, or to `left + 1` if its value exceeds the threshold."""

    roots: np.ndarray
    left: np.ndarray  # a leaf points to itself, and its threshold is infinite
    column: np.ndarray
    threshold: np.ndarray
    value: np.ndarray  # the weighted share of positives
    gain: np.ndarray  # the weighted impurity that the node's cut removes

    def __post_init__(self) -> None:
        # The kernels do not check bounds, and these arrays may come from a file.
        nodes = np.arange(len(self.left))
        sound = np.where(
            self.left == nodes, self.threshold == np.inf, (self.left > nodes) & (self.left < len(nodes) - 1)
        )
        if not (sound.all() and np.isin(self.roots, nodes).all() and self.column[nodes].min() >= 0):
            raise ValueError("the trees are malformed")
        self._width = int(self.column.max()) + 1

    def __len__(self) -> int:
        return len(self.roots)

    def leaves(self, values: np.ndarray) -> np.ndarray:
        """Trees by rows: the leaf that each row reaches."""
        if values.shape[1] < self._width:
            raise ValueError(f"the trees need {self._width} columns, not {values.shape[1]}")
        return np.asarray(_walk(values, self.roots, self.left, self.column, self.threshold))


def concatenate_trees(parts: list[Trees]) -> Trees:
    starts = np.cumsum([0, *(len(part.left) for part in parts[:-1])], dtype=np.int32)
    roots, left = (
        np.concatenate([getattr(part, name) + start for part, start in zip(parts, starts, strict=True)])
        for name in ("roots", "left")
    )
    plain = (
        np.concatenate([getattr(part, name) for part in parts]) for name in ("column", "threshold", "value", "gain")
    )
    return Trees(roots, left, *plain)


@kernel()
def _walk(
    values: np.ndarray, roots: np.ndarray, left: np.ndarray, column: np.ndarray, threshold: np.ndarray
) -> np.ndarray:
    leaves = np.empty((len(roots), len(values)), dtype=np.int32)
    for block in range(0, len(values), 32 * _LANES):
        for tree in range(len(roots)):
            reached = leaves[tree]
            # Several rows step together, without branches, so that their memory loads overlap.
            for start in range(block, min(block + 32 * _LANES, len(values)), _LANES):
                end = min(start + _LANES, len(values))
                reached[start:end] = roots[tree]
                moved = 1
                while moved:
                    moved = 0
                    for row in range(uint64(start), uint64(end)):
                        node = uint32(reached[row])
                        child = left[node] + (values[row, uint32(column[node])] > threshold[node])
                        moved |= child - node
                        reached[row] = child
    return leaves


@kernel()
def _x_log_x(x: float) -> float:
    """Most counts are small whole numbers, and looking those up is several times faster than the logarithm."""
    whole = int(x)
    return _X_LOG_X[uint64(whole)] if whole == x and whole < len(_X_LOG_X) else x * np.log(x)


@kernel(inline="always")
def _impurity(positive: float, negative: float, entropy: bool) -> float:
    total = positive + negative
    if not entropy:
        return 2 * positive * negative / total
    return _x_log_x(total) - _x_log_x(positive) - _x_log_x(negative)


@kernel(inline="always")
def _best_cut(histogram: np.ndarray, occupied: int, total: int, growth: Growth) -> tuple[float, int]:
    """The least impurity left by a cut, and the last code on its left. Clears the histogram."""
    positives, negatives, weight = total >> 32, total & _LOW, growth.positive_weight
    best, cut, below = np.inf, 0, 0
    code = int(trailing_zeros(occupied))
    drawn = 0.0
    if growth.random_cuts:
        last = BINS - 1
        while histogram[last] == 0:
            last -= 1
        drawn = code + np.random.random() * (last - code)
    while True:
        below += histogram[uint64(code)]
        histogram[uint64(code)] = 0
        occupied &= occupied - 1
        if not occupied:
            return best, cut
        following = int(trailing_zeros(occupied))
        if not growth.random_cuts or code <= drawn < following:
            p, n = below >> 32, below & _LOW
            impurity = _impurity(weight * p, n, growth.entropy)
            impurity += _impurity(weight * (positives - p), negatives - n, growth.entropy)
            if impurity < best and min(p + n, positives + negatives - p - n) >= growth.min_leaf:
                best, cut = impurity, (code + following - 1) // 2
        code = following


@kernel(inline="always")
def _whole_entropy(counts: int) -> float:
    positive, negative = uint64(counts >> 32), uint64(counts & _LOW)
    return _X_LOG_X[positive + negative] - _X_LOG_X[positive] - _X_LOG_X[negative]


@kernel(inline="always")
def _least_entropy(histogram: np.ndarray, occupied: int, total: int) -> float:
    """What `_best_cut` can reach at most in a small, unweighted node. Without its branches, this is far quicker."""
    least, below = np.inf, 0
    while occupied & (occupied - 1):
        below += histogram[uint64(trailing_zeros(occupied))]
        occupied &= occupied - 1
        least = min(least, _whole_entropy(below) + _whole_entropy(total - below))
    return least


@kernel(inline="always")
def _partition(
    codes: np.ndarray, side: int, cut: int, index: np.ndarray, counts: np.ndarray, start: int, end: int
) -> int:
    """Move the rows that go left to the front, and return where the others begin."""
    middle = uint64(start)
    for row in range(uint64(start), uint64(end)):
        goes_left = codes[index[side, row]] <= cut
        counts[row], counts[middle] = counts[middle], counts[row]
        for lane in range(len(index)):
            index[lane, row], index[lane, middle] = index[lane, middle], index[lane, row]
        middle += uint64(goes_left)
    return int64(middle)


@kernel()
def _grow(
    columns: Columns, pool: np.ndarray, index: np.ndarray, counts: np.ndarray, growth: Growth, seed: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    np.random.seed(seed)
    most = 2 * len(counts) + 1
    left, column = np.empty(most, dtype=np.int32), np.empty(most, dtype=np.int32)
    threshold, value, gain = np.empty((3, most), dtype=np.float32)
    histogram = np.zeros(BINS, dtype=np.int64)
    nodes, waiting = 1, [(0, 0, len(counts))]
    while waiting:
        node, start, end = waiting.pop()
        total = counts[start:end].sum()
        positive, negative = growth.positive_weight * (total >> 32), float(total & _LOW)
        left[node], column[node], threshold[node], gain[node] = node, 0, np.inf, 0
        value[node] = positive / (positive + negative)
        if positive == 0 or negative == 0 or (total >> 32) + negative < 2 * growth.min_leaf:
            continue
        best, best_column, best_cut = np.inf, 0, 0
        screened = growth.entropy and not growth.random_cuts and growth.positive_weight == 1
        screened &= positive + negative < len(_X_LOG_X)
        for tried in range(len(pool)):
            if tried >= growth.tries and best < np.inf:
                break
            pick = tried + int(np.random.random() * (len(pool) - tried)) if growth.tries < len(pool) else tried
            pool[tried], pool[pick] = pool[pick], pool[tried]
            candidate = pool[tried]
            offset, side, occupied = uint64(columns.offset[candidate]), columns.side[candidate], 0
            for row in range(uint64(start), uint64(end)):
                code = columns.codes[offset + index[side, row]]
                histogram[code] += counts[row]
                occupied |= 1 << code
            if screened and _least_entropy(histogram, occupied, total) >= best:
                histogram[:] = 0
                continue
            impurity, cut = _best_cut(histogram, occupied, total, growth)
            if impurity < best:
                best, best_column, best_cut = impurity, candidate, cut
        if best == np.inf:
            continue
        codes = columns.codes[columns.offset[best_column] :]
        middle = _partition(codes, columns.side[best_column], best_cut, index, counts, start, end)
        left[node], column[node], threshold[node] = nodes, best_column, columns.edges[best_column, best_cut]
        gain[node] = _impurity(positive, negative, growth.entropy) - best
        waiting.append((nodes + 1, middle, end))
        waiting.append((nodes, start, middle))
        nodes += 2
    return (
        left[:nodes].copy(),
        column[:nodes].copy(),
        threshold[:nodes].copy(),
        value[:nodes].copy(),
        gain[:nodes].copy(),
    )


def plain_columns(codes: np.ndarray, edges: np.ndarray) -> Columns:
    """Columns that all take the row's own number as their index."""
    return Columns(codes.ravel(), np.arange(len(codes)) * codes.shape[1], np.zeros(len(codes), dtype=np.int64), edges)


def grow_tree(
    columns: Columns,
    pool: np.ndarray,
    index: np.ndarray,
    label: np.ndarray,
    copies: np.ndarray,
    growth: Growth,
    seed: int,
) -> Trees:
    """Grow one tree on `copies` of each row, trying columns from `pool`."""
    counts = copies.astype(np.int64) << (32 * label.astype(np.int64))  # one addition then counts both classes
    index = np.array(index, dtype=np.uint32, order="C")
    return Trees(np.zeros(1, dtype=np.int32), *_grow(columns, pool.astype(np.int64), index, counts, growth, seed))


def prune(tree: Trees, cost: float) -> None:
    """Turn into a leaf every branch that removes less impurity than `cost` for each cut it makes."""
    worth = np.zeros(len(tree.left))
    for node in np.flatnonzero(tree.left != np.arange(len(worth)))[::-1]:
        worth[node] = tree.gain[node] - cost + worth[tree.left[node]] + worth[tree.left[node] + 1]
        if worth[node] <= 0:
            worth[node], tree.left[node], tree.threshold[node] = 0, node, np.inf
