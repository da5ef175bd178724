"""clew's own writes, counted so that they can be told from those of any other client."""

import threading
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any

import neo4j

from clew.cypher.bookmarks import transactions_between
from clew.cypher.catalog import query
from clew.cypher.database import Database, Row
from clew.cypher.ownership import LINK_PROPERTIES, ONLY_WHEN_RETIRED
from clew.errors import ServerError
from clew.records import DIFFERENT_FROM, RESERVED_LABELS, RESERVED_PROPERTIES, SAME_AS, WRONG_HOP

Statement = tuple[str, Mapping[str, Any]]
LastStep = Callable[[neo4j.ManagedTransaction, bool], bool]
"""Ends a transaction. It is told whether that surely changes the store, and says so again."""

_OWN_TYPES = (SAME_AS, DIFFERENT_FROM, WRONG_HOP, "_CANDIDATE")
_OWN_PROPERTIES = (*RESERVED_PROPERTIES, *ONLY_WHEN_RETIRED, *LINK_PROPERTIES)


class Writes:
    """The transactions of one command.

    `commits` may be too low, which costs a pull. It is never too high, which would hide a write of
    another client.
    """

    def __init__(self, database: Database, start: str | None = None) -> None:
        """`start` is the bookmark from which they count. Without a store, there is none yet."""
        self.database, self.start = database, start
        self.end: str | None = None
        """The bookmark after the last one, if it is known that no other client has written."""
        self.commits = 0
        self.affects_all_sources = False
        self._lock = threading.Lock()

    def run(
        self, statements: Sequence[Statement], last_step: LastStep | None = None
    ) -> list[list[Row]]:
        """Run the statements in one transaction, and return the rows of each."""

        def work(transaction: neo4j.ManagedTransaction) -> tuple[list[list[Row]], bool]:
            rows, counters = [], []
            for text, values in statements:
                result = transaction.run(text, dict(values))
                rows.append(list(result))
                counters.append(result.consume().counters)
            changes = _surely_changes(counters)
            return rows, last_step(transaction, changes) if last_step else changes

        rows, has_changed = self.database.writing(work)
        self.count(has_changed)
        return rows

    def finish(self) -> None:
        if self.start is not None:
            end = self.database.bookmark()
            is_ours = end == self.start or transactions_between(self.start, end) == self.commits
            self.end = end if is_ours else None

    def count(self, commits: int) -> None:
        with self._lock:
            self.commits += commits

    def create_tokens(
        self, labels: Iterable[str] = (), types: Iterable[str] = (), properties: Iterable[str] = ()
    ) -> None:
        """Neo4j commits new names by itself, in any number of transactions. Here each takes one."""
        # A user of a shared server may lack the right to list or create them.
        with suppress(ServerError):
            known_labels, known_types, known_properties = self.database.read(
                query("server.tokens")
            )[0]
            new = {
                "labels": sorted({*labels, *RESERVED_LABELS} - {*known_labels}),
                "types": sorted({*types, *_OWN_TYPES} - {*known_types}),
                "properties": sorted({*properties, *_OWN_PROPERTIES} - {*known_properties}),
            }
            if count := sum(map(len, new.values())):
                self.database.write(query("server.create_tokens"), **new)
                self.count(count)


def _surely_changes(counters: Sequence[neo4j.SummaryCounters]) -> bool:
    """Setting a property to the value that it has is counted as a change, and commits nothing."""
    return bool(
        sum(each.nodes_created - each.nodes_deleted for each in counters)
        or sum(each.relationships_created - each.relationships_deleted for each in counters)
        or sum(each.labels_added - each.labels_removed for each in counters)
    )
