"""Which concepts occur beside these topics in documents?"""

from collections.abc import Sequence
from concurrent.futures import Executor

import numpy as np

from clew.index.profiles import ProfiledCorpus
from clew.index.snapshot import Snapshot
from clew.parallel import Workers
from clew.results.concepts import Profile, Profiles, ScoredConcept


def profiles(
    snapshot: Snapshot,
    topics: Sequence[str],
    top: int,
    kernel: str | None,
    executor: Executor | None,
    scheduler: str | None,
) -> Profiles:
    with Workers(executor, scheduler).chosen() as chosen:
        documents = ProfiledCorpus.naming(snapshot, topics)
        terms = np.array([documents.term(topic) for topic in topics], np.int64)
        linker = documents.linker(documents.excluded(in_chains=False), (), top, kernel, chosen)
        entries = linker.between(terms, terms)
    entries = entries.where(np.argsort(-entries.weights, kind="stable"))
    highest: dict[int, float] = {}
    lists: list[list[ScoredConcept]] = [[] for _ in topics]
    for profile, _, concept, weight in zip(*(column.tolist() for column in entries), strict=True):
        score = weight / highest.setdefault(profile, weight)
        lists[profile].append(ScoredConcept.of(documents.concept(concept), score))
    found = (Profile(topic, tuple(own)) for topic, own in zip(topics, lists, strict=True))
    return Profiles(profiles=tuple(found), stale=snapshot.stale)
