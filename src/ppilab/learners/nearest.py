"""Nearest neighbours in single precision. scikit-learn's search turns every block into doubles."""

import numpy as np

from ppilab.compute import blocks
from ppilab.jit import kernel

_QUERIES, _KNOWN = 256, 512  # a tile of products fits the processor's cache
_RUN = 32


@kernel()
def _keep_closest(closeness: np.ndarray, first: int, best: np.ndarray, found: np.ndarray) -> None:
    """Merge a tile into each query's sorted `best`. Of equally close rows, the earlier one stays."""
    last = best.shape[1] - 1
    for query in range(len(closeness)):
        for start in range(0, closeness.shape[1], _RUN):
            run, worst, better = closeness[query, start : start + _RUN], best[query, last], False
            for at in range(len(run)):  # most runs hold nothing better, and this loop is vectorised
                better |= run[at] > worst
            for at in range(len(run) if better else 0):
                if run[at] > best[query, last]:
                    place = last
                    while place and run[at] > best[query, place - 1]:
                        best[query, place], found[query, place] = best[query, place - 1], found[query, place - 1]
                        place -= 1
                    best[query, place], found[query, place] = run[at], first + start + at


def nearest_rows(known: np.ndarray, queries: np.ndarray, count: int) -> np.ndarray:
    """For each query, the numbers of the closest known rows by Euclidean distance, the closest first."""
    # The row with the least distance is the one with the highest q.k - k.k / 2.
    known = np.column_stack([known, -np.einsum("ij,ij->i", known, known) / 2]).astype(np.float32)
    queries = np.column_stack([queries, np.ones(len(queries), np.float32)]).astype(np.float32)
    best = np.full((len(queries), min(count, len(known))), -np.inf, dtype=np.float32)
    found = np.zeros(best.shape, dtype=np.int64)
    for asking in blocks(len(queries), _QUERIES):
        for tile in blocks(len(known), _KNOWN):
            _keep_closest(queries[asking] @ known[tile].T, tile.start, best[asking], found[asking])
    return found
