"""The layouts of the files that interaction, complex and pathway databases publish."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import combinations, dropwhile
from typing import NamedTuple

Lines = Iterable[tuple[int, str]]


class Interaction(NamedTuple):
    line: int
    a: tuple[str, ...]  # the partner's names, the most specific first
    b: tuple[str, ...]
    taxa: tuple[str, ...] = ()
    physical: bool = True
    small_scale: bool | None = None
    score: float | None = None
    core: bool | None = None  # DIP's mark for interactions that some check has verified


class MalformedError(Exception):
    """Carries the number of a line that does not fit its format."""


def _fields(
    lines: Lines, separator: str | None, at_least: int, header: tuple[str, ...] = ()
) -> Iterator[tuple[int, list[str]]]:
    for line, text in lines:
        if not text.lower().startswith(("#", "!", *header)):
            fields = [field.strip() for field in text.split(separator)]
            if len(fields) < at_least:
                raise MalformedError(line)
            yield line, fields


def _names(*names: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(name for name in names if name and name != "-"))


def _co_members(groups: dict[str, dict[str, int]], taxa: dict[str, str] | None = None) -> Iterator[Interaction]:
    for group, members in groups.items():
        for a, b in combinations(members, 2):
            yield Interaction(members[b], (a,), (b,), (taxa[group],) if taxa else ())


def _dip_orfs(lines: Lines) -> Iterator[Interaction]:
    for line, f in _fields(lines, "\t", 7):
        a, b, flags = _names(f[2], f[1], f[0]), _names(f[5], f[4], f[3]), "".join(f[7:])
        yield Interaction(line, a, b, small_scale="S" in flags, core=bool(flags))


def _dip_tab(lines: Lines) -> Iterator[Interaction]:
    for line, f in _fields(lines, "\t", 7):
        f += [""] * 4
        a, b = (_names(f[at + 2].removeprefix("SWP:"), f[at + 4], f[at]) for at in (1, 6))
        yield Interaction(line, a, b)


_MITAB_NAME = re.compile(r'(?:^|\|)(?:[^:|]+:)?"?([^"|(]+)')
_GENETIC_OR_COLOCALISED = re.compile(
    r"MI:(0208|0403|079[4-9]|080[0-2]|093[0-5]|2402)|genetic|phenotypic", re.IGNORECASE
)


def _mitab(lines: Lines) -> Iterator[Interaction]:
    for line, f in _fields(lines, "\t", 15, ("id interactor", "id(s) interactor")):
        a, b = (
            _names(*re.findall(r"(?i)uniprotkb:([^|(]+)", f[side]), *_MITAB_NAME.findall("|".join(f[side:6:2])))
            for side in (0, 1)
        )
        taxa = tuple(taxon[1] for field in f[9:11] if (taxon := re.search(r"(?i)taxid:(-?\d+)", field)))
        refuted = len(f) > 35 and f[35].lower() == "true"
        proteins = all(kind == "-" or re.search("MI:032[67]", kind) for kind in f[20:22])
        physical = proteins and not refuted and not _GENETIC_OR_COLOCALISED.search(f[11])
        score = re.search(r"intact-miscore:([\d.]+)", f[14])
        small_scale = "small scale" in f[15] if len(f) > 15 and f[15].startswith("dip:") else None
        core = ":core" in f[14] if "dip-quality-status" in f[14] else None
        yield Interaction(line, a, b, taxa, physical, small_scale, float(score[1]) if score else None, core)


def _hprd(lines: Lines) -> Iterator[Interaction]:
    for line, f in _fields(lines, "\t", 8):
        yield Interaction(line, _names(f[0], f[2], f[1]), _names(f[3], f[5], f[4]), ("9606",))


_BIOGRID_HEADER = r"(?=.*Interactor.A).*Experimental.System.Type"
_BIOGRID_NAMES = ("swissprotaccessions", "systematicname", "officialsymbol", "entrezgene")


def _biogrid(lines: Lines) -> Iterator[Interaction]:
    """By its headings, since users drop columns. Each heading keeps only its letters."""
    rows = dropwhile(lambda row: not re.match(_BIOGRID_HEADER, row[1], re.IGNORECASE), lines)
    headings = [re.sub("[^a-z]", "", heading) for heading in next(rows)[1].lower().split("\t")]
    for line, fields in _fields(rows, "\t", len(headings)):
        if any(fields[len(headings) :]):
            raise MalformedError(line)
        f = defaultdict(str, zip(headings, fields, strict=False))
        a, b = (
            _names(*(name for kind in _BIOGRID_NAMES for name in f[f"{kind}interactor{side}"].split("|")))
            for side in "ab"
        )
        taxa = tuple(filter(None, (f[f"organismidinteractor{side}"] for side in "ab")))
        direct = not re.search("rna|co-localization", f["experimentalsystem"].lower())
        physical = direct and f["experimentalsystemtype"].lower() == "physical"
        yield Interaction(line, a, b, taxa, physical, "low" in f["throughput"].lower() if f["throughput"] else None)


def _string(lines: Lines) -> Iterator[Interaction]:
    experiments: list[int] = []
    for line, f in _fields(lines, None, 3):
        if f[0].lower() == "protein1":
            experiments = [column for column, name in enumerate(f) if name.lower() in ("experiments", "experimental")]
            continue
        if not f[-1].isdigit():
            raise MalformedError(line)
        (taxon_a, _, a), (taxon_b, _, b) = f[0].partition("."), f[1].partition(".")
        physical = all(f[column] != "0" for column in experiments)
        yield Interaction(line, _names(a, f[0]), _names(b, f[1]), (taxon_a, taxon_b), physical, score=int(f[-1]) / 1000)


def _mpact(lines: Lines) -> Iterator[Interaction]:
    for line, f in _fields(lines, "|", 7, ("orf1|",)):
        physical = any(code.strip().startswith("902.01.01.02.01") for code in f[-1].split(","))
        a, b = _names(f[0].upper(), f[1]), _names(f[2].upper(), f[3])
        yield Interaction(line, a, b, physical=physical, small_scale="902.01.09.02" not in f[-1])


def _mips_complexes(lines: Lines) -> Iterator[Interaction]:
    groups: dict[str, dict[str, int]] = defaultdict(dict)
    for line, f in _fields(lines, "|", 2):
        groups[f[1]][f[0].upper()] = line
    for code, members in groups.items():
        high_throughput = code.split(".")[0] == "550"
        yield from (pair._replace(small_scale=not high_throughput) for pair in _co_members({code: members}))


def _kegg(lines: Lines) -> Iterator[Interaction]:
    groups: dict[str, dict[str, int]] = defaultdict(dict)
    for line, f in _fields(dropwhile(lambda row: "path:" not in row[1].lower(), lines), None, 2):  # below any title
        gene, pathway = (f[1], f[0]) if f[0].lower().startswith("path:") else f[:2]
        groups[pathway][gene.partition(":")[2]] = line
    return _co_members(groups)


_PARTICIPANT = re.compile(r"CPX-\d+|\b(?:[OPQ]\d[A-Z\d]{3}\d|[A-NR-Z]\d(?:[A-Z][A-Z\d]{2}\d){1,2})\b")


def _complex_portal(lines: Lines) -> Iterator[Interaction]:
    rows = {f[0]: (line, f[3], _PARTICIPANT.findall(f[4])) for line, f in _fields(lines, "\t", 5)}

    def proteins(name: str, within: frozenset[str]) -> list[str]:
        if not name.startswith("CPX-"):
            return [name]
        parts = rows[name][2] if name in rows and name not in within else []
        return [protein for part in parts for protein in proteins(part, within | {name})]

    groups = {name: dict.fromkeys(proteins(name, frozenset()), row[0]) for name, row in rows.items()}
    return _co_members(groups, {name: row[1] for name, row in rows.items()})


# Each format's reader, and a pattern that one of its first lines matches, in any letter case.
FORMATS: dict[str, tuple[Callable[[Lines], Iterator[Interaction]], str]] = {
    "dip-orfs": (_dip_orfs, r"DIP:\d+N(\t[^\t]*){5}\tDIP:\d+E"),
    "dip-tab": (_dip_tab, r"DIP:\d+E\tDIP:\d+N"),
    "mitab": (_mitab, r"([^\t]*\t){9}taxid:"),
    "hprd": (_hprd, r"([^\t]+\t\d{5}\t[^\t]+\t){2}(in vi|yeast 2)"),
    "biogrid": (_biogrid, rf"(?=.*\t){_BIOGRID_HEADER}"),
    "string": (_string, r"protein1\sprotein2\s.*combined_score"),
    "mpact": (_mpact, r"orf1\|gene1\|orf2\|gene2\|"),
    "mips-complexes": (_mips_complexes, r"[\w-]+\|\d+(\.\d+)+\|[^|]*\|[^|]*$"),
    "kegg": (_kegg, r"\w+:\S+\tpath:|path:\S+\t\w+:"),
    "complex-portal": (_complex_portal, r"#Complex ac\t"),
}
