"""By the roles of their columns, rows become vertices and edges."""

import math
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, islice
from typing import Any

from clew.errors import InputError, advice
from clew.loaders.network.layouts import Layout, Layouts
from clew.loaders.network.rows import (
    LONE_VERTEX,
    MORE_LABELS,
    UNTYPED_EDGE,
    VERTEX,
    Cells,
    Columns,
    EdgeRow,
    NetworkTable,
    Origin,
    RowKind,
    VertexRow,
)
from clew.loaders.network.values import as_list, as_name, as_property, as_text, is_missing
from clew.loaders.tables.numbers import NumberColumns, is_number
from clew.progress import notice
from clew.records import DIFFERENT_FROM, RESERVED_LABELS, SAME_AS, Properties, identifier

_SAMPLE_ROWS = 1_000


class RowReader:
    """Reads the tables of a load, and notes what holds for all of them."""

    def __init__(self, id_spaces: dict[str, list[str]]) -> None:
        self.id_spaces = id_spaces
        """The types of the vertices in each id space."""
        self.numbers: dict[RowKind, set[str]] = defaultdict(set)
        """The properties that were a number written as text in some row."""
        self.others: dict[RowKind, set[str]] = defaultdict(set)
        """Those that were anything else in some row."""
        self.has_integer_ids = True
        # A file in which vertices and edges alternate comes as many tables, which are read alike.
        self._origin: Origin | None = None
        self._builders: dict[object, _RowBuilder] = {}

    def read(self, table: NetworkTable, columns: Columns) -> Iterator[VertexRow | EdgeRow]:
        """A bad row is skipped, and logged."""
        if table.origin is not self._origin:
            self._origin, self._builders = table.origin, {}
        rows = iter(table.rows)
        if (key := (table.kind, table.type, table.end_types)) not in self._builders:
            sample = list(islice(rows, _SAMPLE_ROWS))
            layouts = Layouts(table, columns, [cells for _, cells in sample])
            self._builders[key], rows = _RowBuilder(self, table, layouts), chain(sample, rows)
        builder = self._builders[key]
        build = builder.vertex if table.kind == "vertices" else builder.edge
        for number, cells in rows:
            try:
                yield build(number, cells)
            except ValueError as error:
                table.origin.skip(number, str(error))


