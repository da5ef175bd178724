"""When a stored node or relationship is the same thing as one that a load brings.

What a user attached stays with a thing only as long as these rules say that it is the same.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from enum import Enum, auto
from typing import Any

from xxhash import xxh3_64_hexdigest

from clew.records import Edge, Properties, Record

DOI_PREFIX = r"10\.\d{4,9}/"
IRI_SCHEME = r"(?:https?://|urn:)"
"""Patterns for the start of an id that means the same thing in every file."""

_PLACEHOLDERS = ("", "na", "nan", "none", "null", "unknown", "tbd")
_CHECKSUM_LENGTH = 10
_FRACTION = re.compile(r"(?=.{1,17}$)-?(0|[1-9][0-9]*)(\.[0-9]+|(\.[0-9]+)?[eE][+-][0-9]{2})")

Pairs = list[tuple[int, int]]
"""Positions in a list of stored edges and in a list of new ones."""


class Continuity(Enum):
    """How the input that supplied a stored node relates to the input that now has its key."""

    UPDATED = auto()
    """The source holds the node, and is updated or added to."""
    MOVED = auto()
    """The inputs are at other paths, and hold the same data or most of it."""
    RETURNED = auto()
    """They are at the same paths, but the node was retired or most of the data has changed."""
    UNRELATED = auto()


class Identity:
    """The rules for a kind of source whose ids say what a thing is, as a wiki's titles do."""

    derived: frozenset[str] = frozenset()
    """Properties that clew works out. They count as no values of the input."""
    anonymous: frozenset[str] = frozenset()
    """Labels of nodes that are known by their relationships, and are counted as those."""
    edges_come_from_text = False
    """If so, a relationship goes with either of its nodes, and is no loss of its own."""

    def is_same(self, old: Record, new: Record, continuity: Continuity) -> bool:
        """Whether two records with one id describe one thing."""
        return continuity is Continuity.UPDATED or old.labels[0] == new.labels[0]

    def pair_edges(self, stored: Sequence[Edge], new: Sequence[Edge]) -> Pairs:
        """Which of the edges of one type between two nodes are the same."""
        return paired(stored, new, lambda edge: ())

    def is_named_by_input(self, name: str) -> bool:
        """Whether a label or relationship type comes from the input, and can take a prefix."""
        return False

    def edge_values(self, edge: Edge) -> int:
        """How many of the input's values an edge holds."""
        return 0

    def values(self, record: Record) -> dict[str, int]:
        """How many of the input's values each property holds."""
        return {
            name: len(value) if isinstance(value, list) else 1
            for name, value in record.properties.items()
            if name[0] != "_" and name not in self.derived
        }


def paired(stored: Sequence[Edge], new: Sequence[Edge], key: Callable[[Edge], Hashable]) -> Pairs:
    """The edges whose keys are equal, first with first."""
    waiting: dict[Hashable, list[int]] = defaultdict(list)
    for position in reversed(range(len(stored))):
        waiting[key(stored[position])].append(position)
    pairs = []
    for position, edge in enumerate(new):
        if candidates := waiting.get(key(edge)):
            pairs.append((candidates.pop(), position))
    return pairs


def unpaired(
    stored: Sequence[Edge], new: Sequence[Edge], pairs: Pairs
) -> tuple[set[int], set[int]]:
    """The positions in each list that are in no pair."""
    stored_left = set(range(len(stored))) - {i for i, _ in pairs}
    return stored_left, set(range(len(new))) - {j for _, j in pairs}


def is_placeholder(id_: str) -> bool:
    """Whether the cell of an id says that there is none."""
    return "".join(filter(str.isalnum, id_)).lower() in _PLACEHOLDERS


def checksum(name: str, value: Any) -> str:
    """Equal for a number and its text, since one row can turn a whole column into text."""
    is_text = type(value) is str and not value[-1:].isdigit()
    text = f"{name}\0{value if is_text else _canonical(value)}"
    return xxh3_64_hexdigest(text.encode("utf-8", "replace"))[:_CHECKSUM_LENGTH]


def checksums(properties: Properties) -> str:
    """What `_written` holds: a checksum of each value that users see, in order of name."""
    return "".join([checksum(n, properties[n]) for n in sorted(properties) if n[0] != "_"])


def split_checksums(written: str) -> list[str]:
    """A kind of source may keep more in `_written`, after a space."""
    joined = written.partition(" ")[0]
    return [joined[i : i + _CHECKSUM_LENGTH] for i in range(0, len(joined), _CHECKSUM_LENGTH)]


def checksums_by_name(names: Iterable[str], written: str) -> dict[str, str]:
    """`names` are those of the properties that `written` was made from."""
    visible = sorted(name for name in names if name[0] != "_")
    return dict(zip(visible, split_checksums(written), strict=False))


def _canonical(value: Any) -> Any:
    if isinstance(value, str):
        if not _FRACTION.fullmatch(value):
            return value
        value = float(value)
    if isinstance(value, float):
        return int(value) if value.is_integer() else value
    if isinstance(value, list):
        return [_canonical(item) for item in value]
    if isinstance(value, bytes | bytearray):
        return bytes(value)
    # A date that a user has made of a text is an edit.
    return value if isinstance(value, int) else repr(value)
