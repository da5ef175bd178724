"""Yan's measures, from a wiki's articles (3.2), categories (3.3) and links, and their sum."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

from clew.analytics.arrays import Array
from clew.analytics.matrices import link_matrix, unit_rows
from clew.analytics.names import fold
from clew.analytics.relatedness.concordance import Concordance
from clew.analytics.relatedness.measure import (
    EMPTY,
    Measure,
    Topic,
    Vector,
    VectorMeasure,
    cosines,
    stack,
)
from clew.analytics.structure import Concepts, Structure
from clew.analytics.text import TextSpace

LEAST_USES = 4


class Esa(VectorMeasure):
    """Explicit Semantic Analysis: a topic is a vector over the articles that name it.

    With a concordance the vectors are cleaned by Yan's rules.
    """

    def __init__(self, space: TextSpace, concordance: Concordance | None = None) -> None:
        self.space = space
        self.concordance = concordance
        self.width = space.vectors.shape[0]

    def terms(self, topic: Topic) -> list[int]:
        """The term of each word that is no stop word; -1 for one that no article uses."""
        stems = self.space.analyzer.tokens(topic.text)
        terms: list[int] = self.space.vocabulary.find(stems).tolist()
        return terms

    def knows(self, topic: Topic) -> bool:
        return topic.concept is not None or max(self.terms(topic), default=-1) >= 0

    def vector(self, topic: Topic) -> Vector:
        """The interpretation vector (Eq. 3.4). A concept whose name leaves none is its own."""
        terms = self.terms(topic)
        vector = self.strengths(terms)
        if self.concordance:
            vector = _cleaned(vector, terms, self.concordance)
        if not len(vector.indices) and topic.concept is not None:
            return Vector.of([topic.concept], [1])
        return vector

    def strengths(self, terms: list[int]) -> Vector:
        """Eq. 3.5: each word's count in the topic times its TF-IDF in the article, summed."""
        parts = [
            Vector.row(self.space.postings, term).scaled(count)
            for term, count in Counter(terms).items()
            if term >= 0
        ]
        return parts[0] if len(parts) == 1 else Vector.sum(parts)

    def candidates(self, a: Topic, b: Topic, k: int) -> Array:
        """Other articles than the topics' own: the k strongest for each, and for both at once."""
        ours, theirs = self.vector(a), self.vector(b)
        strongest = [vector.top(k).indices for vector in (ours, theirs, ours.times(theirs))]
        return np.setdiff1d(np.concatenate(strongest), a.concepts + b.concepts)


def _cleaned(vector: Vector, terms: list[int], concordance: Concordance) -> Vector:
    """Figure 3.2, without reading any article.

    Rule 2 takes snippets that are s words longer than the topic and allows s edits. The length
    alone uses them all up, so a snippet passes just if it holds the topic's words in their order.
    """
    if len(terms) == 1:
        uses = concordance.count_in(vector.indices, concordance.find(terms))
        return vector.where(uses >= LEAST_USES)
    texts = concordance.texts_at(concordance.find(terms, slack=1 if len(terms) == 2 else 2))
    return vector.where(np.isin(vector.indices, texts))


def memberships(structure: Structure) -> sparse.csr_array:
    """Concepts by concepts: 1 where an article is in a category. Hidden categories are left out."""
    articles, categories = structure.pairs("IN_CATEGORY")
    shown = ~structure.concepts.is_excluded[categories]
    return link_matrix(articles[shown], categories[shown], len(structure.concepts))


class CategoryVectors(VectorMeasure):
    """The categories of the articles in a topic's ESA vector."""

    def __init__(self, esa: Esa, memberships: sparse.csr_array) -> None:
        self.esa = esa
        self.memberships = memberships
        self.width = memberships.shape[1]

    def knows(self, topic: Topic) -> bool:
        return self.esa.knows(topic)

    def vector(self, topic: Topic) -> Vector:
        return self.of_articles(self.esa.vector(topic))

    def of_articles(self, articles: Vector) -> Vector:
        """Eq. 3.11: how many of the articles each category holds, over the highest such count."""
        listed = self.memberships[articles.indices].indices
        categories, counts = np.unique(listed, return_counts=True)
        return Vector.of(categories, counts / counts.max(initial=1))


def link_vectors(structure: Structure) -> sparse.csr_array:
    """Rows of length 1: how often a concept links to each other, times that link's rarity."""
    concepts, facts = structure.concepts, structure.facts
    size = len(concepts)
    chosen = np.flatnonzero(facts.heads < size)
    chosen = chosen[~concepts.is_auxiliary[facts.heads[chosen]]]
    counts = facts.columns.get("count", np.ones(len(facts)))[chosen].astype(np.float32)
    counts[~(np.isfinite(counts) & (counts > 0))] = 1
    tails, heads = facts.tails[chosen], facts.heads[chosen]
    # A target can have more links than there are articles; its weight stops at 0.
    rarity = np.log(
        np.maximum((~concepts.is_auxiliary).sum() / np.bincount(heads, counts)[heads], 1)
    )
    weights = (counts * rarity).astype(np.float32)
    return unit_rows(sparse.csr_array((weights, (tails, heads)), shape=(size, size)))


