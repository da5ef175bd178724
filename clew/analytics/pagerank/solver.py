"""Personalized PageRank vectors, smoothed features and forward push, each with an error bound."""

import math
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, TypeVar

import numba
import numpy as np
from numpy.typing import DTypeLike
from scipy import sparse

from clew.analytics.arrays import Array
from clew.analytics.pagerank.kernels import (
    AT_DEAD_ENDS,
    CACHE_LINE,
    CHANGE,
    LANES,
    MASS,
    PEAK,
    KernelMatrix,
    forward_push,
    sweep,
)
from clew.analytics.pagerank.walk import Matrix, Seeds, Walk, distributions
from clew.errors import ClewError, InputError
from clew.results.text import counted

DAMPING = 0.85
TOLERANCE = 1e-6
SMOOTHING_TOLERANCE = 1e-4
LEAST_THRESHOLD = 1e-15
#: The relative error of giving a result as float32, with room for the float64 sums behind it.
OUTPUT_ROUNDING = 7e-8
#: A residual that rounding alone keeps up in float32.
FLOAT32_NOISE = 3e-7
LEAST_TOLERANCE = 1e-7
MOST_DAMPING = 0.999
#: Fewer threads are used where their blocks together would take more bytes than this.
WORKING_MEMORY = 2**31
CORES: int = numba.config.NUMBA_NUM_THREADS  # type: ignore[attr-defined]

Values = TypeVar("Values")


@dataclass(frozen=True)
class Scores(Generic[Values]):
    """The vectors of the seeds' `rows`, one in each row of `values`, as float32.

    `values[i]` is at most `errors[i]` from the exact vector, summed over all vertices.
    """

    rows: slice
    values: Values
    errors: Array


def pagerank(
    walk: Walk,
    seeds: Seeds,
    *,
    damping: float = DAMPING,
    tolerance: float = TOLERANCE,
    threads: int | None = None,
) -> Scores[Array]:
    """One vector for each set of seeds, in a dense matrix."""
    starts = distributions(seeds, walk.size)
    values, errors = np.empty(starts.shape, np.float32), np.empty(starts.shape[0])
    parts = pagerank_blocks(walk, starts, damping=damping, tolerance=tolerance, threads=threads)
    for part in parts:
        values[part.rows], errors[part.rows] = part.values, part.errors
    return Scores(slice(0, len(errors)), values, errors)


def pagerank_blocks(
    walk: Walk,
    seeds: Seeds,
    *,
    damping: float = DAMPING,
    tolerance: float = TOLERANCE,
    threads: int | None = None,
) -> Iterator[Scores[Array]]:
    """The same vectors in order, up to 32 at a time, in memory that does not grow with them."""
    _check_settings(damping, tolerance)
    starts = distributions(seeds, walk.size)
    solve = partial(_solve, walk, starts, damping, tolerance)
    return _in_blocks(solve, starts.shape[0], walk, threads)


def sparse_pagerank(
    walk: Walk, seeds: Seeds, *, keep: int, **settings: Any
) -> Scores[sparse.csr_array]:
    """Each vector's `keep` largest entries, in a CSR matrix. The errors count what was cut."""
    if keep < 1:
        raise InputError(f"At least 1 entry of each vector must be kept, not {keep}.")
    parts = [_largest(part, keep) for part in pagerank_blocks(walk, seeds, **settings)]
    nothing = sparse.csr_array((0, walk.size), dtype=np.float32)
    values = sparse.vstack([nothing, *(part.values for part in parts)], format="csr")
    errors = np.concatenate([[], *(part.errors for part in parts)])
    return Scores(slice(0, len(errors)), values, errors)


def _solve(
    walk: Walk, starts: sparse.csr_array, damping: float, tolerance: float, rows: slice
) -> Scores[Array]:
    seeds = starts[rows]
    vertices = np.unique(seeds.indices)
    block = _VectorBlock(walk, walk.incoming, damping, vertices, seeds[:, vertices].toarray().T)
    mass = np.ones(block.width)

    def residuals() -> Iterator[Array]:
        # As many walkers restart as the last sweep lost. That renormalises at no cost: only the
        # vector's scale is left to drift. A sweep leaves unaccounted what its own changes would
        # pass on, along edges and through restarts.
        restarting = 1 - damping + damping * (seeds @ walk.is_dead_end)
        while True:
            totals = block.sweep(restarting)
            mass[:], before = totals[MASS], restarting
            restarting = (1 - damping) * mass + damping * totals[AT_DEAD_ENDS]
            yield (damping * totals[CHANGE] + abs(restarting - before)) / mass

    errors = block.converge(residuals(), tolerance - OUTPUT_ROUNDING) + OUTPUT_ROUNDING
    values = np.empty((walk.size, block.width), np.float32)
    np.multiply(block.values[: walk.size, : block.width], 1 / mass, out=values)
    # Taking a product's diagonal away can leave a score a rounding below zero.
    return Scores(rows, np.maximum(values, 0, out=values).T, errors)


