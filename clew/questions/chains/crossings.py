"""Where a chain passes from a concept to the same one in another source."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import pairwise

from clew.analytics.topics import unambiguous
from clew.cypher.alignments import BY_HAND, Pair
from clew.cypher.reader import LiveFact
from clew.index.snapshot import Snapshot
from clew.questions.hops import Leg, Step
from clew.records import SAME_AS
from clew.results.concepts import Concept
from clew.results.hops import Chain, Evidence, Hop


class LinksGoneError(Exception):
    """A chain needs a `SAME_AS` that the index has and the database has not."""

    def __init__(self, links: set[Pair]) -> None:
        self.links = links
        """All such links, so that one more search is enough."""


class Crossings:
    """A crossing may pass through any chosen source, so its vertices are those of the root."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot, self._network = snapshot.root, snapshot.root.network
        self._live: dict[int, list[LiveFact]] = {}
        self.named = cache(self._named)

    def _named(self, topic: str) -> list[Concept]:
        return [self._network.concept(vertex) for vertex in unambiguous(self._network, topic)]

    def chain(
        self, first: Sequence[Concept], legs: Sequence[Leg], last: Sequence[Concept], score: float
    ) -> Chain:
        """One or more legs with their crossings written out.

        It starts at one of `first` and ends at one of `last`, if those are the same as its ends.
        """
        arrivals = [self._same(first, legs[0].start), *([leg.end] for leg in legs)]
        departures = [*([leg.start] for leg in legs), self._same(last, legs[-1].end)]
        concepts: list[Concept] = []
        hops: list[Hop] = []
        for arrived, leaving, leg in zip(arrivals, departures, [*legs, None], strict=True):
            crossing = self._crossing(arrived, leaving)
            concepts += crossing.concepts
            hops += [*crossing.hops, leg.hop] if leg else crossing.hops
        return Chain(tuple(concepts), score, tuple(hops))

    def without_hops(
        self, first: Sequence[Concept], concept: Concept, last: Sequence[Concept]
    ) -> Chain:
        """The chain between two topics that both stand for one concept."""
        return self._crossing(self._same(first, concept), self._same(last, concept))

    def _same(self, among: Sequence[Concept], concept: Concept) -> list[Concept]:
        """Those that are the same as the concept, or else the concept itself."""
        members = self._snapshot.equivalence.members(self._vertices([concept]))
        keys = {self._network.concept(member).key for member in members}
        return [other for other in among if other.key in keys] or [concept]

    def _crossing(self, arrived: Sequence[Concept], leaving: Sequence[Concept]) -> Chain:
        if arrived == leaving:
            return Chain((arrived[0],), 1.0, ())
        starts, goals = self._vertices(arrived), self._vertices(leaving)
        vertices, facts = self._snapshot.equivalence.crossing(starts, goals)
        if self._gone_links(facts):
            raise LinksGoneError(self._gone_links(list(self._network.facts_of_type(SAME_AS))))
        hops = map(self._hop, pairwise(vertices), facts)
        return Chain(tuple(map(self._network.concept, vertices)), 1.0, tuple(hops))

    def _vertices(self, concepts: Sequence[Concept]) -> list[int]:
        """Free text has none, nor has a concept of a wiki that is no chosen source."""
        return self._network.with_keys(concept.key for concept in concepts)

    def _gone_links(self, facts: Sequence[int]) -> set[Pair]:
        """Fetch the reasons of these `SAME_AS` facts, and return those that are not stored."""
        network = self._network
        links: dict[int, Pair] = {}
        unread = defaultdict(list)
        for fact in facts:
            tail, head = network.ends(fact)
            if head >= 0:
                links[fact] = network.concept(tail).key, network.concept(head).key
                if fact not in self._live:
                    unread[self._snapshot.index_of(tail)].append(fact)
        for index, own in unread.items():
            live = index.reader.live_facts([(*links[fact], SAME_AS) for fact in own])
            self._live.update(zip(own, live, strict=True))
        return {link for fact, link in links.items() if not self._live[fact]}

    def _hop(self, step: Step, fact: int) -> Hop:
        here, there = map(self._network.concept, step)
        stored = self._live[fact][0].properties
        reason = str(stored.get("reason", BY_HAND))
        return Hop(
            start=here.name,
            end=there.name,
            relation="same as",
            reversed=False,
            phrase="is the same as",
            source=there.source,
            strength=1.0,
            evidence=(Evidence(reason, f"{here.source} and {there.source}"),),
            added="_aligned" not in stored,
            crossing=True,
        )
