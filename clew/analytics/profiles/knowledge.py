"""What a wiki knows of a corpus's terms. Concepts are numbered: the terms, then the wiki's own."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache

import numpy as np
from scipy import sparse

from clew.analytics.arrays import Array
from clew.analytics.chains.articles import REMEMBERED, ArticleGraph
from clew.analytics.corpus import Corpus
from clew.analytics.equivalence import Equivalence
from clew.analytics.relatedness.measure import Topic, Vector, as_rows, stack
from clew.analytics.relatedness.wiki import Combined, TopicVectors
from clew.analytics.structure import Concepts


class WikiMeasures:
    """A wiki with the measures of Eq. 3.12. It serves every corpus."""

    def __init__(self, wiki: ArticleGraph, concepts: Concepts, combined: Combined) -> None:
        self.wiki, self.concepts, self.combined = wiki, concepts, combined
        self.memberships = combined.categories.memberships
        self.categories = lru_cache(REMEMBERED)(self._categories)

    def _categories(self, topic: Topic) -> Vector:
        return self.combined.categories.of_articles(self.wiki.vector(topic))


class Knowledge:
    def __init__(
        self, background: WikiMeasures, corpus: Corpus, terms: Concepts, equivalence: Equivalence
    ) -> None:
        self.background, self.first = background, corpus.size
        wiki = background.wiki
        self._topics = [Topic(name) for name in terms.names]
        self.is_new = wiki.is_step.copy()
        """The articles that can be a step and that the documents never name."""
        for term, article, is_its_own in _namings(background.concepts, corpus, terms, equivalence):
            if not equivalence.are_different(term, self.first + article):
                members = np.array(equivalence.members([self.first + article]))
                self.is_new[members[members >= self.first] - self.first] = False
                if is_its_own:
                    self._topics[equivalence.canonical(term)] = wiki.topic(article)

    def topic(self, concept: int) -> Topic:
        if concept < self.first:
            return self._topics[concept]
        return self.background.wiki.topic(concept - self.first)

    def vector(self, concept: int) -> Vector:
        """The cleaned interpretation vector."""
        return self.background.wiki.vector(self.topic(concept))

    def strengths(self, concepts: Iterable[int]) -> sparse.csr_array:
        """Those vectors as rows, with their association strengths as they are."""
        return as_rows([self.vector(concept) for concept in concepts], len(self.is_new))

    def vectors(self, concepts: Array) -> TopicVectors:
        """Rows of length 1. The corpus speaks for the words, so those are left empty."""
        background, topics = self.background, [self.topic(c) for c in concepts.tolist()]
        categories = stack([background.categories(topic) for topic in topics], len(self.is_new))
        return TopicVectors(
            sparse.csr_array((len(topics), 1)), background.wiki.vectors(topics), categories
        )


def _namings(
    articles: Concepts, corpus: Corpus, terms: Concepts, equivalence: Equivalence
) -> Iterator[tuple[int, int, bool]]:
    """Terms, articles that they name, and whether they stand for them. The surest come last."""
    # The wiki may have been loaded after the terms were extracted.
    spelled = defaultdict(list)
    for name, term in zip(terms.lookup.folded, terms.lookup.concepts.tolist(), strict=True):
        spelled[name].append(term)
    for entry, name in enumerate(articles.lookup.folded):
        for term in spelled.get(name, ()):
            yield term, int(articles.lookup.concepts[entry]), False
    for term, keys in enumerate(corpus.known_as):
        for key in keys.splitlines():
            if (article := articles.with_key(key)) is not None:
                yield term, article, True
    for term in range(corpus.size):
        for member in equivalence.members([term]):
            if member >= corpus.size:
                yield term, member - corpus.size, True
