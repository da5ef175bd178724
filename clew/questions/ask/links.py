"""The chain from one passage to the next: a hop to the concept that links them, and one onward."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from clew.analytics.arrays import Array
from clew.analytics.passages.cutting import Location, PassageMention
from clew.analytics.passages.ordering import Order
from clew.index.kinds import kind_of
from clew.index.kinds.base import Fact, LivePassage
from clew.index.snapshot import Snapshot
from clew.index.source import SourceIndex
from clew.questions.chains.crossings import Crossings
from clew.questions.hops import HopReader, Leg, fact_of, inferred_hop
from clew.results.hops import Chain, Evidence


class Reading(NamedTuple):
    """A passage as it is shown. Its mentions and its subject are vertices."""

    source: SourceIndex
    location: Location
    live: LivePassage
    text: str
    spans: Sequence[range]
    """Of its sentences."""
    mentions: Sequence[PassageMention]
    subject: int | None


class _Side(NamedTuple):
    """A link's concept in one of its passages, and the fact by which that passage has it."""

    reading: Reading
    vertex: int
    fact: int | None = None
    partner: int = -1


def chains_between(
    snapshot: Snapshot, order: Order, readings: Mapping[int, Reading], named: Array
) -> dict[int, Chain]:
    """By the passage that each leads to. Two passages about the same concept need none."""
    sides = {
        passage: (
            _side(snapshot, readings[link.passage], link.departure, named),
            _side(snapshot, readings[passage], link.arrival, named),
        )
        for passage, link in order.items()
        if link
    }
    evidence = iter(_evidence(snapshot, [side for pair in sides.values() for side in pair]))
    crossings, concept, chains = Crossings(snapshot), snapshot.network.concept, {}
    canonical = snapshot.equivalence.canonical
    for passage, (here, there) in sides.items():
        into = _leg(snapshot, here, next(evidence), (here.partner, here.vertex))
        onward = _leg(snapshot, there, next(evidence), (there.vertex, there.partner))
        is_same = canonical(here.vertex) == canonical(there.vertex)
        if into and onward and canonical(here.partner) == canonical(there.partner):
            onward = None
        legs = list(
            filter(None, (into, None if is_same else _namesake_leg(snapshot, here, there), onward))
        )
        first, last = [concept(here.vertex)], [concept(there.vertex)]
        chain = (
            crossings.chain(first, legs, last, 1.0)
            if legs
            else crossings.without_hops(first, first[0], last)
        )
        if chain.hops:
            chains[passage] = chain
    return chains


def _side(snapshot: Snapshot, reading: Reading, canonical: int, named: Array) -> _Side:
    equivalence, network = snapshot.equivalence, snapshot.network
    if reading.subject is not None and equivalence.canonical(reading.subject) == canonical:
        return _Side(reading, reading.subject)
    own = [m for m in reading.mentions if equivalence.canonical(m.concept) == canonical]
    vertex = own[0].concept
    partners = [] if reading.subject is None else [reading.subject]
    if "documents" in reading.source.features:
        spans = [span for span in reading.spans if any(m.start in span for m in own)]
        beside = [m for m in reading.mentions if any(m.start in span for span in spans)]
        beside.sort(key=lambda m: (equivalence.canonical(m.concept) not in named, -m.weight))
        partners += [m.concept for m in beside if not network.is_excluded[m.concept]]
    for partner in partners:
        is_wrong = equivalence.wrong.among(np.array([partner]), np.array([vertex]))[0]
        if not is_wrong and (fact := network.fact_between(partner, vertex)) is not None:
            return _Side(reading, vertex, fact, partner)
    return _Side(reading, vertex)


def _evidence(snapshot: Snapshot, sides: Sequence[_Side]) -> list[tuple[Evidence, ...]]:
    """For each side, from its own passage where the kind can tell. One query for each source."""
    found: list[tuple[Evidence, ...]] = [()] * len(sides)
    wanted: dict[SourceIndex, dict[int, Fact]] = defaultdict(dict)
    for number, (reading, _, fact, _) in enumerate(sides):
        if fact is not None:
            wanted[reading.source][number] = fact_of(snapshot.network, fact)._replace(
                within=reading.location
            )
    for index, facts in wanted.items():
        for number, evidence in zip(
            facts, kind_of(index).evidence(list(facts.values())), strict=True
        ):
            found[number] = evidence
    return found


def _leg(
    snapshot: Snapshot, side: _Side, evidence: tuple[Evidence, ...], ends: tuple[int, int]
) -> Leg | None:
    if side.fact is None:
        return None
    start, end = map(snapshot.equivalence.canonical, ends)
    return HopReader(snapshot, {side.fact: evidence}).leg((start, end), [side.fact], 1.0)


def _namesake_leg(snapshot: Snapshot, here: _Side, there: _Side) -> Leg:
    start, end = (snapshot.network.concept(side.vertex) for side in (here, there))
    evidence = Evidence("Their names are alike. Nothing else shows that they are one.", end.source)
    hop = inferred_hop(end.source, start.name, end.name, 1.0, evidence)
    return Leg(start, end, replace(hop, relation="may be", phrase="may be"))
