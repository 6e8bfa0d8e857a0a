"""Aligning a database's candidates to a profile, with BLAST's E-values corrected for composition."""

from typing import NamedTuple

import numpy as np

from ppilab.data.gapped import FINE, align_candidates
from ppilab.data.proteins import UNKNOWN
from ppilab.data.seed_index import Candidates, SeedIndex
from ppilab.data.substitution import LAMBDA
from ppilab.jit import kernel

# BLAST's constants for our gap costs, with a third of its K, as a match cannot start near an end.
_GAPPED_LAMBDA, _K = 0.267, 0.014
_DISCOUNTS = np.linspace(0.5, 1, 26)


class Matches(NamedTuple):
    """Best first."""

    target: np.ndarray
    log_evalue: np.ndarray
    rows: np.ndarray  # each target's residue at each position of the query

    def take(self, chosen: np.ndarray | slice) -> "Matches":
        return Matches(*(part[chosen] for part in self))


@kernel()
def _compositions(residues: np.ndarray, starts: np.ndarray, targets: np.ndarray) -> np.ndarray:
    counts = np.zeros((len(targets), UNKNOWN + 1))
    for at, target in enumerate(targets):
        for residue in residues[starts[target] : starts[target + 1] - 1]:
            counts[at, residue] += 1
    return counts[:, :UNKNOWN]


def _discounts(scores: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """What scores are worth against targets of these compositions, which may match by bias alone (Schäffer 2001)."""
    odds = np.array([np.exp(discount * LAMBDA * scores).mean(axis=0) for discount in _DISCOUNTS])
    fair = counts @ odds.T <= 1.0001 * counts.sum(axis=1, keepdims=True)
    return np.asarray(_DISCOUNTS[np.maximum(fair.sum(axis=1) - 1, 0)])


def align(
    index: SeedIndex, candidates: Candidates, scores: np.ndarray, evalue: float, patience: int | None = None
) -> Matches:
    """The candidates that reach the E-value, until `patience` in a row fail. `scores` is positions by amino acids."""
    discounts = _discounts(scores, _compositions(index.residues, index.starts, candidates.target))
    fine = np.round(FINE * np.vstack([scores.T, np.full(len(scores), -1)])).astype(np.int32, order="C")
    log_space = np.log(_K * len(scores) * len(index.residues))
    needed = (log_space - np.log(evalue)) / _GAPPED_LAMBDA
    best, rows = align_candidates(fine, index.residues, candidates, discounts, needed, patience or len(discounts))
    matches = Matches(candidates.target, log_space - _GAPPED_LAMBDA * best, rows)
    return matches.take(np.argsort(-best, kind="stable")[: np.count_nonzero(best)])
