"""The workflow, in a copy of the project whose code the tests may edit."""

import os
import re
import resource
import shutil
import signal
import socket
import subprocess
import sys
import time

import pandas as pd
import pytest

from conftest import ROOT
from ppilab.data.sources import read_sources

DEMO = ("--configfile", "config/demo.yaml")
TABLE, FIGURE = "results/demo/metago/table8.tsv", "results/demo/metago/figure3.png"


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    copy = tmp_path_factory.mktemp("work") / "project"
    ignored = shutil.ignore_patterns(".*", "results", "downloads", "cache", "tests", "docs")
    shutil.copytree(ROOT, copy, ignore=ignored)
    return copy


def start(project, *arguments, cwd=None, file_bytes=None, **environment):
    command = [sys.executable, "-m", "snakemake", "--snakefile", project / "Snakefile", *arguments]
    variables = os.environ | {"PYTHONPATH": str(project / "src")} | environment
    return subprocess.Popen(
        command,
        cwd=cwd or project,
        env=variables,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        start_new_session=True,
        preexec_fn=file_bytes and (lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (file_bytes, file_bytes))),
    )


def run(project, *arguments, status=0, **options):
    process = start(project, *arguments, **options)
    output = process.communicate()[0]
    assert process.returncode == status, output
    return output


def planned(project, *targets):
    """The rule and the name of each job that would run."""
    return set(re.findall(r"rule (\w+):\n(?:    .*\n)*?    wildcards: name=(.*)", run(project, *targets, "-n", *DEMO)))


@pytest.fixture(scope="module")
def built(project):
    needed = planned(project, TABLE)
    run(project, TABLE, FIGURE, "--cores", "2", *DEMO)
    return needed


def test_one_table_runs_only_what_it_needs_and_only_once(project, built):
    assert {job for job in built if job[0] != "generate_example"} == {
        ("read_ontology", "ontology"),
        ("build_dataset", "SYN-mixed"),
        ("fit_and_score", "SYN-mixed/table5-folds/metago/0"),
        ("fit_and_score", "SYN-mixed/table5-folds/rivals/0"),
        ("table", "metago/table8"),
    }
    assert planned(project, TABLE, FIGURE) == set()
    assert pd.read_csv(project / TABLE, sep="\t")["run"].str.contains("synthetic").all()


@pytest.mark.parametrize(
    ("module", "addition", "rerun"),
    [
        (
            "features/similarity_network.py",
            "EDITED = 1",
            {"SYN-mixed/table5-folds/metago/0", "metago/table8", "metago/figure3"},
        ),
        ("reporting/plots.py", "EDITED = 1", {"metago/table8", "metago/figure3"}),
        ("features/known_partners.py", "EDITED = 1", set()),
        ("learners/trees.py", "# a comment", set()),
    ],
)
def test_an_edit_reruns_what_depends_on_it(project, built, module, addition, rerun):
    path = project / "src/ppilab" / module
    original, times = path.read_text(), path.stat()
    path.write_text(f"{original}\n{addition}\n")
    try:
        assert {name for _, name in planned(project, TABLE, FIGURE)} == rerun
    finally:
        path.write_text(original)
        os.utime(path, ns=(times.st_atime_ns, times.st_mtime_ns))


def test_a_killed_run_on_one_core_in_an_awkward_folder_resumes_to_the_same_bytes(project, built):
    folder = project.parent / 'my lab\'s "best" data'
    folder.mkdir()
    arguments = (TABLE, FIGURE, "--cores", "1", "--configfile", project / "config/demo.yaml")
    process = start(project, *arguments, cwd=folder)
    while not list(folder.glob("results/demo/logs/fit_and_score/**/*.log")):
        assert process.poll() is None, process.communicate()[0]
        time.sleep(0.05)
    os.killpg(process.pid, signal.SIGKILL)
    process.communicate()
    assert not (folder / TABLE).exists()
    run(project, *arguments, "--unlock", cwd=folder)
    run(project, *arguments, cwd=folder)
    assert all((folder / path).read_bytes() == (project / path).read_bytes() for path in (TABLE, FIGURE))


