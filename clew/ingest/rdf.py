"""Loading RDF, from files or rdflib graphs."""

from collections.abc import Sequence
from typing import Any

from clew.errors import InputError
from clew.index.workspace import Workspace
from clew.ingest.sources import as_paths, load
from clew.loaders.rdf.loader import RdfLoader
from clew.results.sources import LoadReport


def load_rdf(
    workspace: Workspace,
    inputs: Sequence[Any],
    format: str | None,
    base: str | None,
    language: str | None,
    fetch_contexts: bool,
    **options: Any,
) -> LoadReport:
    graphs = [item for item in inputs if hasattr(item, "triples")]
    files = as_paths(item for item in inputs if not hasattr(item, "triples"))
    if not (files or graphs):
        raise InputError("Name at least one RDF file.")
    loader = RdfLoader(
        files, graphs, format=format, base=base, language=language, fetch_contexts=fetch_contexts
    )
    return load(workspace, loader, **options)
