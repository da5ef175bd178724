"""The pairs that a user asks to join in two sources: by name, by a column, or from a table."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import msgspec

from clew.analytics.alignment.type_names import type_key
from clew.analytics.arrays import Array
from clew.analytics.names import fold
from clew.cypher.alignments import Pair
from clew.errors import InputError, advice
from clew.index.kinds import kind_of
from clew.index.source import SourceIndex
from clew.index.workspace import Workspace
from clew.loaders.pairs import PairTable, as_pairs
from clew.loaders.tables import name_key
from clew.results.sources import JoinReport, UnjoinedValue

NAME, ID = "name", "id"
BY_TABLE = "a table"
"""The rule of all joins that were listed."""

_WHOLE_NUMBER = re.compile(r"(-?\d+)\.0")

_Rows = dict[str, list[int]]
"""The concepts that have each value."""


@dataclass(frozen=True)
class JoinRequest:
    sources: Sequence[str]
    by: Sequence[str]
    """No column, one for both sources, or one for each."""
    pairs: PairTable | None
    types: Sequence[str]

    def __post_init__(self) -> None:
        if len(self.sources) != 2 or len(set(self.sources)) != 2:
            raise InputError(
                "A join is between two sources. " + advice("Name both with {sources}.")
            )
        if len(self.by) > 2:
            raise InputError(
                advice(
                    "{by} takes one column for both sources, or one for each.",
                    otherwise="A join takes one column for both sources, or one for each.",
                )
            )
        if self.types and not self.by and self.pairs is None:
            raise InputError(
                advice(
                    "{types} needs {by} or {pairs}.",
                    otherwise="Types limit only a join by a column or by a table of pairs.",
                )
            )

    @property
    def columns(self) -> tuple[str | None, str | None]:
        return (self.by[0], self.by[-1]) if self.by else (None, None)

    @property
    def rule(self) -> str:
        """It is stored with each link, and equal for requests that mean the same."""
        if self.pairs is not None:
            return BY_TABLE
        columns = sorted(zip(self.sources, self.columns, strict=True))
        rule = " and ".join(f"{name_key(column or '')} in {source}" for source, column in columns)
        return f"{rule}, for {', '.join(sorted(map(fold, self.types)))}" if self.types else rule


class _JoinedSource:
    """One source, with its concepts by the values that a join compares."""

    def __init__(
        self, index: SourceIndex, column: str | None, is_chosen: Array, types: Sequence[str]
    ) -> None:
        self.index, self._concepts, self._is_chosen = index, index.structure.concepts, is_chosen
        self.kind = kind_of(index)
        self.column = column and self._stored_name(column)
        self.keys = list(self._concepts.keys)
        self.classes = {row for name in types for row in self.kind.classes_named(name)}
        """Those that were asked for. Each counts among its members, but needs no partner."""
        self.type_keys = [type_key(name) for name in self._concepts.type_names]

    def rows(self, cell: str) -> list[int]:
        """Without a column, a cell is a key, an id or a name, or else any spelling of a name."""
        if self.column:
            return self.by_value.get(fold(cell) if self.column == NAME else _text(cell), [])
        return self._exact.get(_text(cell)) or self._by_spelling.get(fold(cell), [])

    def type_of(self, row: int) -> str:
        type_: str = self.type_keys[self._concepts.types[row]]
        return type_

    def ambiguous(self, value: str, rows: Iterable[int]) -> UnjoinedValue:
        return UnjoinedValue(self.index.name, value, tuple(self.keys[row] for row in rows))

    def unknown(self, value: str) -> UnjoinedValue:
        return UnjoinedValue(self.index.name, value)

    def as_written(self, value: str, rows: Sequence[int]) -> str:
        """How the first of these concepts spells a value, which may be folded."""
        row = rows[0]
        if self.column == NAME:
            return self._concepts.names[row]
        return value if row in self.by_value.get(value, ()) else self._unfolded[value, row]

    @cached_property
    def _unfolded(self) -> dict[tuple[str, int], str]:
        return {(fold(value), row): value for value, rows in self.by_value.items() for row in rows}

    @cached_property
    def by_value(self) -> _Rows:
        if self.column == NAME:
            return self._grouped((row, fold(name)) for row, name in self._names())
        if self.column == ID:
            return self._grouped(self._ids())
        if values := list(self._values(self.column or "")):
            return self._grouped(values)
        raise InputError(
            f"No concept of {self.index.name} has a value for {self.column!r}. "
            f"Choose from {', '.join(self._columns())}."
        )

    @cached_property
    def _exact(self) -> _Rows:
        names = ((row, _text(name)) for row, name in self._names())
        return self._grouped([*enumerate(self.keys), *self._ids(), *names])

    @cached_property
    def _by_spelling(self) -> _Rows:
        lookup = self._concepts.lookup
        return self._grouped(zip(lookup.concepts.tolist(), lookup.folded, strict=True))

    def _grouped(self, values: Iterable[tuple[int, str]]) -> _Rows:
        rows, is_chosen = defaultdict(list), self._is_chosen.tolist()
        for row, value in dict.fromkeys(values):
            if value and is_chosen[row]:
                rows[value].append(row)
        return dict(rows)

    def _names(self) -> Iterator[tuple[int, str]]:
        """A category often has the name of an article, and the article is what people mean."""
        is_auxiliary = self._concepts.is_auxiliary.tolist()
        return (named for named in enumerate(self._concepts.names) if not is_auxiliary[named[0]])

    def _ids(self) -> Iterator[tuple[int, str]]:
        """As the input had them. Where several types use an id, the key is longer."""
        must_read = self.column == ID or self._concepts.has_typed_keys
        stored = dict(self._values(ID)) if must_read else {}
        return ((row, stored.get(row) or self.kind.id(row)) for row in range(self.index.size))

    def _values(self, column: str) -> Iterator[tuple[int, str]]:
        rows = {key: row for row, key in enumerate(self.keys)}
        for key, value in self.index.reader.property_values(column):
            for item in (value if isinstance(value, list) else [value]) if key in rows else ():
                yield rows[key], _text(item)

    def _columns(self) -> list[str]:
        stored = self.index.source.shapes.node_properties()
        return sorted(name for name in {NAME, ID, *stored} if not name.startswith("_"))

    def _stored_name(self, column: str) -> str:
        """As in a load, case and punctuation in a column's name do not matter."""
        columns = self._columns()
        alike = (name for name in columns if name_key(name) == name_key(column))
        return column if column in columns else next(alike, column)


