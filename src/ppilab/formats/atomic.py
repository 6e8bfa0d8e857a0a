"""Outputs appear whole or not at all."""

import os
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ppilab.errors import InputError


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch path that takes the place of `path` once the block has succeeded."""
    if path.exists() and not path.is_file():  # /dev/stdout and pipes cannot be replaced
        yield path
        return
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = path.with_name(f".{uuid.uuid4().hex}.part")
    try:
        yield scratch
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)


def write_text(path: Path, text: str) -> None:
    with replacing(path) as scratch:
        scratch.write_text(text, encoding="utf-8")


def refuse_overwriting(out: Path | str, *inputs: object) -> None:
    """Before any work is done, make sure that the output can be written, and is none of the inputs."""
    target = Path(out)
    if target.is_file() and any(
        isinstance(file, Path | str) and Path(file).is_file() and target.samefile(file) for file in inputs
    ):
        raise InputError("is one of the inputs, and would be overwritten; choose another output", target)
    if target.is_dir():
        raise InputError("is a folder; name a file to write", target)
    folder = next(parent for parent in target.absolute().parents if parent.exists())
    if not target.exists() and not (folder.is_dir() and os.access(folder, os.W_OK)):
        raise InputError(f"cannot be written, as {folder} is not a writable folder", target)
