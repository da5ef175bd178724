"""One load at a time. The lock lives in Neo4j, since two homes can share a server."""

import json
import socket
import time
import uuid
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import Any

import neo4j
import psutil

from clew.cypher.catalog import query
from clew.cypher.database import Database, Row
from clew.cypher.store import FORMAT, Source, create_store
from clew.cypher.writes import Statement, Writes
from clew.errors import BusyError, ServerError
from clew.progress import notice

_LEASE_MILLISECONDS = 120_000
_RENEWAL_SECONDS = 5


@dataclass
class Lease:
    """The right to write. A write fails if someone else has taken over."""

    writes: Writes
    holder: str
    waited: bool
    _renewed: float = field(default_factory=time.monotonic)

    @property
    def database(self) -> Database:
        return self.writes.database

    def write(self, statements: Sequence[Statement]) -> list[list[Row]]:
        """Run the statements in one transaction, and return the rows of each."""
        return self.writes.run(statements, self._check)

    def _check(self, transaction: neo4j.ManagedTransaction, surely_changes: bool) -> bool:
        # A renewal makes sure of a commit that can be counted. It also locks the store's node, so
        # batches that run side by side do without it when they can.
        is_due = not surely_changes or time.monotonic() > self._renewed + _RENEWAL_SECONDS
        check = query("store.renew_lease" if is_due else "store.holds_lease")
        if not list(transaction.run(check, holder=self.holder, milliseconds=_LEASE_MILLISECONDS)):
            raise BusyError("Another load took over the store. Run this command again.")
        if is_due:
            self._renewed = time.monotonic()
        return True

    def run(self, name: str, /, **parameters: Any) -> list[Row]:
        return self.write([(query(name), parameters)])[0]

    def save(self, source: Source) -> None:
        properties = source.to_properties()
        self.run("store.save_source", name=source.name, properties=properties, format=FORMAT)


@contextmanager
def leased(writes: Writes) -> Iterator[Lease]:
    """Wait for the lease and hold it."""
    database = writes.database
    create_store(database)
    process = psutil.Process()
    holder = json.dumps(
        [socket.gethostname(), process.pid, process.create_time(), uuid.uuid4().hex]
    )
    waited = False
    while not _take(database, holder):
        if not waited:
            notice("Another load or drop is running. Waiting for it to end.")
        waited = True
        time.sleep(0.5)
    if writes.start is None:
        writes.start = database.bookmark()
    else:
        writes.count(1)
    try:
        writes.create_tokens()
        yield Lease(writes, holder, waited)
    finally:
        # If the server is gone the lease runs out by itself, and the first error matters more.
        with suppress(ServerError):
            writes.count(len(database.write(query("store.release_lease"), holder=holder)))


def _take(database: Database, holder: str) -> bool:
    rows = database.read(query("store.lease_holder"))
    current = rows[0]["holder"] if rows else None
    if current is not None and not _has_died(current):
        return False
    values = {"holder": holder, "dead": current, "milliseconds": _LEASE_MILLISECONDS}
    return bool(database.write(query("store.take_lease"), **values))


def _has_died(holder: str) -> bool:
    """Whether the holder was a process on this machine that has ended."""
    host, pid, started, _ = json.loads(holder)
    if host != socket.gethostname():
        return False
    try:
        process = psutil.Process(pid)
        return abs(process.create_time() - started) > 1 or process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
    except psutil.AccessDenied:
        return False
