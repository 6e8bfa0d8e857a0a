"""The experiments behind each table and figure of the paper."""

from itertools import combinations
from pathlib import Path
from typing import Any

from job_graph import rule_graph
from plan import Entrants, Plan
from step import Call

ASPECTS = ("BP", "CC", "MF")
AS_PUBLISHED = {"interaction_terms": True}
RIVALS: Entrants = {
    "PRED_PPI": ("pred-ppi", {}),
    "TRI_tool": ("tri-tool", {}),
    "go2ppi-RF": ("go2ppi-rf", AS_PUBLISHED),
    "go2ppi-NB": ("go2ppi-nb", AS_PUBLISHED),
    "HVSM": ("hvsm", AS_PUBLISHED),
}
# A set too large for all the rivals gets the cheap ones, and the one that the paper ran on it.
CHEAP_RIVALS = ("go2ppi-NB", "HVSM")
PAPER_RIVAL = {"HS3": "TRI_tool", "SC2": "go2ppi-RF"} | dict.fromkeys(("HS1", "EC1", "DM1", "CE", "SC1"), "PRED_PPI")


def metago(plan: Plan, **settings: Any) -> tuple[str, dict[str, Any]]:
    return "metago", {"trees": plan.settings.metago.trees, **AS_PUBLISHED, **settings}


def protocol(plan: Plan, dataset: str) -> dict[str, Any]:
    settings = plan.settings.metago
    large = plan.row(dataset).size > settings.large_above
    return {"folds": settings.folds, "repeats": settings.large_repeats if large else settings.repeats}


def cross_validated(plan: Plan, dataset: str, name: str, entrants: Entrants) -> list[Path]:
    return plan.experiment(dataset, f"table5-folds/{name}", protocol(plan, dataset), entrants)


def own_predictions(plan: Plan, dataset: str) -> list[Path]:
    return cross_validated(plan, dataset, "metago", {"PPI-MetaGO": metago(plan)})


def _with_rivals(plan: Plan, datasets: list[str]) -> dict[str, list[Path]]:
    predictions = {}
    for dataset in plan.available(datasets):
        affordable = plan.size(dataset) <= plan.settings.metago.all_rivals_up_to
        rivals = {n: r for n, r in RIVALS.items() if affordable or n in (*CHEAP_RIVALS, PAPER_RIVAL.get(dataset))}
        predictions[dataset] = own_predictions(plan, dataset) + cross_validated(plan, dataset, "rivals", rivals)
    return predictions


def _cross_species(plan: Plan) -> dict[str, Any]:
    species = plan.available(plan.settings.metago.cross_species)
    entrants = {f"{aspect} PPI-MetaGO": metago(plan, aspects=[aspect]) for aspect in ASPECTS}
    entrants |= {f"{aspect} go2ppi-NB": ("go2ppi-nb", {**AS_PUBLISHED, "aspects": [aspect]}) for aspect in ASPECTS}
    own = {name: plan.experiment(name, "aspects", {"folds": plan.settings.metago.folds}, entrants) for name in species}
    across = {
        name: plan.experiment(
            [name, *(other for other in species if other != name)], "cross-species", {"kind": "fixed"}, entrants
        )
        for name in species
    }
    return {"own": own, "across": across, "about": plan.about(species)}


def _combinations(plan: Plan) -> dict[str, list[Path]]:
    subsets = [subset for size in (1, 2) for subset in combinations(("F1", "F2", "F3"), size)]
    entrants = {"&".join(subset): metago(plan, features=subset) for subset in subsets}
    return {
        dataset: cross_validated(plan, dataset, "combinations", entrants) + own_predictions(plan, dataset)
        for dataset in plan.available(plan.settings.metago.combinations)
    }


def _partition_sizes(plan: Plan, datasets: list[str]) -> dict[str, Path]:
    sizes = {}
    for dataset in plan.available(datasets):
        split = plan.split(dataset, folds=plan.settings.metago.folds)
        arguments = {"dataset": plan.dataset_file(dataset), "split": split, "seed": plan.settings.seed}
        sizes[dataset] = plan.partition.add(
            dataset, Call("metago.partitions:count_clusters", arguments, memory_mb=1000)
        )
    return sizes


def add_to(plan: Plan) -> None:
    settings = plan.settings.metago

    def table(number: int, function: str, datasets: list[str], /, **arguments: Any) -> Path:
        arguments = {"published": plan.published(f"metago_table{number}"), "about": plan.about(datasets), **arguments}
        return plan.exhibit("metago", f"table{number}", function, **arguments)

    plan.exhibit("metago", "table1", "definition_tables:scales")
    plan.exhibit("metago", "table2", "definition_tables:network_measures")
    files = {name: plan.dataset_file(name) for name in plan.available(settings.datasets)}
    species = {name: plan.row(name).species for name in settings.datasets}
    drawn = {name: plan.row(name).ratio for name in files}
    table(3, "dataset_tables:dataset_sizes", settings.datasets, datasets=files, species=species, ratios=drawn)
    table(4, "dataset_tables:overlaps", settings.datasets, datasets=files, species=species)
    predictions = _with_rivals(plan, settings.datasets)
    table5 = table(5, "tables:performance", settings.datasets, predictions=predictions, folds=settings.folds, number=5)
    table6 = table(6, "tables:cross_species", settings.cross_species, **_cross_species(plan))
    table(7, "tables:feature_combinations", settings.combinations, predictions=_combinations(plan))
    table(
        8,
        "tables:performance",
        settings.mixed,
        predictions=_with_rivals(plan, settings.mixed),
        folds=settings.folds,
        number=8,
    )
    table(
        9,
        "partition_tables:partition_runs",
        settings.partition_runs,
        sizes=_partition_sizes(plan, settings.partition_runs),
    )
    table(
        10,
        "partition_tables:partition_means",
        settings.partition_means,
        sizes=_partition_sizes(plan, settings.partition_means),
    )

    plan.exhibit("metago", "figure1", "diagrams:architecture", rules=rule_graph(plan, table5))
    plan.exhibit("metago", "figure2", "diagrams:autocovariance_example")
    plan.exhibit("metago", "figure3", "diagrams:partition_example")
    plan.exhibit("metago", "figure4", "diagrams:encoding_example")
    plan.exhibit("metago", "roc", "figures:roc", predictions=predictions)
    plan.exhibit("metago", "cross_species", "figures:cross_species", table=table6)
    plan.exhibit("metago", "against_published", "figures:against_published", table=table5)
