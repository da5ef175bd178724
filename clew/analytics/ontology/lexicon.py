"""The words of an ontology's entities: their labels and definitions, and documents about them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from scipy import sparse

from clew.analytics.arrays import Array, Strings
from clew.analytics.matrices import top_k
from clew.analytics.ontology.schema import Wording
from clew.analytics.relatedness.measure import Vector, stack
from clew.analytics.text import Analyzer, TextSpace
from clew.triples import is_code, split_identifier

NAME, ALIAS, EQUIVALENT, TRANSLATION = range(4)
"""What a label is to its entity."""

_STOP_WORD_WEIGHT = 0.6

DOCUMENTS = 50
"""For each entity and query, as the thesis advises."""

_LEAST_DOCUMENTS = 5
_TERMS = 100
_BATCH = 128


def spaced(text: str) -> str:
    """`hasTopping` is two words, in a label or in a query."""
    return " ".join(split_identifier(text))


@dataclass(frozen=True)
class Lexicon:
    entities: TextSpace
    """A text for each entity: its names and definition."""
    labels: TextSpace
    """A text for each label. Stop words stay, since they tell "part of" from "has part"."""
    spellings: Strings
    roles: Array
    starts: Array
    """Entity i has the labels from `starts[i]` to `starts[i + 1]`, its name first."""

    @classmethod
    def of(
        cls, wordings: Sequence[Wording], equivalents: Sequence[Sequence[str]], language: str | None
    ) -> Self:
        labels = [dict(_labels(*each)) for each in zip(wordings, equivalents, strict=True)]
        texts = [
            " ".join([*(spaced(label) for label, role in own.items() if role <= ALIAS), each.text])
            for own, each in zip(labels, wordings, strict=True)
        ]
        spellings = [label for own in labels for label in own]
        # The empty text keeps a word that all others have from weighing nothing.
        return cls(
            TextSpace.fit([*texts, ""], language),
            TextSpace.fit(
                map(spaced, spellings), Analyzer(language, stop_words=()), weighting="binary"
            ),
            Strings.of(spellings),
            np.array([role for own in labels for role in own.values()], np.int8),
            np.cumsum([0, *map(len, labels)]),
        )

    def cosines(self, vectors: sparse.csr_array) -> Array:
        """Each vector of `entities` against each entity."""
        return np.asarray((vectors @ self.entities.postings).toarray()[:, :-1], np.float64)

    @cached_property
    def words(self) -> list[str]:
        """Each term of `labels` as it is written."""
        return list(self.labels.vocabulary.words)

    @cached_property
    def is_stop_word(self) -> Array:
        return np.array([word in self.entities.analyzer.stop_words for word in self.words], bool)

    @cached_property
    def native_terms(self) -> Array:
        """The content words of labels in the ontology's language."""
        used = self.labels.vectors[np.flatnonzero(self.roles != TRANSLATION)].indices
        return np.setdiff1d(used, np.flatnonzero(self.is_stop_word))

    @cached_property
    def owners(self) -> sparse.csr_array:
        """Entities by labels."""
        count = len(self.roles)
        layout = np.ones(count), np.arange(count), self.starts
        return sparse.csr_array(layout, (len(self.starts) - 1, count))

    @cached_property
    def weights(self) -> sparse.csr_array:
        """Labels by terms: how rare each word is among the entities' labels."""
        pattern = self.labels.vectors.sign()
        entity_counts = np.maximum((self.owners @ pattern).sign().sum(axis=0), 1)
        rarity = 1 + np.log((len(self.starts) - 1) / entity_counts)
        rarity[self.is_stop_word] = _STOP_WORD_WEIGHT
        return pattern.multiply(rarity).tocsr()


def _labels(wording: Wording, equivalents: Sequence[str]) -> Iterator[tuple[str, int]]:
    seen = {spaced(wording.name).casefold()}
    yield wording.name, NAME
    groups = {ALIAS: wording.aliases, EQUIVALENT: equivalents, TRANSLATION: wording.translations}
    for role, labels in groups.items():
        for label in labels:
            if (plain := spaced(label).casefold()) not in seen and not is_code(label):
                seen.add(plain)
                yield label, role


@dataclass(frozen=True)
class Grounding:
    """Grčar 6.1.2 and 6.2.1, with loaded documents instead of a web search."""

    space: TextSpace
    """The documents."""
    postings: sparse.csr_array
    """Their terms by entities: each column is the centroid of an entity's documents."""
    documents: int = DOCUMENTS

    @classmethod
    def of(cls, space: TextSpace, names: Sequence[str]) -> Self:
        names = [spaced(name) for name in names]
        parts = [
            _top_rows(
                _retrieve(space, names[start : start + _BATCH], DOCUMENTS) @ space.vectors, _TERMS
            )
            for start in range(0, len(names), _BATCH)
        ]
        return cls(space, sparse.vstack(parts).T.tocsr())

    def similarities(self, query: str, treatment: str) -> Array:
        """A row for each of the query's vectors, and at least one; a column for each entity."""
        if treatment == "direct":
            vectors = self.space.project([query])
        else:
            found = _retrieve(self.space, [query], self.documents)
            apart = treatment == "documents" and found.nnz
            texts = self.space.vectors[found.indices] if apart else found @ self.space.vectors
            vectors = _top_rows(texts, _TERMS)
        return np.asarray((vectors @ self.postings).toarray(), np.float64)


def coverage(space: TextSpace, names: Iterable[str]) -> float:
    """The share of the names whose every word is in several of the documents."""
    counts = np.diff(space.postings.indptr)
    found = (space.vocabulary.find(space.analyzer.tokens(spaced(name))) for name in names)
    is_covered = [
        terms.min() >= 0 and counts[terms].min() >= _LEAST_DOCUMENTS
        for terms in found
        if len(terms)
    ]
    return float(np.mean(is_covered)) if is_covered else 0.0


def _retrieve(space: TextSpace, queries: Sequence[str], count: int) -> sparse.csr_array:
    """Queries by documents: how well each of the best documents fits."""
    return _top_rows(space.project(queries) @ space.postings, count)


def _top_rows(matrix: sparse.csr_array, keep: int) -> sparse.csr_array:
    """Each row's highest weights, scaled to length 1."""
    rows = (Vector.row(matrix, index) for index in range(matrix.shape[0]))
    return stack([row.where(top_k(row.weights, keep)) for row in rows], matrix.shape[1])
