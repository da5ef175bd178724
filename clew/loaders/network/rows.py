"""Every format is read as tables. By the roles of their columns, rows become vertices and edges."""

import datetime
import json
import math
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from clew.errors import InputError, advice
from clew.loaders.tables import name_key
from clew.records import (
    DIFFERENT_FROM,
    RESERVED_LABELS,
    RESERVED_PROPERTIES,
    SAME_AS,
    Properties,
    identifier,
)

RowKind = Literal["vertices", "edges"]
Roles = dict[str, list[str]]
"""The columns of each role. Only `text` can have several."""

_USUAL: dict[RowKind, dict[str, str]] = {
    "vertices": {
        "id": "id nodeid vertexid identifier uid node vertex key",
        "type": "type nodetype vertextype kind",
        "name": "name title displayname",
        "labels": "labels label classes class categories category",
        "aliases": "aliases alias synonyms",
        "text": "text abstract description summary content body plot keywords",
    },
    "edges": {
        "source": "source sourceid src from fromid fromnodeid startid start subject node1 citing u",
        "target": "target targetid dst to toid tonodeid endid end object node2 cited v destination",
        "source_type": "sourcetype srctype fromtype",
        "target_type": "targettype dsttype totype",
        "edge_type": "type edgetype relation relationship relationtype predicate interaction label",
        "weight": "weight strength value count",
        "edge_id": "",
    },
}
ROLES = (*_USUAL["vertices"], *_USUAL["edges"])
_KNOWN = {name for roles in _USUAL.values() for names in roles.values() for name in names.split()}

VERTEX = "Vertex"
UNTYPED_EDGE = "LINKED_TO"
EDGE_ID = "edge_id"
Cells = Mapping[str, Any]

_OWN_PROPERTIES = {*RESERVED_PROPERTIES, "id", "name", "aliases", "text", "labels"}
_DECIMAL_COMMA = re.compile(r"0,\d+|\d+,(\d{1,2}|\d{4,})")
_NUMBER = re.compile(
    r"(?=.{1,17}$)(0|-?[1-9][0-9]*|-?(0|[1-9][0-9]*)\.[0-9]+|-?[1-9](\.[0-9]+)?[eE][+-][0-9]{2})"
)


def usual_names(role: str) -> list[str]:
    """Of the columns that have a role, as `name_key` gives them."""
    return (_USUAL["vertices"] | _USUAL["edges"])[role].split()


def noun(name: str) -> str:
    """The same for `papers`, `Paper` and `paper_id`."""
    name = re.sub(r"(?i:[\W_]ids?)$|(?<=[a-z])I[dD]s?$", "", name)
    return name_key(name).removesuffix("s").removesuffix("e").replace("y", "i")


class Columns:
    """`chosen` maps roles to the user's columns. An empty list leaves a role without a column."""

    def __init__(self, chosen: Roles) -> None:
        self._chosen = chosen
        self._taken = {name_key(name) for names in self._chosen.values() for name in names}
        self.met: set[str] = set()

    def is_known(self, column: str) -> bool:
        return name_key(column) in _KNOWN or name_key(column) in self._taken

    def roles(self, kind: RowKind, columns: Iterable[str], type_: str | None = None) -> Roles:
        spelled = {name_key(column): column for column in reversed(list(columns))}
        chosen = {
            role: [
                spelled[name_key(name)] for name in self._chosen[role] if name_key(name) in spelled
            ]
            for role in _USUAL[kind].keys() & self._chosen.keys()
        }
        used = {name_key(column) for found in chosen.values() for column in found}
        self.met |= used
        free = {name: column for name, column in spelled.items() if name not in used}
        roles = {}
        for role, usual in _USUAL[kind].items():
            found = [free[name] for name in usual.split() if name in free]
            if chosen.get(role) or self._chosen.get(role) == []:
                found = chosen[role]
            elif role == "id" and type_ and "id" not in free:
                found = [column for column in free.values() if noun(column) == noun(type_)] + found
            if found:
                roles[role] = found if role == "text" else found[:1]
        return roles

    def kind_of(self, columns: Sequence[str], type_: str | None) -> RowKind | None:
        """What a table with these columns holds, if they tell."""
        ends = self.roles("edges", columns)
        if "source" in ends and "target" in ends:
            vertex = self.roles("vertices", columns, type_)
            # An event's start and end are no vertices.
            is_period = name_key(ends["source"][0]) in {"start", "from"} - self._taken
            return "vertices" if is_period and {"id", "name"} <= vertex.keys() else "edges"
        return "vertices" if "id" in self.roles("vertices", columns, type_) else None


