import numpy as np
import pytest
from sklearn.datasets import make_classification
from sklearn.ensemble import RandomForestClassifier
from sklearn.metrics import roc_auc_score
from sklearn.neighbors import NearestNeighbors
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils.estimator_checks import parametrize_with_checks

from ppilab.compute import generator
from ppilab.data.pairs import Pairs
from ppilab.features.known_partners import KnownPartners
from ppilab.learners.forest import Forest
from ppilab.learners.forest_neighbours import ForestNeighbours
from ppilab.learners.incomplete import BinnedBayes, MissingIndicators, PrunedTree
from ppilab.learners.nearest import nearest_rows
from ppilab.learners.pair_features import PairFeatures
from ppilab.learners.pairwise_ridge import PairwiseRidge
from ppilab.learners.rotation_forest import RotationForest
from ppilab.learners.svm import KernelSvm

X, Y = make_classification(2000, 12, n_informative=6, flip_y=0.05, random_state=0)
X = X.astype(np.float32)


def held_out_auroc(learner):
    return roc_auc_score(Y[1000:], learner.fit(X[:1000], Y[:1000]).predict_proba(X[1000:])[:, 1])


@parametrize_with_checks([RotationForest(n_estimators=5, group_size=3, random_state=0)])
def test_rotation_forest_is_a_scikit_learn_estimator(estimator, check):
    check(estimator)


def test_rotation_helps_on_an_oblique_boundary():
    values = generator(0).normal(size=(600, 1)) + 0.1 * generator(1).normal(size=(600, 4))
    label = values[:, 0] > values[:, 1]
    rotated, plain = (
        m.fit(values[:300], label[:300]).score(values[300:], label[300:])
        for m in (RotationForest(20, 2, random_state=0), Forest(20))
    )
    assert rotated > plain + 0.1


@pytest.mark.parametrize("make", [lambda n: Forest(30, threads=n), lambda n: RotationForest(8, 4, n, 0)])
def test_threads_change_nothing(make):
    assert np.array_equal(*(make(threads).fit(X, Y).predict_proba(X) for threads in (1, 3)))


@pytest.mark.parametrize("entropy", [False, True])
def test_the_forest_is_as_good_as_scikit_learns(entropy):
    theirs = RandomForestClassifier(criterion="entropy" if entropy else "gini", random_state=0)
    assert held_out_auroc(Forest(100, entropy=entropy)) == pytest.approx(held_out_auroc(theirs), abs=0.01)


def test_a_tree_on_few_distinct_values_is_scikit_learns_tree():
    values = X.round()
    theirs = DecisionTreeClassifier(
        criterion="entropy", min_samples_leaf=60, class_weight={0: 1, 1: 3}, ccp_alpha=0.01
    ).fit(values, Y)
    ours = PrunedTree(3, 60, pruning=0.01 * np.log(2) * (len(Y) + 2 * Y.sum())).fit(values, Y)
    assert theirs.get_n_leaves() > 3
    assert ours.predict_proba(values) == pytest.approx(theirs.predict_proba(values), abs=1e-6)


def test_out_of_bag_scores_know_nothing_of_a_pair_in_either_order():
    rng = generator(0)
    a, b, label = rng.integers(5000, size=600), rng.integers(5000, size=600), np.tile(rng.integers(2, size=600), 2)
    features = PairFeatures(
        rng.random((5000, 8), dtype=np.float32), np.empty((1200, 0)), np.append(a, b), np.append(b, a)
    )
    forest = Forest(60).fit(features, label, groups=np.tile(np.arange(600), 2))
    assert roc_auc_score(label, forest.predict_proba(features)[:, 1]) > 0.99
    assert roc_auc_score(label, forest.out_of_bag(features, np.arange(1200))) == pytest.approx(0.5, abs=0.07)


@pytest.mark.parametrize("gamma", [None, 0.05])
def test_the_svm_on_a_working_set_is_libsvm_on_everything(gamma):
    rare = (Y == 0) | (np.arange(len(Y)) < 80)
    ours = KernelSvm(0.1, gamma, 5, working_negatives=100).fit(X[rare], Y[rare])
    theirs = SVC(C=0.1, kernel="rbf" if gamma else "linear", gamma=gamma or 1, class_weight={1: 5}).fit(
        X[rare], Y[rare]
    )
    assert ours.decision_function(X) == pytest.approx(theirs.decision_function(X), abs=0.08)


