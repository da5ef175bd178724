"""The type and the key of an attached node.

A node's id is no identity, since Neo4j gives it to a new node after a deletion. So a key is made
from a unique property. A node without one gets a temporary key, which ends with any change to it.
"""

import re
from collections.abc import Collection, Mapping, Sequence
from typing import Any

import xxhash

from clew.attachments import Attachment
from clew.records import key_of

UNLABELLED = "Node"

Values = Mapping[str, str | None]
"""A node's properties as text."""

_TEMPORARY = re.compile(r"~\d+-[0-9a-f]{8}$")
_NAME_IN_KEY = 60


def type_of(attachment: Attachment, labels: Collection[str]) -> str | None:
    """None if no type has been chosen for such nodes yet."""
    return next((name for name in attachment.keys if name in (labels or [UNLABELLED])), None)


def lasting_key(source: str, type_: str, values: Sequence[Any]) -> str | None:
    """From the values of the type's key properties. None if one is missing."""
    if not (values and all(values)):
        return None
    key = key_of(source, f"{type_}::{'/'.join(values)}")
    return None if is_temporary(key) else key


def temporary_key(source: str, type_: str, name: str, ending: str) -> str:
    return f"{source}:{type_}::{name[:_NAME_IN_KEY]}{ending}"


def temporary_ending(node_id: int, type_: str, values: Values) -> str:
    content = ascii((node_id, type_, sorted(values.items())))
    return f"~{node_id}-{xxhash.xxh32_hexdigest(content.encode())}"


def is_temporary(key: str) -> bool:
    return "~" in key and bool(_TEMPORARY.search(key))


def has_key(
    attachment: Attachment, key: str, node_id: int, labels: Collection[str], values: Values
) -> bool:
    """Whether a node, as it is now, is the one that was given this key."""
    type_ = type_of(attachment, labels)
    is_chosen = not attachment.labels or any(label in labels for label in attachment.labels)
    if type_ is None or "Clew" in labels or not is_chosen:
        return False
    if is_temporary(key):
        return key.endswith(temporary_ending(node_id, type_, values))
    own = [values.get(name) for name in attachment.keys[type_]]
    return key == lasting_key(attachment.name, type_, own)
