"""The documents of all chosen sources as one collection, and literatures within it.

A literature is a set of documents that is named as COLUMN=VALUE, a source or a file.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import accumulate
from pathlib import PurePath

import numpy as np
from rapidfuzz import process
from scipy import sparse

from clew.analytics.arrays import Array
from clew.analytics.matrices import binary, link_matrix, matrix_of
from clew.analytics.names import fold
from clew.analytics.periods import Period, check_dates
from clew.analytics.shared_terms import shared_terms
from clew.errors import UnknownTopicError
from clew.index.documents.corpus import corpus_of, name_parts
from clew.index.documents.quotes import QuoteRequest, quoted
from clew.index.snapshot import Snapshot
from clew.index.source import SourceIndex
from clew.results.concepts import Concept
from clew.results.hops import Evidence

_FILES = "_files"
_SUGGESTIONS = 8


class DocumentCollection:
    """Sentences and documents are numbered through the sources, one after the other."""

    def __init__(self, snapshot: Snapshot, vertices: Mapping[str, Sequence[int]]) -> None:
        """`vertices` has the topics that are concepts. The others are literatures."""
        self._snapshot, self._vertices = snapshot, vertices
        self._parts = [
            p for p, index in enumerate(snapshot.indexes) if "documents" in index.features
        ]
        self._indexes = [snapshot.indexes[part] for part in self._parts]
        corpora = [corpus_of(index) for index in self._indexes]
        self._terms = snapshot.cache.get(
            "collection terms",
            lambda: shared_terms(snapshot.network, snapshot.equivalence, self._parts),
        )
        self.size = 1 + max(int(terms.max(initial=-1)) for terms in self._terms)
        self._maps = [matrix_of(terms[:, None], self.size) for terms in self._terms]
        self._first_sentences = [0, *accumulate(len(c.sentence_keys) for c in corpora)]
        mapped = [c.mentions @ m for c, m in zip(corpora, self._maps, strict=True)]
        self.mentions = sparse.vstack(mapped, format="csr").minimum(1)
        """Sentences by terms: less than 1 for part of a longer term."""
        self.sentences = binary(self.mentions)
        self.grouping = sparse.block_diag([c.grouping for c in corpora], format="csr")
        """Documents by sentences."""
        self.documents = self.grouping.tocsc().indices
        """Each sentence's document."""
        self.specificity = self._highest([c.specificity for c in corpora])
        self.is_ignored = self._from_vertices(snapshot.network.is_excluded)

    def dated(self, period: Period) -> Array:
        """Which sentences have a date that is admitted."""
        dates = [date for index in self._indexes for date in corpus_of(index).document_dates]
        check_dates(dates)
        chosen: Array = period.admitted(dates)[self.documents]
        return chosen

    def sentences_on(self, topic: str) -> Array:
        """Which sentences mention a topic, or belong to it if it is a literature."""
        if topic in self._vertices:
            found: Array = self.sentences @ self._own_terms(topic).astype(np.float32) > 0
        else:
            found = np.concatenate(documents_of(self._indexes, topic))[self.documents]
        return found

    def terms_of(self, topic: str) -> Array:
        """The topic's own terms, and those whose names hold it or are part of it."""
        if topic in self._vertices:
            return self._nested_with(self._own_terms(topic))
        value = topic.rpartition("=")[2]
        named = [np.zeros(len(terms), bool) for terms in self._terms]
        for index, flags in zip(self._indexes, named, strict=True):
            flags[[match.concept for match in index.structure.concepts.lookup.equal_to(value)]] = 1
        return self._nested_with(self._highest(named) > 0)

    @cached_property
    def nested(self) -> sparse.csr_array:
        """Terms by terms: 1 where they are the same, or one is part of the other's name."""
        own = zip(self._indexes, self._maps, strict=True)
        parts: sparse.csr_array = sum(m.T @ name_parts(index) @ m for index, m in own)
        return binary((parts + parts.T).tocsr())

    @cached_property
    def wrong(self) -> sparse.csr_array:
        """Terms by terms: true where their hop is marked as wrong."""
        network = self._snapshot.network
        term_of = np.full(network.size, -1)
        for part, terms in zip(self._parts, self._terms, strict=True):
            term_of[slice(*network.first_vertices[part : part + 2])] = terms
        pairs = term_of[self._snapshot.equivalence.wrong.as_array()]
        tails, heads = pairs[(pairs >= 0).all(axis=1)].T
        return link_matrix(tails, heads, self.size)

    def closed_to(self, topic: str) -> Array:
        """The topic's own terms, ignored ones, and those whose hop from it is marked as wrong."""
        is_wrong = self.wrong[self.topic_terms(topic)].sum(axis=0) > 0
        closed: Array = self.terms_of(topic) | self.is_ignored | is_wrong
        return closed

    def _nested_with(self, terms: Array) -> Array:
        found: Array = self.nested @ terms.astype(np.float32) > 0
        return found

    def of_types(self, types: Sequence[str]) -> Array:
        if not types:
            return np.ones(self.size, bool)
        return self._from_vertices(self._snapshot.of_types(types))

    def type_codes(self) -> Array:
        """A number for each term's first type."""
        codes: dict[str, int] = defaultdict(lambda: len(codes))
        concepts = [index.structure.concepts for index in self._indexes]
        numbers = [np.array([codes[name] for name in c.type_names])[c.types] for c in concepts]
        return self._highest(numbers).astype(int)

    def concept(self, term: int) -> Concept:
        holders = zip(self._indexes, self._maps, strict=True)
        rows = ((index, np.flatnonzero(mapping.indices == term)) for index, mapping in holders)
        return next(index.structure.concept(found[0]) for index, found in rows if len(found))

    def quotes(self, wanted: Sequence[QuoteRequest], most: int) -> list[tuple[Evidence, ...]]:
        """Each item's evidence comes from the source that holds its first sentence."""
        found: list[tuple[Evidence, ...]] = [()] * len(wanted)
        asked: dict[int, dict[int, QuoteRequest]] = defaultdict(dict)
        for number, (sentences, terms) in enumerate(wanted):
            if len(sentences):
                part = bisect_right(self._first_sentences, sentences[0]) - 1
                first, end = self._first_sentences[part : part + 2]
                own = [int(t) for term in terms for t in np.flatnonzero(self._terms[part] == term)]
                asked[part][number] = QuoteRequest(sentences[sentences < end] - first, own)
        for part, items in asked.items():
            evidence = quoted(self._indexes[part], list(items.values()), most)
            for number, quotes in zip(items, evidence, strict=True):
                found[number] = quotes
        return found

    def topic_terms(self, topic: str) -> list[int]:
        return np.flatnonzero(self._own_terms(topic)).tolist() if topic in self._vertices else []

    def name_of(self, topic: str) -> str:
        return self._snapshot.name_of(topic)

    def terms_named(self, name: str) -> Array:
        """For a concept that is no topic of the question."""
        return self._terms_at(self._snapshot.resolve(name))

    def _own_terms(self, topic: str) -> Array:
        return self._terms_at(self._vertices[topic])

    def _terms_at(self, vertices: Sequence[int]) -> Array:
        flags = np.zeros(self._snapshot.network.size, bool)
        flags[self._snapshot.equivalence.members(vertices)] = True
        return self._from_vertices(flags)

    def _from_vertices(self, flags: Array) -> Array:
        firsts = self._snapshot.network.first_vertices
        return self._highest([flags[firsts[p] : firsts[p + 1]] for p in self._parts]) > 0

    def _highest(self, values: Sequence[Array]) -> Array:
        """From a value for each source's terms, the highest for each common term."""
        highest = np.zeros(self.size)
        for terms, own in zip(self._terms, values, strict=True):
            np.maximum.at(highest, terms, own.astype(float))
        return highest


