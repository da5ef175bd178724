"""What loaders hand to the writer: nodes, each with its outgoing relationships."""

import re
from collections.abc import Sequence
from typing import Any

import msgspec
import xxhash

Properties = dict[str, Any]
"""Values that Neo4j can hold: str, int, float, bool, bytes, or a list of one of the first four.

Never None. A name that starts with an underscore is bookkeeping, hidden from users.
"""

CONCEPT = "Concept"
"""The label of all that can occur in a chain. It comes with `name` and `aliases`."""

BOOKKEEPING = "Bookkeeping"
"""The label of a record that only its loader reads again. It is counted in no report."""

LEDGER_PREFIX = "~ledger/"
"""How the ids of the records start that say which input supplied what."""

RESERVED_PROPERTIES = ("key", "source", "_hash", "_shape", "_id", "_written")
"""Set by the writer on every node, so no record may use them."""

SAME_AS, DIFFERENT_FROM = "SAME_AS", "DIFFERENT_FROM"
"""Relationship types that say whether two concepts are one. No record may use them."""

WRONG_HOP = "WRONG_HOP"
"""The type of a user's verdict that no hop joins two concepts. A record may use it too, since an
edge that was loaded is no verdict."""

HopEnds = tuple[Sequence[str], Sequence[str]]
"""For either end of a hop, the keys of all the concepts that are the same as it."""

RESERVED_LABELS = ("Clew", "Store", "Source", "Retired", "Ignored", CONCEPT, BOOKKEEPING)
"""A user's type with one of these names needs a prefix."""

_UNQUOTABLE = re.compile(r"[`\\\x00]")
_LONGEST_IDENTIFIER = 500
_LONGEST_ID = 1_000


class Edge(msgspec.Struct, frozen=True, array_like=True, gc=False):
    type: str
    target: str
    """The `id` of another record of the same source."""
    properties: Properties = {}
    written: str = ""
    """The checksums of its values as the input had them, if it is known by its values."""


class Record(msgspec.Struct, frozen=True, array_like=True, gc=False):
    id: str
    """Unique within the source and the same in every load. The node's `key` is made from it."""
    labels: tuple[str, ...]
    """The first one is the concept's type."""
    properties: Properties
    edges: Sequence[Edge] = ()


def key_of(source: str, record_id: str) -> str:
    """A node's key. A very long id ends in a digest, since an index entry holds about 8 kB."""
    if len(record_id) > _LONGEST_ID:
        record_id = f"{record_id[:100]}…{xxhash.xxh3_128_hexdigest(record_id.encode())}"
    return f"{source}:{record_id}"


def identifier(name: str) -> str:
    """A user's name for a label, type or property, made safe to write into a query."""
    return _UNQUOTABLE.sub("_", name)[:_LONGEST_IDENTIFIER] or "_"


def is_identifier(name: str) -> bool:
    return identifier(name) == name
