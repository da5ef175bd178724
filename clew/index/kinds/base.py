"""What a kind of source supplies to the engines."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from typing import NamedTuple

import numpy as np

from clew.analytics.alignment.candidates import ConceptAddress
from clew.analytics.arrays import Array
from clew.analytics.hierarchy import Hierarchy
from clew.analytics.passages.cutting import Location, PassageText, TextUnit
from clew.analytics.periods import Period
from clew.analytics.structure import Coded, Relation, Structure
from clew.cypher.reader import LiveFact, Reader
from clew.index.source import SourceIndex
from clew.results.concepts import Concept
from clew.results.hops import Evidence
from clew.results.text import shortened

NAMED_TYPES = ("Person", "Organisation", "Place")
"""The types that an overview lists first, where a source has them."""

_MOST_TYPES = 20
_LONGEST_VALUE = 200


class Fact(NamedTuple):
    """A fact of the index that a hop relies on."""

    row: int
    tail: Concept
    head: Concept
    relation: Relation
    within: Location | None = None
    """The passage to quote, for kinds whose facts have evidence in many."""


class LivePassage(NamedTuple):
    """A passage as the database has it now."""

    sentences: Sequence[TextUnit]
    cited: Evidence
    """Without text."""
    id: str
    key: str
    """That of its first sentence, or of its article."""


class Kind(ABC):
    """One source, as its kind understands it."""

    usual_labels = "labels"
    """The property or relation that classification takes labels from, unless it is told."""
    plain_type: str | None = None
    """The type of the concepts that were given none."""

    def __init__(self, index: SourceIndex) -> None:
        self.index, self.structure, self.reader = index, index.structure, index.reader

    @staticmethod
    @abstractmethod
    def pull(reader: Reader) -> Structure: ...

    @abstractmethod
    def weights(self) -> Array:
        """Each fact's strength, positive. Those of facts added by hand are ignored."""

    @abstractmethod
    def relevance(self, goals: Sequence[int]) -> Array:
        """How likely a reader who is heading for `goals`, if any, is to turn to each concept."""

    def strengths(self) -> Array:
        return self.index.model("weights", np.ndarray, lambda: self._scaled(self.weights()))

    def own_strengths(self) -> Array:
        """Like `strengths`, without what they owe to degrees and to a relation's rarity."""
        return self.strengths()

    def _scaled(self, weights: Array) -> Array:
        """Over their median, which is also the strength of a fact added by hand."""
        scaled, added = weights.astype(np.float32), self.structure.facts.added
        scaled /= 1 if added.all() else np.median(scaled[~added])
        scaled[added] = 1
        return scaled

    def types(self) -> Coded:
        """One for each concept, as meta-paths name them."""
        return Coded(self.structure.concepts.types, self.structure.concepts.type_names)

    def including(self, topics: Sequence[str]) -> SourceIndex:
        """The index with a concept for each topic that the source holds only as free text."""
        return self.index

    def dates(self) -> Sequence[str]:
        """That of each document, for kinds that have documents. Empty where it has none."""
        return ()

    def within(self, period: Period) -> SourceIndex:
        """The index without the documents of other times."""
        return self.index

    def known_in(self, other: Structure) -> dict[int, int]:
        """The rows of its concepts that are spelled like one of the other source, and its row."""
        return {}

    def members(self, type_name: str) -> Array | None:
        """Which concepts belong to a class of the source's own; None if it has no such class."""
        return None

    def classes_named(self, type_name: str) -> list[int]:
        """The concepts that are themselves a class of this name."""
        return []

    def instances(self, members: Array) -> Array:
        """Of the members of a type, those that are to be classified."""
        return members

    def subjects(self) -> Array:
        """Which concepts the source is about, and so an overview can name."""
        concepts = self.structure.concepts
        is_subject: Array = concepts.is_entity & ~concepts.is_excluded
        return is_subject

    def shown_types(self, rows: Array) -> list[str]:
        """The type under which an overview lists each of these concepts."""
        concepts = self.structure.concepts
        types = np.array(concepts.type_names, object)[concepts.types[rows]]
        for name in reversed(NAMED_TYPES):
            if (members := self.members(name)) is not None:
                types[members[rows]] = name
        return list(types)

    def hierarchy(self) -> Hierarchy:
        """The types of its concepts, for a kind with the feature `vocabulary`."""
        raise NotImplementedError

    def types_of(self, rows: Iterable[int]) -> Iterator[tuple[list[str], list[str]]]:
        """The names of each concept's types, and of the supertypes of those."""
        hierarchy, names = self.hierarchy(), self.structure.concepts.names
        for row in rows:
            types = hierarchy.types(row)[:_MOST_TYPES]
            broader = sorted({above for type_ in types for above in hierarchy.supertypes(type_)})
            yield [names[type_] for type_ in types], [names[type_] for type_ in broader]

    def proper_names(self, keys: Sequence[str]) -> Mapping[str, bool]:
        """Whether these concepts' names are proper names, as far as the source shows that."""
        return {}

    def iri(self, row: int) -> str | None:
        """What names a concept outside its source."""
        id_ = self.id(row)
        return id_ if id_.startswith(("http://", "https://", "urn:")) else None

    def id(self, row: int) -> str:
        return self.structure.concepts.keys[row].removeprefix(self.index.source.prefix)

    def likely_labels(self) -> Set[str]:
        """The properties or relations to offer first as the origin of labels."""
        return {self.usual_labels}

    def has_name(self, row: int) -> bool:
        """False if a concept is merely called by its id."""
        return True

    def has_lasting_key(self, row: int) -> bool:
        """Only such a concept can hold a link or a verdict."""
        return True

    def page_url(self, row: int) -> str | None:
        """Where people can read about a concept, if that is not its stored `iri`."""
        return None

    def addresses(self) -> Iterator[ConceptAddress]:
        """Each concept's IRI, and those of the things that the source says it is."""
        for row in range(self.index.size):
            if iri := self.iri(row):
                yield ConceptAddress(row, iri)

    def openings(self, rows: Sequence[int], length: int) -> Iterator[str]:
        """About `length` characters of what the source says first of each of these concepts."""
        return self.reader.texts((self.structure.concepts.keys[row] for row in rows), length)

    def passages(self) -> Iterator[PassageText]:
        """All of them, for a kind with the feature `prose`."""
        raise NotImplementedError

    def read_passages(self, locations: Sequence[Location]) -> list[LivePassage | None]:
        """None for one that is gone."""
        raise NotImplementedError

    def count_documents(self, fact: Fact) -> int | None:
        """How many documents support a fact, for kinds that have documents."""
        return None

    def evidence(self, facts: Sequence[Fact]) -> list[tuple[Evidence, ...]]:
        """What the database says now for each fact; nothing if it is gone."""
        triples = [(fact.tail.key, fact.head.key, fact.relation.type) for fact in facts]
        return [
            tuple(self.cite(fact, live) for live in found if not live.is_added)
            + tuple(
                Evidence(statement(fact, live.properties), "added by hand")
                for live in found
                if live.is_added
            )
            for fact, found in zip(facts, self.reader.live_facts(triples), strict=True)
        ]

    def cite(self, fact: Fact, live: LiveFact) -> Evidence:
        """For a relationship that was loaded."""
        return Evidence(statement(fact), self.index.name)


def statement(fact: Fact, properties: Mapping[str, object] = {}) -> str:
    """With those of the properties that are not clew's own."""
    text = f"{fact.tail.name} {fact.relation.label} {fact.head.name}"
    listed = [
        f"{name}: {shortened(_in_words(value), _LONGEST_VALUE)}"
        for name, value in sorted(properties.items())
        if not name.startswith("_") and value not in ("", [])
    ]
    return f"{text} ({'; '.join(listed)})" if listed else text


def _in_words(value: object) -> str:
    return ", ".join(map(str, value)) if isinstance(value, list) else str(value)