def chosen_roles(chosen: Mapping[str, str | Sequence[str]]) -> Roles:
    for role in chosen.keys() - set(ROLES):
        raise InputError(f"A column has no role {role!r}. The roles: {', '.join(ROLES)}.")
    return {
        role: [name for name in ([names] if isinstance(names, str) else names) if name]
        for role, names in chosen.items()
    }


def check_all_met(chosen: Roles, used: Iterable[Columns]) -> None:
    met = {name for columns in used for name in columns.met}
    for role, names in chosen.items():
        for name in names:
            if name_key(name) not in met:
                raise InputError(f"No table has a column {name!r} to take as {role}.")


@dataclass
class NetworkTable:
    origin: str
    """With a row's number, it says where the row is: "edges.csv, line"."""
    kind: RowKind
    rows: Iterable[tuple[int, Cells]]
    type: str | None = None
    """For the rows that name none."""
    end_types: tuple[str, str] = ("", "")
    roles: Roles = field(default_factory=dict)
    """What the format fixes, whatever the columns are called."""
    is_text: bool = False
    """Every cell is text, even one that stands for a number."""


class VertexRow(NamedTuple):
    number: int
    id: str
    type: str
    properties: Properties


class EdgeRow(NamedTuple):
    number: int
    source: str
    source_type: str
    target: str
    target_type: str
    type: str
    properties: Properties


class RowReader:
    def __init__(self) -> None:
        self.numbers: dict[RowKind, set[str]] = defaultdict(set)
        """The properties that were a number written as text in some row."""
        self.others: dict[RowKind, set[str]] = defaultdict(set)
        """Those that were anything else in some row."""
        self.has_integer_ids = True

    def read(self, table: NetworkTable, columns: Columns) -> Iterator[VertexRow | EdgeRow]:
        layouts: dict[tuple[str, ...], tuple[Roles, dict[str, str]]] = {}
        build = self._vertex if table.kind == "vertices" else self._edge
        for number, cells in table.rows:
            if (header := tuple(cells)) not in layouts:
                layouts[header] = _layout(table, header, columns)
            roles, others = layouts[header]
            given = {role: cells.get(names[0]) for role, names in roles.items()}
            if len(roles.get("text", ())) > 1:
                given["text"] = "\n".join(_as_text(cells[c]) for c in roles["text"]).strip()
            try:
                yield build(table, number, given, self._properties(table, cells, others))
            except ValueError as error:
                raise InputError(f"{table.origin} {number}: {error}") from error

    def _properties(self, table: NetworkTable, cells: Cells, others: dict[str, str]) -> Properties:
        properties = {}
        for column, name in others.items():
            if not _is_missing(value := cells[column]):
                properties[name] = _as_property(value)
                is_numeric = table.is_text and is_number(value)
                (self.numbers if is_numeric else self.others)[table.kind].add(name)
        return properties

    def _vertex(
        self, table: NetworkTable, number: int, given: Cells, properties: Properties
    ) -> VertexRow:
        id_ = self._id(given.get("id", given.get("name")), "id")
        for role, read in (("name", _as_name), ("text", _as_text)):
            if text := read(given.get(role)):
                properties[role] = text
        for role in ("labels", "aliases"):
            if items := _as_list(given.get(role)):
                properties[role] = items
        return VertexRow(number, id_, _type(given.get("type"), table.type or VERTEX), properties)

    def _edge(
        self, table: NetworkTable, number: int, given: Cells, properties: Properties
    ) -> EdgeRow:
        type_ = _as_text(given.get("edge_type"))
        # Gephi's Type column holds the direction.
        if type_ in ("Directed", "Undirected"):
            properties["direction"], type_ = type_, ""
        properties["weight"] = _as_weight(given.get("weight"))
        return EdgeRow(
            number,
            self._id(given.get("source"), "source"),
            _type(given.get("source_type"), table.end_types[0]),
            self._id(given.get("target"), "target"),
            _type(given.get("target_type"), table.end_types[1]),
            _type(type_, table.type or UNTYPED_EDGE),
            properties,
        )

    def _id(self, value: Any, role: str) -> str:
        if not (id_ := _as_text(value)):
            remedy = advice(f"To name its column, use {{columns:{role}=NAME}}")
            raise ValueError(f"there is no {role}. {remedy}")
        self.has_integer_ids &= type(value) is int
        return id_


