"""What has the user said about these concepts?"""

from collections.abc import Callable, Sequence

from clew.analytics.extraction.entities.corrections import spellings_in
from clew.analytics.names import fold
from clew.errors import AmbiguousTopicError
from clew.index.snapshot import Snapshot
from clew.index.verdicts import verdicts_in
from clew.index.workspace import Workspace
from clew.results.verdicts import Verdict, VerdictList


def verdicts(workspace: Workspace, topics: Sequence[str], sources: Sequence[str]) -> VerdictList:
    catalog = workspace.catalog()
    chosen = {catalog.named(name).name for name in sources}
    # A join in bulk can have thousands of pairs.
    found = [verdict for verdict, is_bulk in verdicts_in(catalog).items() if topics or not is_bulk]
    if found and topics:
        found = list(filter(_bears_on(catalog.snapshot(sources), topics), found))
    elif chosen:
        found = [verdict for verdict in found if chosen.intersection(verdict.sources)]
    return VerdictList(tuple(found))


def _bears_on(snapshot: Snapshot, topics: Sequence[str]) -> Callable[[Verdict], bool]:
    """A test for the verdicts on these concepts, and on those that are the same as they."""
    network = snapshot.network

    def keys_for(topic: str) -> set[str]:
        try:
            vertices = snapshot.equivalence.members(snapshot.lookup(topic))
        except AmbiguousTopicError:
            return set()
        return {network.concept(vertex).key for vertex in vertices}

    keys = {*topics}.union(*map(keys_for, topics))

    def is_named(name: str, source: str) -> bool:
        own = {key for key in keys if key.startswith(f"{source}:")}
        # An ignored term is no concept any more, so only its name or its old key can tell it.
        names = {fold(text) for text in (*topics, *map(snapshot.name_of, own))}
        spellings = {fold(form) for s in spellings_in(name) for form in (s, f"{source}:{s}")}
        return bool(names & spellings or own & keys_for(name))

    def test(verdict: Verdict) -> bool:
        if verdict.keys:
            return not keys.isdisjoint(verdict.keys)
        return any(map(is_named, verdict.names, verdict.sources))

    return test
