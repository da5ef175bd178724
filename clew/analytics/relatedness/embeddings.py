"""Relatedness by a pretrained sentence model, which knows words that no source uses."""

from collections.abc import Sequence

import numpy as np

from clew.analytics.arrays import Array, Strings
from clew.analytics.relatedness.measure import Measure, Topic, Vector
from clew.analytics.relatedness.wiki import Esa
from clew.analytics.text import split_words
from clew.analytics.text.pretrained import embed

_CANDIDATES = 20


class Embeddings(Measure):
    def __init__(self, esa: Esa, names: Strings) -> None:
        self.esa = esa
        self.names = names

    def knows(self, topic: Topic) -> bool:
        return bool(split_words(topic.text))

    def scores(self, left: Sequence[Topic], right: Sequence[Topic]) -> Array:
        ours, theirs = (self._vectors(side) for side in (left, right))
        return np.asarray(np.clip(ours @ theirs.T, 0, 1))

    def explain(self, a: Topic, b: Topic) -> Vector:
        """Of the articles that mention the topics most, those whose names are near to both."""
        articles = self.esa.candidates(a, b, _CANDIDATES)
        names = embed([self.names[article] for article in articles])
        return Vector.of(articles, (names @ self._vectors([a, b]).T).min(axis=1))

    def _vectors(self, topics: Sequence[Topic]) -> Array:
        known = np.array([self.knows(topic) for topic in topics], bool)
        return np.where(known[:, None], embed([topic.text for topic in topics]), 0)
