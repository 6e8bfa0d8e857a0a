"""From a description of a dataset to the dataset."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from ppilab.compute import generator
from ppilab.data.catalogue import Catalogue
from ppilab.data.dataset import Dataset
from ppilab.data.ontology import Ontology
from ppilab.data.pairs import Pairs, concatenate_pairs
from ppilab.errors import InputError, some
from ppilab.formats.databases import Filters
from ppilab.formats.fasta import Record, read_records, read_sequences
from ppilab.formats.id_map import read_id_map
from ppilab.formats.pairs import PairTable
from ppilab.formats.tables import read_rows
from ppilab.formats.text import numbered_lines, read_text

MAX_PAIRS = 5_000_000
MAX_PROTEINS = 200_000


@dataclass(frozen=True)
class Recipe:
    """The layout "own" is tidied, as a user's data needs. The others keep every row as it was published:

    "table": pairs by id. "indexed": pairs by line number, and as sequences a file of ids and one of bare sequences.
    "paired-fasta": two FASTA files whose records pair up in order.
    """

    pairs: Sequence[Path]
    sequences: Sequence[Path] = ()
    negative_pairs: Sequence[Path] = ()  # if given, `pairs` supplies only the positives
    annotations: Path | None = None
    id_map: Path | None = None
    universe: Path | None = None  # lists the proteins, with or without a sequence
    layout: str = "own"
    member: str = "*"  # of an archive of pairs
    filters: Filters = Filters()  # noqa: RUF009  (immutable)
    conflicts: str = "stop"  # or "positive", "negative", "drop"
    min_length: int = 0
    max_identity: float | None = None
    max_per_class: int | None = None
    pool: str = "all"  # the proteins that negatives are drawn from: "all" with a sequence, or the "paired" ones


def _records(recipe: Recipe) -> list[Record]:
    if recipe.layout == "indexed":
        ids, sequences = read_rows(recipe.sequences[0]), numbered_lines(read_text(recipe.sequences[1]))
        return [
            Record(name, text, (index,), line) for (_, (index, name)), (line, text) in zip(ids, sequences, strict=True)
        ]
    paths = [*recipe.pairs, *recipe.negative_pairs] if recipe.layout == "paired-fasta" else recipe.sequences
    records: dict[str, Record] = {}
    for path in paths:
        records = {record.id: record for record in read_sequences(path)} | records
    if recipe.universe:
        listed = dict.fromkeys(cells[0].upper() for _, cells in read_rows(recipe.universe))
        return [records.get(name, Record(name, "", (), 0)) for name in listed]
    taxon = recipe.filters.taxon
    return [record for record in records.values() if not (taxon and record.taxon and record.taxon != taxon)]


def _tables(recipe: Recipe, paths: Sequence[Path], catalogue: Catalogue) -> list[PairTable]:
    if recipe.layout != "paired-fasta" or not paths:
        return [catalogue.read_pairs(path, "label", recipe.filters, recipe.member) for path in paths]
    table = PairTable(paths[0])
    for a, b in zip(*map(read_records, paths), strict=True):
        table.add(a.line, a.id, b.id)
    return [table]


def _labelled(table: PairTable, a: np.ndarray, b: np.ndarray, label: int, only: bool) -> tuple[Pairs, np.ndarray]:
    """The table's pairs and their lines. Unlabelled rows get `label`; with `only`, rows with the other are not used."""
    pairs = Pairs(a, b, np.array(table.values) if table.values else np.full(len(a), label))
    used = (pairs.label == label) | (not only)
    return pairs[used], np.array(table.lines)[used]


def _as_published(
    tables: list[tuple[PairTable, int]], recipe: Recipe, catalogue: Catalogue
) -> tuple[list[Record], Pairs]:
    records: list[Record] = []
    position: dict[str, int] = {}
    taken: set[str] = set()
    for name in dict.fromkeys(name for table, _ in tables for name in (*table.a, *table.b)):
        at = catalogue.find(name)
        found = Record(name, "", (), 0) if at is None else catalogue.records[at]
        position[name] = len(records)
        records.append(found._replace(id=name if found.id in taken else found.id, other_names=(name, found.id)))
        taken.add(found.id)
    parts = []
    for table, label in tables:
        a, b = (np.array([position[name] for name in side]) for side in (table.a, table.b))
        parts.append(_labelled(table, a, b, label, only=bool(recipe.negative_pairs))[0])
    pairs = concatenate_pairs(parts)
    if recipe.layout == "table" and len(recipe.pairs) > 1:  # overlapping files of one benchmark
        pairs = pairs.distinct_rows()
    return records, pairs


def _settle_conflicts(pairs: Pairs, lines: np.ndarray, path: Path, policy: str, notes: Counter[str]) -> Pairs:
    if not (conflicting := pairs.conflicting()).any():
        return pairs
    count = len(np.unique(pairs.keys[conflicting]))
    if policy == "stop":
        rows = np.flatnonzero(pairs.keys == pairs.keys[conflicting][0])
        other = rows[pairs.label[rows] != pairs.label[rows[0]]][0]
        raise InputError(
            f"this pair has the opposite label at line {lines[other]} ({count:,} pairs conflict in all); "
            "mend the file, "
            "or set conflicts (--conflicts) to positive, negative or drop",
            path,
            lines[rows[0]],
        )
    notes[f"pairs with both labels, settled as '{policy}'"] = count
    if policy == "drop":
        return pairs[~conflicting]
    return replace(pairs, label=np.where(conflicting, policy == "positive", pairs.label))


