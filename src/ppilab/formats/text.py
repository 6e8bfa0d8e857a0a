"""Files as text, whatever their compression, encoding and line ends."""

import io
import lzma
import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from fnmatch import fnmatch
from pathlib import Path
from typing import IO

from xopen import xopen

from ppilab.errors import InputError, some

MAX_BYTES = 2 * 1024**3
_UNREADABLE = (OSError, EOFError, zlib.error, lzma.LZMAError, zipfile.BadZipFile, tarfile.TarError)


def _only_member(names: list[str], pattern: str, path: Path) -> str:
    matches = [name for name in names if fnmatch(Path(name).name, pattern) and "__MACOSX" not in name]
    if len(matches) != 1:
        raise InputError(f"expected one file matching '{pattern}' in this archive, which holds {some(names)}", path)
    return matches[0]


@contextmanager
def open_bytes(path: Path, member: str = "*") -> Iterator[IO[bytes]]:
    """Open a plain or compressed file, or the one file of an archive whose name matches `member`."""
    try:
        with ExitStack() as stack:
            stream: IO[bytes] | None
            if path.suffix.lower() == ".zip":
                archive = stack.enter_context(zipfile.ZipFile(path))
                names = [entry.filename for entry in archive.infolist() if not entry.is_dir()]
                stream = archive.open(_only_member(names, member, path))
            elif path.name.lower().endswith((".tar.gz", ".tgz")):
                tar = stack.enter_context(tarfile.open(path))
                name = _only_member([entry.name for entry in tar if entry.isfile()], member, path)
                stream = tar.extractfile(name)
                stream.raw.name = name  # type: ignore[union-attr]  # xopen goes by it, and it was the archive's
            else:
                stream = stack.enter_context(path.open("rb"))
            assert stream is not None
            yield stack.enter_context(xopen(stream, "rb", threads=0))
    except _UNREADABLE as error:
        raise InputError(f"cannot be read: {getattr(error, 'strerror', None) or error}", path) from error


def read_text(path: Path) -> str:
    """The whole file, with every line ending in a line feed."""
    from bs4.dammit import UnicodeDammit  # slow to import, and most jobs read no text

    too_large = InputError(f"is larger than the limit of {MAX_BYTES // 1024**3} GB, uncompressed", path)
    if path.is_file() and path.stat().st_size > MAX_BYTES:
        raise too_large
    data = bytearray()
    with open_bytes(path) as stream:
        while block := stream.read(1 << 24):
            data += block
            if len(data) > MAX_BYTES:
                raise too_large
    text = UnicodeDammit(bytes(data), user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    if "\0" in text:
        raise InputError("is not a text file; save it as UTF-8 text", path, text.count("\n", 0, text.index("\0")) + 1)
    return text.replace("\r\n", "\n").replace("\r", "\n")


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """The lines that hold something, with their numbers."""
    return ((number, line) for number, line in enumerate(text.split("\n"), 1) if line and not line.isspace())


def stream_lines(path: Path, member: str = "*") -> Iterator[tuple[int, str]]:
    """Like `numbered_lines`, for database releases that are too large to hold."""
    with open_bytes(path, member) as stream:
        for number, line in enumerate(io.TextIOWrapper(stream, encoding="utf-8-sig", errors="replace"), 1):
            if not line.isspace():
                yield number, line.rstrip("\n")
