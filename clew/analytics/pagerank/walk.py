"""What the solver takes: a graph as one sparse matrix of step probabilities, and seeds.

A graph is given as a matrix, a product or a sum of those; entry (i, j) weighs the edge from i to
j. The layers between the factors of a product become inner rows after the vertices' own. A walker
crosses them within one step, so one kernel serves matrices, products and sums alike.
"""

from collections.abc import Mapping, Sequence
from functools import cached_property, reduce
from itertools import pairwise
from numbers import Integral
from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse

from clew.analytics.arrays import Array
from clew.analytics.matrices import path_weights, reciprocals
from clew.analytics.pagerank.kernels import KernelMatrix
from clew.errors import InputError
from clew.results.text import counted

Matrix: TypeAlias = sparse.sparray | sparse.spmatrix | Array

#: One set of seeds, as {vertex: weight} or a vector of weights, or a matrix with a set in each row.
Seeds: TypeAlias = Mapping[int, float] | Matrix


class Product:
    """A product of sparse factors that is never multiplied out.

    `Product(writes, writes.T, diagonal=False)` joins the papers that share an author. To weight
    one term of a sum, scale one of its factors.
    """

    def __init__(self, *factors: Matrix, diagonal: bool = True) -> None:
        self.factors = [_edge_weights(factor) for factor in factors]
        self.diagonal = diagonal
        shapes = [factor.shape for factor in self.factors]
        if not shapes or any(a[1] != b[0] for a, b in pairwise([*shapes, shapes[0]])):
            raise InputError(f"Matrices of the shapes {shapes} do not make a square matrix.")
        self.size: int = shapes[0][0]

    def left_out(self) -> Array:
        """The diagonal, if it is no part of the graph; else zeros."""
        return np.zeros(self.size) if self.diagonal else _diagonal(self.factors)

    def has_edges(self) -> Array:
        """Which vertices have a way out. Paths are counted, as weights may not cancel exactly."""
        patterns = [factor.sign() for factor in self.factors]
        loops = 0 if self.diagonal else _diagonal(patterns)
        return np.asarray(path_weights(patterns)[0] > loops)


Operator: TypeAlias = Matrix | Product | Sequence[Matrix | Product]


def _terms_of(operator: Operator) -> list[Product]:
    """Any operator as a sum of products. A list or tuple stands for the sum of its items."""
    items = operator if isinstance(operator, list | tuple) else [operator]
    terms = [item if isinstance(item, Product) else Product(item) for item in items]
    if len({term.size for term in terms}) != 1:
        raise InputError("A sum needs one or more terms, all with the same number of vertices.")
    return terms


def adjacency(
    tails: ArrayLike,
    heads: ArrayLike,
    weights: ArrayLike | None = None,
    *,
    size: int,
    directed: bool = True,
) -> sparse.csr_array:
    """The matrix of an edge list. Edges that join the same pair add up; a loop counts once."""
    values = np.ones(np.shape(tails)) if weights is None else np.asarray(weights, np.float64)
    _check_weights(values, "Edge")
    matrix = sparse.csr_array((values, (tails, heads)), shape=(size, size))
    return matrix if directed else matrix + (matrix - sparse.diags_array(matrix.diagonal())).T


def _check_weights(weights: Array, owner: str) -> None:
    wrong = weights[~(np.isfinite(weights) & (weights >= 0))]
    if len(wrong):
        raise InputError(f"{owner} weights must be finite and not negative, but one is {wrong[0]}.")


def _edge_weights(matrix: Matrix) -> sparse.csr_array:
    weights = sparse.csr_array(matrix, dtype=np.float64, copy=True)
    _check_weights(weights.data, "Edge")
    weights.eliminate_zeros()
    return weights


def _diagonal(factors: Sequence[sparse.csr_array]) -> Array:
    if len(factors) == 1:
        return np.asarray(factors[0].diagonal())
    # Multiplied outwards from the narrowest layer, no partial product is wider than that layer.
    cut = min(range(1, len(factors)), key=lambda layer: factors[layer].shape[0])
    before = reduce(lambda product, factor: factor @ product, reversed(factors[:cut]))
    after = reduce(lambda product, factor: product @ factor, factors[cut:])
    return np.asarray(before.multiply(after.T).sum(axis=1))


