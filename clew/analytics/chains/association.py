"""Yan's concept association graph (ch. 5): the part of a wiki that bears on two topics."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

from clew.analytics.arrays import Array
from clew.analytics.chains.arcs import Arcs
from clew.analytics.chains.articles import MergedArticles
from clew.analytics.chains.lengths import GOAL, START, StepTable, best_of_each_length
from clew.analytics.chains.search import PathList
from clew.analytics.relatedness.measure import Topic, cosines

MOST_ARTICLES = 600
MOST_ANCHORS = 3_000
"""Anchors that one question may test. Of those that pass, it keeps MOST_ARTICLES."""


class AssociationGraph(NamedTuple):
    topics: list[Topic]
    """One for each vertex: the two ends, the required concepts, and then the others."""
    steps: StepTable
    levels: Array
    """For each step, the fewest hops of a chain that may take it."""
    is_cut: bool

    def along_links(self, links: Arcs, gone: Iterable[tuple[int, int]]) -> "AssociationGraph":
        """Only the steps that a link makes, other than those between the articles in `gone`."""
        articles = np.array([topic.concept for topic in self.topics])
        out = links.outgoing
        cells = np.ones(len(out.heads), bool), out.heads, out.offsets
        is_link = sparse.csr_array(cells, shape=(links.size, links.size))[articles][:, articles]
        kept = is_link.toarray()[self.steps.tails, self.steps.heads]
        kept &= ~self.steps.joins(articles, gone)
        return self._replace(steps=self.steps.where(kept), levels=self.levels[kept])

    def best_paths(self, lengths: Iterable[int], k: int, required: int, diverse: bool) -> PathList:
        """The k best of each length that pass through the `required` concepts."""

        def steps_for(length: int) -> StepTable:
            is_allowed = self.levels <= length
            return self.steps if is_allowed.all() else self.steps.where(is_allowed)

        vertices, via = np.arange(len(self.topics)), range(2, 2 + required)
        return best_of_each_length(vertices, steps_for, lengths, k, via=via, diverse=diverse)


class Association:
    """The graphs for one question. All its articles are canonical."""

    def __init__(
        self,
        wiki: MergedArticles,
        ends: tuple[Topic, Topic],
        threshold: float,
        via: Sequence[int] = (),
        avoid: Sequence[int] = (),
    ) -> None:
        self._wiki, self._ends, self._threshold, self._via = wiki, ends, threshold, list(via)
        self._own = [concept for end in ends for concept in end.concepts]
        self._is_open = wiki.is_step.copy()
        self._is_open[[*self._own, *avoid]] = False
        self._is_cut = False

    def candidates(self) -> Array:
        """Figure 5.3: articles that mention both topics, and their anchors related to both."""
        articles = self._wiki.mentioning(*self._ends)
        articles = articles[self._is_open[articles]]
        weights = self._wiki.profile(*self._ends, articles).weights
        articles = self._strongest(articles, weights, MOST_ARTICLES)
        linking = np.append(articles, self._own).astype(np.int64)
        anchors, counts = np.unique(self._wiki.linked_from(linking), return_counts=True)
        is_new = self._is_open[anchors] & ~np.isin(anchors, articles)
        anchors = self._strongest(anchors[is_new], counts[is_new], MOST_ANCHORS)
        vectors = self._wiki.vectors(self._topics(anchors.tolist()))
        weaker = cosines(vectors[2:], vectors[:2]).min(axis=1)
        passed = weaker >= self._threshold
        return np.union1d(articles, self._strongest(anchors[passed], weaker[passed], MOST_ARTICLES))

    def by_relatedness(self) -> AssociationGraph:
        """Eq. 5.3: any two concepts are joined if they are related strongly enough."""
        topics = self._topics([*self._via, *np.setdiff1d(self.candidates(), self._via).tolist()])
        vectors = self._wiki.vectors(topics)
        strengths = cosines(vectors, vectors)
        np.fill_diagonal(strengths, 0)
        tails, heads = np.nonzero(self._is_strong(strengths))
        steps = StepTable(tails, heads, strengths[tails, heads])
        return AssociationGraph(topics, steps, np.ones(len(tails), int), self._is_cut)

    def by_profiles(self, top: int, max_hops: int) -> AssociationGraph:
        """5.3.1: each concept of a profile is joined to the two that the profile lies between."""
        first = self._wiki.profile(*self._ends, self.candidates()).top(top).ranked()
        middle = list(dict.fromkeys([*self._via, *(article for article, _ in first)]))
        vertices = {article: vertex for vertex, article in enumerate(middle, 2)}
        rows = [(START, GOAL, 1)]
        rows += [row for v in vertices.values() for row in ((START, v, 2), (v, GOAL, 2))]
        for end in (START, GOAL):
            for level, member, inner in self._levels(self._ends[end], middle, top, max_hops):
                vertex = vertices.setdefault(member, len(vertices) + 2)
                tail, head = (START, vertices[inner]) if end == START else (vertices[inner], GOAL)
                rows += [(tail, vertex, level), (vertex, head, level)]
        topics = self._topics(list(vertices))
        tails, heads, levels = np.array(rows).T
        vectors = self._wiki.vectors(topics)
        strengths = np.minimum((vectors[tails] * vectors[heads]).sum(axis=1), 1)
        kept = self._is_strong(strengths)
        return AssociationGraph(
            topics, StepTable(tails, heads, strengths).where(kept), levels[kept], self._is_cut
        )

    def _levels(
        self, end: Topic, middle: list[int], top: int, max_hops: int
    ) -> list[tuple[int, int, int]]:
        """Level, member and inner concept of the profiles between one topic and the middle.

        The `top` strongest new members of a level are the inner concepts of the next.
        """
        rows, inners, done = [], middle, set(middle)
        for level in range(3, max_hops + 1):
            members = []
            for inner in inners:
                pair = end, self._wiki.topic(inner)
                articles = self._wiki.mentioning(*pair)
                articles = articles[self._is_open[articles] & (articles != inner)]
                for member, weight in self._wiki.profile(*pair, articles).top(top).ranked():
                    rows.append((level, member, inner))
                    members.append((-weight, member))
            inners = list(dict.fromkeys(m for _, m in sorted(members) if m not in done))[:top]
            done.update(inners)
        return rows

    def _topics(self, articles: list[int]) -> list[Topic]:
        return [*self._ends, *map(self._wiki.topic, articles)]

    def _is_strong(self, strengths: Array) -> Array:
        return (strengths >= self._threshold) & (strengths > 0)

    def _strongest(self, articles: Array, weights: Array, most: int) -> Array:
        self._is_cut |= len(articles) > most
        return np.sort(articles[np.argsort(-weights, kind="stable")[:most]])
