"""Which jobs there are. Studies ask for experiments and exhibits, and the plan adds the jobs that those need."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from costs import fit_cost
from ppilab.data.sources import is_url, project_root, read_sources
from ppilab.data.web import status_of
from ppilab.errors import InputError, unknown
from ppilab.methods import module_of
from settings import DatasetRow, Settings
from step import Call, Step

# A method with its settings, under the name that tables show.
Entrants = Mapping[str, tuple[str, Mapping[str, Any]]]

Condition = tuple[Mapping[str, Any], Entrants]  # the fields of a split, and who is tested on it

# How a file that only a mirror has is rebuilt without one: a function of steps/derive.py, and its files.
DERIVED = {
    "swissprot.fasta": ("unpack_swissprot", ["swissprot.tar.gz"]),
    "EC1_to_uniprot.tsv": ("map_by_sequence", ["EC1_ids.tsv", "EC1_sequences.txt", "ecoli.gaf.gz", "swissprot.fasta"]),
    "DM1_to_uniprot.tsv": ("map_by_sequence", ["DM1_ids.tsv", "DM1_sequences.txt", "fly.gaf.gz", "swissprot.fasta"]),
    "SC4_to_uniprot.tsv": ("map_sgd_ids", ["sgd_features.tsv", "yeast.gaf.gz"]),
    "human.fasta.gz": ("annotated_sequences", ["human.gaf.gz", "swissprot.fasta"]),
    "gasch.tsv.gz": ("expression_matrix", ["gasch.rda"]),
    "hits_human.tsv": (
        "human_hits",
        ["yeast_orfs.fasta.gz", "dip_2004_human.tsv", "hsapiens_a.fasta", "hsapiens_b.fasta"],
    ),
}


class Plan:
    def __init__(self, settings: Settings):
        self.settings = settings
        self.results = Path(settings.results)
        self.sources = read_sources()
        self.exhibits: dict[str, list[Path]] = {}
        self.used_sources: dict[str, Path] = {}
        self.own_reports: list[Path] = []
        self.steps: dict[str, Step] = {}
        work = self.results / "work"

        def step(rule: str, folder: Path, suffix: str = "") -> Step:
            self.steps[rule] = Step(folder, suffix, self.results / "logs" / rule)
            return self.steps[rule]

        self.download = step("download", Path(settings.downloads))
        self.derive = step("derive", work / "derived")
        self.example = step("generate_example", work / "example")
        self.ontology = step("read_ontology", work, ".zip")
        self.dataset = step("build_dataset", work / "datasets", ".zip")
        self.cluster = step("cluster_sequences", work / "clusters", ".npy")
        self.evidence = step("read_evidence", work / "evidence", ".zip")
        self.database = step("collect_database", work / "database", ".fasta")
        self.index = step("index_database", work / "database", ".json")
        self.search = step("search_profiles", work / "searches", ".tsv")
        self.vectors = step("protein_vectors", work / "vectors", ".npy")
        self.fit = step("fit_and_score", work / "predictions", ".parquet")
        self.partition = step("partition_go", work / "partitions", ".tsv")
        self.choose = step("choose_settings", work / "choices", ".json")
        self.importance = step("rank_evidence", work / "importances", ".tsv")
        self.table = step("table", self.results, ".tsv")
        self.figure = step("figure", self.results, ".png")
        self.evaluate = step("report_own_dataset", self.results / "own", "/index.html")
        self.page = step("page", self.results, ".html")

    def _mirror_has(self, name: str) -> bool:
        place = self.sources[name].in_mirror(self.settings.mirror)
        return place is not None and (not is_url(place) or status_of(place) == 200)

    def file(self, name: str, folder: Path = Path()) -> Path:
        """A source by its name, a file of the generated example as `example:NAME`, or a path from `folder`."""
        if name.startswith("example:"):
            call = Call("steps.example:write_file", {"seed": self.settings.seed})
            return self.example.add(name.removeprefix("example:"), call)
        if name not in self.sources:
            return folder / name
        if name not in self.used_sources:
            self.used_sources[name] = self._source(name)
        return self.used_sources[name]

    def _source(self, name: str) -> Path:
        override = self.settings.sources.get(name)
        if override and not is_url(override):
            return Path(override)
        if name in DERIVED and not override and not self._mirror_has(name):
            function, files = DERIVED[name]
            call = Call(
                f"steps.derive:{function}", {"files": [self.file(file) for file in files]}, memory_mb=2500, minutes=5
            )
            return self.derive.add(name, call)
        # The user's own address may hold a newer release, so the pinned checksum does not apply to it.
        url, checksum = (override, "") if override else (self.sources[name].url, self.sources[name].sha256)
        return self.download.add(name, Call("steps.download:download", {"name": name, "url": url, "sha256": checksum}))

    def row(self, dataset: str) -> DatasetRow:
        if dataset not in self.settings.datasets:
            raise InputError(f"config: {unknown('dataset', dataset, self.settings.datasets)}")
        return self.settings.datasets[dataset]

    def why_unavailable(self, dataset: str) -> str | None:
        row = self.row(dataset)
        if not row.pairs:
            return (
                f"{row.note}; supply it as `datasets: {{{dataset}: {{pairs: ..., sequences: ..., annotations: ...}}}}`"
            )
        for name in row.pairs:
            only_mirrored = (
                name in self.sources and not is_url(self.sources[name].url) and name not in self.settings.sources
            )
            if only_mirrored and not (Path(self.settings.downloads, name).exists() or self._mirror_has(name)):
                return f"Only a mirror has its pairs; set `mirror`, or `sources: {{{name}: ...}}`"
        return None

    def available(self, datasets: Sequence[str]) -> list[str]:
        return [dataset for dataset in datasets if not self.why_unavailable(dataset)]

    def about(self, datasets: Sequence[str]) -> dict[str, dict[str, str]]:
        """What tables say of each dataset's provenance."""
        return {
            name: {"pairs": "unavailable", "annotations": "", "note": reason}
            if (reason := self.why_unavailable(name))
            else {"pairs": row.pairs_status, "annotations": row.annotations_status, "note": row.note}
            for name, row in zip(datasets, map(self.row, datasets), strict=True)
        }

    def dataset_file(self, dataset: str) -> Path:
        row = self.row(dataset)
        recipe = row.model_dump(exclude={"species", "pairs_status", "annotations_status", "size", "note"})
        for key in ("negatives", "ratio", "evidence"):
            del recipe[key]
        recipe |= {key: [self.file(name) for name in recipe[key]] for key in ("pairs", "negative_pairs", "sequences")}
        recipe |= {key: self.file(recipe[key]) for key in ("annotations", "id_map", "universe") if recipe[key]}
        ontology = None
        if row.annotations:
            ontology = self.ontology.add(
                "ontology", Call("steps.datasets:ontology", {"obo": self.file(self.settings.ontology)})
            )
        arguments = {"recipe": recipe, "ontology": ontology}
        return self.dataset.add(
            dataset, Call("steps.datasets:dataset", arguments, memory_mb=1000 + row.size / 100, minutes=1)
        )

    def size(self, dataset: str) -> int:
        return min(self.row(dataset).size, self.settings.scale.max_pairs or self.row(dataset).size)

    def split(self, dataset: str, **fields: Any) -> dict[str, Any]:
        """The fields of a `Split`, with the config's scale and the dataset's way of drawing negatives."""
        row = self.row(dataset)
        return {"negatives": row.negatives, "ratio": row.ratio, **self.settings.scale.model_dump(), **fields}

    def experiment(
        self, datasets: str | Sequence[str], name: str, split: Mapping[str, Any], entrants: Entrants, **extras: Any
    ) -> list[Path]:
        """The predictions of some methods on a dataset. Given several, they train on the first and test on the rest."""
        return self.experiments(datasets, name, {"": (split, entrants)}, **extras)

    def experiments(
        self, datasets: str | Sequence[str], name: str, conditions: Mapping[str, Condition], **extras: Any
    ) -> list[Path]:
        """Experiments with the same number of folds, which share their jobs and so the work on each protein."""
        names = [datasets] if isinstance(datasets, str) else list(datasets)
        size, files = self.size(names[0]), [self.dataset_file(dataset) for dataset in names]
        runs = {key: (self.split(names[0], **split), entrants) for key, (split, entrants) in conditions.items()}
        arguments = {"datasets": files, "conditions": runs, "seed": self.settings.seed, **extras}
        if any(split.get("kind") == "dissimilar" for split, _ in runs.values()):
            call = Call("steps.similarity:clusters", {"dataset": files[0]}, minutes=size / 100_000)
            arguments["clusters"] = self.cluster.add(names[0], call)
        methods = [method for _, entrants in runs.values() for method, _ in entrants.values()]
        modules = tuple(map(module_of, dict.fromkeys(methods)))
        batches, memory, minutes = fit_cost(next(iter(runs.values()))[0], methods, size)
        return [
            self.fit.add(
                f"{names[0]}/{name}/{batch}",
                Call("steps.fit:fit_and_score", arguments | {"batch": (batch, batches)}, modules, memory, minutes),
            )
            for batch in range(batches)
        ]

    def published(self, name: str) -> Path | None:
        """A paper's numbers. The generated example has nothing to do with them."""
        return (
            None
            if self.settings.ontology.startswith("example:")
            else project_root() / "resources/published" / f"{name}.tsv"
        )

    def exhibit(self, study: str, name: str, function: str, /, **arguments: Any) -> Path:
        """A table or a figure, according to whether `function` is in a module called tables."""
        step = self.table if function.partition(":")[0].endswith("tables") else self.figure
        call = Call(
            f"{study}.{function}", arguments | {"exhibit_label": self.settings.label}, memory_mb=1500, minutes=0.2
        )
        path = step.add(f"{study}/{name}", call)
        self.exhibits.setdefault(study, []).append(path)
        return path
