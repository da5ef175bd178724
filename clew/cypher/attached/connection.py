"""The database of an attached graph, and the password that may be sent to it."""

import os
import re
from urllib.parse import urlsplit

from clew.attachments import Attachment
from clew.cypher.catalog import query
from clew.cypher.database import Database, Remedies
from clew.cypher.server import BoltAddress
from clew.errors import InputError, advice

_SCHEMES = {f"{scheme}{tls}" for scheme in ("bolt", "neo4j") for tls in ("", "+s", "+ssc")}
_BOLT_PORT = 7687


def check_uri(uri: str) -> None:
    """The message never quotes it, since it may hold a password."""
    if "@" in uri:
        raise InputError(
            "The address is stored, so it cannot hold a user name or password. "
            "Put them in NEO4J_USERNAME and NEO4J_PASSWORD."
        )
    if _server_of(uri) is None:
        raise InputError(advice("{uri} takes a Neo4j address, such as bolt://localhost:7687."))


def environment_is_for(uri: str) -> bool:
    """False if the `NEO4J_` variables describe another server, whose password this must not get."""
    named = os.environ.get("NEO4J_URI")
    return not named or _server_of(named) == _server_of(uri)


def address_of(attachment: Attachment) -> BoltAddress | None:
    """With the password that the environment has now. None for the server that clew uses."""
    if attachment.uri is None:
        return None
    username, password = (
        next(filter(None, (os.environ.get(variable + each) for each in _suffixes(attachment))), "")
        for variable in ("NEO4J_USERNAME", "NEO4J_PASSWORD")
    )
    return BoltAddress(attachment.uri, username or "neo4j", password)


def connect(attachment: Attachment, own: Database) -> Database:
    """`own` is the database that clew uses."""
    if (address := address_of(attachment)) is None:
        return own.with_name(attachment.database) if attachment.database else own
    pairs = (f"NEO4J_USERNAME{s} and NEO4J_PASSWORD{s}" for s in reversed(_suffixes(attachment)))
    remedies = Remedies(
        unreachable=f"It holds the source {attachment.name}.",
        refused=f"For the source {attachment.name}, set {', or '.join(pairs)}.",
    )
    return Database(address, attachment.database, remedies=remedies)


def database_id(database: Database) -> str:
    return str(database.read(query("attached.database_id"))[0][0])


def _suffixes(attachment: Attachment) -> list[str]:
    """Of the variables that can hold its user name and password, the preferred first."""
    own = "_" + re.sub(r"[^A-Z0-9]", "_", attachment.name.upper())
    return [own, ""] if environment_is_for(attachment.uri or "") else [own]


def _server_of(uri: str) -> tuple[str, int] | None:
    try:
        parts = urlsplit(uri)
        port = parts.port or _BOLT_PORT
    except ValueError:
        return None
    is_plain = parts.scheme in _SCHEMES and parts.path in ("", "/")
    return (parts.hostname, port) if is_plain and parts.hostname else None
