"""Loading a network, from files, networkx graphs or data frames."""

from collections.abc import Mapping, Sequence
from typing import Any

from clew.errors import InputError
from clew.index.workspace import Workspace
from clew.ingest.sources import as_paths, load
from clew.loaders.network.loader import NetworkLoader
from clew.results.sources import LoadReport


def load_network(
    workspace: Workspace,
    inputs: Sequence[Any],
    vertices: Any,
    edges: Any,
    columns: Mapping[str, str | Sequence[str]] | None,
    language: str | None,
    prefix: str | None,
    **options: Any,
) -> LoadReport:
    if any(hasattr(item, "iloc") or isinstance(item, Mapping) for item in inputs):
        raise InputError("Give data frames as vertices=... and edges=...")
    graphs = [item for item in inputs if hasattr(item, "adj")]
    files = as_paths(item for item in inputs if not hasattr(item, "adj"))
    if not (files or graphs) and vertices is None and edges is None:
        raise InputError("Name a folder or at least one file, or give a graph or data frames.")
    loader = NetworkLoader(files, graphs, vertices, edges, columns or {}, language, prefix)
    return load(workspace, loader, **options)
