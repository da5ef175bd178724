"""Top-k, and small operations on matrices. The sparse ones are CSR."""

from collections.abc import Collection, Iterable, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import DTypeLike
from scipy import sparse

from clew.analytics.arrays import Array, ranges
from clew.mapped import BLOCK, Spool, counts_of, large_zeros

_STRIDE = 16


def top_k(scores: Array, k: int) -> Array:
    """The indices of the k highest scores above 0, best first. The lower index wins a tie."""
    if k < 1:
        return np.empty(0, np.intp)
    indices = _candidates(scores, k)
    if len(indices) > k:
        values = scores[indices]
        indices = indices[values >= np.partition(values, -k)[-k]]
    return indices[np.argsort(-scores[indices], kind="stable")[:k]]


def _candidates(scores: Array, k: int) -> Array:
    """A threshold from a sample spares a partition of all the scores."""
    sample, rank = scores[::_STRIDE], 2 * k // _STRIDE + 16
    if len(sample) > 4 * rank and (floor := np.sort(sample)[-rank]) > 0:
        indices = np.flatnonzero(scores >= floor)
        if len(indices) >= k:
            return indices
    return np.flatnonzero(scores > 0)


def matrix_of(rows: Sequence[Collection[int] | Array] | Array, width: int) -> sparse.csr_array:
    """Ones in the columns that each row lists."""
    offsets = np.cumsum([0, *map(len, rows)], dtype=np.int32)
    columns = np.array([column for row in rows for column in row], np.int32)
    cells = np.ones(len(columns), np.float32), columns, offsets
    return sparse.csr_array(cells, shape=(len(rows), width))


def link_matrix(tails: Array, heads: Array, size: int) -> sparse.csr_array:
    """True where an edge leads from the row to the column."""
    return sparse.csr_array((np.ones(len(tails), bool), (tails, heads)), shape=(size, size))


def row_blocks(offsets: Array) -> list[slice]:
    """Ranges of the rows of a matrix, each with about a block of values. There is at least one."""
    cuts = np.searchsorted(offsets, np.arange(BLOCK, offsets[-1], BLOCK, dtype=offsets.dtype))
    size = len(offsets) - 1
    return [slice(*ends) for ends in pairwise([0, *np.unique(cuts[cuts < size]).tolist(), size])]


def rows_in(matrix: sparse.csr_array, rows: slice) -> sparse.csr_array:
    """Like `matrix[rows]`, and much quicker. It may share the values."""
    offsets = matrix.indptr[rows.start : rows.stop + 1]
    cells = slice(offsets[0], offsets[-1])
    parts = matrix.data[cells], matrix.indices[cells], offsets - offsets[0]
    return sparse.csr_array(parts, shape=(len(offsets) - 1, matrix.shape[1]))


def stacked(blocks: Iterable[sparse.csr_array], dtype: DTypeLike) -> sparse.csr_array:
    """One below the other, and as wide as the widest. A large one is mapped."""
    values, columns, lengths, width = Spool(dtype), Spool(np.int32), [], 0
    for block in blocks:
        values.append(block.data)
        columns.append(block.indices)
        lengths.append(np.diff(block.indptr))
        width = max(width, block.shape[1])
    offsets = offsets_of(np.concatenate(lengths))
    return sparse.csr_array((values.array(), columns.array(), offsets), (len(offsets) - 1, width))


def transposed(matrix: sparse.csr_array) -> sparse.csr_array:
    """With sorted indices. A large one is mapped."""
    if matrix.nnz <= BLOCK:
        return matrix.T.tocsr()
    offsets = offsets_of(counts_of(matrix.indices, matrix.shape[1]))
    values, rows = large_zeros(matrix.nnz, matrix.dtype), large_zeros(matrix.nnz, np.int32)
    free = offsets[:-1].astype(np.int64)
    for own in row_blocks(matrix.indptr):
        block = rows_in(matrix, own).T.tocsr()
        lengths = np.diff(block.indptr)
        positions = ranges(free, lengths)
        values[positions], rows[positions] = block.data, block.indices + own.start
        free += lengths
    return sparse.csr_array((values, rows, offsets), shape=matrix.shape[::-1])


