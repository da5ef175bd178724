"""What differs between kinds of source. Other code asks for a feature, or asks the `Kind`."""

from clew.cypher.store import Source
from clew.errors import ServerError
from clew.index.kinds.base import Kind
from clew.index.source import Feature, SourceIndex
from clew.lazy import import_late

FEATURES: dict[str, frozenset[Feature]] = {
    "wiki": frozenset(["articles", "prose", "vocabulary"]),
    "text": frozenset(["documents", "prose"]),
    "rdf": frozenset(["triples", "types", "vocabulary"]),
    "network": frozenset(["labels", "types", "vocabulary"]),
    "attached": frozenset(["labels", "types", "vocabulary"]),
}
"""Each kind is a module of this package, with a `KIND`.

- articles: linked texts, each about one concept, and categories
- documents: sentences that mention terms, which users can correct
- triples: RDF, and so perhaps an ontology
- types: facts that are typed edges between typed vertices, and so make meta-paths
- labels: vertices that are meant to be classified
- prose: running text, which is loaded for clew's questions and hardly ever for Cypher alone
- vocabulary: names and types that terms in documents are matched with
"""


def features_of(kind: str) -> frozenset[Feature]:
    return FEATURES.get(kind, frozenset())


def kind_named(source: Source) -> type[Kind]:
    if source.kind not in FEATURES:
        raise ServerError(
            f"The source {source.name} is of the kind {source.kind}, which needs a newer clew."
        )
    kind: type[Kind] = import_late(f"{__name__}.{source.kind}").KIND
    return kind


def kind_of(index: SourceIndex) -> Kind:
    return kind_named(index.source)(index)