def is_literature(indexes: Sequence[SourceIndex], topic: str) -> bool:
    """A term's name is never one; `source=NAME` and `file=NAME` say so beyond doubt."""
    if any(index.structure.concepts.lookup.equal_to(topic) for index in indexes):
        return False
    return any(_condition(index, topic) for index in indexes)


def documents_of(indexes: Sequence[SourceIndex], topic: str) -> list[Array]:
    """For each source, which of its documents belong to the literature."""
    chosen = []
    seen: set[str] = set()
    for index in indexes:
        keys = corpus_of(index).document_keys
        chosen.append(np.zeros(len(keys), bool))
        column, wanted = _condition(index, topic) or ("", "")
        for values, holders in index.reader.column_values(column) if column else ():
            seen.update(PurePath(v).name if column == _FILES else v for v in values if v)
            if any(_is_match(column, value or "", wanted) for value in values):
                rows = ((bisect_left(keys, key), key) for key in holders)
                chosen[-1][[r for r, key in rows if r < len(keys) and keys[r] == key]] = True
    if not any(documents.any() for documents in chosen):
        near = process.extract(topic.partition("=")[2], sorted(seen), limit=_SUGGESTIONS)
        listed = ", ".join(value[:60] for value, _, _ in near)
        raise UnknownTopicError(f"No document has {topic}. Some values that exist: {listed}.")
    return chosen


def _condition(index: SourceIndex, topic: str) -> tuple[str, str] | None:
    """The property to look at, and the value that it must have."""
    columns = {fold(name): name for name in index.source.details.get("_columns", ())}
    columns |= {name.removeprefix("column "): own for name, own in columns.items()}
    columns = {"source": "source", **columns, "file": _FILES}
    column, equals, value = topic.partition("=")
    if equals and fold(column) in columns:
        return columns[fold(column)], value.strip()
    if topic == index.name:
        return "source", topic
    if PurePath(topic).suffix:
        files = (file for values, _ in index.reader.column_values(_FILES) for file in values)
        return (_FILES, topic) if any(_is_match(_FILES, file, topic) for file in files) else None
    return None


def _is_match(column: str, value: str, wanted: str) -> bool:
    if column == _FILES:
        parts = tuple(part for part in PurePath(wanted).parts if part != "..")
        return bool(parts) and PurePath(value).parts[-len(parts) :] == parts
    return fold(value) == fold(wanted)
