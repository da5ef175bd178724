"""Building the models: the concordance, and word vectors from the words' mutual information.

Answering a question needs nothing here, and so no compiler.
"""

from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from scipy import linalg, sparse

from clew.analytics.arrays import Array
from clew.analytics.matrices import top_k, unit
from clew.analytics.relatedness.best import WordVectors
from clew.analytics.relatedness.concordance import Concordance
from clew.analytics.text import TextSpace
from clew.analytics.text.scanner import Scanner, Tokens
from clew.compiled import fastmath_kernel, kernel
from clew.parallel import cores

MOST_WORDS = 50_000
MOST_DIMENSIONS = 256
LEAST_USES = 3
REACH = 10
SMOOTHING = 0.1
LEAST_INFORMATION = 0.8
EIGENVALUE_POWER = 0.3
ROUNDS = 3
WORDS_PER_DIMENSION = 60
_BLOCK = 1024


def build_concordance(texts: Iterable[str], space: TextSpace) -> Concordance:
    """`texts` are the space's own, in its order. Its terms are the ones used here."""
    scanner = Scanner(space.analyzer)
    tokens = Tokens.join(scanner.read(texts))
    # Half the range, so that adding a window's width cannot overflow.
    dtype = np.int32 if len(tokens.stems) < 2**30 else np.int64
    positions = np.empty(len(tokens.stems), dtype)
    terms = space.vocabulary.find(scanner.stems())
    bounds = _invert(tokens.stems, terms, len(space.vocabulary), positions)
    return Concordance(positions[: bounds[-1]], bounds, tokens.offsets.astype(dtype))