class _RowBuilder:
    """For one table. A bad row raises ValueError."""

    def __init__(self, reader: RowReader, table: NetworkTable, layouts: Layouts) -> None:
        self._reader, self._table, self._layouts = reader, table, layouts
        self._end_types = [_type("", name) for name in table.end_types]
        self._written = NumberColumns(self._cells_but_ids, table.separator)
        self._numbers, self._others = reader.numbers[table.kind], reader.others[table.kind]

    def vertex(self, number: int, cells: Cells) -> VertexRow:
        layout = self._layouts[tuple(cells)]
        given = layout.values(cells)
        id_ = self._id(given.get("id", given.get("name")), "id", layout)
        properties = self._properties(number, cells, layout)
        if len(texts := layout.roles.get("text", ())) > 1:
            given["text"] = "\n".join(as_text(cells[column]) for column in texts).strip()
        if MORE_LABELS in cells:
            given["labels"] = [*as_list(given.get("labels")), *cells[MORE_LABELS]]
        for role, read in (("name", as_name), ("text", as_text)):
            if text := read(given.get(role)):
                properties[role] = text
        for role in ("labels", "aliases"):
            if role in given and (items := as_list(given[role])):
                properties[role] = items
        type_ = _type(as_text(given.get("type")), self._table.type or VERTEX)
        return VertexRow(number, id_, self._type_in_id_space(type_), properties)

    def edge(self, number: int, cells: Cells) -> EdgeRow:
        source_type, target_type = self._end_types
        if LONE_VERTEX in cells:
            id_ = self._id(cells[LONE_VERTEX], "id", None)
            return EdgeRow(number, id_, source_type, id_, source_type, "", {})
        layout = self._layouts[tuple(cells)]
        given = layout.values(cells)
        source = self._id(given.get("source"), "source", layout)
        target = self._id(given.get("target"), "target", layout)
        weight = self._weight(number, layout, given["weight"]) if "weight" in given else 1.0
        properties = self._properties(number, cells, layout) if layout.properties else {}
        properties["weight"] = weight
        type_ = as_text(given.get("edge_type"))
        if type_ in layout.directions:
            properties["direction"] = type_
            spare = next((name for name in layout.spare_types if name in properties), "")
            type_ = as_text(properties.pop(spare, ""))
        if "source_type" in given or "target_type" in given:
            source_type = _type(as_text(given.get("source_type")), source_type)
            target_type = _type(as_text(given.get("target_type")), target_type)
        type_ = _type(type_, self._table.type or UNTYPED_EDGE)
        return EdgeRow(number, source, source_type, target, target_type, type_, properties)

    def _id(self, value: Any, role: str, layout: Layout | None) -> str:
        if not (id_ := as_text(value)):
            cause = f"there is no {role}"
            if layout and not layout.is_fixed(role):
                cause += advice(f". To name its column, use {{columns:{role}=NAME}}")
            raise ValueError(cause)
        if type(value) is not int:
            self._reader.has_integer_ids = False
        return id_

    def _type_in_id_space(self, type_: str) -> str:
        """An id is unique within a type, so two id spaces cannot share one."""
        if not self._table.id_space:
            return type_
        space, spaces = _type(self._table.id_space, ""), self._reader.id_spaces
        own = spaces.setdefault(space, [])
        if type_ not in own and any(type_ in types for types in spaces.values()):
            type_ = f"{type_}_{space}"
        if type_ not in own:
            own.append(type_)
        return type_

    def _properties(self, number: int, cells: Cells, layout: Layout) -> Properties:
        properties, typed_columns = {}, self._table.typed_columns
        for column, name in layout.properties.items():
            if is_missing(value := cells[column]):
                continue
            if self._table.reread and isinstance(value, str) and column not in typed_columns:
                properties[name] = self._text_or_number(number, column, name, value)
            else:
                properties[name] = as_property(value)
                self._others.add(name)
        return properties

    def _text_or_number(self, number: int, column: str, name: str, text: str) -> str:
        """A number is written like 1234.5. Whether it stays text is known after the last table."""
        plain = self._written.plain(column, text)
        if plain != text and not self._written.are_numbers(column):
            plain = None
        elif plain is None and name not in self._others:
            notice(f"{self._table.origin} {number}: {column} stays text. {_doubt(text)}")
        is_numeric = plain is not None and is_number(plain)
        (self._numbers if is_numeric else self._others).add(name)
        return plain or text

    def _weight(self, number: int, layout: Layout, value: Any) -> float:
        if is_missing(value):
            return 1.0
        plain = value
        if isinstance(value, str):
            plain = self._written.plain(layout.roles["weight"][0], value)
            if plain is None:
                raise InputError(
                    f"{self._table.origin} {number}: the weight is ambiguous. {_doubt(value)} "
                    "Write the weights like 1234.5, with no marks between thousands."
                )
        try:
            weight = float(plain)
        except (ValueError, TypeError, OverflowError):
            weight = math.nan
        if not 0 <= weight < 1e30:
            cause = f"the weight {value!r:.80} is not a number from 0 up"
            if not layout.is_fixed("weight"):
                cause += advice(". To keep the column as a plain property, use {columns:weight=}")
            raise ValueError(cause)
        return weight

    def _cells_but_ids(self) -> Iterator[Cells]:
        """An id such as 1.2 says nothing of how the table writes numbers."""
        for cells in self._table.reread() if self._table.reread else ():
            if LONE_VERTEX not in cells:
                layout = self._layouts[tuple(cells)]
                yield {c: cells[c] for c in (*layout.properties, *layout.roles.get("weight", ()))}


def _doubt(text: str) -> str:
    whole, decimals = text[:-4], text[-3:]
    return f"Nothing in the file shows whether {text!r} is {whole}{decimals} or has three decimals."


@lru_cache(maxsize=10_000)
def _type(text: str, default: str) -> str:
    name = as_name(text) or as_name(default)
    if name in (*RESERVED_LABELS, SAME_AS, DIFFERENT_FROM):
        return f"data_{name}"
    return name and identifier(name)
