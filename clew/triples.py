"""RDF's terms as plain values, and the vocabularies that clew knows."""

import re
from collections.abc import Mapping
from typing import NamedTuple
from urllib.parse import unquote

import msgspec

RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
RDFS = "http://www.w3.org/2000/01/rdf-schema#"
OWL = "http://www.w3.org/2002/07/owl#"
XSD = "http://www.w3.org/2001/XMLSchema#"
SKOS = "http://www.w3.org/2004/02/skos/core#"
SKOSXL = "http://www.w3.org/2008/05/skos-xl#"
DC = "http://purl.org/dc/elements/1.1/"
DCTERMS = "http://purl.org/dc/terms/"
FOAF = "http://xmlns.com/foaf/0.1/"
PROV = "http://www.w3.org/ns/prov#"
OBO = "http://purl.obolibrary.org/obo/"
OBO_IN_OWL = "http://www.geneontology.org/formats/oboInOwl#"
MESH = "http://id.nlm.nih.gov/mesh/vocab#"

STANDARD_PREFIXES = {"rdf": RDF, "rdfs": RDFS, "owl": OWL, "xsd": XSD, "skos": SKOS}
STANDARD = tuple(STANDARD_PREFIXES.values())
"""The namespaces in which ontologies are written, as opposed to what they are about."""

PREFIXES = STANDARD_PREFIXES | {
    "skosxl": SKOSXL,
    "dc": DC,
    "dcterms": DCTERMS,
    "foaf": FOAF,
    "prov": PROV,
    "obo": OBO,
    "oboInOwl": OBO_IN_OWL,
    "meshv": MESH,
}

KNOWN_LABELS = {
    OBO + "BFO_0000050": "part of",
    OBO + "BFO_0000051": "has part",
    OBO + "IAO_0000115": "definition",
}
"""Terms that OBO files use without describing them."""

_CODE = re.compile(r"\d{3}|^[A-Za-z]?[_-]?\d*$")
_WORD_BREAK = re.compile(r"(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})|[_\s]+")


class Literal(msgspec.Struct, frozen=True, order=True, array_like=True, gc=False):
    form: str
    """The lexical form, exactly as written."""
    language: str = ""
    datatype: str = ""
    """Empty for plain text, with or without a language."""


class Triple(NamedTuple):
    """A term that is a `str` is an IRI, or a blank node if it starts with `_:`."""

    subject: str
    predicate: str
    object: str | Literal
    graph: str = ""
    """Empty for the default graph."""


Statement = tuple[str, str, str | Literal, str]
"""A `Triple` as a bare tuple, which is quicker to make."""


def is_blank(term: str) -> bool:
    return term.startswith("_:")


def local_name(iri: str) -> str:
    """The last part of an IRI, with its percent escapes undone."""
    return unquote(iri.rstrip("/#:")[len(namespace_of(iri)) :])


def is_code(name: str) -> bool:
    """Whether a local name is an identifier, such as `BFO_0000050`, that tells a reader nothing."""
    return _CODE.search(name) is not None


def split_identifier(name: str) -> list[str]:
    """`hasISBNNumber` gives has, ISBN and Number."""
    return [word for word in _WORD_BREAK.split(name) if word]


def namespace_of(iri: str) -> str:
    """What comes before the local name."""
    stem = iri.rstrip("/#:")
    return stem[: max(stem.rfind("/"), stem.rfind("#"), stem.rfind(":")) + 1]


def abbreviated(iri: str, prefixes: Mapping[str, str]) -> str:
    """`rdfs:label`, or the IRI in angle brackets if no prefix fits."""
    fitting = [(len(space), prefix) for prefix, space in prefixes.items() if iri.startswith(space)]
    length, prefix = max(fitting, default=(0, ""))
    return f"{prefix}:{iri[length:]}" if length and "/" not in iri[length:] else f"<{iri}>"
