"""What is known of one concept?"""

import textwrap
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from clew.analytics.arrays import Array
from clew.analytics.chains.walk import arc_weights
from clew.analytics.periods import Period
from clew.analytics.topics import ambiguous, unambiguous
from clew.cypher.reader import About
from clew.index.kinds import kind_of
from clew.index.snapshot import Snapshot
from clew.index.walks import Filters, arcs_of
from clew.questions.hops import HopReader
from clew.results.concepts import Concept
from clew.results.description import Description, Neighbour, Same

_SUMMARY_LENGTH, _CAPTION_LENGTH = 600, 80


def describe(
    snapshot: Snapshot,
    topic: str,
    k: int,
    avoid: Sequence[str],
    types: Sequence[str],
    before: str | None,
    after: str | None,
    **filters: Any,
) -> Description:
    snapshot = snapshot.including([topic, *avoid]).within(Period(before, after))
    vertex = _one_vertex(snapshot, topic)
    concept, index = snapshot.network.concept(vertex), snapshot.index_of(vertex)
    stored = index.reader.about(concept.key, 2 * _SUMMARY_LENGTH)
    about = stored or About()
    links = dict(about.same)
    marks = [mark for mark in snapshot.hop_marks if any(concept.key in end for end in mark.ends)]
    parents = [key for key in about.parents if not any(m.joins(concept.key, key) for m in marks)]
    neighbours, count = _neighbours(
        snapshot, vertex, k, Filters(**filters), _open(snapshot, avoid, types)
    )
    return Description(
        concept=concept,
        kind=index.source.kind,
        is_stored=stored is not None,
        summary=_summary(about.text or ""),
        url=kind_of(index).page_url(snapshot.network.locate(vertex)[1]) or about.iri,
        aliases=_texts(about.aliases),
        types=_texts(about.types),
        parents=_concepts(snapshot, parents),
        same=tuple(Same(c, *links[c.key]) for c in _concepts(snapshot, links)),
        different=_concepts(snapshot, about.different),
        namesakes=tuple(c for c in _namesakes(snapshot, vertex) if c.key not in about.different),
        ignored=about.ignored or _is_ignored(snapshot, vertex),
        neighbours=neighbours,
        neighbour_count=count,
        wrong=tuple(map(snapshot.wrong_hop, marks)),
        stale=snapshot.stale,
    )


def _one_vertex(snapshot: Snapshot, topic: str) -> int:
    """Of several that are the same, the best connected of those spelled like the topic."""
    network = snapshot.network
    vertices = sorted(
        snapshot.resolve(topic),
        key=lambda vertex: (network.concept(vertex).name != topic, -network.degrees[vertex]),
    )
    if len(snapshot.equivalence.canonicals(vertices)) > 1:
        raise ambiguous(topic, [network.concept(vertex) for vertex in vertices])
    return vertices[0]


def _is_ignored(snapshot: Snapshot, vertex: int) -> bool:
    """Itself, or as the same as one that is."""
    concepts, row = snapshot.index_of(vertex).structure.concepts, snapshot.network.locate(vertex)[1]
    return bool(concepts.is_excluded[row] and not concepts.is_left_out[row])


def _open(snapshot: Snapshot, avoid: Sequence[str], types: Sequence[str]) -> Array:
    """Which canonical vertices can be listed as neighbours."""
    equivalence = snapshot.equivalence
    is_open: Array = ~snapshot.network.is_excluded
    if types:
        is_open &= equivalence.pooled(snapshot.of_types(types))
    for name in avoid:
        is_open[list(equivalence.canonicals(snapshot.bearers(name)))] = False
    return is_open


def _namesakes(snapshot: Snapshot, vertex: int) -> list[Concept]:
    network, canonical = snapshot.network, snapshot.equivalence.canonical
    concept = network.concept(vertex)
    named = unambiguous(network, concept.name)
    others = (network.concept(other) for other in named if canonical(other) != canonical(vertex))
    return [other for other in others if other.source != concept.source]


def _neighbours(
    snapshot: Snapshot, vertex: int, k: int, filters: Filters, is_open: Array
) -> tuple[tuple[Neighbour, ...], int]:
    """A hop's strength is its share of the weight of all the concept's facts."""
    network, canonical = snapshot.network, snapshot.equivalence.canonical(vertex)
    arcs = arcs_of(snapshot, filters, weighted=True)
    own = slice(*arcs.outgoing.offsets[canonical : canonical + 2].tolist())
    heads = arcs.outgoing.heads[own]
    weights = arc_weights(snapshot.fact_weights, arcs.along[own], arcs.against[own])
    shown = is_open[heads] & (network.is_auxiliary[vertex] | ~network.is_auxiliary[heads])
    heads, weights = heads[shown], weights[shown] / (weights[shown].sum() or 1)
    best = {(canonical, int(heads[n])): float(weights[n]) for n in np.argsort(-weights)[:k]}
    legs = HopReader(snapshot).legs(arcs, best).values()
    return tuple(Neighbour(leg.start, leg.end, leg.hop) for leg in legs), len(heads)


def _concepts(snapshot: Snapshot, keys: Iterable[str]) -> tuple[Concept, ...]:
    network = snapshot.network
    return tuple(network.concept(vertex) for vertex in sorted(set(network.with_keys(keys))))


def _summary(text: str) -> str:
    """The first paragraph that is no mere title or caption."""
    lines = text.strip().split("\n")
    opening = next(
        (line for line in lines if line[_CAPTION_LENGTH:] or line.endswith(".")), lines[0]
    )
    is_short = len(opening) <= _SUMMARY_LENGTH
    return opening if is_short else f"{textwrap.wrap(opening, _SUMMARY_LENGTH)[0]} …"


def _texts(value: object) -> tuple[str, ...]:
    """A property that a user may have set to anything."""
    items = value if isinstance(value, list) else [value]
    return tuple(str(item) for item in items if item is not None)
