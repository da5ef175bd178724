"""Storing predicted labels in the graph."""

import re

from msgspec.structs import replace

from clew.cypher.labels import PREDICTED, LoadedVertices, write_predictions
from clew.cypher.lease import leased
from clew.errors import ConsentError, InputError, advice
from clew.index.workspace import Workspace
from clew.progress import stage
from clew.records import RESERVED_PROPERTIES
from clew.results.classification import Classification


def checked_property(
    workspace: Workspace, source: str, write: bool | str, origin: str | None, yes: bool
) -> str:
    """The property that the labels go to. `origin` is the one that they were learned from."""
    name = write if isinstance(write, str) else PREDICTED
    catalog = workspace.catalog()
    chosen = catalog.named(source)
    loaded = chosen.shapes.node_properties()
    if f"_{name}_digest" in loaded:
        # An attached graph's properties include earlier predictions.
        loaded = loaded - {name, f"{name}_score"}
    taken = {*loaded, *RESERVED_PROPERTIES, "labels", "text", origin}
    if not re.fullmatch(r"[^\W\d_]\w{0,99}", name) or {name, f"{name}_score"} & taken:
        raise InputError(
            f"Predicted labels need a property of their own, and {name!r} is taken or is not "
            f"a plain word. {advice('Choose another with {write}.')}"
        )
    if chosen.attachment and not yes:
        raise ConsentError(
            f"The nodes of {source} are your own, in Neo4j at {catalog.database_of(chosen).host}. "
            f"Saving labels would set {name}, {name}_score and _{name}_digest on them. "
            + advice("To agree, use {yes}.")
        )
    return name


def store(workspace: Workspace, source: str, found: Classification, name: str) -> Classification:
    by_key = {p.key: ([*map(str, p.labels)], float(p.ranking[0].score)) for p in found.predictions}
    catalog = workspace.catalog()
    with stage("Writing labels"):
        if catalog.named(source).attachment:
            write_predictions(catalog.attached_reader(source), name, by_key)
        else:
            with workspace.writes(source) as writes, leased(writes) as lease:
                write_predictions(LoadedVertices(lease), name, by_key)
    return replace(found, written=name)
