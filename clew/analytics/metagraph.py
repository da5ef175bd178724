"""The types of a graph and the relations between them, and how a meta-path is written."""

import math
import re
from collections import defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice, product
from typing import NamedTuple

import numpy as np

from clew.analytics.arrays import Array
from clew.analytics.names import fold
from clew.errors import InputError

ALONG, AGAINST, EITHER = 1, -1, 0
MOST_STEPS = 8
_MOST_READINGS = 20
"""So many readings of an ambiguous meta-path are named."""


class Step(NamedTuple):
    start: int
    relation: int
    end: int
    way: int
    """`EITHER` only between vertices of one type."""

    def reversed(self) -> "Step":
        return Step(self.end, self.relation, self.start, -self.way)

    def undirected(self) -> "Step":
        """Within one type, a step takes its edges either way unless an arrow is written."""
        return self._replace(way=EITHER) if self.start == self.end else self


def way_back(steps: Sequence[Step]) -> list[Step]:
    return [step.reversed() for step in reversed(steps)]


def edges_by_step(tail_types: Array, relations: Array, head_types: Array) -> dict[Step, Array]:
    """The numbers of the edges, under the step that goes along them."""
    parts = tail_types, relations, head_types
    shape = tuple(int(part.max(initial=0)) + 1 for part in parts)
    # numpy sorts integers of up to 16 bits in linear time.
    tails, middles, heads = (
        part.astype(np.min_scalar_type(-math.prod(shape) - 1)) for part in parts
    )
    codes = (tails * shape[1] + middles) * shape[2] + heads
    order = np.argsort(codes, kind="stable").astype(np.int32)
    firsts = np.flatnonzero(np.diff(codes[order], prepend=codes.dtype.type(-1)))
    triples = np.column_stack(np.unravel_index(codes[order[firsts]], shape)).tolist()
    groups = np.split(order, firsts[1:])
    return {Step(a, r, b, ALONG): g for (a, r, b), g in zip(triples, groups, strict=False)}


@dataclass(frozen=True)
class MetaGraph:
    type_names: Sequence[str]
    relation_names: Sequence[str]
    edges: Sequence[Step]
    """The steps along the graph's edges."""
    merged: Mapping[int, int] = field(default_factory=dict)
    """Types whose names also stand for another type."""
    joined: Sequence[tuple[int, int]] = ()
    """Types that share vertices. A meta-path that arrives by one can leave by the other."""

    def steps_from(self, type_: int) -> list[Step]:
        return self._steps.get(type_, [])

    def name(self, steps: Sequence[Step], *, in_full: bool = False) -> str:
        """Unless `in_full`, a relation is left out where no other would fit."""
        words = [self.type_names[steps[0].start]]
        for step, arrived in zip(steps, [steps[0].start, *(s.end for s in steps)], strict=False):
            if step.start != arrived:
                words[-1] += f"={self.type_names[step.start]}"
            alternatives = [other for other in self.steps_from(step.start) if other.end == step.end]
            relation = self.relation_names[step.relation]
            if step not in alternatives or step._replace(way=-step.way or ALONG) in alternatives:
                words.append(f"{relation}>" if step.way == ALONG else f"<{relation}")
            elif in_full or len(alternatives) > 1:
                words.append(relation)
            words.append(self.type_names[step.end])
        return "-".join(words)

    def parse(self, text: str, starts: Container[int], ends: Container[int]) -> list[Step]:
        """Types joined by hyphens, with a relation between two wherever several would fit.

        It is empty if the text is no meta-path from one of the `starts` to one of the `ends`.
        """
        words = text.split("-")
        if len(words) > 4 * MOST_STEPS:
            return []
        readings = self._all_readings(words, starts, ends, loose=False)
        if not readings and self.joined:
            readings = self._all_readings(words, starts, ends, loose=True)
        # Names that differ only in case or signs are told apart by their exact spelling.
        exact = [r for r in readings if text in (self.name(r), self.name(r, in_full=True))]
        readings = exact or readings
        if len(readings) > 1:
            options = ", ".join(map(self.name, readings[:_MOST_READINGS]))
            raise InputError(f"The meta-path {text!r} is ambiguous. Name its relations: {options}.")
        return readings[0] if readings else []

    @cached_property
    def _steps(self) -> dict[int, list[Step]]:
        steps = {way.undirected() for edge in self.edges for way in (edge, edge.reversed())}
        by_start = defaultdict(list)
        for step in sorted(steps):
            by_start[step.start].append(step)
        return dict(by_start)

    def _all_readings(
        self, words: list[str], starts: Container[int], ends: Container[int], loose: bool
    ) -> list[list[Step]]:
        """If `loose`, a type's name also stands for the types that are joined with it."""
        found = (
            tuple(steps)
            for taken in range(1, len(words))
            for _, start in self._types_named(words[:taken], loose)
            if start in starts
            for steps in self._readings(start, words[taken:], MOST_STEPS, loose)
            if steps[-1].end in ends
        )
        return [list(steps) for steps in dict.fromkeys(found)]

    def _readings(
        self, start: int, words: list[str], most: int, loose: bool
    ) -> Iterator[list[Step]]:
        """Names can hold hyphens themselves, so every way to cut the words is tried."""
        if not words:
            yield []
            return
        for last in range(1, len(words) + 1 if most else 0):
            for cut in range(last):
                for end, onward in self._types_named(words[cut:last], loose):
                    for step in self._steps_named(start, end, "-".join(words[:cut])):
                        rests = self._readings(onward, words[last:], most - 1, loose)
                        yield from ([step, *rest] for rest in islice(rests, _MOST_READINGS))

    def _types_named(self, words: list[str], loose: bool) -> list[tuple[int, int]]:
        """What the words can name: a type by which a meta-path arrives, and one to leave by."""
        wanted, names = _key("-".join(words)), self.type_names
        types = {code for code, name in enumerate(names) if _key(name) == wanted}
        types |= {self.merged.get(code, code) for code in types}
        if loose:
            types |= {b for a, b in self.joined if a in types}
        changes = [
            (a, b)
            for a, b in self.joined
            if _key(f"{names[a]}={names[b]}") == wanted or (loose and {a, b} <= types)
        ]
        return [(code, code) for code in sorted(types)] + changes

    def _steps_named(self, start: int, end: int, relation: str) -> Iterator[Step]:
        text = relation.strip()
        spellings: list[tuple[str, int | None]] = [(text, None)]
        if text.startswith("<"):
            spellings.append((text[1:], AGAINST))
        if text.endswith(">"):
            spellings.append((text[:-1], ALONG))
        for step, (name, way) in product(self.steps_from(start), spellings):
            if step.end == end and _key(name) in ("", _key(self.relation_names[step.relation])):
                if way is None or step.way == way:
                    yield step
                elif step.way == EITHER:
                    yield step._replace(way=way)


def _key(name: str) -> str:
    return re.sub(" ?([-=]) ?", r"\1", fold(name))
