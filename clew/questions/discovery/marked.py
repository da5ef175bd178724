"""The collection of documents, with the hops between its terms that are marked as wrong."""

from functools import cached_property

import numpy as np
from scipy import sparse

from clew.analytics.arrays import Array
from clew.analytics.matrices import link_matrix
from clew.questions.discovery.collection import DocumentCollection


class MarkedCollection(DocumentCollection):
    @cached_property
    def wrong(self) -> sparse.csr_array:
        """Terms by terms: true where their hop is marked as wrong."""
        network = self._snapshot.network
        term_of = np.full(network.size, -1)
        for part, terms in zip(self._parts, self._terms, strict=True):
            term_of[slice(*network.first_vertices[part : part + 2])] = terms
        pairs = term_of[self._snapshot.equivalence.wrong.as_array()]
        tails, heads = pairs[(pairs >= 0).all(axis=1)].T
        return link_matrix(tails, heads, self.size)

    def closed_to(self, topic: str) -> Array:
        """The topic's own terms, ignored ones, and those whose hop from it is marked as wrong."""
        is_wrong = self.wrong[self.topic_terms(topic)].sum(axis=0) > 0
        closed: Array = self.terms_of(topic) | self.is_ignored | is_wrong
        return closed
