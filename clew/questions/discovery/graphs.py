"""`between` and `discover` in wikis, ontologies and networks, where to meet is to share a fact."""

from collections.abc import Sequence

import numpy as np

from clew.analytics.arrays import Array
from clew.analytics.matrices import top_k
from clew.index.snapshot import Snapshot
from clew.index.walks import excluded_vertices, weighted_graph
from clew.questions.chains import best_chains
from clew.questions.discovery.question import DiscoveryQuestion, Ranked
from clew.results.concepts import Concept
from clew.results.discovery import Discovery, Link, Side
from clew.results.hops import Chain

_MOST_HOPS = 4
_CHAINS_SHOWN = 3


def between(snapshot: Snapshot, question: DiscoveryQuestion) -> Ranked[Link]:
    """The linking concepts are the middles of the chains of two hops."""
    a, b = question.topics
    answer = best_chains(snapshot, a, b, k=question.k, hops=2, types=question.types)
    if not answer:
        return Ranked([], 0)
    snapshot = snapshot.including(question.topics)
    ends = [snapshot.equivalence.canonicals(snapshot.bearers(topic)) for topic in (a, b)]
    of_a, of_b = map(weighted_graph(snapshot).adjacency.neighbours, ends)
    shared = np.setdiff1d(np.intersect1d(of_a, of_b, assume_unique=True), [*ends[0], *ends[1]])
    total = np.count_nonzero(_listed(snapshot, question.types)[shared])
    return Ranked(_links(answer.chains), int(total))


def discover(snapshot: Snapshot, question: DiscoveryQuestion) -> Ranked[Discovery]:
    (topic,), equivalence = question.topics, snapshot.equivalence
    named = snapshot.resolve(topic)
    starts = equivalence.canonicals(named)
    scores = weighted_graph(snapshot).missing_links(starts)
    scores *= snapshot.importance() * _listed(snapshot, question.types)
    if question.to is not None:
        wanted = equivalence.canonicals(snapshot.lookup(question.to))
        scores *= np.isin(np.arange(len(scores)), wanted)
    typed = snapshot.of_types(question.types) if question.types else ~snapshot.network.is_auxiliary
    is_open = ~excluded_vertices(snapshot)
    discoveries = []
    for end in top_k(scores, question.k).tolist():
        concept = snapshot.network.concept(snapshot.shown_member(end, typed, named))
        hops, count = _nearest_links(snapshot, starts, end, is_open)
        if found := _discovery(snapshot, question, concept, scores[end], hops, count):
            discoveries.append(found)
    return Ranked(discoveries, int(np.count_nonzero(scores)))


def _nearest_links(
    snapshot: Snapshot, starts: Sequence[int], end: int, is_open: Array
) -> tuple[int, int]:
    """The hops of the shortest chains, and how many neighbours of the starts lie on those."""
    neighbours = weighted_graph(snapshot).adjacency.neighbours
    near, reached = neighbours(starts), np.array([end])
    for hops in range(2, _MOST_HOPS + 1):
        reached = neighbours(reached.tolist())
        reached = reached[is_open[reached]]
        if count := len(np.intersect1d(near, reached, assume_unique=True)):
            return hops, count
    return _MOST_HOPS, 0


def _discovery(
    snapshot: Snapshot,
    question: DiscoveryQuestion,
    concept: Concept,
    score: float,
    hops: int,
    link_count: int,
) -> Discovery | None:
    """None if its facts have gone."""
    (topic,) = question.topics
    chains = best_chains(snapshot, topic, concept.key, k=_CHAINS_SHOWN, max_hops=_MOST_HOPS).chains
    if not chains:
        return None
    shortest = best_chains(snapshot, topic, concept.key, k=question.links_shown, hops=hops)
    links = _links(shortest.chains or chains)
    total = sum(link.score for link in links)
    links = [Link.of(link, link.score / total, link.sides) for link in links]
    return Discovery.of(concept, score, 0, tuple(links), max(link_count, len(links)), chains)


def _listed(snapshot: Snapshot, types: Sequence[str]) -> Array:
    """Which canonical vertices an answer may list."""
    if not types:
        return ~excluded_vertices(snapshot)
    typed = snapshot.equivalence.pooled(snapshot.of_types(types))
    listed: Array = typed & ~excluded_vertices(snapshot, uses_auxiliary=True)
    return listed


def _links(chains: Sequence[Chain]) -> list[Link]:
    """Where each chain's first hop leads. The second side has the evidence of all later hops."""
    links: dict[str, Link] = {}
    for chain in chains:
        (_, middle, first), *rest = (step for step in chain.steps if not step[2].crossing)
        later = tuple(evidence for _, _, hop in rest for evidence in hop.evidence)
        sides = Side(first.start, first.evidence), Side(rest[-1][2].end, later)
        links.setdefault(middle.key, Link.of(middle, chain.score, sides))
    return list(links.values())
