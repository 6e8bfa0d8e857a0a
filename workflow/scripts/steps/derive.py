"""Rebuilding, from public sources, the files that only a mirror has."""

import gzip
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np

from ppilab.data.homology import similar
from ppilab.data.names import Names, annotated_names
from ppilab.data.seed_index import SeedIndex
from ppilab.formats import fasta
from ppilab.formats.annotations import read_annotations
from ppilab.formats.fasta import read_records, read_sequences
from ppilab.formats.tables import read_rows


def _write(out: Path, rows: Iterable[Sequence[object]]) -> None:
    data = "".join("\t".join(map(str, row)) + "\n" for row in rows).encode()
    out.write_bytes(gzip.compress(data, mtime=0) if out.suffix == ".gz" else data)


def unpack_swissprot(files: list[Path], out: Path) -> None:
    fasta.unpack_swissprot(files[0], out)


def map_by_sequence(files: list[Path], out: Path) -> None:
    """Keep an id that the GAF knows; otherwise take the one annotated entry with an identical sequence."""
    ids, sequences, gaf, swissprot = files
    annotated = read_annotations(gaf).symbols
    by_sequence = Names((record.sequence, record.id) for record in read_records(swissprot) if record.id in annotated)
    listed = zip(read_rows(ids), read_rows(sequences), strict=True)
    found = (
        (name, name if name in annotated else by_sequence.find(sequence)) for (_, (_, name)), (_, (sequence,)) in listed
    )
    _write(out, [("id", "uniprot"), *(row for row in found if row[1])])


def map_sgd_ids(files: list[Path], out: Path) -> None:
    features, annotated = read_rows(files[0], "\t"), annotated_names(read_annotations(files[1]))
    found = ((cells[0], annotated.find(cells[3])) for _, cells in features)
    _write(out, [("id", "uniprot"), *(row for row in found if row[1])])


def annotated_sequences(files: list[Path], out: Path) -> None:
    annotated = read_annotations(files[0]).symbols
    _write(out, ([f">{record.id}\n{record.sequence}"] for record in read_records(files[1]) if record.id in annotated))


def expression_matrix(files: list[Path], out: Path) -> None:
    import rdata

    # Only the slot with the matrix is converted: rdata cannot convert the R code that the rest refers to.
    slots = rdata.parser.parse_file(files[0]).object.value[0].attributes
    while slots.value[0].info.type != rdata.parser.RObjectType.ENV:
        slots = slots.value[1]
    variables = rdata.conversion.convert(slots.value[0].value.hash_table, default_encoding="ascii")
    [matrix] = (bucket["exprs"].to_pandas() for bucket in variables if bucket)
    _write(out, [("orf", *matrix.columns), *matrix.astype(object).fillna("").itertuples()])


def human_hits(files: list[Path], out: Path) -> None:
    """Yeast proteins against DIP's human ones, in the columns of the authors' PSI-BLAST tables that are read."""
    yeast, interactions, *human = files
    sequence_of = {record.id.split("|")[0]: record.sequence for path in human for record in read_records(path)}
    nodes = {cells[at]: cells[at + 4] for _, cells in read_rows(interactions) for at in (1, 6) if len(cells) > at + 4}
    targets = [(gi.removeprefix("GI:"), sequence_of[node]) for node, gi in nodes.items() if gi and node in sequence_of]
    index, rows = SeedIndex.build([sequence for _, sequence in targets]), []
    for record in read_sequences(yeast):
        found = similar(index, record.sequence, np.ones(len(index), dtype=bool))
        rows += [(record.id, *"-----", f"{max(log_e, -601):.3f}", f"gi|{targets[at][0]}|") for at, log_e in found]
    _write(out, rows)
