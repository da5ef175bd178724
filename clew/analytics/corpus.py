"""A source of documents as arrays: which sentence mentions which term, and the terms' types."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
from scipy import sparse

from clew.analytics.arrays import Array, Strings
from clew.analytics.matrices import binary, matrix_of, row_of
from clew.analytics.names import fold

WITHIN = 0.25
"""The weight of a mention that is only part of a longer one: "blood" in "blood pressure"."""


@dataclass(frozen=True)
class Corpus:
    """Term i is concept i of the source's structure. A document's sentences lie side by side."""

    mentions: sparse.csr_array
    """Sentences by terms: 1, or `WITHIN`."""
    sentence_keys: Strings
    sentence_documents: Array
    document_keys: Strings
    """Sorted."""
    document_dates: Strings
    """YYYY, YYYY-MM, YYYY-MM-DD or empty."""
    type_names: Strings
    types: sparse.csr_array
    """Types by terms: each term's own semantic types. It has at least one."""
    members: sparse.csr_array
    """The same with all their supertypes."""
    known_as: Strings
    """For each term, the keys of the wiki or ontology concepts that it stands for, one a line."""
    specificity: Array
    """How much each term says by itself: near 0 for filler, 1 for a name."""

    @property
    def size(self) -> int:
        """The number of terms."""
        return int(self.mentions.shape[1])

    @cached_property
    def occurrences(self) -> sparse.csr_array:
        """Sentences by terms: 1 for any mention."""
        return binary(self.mentions)

    @cached_property
    def postings(self) -> sparse.csr_array:
        """Terms by sentences: the transpose of `mentions`, with sorted indices."""
        return self.mentions.T.tocsr()

    @cached_property
    def frequencies(self) -> Array:
        """How many sentences mention each term."""
        counts: Array = np.diff(self.postings.indptr)
        return counts

    @cached_property
    def grouping(self) -> sparse.csr_array:
        """Documents by sentences."""
        count = len(self.sentence_documents)
        cells = np.ones(count, np.float32), (self.sentence_documents, np.arange(count))
        return sparse.csr_array(cells, shape=(len(self.document_keys), count))

    def sentences_of(self, term: int) -> Array:
        return row_of(self.postings, term)

    def shared_sentences(self, one: int, other: int) -> Array:
        return np.intersect1d(self.sentences_of(one), self.sentences_of(other), assume_unique=True)

    def count_documents(self, sentences: Array) -> int:
        return len(np.unique(self.sentence_documents[sentences]))

    def of_type(self, name: str) -> Array | None:
        """Which terms have a type or one of its subtypes. None if there is no such type."""
        wanted = fold(name)
        rows = [row for row, known in enumerate(self._folded_types) if known == wanted]
        return np.asarray(self.members[rows].sum(axis=0) > 0) if rows else None

    def merged(self, into: sparse.csr_array) -> Self:
        """`into` is terms by terms: 1 at the term that takes over the row's mentions and types."""
        mentions = (self.mentions @ into).minimum(1)
        specificity = np.zeros_like(self.specificity)
        np.maximum.at(specificity, into.indices, self.specificity)
        types, members = (binary((m @ into).sorted_indices()) for m in (self.types, self.members))
        return replace(
            self, mentions=mentions, types=types, members=members, specificity=specificity
        )

    def with_phrases(self, phrases: Sequence[Array], type_name: str) -> Self:
        """With one more term, of this type, for each list of sentences."""
        names = list(self.type_names)
        if type_name not in names:
            names.append(type_name)
        kinds = matrix_of([[names.index(type_name)]] * len(phrases), len(names)).T

        def widened(matrix: sparse.csr_array, columns: sparse.csr_array) -> sparse.csr_array:
            matrix = matrix.copy()
            matrix.resize(columns.shape[0], self.size)
            return sparse.hstack([matrix, columns], format="csr")

        return replace(
            self,
            mentions=widened(self.mentions, matrix_of(phrases, len(self.sentence_keys)).T),
            type_names=Strings.of(names),
            types=widened(self.types, kinds),
            members=widened(self.members, kinds),
            specificity=np.append(self.specificity, np.ones(len(phrases), np.float32)),
            known_as=Strings.of([*self.known_as, *[""] * len(phrases)]),
        )

    @cached_property
    def _folded_types(self) -> list[str]:
        return [fold(name) for name in self.type_names]
