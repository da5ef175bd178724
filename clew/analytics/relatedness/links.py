"""Milne's Wikipedia Link Vector Model (Yan, Eq. 2.12-2.14): articles that link to the same ones."""

from bisect import bisect_left
from collections.abc import Sequence

import numpy as np
from scipy import sparse

from clew.analytics.arrays import Array
from clew.analytics.names import fold
from clew.analytics.relatedness.measure import EMPTY, Measure, Topic, Vector, cosines
from clew.analytics.structure import Concepts, Structure
from clew.analytics.text import unit_rows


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
    """Two topics are as related as the closest two articles that they may name."""

    def __init__(self, concepts: Concepts, vectors: sparse.csr_array) -> None:
        self.concepts = concepts
        self.vectors = vectors

    def senses(self, topic: Topic) -> list[int]:
        """The articles that the topic names, and those that add a qualifier: Mercury (planet)."""
        names, start = self.concepts.lookup, f"{fold(topic.text)} ("
        span = slice(*(bisect_left(names.folded, edge) for edge in (start, f"{start}\U0010ffff")))
        qualified = names.concepts[span]
        return sorted(
            {*topic.concepts, *qualified[~self.concepts.is_auxiliary[qualified]].tolist()}
        )

    def knows(self, topic: Topic) -> bool:
        return bool(self.senses(topic))

    def scores(self, left: Sequence[Topic], right: Sequence[Topic]) -> Array:
        (rows, row_senses), (columns, column_senses) = map(self._spread, (left, right))
        scores = np.zeros((len(left), len(right)), np.float32)
        np.maximum.at(scores, np.ix_(rows, columns), self._cosines(row_senses, column_senses))
        return scores

    def explain(self, a: Topic, b: Topic) -> Vector:
        ours, theirs = self.senses(a), self.senses(b)
        if not (ours and theirs):
            return EMPTY
        row, column = divmod(int(self._cosines(ours, theirs).argmax()), len(theirs))
        return Vector.row(self.vectors, ours[row]).times(Vector.row(self.vectors, theirs[column]))

    def _spread(self, topics: Sequence[Topic]) -> tuple[list[int], list[int]]:
        """All the topics' senses, and before them the topic of each."""
        pairs = [(place, sense) for place, t in enumerate(topics) for sense in self.senses(t)]
        return [place for place, _ in pairs], [sense for _, sense in pairs]

    def _cosines(self, left: list[int], right: list[int]) -> Array:
        return cosines(self.vectors[left], self.vectors[right])
