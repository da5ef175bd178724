"""How are these topics connected? The one pipeline: resolve, search, check the facts, cite."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from clew.errors import InputError
from clew.index.snapshot import Snapshot
from clew.questions.chains.association import AssociationMethod
from clew.questions.chains.crossings import Crossings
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


def chains(snapshot: Snapshot, **options: Any) -> ChainAnswer:
    question = ChainQuestion(**options)
    return snapshot.answers.get(question, lambda: _answer(snapshot, question))


def _answer(snapshot: Snapshot, question: ChainQuestion) -> ChainAnswer:
    if len(question.topics) > 2 and not _METHODS[question.method].joins_many:
        others = ", ".join(name for name, method in _METHODS.items() if method.joins_many)
        raise InputError(
            f"The method {question.method} does not take more than two topics. These do: {others}."
        )
    method = _METHODS[question.method](snapshot, question)
    ends = _resolve(method, question)
    found, truncated = _standing_chains(method, ends)
    return ChainAnswer(
        topics=question.topics,
        method=question.method,
        chains=tuple(found),
        truncated=truncated,
        stale=snapshot.stale,
        reason=None if found else method.why_empty(ends, truncated),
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


def _standing_chains(method: Method, ends: Ends) -> tuple[list[Chain], bool]:
    """The best chains whose facts the database still holds, and whether the search was cut."""
    reader, crossings = HopReader(method.snapshot, method.arcs()), Crossings(method.snapshot)
    gone: set[Step] = set()
    for _ in range(_SEARCHES):
        paths, truncated = _search(method, ends, gone)
        steps = {step for path in paths for step in pairwise(path.vertices)}
        reader.read(step for step in steps if method.is_fact(step))
        found: list[Chain] = []
        missing: set[Step] = set()
        for path in paths:
            own = list(pairwise(path.vertices))
            legs = [_leg(method, reader, *hop) for hop in zip(own, path.strengths, strict=True)]
            if None in legs:
                missing.update(step for step, leg in zip(own, legs, strict=True) if leg is None)
            elif chain := _chain(method, crossings, path, list(filter(None, legs)), found):
                found.append(chain)
            else:
                missing.update(own)
        if missing <= gone:
            return found, truncated
        gone |= missing if method.is_directed else missing | {(b, a) for a, b in missing}
    return [], True


def _leg(method: Method, reader: HopReader, step: Step, strength: float) -> Leg | None:
    if reader.stands(step):
        return reader.leg(step, strength)
    hop = method.inferred_hop(step, strength)
    return Leg(method.concept(step[0]), method.concept(step[1]), hop) if hop else None


def _chain(
    method: Method,
    crossings: Crossings,
    path: ScoredPath,
    legs: Sequence[Leg],
    earlier: Sequence[Chain],
) -> Chain | None:
    """None if a `SAME_AS` that the path needs is gone."""
    first, last, *others = [crossings.named(topic) for topic in method.question.topics]
    if others:
        # A branch of a tree starts and ends at a topic, or at an earlier branch.
        groups = [first, last, *others, *(chain.concepts for chain in earlier)]
        first = last = [concept for group in groups for concept in group]
    if not legs:
        return crossings.alone(first, method.concept(path.vertices[0]), last)
    return crossings.chain(first, legs, last, path.score)
