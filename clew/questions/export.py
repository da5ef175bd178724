"""Getting a source's RDF back."""

from collections.abc import Iterator
from pathlib import Path
from typing import IO, TYPE_CHECKING

from clew.cypher.reader import Reader
from clew.errors import InputError
from clew.folders import StrPath
from clew.index.triples import ready_rdf_source, triples_of
from clew.index.workspace import Workspace
from clew.loaders.rdf.formats import FORMATS, checked_format, format_by_name
from clew.loaders.rdf.stored import prefixes_of
from clew.loaders.rdf.writing import opened_output, write
from clew.triples import Triple

if TYPE_CHECKING:
    import rdflib


def triples(workspace: Workspace, source: str | None) -> Iterator[Triple]:
    return triples_of(_reader(workspace, source))


def to_rdflib(workspace: Workspace, source: str | None) -> "rdflib.Graph":
    # It imports rdflib, which is slow, and which no export to a file needs.
    from clew.loaders.rdf.graphs import to_graph

    reader = _reader(workspace, source)
    return to_graph(triples_of(reader), prefixes_of(reader.source.details), _has_graphs(reader))


def export_rdf(
    workspace: Workspace, source: str | None, output: StrPath | IO[bytes], format: str | None
) -> str:
    reader = _reader(workspace, source)
    has_graphs = _has_graphs(reader)
    path = None if hasattr(output, "write") else Path(output).expanduser()
    format = format or (path and format_by_name(path)) or ("trig" if has_graphs else "turtle")
    format = checked_format(format, tuple(FORMATS))
    if has_graphs and not FORMATS[format].supports_datasets:
        raise InputError(
            f"{reader.source.name} has named graphs, which {FORMATS[format].name} cannot hold. "
            "Export it as trig, nquads or jsonld."
        )
    with opened_output(path or output) as file:
        write(triples_of(reader), file, format, prefixes_of(reader.source.details))
    return format


def _reader(workspace: Workspace, source: str | None) -> Reader:
    return Reader(workspace.database, ready_rdf_source(workspace.catalog(), source))


def _has_graphs(reader: Reader) -> bool:
    return bool(reader.source.details.get("named_graphs")) or reader.has_named_graphs()
