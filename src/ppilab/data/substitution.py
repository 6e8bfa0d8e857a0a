"""Substitution matrices as probabilities, which HMMER supplies, and profiles as scores."""

from functools import cache

import numpy as np
from pyhmmer import easel, plan7

from ppilab.data.proteins import AMINO_ACIDS, encode

LAMBDA = 0.3176  # nats in one unit of score: the scale of BLOSUM62 and of PSI-BLAST's profiles, nearly half a bit
ALPHABET = easel.Alphabet.amino()
_OUR_ORDER = [ALPHABET.symbols.index(letter) for letter in AMINO_ACIDS]
_HMMER_CODES = np.array([*_OUR_ORDER, ALPHABET.symbols.index("X")], dtype=np.uint8)
BACKGROUND = np.array(plan7.Background(ALPHABET).residue_frequencies)[_OUR_ORDER]


def digital(name: object, codes: np.ndarray) -> easel.DigitalSequence:
    return easel.DigitalSequence(ALPHABET, name=str(name), sequence=_HMMER_CODES[codes].tobytes())


@cache
def substitutions(matrix: str) -> np.ndarray:
    """For each residue code, the chance of each amino acid in a homologue."""
    builder = plan7.Builder(ALPHABET, score_matrix=matrix)
    model = builder.build(digital(0, encode(AMINO_ACIDS)), plan7.Background(ALPHABET))[0]
    return np.vstack([np.array(model.match_emissions)[1:, _OUR_ORDER], BACKGROUND])


def log_odds(frequencies: np.ndarray) -> np.ndarray:
    return np.asarray(np.log(frequencies / BACKGROUND) / LAMBDA)
