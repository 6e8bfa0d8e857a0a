"""evaluate, train and predict, as users call them."""

import io
import json
import pickle
import re
import shlex
import shutil
import subprocess
import sys
import zipfile

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

import ppilab
from conftest import ROOT
from ppilab.commands import screening
from ppilab.formats.atomic import replacing


def files(example, species="A", pairs="pairs.tsv"):
    folder = example / species
    return {"pairs": folder / pairs, "sequences": folder / "proteins.fasta", "annotations": folder / "annotations.gaf"}


def flags(options):
    return [part for name, value in options.items() for part in (f"--{name}", value)]


@pytest.fixture(scope="module")
def model(example, tmp_path_factory):
    path = tmp_path_factory.mktemp("model") / "yeast.model"
    ppilab.train(**files(example), ontology=example / "go.obo", out=path)
    return path


def labels_of(path):
    return pd.read_csv(path, sep="\t", comment="#", header=None)[2]


def test_the_tutorials_commands_run(example, tmp_path):
    for theirs, ours in {
        "interactions.tsv": "A/positives.tsv",
        "proteins.fasta": "A/proteins.fasta",
        "annotations.gaf": "A/annotations.gaf",
        "go-basic.obo": "go.obo",
        "candidates.tsv": "A/screen.tsv",
    }.items():
        shutil.copy(example / ours, tmp_path / theirs)
    text = (ROOT / "docs/your-own-proteins.md").read_text()
    commands = re.findall(r"^ppilab (.*)$", text.replace("\\\n", ""), re.MULTILINE)
    assert len(commands) >= 4
    for command in commands:
        subprocess.run([sys.executable, "-m", "ppilab", *shlex.split(command)], cwd=tmp_path, check=True)
    [python] = re.findall(r"```python\n(.*?)```", text, re.DOTALL)
    subprocess.run([sys.executable, "-c", python], cwd=tmp_path, check=True)
    ranked = pd.read_csv(tmp_path / "ranked.tsv", sep="\t")
    assert len(ranked) == 1000
    assert ranked["score"].is_monotonic_decreasing
    assert not ranked["known"].any()
    together = {frozenset(line.split()) for line in (example / "A/co_complex.tsv").read_text().splitlines()}
    assert np.mean([frozenset(pair) in together for pair in ranked.iloc[:100, :2].to_numpy()]) > 0.3  # chance is 0.01


@pytest.mark.parametrize("method", ["blend", "metago", "dht-rof"])
def test_a_saved_model_scores_unseen_proteins_as_the_fresh_one_does(example, tmp_path, method):
    fresh = ppilab.train(**files(example), ontology=example / "go.obo", method=method, out=tmp_path / "m")
    scored = ppilab.predict(tmp_path / "m", **files(example, "B"))
    assert scored.equals(ppilab.predict(fresh, **files(example, "B"), threads=1))
    assert not scored["seen"].any()
    assert scored["score"].between(0, 1).all()
    species = "A" if method == "dht-rof" else "B"  # it recognises proteins, and is near chance on another species
    scores = ppilab.predict(tmp_path / "m", **files(example, species))["score"]
    assert roc_auc_score(labels_of(example / species / "pairs.tsv"), scores) > 0.6
    assert (tmp_path / "m").read_bytes()[:2] == b"PK"


def test_predict_keeps_every_row_in_order(example, model, write, ppilab_command):
    sequences = (example / "A/proteins.fasta").read_text() + ">long\n" + "MKLVDE" * 440 + "\n>=1+1\nMKWWDERTY\n"
    pairs = "SYNA0001,SYNA0002\nSYNA0002,SYNA0001\nlong,SYNA0001\nghost,SYNA0001\n=1+1,long\nsyna0001,SYNA0002\n"
    given = files(example) | {"sequences": write("p.fa", sequences), "pairs": write("p.csv", pairs)}
    result = ppilab_command("predict", model, *flags(given))
    table = pd.read_csv(io.StringIO(result.stdout), sep="\t")
    assert list(table.columns[:4]) == ["protein_a", "protein_b", "score", "interacts"]
    assert table["protein_a"].tolist() == ["SYNA0001", "SYNA0002", "long", "ghost", "'=1+1", "syna0001"]
    assert table["score"][0] == table["score"][1] == table["score"][5]
    assert table["seen"].fillna(-1).tolist() == [2, 2, 1, -1, 0, 2]
    assert table["score"].isna().tolist() == [False, False, False, True, False, False]
    assert table["note"][2:4].tolist() == ["scored without GO terms", "not scored: no sequence for ghost"]
    assert "lines 4; ghost" in result.stderr
    assert "one protein in training: precision" in result.stderr


def test_pairs_from_a_pipe_are_all_read(example, model, ppilab_command):
    pairs = (example / "A/pairs.tsv").read_text()
    result = ppilab_command("predict", model, *flags(files(example) | {"pairs": "/dev/stdin"}), input=pairs)
    assert result.stdout.count("\n") == pairs.count("\n")


