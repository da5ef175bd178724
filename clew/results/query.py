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

    def table(self) -> Table:
        return self.columns, self.rows


class SavedQuery(Result, frozen=True):
    name: str
    title: str
    query: str
    parameters: dict[str, Any]
    """Values to try."""


class SavedQueries(ListResult, frozen=True):
    queries: tuple[SavedQuery, ...]

    def table(self) -> Table:
        rows = [(q.name, q.title, ", ".join(q.parameters)) for q in self.queries]
        return ("name", "title", "parameters"), rows


class Label(Result, frozen=True):
    name: str
    count: int
    properties: tuple[str, ...]
    """Those that a sample of its nodes has."""


class Schema(Result, frozen=True):
    """The commonest labels and relationship types, with their numbers at the last load."""

    labels: tuple[Label, ...]
    relationships: dict[str, int]
