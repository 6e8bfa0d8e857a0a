"""A table from the ids of the pairs to the ids of their sequences."""

from itertools import dropwhile
from pathlib import Path

from ppilab.errors import InputError
from ppilab.formats.tables import read_rows


def read_id_map(path: Path) -> dict[str, list[str]]:
    """By ids in upper case. The columns are the first two in use, or those headed `id` and `uniprot`."""
    rows = [(line, cells) for line, cells in read_rows(path) if not cells[0].startswith("#")]
    rows = list(dropwhile(lambda row: sum(map(bool, row[1])) < 2, rows))  # a title
    if not rows:
        raise InputError("holds no row of an id, and the id that it maps to", path)
    header, used = [cell.lower() for cell in rows[0][1]], [at for at, cell in enumerate(rows[0][1]) if cell]
    source, target = (header.index(name) if name in header else used[at] for at, name in enumerate(("id", "uniprot")))
    mapped: dict[str, list[str]] = {}
    for line, cells in rows:
        if len(cells) <= max(source, target):
            raise InputError("expected an id, and the id that it maps to", path, line)
        mapped.setdefault(cells[source].upper(), []).extend(cells[target].split("|"))
    return mapped