def _tidied(tables: list[tuple[PairTable, int]], recipe: Recipe, catalogue: Catalogue) -> Pairs:
    notes, parts = catalogue.notes, []
    for table, label in tables:
        a, b = catalogue.locate(table)
        if (rows := np.flatnonzero((a < 0) | (b < 0))).size:
            names = dict.fromkeys(side[row] for row in rows for side, at in ((table.a, a), (table.b, b)) if at[row] < 0)
            if 2 * len(rows) > len(a):
                examples = some((record.id for record in catalogue.records), 3)
                problem = (
                    f"most pairs name proteins without a sequence: {some(names)}. "
                    f"The sequences have ids like {examples}"
                )
                raise InputError(problem, table.path, table.lines[rows[0]])
            where = f"lines {some(table.lines[row] for row in rows)}; {some(names)}"
            notes[f"rows left out because an id has no sequence ({where})"] = len(rows)
        parts.append(_labelled(table, a, b, label, only=bool(recipe.negative_pairs)))
    pairs, lines = concatenate_pairs([part[0] for part in parts]), np.concatenate([part[1] for part in parts])
    known = (pairs.a >= 0) & (pairs.b >= 0)
    pairs = _settle_conflicts(pairs[known], lines[known], recipe.pairs[0], recipe.conflicts, notes)
    as_written = len(np.unique(pairs.a.astype(np.int64) << 32 | pairs.b))
    notes["repeated rows, merged"] = len(pairs) - as_written
    pairs = pairs.distinct_rows()
    notes["reversed repeats, merged"] = as_written - len(pairs)
    if not pairs.has_negatives:
        # No self pair is ever drawn as a negative, so being one would give the label away.
        notes["self pairs left out, since drawn negatives have none"] = int((pairs.a == pairs.b).sum())
        pairs = pairs[pairs.a != pairs.b]
    return pairs


def _filtered(dataset: Dataset, recipe: Recipe, notes: Counter[str]) -> Dataset:
    def keeping(kept: np.ndarray, reason: str) -> Dataset:
        rows = kept[dataset.pairs.a] & kept[dataset.pairs.b]
        notes[f"pairs left out because a protein is {reason}"] = int((~rows).sum())
        pairs, position = dataset.pairs[rows], np.cumsum(kept) - 1
        return Dataset(
            dataset.proteins.take(np.flatnonzero(kept)), Pairs(position[pairs.a], position[pairs.b], pairs.label)
        )

    if recipe.min_length:
        lengths = np.array([len(sequence) for sequence in dataset.proteins.sequences])
        dataset = keeping(lengths >= recipe.min_length, f"shorter than {recipe.min_length} residues")
    if recipe.max_identity:
        from ppilab.data.homology import non_redundant

        priority = dataset.pairs.degrees(len(dataset.proteins))
        dataset = keeping(non_redundant(dataset.proteins.sequences, recipe.max_identity, priority), "redundant")
    if recipe.max_per_class:
        order = generator("sample").permutation(len(dataset.pairs))
        rows = np.concatenate([order[dataset.pairs.label[order] == label][: recipe.max_per_class] for label in (0, 1)])
        notes["pairs outside the sample"] = len(order) - len(rows)
        dataset = replace(dataset, pairs=dataset.pairs[np.sort(rows)])
    return dataset


def load_dataset(recipe: Recipe, ontology: Ontology | None) -> Dataset:
    catalogue = Catalogue(_records(recipe), recipe.annotations, read_id_map(recipe.id_map) if recipe.id_map else {})
    tables = [(table, 1) for table in _tables(recipe, recipe.pairs, catalogue)]
    tables += [(table, 0) for table in _tables(recipe, recipe.negative_pairs, catalogue)]
    for table, _ in tables:
        catalogue.notes.update(table.notes)
        if len(table.lines) > MAX_PAIRS:
            raise InputError(
                f"has {len(table.lines):,} pairs, above the limit of {MAX_PAIRS:,} for training", table.path
            )
    if recipe.layout == "own":
        records, pairs = catalogue.records, _tidied(tables, recipe, catalogue)
    else:
        records, pairs = _as_published(tables, recipe, catalogue)
    if not pairs.label.any():
        raise InputError("holds no usable interacting pair", recipe.pairs[0])
    if recipe.pool == "paired" or pairs.has_negatives:
        used, pairs = pairs.renumbered()
        records = [records[at] for at in used]
    if len(records) > MAX_PROTEINS:
        raise InputError(f"has {len(records):,} proteins, above the limit of {MAX_PROTEINS:,}", recipe.sequences[0])
    ontology = ontology if recipe.annotations else None
    dataset = _filtered(Dataset(catalogue.proteins(records, ontology), pairs), recipe, catalogue.notes)
    if recipe.pool == "paired" or pairs.has_negatives:
        dataset = dataset.paired_only()
    return replace(dataset, notes={**dataset.counts(), **catalogue.report(ontology)})
