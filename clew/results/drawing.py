"""A picture laid out in columns, so that it can be drawn with no script."""

import textwrap
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from graphlib import TopologicalSorter
from itertools import pairwise
from typing import NamedTuple
from unicodedata import east_asian_width

from msgspec.structs import replace

from clew.results.picture import Picture, PictureEdge, PictureNode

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
    node: PictureNode


class Line(NamedTuple):
    path: str
    edge: PictureEdge
    """It runs from left to right."""


class Drawing(NamedTuple):
    width: float
    height: float
    boxes: list[Box]
    lines: list[Line]


def drawing_of(picture: Picture) -> Drawing | None:
    """Positions are those of the boxes' centres."""
    edges = _rightward(picture.edges.values())
    if not edges:
        return None
    columns = _columns(list(edges))
    # A line that skips columns takes a row in each, so that it crosses no box.
    routes: dict[Step, list[Hashable]] = {
        (a, b): [a, *((a, b, c) for c in range(columns[a] + 1, columns[b])), b] for a, b in edges
    }
    labels = {key: _wrapped(picture.nodes[key].label) for key in columns}
    widths: dict[int, float] = defaultdict(float)
    for key, column in columns.items():
        letters = max(map(_breadth, labels[key]), default=0)
        widths[column] = max(widths[column], letters * _LETTER_WIDTH + _PADDING)
    positions = _positions([(columns[a], route) for (a, _), route in routes.items()], widths)
    return Drawing(
        max(position.x + position.width / 2 for position in positions.values()) + 2,
        max(position.y for position in positions.values()) + _ROW / 2,
        [Box(positions[key], labels[key], picture.nodes[key]) for key in columns],
        [Line(_path([positions[stop] for stop in routes[step]]), edges[step]) for step in edges],
    )


def _rightward(edges: Iterable[PictureEdge]) -> dict[Step, PictureEdge]:
    """By their ends. One that would close a cycle is turned."""
    kept: dict[Step, PictureEdge] = {}

    def reaches(start: str, goal: str) -> bool:
        for key in (reached := [start]):
            reached += [b for a, b in kept if a == key and b not in reached]
        return goal in reached

    for edge in edges:
        a, b = edge.source, edge.target
        if reaches(b, a):
            edge = replace(edge, source=b, target=a, forward=edge.backward, backward=edge.forward)
        kept[edge.source, edge.target] = edge
    return kept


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
    left = 2.0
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
