"""Measuring CPU time, of this process and of those that it starts."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

T = TypeVar("T")


class Ratio(NamedTuple):
    task: str
    peer: str
    our_seconds: float
    peer_seconds: float
    agreement: str = ""


class Usage(NamedTuple):
    cpu_seconds: float
    wall_seconds: float
    peak_mb: float


def timed(work: Callable[[], T]) -> tuple[T, float]:
    start = time.process_time()
    return work(), time.process_time() - start


def timed_command(command: Sequence[Any], **options: Any) -> Usage:
    """Through GNU time. A child of this process would report this process's memory as its own peak."""
    with tempfile.NamedTemporaryFile("r") as record:
        timer = ["time", "--output", record.name, "--format", "%U %S %e %M"]
        subprocess.run(
            [*timer, *map(str, command)], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True, **options
        )
        user, system, wall, kilobytes = map(float, record.read().split())
    return Usage(user + system, wall, kilobytes / 1024)


def timed_ppilab(arguments: Sequence[Any], folder: Path) -> Usage:
    """On one thread, in a folder that is also its cache."""
    command = [sys.executable, "-m", "ppilab", *arguments, "--threads", 1]
    return timed_command(command, cwd=folder, env=os.environ | {"PPILAB_CACHE": str(folder)})
