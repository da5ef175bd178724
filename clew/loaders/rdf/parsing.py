"""One file as a stream of statements."""

import codecs
import io
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import IO, Any
from urllib.parse import quote

import pyoxigraph as ox

from clew.errors import InputError, advice, missing_extra
from clew.loaders.files import ChunkReader, open_input, unpacked_name
from clew.loaders.heads import HEAD_BYTES, decode_unicode, is_utf16
from clew.loaders.rdf import jsonld
from clew.loaders.rdf.formats import FORMATS, rdf_format
from clew.loaders.rdf.lines import parser_message, read_quads
from clew.loaders.rdf.rdfxml import CleanXml
from clew.progress import notice
from clew.reading import FileLog
from clew.results.text import counted
from clew.triples import XSD, Literal, Statement

_LARGE_JSON_BYTES = 4 << 20
_STRING = XSD + "string"


@dataclass(frozen=True)
class ParseOptions:
    format: str | None = None
    base: str | None = None
    fetch_contexts: bool = False


@dataclass
class RdfFile:
    path: Path
    options: ParseOptions
    scratch: Path
    log: FileLog
    number: int = 0
    """How many of the source's files had its name before it."""
    prefixes: dict[str, str] = field(default_factory=dict)
    """Filled in once the file has been read."""
    _count: int = 0

    def statements(self, blank_id: Callable[[str], str]) -> Iterator[Statement]:
        converted = partial(self._converted, blank_id=blank_id)
        with ExitStack() as stack:
            name, head, file = self._opened(stack)
            self.log.format = FORMATS[name].name if name in FORMATS else "OBO"
            try:
                if name == "obo":
                    yield from self._from_obo(file, converted)
                elif name in ("ntriples", "nquads"):
                    yield from converted(read_quads(file, FORMATS[name], self.log))
                else:
                    yield from converted(self._quads(name, head, file, stack))
            except (MemoryError, UnicodeError) as error:
                raise InputError(f"{self.path} cannot be read: {error}.") from error
        try:
            self.log.require_most(self.path, self._count)
        except InputError as error:
            raise self._invalid(str(error)) from None
        if not self._count:
            self._report_empty(name)
        self.log.read_as = counted(self._count, "triple")

    def _quads(self, name: str, head: str, file: IO[bytes], stack: ExitStack) -> Iterator[ox.Quad]:
        """For the syntaxes in which an error leaves the rest of the file in doubt."""
        source: Any = self._prepared(name, file)
        # Never the file's real path, which would tie the IRIs to one machine.
        folder = f"{self.number + 1}/" if self.number else ""
        own = f"file:///{folder}{quote(unpacked_name(self.path), errors='ignore')}"
        base = self.options.base or own
        try:
            syntax = self._syntax(name, base)
            quads = ox.parse(source, syntax, base_iri=base)
            yield from quads
            if name == "jsonld":
                # One lenient parse would not do: it also reads what occurs under undefined
                # keys, and leaves language tags and datatypes unchecked.
                again = source.getvalue() if self.options.fetch_contexts else self._opened(stack)[2]
                jsonld.check_terms(self.path, ox.parse(again, syntax, base_iri=base, lenient=True))
        except SyntaxError as error:
            if "LoadDocumentCallback" in str(error):
                raise jsonld.needs_context(self.path, head) from error
            line = source.line if name == "rdfxml" else error.lineno
            location = f"{self.path}, line {line}" if line else str(self.path)
            raise self._invalid(f"{location}: {parser_message(error)}.") from error
        self.prefixes = quads.prefixes

    def _from_obo(
        self, file: IO[bytes], converted: Callable[[Iterator[ox.Quad]], Iterator[Statement]]
    ) -> Iterator[Statement]:
        try:
            from clew.loaders.rdf.obo.mapping import obo_statements  # It needs an optional extra.
        except ImportError as error:
            raise missing_extra(f"{self.path} is OBO, which", "obo", "fastobo") from error
        return obo_statements(self.path, file.read(), self.scratch, self.log, converted)

    def _opened(self, stack: ExitStack) -> tuple[str, str, IO[bytes]]:
        """The format's name, the start of the text, and the file as its parser takes it."""
        file: Any = stack.enter_context(open_input(self.path))
        start = file.peek(HEAD_BYTES)[:HEAD_BYTES]
        head = decode_unicode(start)
        name = self.options.format or rdf_format(self.path, head)
        if name != "rdfxml" and is_utf16(start):
            texts = codecs.iterdecode(iter(partial(file.read, HEAD_BYTES), b""), "utf-16")
            file = io.BufferedReader(ChunkReader(map(str.encode, texts)))
        elif start.startswith(codecs.BOM_UTF8):
            file.read(len(codecs.BOM_UTF8))
        return name, head, file

    def _syntax(self, name: str, base: str) -> ox.RdfFormat:
        """JSON-LD can be streamed only if its keys come in order, which a strict dry run shows."""
        if name == "jsonld" and self.path.stat().st_size > _LARGE_JSON_BYTES:
            with suppress(SyntaxError), open_input(self.path) as file:
                deque(ox.parse(file, ox.RdfFormat.STREAMING_JSON_LD, base_iri=base), 0)
                return ox.RdfFormat.STREAMING_JSON_LD
        return FORMATS[name]

    def _prepared(self, name: str, file: IO[bytes]) -> object:
        if name == "rdfxml":
            return CleanXml(self.path, file)
        if name == "jsonld" and self.options.fetch_contexts:
            return io.BytesIO(jsonld.with_contexts(self.path, file))
        return file

    def _converted(
        self, quads: Iterator[ox.Quad], blank_id: Callable[[str], str]
    ) -> Iterator[Statement]:
        named, literal, default = ox.NamedNode, ox.Literal, ox.DefaultGraph

        def node(term: Any) -> str:
            if isinstance(term, ox.Triple):
                raise InputError(
                    f"{self.path} holds an RDF 1.2 triple term, <<( {term} )>>, which clew cannot "
                    "store. Write it with rdf:Statement, or put the triple in a named graph."
                )
            return term.value if type(term) is named else blank_id(term.value)

        count = 0
        for quad in quads:
            count += 1
            subject, term, graph = quad.subject, quad.object, quad.graph_name
            yield (
                subject.value if type(subject) is named else node(subject),
                quad.predicate.value,
                _literal(term) if type(term) is literal else node(term),
                "" if type(graph) is default else node(graph),
            )
        self._count += count

    def _report_empty(self, name: str) -> None:
        if name == "jsonld":
            raise InputError(f"{self.path} holds no triples. JSON needs an @context to be RDF.")
        notice(f"{self.path} holds no triples.")

    def _invalid(self, fault: str) -> InputError:
        return InputError(
            f"{fault} It was read as {self.log.format}. "
            + advice("Name another syntax with {format}.")
        )


def _literal(term: ox.Literal) -> Literal:
    if language := term.language:
        direction = term.direction
        return Literal(term.value, f"{language}--{direction.value}" if direction else language)
    datatype = term.datatype.value
    return Literal(term.value, "", "" if datatype == _STRING else datatype)
