"""How related are these two words, phrases or concepts?"""

from functools import partial

from clew.analytics.relatedness.measure import Topic
from clew.index import measures
from clew.index.snapshot import Snapshot
from clew.index.source import SourceIndex
from clew.results.concepts import RelatednessScore, ScoredConcept


def relatedness(
    snapshot: Snapshot, a: str, b: str, method: str, clean: bool, k: int
) -> RelatednessScore:
    answer = partial(RelatednessScore, a=a, b=b, method=method, stale=snapshot.stale)
    for index in _by_precedence(snapshot):
        first, second = _topic(snapshot, index, a), _topic(snapshot, index, b)
        if not all(measures.knows(index, method, topic) for topic in (first, second)):
            continue
        if method == "category" and not index.structure.facts.of_type("IN_CATEGORY").any():
            continue
        measure = measures.measure(index, method, clean)
        reasons = measure.explain(first, second).top(k).ranked() if k else []
        concepts = [ScoredConcept.of(index.structure.concept(c), round(w, 6)) for c, w in reasons]
        score = round(float(measure.scores([first], [second])[0, 0]), 6)
        return answer(score=score, source=index.name, concepts=tuple(concepts))
    return answer(score=None, reason=_why_no_score(snapshot, method, a, b))


def _by_precedence(snapshot: Snapshot) -> list[SourceIndex]:
    return sorted(snapshot.indexes, key=lambda i: ("articles" not in i.features, -i.size))


def _topic(snapshot: Snapshot, index: SourceIndex, text: str) -> Topic:
    topic = measures.topic_in(index, text)
    keyed = None if topic.concepts else snapshot.network.with_key(text)
    # The key of another source's concept stands for its name.
    return (
        topic if keyed is None else measures.topic_in(index, snapshot.network.concept(keyed).name)
    )


def is_known(snapshot: Snapshot, method: str, text: str) -> bool:
    indexes = _by_precedence(snapshot)
    return any(measures.knows(index, method, _topic(snapshot, index, text)) for index in indexes)


def _why_no_score(snapshot: Snapshot, method: str, a: str, b: str) -> str:
    unknown = " or ".join(
        repr(t) for t in dict.fromkeys((a, b)) if not is_known(snapshot, method, t)
    )
    if not unknown:
        return f"No one source {'has categories and ' if method == 'category' else ''}knows both."
    if method == "links":
        return f"No concept is named {unknown}."
    return f"No concept has the name {unknown}, and no text has it as a word that counts."
