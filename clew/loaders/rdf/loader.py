"""The RDF loader: gather statements by subject, name the predicates, yield a record a term."""

import re
import sqlite3
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path

import msgspec
import pyoxigraph as ox
import rdflib

from clew.errors import InputError
from clew.identity import Continuity, Identity, Pairs, paired
from clew.inputs import MEMORY, Inputs
from clew.ledger import digest
from clew.loaders.folders import files_to_read, walk
from clew.loaders.rdf.blanks import (
    Labels,
    component_of,
    has_content_id,
    scopes_of,
    stored_ids,
    with_final_ids,
)
from clew.loaders.rdf.formats import READABLE, checked_format
from clew.loaders.rdf.graphs import statements_of
from clew.loaders.rdf.naming import OWN_PROPERTIES, cypher_names, with_prefixes_for
from clew.loaders.rdf.parsing import ParseOptions, RdfFile
from clew.loaders.rdf.recognition import is_rdf
from clew.loaders.rdf.roles import BLANK
from clew.loaders.rdf.shaping import Shaper, Subjects
from clew.loaders.rdf.stored import DECLARED, EXACT, NAMES, Predicates, decode_exact
from clew.loaders.rdf.wikibase import (
    DIRECT,
    USES,
    WIKIBASE,
    PropertyUse,
    WikibaseTerms,
    property_uses,
)
from clew.loaders.rdf.wording import ranked_literals, wording
from clew.progress import stage
from clew.reading import Reading
from clew.records import Edge, Record
from clew.triples import Statement

_FORMAT_1_BLANKS = "_blank_scopes"
"""In a source's details, it is not empty if format 1 stored blank nodes."""
_LANGUAGE = re.compile(r"[a-z]{2,8}(-[a-z0-9]{1,8})*")

_encode = msgspec.msgpack.Encoder().encode


class RdfIdentity(Identity):
    """An IRI is the same thing everywhere, and a blank node's label only within its file."""

    derived = OWN_PROPERTIES
    anonymous = frozenset([BLANK])

    def is_same(self, old: Record, new: Record, continuity: Continuity) -> bool:
        if BLANK not in old.labels:
            return "Resource" in old.labels
        return has_content_id(new.id) or continuity is not Continuity.UNRELATED

    def pair_edges(self, stored: Sequence[Edge], new: Sequence[Edge]) -> Pairs:
        return paired(stored, new, lambda edge: tuple(map(edge.properties.get, ("iri", "graph"))))