def _largest(scores: Scores[Array], keep: int) -> Scores[sparse.csr_array]:
    values = np.ascontiguousarray(scores.values)
    count, size = values.shape
    keep = min(keep, size)
    columns = np.sort(np.argpartition(values, size - keep)[:, size - keep :])
    kept = np.take_along_axis(values, columns, axis=1)
    cut = values.sum(axis=1, dtype=np.float64) - kept.sum(axis=1, dtype=np.float64)
    matrix = sparse.csr_array(
        (kept.ravel(), columns.ravel(), keep * np.arange(count + 1)), shape=values.shape
    )
    matrix.eliminate_zeros()
    return Scores(scores.rows, matrix, scores.errors + cut)


@dataclass(frozen=True)
class Smoothed:
    """The features' `columns`, smoothed, as float32. No entry of column j is `errors[j]` off."""

    columns: slice
    values: Array
    errors: Array


def smooth(
    walk: Walk,
    features: Matrix,
    *,
    damping: float = DAMPING,
    tolerance: float = SMOOTHING_TOLERANCE,
    threads: int | None = None,
) -> Smoothed:
    """Each vertex's features, averaged with the weights of its own PageRank vector.

    It equals `pagerank(walk, each_of(all vertices)).values @ features`, at the cost of one solve
    for each feature instead of one for each vertex. `tolerance` is a share of a column's peak.
    """
    parts = smooth_blocks(walk, features, damping=damping, tolerance=tolerance, threads=threads)
    values, errors = np.empty(features.shape, np.float32), np.empty(features.shape[1])
    for part in parts:
        values[:, part.columns], errors[part.columns] = part.values, part.errors
    return Smoothed(slice(0, len(errors)), values, errors)


def smooth_blocks(
    walk: Walk,
    features: Matrix,
    *,
    damping: float = DAMPING,
    tolerance: float = SMOOTHING_TOLERANCE,
    threads: int | None = None,
) -> Iterator[Smoothed]:
    """The same columns in order, up to 32 at a time."""
    _check_settings(damping, tolerance)
    if features.ndim != 2 or features.shape[0] != walk.size:
        vertices = counted(walk.size, "vertex", "vertices")
        raise InputError(f"Features of shape {features.shape} do not fit {vertices}.")
    table: Any = sparse.csc_array(features) if sparse.issparse(features) else features
    tolerance -= OUTPUT_ROUNDING

    # A walker at a dead end restarts at its own vertex. That is the same as losing it, and
    # dividing by the share of walkers not lost, which is at least 1 - damping.
    kept, kept_error = np.ones((1, 1)), np.zeros(1)
    if walk.is_dead_end.any():
        tolerance *= (1 - damping) / 4
        kept, kept_error = _solve_transposed(walk, np.ones((walk.size, 1)), damping, tolerance)

    def solve(columns: slice) -> Smoothed:
        part = table[:, columns]
        part = np.array(part.toarray() if sparse.issparse(part) else part, np.float64)
        if not np.isfinite(part).all():
            raise InputError("Features must be finite numbers.")
        peaks = abs(part).max(axis=0)
        part /= np.where(peaks > 0, peaks, 1)
        values, errors = _solve_transposed(walk, part, damping, tolerance)
        values *= peaks
        values /= kept
        errors = (errors + kept_error) / kept.min() + OUTPUT_ROUNDING
        return Smoothed(columns, values.astype(np.float32), errors * peaks)

    return _in_blocks(solve, features.shape[1], walk, threads)


def _solve_transposed(
    walk: Walk, features: Array, damping: float, tolerance: float
) -> tuple[Array, Array]:
    block = _VectorBlock(walk, walk.outgoing, damping, np.arange(walk.size), features)

    def residuals() -> Iterator[Array]:
        while True:
            yield damping * block.sweep(1 - damping)[PEAK]

    errors = block.converge(residuals(), tolerance)
    return block.values[: walk.size, : block.width], errors


@dataclass(frozen=True)
class LocalScores:
    """The scores of the vertices reached. None is too high, and together they lack `error`."""

    vertices: Array
    values: Array
    error: float


def push(
    walk: Walk, seeds: Seeds, *, damping: float = DAMPING, threshold: float = 1e-7
) -> LocalScores:
    """Spread one set of seeds until no vertex has more than `threshold` per edge to pass on.

    However large the graph, about 1 / (threshold * (1 - damping)) edges are followed at most.
    """
    _check_settings(damping)
    if not LEAST_THRESHOLD <= threshold < 1:
        raise InputError(f"The threshold must be from {LEAST_THRESHOLD} to 1, not {threshold}.")
    if walk.rows > walk.size:
        raise InputError("Forward push needs a plain matrix. Use pagerank for a product.")
    start = distributions(seeds, walk.size)
    if start.shape[0] != 1:
        raise InputError(f"Forward push takes one set of seeds, not {start.shape[0]}.")

    scores, waiting = np.zeros((2, walk.size))
    sources = start.indices.astype(np.uint32)
    forward_push(
        walk.outgoing, sources, start.data, float(damping), float(threshold), scores, waiting
    )
    # This much of what still waits is sure to stay, so a hub's many neighbours all get a score.
    scores += (1 - damping) * waiting
    vertices = np.flatnonzero(scores)
    values = scores[vertices]
    error = abs(1 - values.sum()) + walk.rounding / (1 - damping)
    return LocalScores(vertices, values, float(error))


