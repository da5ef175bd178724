"""Reading the texts and the evidence of one source, as the database has them now."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from clew.cypher.batches import SENDERS, batches, overlapped
from clew.cypher.catalog import query
from clew.cypher.database import Database
from clew.cypher.pulling import Puller
from clew.cypher.store import Source
from clew.records import Properties

MOST_NUMBERS = 16
"""A longer list of decimal numbers is an embedding, which tells a reader nothing."""

_EXCERPT_REACH = 600
_TEXTS_PER_BATCH = 200
_NOT_SHOWN = "_.*|key|source|name|iri|aliases"


class LiveFact(NamedTuple):
    properties: Properties
    is_added: bool
    """A user made it between concepts of clew's."""
    excerpt: str | None = None
    """The tail's text around the relationship's `offset`."""
    excerpt_start: int = 0


class StoredArticle(NamedTuple):
    text: str
    headings: list[str]
    """Its lines that are headings. An older clew stored none."""
    references: int
    """How many of its last lines are references."""
    anchors: list[tuple[str, str, int]]
    """The key of each link's target, its anchor, and that one's offset."""


class QuotedMention(NamedTuple):
    key: str
    start: int | None
    text: str | None
    by: str | None
    is_about: bool
    """The sentence does not mention the term, but its section is about it."""
    names: list[str | None]
    """The term's name and aliases, if there is no `text`."""


class Quote(NamedTuple):
    text: str
    page: int | None
    paragraph: int
    layout: str | None
    tags: str
    title: str
    id: str | None
    date: str | None
    url: str | None
    mentions: list[QuotedMention]
    """Of the terms that were asked for."""


class About(NamedTuple):
    """What one concept says of itself, and the keys of the concepts that it is tied to."""

    text: str | None = None
    iri: str | None = None
    aliases: Any = None
    types: Any = None
    ignored: bool = False
    parents: Sequence[str] = ()
    same: Sequence[tuple[str, tuple[str | None, bool]]] = ()
    """Each key with the link's reason, and whether a user made it."""
    different: Sequence[str] = ()


