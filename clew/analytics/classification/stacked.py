"""The default method: simple experts on each context, mixed by how they do on held-out vertices."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse
from scipy.optimize import minimize
from scipy.sparse.linalg import LinearOperator, cg
from scipy.special import log_softmax, softmax

from clew.analytics.arrays import Array
from clew.analytics.classification.base import Examples, NetworkClassifier, held_out
from clew.analytics.classification.contexts import ALL_LINKS, SMOOTHING, TEXT, Contexts
from clew.analytics.matrices import unit
from clew.analytics.pagerank import Walk, smooth

_MIX_PENALTY = 3.0
"""For unequal weights in the mix. It matters when few labels are known."""

_BROAD_TOPICS = 32
# The rows have length 1, less their mean, which sets the scale of these penalties.
_SPARSE_PENALTY, _TOPIC_PENALTY = 1.0, 3.0
_SHRINKAGE = 3.0
"""A label that arrives over the links counts half where this many times the mean arrives."""
_GUESS_DEVIATION = 3.0
"""The standard deviation of the scores from which the unlabelled vertices' labels are guessed."""
_GUESS_SMOOTHING = 0.7
_SCORED_AT_ONCE = 50_000


class Mix(NamedTuple):
    weights: Array
    biases: Array

    def probabilities(self, scores: Iterator[Array]) -> Array:
        total = sum(np.float32(w) * each for w, each in zip(self.weights, scores, strict=True))
        mixed: Array = softmax(total + self.biases.astype(np.float32), axis=1)
        return mixed


class StackedClassifier(NetworkClassifier):
    """Ridge regressions, propagated labels and one round of self-training, mixed."""

    def __init__(self, contexts: Contexts) -> None:
        self.contexts = contexts

    def predict_proba(self, X: ArrayLike) -> Array:
        return self.label_scores(X)

    def context_scores(self, vertices: Array) -> dict[str, Array]:
        scores, truth = self._held_out
        found = {}
        for name in self.weights_:
            own = [i for i, expert in enumerate(self._experts) if expert.context == name]
            each = (self._experts[i].score(vertices) for i in own)
            found[name] = _fit_mix(scores[own], truth).probabilities(each)
        return found

    def _fit(self, known: Examples, validation: Examples | None) -> None:
        def score(train: Examples, vertices: Array) -> Array:
            experts = self._experts if train is known else _train_experts(self.contexts, train)
            return np.array([expert.score(vertices) for expert in experts])

        self._experts = _train_experts(self.contexts, known)
        self._held_out = scores, truth = held_out(score, known, validation)
        self._mix = _fit_mix(scores, truth)
        shares = self._mix.weights * _deviations(scores)
        self.weights_ = dict.fromkeys((expert.context for expert in self._experts), 0.0)
        for expert, share in zip(self._experts, shares / shares.sum(), strict=True):
            self.weights_[expert.context] += float(share)

    def _scores(self, vertices: Array) -> Array:
        return self._mix.probabilities(expert.score(vertices) for expert in self._experts)


def _deviations(scores: Array) -> Array:
    deviations: Array = scores.std(axis=(1, 2))
    # An expert whose scores for the held-out vertices are all equal must not be magnified.
    return np.where(deviations > 1e-5, deviations, 1)


def _fit_mix(scores: Array, truth: Array) -> Mix:
    """Multinomial logistic regression with one positive weight for each expert."""
    count, deviations = len(scores), _deviations(scores)
    scaled = (scores / deviations[:, None, None]).reshape(count, -1).astype(float)
    shares = truth / np.maximum(truth.sum(axis=1, keepdims=True), 1)
    start = np.append(np.full(count, 1 / count), np.zeros(truth.shape[1]))
    penalties = np.append(np.full(count, _MIX_PENALTY), np.ones(truth.shape[1]))

    def loss(point: Array) -> tuple[float, Array]:
        logs = log_softmax((point[:count] @ scaled).reshape(truth.shape) + point[count:], axis=1)
        errors = np.exp(logs) - shares
        gradient = np.append(scaled @ errors.ravel(), errors.sum(axis=0))
        penalised = penalties * (point - start)
        return penalised @ (point - start) - np.sum(shares * logs), gradient + 2 * penalised

    bounds = [(0.01 / count, None)] * count + [(None, None)] * truth.shape[1]
    best = minimize(loss, start, jac=True, method="L-BFGS-B", bounds=bounds, tol=1e-6).x
    return Mix(best[:count] / deviations, best[count:])


class Expert(NamedTuple):
    """A simple model that scores the labels of any vertices from one context."""

    context: str
    score: Callable[[Array], Array]


def _train_experts(contexts: Contexts, known: Examples) -> list[Expert]:
    """Those that learn from the examples, and then those that also learn from their guesses."""
    first = list(_from_examples(contexts, known))
    return first + list(_from_guesses(contexts, _guesses(first, known, contexts.size)))


def _from_examples(contexts: Contexts, known: Examples) -> Iterator[Expert]:
    joint = _joint_context(contexts)
    if contexts.text.nnz:
        yield Expert(TEXT, _sparse_ridge(contexts.text, known))
    for name, topics in contexts.topics.items():
        yield Expert(name, _topic_ridge(topics[:, :_BROAD_TOPICS], known))
        if name != TEXT:
            yield Expert(name, _propagated_labels(contexts.walks[name], known))
            if topics.shape[1] > _BROAD_TOPICS:
                yield Expert(name, _topic_ridge(topics, known))
    if contexts.walks:
        yield Expert(joint, _sparse_ridge(contexts.neighbours, known))
    yield Expert(joint, _centroids(contexts.topics[joint], known))


