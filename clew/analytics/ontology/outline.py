"""An ontology's terms, hierarchy and axioms by IRI, as its triples state them."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple, Self

from clew.analytics.rdf.axioms import EQUIVALENT, QUANTIFIERS, SCHEMA_ORG, SUBCLASS, TYPE
from clew.triples import OBO_IN_OWL, OWL, RDF, RDFS, SKOS, STANDARD, Literal, Triple, is_blank

THING, ANY_VALUE = OWL + "Thing", RDFS + "Literal"
RELATED, SUBPROPERTY, INVERSE = SKOS + "related", RDFS + "subPropertyOf", OWL + "inverseOf"

FORMS = ("some", "value", "only", "declared", "stated", "used")
"""How an axiom is given: by a restriction, by a domain and range, in SKOS, or by the data alone."""

_EQUIVALENCES = (EQUIVALENT, OWL + "equivalentProperty")
_DOMAINS = (RDFS + "domain", *(space + "domainIncludes" for space in SCHEMA_ORG))
_RANGES = (RDFS + "range", *(space + "rangeIncludes" for space in SCHEMA_ORG))
_SUPERSEDED = tuple(space + "supersededBy" for space in SCHEMA_ORG)
_FILLERS = QUANTIFIERS | {OWL + "onClass": "some", OWL + "onDataRange": "some"}
_AT_LEAST = (OWL + "minQualifiedCardinality", OWL + "qualifiedCardinality")
_PROPERTY_KINDS = """Object Datatype Functional InverseFunctional Transitive Symmetric Asymmetric
    Reflexive Irreflexive"""
_PROPERTY_TYPES = [RDF + "Property"] + [f"{OWL}{kind}Property" for kind in _PROPERTY_KINDS.split()]
_INSTANCE_TYPES = (THING, OWL + "NamedIndividual", RDFS + "Resource")
_STRUCTURAL = (*STANDARD, *_DOMAINS, *_RANGES, *_SUPERSEDED)
_DEEPEST_EXPRESSION = 20

Pair = tuple[str, str]


class Axiom(NamedTuple):
    """The relation may join any class of `domain` to any of `range`."""

    domain: tuple[str, ...]
    relation: str
    range: tuple[str, ...]
    form: str


class Statements:
    """The triples that shape an ontology. Of instance data it keeps only the types."""

    def __init__(self, triples: Iterable[Triple]) -> None:
        self._objects: dict[str, dict[str, list[str]]] = defaultdict(dict)
        self.deprecated: set[str] = set()
        self._required: set[str] = set()
        for subject, predicate, term, _ in triples:
            if not isinstance(term, Literal):
                if predicate.startswith(_STRUCTURAL):
                    self._objects[predicate].setdefault(subject, []).append(term)
            elif predicate.endswith("deprecated") and term.form.strip() in ("true", "1"):
                self.deprecated.add(subject)
            elif predicate in _AT_LEAST and term.form.strip().strip("+0"):
                self._required.add(subject)
        for relation, inverse in list(self.pairs(INVERSE)):
            self._objects[INVERSE].setdefault(inverse, []).append(relation)
        self.deprecated |= self.typed(OWL + "DeprecatedClass", OWL + "DeprecatedProperty")
        self.deprecated |= {old for old, _ in self.pairs(*_SUPERSEDED)}
        for child, parent in self.pairs(SUBCLASS, SUBPROPERTY):
            if parent.startswith(OBO_IN_OWL + "Obsolete"):
                self.deprecated |= {child, parent}

    def objects(self, subject: str, *predicates: str) -> list[str]:
        return [term for each in predicates for term in self._objects[each].get(subject, ())]

    def pairs(self, *predicates: str) -> Iterator[Pair]:
        for predicate in predicates:
            for subject, terms in self._objects[predicate].items():
                yield from ((subject, term) for term in terms)

    def typed(self, *types: str) -> set[str]:
        return {subject for subject, type_ in self.pairs(TYPE) if type_ in types}

    def is_term(self, term: str) -> bool:
        """Whether it belongs to the ontology's own, current vocabulary."""
        return not (is_blank(term) or term.startswith(STANDARD) or term in self.deprecated)

    def classes_of(self, term: str) -> list[str]:
        """Those of an instance. What describes the ontology itself or its terms is no data."""
        types = self.objects(term, TYPE)
        is_data = all(t in _INSTANCE_TYPES or not t.startswith(STANDARD) for t in types)
        return list(filter(self.is_term, types)) if is_data else []

    def properties(self) -> set[str]:
        """Without annotation properties, which describe the ontology and not its subject."""
        found = self.typed(*_PROPERTY_TYPES) | {p for p, _ in self.pairs(*_DOMAINS, *_RANGES)}
        found |= {p for _, p in self.pairs(OWL + "onProperty")}
        found.update(*self.pairs(SUBPROPERTY, INVERSE))
        return set(filter(self.is_term, found - self.typed(OWL + "AnnotationProperty")))

    def subclasses(self) -> Iterator[Pair]:
        """Each child and parent, in RDFS, OWL definitions and SKOS."""
        yield from self.pairs(SUBCLASS, SKOS + "broader")
        yield from ((child, parent) for parent, child in self.pairs(SKOS + "narrower"))
        yield from self._conditions()
        for parent, expression in self.pairs(EQUIVALENT):
            yield from ((child, parent) for child in self._listed(expression, "unionOf"))

    def restrictions(self) -> Iterator[Axiom]:
        """A cardinality that allows none, or a complement, is a denial and gives no axiom."""
        for owner, node in self._conditions():
            for relation in self.objects(node, OWL + "onProperty"):
                for predicate, form in _FILLERS.items():
                    if predicate.startswith(OWL + "on") and node not in self._required:
                        continue
                    if fillers := self._named(self.objects(node, predicate)):
                        yield Axiom((owner,), relation, fillers, form)

    def ends(self, relation: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """The domain and the range: its own, or else its inverse's, or else a parent's."""
        return self._end(relation, _DOMAINS, _RANGES), self._end(relation, _RANGES, _DOMAINS)

    def _end(self, relation: str, side: tuple[str, ...], other: tuple[str, ...]) -> tuple[str, ...]:
        queue = [(relation, side, other)]
        for each, near, far in queue:
            if found := self._named(self.objects(each, *near)):
                return found
            onward = [(p, far, near) for p in self.objects(each, INVERSE)]
            onward += [(p, near, far) for p in self.objects(each, SUBPROPERTY)]
            queue += [step for step in onward if step not in queue]
        return ()

    def _conditions(self) -> Iterator[Pair]:
        """Each named class with each part of an expression that all its members satisfy."""
        for owner, expression in self.pairs(SUBCLASS, EQUIVALENT):
            if is_blank(expression) and not is_blank(owner):
                yield from ((owner, part) for part in self._conjuncts(expression))
        for owner, _ in self.pairs(OWL + "intersectionOf"):
            if not is_blank(owner):
                yield from ((owner, part) for part in self._conjuncts(owner)[1:])

    def _conjuncts(self, expression: str) -> list[str]:
        parts = [expression]
        for part in parts:
            if part == expression or is_blank(part):
                parts += [p for p in self._listed(part, "intersectionOf") if p not in parts]
        return parts

    def _named(self, expressions: Iterable[str], depth: int = 0) -> tuple[str, ...]:
        """The named classes that cover the expressions."""
        found: set[str] = set()
        for expression in expressions:
            if not is_blank(expression):
                found.add(expression)
            elif depth < _DEEPEST_EXPRESSION:
                options = [self._named([e], depth + 1) for e in self._listed(expression, "unionOf")]
                # Part of a union would claim more than the ontology does.
                found.update(*(options if all(options) else ()))
                found.update(self._named(self._listed(expression, "intersectionOf"), depth + 1))
                found.update(self._named(self.objects(expression, OWL + "onDatatype"), depth + 1))
        return tuple(sorted(found - self.deprecated))

    def _listed(self, node: str, operator: str) -> list[str]:
        cells, seen = self.objects(node, OWL + operator), set()
        for cell in cells:
            if cell not in seen:
                seen.add(cell)
                cells += self.objects(cell, RDF + "rest")
        return [item for cell in dict.fromkeys(cells) for item in self.objects(cell, RDF + "first")]


class Usage:
    """Between which classes the instance data uses each predicate."""

    _LEAST_SHARE = 0.05

    def __init__(self, statements: Statements) -> None:
        self._statements = statements
        self._seen: dict[str, Counter[Pair]] = defaultdict(Counter)

    def note(self, triple: Triple) -> None:
        subject, predicate, term, _ = triple
        classes_of = self._statements.classes_of
        if predicate.startswith(STANDARD) or not (domains := classes_of(subject)):
            return
        ranges = [term.datatype or ANY_VALUE] if isinstance(term, Literal) else classes_of(term)
        self._seen[predicate].update((d, r) for d in domains for r in ranges or [THING])

    def axioms(self) -> Iterator[Axiom]:
        for relation, seen in self._seen.items():
            least = self._LEAST_SHARE * max(seen.values())
            yield from (Axiom((d,), relation, (r,), "used") for d, r in seen if seen[d, r] >= least)


@dataclass(frozen=True)
class Outline:
    classes: set[str]
    """With the SKOS concepts."""
    relations: set[str]
    subclasses: list[Pair]
    subrelations: list[Pair]
    equivalents: list[Pair]
    """Either term may lie outside the ontology."""
    inverses: list[Pair]
    axioms: list[Axiom]
    described: Counter[str]
    """How many literals each term has. An equivalent or a superproperty counts as two."""
    used: Counter[str]
    """How many triples it is the object of."""

    @classmethod
    def read(cls, triples: Callable[[], Iterable[Triple]]) -> Self:
        """Read the triples twice: the second time, the type of every instance is known."""
        statements = Statements(triples())
        usage, described, used = Usage(statements), Counter[str](), Counter[str]()
        for triple in triples():
            usage.note(triple)
            if isinstance(triple.object, str):
                used[triple.object] += 1
                if triple.predicate in _EQUIVALENCES or triple.predicate == SUBPROPERTY:
                    described[triple.subject] += 2
            else:
                described[triple.subject] += 1
        axioms = sorted(set(_axioms(statements, usage)))
        subclasses = [(a, b) for a, b in statements.subclasses() if a != b]
        classes = _classes(statements, subclasses, axioms)
        relations = {axiom.relation for axiom in axioms}
        return cls(
            classes,
            relations,
            _within(subclasses, classes),
            _within(statements.pairs(SUBPROPERTY), relations),
            sorted(statements.pairs(*_EQUIVALENCES)),
            _within(statements.pairs(INVERSE), relations),
            axioms,
            described,
            used,
        )

    @property
    def values(self) -> set[str]:
        """Ends of axioms that are no classes to propose: datatypes, individuals and owl:Thing."""
        return {end for axiom in self.axioms for end in axiom.domain + axiom.range} - self.classes


def _axioms(statements: Statements, usage: Usage) -> Iterator[Axiom]:
    properties = statements.properties()
    ends = {relation: statements.ends(relation) for relation in properties}
    # Usage says nothing new of a relation with both a domain and a range.
    skipped = {relation for relation in properties if all(ends[relation])}
    skipped |= statements.typed(OWL + "AnnotationProperty") | statements.deprecated
    specific = [a for a in usage.axioms() if a.relation not in skipped]
    for axiom in statements.restrictions():
        if axiom.relation in properties and statements.is_term(axiom.domain[0]):
            specific.append(axiom)
    yield from specific
    has_examples = {axiom.relation for axiom in specific}
    has_values = statements.typed(OWL + "DatatypeProperty")
    for relation, (domain, range_) in ends.items():
        if domain or range_ or relation not in has_examples:
            anything = ANY_VALUE if relation in has_values else THING
            yield Axiom(domain or (THING,), relation, range_ or (anything,), "declared")
    for pair in statements.pairs(RELATED):
        if all(map(statements.is_term, pair)):
            yield Axiom((min(pair),), RELATED, (max(pair),), "stated")


def _classes(statements: Statements, subclasses: list[Pair], axioms: list[Axiom]) -> set[str]:
    """Those that are declared, and those that are only used as one."""
    found = statements.typed(OWL + "Class", RDFS + "Class", SKOS + "Concept")
    found.update(*(statements.classes_of(instance) for instance, _ in statements.pairs(TYPE)))
    found.update(*subclasses)
    found.update(*(axiom.domain for axiom in axioms))
    ranges = {end for axiom in axioms if axiom.form != "value" for end in axiom.range}
    return set(filter(statements.is_term, (found | ranges) - statements.typed(RDFS + "Datatype")))


def _within(pairs: Iterable[Pair], terms: set[str]) -> list[Pair]:
    return sorted({(a, b) for a, b in pairs if a != b and a in terms and b in terms})
