"""HMMER's verdict on doubtful matches. It sums over all alignments, and corrects for bias along each one."""

import threading
from functools import lru_cache
from typing import Any

import numpy as np
from pyhmmer import easel, plan7

from ppilab.compute import windows
from ppilab.data.alignment import Matches
from ppilab.data.gapped import OUTSIDE
from ppilab.data.seed_index import WINDOW, SeedIndex
from ppilab.data.substitution import ALPHABET, digital

LENIENCY = 100  # a match that misses the E-value by up to this factor is still worth a verdict
_CERTAIN = np.log(1e-15)
# Fewer random sequences than HMMER's 200 calibrate E-values to within a factor of about two, far sooner.
_CALIBRATION: dict[str, Any] = {"EmN": 24, "EvN": 24, "EfN": 24}


@lru_cache(maxsize=256)
def _hmmer(thread: int, matrix: str, evalue: float, database_size: int) -> tuple[plan7.Builder, plan7.Pipeline]:
    """Each thread reuses its own. They hold megabytes in reference cycles, so new ones would pile up."""
    # A target is dropped as soon as its Forward score shows that it cannot be significant.
    hopeless = min(1e-5, 10 * evalue / database_size)
    builder = plan7.Builder(ALPHABET, score_matrix=matrix, **_CALIBRATION)
    return builder, plan7.Pipeline(ALPHABET, Z=database_size, E=evalue, F3=hopeless)


def _significant(query: np.ndarray, targets: np.ndarray, index: SeedIndex, matrix: str, evalue: float) -> list[int]:
    builder, pipeline = _hmmer(threading.get_ident(), matrix, evalue, len(index))
    pipeline.clear()
    model = builder.build(digital(0, query), pipeline.background)[2]
    sequences = [digital(at, index.sequence(target)) for at, target in enumerate(targets)]
    return [
        int(hit.name) for hit in pipeline.search_hmm(model, easel.DigitalSequenceBlock(ALPHABET, sequences)).reported
    ]


def vetted(
    matches: Matches, query: np.ndarray, index: SeedIndex, matrix: str, evalue: float, most: int | None = None
) -> Matches:
    """The certain matches, and those of the `most` next best that HMMER finds significant."""
    kept = matches.log_evalue < min(_CERTAIN, np.log(evalue))
    doubtful = np.flatnonzero(~kept)[:most]
    for part in windows(len(query), WINDOW):  # HMMER's work grows with the product of the lengths
        covered = (matches.rows[doubtful, part] != OUTSIDE) & ~kept[doubtful, None]
        if covered.any():
            asked, positions = doubtful[covered.any(axis=1)], np.flatnonzero(covered.any(axis=0))
            stretch = query[part][positions[0] : positions[-1] + 1]
            kept[asked[_significant(stretch, matches.target[asked], index, matrix, evalue)]] = True
    return matches.take(kept)
