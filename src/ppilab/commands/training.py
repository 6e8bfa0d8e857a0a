"""ppilab train"""

import logging
from typing import Any

import pandas as pd
from threadpoolctl import threadpool_limits

from ppilab.choices import TRAINABLE
from ppilab.commands.attaching import (
    File,
)
from ppilab.commands.inputs import Inputs
from ppilab.compute import usable_threads
from ppilab.errors import InputError
from ppilab.evaluation.model import CASES, Model, train_model
from ppilab.formats.atomic import refuse_overwriting
from ppilab.methods import method_class

log = logging.getLogger(__name__)


def check_prevalence(prevalence: float | None) -> None:
    if prevalence is not None and not 0 < prevalence < 1:
        raise InputError(f"the prevalence is a share between 0 and 1, not {prevalence}")


def report_quality(model: Model) -> None:
    log.info(
        "Scores are probabilities if %.3g%% of the pairs interact (--prevalence). "
        "`interacts` means at least %.3g. On held-out pairs:",
        100 * model.prevalence,
        model.threshold,
    )
    for row in model.held_out_quality().to_dict("records"):
        precision = "none called" if pd.isna(row["precision"]) else f"precision {row['precision']:.2f}"
        quality = (
            f"{precision}, recall {row['recall']:.2f}, "
            f"AUROC {row['auroc']:.2f} ({row['held_out_positives']:,} positives)"
        )
        given = "with GO terms" if row["given"] == "annotated" else "from sequences"
        log.info(
            "  %s, %s: %s", given, CASES[row["seen"]], quality if row["held_out_positives"] else "too few pairs to tell"
        )


@threadpool_limits.wrap(1)
def train(*, method: str = "blend", prevalence: float | None = None, out: File | None = None, **options: Any) -> Model:
    """Fit a method to all the pairs, and calibrate it on held-out ones. `options` are the fields of `Inputs`."""
    inputs, chosen = Inputs(**options), method_class(method)
    if method not in TRAINABLE:
        raise InputError(f"'{method}' only evaluates; the methods that train are {', '.join(TRAINABLE)}")
    if chosen.needs_annotations and not inputs.annotations:
        raise InputError(f"the method '{method}' needs --annotations")
    if method != "blend" and (inputs.evidence or inputs.embeddings):
        raise InputError("only blend uses --evidence and --embeddings")
    check_prevalence(prevalence)
    if out:
        refuse_overwriting(out, *inputs.files())
    dataset = inputs.dataset()
    remembered = inputs.attach(dataset.proteins, chosen.needs_profiles)
    model = train_model(
        dataset, method, inputs.negatives, inputs.ratio, prevalence, inputs.seed, usable_threads(inputs.threads)
    )
    model.inputs = remembered
    report_quality(model)
    if out:
        model.save(out)
    return model
