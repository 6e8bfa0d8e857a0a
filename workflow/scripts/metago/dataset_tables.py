"""Tables 3 and 4, which describe the datasets."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import combinations
from pathlib import Path

import pandas as pd

from ppilab.data.dataset import Dataset
from ppilab.formats.archive import load
from ppilab.reporting.exhibits import Table, beside_published
from results_io import About, compared, read_published


def _differences(table: pd.DataFrame, keys: list[str]) -> str:
    """List where exact data differs from the paper."""
    exact, listed = table[table["pairs"] == "exact"], []
    for column in (name for name in table.columns if name.endswith("_difference")):
        for row in exact[exact[column].fillna(0) != 0].to_dict("records"):
            listed.append(
                f"{' '.join(row[key] for key in keys)} {column.removesuffix('_difference')} {row[column]:+.0f}"
            )
    return f" Where the pairs are exact, these differ from the paper: {'; '.join(listed)}." if listed else ""


def dataset_sizes(
    datasets: Mapping[str, Path],
    species: Mapping[str, str],
    ratios: Mapping[str, float],
    published: Path | None,
    about: About,
) -> Table:
    rows = []
    for name, path in datasets.items():
        counts = load(path, Dataset).counts()
        positives = counts["positive pairs"]
        sizes = {"positives": positives, "negatives": counts["negative pairs"] or round(ratios[name] * positives)}
        lacking = {
            "without_sequence": counts["proteins without a sequence"],
            "without_GO": counts["proteins without GO terms"],
        }
        rows.append({"dataset": name, "proteins": counts["proteins"], **sizes, **lacking})
    table = compared(pd.DataFrame(rows), published, ["dataset"], about)
    table.insert(1, "species", table["dataset"].map(species))
    caption = "Rows are counted as published, repeats included. A rebuilt set's negatives are drawn anew in each fold."
    return Table("Table 3. The benchmark datasets", caption + _differences(table, ["dataset"]), table)


def _contents(dataset: Dataset, names: list[str]) -> dict[str, set]:
    renamed = replace(dataset, proteins=replace(dataset.proteins, ids=names))
    return {"proteins": set(names), "positives": renamed.named_pairs(1), "negatives": renamed.named_pairs(0)}


def overlaps(datasets: Mapping[str, Path], species: Mapping[str, str], published: Path | None, about: About) -> Table:
    loaded = {name: load(path, Dataset) for name, path in datasets.items()}
    sets = {name: _contents(each, each.proteins.ids) for name, each in loaded.items()}
    by_sequence = {
        name: _contents(
            each, [known or protein for protein, known in zip(each.proteins.ids, each.proteins.sequences, strict=True)]
        )
        for name, each in loaded.items()
    }
    keys = ["dataset", "other", "of"]
    theirs = read_published(published, keys)
    printed = set(zip(theirs["dataset"], theirs["other"], strict=True))
    rows = [
        (
            a,
            b,
            of,
            len(sets[a][of] & sets[b][of]),
            len(sets[a][of] | sets[b][of]),
            len(by_sequence[a][of] & by_sequence[b][of]),
        )
        for a, b in combinations(sorted(sets), 2)
        if (a, b) in printed or (species[a] == species[b] and not {a, b} <= {*theirs["dataset"], *theirs["other"]})
        for of in sets[a]
        if sets[a][of] and sets[b][of]
    ]
    table = beside_published(
        pd.DataFrame(rows, columns=[*keys, "shared", "union", "identical_sequences"]), theirs, keys
    ).sort_values(keys)
    status = [[about.get(name, {}).get("pairs", "unavailable") for name in both] for both in table[keys[:2]].to_numpy()]
    table["pairs"] = [" and ".join(dict.fromkeys(both)) for both in status]
    caption = (
        "Distinct proteins and unordered pairs, matched by id; one column matches by sequence instead. "
        "Negatives that are drawn in each fold have no value."
    )
    return Table("Table 4. Overlap between datasets of one species", caption + _differences(table, keys), table)
