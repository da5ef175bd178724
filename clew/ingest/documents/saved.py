"""The last extraction of a source, in SQLite, so that a load works only on what has changed.

Nothing here is journalled: after a failure, the file is thrown away.
"""

import sqlite3
import sys
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache, partial
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

import msgspec
import numpy as np

from clew.analytics.extraction.entities.affinity import Hashes, hashes_of, joined_hashes
from clew.analytics.extraction.entities.blocking import BlockKey, KeyKind
from clew.analytics.extraction.known import KnownTerm
from clew.analytics.extraction.mentions.document import ReadSentence
from clew.analytics.extraction.mentions.referents import Referent
from clew.analytics.extraction.phrase_terms import PhraseForm
from clew.analytics.extraction.tagging import Key
from clew.analytics.extraction.term import ExtractedTerm, Meaning
from clew.cypher.batches import batches
from clew.ingest.documents.reading_jobs import REFERENT_BITS, PhraseCounts, ReadRows
from clew.ingest.documents.records import Sentence, StoredDocument
from clew.records import Properties, Record

_SETTINGS = """
PRAGMA page_size = 16384;
PRAGMA journal_mode = OFF;
PRAGMA synchronous = OFF;
PRAGMA cache_size = -64000;
"""
_TABLES = """
CREATE TABLE IF NOT EXISTS state (name TEXT PRIMARY KEY, data BLOB);
CREATE TABLE IF NOT EXISTS documents (number INTEGER PRIMARY KEY, data BLOB);
CREATE TABLE IF NOT EXISTS sentences (number INTEGER PRIMARY KEY, data BLOB);
CREATE TABLE IF NOT EXISTS written (number INTEGER PRIMARY KEY, data BLOB);
CREATE TABLE IF NOT EXISTS terms (name TEXT PRIMARY KEY, data BLOB, uses INT) WITHOUT ROWID;
"""
_OF_READINGS = {
    "readings": "(number INTEGER PRIMARY KEY, wording BLOB, data BLOB)",
    "also_called": "(id INT, other INT)",
    "runs": "(number INTEGER PRIMARY KEY, data BLOB)",
    "referents": "(id INTEGER PRIMARY KEY, name TEXT, data BLOB)",
    "phrases": "(key TEXT, spelling TEXT, use INT, language TEXT, known BLOB, occurrences INT, "
    "sentences INT, PRIMARY KEY (key, spelling, use, language, known)) WITHOUT ROWID",
    "keys": "(name TEXT, key TEXT, kind INT, PRIMARY KEY (name, key, kind)) WITHOUT ROWID",
    "telling": "(number INTEGER PRIMARY KEY, data BLOB)",
    "meanings": "(number INTEGER PRIMARY KEY, data BLOB)",
    "phrase_meanings": "(key TEXT PRIMARY KEY, data BLOB) WITHOUT ROWID",
}
_INDEXES = """
CREATE INDEX IF NOT EXISTS referents_by_name ON referents (name);
CREATE INDEX IF NOT EXISTS names_by_key ON keys (key);
"""
_COUNT_PHRASES = """
INSERT INTO phrases VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE
SET occurrences = occurrences + excluded.occurrences, sentences = sentences + excluded.sentences
"""
_GIVEN = "(SELECT value FROM json_each(?))"
_OF_DOCUMENT = f"id >= ?1 << {REFERENT_BITS} AND id < ?1 + 1 << {REFERENT_BITS}"
_DOCUMENTS_AT_ONCE = 20_000

_encode = msgspec.msgpack.Encoder().encode


@lru_cache
def _decoder(type_: Any) -> Any:
    return msgspec.msgpack.Decoder(type_).decode


SavedReferent = tuple[int, str, Referent]
"""With its id and its name."""


class SavedDocument(msgspec.Struct, array_like=True, gc=False):
    """What a load needs of every document."""

    number: int
    id: str
    properties: Properties
    passages_digest: str
    """Of what its sentences were made from, if that is known."""
    digest: str
    """Of its sentences, and all else that its mentions were read from."""
    label: str
    language: str
    title_name: str
    """Its title, if that is one of the `Rules.titles`."""
    title_keys: Key
    has_quotations: bool


