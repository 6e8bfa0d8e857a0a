"""Print ppilab's speed beside each peer, from one run. docs/speed.md says what it needs."""

# ruff: noqa: E402
import argparse
import resource
from pathlib import Path

from ppilab.process import prepare_process

prepare_process()

import evidence_peers
import profile_peers
import scaling
import stack_peers

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument(
    "parts", nargs="*", default=["stack", "evidence", "rotation", "search", "scaling", "million", "yeast"]
)
parser.add_argument("--work", type=Path, default="results/work", help="the work folder of a full run")
parser.add_argument("--downloads", type=Path, default="resources/downloads")
parser.add_argument("--swissprot", type=Path, default="results/work/derived/swissprot.fasta")
parser.add_argument("--plain-folds", type=int, default=10, help="how many folds the plain stack runs")
parser.add_argument("--psiblast-proteins", type=int, default=30)
options = parser.parse_args()

COMPARISONS = {
    "stack": lambda: stack_peers.compare(options.work, options.downloads / "go.obo", options.plain_folds),
    "evidence": lambda: evidence_peers.compare(options.work),
    "rotation": lambda: profile_peers.compare_rotation(options.work),
    "search": lambda: profile_peers.compare_search(
        options.work, options.swissprot.resolve(), options.psiblast_proteins
    ),
}

print("| Task | Peer | Our CPU s | Peer's CPU s | Times faster | Ours and the peer's |", "|" + " --- |" * 6, sep="\n")
for part in filter(COMPARISONS.get, options.parts):
    for task, peer, ours, theirs, agreement in COMPARISONS[part]():
        print(f"| {task} | {peer} | {ours:,.2f} | {theirs:,.2f} | {theirs / ours:,.1f} | {agreement} |", flush=True)
if "scaling" in options.parts:
    print(
        "\n| Command | Small, CPU s | Ten times, CPU s | Small, peak MB | Ten times, peak MB |",
        "|" + " --- |" * 5,
        sep="\n",
    )
    for name, small, large in scaling.measure():
        print(
            f"| {name} | {small.cpu_seconds:.1f} | {large.cpu_seconds:.1f} | {small.peak_mb:,.0f} | "
            f"{large.peak_mb:,.0f} |",
            flush=True,
        )
if "million" in options.parts:
    for size, seconds in scaling.fit_seconds(options.work):
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        print(
            f"\nblend fits {size:,} pairs in {seconds:.0f} CPU s; this process's peak so far is {peak:,.0f} MB.",
            flush=True,
        )
if "yeast" in options.parts:
    print("\n| On yeast | Pairs | CPU s | Pairs a CPU second | Peak MB |", "|" + " --- |" * 5, sep="\n")
    for name, pairs, (seconds, _, peak) in scaling.on_yeast(options.downloads):
        print(f"| {name} | {pairs:,} | {seconds:,.0f} | {pairs / seconds:,.0f} | {peak:,.0f} |", flush=True)
