"""Literals as plain properties, and stored nodes back as triples, with any edits from Cypher."""

import math
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from decimal import Decimal
from typing import Any
from urllib.parse import quote

import msgspec

from clew.loaders.rdf.naming import OWN_PROPERTIES
from clew.loaders.rdf.wording import names_something
from clew.records import Properties
from clew.triples import RDF, RDFS, STANDARD_PREFIXES, XSD, Literal, Triple

EXACT = "_literals"
"""The property that holds a node's literals as they were read."""

GraphLiteral = tuple[Literal, str]
"""A literal and its graph."""
Plain = str | int | float | bool

NAMES = "_names"
"""The key, in a source's details, of each predicate's name in Cypher."""

DECLARED = "_prefixes"
"""The key of the prefixes that its files declare."""

_USERS_NAMESPACE = "urn:clew:"
_ALWAYS_KNOWN = {"type": RDF + "type"} | {
    name: RDFS + name
    for name in ("subClassOf", "subPropertyOf", "domain", "range", "label", "comment")
}


class Exact(msgspec.Struct, array_like=True, gc=False):
    name: str = ""
    """The node's name as loaded, by which a later change to it shows."""
    literals: dict[str, list[GraphLiteral]] = {}
    """By the name of the plain property."""


encode_exact = msgspec.json.Encoder(order="deterministic").encode
decode_exact = msgspec.json.Decoder(Exact).decode

_INTEGER = re.compile(r"[+-]?[0-9]{1,19}")
_NUMBER = re.compile(r"[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]{1,3})?")
_INTEGER_TYPES = (
    "integer long int short byte positiveInteger negativeInteger nonNegativeInteger "
    "nonPositiveInteger unsignedLong unsignedInt unsignedShort unsignedByte"
)


def _integer(form: str) -> Plain:
    return int(form) if _INTEGER.fullmatch(form) and abs(int(form)) < 2**63 else form


def _double(form: str) -> Plain:
    return float(form) if _NUMBER.fullmatch(form) and math.isfinite(float(form)) else form


def _decimal(form: str) -> Plain:
    value = _double(form)
    return value if value is form or Decimal(repr(value)) == Decimal(form) else form


def _boolean(form: str) -> Plain:
    return {"true": True, "1": True, "false": False, "0": False}.get(form, form)


_READERS: dict[str, Callable[[str], Plain]] = {
    **{XSD + name: _integer for name in _INTEGER_TYPES.split()},
    XSD + "double": _double,
    XSD + "float": _double,
    XSD + "decimal": _decimal,
    XSD + "boolean": _boolean,
}


def plain(literal: Literal) -> Plain:
    """A number or a truth value where that keeps the meaning, else the lexical form."""
    read = _READERS.get(literal.datatype)
    return read(literal.form) if read else literal.form


def plain_property(literals: Sequence[GraphLiteral]) -> Plain | list[Plain]:
    """Several values make a list. Neo4j's lists have one type, so a mixed one holds text."""
    if len(literals) == 1:
        return plain(literals[0][0])
    values = [plain(literal) for literal, _ in literals]
    if len({type(value) for value in values}) > 1:
        values = [literal.form for literal, _ in literals]
    values = list(dict.fromkeys(values))
    return values if len(values) > 1 else values[0]


def current_literals(loaded: Sequence[GraphLiteral], value: Any) -> Iterator[GraphLiteral]:
    """The loaded literals whose values the property still holds, and one for each new value."""
    values = value if isinstance(value, list) else [] if value is None else [value]
    held = {_identity(item): item for item in values}
    matched, replaced = set(), []
    for literal, graph in loaded:
        if found := held.keys() & {_identity(plain(literal)), _identity(literal.form)}:
            matched |= found
            yield literal, graph
        else:
            replaced.append((literal, graph))
    for index, item in enumerate(item for key, item in held.items() if key not in matched):
        model, graph = replaced[index] if index < len(replaced) else (Literal(""), "")
        yield _literal_like(model, item), graph


def _identity(value: Any) -> tuple[type, str]:
    return type(value), str(value)


_TEMPORAL_TYPES = {"Date": "date", "DateTime": "dateTime", "Time": "time", "Duration": "duration"}


def _literal_like(model: Literal, value: Any) -> Literal:
    """A new value keeps the language or datatype of the one that it replaces, if that fits it."""
    if isinstance(value, bool):
        form, datatype = str(value).lower(), "boolean"
    elif isinstance(value, int):
        form, datatype = str(value), "integer"
    elif isinstance(value, float):
        form = {"inf": "INF", "-inf": "-INF", "nan": "NaN"}.get(repr(value), repr(value))
        datatype = "double"
    elif type(value).__name__ in _TEMPORAL_TYPES:
        return Literal(value.iso_format(), "", XSD + _TEMPORAL_TYPES[type(value).__name__])
    elif isinstance(value, bytes | bytearray):
        return Literal(value.hex(), "", XSD + "hexBinary")
    else:
        text = Literal(str(value), model.language, model.datatype)
        is_misfit = model.datatype in _READERS and isinstance(plain(text), str)
        return Literal(text.form) if is_misfit else text
    kept = Literal(form, "", model.datatype)
    fits = plain(kept) == value and isinstance(plain(kept), bool) == isinstance(value, bool)
    return kept if fits else Literal(form, "", XSD + datatype)


def prefixes_of(details: Properties) -> dict[str, str]:
    return {**STANDARD_PREFIXES, **details.get(DECLARED, {})}


class Predicates:
    """The predicate that a relationship type or a property name stands for in one source."""

    def __init__(self, details: Properties) -> None:
        self.iris = _ALWAYS_KNOWN | {name: iri for iri, name in details.get(NAMES, {}).items()}

    def __getitem__(self, name: str) -> str:
        return self.iris.get(name) or _USERS_NAMESPACE + quote(name, safe="")

    def triples(self, rows: Iterable[tuple[str, str | None, str, Any]]) -> Iterator[Triple]:
        """From rows of nodes and relationships, as `clew.cypher.rdf` reads them."""
        for subject, type_, target, about in rows:
            if type_ is None:
                yield from self.literal_triples(subject, about)
            else:
                yield Triple(subject, about[0] or self[type_], target, about[1] or "")

    def literal_triples(self, subject: str, properties: Properties) -> list[Triple]:
        """What a node's properties say now."""
        exact = decode_exact(properties[EXACT]) if EXACT in properties else Exact()
        triples = [
            Triple(subject, self[name], literal, graph)
            for name, value in sorted(properties.items())
            if name not in OWN_PROPERTIES and not name.startswith("_")
            for literal, graph in current_literals(exact.literals.get(name, ()), value)
        ]
        name = properties.get("name")
        if isinstance(name, str) and name != exact.name:
            return list(dict.fromkeys(_renamed(subject, triples, exact.name, name)))
        return triples


def _renamed(subject: str, triples: list[Triple], old: str, new: str) -> Iterator[Triple]:
    """A changed `name` changes the label that it came from, or else adds one."""
    has_label = False
    for triple in triples:
        label = triple.object
        if (
            isinstance(label, Literal)
            and names_something(triple.predicate)
            and " ".join(label.form.split()) in (old, new)
        ):
            triple = triple._replace(object=Literal(new, label.language, label.datatype))
            has_label = True
        yield triple
    if not has_label:
        yield Triple(subject, RDFS + "label", Literal(new))
