"""The vertices that a percentile compares a topic with."""

import numpy as np

from clew.analytics.chains.percentile import LEAST_OF_TYPE, Sample
from clew.index.kinds import kind_of
from clew.index.snapshot import Snapshot
from clew.index.walks import Filters, weighted_graph


def sample_like(snapshot: Snapshot, filters: Filters, vertex: int) -> Sample:
    """Vertices of its source and type."""
    part, row = snapshot.network.locate(vertex)
    index, first = snapshot.indexes[part], snapshot.network.first_vertices[part]
    types = kind_of(index).types().codes
    sizes = index.cache.get("type sizes", lambda: np.bincount(types))
    type_ = int(types[row]) if sizes[types[row]] >= LEAST_OF_TYPE else None

    def build() -> Sample:
        rows = np.arange(index.size) if type_ is None else np.flatnonzero(types == type_)
        members = np.unique(snapshot.equivalence.canonical_array(first + rows))
        graph = weighted_graph(snapshot, filters)
        is_step = graph.passing[members] > 0
        # A topic that is no step, such as a category, is still compared with those of its type.
        return Sample.of(graph, members[is_step] if is_step.any() else members)

    return snapshot.model(("sample", filters[1:], index.name, type_), Sample, build)
