"""A user's verdicts on concepts. They are additions to the graph, so they outlast every load."""

from clew.cypher.alignments import (
    Pair,
    Verdicts,
    is_retired,
    link_changes,
    read_verdicts,
    set_ignored,
    verdict_changes,
)
from clew.cypher.lease import leased
from clew.errors import AmbiguousTopicError, InputError, TopicError, UnknownTopicError
from clew.index.workspace import Workspace
from clew.ingest import wrong_hops
from clew.ingest.alignment import consistent
from clew.ingest.corrections import check_mark, terms_told_apart
from clew.records import DIFFERENT_FROM, SAME_AS
from clew.results.description import MarkReport


def mark(workspace: Workspace, a: str, b: str, *, is_same: bool) -> MarkReport:
    pair = _key(workspace, a), _key(workspace, b)
    return _set_verdict(workspace, pair, SAME_AS if is_same else DIFFERENT_FROM)


def ignore(workspace: Workspace, concept: str) -> None:
    key = _key(workspace, concept)
    with workspace.writes() as writes:
        set_ignored(writes, key, True)


def unmark(workspace: Workspace, a: str, b: str | None) -> MarkReport:
    if b is not None:
        return _unmark_pair(workspace, a, b)
    key = _any_key(workspace, a)
    with workspace.writes() as writes:
        set_ignored(writes, key, False)
    return MarkReport(kept=0)


def _unmark_pair(workspace: Workspace, a: str, b: str) -> MarkReport:
    marks = wrong_hops.between(workspace, a, b)
    try:
        kept = _set_verdict(workspace, (_any_key(workspace, a), _any_key(workspace, b)), None).kept
    except TopicError:
        # A wrong hop is also known by names that several sources have, or that have left theirs.
        if not marks:
            raise
        kept = 0
    return MarkReport(kept=kept + wrong_hops.take_back(workspace, marks))


def _set_verdict(workspace: Workspace, pair: Pair, type_: str | None) -> MarkReport:
    """Change the verdict on two concepts, and with it the links, in one transaction."""
    if pair[0] == pair[1]:
        raise InputError(f"Both name {pair[0]}. Give two concepts.")
    corrected = terms_told_apart(workspace) if type_ else []
    with workspace.writes() as writes, leased(writes) as lease:
        stored = read_verdicts(workspace.database)
        same = [other for other in stored.same if {*other} != {*pair}]
        different = [other for other in stored.different if {*other} != {*pair}]
        verdicts = Verdicts(same, different, stored.aligned)
        if type_:
            check_mark(pair, type_ == SAME_AS, verdicts, corrected)
            (same if type_ == SAME_AS else different).append(pair)
        links = consistent(stored.aligned, verdicts)
        answers = lease.write([*verdict_changes(pair, type_), *link_changes(stored.aligned, links)])
    return MarkReport(kept=sum(count for rows in answers for (count,) in rows))


def _any_key(workspace: Workspace, topic: str) -> str:
    """Like `_key`, but the key of a retired concept will do."""
    try:
        return _key(workspace, topic)
    except UnknownTopicError:
        if is_retired(workspace.database, topic):
            return topic
        raise


def _key(workspace: Workspace, topic: str) -> str:
    snapshot = workspace.snapshot()
    concepts = [snapshot.network.concept(vertex) for vertex in snapshot.resolve(topic)]
    if len(concepts) > 1:
        keys = ", ".join(concept.key for concept in concepts)
        raise AmbiguousTopicError(
            f"{topic!r} names several concepts. Give the key of one: {keys}.",
            [concept.to_dict() for concept in concepts],
            topic,
        )
    return concepts[0].key
