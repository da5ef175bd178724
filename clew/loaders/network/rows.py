"""Every format is read as tables of named cells. Here their rows become vertices and edges."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

from clew.errors import InputError, advice
from clew.loaders.network import values
from clew.loaders.network.columns import Columns, Holds, Roles
from clew.records import Properties

VERTEX = "Vertex"
UNTYPED_EDGE = "LINKED_TO"
EDGE_ID = "edge_id"
Cells = Mapping[str, Any]


@dataclass
class Table:
    origin: str
    """With a row's number, it says where the row is: "edges.csv, line"."""
    holds: Holds
    rows: Iterable[tuple[int, Cells]]
    type: str | None = None
    """For the rows that name none."""
    end_types: tuple[str, str] = ("", "")
    roles: Roles = field(default_factory=dict)
    """What the format fixes, whatever the columns are called."""
    is_text: bool = False
    """Every cell is text, so a column may hold numbers in disguise."""


class Vertex(NamedTuple):
    number: int
    id: str
    type: str
    properties: Properties


class Link(NamedTuple):
    number: int
    source: str
    source_type: str
    target: str
    target_type: str
    type: str
    properties: Properties


class RowReader:
    def __init__(self) -> None:
        self._numbers: set[tuple[Holds, str]] = set()
        self._others: set[tuple[Holds, str]] = set()
        self.has_integer_ids = True

    def numeric_properties(self, holds: Holds) -> set[str]:
        """The properties that were text in every row, and a number in all of them."""
        return {name for of, name in self._numbers - self._others if of == holds}

    def mixed_properties(self, holds: Holds) -> set[str]:
        """Those whose text was a number in some rows only."""
        return {name for of, name in self._numbers & self._others if of == holds}

    def read(self, table: Table, columns: Columns) -> Iterator[Vertex | Link]:
        layouts: dict[tuple[str, ...], tuple[Roles, dict[str, str]]] = {}
        build = self._vertex if table.holds == "vertices" else self._link
        for number, cells in table.rows:
            if (header := tuple(cells)) not in layouts:
                layouts[header] = _layout(table, header, columns)
            roles, others = layouts[header]
            given = {role: cells.get(names[0]) for role, names in roles.items()}
            if len(roles.get("text", ())) > 1:
                given["text"] = "\n".join(values.as_text(cells[c]) for c in roles["text"]).strip()
            try:
                yield build(table, number, given, self._properties(table, cells, others))
            except ValueError as error:
                raise InputError(f"{table.origin} {number}: {error}") from error

    def _properties(self, table: Table, cells: Cells, others: dict[str, str]) -> Properties:
        properties = {}
        for column, name in others.items():
            if not values.is_missing(value := cells[column]):
                properties[name] = values.as_property(value)
                is_number = table.is_text and values.is_number(value)
                (self._numbers if is_number else self._others).add((table.holds, name))
        return properties

    def _vertex(self, table: Table, number: int, given: Cells, properties: Properties) -> Vertex:
        id_ = self._id(given.get("id", given.get("name")), "id")
        for role, read in (("name", values.as_name), ("text", values.as_text)):
            if text := read(given.get(role)):
                properties[role] = text
        for role in ("labels", "aliases"):
            if items := values.as_list(given.get(role)):
                properties[role] = items
        return Vertex(number, id_, _type(given.get("type"), table.type or VERTEX), properties)

    def _link(self, table: Table, number: int, given: Cells, properties: Properties) -> Link:
        type_ = values.as_text(given.get("edge_type"))
        # Gephi's Type column holds the direction.
        if type_ in ("Directed", "Undirected"):
            properties["direction"], type_ = type_, ""
        properties["weight"] = values.as_weight(given.get("weight"))
        return Link(
            number,
            self._id(given.get("source"), "source"),
            _type(given.get("source_type"), table.end_types[0]),
            self._id(given.get("target"), "target"),
            _type(given.get("target_type"), table.end_types[1]),
            _type(type_, table.type or UNTYPED_EDGE),
            properties,
        )

    def _id(self, value: Any, role: str) -> str:
        if not (id_ := values.as_text(value)):
            remedy = advice(f"To name its column, use {{columns:{role}=NAME}}")
            raise ValueError(f"there is no {role}. {remedy}")
        self.has_integer_ids &= type(value) is int
        return id_


def _layout(table: Table, header: Sequence[str], columns: Columns) -> tuple[Roles, dict[str, str]]:
    """The roles, and the property that each other column becomes."""
    fixed = {column for names in table.roles.values() for column in names}
    free = [column for column in header if column not in fixed]
    roles = columns.roles(table.holds, free, table.type) | table.roles
    used = {column for names in roles.values() for column in names}
    of_edge = table.holds == "edges"
    others = {c: values.property_name(c, of_edge) for c in header if c not in used}
    if "edge_id" in roles:
        others = {c: f"data_{name}" if name == EDGE_ID else name for c, name in others.items()}
        others[roles["edge_id"][0]] = EDGE_ID
    return roles, others


def _type(value: Any, default: str) -> str:
    return _type_named(values.as_text(value), default)


@lru_cache(maxsize=10_000)
def _type_named(text: str, default: str) -> str:
    name = values.as_name(text) or values.as_name(default)
    return name and values.type_name(name)
