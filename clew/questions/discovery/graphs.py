"""`between` and `discover` in wikis, ontologies and networks, where to meet is to share a fact."""

from itertools import pairwise

from scipy import sparse

from clew.analytics import discovery
from clew.analytics.matrices import top_k
from clew.index.snapshot import Snapshot
from clew.index.walks import arcs_of, weights_of_arcs
from clew.questions.chains import chains
from clew.questions.discovery.question import LINKS_SHOWN, DiscoveryQuestion
from clew.questions.hops import HopReader
from clew.results.concepts import Concept
from clew.results.discovery import Discovery, Link, Side
from clew.results.hops import Hop


def between(snapshot: Snapshot, question: DiscoveryQuestion) -> list[Link]:
    """The linking concepts are the middles of the chains of two hops."""
    answer = chains(
        snapshot, topics=question.topics, k=question.k, method="best", hops=2, types=question.types
    )
    links: dict[str, Link] = {}
    for chain in answer.chains:
        (_, middle, first), (_, _, second) = (step for step in chain.steps if not step[2].crossing)
        links.setdefault(middle.key, _link(middle, chain.score, first, second))
    return list(links.values())


def discover(snapshot: Snapshot, question: DiscoveryQuestion) -> list[Discovery]:
    network, equivalence = snapshot.network, snapshot.equivalence
    named = snapshot.resolve(question.topics[0])
    starts = list(equivalence.canonicals(named))
    steps = snapshot.cache.get("discovery steps", lambda: _steps(snapshot))
    closeness = steps[starts].sum(axis=0)
    is_open = ~equivalence.pooled(network.is_excluded | network.is_auxiliary)
    typed = snapshot.of_types(question.types) if question.types else ~network.is_auxiliary
    wanted = equivalence.pooled(typed) & ~equivalence.pooled(network.is_excluded) & (closeness == 0)
    wanted[starts] = is_open[starts] = False
    found = discovery.indirect_in_graph(steps, closeness, is_open, wanted)

    start_of = {b: next(a for a in starts if steps[a, b]) for b in found.links.tolist()}
    paths = {
        c: [(start_of[b], b, c) for b in found.through(c)[0][:LINKS_SHOWN].tolist()]
        for c in top_k(found.scores, question.k).tolist()
    }
    reader = HopReader(snapshot, arcs_of(snapshot, weighted=True))
    reader.read(step for own in paths.values() for path in own for step in pairwise(path))
    discoveries = []
    for end, own in paths.items():
        shares, links = found.through(end)[1], []
        for (a, b, c), share in zip(own, shares, strict=False):
            if reader.has_fact((a, b)) and reader.has_fact((b, c)):
                first, second = reader.leg((a, b), 1), reader.leg((b, c), 1)
                links.append(_link(first.end, share / shares.sum(), first.hop, second.hop))
        if links:
            concept = network.concept(snapshot.shown_member(end, typed, named))
            discoveries.append(
                Discovery.of(concept, found.scores[end], 0, tuple(links), len(shares))
            )
    return discoveries


def _steps(snapshot: Snapshot) -> sparse.csr_array:
    arcs, weights = arcs_of(snapshot, weighted=True).outgoing, weights_of_arcs(snapshot)
    return discovery.step_matrix(arcs.offsets, arcs.heads, weights, snapshot.importance())


def _link(concept: Concept, score: float, first: Hop, second: Hop) -> Link:
    sides = Side(first.start, first.evidence), Side(second.end, second.evidence)
    return Link.of(concept, score, sides)
