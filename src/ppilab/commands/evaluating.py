"""ppilab evaluate"""

import logging
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from ppilab.choices import SPLITS
from ppilab.commands.attaching import (
    File,
)
from ppilab.commands.inputs import Inputs
from ppilab.compute import usable_threads
from ppilab.data.catalogue import Catalogue
from ppilab.data.dataset import Dataset
from ppilab.data.pairs import pair_keys
from ppilab.data.sources import sha256
from ppilab.data.splits import Split
from ppilab.errors import InputError, choose
from ppilab.evaluation.comparison import Comparison, OutsideScores, metrics_of
from ppilab.formats.atomic import refuse_overwriting
from ppilab.formats.fasta import Record
from ppilab.formats.pairs import read_pair_table
from ppilab.methods import NAMES, method_class
from ppilab.reporting.evaluation_report import Evaluation

log = logging.getLogger(__name__)


def _outside_scores(name: str, path: Path, dataset: Dataset) -> OutsideScores:
    if name in NAMES:
        raise InputError(f"'{name}' is one of ppilab's methods; give the outside scores another name, as NAME={path}")
    catalogue = Catalogue([Record(protein, "", (), 0) for protein in dataset.proteins.ids], None, {})
    table = read_pair_table(path, lambda name: catalogue.find(name) is not None, "score")
    a, b = catalogue.locate(table)
    known = (a >= 0) & (b >= 0)
    scores = pd.Series(np.array(table.values)[known], pair_keys(a[known], b[known])).groupby(level=0).mean()
    log.info(
        "%s: %d rows name other proteins; %d repeat a pair, and are averaged.",
        path,
        (~known).sum(),
        known.sum() - len(scores),
    )
    return OutsideScores(path, scores)


@threadpool_limits.wrap(1)
def evaluate(
    *,
    methods: Sequence[str] = (),
    splits: Sequence[str] = (),
    scores: Mapping[str, File] | None = None,
    folds: int = 5,
    checks: bool = True,
    out: File | None = None,
    **options: Any,
) -> Evaluation:
    """Cross-validate methods beside the degree baseline. `options` are the fields of `Inputs`."""
    inputs, methods, scores = Inputs(**options), list(dict.fromkeys(methods or ["blend"])), scores or {}
    classes = {name: method_class(name) for name in methods}
    for split in splits:
        choose("split", split, SPLITS)
    for name in (name for name, method in classes.items() if method.needs_annotations and not inputs.annotations):
        raise InputError(f"the method '{name}' needs --annotations")
    for written in ("metrics.tsv", "predictions.tsv", "checks.tsv", "index.html") if out else ():
        refuse_overwriting(Path(out or "", written), *inputs.files(), *scores.values())
    dataset = inputs.dataset()
    outside = {name: _outside_scores(name, Path(path), dataset) for name, path in scores.items()}
    inputs.attach(dataset.proteins, any(method.needs_profiles for method in classes.values()))

    negatives = None if dataset.pairs.has_negatives else inputs.negatives
    comparison = Comparison(
        dataset,
        Split(folds=folds, negatives=negatives, ratio=inputs.ratio),
        inputs.seed,
        usable_threads(inputs.threads),
    )
    parts, skipped = [], {}
    for split in dict.fromkeys(splits or SPLITS[:3]):
        try:
            parts.append(comparison.predictions(split, methods, outside))
        except InputError as error:
            if splits or not parts:
                raise
            skipped[split] = str(error)
            log.info("The split '%s' was not run: %s", split, error)
    predictions = pd.concat(parts, ignore_index=True)
    evaluation = Evaluation(
        metrics=metrics_of(predictions, folds),
        predictions=predictions,
        checks=comparison.checks(methods[0]) if checks else None,
        counts=dataset.notes,
        protocol=comparison.protocol(),
        skipped=skipped,
        files=[(file.name, sha256(file)) for file in (*inputs.files(), *map(Path, scores.values())) if file.is_file()],
    )
    if out:
        evaluation.write(out)
    return evaluation
