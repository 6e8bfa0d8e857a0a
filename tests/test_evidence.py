"""Each kind of evidence, on cases small enough to work out by hand."""

import numpy as np
import pytest

from conftest import ROOT
from ppilab.data.sources import read_sources
from ppilab.errors import InputError
from ppilab.features.evidence_reading import read_evidence
from ppilab.formats.evidence_spec import read_evidence_spec

NAN = np.nan


@pytest.fixture
def columns(write):
    """The Detailed and Summary columns of one group, for the pairs A-B, A-C and A-D."""

    def read(group, dataset="", **files):
        paths = {name: write(name, text) for name, text in files.items()}
        evidence = read_evidence(
            read_evidence_spec(write("e.yaml", f"groups: {{g: {group}}}")), paths, list("ABCD"), dataset
        )
        a, b = np.zeros(3, dtype=np.int32), np.arange(1, 4, dtype=np.int32)
        found = [evidence.features(a, b, encoding) for encoding in ("Detailed", "Summary")]
        np.testing.assert_allclose(found[0], evidence.features(b, a, "Detailed"), rtol=1e-6)
        return np.hstack(found)

    return read


def check(found, expected):
    np.testing.assert_allclose(found, expected, atol=1e-4)


def test_profiles(columns):
    table = "gene,t1,t2,t3,t4,t5\nA,1,2,4,3,9\nb,2,1,5,,7\nC,1,1,1,1,1\nD,1,,,,2\n"
    found = columns(
        "{kind: profiles, series: [{name: s, file: x, columns: [2-3, t3]}, {name: t, file: x, columns: 5-6}]}", x=table
    )
    first, whole = np.corrcoef([1, 2, 4], [2, 1, 5])[0, 1], np.corrcoef([1, 2, 4, 9], [2, 1, 5, 7])[0, 1]
    check(found, [[first, NAN, whole], [0, 0, 0], [NAN, NAN, NAN]])


def test_memberships_with_an_unknown_set(columns):
    check(
        columns("{kind: memberships, members: x, unknown: u}", x="A s\nA t\nB t\nC u\n"),
        [[0, 1, 1], [0, 0, NAN], [NAN] * 3],
    )


def test_hierarchical_codes_count_the_levels_that_agree(columns):
    found = columns("{kind: memberships, members: x, hierarchy: .}", x="A|201.11.21\nB|201.11.31\nB|201.5\nC|7\n")
    check(found, [[1, 0, 2 + 1], [0, 0, 0], [NAN] * 3])


def test_thresholded_memberships(columns):
    group = "{kind: memberships, series: [{name: s, file: x, columns: [f, g]}, {name: none, file: x}]}"
    check(columns(group, x="id f g\nA 0.01 0.05\nB 0.05 0.001\nC 0.9 0.01\n"), [[2, 0, 2], [1, 0, 1], [NAN] * 3])


def test_values(columns):
    check(columns("{kind: values, values: x}", x="A\t100\nB\t1\nC\t100\nD\tnot seen\n")[:, 0], [2, 0, NAN])
    check(columns("{kind: values, values: x, compare: agreement}", x="A\nB\n")[:, 0], [2, 0, 0])
    check(columns("{kind: values, values: x, compare: agreement}", x="B\n")[:, 0], [0, 1, 1])


def test_numbers_are_read_or_refused_but_never_lost(columns):
    check(columns("{kind: values, values: x}", x="A;\u22120,5\nB;98,500\n")[0], [2, 2])
    for cell, message in (("1,234", "could be decimals or thousands"), ("(1.5)", "not a plain number")):
        with pytest.raises(InputError, match=f"line 2: .*{message}"):
            columns("{kind: values, values: x}", x=f"A\t1\nB\t{cell}\n")


def test_pairs(columns):
    group, files = "{kind: pairs, pairs: x, by_dataset: {DIP: y}}", {"x": "B A\nC C\n", "y": "A C\n"}
    check(columns(group, **files)[:, 0], [1, 0, NAN])
    check(columns(group, "DIP", **files)[:, 0], [NAN, 1, NAN])
    check(columns("{kind: pairs, pairs: x, scale: -1, complete: true}", x="A B -3\nB A -5\n")[:, 0], [5, 0, 0])


def test_transfer_counts_interacting_hits(columns):
    group = "{kind: transfer, through: [{name: fly, hits: x, links: y}]}"
    check(columns(group, x="A h1\nA h2\nB h3\nC h1\n", y="h3 h1\nh2 h3\n")[:, 0], [2, 0, 0])


def test_mistakes_are_named(columns):
    with pytest.raises(InputError, match="unknown key 'pair'; did you mean 'pairs'"):
        columns("{kind: pairs, pair: x}")
    with pytest.raises(InputError, match="line 1: 'pairs' is given twice"):
        columns("{kind: pairs, pairs: x, pairs: y}")
    with pytest.raises(InputError, match="no row has known proteins"):
        columns("{kind: pairs, pairs: x}", x="Y Z\n")


def test_the_yeast_evidence_has_its_columns_and_coverage(mirror):
    declared, sources = read_evidence_spec(ROOT / "config/yeast_evidence.yaml"), read_sources()
    files = {name: mirror("") / sources[name].in_mirror(str(mirror(""))) for name in declared.files()}
    ids = [line.split()[0].upper() for line in mirror("YeastGeneList*").read_text().splitlines()]
    evidence = read_evidence(declared, files, ids)
    assert len(evidence.column_groups("Detailed")) == 162
    summary = evidence.features(*np.random.default_rng(0).integers(len(ids), size=(2, 50_000)), "Summary")
    expected = [96, 29.4, 37.5, 56.8, 37.1, 100, 6.3, 4.7, 40.6, 5.0, 100, 100, 100, 100, 100, 2.6, 5.4]
    assert 100 * np.isfinite(summary).mean(axis=0) == pytest.approx(expected, abs=0.8)
