"""Tables 1 to 7. Measures are percentages, as in the paper, except for AUROC."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from ppilab.evaluation.metrics import fold_metrics
from ppilab.learners.ranking import mcc
from ppilab.reporting.exhibits import Table
from results_io import About, Predictions, compared, read_predictions, read_published, summaries, summary_of

MEASURES = ("accuracy", "recall", "specificity", "precision", "mcc", "auroc")
_FILE_ORDER = "RoF keeps each pair in the file's order, as the paper does, and that order can predict the label. "


def _percent(table: pd.DataFrame) -> pd.DataFrame:
    scaled = [name for name in table if str(name).partition("_")[0] in (*MEASURES[:-1], "fpr")]
    return table.assign(**{str(name): 100 * table[name] for name in scaled})


def _with_implied_mcc(table: pd.DataFrame) -> pd.DataFrame:
    """The paper's MCC formula is wrong. This is what its own recall and specificity give, for equal classes."""
    if "mcc_published" in table:
        tp, tn = (table[f"{name}_published"].to_numpy(dtype=float) for name in ("recall", "specificity"))
        table.insert(
            list(table).index("mcc_difference") + 1, "mcc_implied_by_paper", 100 * mcc(tp, 100 - tn, 100 - tp, tn)
        )
    return table


def _searched(searched: str) -> str:
    return f"Profiles come from a search of {searched}."


def folds(
    number: int, dataset: str, paths: Sequence[Path], searched: str, published: Path | None, about: About
) -> Table:
    each = fold_metrics(read_predictions(paths)).query("method == 'RoF'")
    each = each.assign(fold=(each["fold"] + 1).astype(str))[["method", "fold", *MEASURES]]
    means = summary_of(paths, MEASURES, intervals=True).assign(fold="mean")
    keys = ["dataset", "method", "fold"]
    theirs = read_published(published, keys).assign(method="RoF")
    table = _with_implied_mcc(compared(_percent(pd.concat([each, means])).assign(dataset=dataset), theirs, keys, about))
    accuracy = table[table["fold"] == "mean"].set_index("method")["accuracy"]
    finding = (
        f"On {dataset}, Rotation Forest is right on {accuracy['RoF']:.1f}% of pairs in the file's order, "
        f"{accuracy['RoF, order-free']:.1f}% when order cannot count, "
        f"and {accuracy['RoF, no search']:.1f}% with no profile search."
    )
    caption = f"{_FILE_ORDER}The paper's folds are not ours, and its MCC formula is wrong. {_searched(searched)}"
    return Table(
        f"Table {number}. Cross-validation on {dataset}", caption, table, 2, ("annotations", "note"), (finding,)
    )


def classifiers(predictions: Predictions, searched: str, published: Path | None, about: About) -> Table:
    table = _with_implied_mcc(
        compared(_percent(summaries(predictions, MEASURES)), published, ["dataset", "method"], about)
    )
    caption = f"The same descriptors and folds, in the file's order, with the paper's settings. {_searched(searched)}"
    return Table("Table 4. Five classifiers", caption, table, 2, ("annotations", "note"))


def _with_source(table: pd.DataFrame, measure: str) -> pd.DataFrame:
    table.insert(2, "source", np.where(table[measure].notna(), "computed here", "quoted from the paper"))
    return table


def independent(predictions: Predictions, searched: str, published: Path | None, about: About) -> Table:
    ours = (
        _percent(summaries(predictions, ("recall", "fpr", "auroc")))
        .dropna(axis="columns", how="all")
        .drop(columns="folds")
    )
    table = _with_source(compared(ours, published, ["dataset", "method"], about), "recall")
    caption = (
        "Trained on the first dataset. These sets hold only positives, so what the paper calls accuracy is recall, and "
        "always answering yes scores 100. FPR is the share of yes on random pairs of the same proteins. "
        f"{_searched(searched)}"
    )
    finding = (
        f"On other species it says yes to {ours['recall'].mean():.0f}% of interactions, "
        f"and to {ours['fpr'].mean():.0f}% of random pairs."
    )
    return Table("Table 5. Other species", caption, table, 2, ("annotations", "note"), (finding,))


def literature(
    number: int, dataset: str, paths: Sequence[Path], searched: str, published: Path | None, about: About
) -> Table:
    ours = _percent(summary_of(paths, ("accuracy", "precision", "recall", "mcc"))).assign(dataset=dataset)
    table = _with_source(compared(ours, published, ["dataset", "method"], about), "accuracy")
    return Table(
        f"Table {number}. The literature on {dataset}",
        _FILE_ORDER + _searched(searched),
        table,
        2,
        ("annotations", "note"),
    )
