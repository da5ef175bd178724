"""Which syntax a file is in. Its content decides; its name only chooses among the Turtle family."""

import math
import re
from pathlib import Path

from pyoxigraph import RdfFormat, parse

from clew.errors import InputError
from clew.loaders.files import suffix_of, unpacked_name
from clew.loaders.rdf.recognition import OBO_START, without_comments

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
_XML = re.compile(r"<(\?xml|!--\s|!DOCTYPE\s|[\w.:-]+\s|html>)", re.IGNORECASE)
_JSON = re.compile(r'[\[\s]*\{\s*"')
_OBO = re.compile(r"(format-version|data-version|ontology):\s|\[(Term|Typedef|Instance)\]")
_NODE = r"(?:<[^>\s]*>|_:\S+)"
_TRIPLE = rf'^{_NODE}[ \t]+<[^>\s]*>[ \t]+(?:{_NODE}|"(?:[^"\\\n]|\\.)*+"\S*)'
_QUAD = re.compile(rf"{_TRIPLE}[ \t]+{_NODE} *\.\s*$", re.MULTILINE)
_OTHER_OWL = {
    "OWL functional syntax": re.compile(r"(Prefix|Ontology)\s*\("),
    "OWL Manchester syntax": re.compile(r"(Prefix:\s+[\w-]*:\s*<|Ontology:\s)"),
}


def format_by_name(path: Path) -> str | None:
    return _SUFFIXES.get(suffix_of(path))


def checked_format(name: str, choices: tuple[str, ...]) -> str:
    """A format as a user spells it: `N-Triples`, `nt` and `ntriples` are the same."""
    plain = re.sub(r"[-/ .]", "", name.lower())
    plain = _SUFFIXES.get(f".{plain}", plain)
    if plain not in choices:
        raise InputError(f"There is no format {name!r}. Choose: {', '.join(choices)}.")
    return plain


def rdf_format(path: Path, head: str) -> str:
    start = without_comments(head)
    for syntax, pattern in _OTHER_OWL.items():
        if pattern.match(start):
            raise not_rdf(path, syntax)
    for name, pattern in (("rdfxml", _XML), ("jsonld", _JSON), ("obo", _OBO), ("obo", OBO_START)):
        if pattern.match(start):
            return name
    named = format_by_name(path)
    if named == "jsonld" and not start.startswith(("[", "{")):
        named = None
    if named and named != "rdfxml":
        return named
    if unpacked_name(path).lower().endswith(".obo") and start[:1] not in ("", "@", "<"):
        return "obo"
    if _QUAD.search(head):
        return "nquads"
    # TriG includes Turtle.
    return "ntriples" if _is_ntriples(head) else "trig"


def _is_ntriples(head: str) -> bool:
    """Most lines are triples, and the first that is none is no Turtle either."""
    if 2 * len(re.findall(_TRIPLE, head, re.MULTILINE)) <= head.count("\n"):
        return False
    # Turtle notices a missing full stop one line later.
    return _first_bad_line(head, RdfFormat.TRIG) <= _first_bad_line(head, RdfFormat.N_TRIPLES) + 1


def _first_bad_line(text: str, syntax: RdfFormat) -> float:
    try:
        list(parse(text, syntax, base_iri="file:///"))
    except SyntaxError as error:
        return error.lineno or 0
    return math.inf


def not_rdf(path: Path, syntax: str) -> InputError:
    return InputError(
        f"{path} is in {syntax}, which is not RDF. Convert it with "
        "`robot convert --input FILE --output FILE.ttl`, or save it as Turtle in Protégé."
    )
