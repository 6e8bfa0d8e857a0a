"""A position-specific scoring matrix (PSSM) from an iterated search: each round searches with the profile so far."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ppilab.data.alignment import align
from ppilab.data.gapped import OUTSIDE
from ppilab.data.proteins import encode
from ppilab.data.seed_index import SeedIndex
from ppilab.data.substitution import LAMBDA, log_odds
from ppilab.data.vetting import LENIENCY, vetted
from ppilab.features.profile_estimate import estimate
from ppilab.formats.pssm import Pssm

# Part of the cache's key. Raise it whenever the same search would give another profile, which stored models read too.
ALGORITHM = 2
CANDIDATES, MATCHES = 700, 500  # PSI-BLAST keeps as many matches
VETTED = 12  # the second round finds the true ones among the rest
PATIENCE = 100  # candidates in a row that fail


@dataclass(frozen=True)
class SearchSettings:
    rounds: int = 3
    evalue: float = 1e-3
    matrix: str = "BLOSUM62"


class Profile(NamedTuple):
    pssm: Pssm
    homologues: int  # sequences in the profile that differ from the query; with none, it is the matrix's rows
    rounds: int


def build_profile(sequence: str, index: SeedIndex | None, settings: SearchSettings) -> Profile:
    """Without an index, or without hits, the profile is the substitution matrix's row for each residue."""
    query, found, rounds = encode(sequence), np.empty(0, dtype=int), 0
    profile = estimate(query[None], settings.matrix)
    while index and rounds < settings.rounds:
        rounds, earlier, scores = rounds + 1, found, log_odds(profile.frequencies)
        candidates = index.candidates(scores, query).take(slice(CANDIDATES))
        if rounds == 1:  # later rounds would multiply this one's mistakes
            matches = align(index, candidates, scores, LENIENCY * settings.evalue, PATIENCE)
            matches = vetted(matches, query, index, settings.matrix, settings.evalue, VETTED)
        else:
            matches = align(index, candidates, scores, settings.evalue, PATIENCE)
        differing = ((matches.rows != query) & (matches.rows != OUTSIDE)).any(axis=1)
        found, _, rows = matches.take(np.flatnonzero(differing)[:MATCHES])
        profile = estimate(np.vstack([query, rows]), settings.matrix)
        if np.isin(found, earlier).all():
            break
    scores = log_odds(profile.frequencies)
    pssm = Pssm(
        scores=np.round(scores).astype(np.int8),
        percentages=np.floor(100 * profile.observed + 1e-6).astype(np.uint8),
        information=((profile.frequencies * scores).sum(axis=1) * LAMBDA / np.log(2)).astype(np.float32),
        relative_weight=profile.weight.astype(np.float32),
    )
    return Profile(pssm, len(found), rounds)
