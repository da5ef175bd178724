"""OBO to statements, by fastobo's implementation of the standard mapping to OWL."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any
from urllib.parse import quote

import fastobo
import pyoxigraph as ox

from clew.errors import InputError
from clew.loaders.files import unpacked_name
from clew.loaders.rdf.obo.mending import IDSPACES, is_empty, mended
from clew.loaders.rdf.obo.stanzas import INSTANCE, TERM, NumberedLine, Stanza, read_stanzas
from clew.reading import FileLog
from clew.triples import OWL, RDF, Statement

_ONCE = ("ontology", "default-namespace")
"""The mapping needs exactly one of each."""
_MISREAD = re.compile(
    r'property_value:\s*\S+\s+"[^"\s]*+"\s*(?:[!{]|$)|ardinality="(?!\d{1,9}")', re.MULTILINE
)
"""fastobo takes a word in quotation marks for an id, and fails late on a bad cardinality."""
_INSTANCE_TAGS = re.compile(r"^(?:(instance_of)|relationship)\s*:")
_NOT_IN_IRI = re.compile(r'[\x00-\x20\x7f-\x9f<>"{}|\\^`\[\]]|%(?![0-9A-Fa-f]{2})')


def obo_statements(
    path: Path,
    content: bytes,
    scratch: Path,
    log: FileLog,
    converted: Callable[[Iterator[ox.Quad]], Iterator[Statement]],
) -> Iterator[Statement]:
    target = scratch / "obo.rdf"
    checker = _Checker(log, target)
    stanzas = read_stanzas(content, log)
    name = re.sub(r"\W", "_", Path(unpacked_name(path)).stem, flags=re.ASCII)
    header = checker.header(next(stanzas), name)
    classes = _parsed(header)
    # fastobo maps no instances, so they pass for the terms of a second document.
    instances = _parsed([line for line in header if line.startswith((*_ONCE, "idspace"))])
    for stanza in stanzas:
        document = instances if stanza.kind == INSTANCE else classes
        for frame in checker.frames(_as_term(stanza) if stanza.kind == INSTANCE else stanza):
            document.append(frame)
    log.require_most(path, checker.good_lines)
    for document, type_ in ((classes, OWL + "Class"), (instances, OWL + "NamedIndividual")):
        if problem := _write_owl(document, target):
            raise InputError(f"{path} cannot be read as OBO: {problem}.")
        quads = ox.parse(path=target, format=ox.RdfFormat.RDF_XML, lenient=True)
        for subject, predicate, term, graph in converted(quads):
            if term == OWL + "Class" and predicate == RDF + "type":
                term = type_
            yield _iri(subject), _iri(predicate), _iri(term) if type(term) is str else term, graph


class _Checker:
    """Gives fastobo each line as it is, else mended, and skips a line that it still refuses."""

    def __init__(self, log: FileLog, target: Path) -> None:
        self.good_lines = 0
        self._log, self._target = log, target

    def header(self, stanza: Stanza, name: str) -> list[str]:
        defaults = {tag: f"{tag}: {name}" for tag in _ONCE}

        def is_valid(line: str) -> bool:
            document = _parsed([line])
            if document is None or _has_unknown_tag(document):
                return False
            return not line.startswith("owl-axioms:") or self._maps([*defaults.values(), line])

        lines = self._valid(stanza.lines, is_valid)
        for tag in _ONCE:
            own = [line for line in lines if line.startswith(f"{tag}:")]
            lines = [line for line in lines if line not in own] + (own[:1] or [defaults[tag]])
        return lines + IDSPACES

    def _maps(self, header: list[str]) -> bool:
        """Only the mapping reads the value of `owl-axioms`."""
        with _without_stderr():
            problem = _write_owl(_parsed(header), self._target)
        if problem:
            self._log.leave_out("the header's owl-axioms", "they are invalid, and kept as text")
        return not problem

    def frames(self, stanza: Stanza) -> Any:
        """One, or none if its id is bad."""
        heading = f"[{stanza.kind}]"
        if (document := _parsed([heading, *(line for _, line in stanza.lines)])) is not None:
            self.good_lines += len(stanza.lines)
            return document
        start = [heading, *self._valid(stanza.lines[:1], lambda line: _is_valid([heading, line]))]
        if len(start) == 1:
            return ()
        return _parsed(start + self._valid(stanza.lines[1:], lambda x: _is_valid([*start, x])))

    def _valid(self, lines: list[NumberedLine], is_valid: Callable[[str], bool]) -> list[str]:
        valid = []
        for number, line in lines:
            if is_valid(line):
                valid.append(line)
            elif (repaired := mended(line)) and is_valid(repaired):
                valid.append(repaired)
            elif not is_empty(line) or line.startswith("id:"):
                self._log.skip(f"line {number}", f"{line[:80]!r} is not valid OBO")
        self.good_lines += len(valid)
        return valid


def _as_term(instance: Stanza) -> Stanza:
    def replaced(tag: re.Match[str]) -> str:
        return "property_value: _rdf:type " if tag[1] else "property_value: "

    return Stanza(TERM, [(n, _INSTANCE_TAGS.sub(replaced, line)) for n, line in instance.lines])


def _parsed(lines: list[str]) -> Any:
    """A document, or None if the lines are not valid OBO 1.4."""
    text = "\n".join(lines) + "\n"
    try:
        return None if _MISREAD.search(text) else fastobo.loads(text, threads=1)
    except SyntaxError:
        return None


def _is_valid(lines: list[str]) -> bool:
    return _parsed(lines) is not None


def _has_unknown_tag(document: Any) -> bool:
    """The mapping would drop it."""
    return any(isinstance(clause, fastobo.header.UnreservedClause) for clause in document.header)


def _write_owl(document: Any, target: Path) -> str:
    """Returns what went wrong, if anything."""
    try:
        fastobo.dump_owl(document, str(target), format="rdf")
    except (ValueError, TypeError, RuntimeError) as error:
        return str(error)
    except BaseException as error:
        # What Rust raises cannot be imported, and is no `Exception`.
        if type(error).__name__ != "PanicException":
            raise
        return str(error)[:300]
    return ""


@contextmanager
def _without_stderr() -> Iterator[None]:
    """Rust prints its own report of a failure, past `sys.stderr`."""
    saved = os.dup(2)
    try:
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), 2)
        yield
    finally:
        os.dup2(saved, 2)
        os.close(saved)


@lru_cache(1 << 12)
def _iri(text: str) -> str:
    """An OBO id may hold characters that an IRI has to escape."""
    start, mark, fragment = _NOT_IN_IRI.sub(lambda found: quote(found[0]), text).partition("#")
    return start + mark + fragment.replace("#", "%23")
