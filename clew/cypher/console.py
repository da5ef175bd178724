"""Users' own Cypher. Unless they ask to write, a query can read the graph and do nothing else."""

import math
import threading
from collections import defaultdict
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from contextvars import copy_context
from itertools import islice
from typing import Any

import neo4j
from neo4j import exceptions
from neo4j.graph import Node, Path, Relationship
from neo4j.spatial import Point

from clew.cypher.catalog import query
from clew.cypher.database import Database
from clew.cypher.guard import require_harmless
from clew.errors import QueryError, advice
from clew.results.query import GraphValue, QueryResult
from clew.results.text import counted

_GRACE_SECONDS = 3


def run_query(
    database: Database,
    text: str,
    parameters: Mapping[str, Any],
    *,
    write: bool,
    max_rows: int,
    seconds: float | None,
) -> QueryResult:
    def run() -> QueryResult:
        access = neo4j.WRITE_ACCESS if write else neo4j.READ_ACCESS
        # With a fetch size, the server stops producing rows once the cap is reached.
        with (
            database.explained_errors(),
            database.session(access, max_rows + 1, warns=True) as session,
        ):
            try:
                if not write:
                    require_harmless(session, text, parameters, seconds)
                result = session.run(neo4j.Query(text, timeout=seconds), dict(parameters))
                return _fetch(session, result, max_rows)
            except exceptions.AuthError:
                raise
            except (exceptions.ClientError, exceptions.TransientError) as error:
                timed_out = "TransactionTimedOut" in (error.code or "")
                raise (_too_slow(seconds) if timed_out else QueryError(error.message)) from error
            except (TypeError, ValueError, OverflowError) as error:
                raise QueryError(f"Neo4j cannot take this query or parameter: {error}") from error

    return run() if write or seconds is None else _within(seconds, run)


def _fetch(session: neo4j.Session, result: neo4j.Result, max_rows: int) -> QueryResult:
    columns, values = list(result.keys()), _PlainValues()
    rows = [[values.of(value) for value in row] for row in islice(result, max_rows + 1)]
    summary = result.consume()
    counters = vars(summary.counters)
    changes = {name: count for name, count in counters.items() if count and name[0] != "_"}
    values.complete_relationships(session)
    notes = (s.status_description for s in summary.gql_status_objects if s.is_notification)
    warnings = tuple(dict.fromkeys(note.replace("warn:", "Warning:", 1) for note in notes))
    plan = (summary.profile or summary.plan or {}).get("args", {}).get("string-representation")
    return QueryResult(columns, rows[:max_rows], len(rows) > max_rows, changes, warnings, plan)


def _within(seconds: float, run: Callable[[], QueryResult]) -> QueryResult:
    """Some operators never look at the server's time limit, so keep a deadline here too."""
    outcome: Future[QueryResult] = Future()

    def target() -> None:
        try:
            outcome.set_result(run())
        except Exception as error:
            outcome.set_exception(error)

    threading.Thread(target=copy_context().run, args=[target], daemon=True).start()
    try:
        return outcome.result(seconds + _GRACE_SECONDS)
    except TimeoutError:
        raise _too_slow(seconds) from None


def _too_slow(seconds: float | None) -> QueryError:
    limit = "server's time limit"
    if seconds:
        limit = f"limit of {counted(seconds if seconds % 1 else int(seconds), 'second')}"
    remedy = advice("Narrow it, or raise {timeout}.", otherwise="Narrow it.")
    return QueryError(f"The query ran past the {limit}. {remedy}")


class _PlainValues:
    """The driver's values as ones that JSON can hold."""

    def __init__(self) -> None:
        # By a node's element id: the relationships that lack its key, and at which end.
        self._open_ends: dict[str, list[tuple[dict[str, Any], str]]] = defaultdict(list)

    def of(self, value: Any) -> Any:
        match value:
            case Node():
                labels, properties = sorted(value.labels), self._visible(value)
                return GraphValue("node", [value.element_id], labels=labels, properties=properties)
            case Relationship():
                return self._relationship(value)
            case Path():
                nodes, relationships = self.of(list(value.nodes)), self.of(list(value))
                return GraphValue("path", [], nodes=nodes, relationships=relationships)
            case Point():
                return {"srid": value.srid, "coordinates": list(value)}
            case dict():
                return {name: self.of(item) for name, item in value.items()}
            case list():
                return [self.of(item) for item in value]
            case bytes() | bytearray():
                return value.hex()
            case float() if not math.isfinite(value):
                return str(value)
            case None | str() | int() | float():
                return value
        return str(value)

    def complete_relationships(self, session: neo4j.Session) -> None:
        """Neo4j sends only the ids of a relationship's nodes, unless the query returns them too."""
        if self._open_ends:
            for node_id, key in session.run(query("console.keys"), ids=list(self._open_ends)):
                for relationship, end in self._open_ends[node_id]:
                    relationship[end] = self.of(key)

    def _relationship(self, value: Relationship) -> GraphValue:
        nodes = [node for node in value.nodes if node is not None]
        parts = {"type": value.type, "from": None, "to": None, "properties": self._visible(value)}
        plain = GraphValue("relationship", [node.element_id for node in nodes], **parts)
        for end, node in zip(("from", "to"), nodes, strict=True):
            if "key" in node:
                plain[end] = self.of(node["key"])
            else:
                self._open_ends[node.element_id].append((plain, end))
        return plain

    def _visible(self, entity: Node | Relationship) -> dict[str, Any]:
        return {name: self.of(value) for name, value in entity.items() if not name.startswith("_")}