def learn_word_vectors(space: TextSpace, concordance: Concordance) -> WordVectors:
    uses = np.diff(concordance.bounds)
    terms = top_k(np.where(uses >= LEAST_USES, uses, 0), MOST_WORDS)
    rows = np.full(len(uses), -1, np.int32)
    rows[terms] = np.arange(len(terms))
    dimensions = min(MOST_DIMENSIONS, max(len(terms) // WORDS_PER_DIMENSION, 8), len(terms))
    vectors = np.zeros((len(terms), dimensions), np.float32)
    if dimensions:
        blocks = mutual_information(concordance, terms, rows)
        values, vectors = leading_eigenvectors(blocks, dimensions)
        vectors = unit(np.ascontiguousarray(vectors) * np.maximum(values, 0) ** EIGENVALUE_POWER)
    return WordVectors.centred(space, rows, vectors)


def mutual_information(
    concordance: Concordance, terms: Array, rows: Array
) -> list[sparse.csr_array]:
    """The log of how much more often than by chance two terms occur close, in blocks of rows.

    The matrix is symmetric. Its low values, which are most, are dropped. So is its diagonal,
    which would push apart synonyms that never meet.
    """
    positions, bounds, starts = concordance.positions, concordance.bounds, concordance.starts
    uses = np.diff(bounds)
    words = np.full(concordance.size, -1, np.int32)
    words[positions] = np.repeat(rows, uses)
    near = [concordance.chance_of_near(distance) for distance in range(REACH + 1)]
    chance = np.diff(near) @ (1 / np.arange(1, REACH + 1))
    roots = (uses[terms] * chance**0.5).astype(np.float32)

    def block(first: int) -> sparse.csr_array:
        span = slice(first, first + _BLOCK)
        counts, columns, offsets = _count_neighbours(
            words, positions, bounds, starts, terms[span], REACH, len(terms)
        )
        expected = np.repeat(roots[span], np.diff(offsets)) * roots[columns]
        information = np.log((counts + SMOOTHING) / (expected + SMOOTHING))
        information[information < LEAST_INFORMATION] = 0
        matrix = sparse.csr_array((information, columns, offsets), (len(offsets) - 1, len(terms)))
        matrix.eliminate_zeros()
        return matrix.copy()  # The copy frees the memory that the dropped values took.

    with ThreadPoolExecutor(cores()) as pool:
        return list(pool.map(block, range(0, len(terms), _BLOCK)))


def leading_eigenvectors(blocks: list[sparse.csr_array], count: int) -> tuple[Array, Array]:
    """The highest eigenvalues of a symmetric matrix and their vectors, by subspace iteration."""
    size = blocks[0].shape[1]

    def times(dense: Array) -> Array:
        dense = np.ascontiguousarray(dense)
        with ThreadPoolExecutor(cores()) as pool:
            parts = pool.map(lambda b: _multiply(b.data, b.indices, b.indptr, dense), blocks)
            return np.concatenate(list(parts))

    shape = size, min(size, count + max(count // 4, 8))
    product = times(np.random.default_rng(0).standard_normal(shape, np.float32))
    for _ in range(ROUNDS):
        basis = linalg.qr(product, mode="economic", overwrite_a=True, check_finite=False)[0]
        product = times(basis)
    values, rotation = np.linalg.eigh(basis.T @ product)
    highest = np.argsort(-values)[:count]
    return values[highest], unit((product @ rotation[:, highest]).T).T


@kernel
def _invert(stems: Array, term_of_stem: Array, width: int, positions: Array) -> Array:
    """Fill `positions` term by term and return each term's bounds. The term -1 is left out."""
    bounds = np.zeros(width + 2, np.int64)
    for stem in stems:
        if term_of_stem[stem] >= 0:
            bounds[term_of_stem[stem] + 2] += 1
    bounds = np.cumsum(bounds)
    for position, stem in enumerate(stems):
        term = term_of_stem[stem]
        if term >= 0:
            positions[bounds[term + 1]] = position
            bounds[term + 1] += 1
    return bounds[:-1]


@kernel
def _count_neighbours(
    words: Array,
    positions: Array,
    bounds: Array,
    starts: Array,
    terms: Array,
    reach: int,
    width: int,
) -> tuple[Array, Array, Array]:
    """For each of `terms`, the other words within `reach` in its text, counting 1 / distance.

    `words` has a number below `width`, or -1, at each position. Returns CSR data, indices, offsets.
    """
    capacity = np.minimum(2 * reach * (bounds[terms + 1] - bounds[terms]), width).sum() + 1
    counts, columns = np.empty(capacity, np.float32), np.empty(capacity, np.int32)
    offsets = np.zeros(len(terms) + 1, np.int32)
    row_counts = np.zeros(width, np.float32)
    size = 0
    for row, term in enumerate(terms):
        for position in positions[bounds[term] : bounds[term + 1]]:
            text = np.searchsorted(starts, position, side="right") - 1
            for other in range(
                max(position - reach, starts[text]), min(position + reach + 1, starts[text + 1])
            ):
                word = words[other]
                if word >= 0 and word != words[position]:
                    columns[size] = word
                    size += row_counts[word] == 0
                    row_counts[word] += np.float32(1) / np.float32(abs(other - position))
        for entry in range(offsets[row], size):
            counts[entry] = row_counts[columns[entry]]
            row_counts[columns[entry]] = 0
        offsets[row + 1] = size
    return counts[:size], columns[:size], offsets


@fastmath_kernel
def _multiply(data: Array, indices: Array, offsets: Array, dense: Array) -> Array:
    """A CSR matrix times a dense one, four entries at a time so that their reads overlap."""
    product = np.zeros((len(offsets) - 1, dense.shape[1]), np.float32)
    for row in range(len(product)):
        out, first, end = product[row], offsets[row], offsets[row + 1]
        rest = end - (end - first) % 4
        for i in range(first, rest, 4):
            a, b, c, d = data[i], data[i + 1], data[i + 2], data[i + 3]
            p, q = dense[indices[i]], dense[indices[i + 1]]
            r, s = dense[indices[i + 2]], dense[indices[i + 3]]
            for k in range(len(out)):
                out[k] += a * p[k] + b * q[k] + c * r[k] + d * s[k]
        for i in range(rest, end):
            a, p = data[i], dense[indices[i]]
            for k in range(len(out)):
                out[k] += a * p[k]
    return product
