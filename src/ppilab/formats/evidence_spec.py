"""The YAML file that declares groups of evidence. docs/evidence.md describes it."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, Literal

import yaml
from pydantic import BeforeValidator, Field, PositiveInt, model_validator

from ppilab.errors import InputError
from ppilab.formats.schema import Strict, validated
from ppilab.formats.text import read_text


def _listed(value: Any) -> Any:
    return value if isinstance(value, list) else [value]


def _with_ranges(value: Any) -> list[Any]:
    columns: list[Any] = []
    for item in _listed(value):
        span = re.fullmatch(r"(\d+)-(\d+)", str(item))
        columns += range(int(span[1]), int(span[2]) + 1) if span else [item]
    return columns


ColumnList = Annotated[list[PositiveInt | str], BeforeValidator(_with_ranges)]


class Selection(Strict):
    """Some columns of a table, counted from 1. A bare file name stands for its first columns."""

    file: str
    columns: list[PositiveInt] | None = None
    separator: str | None = None  # a character, or "blanks"; found from the file by default
    where: dict[PositiveInt, str | int] = {}
    extract: list[re.Pattern[str] | None] = []  # for each column, a pattern whose every match is a value

    @model_validator(mode="before")
    @classmethod
    def _from_name(cls, given: Any) -> Any:
        return {"file": given} if isinstance(given, str) else given


Selections = Annotated[list[Selection], BeforeValidator(_listed)]


class Series(Strict):
    """Columns of a table with a row for each protein, by number or by heading. By default, all that hold numbers."""

    name: str
    file: str
    columns: ColumnList = []


class ProfileGroup(Strict):
    kind: Literal["profiles"]
    series: Annotated[list[Series], Field(min_length=1)]


class MembershipGroup(Strict):
    kind: Literal["memberships"]
    members: Selections = []  # protein, set
    sets: Selections = []  # those that get a column; by default all
    unknown: str | None = None  # the set that means "not known"
    hierarchy: str | None = None  # the character between the levels of a set's code
    series: list[Series] = []  # instead of `members`: each table column is a set, and each series a feature
    at_most: float = 0.05  # the value up to which a protein belongs to a table column's set


class ValueGroup(Strict):
    kind: Literal["values"]
    values: Selections  # protein, number; or just the protein, with "agreement"
    compare: Literal["difference", "agreement"] = "difference"


class PairGroup(Strict):
    kind: Literal["pairs"]
    pairs: Selections  # protein, protein and, with `scale`, a number
    by_dataset: dict[str, Selections] = {}
    scale: float | None = None
    complete: bool = False  # whether proteins that occur nowhere in the lists were looked at too


class Transfer(Strict):
    name: str
    hits: Selections  # protein, its homologue or domain
    links: Selections  # two homologues or domains that interact


class TransferGroup(Strict):
    kind: Literal["transfer"]
    through: Annotated[list[Transfer], Field(min_length=1)]
    binary: bool = False


Group = ProfileGroup | MembershipGroup | ValueGroup | PairGroup | TransferGroup


class EvidenceSpec(Strict):
    groups: Annotated[dict[str, Annotated[Group, Field(discriminator="kind")]], Field(min_length=1)]

    def files(self) -> list[str]:
        def within(value: Any) -> Iterator[str]:
            if isinstance(value, Selection | Series):
                yield value.file
            elif isinstance(value, Strict | dict | list):
                for item in value if isinstance(value, list) else dict(value).values():
                    yield from within(item)

        return list(dict.fromkeys(within(self)))


class _UniqueKeys(yaml.SafeLoader):
    """PyYAML would keep only the last of two groups with one name."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        names = [key.value for key, _ in node.value]
        for at, (key, _) in enumerate(node.value):
            if key.value in names[:at]:
                raise yaml.MarkedYAMLError(problem=f"'{key.value}' is given twice", problem_mark=key.start_mark)
        return super().construct_mapping(node, deep)


def read_evidence_spec(path: Path) -> EvidenceSpec:
    try:
        return validated(EvidenceSpec, yaml.load(read_text(path), _UniqueKeys), path)
    except yaml.MarkedYAMLError as error:
        raise InputError(
            str(error.problem), path, error.problem_mark.line + 1 if error.problem_mark else None
        ) from error
