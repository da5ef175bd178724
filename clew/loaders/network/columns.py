"""Which column of a table plays which role."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Literal

from clew.errors import InputError
from clew.loaders.tables import name_key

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
