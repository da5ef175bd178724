"""The default method. It weighs three kinds of evidence, all from the loaded text."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np

from clew.analytics.arrays import Array
from clew.analytics.matrices import unit
from clew.analytics.relatedness.concordance import Concordance
from clew.analytics.relatedness.measure import Measure, Topic, Vector, cosines, stack
from clew.analytics.relatedness.wiki import Esa
from clew.analytics.text import TextSpace

_CENTRE_TEXTS = 2_000
_TEXTS_OF_RARE_WORD = 20

MOST_ENTRIES = 10_000_000
"""The model learns from texts that fill this many cells of the space: some 25 million words."""

WEIGHTS = (3.2, 0.6, 1.6)
"""In about the proportions that `python -m benchmarks.relatedness --tune` fits to ratings."""
BIAS = -2.0
"""With no evidence either way, the score is 0.12."""

REACHES = (3, 20, 100)
SMOOTHING = 0.5
# Never occurring together proves little: two spellings of one word seldom do.
LEAST_CLOSENESS = -0.5
# The words of "New York" say less about it than "coffee" says about Coffee.
ARTICLE_WEIGHT_OF_WORD = 0.7
ARTICLE_WEIGHT_OF_PHRASE = 2.0
_CANDIDATES = 30
_LEAST_NEARNESS = 0.25


@dataclass(frozen=True)
class WordVectors:
    """Dense vectors for a source's words, and through them for its texts."""

    space: TextSpace
    rows: Array
    """Each term's row of `vectors`; -1 for a term that is too rare to have one."""
    vectors: Array
    centre: Array
    """What all texts have in common, and so says nothing about any."""

    @classmethod
    def centred(cls, space: TextSpace, rows: Array, vectors: Array) -> Self:
        plain = cls(space, rows, vectors, np.zeros(vectors.shape[1], np.float32))
        filled = np.flatnonzero(np.diff(space.vectors.indptr))
        sample = plain.of_texts(filled[:: 1 + len(filled) // _CENTRE_TEXTS])
        # The 1 keeps a lone text from cancelling itself.
        return replace(plain, centre=sample.sum(axis=0) / (len(sample) + 1))

    def of_texts(self, texts: Array) -> Array:
        """One row for each of the space's texts: the sum of its words, weighted by TF-IDF."""
        sums = np.zeros((len(texts), self.vectors.shape[1]), np.float32)
        for index, text in enumerate(texts):
            terms, weights = Vector.row(self.space.vectors, text)
            rows = self.rows[terms]
            sums[index] = weights[rows >= 0] @ self.vectors[rows[rows >= 0]]
        return unit(unit(sums) - self.centre * sums.any(axis=1, keepdims=True))

    def of_terms(self, terms: list[int]) -> Array:
        """The sum of the terms' vectors, weighted by rarity. The term -1 is left out."""
        total = np.zeros(self.vectors.shape[1], np.float32)
        known, counts = np.unique([term for term in terms if term >= 0], return_counts=True)
        for term, count in zip(known.tolist(), counts.tolist(), strict=True):
            total += count * (1 + self.space.idf[term]) * self._of_term(term)
        return unit(total)

    def _of_term(self, term: int) -> Array:
        """A rare word takes its meaning from the texts that use it."""
        if self.rows[term] >= 0:
            return np.asarray(self.vectors[self.rows[term]])
        texts = Vector.row(self.space.postings, term).top(_TEXTS_OF_RARE_WORD)
        return unit(texts.weights @ self.of_texts(texts.indices))


def sampling_step(space: TextSpace) -> int:
    """Learning from every so many texts bounds the model's size and the time to build it."""
    return max(1, math.ceil(int(space.vectors.nnz) / MOST_ENTRIES))


def sampled(texts: Iterable[str], step: int) -> Iterator[str]:
    return ("" if index % step else text for index, text in enumerate(texts))


class _Features(NamedTuple):
    """All that the evidence needs to know of a topic."""

    meaning: Array
    positions: Array
    """In the concordance."""
    articles: Vector


class BestMeasure(Measure):
    def __init__(self, words: WordVectors, concordance: Concordance) -> None:
        self.words = words
        self.concordance = concordance
        self.esa = Esa(words.space)
        self._chances = [concordance.chance_of_near(reach) for reach in REACHES]

    def knows(self, topic: Topic) -> bool:
        return self.esa.knows(topic)

    def scores(self, left: Sequence[Topic], right: Sequence[Topic]) -> Array:
        scores = 1 / (1 + np.exp(-BIAS - self.evidence(left, right) @ WEIGHTS))
        ours, theirs = ([self._identity(topic) for topic in side] for side in (left, right))
        scores[np.reshape([a == b for a in ours for b in theirs], scores.shape) > 0] = 1
        rows, columns = ([self.knows(topic) for topic in side] for side in (left, right))
        return np.where(np.outer(rows, columns), scores, 0)

    def evidence(self, left: Sequence[Topic], right: Sequence[Topic]) -> Array:
        """For each pair: the cosine of their word vectors, closeness, and shared articles."""
        ours, theirs = ([self._features(topic) for topic in side] for side in (left, right))
        evidence = np.zeros((len(left), len(right), 3))
        for row, a in enumerate(ours):
            for column, b in enumerate(theirs):
                evidence[row, column, :2] = a.meaning @ b.meaning, self._closeness(a, b)
        evidence[..., 2] = self._overlap(ours, theirs)
        return evidence

    def explain(self, a: Topic, b: Topic) -> Vector:
        """Other articles that are near both topics in meaning, and best of all mention both."""
        ours, theirs = self._features(a), self._features(b)
        both = ours.articles.times(theirs.articles)
        articles = self.esa.candidates(a, b, _CANDIDATES)
        meanings = self.words.of_texts(articles)
        nearness = np.maximum(np.minimum(meanings @ ours.meaning, meanings @ theirs.meaning), 0)
        mentions = np.zeros(self.esa.width, np.float32)
        mentions[both.indices] = np.sqrt(both.weights / both.weights.max(initial=1e-9))
        is_relevant = (mentions[articles] > 0) | (nearness >= _LEAST_NEARNESS)
        return Vector.of(articles, (mentions[articles] + nearness) / 2).where(is_relevant)

    def _identity(self, topic: Topic) -> int | list[int]:
        return self.esa.terms(topic) if topic.concept is None else topic.concept

    def _features(self, topic: Topic) -> _Features:
        terms = self.esa.terms(topic)
        meaning = self.words.of_terms(terms)
        if topic.concept is not None:
            weight = ARTICLE_WEIGHT_OF_WORD if len(terms) == 1 else ARTICLE_WEIGHT_OF_PHRASE
            meaning = unit(meaning + weight * self.words.of_texts(np.array(topic.concepts))[0])
        positions, articles = self.concordance.find(terms), self.esa.vector(topic)
        if len(terms) > 1 and len(positions):
            articles = articles.where(self.concordance.count_in(articles.indices, positions) > 0)
        return _Features(meaning, positions, articles)

    def _overlap(self, left: Sequence[_Features], right: Sequence[_Features]) -> Array:
        """The cosine of the ESA vectors, less what chance gives: on a small wiki that is much."""
        width = self.esa.width
        ours, theirs = (stack([each.articles for each in side], width) for side in (left, right))
        chance = np.outer(ours.sum(axis=1), theirs.sum(axis=1)) / max(width, 1)
        return np.asarray(np.sqrt(cosines(ours, theirs)) - np.sqrt(chance))

    def _closeness(self, a: _Features, b: _Features) -> float:
        """The log of how much more often than by chance the two occur near each other."""
        seen = [self.concordance.count_near(a.positions, b.positions, reach) for reach in REACHES]
        expected = np.multiply(self._chances, len(a.positions) * len(b.positions))
        closeness = np.log(np.add(seen, SMOOTHING) / (expected + SMOOTHING)).mean()
        return max(float(closeness), LEAST_CLOSENESS)
