"""A trained model: a fitted method, and what held-out pairs say its scores are worth."""

import hashlib
import logging
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from ppilab.choices import TRAINABLE
from ppilab.compute import derive_seed, generator
from ppilab.data.dataset import Dataset
from ppilab.data.negatives import NegativeSampler
from ppilab.data.ontology import Ontology
from ppilab.data.pairs import Pairs, concatenate_pairs
from ppilab.data.proteins import Proteins
from ppilab.data.splits import Fold, Split, make_folds, with_negatives
from ppilab.errors import InputError
from ppilab.evaluation.calibration import Calibration, best_threshold, calibrate
from ppilab.evaluation.experiment import Entrant, run_experiment
from ppilab.formats import archive
from ppilab.methods import method_class
from ppilab.methods._base import Method

log = logging.getLogger(__name__)

CASES = ("neither protein in training", "one protein in training", "both proteins in training")
SCREEN_PREVALENCE = 0.01
_MIN_HELD_OUT = 10  # of each class, for a case to be calibrated on its own pairs
_RANDOM, _BY_PROTEIN = 1, 2
_ENOUGH_HELD_OUT = 1500  # positives; further folds would only cost time


def fingerprint(sequence: str) -> str:
    return hashlib.sha256(sequence.encode()).hexdigest()[:16]


@archive.storable("predictor")
@dataclass(eq=False)
class Predictor:
    method: Method
    calibrations: list[Calibration]  # by the number of a pair's proteins that were in training
    borrowed: list[bool]  # which cases had too few held-out pairs, and use all the cases' together


def _threshold(predictors: dict[str, Predictor], prevalence: float) -> float:
    return best_threshold(next(iter(predictors.values())).calibrations, prevalence)


@archive.storable("model")
@dataclass(eq=False)
class Model:
    name: str
    predictors: dict[str, Predictor]  # "annotated" is for pairs with GO terms on both sides, "sequences" for the others
    prevalence: float
    threshold: float
    ontology: Ontology | None
    fingerprints: dict[str, str]  # of the sequences known in training
    trained: list[str]  # the proteins that were in a training pair
    positives: Pairs  # as positions in `trained`
    summary: dict[str, int | str]
    inputs: dict[str, Any] = field(default_factory=dict)  # how to get profiles and embeddings for new proteins

    def save(self, path: Path | str) -> None:
        archive.save(Path(path), self)

    def at(self, prevalence: float | None) -> "Model":
        """The same model, for another share of interacting pairs."""
        if prevalence is None or prevalence == self.prevalence:
            return self
        return replace(self, prevalence=prevalence, threshold=_threshold(self.predictors, prevalence))

    def held_out_quality(self, prevalence: float | None = None) -> pd.DataFrame:
        """What `interacts` delivered on held-out pairs, if this share of the pairs interact."""
        model, rows = self.at(prevalence), []
        for given, predictor in self.predictors.items():
            for seen, calibration in reversed(list(enumerate(predictor.calibrations))):
                measured = (
                    *calibration.precision_and_recall(model.threshold, model.prevalence),
                    calibration.auroc(),
                    int(calibration.label.sum()),
                )
                rows.append((given, seen, *((np.nan,) * 3 + (0,) if predictor.borrowed[seen] else measured)))
        return pd.DataFrame(rows, columns=["given", "seen", "precision", "recall", "auroc", "held_out_positives"])

    def scorer(self, proteins: Proteins, threads: int) -> tuple[Callable[..., np.ndarray], np.ndarray]:
        """A function from pairs to probabilities, and each protein's position in `trained` (-1 if it was not)."""
        # An id that now has another sequence is another protein. No real id holds a blank.
        ids = [
            name if self.fingerprints.get(name) == fingerprint(sequence) else f"{name} new"
            for name, sequence in zip(proteins.ids, proteins.sequences, strict=True)
        ]
        proteins, position = replace(proteins, ids=ids), pd.Index(self.trained).get_indexer(pd.Index(ids))
        annotated, scorers = proteins.has_terms & ("annotated" in self.predictors), {}
        for given, predictor in self.predictors.items():
            predictor.method.threads = threads
            if (annotated if given == "annotated" else ~annotated).any():
                scorers[given] = predictor.method.scorer(proteins)

        def probability(a: np.ndarray, b: np.ndarray) -> np.ndarray:
            result, seen = np.empty(len(a)), (position[a] >= 0).astype(int) + (position[b] >= 0)
            for given, score in scorers.items():
                rows = np.flatnonzero((annotated[a] & annotated[b]) == (given == "annotated"))
                raw = score(a[rows], b[rows])
                for case, calibration in enumerate(self.predictors[given].calibrations):
                    result[rows[seen[rows] == case]] = calibration.probability(raw[seen[rows] == case], self.prevalence)
            return result

        return probability, position