class WrittenDocument(NamedTuple):
    """What its records held."""

    sentence_ids: list[str]
    terms: list[str]


class State(msgspec.Struct):
    """What holds for all of the source."""

    settings: str = ""
    """If these change, all documents are read again."""
    spellings: set[tuple[str, str]] = set()
    """Those that the reading looks out for, each with the reason."""
    corrections: set[BlockKey] = set()
    known: dict[int, KnownTerm] = {}
    kept_ids: dict[str, str] = {}
    """By name, of the terms that do not have their usual ids."""
    bookkeeping: list[Record] = []


class SavedExtraction:
    def __init__(self, path: str) -> None:
        self.path, self._tables = path, sqlite3.connect(path)
        self._tables.executescript(_SETTINGS + _TABLES)
        self._create_tables_of_readings()
        self.state: State = self._values("state", "name", State).get("", State())
        saved = self._values("documents", "number", SavedDocument).values()
        self.documents: dict[str, SavedDocument] = {document.id: document for document in saved}

    def _create_tables_of_readings(self) -> None:
        for name, columns in _OF_READINGS.items():
            self._tables.execute(f"CREATE TABLE IF NOT EXISTS {name} {columns}")

    def commit(self) -> None:
        self._put("state", {"": self.state})
        self._tables.commit()
        self._tables.execute("PRAGMA shrink_memory")

    def close(self) -> None:
        self._tables.close()

    def put_document(self, document: SavedDocument, sentences: list[Sentence] | None) -> None:
        self.documents[document.id] = document
        self._put("documents", {document.number: document})
        if sentences is not None:
            self._put("sentences", {document.number: sentences})

    def remove_document(self, document: SavedDocument) -> None:
        del self.documents[document.id]
        self._delete(("documents", "sentences"), document.number)

    def has(self, document: StoredDocument) -> bool:
        """Whether it is surely saved as it is now."""
        return document.is_saved and document.properties == self.documents[document.id].properties

    def as_stored(self, id_: str) -> StoredDocument:
        """Its sentences are read when they are first needed."""
        own = self.documents[id_]
        properties, sentences = dict(own.properties), partial(self.sentences, own.number)
        return StoredDocument(id_, properties, sentences, own.passages_digest, is_saved=True)

    def sentences(self, number: int) -> list[Sentence]:
        sentences: list[Sentence] = self._value("sentences", number, list[Sentence])
        return sentences

    # What was read from each document

    def add_readings(self, rows: ReadRows) -> None:
        insert = self._tables.executemany
        insert("INSERT INTO readings VALUES (?, ?, ?)", rows.readings)
        insert("INSERT INTO runs VALUES (?, ?)", rows.runs)
        insert("INSERT INTO also_called VALUES (?, ?)", rows.also_called)
        insert("INSERT INTO referents VALUES (?, ?, ?)", rows.referents)
        insert(_COUNT_PHRASES, rows.phrases)
        self.add_keys(rows.keys)

    def index(self) -> None:
        """It is quicker after the first readings than before."""
        self._tables.executescript(_INDEXES)

    def remove_reading(self, document: SavedDocument) -> set[str]:
        """Returns the names that it had. Its sentences must still be those that were read."""
        number, counts = document.number, PhraseCounts()
        texts = [sentence.properties["text"] for sentence in self.sentences(number)]
        counts.add(self.reading(number), texts, document.language, sign=-1)
        self._tables.executemany(_COUNT_PHRASES, counts.rows())
        keys = {key for key, *_ in counts}
        self._tables.execute(
            f"DELETE FROM phrases WHERE key IN {_GIVEN} AND NOT occurrences", _listed(keys)
        )
        names = keys | self.names_in([number])
        for table in ("referents", "also_called"):
            self._tables.execute(f"DELETE FROM {table} WHERE {_OF_DOCUMENT}", [number])
        self._delete(("readings", "runs", "telling", "meanings"), number)
        return names

    def remove_all_readings(self) -> None:
        self._tables.executescript("".join(f"DROP TABLE {name};" for name in _OF_READINGS))
        self._create_tables_of_readings()

    def reading(self, number: int) -> list[ReadSentence]:
        sentences: list[ReadSentence] = self._value("readings", number, list[ReadSentence])
        return sentences

    def wording(self, number: int) -> Hashes:
        select = "SELECT wording FROM readings WHERE number = ?"
        return bytes(self._tables.execute(select, [number]).fetchone()[0])

    def also_called(self) -> list[tuple[int, int]]:
        return self._tables.execute("SELECT * FROM also_called").fetchall()

    def documents_with(self, runs: Collection[str]) -> set[int]:
        """The numbers of those that have one of these `word_runs`."""
        wanted, found = joined_hashes([hashes_of(runs)])[0], set()
        rows = self._tables.execute("SELECT number, data FROM runs") if runs else ()
        for batch in batches(rows, limit=_DOCUMENTS_AT_ONCE):
            hashes, owners = joined_hashes([data for _, data in batch])
            found |= {batch[owner][0] for owner in owners[np.isin(hashes, wanted)].tolist()}
        return found

    # Referents and phrases by name

    def count_referents(self, names: Collection[str] | None) -> int:
        """Here and below, None stands for all."""
        select = f"SELECT count(*) FROM referents {_among('name', names)}"
        return int(self._tables.execute(select, _listed(names)).fetchone()[0])

    def referents(self, names: Collection[str] | None) -> list[SavedReferent]:
        """In order of id. Equal parts, which nothing changes any more, are one object.

        Of `named_at`, only the length is right.
        """
        select = f"SELECT name, id, data FROM referents {_among('name', names)} ORDER BY name"
        found, counts, decode = [], dict[Any, Any](), _decoder(Referent)
        for name, rows in groupby(self._tables.execute(select, _listed(names)), itemgetter(0)):
            of_name: dict[Any, Any] = {}
            for _, id_, data in rows:
                own = decode(data)
                own.key = of_name.setdefault(own.key, tuple(map(sys.intern, own.key)))
                own.spellings = of_name.setdefault(tuple(own.spellings.items()), own.spellings)
                own.votes = counts.setdefault(tuple(own.votes.items()), own.votes)
                own.named_at = counts.setdefault(len(own.named_at), own.named_at)
                found.append((id_, name, own))
        return sorted(found, key=itemgetter(0))

    def names_in(self, numbers: Iterable[int]) -> set[str]:
        """Those of the referents of these documents."""
        select = f"SELECT name FROM referents WHERE {_OF_DOCUMENT}"
        return {name for number in numbers for (name,) in self._tables.execute(select, [number])}

    def phrase_forms(self, keys: Collection[str] | None) -> Iterator[PhraseForm]:
        select = f"SELECT * FROM phrases {_among('key', keys)} ORDER BY 1, 2, 3, 4, 5"
        decode = lru_cache(1_000)(_decoder(tuple[int, ...]))
        same = lru_cache(1_000)(str)  # Equal texts as one object.
        rows = self._tables.execute(select, _listed(keys))
        for key, spelling, use, language, known, *counts in rows:
            yield PhraseForm(same(key), same(spelling), use, same(language), decode(known), *counts)

    def add_keys(self, keys: Iterable[BlockKey]) -> None:
        """None is ever removed, since one too many costs only time."""
        self._tables.executemany("INSERT OR IGNORE INTO keys VALUES (?, ?, ?)", keys)

    def keys_of(self, names: Collection[str], kind: KeyKind) -> set[str]:
        select = f"SELECT DISTINCT key FROM keys WHERE name IN {_GIVEN} AND kind = {kind:d}"
        return {key for (key,) in self._tables.execute(select, _listed(names))}

    def names_with(self, keys: Collection[str], kind: KeyKind) -> set[str]:
        select = f"SELECT DISTINCT name FROM keys WHERE key IN {_GIVEN} AND kind = {kind:d}"
        return {name for (name,) in self._tables.execute(select, _listed(keys))}

    # What they were resolved to

    def telling(self) -> dict[int, Hashes]:
        """The names of each document that count for its `Affinity`."""
        return dict(self._tables.execute("SELECT * FROM telling"))

    def meanings(self, numbers: Collection[int]) -> dict[int, list[Meaning]]:
        """For each document, those of its referents."""
        return self._values("meanings", "number", list[Meaning], numbers)

    def phrase_meanings(self, keys: Collection[str] | None) -> dict[str, Meaning]:
        return self._values("phrase_meanings", "key", Meaning, keys)

    def terms(self, names: Collection[str] | None) -> dict[str, ExtractedTerm]:
        return self._values("terms", "name", ExtractedTerm, names)

    def differing(self, terms: Mapping[str, ExtractedTerm]) -> dict[str, bytes]:
        """The terms that are not saved like this, as they would be."""
        encoded = {name: _encode(term) for name, term in terms.items()}
        select = f"SELECT name, data FROM terms WHERE name IN {_GIVEN}"
        for name, data in self._tables.execute(select, _listed(terms)):
            if data == encoded[name]:
                del encoded[name]
        return encoded

    def put_resolved(
        self,
        telling: Mapping[int, Hashes],
        meanings: Mapping[int, Sequence[Meaning]],
        phrase_meanings: Mapping[str, Meaning | None],
        terms: Mapping[str, bytes],
    ) -> None:
        write = self._tables.executemany
        write("INSERT OR REPLACE INTO telling VALUES (?, ?)", sorted(telling.items()))
        self._put("meanings", meanings)
        self._put("phrase_meanings", {key: own for key, own in phrase_meanings.items() if own})
        gone = [key for key, own in phrase_meanings.items() if not own]
        self._tables.execute(f"DELETE FROM phrase_meanings WHERE key IN {_GIVEN}", _listed(gone))
        upsert = "INSERT INTO terms VALUES (?1, ?2, 0) ON CONFLICT DO UPDATE SET data = ?2"
        write(upsert, sorted(terms.items()))

    # What was written to the store

    def written(self, numbers: Collection[int]) -> dict[int, WrittenDocument]:
        return self._values("written", "number", WrittenDocument, numbers)

    def put_written(self, written: Mapping[int, WrittenDocument]) -> None:
        self._put("written", written)

    def remove_written(self, numbers: Collection[int] | None) -> None:
        """For None, of all documents, so that no term has a use left."""
        self._tables.execute(f"DELETE FROM written {_among('number', numbers)}", _listed(numbers))
        if numbers is None:
            self._tables.execute("UPDATE terms SET uses = 0 WHERE uses")

    def add_uses(self, counts: Mapping[str, int]) -> None:
        """A term's uses are the documents that mention it."""
        update = "UPDATE terms SET uses = uses + ?2 WHERE name = ?1"
        self._tables.executemany(update, sorted(counts.items()))

    def used_terms(self, names: Collection[str] | None) -> Iterator[ExtractedTerm]:
        select = f"SELECT data, uses FROM terms {_among('name', names)}"
        rows = self._tables.execute(select, _listed(names))
        return (_decoder(ExtractedTerm)(data) for data, uses in rows if uses)

    def _value(self, table: str, number: int, type_: Any) -> Any:
        select = f"SELECT data FROM {table} WHERE number = ?"
        return _decoder(type_)(self._tables.execute(select, [number]).fetchone()[0])

    def _values(
        self, table: str, key: str, type_: Any, wanted: Collection[Any] | None = None
    ) -> dict[Any, Any]:
        select, decode = f"SELECT {key}, data FROM {table} {_among(key, wanted)}", _decoder(type_)
        return {own: decode(data) for own, data in self._tables.execute(select, _listed(wanted))}

    def _put(self, table: str, values: Mapping[Any, Any]) -> None:
        rows = ((key, _encode(values[key])) for key in sorted(values))
        self._tables.executemany(f"INSERT OR REPLACE INTO {table} VALUES (?, ?)", rows)

    def _delete(self, tables: Iterable[str], number: int) -> None:
        for table in tables:
            self._tables.execute(f"DELETE FROM {table} WHERE number = ?", [number])


def _among(column: str, values: Collection[Any] | None) -> str:
    """None stands for all."""
    return "" if values is None else f"WHERE {column} IN {_GIVEN}"


def _listed(values: Collection[Any] | None) -> list[str]:
    return [] if values is None else [msgspec.json.encode(list(values)).decode()]
