"""Pinned public downloads. Nothing half-written or unchecked is kept."""

import csv
import hashlib
import shutil
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote, unquote

from filelock import FileLock

from ppilab.errors import InputError
from ppilab.formats.atomic import replacing

_GITHUB = "https://raw.githubusercontent.com/"


def project_root() -> Path:
    """The folder with the Snakefile and resources/: inside the installed package, or else the checkout."""
    package = Path(__file__).resolve().parents[1]
    return package / "_project" if (package / "_project").is_dir() else package.parents[1]


def is_url(place: str) -> bool:
    return place.startswith(("http://", "https://"))


@dataclass(frozen=True)
class Source:
    name: str
    url: str  # without a scheme, it is a path that only a mirror has
    sha256: str = ""
    licence: str = ""
    credit: str = ""

    def in_mirror(self, mirror: str | None) -> str | None:
        """Where the mirror would hold it. A folder is asked at once; a server only when fetching."""
        if not mirror or (is_url(self.url) and not self.url.startswith(_GITHUB)):
            return None
        path = unquote(self.url.removeprefix(_GITHUB))
        if is_url(mirror):
            return f"{mirror.rstrip('/')}/{quote(path)}"
        return str(Path(mirror, path)) if Path(mirror, path).is_file() else None

    def places(self, mirror: str | None) -> list[str]:
        return [place for place in (self.in_mirror(mirror), is_url(self.url) and self.url) if place]


def read_sources() -> dict[str, Source]:
    with (project_root() / "resources" / "sources.tsv").open(encoding="utf-8") as table:
        return {row["name"]: Source(**row) for row in csv.DictReader(table, delimiter="\t")}


def sha256(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def _fetch_from(place: str, source: Source, partial: Path, pause: float) -> None:
    partial.unlink(missing_ok=True)
    if is_url(place):
        from ppilab.data.web import download

        download(place, partial, pause)
    else:
        shutil.copyfile(place, partial)
    with partial.open("rb") as stream:
        if stream.read(200).lstrip().lower().startswith((b"<!doctype html", b"<html")):
            raise OSError("it sent a web page instead of the data")
    if source.sha256 and (found := sha256(partial)) != source.sha256:
        raise OSError(f"the file has SHA-256 {found}, not {source.sha256}")


def fetch(source: Source, target: Path, mirror: str | None = None, pause: float = 1) -> Path:
    """Put the source at `target`, unless a sound copy is there. The mirror is tried first."""
    target.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(target.with_name(f".{target.name}.lock")):
        if target.exists() and source.sha256 and sha256(target) == source.sha256:
            return target
        failures = []
        for place in source.places(mirror):
            try:
                with replacing(target) as partial:
                    _fetch_from(place, source, partial, pause)
                return target
            except OSError as error:
                failures.append(f"{place}: {error}")
    raise InputError(
        f"cannot fetch {source.name} ({'; '.join(failures) or 'only a mirror has it'}). Set PPILAB_MIRROR to a mirror, "
        f"or give another URL or a local file in the config, as `sources: {{{source.name}: ...}}`."
    )