def test_forest_neighbours_agree_with_a_dense_similarity_matrix():
    fitted = ForestNeighbours(Forest(25), k=7, positive_weight=2).fit(X[:300], Y[:300])
    similarity = (fitted.trees_.leaves(X[300:400])[:, :, None] == fitted.trees_.leaves(X[:300])[:, None, :]).mean(
        axis=0
    )
    expected = []
    for row in similarity:
        last = np.sort(row)[-7]
        taken = (row > last) + (row == last) * (7 - (row > last).sum()) / (row == last).sum()
        expected.append((row * taken) @ np.where(Y[:300], 2, -1) / 7)
    assert fitted.decision_function(X[300:400]) == pytest.approx(expected)


def test_every_learner_tells_missing_from_zero():
    values = np.where(Y[:, None] == 1, np.nan, 0).astype(np.float32)
    assert roc_auc_score(Y, BinnedBayes().fit(values, Y).decision_function(values)) == 1
    assert roc_auc_score(Y, MissingIndicators().fit(values).transform(values)[:, 1]) == 1
    for learner in (Forest(5), PrunedTree()):
        assert roc_auc_score(Y, learner.fit(values, Y).predict_proba(values)[:, 1]) == 1


def test_pairwise_ridge_is_kernel_ridge_with_the_pairwise_kernel():
    rng = generator(0)
    vectors, own = rng.normal(size=(40, 5)).astype(np.float32) / 2, rng.normal(size=(90, 3)).astype(np.float32)
    (a, b), label = rng.integers(40, size=(2, 90)), rng.integers(2, size=60)
    protein = vectors @ vectors.T + 0.5 * np.eye(40)
    pairwise = protein[a][:, a] * protein[b][:, b] + protein[a][:, b] * protein[b][:, a] + own @ own.T
    # The product of two identities only links a pair to itself, which the penalty stands for.
    pairwise -= 0.25 * ((a[:, None] == a) * (b[:, None] == b) * 1.0 + (a[:, None] == b) * (b[:, None] == a))
    expected = label.mean() + pairwise[60:, :60] @ np.linalg.solve(
        pairwise[:60, :60] + 2 * np.eye(60), label - label.mean()
    )
    ours = PairwiseRidge(2, 0.5, iterations=200).fit(vectors, a[:60], b[:60], [own[:60]], label)
    assert ours.predict(ours.preferences(vectors, np.arange(40)), vectors, a[60:], b[60:], [own[60:]]) == pytest.approx(
        expected, abs=1e-3
    )


def test_graph_features_ignore_their_own_fold_and_the_order():
    rng = generator(0)
    pairs, folds = (
        Pairs(*rng.integers(30, size=(2, 200)), rng.integers(2, size=200)),
        np.arange(200, dtype=np.int16) % 4,
    )
    vectors, own = rng.random((30, 4), dtype=np.float32), folds == 0

    def features(label, sides):
        partners = KnownPartners.of(Pairs(pairs.a, pairs.b, label), folds, 30, generator(1))
        return partners.features(sides, sides, vectors, vectors, np.array([0, 4]), folds[own])

    sides = np.array([pairs.a[own], pairs.b[own]])
    assert np.array_equal(features(pairs.label, sides), features(pairs.label ^ own, sides))
    assert not np.allclose(features(pairs.label, sides), features(pairs.label ^ ~own, sides))


def test_the_nearest_rows_are_scikit_learns_and_the_earlier_wins_a_tie():
    theirs = NearestNeighbors(n_neighbors=9).fit(X[:1500]).kneighbors(X[1500:], return_distance=False)
    assert (nearest_rows(X[:1500], X[1500:], 9) == theirs).mean() > 0.999
    assert nearest_rows(np.array([[2.0], [1.0], [1.0]]), np.zeros((1, 1)), 5).tolist() == [[1, 2, 0]]
