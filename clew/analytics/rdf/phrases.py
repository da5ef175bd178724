"""How a predicate reads in a hop, along it and against it, and whether chains follow it."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from clew.analytics.rdf.axioms import SCHEMA_ORG
from clew.analytics.structure import Relation
from clew.triples import (
    DC,
    DCTERMS,
    FOAF,
    KNOWN_LABELS,
    OBO,
    OBO_IN_OWL,
    OWL,
    PROV,
    RDF,
    RDFS,
    SKOS,
    SKOSXL,
    STANDARD,
    is_code,
    local_name,
    split_identifier,
)

_SCHEMA = {
    "domainIncludes": ("has in its domain", "is in the domain of"),
    "rangeIncludes": ("has in its range", "is in the range of"),
    "inverseOf": ("is the inverse of", "is the inverse of"),
}
FOLLOWED = {
    RDF + "type": ("is a", "has the instance"),
    RDFS + "subClassOf": ("is a subclass of", "has the subclass"),
    RDFS + "subPropertyOf": ("is a subproperty of", "has the subproperty"),
    RDFS + "domain": ("has the domain", "is the domain of"),
    RDFS + "range": ("has the range", "is the range of"),
    RDFS + "member": ("has the member", "is a member of"),
    OWL + "equivalentClass": ("is equivalent to", "is equivalent to"),
    OWL + "equivalentProperty": ("is equivalent to", "is equivalent to"),
    OWL + "sameAs": ("is the same as", "is the same as"),
    OWL + "inverseOf": _SCHEMA["inverseOf"],
    OWL + "unionOf": ("has the subclass", "is a subclass of"),
    OWL + "oneOf": ("has the member", "is a member of"),
    SKOS + "broader": ("is narrower than", "is broader than"),
    SKOS + "narrower": ("is broader than", "is narrower than"),
    SKOS + "broaderTransitive": ("is narrower than", "is broader than"),
    SKOS + "narrowerTransitive": ("is broader than", "is narrower than"),
    SKOS + "related": ("is related to", "is related to"),
    SKOS + "semanticRelation": ("is related to", "is related to"),
    SKOS + "exactMatch": ("matches exactly", "matches exactly"),
    SKOS + "closeMatch": ("matches closely", "matches closely"),
    SKOS + "relatedMatch": ("has the related match", "has the related match"),
    SKOS + "broadMatch": ("has the broader match", "has the narrower match"),
    SKOS + "narrowMatch": ("has the narrower match", "has the broader match"),
    SKOS + "member": ("has the member", "is a member of"),
} | {space + name: pair for name, pair in _SCHEMA.items() for space in SCHEMA_ORG}
"""The standard predicates that say something about the subject matter."""

STANDARD_PHRASES = FOLLOWED | {
    OWL + "disjointWith": ("is disjoint with", "is disjoint with"),
    OWL + "propertyDisjointWith": ("is disjoint with", "is disjoint with"),
    OWL + "complementOf": ("is the complement of", "is the complement of"),
    OWL + "differentFrom": ("is different from", "is different from"),
    RDFS + "seeAlso": ("see also", "is referred to by"),
}

_VERBS = """
    buys:bought causes:caused cites:cited drives:driven eats:eaten employs:employed
    enables:enabled feeds:fed follows:followed holds:held inhibits:inhibited knows:known
    leads:led likes:liked loves:loved makes:made owns:owned plays:played sells:sold
    shows:shown teaches:taught treats:treated uses:used writes:written wrote:written"""
_PARTICIPLES = dict(pair.split(":") for pair in _VERBS.split())
_REGULAR_VERB = re.compile(r"[a-z]+(ulate|erate|ivate|ize|duce|clude|cede|quire|olve|tain|fect)s")
_PREPOSITION = re.compile(r".* (in|on|at|to|for|from|with|by|into|as|than|after|before|during)")

_BOOKKEEPING = (
    *STANDARD,
    SKOSXL,
    OBO_IN_OWL,
    # OBO's editors, sources, curation states, trackers and replacements.
    *(OBO + name for name in ("IAO_000011", "IAO_000023", "IAO_0000412", "IAO_01", "OMO_")),
    *(
        space + name
        for space in (DC, DCTERMS)
        for name in ("rights", "source", "format", "language")
    ),
    *(DCTERMS + name for name in ("license", "conformsTo", "accessRights")),
    *(FOAF + name for name in ("depiction", "thumbnail", "homepage", "page", "isPrimaryTopicOf")),
    PROV + "wasDerivedFrom",
    "http://wikiba.se/ontology",
    "http://rdfs.org/ns/void#",
    "http://purl.org/vocab/vann/",
    "http://www.w3.org/2003/06/sw-vocab-status/",
    "http://dbpedia.org/ontology/wikiPage",
    "http://dbpedia.org/property/wikiPage",
)
"""How the IRIs of predicates about the record, not the thing, start."""

_ATTRIBUTIONS = (DC, DCTERMS, PROV, *SCHEMA_ORG)
_DENIAL = re.compile(
    r"\b(not|never|no|cannot|lacks?|without|absent|excludes?|disjoint|different from)\b", re.I
)


def label_of(name: str) -> str:
    """`hasTopping` reads "has topping". A label of several words stays as it is."""
    if " " in name:
        return name
    words = split_identifier(name)
    return " ".join(word.lower() if word[1:].islower() else word for word in words) or name


def inverse_of(label: str) -> str | None:
    """A label read backwards, where English grammar gives a safe way."""
    first, last = label.partition(" ")[0], label.rpartition(" ")[2]
    if _PREPOSITION.fullmatch(label):
        return None
    if found := re.fullmatch(r"has (?:an? |the )?(.+)(?<! of)", label):
        return f"is {found[1]} of"
    if found := re.fullmatch(r"(?:is (?:an? |the )?)?(\w+(?: \w+)?) of", label):
        is_noun = not re.search(r"(ed|[^s]s|able|made)$", found[1]) and first != "has"
        return f"has {found[1]}" if is_noun else None
    if label in _PARTICIPLES:
        return f"is {_PARTICIPLES[label]} by"
    if _REGULAR_VERB.fullmatch(label):
        return f"is {label.removesuffix('s').removesuffix('e')}ed by"
    words = label.split()
    is_verb = any(re.search(r"(ed|[^sui]s)$", word) for word in words) or last == "of"
    is_noun = not is_verb and first not in ("is", "in", "was", "can", "never", "not")
    article = "an" if label.startswith(tuple("aeio")) else "a"
    return f"is {article} {label} of" if is_noun and len(words) <= 3 else None


@dataclass(frozen=True)
class PredicateWording:
    """What a source says about its predicates."""

    name_of: Callable[[str], str | None]
    inverses: Mapping[str, str]
    """A symmetric predicate is its own."""
    left_out: frozenset[str]
    """Annotation properties and deprecated ones."""

    def label(self, predicate: str) -> str:
        if predicate in STANDARD_PHRASES:
            return STANDARD_PHRASES[predicate][0]
        name = None if predicate.startswith(STANDARD) else self.name_of(predicate)
        name = name or KNOWN_LABELS.get(predicate) or local_name(predicate)
        return name if is_code(name) else label_of(name)

    def is_step(self, predicate: str) -> bool:
        if predicate in FOLLOWED:
            return True
        is_left_out = predicate.startswith(_BOOKKEEPING) or predicate in self.left_out
        return not is_left_out and not _DENIAL.search(self.label(predicate))

    def relation(self, type_: str, predicate: str, quantifier: str = "") -> Relation:
        label = self.label(predicate)
        inverse: str | None
        if quantifier == "includes":
            label, inverse = FOLLOWED[f"https://schema.org/{local_name(predicate)}Includes"]
        elif quantifier not in ("", "value"):
            # That every cell has some part X does not make every X part of a cell.
            label, inverse = f"{label} {quantifier}", None
        elif predicate in STANDARD_PHRASES:
            inverse = STANDARD_PHRASES[predicate][1]
        elif predicate in self.inverses:
            inverse = self.label(self.inverses[predicate])
        else:
            inverse = inverse_of(label)
        return Relation(type_, label, inverse, self.is_step(predicate))


def is_attribution(predicate: str) -> bool:
    """A book's `dc:creator` is a fact about it; a class's only says who typed it in."""
    return predicate.startswith(_ATTRIBUTIONS) and predicate not in FOLLOWED
