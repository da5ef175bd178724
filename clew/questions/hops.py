"""From steps between vertices to hops with evidence, read live from the database."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from clew.analytics.chains.arcs import Arcs
from clew.analytics.statements import inverse
from clew.index.kinds import kind_of
from clew.index.kinds.base import Fact
from clew.index.snapshot import Snapshot
from clew.results.concepts import Concept
from clew.results.hops import Evidence, Hop

Step = tuple[int, int]

_LEAST_CONTEXT = 4
"""A line with fewer characters beside the name, as under "See also", explains least."""


class Leg(NamedTuple):
    """A hop with the very concepts that it joins."""

    start: Concept
    end: Concept
    hop: Hop


class HopReader:
    def __init__(self, snapshot: Snapshot, arcs: Arcs) -> None:
        self._snapshot, self._network, self._arcs = snapshot, snapshot.network, arcs
        self._stored: dict[Step, list[int]] = {}
        self._evidence: dict[int, tuple[Evidence, ...]] = {}

    def read(self, steps: Iterable[Step]) -> None:
        """Fetch the evidence for these steps, each of which is one of the arcs."""
        numbers = {step: self._arcs.facts(*step) for step in steps if step not in self._stored}
        unread = defaultdict(list)
        for number in {n for own in numbers.values() for n in own} - self._evidence.keys():
            unread[self._network.locate_fact(number)[0]].append(number)
        for part, own in unread.items():
            evidence = kind_of(self._snapshot.indexes[part]).evidence([self._fact(n) for n in own])
            self._evidence.update(zip(own, evidence, strict=True))
        for step, own in numbers.items():
            self._stored[step] = [number for number in own if self._evidence[number]]

    def has_fact(self, step: Step) -> bool:
        """Whether the step was read, and the database still holds a fact for it."""
        return bool(self._stored.get(step))

    def leg(self, step: Step, strength: float) -> Leg:
        """A fact that runs the hop's way gives its wording; facts both ways give evidence."""
        network, stored = self._network, self._stored[step]
        fact, ends = self._fact(stored[0]), network.ends(stored[0])
        is_reversed = self._snapshot.equivalence.canonical(ends[0]) != step[0]
        start, end = (fact.head, fact.tail) if is_reversed else (fact.tail, fact.head)
        # Other facts may join other members of the same two groups.
        parallel = [number for number in stored if {*network.ends(number)} == {*ends}]
        evidence = list(dict.fromkeys(item for n in parallel for item in self._evidence[n]))
        evidence.sort(key=lambda item: len(item.text) < len(fact.head.name) + _LEAST_CONTEXT)
        index = self._snapshot.index_of(ends[0])
        hop = Hop(
            start=start.name,
            end=end.name,
            relation=fact.relation.label,
            reversed=is_reversed,
            phrase=_phrase(evidence[0], start.name)
            or (fact.relation.inverse if is_reversed else fact.relation.label),
            source=index.name,
            strength=strength,
            evidence=tuple(evidence),
            added=bool(index.structure.facts.added[fact.row]),
            documents=kind_of(index).count_documents(fact),
            basis=evidence[0].basis,
            statement=evidence[0].statement,
            denied=evidence[0].denied,
        )
        return Leg(start, end, hop)

    def _fact(self, number: int) -> Fact:
        network = self._network
        tail, head = (network.concept(vertex) for vertex in network.ends(number))
        return Fact(network.locate_fact(number)[1], tail, head, network.relation(number))


def _phrase(evidence: Evidence, start: str) -> str | None:
    """How a quotation reads from one of its two concepts to the other."""
    if evidence.basis == "header":
        return None
    if statement := evidence.statement:
        words = statement.words if statement.subject == start else inverse(statement.words)
        if words:
            return words
    if evidence.denied:
        return "is in a denial with"
    if evidence.about:
        is_subject = evidence.about == start
        return "is the subject of a passage with" if is_subject else "is in a passage about"
    return None


def inferred_hop(source: str, start: str, end: str, strength: float, evidence: Evidence) -> Hop:
    return Hop(
        start=start,
        end=end,
        relation="is related to",
        reversed=False,
        phrase="seems related to",
        source=source,
        strength=strength,
        evidence=(evidence,),
        inferred=True,
    )
