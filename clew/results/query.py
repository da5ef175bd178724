"""The rows of a Cypher query, and what helps to write one."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any, Literal

from clew.results.base import ListResult, Result, Table
from clew.results.text import shortened

DEFAULT_SECONDS = 30.0
"""The time limit of a query that only reads."""
_LONGEST_CAPTION = 60
_SHARED_LABELS = ("Clew", "Concept")
"""So many nodes have them that they tell none apart."""


class GraphValue(dict[str, Any]):
    """A node, relationship or path. Pages also need to know which, and of which nodes."""

    def __init__(
        self, kind: Literal["node", "relationship", "path"], node_ids: Sequence[str], **parts: Any
    ) -> None:
        super().__init__(parts)
        self.kind, self.node_ids = kind, node_ids
        """Element ids. They hold only within one result, so its JSON leaves them out."""

    @property
    def caption(self) -> str:
        """What a node is called. Empty if nothing names it."""
        names = (self["properties"].get(name) for name in ("name", "title", "text", "key"))
        return str(next(filter(None, names), ""))

    @property
    def own_labels(self) -> list[str]:
        return [name for name in self["labels"] if name not in _SHARED_LABELS]

    @property
    def concept_key(self) -> str | None:
        """None for a node that is no concept of clew's."""
        key = self["properties"].get("key")
        return key if {*_SHARED_LABELS} <= {*self["labels"]} and isinstance(key, str) else None

    @property
    def pattern(self) -> str:
        """In short, much as Cypher draws it: `(Tea)-[:LINKS_TO]->(Milk)`."""
        if self.kind == "node":
            labels = "".join(f":{name}" for name in self.own_labels)
            return _node(labels, self.caption)
        if self.kind == "relationship":
            return f"{_node('', self['from'])}-[:{self['type']}]->{_node('', self['to'])}"
        text = _node("", self["nodes"][0].caption)
        for (before, after), step in zip(
            pairwise(self["nodes"]), self["relationships"], strict=True
        ):
            arrow = "-[:{}]->" if step.node_ids[0] == before.node_ids[0] else "<-[:{}]-"
            text += arrow.format(step["type"]) + _node("", after.caption)
        return text


def _node(labels: str, name: object) -> str:
    parts = labels, shortened(str(name or ""), _LONGEST_CAPTION)
    return f"({' '.join(filter(None, parts))})"


def with_patterns(value: Any) -> Any:
    """A value of a row, with the pattern in place of each node, relationship and path."""
    match value:
        case GraphValue():
            return value.pattern
        case dict():
            return {name: with_patterns(item) for name, item in value.items()}
        case list():
            return [with_patterns(item) for item in value]
    return value


class QueryResult(ListResult, frozen=True):
    columns: list[str]
    rows: list[list[Any]]
    truncated: bool
    changes: dict[str, int]
    """What a writing query did, such as `nodes_created`."""
    warnings: tuple[str, ...] = ()
    """Neo4j's, such as that a label does not exist."""
    plan: str | None = None
    """For a query that starts with EXPLAIN or PROFILE."""

    def table(self) -> Table:
        return self.columns, self.rows


class SavedQuery(Result, frozen=True):
    name: str
    title: str
    query: str
    parameters: dict[str, Any]
    """Values to try."""
    fits: bool = True
    """Whether the database has what it asks about."""
    source: str | None = None
    """The attached graph that it is for."""


class SavedQueries(ListResult, frozen=True):
    queries: tuple[SavedQuery, ...]

    def table(self) -> Table:
        rows = [(q.name, q.title, ", ".join(q.parameters), q.fits) for q in self.queries]
        return ("name", "title", "parameters", "fits"), rows


class Label(Result, frozen=True):
    name: str
    count: int
    properties: tuple[str, ...]
    """Those that a sample of its nodes has."""


class Schema(Result, frozen=True):
    """The commonest labels and relationship types, with their numbers at the last load."""

    labels: tuple[Label, ...]
    relationships: dict[str, int]