def _layout(
    table: NetworkTable, header: Sequence[str], columns: Columns
) -> tuple[Roles, dict[str, str]]:
    """The roles, and the property that each other column becomes."""
    fixed = {column for names in table.roles.values() for column in names}
    free = [column for column in header if column not in fixed]
    roles = columns.roles(table.kind, free, table.type) | table.roles
    used = {column for names in roles.values() for column in names}
    of_edge = table.kind == "edges"
    others = {c: _property_name(c, of_edge) for c in header if c not in used}
    if "edge_id" in roles:
        others = {c: f"data_{name}" if name == EDGE_ID else name for c, name in others.items()}
        others[roles["edge_id"][0]] = EDGE_ID
    return roles, others


def _type(value: Any, default: str) -> str:
    return _type_named(_as_text(value), default)


@lru_cache(maxsize=10_000)
def _type_named(text: str, default: str) -> str:
    name = _as_name(text) or _as_name(default)
    if name in (*RESERVED_LABELS, SAME_AS, DIFFERENT_FROM):
        return f"data_{name}"
    return name and identifier(name)


def _is_missing(value: Any) -> bool:
    if isinstance(value, str):
        return not value
    return value is None or (isinstance(value, float) and math.isnan(value))


def _as_text(value: Any) -> str:
    if isinstance(value, str):
        return value
    if _is_missing(value):
        return ""
    # A column of integers turns into floats as soon as one value is missing.
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def _as_name(value: Any) -> str:
    """Text that must equal itself however its accents and spaces were typed."""
    return unicodedata.normalize("NFC", " ".join(_as_text(value).split()))


def _as_list(value: Any) -> list[str]:
    items = (
        value if isinstance(value, list | tuple | set | frozenset) else _as_text(value).split("|")
    )
    return sorted({_as_name(item) for item in items} - {""})


def _as_weight(value: Any) -> float:
    if _is_missing(value):
        return 1.0
    text = value.replace(",", ".") if _DECIMAL_COMMA.fullmatch(str(value)) else value
    try:
        weight = float(text)
    except (ValueError, TypeError, OverflowError):
        weight = math.nan
    if not 0 <= weight < 1e30:
        raise ValueError(
            f"the weight {value!r} is not a number from 0 up, written like 1234.5. "
            + advice("To keep the column as a plain property, use {columns:weight=}")
        )
    return weight


def _as_property(value: Any) -> Any:
    """The value itself if Neo4j can hold it, else its JSON."""
    if _is_scalar(value) or isinstance(value, bytes):
        return value
    if isinstance(value, list | tuple):
        if len(set(map(type, value))) <= 1 and all(map(_is_scalar, value)):
            return list(value)
    elif isinstance(value, datetime.date):
        return value.isoformat()
    elif not isinstance(value, Mapping):
        return str(value)
    try:
        return json.dumps(value, ensure_ascii=False, default=str)
    except TypeError:
        return str(value)


def is_number(text: str) -> bool:
    """Whether the text can become a number without loss, as 007 cannot."""
    return bool(_NUMBER.fullmatch(text))


def as_number(text: str) -> float:
    return int(text) if text.lstrip("-").isdecimal() else float(text)


def _property_name(column: str, of_edge: bool) -> str:
    is_own = column == "weight" if of_edge else column in _OWN_PROPERTIES
    return identifier(f"data_{column}" if is_own or column.startswith("_") else column)


def _is_scalar(value: Any) -> bool:
    return isinstance(value, str | float) or (isinstance(value, int) and -(2**63) <= value < 2**63)
