"""Which sequences of a set resemble each other."""

from collections.abc import Iterator, Sequence

import numpy as np
from scipy.cluster.hierarchy import DisjointSet

from ppilab.compute import blocks
from ppilab.data.alignment import align
from ppilab.data.proteins import UNKNOWN, encode
from ppilab.data.seed_index import SeedIndex
from ppilab.data.substitution import log_odds, substitutions
from ppilab.data.vetting import LENIENCY, vetted

EVALUE = 1e-3
SIMILAR_IDENTITY = 0.3  # identical residues, as a share of the shorter sequence
_WORTH_ALIGNING = 55  # of ungapped score
_MATRIX = "BLOSUM62"


def similar(index: SeedIndex, sequence: str, wanted: np.ndarray, identity: float = 0) -> Iterator[tuple[int, float]]:
    """The `wanted` targets that match significantly and reach the identity, with the logarithm of the E-value."""
    if not sequence:
        return
    query = encode(sequence)
    scores = log_odds(substitutions(_MATRIX))[query]
    candidates = index.candidates(scores, query)
    candidates = candidates.take(wanted[candidates.target] & (candidates.score >= _WORTH_ALIGNING))
    for block in blocks(len(candidates.target), 500):
        matches = align(index, candidates.take(block), scores, LENIENCY * EVALUE)
        identical = np.count_nonzero((matches.rows == query) & (query < UNKNOWN), axis=1)
        shorter = np.minimum(index.starts[matches.target + 1] - index.starts[matches.target] - 1, len(query))
        matches = vetted(matches.take(identical >= identity * shorter), query, index, _MATRIX, EVALUE)
        yield from zip(matches.target.tolist(), matches.log_evalue.tolist(), strict=True)


def cluster_sequences(sequences: Sequence[str], identity: float = SIMILAR_IDENTITY) -> np.ndarray:
    """A cluster number for each sequence. Similar sequences share one, so chains of them do too."""
    index, clusters = SeedIndex.build(sequences), DisjointSet(range(len(sequences)))
    first_with: dict[str, int] = {}
    for at, sequence in enumerate(sequences):
        if sequence:
            clusters.merge(at, first_with.setdefault(sequence, at))  # a peptide is too short for the search
        wanted = np.arange(len(sequences)) > at
        wanted[list(clusters.subset(at))] = False
        for other, _ in similar(index, sequence, wanted, identity):
            clusters.merge(at, other)
    return np.unique([clusters[at] for at in range(len(sequences))], return_inverse=True)[1]


def non_redundant(sequences: Sequence[str], identity: float, priority: np.ndarray) -> np.ndarray:
    """Which sequences to keep so that no two reach this identity. The higher priority stays."""
    index, kept = SeedIndex.build(sequences), np.zeros(len(sequences), dtype=bool)
    for at in np.argsort(-priority, kind="stable"):
        kept[at] = not any(similar(index, sequences[at], kept, identity))
    return kept
