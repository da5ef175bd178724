"""Is a connection remarkable, or just what any two such things have?"""

from functools import cache
from typing import NamedTuple

import numpy as np

from clew.analytics.arrays import Array
from clew.analytics.chains.percentile import Sample, percentile, profile
from clew.analytics.chains.sums import Amounts
from clew.index.samples import sample_like
from clew.index.snapshot import Snapshot
from clew.index.walks import Filters, weighted_graph
from clew.questions.chains.method import Ends, Group


class Like(NamedTuple):
    """The vertices that take one topic's place in a comparison."""

    sample: Sample
    rows: Array

    @property
    def vertices(self) -> Array:
        vertices: Array = self.sample.vertices[self.rows]
        return vertices


def like(snapshot: Snapshot, filters: Filters, topic: Group, other: Group) -> Like:
    """Two topics that no fact joins are compared with pairs that have none either."""
    graph = weighted_graph(snapshot, filters)
    degrees = graph.adjacency.degrees(np.array(topic))
    # Of concepts that are the same, the best connected has the type that the paths see most of.
    members = snapshot.equivalence.members([topic[degrees.argmax()]])
    sample = sample_like(snapshot, filters, max(members, key=snapshot.network.degrees.__getitem__))
    is_left_out = np.zeros(graph.size, bool)
    is_left_out[graph.adjacency.neighbours(other)] = True
    if is_left_out[list(topic)].any():
        is_left_out[:] = False
    is_left_out[[*topic, *other]] = True
    return Like(sample, sample.like(int(degrees.sum()), is_left_out))


def percentile_of(snapshot: Snapshot, filters: Filters, ends: Ends) -> float | None:
    """Several topics are as strong as the weakest link of the best tree over them."""
    topics, size = ends.topics, snapshot.network.size
    # Free text is no vertex, and so has no others that are like it.
    if max(map(max, topics)) >= size:
        return None
    graph, avoided = weighted_graph(snapshot, filters), [v for v in ends.avoid if v < size]

    @cache
    def profile_of(topic: Group) -> Amounts:
        return profile(graph, topic, avoided)

    def replacing(topic: Group, kept: Group) -> tuple[float, Array]:
        own, fixed = profile_of(topic), profile_of(kept).dense(size)
        sample, rows = like(snapshot, filters, topic, kept)
        return float(own.values @ fixed[own.vertices]), sample.products(rows, fixed)

    @cache
    def of_pair(a: Group, b: Group) -> float | None:
        return percentile([replacing(a, b), replacing(b, a)])

    joined, links = topics[:1], []
    while missing := [topic for topic in topics if topic not in joined]:
        a, b = max(((a, b) for a in joined for b in missing), key=lambda pair: of_pair(*pair) or 0)
        joined.append(b)
        links.append(of_pair(a, b))
    return min((link for link in links if link is not None), default=None)
