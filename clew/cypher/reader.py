"""Reading one source out of Neo4j. All that the index knows of a source comes through here."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from clew.cypher.batches import BATCH_ROWS, batches, overlapped
from clew.cypher.catalog import query, quoted
from clew.cypher.database import Database
from clew.cypher.store import Source
from clew.records import CONCEPT, Properties

MOST_NUMBERS = 16
"""A longer list of decimal numbers is an embedding, which tells a reader nothing."""

_HUB_DEGREE = 20_000
_EXCERPT_REACH = 600
_TEXTS_PER_BATCH = 200
_NOT_SHOWN = "_.*|key|source|name|iri|aliases"


class PulledConcept(NamedTuple):
    name: str
    key: str
    type: str
    aliases: list[str]
    values: list[Any]
    """Those that were asked for. A user may have set them to anything."""
    node_id: int
    """It never outlives one pull."""


@dataclass(frozen=True)
class PulledFacts:
    """Relationships between concepts. The ends are rows of the list of concepts."""

    tails: NDArray[np.int32]
    heads: NDArray[np.int32]
    """A head in another source is the number of concepts plus its index in `outside_keys`."""
    relations: NDArray[np.int32]
    """Indices into `types`."""
    added: NDArray[np.bool_]
    """Made by a user, not by a load."""
    columns: dict[str, NDArray[np.float32]]
    """NaN where a relationship has no value."""
    types: list[str]
    outside_keys: list[str]


class LiveFact(NamedTuple):
    properties: Properties
    is_added: bool
    """A user made it between concepts of clew's."""
    excerpt: str | None = None
    """The tail's text around the relationship's `offset`."""
    excerpt_start: int = 0


class PulledDocument(NamedTuple):
    key: str
    date: str | None
    sentences: list[tuple[int, str, list[list[int]]]]
    """Position, key and mentions. A mention is its term's node id, and a number with all else.

    From the lowest bit: 8 for its clauses, 8 for those that are denied, 1 if it is the subject,
    3 unused, 3 for its role, and the rest for its start.
    """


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

    def concepts(
        self, properties: Sequence[str] = (), labels: Sequence[str] = ()
    ) -> list[PulledConcept]:
        """In order of name, each with these properties and then whether it has these labels."""
        columns = [f"n.{quoted([name])}" for name in properties]
        columns += [f"n:{quoted([name])}" for name in labels]
        text = query("pull.concepts", columns=f"[{', '.join(columns)}]")
        concepts = []
        for node_id, key, name, aliases, shape, own_labels, values in self.pages(text):
            own_labels = own_labels or self.source.shapes.shape(shape).labels
            type_ = next((label for label in own_labels if label not in ("Clew", CONCEPT)), CONCEPT)
            name = name or key.removeprefix(self.source.prefix)
            concepts.append(PulledConcept(name, key, type_, strings_in(aliases), values, node_id))
        return sorted(concepts)

    def facts(
        self,
        concepts: Sequence[PulledConcept],
        numbers: Sequence[str] = (),
        codes: Mapping[str, Iterable[str]] | None = None,
    ) -> PulledFacts:
        """The relationships that leave `concepts`, with a column for each named property.

        A property in `codes` gives the index of its value among those listed, or else 0.
        """
        columns = {name: f"toFloatOrNull(r.{quoted([name])})" for name in numbers}
        columns |= {name: _code_of(name, values) for name, values in (codes or {}).items()}
        types = [name for (name,) in self.database.read(query("pull.relation_types"))]
        text = query("pull.facts", columns=f"[{', '.join(columns.values())}]")
        type_codes = {name: code for code, name in enumerate(types)}
        values = {"prefix": self.source.prefix, "hub": _HUB_DEGREE, "codes": type_codes}
        tail_ids, head_ids, table = self.database.reading(
            lambda session: _fact_arrays(session.run(text, values), 2 + len(columns)),
            fetch_size=1000,
        )
        node_ids = np.array([concept.node_id for concept in concepts], np.int64)
        outside = concept_keys(self.database, np.unique(head_ids[~np.isin(head_ids, node_ids)]))
        tails = rows_of_ids(tail_ids, node_ids)
        heads = rows_of_ids(
            head_ids, np.append(node_ids, [id_ for _, id_ in outside]).astype(np.int64)
        )
        kept = np.flatnonzero((tails >= 0) & (heads >= 0) & ~np.isnan(table[:, 0]))
        kept = kept[fact_order(tails[kept], heads[kept], table[kept, 0].astype(np.int32))]
        used, relations = np.unique(table[kept, 0].astype(np.int32), return_inverse=True)
        return PulledFacts(
            tails=tails[kept],
            heads=heads[kept],
            relations=relations.astype(np.int32),
            added=np.isnan(table[kept, 1]),
            columns={name: table[kept, column] for column, name in enumerate(columns, 2)},
            types=[types[code] for code in used],
            outside_keys=[key for key, _ in outside],
        )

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

        for _, items in overlapped(read, batches(keys, limit=_TEXTS_PER_BATCH)):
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

    def documents(self) -> list[PulledDocument]:
        """In order of key, each with its sentences in their order."""
        rows = self.database.read(query("documents.sentences"), prefix=self.source.prefix)
        documents = [PulledDocument(key, date, sorted(sentences)) for key, date, sentences in rows]
        return sorted(documents, key=lambda document: document.key)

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

    def pages(self, text: str, **values: Any) -> Iterator[Any]:
        """The items of a query that returns a last key and a list for the nodes after one key."""
        after: str | None = self.source.prefix
        # A semicolon is the character after the colon that ends the prefix.
        values |= {"prefix": after, "end": f"{self.source.name};", "limit": BATCH_ROWS}
        while after is not None:
            ((after, rows),) = self.database.read(text, after=after, **values)
            yield from rows


