"""Every format is read as tables of vertices and edges, whose columns have roles."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple, Self

from clew.errors import InputError
from clew.loaders.tables import Table, name_key
from clew.reading import FileLog
from clew.records import Properties

RowKind = Literal["vertices", "edges"]
Roles = dict[str, list[str]]
"""The columns of each role. Only `text` can have several."""

_USUAL: dict[RowKind, dict[str, str]] = {
    "vertices": {
        "id": "id nodeid vertexid identifier uid node vertex key",
        "type": "type nodetype vertextype kind labelv",
        "name": "name title displayname",
        "labels": "labels label classes class categories category",
        "aliases": "aliases alias synonyms",
        "text": "text abstract description summary content body plot keywords",
    },
    "edges": {
        "source": "source sourceid src from fromid fromnodeid startid start subject node1 citing u "
        "vertex1",
        "target": "target targetid dst to toid tonodeid endid end object node2 cited v destination "
        "vertex2",
        "source_type": "sourcetype srctype fromtype",
        "target_type": "targettype dsttype totype",
        "edge_type": "type edgetype relation relationship relationtype predicate interaction label "
        "metaedge relationshiptype reltype linktype interactiontype edgelabel labele",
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
"""A format that keeps a role apart from the attributes gives it a column such as `<source>`."""

LONE_VERTEX = "<vertex>"
"""The only column of a row among edges that just names a vertex, and leaves its type open."""
MORE_LABELS = "<more labels>"
"""The column for those of a Neo4j node's labels that do not become its type."""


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

    def is_chosen(self, role: str) -> bool:
        return role in self._chosen

    def is_named_exactly(self, column: str) -> bool:
        return any(column in names for names in self._chosen.values())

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


@dataclass(frozen=True)
class Origin:
    """The file, sheet or frame that rows come from."""

    name: str
    log: FileLog
    unit: str = "line"
    """What a row's number counts."""

    @classmethod
    def of(cls, table: Table) -> Self:
        return cls(str(table), table.log, table.unit)

    def counting(self, unit: str) -> Self:
        return replace(self, unit=unit)

    def skip(self, number: int, cause: str) -> None:
        self.log.skip(f"{self.unit} {number}", cause)

    def __str__(self) -> str:
        """With a row's number, it says where the row is: "edges.csv, line"."""
        return f"{self.name}, {self.unit}"


@dataclass
class NetworkTable:
    origin: Origin
    kind: RowKind
    rows: Iterable[tuple[int, Cells]]
    type: str | None = None
    """For the rows that name none."""
    end_types: tuple[str, str] = ("", "")
    """Or the id spaces of the two ends."""
    roles: Roles = field(default_factory=dict)
    """What the format fixes, whatever the columns are called."""
    reread: Callable[[], Iterable[Cells]] | None = None
    """The cells from the top again, if they are text even where they stand for numbers."""
    separator: str = ""
    typed_columns: Collection[str] = ()
    """In such a table, those whose type the header declares."""
    id_space: str = ""
    """The name by which edges know this table's ids, whatever the types of its vertices."""
    draws_labels: bool = False
    """Its format means by a vertex's label the text that is drawn on it."""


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
    """Empty if the row is no edge, but only names the vertex at both its ends."""
    properties: Properties
