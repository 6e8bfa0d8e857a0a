"""Tables 5 to 8, which compare predictions."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
import pandas as pd

from ppilab.evaluation.metrics import FOLD, fold_metrics, summarise, with_intervals
from ppilab.evaluation.significance import paired_t_test
from ppilab.reporting.exhibits import Table, beside_published
from results_io import About, Predictions, compared, read_predictions, read_published, stacked, summaries

MEASURES = ("recall", "fpr", "precision", "accuracy", "f1", "mcc", "auroc")
TESTED = ("accuracy", "f1", "mcc", "auroc")
OURS = "PPI-MetaGO"


def _with_tests(paths: list[Path], folds: int) -> pd.DataFrame:
    predictions = read_predictions(paths, names=True)
    measured = fold_metrics(predictions)
    summary, by_method = (
        with_intervals(summarise(measured, MEASURES), predictions),
        measured.set_index(["method", *FOLD]).sort_index(),
    )
    for measure in TESTED:
        gaps = [(by_method[measure][OURS] - by_method[measure][method]).to_numpy() for method in summary["method"]]
        for suffix, ratio in (("", 0), ("_corrected", 1 / (folds - 1))):
            tests = [paired_t_test(gap, ratio) for gap in gaps]
            summary[f"p_{measure}{suffix}"] = np.where(summary["method"] == OURS, np.nan, tests)
    return summary


def _agreement(table: pd.DataFrame) -> tuple[str, ...]:
    if "auroc_difference" not in table:
        return ()
    exact = table[(table["method"] == OURS) & (table["pairs"] == "exact")].dropna(subset="auroc_difference")
    missed = exact[exact["auroc_difference"] < -0.03]
    further = "".join(f" {row.dataset} is {row.auroc_difference:+.3f} off." for row in missed.itertuples())
    return (
        "PPI-MetaGO comes within 0.03 of its published AUROC, or above it, "
        f"on {len(exact) - len(missed)} of {len(exact)} exact sets.{further}",
    )


def performance(
    predictions: Mapping[str, list[Path]], folds: int, number: int, published: Path | None, about: About
) -> Table:
    ours = stacked({name: _with_tests(paths, folds) for name, paths in predictions.items()})
    table = compared(ours, published, ["dataset", "method"], about)
    table.insert(2, "source", np.where(table["folds"].notna(), "our reimplementation", "quoted from the paper"))
    caption = (
        f"Mean ± standard deviation over the folds of stratified {folds}-fold cross-validation; "
        "AUROC has a 95% interval "
        "by protein. p is a paired t-test against PPI-MetaGO, plain and with Nadeau and Bengio's correction; the TSV "
        "has it for accuracy, F-score and MCC too. As in the paper, annotations derived from interactions are used."
    )
    hidden = ("note", *(f"p_{measure}{suffix}" for measure in TESTED[:-1] for suffix in ("", "_corrected")))
    title = (
        "Table 5. Cross-validated performance"
        if number == 5
        else "Table 8. Positives and negatives from different sets"
    )
    return Table(title, caption, table, hidden=hidden, findings=_agreement(table) if number == 5 else ())


def cross_species(own: Predictions, across: Predictions, published: Path | None, about: About) -> Table:
    parts = {}
    for train in own:
        tested = fold_metrics(read_predictions(across[train]), by=("method", "part"))
        tested["test"] = tested["part"].map(dict(enumerate((name for name in own if name != train), 1)))
        diagonal = fold_metrics(read_predictions(own[train])).assign(test=train)
        parts[train] = summarise(pd.concat([diagonal, tested]), ["auroc"], by=("method", "test"))
    ours = stacked(parts, "train")
    ours[["aspect", "method"]] = ours["method"].str.split(" ", expand=True)
    keys = ["aspect", "method", "train", "test"]
    order = {name: at for at, name in enumerate(own)}
    ours = ours.sort_values(keys, key=lambda column: column.map(order) if column.name in keys[2:] else column)
    theirs = read_published(published, keys)
    table = beside_published(ours, theirs[theirs["train"].isin(list(own)) & theirs["test"].isin(list(own))], keys)
    for status in ("pairs", "annotations"):
        table[status] = [
            " and ".join(dict.fromkeys(about[name][status] for name in both)) for both in table[keys[2:]].to_numpy()
        ]
    caption = (
        "Trained on one species and tested on another, with one aspect of GO at a time. "
        "The diagonal is cross-validated."
    )
    foreign = table[(table["method"] == OURS) & (table["train"] != table["test"])]
    quoted = f" (paper {foreign['auroc_published'].mean():.2f})" if "auroc_published" in foreign else ""
    finding = (
        f"On another species, PPI-MetaGO's mean AUROC is {foreign['auroc'].mean():.2f}{quoted}, "
        f"and {(foreign['auroc'] < 0.5).sum()} of {len(foreign)} cells are below chance."
    )
    return Table("Table 6. Across species", caption, table, findings=(finding,))


def feature_combinations(predictions: Predictions, published: Path | None, about: About) -> Table:
    ours = summaries(predictions, MEASURES).replace({"method": {OURS: "F1&F2&F3"}})
    table = compared(ours, published, ["dataset", "method"], about).rename(columns={"method": "features"})
    caption = (
        "The stack on each combination of sequence (F1), GO (F2) and network (F3) features, on the folds of Table 5."
    )
    return Table("Table 7. Feature combinations", caption, table, hidden=("note",))