def read_document(database: Database, key: str) -> tuple[Properties, list[list[Any]]] | None:
    """Its properties, and position, key, text, page and paragraph of each sentence."""
    rows = database.read(query("documents.document"), key=key)
    return (rows[0][0], sorted(rows[0][1])) if rows else None


def concept_keys(database: Database, ids: NDArray[np.int64]) -> list[tuple[str, int]]:
    """In order, the key and the id of each of the nodes that is a concept of clew's."""
    text = query("pull.concept_keys")
    rows = (row for batch in batches(ids.tolist()) for row in database.read(text, ids=batch))
    return sorted((key, node_id) for node_id, key in rows)


def fact_order(tails: NDArray[Any], heads: NDArray[Any], types: NDArray[Any]) -> NDArray[np.intp]:
    """By tail, head and type. One number for the three sorts several times as fast."""
    pairs = tails.astype(np.int64) * (int(heads.max(initial=0)) + 1) + heads
    return np.argsort(pairs * (int(types.max(initial=0)) + 1) + types)


def strings_in(value: object) -> list[str]:
    """The texts of a property that a user may have set to anything."""
    items = value if isinstance(value, list) else [value]
    return [item for item in items if isinstance(item, str)]


def _code_of(name: str, values: Iterable[str]) -> str:
    cases = " ".join(f"WHEN {value!r} THEN {code}" for code, value in enumerate(values))
    return f"CASE r.{quoted([name])} {cases} ELSE 0 END"


def _fact_arrays(rows: Iterable[Any], width: int) -> tuple[NDArray[Any], ...]:
    """Tail ids, head ids and the other columns, converted in chunks to keep few Python objects."""
    parts = [(np.empty(0, np.int64), np.empty(0, np.int64), np.empty((0, width), np.float32))]
    for chunk in batches(rows, lambda row: 1 + len(row[1]), 100_000):
        tails = np.repeat([row[0] for row in chunk], [len(row[1]) for row in chunk])
        table = np.array([fact for row in chunk for fact in row[1]], float).reshape(-1, 1 + width)
        parts.append((tails, table[:, 0].astype(np.int64), table[:, 1:].astype(np.float32)))
    return tuple(np.concatenate(column) for column in zip(*parts, strict=True))


def rows_of_ids(wanted: NDArray[np.int64], ids: NDArray[np.int64]) -> NDArray[np.int32]:
    """Where each wanted id occurs in `ids`, or -1."""
    if not len(ids):
        return np.full(len(wanted), -1, np.int32)
    if (end := int(max(ids.max(), wanted.max(initial=0))) + 1) <= 4 * (len(ids) + len(wanted)):
        # Ids are usually dense, and a table is then far quicker than a search.
        table = np.full(end, -1, np.int32)
        table[ids] = np.arange(len(ids))
        return table[wanted]
    order = np.argsort(ids)
    rows = order[np.searchsorted(ids, wanted, sorter=order).clip(max=len(ids) - 1)]
    return np.where(ids[rows] == wanted, rows, -1).astype(np.int32)
