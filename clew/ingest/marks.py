"""A user's verdicts on concepts. They are additions to the graph, so they outlast every load."""

from collections.abc import Iterable, Sequence
from itertools import chain

import msgspec

from clew.analytics.alignment.consistency import Groups
from clew.analytics.topics import ambiguous
from clew.cypher.alignments import (
    FIRST_REASON,
    JOINED,
    Pair,
    Verdicts,
    is_retired,
    joining,
    link_changes,
    parting,
    read_verdicts,
    set_ignored,
    verdict_changes,
)
from clew.cypher.lease import Lease
from clew.cypher.writes import Statement
from clew.errors import InputError, TopicError, UnknownTopicError
from clew.index.workspace import Workspace
from clew.ingest import wrong_hops
from clew.ingest.alignment import consistent, sources_of, summary, write_links
from clew.ingest.corrections import check_mark, terms_told_apart
from clew.ingest.joins import BY_TABLE, JoinRequest, matches
from clew.ingest.linking import linking
from clew.ingest.sources import named_or_all
from clew.loaders.pairs import PairTable
from clew.progress import notice, stage
from clew.records import DIFFERENT_FROM, SAME_AS
from clew.results.description import MarkReport
from clew.results.sources import Alignment, JoinReport


def mark(workspace: Workspace, a: str, b: str, *, is_same: bool, yes: bool) -> MarkReport:
    pair = _key(workspace, a), _key(workspace, b)
    return set_verdict(workspace, pair, SAME_AS if is_same else DIFFERENT_FROM, yes)


def ignore(workspace: Workspace, concept: str, yes: bool) -> None:
    key = _key(workspace, concept)
    with linking(workspace, [key], yes=yes) as lease:
        set_ignored(lease.writes, key, True)


def unmark(workspace: Workspace, a: str, b: str | None) -> MarkReport:
    if b is not None:
        return _unmark_pair(workspace, a, b)
    key, snapshot = _any_key(workspace, a), workspace.snapshot()
    same = snapshot.equivalence.members(snapshot.network.with_keys([key]))
    return stop_ignoring(workspace, {key, *(snapshot.network.concept(v).key for v in same)})


def stop_ignoring(workspace: Workspace, keys: Iterable[str]) -> MarkReport:
    if workspace.catalog().store:
        with linking(workspace) as lease:
            for key in keys:
                set_ignored(lease.writes, key, False)
    return MarkReport(kept=0)


def join(
    workspace: Workspace,
    sources: Sequence[str],
    by: Sequence[str],
    pairs: PairTable | None,
    types: Sequence[str],
    undo: bool,
    yes: bool,
) -> Alignment:
    """Mark many pairs as the same, or take that back."""
    request = JoinRequest(sources, by, pairs, types)
    with stage("Taking joins back" if undo else "Joining"):
        alignment = _undo_join(workspace, request) if undo else _join(workspace, request, yes)
    # A large source would otherwise answer the next question from its old index.
    catalog = workspace.catalog()
    for source in catalog.sources.values():
        if source.name in sources and source.state == "ready":
            catalog.up_to_date(source.name)
    return alignment


def _join(workspace: Workspace, request: JoinRequest, yes: bool) -> Alignment:
    found, rule = matches(workspace, request), request.rule
    corrected = [(verdict.a, verdict.b) for verdict in terms_told_apart(workspace)]
    with linking(workspace, chain.from_iterable(found.reasons), yes=yes) as lease:
        stored = read_verdicts(workspace.database)
        earlier = (pair for pair, its_rule in stored.joined.items() if its_rule == rule)
        outdated = [] if rule == BY_TABLE else found.outdated(earlier)
        verdicts = _without(stored, outdated)
        groups = Groups([*verdicts.different, *corrected], verdicts.same)
        given = set(map(frozenset, verdicts.same))
        wanted = [pair for pair in found.reasons if frozenset(pair) not in given]
        reasons, different = {}, []
        for pair in wanted:
            if groups.allow(*pair, one_a_source=False):
                groups.join(*pair)
                reasons[pair] = found.reasons[pair]
            else:
                different.append(pair)
        verdicts.same.extend(reasons)
        verdicts.joined.update(dict.fromkeys(reasons, rule))
        lease.writes.create_tokens(properties=[JOINED, FIRST_REASON])
        alignment = _store(
            lease, request, stored, verdicts, [*parting(outdated), *joining(reasons, rule)]
        )
    report = JoinReport(
        joined=len(reasons),
        already_joined=len(found.reasons) - len(wanted),
        taken_back=len(outdated),
        different=tuple(different),
    )
    return msgspec.structs.replace(alignment, join=found.report(report))


