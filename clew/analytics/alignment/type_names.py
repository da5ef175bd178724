"""Whether the types of two namesakes are the same, as far as the types' names tell."""

from collections.abc import Sequence
from enum import IntEnum
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from clew.analytics.extraction.english import singular, word_set
from clew.analytics.names import fold
from clew.triples import split_identifier

_SYNONYMS = (
    "person people human actor author customer director employee member patient researcher writer",
    "company business corporation firm",
    "team club",
    "city town municipality",
    "country nation",
    "film movie",
    "book novel",
    "album",
    "song track",
    "drug compound chemical medication medicine molecule substance",
    "disease disorder illness",
    "gene",
    "species organism taxon",
)
"""Nothing is of the types of two lines."""
_MEANINGS = {word: line for line, words in enumerate(_SYNONYMS) for word in words.split()}
_GENERIC = word_set("class concept entity individual item node object resource thing vertex")


class Likeness(IntEnum):
    SAME = 0
    SYNONYMS = 1
    UNKNOWN = 2


class ConceptTypes(NamedTuple):
    main: str
    direct: tuple[str, ...]
    broader: tuple[str, ...]


class TypePair(NamedTuple):
    likeness: Likeness
    own: str
    other: str

    @property
    def are_people(self) -> bool:
        return _MEANINGS["person"] in _meanings([self.own, self.other])


@lru_cache(1 << 12)
def type_pair(own: ConceptTypes, other: ConceptTypes) -> TypePair | None:
    """The two types that are most alike. None if the concepts are different kinds of thing."""
    # Two supertypes are not compared, since a film and a book are both works.
    compared = [
        *product(own.direct, other.direct + other.broader),
        *product(own.broader, other.direct),
    ]
    for a, b in compared:
        if type_key(a) and type_key(a) == type_key(b):
            return TypePair(Likeness.SAME, a, b)
    for a, b in compared:
        if _meanings([a]) & _meanings([b]):
            return TypePair(Likeness.SYNONYMS, a, b)
    if _meanings(own.direct) and _meanings(other.direct):
        return None
    return TypePair(Likeness.UNKNOWN, own.main, other.main)


def type_key(type_name: str) -> str:
    """The same for `side_effects` and `SideEffect`. Empty for a type that says nothing."""
    return "".join(_words(type_name))


@lru_cache(1 << 12)
def _words(type_name: str) -> tuple[str, ...]:
    words = tuple(singular(fold(word)) for word in split_identifier(type_name))
    return () if _GENERIC.issuperset(words) else words


def _meanings(type_names: Sequence[str]) -> set[int]:
    """The last word decides: a chemical compound is a compound, and a drug class is no drug."""
    nouns = (noun for name in type_names for noun in _words(name)[-1:])
    return {_MEANINGS[noun] for noun in nouns if noun in _MEANINGS}
