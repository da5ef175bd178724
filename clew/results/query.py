"""The rows of a Cypher query, and what helps to write one."""

from collections.abc import Sequence
from typing import Any, Literal

from clew.results.base import ListResult, Result, Table

DEFAULT_SECONDS = 30.0
"""The time limit of a query that only reads."""


class GraphValue(dict[str, Any]):
    """A node, relationship or path. Pages also need to know which, and of which nodes."""

    def __init__(
        self, kind: Literal["node", "relationship", "path"], node_ids: Sequence[str], **parts: Any
    ) -> None:
        super().__init__(parts)
        self.kind, self.node_ids = kind, node_ids
        """Element ids. They hold only within one result, so its JSON leaves them out."""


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
