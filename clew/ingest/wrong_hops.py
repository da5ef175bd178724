"""Marking hops as wrong, finding the marks that some names mean, and taking them back."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import chain, product

import numpy as np

from clew.analytics.names import fold
from clew.analytics.topics import ambiguous, unambiguous
from clew.cypher.wrong_hops import HopMark, marking, unmarking
from clew.errors import InputError
from clew.index.snapshot import Snapshot
from clew.index.workspace import Workspace
from clew.ingest.linking import linking
from clew.progress import notice
from clew.results.description import WrongHop

_Step = tuple[int, int]


def mark(workspace: Workspace, a: str, b: str, source: str | None, yes: bool) -> list[WrongHop]:
    snapshot = workspace.snapshot([source] if source else [])
    concept = snapshot.network.concept
    hops = [WrongHop(concept(tail), concept(head)) for tail, head in _steps(snapshot, a, b)]
    pairs = [(hop.a.key, hop.b.key) for hop in hops]
    with linking(workspace, chain.from_iterable(pairs), yes=yes) as lease:
        lease.write(marking(pairs))
    return hops


def take_back(workspace: Workspace, marks: Sequence[HopMark]) -> int:
    """Returns how many were retired and not deleted."""
    if not marks:
        return 0
    with linking(workspace) as lease:
        return sum(rows[0][0] for rows in lease.write(unmarking(marks)))


def listed(workspace: Workspace, source: str | None) -> list[WrongHop]:
    marks = _marks(workspace, source)
    return list(map(workspace.snapshot().wrong_hop, marks)) if marks else []


def naming(workspace: Workspace, name: str, source: str | None) -> list[HopMark]:
    """The marks with this concept at either end."""
    marks = _marks(workspace, source)
    named = zip(marks, _named_ends(workspace, marks, name), strict=True)
    return [mark for mark, ends in named if any(ends)]


def between(workspace: Workspace, a: str, b: str, source: str | None = None) -> list[HopMark]:
    marks = _marks(workspace, source)
    by_a, by_b = _named_ends(workspace, marks, a), _named_ends(workspace, marks, b)
    return [
        mark
        for mark, first, second in zip(marks, by_a, by_b, strict=True)
        if (first[0] and second[1]) or (first[1] and second[0])
    ]


def _marks(workspace: Workspace, source: str | None) -> list[HopMark]:
    """All, or those that bear on a concept of the source."""
    prefix = workspace.catalog().named(source).prefix if source else ""
    return [
        mark
        for mark in workspace.catalog().hop_marks()
        if any(key.startswith(prefix) for key in (*mark.keys, *mark.ends[0], *mark.ends[1]))
    ]


def _named_ends(workspace: Workspace, marks: Sequence[HopMark], name: str) -> list[list[bool]]:
    """For each mark, which of its two ends the name means.

    The stored key and name count too, since an end may have left its source.
    """
    if not marks:
        return []
    network = workspace.snapshot().network
    keys = {name, *(network.concept(vertex).key for vertex in unambiguous(network, name))}

    def is_named(key: str, own_name: str, same: Sequence[str]) -> bool:
        return fold(own_name) == fold(name) or not keys.isdisjoint([key, *same])

    return [list(map(is_named, mark.keys, mark.names, mark.ends)) for mark in marks]


def _steps(snapshot: Snapshot, a: str, b: str) -> list[_Step]:
    """Where the names are in several sources, a step for each one in which they are joined."""
    equivalence, starts, ends = snapshot.equivalence, _stored(snapshot, a), _stored(snapshot, b)
    by_canonicals: dict[tuple[int, ...], list[_Step]] = defaultdict(list)
    for step in product(starts, ends):
        if len(canonicals := equivalence.canonicals(step)) == 2:
            by_canonicals[canonicals].append(step)
    if not by_canonicals or starts == ends:
        raise InputError(f"{a!r} and {b!r} are the same concept. Give the two ends of a hop.")
    facts = _facts_among(snapshot, equivalence.members([*starts, *ends]))
    joined = {equivalence.canonicals(fact) for fact in facts}
    meant = [steps for canonicals, steps in by_canonicals.items() if canonicals in joined]
    if not meant and len(by_canonicals) > 1:
        name, vertices = (a, starts) if len(equivalence.canonicals(starts)) > 1 else (b, ends)
        concepts = [snapshot.network.concept(vertex) for vertex in vertices]
        cause = f"No fact joins {a!r} and {b!r}, and {name!r} is in several sources."
        raise ambiguous(name, concepts, cause)
    if not meant:
        notice(
            f"No fact joins {a!r} and {b!r}. The mark rules out an inferred hop, or a later one."
        )
    # On the fact's own ends, the mark still holds if they are parted from those that are the same.
    return [
        max(steps, key=lambda step: frozenset(step) in facts)
        for steps in meant or by_canonicals.values()
    ]


def _stored(snapshot: Snapshot, name: str) -> list[int]:
    if not snapshot.lookup(name) and snapshot.knows(name):
        raise InputError(
            f"{name!r} is a phrase of the text and no stored concept, so its hops cannot be marked."
        )
    return snapshot.resolve(name)


def _facts_among(snapshot: Snapshot, vertices: Sequence[int]) -> set[frozenset[int]]:
    network = snapshot.network
    tails, heads = network.tails, network.heads
    chosen = network.chosen_facts() & np.isin(tails, vertices) & np.isin(heads, vertices)
    return set(map(frozenset, zip(tails[chosen].tolist(), heads[chosen].tolist(), strict=True)))
