"""Writes a line of OBO 1.0, OBO 1.2 or their loose use as OBO 1.4."""

import re
from urllib.parse import quote

from clew.triples import OBO_IN_OWL, RDF, RDFS

IDSPACES = [f"idspace: _oio {OBO_IN_OWL}", f"idspace: _rdf {RDF}", f"idspace: _rdfs {RDFS}"]
"""Lines for the header, which declare the prefixes that mended lines use."""

_SCOPES = ("EXACT", "NARROW", "BROAD", "RELATED")
_SYNONYMS = {"synonym": "RELATED"} | {f"{scope.lower()}_synonym": scope for scope in _SCOPES}
_XREFS = ("xref", "xref_analog", "xref_unknown", "xref_unk")
_RENAMED = {"use_term": "consider", "typeref": "import"}
_TEXTS = ("name", "comment", "created_by")
_NAMES = ("namespace", "default-namespace", "subset")
_IDS = (
    "id", "alt_id", "is_a", "relationship", "intersection_of", "union_of", "equivalent_to",
    "disjoint_from", "instance_of", "replaced_by", "consider", "domain", "range", "inverse_of",
    "transitive_over", "disjoint_over", "holds_over_chain", "equivalent_to_chain", "import",
)  # fmt: skip

_STRING = r'"(?:[^"\\]|\\.)*+"'
_TAGGED = re.compile(r"([A-Za-z][\w.-]*)\s*:\s*(.+)")
_UNCOMMENTED = re.compile(rf'(?:".*"(?=\s*\[))?(?:{_STRING}|\\.|\S|\s++(?!!))*+')
_QUALIFIER = re.compile(rf"\s*+([^\s=,{{}}]++)\s*=\s*({_STRING}|[^,{{}}]*+)\s*,?")
_QUALIFIERS = re.compile(rf"(?<=\s)\{{((?:{_QUALIFIER.pattern})++)\}}$")
_QUOTED = re.compile(r'"(.*?)(?<!\\)"\s*+((?:[\w:.#/-]++\s*+){0,2}+)(?:\[(.*))?')
_LISTED_XREF = re.compile(rf"(?:{_STRING}|\\.|[^,])++")
_XREF = re.compile(rf'((?:[^"\\]|\\.)++)({_STRING})?')
_PROPERTY_VALUE = re.compile(r'(\S+)\s+"(.*)"\s*(\S*)')
_SUBSET = re.compile(r'([^"]++)(".*")')
_ESCAPES = {"n": "\n", "t": "\t", "W": " "}


def mended(line: str) -> str:
    """The line as it was most likely meant. It may still be invalid, and is "" if it has no tag."""
    if not (tagged := _TAGGED.fullmatch(line)):
        return ""
    tag = _RENAMED.get(tagged[1], tagged[1])
    value, qualifiers = _with_qualifiers(tagged[2])
    if tag == "def" or tag in _SYNONYMS:
        clause = _definition_or_synonym(tag, value, qualifiers)
    elif tag in _XREFS:
        clause = _xref(value, qualifiers)
    else:
        clause = _other(tag, value)
    return f"{clause} {{{', '.join(qualifiers)}}}" if qualifiers else clause


def is_empty(line: str) -> bool:
    """Whether it is a tag with no value, which says nothing."""
    return bool(re.fullmatch(r"[\w-]+:\s*(!.*)?", line))


def _with_qualifiers(text: str) -> tuple[str, list[str]]:
    """The value without its comment, and the qualifiers in braces that follow it."""
    value = text[: _UNCOMMENTED.match(text).end()]  # type: ignore[union-attr]
    if not (value.endswith("}") and (found := _QUALIFIERS.search(value))):
        return value, []
    pairs = _QUALIFIER.findall(found[1])
    return value[: found.start()].rstrip(), [f"{key}={_string(text)}" for key, text in pairs]


def _definition_or_synonym(tag: str, value: str, qualifiers: list[str]) -> str:
    """Its references join the qualifiers, which may hold any text and map to the same OWL."""
    found = _QUOTED.fullmatch(value)
    if not found and '"' in value[1:] and value.startswith('"'):
        return ""
    unquoted = value.removeprefix('"').removesuffix("[]").rstrip()
    text, words, references = found.groups("") if found else (unquoted, "", "")
    for reference in _LISTED_XREF.findall(references.removesuffix("]")):
        if (xref := _XREF.match(reference)) and (name := xref[1].strip()):
            qualifiers.append(f"_oio:hasDbXref={_quoted(name)}")
    if tag == "def":
        return f"def: {_quoted(text)} []"
    types = words.split()
    scope = types.pop(0).upper() if types and types[0].upper() in _SCOPES else _SYNONYMS[tag]
    return " ".join(["synonym:", _quoted(text), scope, *types, "[]"])


def _xref(value: str, qualifiers: list[str]) -> str:
    found = _XREF.fullmatch(value)
    if found and found[2]:
        qualifiers.append(f"_rdfs:label={found[2]}")
    return _text_value("_oio:hasDbXref", found[1] if found else value)


def _other(tag: str, value: str) -> str:
    if tag in _TEXTS:
        return f"{tag}: " + re.sub(r"[{}!]", r"\\\g<0>", _quoted(value)[1:-1])
    if tag in _NAMES:
        return f"{tag}: " + _name(value)
    if tag in _IDS:
        return f"{tag}: {value}"
    if tag == "subsetdef" and (found := _SUBSET.fullmatch(value)):
        return f"subsetdef: {_name(found[1])} {found[2]}"
    if tag == "property_value":
        found = _PROPERTY_VALUE.fullmatch(value)
        return _text_value(found[1], _quoted(found[2]), found[3]) if found else ""
    if tag.startswith("is_"):
        return f"{tag}: {value.lower()}"
    # An unknown tag, or a date in a style of its own.
    return _text_value(quote(tag), value)


def _text_value(property_: str, text: str, datatype: str = "") -> str:
    return f"property_value: {property_} {_string(text)} {datatype or 'xsd:string'}"


def _name(text: str) -> str:
    return "_".join(text.split())


def _string(text: str) -> str:
    """The text in quotation marks, unless it has them."""
    text = text.strip()
    return text if re.fullmatch(_STRING, text) else _quoted(text)


def _quoted(text: str) -> str:
    plain = re.sub(r"\\(.)", lambda escape: _ESCAPES.get(escape[1], escape[1]), text)
    return '"' + re.sub(r'["\\]', r"\\\g<0>", plain).replace("\n", r"\n") + '"'
