"""The intermediate profiles (Yan 3.1.2, 3.4, 3.5): what two concepts have in common."""

from concurrent.futures import Executor
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from clew.analytics.arrays import Array
from clew.analytics.corpus import Corpus
from clew.analytics.matrices import rows_of
from clew.analytics.profiles.knowledge import Knowledge
from clew.analytics.profiles.weights import FROM_WIKI, KERNELS, Entries, enriched
from clew.analytics.relatedness.wiki import TopicVectors
from clew.analytics.wrong_steps import WrongSteps


@dataclass(frozen=True)
class Linker:
    corpus: Corpus
    profiles: sparse.csr_array
    """From `term_profiles`."""
    knowledge: Knowledge | None
    closed: Array
    """For each concept, the wiki's included: whether profiles leave it out."""
    kept: Array
    """Concepts that stay in a profile whatever their rank."""
    top: int
    wrong: WrongSteps
    """A profile holds no concept that one of these joins to either of its ends."""
    kernel: str | None = None
    executor: Executor | None = None

    def between(self, ends: Array, others: Array) -> Entries:
        """Profile i lies between `ends[i]` and `others[i]`, and holds each concept once."""
        entries = self._weighed(ends, others)
        return entries._replace(weights=entries.weights * self._specificity(entries.concepts))

    def _specificity(self, concepts: Array) -> Array:
        """Any noun is a term here, unlike in the thesis, so filler would lead every profile."""
        found: Array = np.append(self.corpus.specificity, 1)[concepts.clip(max=self.corpus.size)]
        return found

    def _weighed(self, ends: Array, others: Array) -> Entries:
        terms = self._terms(ends, others)
        if self.knowledge is None:
            return terms.merged()
        added = self._added(self.knowledge, ends, others)
        if self.kernel is None:
            return Entries.joined(
                self._combined(self.knowledge, terms, ends, others), added
            ).merged()
        entries = Entries.joined(terms, added)
        concepts = np.unique(entries.concepts)
        vectors = self.knowledge.vectors(concepts)
        compared = [getattr(vectors, name) for name in KERNELS[self.kernel]]
        entries = enriched(entries, concepts, compared, self.executor).merged()
        return entries._replace(weights=entries.weights / (entries.weights.max(initial=0) or 1))

    def direct(self, a: int, b: int) -> float:
        """The strength of a chain of one hop: each topic's weight in the other's profile."""
        if (a, b) in self.wrong.pairs:
            return 0.0
        weights = [
            self.profiles[[one]].toarray()[0, self.corpus.types.indices == other].max(initial=0)
            for one, other in ((a, b), (b, a))
        ]
        pair = Entries(np.array([0]), np.array([0]), np.array([b]), np.array([sum(weights) / 2]))
        if self.knowledge and not self.kernel and pair.weights[0]:
            pair = self._combined(self.knowledge, pair, np.array([a]), np.array([a]))
        return float(pair.weights[0])

    def _terms(self, ends: Array, others: Array) -> Entries:
        """A concept that the wiki added shares no sentence with any term."""
        named = np.flatnonzero(others < self.corpus.size)
        distinct, which = np.unique(ends[named], return_inverse=True)
        rows, columns, weights = _in_common(
            self.profiles[others[named]], self.profiles[distinct], which
        )
        types, terms = rows_of(self.corpus.types)[columns], self.corpus.types.indices[columns]
        return self._best(Entries(named[rows], types, terms, weights), ends, others)

    def _added(self, knowledge: Knowledge, ends: Array, others: Array) -> Entries:
        """Articles that speak of both, and then their categories with the same weights."""
        distinct, which = np.unique(ends, return_inverse=True)
        rows, columns, weights = _in_common(
            knowledge.strengths(others.tolist()), knowledge.strengths(distinct.tolist()), which
        )
        found = Entries(rows, np.full(len(rows), FROM_WIKI), columns + knowledge.first, weights)
        articles = self._best(found.where(knowledge.is_new[columns]), ends, others)
        held = knowledge.background.memberships[articles.concepts - knowledge.first]
        categories = articles.where(rows_of(held))._replace(concepts=held.indices + knowledge.first)
        return Entries.joined(articles, self._open(categories, ends, others).merged())

    def _best(self, entries: Entries, ends: Array, others: Array) -> Entries:
        entries = self._open(entries, ends, others)
        return entries.top(self.top, self.kept, self._specificity(entries.concepts))

    def _open(self, entries: Entries, ends: Array, others: Array) -> Entries:
        is_open = ~self.closed[entries.concepts] & (entries.concepts != others[entries.profiles])
        for side in (ends, others):
            is_open &= ~self.wrong.among(side[entries.profiles], entries.concepts)
        return entries.where(is_open)

    def _combined(
        self, knowledge: Knowledge, terms: Entries, ends: Array, others: Array
    ) -> Entries:
        """Eq. 3.9 and 3.12. Where the wiki does not know a pair, the corpus alone speaks."""
        concepts, columns = np.unique(terms.concepts, return_inverse=True)
        sides, rows = np.unique(np.append(ends, others), return_inverse=True)
        left, right = knowledge.vectors(sides), knowledge.vectors(concepts)
        combined = knowledge.background.combined
        from_wiki = combined.compare(left, right, tfidf=np.zeros(1, np.float32))
        total = np.zeros_like(terms.weights)
        for side in rows.reshape(2, -1)[:, terms.profiles]:
            mixed = combined.shares.tfidf * terms.weights + from_wiki[side, columns]
            total += np.where(
                _is_known(left)[side] & _is_known(right)[columns], mixed, terms.weights
            )
        return terms._replace(weights=total / 2)


def _in_common(
    rows: sparse.csr_array, partners: sparse.csr_array, partner_of: Array
) -> tuple[Array, Array, Array]:
    """Row, column and mean weight, wherever a row and its partner both have one."""
    numbers = rows_of(rows)
    if not len(numbers):
        return numbers, rows.indices, rows.data
    # Chains ask about one or two partners, and a batch about very many.
    table = partners.toarray() if partners.shape[0] <= 2 else partners
    theirs = table[partner_of[numbers], rows.indices]
    both = theirs > 0
    return numbers[both], rows.indices[both], np.minimum((rows.data + theirs)[both] / 2, 1)


def _is_known(vectors: TopicVectors) -> Array:
    has_articles: Array = np.diff(vectors.articles.indptr) > 0
    return has_articles
