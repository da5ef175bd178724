"""What the classifiers share: scikit-learn's interface, held-out scores, and sets of labels."""

from collections.abc import Callable, Iterator
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin

from clew.analytics.arrays import Array
from clew.analytics.classification.contexts import Contexts

_INNER_FOLDS = 5
_ENOUGH_HELD_OUT = 2_000


class Examples(NamedTuple):
    vertices: Array
    truth: Array
    """Vertices by labels, as booleans."""

    def part(self, chosen: Array) -> "Examples":
        return Examples(self.vertices[chosen], self.truth[chosen])


def stratified_folds(truth: Array, count: int, seed: int = 0) -> Array:
    """Each example's fold. One with several labels goes by its rarest; any class size will do."""
    rarest = np.where(truth, truth.sum(axis=0), np.inf).argmin(axis=1)
    order = np.lexsort((np.random.default_rng(seed).random(len(truth)), rarest))
    folds = np.empty(len(truth), int)
    folds[order] = np.arange(len(truth)) % count
    return folds


def trials(known: Examples, validation: Examples | None) -> Iterator[tuple[Examples, Examples]]:
    """What to train on and what to hold out: the validation set, or else inner folds."""
    if validation is not None:
        yield known, validation.part(np.arange(len(validation.vertices)) < 5 * _ENOUGH_HELD_OUT)
        return
    count = max(min(_INNER_FOLDS, len(known.vertices)), len(known.vertices) // _ENOUGH_HELD_OUT)
    folds = stratified_folds(known.truth, count)
    for fold in range(count):
        if np.sum(folds < fold) < _ENOUGH_HELD_OUT:
            yield known.part(folds != fold), known.part(folds == fold)


def held_out(
    score: Callable[[Examples, Array], Array], known: Examples, validation: Examples | None
) -> tuple[Array, Array]:
    """Scores (models by vertices by labels) of vertices that they never saw, and the truth."""
    parts = [(score(train, test.vertices), test.truth) for train, test in trials(known, validation)]
    return np.concatenate([s for s, _ in parts], axis=1), np.concatenate([t for _, t in parts])


def as_vertices(column: ArrayLike) -> Array:
    return np.asarray(column, int).reshape(-1)


class NetworkClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """`X` is a column of vertex numbers. `y` is a label for each, or a row of booleans."""

    contexts: Contexts
    weights_: dict[str, float]
    """Each context's share in the decision."""

    def fit(
        self, X: ArrayLike, y: ArrayLike, validation: tuple[ArrayLike, ArrayLike] | None = None
    ) -> Self:
        """`validation` sets the contexts' weights instead of inner folds, and trains nothing."""
        self._takes_rows = np.ndim(y) == 2
        self.classes_ = np.arange(np.shape(y)[1]) if self._takes_rows else np.unique(y)
        known, checks = self._examples(X, y), validation and self._examples(*validation)
        self.threshold_ = None
        if known.truth.sum(axis=1).max() > 1:
            train, test = next(trials(known, checks))
            self._fit(train, checks)
            self.threshold_ = _best_threshold(self._scores(test.vertices), test.truth)
        self._fit(known, checks)
        return self

    def label_scores(self, X: ArrayLike) -> Array:
        """Vertices by `classes_`; higher is likelier."""
        return self._scores(as_vertices(X))

    def decision_function(self, X: ArrayLike) -> Array:
        scores = self.label_scores(X)
        is_binary = scores.shape[1] == 2 and not self._takes_rows
        return scores[:, 1] - scores[:, 0] if is_binary else scores

    def predict(self, X: ArrayLike) -> Array:
        scores = self.label_scores(X)
        best: Array = self.classes_[scores.argmax(axis=1)]
        return self.choose(scores) if self._takes_rows else best

    def choose(self, scores: Array) -> Array:
        """The best label, and those close enough to it if the examples had several."""
        chosen: Array = np.arange(scores.shape[1]) == scores.argmax(axis=1)[:, None]
        if self.threshold_ is not None:
            chosen |= _rescaled(scores) >= self.threshold_
        return chosen

    def context_scores(self, vertices: Array) -> dict[str, Array]:
        """The scores that each context gives alone."""
        raise NotImplementedError

    def _fit(self, known: Examples, validation: Examples | None) -> None:
        raise NotImplementedError

    def _scores(self, vertices: Array) -> Array:
        raise NotImplementedError

    def _examples(self, column: ArrayLike, y: ArrayLike) -> Examples:
        labels = np.asarray(y)
        truth = labels.astype(bool) if self._takes_rows else labels[:, None] == self.classes_
        return Examples(as_vertices(column), truth)


def _rescaled(scores: Array) -> Array:
    """0 for a row's lowest score and 1 for its highest."""
    above = scores - scores.min(axis=1, keepdims=True)
    rescaled: Array = above / np.maximum(above.max(axis=1, keepdims=True), 1e-30)
    return rescaled


def _best_threshold(scores: Array, truth: Array) -> float:
    """The one with the best micro F1."""
    rescaled = _rescaled(scores)

    def f1(threshold: float) -> float:
        chosen = rescaled >= threshold
        return float(np.sum(chosen & truth) / (chosen.sum() + truth.sum()))

    return float(max(np.linspace(1, 0.02, 50), key=f1))
