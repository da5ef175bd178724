"""Wikibase's RDF, such as Wikidata's: what its predicates stand for, and what is bookkeeping.

A property, `wd:P108`, has the label, and a predicate for each use: `wdt:P108` from an item to a
value, `p:P108` from an item to a statement, `ps:P108` from that to its value, and more.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from clew.loaders.rdf.roles import NO_CONCEPT, PROPERTY
from clew.loaders.rdf.wording import PredicateObject, names_something
from clew.records import Properties
from clew.triples import RDF

WIKIBASE = "http://wikiba.se/ontology#"
ABOUT = "http://schema.org/about"
USES = "_wikibase"
"""The key, in a source's details, of each predicate's `PropertyUse`."""

DIRECT, CLAIM, VALUE = "direct/", "", "statement/"
"""A use goes by the folder that its predicates have under `prop/`."""

DECLARATIONS = {
    WIKIBASE + "directClaim": DIRECT,
    WIKIBASE + "directClaimNormalized": "direct-normalized/",
    WIKIBASE + "claim": CLAIM,
    WIKIBASE + "statementProperty": VALUE,
}
"""From a property to its predicates."""

_PREDICATE = re.compile(r"(.*/)prop/(direct/|direct-normalized/|statement/|)(P\d+)")
_BOOKKEEPING_IRI = re.compile(
    rf"{re.escape(WIKIBASE)}.*|.*/(?:prop/(?:[a-z-]+/){{0,2}}P\d+|entity/statement/[^/]+"
    r"|reference/[0-9a-f]{40}|value/[0-9a-f]{32}|Special:EntityData(?:/.*)?)"
)
_BOOKKEEPING_TYPES = {
    WIKIBASE + name
    for name in (
        "Statement", "BestRank", "Reference", "TimeValue", "QuantityValue", "GlobecoordinateValue",
        "GeoAutoPrecision", "Dump",
    )
}  # fmt: skip
_SITE_GROUP = WIKIBASE + "wikiGroup"
_ENTITY = re.compile(r".*/entity/[A-Z]\d+")

About = Callable[[str], list[PredicateObject]]
"""What the source says of a term."""


class PropertyUse(NamedTuple):
    use: str
    property: str


def property_uses(
    predicates: Iterable[str], declared: Mapping[str, PropertyUse], about: About
) -> dict[str, PropertyUse]:
    """As declared, else as the IRI shows: truthy dumps and extracts may declare nothing."""

    def has_label(iri: str) -> bool:
        return any(names_something(pair[0]) for pair in about(iri))

    uses = {}
    for predicate in sorted(predicates):
        if predicate in declared:
            uses[predicate] = declared[predicate]
        elif found := _PREDICATE.fullmatch(predicate):
            base, use, id_ = found.groups()
            # Some extracts give the label to the direct predicate.
            holders = (f"{base}entity/{id_}", f"{base}prop/{DIRECT}{id_}")
            uses[predicate] = PropertyUse(use, next(filter(has_label, holders), holders[0]))
    # Any vocabulary may have a `prop/P1`.
    return uses if declared or any(use != CLAIM for use, _ in uses.values()) else {}


def stored_uses(details: Properties) -> dict[str, PropertyUse]:
    return {predicate: PropertyUse(*use) for predicate, use in details.get(USES, {}).items()}


class WikibaseTerms:
    """Tells entities from statements, references, values, sitelinks and Wikibase's own terms."""

    def __init__(self, uses: Mapping[str, PropertyUse], about: About) -> None:
        self._properties = {use.property for use in uses.values()}
        self._uses, self._about = uses, about
        values = (predicate for predicate, (use, _) in uses.items() if use == VALUE)
        self._signs = {*values, WIKIBASE + "rank", _SITE_GROUP}

    def roles(self, iri: str, pairs: Iterable[PredicateObject]) -> int:
        if iri in self._properties:
            return PROPERTY
        return NO_CONCEPT if self._is_bookkeeping(iri, pairs) else 0

    def _is_bookkeeping(self, iri: str, pairs: Iterable[PredicateObject]) -> bool:
        if iri in self._uses or _BOOKKEEPING_IRI.fullmatch(iri):
            return True
        return any(
            predicate in self._signs
            or (isinstance(term, str) and self._shows_bookkeeping(iri, predicate, term))
            for predicate, term, _ in pairs
        )

    def _shows_bookkeeping(self, iri: str, predicate: str, term: str) -> bool:
        if predicate == RDF + "type":
            return term in _BOOKKEEPING_TYPES
        # A sitelink is a page of a wiki. Other articles about an item are content.
        if predicate == ABOUT:
            return "/wiki/" in iri and bool(_ENTITY.fullmatch(term))
        is_part = predicate == "http://schema.org/isPartOf"
        return is_part and any(pair[0] == _SITE_GROUP for pair in self._about(term))