class RdfLoader:
    kind = "rdf"
    identity = RdfIdentity()

    def __init__(
        self,
        files: Sequence[Path],
        graphs: Sequence[rdflib.Graph] = (),
        *,
        format: str | None = None,
        base: str | None = None,
        language: str | None = None,
        fetch_contexts: bool = False,
    ) -> None:
        self.files = files
        self._graphs = graphs
        self._language = language and language.lower().replace("_", "-")
        if self._language and not _LANGUAGE.fullmatch(self._language):
            raise InputError(f"{language!r} is no language tag. Give one such as en or pt-BR.")
        try:
            base = base and ox.NamedNode(base).value
        except ValueError as error:
            raise InputError(f"The base {base!r} is no absolute IRI: {error}.") from error
        format = format and checked_format(format, READABLE)
        self._options = ParseOptions(format, base, fetch_contexts)

    @property
    def other_inputs(self) -> Sequence[str]:
        return [MEMORY] if self._graphs else []

    def members(self, folder: Path) -> list[Path]:
        return list(filter(is_rdf, walk(folder)))

    def read(self, reading: Reading) -> Generator[Record, None, None]:
        details = reading.details
        details["language"] = self._language or details.get("language", "en")
        with closing(sqlite3.connect(reading.scratch / "statements.db")) as tables:
            subjects = Subjects(tables)
            self._gather(reading, subjects)
            subjects.finish()

            uses = property_uses(subjects.predicates, subjects.declared_uses, subjects.about)
            _name_predicates(reading, subjects, uses)
            is_wikibase = uses or WIKIBASE + "Item" in subjects
            wikibase = WikibaseTerms(uses, subjects.about) if is_wikibase else None
            shaper = Shaper(subjects, details[NAMES], details["language"], wikibase)
            with stage("Sorting triples"):
                yield from (shaper.record(id_, roles, pairs) for id_, roles, pairs in subjects)
            details["triples"] = shaper.triples
            details["_standard_terms"] = dict(sorted(shaper.standard_terms.items()))
            details["named_graphs"] = shaper.has_named_graphs
        yield from reading.ledger.records()

    def _gather(self, reading: Reading, subjects: Subjects) -> None:
        details, ledger = reading.details, reading.ledger
        predicates = Predicates(reading.stored.details)

        def stored() -> Iterator[Statement]:
            return _stored_statements(reading.stored.records(), predicates)

        ledger.track(lambda: map(_digest, stored()))
        prefixes = {} if ledger.is_full_load else dict(details.get(DECLARED, {}))
        details[DECLARED] = prefixes
        listed = files_to_read(self.files, reading, is_rdf, "RDF")
        files = {file.input: file for file in sorted(listed, key=lambda file: file.input)}
        is_noting = ledger.is_needed([*files, *self.other_inputs])
        scopes, components = scopes_of(reading, files), set[str]()
        details[_FORMAT_1_BLANKS] = reading.stored.details.get(_FORMAT_1_BLANKS, {})

        def final_ids(labels: Labels, ids: dict[str, str]) -> dict[str, str]:
            earlier = stored_ids(stored(), labels) if ids and details[_FORMAT_1_BLANKS] else {}
            components.update(component_of(id_) for id_ in ids.values() if id_ not in earlier)
            return {old: earlier.get(new, new) for old, new in ids.items()}

        def take(path: str, read: Callable[[Callable[[str], str]], Iterable[Statement]]) -> None:
            labels = Labels(scopes[path])
            statements = with_final_ids(read(labels.id_of), labels, reading.scratch, final_ids)
            subjects.add(_noted(statements, ledger.noting(path)) if is_noting else statements)

        for path, given in files.items():
            options, log = self._options_for(path, reading.inputs), reading.log(given.name)
            file = RdfFile(given.path, options, reading.scratch, log, scopes[path].number)
            take(path, file.statements)
            prefixes.update(file.prefixes | prefixes)
        if self._graphs:
            take(MEMORY, partial(statements_of, self._graphs))
        for graph in self._graphs:
            prefixes.update({prefix: str(iri) for prefix, iri in graph.namespaces()} | prefixes)
        ledger.settle()
        if not ledger.is_full_load:
            # A component that was read again is complete, even if its nodes came in another order.
            kept = (s for s in stored() if component_of(s[0]) not in components)
            subjects.add(statement for statement in kept if ledger.keeps(_digest(statement)))

    def _options_for(self, path: str, inputs: Inputs) -> ParseOptions:
        """The format and base are remembered. Fetching contexts is allowed anew for each load."""
        given = {"format": self._options.format, "base": self._options.base}
        chosen = (inputs.remembered(path) or {}) | {n: v for n, v in given.items() if v}
        inputs.remember(path, chosen)
        return replace(self._options, format=chosen.get("format"), base=chosen.get("base"))


def _name_predicates(reading: Reading, subjects: Subjects, uses: dict[str, PropertyUse]) -> None:
    """Note in the source's details what each predicate is called, and what it stands for."""
    details, predicates = reading.details, subjects.predicates

    def label_of(iri: str) -> str:
        labelled = uses[iri].property if iri in uses and uses[iri].use == DIRECT else iri
        literals = ranked_literals(subjects.about(labelled), subjects.about)
        return str(wording(iri, literals, "en")["name"])

    details[DECLARED] = with_prefixes_for(predicates, details[DECLARED])
    given = {iri: name for iri, name in details.get(NAMES, {}).items() if iri in predicates}
    foreign = reading.stored.foreign_types() if predicates - given.keys() else ()
    details[NAMES] = cypher_names(predicates, given, details[DECLARED], label_of, foreign)
    details.pop(USES, None)
    if uses:
        details[USES] = {predicate: list(use) for predicate, use in uses.items()}


def _stored_statements(records: Iterable[Record], predicates: Predicates) -> Iterator[Statement]:
    """As they were loaded. The writer sees to it that a user's edits stay."""
    for record in records:
        if EXACT in record.properties:
            for name, literals in decode_exact(record.properties[EXACT]).literals.items():
                yield from ((record.id, predicates[name], *literal) for literal in literals)
        for edge in record.edges:
            predicate = edge.properties.get("iri") or predicates[edge.type]
            yield record.id, predicate, edge.target, edge.properties.get("graph", "")


def _digest(statement: Statement) -> int:
    return digest(_encode(statement))


def _noted(statements: Iterable[Statement], note: Callable[[int], None]) -> Iterator[Statement]:
    for statement in statements:
        note(_digest(statement))
        yield statement
