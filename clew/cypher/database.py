"""A connection to one Neo4j database, with the driver's errors turned into clew's."""

import logging
import os
import re
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple, Self, TypeVar
from urllib.parse import urlsplit

import neo4j
from neo4j import exceptions

from clew.cypher.catalog import query as named_query
from clew.cypher.server import BoltAddress, PrivateServer
from clew.errors import InputError, ServerError

Answer = TypeVar("Answer")
Row = neo4j.Record

_LOST = (exceptions.ServiceUnavailable, exceptions.SessionExpired)
_CONCURRENT_CHANGE = (
    "Neo.TransientError.Transaction.Outdated",
    "Neo.ClientError.Statement.EntityNotFound",
)
_READ_ATTEMPTS = 5
_UNKNOWN_BOOKMARK = (
    "Neo.TransientError.Transaction.BookmarkTimeout",
    "Neo.ClientError.Transaction.InvalidBookmark",
)
_FAILED_WRITE = tuple(
    f"Neo.DatabaseError.Transaction.Transaction{end}" for end in ("LogError", "CommitFailed")
)


class Topology(NamedTuple):
    """What clew must know of a server to notice that its store was replaced."""

    is_cluster: bool
    tells_start: bool
    """Whether `server.started` has one answer, and this user may ask for it."""


class Remedies(NamedTuple):
    """How the messages about a server end."""

    unreachable: str = "Check NEO4J_URI."
    refused: str = "Check NEO4J_USERNAME and NEO4J_PASSWORD."


class Database:
    """Safe to share between threads. Nothing connects until the first query.

    `history` is that of the private server at `origin`, for a process that only has its address.
    """

    def __init__(
        self,
        origin: PrivateServer | BoltAddress | neo4j.Driver,
        name: str | None = None,
        history: str | None = None,
        remedies: Remedies | None = None,
    ) -> None:
        self._origin, self._remedies = origin, remedies or Remedies()
        self.name = name
        self._driver = origin if isinstance(origin, neo4j.Driver) else None
        self._address: BoltAddress | None = None
        self._connecting = threading.Lock()
        self._history = history
        self._known_topology = Topology(False, tells_start=False) if self.server else None
        self._bookmarks = neo4j.GraphDatabase.bookmark_manager()

    @classmethod
    def from_environment(cls, fallback: PrivateServer) -> Self:
        uri = os.environ.get("NEO4J_URI")
        if not uri:
            return cls.private(fallback)
        username = os.environ.get("NEO4J_USERNAME") or "neo4j"
        address = BoltAddress(uri, username, os.environ.get("NEO4J_PASSWORD", ""))
        return cls(address, os.environ.get("NEO4J_DATABASE") or None)

    @classmethod
    def private(cls, server: PrivateServer) -> Self:
        return cls(server, "neo4j")

    def with_name(self, name: str) -> "Database":
        """Another database of the same server."""
        return Database(self._origin, name)

    def exists(self) -> bool:
        """False for a private server that has never run. It is not started for this."""
        return self.server is None or self._driver is not None or self.server.has_store()

    @property
    def server(self) -> PrivateServer | None:
        return self._origin if isinstance(self._origin, PrivateServer) else None

    @property
    def is_private(self) -> bool:
        return self.server is not None

    @property
    def host(self) -> str:
        """Where the server is, for messages. It never holds a password."""
        if isinstance(self._origin, neo4j.Driver):
            return str(getattr(self._origin, "address", "the driver's address"))
        if isinstance(self._origin, PrivateServer):
            return "clew's private server"
        return urlsplit(self._origin.uri).netloc.rpartition("@")[2]

    def address(self) -> BoltAddress | None:
        """It starts a private server. None for the caller's driver, which tells no password."""
        origin = self._origin
        if isinstance(origin, neo4j.Driver):
            return None
        return origin.ensure() if isinstance(origin, PrivateServer) else origin

    def py2neo(self) -> Any:
        """The same database as a `py2neo.Graph`."""
        import py2neo

        if (address := self.address()) is None:
            raise InputError("A driver does not tell its password. Set NEO4J_URI to use py2neo.")
        self.bookmark()  # Explains a server that is out of reach or refuses the password.
        # py2neo reads NEO4J_URI by itself, and then fails on the scheme neo4j.
        py2neo.NEO4J_URI = re.sub("(?i)^neo4j", "bolt", py2neo.NEO4J_URI or "")
        return py2neo.Graph(address.uri, self.name, auth=(address.username, address.password))

    def close(self) -> None:
        """A driver that the caller passed in stays open."""
        if self._driver is not None and self._driver is not self._origin:
            self._driver.close()
            self._driver = self._address = None

    def read(self, query: str, /, **parameters: Any) -> list[Row]:
        return self.reading(lambda session: list(session.run(query, parameters)))

    def bookmark(self) -> str:
        """A token that changes after any client's write. See also `bookmarks.py`.

        Neo4j's bookmark counts transactions, so a restored store repeats it with other content.
        A store is replaced while its server is stopped, so the time of the start tells them apart.
        """

        def read(session: neo4j.Session) -> str:
            history = self.server.history() if self.server else self._history
            if history is None and self._topology().tells_start:
                history = str(session.run(named_query("server.started")).value()[0])
            else:
                session.run(named_query("server.nothing")).consume()
            bookmark = " ".join(sorted(session.last_bookmarks().raw_values))
            return f"{history}|{bookmark}" if history else bookmark

        return self.reading(read)

    def reading(self, work: Callable[[neo4j.Session], Answer], fetch_size: int = -1) -> Answer:
        """Run `work` in a read session, once more if the server stopped and can be restarted."""
        with self.explained_errors():
            try:
                return self._read_past_writers(work, fetch_size)
            except exceptions.DatabaseError as error:
                # After a failed write, as on a full disk, Neo4j refuses all until a restart.
                if self.server is None or "needs to be restarted" not in (error.message or ""):
                    raise
                self.server.kill()
                self.close()
            except _LOST:
                pass
            self._connect()
            return self._read_past_writers(work, fetch_size)

    def _read_past_writers(
        self, work: Callable[[neo4j.Session], Answer], fetch_size: int
    ) -> Answer:
        """A read takes no locks, so it fails if a writer deletes what it is looking at."""
        attempts = 0
        while True:
            try:
                with self.session(neo4j.READ_ACCESS, fetch_size) as session:
                    return work(session)
            except exceptions.Neo4jError as error:
                attempts += 1
                if error.code not in _CONCURRENT_CHANGE or attempts == _READ_ATTEMPTS:
                    raise

    def stream(self, query: str, /, **parameters: Any) -> Iterator[Row]:
        """Rows of a result that may not fit in memory."""
        with self.explained_errors(), self.session(neo4j.READ_ACCESS, 1000) as session:
            yield from session.run(query, parameters)

    def write(self, query: str, /, **parameters: Any) -> list[Row]:
        return self.writing(lambda transaction: list(transaction.run(query, parameters)))

    def writing(self, work: Callable[[neo4j.ManagedTransaction], Answer]) -> Answer:
        """Run `work` in one transaction. The driver repeats it after a deadlock."""
        with self.explained_errors(), self.session(neo4j.WRITE_ACCESS) as session:
            if self.server:
                self.server.check_room()
            return session.execute_write(work)

    def session(self, access: str, fetch_size: int = -1, *, warns: bool = False) -> neo4j.Session:
        # In a cluster, bookmarks make a read see this client's writes. One server needs none, and
        # would wait in vain for those of a store that has been replaced.
        bookmarks = self._bookmarks if self._topology().is_cluster else None
        return (self._driver or self._connect()).session(
            database=self.name,
            default_access_mode=access,
            fetch_size=fetch_size,
            bookmark_manager=bookmarks,
            notifications_min_severity="WARNING" if warns else "OFF",
        )

    @contextmanager
    def explained_errors(self) -> Iterator[None]:
        try:
            yield
        except exceptions.AuthError as error:
            raise ServerError(
                f"Neo4j at {self.host} refused the user name or password. {self._remedies.refused}"
            ) from error
        except exceptions.Neo4jError as error:
            if self.server and (error.code or "").startswith(_FAILED_WRITE):
                self.server.kill()
                self.server.check_room()
            if error.code in _UNKNOWN_BOOKMARK:  # A cluster was restored; let the next call work.
                self._bookmarks = neo4j.GraphDatabase.bookmark_manager()
            raise ServerError(f"Neo4j at {self.host} says: {_first_line(error.message)}") from error
        except (exceptions.DriverError, OSError) as error:
            advice = "Run the command again." if self.is_private else self._remedies.unreachable
            raise ServerError(
                f"Cannot reach Neo4j at {self.host}. {advice} ({_first_line(str(error))})"
            ) from error

    def _topology(self) -> Topology:
        if self._known_topology is None:
            self._known_topology = read_topology(self._driver or self._connect(), self.name)
        return self._known_topology

    def _connect(self) -> neo4j.Driver:
        if isinstance(self._origin, neo4j.Driver):
            return self._origin
        with self._connecting:
            address = self.address()
            assert address
            if self._driver is None or address != self._address:
                self.close()
                self._driver, self._address = _open_driver(address), address
            return self._driver


