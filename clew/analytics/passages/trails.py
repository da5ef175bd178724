"""A beam search for trails: linked passages that have the question's words between them.

A trail's score is the logarithm of its likelihood. Each feature counts once, for the passage that
has it best, and each passage after the first costs as much as a reader is unlikely to turn to it.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from clew.analytics.arrays import Array
from clew.analytics.matrices import top_k
from clew.analytics.passages import kernels
from clew.analytics.passages.matching import Matcher

_BEAM, _LONGEST = 10, 4
_MOST_NEIGHBOURS = 200
OF_FEATURES = 0.5
"""Turns their weights into logarithms of likelihood."""
JUMP = 0.1
"""The chance of turning to any passage at all, as a comparison needs."""
_OF_COSINE = 20
_TEMPERATURE = 1.5
"""Words are not independent, so scores lie further apart than the true likelihoods."""


class ScoredTrail(NamedTuple):
    passages: tuple[int, ...]
    score: float


def search(matcher: Matcher, breadth: int) -> list[ScoredTrail]:
    """The best first. Up to `breadth` more than the beam holds are of one passage."""
    pool = _Pool(matcher)
    if not len(pool.passages):
        return []
    totals = pool.weights.sum(axis=1)
    best = top_k(totals, _BEAM + breadth)
    found = level = [ScoredTrail((int(pool.passages[row]),), float(totals[row])) for row in best]
    for _ in range(1, _LONGEST):
        level = _extended(level[:_BEAM], pool)
        found = found + level
    return sorted(found, key=lambda trail: -trail.score)


def chances(trails: Sequence[ScoredTrail]) -> dict[int, float]:
    """For each passage, the chance that it is in the right trail. The highest first."""
    scores = np.array([trail.score for trail in trails])
    likelihoods = np.exp((scores - scores.max(initial=-np.inf)) / _TEMPERATURE)
    found: dict[int, float] = defaultdict(float)
    for trail, chance in zip(trails, (likelihoods / likelihoods.sum()).tolist(), strict=True):
        for passage in trail.passages:
            found[passage] += chance
    return dict(sorted(found.items(), key=lambda item: -item[1]))


def with_cosines(trails: Sequence[ScoredTrail], cosines: Mapping[int, float]) -> list[ScoredTrail]:
    """Scored again by how near to the question their nearest passage is in meaning."""
    rescored = (
        ScoredTrail(passages, score + _OF_COSINE * max(cosines[p] for p in passages))
        for passages, score in trails
        if all(passage in cosines for passage in passages)
    )
    return sorted(rescored, key=lambda trail: -trail.score)


def _extended(trails: Sequence[ScoredTrail], pool: "_Pool") -> list[ScoredTrail]:
    """The best trails with one more passage. Of the orders of the same passages, only the best."""
    if not trails:
        return []
    members = np.array([trail.passages for trail in trails])
    links = pool.links_from(members)
    rows = pool.rows(members)
    gains = kernels.gains(pool.weights, pool.weights[rows].max(axis=1))
    steps = gains + np.log(links + np.float32(JUMP / pool.matcher.collection.size))
    np.put_along_axis(steps, rows, -np.inf, axis=1)
    count = min(_BEAM, steps.shape[1] - members.shape[1])
    best = np.argpartition(-steps, count, axis=1)[:, :count]
    passages, scores = pool.passages[best].tolist(), np.take_along_axis(steps, best, 1).tolist()
    longer = [
        ScoredTrail((*trail.passages, passage), trail.score + score)
        for row, trail in enumerate(trails)
        for passage, score in zip(passages[row], scores[row], strict=True)
    ]
    distinct: dict[frozenset[int], ScoredTrail] = {}
    for trail in sorted(longer, key=lambda trail: (-trail.score, trail.passages)):
        distinct.setdefault(frozenset(trail.passages), trail)
    return list(distinct.values())


class _Pool:
    """The passages that are considered: the seeds, and the neighbours of those in the beam."""

    def __init__(self, matcher: Matcher) -> None:
        self.matcher = matcher
        self._slots = np.zeros(matcher.collection.size, np.int32)
        """One more than each passage's row, so that untouched pages of it cost nothing."""
        self._neighbours: dict[int, tuple[Array, Array]] = {}
        self.passages = np.empty(0, np.int64)
        self.weights = matcher.weights(self.passages)
        self._add(matcher.seeds())

    def rows(self, passages: Array) -> Array:
        rows: Array = self._slots[passages] - 1
        return rows

    def links_from(self, trails: Array) -> Array:
        """Trails by the pool's passages: the highest chance of a step from one of a trail's."""
        members, inverse = np.unique(trails, return_inverse=True)
        self._explore([passage for passage in members.tolist() if passage not in self._neighbours])
        # The last column takes the passages that are not in the pool.
        links = np.zeros((len(members), len(self.passages) + 1), np.float32)
        for row, member in enumerate(members.tolist()):
            neighbours, strengths = self._neighbours[member]
            links[row, self.rows(neighbours)] = strengths
        strongest: Array = links[inverse.reshape(trails.shape), :-1].max(axis=1)
        return strongest

    def _explore(self, passages: list[int]) -> None:
        if not passages:
            return
        steps = self.matcher.leads(np.array(passages)) @ self.matcher.links.weights
        new = []
        for passage, start, end in zip(passages, steps.indptr, steps.indptr[1:], strict=False):
            neighbours, strengths = steps.indices[start:end], steps.data[start:end]
            self._neighbours[passage] = neighbours, strengths
            new.append(neighbours[top_k(strengths, _MOST_NEIGHBOURS)])
        self._add(np.unique(np.concatenate(new)))

    def _add(self, passages: Array) -> None:
        new = passages[self._slots[passages] == 0].astype(np.int64)
        self._slots[new] = np.arange(len(new)) + len(self.passages) + 1
        self.passages = np.append(self.passages, new)
        self.weights = np.vstack([self.weights, OF_FEATURES * self.matcher.weights(new)])
