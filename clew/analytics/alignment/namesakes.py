"""The concepts of two sources that go by one name."""

import re
from collections import defaultdict
from collections.abc import Container, Iterator
from typing import NamedTuple

from clew.analytics.structure import Concepts

_TRIMMINGS = re.compile(r"^the (?=\w)| \([^()]*\)$")
_TWO_LETTERS = re.compile(r"[^\W\d].*\w|\w.*[^\W\d]|[\u2e80-\U0003ffff]")
_MOST_BEARERS = 30
"""A name that more concepts of one source bear, such as "untitled", tells nothing."""


class Namesakes(NamedTuple):
    own: int
    other: int
    name: str
    aliases: int
    """For how many of the two it is only an alias."""


def unqualified(name: str) -> str:
    return _TRIMMINGS.sub("", name)


def namesakes(fewer: Concepts, more: Concepts) -> list[Namesakes]:
    """Names count without case, accents, a leading "the" and a qualifier in brackets."""
    own_bearers = _bearers(fewer, None)
    found: dict[tuple[int, int], Namesakes] = {}
    for name, others in _bearers(more, own_bearers).items():
        if max(len(others), len(own_bearers[name])) <= _MOST_BEARERS:
            for own, own_is_alias in _places(fewer, own_bearers[name]):
                for other, is_alias in _places(more, others):
                    pair = Namesakes(own, other, name, own_is_alias + is_alias)
                    known = found.get((own, other), pair)
                    found[own, other] = min(known, pair, key=lambda pair: pair.aliases)
    return sorted(found.values())


def _bearers(concepts: Concepts, wanted: Container[str] | None) -> dict[str, list[int]]:
    """Each name with its entries in the index of names."""
    usable = concepts.is_entity[concepts.lookup.concepts].tolist()
    entries = defaultdict(list)
    for entry, folded in enumerate(concepts.lookup.folded):
        name = unqualified(folded)
        if usable[entry] and (_TWO_LETTERS.search(name) if wanted is None else name in wanted):
            entries[name].append(entry)
    return entries


def _places(concepts: Concepts, entries: list[int]) -> Iterator[tuple[int, bool]]:
    for entry in entries:
        place = int(concepts.lookup.concepts[entry])
        yield place, concepts.lookup.spellings[entry] != concepts.names[place]