class LinkVectors(Measure):
    """Milne's link vectors (Eq. 2.12-2.14), for the closest two articles that topics may name."""

    def __init__(self, concepts: Concepts, vectors: sparse.csr_array) -> None:
        self.concepts = concepts
        self.vectors = vectors

    def senses(self, topic: Topic) -> list[int]:
        """The articles that the topic names, and those that add a qualifier: Mercury (planet)."""
        names = self.concepts.lookup
        entries = names.folded.starting_with(f"{fold(topic.text)} (")
        found = names.concepts[entries.start : entries.stop]
        return sorted({*topic.concepts, *found[~self.concepts.is_auxiliary[found]].tolist()})

    def knows(self, topic: Topic) -> bool:
        return bool(self.senses(topic))

    def scores(self, left: Sequence[Topic], right: Sequence[Topic]) -> Array:
        (rows, row_senses), (columns, column_senses) = map(self._all_senses, (left, right))
        scores = np.zeros((len(left), len(right)), np.float32)
        np.maximum.at(scores, np.ix_(rows, columns), self._cosines(row_senses, column_senses))
        return scores

    def explain(self, a: Topic, b: Topic) -> Vector:
        ours, theirs = self.senses(a), self.senses(b)
        if not (ours and theirs):
            return EMPTY
        row, column = divmod(int(self._cosines(ours, theirs).argmax()), len(theirs))
        return Vector.row(self.vectors, ours[row]).times(Vector.row(self.vectors, theirs[column]))

    def _all_senses(self, topics: Sequence[Topic]) -> tuple[list[int], list[int]]:
        """All the topics' senses, and before them the topic of each."""
        pairs = [(index, sense) for index, t in enumerate(topics) for sense in self.senses(t)]
        return [index for index, _ in pairs], [sense for _, sense in pairs]

    def _cosines(self, left: list[int], right: list[int]) -> Array:
        return cosines(self.vectors[left], self.vectors[right])


class Shares(NamedTuple):
    """The weights of Eq. 3.12, by default as tuned in Yan 6.3.1."""

    tfidf: float = 0.1
    articles: float = 0.3
    categories: float = 0.6


class TopicVectors(NamedTuple):
    """Some topics' vectors, as rows of length 1. Keep them to score the same topics again."""

    words: sparse.csr_array
    articles: sparse.csr_array
    categories: sparse.csr_array


class Combined(Measure):
    """Yan's final weighting: the corpus, the wiki's articles and its categories together."""

    def __init__(self, categories: CategoryVectors) -> None:
        self.categories = categories
        self.esa = categories.esa
        self.shares = Shares() if categories.memberships.nnz else Shares(0.3, 0.7, 0.0)

    def knows(self, topic: Topic) -> bool:
        return self.esa.knows(topic)

    def vectors(self, topics: Sequence[Topic]) -> TopicVectors:
        articles = [self.esa.vector(topic) for topic in topics]
        return TopicVectors(
            stack([self._words(topic) for topic in topics], len(self.esa.space.vocabulary)),
            stack(articles, self.esa.width),
            stack([self.categories.of_articles(each) for each in articles], self.categories.width),
        )

    def compare(self, left: TopicVectors, right: TopicVectors, tfidf: Array | None = None) -> Array:
        """Eq. 3.12. `tfidf` is a corpus's own weight for each pair, from 0 to 1.

        With no corpus it is the cosine of the topics' TF-IDF vectors, a concept's being that of
        its article.
        """
        return (
            self.shares.tfidf * (cosines(left.words, right.words) if tfidf is None else tfidf)
            + self.shares.articles * cosines(left.articles, right.articles)
            + self.shares.categories * cosines(left.categories, right.categories)
        )

    def scores(self, left: Sequence[Topic], right: Sequence[Topic]) -> Array:
        return self.compare(self.vectors(left), self.vectors(right))

    def explain(self, a: Topic, b: Topic) -> Vector:
        articles = self.esa.explain(a, b).scaled(self.shares.articles)
        return Vector.sum([articles, self.categories.explain(a, b).scaled(self.shares.categories)])

    def _words(self, topic: Topic) -> Vector:
        if topic.concept is None:
            return Vector.row(self.esa.space.project([topic.text]), 0)
        return Vector.row(self.esa.space.vectors, topic.concept)
