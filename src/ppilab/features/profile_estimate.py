"""From an alignment to each position's amino-acid frequencies, by PSI-BLAST's method (Altschul et al. 1997, 2009)."""

from typing import NamedTuple

import numpy as np

from ppilab.data.gapped import OUTSIDE
from ppilab.data.proteins import UNKNOWN
from ppilab.data.substitution import BACKGROUND, substitutions
from ppilab.jit import kernel

# The number of distinct amino acids expected among n independent ones, to be read backwards.
_OBSERVATIONS = np.arange(1, 400)
_DISTINCT = (1 - (1 - BACKGROUND) ** _OBSERVATIONS[:, None]).sum(axis=1)


class Estimate(NamedTuple):
    observed: np.ndarray
    frequencies: np.ndarray  # with pseudocounts
    weight: np.ndarray  # of the observed, relative to the pseudocounts


@kernel()
def _spans(column: np.ndarray, other: np.ndarray) -> bool:
    """Whether every sequence that is in `column` is in the `other` too."""
    lacking = False
    for row in range(len(column)):
        lacking |= (column[row] != OUTSIDE) & (other[row] == OUTSIDE)
    return not lacking


@kernel()
def _weigh(block: np.ndarray, members: np.ndarray, weights: np.ndarray) -> float:
    """Fill in Henikoff's weights of the members, and return the number of amino acids in a varied column."""
    counts, columns_with = np.zeros(OUTSIDE), np.zeros(OUTSIDE)
    weights[:] = 0
    for column in block:
        counts[:], symbols, amino_acids = 0, 0, 0
        for member in members:
            counts[column[member]] += 1
        for symbol in range(OUTSIDE):
            symbols += counts[symbol] > 0
            amino_acids += (counts[symbol] > 0) & (symbol < UNKNOWN)
        for member in members:
            weights[member] += 1 / (counts[column[member]] * symbols * len(block))
        columns_with[amino_acids] += 1
    # Conserved columns say little of how many independent sequences there are, so the more varied half counts.
    variety, wanted = 0.0, len(block) / 2
    for amino_acids in range(UNKNOWN, 0, -1):
        taken = min(wanted, columns_with[amino_acids])
        variety, wanted = variety + 2 * taken * amino_acids / len(block), wanted - taken
    return variety


@kernel()
def _weighted_shares(columns: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each column is weighted within its block: the columns around it that all of its sequences span."""
    shares, variety = np.zeros((len(columns), OUTSIDE + 1)), np.zeros(len(columns))
    weights, varied = np.zeros(columns.shape[1]), 0.0
    for at, column in enumerate(columns):
        if not (at and _spans(column, columns[at - 1]) and _spans(columns[at - 1], column)):
            start, end = at, at + 1
            while start and _spans(column, columns[start - 1]):
                start -= 1
            while end < len(columns) and _spans(column, columns[end]):
                end += 1
            varied = _weigh(columns[start:end], np.nonzero(column != OUTSIDE)[0], weights)
        for row, weight in enumerate(weights):
            shares[at, column[row]] += weight
        variety[at] = varied
    return shares, variety


def _pseudocounts(observed: np.ndarray, observations: np.ndarray) -> np.ndarray:
    """Fewer for a column that is far from the background. The constants are those of Altschul et al. 2009."""
    smoothed = (observations * observed + 5.5 * BACKGROUND) / (observations + 5.5)
    entropy = (smoothed * np.log(smoothed / BACKGROUND)).sum(axis=1, keepdims=True)
    share = np.minimum(0.0457 / np.maximum(entropy, 1e-4) ** 0.8, 0.999)
    return np.asarray(500 * share / (1 - share))


def estimate(rows: np.ndarray, matrix: str) -> Estimate:
    """The first row is the query. Alone, it gives the matrix's row for each of its residues."""
    shares, variety = _weighted_shares(np.ascontiguousarray(rows.T))
    observed = shares[:, :UNKNOWN] + shares[:, UNKNOWN:].sum(axis=1, keepdims=True) * BACKGROUND
    depth = np.count_nonzero(rows != OUTSIDE, axis=0)
    observations = np.minimum(np.interp(variety, _DISTINCT, _OBSERVATIONS), depth)[:, None] - 1
    weight = observations / _pseudocounts(observed, observations)
    expected = observed @ substitutions(matrix)[:UNKNOWN]
    return Estimate(observed, (weight * observed + expected) / (weight + 1), weight[:, 0])
