"""How are these topics connected? The one pipeline: resolve, search, check the facts, cite."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from msgspec.structs import replace

from clew.analytics.periods import Period, check_dates
from clew.errors import InputError
from clew.index.kinds import kind_of
from clew.index.snapshot import Snapshot
from clew.questions.chains.association import AssociationMethod
from clew.questions.chains.crossings import Crossings, LinksGoneError
from clew.questions.chains.method import ChainQuestion, Ends, Method, ScoredPath
from clew.questions.chains.spc import SemanticPathMethod
from clew.questions.chains.stored import StoredMethod
from clew.questions.hops import HopReader, Leg, Step
from clew.results.chains import ChainAnswer
from clew.results.hops import Chain

_METHODS: dict[str, type[Method]] = {
    "best": StoredMethod,
    "shortest": StoredMethod,
    "graph": AssociationMethod,
    "profile": AssociationMethod,
    "spc": SemanticPathMethod,
}
_SEARCHES = 25
"""How often to search again when the facts of the chains found are gone."""
_FACTS_ARE_GONE = (
    "The chains that were found rest on facts that have since been removed. "
    "Ask again once the index is up to date."
)


def chains(
    snapshot: Snapshot, before: str | None = None, after: str | None = None, **options: Any
) -> ChainAnswer:
    question = ChainQuestion(period=Period(before, after), **options)
    if question.period:
        check_dates([d for i in snapshot.having("documents") for d in kind_of(i).dates()])
    return snapshot.answers.get(question, lambda: _explained(snapshot, question))


def _explained(snapshot: Snapshot, question: ChainQuestion) -> ChainAnswer:
    """If there is no chain only because a hop is marked as wrong, the reason names that hop."""
    answer = _answer(snapshot, question)
    if answer.chains or not snapshot.hop_marks:
        return answer
    ruled_out = (
        mark
        for chain in _answer(snapshot.unmarked(), question).chains
        for start, end, _ in chain.steps
        for mark in snapshot.hop_marks
        if mark.joins(start.key, end.key)
    )
    if (mark := next(ruled_out, None)) is None:
        return answer
    reason = (
        "Every chain that fits needs a hop that is marked as wrong, such as "
        f"{snapshot.wrong_hop(mark)}."
    )
    return replace(answer, reason=reason)


def _answer(snapshot: Snapshot, question: ChainQuestion) -> ChainAnswer:
    if len(question.topics) > 2 and not _METHODS[question.method].joins_many:
        others = ", ".join(name for name, method in _METHODS.items() if method.joins_many)
        raise InputError(
            f"The method {question.method} does not take more than two topics. These do: {others}."
        )
    method = _METHODS[question.method](snapshot, question)
    ends = _resolve(method, question)
    try:
        found, truncated, reason = _checked_chains(method, ends)
    except LinksGoneError as gone:
        return _answer(snapshot.without(gone.links), question)
    return ChainAnswer(
        topics=question.topics,
        method=question.method,
        chains=tuple(found),
        truncated=truncated,
        stale=snapshot.stale,
        reason=reason,
    )


def _resolve(method: Method, question: ChainQuestion) -> Ends:
    topics = [method.resolve_topic(name) for name in question.topics]
    via = [method.resolve(name) for name in question.via]
    required = {vertex for group in topics + via for vertex in group}
    avoid: list[int] = []
    for name in question.avoid:
        avoid += method.resolve(name)
        if required.intersection(avoid):
            raise InputError(f"{name!r} cannot be both avoided and part of the chain.")
    distinct = list(dict.fromkeys(topics))
    via = [group for group in dict.fromkeys(via) if group not in topics]
    return Ends(distinct if len(distinct) > 1 else topics[:2], via, avoid)


def _search(method: Method, ends: Ends, gone: set[Step]) -> tuple[list[ScoredPath], bool]:
    if len(ends.topics) > 2:
        return method.search(ends, gone)
    starts, goals = ends.topics
    if shared := sorted(set(starts) & set(goals)):
        is_met = not method.question.hops and all(shared[0] in group for group in ends.via)
        return [ScoredPath((shared[0],), (), 1.0)] if is_met else [], False
    if method.is_directed or method.sort_key(starts[0]) <= method.sort_key(goals[0]):
        return method.search(ends, gone)
    # Always searching from the same end makes swapped topics give the same chains.
    paths, truncated = method.search(ends._replace(topics=[goals, starts]), gone)
    return [path.reversed() for path in paths], truncated


def _checked_chains(method: Method, ends: Ends) -> tuple[list[Chain], bool, str | None]:
    """The best chains whose facts are still stored, whether the search was cut, or why none is."""
    reader, crossings = HopReader(method.snapshot, method.arcs()), Crossings(method.snapshot)
    gone: set[Step] = set()
    for _ in range(_SEARCHES):
        paths, truncated = _search(method, ends, gone)
        steps = {step for path in paths for step in pairwise(path.vertices)}
        reader.read(step for step in steps if method.is_fact(step))
        found: list[Chain] = []
        missing: set[Step] = set()
        for path in paths:
            legs = {
                step: _leg(method, reader, step, strength)
                for step, strength in zip(pairwise(path.vertices), path.strengths, strict=True)
            }
            missing.update(step for step, leg in legs.items() if leg is None)
            if all(legs.values()):
                own = list(filter(None, legs.values()))
                found.append(_chain(method, crossings, path, own, found))
        if not missing:
            break
        gone |= missing if method.is_directed else missing | {(b, a) for a, b in missing}
    else:
        truncated = True
        # Some branches of a tree are no answer.
        found = [] if len(ends.topics) > 2 else found
    if found:
        return found, truncated, None
    reason = _FACTS_ARE_GONE if gone else method.why_empty(ends, truncated)
    if method.question.period:
        reason += " Only documents within the dates were used."
    return [], truncated, reason


def _leg(method: Method, reader: HopReader, step: Step, strength: float) -> Leg | None:
    if reader.has_fact(step):
        return reader.leg(step, strength)
    hop = method.inferred_hop(step, strength)
    return Leg(method.concept(step[0]), method.concept(step[1]), hop) if hop else None


def _chain(
    method: Method,
    crossings: Crossings,
    path: ScoredPath,
    legs: Sequence[Leg],
    earlier: Sequence[Chain],
) -> Chain:
    first, last, *others = [crossings.named(topic) for topic in method.question.topics]
    if others:
        # A branch of a tree starts and ends at a topic, or at an earlier branch.
        groups = [first, last, *others, *(chain.concepts for chain in earlier)]
        first = last = [concept for group in groups for concept in group]
    if not legs:
        return crossings.without_hops(first, method.concept(path.vertices[0]), last)
    return crossings.chain(first, legs, last, path.score)