def load_model(path: Path | str) -> Model:
    """Open a model file. No code in it is run."""
    for name in TRAINABLE:
        method_class(name)  # importing a method marks its classes as storable
    return archive.load(Path(path), Model)


def _held_out_folds(dataset: Dataset, split: Split, seed: int) -> list[Fold]:
    """Random folds, then folds with unseen proteins if the data is large enough. `repeat` tells the two apart."""

    def folds(kind: str, tested_share: float) -> Iterator[Fold]:
        enough = int(np.ceil(_ENOUGH_HELD_OUT / (tested_share * dataset.pairs.label.sum())))
        return make_folds(dataset, replace(split, kind=kind, first_folds=enough), seed)

    held_out = [fold._replace(repeat=_RANDOM) for fold in folds("random", 1 / 5)]
    with suppress(InputError):
        # Both kinds train on the same pairs, so one fit serves them.
        for one, both in zip(folds("one-unseen", 1 / 25), folds("both-unseen", 1 / 25), strict=True):
            if min(np.bincount(one.train.label, minlength=2)) >= _MIN_HELD_OUT:
                held_out.append(one._replace(repeat=_BY_PROTEIN, test=concatenate_pairs([one.test, both.test])))
    return held_out


def _calibrations(predictions: pd.DataFrame) -> tuple[list[Calibration], list[bool]]:
    # In a random fold, being unseen goes with the label. Only the protein folds show new proteins fairly.
    fair = predictions[(predictions["repeat"] == _RANDOM) == (predictions["seen"] == 2)]
    cases = [fair[fair["seen"] == seen] for seen in range(len(CASES))]
    borrowed = [np.bincount(rows["label"], minlength=2).min() < _MIN_HELD_OUT for rows in cases]
    used = [predictions if scarce else rows for rows, scarce in zip(cases, borrowed, strict=True)]
    return [calibrate(rows["label"].to_numpy(), rows["score"].to_numpy()) for rows in used], list(map(bool, borrowed))


def _entrants(name: str, proteins: Proteins) -> dict[str, Entrant]:
    method = method_class(name)
    if method.sequences_only is None or (proteins.ontology is None and not method.needs_annotations):
        return {"sequences": Entrant(name)}
    return {"annotated": Entrant(name), "sequences": Entrant(name, method.sequences_only)}


def train_model(
    dataset: Dataset, name: str, negatives: str, ratio: float, prevalence: float | None, seed: int, threads: int
) -> Model:
    proteins, pairs, entrants = dataset.proteins, dataset.pairs, _entrants(name, dataset.proteins)
    split = Split()
    if not pairs.has_negatives:
        # A screen meets uniformly drawn pairs, whatever the training negatives were. Small pools give fewer of them.
        spare = len(proteins) * (len(proteins) - 1) / 2 / len(pairs) - 1 - ratio
        split = Split(negatives=negatives, ratio=ratio, test_ratio=float(np.clip(spare / 3, 1, 20)))
        sampler = NegativeSampler(proteins, pairs, generator(seed, "draw"))
        pairs = with_negatives(pairs, sampler, negatives, ratio, np.arange(len(proteins)))
    log.info("Fitting %s to %d pairs", name, len(pairs))
    fitted = {
        given: method_class(name)(seed=derive_seed(seed), threads=threads, **e.settings).fit(proteins, pairs)
        for given, e in entrants.items()
    }
    log.info("Calibrating on held-out pairs")
    held_out = run_experiment(proteins, _held_out_folds(dataset, split, seed), entrants, seed, threads)
    predictors = {
        given: Predictor(fitted[given], *_calibrations(held_out[held_out["method"] == given])) for given in fitted
    }

    prevalence = prevalence or (SCREEN_PREVALENCE if split.negatives else float(pairs.label.mean()))
    trained, renumbered = pairs.renumbered()
    drawn = {f"negatives drawn ({negatives})": len(pairs) - len(dataset.pairs)} if split.negatives else {}
    return Model(
        name=name,
        predictors=predictors,
        prevalence=prevalence,
        threshold=_threshold(predictors, prevalence),
        ontology=proteins.ontology if "annotated" in predictors else None,
        fingerprints=dict(zip(proteins.ids, map(fingerprint, proteins.sequences), strict=True)),
        trained=[proteins.ids[protein] for protein in trained],
        positives=replace(renumbered.positives, part=None),
        summary={**dataset.notes, **drawn, "seed": seed, "ppilab": version("ppilab")},
    )
