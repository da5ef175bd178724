"""What becomes of each column of a table: a role, or a property."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

from clew.loaders.network.rows import (
    EDGE_ID,
    MORE_LABELS,
    ROLES,
    Cells,
    Columns,
    NetworkTable,
    Roles,
    usual_names,
)
from clew.loaders.network.values import as_text
from clew.loaders.tables import name_key
from clew.records import RESERVED_PROPERTIES, identifier

_OWN_PROPERTIES = {*RESERVED_PROPERTIES, "id", "name", "aliases", "text", "labels"}
_ROLE_COLUMNS = {f"<{role}>": role for role in ROLES}
_ID_ROLES = ("id", "source", "target")
_DIRECTIONS = frozenset(("Directed", "Undirected"))
_FEW_LABELS = 20


@dataclass
class Layout:
    roles: Roles
    properties: dict[str, str]
    """The property that each other column becomes."""
    directions: Collection[str] = ()
    """Gephi's Type column holds one of these in place of the relation."""
    spare_types: Sequence[str] = ()
    """The properties that may then name the relation, best first."""

    def is_fixed(self, role: str) -> bool:
        """Whether the format gives the role, so that it has no column that a user could name."""
        return any(column in _ROLE_COLUMNS for column in self.roles.get(role, ()))

    def values(self, cells: Cells) -> dict[str, Any]:
        return {role: cells[columns[0]] for role, columns in self.roles.items()}


class Layouts(dict[tuple[str, ...], Layout]):
    """A table's layout for each set of columns, since JSON's rows need not have the same."""

    def __init__(self, table: NetworkTable, columns: Columns, sample: Sequence[Cells]) -> None:
        super().__init__()
        self._table, self._columns, self._sample = table, columns, sample
        self._texts: dict[str, list[str]] = {}

    def __missing__(self, header: tuple[str, ...]) -> Layout:
        roles = self._roles(header)
        used = {MORE_LABELS, *(column for columns in roles.values() for column in columns)}
        of_edge = self._table.kind == "edges"
        others = {c: _property_name(c, of_edge) for c in header if c not in used}
        if "edge_id" in roles:
            others = {c: f"data_{name}" if name == EDGE_ID else name for c, name in others.items()}
            others[roles["edge_id"][0]] = EDGE_ID
        layout = self[header] = Layout(roles, others)
        if "edge_type" in roles:
            keys = {name_key(column): name for column, name in others.items()}
            layout.spare_types = [keys[k] for k in ("kind", *usual_names("edge_type")) if k in keys]
            layout.directions = self._directions(roles["edge_type"][0], bool(layout.spare_types))
        self._log(layout)
        return layout

    def _roles(self, header: Sequence[str]) -> Roles:
        table = self._table
        fixed = {_ROLE_COLUMNS[c]: [c] for c in header if c in _ROLE_COLUMNS} | table.roles
        taken = {MORE_LABELS, *(column for columns in fixed.values() for column in columns)}
        free = [column for column in header if column not in taken]
        roles = self._columns.roles(table.kind, free, table.type)
        for role, columns in fixed.items():
            if role in _ID_ROLES or not (role in roles and self._columns.is_chosen(role)):
                roles[role] = columns
        is_open = not (self._columns.is_chosen("name") or self._columns.is_chosen("labels"))
        label = next((column for column in free if name_key(column) == "label"), None)
        if label and is_open and "id" in roles and "name" not in roles:
            self._name_by_label(roles, label, free)
        return {role: columns for role, columns in roles.items() if columns}

    def _name_by_label(self, roles: Roles, label: str, free: Sequence[str]) -> None:
        """To programs that draw networks a label is a name. In other data it is a class."""
        labels = self._sampled(label)
        distinct = len(set(labels))
        is_drawn = self._table.draws_labels or (roles["id"], label) == (["Id"], "Label")
        are_many = distinct > _FEW_LABELS and distinct > 0.9 * len(labels)
        if any("|" in each or each.startswith("[") for each in labels) and not is_drawn:
            return
        if are_many or (is_drawn and 2 * distinct > len(labels)):
            others = self._columns.roles("vertices", (c for c in free if c != label))
            roles["name"], roles["labels"] = [label], others.get("labels", [])
        elif 1 < distinct == len(self._sample) and "text" not in roles:
            # Too few to tell, so they stay classes as well.
            are_codes = not any(id_.isalpha() for id_ in self._sampled(roles["id"][0]))
            if are_codes and all(each[0].isupper() and each[1:] for each in labels):
                roles["name"] = [label]

    def _directions(self, column: str, has_spare: bool) -> Collection[str]:
        """In lower case the words may be relations: someone directed a film."""
        found = set(self._sampled(column))
        lower = {word.lower() for word in found}
        if lower <= {"directed", "undirected"} and (has_spare or "undirected" in lower):
            return _DIRECTIONS | found
        return _DIRECTIONS

    def _sampled(self, column: str) -> list[str]:
        if column not in self._texts:
            texts = (as_text(cells.get(column)) for cells in self._sample)
            self._texts[column] = list(filter(None, texts))
        return self._texts[column]

    def _log(self, layout: Layout) -> None:
        logged, roles = self._table.origin.log.columns, layout.roles
        if layout.spare_types and set(self._sampled(roles["edge_type"][0])) <= set(
            layout.directions
        ):
            roles = roles | {"edge_type": list(layout.spare_types)}
        for role in filter(roles.__contains__, ROLES):
            if new := [c for c in roles[role] if c not in (*logged.get(role, ()), *_ROLE_COLUMNS)]:
                logged.setdefault(role, []).extend(new)


def _property_name(column: str, of_edge: bool) -> str:
    column = _ROLE_COLUMNS.get(column, column)
    is_own = column == "weight" if of_edge else column in _OWN_PROPERTIES
    return identifier(f"data_{column}" if is_own or column.startswith("_") else column)
