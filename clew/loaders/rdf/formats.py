"""Which syntax a file is in. Its content decides; its name only chooses among the Turtle family."""

import re
from pathlib import Path

from pyoxigraph import RdfFormat

from clew.errors import InputError
from clew.loaders.files import unpacked_name

FORMATS = {
    "turtle": RdfFormat.TURTLE,
    "trig": RdfFormat.TRIG,
    "ntriples": RdfFormat.N_TRIPLES,
    "nquads": RdfFormat.N_QUADS,
    "rdfxml": RdfFormat.RDF_XML,
    "jsonld": RdfFormat.JSON_LD,
}
READABLE = (*FORMATS, "obo")

_SUFFIXES = {
    ".ttl": "turtle",
    ".trig": "trig",
    ".nt": "ntriples",
    ".nq": "nquads",
    ".rdf": "rdfxml",
    ".owl": "rdfxml",
    ".xml": "rdfxml",
    ".jsonld": "jsonld",
    ".json": "jsonld",
}
_COMMENT_LINES = re.compile(r"(?:\s+|[#!].*)*+")
_XML = re.compile(r"<(\?xml|!--\s|!DOCTYPE\s|[\w.:-]+\s|html>)", re.IGNORECASE)
_JSON = re.compile(r'[\[\s]*\{\s*"')
_OBO = re.compile(r"(format-version|data-version|ontology):\s|\[(Term|Typedef|Instance)\]")
_NODE = r"(?:<[^>\s]*>|_:\S+)"
_QUAD = re.compile(
    rf'^{_NODE} +<[^>\s]*> +(?:{_NODE}|"(?:[^"\\\n]|\\.)*+"\S*) +{_NODE} *\.\s*$', re.MULTILINE
)
_OTHER_OWL = {
    "OWL functional syntax": re.compile(r"(Prefix|Ontology)\s*\("),
    "OWL Manchester syntax": re.compile(r"(Prefix:\s+[\w-]*:\s*<|Ontology:\s)"),
}


def format_by_name(path: Path) -> str | None:
    return _SUFFIXES.get(Path(unpacked_name(path)).suffix.lower())


def checked_format(name: str, choices: tuple[str, ...]) -> str:
    """A format as a user spells it: `N-Triples`, `nt` and `ntriples` are the same."""
    plain = re.sub(r"[-/ .]", "", name.lower())
    plain = _SUFFIXES.get(f".{plain}", plain)
    if plain not in choices:
        raise InputError(f"There is no format {name!r}. Choose: {', '.join(choices)}.")
    return plain


def format_of(path: Path, head: str) -> str:
    start = _COMMENT_LINES.sub("", head, count=1)
    for syntax, pattern in _OTHER_OWL.items():
        if pattern.match(start):
            raise not_rdf(path, syntax)
    for name, pattern in (("rdfxml", _XML), ("jsonld", _JSON), ("obo", _OBO)):
        if pattern.match(start):
            return name
    named = format_by_name(path)
    if named and named != "rdfxml":
        return named
    # TriG includes Turtle and N-Triples.
    return "nquads" if _QUAD.search(head) else "trig"


def not_rdf(path: Path, syntax: str) -> InputError:
    return InputError(
        f"{path} is in {syntax}, which is not RDF. Convert it with "
        "`robot convert --input FILE --output FILE.ttl`, or save it as Turtle in Protégé."
    )
