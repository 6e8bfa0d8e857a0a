"""Print ppilab's speed beside each peer, from one run. docs/speed.md says what it needs."""

# ruff: noqa: E402
from ppilab.process import prepare_process

prepare_process()

import argparse
import resource
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path

import evidence_peers
import profile_peers
import scaling
import stack_peers
import whole_run

PEERS = {
    "stack": lambda: stack_peers.compare(options.work, options.downloads / "go.obo", options.plain_folds),
    "evidence": lambda: evidence_peers.compare(options.work),
    "rotation": lambda: profile_peers.compare_rotation(options.work),
    "search": lambda: profile_peers.compare_search(
        options.work, options.swissprot.resolve(), options.psiblast_proteins
    ),
}


def peers() -> Iterator[str]:
    yield "Task | Peer | Our CPU s | Peer's CPU s | Times faster | Ours and the peer's"
    for part in filter(PEERS.get, options.parts):
        for task, peer, ours, theirs, agreement in PEERS[part]():
            yield f"{task} | {peer} | {ours:,.2f} | {theirs:,.2f} | {theirs / ours:,.1f} | {agreement}"


def ten_times() -> Iterator[str]:
    yield "Command | Small, CPU s | Ten times, CPU s | Small, peak MB | Ten times, peak MB"
    for name, small, large in scaling.measure():
        yield (
            f"{name} | {small.cpu_seconds:.1f} | {large.cpu_seconds:.1f} | {small.peak_mb:,.0f} | {large.peak_mb:,.0f}"
        )


def million() -> Iterator[str]:
    yield "Pairs that blend fits | CPU s | The process's peak so far, MB"
    for size, seconds in scaling.fit_seconds(options.work):
        yield f"{size:,} | {seconds:.0f} | {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:,.0f}"


def yeast() -> Iterator[str]:
    yield "On yeast | Pairs | CPU s | Pairs a CPU second | Peak MB"
    for name, pairs, (seconds, _, peak) in scaling.on_yeast(options.downloads):
        yield f"{name} | {pairs:,} | {seconds:,.0f} | {pairs / seconds:,.0f} | {peak:,.0f}"


def workflow() -> Iterator[str]:
    yield "Run | Jobs | Wall s | CPU s | Of which Snakemake | Of which imports | Tables"
    with tempfile.TemporaryDirectory() as scratch:
        folder, first = options.keep_runs or Path(scratch), None
        yield f"Dry run of the whole | | {whole_run.dry_run_seconds(folder / 'dry'):.1f} | | | |"
        for run in whole_run.quick_runs(folder, options.cores):
            first = first or run
            same = sum(first.tables[path] == table for path, table in run.tables.items())
            shares = (f"{part / run.cpu_seconds:.1%}" for part in (run.snakemake_seconds, run.import_seconds))
            yield (
                f"Quick, `--cores {run.cores}` | {run.jobs} | {run.wall_seconds:,.0f} | {run.cpu_seconds:,.0f} | "
                f"{' | '.join(shares)} | {len(run.tables)}{'' if run is first else f', {same} of them identical'}"
            )


def show(rows: Iterable[str]) -> None:
    for number, row in enumerate(rows):
        print(f"| {row} |", *["|" + " --- |" * (row.count("|") + 1)] * (number == 0), sep="\n", flush=True)
    print()


ALONE = {"scaling": ten_times, "million": million, "yeast": yeast, "workflow": workflow}

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("parts", nargs="*", default=[*PEERS, *ALONE], help=f"by default all of {', '.join(PEERS | ALONE)}")
parser.add_argument("--work", type=Path, default="results/work", help="the work folder of a full run")
parser.add_argument("--downloads", type=Path, default="resources/downloads")
parser.add_argument("--swissprot", type=Path, default="results/work/derived/swissprot.fasta")
parser.add_argument("--plain-folds", type=int, default=10, help="how many folds the plain stack runs")
parser.add_argument("--psiblast-proteins", type=int, default=30)
parser.add_argument("--cores", type=int, nargs="+", default=[2, 1], help="of the quick runs")
parser.add_argument("--keep-runs", type=Path, help="a new folder for the quick runs")
options = parser.parse_args()
if unknown := set(options.parts) - {*PEERS, *ALONE}:
    parser.error(f"unknown parts: {', '.join(unknown)}")

if PEERS.keys() & options.parts:
    show(peers())
for name in filter(ALONE.get, options.parts):
    show(ALONE[name]())
