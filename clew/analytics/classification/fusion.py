"""The thesis's classifiers: by centroids (Eq. 13), fused vectors (Eq. 11) and diffusion (5.1.3)."""

from collections.abc import Mapping
from functools import partial, reduce
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse
from scipy.optimize import differential_evolution
from scipy.sparse.linalg import LinearOperator, expm_multiply
from sklearn.base import BaseEstimator, ClassifierMixin, TransformerMixin, clone

from clew.analytics.arrays import Array
from clew.analytics.classification.base import Examples, NetworkClassifier, as_vertices, held_out
from clew.analytics.classification.contexts import TEXT, Contexts
from clew.analytics.classification.metapaths import MetaPath
from clew.analytics.matrices import strongest, unit_rows
from clew.analytics.pagerank import pagerank, smooth
from clew.errors import InputError

DAMPING = 0.4
Weights = Literal["fit", "equal"] | Mapping[str, float]
"""`fit` finds them by differential evolution on held-out vertices."""

NEIGHBOURS = 20
_KERNEL_ROWS = 256


def _given_weights(contexts: Contexts, weights: Weights) -> dict[str, float]:
    """A share for every context; they sum to 1."""
    given = dict.fromkeys(contexts.names, 1.0) if isinstance(weights, str) else weights
    total = sum(given.values())
    if given.keys() - set(contexts.names) or not total > 0 or min(given.values()) < 0:
        raise InputError(f"Give weights from 0 up for the contexts {', '.join(contexts.names)}.")
    return {name: given.get(name, 0) / total for name in contexts.names}


class CentroidClassifier(NetworkClassifier):
    """Averages the examples' PPR vectors, each scaled to length 1."""

    def __init__(
        self, contexts: Contexts, weights: Weights = "fit", damping: float = DAMPING
    ) -> None:
        self.contexts, self.weights, self.damping = contexts, weights, damping

    def context_scores(self, vertices: Array) -> dict[str, Array]:
        return {name: self._similarities(name, c, vertices) for name, c in self.centroids_.items()}

    def _fit(self, known: Examples, validation: Examples | None) -> None:
        names = self.contexts.names

        def score(train: Examples, vertices: Array) -> Array:
            return np.array(
                [self._similarities(n, self._centroids(n, train), vertices) for n in names]
            )

        self.weights_ = _given_weights(self.contexts, self.weights)
        if self.weights == "fit" and len(names) > 1:
            scores, truth = held_out(score, known, validation)
            fitted = _evolved(scores, truth)
            self.weights_ = dict(zip(names, fitted.tolist(), strict=True))
        self.centroids_ = {name: self._centroids(name, known) for name in names}

    def _scores(self, vertices: Array) -> Array:
        parts = self.context_scores(vertices)
        return np.asarray(sum(self.weights_[name] * scores for name, scores in parts.items()))

    def _centroids(self, name: str, known: Examples) -> sparse.csr_array:
        members = sparse.csr_array(known.truth.T.astype(np.float32))
        return unit_rows(members @ self._vectors(name, known.vertices))

    def _similarities(self, name: str, centroids: sparse.csr_array, vertices: Array) -> Array:
        return np.asarray((self._vectors(name, vertices) @ centroids.T).toarray())

    def _vectors(self, name: str, vertices: Array) -> sparse.csr_array:
        return unit_rows(self.contexts.vectors(name, vertices, self.damping))


class PageRankCentroidClassifier(CentroidClassifier):
    """PRNCC (5.3.2). The centroids of unscaled PPR vectors, without solving for any vertex's own.

    Training is one solve for each class and context. So is predicting, for any number of
    vertices: the products of all PPR vectors with a centroid are that centroid smoothed.
    """

    def _vectors(self, name: str, vertices: Array) -> sparse.csr_array:
        return self.contexts.vectors(name, vertices, self.damping)

    def _centroids(self, name: str, known: Examples) -> sparse.csr_array:
        if name == TEXT:
            return super()._centroids(name, known)
        centroids = np.zeros((known.truth.shape[1], self.contexts.size), np.float32)
        centroids[:, known.vertices] = known.truth.T
        filled = known.truth.any(axis=0)
        walk = self.contexts.paths[name].walk
        centroids[filled] = pagerank(walk, centroids[filled], damping=self.damping).values
        return unit_rows(sparse.csr_array(centroids))

    def _similarities(self, name: str, centroids: sparse.csr_array, vertices: Array) -> Array:
        if name == TEXT:
            return super()._similarities(name, centroids, vertices)
        walk = self.contexts.paths[name].walk
        return smooth(walk, centroids.T, damping=self.damping).values[vertices]


def _evolved(scores: Array, truth: Array) -> Array:
    """The weights under which the best label is most often right (7.4)."""
    rows = np.arange(len(truth))

    # The contexts' scores differ by orders of magnitude, so the search is over logarithms.
    def error(logs: Array) -> float:
        return float(1 - truth[rows, np.tensordot(np.exp(logs), scores, 1).argmax(axis=1)].mean())

    bounds = [(-6.0, 0.0)] * len(scores)
    found = differential_evolution(
        error, bounds, maxiter=40, popsize=10, x0=np.full(len(scores), -3.0), polish=False, seed=0
    )
    weights: Array = np.exp(found.x) / np.exp(found.x).sum()
    return weights


