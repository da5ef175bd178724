"""A bag-of-words space: the vectors of some texts, and the way to project others beside them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, Self, get_args

import numpy as np
from scipy import sparse
from xxhash import xxh3_64_intdigest

from clew.analytics.arrays import Array, Bundle, Strings
from clew.analytics.matrices import row_blocks, rows_in, rows_of, stacked, transposed, unit_rows
from clew.analytics.text.words import Analyzer
from clew.errors import InputError, check_choice
from clew.mapped import counts_of

Weighting = Literal["binary", "tf", "tfidf", "log-tfidf"]
"""`log-tfidf` takes 1 + log(count) for the count, which suits long texts."""


@dataclass(frozen=True)
class Vocabulary:
    """The terms of a space: found by their stems, shown by their commonest words."""

    words: Strings
    hashes: Array
    """The sorted 64-bit hashes of the terms' stems, which can be searched where they are mapped."""
    columns: Array
    """The term of each hash."""

    @classmethod
    def of(cls, stems: Sequence[str], words: Sequence[str]) -> Self:
        hashes = _hashes(stems)
        order = np.argsort(hashes)
        return cls(Strings.of(words), hashes[order], order.astype(np.int32))

    def __len__(self) -> int:
        return len(self.columns)

    def find(self, stems: Sequence[str]) -> Array:
        """The number of each term, or -1. An n-gram's stems have spaces between them."""
        if not len(self):
            return np.full(len(stems), -1, np.int32)
        hashes = _hashes(stems)
        positions = np.minimum(np.searchsorted(self.hashes, hashes), len(self) - 1)
        return np.where(self.hashes[positions] == hashes, self.columns[positions], -1)


def _hashes(stems: Sequence[str]) -> Array:
    return np.fromiter(map(xxh3_64_intdigest, map(str.encode, stems)), np.uint64, len(stems))


@dataclass(frozen=True)
class TextSpace:
    analyzer: Analyzer
    vocabulary: Vocabulary
    idf: Array
    vectors: sparse.csr_array
    """Texts by terms, float32, with sorted indices. A row has length 1 or is empty."""
    postings: sparse.csr_array
    """The transpose of `vectors`."""
    max_ngram: int
    weighting: Weighting
    cut: float

    @classmethod
    def fit(
        cls,
        texts: Iterable[str],
        language: str | Analyzer | None,
        *,
        max_ngram: int = 1,
        min_frequency: int = 1,
        min_ngram_frequency: int = 2,
        weighting: Weighting = "tfidf",
        cut: float = 0.0,
    ) -> Self:
        """Read the texts once. Give an `Analyzer` for other stop words or for no stemming.

        The minimum frequencies count uses in all texts together. `cut` is the share of each
        vector's total weight that may be dropped, lowest weights first.
        """
        # Imported here because opening a space and projecting into it need no numba.
        from clew.analytics.text.scanner import count_terms

        check_choice("weighting", weighting, get_args(Weighting))
        if not 0 <= cut < 1:
            raise InputError(f"The weight cut-off is a share from 0 to below 1, not {cut}.")
        analyzer = language if isinstance(language, Analyzer) else Analyzer(language)
        min_ngram_frequency = max(min_frequency, min_ngram_frequency)
        matrix, stems, words = count_terms(texts, analyzer, max_ngram, min_ngram_frequency)
        if min_frequency > 1:
            kept = np.flatnonzero(matrix.sum(axis=0) >= min_frequency).tolist()
            matrix = matrix[:, kept]
            stems, words = [stems[i] for i in kept], [words[i] for i in kept]
        idf = np.log(matrix.shape[0] / counts_of(matrix.indices, len(stems))).astype(np.float32)
        blocks = (rows_in(matrix, rows) for rows in row_blocks(matrix.indptr))
        # Transposing twice is the quickest way to sort the indices.
        weighted = (weigh(block, idf, weighting, cut).T.tocsr().T.tocsr() for block in blocks)
        matrix = stacked(weighted, np.float32)
        postings = transposed(matrix)
        vocabulary = Vocabulary.of(stems, words)
        return cls(analyzer, vocabulary, idf, matrix, postings, max_ngram, weighting, cut)

    def to_bundle(self) -> Bundle:
        return Bundle.of(self)

    @classmethod
    def from_bundle(cls, bundle: Bundle) -> Self:
        flat = bundle.flat
        if "settings" in flat:  # The layout of format 1, which users may have saved.
            words = {"data": flat["term_words_data"], "offsets": flat["term_words_offsets"]}
            lookup = {
                "words": words,
                "hashes": flat["term_hashes"],
                "columns": flat["term_columns"],
            }
            flat = flat | flat["settings"] | {"vocabulary": lookup}
            for name in ("vectors", "postings"):
                parts = [flat[f"{name}_{part}"] for part in ("data", "indices", "indptr")]
                flat[name] = {"parts": parts, "shape": flat[f"{name}_shape"].tolist()}
        return Bundle(flat).model(cls)

    def project(self, texts: Iterable[str]) -> sparse.csr_array:
        """Vectors for new texts, with this space's terms and IDF. Other terms are left out."""
        return weigh(self.count(texts), self.idf, self.weighting, self.cut)

    def count(self, texts: Iterable[str]) -> sparse.csr_array:
        """How often each new text holds each term."""
        rows = [self._terms(text) for text in texts]
        offsets = np.cumsum([0, *map(len, rows)], dtype=np.int32)
        columns = np.concatenate([np.empty(0, np.int32), *rows])
        shape = (len(rows), len(self.vocabulary))
        counts = sparse.csr_array((np.ones(len(columns), np.float32), columns, offsets), shape)
        counts.sum_duplicates()
        return counts

    def word(self, term: int) -> str:
        """A term as people write it: the commonest form of each of its stems."""
        return self.vocabulary.words[term]

    def _terms(self, text: str) -> Array:
        stems = self.analyzer.tokens(text)
        ngrams = [
            " ".join(stems[start : start + size])
            for size in range(2, self.max_ngram + 1)
            for start in range(len(stems) - size + 1)
        ]
        terms = self.vocabulary.find(stems + ngrams)
        return terms[terms >= 0]


def weigh(
    counts: sparse.csr_array, idf: Array, weighting: Weighting, cut: float
) -> sparse.csr_array:
    """Unit vectors, written over `counts`."""
    vectors = counts.astype(np.float32, copy=False)
    if weighting == "binary":
        vectors.data[:] = 1
    if weighting == "log-tfidf":
        vectors.data = 1 + np.log(vectors.data)
    if weighting in ("tfidf", "log-tfidf"):
        vectors.data *= idf[vectors.indices]
    if cut:
        _cut_low_weights(vectors, cut)
    vectors.eliminate_zeros()
    return unit_rows(vectors)


def _cut_low_weights(vectors: sparse.csr_array, share: float) -> None:
    """Zero each row's lowest weights, as many as sum to at most `share` of the row."""
    rows = rows_of(vectors)
    order = np.lexsort((vectors.indices, vectors.data, rows))
    running = np.concatenate([[0], np.cumsum(vectors.data[order], dtype=np.float64)])
    before, totals = running[vectors.indptr[:-1]], np.diff(running[vectors.indptr])
    vectors.data[order[running[1:] - before[rows] <= share * totals[rows]]] = 0
