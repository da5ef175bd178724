"""Category space vectors (Yan 3.3): the categories of the articles in a topic's ESA vector."""

import numpy as np
from scipy import sparse

from clew.analytics.relatedness.esa import Esa
from clew.analytics.relatedness.measure import Topic, Vector, VectorMeasure
from clew.analytics.structure import Structure


def memberships(structure: Structure) -> sparse.csr_array:
    """Concepts by concepts: 1 where an article is in a category. Hidden categories are left out."""
    articles, categories = structure.pairs("IN_CATEGORY")
    shown = ~structure.concepts.is_excluded[categories]
    entries = np.ones(shown.sum(), bool), (articles[shown], categories[shown])
    return sparse.csr_array(entries, shape=(len(structure.concepts),) * 2)


class CategoryVectors(VectorMeasure):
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
        held = self.memberships[articles.places].indices
        categories, counts = np.unique(held, return_counts=True)
        return Vector.of(categories, counts / counts.max(initial=1))
