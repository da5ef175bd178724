"""A bag-of-words space: the vectors of some texts, and the way to project others beside them."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy import sparse

from clew.analytics.arrays import Array
from clew.analytics.text.vocabulary import Vocabulary
from clew.analytics.text.weights import (
    Weighting,
    check_weighting,
    inverse_document_frequency,
    weigh,
)
from clew.analytics.text.words import Analyzer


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

        The least frequencies count uses in all texts together. `cut` is the share of each
        vector's total weight that may be dropped, lowest weights first.
        """
        # Imported here because opening a space and projecting into it need no compiler.
        from clew.analytics.text.counts import count_ngrams, count_words
        from clew.analytics.text.scanner import Scanner, Tokens

        check_weighting(weighting, cut)
        analyzer = language if isinstance(language, Analyzer) else Analyzer(language)
        scanner = Scanner(analyzer)
        if max_ngram > 1:
            least = max(min_frequency, min_ngram_frequency)
            counts = count_ngrams(scanner, Tokens.join(scanner.read(texts)), max_ngram, least)
        else:
            counts = count_words(scanner, scanner.read(texts))
        matrix, stems, words = counts.at_least(min_frequency)
        del scanner, counts
        idf = inverse_document_frequency(matrix)
        matrix = weigh(matrix, idf, weighting, cut)
        # Transposing twice is the quickest way to sort the indices.
        postings = matrix.T.tocsr()
        del matrix
        matrix = postings.T.tocsr()
        vocabulary = Vocabulary.of(stems, words)
        return cls(analyzer, vocabulary, idf, matrix, postings, max_ngram, weighting, cut)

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
        runs = [
            " ".join(stems[start : start + size])
            for size in range(2, self.max_ngram + 1)
            for start in range(len(stems) - size + 1)
        ]
        terms = self.vocabulary.find(stems + runs)
        return terms[terms >= 0]