class FusedVectors(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Turns a column of vertex numbers into their text and PPR vectors, weighted and joined."""

    def __init__(
        self, contexts: Contexts, weights: Weights = "equal", damping: float = DAMPING
    ) -> None:
        self.contexts, self.weights, self.damping = contexts, weights, damping

    def fit(self, X: ArrayLike, y: Any = None, validation: Any = None) -> Self:
        self.contexts.check_small()
        self.weights_ = _given_weights(self.contexts, self.weights)
        if self.weights == "fit":
            # As in the thesis, only the centroid classifier is quick enough to be evolved.
            centroids = CentroidClassifier(self.contexts, "fit", self.damping)
            self.weights_ = centroids.fit(X, y, validation).weights_
        return self

    def transform(self, X: ArrayLike) -> sparse.csr_array:
        parts = [
            weight**0.5 * unit_rows(self.contexts.vectors(name, as_vertices(X), self.damping))
            for name, weight in self.weights_.items()
            if weight
        ]
        fused = sparse.hstack(parts, format="csr")
        # liblinear takes no other index type.
        fused.indices, fused.indptr = sparse.safely_cast_index_arrays(fused)
        return fused


class CosineCentroids(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Eq. 12. scikit-learn's NearestCentroid has no cosine and does not normalise centroids."""

    def fit(self, X: sparse.csr_array, y: ArrayLike) -> Self:
        self.classes_ = np.unique(y)
        self.centroids_ = unit_rows(sparse.csr_array(1.0 * (self.classes_[:, None] == y)) @ X)
        return self

    def decision_function(self, X: sparse.csr_array) -> Array:
        return np.asarray((X @ self.centroids_.T).toarray())


class FusedClassifier(NetworkClassifier):
    """Any scikit-learn classifier on fused vectors. An example counts once for each label."""

    def __init__(
        self,
        contexts: Contexts,
        classifier: Any,
        weights: Weights = "fit",
        damping: float = DAMPING,
    ) -> None:
        self.contexts, self.classifier = contexts, classifier
        self.weights, self.damping = weights, damping

    def context_scores(self, vertices: Array) -> dict[str, Array]:
        alone = {name: clone(self).set_params(weights={name: 1}) for name in self.weights_}
        for model in alone.values():
            model._fit(self._known, None)
        return {name: model._scores(vertices) for name, model in alone.items()}

    def _fit(self, known: Examples, validation: Examples | None) -> None:
        self._known = known
        self._fusion = FusedVectors(self.contexts, self.weights, self.damping)
        self.weights_ = self._fusion.fit(known.vertices, known.truth, validation).weights_
        rows, labels = np.nonzero(known.truth)
        self._model = clone(self.classifier)
        if hasattr(self._model, "n_neighbors"):
            self._model.n_neighbors = min(self._model.n_neighbors, len(rows))
        if len(set(labels)) == 1:
            self._model = CosineCentroids()
        self._model.fit(self._fusion.transform(known.vertices[rows]), labels)

    def _scores(self, vertices: Array) -> Array:
        score = getattr(self._model, "decision_function", None) or self._model.predict_proba
        found = score(self._fusion.transform(vertices))
        found = np.column_stack([-found, found]) if found.ndim == 1 else found
        scores = np.full((len(vertices), self._known.truth.shape[1]), min(found.min() - 1e-6, 0.0))
        scores[:, self._model.classes_] = found
        return scores


class DiffusionClassifier(NetworkClassifier):
    """Weighted kNN on a weighted sum of the text's kernel and each graph's exp(-beta L)."""

    def __init__(self, contexts: Contexts, weights: Weights = "fit", beta: float = 1e-4) -> None:
        self.contexts, self.weights, self.beta = contexts, weights, beta

    def context_scores(self, vertices: Array) -> dict[str, Array]:
        return {name: self._votes({name: 1}, vertices) for name in self.weights_}

    def kernel(self, name: str, vertices: Array) -> Array:
        """These vertices' rows of one context's kernel."""
        if name == TEXT:
            return np.asarray((self.contexts.text[vertices] @ self.contexts.text.T).toarray())
        size = self.contexts.size
        link = partial(_times, self.contexts.paths[name])
        degrees = link(np.ones((size, 1)))

        def generate(heat: Array) -> Array:
            heat = heat.reshape(size, -1)
            return np.asarray(self.beta * (link(heat) - degrees * heat))

        generator = LinearOperator((size, size), generate, generate, generate, float, generate)
        starts = 1.0 * (np.arange(size)[:, None] == vertices)
        return np.asarray(expm_multiply(generator, starts, traceA=0.0).T)

    def _fit(self, known: Examples, validation: Examples | None) -> None:
        self._known = known
        fusion = FusedVectors(self.contexts, self.weights)
        self.weights_ = fusion.fit(known.vertices, known.truth, validation).weights_

    def _scores(self, vertices: Array) -> Array:
        return self._votes(self.weights_, vertices)

    def _votes(self, weights: Mapping[str, float], vertices: Array) -> Array:
        votes = []
        for part in np.array_split(vertices, 1 + len(vertices) // _KERNEL_ROWS):
            rows = np.sum([w * self.kernel(name, part) for name, w in weights.items()], axis=0)
            nearest = strongest(sparse.csr_array(rows[:, self._known.vertices]), NEIGHBOURS)
            votes.append(nearest @ self._known.truth)
        return np.concatenate(votes)


def _times(path: MetaPath, columns: Array) -> Array:
    """The meta-path's graph times the columns. Loops cancel in a Laplacian, so they can stay."""
    products = [
        reduce(lambda product, factor: factor @ product, reversed(factors), columns)
        for factors in path.readings()
    ]
    return np.asarray(np.sum(products, axis=0))
