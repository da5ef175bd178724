"""Which concepts have this name?"""

from clew.analytics import topics
from clew.index.snapshot import Snapshot
from clew.progress import notice
from clew.results.concepts import ConceptList


def find(snapshot: Snapshot, text: str, k: int) -> ConceptList:
    found = topics.find(snapshot.network, text, k)
    if not found and (hint := snapshot.surroundings.hint_to_attach()):
        notice(hint)
    return ConceptList(concepts=tuple(found), stale=snapshot.stale)