def test_an_id_with_another_sequence_is_an_unseen_protein(model, write):
    scored = ppilab.predict(model, sequences=write("p.fa", ">SYNA0001\nMKLVDE\n>SYNA0002\nMKWWDE\n"), all_pairs=True)
    assert scored["seen"].tolist() == [0]


def test_all_pairs_in_chunks_equals_the_list(example, model, write, monkeypatch):
    monkeypatch.setattr(screening, "CHUNK", 97)
    few = write("few.fa", "\n".join((example / "A/proteins.fasta").read_text().splitlines()[:80]))
    given = {"sequences": few, "annotations": example / "A/annotations.gaf"}
    everything = ppilab.predict(model, all_pairs=True, **given)
    assert len({frozenset(pair) for pair in everything.iloc[:, :2].to_numpy()}) == len(everything) == 40 * 39 / 2
    listed = ppilab.predict(model, pairs=write("p.tsv", everything.iloc[:, :2].to_csv(index=False)), **given)
    assert listed["score"].to_numpy() == pytest.approx(everything["score"].to_numpy(), abs=1e-4)
    top = ppilab.predict(model, all_pairs=True, top=25, **given)
    assert top["score"].tolist() == everything["score"].nlargest(25).tolist()
    assert (
        len(ppilab.predict(model, all_pairs=True, new_only=True, **given))
        == (everything["known"] == 0).sum()
        < len(everything)
    )


def test_scores_and_precision_follow_the_stated_prevalence(example, model):
    labels, opened = labels_of(example / "B/pairs.tsv"), ppilab.load_model(model)
    balanced, screen = (ppilab.predict(opened, **files(example, "B"), prevalence=share) for share in (None, 0.01))
    assert balanced["score"].mean() == pytest.approx(labels.mean(), abs=0.1)
    assert (screen["score"] < balanced["score"]).all()
    assert screen["interacts"].sum() < balanced["interacts"].sum()
    promised = opened.held_out_quality().query("given == 'annotated' and seen == 0").iloc[0]
    assert labels[balanced["interacts"] == 1].mean() == pytest.approx(promised["precision"], abs=0.15)


def rewritten(model, target, change):
    with zipfile.ZipFile(model) as old, zipfile.ZipFile(target, "w") as new:
        for name in old.namelist():
            new.writestr(name, change(name, old.read(name)))
    return target


def test_a_newer_format_is_refused_and_another_library_version_is_not(example, model, tmp_path):
    def editing(old, new):
        return lambda name, data: re.sub(old, new, data, count=1) if name == "content.json" else data

    with pytest.raises(ppilab.InputError, match=r"format version 2, and this ppilab reads up to version 1"):
        ppilab.load_model(rewritten(model, tmp_path / "m", editing(b'"format_version": 1', b'"format_version": 2')))
    older = rewritten(model, tmp_path / "m", editing(rb'"ppilab": "[^"]*"', b'"ppilab": "0.0.1"'))
    assert ppilab.load_model(older).summary["ppilab"] == "0.0.1"
    assert ppilab.predict(older, **files(example)).equals(ppilab.predict(model, **files(example)))


def test_opening_a_model_runs_no_code(model, tmp_path):
    class Marker:
        def __reduce__(self):
            return (tmp_path / "ran").touch, ()

    np.save(pickled := io.BytesIO(), np.array([Marker()], dtype=object))
    (tmp_path / "pickle").write_bytes(pickle.dumps(Marker()))
    (tmp_path / "cut").write_bytes(model.read_bytes()[:5000])
    foreign = json.dumps({"format_version": 1, "content": {"object": "os.system", "dict": {}}})
    for path in (
        tmp_path / "pickle",
        tmp_path / "cut",
        rewritten(model, tmp_path / "array", lambda name, data: pickled.getvalue() if name == "0.npy" else data),
        rewritten(model, tmp_path / "class", lambda name, data: foreign if name == "content.json" else data),
    ):
        with pytest.raises(ppilab.InputError, match="not a ppilab model file"):
            ppilab.load_model(path)
    assert not (tmp_path / "ran").exists()


