"""A user's files as a dataset."""

import logging
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ppilab.choices import CONFLICT_POLICIES, NEGATIVES
from ppilab.commands.attaching import File, attach_embeddings, attach_evidence, attach_profiles, cached_source
from ppilab.compute import usable_threads
from ppilab.data.dataset import Dataset
from ppilab.data.loading import Recipe, load_dataset
from ppilab.data.ontology import read_ontology
from ppilab.data.proteins import Proteins
from ppilab.errors import InputError, choose
from ppilab.formats.databases import Filters

log = logging.getLogger(__name__)


def report_counts(notes: Mapping[str, object]) -> None:
    for note, value in notes.items():
        if value:
            log.info("  %s: %s", note, f"{value:,}" if isinstance(value, int) else value)


@dataclass(kw_only=True)
class Inputs:
    """The options that `evaluate` and `train` share. docs/commands.md explains each."""

    pairs: File
    sequences: File
    annotations: File | None = None
    ontology: File | None = None
    evidence: File | None = None
    database: File | None = None
    pssms: File | None = None
    embeddings: str | None = None
    negatives: str = "degree"
    ratio: float = 1
    conflicts: str = "stop"
    taxon: int | None = None
    seed: int = 1
    threads: int | None = None

    def files(self) -> list[Path]:
        given = (self.pairs, self.sequences, self.annotations, self.ontology, self.evidence)
        return [Path(file) for file in given if file]

    def dataset(self) -> Dataset:
        choose("kind of negatives", self.negatives, NEGATIVES)
        choose("policy for conflicts", self.conflicts, CONFLICT_POLICIES)
        if self.ontology and not self.annotations:
            raise InputError("an ontology is of use only with annotations; add --annotations")
        for file in self.files():
            if not file.exists():
                raise InputError("cannot be read: No such file or directory", file)
        ontology = read_ontology(Path(self.ontology or cached_source("go.obo"))) if self.annotations else None
        recipe = Recipe(
            [Path(self.pairs)],
            [Path(self.sequences)],
            annotations=Path(self.annotations) if self.annotations else None,
            filters=Filters(self.taxon),
            conflicts=self.conflicts,
        )
        dataset = load_dataset(recipe, ontology)
        log.info("Read %s", self.pairs)
        report_counts(
            {note: value for note, value in dataset.notes.items() if ontology or note != "proteins without GO terms"}
        )
        if not dataset.pairs.has_negatives:
            log.info(
                "All pairs are positives. Negatives are drawn after each split: %s, %g for each.",
                self.negatives,
                self.ratio,
            )
        return dataset

    def attach(self, proteins: Proteins, needs_profiles: bool) -> dict[str, Any]:
        """Give the proteins what the methods need, and return what a model must remember to do the same for others."""
        remembered: dict[str, Any] = {}
        threads = usable_threads(self.threads)
        if self.evidence:
            attach_evidence(proteins, self.evidence)
        if self.embeddings:
            attach_embeddings(proteins, self.embeddings, threads)
            remembered["embeddings"] = self.embeddings
        if needs_profiles:
            if not self.database:
                log.info("Profiles come from a search of your own sequences. --database swissprot gives deeper ones.")
            checksum = attach_profiles(proteins, self.database or proteins.sequences, self.pssms, threads)
            place = self.database if self.database in (None, "swissprot") else Path(self.database or "").resolve()
            remembered |= {"database": str(place) if place else proteins.sequences, "database_sha256": checksum}
        return remembered