class ConvergenceError(ClewError):
    """The solver could not prove its result to be within the tolerance."""

    kind = "convergence"


def _check_settings(damping: float, tolerance: float = TOLERANCE) -> None:
    if not 0 <= damping <= MOST_DAMPING:
        raise InputError(f"The damping must be from 0 to {MOST_DAMPING}, not {damping}.")
    if not LEAST_TOLERANCE <= tolerance <= 1:
        raise InputError(f"The tolerance must be from {LEAST_TOLERANCE} to 1, not {tolerance}.")


class _VectorBlock:
    """Up to 32 systems x = damping * steps @ x + scale * source, side by side.

    `source` has a row for each of `vertices`, and is also the first guess.
    """

    def __init__(
        self, walk: Walk, steps: KernelMatrix, damping: float, vertices: Array, source: Array
    ) -> None:
        self.walk, self.steps, self.damping = walk, steps, float(damping)
        self.width = source.shape[1]
        self.source = np.zeros((len(vertices), LANES))
        self.source[:, : self.width] = source
        self.source_rows = np.full(walk.size, -1, np.int32)
        self.source_rows[vertices] = np.arange(len(vertices))
        self.values = _aligned_zeros(walk.rows, np.float32)
        self.values[vertices] = self.source
        self.sweeps = 0

    def sweep(self, scale: Array | float) -> Array:
        """Improve the values once, and return the kernel's totals."""
        scales, totals = np.zeros((1, LANES)), np.empty((4, LANES))
        scales[0, : self.width] = scale
        steps, dead, damping = self.steps, self.walk.is_dead_end, self.damping
        sweep(steps, dead, damping, self.source_rows, self.source, scales, self.values, totals)
        self.sweeps += 1
        return totals[:, : self.width]

    def converge(self, residuals: Iterator[Array], tolerance: float) -> Array:
        """Read `residuals`, which sweeps once for each, and return the lanes' error bounds.

        Sweeps in float32 do nearly all the work but prove nothing, so the last is in float64.
        """
        bounds = ((each + self.walk.rounding) / (1 - self.damping) for each in residuals)
        # The power method's worst case, with a wide margin.
        limit = 20 + 4 * math.log(tolerance * (1 - self.damping) / 2, max(self.damping, 0.1))
        self._approach(bounds, max(tolerance, FLOAT32_NOISE / (1 - self.damping)), limit / 2)
        rough, self.values = self.values, _aligned_zeros(self.walk.rows, np.float64)
        self.values[: self.walk.size] = rough[: self.walk.size]
        del rough
        while not (errors := next(bounds)).max() <= tolerance:
            if self.sweeps >= limit:
                raise ConvergenceError(
                    f"PageRank did not converge: after {counted(self.sweeps, 'sweep')} its error "
                    f"may be {errors.max():.2g}. Lower the damping or raise the tolerance."
                )
        return errors

    def _approach(self, bounds: Iterator[Array], tolerance: float, limit: float) -> None:
        """Sweep until the next sweep is likely to be enough, or float32 gets no further."""
        best, stalls = next(bounds).max(), 0
        while stalls < 3 and self.sweeps < limit:
            error = next(bounds).max()
            if error * min(1, error / best) <= 0.9 * tolerance:
                return
            best, stalls = (error, 0) if error < best else (best, stalls + 1)


def _aligned_zeros(rows: int, dtype: DTypeLike) -> Array:
    """A block whose rows start on cache lines, so that reading one takes as few as can be."""
    size = rows * LANES * np.dtype(dtype).itemsize
    memory = np.zeros(size + CACHE_LINE, np.uint8)
    start = -memory.ctypes.data % CACHE_LINE
    return memory[start : start + size].view(dtype).reshape(rows, LANES)


def _in_blocks(
    solve: Callable[[slice], Values], count: int, walk: Walk, threads: int | None
) -> Iterator[Values]:
    """Solve `count` systems 32 at a time and in order, one block on each thread.

    Only as many blocks are solved ahead as there are threads, which bounds the memory.
    """
    parts = [slice(start, min(start + LANES, count)) for start in range(0, count, LANES)]
    affordable = max(1, WORKING_MEMORY // (20 * LANES * max(walk.rows, 1)))
    threads = min(threads or min(CORES, affordable), len(parts))
    if threads <= 1:
        yield from map(solve, parts)
        return
    # It imports loky, which a question with one block does not need.
    from clew.parallel import map_ahead

    with ThreadPoolExecutor(threads, thread_name_prefix="pagerank") as pool:
        yield from map_ahead(pool, solve, parts, ahead=threads + 1)
