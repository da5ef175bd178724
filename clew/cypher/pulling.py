"""Pulling one source out of Neo4j: its concepts, facts and documents, as columns."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from clew.cypher.batches import BATCH_ROWS, SENDERS, batches, overlapped
from clew.cypher.catalog import query, quoted
from clew.cypher.database import Database
from clew.cypher.store import Source
from clew.mapped import Spool
from clew.records import CONCEPT

Ids = NDArray[np.int64]
"""Neo4j's own, of nodes. It reuses them, so they hold only until another client writes."""

_EDGES_PER_QUERY = 80_000


@dataclass(frozen=True)
class PulledConcepts:
    """In order of name, and then of key."""

    node_ids: Ids
    keys: list[str]
    names: list[str]
    aliases: list[Sequence[str]]
    types: list[str]
    values: dict[str, list[Any]]
    """Those that were asked for. A user may have set them to anything."""

    def __len__(self) -> int:
        return len(self.keys)

    def have(self, name: str) -> NDArray[np.bool_]:
        """Which have the label, or true as the value of the property."""
        return np.array([value is True for value in self.values[name]], bool)


@dataclass(frozen=True)
class PulledFacts:
    """Relationships between concepts, in order of tail, head and type. The ends are rows."""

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


class PulledDocuments(NamedTuple):
    """In order of key, each with its sentences in their order."""

    keys: list[str]
    dates: list[str]
    sentence_documents: NDArray[np.int32]
    sentence_keys: list[str]
    mention_sentences: NDArray[np.int32]
    mention_terms: Ids
    mentions: NDArray[np.int64]
    """From the lowest bit: 8 for its clauses, 8 for those that are denied, 1 if it is the subject,
    3 unused, 3 for its role, and the rest for its start."""


