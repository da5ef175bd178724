"""Annotations in Neo4j: `(:Annotation)-[:ANNOTATED_WITH]->(:Class)`."""

from collections.abc import Sequence
from typing import NamedTuple

import xxhash

from clew.cypher.catalog import query
from clew.cypher.database import Database
from clew.cypher.writes import Writes
from clew.records import key_of

_PREFIX = ":annotation:"


class StoredAnnotation(NamedTuple):
    iri: str
    name: str
    description: str
    ontology: str
    classes: list[str]
    triples: Sequence[tuple[str, ...]]


def save(writes: Writes, annotation: StoredAnnotation, replacing: str | None) -> bool:
    """Store it as a new one, or instead of the annotation whose IRI is `replacing`.

    False, and nothing is written, if another annotation has its IRI.
    """
    ontology = annotation.ontology
    properties = annotation._asdict() | {"triples": list(map(" ".join, annotation.triples))}
    linked = {
        "ANNOTATED_WITH": set(properties.pop("classes")),
        "USES": {iri for triple in annotation.triples for iri in triple},
    }
    links = [
        {"type": type_, "iri": iri, "key": key_of(ontology, iri)}
        for type_, iris in linked.items()
        for iri in sorted(iris)
    ]
    key, old_key = _key(ontology, annotation.iri), _key(ontology, replacing or annotation.iri)
    values = {
        "key": key,
        "old_key": old_key,
        "may_exist": replacing == annotation.iri,
        "links": links,
        "properties": properties,
    }
    writes.create_tokens(["Annotation"], linked, properties)
    _, saved = writes.run([(query("annotations.lock"), {}), (query("annotations.save"), values)])
    return bool(saved)


def read(database: Database, ontology: str | None) -> list[tuple[StoredAnnotation, dict[str, str]]]:
    """Each annotation with the names of its terms."""
    prefix = f"{_PREFIX}{ontology}:" if ontology else _PREFIX
    return [
        (
            StoredAnnotation(
                **{name: str(node.get(name, "")) for name in StoredAnnotation._fields[:4]},
                classes=sorted(term for is_class, term, _ in links if is_class),
                triples=[tuple(triple.split(" ")) for triple in node.get("triples", ())],
            ),
            {term: str(name) for _, term, name in links if name},
        )
        for node, links in database.read(query("annotations.read"), prefix=prefix)
    ]


def delete(writes: Writes, ontology: str, iri: str) -> bool:
    return bool(writes.run([(query("annotations.delete"), {"key": _key(ontology, iri)})])[0])


def _key(ontology: str, iri: str) -> str:
    return f"{_PREFIX}{ontology}:{xxhash.xxh3_128_hexdigest(iri.encode())}"
