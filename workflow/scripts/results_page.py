"""Write docs/results.md from a run. Usage: results_page.py [CONFIG]..., in the run's folder."""

import csv
import json
import shutil
import sys
from pathlib import Path
from typing import Any

import yaml
from snakemake.utils import update_config

from job_graph import jobs_by_output, upstream
from plan import Plan
from ppilab.data.sources import project_root
from ppilab.reporting.exhibits import markdown
from steps.page import TITLES
from studies import make_plan

DOCS = project_root() / "docs"
SHOWN_FIGURES = (
    "metago/against_published",
    "metago/cross_species",
    "qi/figure3",
    "dht/figure1",
    "dht/figure2",
    "dht/figure3",
    "blend/errors",
    "audit/figure1",
)
PLACES = ("results", "mirror", "downloads", "cache", "sources")
LEFT_OUT = ("metago/table1", "metago/table2")  # definitions, not results


def _config(paths: list[Path]) -> dict[str, Any]:
    config: dict[str, Any] = {}
    for path in [project_root() / "config/config.yaml", *paths]:
        update_config(config, yaml.safe_load(path.read_text()))
    return config


def _protocol(paths: list[Path]) -> str:
    """What the run's settings change, apart from where files are."""
    default, config = _config([]), _config(paths)
    changed = [
        f"`{section}.{key}: {value}`"
        for section, settings in config.items()
        if isinstance(settings, dict) and section not in ("sources", "datasets")
        for key, value in settings.items()
        if value != default[section][key]
    ]
    supplied = (
        f" Local files stood in for {', '.join(f'`{name}`' for name in config['sources'])}."
        if config["sources"]
        else ""
    )
    return f"The protocol is `config/config.yaml`{', with ' if changed else ''}{', '.join(changed)}.{supplied}"


def _exhibit(name: str, plan: Plan) -> str:
    if not (path := plan.results / f"{name}.json").exists():
        return f"`{name}` has not been run.\n"
    content, label = json.loads(path.read_text()), plan.settings.label
    if "rows" in content:
        return "".join([markdown(content, label, level=3), *(f"\n{finding}\n" for finding in content["findings"])])
    image = f"figures/{name.replace('/', '-')}.png"
    (DOCS / image).parent.mkdir(exist_ok=True)
    shutil.copyfile(path.with_suffix(".png"), DOCS / image)
    parts = [f"### {content['title']}", label and f"**{label}**", content["caption"], f"![{name}]({image})\n"]
    return "\n\n".join(filter(None, parts))


def _cost(ran: Plan, whole: Plan) -> str:
    """The default run's budget: each job as it was measured, or else as planned from the measurements of its method."""
    rows, counted, jobs = {}, set[Path](), jobs_by_output(whole)
    for study, exhibits in whole.exhibits.items():
        measured, planned, peak = 0.0, 0.0, 0.0
        own = upstream(whole, exhibits).keys() - counted
        counted |= own
        for rule, name in (jobs[path] for path in own):
            call, record = whole.steps[rule].calls[name], Path(ran.steps[rule].benchmark.format(name=name))
            if record.exists() and ran.steps[rule].calls.get(name) == call:
                [usage] = csv.DictReader(record.read_text().replace("NA", "0").splitlines(), delimiter="\t")
                # Snakemake samples CPU time only twice a minute, so for one thread the wall time is nearer.
                measured += max(float(usage["s"]), float(usage["cpu_time"])) / 60
                peak = max(peak, float(usage["max_rss"]) / 1024)
            else:
                planned += call.minutes
        rows[TITLES[study]] = measured, planned, peak
    measured_parts, planned_parts, peaks = zip(*rows.values(), strict=True)
    rows["All"] = sum(measured_parts), sum(planned_parts), max(peaks)
    content = {
        "title": "What it costs",
        "caption": "The default run on one core, from the rules' benchmarks. A shared job counts for the first study.",
        "header": ["study", "hours", "minutes measured", "minutes estimated", "largest job measured, GB"],
        "rows": [
            [name, f"{(m + p) / 60:.1f}", f"{m:.0f}", f"{p:.0f}", f"{peak:.1f}"] for name, (m, p, peak) in rows.items()
        ],
    }
    return markdown(content, level=2)


def main(configs: list[Path]) -> None:
    config = _config(configs)
    full = make_plan(config)
    parts = [
        "# Results\n",
        "`make results-page` writes this page from the tables of a run. Do not edit it. "
        "A value in brackets after the word "
        f"*paper* is quoted, and is followed by our difference from it.\n\n{_protocol(configs)}\n",
    ]
    for study, paths in full.exhibits.items():
        names = [(f"{study}/{path.stem}", path.suffix) for path in paths]
        shown = [name for name, suffix in names if name in SHOWN_FIGURES or (suffix == ".tsv" and name not in LEFT_OUT)]
        parts += [f"## {TITLES[study]}\n", *(_exhibit(name, full) for name in shown)]
    whole = make_plan(_config([]) | {key: config[key] for key in PLACES})
    (DOCS / "results.md").write_text("\n".join([*parts, _cost(full, whole)]), encoding="utf-8")


if __name__ == "__main__":
    main(list(map(Path, sys.argv[1:])))
