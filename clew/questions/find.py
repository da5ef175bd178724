"""Which concepts have this name?"""

from clew.analytics import topics
from clew.index.snapshot import Snapshot
from clew.results.concepts import ConceptList


def find(snapshot: Snapshot, text: str, k: int) -> ConceptList:
    return ConceptList(concepts=tuple(topics.find(snapshot.network, text, k)), stale=snapshot.stale)
