"""Three or more topics: chains that join them all into one strong tree."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import combinations

from clew.analytics.chains.search import Path, PathList

TopicVertices = tuple[int, ...]
Connect = Callable[[TopicVertices, TopicVertices, frozenset[int], int], PathList]
"""The k best paths from one set of vertices to another that keep off a third."""

_TRUNKS = 12
_PATHS_PER_PAIR = 3


def strongest_tree(
    topics: Sequence[TopicVertices], connect: Connect, *, directed: bool
) -> PathList:
    """Paths that form a tree over the topics, with the least total cost found.

    The best tree is a Steiner tree, which is costly to find. So grow one from each of the best few
    trunks, always adding the cheapest path between a missing topic and any vertex of the tree.
    If `directed`, every path leads away from the first topic.
    """
    grower = _Grower(topics if directed else sorted(topics), connect)
    ordered = grower.topics
    pairs = [(ordered[0], other) for other in ordered[1:]] if directed else combinations(ordered, 2)
    trunks = [path for a, b in pairs for path in grower.paths(a, b, frozenset(), _PATHS_PER_PAIR)]
    trunks.sort(key=Path.order)
    trees = [tree for trunk in trunks[:_TRUNKS] if (tree := grower.grow(trunk))]
    best = min(trees, key=lambda tree: sum(path.cost for path in tree), default=[])
    return PathList(best, grower.truncated and not best)


class _Grower:
    def __init__(self, topics: Sequence[TopicVertices], connect: Connect) -> None:
        self.topics = topics
        self.truncated = False
        self._connect = connect
        self._best_path = cache(lambda start, goal: self.paths(start, goal, frozenset(), 1))

    def paths(
        self, start: TopicVertices, goal: TopicVertices, closed: frozenset[int], k: int
    ) -> list[Path]:
        found = self._connect(start, goal, closed, k)
        self.truncated |= found.truncated
        return found.paths

    def grow(self, trunk: Path) -> list[Path] | None:
        tree, held = [trunk], frozenset(trunk.vertices)
        while missing := [topic for topic in self.topics if held.isdisjoint(topic)]:
            branch = self._cheapest_branch(held, missing)
            if branch is None:
                return None
            tree.append(branch)
            held |= set(branch.vertices)
        return tree

    def _cheapest_branch(self, held: frozenset[int], missing: list[TopicVertices]) -> Path | None:
        # A pair's best path serves every tree that it does not cross, and bounds the others.
        offers = [
            (path, topic)
            for vertex in held
            for topic in missing
            for path in self._best_path((vertex,), topic)
        ]
        best: Path | None = None
        for path, topic in sorted(offers, key=lambda offer: offer[0].order()):
            if best and best.cost <= path.cost:
                break
            crosses = not held.isdisjoint(path.vertices[1:])
            options = self.paths(path.vertices[:1], topic, held, 1) if crosses else [path]
            best = min([*options, *([best] if best else [])], key=Path.order, default=None)
        return best
