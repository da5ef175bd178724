"""From steps between vertices to hops with evidence, read live from the database."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, partial
from typing import NamedTuple

from clew.analytics.chains.arcs import Arcs
from clew.analytics.network import Network
from clew.analytics.statements import inverse
from clew.index.kinds import kind_of
from clew.index.kinds.base import Fact
from clew.index.snapshot import Snapshot
from clew.results.concepts import Concept
from clew.results.hops import Evidence, Hop, Statement

Step = tuple[int, int]

_LEAST_CONTEXT = 4
"""A line with fewer characters beside the name, as under "See also", explains least."""


class Leg(NamedTuple):
    """A hop with the very concepts that it joins."""

    start: Concept
    end: Concept
    hop: Hop
    fact: int = -1
    """The one that words it, unless it is inferred."""


class HopReader:
    def __init__(
        self, snapshot: Snapshot, known: Iterable[tuple[int, tuple[Evidence, ...]]] = ()
    ) -> None:
        """`known` has some facts with the evidence to give for them."""
        self._snapshot, self._network = snapshot, snapshot.network
        self._evidence = dict(known)
        self._fact = cache(partial(fact_of, self._network))

    def read(self, facts: Iterable[int]) -> None:
        """Fetch the evidence for these facts, with one query for each source."""
        unread = defaultdict(list)
        for number in set(facts) - self._evidence.keys():
            unread[self._network.locate_fact(number)[0]].append(number)
        for part, own in unread.items():
            evidence = kind_of(self._snapshot.indexes[part]).evidence(
                [self._fact(number) for number in own]
            )
            self._evidence.update(zip(own, evidence, strict=True))

    def legs(self, arcs: Arcs, strengths: Mapping[Step, float]) -> dict[Step, Leg]:
        """For those of the steps that the database still holds a fact for."""
        facts = {step: arcs.facts(*step) for step in strengths}
        self.read(number for own in facts.values() for number in own)
        legs = {step: self.leg(step, facts[step], strengths[step]) for step in facts}
        return {step: leg for step, leg in legs.items() if leg}

    def leg(self, step: Step, facts: Sequence[int], strength: float) -> Leg | None:
        """The first of its facts gives the wording, and all give evidence. None if all are gone."""
        network, stored = self._network, [number for number in facts if self._evidence[number]]
        if not stored:
            return None
        fact, ends = self._fact(stored[0]), network.ends(stored[0])
        is_reversed = self._snapshot.equivalence.canonical(ends[0]) != step[0]
        start, end = (fact.head, fact.tail) if is_reversed else (fact.tail, fact.head)
        # Other facts may join other members of the same two groups.
        parallel = [stored[0], *(n for n in stored[1:] if {*network.ends(n)} == {*ends})]
        evidence = list(dict.fromkeys(item for n in parallel for item in self._evidence[n]))
        evidence.sort(key=lambda item: len(item.text) < len(fact.head.name) + _LEAST_CONTEXT)
        index, statement = self._snapshot.index_of(ends[0]), evidence[0].statement
        label, words = (
            fact.relation.label,
            fact.relation.inverse if is_reversed else fact.relation.label,
        )
        if words is None:
            # No words read from the head to the tail, so the fact is told as it stands.
            words, statement = f"← {label} ←", Statement(end.name, label, start.name)
        hop = Hop(
            start=start.name,
            end=end.name,
            relation=label,
            reversed=is_reversed,
            phrase=_phrase(evidence[0], start.name) or words,
            source=index.name,
            strength=strength,
            evidence=tuple(evidence),
            added=bool(index.structure.facts.added[fact.row]),
            documents=kind_of(index).count_documents(fact),
            basis=evidence[0].basis,
            statement=statement,
            denied=evidence[0].denied,
        )
        return Leg(start, end, hop, stored[0])


def fact_of(network: Network, number: int) -> Fact:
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
