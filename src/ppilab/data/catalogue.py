"""The proteins of a sequence file, joined to their annotations."""

from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from scipy import sparse

from ppilab.data.names import Names, annotated_names
from ppilab.data.ontology import Ontology
from ppilab.data.proteins import ONLY_IPI, SUPPORTED, Proteins
from ppilab.errors import InputError, some
from ppilab.formats.annotations import Annotations, read_annotations
from ppilab.formats.databases import Filters, database_format, read_database
from ppilab.formats.fasta import Record
from ppilab.formats.pairs import PairTable, read_pair_table
from ppilab.formats.tables import is_spreadsheet


class Catalogue:
    """Answers which sequence and which terms belong to a name, as a file of pairs spells it."""

    def __init__(self, records: Sequence[Record], annotations: Path | None, id_map: Mapping[str, Sequence[str]]):
        self.records = records
        self.id_map = id_map
        self.annotations_path = annotations
        self.annotations = read_annotations(annotations) if annotations else Annotations()
        self.annotated = annotated_names(self.annotations)
        self.sequenced = Names(
            ((record.id, at) for at, record in enumerate(records)),
            ((name, at) for at, record in enumerate(records) for name in record.other_names),
            ((key, at) for at, record in enumerate(records) if (key := self.annotated.find(record.id))),
        )
        self.notes: Counter[str] = Counter(self.annotations.notes)

    def _spellings(self, names: Sequence[str]) -> list[str]:
        return [*(other for name in names for other in self.id_map.get(name.upper(), ())), *names]

    def find(self, *names: str) -> int | None:
        """The record with one of these names. Annotations bridge symbols and ORF names to accessions."""
        spellings = self._spellings(names)
        if (at := self.sequenced.find(*spellings)) is None and (key := self.annotated.find(*spellings)):
            return self.sequenced.find(key, self.annotations.symbols.get(key, ""))
        return at

    def read_pairs(self, path: Path, wanted: str | None, filters: Filters, member: str = "*") -> PairTable:
        # Looking at the head of a pipe would use it up.
        if path.is_file() and not is_spreadsheet(path) and (layout := database_format(path, member)):
            return read_database(path, layout, filters, member)
        return read_pair_table(path, lambda name: self.find(name) is not None, wanted)

    def locate(self, table: PairTable) -> tuple[np.ndarray, np.ndarray]:
        """The records on both sides of each row, with -1 for an unknown id."""
        found = {name: self.find(name, *table.other_names.get(name, ())) for name in {*table.a, *table.b}}
        position = {name: -1 if at is None else at for name, at in found.items()}
        a, b = (np.fromiter(map(position.__getitem__, side), np.int32, len(side)) for side in (table.a, table.b))
        return a, b

    def proteins(self, records: Sequence[Record], ontology: Ontology | None, must_annotate: bool = True) -> Proteins:
        """These records with their terms. Replaced terms are followed; obsolete and unknown ones are counted."""
        ids, sequences = [record.id for record in records], [record.sequence for record in records]
        if ontology is None:
            return Proteins(ids, sequences)
        position, replaced = ontology.positions(), set(ontology.successors[:, 0].tolist())
        support: dict[tuple[int, int], int] = {}
        for row, record in enumerate(records):
            key = self.annotated.find(*self._spellings([record.id, *record.other_names]))
            for number, independent in self.annotations.terms.get(key or "", {}).items():
                if (term := position.get(number)) is None:
                    self.notes["annotations with a GO id unknown to the ontology, dropped"] += 1
                elif term < 0:
                    self.notes["annotations with an obsolete GO term and no replacement, dropped"] += 1
                else:
                    self.notes["annotations moved to the GO term that replaces theirs"] += number in replaced
                    support[row, term] = max(SUPPORTED if independent else ONLY_IPI, support.get((row, term), 0))
        if self.annotations_path and must_annotate and not support:
            theirs = some(self.annotations.terms, 3)
            problem = (
                f"annotates none of the proteins with a known GO term: it has ids like {theirs}, not {some(ids, 3)}"
            )
            raise InputError(problem, self.annotations_path)
        cells = np.array(list(support), dtype=np.int32).reshape(-1, 2).T
        values = np.fromiter(support.values(), np.int8)
        return Proteins(ids, sequences, ontology, sparse.csr_array((values, tuple(cells)), (len(ids), len(ontology))))

    def report(self, ontology: Ontology | None) -> dict[str, int | str]:
        notes: dict[str, int | str] = dict(+self.notes)
        if ontology and self.annotations_path:
            notes["GO release of the ontology"] = ontology.release
            notes["GO release of the annotations"] = self.annotations.release
            notes["annotations have evidence codes"] = "yes" if self.annotations.has_evidence_codes else "no"
        return notes
