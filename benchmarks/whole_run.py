"""The quick run from nothing, on two cores and on one, and how much of it is not the jobs' own work."""

import os
import re
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import psutil

from timing import timed_command

WORKFLOW = [sys.executable, "-m", "ppilab", "run"]


class Run(NamedTuple):
    cores: int
    jobs: int
    wall_seconds: float
    cpu_seconds: float
    snakemake_seconds: float
    import_seconds: float  # of all jobs, as Python itself reports them
    tables: dict[Path, bytes]


def dry_run_seconds(folder: Path) -> float:
    """For the whole run at full protocol."""
    folder.mkdir(parents=True)
    return timed_command([*WORKFLOW, "--dry-run"], cwd=folder).wall_seconds


def quick_runs(parent: Path, cores: list[int]) -> Iterator[Run]:
    for count in cores:
        (folder := parent / f"{count}-cores").mkdir(parents=True)
        command = [*WORKFLOW, "--configfile", "config/quick.yaml", "--cores", str(count)]
        start = time.perf_counter()
        with (folder / "log").open("w") as log:
            process = psutil.Popen(command, cwd=folder, stderr=log, env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
            os.waitid(os.P_PID, process.pid, os.WEXITED | os.WNOWAIT)  # its times can be read until it is reaped
            wall, times = time.perf_counter() - start, process.cpu_times()
            if process.wait():
                raise subprocess.CalledProcessError(process.returncode, command)
        text, own = (folder / "log").read_text(), times.user + times.system
        yield Run(
            cores=count,
            jobs=text.count("Finished jobid"),
            wall_seconds=wall,
            cpu_seconds=own + times.children_user + times.children_system,
            snakemake_seconds=own,
            import_seconds=sum(map(int, re.findall(r"import time: +(\d+)", text))) / 1e6,
            tables={path.relative_to(folder): path.read_bytes() for path in folder.glob("results/quick/*/*.tsv")},
        )
