"""Reading documents, their sentences and their mentions out of Neo4j."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from clew.cypher.batches import batches
from clew.cypher.catalog import query
from clew.cypher.database import Database
from clew.cypher.reader import Reader
from clew.records import Properties


class PulledDocument(NamedTuple):
    key: str
    date: str | None
    sentences: list[tuple[int, str, list[int]]]
    """Position, key and mentions. A mention is twice its term's node id, plus 1 if `within`."""


class Quote(NamedTuple):
    text: str
    page: int | None
    title: str
    id: str | None
    date: str | None
    url: str | None
    names: list[str | None]
    """The names and aliases of the terms that were asked for."""


def pull_documents(reader: Reader) -> list[PulledDocument]:
    """In order of key, each with its sentences in their order."""
    rows = reader.database.read(query("documents.sentences"), prefix=reader.source.prefix)
    documents = [PulledDocument(key, date, sorted(sentences)) for key, date, sentences in rows]
    return sorted(documents, key=lambda document: document.key)


def quotes(reader: Reader, wanted: Sequence[tuple[str, Sequence[str]]]) -> list[Quote | None]:
    """For each (sentence key, term keys), the sentence if it still mentions those terms."""
    found: list[Quote | None] = [None] * len(wanted)
    for number, *quote in reader.database.read(query("documents.quotes"), wanted=list(wanted))[0][
        0
    ]:
        found[number] = Quote(*quote)
    return found


def column_values(reader: Reader, column: str) -> list[tuple[Any, ...]]:
    """Rows of a column's values and the keys of the documents that have them."""
    rows = reader.database.read(
        query("documents.column_values"), prefix=reader.source.prefix, column=column
    )
    return [tuple(row) for row in rows]


def read_document(database: Database, key: str) -> tuple[Properties, list[list[Any]]] | None:
    """Its properties, and position, key, text, page and paragraph of each sentence."""
    rows = database.read(query("documents.document"), key=key)
    return (rows[0][0], sorted(rows[0][1])) if rows else None


def proper_names(reader: Reader, keys: Sequence[str]) -> Iterator[tuple[str, bool]]:
    """Whether each article's title is a proper name, where its text shows that."""
    for batch in batches(keys, limit=2_000):
        for key, lower, upper in reader.database.read(query("documents.capital_uses"), keys=batch):
            if lower != upper:
                yield key, upper > lower
