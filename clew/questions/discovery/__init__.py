"""What links two topics, and what does one reach only indirectly?"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

import msgspec

from clew.analytics.periods import Period
from clew.errors import InputError, TopicError
from clew.index.snapshot import Snapshot
from clew.questions.discovery import graphs, texts
from clew.questions.discovery.collection import DocumentCollection, is_literature
from clew.questions.discovery.question import DiscoveryQuestion, Found, Ranked
from clew.results.discovery import Discoveries, Links


def between(
    snapshot: Snapshot, a: str, b: str, before: str | None, after: str | None, **options: Any
) -> Links:
    question = DiscoveryQuestion((a, b), period=Period(before, after), **options)
    collection, others = _sources_for(snapshot, question)
    lists = [texts.between(collection, question)] if collection else []
    if others:
        lists.append(graphs.between(others, question))
    concepts, total = _merged(snapshot, lists, question.k)
    names = snapshot.name_of(a), snapshot.name_of(b)
    both = " and ".join(names)
    reason = f"No concept meets both {both}{question.limits}. A longer chain may join them."
    return Links(
        topics=(a, b),
        method=question.method,
        concepts=concepts,
        stale=snapshot.stale,
        reason=None if concepts else reason,
        total=total,
        names=names,
    )


def discover(
    snapshot: Snapshot, topic: str, before: str | None, after: str | None, **options: Any
) -> Discoveries:
    question = DiscoveryQuestion((topic,), period=Period(before, after), **options)
    collection, others = _sources_for(snapshot, question)
    lists = [texts.discover(collection, question)] if collection else []
    if others:
        lists.append(graphs.discover(others, question))
    concepts, total = _merged(snapshot, lists, question.k)
    name = snapshot.name_of(topic)
    reason = f"{name} reaches no concept that it does not meet directly{question.limits}."
    if question.to is not None:
        reason = (
            f"{snapshot.name_of(question.to)} is not among what {name} reaches only indirectly."
        )
    return Discoveries(
        topic=topic,
        concepts=concepts,
        stale=snapshot.stale,
        reason=None if concepts else reason,
        total=total,
        truncated=any(each.truncated for each in lists),
        name=name,
    )


def _sources_for(
    snapshot: Snapshot, question: DiscoveryQuestion
) -> tuple[DocumentCollection | None, Snapshot | None]:
    """The documents if they hold all topics, and the other sources if those do."""
    documents = snapshot.having("documents")
    concepts = [topic for topic in question.topics if not is_literature(documents, topic)]
    wider = snapshot.including(concepts)
    vertices = {topic: wider.resolve(topic) for topic in concepts}
    _check_distinct(wider, question.topics, vertices)
    if question.types:
        wider.of_types(question.types)

    def are_terms(found: list[int]) -> list[bool]:
        return ["documents" in wider.index_of(vertex).features for vertex in found]

    collection = None
    if documents and all(any(are_terms(wider.equivalence.members(v))) for v in vertices.values()):
        collection = DocumentCollection(wider, vertices)
    if question.needs_documents and collection is None:
        raise InputError(
            "Dates, windows and the method srinivasan need documents that hold each topic."
        )
    if question.needs_documents or len(concepts) < len(question.topics):
        return collection, None
    if collection is None and any(all(are_terms(found)) for found in vertices.values()):
        # A topic is named in documents alone, so they can meet at a concept that is shared.
        return None, snapshot
    others = snapshot.only(*(index for index in snapshot.indexes if index not in documents))
    can_answer = all(map(others.lookup, concepts)) and _has_types(others, question, collection)
    return collection, others if can_answer else None


def _check_distinct(
    snapshot: Snapshot, topics: Sequence[str], vertices: Mapping[str, list[int]]
) -> None:
    if len(set(topics)) < len(topics):
        raise InputError("Give two different topics.")
    groups = [set(snapshot.equivalence.canonicals(found)) for found in vertices.values()]
    if len(groups) == 2 and (shared := groups[0] & groups[1]):
        a, b = map(snapshot.name_of, topics)
        name = snapshot.network.concept(min(shared)).name
        raise TopicError(f"{a!r} and {b!r} are one concept, {name}. Give two different topics.")


def _has_types(
    others: Snapshot, question: DiscoveryQuestion, collection: DocumentCollection | None
) -> bool:
    """A type that only the documents know is no mistake; the other sources just have none."""
    try:
        others.of_types(question.types)
    except InputError:
        if collection is None:
            raise
        return False
    return True


def _merged(
    snapshot: Snapshot, lists: list[Ranked[Found]], k: int
) -> tuple[tuple[Found, ...], int]:
    """The best, and how many there are.

    Scores are shares of the best in their list, since documents and graphs count differently.
    """
    scaled = [
        msgspec.structs.replace(concept, score=concept.score / (each.concepts[0].score or 1))
        for each in lists
        for concept in each.concepts
    ]
    scaled.sort(key=lambda concept: -concept.score)
    equivalence = snapshot.equivalence
    kept: list[Found] = []
    canonicals: set[int] = set()
    namesakes: dict[str, list[tuple[str, int]]] = defaultdict(list)
    for concept in scaled:
        # A free phrase has no vertex here, and no verdict.
        vertex = snapshot.network.with_key(concept.key)
        canonical = -1 - len(kept) if vertex is None else equivalence.canonical(vertex)
        earlier = namesakes[concept.name.casefold()]
        # One source can have two concepts of one name, but another source's is the same again.
        is_repeat = canonical in canonicals or any(
            source != concept.source and not equivalence.are_different(canonical, other)
            for source, other in earlier
        )
        if not is_repeat:
            kept.append(concept)
            canonicals.add(canonical)
            earlier.append((concept.source, canonical))
    unlisted = sum(each.total - len(each.concepts) for each in lists)
    return tuple(kept[:k]), len(kept) + unlisted