@dataclass(frozen=True)
class Reader:
    """Reads a source that clew loaded, whose nodes are found by their keys."""

    database: Database
    source: Source

    @property
    def puller(self) -> Puller:
        return Puller(self.database, self.source)

    def ignored_keys(self) -> list[str]:
        rows = self.database.read(query("identity.ignored"), prefix=self.source.prefix)
        return [key for (key,) in rows]

    def texts(self, keys: Iterable[str], length: int | None = None) -> Iterator[str]:
        """Each node's `text` or its start, in the order of `keys`; empty where there is none."""
        return self._each("pull.texts", keys, length=length)

    def prose(self, keys: Iterable[str]) -> Iterator[str]:
        """Like `texts`, for sentences. Furniture has none."""
        return self._each("documents.prose", keys)

    def _each(self, name: str, keys: Iterable[str], **values: Any) -> Iterator[Any]:
        """The items of a query that returns a list with one for each key."""

        def read(batch: list[str]) -> list[Any]:
            return list(self.database.read(query(name), keys=batch, **values)[0][0])

        for _, items in overlapped(read, batches(keys, limit=_TEXTS_PER_BATCH), SENDERS):
            yield from items

    def live_facts(self, facts: Sequence[tuple[str, str, str]]) -> list[list[LiveFact]]:
        """For each (tail key, head key, type), the relationships that match now."""
        numbered = [[number, *fact] for number, fact in enumerate(facts)]
        rows = self.database.read(query("pull.live_facts"), facts=numbered, reach=_EXCERPT_REACH)
        found: list[list[LiveFact]] = [[] for _ in facts]
        for number, properties, start, excerpt in rows[0][0]:
            found[number].append(
                LiveFact(properties, "_shape" not in properties, excerpt, start or 0)
            )
        return found

    def about(self, key: str, text_length: int) -> About | None:
        rows = self.database.read(query("pull.about"), key=key, length=text_length)
        return About(**rows[0].data()) if rows else None

    def values(self, keys: Sequence[str], length: int) -> list[dict[str, list[str]]]:
        """Each concept's own properties and its `text`, as lists of texts cut at `length`."""
        text = query("pull.values", values=query("pull.shown_values"))
        limits = {"length": length, "numbers": MOST_NUMBERS}
        ((rows,),) = self.database.read(text, keys=keys, hidden=_NOT_SHOWN, **limits)
        return [dict(row) for row in rows]

    def property_values(self, name: str) -> Iterator[tuple[str, Any]]:
        """The key and the value of each concept that has the property."""
        text = query("labels.property_values")
        rows = self.database.stream(text, prefix=self.source.prefix, name=name)
        return ((key, value) for key, value in rows)

    def document_texts(self, keys: Iterable[str]) -> Iterator[tuple[str, dict[str, list[Any]]]]:
        """Each document's title and, by key, the text, paragraph and layout of its sentences."""
        for batch in batches(keys):
            for title, sentences in self.database.stream(query("documents.texts"), keys=batch):
                yield title, {key: own for key, *own in sentences}

    def articles(self, keys: Iterable[str], *, anchors: bool) -> Iterator[StoredArticle]:
        return (StoredArticle(*row) for row in self._each("pull.articles", keys, anchors=anchors))

    def quotes(self, wanted: Sequence[tuple[str, Sequence[str]]]) -> list[Quote | None]:
        """For each (sentence key, term keys), the sentence if it still mentions those terms."""
        found: list[Quote | None] = [None] * len(wanted)
        rows = self.database.read(query("documents.quotes"), wanted=list(wanted))
        for number, quote in rows[0][0]:
            quote["mentions"] = [QuotedMention(*mention) for mention in quote["mentions"]]
            found[number] = Quote(**quote)
        return found

    def column_values(self, column: str) -> list[tuple[Any, ...]]:
        """Rows of a column's values and the keys of the documents that have them."""
        rows = self.database.read(
            query("documents.column_values"), prefix=self.source.prefix, column=column
        )
        return [tuple(row) for row in rows]

    def proper_names(self, keys: Sequence[str]) -> Iterator[tuple[str, bool]]:
        """Whether each article's title is a proper name, where its text shows that."""
        for batch in batches(keys, limit=2_000):
            rows = self.database.read(query("documents.capital_uses"), keys=batch)
            yield from ((key, upper > lower) for key, lower, upper in rows if lower != upper)

    def statements(self) -> Iterator[Any]:
        """RDF, named resources before blank nodes, which makes an export easier to read.

        A row is (subject, None, None, properties) for a node, and (subject, type, object,
        [iri, graph]) for a relationship.
        """
        for blank in (False, True):
            yield from self.database.stream(
                query("rdf.all_statements"), prefix=self.source.prefix, blank=blank
            )

    def expressions(self, types: Sequence[str], keys: Sequence[str] | None) -> list[Any]:
        """The statements of these types from concepts to blank nodes, and all below those."""
        return self._from_concepts("rdf.expressions", keys, types=types)

    def wikibase_statements(
        self, types: Mapping[str, Sequence[str]], deprecated: str, keys: Sequence[str] | None
    ) -> list[Any]:
        """Item, type, statement, value and graph of those that no direct triple repeats."""
        name = "rdf.wikibase_statements"
        return self._from_concepts(name, keys, types=types, deprecated=deprecated)

    def _from_concepts(self, name: str, keys: Sequence[str] | None, **values: Any) -> list[Any]:
        chosen = "n.key STARTS WITH $prefix" if keys is None else "n.key IN $keys"
        text = query(name, chosen=chosen)
        return self.database.read(text, prefix=self.source.prefix, keys=keys, **values)

    def sitelinks(self, about: str) -> Iterator[Any]:
        """Each item's key with the IRI of a page that the predicate `about` leads from."""
        return self.database.stream(query("rdf.sitelinks"), prefix=self.source.prefix, about=about)

    def has_named_graphs(self) -> bool:
        return bool(self.database.read(query("rdf.any_named_graph"), prefix=self.source.prefix))


def read_document(database: Database, key: str) -> tuple[Properties, list[list[Any]]] | None:
    """Its properties, and position, key, text, page and paragraph of each sentence."""
    rows = database.read(query("documents.document"), key=key)
    return (rows[0][0], sorted(rows[0][1])) if rows else None