def test_a_full_disk_leaves_no_part_of_a_file_and_the_next_run_makes_it(project, built, tmp_path):
    target = "results/demo/work/example/A/proteins.fasta"
    arguments, whole = (
        (target, "--cores", "1", "--configfile", project / "config/demo.yaml"),
        (project / target).read_bytes(),
    )
    assert "File too large" in run(project, *arguments, cwd=tmp_path, file_bytes=len(whole) - 1, status=1)
    assert not list((tmp_path / target).parent.glob("*"))
    run(project, *arguments, cwd=tmp_path)
    assert (tmp_path / target).read_bytes() == whole


def test_a_corrupt_copy_in_the_mirror_is_refused(project, tmp_path):
    source = read_sources()["EC1_to_uniprot.tsv"]  # only a mirror has it, so no server is asked
    (copy := tmp_path / "mirror" / source.url).parent.mkdir(parents=True)
    copy.write_text("cut sho")
    target = f"resources/downloads/{source.name}"
    output = run(project, target, "--cores", "1", cwd=tmp_path, status=1, PPILAB_MIRROR=str(tmp_path / "mirror"))
    assert f"not {source.sha256}" in output
    assert not (tmp_path / target).exists()


def test_the_method_in_the_docs_takes_one_file(project, example, tmp_path):
    [code] = re.findall(r"```python\n(.*?)```", (ROOT / "docs/architecture.md").read_text(), re.DOTALL)
    (added := project / "src/ppilab/methods/length.py").write_text(code)
    files = ("--pairs", example / "A/pairs.tsv", "--sequences", example / "A/proteins.fasta", "--out", tmp_path)
    command = [
        sys.executable,
        "-m",
        "ppilab",
        "evaluate",
        *files,
        "--method",
        "length",
        "--split",
        "random",
        "--no-checks",
    ]
    subprocess.run(command, env=os.environ | {"PYTHONPATH": str(project / "src")}, check=True)
    added.unlink()
    assert pd.read_csv(tmp_path / "metrics.tsv", sep="\t")["method"].tolist() == ["length", "degree"]


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("metago={fold: 3}", "metago: unknown key 'fold'; did you mean 'folds'?"),
        ("metago={datasets: [EC22]}", "unknown dataset 'EC22'; did you mean 'EC2'?"),
        ("sources={go.ob: x}", "did you mean 'go.obo'?"),
        ("datasets={mine: {pairs: p, sequence: f}}", "did you mean 'sequences'?"),
    ],
)
def test_a_mistyped_setting_is_named(project, setting, message):
    output = run(project, "-n", "--config", setting, status=2)
    assert message in output
    assert "Traceback" not in output


def test_without_network_or_mirror_it_stops_before_any_job(project, tmp_path):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))  # nothing listens here, so as a proxy it stands for having no network
        proxy = f"http://127.0.0.1:{unused.getsockname()[1]}"
        output = run(
            project,
            "results/metago/table10.tsv",
            "--cores",
            "1",
            cwd=tmp_path,
            status=2,
            https_proxy=proxy,
            no_proxy="",
            NO_PROXY="",
        )
    assert output.count("ppilab:") == 1
    assert "PPILAB_MIRROR" in output
    assert "make demo" in output
    assert "Finished job" not in output


def test_the_default_run_can_be_planned_without_a_mirror(project, tmp_path):
    output = run(project, "-n", cwd=tmp_path)
    assert "name=gasch.tsv.gz" in output
    assert "name=HS2" not in output


def test_imports_run_one_way():
    order = ["formats", "data", "learners", "features", "methods", "evaluation", "reporting", "commands"]
    for level, package in enumerate(order):
        for path in (ROOT / "src/ppilab" / package).glob("*.py"):
            imported = set(re.findall(r"from ppilab\.(\w+)", path.read_text()))
            assert not imported & set(order[level + 1 :]), path