def _from_guesses(contexts: Contexts, guesses: Array) -> Iterator[Expert]:
    """Most words and neighbours occur with no example, and get a meaning only this way."""
    # The guesses rest on the links too, so none of these counts as the text alone.
    name = _joint_context(contexts)
    if contexts.text.nnz:
        by_words = _shared_guesses(contexts.text, guesses)
        yield Expert(name, by_words.__getitem__)
    if contexts.walks:
        yield Expert(name, _shared_guesses(contexts.neighbours, guesses).__getitem__)
        if contexts.text.nnz:
            around = smooth(
                contexts.walks[name], by_words, damping=_GUESS_SMOOTHING, tolerance=1e-2
            )
            yield Expert(name, around.values.__getitem__)


def _joint_context(contexts: Contexts) -> str:
    return ALL_LINKS if ALL_LINKS in contexts.walks else next(iter(contexts.walks), TEXT)


def _guesses(experts: list[Expert], known: Examples, size: int) -> Array:
    """Each vertex's chance of each label, less the mean. The experts weigh the same."""
    total = np.zeros((size, known.truth.shape[1]), np.float32)
    parts = np.array_split(np.arange(size), 1 + size // _SCORED_AT_ONCE)
    for expert in experts:
        scores = np.vstack([expert.score(part) for part in parts])
        total += scores / (scores.std() + 1e-6)
    chances: Array = softmax(_GUESS_DEVIATION * total / (total.std() + 1e-6), axis=1)
    chances[known.vertices] = known.truth
    chances -= chances.mean(axis=0)
    return chances


def _shared_guesses(vectors: sparse.csr_array, guesses: Array) -> Array:
    """What is guessed of the other vertices that share a vertex's columns."""
    squares = vectors.power(2)
    shares = 1 / (1 + squares.sum(axis=0))
    with_own = vectors @ (shares[:, None] * (vectors.T @ guesses))
    return np.asarray(with_own - (squares @ shares)[:, None] * guesses, np.float32)


def _targets(known: Examples) -> Array:
    targets: Array = (known.truth - known.truth.mean(axis=0)).astype(np.float32)
    return targets


def _centre(topics: Array) -> Array:
    return np.asarray(unit(topics[:: max(1, len(topics) // 10_000)]).mean(axis=0))


def _centroids(topics: Array, known: Examples) -> Callable[[Array], Array]:
    """Unlike a ridge regression, a cosine does not favour the common labels."""
    centre = _centre(topics)

    def directions(vertices: Array) -> Array:
        return unit(unit(topics[vertices]) - centre)

    centroids = unit(known.truth.T.astype(np.float32) @ directions(known.vertices))
    return lambda vertices: directions(vertices) @ centroids.T


def _topic_ridge(topics: Array, known: Examples) -> Callable[[Array], Array]:
    centre = _centre(topics)
    rows = unit(topics[known.vertices]) - centre
    gram = (rows.T @ rows).astype(float)
    penalty = _TOPIC_PENALTY * np.trace(gram) / len(rows) + 1e-6
    weights = np.linalg.solve(gram + penalty * np.eye(len(gram)), rows.T @ _targets(known))
    weights = weights.astype(np.float32)
    return lambda vertices: unit(topics[vertices]) @ weights - centre @ weights


def _sparse_ridge(vectors: sparse.csr_array, known: Examples) -> Callable[[Array], Array]:
    """All labels in one conjugate gradient run, where scikit-learn would make one for each."""
    rows, targets = vectors[known.vertices], _targets(known)
    used = np.unique(rows.indices)
    rows = rows[:, used]
    centre = np.asarray(rows.mean(axis=0), np.float32)

    def weights_of(duals: Array) -> Array:
        return np.asarray(rows.T @ duals - np.outer(centre, duals.sum(axis=0)))

    def apply(flat: Array) -> Array:
        duals = flat.reshape(targets.shape)
        weights = weights_of(duals)
        return np.ravel(rows @ weights - centre @ weights + _SPARSE_PENALTY * duals)

    system = LinearOperator((targets.size, targets.size), apply, dtype=np.float32)
    duals, _ = cg(system, targets.ravel(), rtol=1e-2, maxiter=30)
    weights = weights_of(duals.reshape(targets.shape))
    return lambda vertices: vectors[vertices][:, used] @ weights - centre @ weights


def _propagated_labels(walk: Walk, known: Examples) -> Callable[[Array], Array]:
    """How much more of each label a vertex's walker meets than chance would give."""
    seeds = np.zeros((walk.size, known.truth.shape[1] + 1), np.float32)
    seeds[known.vertices] = np.column_stack([_targets(known), np.ones(len(known.vertices))])
    arrived = smooth(walk, seeds, damping=SMOOTHING, tolerance=1e-3).values
    scores = arrived[:, :-1] / (arrived[:, -1:] + _SHRINKAGE * arrived[:, -1].mean())
    return lambda vertices: scores[vertices]
