"""A resource's name, aliases and text, from labels in the styles of RDFS, SKOS, OBO and MeSH."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache

from clew.records import Properties
from clew.triples import (
    KNOWN_LABELS,
    MESH,
    OBO,
    SKOSXL,
    STANDARD,
    STANDARD_PREFIXES,
    Literal,
    is_code,
    local_name,
)

# Predicates go by their local names, since many vocabularies have a `name` of their own.
_NAMES = ("prefLabel", "literalForm", "label", "name", "title", "IAO_0000111")
_ALIASES = (
    "altLabel", "hiddenLabel", "alternateName", "alternative", "synonym", "IAO_0000118",
    "hasExactSynonym", "hasRelatedSynonym", "hasNarrowSynonym", "hasBroadSynonym",
)  # fmt: skip
_TEXTS = ("definition", "IAO_0000115", "description", "abstract", "scopeNote", "comment")
_RANKS = {name: rank for rank, name in enumerate((*_NAMES, *_ALIASES, *_TEXTS))}
_FIRST_ALIAS, _FIRST_TEXT = len(_NAMES), len(_NAMES) + len(_ALIASES)

LABEL_LINKS = {
    SKOSXL + "prefLabel": 0,
    SKOSXL + "altLabel": _FIRST_ALIAS,
    SKOSXL + "hiddenLabel": _FIRST_ALIAS,
    **{
        MESH + name: _FIRST_ALIAS
        for name in ("preferredConcept", "concept", "preferredTerm", "term")
    },
}
"""Predicates whose object holds labels of the subject, and the best rank that those can take."""

_FOREIGN = 4
PredicateObject = tuple[str, str | Literal, str]
"""A statement without its subject."""
RankedLiteral = tuple[int, Literal]
"""A literal and the rank of its predicate."""


def rank_of(predicate: str) -> int | None:
    """None unless the predicate gives a name, an alias or text."""
    return _RANKS.get(local_name(predicate))


def names_something(predicate: str) -> bool:
    return local_name(predicate) in _NAMES


def ranked_literals(
    pairs: Iterable[PredicateObject], about: Callable[[str], list[PredicateObject]], depth: int = 2
) -> Iterator[RankedLiteral]:
    for predicate, term, _ in pairs:
        if isinstance(term, Literal):
            if (rank := rank_of(predicate)) is not None:
                yield rank, term
        elif depth and predicate in LABEL_LINKS:
            for rank, literal in ranked_literals(about(term), about, depth - 1):
                yield max(rank, LABEL_LINKS[predicate]), literal


def wording(iri: str, literals: Iterable[RankedLiteral], language: str) -> Properties:
    """The properties `name`, `aliases` and `text`. The order of the literals does not matter."""
    names, aliases, texts = [], set(), []
    for rank, literal in literals:
        form = literal.form.strip()
        if form and rank >= _FIRST_TEXT:
            texts.append((_distance(literal.language, language), rank, form))
        elif form:
            aliases.add(form := " ".join(form.split()))
            if rank < _FIRST_ALIAS:
                names.append((_distance(literal.language, language), rank, form))
    own = _own_name(iri)
    distance, _, name = min(names, default=(_FOREIGN, 0, KNOWN_LABELS.get(iri, own)))
    if distance == _FOREIGN and iri not in KNOWN_LABELS and not is_code(own):
        name = own
    if iri.startswith(OBO) and is_code(own):
        own = own.replace(" ", ":", 1)
    properties: Properties = {"name": name, "aliases": sorted((aliases | {own}) - {name})}
    if texts:
        texts.sort()
        nearest = (form for distance, _, form in texts if distance <= max(texts[0][0], 2))
        properties["text"] = "\n".join(dict.fromkeys(nearest))
    return properties


def _own_name(iri: str) -> str:
    if iri.startswith(STANDARD):
        prefix = next(p for p, space in STANDARD_PREFIXES.items() if iri.startswith(space))
        return f"{prefix}:{local_name(iri)}"
    return local_name(iri).replace("_", " ").strip() or iri


@lru_cache(maxsize=4096)
def _distance(tag: str, wanted: str) -> int:
    """The wanted language, another form of it, no language, English, any other."""
    tag, primary = tag.lower(), tag.lower().partition("-")[0]
    is_neutral = tag in ("", "mul")  # Wikidata's tag for a name that all languages share.
    matches = (
        tag == wanted,
        primary == wanted.partition("-")[0],
        is_neutral,
        primary == "en",
        True,
    )
    return matches.index(True)