def _undo_join(workspace: Workspace, request: JoinRequest) -> Alignment:
    """Only a table needs the sources, so the joins of a dropped one can be taken back too."""
    found = None if request.pairs is None else matches(workspace, request)
    if not workspace.catalog().store:
        named_or_all(workspace, request.sources)
        return Alignment(join=JoinReport())
    with linking(workspace) as lease:
        stored = read_verdicts(workspace.database)
        rules = {p: r for p, r in stored.joined.items() if {*sources_of(p)} == {*request.sources}}
        if not rules:
            named_or_all(workspace, request.sources)  # It refuses a misspelt name.
        if found:
            pairs = list(filter(found.has, rules))
        else:
            pairs = [pair for pair in rules if not request.by or rules[pair] == request.rule]
        alignment = _store(lease, request, stored, _without(stored, pairs), parting(pairs))
    if rules and not pairs:
        notice(f"No join fits. These two were joined by: {'; '.join(sorted({*rules.values()}))}.")
    report = JoinReport(taken_back=len(pairs))
    return msgspec.structs.replace(alignment, join=found.report(report) if found else report)


def _without(verdicts: Verdicts, joined: Iterable[Pair]) -> Verdicts:
    gone = set(joined)
    return verdicts._replace(
        same=[pair for pair in verdicts.same if pair not in gone],
        joined={pair: rule for pair, rule in verdicts.joined.items() if pair not in gone},
    )


def _store(
    lease: Lease, request: JoinRequest, old: Verdicts, new: Verdicts, changes: Iterable[Statement]
) -> Alignment:
    """Write the changes to the joins, and what follows for the links that clew found."""
    new = new._replace(aligned=consistent(old.aligned, new))
    write_links(lease, chain(changes, link_changes(old.aligned, new.aligned)))
    return summary(old, new, lambda sources: sources == {*request.sources})


def _unmark_pair(workspace: Workspace, a: str, b: str) -> MarkReport:
    marks = wrong_hops.between(workspace, a, b)
    try:
        kept = set_verdict(workspace, (_any_key(workspace, a), _any_key(workspace, b)), None).kept
    except TopicError:
        # A wrong hop is also known by names that several sources have, or that have left theirs.
        if not marks:
            raise
        kept = 0
    return MarkReport(kept=kept + wrong_hops.take_back(workspace, marks))


def set_verdict(
    workspace: Workspace, pair: Pair, type_: str | None, yes: bool = False
) -> MarkReport:
    """Change the verdict on two concepts, and with it the links, in one transaction."""
    if pair[0] == pair[1]:
        name = workspace.snapshot().name_of(pair[0])
        raise InputError(f"Both name {name}. Give two concepts.")
    if not (type_ or workspace.catalog().store):
        return MarkReport(kept=0)
    corrected = terms_told_apart(workspace) if type_ else []
    name_of = workspace.snapshot().name_of if type_ else str
    with linking(workspace, pair if type_ else (), yes=yes) as lease:
        stored = read_verdicts(workspace.database)
        same = [other for other in stored.same if {*other} != {*pair}]
        different = [other for other in stored.different if {*other} != {*pair}]
        verdicts = stored._replace(same=same, different=different)
        if type_:
            check_mark(pair, type_ == SAME_AS, verdicts, corrected, name_of)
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
        raise ambiguous(topic, concepts)
    return concepts[0].key
