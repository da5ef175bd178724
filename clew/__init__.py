"""How are these things connected? Ranked concept chains with evidence, on Neo4j.

with clew.open() as graph:
    graph.load_wiki("dump.xml.bz2")
    answer = graph.chains("Coffee", "French Revolution")
"""

from clew.api.graph import Graph
from clew.api.graph import open_graph as open
from clew.errors import (
    AmbiguousKindError,
    AmbiguousTopicError,
    BusyError,
    ClewError,
    ConflictError,
    ConsentError,
    InputError,
    QueryError,
    ServerError,
    TopicError,
    UnknownTopicError,
)

__all__ = [
    "AmbiguousKindError",
    "AmbiguousTopicError",
    "BusyError",
    "ClewError",
    "ConflictError",
    "ConsentError",
    "Graph",
    "InputError",
    "QueryError",
    "ServerError",
    "TopicError",
    "UnknownTopicError",
    "open",
]
