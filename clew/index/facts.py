"""Pulled relationships as facts."""

from collections.abc import Callable

from clew.analytics.structure import Facts, Relation
from clew.cypher.pulling import PulledFacts


def plain_relation(relationship_type: str) -> Relation:
    """A relation of which nothing is known but its type, such as a user's `INSPIRED_BY`."""
    label = relationship_type.replace("_", " ")
    label = label.lower() if label.isupper() else label
    return Relation(relationship_type, label, None)


def facts_of(pulled: PulledFacts, relation_of: Callable[[str], Relation] = plain_relation) -> Facts:
    return Facts(
        tails=pulled.tails,
        heads=pulled.heads,
        relations=pulled.relations,
        added=pulled.added,
        relation_table=[relation_of(name) for name in pulled.types],
        outside_keys=pulled.outside_keys,
        columns=pulled.columns,
    )
