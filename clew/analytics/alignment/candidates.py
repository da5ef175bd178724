"""The concepts of two sources that may be the same: they share an address, or a name.

An address is an IRI, a declared identity, or a Wikipedia article.
"""

import re
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator
from typing import NamedTuple
from urllib.parse import unquote

from clew.analytics.structure import Concepts

_WIKIPEDIA = re.compile(r"https?://([a-z-]+)\.(?:m\.)?wikipedia\.org/wiki/([^#]+)")
_DBPEDIA = re.compile(r"https?://(?:([a-z-]+)\.)?dbpedia\.org/(?:resource|page)/(.+)")

_ARTICLE_OR_QUALIFIER = re.compile(r"^the (?=\w)| \([^()]*\)$")
_TWO_LETTERS = re.compile(r"[^\W\d].*\w|\w.*[^\W\d]|[\u2e80-\U0003ffff]")
_MOST_NAMESAKES = 30
"""A name that more concepts of one source have, such as "untitled", tells nothing."""


class ConceptAddress(NamedTuple):
    row: int
    iri: str
    predicate: str | None = None
    """What declares it, unless it is the concept's own."""


class Article(NamedTuple):
    language: str
    title: str


def article_at(iri: str) -> Article | None:
    """The Wikipedia article that a Wikipedia or DBpedia IRI stands for."""
    if match := _WIKIPEDIA.fullmatch(iri) or _DBPEDIA.fullmatch(iri):
        return Article(match[1] or "en", unquote(match[2]).replace("_", " "))
    return None


def same_addresses(
    smaller: Iterable[ConceptAddress], larger: Iterable[ConceptAddress]
) -> Iterator[tuple[int, int, str]]:
    """The rows of each pair that shares an address, and the reason."""
    known = defaultdict(list)
    for address in smaller:
        known[article_at(address.iri) or address.iri].append(address)
    for other in larger if known else ():
        for own in known.get(article_at(other.iri) or other.iri, ()):
            yield own.row, other.row, _reason(own, other)


def _reason(own: ConceptAddress, other: ConceptAddress) -> str:
    for address in (own, other):
        if address.predicate:
            return f"declared by {address.predicate} {address.iri}"
    if article := article_at(own.iri):
        return f"both stand for the Wikipedia article “{article.title}”"
    return f"both have the IRI {own.iri}"


class Namesakes(NamedTuple):
    own: int
    other: int
    name: str
    aliases: int
    """For how many of the two it is only an alias."""


def unqualified(name: str) -> str:
    return _ARTICLE_OR_QUALIFIER.sub("", name)


def namesakes(smaller: Concepts, larger: Concepts) -> list[Namesakes]:
    """Names count without case, accents, a leading "the" and a qualifier in brackets."""
    own_entries = _entries_by_name(smaller, None)
    found: dict[tuple[int, int], Namesakes] = {}
    for name, others in _entries_by_name(larger, own_entries).items():
        if max(len(others), len(own_entries[name])) <= _MOST_NAMESAKES:
            for own, own_is_alias in _named_rows(smaller, own_entries[name]):
                for other, is_alias in _named_rows(larger, others):
                    pair = Namesakes(own, other, name, own_is_alias + is_alias)
                    known = found.get((own, other), pair)
                    found[own, other] = min(known, pair, key=lambda pair: pair.aliases)
    return sorted(found.values())


def _entries_by_name(concepts: Concepts, wanted: Container[str] | None) -> dict[str, list[int]]:
    """Each name with its entries in the index of names."""
    usable = concepts.is_entity[concepts.lookup.concepts].tolist()
    entries = defaultdict(list)
    for entry, folded in enumerate(concepts.lookup.folded):
        name = unqualified(folded)
        if usable[entry] and (_TWO_LETTERS.search(name) if wanted is None else name in wanted):
            entries[name].append(entry)
    return entries


def _named_rows(concepts: Concepts, entries: list[int]) -> Iterator[tuple[int, bool]]:
    """The concept of each entry, and whether the entry is an alias of it."""
    for entry in entries:
        row = int(concepts.lookup.concepts[entry])
        yield row, concepts.lookup.spellings[entry] != concepts.names[row]
