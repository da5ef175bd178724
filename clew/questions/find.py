"""Which concepts have this name?"""

from clew.analytics import topics
from clew.index.snapshot import Snapshot
from clew.index.workspace import Workspace
from clew.progress import notice
from clew.results.concepts import ConceptList


def find(snapshot: Snapshot, text: str, k: int) -> ConceptList:
    found = topics.find(snapshot.network, text, k)
    if not found and (hint := snapshot.surroundings.hint_to_attach()):
        notice(hint)
    return ConceptList(concepts=tuple(found), stale=snapshot.stale)


def name_of(workspace: Workspace, key: str) -> str:
    name, colon, _ = key.partition(":")
    source = workspace.catalog().sources.get(name) if colon else None
    if not (source and source.can_answer) or topics.problem_with(key):
        return key
    return workspace.snapshot([name]).name_of(key)