@dataclass(frozen=True)
class Puller:
    database: Database
    source: Source
    keys: Sequence[str] | None = None
    """Those of the only concepts and documents to pull."""

    def concepts(
        self, properties: Sequence[str] = (), labels: Sequence[str] = ()
    ) -> PulledConcepts:
        values = [f"n.{quoted([name])}" for name in properties]
        values += [f"n:{quoted([name])}" for name in labels]
        more = "".join(f", [n IN nodes | {value}]" for value in values)
        columns: list[list[Any]] = [[] for _ in range(5 + len(values))]
        for ids, keys, names, aliases, shapes, *rest in self._nodes("pull.concepts", columns=more):
            prefix = self.source.prefix
            names = [n or key.removeprefix(prefix) for n, key in zip(names, keys, strict=True)]
            aliases = [strings_in(own) if own else () for own in aliases]
            page = ids, keys, names, aliases, map(self._type, shapes), *map(_shared, rest)
            for column, part in zip(columns, page, strict=True):
                column += part
        # The keys are in Java's order, which differs from Python's beyond the first 65,536 letters.
        order = sorted(range(len(columns[0])), key=columns[1].__getitem__)
        order.sort(key=columns[2].__getitem__)
        ids, keys, names, aliases, types, *rest = ([own[row] for row in order] for own in columns)
        by_name = dict(zip([*properties, *labels], rest, strict=True))
        return PulledConcepts(np.array(ids, np.int64), keys, names, aliases, types, by_name)

    def _type(self, shape: int | list[str]) -> str:
        """A node that a user made has no shape, and gives its labels."""
        labels = self.source.shapes.shape(shape).labels if isinstance(shape, int) else shape
        return next((label for label in labels if label not in ("Clew", CONCEPT)), CONCEPT)

    def facts(
        self,
        node_ids: Ids,
        numbers: Sequence[str] = (),
        codes: Mapping[str, Iterable[str]] | None = None,
    ) -> PulledFacts:
        """The relationships that leave these concepts, with a column for each named property.

        A property in `codes` gives the index of its value among those listed, or else 0.
        """
        values = {name: f"coalesce(toFloatOrNull(r.{quoted([name])}), NaN)" for name in numbers}
        values |= {name: _code_of(name, listed) for name, listed in (codes or {}).items()}
        types = [name for (name,) in self.database.read(query("pull.relation_types"))]
        wanted = [query("pull.maker"), "coalesce($codes[type(r)], -1)", *values.values()]
        by_type = {name: code for code, name in enumerate(types)}
        ends = _Ends(self.database, node_ids)
        spools = [Spool(own) for own in (*[np.int32] * 3, bool, *[np.float32] * len(values))]
        for tails, head_ids, *rest in self._edges(node_ids, (), wanted, codes=by_type):
            makers, relations = (np.array(own, np.int32) for own in rest[:2])
            heads = ends.rows(head_ids)
            kept = np.flatnonzero((heads >= 0) & (makers >= 0) & (relations >= 0))
            kept = kept[fact_order(tails[kept], heads[kept], relations[kept])]
            block = tails, heads, relations, makers, *(np.array(own, float) for own in rest[2:])
            with np.errstate(over="ignore"):
                for spool, column in zip(spools, block, strict=True):
                    spool.append(column[kept])
        tails, heads, relations, added, *columns = (spool.array() for spool in spools)
        is_used = np.zeros(len(types), bool)
        is_used[relations] = True
        relations[:] = (np.cumsum(is_used, dtype=np.int32) - 1)[relations]
        used = [types[code] for code in np.flatnonzero(is_used)]
        by_name = dict(zip(values, columns, strict=True))
        return ends.in_order_of_key(PulledFacts(tails, heads, relations, added, by_name, used, []))

    def documents(self) -> PulledDocuments:
        found = sorted(
            (key, id_, date)
            for page in self._nodes("documents.documents")
            for id_, key, date in zip(*page, strict=True)
        )
        ids = np.array([id_ for _, id_, _ in found], np.int64)
        values = [query("documents.position"), query("documents.sentence_key")]
        owners, sentence_ids, keys = Spool(np.int32), Spool(np.int64), list[str]()
        for documents, heads, *rest in self._edges(ids, ["HAS_SENTENCE"], values):
            rows = sorted(zip(documents.tolist(), *rest, heads.tolist(), strict=True))
            rows = [row for row in rows if row[2]]
            owners.append(np.array([document for document, _, _, _ in rows]))
            sentence_ids.append(np.array([id_ for _, _, _, id_ in rows]))
            keys += [key for _, _, key, _ in rows]
        ids = sentence_ids.array()
        spools = Spool(np.int32), Spool(np.int64), Spool(np.int64)
        for *ends, codes in self._edges(ids, ["MENTIONS", "ABOUT"], [query("documents.mention")]):
            mentions = np.array(codes, np.int64)
            for spool, column in zip(spools, (*ends, mentions), strict=True):
                spool.append(column[mentions >= 0])
        return PulledDocuments(
            [key for key, _, _ in found],
            [date for _, _, date in found],
            owners.array(),
            keys,
            *(spool.array() for spool in spools),
        )

    def _nodes(self, name: str, **slots: str) -> Iterator[Sequence[Any]]:
        if self.keys is None:
            return self.pages(query(name, nodes=query("pull.nodes_after"), **slots))
        text = query(name, nodes=query("pull.nodes_by_key"), **slots)
        return (list(self.database.read(text, keys=own)[0])[1:] for own in batches(self.keys))

    def pages(self, text: str, **values: Any) -> Iterator[Sequence[Any]]:
        """The other columns of a query that returns the last of the keys after one key."""
        after: str | None = self.source.prefix
        # A semicolon is the character after the colon that ends the prefix.
        values |= {"prefix": after, "end": f"{self.source.name};", "limit": BATCH_ROWS}
        while after is not None:
            ((after, *columns),) = self.database.read(text, after=after, **values)
            yield columns

    def _edges(
        self, ids: Ids, types: Sequence[str], values: Sequence[str], **parameters: Any
    ) -> Iterator[list[Any]]:
        """For some nodes at a time: the tails as indices into `ids`, the heads' ids, the values.

        No value may be null, which would be left out of its column.
        """
        text = query(
            "pull.edges",
            types=":" + "|".join(quoted([name]) for name in types) if types else "",
            columns="".join(f", collect({value})" for value in values),
        )
        counts = self.source.counts.get("relationships", {})
        expected = sum(n for name, n in counts.items() if name in types or not types)
        expected = expected if self.keys is None else 0
        step = max(min(len(ids) * _EDGES_PER_QUERY // (2 * expected + 1), 4 * BATCH_ROWS), 1)

        def read(start: int) -> list[Any]:
            columns: list[list[Any]] = [[] for _ in range(2 + len(values))]
            own = {"ids": ids[start : start + step].tolist(), "limit": _EDGES_PER_QUERY}
            for skip in count(0, _EDGES_PER_QUERY):
                (page,) = self.database.read(text, skip=skip, **own, **parameters)
                for column, part in zip(columns, page, strict=True):
                    column += part
                if len(page[0]) < _EDGES_PER_QUERY:
                    break
            tails, heads = np.array(columns[0], np.int32), np.array(columns[1], np.int64)
            return [tails + start, heads, *columns[2:]]

        return (block for _, block in overlapped(read, range(0, len(ids), step), SENDERS))


class _Ends:
    """Numbers the heads of facts: a source's concepts by row, and then those of other sources."""

    def __init__(self, database: Database, node_ids: Ids) -> None:
        self._database, self._size, self._own = database, len(node_ids), RowsOfIds(node_ids)
        self._outside: dict[str, int] = {}

    def rows(self, ids: Ids) -> NDArray[np.int32]:
        """-1 for a node that is no concept."""
        rows = self._own(ids)
        if len(others := np.flatnonzero(rows < 0)):
            rows[others] = numbered_by_key(self._database, ids[others], self._outside_number)
        return rows

    def _outside_number(self, key: str) -> int:
        return self._outside.setdefault(key, self._size + len(self._outside))

    def in_order_of_key(self, facts: PulledFacts) -> PulledFacts:
        """The heads in other sources were numbered as they came. It changes the arrays."""
        facts.outside_keys.extend(sorted(self._outside))
        rows = np.flatnonzero(facts.heads >= self._size)
        numbers = np.argsort([self._outside[key] for key in facts.outside_keys]).astype(np.int32)
        facts.heads[rows] = self._size + numbers[facts.heads[rows] - self._size]
        order = rows[fact_order(facts.tails[rows], facts.heads[rows], facts.relations[rows])]
        for column in (facts.heads, facts.relations, facts.added, *facts.columns.values()):
            column[rows] = column[order]
        return facts


class RowsOfIds:
    """Called with some ids, it says where each occurs among these, or -1."""

    def __init__(self, ids: Ids) -> None:
        self._first, last = (int(ids.min()), int(ids.max())) if len(ids) else (0, 0)
        self._ids, self._order, self._table = ids, np.empty(0, np.intp), None
        # Ids are usually dense, and a table is then far quicker than a search.
        if last - self._first <= 16 * len(ids):
            self._table = np.full(last - self._first + 3, -1, np.int32)
            self._table[ids - self._first + 1] = np.arange(len(ids))
        else:
            self._order = np.argsort(ids)
            self._ids = ids[self._order]

    def __call__(self, wanted: Ids) -> NDArray[np.int32]:
        if self._table is not None:
            return self._table.take(wanted - (self._first - 1), mode="clip")
        positions = np.searchsorted(self._ids, wanted).clip(max=len(self._ids) - 1)
        return np.where(self._ids[positions] == wanted, self._order[positions], -1).astype(np.int32)


def concept_keys(database: Database, ids: Ids) -> list[tuple[str, int]]:
    """In order, the key and the id of each of the nodes that is a concept of clew's."""
    text = query("pull.concept_keys")
    rows = (row for batch in batches(ids.tolist()) for row in database.read(text, ids=batch))
    return sorted((key, node_id) for node_id, key in rows)


def numbered_by_key(
    database: Database, ids: Ids, number_of: Callable[[str], int | None]
) -> NDArray[np.int32]:
    """For each of the nodes, the number for its key. -1 if it has none, or is no concept."""
    found = concept_keys(database, np.unique(ids))
    numbers = [-1 if (number := number_of(key)) is None else number for key, _ in found]
    indices = RowsOfIds(np.array([id_ for _, id_ in found], np.int64))(ids)
    return np.array([*numbers, -1], np.int32)[indices]


def fact_order(tails: NDArray[Any], heads: NDArray[Any], types: NDArray[Any]) -> NDArray[np.intp]:
    """By tail, head and type. One number for the three sorts several times as fast."""
    pairs = tails.astype(np.int64) * (int(heads.max(initial=0)) + 1) + heads
    return np.argsort(pairs * (int(types.max(initial=0)) + 1) + types)


def strings_in(value: object) -> list[str]:
    """The texts of a property that a user may have set to anything."""
    items = value if isinstance(value, list) else [value]
    return [item for item in items if isinstance(item, str)]


def _shared(values: list[Any]) -> list[Any]:
    """With equal lists, such as those of types, as one object."""
    lists: dict[tuple[Any, ...], list[Any]] = {}
    return [lists.setdefault(tuple(own), own) if type(own) is list else own for own in values]


def _code_of(name: str, values: Iterable[str]) -> str:
    cases = " ".join(f"WHEN {value!r} THEN {code}" for code, value in enumerate(values))
    return f"CASE r.{quoted([name])} {cases} ELSE 0 END"
