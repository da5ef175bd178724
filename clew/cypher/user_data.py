"""A user's own graph in the same database. A load must not change what their queries return."""

from collections.abc import Collection

from clew.cypher.catalog import query, quoted
from clew.cypher.database import Database
from clew.cypher.ownership import Shapes
from clew.records import is_identifier


def holds_other_data(database: Database) -> bool:
    """Whether there is a node that is not clew's."""
    if not database.exists():
        return False
    # The counts can also differ because a load committed between them.
    counts_differ = database.read(query("store.counts_differ"))[0][0]
    return bool(counts_differ and database.read(query("store.holds_other_data")))


def user_constraints(
    database: Database, labels: Collection[str], types: Collection[str], shapes: Shapes
) -> dict[str, str]:
    """For each of the labels and types, a constraint of the user's that binds these shapes."""
    constraints = {}
    for name, kind, of_nodes, label, names in database.read(query("store.constraints")):
        bound = [s for s in shapes if (label in s.labels if of_nodes else not s.labels)]
        # Uniqueness binds only what has all the properties; the other kinds bind everything.
        applies = "UNIQUENESS" not in kind or any({*names} <= {*s.names, "key"} for s in bound)
        if label in (labels if of_nodes else types) and applies:
            constraints[label] = name
    return constraints


def user_labels(database: Database, among: set[str]) -> list[str]:
    """The labels of the nodes that are not clew's."""
    in_use = {label for (label,) in database.read(query("store.labels_in_use"))}
    return [
        label
        for label in sorted(in_use & among)
        if database.read(query("store.others_have_label", label=quoted([label])))
    ]


def user_types(database: Database, among: Collection[str] | None = None) -> list[str]:
    """The types of the relationships between nodes that are not clew's."""
    return [
        type_
        for (type_,) in database.read(query("pull.relation_types"))
        if (among is None or type_ in among)
        and is_identifier(type_)
        and database.read(query("store.others_have_type", type=quoted([type_])))
    ]
