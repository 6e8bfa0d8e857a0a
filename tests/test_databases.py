"""Each database's format, on a real sample where the mirror has one."""

import csv

import numpy as np
import pytest

from ppilab.data.loading import Recipe, load_dataset
from ppilab.errors import InputError
from ppilab.formats.databases import DatabaseFormat, Filters, database_format, read_database

EVERYTHING = Filters(physical=False)


@pytest.mark.parametrize(
    ("sample", "name", "rows", "first"),
    [
        ("yeast20041107.txt", "dip-orfs", 15_429, ("YMR056C", "YBR217W")),
        ("Scere20041003.tab", "dip-tab", 15_461, ("GI:88893", "P32561")),
        ("Rnorv20170205.txt", "mitab", 619, ("P35609", "P35439")),
        ("P74565_2H*.tsv", "mitab", 43, ("P74565", "P28372")),
        ("HPRD*.tar.gz", "hprd", 39_240, ("ALDH1A1", "ALDH1A1")),
        ("biogrid_test.txt", "biogrid", 50, ("P38079", "P38604")),
        ("9606.protein.links*", "string", 9, ("ENSP00000000233", "ENSP00000272298")),
        ("PPI_141105.tab.gz", "mpact", 15_454, ("Q0045", "YGL187C")),
    ],
)
def test_real_samples_keep_every_row(mirror, sample, name, rows, first):
    assert database_format(mirror(sample), "BINARY*") == DatabaseFormat(name)
    table = read_database(mirror(sample), DatabaseFormat(name), EVERYTHING, "BINARY*")
    assert len(table.lines) + table.notes.total() == rows
    assert (table.a[0], table.b[0]) == first


@pytest.mark.parametrize(
    ("sample", "filters", "kept"),
    [
        ("Rnorv20170205.txt", Filters(taxon=10116, physical=False), 619 - 341),
        ("biogrid_test.txt", Filters(), 24 - 2),  # two physical rows are protein with RNA
        ("biogrid_test.txt", Filters(taxon=559292, physical=False), 23),
        ("yeast20041107.txt", Filters(small_scale=True), 3191),
    ],
)
def test_filters_agree_with_the_manifest(mirror, sample, filters, kept):
    assert len(read_database(mirror(sample), database_format(mirror(sample)), filters).lines) == kept


def test_mpact_tells_physical_from_genetic(mirror):
    table = read_database(mirror("PPI_141105.tab.gz"), DatabaseFormat("mpact"), Filters())
    assert min(len(table.lines), table.notes.total()) > 3000


@pytest.mark.parametrize(
    ("sample", "small_scale", "counts"),
    [
        ("yeast20041107.txt", True, (3036, 1596)),
        ("complexcat_data*", True, (10_835, 1178)),
        ("sce_pathway*", False, (39_134, 1179)),
    ],
)
def test_the_three_gold_standards(mirror, sample, small_scale, counts):
    recipe = Recipe([mirror(sample)], universe=mirror("YeastGeneList*"), filters=Filters(small_scale=small_scale))
    pairs = load_dataset(recipe, None).pairs
    assert (len(pairs), len(np.union1d(pairs.a, pairs.b))) == counts


COMPLEX_PORTAL = (
    "#Complex ac\tRecommended name\tAliases for complex\tTaxonomy identifier\tIdentifiers (and stoichiometry) of "
    "molecules in complex\n"
    "CPX-1\tcore\t-\t559292\tP11111(2)|CHEBI:29105(1)|Q22222-2(1)\n"
    "CPX-2\tholo\t-\t559292\tCPX-1(1)|P33333-PRO_0000012345(0)|URS00004F0321_559292(1)\n"
    "CPX-3\tother\t-\t9606\tP44444(1)|P55555(1)\n"
)


def test_complex_portal_expands_nested_complexes_and_drops_other_molecules(write):
    path = write("559292.tsv", COMPLEX_PORTAL)
    table = read_database(path, database_format(path), Filters(taxon=559292))
    assert set(zip(table.a, table.b, strict=True)) == {("P11111", "Q22222"), ("P11111", "P33333"), ("Q22222", "P33333")}
    assert table.notes == {"rows of another taxon, left out": 1}


def test_a_short_row_and_a_filter_that_cannot_apply_are_errors(write):
    with pytest.raises(InputError, match="line 5: does not fit the complex-portal format"):
        read_database(write("c.tsv", COMPLEX_PORTAL + "CPX-4\tcut"), DatabaseFormat("complex-portal"), Filters())
    with pytest.raises(InputError, match="records no score"):
        read_database(write("c.tsv", COMPLEX_PORTAL), DatabaseFormat("complex-portal"), Filters(min_score=0.5))


def test_a_recipe_maps_ids_and_removes_short_and_redundant_proteins(write, dataset):
    unlike = [dataset.proteins.sequences[at] for at in (0, 1)]
    sequences = {"N1": unlike[0], "N2": unlike[1], "N3": unlike[1][:-4] + "WWWW", "N4": "MKLV"}
    recipe = Recipe(
        [write("pairs", "o1 o2\no2 o3\no1 o4\n")],
        [write("p.fa", "".join(f">{name}\n{sequence}\n" for name, sequence in sequences.items()))],
        id_map=write("map", "Renamed\nO1 N1\no2 N2\no3 N3\no4 N4\n"),
        min_length=50,
        max_identity=0.8,
    )
    assert load_dataset(recipe, None).named_pairs(1) == {frozenset({"N1", "N2"})}


BIOGRID = [
    ["Official Symbol Interactor A", "Official Symbol Interactor B", "Author", "Experimental System Type"],
    ["ABC1", "DEF2", "One, two; three", "physical"],
    ["ABC1", "GHI3", "Four", "genetic"],
]


@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
@pytest.mark.parametrize("separator", "\t,;")
def test_biogrid_saved_again_with_fewer_columns_still_loses_its_genetic_rows(tmp_path, separator, quoting):
    with (path := tmp_path / "biogrid").open("w", newline="") as stream:
        csv.writer(stream, delimiter=separator, quoting=quoting).writerows([["My export"], *BIOGRID])
    table = read_database(path, database_format(path), Filters())
    assert (table.a, table.b, table.notes.total()) == (["ABC1"], ["DEF2"], 1)
