"""The hops that OWL class expressions entail, and those expressions in Manchester syntax.

A hop is made only where the axiom asserts it. Nothing under a complement is one, nor is one
alternative of `some (A or B)`, nor a cardinality that allows none.
"""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from clew.triples import OWL, RDF, RDFS, Literal, Triple, is_blank

SUBCLASS, EQUIVALENT, TYPE = RDFS + "subClassOf", OWL + "equivalentClass", RDF + "type"
AND, OR, ONE_OF = OWL + "intersectionOf", OWL + "unionOf", OWL + "oneOf"
DOMAIN, RANGE = RDFS + "domain", RDFS + "range"
SCHEMA_ORG = ("http://schema.org/", "https://schema.org/")

KEYWORDS = {
    SUBCLASS: "SubClassOf",
    EQUIVALENT: "EquivalentTo",
    TYPE: "Type",
    DOMAIN: "Domain",
    RANGE: "Range",
} | dict.fromkeys((AND, OR, ONE_OF), "EquivalentTo")
"""The predicates that lead from a named term into an expression."""

QUANTIFIERS = {
    OWL + "someValuesFrom": "some",
    OWL + "allValuesFrom": "only",
    OWL + "hasValue": "value",
}
_CARDINALITIES = {
    OWL + "minCardinality": "min",
    OWL + "minQualifiedCardinality": "min",
    OWL + "maxCardinality": "max",
    OWL + "maxQualifiedCardinality": "max",
    OWL + "cardinality": "exactly",
    OWL + "qualifiedCardinality": "exactly",
}
_JOINERS = {AND: " and ", OR: " or ", ONE_OF: ", "}
_MOST_PIECES = 240
_DEEPEST = 50

Term = str | Literal


class EntailedLink(NamedTuple):
    axiom: Triple
    """The triple that joins the named term to the expression."""
    predicate: str
    quantifier: str
    """Such as `some`, `only` or `min 2`; empty unless the link comes from a restriction."""
    target: str


class Expressions:
    """Takes the triples that lead from named terms to blank nodes, and all those of the latter."""

    def __init__(self, triples: Iterable[Triple]) -> None:
        self._axioms: list[Triple] = []
        self._blanks: dict[Term, dict[str, Term]] = {}
        for triple in triples:
            if is_blank(triple.subject):
                self._blanks.setdefault(triple.subject, {})[triple.predicate] = triple.object
            else:
                self._axioms.append(triple)

    def links(self) -> Iterator[EntailedLink]:
        for axiom in self._axioms:
            for predicate, quantifier, target in dict.fromkeys(self._entailed(axiom)):
                yield EntailedLink(axiom, predicate, quantifier, target)

    def _entailed(self, axiom: Triple) -> Iterator[tuple[str, str, str]]:
        role, top = axiom.predicate, self._top(axiom)
        if role in (DOMAIN, RANGE):
            yield from ((role, "", part) for part in _named(self._parts(top, AND)))
            yield from ((role, "includes", part) for part in _named(self._parts(top, OR)))
            return
        for part in self._parts(top, AND):
            if isinstance(part, str) and not is_blank(part):
                yield TYPE if role == TYPE else SUBCLASS, "", part
            else:
                yield from self._required(self._blanks.get(part, {}))
        if role not in (SUBCLASS, TYPE):
            yield from ((OR, "", part) for part in _named(self._parts(top, OR)))
            yield from ((ONE_OF, "", part) for part in _named(self._list(top.get(ONE_OF))))
        yield from self._required(top)

    def _top(self, axiom: Triple) -> dict[str, Term]:
        if axiom.predicate in _JOINERS:
            return {axiom.predicate: axiom.object}
        return self._blanks.get(axiom.object, {})

    def _required(self, node: dict[str, Term]) -> Iterator[tuple[str, str, str]]:
        predicate = node.get(OWL + "onProperty")
        quantifier, filler = _restriction(node)
        word, _, number = quantifier.partition(" ")
        allows_none = word == "max" or (number and not number.lstrip("+0"))
        if isinstance(predicate, str) and not is_blank(predicate) and filler and not allows_none:
            for target in _named([filler, *self._parts(self._blanks.get(filler, {}), AND)]):
                # Of `exactly 2 (A and B)`, only `min 2 A` follows.
                is_weakened = number and target != filler
                yield predicate, f"min {number}" if is_weakened else quantifier, target

    def _parts(self, node: dict[str, Term], operator: str) -> list[Term]:
        """The operands, with those of nested uses of the same operator."""
        parts = list(self._list(node.get(operator)))
        seen = set(parts)
        for part in parts:
            inner = self._list(self._blanks.get(part, {}).get(operator))
            new = [term for term in inner if term not in seen]
            parts += new
            seen.update(new)
        return parts

    def _list(self, cell: Term | None) -> Iterator[Term]:
        seen = set()
        while cell in self._blanks and cell not in seen:
            seen.add(cell)
            node = self._blanks[cell]
            if RDF + "first" in node:
                yield node[RDF + "first"]
            cell = node.get(RDF + "rest")

    def written(self, axiom: Triple, name: Callable[[str], str]) -> str:
        """The axiom in Manchester syntax, cut short if it is very long."""
        pieces = list(islice(self._pieces(self._top(axiom), name, 0), _MOST_PIECES))
        cut = "…" if len(pieces) == _MOST_PIECES else ""
        return f"{name(axiom.subject)} {KEYWORDS[axiom.predicate]} {''.join(pieces)}{cut}"

    def _pieces(
        self, node: dict[str, Term], name: Callable[[str], str], depth: int
    ) -> Iterator[str]:
        def operand(term: Term | None) -> Iterator[str]:
            if isinstance(term, Literal):
                yield f'"{term.form}"'
            elif term and not is_blank(term):
                yield name(term)
            elif term in self._blanks and depth < _DEEPEST:
                brackets = ("", "") if ONE_OF in self._blanks[term] else "()"
                yield brackets[0]
                yield from self._pieces(self._blanks[term], name, depth + 1)
                yield brackets[1]
            else:
                yield "…"

        if operator := next((operator for operator in _JOINERS if operator in node), None):
            yield "{" if operator == ONE_OF else ""
            for index, part in enumerate(self._list(node[operator])):
                yield _JOINERS[operator] if index else ""
                yield from operand(part)
            yield "}" if operator == ONE_OF else ""
        elif OWL + "onProperty" in node:
            quantifier, filler = _restriction(node)
            yield from operand(node[OWL + "onProperty"])
            yield f" {quantifier} " if filler else f" {quantifier}"
            yield from operand(filler) if filler else ()
        elif OWL + "complementOf" in node:
            yield "not "
            yield from operand(node[OWL + "complementOf"])
        elif OWL + "inverseOf" in node:
            yield "inverse "
            yield from operand(node[OWL + "inverseOf"])
        else:
            yield from operand(node.get(OWL + "onDatatype"))
            yield "[…]" if OWL + "onDatatype" in node else ""


def _restriction(node: dict[str, Term]) -> tuple[str, Term | None]:
    """Its quantifier and its filler."""
    for predicate, word in QUANTIFIERS.items():
        if predicate in node:
            return word, node[predicate]
    for predicate, word in _CARDINALITIES.items():
        if isinstance(number := node.get(predicate), Literal):
            return f"{word} {number.form}", node.get(OWL + "onClass")
    return "Self", None


def _named(terms: Iterable[Term]) -> Iterator[str]:
    return (term for term in terms if isinstance(term, str) and not is_blank(term))
