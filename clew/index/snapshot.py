"""What one question sees: the chosen sources as one network."""

from collections.abc import Callable, Sequence, Set
from functools import cached_property
from pathlib import Path
from typing import Protocol

import numpy as np

from clew.analytics import topics
from clew.analytics.arrays import Array
from clew.analytics.equivalence import Equivalence
from clew.analytics.network import Network, joined
from clew.analytics.periods import Period
from clew.cypher.store import Source
from clew.cypher.wrong_hops import HopMark
from clew.errors import AmbiguousTopicError, InputError, UnknownTopicError
from clew.index.cache import Cache, folder_name
from clew.index.kinds import kind_of
from clew.index.source import Feature, Model, SourceIndex
from clew.records import CONCEPT, HopEnds
from clew.results.concepts import Concept
from clew.results.description import WrongHop

_STORED_FROM = 50_000
"""With fewer facts than this, arrays are built again faster than they are saved."""


class Surroundings(Protocol):
    """What a snapshot needs of the store beyond its own sources."""

    def background(self, feature: Feature) -> list[SourceIndex]: ...

    def bookmark_of(self, source: Source) -> str: ...

    def hop_marks(self) -> Sequence[HopMark]: ...

    def hint_to_attach(self) -> str: ...


class Snapshot:
    """It lasts until the next change to the database, and so do its caches."""

    def __init__(
        self,
        indexes: Sequence[SourceIndex],
        stale: bool,
        surroundings: Surroundings,
        folder: Path | None,
        parent: "Snapshot | None" = None,
        gone_links: Set[tuple[str, str]] = frozenset(),
        obeys_marks: bool = True,
    ) -> None:
        self.indexes = indexes
        """In the order of `network.structures`."""
        self.stale = stale
        self.surroundings, self._folder, self._parent = surroundings, folder, parent
        self._gone_links, self._obeys_marks = gone_links, obeys_marks
        self.network = Network([index.structure for index in indexes])
        is_large = sum(len(index.structure.facts) for index in indexes) >= _STORED_FROM
        self.cache = Cache(48, folder if is_large else None)
        """For large values, such as the arcs under one set of filters."""
        self.answers = Cache(512)
        self._variants = Cache(2)

    @property
    def root(self) -> "Snapshot":
        """All chosen sources, if this is the part of them that a method can use."""
        return self._parent or self

    def having(self, feature: Feature) -> list[SourceIndex]:
        return [index for index in self.indexes if feature in index.features]

    def background(self, feature: Feature) -> list[SourceIndex]:
        """Every ready source that has the feature, chosen or not; the largest first."""
        found = self.cache.get(
            ("background", feature), lambda: self.surroundings.background(feature)
        )
        return sorted(found, key=lambda index: -index.size)

    def index_of(self, vertex: int) -> SourceIndex:
        return self.indexes[self.network.locate(vertex)[0]]

    def only(self, *indexes: SourceIndex) -> "Snapshot":
        """A part with some of the sources. What is the same through the others stays the same."""
        if len(indexes) == len(self.indexes):
            return self
        return self.cache.get(
            ("only", *indexes),
            lambda: Snapshot(indexes, self.stale, self.surroundings, self._folder, self.root),
        )

    def including(self, names: Sequence[str]) -> "Snapshot":
        """A snapshot in which those of the names that are free phrases are concepts too."""
        names = [name for name in names if not self.equivalents(name)]
        return self._with([kind_of(index).including(names) for index in self.indexes])

    def within(self, period: Period) -> "Snapshot":
        """A snapshot without the documents of other times."""
        return self._with([kind_of(i).within(period) for i in self.indexes]) if period else self

    def _with(self, indexes: list[SourceIndex]) -> "Snapshot":
        if indexes == list(self.indexes):
            return self
        return self._variants.get(
            tuple(indexes),
            lambda: self._variant(indexes, self._gone_links, self._obeys_marks, self._parent),
        )

    def without(self, links: Set[tuple[str, str]]) -> "Snapshot":
        """A root in which no `SAME_AS` leads from the first key of a pair to the second."""
        return self._variant(self.indexes, self._gone_links | links, self._obeys_marks, None)

    def unmarked(self) -> "Snapshot":
        """The same sources as if no hop were marked as wrong."""
        if self._parent:
            return self._parent.unmarked().only(*self.indexes)
        return self.cache.get(
            "unmarked", lambda: self._variant(self.indexes, self._gone_links, False, None)
        )

    def _variant(
        self,
        indexes: Sequence[SourceIndex],
        gone_links: Set[tuple[str, str]],
        obeys_marks: bool,
        parent: "Snapshot | None",
    ) -> "Snapshot":
        """Its models are not saved, since they would replace those of this one."""
        return Snapshot(
            indexes, self.stale, self.surroundings, None, parent, gone_links, obeys_marks
        )

    def resolve(self, topic: str) -> list[int]:
        if vertices := self.lookup(topic):
            return vertices
        if elsewhere := self._parent and topics.unambiguous(self._parent.network, topic):
            concept = self.root.network.concept(elsewhere[0])
            used = " and ".join(index.name for index in self.indexes)
            cause = f"{concept.name!r} is in {concept.source}, but this method reads only {used}."
            raise UnknownTopicError(cause, topic=topic)
        return topics.resolve(self.network, topic, self.surroundings.hint_to_attach)

    def lookup(self, topic: str) -> list[int]:
        """Like `resolve`, but empty for an unknown name."""
        with_namesakes = [index.name for index in self.having("documents")]
        return topics.lookup(self.network, topic, with_namesakes) or self.equivalents(topic)

    def bearers(self, topic: str) -> list[int]:
        """Like `resolve`, with all namesakes in documents. A chain shows which one it means."""
        found = self.resolve(topic)
        for first, index in zip(self.network.first_vertices, self.indexes, strict=False):
            if "documents" in index.features:
                matches = index.structure.concepts.lookup.equal_to(topic)
                found = found + [first + match.concept for match in matches if match.score == 1]
        return found

    def equivalents(self, topic: str) -> list[int]:
        """In a part, the vertices that are the same as what the topic names in any source."""
        if self._parent is None:
            return []
        network = self._parent.network
        members = self._parent.equivalence.members(topics.unambiguous(network, topic))
        return sorted(set(self.network.with_keys(network.concept(m).key for m in members)))

    def name_of(self, key: str) -> str:
        """That of the concept with this key. Any other text stays as it is."""
        network = self.root.network
        return key if (vertex := network.with_key(key)) is None else network.concept(vertex).name

    def knows(self, topic: str) -> bool:
        try:
            return bool(self.including([topic]).lookup(topic))
        except AmbiguousTopicError:
            return True

    def of_types(self, types: Sequence[str]) -> Array:
        """Which vertices have one of the types, or belong to a source's class of that name."""
        chosen = np.zeros(self.network.size, bool)
        for name in types:
            classes = [kind_of(index).members(name) for index in self.indexes]
            for first, members in zip(self.network.first_vertices, classes, strict=False):
                if members is not None:
                    chosen[first : first + len(members)] |= members
            try:
                chosen |= self.network.of_types([name])
            except InputError:
                if all(members is None for members in classes):
                    raise
        return chosen

    def model(self, key: object, type_: type[Model], build: Callable[[], Model]) -> Model:
        """A model of all the sources together. That of a large network is kept on disk."""
        name = folder_name(ascii((key, [index.name for index in self.indexes])))
        stamp = " ".join([*(index.stamp for index in self.indexes), self.equivalence.digest])
        return self.cache.stored(name, stamp, type_, build)

    @cached_property
    def equivalence(self) -> Equivalence:
        if self._parent is None:
            return Equivalence.of(self.network, self._gone_links, self.wrong_ends)
        return self._parent.equivalence.within(self.network)

    @cached_property
    def hop_marks(self) -> Sequence[HopMark]:
        """Those of the whole store: a mark in another source holds for what is the same here."""
        if self._parent:
            return self._parent.hop_marks
        return self.surroundings.hop_marks() if self._obeys_marks else ()

    @property
    def wrong_ends(self) -> list[HopEnds]:
        return [mark.ends for mark in self.hop_marks]

    def wrong_hop(self, mark: HopMark) -> WrongHop:
        def concept(key: str, name: str) -> Concept:
            if (vertex := self.network.with_key(key)) is not None:
                return self.network.concept(vertex)
            return Concept(name, key, CONCEPT, key.partition(":")[0])

        return WrongHop(*map(concept, mark.keys, mark.names))

    @cached_property
    def fact_weights(self) -> Array:
        """How strong each fact of the network is. Positive."""
        return joined([kind_of(index).strengths() for index in self.indexes])

    def importance(self) -> Array:
        """Each vertex's relevance where there is no goal, as a share of its source's highest."""
        parts = [kind_of(index).relevance([]) for index in self.indexes]
        return self.equivalence.pooled(joined([p / (p.max(initial=0) or 1) for p in parts]))

    def shown_member(self, canonical: int, wanted: Array, topics: Sequence[int]) -> int:
        """Of same concepts, a wanted one, and if possible one from a topic's source."""
        own = [self.index_of(vertex) for vertex in topics]
        members = self.equivalence.members([canonical])
        return max(members, key=lambda member: (wanted[member], self.index_of(member) in own))
