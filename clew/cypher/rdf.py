"""Reading an RDF source out of Neo4j.

A row is (subject, None, None, properties) for a node, and (subject, type, object, [iri, graph])
for a relationship.
"""

from collections.abc import Iterator, Sequence
from typing import Any

from clew.cypher.catalog import query
from clew.cypher.reader import Reader


def all_statements(reader: Reader) -> Iterator[Any]:
    """Named resources come before blank nodes, which makes an export easier to read."""
    for blank in (False, True):
        yield from reader.database.stream(
            query("rdf.all_statements"), prefix=reader.source.prefix, blank=blank
        )


def expressions(reader: Reader, types: Sequence[str], keys: Sequence[str] | None) -> list[Any]:
    """Relationships of these types from concepts to blank nodes, and all that hangs from those."""
    chosen = "n.key STARTS WITH $prefix" if keys is None else "n.key IN $keys"
    text = query("rdf.expressions", chosen=chosen)
    return reader.database.read(text, prefix=reader.source.prefix, types=types, keys=keys)


def has_named_graphs(reader: Reader) -> bool:
    return bool(reader.database.read(query("rdf.any_named_graph"), prefix=reader.source.prefix))
