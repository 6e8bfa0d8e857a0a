"""Tables 9 and 10, which count the features of F2."""

from collections.abc import Mapping
from pathlib import Path

import pandas as pd

from ppilab.evaluation.metrics import summarise
from ppilab.reporting.exhibits import Table
from results_io import About, compared, stacked


def _sizes(sizes: Mapping[str, Path]) -> pd.DataFrame:
    return stacked({name: pd.read_csv(path, sep="\t") for name, path in sizes.items()})


def partition_runs(sizes: Mapping[str, Path], published: Path | None, about: About) -> Table:
    table = compared(_sizes(sizes), published, ["dataset", "fold"], about)
    caption = "The number of GO clusters in each training fold. The paper's folds are not ours, so compare the levels."
    return Table("Table 9. F2 features by fold", caption, table, hidden=("note",))


def partition_means(sizes: Mapping[str, Path], published: Path | None, about: About) -> Table:
    means = summarise(_sizes(sizes), ["BP", "CC", "MF", "total"], by=["dataset"])
    caption = "The mean number of GO clusters over the training folds."
    return Table(
        "Table 10. F2 features by dataset", caption, compared(means, published, ["dataset"], about), decimals=1
    )
