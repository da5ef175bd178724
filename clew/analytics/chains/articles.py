"""A wiki's articles as Yan's methods see them: links, mentions and interpretation vectors."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from scipy import sparse

from clew.analytics.arrays import Array
from clew.analytics.equivalence import Equivalence
from clew.analytics.matrices import link_matrix
from clew.analytics.relatedness.measure import Topic, Vector, stack
from clew.analytics.relatedness.wiki import Esa
from clew.analytics.structure import Structure

REMEMBERED = 50_000


class ArticleGraph:
    """It remembers the vectors that it has made."""

    def __init__(self, structure: Structure, esa: Esa) -> None:
        concepts = structure.concepts
        self.names, self.esa = concepts.names, esa
        tails, heads = structure.pairs("LINKS_TO")
        self.links = link_matrix(tails, heads, len(concepts))
        # Dates, lists and disambiguation pages mention everything.
        has_role = concepts.columns["role"] != 0
        self.is_step = ~(concepts.is_auxiliary | concepts.is_excluded | has_role)
        self.topic = lru_cache(REMEMBERED)(self._topic)
        self.vector = lru_cache(REMEMBERED)(esa.vector)
        self.mentions = lru_cache(REMEMBERED)(self._mentions)

    def _topic(self, article: int) -> Topic:
        return Topic(self.names[article], (article,))

    def _mentions(self, topic: Topic) -> Array:
        """Its own article, and those that hold its words as closely as ESA's cleaning asks."""
        terms, concordance = self.esa.terms(topic), self.esa.concordance
        assert concordance is not None
        positions = concordance.find(terms, slack=min(len(terms) - 1, 2))
        return np.union1d(concordance.texts_at(positions), np.array(topic.concepts, int))

    def vectors(self, topics: Sequence[Topic]) -> sparse.csr_array:
        return stack([self.vector(topic) for topic in topics], self.esa.width)


class MergedArticles:
    """Articles that are the same count as one, which has the names and texts of all."""

    def __init__(self, wiki: ArticleGraph, equivalence: Equivalence) -> None:
        self._wiki, self._equivalence = wiki, equivalence
        self.is_step = equivalence.pooled(wiki.is_step)
        self.topic = wiki.topic

    def vector(self, topic: Topic) -> Vector:
        vectors = [self._wiki.vector(each) for each in self._member_topics(topic)]
        return vectors[0] if len(vectors) == 1 else Vector.sum(vectors)

    def vectors(self, topics: Sequence[Topic]) -> sparse.csr_array:
        return stack([self.vector(topic) for topic in topics], self._wiki.esa.width)

    def mentioning(self, a: Topic, b: Topic) -> Array:
        return np.intersect1d(self._mentions(a), self._mentions(b))

    def linked_from(self, articles: Array) -> Array:
        """The target of each of their links."""
        return self._equivalence.canonical_array(self._wiki.links[self._members(articles)].indices)

    def profile(self, a: Topic, b: Topic, articles: Array) -> Vector:
        """Eq. 5.1 and 5.2: each article's mean strength for the two topics."""
        esa, weights = self._wiki.esa, np.zeros(len(articles), np.float32)
        members = self._members(articles)
        texts = Vector(members, np.ones(len(members), np.float32))
        for topic in (*self._member_topics(a), *self._member_topics(b)):
            for term in esa.terms(topic):
                if term >= 0:
                    held = Vector.row(esa.space.postings, term).times(texts)
                    canonical = self._equivalence.canonical_array(held.indices)
                    np.add.at(weights, np.searchsorted(articles, canonical), held.weights / 2)
        return Vector(articles, weights)

    def _mentions(self, topic: Topic) -> Array:
        found = [self._wiki.mentions(each) for each in self._member_topics(topic)]
        return self._equivalence.canonical_array(np.concatenate(found))

    def _members(self, articles: Array) -> Array:
        return np.sort(np.array(self._equivalence.members(articles.tolist()), np.int64))

    def _member_topics(self, topic: Topic) -> list[Topic]:
        return [*map(self.topic, self._equivalence.members(topic.concepts))] or [topic]
