"""Whether a file is RDF."""

import re
from pathlib import Path

from clew.loaders.files import unpacked_name
from clew.loaders.heads import read_head, xml_root
from clew.triples import RDF

_OWN_SUFFIXES = (".ttl", ".n3", ".trig", ".nt", ".nq", ".rdf", ".rdfs", ".owl", ".jsonld", ".obo")
_COMMENT_LINES = re.compile(r"(?:\s+|[#!].*)*+")
_IRI = r"<[a-z][\w+.-]*:[^>\s]*+>"
_TURTLE = re.compile(
    rf"@?(?:prefix\s+[\w.-]*:|base)\s*<[^>\s]*+>(?:\s*\.|\s*$|\s+(?:prefix|#))"
    rf"|(?:{_IRI}|_:\S++)\s*(?:{_IRI}|a\s)\s*[<\"_\[]"
    rf"|(?:graph\s*)?{_IRI}\s*\{{",
    re.IGNORECASE | re.MULTILINE,
)
OBO_START = re.compile(
    r"format-version:\s*(1\.\d|GO_1)|(?:[\w-]+:.*\s++)*+\[(Term|Typedef)\]\s+id:"
)
_JSON_LD = re.compile(r'[\[\s]*+\{[^{]*?"@(?:context|graph)"\s*:')
_EXPANDED_JSON_LD = re.compile(r'[\[\s]*+\{(?=[^{]*"@id"\s*:).*"https?://[^"]++"\s*:', re.DOTALL)


def is_rdf(path: Path) -> bool:
    """By a suffix that only RDF has, or by a start that no other kind of file has."""
    head = read_head(path)
    root, attributes = xml_root(head)
    if root.lower() == "html":
        return False
    if unpacked_name(path).lower().endswith(_OWN_SUFFIXES):
        return True
    # SVG and RSS declare the namespace too, for their metadata.
    if root.rpartition(":")[2] == "RDF" or (RDF in attributes and ":about" in attributes):
        return True
    start = without_comments(head)
    return any(syntax.match(start) for syntax in (_TURTLE, OBO_START, _JSON_LD, _EXPANDED_JSON_LD))


def without_comments(head: str) -> str:
    """From the first line that is neither empty nor a comment."""
    return _COMMENT_LINES.sub("", head, count=1)
