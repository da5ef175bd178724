"""Visual OntoBridge's result: a resource described by an ontology's classes and triples."""

import io
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache

import pyoxigraph

from clew.cypher import annotations as stored
from clew.errors import ConflictError, InputError, advice, check_range
from clew.index.ontology import Ontology, ontology_of
from clew.index.triples import ready_rdf_source
from clew.index.workspace import Workspace
from clew.loaders.rdf.writing import write
from clew.records import key_of
from clew.results.ontology import Annotation, Annotations, Term, TermTriple, made_iri
from clew.triples import DCTERMS, RDF, RDFS, Literal, Triple, local_name

MAX_PARTS = 200
_LONGEST_NAME = 500


def annotate(
    workspace: Workspace,
    name: str,
    classes: Sequence[str],
    triples: Iterable[Sequence[str]],
    description: str,
    iri: str | None,
    source: str | None,
    save: bool,
    replace: bool,
    edit: str | None,
) -> Annotation:
    name = " ".join(name.split())
    check_range("The length of the resource's name", len(name), 1, _LONGEST_NAME)
    iri = _checked_iri((iri or edit or made_iri(name)).strip())
    if edit is None:
        source = ready_rdf_source(workspace.catalog(), source).name
        earlier = next(iter(listed(workspace, source, iri).annotations), None)
    else:
        earlier = _to_edit(workspace, source, edit)
        source = earlier.source
    parts = _Parts(cache(lambda: _ontology(workspace, source)), earlier)
    terms = {term.iri: term for term in map(parts.term, classes)}
    chosen = tuple(terms[each] for each in sorted(terms))
    said = tuple(map(parts.triple, dict.fromkeys(map(tuple, triples))))
    check_range("The number of classes and triples", len(chosen + said), 1, MAX_PARTS)
    annotation = Annotation(iri, name, description.strip(), source, chosen, said)
    if save:
        loses_nothing = earlier is not None and _stored(earlier) == _stored(annotation)
        replacing = edit or (iri if replace or loses_nothing else None)
        with workspace.writes() as writes:
            is_saved = stored.save(writes, _stored(annotation), replacing)
        if not is_saved:
            remedy = advice("replace it with {replace}", otherwise="replace it")
            raise ConflictError(
                f"{source} already has an annotation of {iri}. Choose another name or IRI, or "
                f"{'remove that one first' if edit else remedy}."
            )
    return annotation


def listed(workspace: Workspace, source: str | None, iri: str | None) -> Annotations:
    found = (_opened(each, names) for each, names in stored.read(workspace.database, source))
    return Annotations(tuple(each for each in found if iri in (None, each.iri)))


def outdated_parts(workspace: Workspace, annotation: Annotation) -> list[Term | TermTriple]:
    ontologies = [s.name for s in workspace.catalog().having("triples") if s.can_answer]
    if annotation.source not in ontologies:
        return [*annotation.classes, *annotation.triples]
    ontology = _ontology(workspace, annotation.source)
    return [
        *(term for term in annotation.classes if not ontology.has_class(term.iri)),
        *(triple for triple in annotation.triples if not ontology.schema.find_triple(*triple.iris)),
    ]


def remove(workspace: Workspace, source: str, iri: str) -> None:
    with workspace.writes() as writes:
        if not stored.delete(writes, source, iri):
            raise InputError(f"There is no annotation of {iri} by {source!r}.")


def to_turtle(annotations: Sequence[Annotation]) -> str:
    said = (t for n, each in enumerate(annotations) for t in _as_rdf(each, f"_:a{n}t"))
    file = io.BytesIO()
    write(said, file, "turtle", {"dcterms": DCTERMS, "rdf": RDF, "rdfs": RDFS})
    return file.getvalue().decode()


def _ontology(workspace: Workspace, source: str | None) -> Ontology:
    name = ready_rdf_source(workspace.catalog(), source).name
    return ontology_of(workspace.snapshot([name]).indexes[0])


def _to_edit(workspace: Workspace, source: str | None, iri: str) -> Annotation:
    found = listed(workspace, source, iri).annotations
    if not found:
        raise InputError(f"There is no saved annotation of {iri[:200]} to edit.")
    if len(found) > 1:
        names = ", ".join(each.source for each in found)
        raise InputError(f"Several ontologies describe {iri}. Give one as the source: {names}.")
    return found[0]


class _Parts:
    """Classes and triples by their IRIs: an earlier annotation's, or else the ontology's."""

    def __init__(self, ontology: Callable[[], Ontology], earlier: Annotation | None) -> None:
        self._ontology = ontology
        self._classes = {term.iri: term for term in earlier.classes} if earlier else {}
        self._triples: dict[tuple[str, ...], TermTriple] = (
            {triple.iris: triple for triple in earlier.triples} if earlier else {}
        )

    def term(self, text: str) -> Term:
        if text in self._classes:
            return self._classes[text]
        ontology = self._ontology()
        return ontology.term(ontology.find_class(text))

    def triple(self, iris: tuple[str, ...]) -> TermTriple:
        if iris in self._triples:
            return self._triples[iris]
        ontology = self._ontology()
        entities = ontology.schema.find_triple(*iris) if len(iris) == 3 else None
        if entities is None:
            raise InputError(
                f"{' '.join(iris)[:300]} is no triple of {ontology.name}. Give the IRIs of a "
                "domain, a relation and a range that the ontology allows together."
            )
        return TermTriple(*map(ontology.term, entities))


def _stored(annotation: Annotation) -> stored.StoredAnnotation:
    return stored.StoredAnnotation(
        annotation.iri,
        annotation.name,
        annotation.description,
        annotation.source,
        classes=[term.iri for term in annotation.classes],
        triples=[triple.iris for triple in annotation.triples],
    )


def _checked_iri(iri: str) -> str:
    try:
        return pyoxigraph.NamedNode(iri).value
    except ValueError as error:
        raise InputError(f"{iri[:200]!r} is no absolute IRI: {error}.") from error


def _opened(saved: stored.StoredAnnotation, names: dict[str, str]) -> Annotation:
    """It needs no index, so an annotation can be read after its ontology has changed or gone."""

    def term(iri: str, type_: str = "Class") -> Term:
        name = names.get(iri) or local_name(iri)
        return Term(name, key_of(saved.ontology, iri), type_, saved.ontology, iri)

    triples = (TermTriple(term(d), term(r, "Property"), term(g)) for d, r, g in saved.triples)
    return Annotation(
        saved.iri,
        saved.name,
        saved.description,
        saved.ontology,
        tuple(map(term, saved.classes)),
        tuple(triples),
    )


def _as_rdf(annotation: Annotation, blank: str) -> Iterator[Triple]:
    """The resource is no instance of the classes, which may well be disjoint."""
    resource = annotation.iri
    yield Triple(resource, RDFS + "label", Literal(annotation.name))
    if annotation.description:
        yield Triple(resource, DCTERMS + "description", Literal(annotation.description))
    yield from (Triple(resource, DCTERMS + "subject", term.iri) for term in annotation.classes)
    nodes = {f"{blank}{number}": triple for number, triple in enumerate(annotation.triples)}
    yield from (Triple(resource, DCTERMS + "references", node) for node in nodes)
    for node, triple in nodes.items():
        yield Triple(node, RDF + "type", RDF + "Statement")
        for role, iri in zip(("subject", "predicate", "object"), triple.iris, strict=True):
            yield Triple(node, RDF + role, iri)
