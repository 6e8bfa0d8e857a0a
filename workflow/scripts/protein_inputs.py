"""The jobs that give a dataset's proteins their profiles, embeddings and evidence."""

from math import ceil
from pathlib import Path

from plan import Plan
from ppilab.data.sources import project_root
from ppilab.errors import InputError
from ppilab.formats.evidence_spec import read_evidence_spec
from step import Call

PROTEINS_PER_PAIR = 0.35
SHARD_PROTEINS = 500
SEARCH_MINUTES = 0.25 / 60  # a protein, in Swiss-Prot


def _database(plan: Plan) -> Path:
    if plan.settings.pssm.database != "datasets":
        return plan.file(plan.settings.pssm.database)
    datasets = plan.available([*plan.settings.dht.datasets, *plan.settings.dht.independent])
    return plan.database.add(
        "datasets", Call("steps.profiles:collect_database", {"datasets": list(map(plan.dataset_file, datasets))})
    )


def profiles(plan: Plan, dataset: str, searched: bool = True) -> Path:
    settings, file = plan.settings.pssm, plan.dataset_file(dataset)
    search = settings.model_dump(include={"rounds", "evalue", "matrix"})
    source = {"database": _database(plan) if searched else None, "cache": plan.settings.cache, "settings": search}
    shards = []
    if searched:
        indexed = plan.index.add("index", Call("steps.profiles:index", {"source": source}, memory_mb=2500, minutes=0.5))
        source = source | {"supplied": Path(settings.supplied) if settings.supplied else None}
        count = (
            1 if settings.database == "datasets" else ceil(plan.row(dataset).size * PROTEINS_PER_PAIR / SHARD_PROTEINS)
        )
        for shard in range(count):
            arguments = {"dataset": file, "source": source, "shard": (shard, count), "after": indexed}
            call = Call("steps.profiles:search", arguments, memory_mb=2400, minutes=SHARD_PROTEINS * SEARCH_MINUTES)
            shards.append(plan.search.add(f"{dataset}/{shard}", call))
    call = Call(
        "steps.profiles:gather", {"dataset": file, "source": source, "after": shards}, memory_mb=1800, minutes=0.5
    )
    return plan.vectors.add(f"{dataset}/{'profile' if searched else 'unsearched'}", call)


def embeddings(plan: Plan, dataset: str, model: str) -> Path:
    arguments = {"dataset": plan.dataset_file(dataset), "model": model, "cache": plan.settings.cache}
    return plan.vectors.add(
        f"{dataset}/embedding", Call("steps.embeddings:gather", arguments, memory_mb=2000, minutes=20)
    )


def evidence(plan: Plan, dataset: str) -> Path:
    if not (named := plan.row(dataset).evidence):
        raise InputError(f"config: the dataset {dataset} needs `evidence`")
    # The declarations that come with ppilab are found from any folder.
    declaration = (
        Path(named) if Path(named).exists() or not (project_root() / named).exists() else project_root() / named
    )
    files = {name: plan.file(name, declaration.parent) for name in read_evidence_spec(declaration).files()}
    arguments = {"declaration": declaration, "files": files, "dataset": plan.dataset_file(dataset), "name": dataset}
    return plan.evidence.add(dataset, Call("steps.evidence:evidence", arguments, memory_mb=500))
