"""Storing predicted labels in the graph."""

import re

from msgspec.structs import replace

from clew.cypher.labels import PREDICTED, write_predictions
from clew.errors import InputError, advice
from clew.index.workspace import Workspace
from clew.progress import stage
from clew.records import RESERVED_PROPERTIES
from clew.results.classification import Classification


def checked_property(
    workspace: Workspace, source: str, write: bool | str, origin: str | None
) -> str:
    """The property that the labels go to. `origin` is the one that they were learned from."""
    name = write if isinstance(write, str) else PREDICTED
    loaded = workspace.catalog().named(source).shapes.node_properties()
    taken = {*loaded, *RESERVED_PROPERTIES, "labels", "text", origin}
    if not re.fullmatch(r"[^\W\d_]\w{0,99}", name) or {name, f"{name}_score"} & taken:
        raise InputError(
            f"Predicted labels need a property of their own, and {name!r} is taken or is not "
            f"a plain word. {advice('Choose another with {write}.')}"
        )
    return name


def store(workspace: Workspace, source: str, found: Classification, name: str) -> Classification:
    by_key = {p.key: ([*map(str, p.labels)], float(p.ranking[0].score)) for p in found.predictions}
    with stage("Writing labels"), workspace.writes(source) as writes:
        write_predictions(writes, name, by_key)
    return replace(found, written=name)
