"""The stack's naive Bayes, neural network and nearest neighbours.

Each is fitted on both orders of its pairs, and returns scores for some of them that do not rest on their own labels.
Only plain arrays are kept, so that a stored model outlives the scikit-learn that fitted it.
"""

import warnings
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from scipy.special import expit
from sklearn.exceptions import ConvergenceWarning
from sklearn.naive_bayes import GaussianNB
from sklearn.neural_network import MLPClassifier

from ppilab.formats.archive import storable
from ppilab.learners.nearest import nearest_rows
from ppilab.learners.pair_features import PairFeatures
from ppilab.learners.ranking import rank

ROTATIONS = 3

# A fixed number of epochs is our way of regularising. The filter is global because threads share it.
warnings.filterwarnings("ignore", category=ConvergenceWarning, module="sklearn.neural_network")


class Training(NamedTuple):
    features: PairFeatures
    label: np.ndarray
    group: np.ndarray  # the same for repeats of a pair
    rotation: np.ndarray  # the one of ROTATIONS in which a row is held out, or -1
    judged: np.ndarray  # the rows to return scores for

    def both_orders(self, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        orders = self.features[rows].orders()
        return np.concatenate([order.dense() for order in orders]), np.tile(rows, len(orders))


@dataclass(eq=False)
class _Rotated:
    """One model for each held-out part. New pairs get the mean of them all."""

    def _fit_one(self, values: np.ndarray, label: np.ndarray) -> list[np.ndarray]:
        raise NotImplementedError

    def _log_odds(self, model: list[np.ndarray], values: np.ndarray) -> np.ndarray:
        raise NotImplementedError

    def _mean(self, models: list[list[np.ndarray]], features: PairFeatures) -> np.ndarray:
        orders = [order.dense() for order in features.orders()]
        return np.asarray(
            np.mean([expit(self._log_odds(model, values)) for model in models for values in orders], axis=0)
        )

    def fit(self, training: Training) -> np.ndarray:
        self.models_, scores = [], np.empty(len(training.judged))
        for rotation in range(ROTATIONS):
            values, rows = training.both_orders(np.flatnonzero(training.rotation != rotation))
            self.models_.append(self._fit_one(values, training.label[rows]))
            held_out = training.rotation[training.judged] == rotation
            scores[held_out] = self._mean(self.models_[-1:], training.features[training.judged[held_out]])
        return scores

    def score(self, features: PairFeatures) -> np.ndarray:
        return self._mean(self.models_, features)


@storable("naive-bayes")
@dataclass(eq=False)
class NaiveBayes(_Rotated):
    def _fit_one(self, values: np.ndarray, label: np.ndarray) -> list[np.ndarray]:
        fitted = GaussianNB(var_smoothing=0.01).fit(values, label)
        return [fitted.theta_, fitted.var_ + 1e-9]

    def _log_odds(self, model: list[np.ndarray], values: np.ndarray) -> np.ndarray:
        negative, positive = (
            ((values - mean) ** 2 / var + np.log(var)).sum(axis=1) for mean, var in zip(*model, strict=True)
        )
        # The columns are not independent, so the raw odds would be all but 0 or 1, and rank nothing.
        return np.asarray((negative - positive) / 2 / np.sqrt(values.shape[1]))


@storable("network")
@dataclass(eq=False)
class Network(_Rotated):
    hidden: int = 32
    epochs: int = 20
    max_presentations: int = 200_000
    seed: int = 0

    def estimator(self, rows: int) -> MLPClassifier:
        epochs = int(np.clip(self.max_presentations // rows, 1, self.epochs))
        batch = min(rows, int(np.clip(rows // 16, 64, 256)))
        return MLPClassifier(
            (self.hidden,),
            alpha=0.03,
            batch_size=batch,
            learning_rate_init=0.01,
            max_iter=epochs,
            random_state=self.seed,
        )

    def _fit_one(self, values: np.ndarray, label: np.ndarray) -> list[np.ndarray]:
        fitted = self.estimator(len(values)).fit(values, label)
        return [*fitted.coefs_, *fitted.intercepts_]

    def _log_odds(self, model: list[np.ndarray], values: np.ndarray) -> np.ndarray:
        first, second, first_bias, second_bias = model
        return np.asarray(np.maximum(values @ first + first_bias, 0) @ second[:, 0] + second_bias)


@storable("neighbours")
@dataclass(eq=False)
class Neighbours:
    """Chooses k, and the weight of the per-protein columns, by leaving one pair out."""

    counts: tuple[int, ...] = (5, 15, 45)
    protein_weights: tuple[float, ...] = (0.15, 1.0)
    max_pairs: int = 10_000

    @staticmethod
    def _weighted(features: PairFeatures, weight: float) -> PairFeatures:
        return replace(features, protein=features.protein * np.float32(weight))

    def fit(self, training: Training) -> np.ndarray:
        kept = np.linspace(0, len(training.label) - 1, min(self.max_pairs, len(training.label))).astype(int)
        two_blocks = training.features.protein.shape[1] and training.features.pair.shape[1]
        best = -1.0
        for weight in self.protein_weights if two_blocks else (1.0,):
            features = self._weighted(training.features, weight)
            known, rows = training._replace(features=features).both_orders(kept)
            nearest = rows[nearest_rows(known, features[training.judged].dense(), max(self.counts) + 6)]
            other = training.group[nearest] != training.group[training.judged, None]
            for count in self.counts:
                voting = other & (np.cumsum(other, axis=1) <= count)
                scores = (training.label[nearest] * voting).sum(axis=1) / np.maximum(voting.sum(axis=1), 1)
                if (auroc := rank(training.label[training.judged], scores).auroc()) > best:
                    best, held_out = auroc, scores
                    self.count_, self.weight_, self.known_, self.label_ = count, weight, known, training.label[rows]
        return held_out

    def score(self, features: PairFeatures) -> np.ndarray:
        # The known pairs are there in both orders, so one order of the query finds the same neighbours as the other.
        nearest = nearest_rows(self.known_, self._weighted(features, self.weight_).dense(), self.count_)
        return np.asarray(self.label_[nearest].mean(axis=1))
