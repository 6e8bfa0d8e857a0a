"""Recognising a database's file, and reading the interactions that pass the user's filters."""

import csv
import re
from itertools import islice, product
from pathlib import Path
from typing import NamedTuple

from ppilab.errors import InputError
from ppilab.formats.database_layouts import FORMATS, Interaction, Lines, MalformedError
from ppilab.formats.pairs import PairTable
from ppilab.formats.text import stream_lines


class DatabaseFormat(NamedTuple):
    name: str
    separator: str | None = None  # if a spreadsheet or a script saved it again, with quotes or another separator

    def as_published(self, lines: Lines) -> Lines:
        if not self.separator:
            return lines
        return ((line, "\t".join(next(csv.reader([text], delimiter=self.separator)))) for line, text in lines)


def database_format(path: Path, member: str = "*") -> DatabaseFormat | None:
    """None for an ordinary table."""
    head = [(line, text[: csv.field_size_limit()]) for line, text in islice(stream_lines(path, member), 20)]
    quoted = any(text.startswith('"') for _, text in head)
    for separator, (name, (_, pattern)) in product(("\t" if quoted else None, ",", ";"), FORMATS.items()):
        found = DatabaseFormat(name, separator)
        if any(re.match(pattern, text, re.IGNORECASE) for _, text in found.as_published(head)):
            return found
    return None


class Filters(NamedTuple):
    taxon: int | None = None
    physical: bool = True
    small_scale: bool = False
    min_score: float | None = None
    core: bool = False

    def objection(self, found: Interaction, path: Path) -> str | None:
        for asked, value, what in (
            (self.taxon, found.taxa or None, "taxon"),
            (self.small_scale, found.small_scale, "scale of experiment"),
            (self.min_score, found.score, "score"),
            (self.core, found.core, "DIP core status"),
        ):
            if asked and value is None and found.a and found.b:
                raise InputError(f"records no {what} to filter by", path, found.line)
        if not (found.a and found.b):
            return "rows without two partners"
        if self.taxon and set(found.taxa) != {str(self.taxon)}:
            return "rows of another taxon"
        if self.physical and not found.physical:
            return "rows that are no physical interaction of two proteins"
        if self.small_scale and not found.small_scale:
            return "rows from high-throughput experiments"
        if self.core and not found.core:
            return "rows outside DIP's core"
        if self.min_score and (found.score or 0) < self.min_score:
            return "rows below the minimum score"
        return None


def read_database(path: Path, layout: DatabaseFormat, filters: Filters, member: str = "*") -> PairTable:
    """The interactions that pass the filters. The others are counted in the table's notes."""
    table = PairTable(path)
    try:
        for found in FORMATS[layout.name][0](layout.as_published(stream_lines(path, member))):
            if objection := filters.objection(found, path):
                table.notes[f"{objection}, left out"] += 1
                continue
            table.add(found.line, found.a[0], found.b[0])
            table.other_names[found.a[0]], table.other_names[found.b[0]] = found.a[1:], found.b[1:]
    except MalformedError as error:
        raise InputError(f"does not fit the {layout.name} format", path, error.args[0]) from None
    except csv.Error as error:
        raise InputError(str(error), path) from error
    if not table.lines:
        raise InputError(f"no interaction is left: {dict(table.notes) or 'the file holds none'}", path)
    return table
