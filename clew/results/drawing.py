"""Chains laid out in columns, for a picture that needs no script."""

import textwrap
from collections import defaultdict
from collections.abc import Hashable, Sequence
from graphlib import TopologicalSorter
from itertools import pairwise
from typing import NamedTuple
from unicodedata import east_asian_width

from clew.results.concepts import Concept
from clew.results.hops import Chain, Hop

MOST_CHAINS = 12
_GAP, _ROW = 44, 56
_LETTERS, _LETTER_WIDTH, _PADDING = 17, 7, 20

Step = tuple[str, str]


class Position(NamedTuple):
    x: float
    y: float
    width: float


class Box(NamedTuple):
    position: Position
    lines: list[str]
    is_end: bool


class Line(NamedTuple):
    path: str
    hop: Hop
    points_left: bool


class Drawing(NamedTuple):
    width: float
    height: float
    boxes: list[Box]
    lines: list[Line]


def drawing_of(chains: Sequence[Chain]) -> Drawing | None:
    """Of the best few chains. Positions are those of the boxes' centres."""
    chains = chains[:MOST_CHAINS]
    boxed = boxes_of(chains)
    hops = _rightward_hops(chains, boxed)
    if not hops:
        return None
    columns = _columns(list(hops))
    # A line that skips columns takes a row in each, so that it crosses no box.
    routes: dict[Step, list[Hashable]] = {
        (a, b): [a, *((a, b, c) for c in range(columns[a] + 1, columns[b])), b] for a, b in hops
    }
    labels = {c.key: _wrapped(c.name) for chain in chains for c in chain.concepts}
    widths: dict[int, float] = defaultdict(float)
    for key, column in columns.items():
        letters = max(map(_breadth, labels[key]), default=0)
        widths[column] = max(widths[column], letters * _LETTER_WIDTH + _PADDING)
    positions = _positions([(columns[a], route) for (a, _), route in routes.items()], widths)
    ends = {boxed[chain.concepts[end].key] for chain in chains for end in (0, -1)}
    return Drawing(
        max(position.x + position.width / 2 for position in positions.values()) + 1,
        max(position.y for position in positions.values()) + _ROW / 2,
        [Box(positions[key], labels[key], key in ends) for key in columns],
        [Line(_path([positions[stop] for stop in routes[step]]), *hops[step]) for step in hops],
    )


def boxes_of(chains: Sequence[Chain]) -> dict[str, str]:
    """For each concept's key, that of its box in a picture.

    The two ends of a crossing share one, and so does a topic that is in several sources.
    """
    same = [(a, b) for chain in chains for a, b, hop in chain.steps if hop.crossing]
    for side in (0, -1):
        topics: dict[str, Concept] = {}
        ends = [chain.concepts[side] for chain in chains]
        same += [(topics.setdefault(end.name.casefold(), end), end) for end in ends]
    boxed = {concept.key: concept.key for chain in chains for concept in chain.concepts}
    for a, b in same:
        kept, gone = boxed[a.key], boxed[b.key]
        boxed = {key: kept if box == gone else box for key, box in boxed.items()}
    return boxed


def _rightward_hops(chains: Sequence[Chain], boxed: dict[str, str]) -> dict[Step, tuple[Hop, bool]]:
    """Each pair's hop, and whether its fact points left. A hop that closes a cycle is turned."""
    hops: dict[Step, tuple[Hop, bool]] = {}

    def reaches(start: str, goal: str) -> bool:
        for key in (reached := [start]):
            reached += [b for a, b in hops if a == key and b not in reached]
        return goal in reached

    for start, end, hop in (step for chain in chains for step in chain.steps):
        a, b = boxed[start.key], boxed[end.key]
        if a != b:
            is_turned = reaches(b, a)
            hops.setdefault((b, a) if is_turned else (a, b), (hop, hop.reversed != is_turned))
    return hops


def _columns(steps: Sequence[Step]) -> dict[str, int]:
    before: dict[str, list[str]] = defaultdict(list)
    for a, b in steps:
        before[b].append(a)
    columns: dict[str, int] = {}
    for key in TopologicalSorter(before).static_order():
        columns[key] = 1 + max((columns[a] for a in before.get(key, ())), default=-1)
    return columns


def _positions(
    routes: Sequence[tuple[int, list[Hashable]]], widths: dict[int, float]
) -> dict[Hashable, Position]:
    """Each column is centred, and sorted by the height of what leads into it."""
    columns: dict[int, dict[Hashable, list[Hashable]]] = defaultdict(dict)
    for first, route in routes:
        for offset, stop in enumerate(route):
            columns[first + offset].setdefault(stop, []).extend(route[:offset][-1:])
    tallest = max(map(len, columns.values()))
    positions: dict[Hashable, Position] = {}
    left = 1.0
    for number, stops in sorted(columns.items()):
        heights = {s: _mean([positions[b].y for b in before]) for s, before in stops.items()}
        for row, stop in enumerate(sorted(stops, key=heights.__getitem__)):
            y = (row + (tallest - len(stops) + 1) / 2) * _ROW
            positions[stop] = Position(left + widths[number] / 2, y, widths[number])
        left += widths[number] + _GAP
    return positions


def _path(stops: Sequence[Position]) -> str:
    """Each curve has straight ends, for an arrowhead."""
    curves = []
    for a, b in pairwise(stops):
        start, end = a.x + a.width / 2, b.x - b.width / 2
        middle = (start + end) / 2
        curves.append(f"{start},{a.y} h8 C{middle},{a.y} {middle},{b.y} {end - 8},{b.y} h8")
    return "M" + " L".join(curves)


def _mean(values: Sequence[float]) -> float:
    return sum(values) / max(len(values), 1)


def _breadth(line: str) -> int:
    return sum(2 if east_asian_width(letter) in "WF" else 1 for letter in line)


def _wrapped(name: str) -> list[str]:
    return textwrap.wrap(name, _LETTERS, max_lines=2, placeholder="…")