class Walk:
    """A random walk over an operator. At a dead end the walker goes to the `seeds`, or `stay`s."""

    def __init__(self, operator: Operator, dead_ends: Literal["seeds", "stay"] = "seeds") -> None:
        if dead_ends not in ("seeds", "stay"):
            raise InputError(f"The rule for dead ends is 'seeds' or 'stay', not {dead_ends!r}.")
        terms = _terms_of(operator)
        self.size = terms[0].size
        onward = [path_weights(term.factors) for term in terms]
        with_loops = np.sum([weights[0] for weights in onward], axis=0)
        left_out = np.sum([term.left_out() for term in terms], axis=0)
        has_edges = np.any([term.has_edges() for term in terms], axis=0)
        #: The total weight of each vertex's outgoing edges.
        self.strengths: Array = np.where(has_edges, with_loops - left_out, 0.0)
        underflows = self.strengths[has_edges] < np.finfo(float).tiny
        if underflows.any() or not np.isfinite(with_loops).all():
            raise InputError("The edge weights span too wide a range to be added up.")
        #: The vertices that send their walkers back to the seeds.
        self.is_dead_end: Array = ~has_edges if dead_ends == "seeds" else np.zeros_like(has_edges)

        per_weight = reciprocals(self.strengths)
        loops = (~has_edges & ~self.is_dead_end) - left_out * per_weight
        matrix = _layered(terms, onward, per_weight, loops)
        self.rows: int = matrix.shape[0]
        #: Each row's steps out: for forward push and for smoothing.
        self.outgoing = KernelMatrix.of(matrix, np.arange(self.size, self.rows)[::-1])
        #: The most that float64 rounding can add to a residual of a vector that sums to 1.
        self.rounding = _rounding(matrix, terms, float(np.max(with_loops * per_weight, initial=1)))

    @cached_property
    def incoming(self) -> KernelMatrix:
        """Each row's steps in."""
        out = self.outgoing
        matrix = sparse.csc_array((out.weights, out.columns, out.starts), (self.rows, self.rows))
        return KernelMatrix.of(matrix.tocsr(), out.inner[::-1])


def _layered(
    terms: list[Product], onward: list[list[Array]], per_weight: Array, loops: Array
) -> sparse.csr_array:
    """Lay the factors out as blocks, scaled so that each inner row is a distribution too."""
    layers = 1 + sum(len(term.factors) - 1 for term in terms)
    blocks = np.full((layers, layers), None)
    blocks[0, 0] = sparse.diags_array(loops, format="csr")
    inner_layers = iter(range(1, layers))
    for term, weights in zip(terms, onward, strict=True):
        path = [0, *(next(inner_layers) for _ in term.factors[1:]), 0]
        for layer, factor in enumerate(term.factors):
            scale = reciprocals(weights[layer]) if layer else per_weight
            steps = factor.copy()
            steps.data *= weights[layer + 1][steps.indices]
            steps.data *= np.repeat(scale, np.diff(steps.indptr))
            block = path[layer], path[layer + 1]
            blocks[block] = steps if blocks[block] is None else blocks[block] + steps
    matrix = sparse.block_array(blocks, format="csr")
    matrix.eliminate_zeros()
    return matrix


def _rounding(matrix: sparse.csr_array, terms: list[Product], cancellation: float) -> float:
    """A sum of n terms is off by at most n roundings; taking a diagonal away magnifies that."""
    longest = np.diff(matrix.indptr).max(initial=0) + np.bincount(matrix.indices).max(initial=0)
    depth = max(len(term.factors) for term in terms)
    return float(2 * np.finfo(float).eps * (longest + 8) * depth * cancellation)


def each_of(vertices: ArrayLike, size: int) -> sparse.csr_array:
    """Seeds that give each of these vertices a vector of its own."""
    columns = np.asarray(vertices, np.int64)
    return sparse.csr_array(
        (np.ones(len(columns)), (np.arange(len(columns)), columns)), shape=(len(columns), size)
    )


def distributions(seeds: Seeds, size: int) -> sparse.csr_array:
    """The seeds as rows that sum to 1."""
    rows = sparse.csr_array(_as_rows(seeds, size), dtype=np.float64, copy=True)
    if rows.shape[1] != size:
        weights, vertices = counted(rows.shape[1], "weight"), counted(size, "vertex", "vertices")
        raise InputError(f"The seeds have {weights} for {vertices}.")
    _check_weights(rows.data, "Seed")
    rows.sum_duplicates()
    rows.eliminate_zeros()
    counts = np.diff(rows.indptr)
    if not counts.all():
        which = f" in row {counts.argmin()}" if len(counts) > 1 else ""
        raise InputError(f"At least one seed{which} needs a weight above 0.")
    # Dividing by the largest weight first keeps the sum from overflowing.
    for combine in (np.maximum, np.add):
        rows.data /= np.repeat(combine.reduceat(rows.data, rows.indptr[:-1]), counts)
    return rows


def _as_rows(seeds: Seeds, size: int) -> Matrix:
    if sparse.issparse(seeds):
        rows = sparse.csr_array(seeds)
        return rows.reshape(1, -1) if rows.ndim == 1 else rows
    if not isinstance(seeds, Mapping):
        return np.atleast_2d(seeds)
    for vertex in seeds:
        if not (isinstance(vertex, Integral) and 0 <= int(vertex) < size):
            raise InputError(f"The seed {vertex!r} is no vertex of the graph.")
    weights = np.array(list(seeds.values()), np.float64)
    return sparse.csr_array((weights, list(seeds), [0, len(seeds)]), shape=(1, size))
