"""rdflib graphs, in and out."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

import pyoxigraph as ox
import rdflib
from rdflib.graph import DATASET_DEFAULT_GRAPH_ID

from clew.errors import InputError
from clew.triples import Literal, Statement, Triple, is_blank


def statements_of(
    graphs: Iterable[rdflib.Graph], blank_id: Callable[[str], str]
) -> Iterator[Statement]:
    def node(term: Any) -> str:
        return blank_id(str(term)) if isinstance(term, rdflib.BNode) else _iri(term)

    for graph in graphs:
        for part, name in _named_parts(graph, node):
            for subject, predicate, term in part:
                value = _literal(term) if isinstance(term, rdflib.Literal) else node(term)
                yield node(subject), _iri(predicate), value, name


def _named_parts(graph: rdflib.Graph, node: Callable[[Any], str]) -> list[tuple[rdflib.Graph, str]]:
    if not isinstance(graph, rdflib.ConjunctiveGraph):
        return [(graph, "")]
    is_dataset = isinstance(graph, rdflib.Dataset)
    default = DATASET_DEFAULT_GRAPH_ID if is_dataset else graph.default_context.identifier
    parts = graph.store.contexts()
    return [(part, "" if part.identifier == default else node(part.identifier)) for part in parts]


def _literal(term: rdflib.Literal) -> Literal:
    try:
        term.encode()
    except UnicodeError as error:
        raise InputError(f"The graph's literal {str(term)!a} is not valid Unicode.") from error
    return Literal(str(term), term.language or "", _iri(term.datatype) if term.datatype else "")


def _iri(term: Any) -> str:
    if not isinstance(term, rdflib.URIRef):
        raise InputError(f"The graph has {term!r} where RDF needs an IRI.")
    try:
        return ox.NamedNode(str(term)).value
    except ValueError as error:
        raise InputError(f"The graph's IRI {str(term)!r} is not valid: {error}.") from error


def to_graph(triples: Iterable[Triple], prefixes: dict[str, str], named: bool) -> rdflib.Graph:
    """A `Dataset` if there are `named` graphs."""
    graph = rdflib.Dataset() if named else rdflib.Graph()
    for prefix, namespace in prefixes.items():
        graph.bind(prefix, namespace)
    for subject, predicate, term, name in triples:
        row: Any = (_term(subject), _term(predicate), _term(term))
        if name:
            row += (_term(name),)
        graph.add(row)
    return graph


def _term(term: str | Literal) -> rdflib.term.Identifier:
    if isinstance(term, str):
        return rdflib.BNode(term[2:]) if is_blank(term) else rdflib.URIRef(term)
    if "--" in term.language:
        raise InputError(
            f"rdflib cannot hold the text direction in @{term.language}. Export a file."
        )
    return rdflib.Literal(term.form, term.language or None, term.datatype or None, normalize=False)
