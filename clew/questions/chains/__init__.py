"""How are these topics connected? The one pipeline: resolve, search, check the facts, cite."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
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
from clew.questions.chains.strength import percentile_of
from clew.questions.hops import HopReader, Leg, Step
from clew.results.chains import WEAK_BELOW, ChainAnswer
from clew.results.concepts import Concept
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
_FACTS_FOR_A_THREAD = 1_000_000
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
    answer = _answer(snapshot, question, _found_and_compared)
    if answer.chains or not snapshot.hop_marks:
        return answer
    ruled_out = (
        mark
        for chain in _answer(snapshot.unmarked(), question, _found)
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


def _answer(
    snapshot: Snapshot, question: ChainQuestion, ask: Callable[[Method], ChainAnswer]
) -> ChainAnswer:
    if len(question.topics) > 2 and not _METHODS[question.method].joins_many:
        others = ", ".join(name for name, method in _METHODS.items() if method.joins_many)
        raise InputError(
            f"The method {question.method} does not take more than two topics. These do: {others}."
        )
    try:
        return ask(_METHODS[question.method](snapshot, question))
    except LinksGoneError as gone:
        return _answer(snapshot.without(gone.links), question, ask)


def _found_and_compared(method: Method) -> ChainAnswer:
    question = method.question
    with _comparing(method) as compared:
        answer = _found(method)
        if not any(chain.length for chain in answer):
            return answer
        patterns, is_cut = method.patterns([chain.meta_path for chain in answer if chain.meta_path])
        percentile = compared() if question.meta_path is None else patterns[0].percentile
    # A fact that a source states is no accident, however many others its two ends have.
    is_stated = (all if len(method.ends.topics) > 2 else any)(map(_is_one_fact, answer))
    return replace(
        answer,
        percentile=percentile,
        weak=percentile is not None and percentile < WEAK_BELOW and not is_stated,
        patterns=tuple(patterns),
        patterns_truncated=is_cut,
    )


@contextmanager
def _comparing(method: Method) -> Iterator[Callable[[], float | None]]:
    """Gives the percentile. In a large network, another core works it out during the search."""
    snapshot, question = method.snapshot, method.question
    compare = partial(percentile_of, snapshot, question.filters, method.ends)
    if question.meta_path is None and len(snapshot.network.tails) > _FACTS_FOR_A_THREAD:
        with ThreadPoolExecutor(1) as pool:
            yield pool.submit(compare).result
    else:
        yield compare


def _is_one_fact(chain: Chain) -> bool:
    return chain.length == 1 and not any(hop.inferred or hop.denied for hop in chain.hops)


def best_chains(snapshot: Snapshot, a: str, b: str, **options: Any) -> ChainAnswer:
    """The default ranking's chains for another question, without percentile and patterns."""
    return _answer(snapshot, ChainQuestion(topics=(a, b), method="best", **options), _found)


def _found(method: Method) -> ChainAnswer:
    question = method.question
    crossings = Crossings(method.snapshot)
    found, truncated, reason = _checked_chains(method, crossings)
    meant = _topic_concepts(method, crossings)
    used = {concept.key for chain in found for concept in chain.concepts}

    def shown_name(topic: str, concepts: list[Concept]) -> str:
        return max(concepts, key=lambda c: (c.key in used, c.name == topic)).name

    return ChainAnswer(
        topics=question.topics,
        method=question.method,
        chains=tuple(found),
        truncated=truncated,
        stale=method.snapshot.stale,
        reason=reason,
        names=tuple(map(shown_name, question.topics, meant)),
        topic_keys=tuple(dict.fromkeys(concept.key for each in meant for concept in each)),
    )


def _topic_concepts(method: Method, crossings: Crossings) -> list[list[Concept]]:
    """For each topic, those that it names and then those that are the same."""
    members = method.snapshot.equivalence.members
    return [
        [*crossings.named(topic), *map(method.concept, members(group))]
        for topic, group in zip(method.question.topics, method.topics, strict=True)
    ]


def _search(method: Method, ends: Ends, gone: set[Step]) -> tuple[list[ScoredPath], bool]:
    if len(ends.topics) > 2:
        return method.search(ends, gone)
    starts, goals = ends.topics
    if shared := sorted(set(starts) & set(goals)):
        needs_hops = method.question.hops or method.question.meta_path is not None
        is_met = not needs_hops and all(shared[0] in group for group in ends.via)
        return [ScoredPath((shared[0],), (), 1.0)] if is_met else [], False
    if method.is_directed or method.sort_key(starts[0]) <= method.sort_key(goals[0]):
        return method.search(ends, gone)
    # Always searching from the same end makes swapped topics give the same chains.
    paths, truncated = method.search(ends._replace(topics=[goals, starts]), gone)
    return [path.reversed() for path in paths], truncated


def _checked_chains(method: Method, crossings: Crossings) -> tuple[list[Chain], bool, str | None]:
    """The best chains whose facts are still stored, whether the search was cut, or why none is."""
    ends, reader = method.ends, HopReader(method.snapshot)
    gone: set[Step] = set()
    for _ in range(_SEARCHES):
        paths, truncated = _search(method, ends, gone)
        facts = [
            [method.facts(step, hop) for hop, step in enumerate(pairwise(path.vertices))]
            for path in paths
        ]
        reader.read(fact for of_path in facts for of_hop in of_path for fact in of_hop)
        found: list[Chain] = []
        missing: set[Step] = set()
        for path, of_path in zip(paths, facts, strict=True):
            legs = {
                step: reader.leg(step, own, strength) or _inferred_leg(method, step, strength)
                for step, own, strength in zip(
                    pairwise(path.vertices), of_path, path.strengths, strict=True
                )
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


def _inferred_leg(method: Method, step: Step, strength: float) -> Leg | None:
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
    meta_path = method.meta_path(path.vertices, [leg.fact for leg in legs])
    return replace(crossings.chain(first, legs, last, path.score), meta_path=meta_path)
