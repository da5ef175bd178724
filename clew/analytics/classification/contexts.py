"""What is known of the vertices apart from their labels: a text, and a graph for each meta-path."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, Self

import numpy as np
from scipy import sparse
from sklearn.utils.extmath import randomized_svd

from clew.analytics.arrays import Array
from clew.analytics.classification.metapaths import MetaPath, TypedGraph
from clew.analytics.matrices import strongest, top_k, unit, unit_rows
from clew.analytics.pagerank import Walk, each_of, smooth, sparse_pagerank
from clew.errors import InputError
from clew.progress import stage

TEXT, ALL_LINKS = "text", "all links"
SMOOTHING = 0.85
MOST_FOR_VERTEX_VECTORS = 50_000
_LEAST_TERMS, _TERMS_IN_ALL = 150, 2_000_000
"""Each vertex keeps at least its highest-weighted terms, and more where there are few vertices."""
_MOST_NEIGHBOURS = 20
_MOST_TOPICS, _LEAST_TOPICS = 256, 32
_TOPIC_VALUES = 2**27
"""The topics of all contexts together hold about this many numbers at most."""
_SVD_SAMPLE = 30_000
_KEPT_OF_A_VECTOR = 1_000


class Contexts:
    """`text` has a row for each vertex. It never changes, so estimators and folds can share it."""

    def __init__(self, text: sparse.csr_array, paths: Sequence[MetaPath]) -> None:
        self.text, self.paths = text, {path.name: path for path in paths}
        self.size: int = text.shape[0]
        self.names = [*([TEXT] if text.nnz else []), *self.paths]
        if not self.names:
            raise InputError("These vertices have neither words nor links to tell them apart.")
        self._vectors: dict[tuple[str, float], tuple[Array, sparse.csr_array]] = {}

    def __deepcopy__(self, memo: Any) -> Self:
        return self

    def vectors(self, name: str, vertices: Array, damping: float) -> sparse.csr_array:
        """The vertices' texts, or their own PPR vectors, which sum to 1 and are solved once."""
        if name == TEXT:
            return self.text[vertices]
        self.check_small()
        nothing = np.empty(0, int), sparse.csr_array((0, self.size), dtype=np.float32)
        known, rows = self._vectors.get((name, damping), nothing)
        if len(missing := np.setdiff1d(vertices, known)):
            seeds, walk = each_of(missing, self.size), self.paths[name].walk
            solved = sparse_pagerank(walk, seeds, keep=_KEPT_OF_A_VECTOR, damping=damping).values
            known, rows = np.append(known, missing), sparse.vstack([rows, solved], format="csr")
            self._vectors[name, damping] = known, rows
        order = np.argsort(known)
        return rows[order[np.searchsorted(known, vertices, sorter=order)]]

    def check_small(self) -> None:
        if self.size > MOST_FOR_VERTEX_VECTORS:
            raise InputError(
                f"This method needs a vector for each vertex, and takes up to "
                f"{MOST_FOR_VERTEX_VECTORS:,} vertices. Use the method best or prncc."
            )

    @cached_property
    def walks(self) -> dict[str, Walk]:
        """One for each meta-path, and one that takes any of them with about equal chance."""
        walks = {name: path.walk for name, path in self.paths.items()}
        if len(walks) > 1:
            terms = []
            for path in self.paths.values():
                strengths = path.walk.strengths
                terms += path.operator(np.count_nonzero(strengths) / (strengths.sum() or 1))
            walks[ALL_LINKS] = Walk(terms, dead_ends="stay")
        return walks

    @cached_property
    def neighbours(self) -> sparse.csr_array:
        """Each vertex as a bag of those halfway along its meta-paths, weighted as words are."""
        parts = [unit_rows(path.halfway().copy()) for path in self.paths.values()]
        bags = sparse.hstack(parts, format="csr", dtype=np.float32)
        counts = np.maximum(np.bincount(bags.indices), 1)
        bags.data *= np.log(self.size / counts).astype(np.float32)[bags.indices]
        return unit_rows(bags)

    @cached_property
    def topics(self) -> dict[str, Array]:
        """Latent topics, strongest first: each vertex's own, and those smoothed over each walk."""
        affordable = _TOPIC_VALUES // (self.size * (1 + len(self.walks))) // 32 * 32
        count = min(max(affordable, _LEAST_TOPICS), _MOST_TOPICS)
        with stage("Smoothing texts over the links", 1 + len(self.walks)) as advance:
            own = _latent(self.text if self.text.nnz else self.neighbours, count)
            topics = {TEXT: own} if self.text.nnz else {}
            for name, walk in self.walks.items():
                advance(1)
                topics[name] = smooth(walk, own, damping=SMOOTHING, tolerance=1e-2).values
        return topics


def texts_of(
    graph: TypedGraph, vertices: Array, vectors: sparse.csr_array, has_text: Array
) -> sparse.csr_array:
    """The vertices' vectors. One that has only a name adds the texts of its neighbours."""
    own = vectors[vertices]
    rows = np.full(len(graph.types), -1, np.int32)
    rows[vertices] = np.where(has_text[vertices], -1, np.arange(len(vertices)))
    links = sparse.csr_array((len(vertices), len(graph.types)), dtype=np.float32)
    for ends, others in ((graph.tails, graph.heads), (graph.heads, graph.tails)):
        used = (rows[ends] >= 0) & has_text[others]
        links += sparse.csr_array(
            (graph.weights[used], (rows[ends[used]], others[used])), links.shape
        )
    if links.nnz:
        own = 0.5 * own + unit_rows(strongest(links, _MOST_NEIGHBOURS) @ vectors)
    return unit_rows(strongest(own, max(_LEAST_TERMS, _TERMS_IN_ALL // len(vertices))))


def contrasts(vectors: sparse.csr_array, groups: Array) -> sparse.csr_array:
    """For each group (a column of booleans), how far its mean vector lies above that of all."""
    shares = sparse.csr_array(groups.T / np.maximum(groups.sum(axis=0), 1)[:, None])
    means = sparse.csr_array(shares @ vectors)
    means.data = np.maximum(means.data - vectors.mean(axis=0)[means.indices], 0)
    return means


def _latent(vectors: sparse.csr_array, count: int) -> Array:
    """Latent semantic analysis, fitted on a sample and on the columns that its rows share."""
    rows = np.random.default_rng(0).permutation(vectors.shape[0])[:_SVD_SAMPLE]
    sample = vectors[np.sort(rows)]
    counts = np.bincount(sample.indices, minlength=sample.shape[1])
    columns = top_k(np.where(counts > 1, counts, 0), _SVD_SAMPLE)
    if not len(columns):
        return np.zeros((vectors.shape[0], 1), np.float32)
    count = min(count, len(columns), len(rows))
    _, _, basis = randomized_svd(sample[:, columns], count, n_iter=3, random_state=0)
    return unit(vectors[:, columns] @ basis.T.astype(np.float32))
