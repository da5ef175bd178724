"""What an overview says of one source, computed on its best connected part and kept with it."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

from clew.analytics.arrays import Array
from clew.analytics.chains.walk import arc_weights
from clew.analytics.matrices import binary, top_k
from clew.analytics.overview import Bridge, Community, DistantPair, GroupedGraph
from clew.index.kinds import kind_of
from clew.index.kinds.base import NAMED_TYPES
from clew.index.snapshot import Snapshot
from clew.index.walks import arcs_of
from clew.progress import stage
from clew.results.overview import MOST_LISTED, heading_of_type

_MOST_CONCEPTS = 20_000
_MOST_TYPES = 6
_MOST_PAIRS = 10


class SourceOutline(NamedTuple):
    """All other fields number the concepts by their place in `rows`."""

    rows: Array
    """The concepts that were looked at, the most prominent first."""
    neighbours: Array
    is_partial: bool
    main: dict[str, list[int]]
    totals: dict[str, int]
    """How many of each type there are, looked at or not."""
    groups: list[Community]
    brokers: list[Bridge]
    pairs: list[DistantPair]


def outline_of(snapshot: Snapshot) -> SourceOutline:
    """For a snapshot of one source."""

    def build() -> SourceOutline:
        with stage(f"Finding the groups of {snapshot.indexes[0].name}"):
            return _outline(snapshot)

    return snapshot.model("outline", SourceOutline, build)


def _outline(snapshot: Snapshot) -> SourceOutline:
    kind, equivalence = kind_of(snapshot.indexes[0]), snapshot.equivalence
    vertices = np.arange(snapshot.network.size)
    is_shown = kind.subjects() & (equivalence.canonical_array(vertices) == vertices)
    importance = snapshot.importance() ** 2 * is_shown
    neighbours = np.diff(arcs_of(snapshot, weighted=True).outgoing.offsets)
    prominence = (neighbours + 1.0) * importance
    rising = np.sort(top_k(prominence, _MOST_CONCEPTS))
    weights = _weights_among(snapshot, rising, importance)
    # Where many have the same number of neighbours, as films have, those of the neighbours decide.
    order = np.lexsort((-(binary(weights) @ prominence[rising]), -prominence[rising]))
    rows = rising[order]
    graph = GroupedGraph(weights[order][:, order], prominence[rows])
    counts = Counter(kind.shown_types(np.flatnonzero(is_shown)))
    listed_as = _one_for_each_heading(counts)
    totals: Counter[str] = Counter()
    for name, count in counts.items():
        totals[listed_as[name]] += count
    return SourceOutline(
        rows=rows,
        neighbours=neighbours[rows],
        is_partial=bool(np.count_nonzero(prominence) > len(rows)),
        main=_by_type([listed_as[name] for name in kind.shown_types(rows)], prominence[rows]),
        totals=totals,
        groups=graph.groups,
        brokers=graph.brokers(MOST_LISTED),
        pairs=graph.distant_pairs(_MOST_PAIRS),
    )


def _weights_among(snapshot: Snapshot, rows: Array, importance: Array) -> sparse.csr_array:
    """Symmetric. The rows must rise."""
    arcs, _ = arcs_of(snapshot, weighted=True).among(rows)
    strengths = arc_weights(snapshot.fact_weights, arcs.along, arcs.against)
    cells = strengths, arcs.outgoing.heads.astype(np.int64), arcs.outgoing.offsets.astype(np.int64)
    weights = sparse.csr_array(cells, shape=(len(rows), len(rows)))
    scale = sparse.diags_array(importance[rows])
    return (scale @ (weights + weights.T) @ scale).tocsr()


def _one_for_each_heading(types: Collection[str]) -> dict[str, str]:
    """The type that each is listed as: a wiki's category Places goes with the type Place."""
    by_heading = {heading_of_type(name): name for name in types if heading_of_type(name) != name}
    return {name: by_heading.get(name, name) for name in types}


def _by_type(types: Sequence[str], prominence: Array) -> dict[str, list[int]]:
    """The named types come first, and then those with the most prominent members."""
    members: dict[str, list[int]] = defaultdict(list)
    for place, name in enumerate(types):
        members[name].append(place)
    leading = {name: places[:MOST_LISTED] for name, places in members.items()}
    by_strength = sorted(leading, key=lambda name: -prominence[leading[name]].sum())
    names = dict.fromkeys([*(name for name in NAMED_TYPES if name in leading), *by_strength])
    return {name: leading[name] for name in list(names)[:_MOST_TYPES]}
