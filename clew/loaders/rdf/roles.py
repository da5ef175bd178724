"""What a resource is, whether the data says so outright or only uses it that way."""

from functools import cache

from clew.records import CONCEPT
from clew.triples import MESH, OBO_IN_OWL, OWL, RDF, RDFS, SKOSXL

CLASS, PROPERTY, DEPRECATED, NO_CONCEPT = 1, 2, 4, 8
"""Bits. A resource with the last only serves another, as a SKOS-XL label or a sitelink does."""

BLANK = "Blank"


def _in(namespace: str, names: str, role: int) -> dict[str, int]:
    return {namespace + name: role for name in names.split()}


def _schema(names: str, role: int) -> dict[str, int]:
    return _in("http://schema.org/", names, role) | _in("https://schema.org/", names, role)


_BOTH_ENDS = {
    RDFS + "subClassOf": CLASS,
    RDFS + "subPropertyOf": PROPERTY,
    **_in(OWL, "equivalentClass disjointWith", CLASS),
    **_in(OWL, "equivalentProperty inverseOf propertyDisjointWith", PROPERTY),
}
OBJECT_ROLES = {
    **_BOTH_ENDS,
    RDF + "type": CLASS,
    OWL + "onProperty": PROPERTY,
    **_in(RDFS, "domain range", CLASS),
    **_in(OWL, "someValuesFrom allValuesFrom onClass", CLASS),
    **_schema("domainIncludes rangeIncludes", CLASS),
    **_in(SKOSXL, "prefLabel altLabel hiddenLabel", NO_CONCEPT),
    **_in(MESH, "preferredConcept preferredTerm term", NO_CONCEPT),
}
SUBJECT_ROLES = {
    **_BOTH_ENDS,
    **_in(RDFS, "domain range", PROPERTY),
    **_schema("domainIncludes rangeIncludes", PROPERTY),
    **_schema("supersededBy", DEPRECATED),
}
INSTANCE_ROLES = {
    RDFS + "Class": CLASS,
    OWL + "Class": CLASS,
    RDF + "Property": PROPERTY,
    "http://wikiba.se/ontology#Property": PROPERTY,
    OWL + "DeprecatedClass": CLASS | DEPRECATED,
    OWL + "DeprecatedProperty": PROPERTY | DEPRECATED,
    **_in(OWL, "ObjectProperty DatatypeProperty AnnotationProperty", PROPERTY),
    **_in(OWL, "FunctionalProperty InverseFunctionalProperty TransitiveProperty", PROPERTY),
    **_in(OWL, "SymmetricProperty AsymmetricProperty", PROPERTY),
    **_in(OWL, "ReflexiveProperty IrreflexiveProperty", PROPERTY),
}
OBSOLETE_PARENTS = {OBO_IN_OWL + "ObsoleteClass", OBO_IN_OWL + "ObsoleteProperty"}


@cache
def labels_of(roles: int) -> tuple[str, ...]:
    labels = [label for role, label in ((CLASS, "Class"), (PROPERTY, "Property")) if roles & role]
    labels.append("Resource")
    if roles & DEPRECATED:
        labels.append("Deprecated")
    if not roles & NO_CONCEPT:
        labels.append(CONCEPT)
    return tuple(labels)
