"""The private Neo4j Community server that clew runs when no other server is named."""

from clew.cypher.server.bolt import BoltAddress
from clew.cypher.server.jars import VERSION
from clew.cypher.server.private import PrivateServer, Status

__all__ = ["VERSION", "BoltAddress", "PrivateServer", "Status"]
