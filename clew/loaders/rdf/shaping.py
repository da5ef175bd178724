"""Gathers statements by subject, on disk, and makes a record of all that is said of a term."""

import sqlite3
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import groupby
from operator import itemgetter

import msgspec

from clew.loaders.rdf import roles as role
from clew.loaders.rdf.roles import OBJECT_ROLES
from clew.loaders.rdf.stored import EXACT, Exact, GraphLiteral, encode_exact, plain_property
from clew.loaders.rdf.wikibase import DECLARATIONS, PropertyUse, WikibaseTerms
from clew.loaders.rdf.wording import (
    LABEL_LINKS,
    PredicateObject,
    RankedLiteral,
    rank_of,
    ranked_literals,
    wording,
)
from clew.records import Edge, Properties, Record
from clew.triples import OWL, RDF, STANDARD, XSD, Statement, is_blank, local_name

_ON_PROPERTY = OWL + "onProperty"
_NAMING_PREDICATES = frozenset((_ON_PROPERTY, *DECLARATIONS))
"""Their objects are predicates."""
_REMEMBERED_OBJECTS = 300_000

_encode = msgspec.msgpack.Encoder().encode
_decode = msgspec.msgpack.Decoder(list[PredicateObject]).decode

_TYPE = RDF + "type"


class Subjects:
    """A row holds a run of statements about one term, or the roles that it has as an object."""

    def __init__(self, tables: sqlite3.Connection) -> None:
        self.predicates: set[str] = set()
        self.declared_uses: dict[str, PropertyUse] = {}
        self._tables = tables
        tables.executescript("""
            PRAGMA page_size = 16384;
            PRAGMA journal_mode = OFF;
            PRAGMA synchronous = OFF;
            CREATE TABLE terms (id TEXT, roles INT, pairs BLOB);
        """)

    def add(self, statements: Iterable[Statement]) -> None:
        self._tables.executemany("INSERT INTO terms VALUES (?, ?, ?)", self._rows(statements))

    def _rows(self, statements: Iterable[Statement]) -> Iterator[tuple[str, int, bytes | None]]:
        objects: dict[str, int] = {}
        run: list[PredicateObject] = []
        current = ""
        note_predicate, role_of = self.predicates.add, OBJECT_ROLES.get
        for subject, predicate, term, graph in statements:
            if subject != current:
                if run:
                    yield current, 0, _encode(run)
                current, run = subject, []
                if len(objects) > _REMEMBERED_OBJECTS:
                    yield from ((id_, roles, None) for id_, roles in objects.items())
                    objects.clear()
            run.append((predicate, term, graph))
            note_predicate(predicate)
            if type(term) is str:
                if predicate in _NAMING_PREDICATES and not is_blank(term):
                    self._note_named(subject, predicate, term)
                objects[term] = objects.get(term, 0) | role_of(predicate, 0)
        if run:
            yield current, 0, _encode(run)
        yield from ((id_, roles, None) for id_, roles in objects.items())

    def _note_named(self, subject: str, predicate: str, named: str) -> None:
        if predicate == _ON_PROPERTY:
            self.predicates.add(named)
        else:
            self.declared_uses[named] = PropertyUse(DECLARATIONS[predicate], subject)

    def finish(self) -> None:
        self._tables.execute("CREATE INDEX by_id ON terms (id)")

    def about(self, subject: str) -> list[PredicateObject]:
        rows = self._tables.execute("SELECT pairs FROM terms WHERE id = ?", [subject])
        return [pair for (run,) in rows if run for pair in _decode(run)]

    def __contains__(self, term: str) -> bool:
        return bool(self._tables.execute("SELECT 1 FROM terms WHERE id = ?", [term]).fetchone())

    def __iter__(self) -> Iterator[tuple[str, int, Collection[PredicateObject]]]:
        """Each subject or object once, with its roles as an object and its distinct statements."""
        rows = self._tables.execute("SELECT id, roles, pairs FROM terms ORDER BY id")
        for id_, group in groupby(rows, itemgetter(0)):
            roles, pairs = 0, []
            for _, more_roles, run in group:
                roles |= more_roles
                if run:
                    pairs += _decode(run)
            yield id_, roles, dict.fromkeys(pairs)


class Shaper:
    def __init__(
        self,
        subjects: Subjects,
        names: Mapping[str, str],
        language: str,
        wikibase: WikibaseTerms | None,
    ) -> None:
        self._wikibase = wikibase
        self.triples = 0
        self.standard_terms = Counter[str]()
        """By label, the terms such as owl:Class that the source uses but does not describe."""
        self.has_named_graphs = False
        self._subjects, self._names, self._language = subjects, names, language
        self._ranks = {names[p]: rank for p in names if (rank := rank_of(p)) is not None}
        self._deprecating = {names[p] for p in names if local_name(p) == "deprecated"}
        self._role_or_label = {_TYPE, *role.SUBJECT_ROLES, *LABEL_LINKS}
        self._edge_properties = {predicate: {"iri": predicate} for predicate in names}

    def record(self, id_: str, roles: int, pairs: Collection[PredicateObject]) -> Record:
        names = self._names
        edges: list[Edge] = []
        literals: dict[str, list[GraphLiteral]] = {}
        ranked: list[RankedLiteral] = []
        for predicate, term, graph in pairs:
            self.triples += 1
            if graph:
                self.has_named_graphs = True
            if not isinstance(term, str):
                literals.setdefault(names[predicate], []).append((term, graph))
                continue
            properties = self._edge_properties[predicate]
            if graph:
                properties = properties | {"graph": graph}
            edges.append(Edge(names[predicate], term, properties))
            if predicate in self._role_or_label:
                roles |= _roles_from(predicate, term)
                if predicate in LABEL_LINKS:
                    ranked += ranked_literals([(predicate, term, graph)], self._subjects.about)
        if self._wikibase:
            roles |= self._wikibase.roles(id_, pairs)
        # The record's hash must not depend on the order of the statements.
        if self.has_named_graphs:
            edges.sort(key=lambda edge: edge.properties.get("graph", ""))
        for values in literals.values():
            values.sort()
        labels, node_properties = self._node(id_, roles, literals, ranked)
        if not pairs and id_.startswith(STANDARD):
            self.standard_terms[labels[0]] += 1
        return Record(id_, labels, node_properties, edges)

    def _node(
        self,
        id_: str,
        roles: int,
        literals: dict[str, list[GraphLiteral]],
        ranked: list[RankedLiteral],
    ) -> tuple[tuple[str, ...], Properties]:
        properties: Properties = {name: plain_property(v) for name, v in literals.items()}
        if is_blank(id_):
            if literals:
                properties[EXACT] = encode_exact(Exact("", literals)).decode()
            return (role.BLANK,), properties
        if any(properties.get(name) in (True, "true") for name in self._deprecating):
            roles |= role.DEPRECATED
        if id_ in self._names:
            roles |= role.PROPERTY
        if id_.startswith(XSD):
            roles &= ~role.CLASS
        ranks = self._ranks
        ranked += [(ranks[n], value) for n in literals if n in ranks for value, _ in literals[n]]
        properties |= wording(id_, ranked, self._language)
        properties["iri"] = id_
        properties[EXACT] = encode_exact(Exact(properties["name"], literals)).decode()
        return role.labels_of(roles), properties


def _roles_from(predicate: str, term: str) -> int:
    if predicate == _TYPE:
        return role.INSTANCE_ROLES.get(term, 0)
    obsolete = role.DEPRECATED if term in role.OBSOLETE_PARENTS else 0
    return role.SUBJECT_ROLES.get(predicate, 0) | obsolete