def offsets_of(lengths: Array) -> Array:
    """Of rows with so many values. With longer integers, scipy would copy the columns too."""
    offsets = np.zeros(len(lengths) + 1, np.int32 if lengths.sum() < 2**31 else np.int64)
    np.cumsum(lengths, out=offsets[1:])
    return offsets


def summed_cells(
    cells: Sequence[tuple[Array, Array, Array]], shape: tuple[int, int]
) -> sparse.csr_array:
    """From lists of values, rows and columns, in single precision and with short indices."""
    values, rows, columns = map(np.concatenate, zip(*cells, strict=True))
    coordinates = rows.astype(np.int32), columns.astype(np.int32)
    return sparse.csr_array((values.astype(np.float32), coordinates), shape)


def binary(matrix: sparse.csr_array) -> sparse.csr_array:
    """1 for each stored value."""
    cells = np.ones(matrix.nnz, np.float32), matrix.indices, matrix.indptr
    return sparse.csr_array(cells, shape=matrix.shape, copy=True)


def row_of(matrix: sparse.csr_array, row: int) -> Array:
    """The columns in which a row has a value."""
    columns: Array = matrix.indices[matrix.indptr[row] : matrix.indptr[row + 1]]
    return columns


def rows_of(matrix: sparse.csr_array) -> Array:
    """The row of each stored value."""
    return np.repeat(np.arange(matrix.shape[0], dtype=np.int32), np.diff(matrix.indptr))


def cells_of(offsets: Array, rows: Array) -> tuple[Array, Array]:
    """Where the values of some rows are stored, and for each value an index into `rows`."""
    counts = offsets[rows + 1] - offsets[rows]
    return ranges(offsets[rows], counts), np.repeat(np.arange(len(rows)), counts)


def row_maxima(matrix: sparse.csr_array, values: Array) -> Array:
    """For each row, the highest of its columns' `values`. No row may be empty."""
    return np.asarray(np.maximum.reduceat(values[matrix.indices], matrix.indptr[:-1]))


def reciprocals(values: Array) -> Array:
    """1 / value, or 0 where the value is 0."""
    return np.asarray(np.divide(1, values, out=np.zeros_like(values), where=values > 0))


def path_weights(factors: Sequence[sparse.csr_array]) -> list[Array]:
    """For each layer of a product, first to last, the weight of all paths from it to the end."""
    weights = [np.ones(factors[-1].shape[1])]
    for factor in reversed(factors):
        weights.insert(0, factor @ weights[0])
    return weights


def strongest(matrix: sparse.csr_array, keep: int) -> sparse.csr_array:
    """Each row's `keep` largest positive entries. Of equal ones, the first stay."""
    matrix = sparse.csr_array(matrix, copy=True)
    matrix.sort_indices()
    sizes = np.diff(matrix.indptr)
    in_long_rows = np.flatnonzero(np.repeat(sizes > keep, sizes))
    sizes = sizes[sizes > keep]
    order = np.lexsort((-matrix.data[in_long_rows], np.repeat(np.arange(len(sizes)), sizes)))
    ranks = np.arange(len(order)) - np.repeat(np.cumsum(sizes) - sizes, sizes)
    matrix.data[in_long_rows[order[ranks >= keep]]] = 0
    matrix.data[matrix.data < 0] = 0
    matrix.eliminate_zeros()
    return matrix


def ranked_columns(matrix: sparse.csr_array) -> list[list[int]]:
    """Each row's columns, that of the largest entry first."""
    columns = matrix.indices[np.lexsort((-matrix.data, rows_of(matrix)))].tolist()
    return [columns[start:stop] for start, stop in pairwise(matrix.indptr.tolist())]


def unit(rows: Array) -> Array:
    """Dense rows, or one vector, scaled to length 1. A row of zeros stays as it is."""
    lengths = np.sqrt(np.einsum("...i,...i->...", rows, rows))[..., None]
    return rows / np.where(lengths > 0, lengths, 1)


def unit_rows(matrix: sparse.csr_array) -> sparse.csr_array:
    """Like `unit` for a sparse matrix, and in place."""
    sizes = np.diff(matrix.indptr)
    filled = sizes > 0
    lengths = np.sqrt(np.add.reduceat(np.square(matrix.data), matrix.indptr[:-1][filled]))
    matrix.data /= np.repeat(np.where(lengths > 0, lengths, 1), sizes[filled])
    return matrix