@dataclass
class Matches:
    """What a request asks for. A pair starts in the smaller source, as all links do."""

    first: _JoinedSource
    second: _JoinedSource
    reasons: dict[Pair, str] = field(default_factory=dict)
    unknown: list[UnjoinedValue] = field(default_factory=list)
    ambiguous: list[UnjoinedValue] = field(default_factory=list)

    def add(self, first_row: int, second_row: int, reason: str) -> None:
        for side, row in ((self.first, first_row), (self.second, second_row)):
            if not side.kind.has_lasting_key(row):
                self.ambiguous.append(side.ambiguous(side.kind.structure.concept(row).name, [row]))
                return
        a, b = self.first.keys[first_row], self.second.keys[second_row]
        pair = (a, b) if self.first.index.size <= self.second.index.size else (b, a)
        self.reasons.setdefault(pair, f"joined by hand: {reason}")

    def outdated(self, earlier: Iterable[Pair]) -> list[Pair]:
        """Of the pairs that the same rule once joined, those whose values no longer agree."""
        decided = {*self.first.keys, *self.second.keys}
        decided -= {key for value in self.ambiguous for key in value.keys}
        return [pair for pair in earlier if decided.issuperset(pair) and not self.has(pair)]

    def report(self, outcome: JoinReport) -> JoinReport:
        """The outcome, with what could not be matched."""
        unknown, ambiguous = (tuple(dict.fromkeys(v)) for v in (self.unknown, self.ambiguous))
        return msgspec.structs.replace(outcome, unknown=unknown, ambiguous=ambiguous)

    def has(self, pair: Pair) -> bool:
        return pair in self.reasons or pair[::-1] in self.reasons


def matches(workspace: Workspace, request: JoinRequest) -> Matches:
    found = Matches(*_sources(workspace, request))
    if request.pairs is None:
        _match_values(found)
    else:
        _match_table(found, request.pairs)
    return found


def _sources(workspace: Workspace, request: JoinRequest) -> tuple[_JoinedSource, _JoinedSource]:
    catalog = workspace.catalog()
    for source in map(catalog.named, request.sources):
        if source.state != "ready":
            raise InputError(f"A load or drop of {source.name} has not finished. Run it again.")
        catalog.up_to_date(source.name)
    snapshot = catalog.snapshot(request.sources)
    is_chosen = snapshot.of_types(request.types)
    if not request.types:
        is_chosen[:] = True
    columns, sides = dict(zip(request.sources, request.columns, strict=True)), {}
    for start, index in zip(snapshot.network.first_vertices, snapshot.indexes, strict=False):
        own = is_chosen[start : start + index.size]
        if request.types and not own.any():
            raise InputError(
                f"{index.name} has no concept of the type {' or '.join(request.types)}. "
                + advice("Add its name for that type to {types}.")
            )
        sides[index.name] = _JoinedSource(index, columns[index.name], own, request.types)
    return sides[request.sources[0]], sides[request.sources[1]]


