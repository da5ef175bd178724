"""The chain from one passage to the next: a hop to the concept that links them, and one onward."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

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

_NONE = -1
_ALIKE = "Their names are alike. Nothing else shows that they are one."


class ShownPassage(NamedTuple):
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

    reading: ShownPassage
    vertex: int
    fact: int = _NONE
    partner: int = _NONE
    """The other end of that fact."""
    evidence: tuple[Evidence, ...] = ()


def chains_between(
    snapshot: Snapshot, order: Order, readings: Mapping[int, ShownPassage], named: Array
) -> dict[int, Chain]:
    """By the passage that each leads to. Two passages about the same concept need none."""
    links = {passage: link for passage, link in order.items() if link}
    sides = [
        _side(snapshot, readings[own], vertex, named)
        for passage, link in links.items()
        for own, vertex in ((link.passage, link.departure), (passage, link.arrival))
    ]
    sides, crossings = _with_evidence(snapshot, sides), Crossings(snapshot)
    chains = {
        passage: _chain(snapshot, crossings, here, there, link.strength)
        for (passage, link), here, there in zip(links.items(), sides[::2], sides[1::2], strict=True)
    }
    return {passage: chain for passage, chain in chains.items() if chain.hops}


def _chain(
    snapshot: Snapshot, crossings: Crossings, here: _Side, there: _Side, strength: float
) -> Chain:
    canonical = snapshot.equivalence.canonical
    start, end = (snapshot.network.concept(side.vertex) for side in (here, there))

    def leg(side: _Side, tail: int, head: int) -> Leg | None:
        reader = HopReader(snapshot, [(side.fact, side.evidence)])
        return reader.leg((canonical(tail), canonical(head)), [side.fact], strength)

    legs = [leg(here, here.partner, here.vertex)]
    if canonical(here.vertex) != canonical(there.vertex):
        hop = inferred_hop(end.source, start.name, end.name, strength, Evidence(_ALIKE, end.source))
        legs.append(Leg(start, end, replace(hop, relation="may be", phrase="may be")))
    # A chain does not come back to its start.
    if not (legs[0] and canonical(here.partner) == canonical(there.partner)):
        legs.append(leg(there, there.vertex, there.partner))
    if not any(legs):
        return crossings.without_hops([start], start, [end])
    return crossings.chain([start], list(filter(None, legs)), [end], strength)


def _side(snapshot: Snapshot, reading: ShownPassage, canonical: int, named: Array) -> _Side:
    """The partner is the subject, or else in the same sentence and best one that is `named`."""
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
        is_wrong = (partner, vertex) in equivalence.wrong.pairs
        if not is_wrong and (fact := network.fact_between(partner, vertex)) is not None:
            return _Side(reading, vertex, fact, partner)
    return _Side(reading, vertex)


def _with_evidence(snapshot: Snapshot, sides: Sequence[_Side]) -> list[_Side]:
    """From each side's own passage, where its kind can tell. It takes one query for each source."""
    wanted: dict[SourceIndex, dict[int, Fact]] = defaultdict(dict)
    for number, side in enumerate(sides):
        if side.fact != _NONE:
            fact = fact_of(snapshot.network, side.fact)
            wanted[side.reading.source][number] = fact._replace(within=side.reading.location)
    found = list(sides)
    for index, facts in wanted.items():
        stored = kind_of(index).evidence(list(facts.values()))
        for number, evidence in zip(facts, stored, strict=True):
            found[number] = sides[number]._replace(evidence=evidence)
    return found