def test_evaluate_on_all_splits_with_an_outside_tool(example, tmp_path, write, ppilab_command):
    rows = pd.read_csv(example / "A/pairs.tsv", sep="\t", comment="#", header=None)
    oracle = write("oracle.csv", rows[[1, 0, 2]].to_csv(index=False, header=["a", "b", "score"]))
    splits = [f"--split={name}" for name in ("random", "one-unseen", "both-unseen", "dissimilar")]
    ppilab_command(
        "evaluate",
        *flags(files(example)),
        "--ontology",
        example / "go.obo",
        *splits,
        "--scores",
        oracle,
        "--out",
        tmp_path / "out",
    )
    metrics = pd.read_csv(tmp_path / "out/metrics.tsv", sep="\t").set_index(["method", "split"])
    assert len(metrics) == 12
    assert (metrics.loc["oracle", ["auroc", "auprc", "accuracy", "mcc"]] == 1).all(axis=None)
    assert metrics["auroc"]["degree", "both-unseen"] == 0.5
    assert (
        0.5
        < metrics["auroc_low"]["blend", "random"]
        < metrics["auroc"]["blend", "random"]
        < metrics["auroc_high"]["blend", "random"]
    )
    page = (tmp_path / "out/index.html").read_text()
    assert "guessed without biology: knowing only how many training pairs" in page
    assert "With shuffled labels" in page
    with pytest.raises(ppilab.InputError, match=r"part\.csv: lacks \d+ of the"):
        ppilab.evaluate(
            **files(example),
            ontology=example / "go.obo",
            scores={"x": write("part.csv", oracle.read_text()[:2000].rpartition("\n")[0])},
        )


def test_thirty_positives_with_ten_negatives_each(example, write, tmp_path):
    positives = write("p.tsv", "\n".join((example / "A/positives.tsv").read_text().splitlines()[1::17][:30]))
    given = {"pairs": positives, "sequences": example / "A/proteins.fasta", "ratio": 10}
    first, second = (ppilab.evaluate(**given, checks=False, threads=threads, out=tmp_path) for threads in (1, 2))
    assert first.predictions.equals(second.predictions)
    assert first.predictions.query("split == 'random' and method == 'blend'")["label"].value_counts().tolist() == [
        300,
        30,
    ]
    assert (
        "drawn after the split: degree, 10 for each positive, from 300 proteins"
        in (tmp_path / "index.html").read_text()
    )
    assert ppilab.train(**given).prevalence == 0.01


def test_a_model_with_evidence_needs_it_to_predict(example, write):
    declared = write(
        "e.yaml",
        f"groups: {{expression: {{kind: profiles, series: [{{name: s, file: '{example}/A/expression.tsv'}}]}}}}",
    )
    given = {"pairs": example / "A/pairs.tsv", "sequences": example / "A/proteins.fasta"}
    plain, informed = ppilab.train(**given), ppilab.train(**given, evidence=declared)
    assert informed.held_out_quality()["auroc"].mean() > plain.held_out_quality()["auroc"].mean()
    assert ppilab.predict(informed, **given, evidence=declared)["score"].notna().all()
    with pytest.raises(ppilab.InputError, match="needs --evidence"):
        ppilab.predict(informed, **given)


def test_go_is_fetched_through_the_sources_table(mirror, monkeypatch):
    monkeypatch.setenv("PPILAB_MIRROR", str(mirror("")))
    given = {
        name: mirror(f"DM2/{file}")
        for name, file in (("pairs", "DM2_pair.txt"), ("sequences", "sequence.txt"), ("annotations", "go_term.txt"))
    }
    evaluation = ppilab.evaluate(**given, splits=["random"], checks=False)
    assert evaluation.counts["GO release of the ontology"] == "2019-01-27"
    assert evaluation.metrics["auroc"][0] > 0.9


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"method": "blnd"}, "did you mean 'blend'"),
        ({"method": "degree"}, "only evaluates"),
        ({"method": "metago"}, "needs --annotations"),
        ({"pairs": "absent.tsv"}, "absent.tsv: cannot be read"),
        ({"pairs": "tiny.tsv"}, "too few pairs"),
        ({"pairs": "tiny.tsv", "out": "tiny.tsv"}, "would be overwritten"),
    ],
)
def test_bad_input_is_one_message_and_status_2(example, write, tmp_path, ppilab_command, change, message):
    write("tiny.tsv", "SYNA0001 SYNA0002 1\nSYNA0003 SYNA0004 0\n")
    given = {"pairs": example / "A/pairs.tsv", "sequences": example / "A/proteins.fasta", "out": "m"} | change
    result = ppilab_command("train", *flags(given), status=2, cwd=tmp_path)
    assert message in result.stderr.splitlines()[-1]
    assert [path.name for path in tmp_path.iterdir()] == ["tiny.tsv"]


def test_a_write_that_fails_half_way_keeps_the_old_file(example, model, write, tmp_path, ppilab_command):
    resource, old = pytest.importorskip("resource"), write("scores.tsv", "an earlier result")

    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (1_000_000, 1_000_000))

    arguments = ("--sequences", example / "A/proteins.fasta", "--all-pairs", "--out", old)
    assert "File too large" in ppilab_command("predict", model, *arguments, status=1, preexec_fn=small_disk).stderr
    with pytest.raises(KeyboardInterrupt), replacing(old) as scratch:
        scratch.write_text("half")
        raise KeyboardInterrupt
    assert old.read_text() == "an earlier result"
    assert list(tmp_path.iterdir()) == [old]


def test_help_loads_no_heavy_library():
    check = "import sys, ppilab.cli; assert not {'numpy', 'pandas', 'snakemake'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", check], check=True)
