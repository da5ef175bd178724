"""One file as a stream of statements."""

import codecs
import io
import re
from collections import deque
from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, Any
from urllib.parse import quote

import pyoxigraph as ox

from clew.errors import InputError, advice, missing_extra
from clew.loaders.files import open_input, unpacked_name
from clew.loaders.rdf import jsonld
from clew.loaders.rdf.formats import FORMATS, format_of
from clew.loaders.rdf.rdfxml import CleanXml
from clew.progress import notice
from clew.triples import XSD, Literal, Statement

_HEAD_BYTES = 1 << 16
_LARGE_JSON_BYTES = 4 << 20
_STRING = XSD + "string"
_POSITION = re.compile(r"^Parser error (at|between) [^:]*: ")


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
    number: int = 0
    """How many of the source's files had its name before it."""
    prefixes: dict[str, str] = field(default_factory=dict)
    syntax: str = ""
    """These two are filled in once the file has been read."""

    def statements(self, blank_id: Callable[[str], str]) -> Iterator[Statement]:
        with ExitStack() as stack:
            name, head, file = self._opened(stack)
            source: Any = self._prepared(name, file, stack)
            # Never the file's real path, which would tie the IRIs to one machine.
            folder = f"{self.number + 1}/" if self.number else ""
            own = f"file:///{folder}{quote(unpacked_name(self.path), errors='ignore')}"
            base = self.options.base or own
            self.syntax = FORMATS[name].name if name in FORMATS else "OBO"
            try:
                syntax = self._syntax(name, base)
                quads = ox.parse(source, syntax, base_iri=base)
                has_statements = yield from self._converted(quads, blank_id)
                if name == "jsonld":
                    # One lenient parse would not do: it also reads what occurs under undefined
                    # keys, and leaves language tags and datatypes unchecked.
                    is_inlined = self.options.fetch_contexts
                    again = source.getvalue() if is_inlined else self._opened(stack)[2]
                    lenient = ox.parse(again, syntax, base_iri=base, lenient=True)
                    jsonld.check_terms(self.path, lenient)
                if not has_statements:
                    self._report_empty(name)
            except SyntaxError as error:
                if "LoadDocumentCallback" in str(error):
                    raise jsonld.needs_context(self.path, head) from error
                line = source.line if name == "rdfxml" else error.lineno
                raise self._invalid(line, error.msg) from error
            except (MemoryError, UnicodeError) as error:
                raise InputError(f"{self.path} cannot be read: {error}.") from error
            self.prefixes = quads.prefixes

    def _opened(self, stack: ExitStack) -> tuple[str, str, IO[bytes]]:
        """The format's name, the start of the text, and the file as its parser takes it."""
        file: Any = stack.enter_context(open_input(self.path))
        start = file.peek(_HEAD_BYTES)[:_HEAD_BYTES]
        is_wide = start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        head = start.decode("utf-16" if is_wide else "utf-8-sig", "replace")
        name = self.options.format or format_of(self.path, head)
        if name != "rdfxml" and is_wide:
            file = codecs.EncodedFile(file, "utf-8", "utf-16")
        elif start.startswith(codecs.BOM_UTF8):
            file.read(len(codecs.BOM_UTF8))
        return name, head, file

    def _syntax(self, name: str, base: str) -> ox.RdfFormat:
        """JSON-LD can be streamed only if its keys come in order, which a strict dry run shows."""
        if name == "jsonld" and self.path.stat().st_size > _LARGE_JSON_BYTES:
            with suppress(SyntaxError), open_input(self.path) as file:
                deque(ox.parse(file, ox.RdfFormat.STREAMING_JSON_LD, base_iri=base), 0)
                return ox.RdfFormat.STREAMING_JSON_LD
        return FORMATS.get(name, ox.RdfFormat.RDF_XML)

    def _prepared(self, name: str, file: IO[bytes], stack: ExitStack) -> object:
        if name == "obo":
            converted = self.scratch / "obo.rdf"
            _convert_obo(self.path, file, converted)
            return CleanXml(self.path, stack.enter_context(converted.open("rb")))
        if name == "rdfxml":
            return CleanXml(self.path, file)
        if name == "jsonld" and self.options.fetch_contexts:
            return io.BytesIO(jsonld.with_contexts(self.path, file))
        return file

    def _converted(
        self, quads: Iterator[ox.Quad], blank_id: Callable[[str], str]
    ) -> Generator[Statement, None, bool]:
        """Returns whether there was any statement."""
        named, literal, default = ox.NamedNode, ox.Literal, ox.DefaultGraph

        def node(term: Any) -> str:
            if isinstance(term, ox.Triple):
                raise InputError(
                    f"{self.path} holds an RDF 1.2 triple term, <<( {term} )>>, which clew cannot "
                    "store. Write it with rdf:Statement, or put the triple in a named graph."
                )
            return term.value if type(term) is named else blank_id(term.value)

        quad = None
        for quad in quads:
            subject, term, graph = quad.subject, quad.object, quad.graph_name
            yield (
                subject.value if type(subject) is named else node(subject),
                quad.predicate.value,
                _literal(term) if type(term) is literal else node(term),
                "" if type(graph) is default else node(graph),
            )
        return quad is not None

    def _report_empty(self, name: str) -> None:
        if name == "jsonld":
            raise InputError(f"{self.path} holds no triples. JSON needs an @context to be RDF.")
        notice(f"{self.path} holds no triples.")

    def _invalid(self, line: int | None, message: str) -> InputError:
        location = f"{self.path}, line {line}" if line else str(self.path)
        cause = _POSITION.sub("", message)[:300].rstrip(".")
        return InputError(
            f"{location}: {cause}. It was read as {self.syntax}. "
            + advice("Name another syntax with {format}.")
        )


def _literal(term: ox.Literal) -> Literal:
    if language := term.language:
        direction = term.direction
        return Literal(term.value, f"{language}--{direction.value}" if direction else language)
    datatype = term.datatype.value
    return Literal(term.value, "", "" if datatype == _STRING else datatype)


def _convert_obo(path: Path, file: IO[bytes], target: Path) -> None:
    """To RDF/XML, by fastobo's implementation of the standard mapping to OWL."""
    try:
        import fastobo  # An optional extra.
    except ImportError as error:
        raise missing_extra(f"{path} is OBO, which", "obo", "fastobo") from error
    try:
        document = fastobo.load(file, threads=1)
        # The mapping needs these two clauses, which small files often leave out.
        tags = {clause.raw_tag() for clause in document.header}
        name = re.sub(r"\W", "_", Path(unpacked_name(path)).stem, flags=re.ASCII)
        if "ontology" not in tags:
            document.header.append(fastobo.header.OntologyClause(name))
        if "default-namespace" not in tags:
            document.header.append(fastobo.header.DefaultNamespaceClause(name))
        fastobo.dump_owl(document, str(target), format="rdf")
    except SyntaxError as error:
        raise InputError(f"{path}, line {error.lineno}: not valid OBO ({error.msg}).") from error
    except (ValueError, TypeError, RuntimeError) as error:
        raise InputError(f"{path} cannot be read as OBO: {error}.") from error
