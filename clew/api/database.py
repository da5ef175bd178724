"""Start, stop and describe a home's private Neo4j."""

import os

from clew.cypher.server import VERSION, PrivateServer
from clew.folders import StrPath, home_folder
from clew.progress import notice
from clew.results.sources import DatabaseStatus


def start_database(home: StrPath | None = None) -> DatabaseStatus:
    """Start the server unless it runs already, and wait until it answers."""
    PrivateServer(home_folder(home)).ensure()
    return database_status(home)


def stop_database(home: StrPath | None = None) -> DatabaseStatus:
    """Stop the server if it runs. Its data stay, and the next question starts it again."""
    PrivateServer(home_folder(home)).stop()
    return database_status(home)


def database_status(home: StrPath | None = None) -> DatabaseStatus:
    """Whether the server runs, and how other Cypher tools can reach it."""
    if os.environ.get("NEO4J_URI"):
        notice("NEO4J_URI is set, so clew's other commands use that server instead of this one.")
    folder = home_folder(home)
    status = PrivateServer(folder).status()
    address = status.address
    return DatabaseStatus(
        running=status.running,
        home=str(folder),
        version=VERSION,
        uri=address.uri if address else None,
        username=address.username if address else None,
        password=address.password if address else None,
        pid=status.pid,
        logs=str(status.logs),
    )
