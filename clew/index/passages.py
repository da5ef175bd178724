"""The passages of the sources with prose, and the links between them."""

from clew.analytics.passages.collection import PassageCollection, PassageLinks
from clew.analytics.passages.table import PassageTable
from clew.index.kinds import kind_of
from clew.index.names import namesakes
from clew.index.snapshot import Snapshot
from clew.index.source import SourceIndex


def _passage_table(index: SourceIndex) -> PassageTable:
    def build() -> PassageTable:
        return PassageTable.of(kind_of(index).passages(), index.language)

    # The passages of documents rest on their mentions, which are facts.
    model = index.model if "documents" in index.features else index.text_model
    return model("passages", PassageTable, build)


def collection_of(snapshot: Snapshot) -> PassageCollection:
    """For a snapshot whose sources all have prose."""

    def build() -> PassageCollection:
        network, equivalence = snapshot.network, snapshot.equivalence
        tables = zip(map(_passage_table, snapshot.indexes), network.first_vertices, strict=False)
        cannot_link = network.is_excluded | ~network.joined(lambda s: s.concepts.is_entity)
        return PassageCollection(list(tables), equivalence, ~equivalence.pooled(cannot_link))

    return snapshot.cache.get("passages", build)


def links_of(snapshot: Snapshot) -> PassageLinks:
    def build() -> PassageLinks:
        collection = collection_of(snapshot)
        return PassageLinks.of(collection, namesakes(snapshot, collection))

    return snapshot.model("passage links", PassageLinks, build)