def _match_values(found: Matches) -> None:
    first, second = found.first, found.second
    # A name is folded, and so must be whatever it is compared with.
    is_folded = NAME in (first.column, second.column)
    ours, theirs = (_folded(s.by_value) if is_folded else s.by_value for s in (first, second))
    for side, other, known in ((first, second, theirs), (second, first, ours)):
        for value, rows in side.by_value.items():
            is_known = (fold(value) if is_folded else value) in known
            if not (is_known or side.classes.issuperset(rows)):
                found.unknown.append(other.unknown(side.as_written(value, rows)))
    # Names and ids are unique only within a type, whereas a column may hold any type's codes.
    is_by_type = first.column == second.column and first.column in (NAME, ID)
    common_types = {*first.type_keys} & {*second.type_keys} - {""} if is_by_type else set()
    compared = f"{first.column} in {first.index.name} and {second.column} in {second.index.name}"
    for value in sorted(ours.keys() & theirs.keys()):
        paired = _paired(found, ours[value], theirs[value], common_types)
        for a, b in paired:
            one, another = first.as_written(value, [a]), second.as_written(value, [b])
            values = f"both “{one}”" if one == another else f"“{one}” and “{another}”"
            found.add(a, b, f"{compared} are {values}")
        if len(paired) < max(len(ours[value]), len(theirs[value])):
            left = [row for row in ours[value] if all(row != a for a, _ in paired)]
            right = [row for row in theirs[value] if all(row != b for _, b in paired)]
            sides = ((first, left), (second, right))
            found.ambiguous += (
                side.ambiguous(side.as_written(value, rows), rows) for side, rows in sides if rows
            )


def _paired(
    found: Matches, ours: Sequence[int], theirs: Sequence[int], common_types: set[str]
) -> list[tuple[int, int]]:
    """Of the concepts with one value: the only two, or else the only two of each type."""
    by_type: dict[str, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
    for row in ours:
        by_type[found.first.type_of(row)][0].append(row)
    for row in theirs:
        by_type[found.second.type_of(row)][1].append(row)
    if len(ours) == len(theirs) == 1 and common_types.isdisjoint(by_type):
        return [(ours[0], theirs[0])]
    return [(a[0], b[0]) for a, b in by_type.values() if len(a) == len(b) == 1]


def _match_table(found: Matches, table: PairTable) -> None:
    sides = found.first, found.second
    listed = as_pairs(table, lambda cell: any(side.rows(cell) for side in sides))
    origin = Path(table).name if isinstance(table, str | os.PathLike) else "a table"
    for number, cells in enumerate(listed, 1):
        if not all(cell.strip() for cell in cells):
            raise InputError(f"Pair {number} is {cells!r}, but two topics are needed.")
        ours, theirs = (side.rows(cell) for side, cell in zip(sides, cells, strict=True))
        if len(ours) == len(theirs) == 1:
            found.add(ours[0], theirs[0], f"{origin} pairs “{cells[0]}” with “{cells[1]}”")
        for side, cell, rows in zip(sides, cells, (ours, theirs), strict=True):
            if not rows:
                found.unknown.append(side.unknown(cell))
            elif len(rows) > 1:
                found.ambiguous.append(side.ambiguous(cell, rows))
    first, second = sides

    def fits(one: _JoinedSource, other: _JoinedSource) -> bool:
        return any(one.rows(a) and other.rows(b) for a, b in listed)

    if not fits(first, second) and fits(second, first):
        raise InputError(
            f"The first column of {origin} fits {second.index.name}, and the second fits "
            f"{first.index.name}. Name the two sources in that order."
        )


def _folded(rows: _Rows) -> _Rows:
    folded: _Rows = {}
    for value, own in rows.items():
        known = folded.setdefault(fold(value), own)
        if known is not own:
            folded[fold(value)] = sorted({*known, *own})
    return folded


def _text(value: object) -> str:
    """A column of whole numbers with a gap in it is often read as decimals."""
    text = str(value).strip()
    return number[1] if (number := _WHOLE_NUMBER.fullmatch(text)) else text
