"""Fetching one source."""

from pathlib import Path

from ppilab.data.sources import Source, fetch


def download(name: str, url: str, sha256: str, mirror: str | None, out: Path) -> None:
    fetch(Source(name, url, sha256), out, mirror)
