"""The aligner against full dynamic programming, its E-values against chance, and weights against a plain version."""

from collections import Counter

import numpy as np
import pytest

from ppilab.compute import generator
from ppilab.data.alignment import align
from ppilab.data.gapped import EXTENSION, FINE, GAP, OPENING, OUTSIDE, align_candidates
from ppilab.data.homology import non_redundant
from ppilab.data.proteins import AMINO_ACIDS, encode
from ppilab.data.seed_index import SeedIndex
from ppilab.data.substitution import BACKGROUND, log_odds, substitutions
from ppilab.data.vetting import vetted
from ppilab.features.profile_estimate import estimate

SCORES = log_odds(substitutions("BLOSUM62"))


def protein(rng, length):
    return "".join(rng.choice(list(AMINO_ACIDS), length, p=BACKGROUND / BACKGROUND.sum()))


def mutated(rng, sequence, changes=0.3):
    pieces = [protein(rng, 1) if rng.random() < changes else letter for letter in sequence]
    for at in rng.choice(np.arange(15, len(sequence) - 15), 3, replace=False):
        pieces[at : at + 3] = [protein(rng, rng.integers(8)), "", ""]
    return "".join(pieces)


def smith_waterman(scores, target, opening, extension):
    best, above, down = 0, [0] * (len(scores) + 1), [-np.inf] * (len(scores) + 1)
    for residue in target:
        line, across = [0], -np.inf
        for at in range(1, len(scores) + 1):
            down[at] = max(down[at], above[at] - opening) - extension
            across = max(across, line[-1] - opening) - extension
            line.append(max(0, above[at - 1] + scores[at - 1][residue], down[at], across))
        best, above = max(best, *line), line
    return best


def search(query, targets, evalue=1e-3):
    index, codes = SeedIndex.build(targets), encode(query)
    return align(index, index.candidates(SCORES[codes], codes), SCORES[codes], evalue), index


@pytest.mark.parametrize("seed", range(10))
def test_an_extension_scores_as_full_dynamic_programming_does(seed):
    rng = generator(seed)
    query = protein(rng, 120)
    target = protein(rng, 30) + mutated(rng, query) + protein(rng, 30)
    index, scores = SeedIndex.build([target]), np.round(FINE * SCORES[encode(query)]).astype(np.int32)
    candidates = index.candidates(SCORES[encode(query)], encode(query))
    by_residue = np.vstack([scores.T, np.zeros(120, np.int32)]).copy()
    [best], _ = align_candidates(by_residue, index.residues, candidates, np.ones(1), 50.0, 1)
    assert best * FINE == smith_waterman(scores.tolist(), encode(target), FINE * OPENING, FINE * EXTENSION)


def test_a_row_shows_deletions_and_every_domain_but_no_insertion():
    rng = generator("rows")
    first, second, linker = protein(rng, 60), protein(rng, 60), "G" * 90
    target = second + "W" * 200 + first[:20] + "PPPP" + first[20:40] + first[43:]
    [row] = search(first + linker + second, [target])[0].rows
    kept = row[:60] != GAP
    assert np.array_equal(row[:60][kept], encode(first[:40] + first[43:]))
    assert (row[60:150] == OUTSIDE).all()
    assert np.array_equal(row[150:], encode(second))


def test_unrelated_sequences_reach_an_e_value_no_more_often_than_it_says():
    rng = generator("chance")
    index, found = SeedIndex.build([protein(rng, 300) for _ in range(3000)]), 0
    for query in (encode(protein(rng, 300)) for _ in range(60)):
        found += len(align(index, index.candidates(SCORES[query], query), SCORES[query], 1).target)
    assert 3 <= found <= 60


def test_hmmer_keeps_a_remote_relative_and_rejects_a_shared_bias():
    rng = generator("bias")
    core = protein(rng, 60)
    rich = ["".join(rng.choice(list("QHPQHY"), 45)) for _ in range(41)]
    query = protein(rng, 200) + rich[0] + protein(rng, 200) + core
    targets = [protein(rng, 200) + part + protein(rng, 200) for part in (mutated(rng, core, 0.35), *rich[1:])]
    index, codes = SeedIndex.build(targets), encode(query)
    matches = align(index, index.candidates(SCORES[codes], codes), SCORES[codes], 1e-3)
    assert len(matches.target) > 1
    assert vetted(matches, codes, index, "BLOSUM62", 1e-3).target.tolist() == [0]


def test_redundancy_goes_by_identity_and_the_higher_priority_stays():
    rng = generator("redundant")
    ancestor = protein(rng, 200)
    sequences = [ancestor, mutated(rng, ancestor, 0.1), mutated(rng, ancestor, 0.5), protein(rng, 200), ""]
    assert non_redundant(sequences, 0.7, np.array([1, 2, 0, 0, 0])).tolist() == [False, True, True, True, True]
    assert non_redundant(sequences, 0.3, np.array([1, 2, 0, 0, 0])).tolist() == [False, True, False, True, True]


def plain_shares(rows, at):
    members = [row for row in rows if row[at] != OUTSIDE]
    full = [all(row[column] != OUTSIDE for row in members) for column in range(len(rows[0]))]
    block = [column for column in range(len(full)) if all(full[min(column, at) : max(column, at) + 1])]
    shares = np.zeros(OUTSIDE)
    for column in block:
        counts = Counter(row[column] for row in members)
        for row in members:
            shares[row[at]] += 1 / (counts[row[column]] * len(counts) * len(block))
    return shares[:20] + shares[20:].sum() * BACKGROUND


@pytest.mark.parametrize("seed", range(5))
def test_weights_are_henikoffs_within_each_block(seed):
    rng = generator(seed)
    rows = rng.choice([0, 1, 2, 3, 20, GAP], (12, 30)).astype(np.uint8)
    rows[0] = rng.integers(4, size=30)
    for row in rows[1:]:
        start, end = np.sort(rng.integers(31, size=2))
        row[:start] = row[end:] = OUTSIDE
    found = estimate(rows, "BLOSUM62")
    assert found.observed == pytest.approx(np.array([plain_shares(rows, at) for at in range(30)]))
    assert found.frequencies.sum(axis=1) == pytest.approx(1, abs=1e-4)
