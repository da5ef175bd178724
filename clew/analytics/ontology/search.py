"""One ontology, ready to be searched by any method."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from clew.analytics.arrays import Array
from clew.analytics.ontology.best import BestRanker
from clew.analytics.ontology.graphs import Graphs
from clew.analytics.ontology.lexicon import Grounding, Lexicon, spaced
from clew.analytics.ontology.matching import LabelMatcher, QueryMatch
from clew.analytics.ontology.reasons import Reasons
from clew.analytics.ontology.schema import EntityRanking, OntologySchema
from clew.analytics.relatedness.best import WordVectors

# These were tuned on the tuning half of the questions in `python -m benchmarks.ontology`.
GROUNDING = 0.3
EMBEDDING, EMBEDDING_POWER = 8.0, 4

_OWN_DOCUMENTS = 10


class GroundingSource(NamedTuple):
    """A wiki or corpus. Its models are costly, so each is fetched when a search needs it."""

    name: str
    grounding: Callable[[], Grounding]
    vectors: Callable[[], WordVectors] | None


class SearchResult(NamedTuple):
    ranking: EntityRanking
    reasons: Reasons
    fit: float
    """How well the ontology's best term matches, which is comparable between ontologies."""


@dataclass(frozen=True)
class Searcher:
    schema: OntologySchema
    lexicon: Lexicon
    background: GroundingSource | None = None

    def search(
        self,
        queries: Sequence[str],
        k: int,
        method: str = "best",
        treatment: str = "direct",
        damping: float | None = None,
        embedded: Array | None = None,
    ) -> SearchResult:
        """`embedded` has a sentence model's cosine of each query with each entity."""
        matcher = self._loose_matcher if method == "best" else self._exact_matcher
        matches = [matcher.match(query) for query in queries]
        grounded = [self._grounded(query, treatment) for query in queries]
        from_documents = np.array([rows.mean(axis=0) for rows in grounded])
        from_model = np.zeros_like(from_documents)
        if embedded is not None:
            from_model = EMBEDDING * np.maximum(embedded, 0) ** EMBEDDING_POWER
        if method == "best":
            from_documents = from_documents**2
            ranking = self._best.rank(matches, from_documents + from_model, k, damping)
        else:
            vectors = map(_query_vectors, matches, grounded, from_model)
            ranking = getattr(self._graphs, method)(np.vstack(list(vectors)), k, damping)
        evidence = (from_documents + from_model).max(axis=0)
        reasons = Reasons(self.schema, matches, evidence, self._origin(embedded is not None))
        fit = np.mean([match.cosines.max() for match in matches]) + 0.1 * min(evidence.max(), 1)
        fit += 0.1 * max(match.scores.max() for match in matches)
        return SearchResult(ranking, reasons, float(fit))

    def _grounded(self, query: str, treatment: str) -> Array:
        """The similarity of each of the query's vectors with each entity's documents."""
        if treatment == "direct" and not self.background:
            return np.zeros((1, self.schema.size))
        return self._grounding.similarities(spaced(query), treatment)[:, : self.schema.size]

    def _origin(self, is_embedded: bool) -> str:
        if is_embedded:
            return "near in meaning, by the sentence model"
        if self.background:
            return f"written about in like words in {self.background.name}"
        return "defined in words like those of the best matches"

    @cached_property
    def _grounding(self) -> Grounding:
        """Without a background, the documents are the entities' own names and definitions."""
        own = self.lexicon.entities
        if self.background:
            return self.background.grounding()
        return Grounding(own, own.postings, _OWN_DOCUMENTS)

    @cached_property
    def _loose_matcher(self) -> LabelMatcher:
        vectors = self.background and self.background.vectors
        return LabelMatcher(self.lexicon, self.schema.width, True, vectors() if vectors else None)

    @cached_property
    def _exact_matcher(self) -> LabelMatcher:
        return LabelMatcher(self.lexicon, self.schema.width, False)

    @cached_property
    def _best(self) -> BestRanker:
        return BestRanker(self.schema, self.lexicon)

    @cached_property
    def _graphs(self) -> Graphs:
        return Graphs(self.schema)


def _query_vectors(match: QueryMatch, grounded: Array, from_model: Array) -> Array:
    """The similarities of one query's vectors. Together they weigh as much as one."""
    return np.asarray((match.cosines + GROUNDING * grounded + from_model) / len(grounded))
