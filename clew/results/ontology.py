"""Answers about ontologies: ranked classes, relations and triples, class trees, annotations."""

from urllib.parse import quote

from msgspec.structs import force_setattr

from clew.results.base import ListResult, Result, Table
from clew.results.concepts import Concept


class Term(Concept, frozen=True):
    """A class, a SKOS concept, a relation, or another end of a triple, such as a datatype."""

    iri: str
    label: str = ""
    """What people read: the name, with a prefix if the ontology has another term of that name."""

    def __post_init__(self) -> None:
        force_setattr(self, "label", self.label or self.name)


class RankedTerm(Term, frozen=True, kw_only=True):
    score: float
    why: str
    definition: str


class TermTriple(Result, frozen=True):
    domain: Term
    relation: Term
    range: Term

    @property
    def text(self) -> str:
        return f"{self.domain.label} – {self.relation.label} – {self.range.label}"

    @property
    def iris(self) -> tuple[str, str, str]:
        return self.domain.iri, self.relation.iri, self.range.iri


class RankedTermTriple(TermTriple, frozen=True):
    score: float
    why: str
    axiom: str
    """What the ontology says, from which the triple follows."""


class OntologyMatches(ListResult, frozen=True, kw_only=True):
    queries: tuple[str, ...]
    method: str
    classes: tuple[RankedTerm, ...]
    relations: tuple[RankedTerm, ...]
    triples: tuple[RankedTermTriple, ...]
    grounded_in: tuple[str, ...]
    """The wikis and corpora that lent their text."""
    reason: str | None
    """Why the lists are empty, if they are."""
    stale: bool

    def table(self) -> Table:
        query = " | ".join(self.queries)
        rows = [
            (query, kind, term.label, term.score, term.why, term.iri, term.source)
            for kind, terms in (("class", self.classes), ("relation", self.relations))
            for term in terms
        ]
        rows += [
            (query, "triple", t.text, t.score, t.why, " ".join(t.iris), t.relation.source)
            for t in self.triples
        ]
        return ("query", "kind", "name", "score", "why", "iri", "source"), rows


class Branch(Term, frozen=True, kw_only=True):
    subclasses: int
    """How many lie directly below it."""


class ClassTree(ListResult, frozen=True, kw_only=True):
    """One level of the hierarchy: the top, or what lies directly below `focus`."""

    source: str
    focus: Term | None
    definition: str
    path: tuple[Term, ...]
    """A shortest way down to a parent of `focus`, from the first top class that is above it."""
    parents: tuple[Term, ...]
    classes: tuple[Branch, ...]
    """By name. At the top, those with the most below them come first."""
    axioms: tuple[str, ...]
    """Those whose domain is `focus` or one of its superclasses, the narrowest first."""
    truncated: bool
    stale: bool

    def table(self) -> Table:
        return ("name", "subclasses", "iri"), [(c.label, c.subclasses, c.iri) for c in self.classes]


class Annotation(Result, frozen=True):
    """A resource, described by the classes and triples of one ontology."""

    iri: str
    name: str
    description: str
    source: str
    classes: tuple[Term, ...]
    triples: tuple[TermTriple, ...]


def made_iri(name: str) -> str:
    """That of an annotated resource that was given none."""
    return f"urn:clew:resource:{quote(' '.join(name.split()), safe='')}"


class Annotations(ListResult, frozen=True):
    annotations: tuple[Annotation, ...]

    def table(self) -> Table:
        rows = [
            (a.name, [c.iri for c in a.classes], [t.iris for t in a.triples], a.iri, a.source)
            for a in self.annotations
        ]
        return ("name", "classes", "triples", "iri", "source"), rows
