"""A source of documents as arrays: which sentence mentions which term, and the terms' types."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
from scipy import sparse

from clew.analytics.arrays import Array, Strings
from clew.analytics.matrices import binary, matrix_of, row_of, rows_of, summed_cells
from clew.analytics.mentions import ABOUT, WITHIN, Mentions
from clew.analytics.names import fold
from clew.analytics.splices import Splice

PHRASE = "Phrase"
"""The type of a term that is no name."""
WITHIN_WEIGHT = 0.25
"""The weight of a mention that is only part of a longer one: "blood" in "blood pressure"."""


@dataclass(frozen=True)
class Corpus:
    """Term i is concept i of the source's structure. A document's sentences lie side by side."""

    table: Mentions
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
        return len(self.specificity)

    @cached_property
    def mentions(self) -> sparse.csr_array:
        """Sentences by terms: 1, or `WITHIN_WEIGHT`. A sentence's mere subject has 0."""
        table = self.table.where(self.table.roles != ABOUT)
        weights = np.where(table.roles == WITHIN, np.float32(WITHIN_WEIGHT), np.float32(1))
        return self._matrix(table, weights).minimum(1)

    @cached_property
    def evidence(self) -> sparse.csr_array:
        """Terms by sentences: 1 where the sentence mentions the term or is about it."""
        return self._matrix(self.table, np.ones(len(self.table.terms), np.float32)).T.tocsr()

    def _matrix(self, table: Mentions, values: Array) -> sparse.csr_array:
        cells = values, (table.sentences, table.terms)
        return sparse.csr_array(cells, shape=(len(self.sentence_keys), self.size))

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

    def has_type(self, name: str) -> Array:
        """Like `of_type`, for one that no term need have."""
        found = self.of_type(name)
        return np.zeros(self.size, bool) if found is None else found

    def sentences_of(self, term: int) -> Array:
        return row_of(self.postings, term)

    def shared_sentences(self, one: int, other: int) -> Array:
        """Those that mention each, or are about it."""
        own, others = row_of(self.evidence, one), row_of(self.evidence, other)
        shared: Array = np.intersect1d(own, others, assume_unique=True)
        return shared

    def count_documents(self, sentences: Array) -> int:
        return len(np.unique(self.sentence_documents[sentences]))

    def of_type(self, name: str) -> Array | None:
        """Which terms have a type or one of its subtypes. None if there is no such type."""
        wanted = _type_key(name)
        rows = [row for row, known in enumerate(self._folded_types) if known == wanted]
        return np.asarray(self.members[rows].sum(axis=0) > 0) if rows else None

    def merged(self, into: sparse.csr_array) -> Self:
        """`into` is terms by terms: 1 at the term that takes over the row's mentions and types."""
        table = self.table.renumbered(into.indices)
        specificity = np.zeros_like(self.specificity)
        np.maximum.at(specificity, into.indices, self.specificity)
        types, members = (binary((m @ into).sorted_indices()) for m in (self.types, self.members))
        return replace(self, table=table, types=types, members=members, specificity=specificity)

    def of_documents(self, is_chosen: Array) -> Self:
        """With the mentions of some documents alone."""
        is_kept = is_chosen[self.sentence_documents[self.table.sentences]]
        return replace(self, table=self.table.where(is_kept))

    def with_terms(self, new: "Corpus", splice: Splice, rows: Array) -> Self:
        """With the terms of `new`. The mentions of term i go to `rows[i]`, or away for -1."""
        names = [*self.type_names, *new.type_names]

        def cells(own: sparse.csr_array, other: sparse.csr_array) -> tuple[Array, Array]:
            types = np.append(rows_of(own), rows_of(other) + len(self.type_names))
            terms = np.append(splice.old[own.indices], splice.new[other.indices])
            return types[terms >= 0], terms[terms >= 0]

        types, members = cells(self.types, new.types), cells(self.members, new.members)
        used = sorted({names[code] for code in np.flatnonzero(np.bincount(members[0]))})
        codes = np.array([bisect_left(used, name) for name in names], np.int32)
        by_type = (
            summed_cells([(np.ones(len(terms)), codes[own], terms)], (len(used), splice.size))
            for own, terms in (types, members)
        )
        table = self.table.renumbered(rows)
        return replace(
            self,
            table=table if table.terms.min(initial=0) >= 0 else table.where(table.terms >= 0),
            type_names=Strings.of(used),
            types=next(by_type),
            members=next(by_type),
            specificity=splice.apply(self.specificity, new.specificity),
            known_as=splice.strings(self.known_as, new.known_as),
        )

    def with_documents(self, new: "Corpus", splice: Splice) -> tuple[Self, Splice]:
        """With those of `new`, whose mentions are of this one's terms. Also gives the sentences."""
        of_sentences, offsets = splice.of_lists(self.first_sentences, new.first_sentences)
        kept = replace(self.table, sentences=of_sentences.old[self.table.sentences])
        more = replace(new.table, sentences=of_sentences.new[new.table.sentences])
        corpus = replace(
            self,
            table=kept.where(kept.sentences >= 0).joined(more),
            sentence_keys=of_sentences.strings(self.sentence_keys, new.sentence_keys),
            sentence_documents=np.repeat(np.arange(splice.size, dtype=np.int32), np.diff(offsets)),
            document_keys=splice.strings(self.document_keys, new.document_keys),
            document_dates=splice.strings(self.document_dates, new.document_dates),
        )
        return corpus, of_sentences

    @cached_property
    def first_sentences(self) -> Array:
        """That of each document, and then the number of all."""
        documents = np.arange(len(self.document_keys) + 1, dtype=np.int32)
        return np.searchsorted(self.sentence_documents, documents)

    def with_phrases(self, phrases: Sequence[Array], type_name: str) -> Self:
        """With one more term, of this type, for each list of sentences."""
        count = len(phrases)
        types = matrix_of([range(count)], count)
        new = replace(
            self,
            type_names=Strings.of([type_name]),
            types=types,
            members=types,
            specificity=np.ones(count, np.float32),
            known_as=Strings.of([""] * count),
        )
        splice = Splice.of(self.size, (), [self.size] * count)
        sentences = np.concatenate([np.empty(0, np.int32), *phrases])
        terms = np.repeat(splice.new, [len(own) for own in phrases])
        return replace(
            self.with_terms(new, splice, splice.old), table=self.table.with_named(sentences, terms)
        )

    @cached_property
    def _folded_types(self) -> list[str]:
        return [_type_key(name) for name in self.type_names]


def _type_key(name: str) -> str:
    return fold(name).replace("ization", "isation")