def read_topology(driver: neo4j.Driver, database: str | None) -> Topology:
    with driver.session(database="system", default_access_mode=neo4j.READ_ACCESS) as session:
        names = session.run(named_query("server.databases")).value()
    if len(names) > len(set(names)):
        return Topology(is_cluster=True, tells_start=False)
    with (
        suppress(exceptions.ClientError),
        driver.session(database=database, default_access_mode=neo4j.READ_ACCESS) as session,
    ):
        return Topology(False, tells_start=bool(session.run(named_query("server.started")).value()))
    return Topology(False, tells_start=False)


def _open_driver(address: BoltAddress) -> neo4j.Driver:
    # clew explains a failure itself, and a transaction that is retried is no news to a user.
    if not (logger := logging.getLogger("neo4j")).handlers:
        logger.addHandler(logging.NullHandler())
    options: Mapping[str, Any] = {
        "auth": (address.username, address.password) if address.password else None,
        "connection_timeout": 10,
        "max_transaction_retry_time": 5,
        "initial_retry_delay": 0.05,
        "telemetry_disabled": True,
    }
    try:
        return neo4j.GraphDatabase.driver(address.uri, **options)
    except (exceptions.ConfigurationError, ValueError) as error:
        raise InputError(
            "NEO4J_URI is not a Neo4j address. It should look like bolt://localhost:7687, with "
            "the user name and password in NEO4J_USERNAME and NEO4J_PASSWORD."
        ) from error


def _first_line(message: str | None) -> str:
    return (message or "").strip().partition("\n")[0].rstrip(":")
