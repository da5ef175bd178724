"""The sources that hold RDF, and their triples."""

from collections.abc import Iterator

from clew.cypher.reader import Reader
from clew.cypher.store import Source
from clew.errors import InputError
from clew.index.catalog import Catalog
from clew.loaders.rdf.stored import Predicates
from clew.triples import Triple


def rdf_source(catalog: Catalog, name: str | None) -> Source:
    """The name can be left out if there is only one."""
    with_triples = [source.name for source in catalog.having("triples")]
    if name is None and len(with_triples) != 1:
        choice = f"Name one of the RDF sources: {', '.join(with_triples)}."
        raise InputError(choice if with_triples else "No RDF is loaded.")
    source = catalog.named(with_triples[0] if name is None else name)
    if source.name not in with_triples:
        raise InputError(f"The source {name!r} is of the kind {source.kind}, not rdf.")
    return source


def ready_rdf_source(catalog: Catalog, name: str | None) -> Source:
    source = rdf_source(catalog, name)
    if source.state != "ready":
        raise InputError(
            f"The source {source.name!r} is still {source.state}, so it is not complete."
        )
    return source


def triples_of(reader: Reader) -> Iterator[Triple]:
    """Stream a source's exact triples as the graph holds them now, subject by subject."""
    return Predicates(reader.source.details).triples(reader.statements())
