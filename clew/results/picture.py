"""What a picture of chains shows. The page and a report each lay it out in their own way."""

from collections.abc import Collection, Sequence

import msgspec

from clew.results.concepts import Concept
from clew.results.hops import Chain, Step


class PictureNode(msgspec.Struct, omit_defaults=True):
    id: str
    """The key of one of its concepts."""
    label: str
    topic: bool = False
    crossing: bool = False
    """It stands for one concept in several sources."""
    around: bool = False
    """It is in none of the chains."""
    free_text: bool = False


class PictureEdge(msgspec.Struct, omit_defaults=True):
    """All the hops between two nodes."""

    id: str
    source: str
    target: str
    forward: bool = False
    backward: bool = False
    """The ways in which a fact points."""
    inferred: bool = False
    around: bool = False


class Picture:
    def __init__(
        self, chains: Sequence[Chain], topics: Collection[str], around: Sequence[Step] = ()
    ) -> None:
        """`topics` are keys. `around` are further hops, which are drawn pale."""
        listed = [step for chain in chains for step in chain.steps]
        self._node_ids = _node_ids(chains, [*listed, *around], topics)
        self._topics = {self._node_ids[key] for key in topics if key in self._node_ids}
        self.nodes: dict[str, PictureNode] = {}
        self.edges: dict[str, PictureEdge] = {}
        for steps, is_around in ((listed, False), (around, True)):
            for step in steps:
                self._add(step, is_around)

    def node_id(self, concept: Concept) -> str:
        return self._node_ids[concept.key]

    def edge_id(self, start: Concept, end: Concept) -> str:
        return msgspec.json.encode(sorted(map(self.node_id, (start, end)))).decode()

    def to_json(self) -> str:
        parts = {"nodes": [*self.nodes.values()], "edges": [*self.edges.values()]}
        return msgspec.json.encode(parts).decode()

    def _add(self, step: Step, is_around: bool) -> None:
        """The first hop to have a node or an edge decides how that looks."""
        start, end, hop = step
        tail, head = self.node_id(start), self.node_id(end)
        for id_, concept in ((tail, start), (head, end)):
            new = PictureNode(id_, concept.name, topic=id_ in self._topics, around=is_around)
            new.free_text = concept.is_free_text
            self.nodes.setdefault(id_, new).crossing |= hop.crossing
        if tail == head:
            return
        id_ = self.edge_id(start, end)
        new_edge = PictureEdge(id_, tail, head, inferred=hop.inferred, around=is_around)
        edge = self.edges.setdefault(id_, new_edge)
        if hop.has_direction:
            is_forward = (edge.source == tail) != hop.reversed
            edge.forward |= is_forward or hop.is_mutual
            edge.backward |= not is_forward or hop.is_mutual


def _node_ids(
    chains: Sequence[Chain], steps: Sequence[Step], topics: Collection[str]
) -> dict[str, str]:
    """For each concept's key, the id of its node.

    The two ends of a crossing share one, and so does a topic that is in several sources.
    """
    same = [(a, b) for a, b, hop in steps if hop.crossing]
    pairs = [(chain.concepts[0], chain.concepts[-1]) for chain in chains if chain.hops]
    ends = [end for pair in pairs for end in pair]
    ends += [concept for a, b, _ in steps for concept in (a, b) if concept.key in topics]
    # A chain can run between two concepts of one name.
    namesakes = {a.name.casefold() for a, b in pairs if a.name.casefold() == b.name.casefold()}
    first: dict[str, Concept] = {}
    for end in ends:
        if (name := end.name.casefold()) not in namesakes:
            same.append((first.setdefault(name, end), end))
    ids = {concept.key: concept.key for a, b, _ in steps for concept in (a, b)}
    for a, b in same:
        kept, gone = ids[a.key], ids[b.key]
        ids = {key: kept if id_ == gone else id_ for key, id_ in ids.items()}
    return ids
