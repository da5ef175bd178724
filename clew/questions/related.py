"""What lies near these topics?"""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from numbers import Real

import numpy as np

from clew.analytics.related import Proximity, walk_arcs
from clew.errors import InputError
from clew.index.snapshot import Snapshot
from clew.results.concepts import RelatedConcept, RelatedConcepts

Weights = Sequence[float] | Mapping[str, float] | None


def related(
    snapshot: Snapshot,
    topics: tuple[str, ...],
    k: int,
    weights: Weights,
    types: Sequence[str],
    directed: bool,
    damping: float,
    plain: bool,
) -> RelatedConcepts:
    shares = _shares(topics, weights)
    snapshot = snapshot.including(topics)
    resolved = [snapshot.resolve(topic) for topic in topics]
    network, seeds = snapshot.network, _seeds(snapshot, resolved, shares)
    wanted = snapshot.of_types(types) if types else ~network.is_auxiliary
    uses_auxiliary = any(network.is_auxiliary[chosen].any() for chosen in (wanted, list(seeds)))
    listed = snapshot.equivalence.pooled(wanted).copy()
    listed[list(seeds)] = False
    proximity = snapshot.cache.get(
        ("related", directed, plain, uses_auxiliary),
        lambda: _proximity(snapshot, directed, plain, uses_auxiliary),
    )
    nearest = proximity.nearest(seeds, listed, k, damping)
    concepts, named = [], [vertex for vertices in resolved for vertex in vertices]
    for vertex, score, visits in zip(nearest.vertices, nearest.scores, nearest.visits, strict=True):
        concept = network.concept(snapshot.shown_member(int(vertex), wanted, named))
        concepts.append(RelatedConcept.of(concept, score, pagerank=float(visits)))
    return RelatedConcepts(
        concepts=tuple(concepts),
        topics=topics,
        error_bound=nearest.error,
        truncated=nearest.is_local,
        stale=snapshot.stale,
        reason=None if concepts else _why_empty(topics, types, directed),
    )


def _shares(topics: Sequence[str], weights: Weights) -> Sequence[float]:
    if isinstance(weights, Mapping):
        if strays := [name for name in weights if name not in topics]:
            raise InputError(f"There is a weight for {strays[0]!r}, which is none of the topics.")
        weights = [weights.get(topic, 1) for topic in topics]
    shares = [1.0] * len(topics) if weights is None else list(weights)
    if len(shares) != len(topics):
        raise InputError(f"Give one weight for each topic: {len(topics)}, not {len(shares)}.")
    for topic, share in zip(topics, shares, strict=True):
        if not (isinstance(share, Real) and 0 <= share < math.inf):
            raise InputError(
                f"The weight of {topic!r} must be 0 or more and finite, not {share!r}."
            )
    if not any(shares):
        raise InputError("At least one topic needs a weight above 0.")
    return shares


def _seeds(
    snapshot: Snapshot, resolved: Sequence[Sequence[int]], shares: Sequence[float]
) -> dict[int, float]:
    """A topic that several sources hold splits its weight between them."""
    seeds: dict[int, float] = defaultdict(float)
    for vertices, share in zip(resolved, shares, strict=True):
        for vertex in vertices:
            seeds[snapshot.equivalence.canonical(vertex)] += share / len(vertices)
    return seeds


def _proximity(snapshot: Snapshot, directed: bool, plain: bool, uses_auxiliary: bool) -> Proximity:
    network, equivalence = snapshot.network, snapshot.equivalence
    if plain:
        loaded = network.joined(lambda s: s.facts.columns.get("weight", np.ones(len(s.facts))))
        weights, importance = np.nan_to_num(loaded, nan=1), np.ones(network.size)
    else:
        weights, importance = snapshot.fact_weights, snapshot.importance().astype(float)
    arcs = walk_arcs(network, equivalence, weights, directed, uses_auxiliary)
    importance[equivalence.pooled(network.is_excluded)] = 0
    return Proximity(arcs, importance, correct_hubs=not plain)


def _why_empty(topics: Sequence[str], types: Sequence[str], directed: bool) -> str:
    what = f"concept of the type {' or '.join(types)}" if types else "other concept"
    origin = topics[0] if len(topics) == 1 else "the topics"
    way = " along the direction of the links" if directed else ""
    return f"No {what} is reached from {origin}{way}."
