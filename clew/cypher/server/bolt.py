"""The private server's port: choose it, and tell whether Neo4j answers on it."""

import random
import socket
import time
from contextlib import suppress
from dataclasses import dataclass, field

from clew.cypher.server.settings import HOST
from clew.errors import ServerError

# Clear of Neo4j's usual port, and below those that systems give to outgoing connections.
PORTS = range(20000, 32000)
# Bolt's magic number, then four offers of a version: 5.0 to 5.4, and three blanks.
HANDSHAKE = bytes.fromhex("6060b017 00040405") + bytes(12)


class StoreError(ServerError):
    """Neo4j runs, but could not open its store."""


@dataclass(frozen=True)
class BoltAddress:
    uri: str
    username: str
    password: str = field(repr=False)


def choose_port(last: int | None) -> int:
    """The last port if it is free, since users paste it into other tools; otherwise a new one."""
    if last is not None:
        for _ in range(10):  # A server that was just killed takes a moment to free it.
            if _is_free(last):
                return last
            time.sleep(0.1)
    for port in random.SystemRandom().sample(PORTS, 100):
        if _is_free(port):
            return port
    raise ServerError(f"Neo4j cannot listen on any port of {HOST}.")


def _is_free(port: int) -> bool:
    try:
        socket.create_server((HOST, port)).close()
    except OSError:
        return False
    return True


def is_open(port: int) -> bool:
    """Whether the server still takes connections. One that is slow to reply is busy, not dead."""
    try:
        with socket.socket() as connection:
            connection.settimeout(5)
            connection.connect((HOST, port))
            connection.sendall(HANDSHAKE)
            return bool(connection.recv(4))
    except TimeoutError:
        return True
    except ConnectionError:
        return False


def answers_queries(address: BoltAddress) -> bool:
    """False if it may yet; a ServerError if it never will."""
    # The driver is slow to import, and the supervisor and `clew db status` do without it.
    from neo4j import GraphDatabase, exceptions

    with GraphDatabase.driver(address.uri, auth=(address.username, address.password)) as driver:
        try:
            with driver.session(database="neo4j") as session:
                session.run("RETURN 1").consume()
        except exceptions.AuthError as error:
            raise ServerError("it refuses the password in the home's neo4j/password") from error
        except exceptions.DriverError:
            return False
        except exceptions.Neo4jError:
            with suppress(exceptions.DriverError, exceptions.Neo4jError):
                with driver.session(database="system") as session:
                    reasons = session.run("SHOW DATABASE neo4j").value("statusMessage")
                if any(reasons):
                    raise StoreError(reasons[0]) from None
            return False
    return True
