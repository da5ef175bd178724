"""One ontology, ready to be searched by any method, and the reasons for what matched."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from clew.analytics.arrays import Array
from clew.analytics.matrices import row_of
from clew.analytics.ontology.best import BestRanker
from clew.analytics.ontology.graphs import Graphs
from clew.analytics.ontology.lexicon import NAME, Grounding, Lexicon, spaced
from clew.analytics.ontology.matching import Hit, LabelMatcher, QueryMatch
from clew.analytics.ontology.outline import FORMS
from clew.analytics.ontology.schema import EntityRanking, OntologySchema, RankedTriple
from clew.analytics.relatedness.best import WordVectors

# These were tuned on the tuning half of the questions in `python -m benchmarks.ontology`.
GROUNDING = 0.3
EMBEDDING, EMBEDDING_POWER = 8.0, 4

_OWN_DOCUMENTS = 10
_MOST_WORDS = 4
_MOST_ALTERNATIVES = 6
_WEAK_LABEL = 0.1


class Reasons:
    """Why an entity or a triple matched. `evidence` is from outside, from where `origin` says."""

    def __init__(
        self, schema: OntologySchema, matches: Sequence[QueryMatch], evidence: Array, origin: str
    ) -> None:
        self._schema, self._matches, self._origin = schema, matches, origin
        self._evidence = evidence
        self._named = np.array([match.scores for match in matches])
        self._own = np.maximum(self._named, [match.cosines for match in matches]).max(axis=0)
        self._direct = cache(self._from_words)

    def of_entity(self, entity: int) -> str:
        if self._own[entity] >= _WEAK_LABEL:
            return self._direct(entity)
        origin = self._origin if self._evidence[entity] > 0 else ""
        found = [self._from_neighbours(entity), self._direct(entity), origin]
        if reasons := [reason for reason in found if reason]:
            return "; ".join(reasons[:2])
        return f"a few steps from matches such as {self._schema.names[int(self._own.argmax())]}"

    def of_triple(self, triple: RankedTriple) -> str:
        parts = zip(("domain", "relation", "range"), triple[1:4], strict=True)
        found = [f"{role}: {why}" for role, entity in parts if (why := self._direct(entity))]
        return "; ".join(found) or f"relation: {self.of_entity(triple.relation)}"

    def _from_words(self, entity: int) -> str:
        if not self._own[entity]:
            return ""
        match = self._matches[int(self._named[:, entity].argmax())]
        label, hits = match.best_label(entity)
        is_clear = match.label_scores[label] >= min(_WEAK_LABEL, match.cosines[entity])
        if hits and (is_clear or hits[0].how == "same"):
            if match.lexicon.roles[label] == NAME:
                return f"name {_wording(hits)}"
            return f"label “{match.lexicon.spellings[label]}” {_wording(hits)}"
        shared = dict.fromkeys(w for each in self._matches for w in each.shared_words(entity))
        return f"definition has {_quoted(list(shared))}"

    def _from_neighbours(self, entity: int) -> str:
        """The nearest way to a term that matched by its words."""
        best, reason = 0.0, ""
        for weight, wording, others in self._neighbours(entity):
            others = others[others != entity]
            if len(others) and (value := weight * self._own[others].max()) > best:
                other = int(others[self._own[others].argmax()])
                best, reason = value, f"{wording} {self._schema.names[other]}"
        return reason

    def _neighbours(self, entity: int) -> Iterator[tuple[float, str, Array]]:
        schema = self._schema
        yield 1, "equivalent or inverse of", row_of(schema.equivalents, entity)
        yield 1, "above", row_of(schema.children, entity)
        yield 0.9, "below", row_of(schema.parents, entity)
        yield 0.9, "tied by an axiom to", row_of(schema.restrictions, entity)
        domains, ranges = schema.ends_by_relation
        if entity >= schema.width:
            yield 1, "applies to", row_of(domains, entity)
            yield 0.5, "leads to", row_of(ranges, entity)
            for end in schema.domains[schema.relations == entity][:_MOST_ALTERNATIVES].tolist():
                yield 0.3, "allowed for", row_of(schema.members, end)
        else:
            yield 0.8, "domain of", row_of(schema.relations_by_end[0], entity)
            yield 0.8, "range of", row_of(schema.relations_by_end[1], entity)


def axiom_text(schema: OntologySchema, axiom: int) -> str:
    """Restrictions read as in Manchester syntax."""
    domain, range_ = (_end_text(schema, ends[axiom]) for ends in (schema.domains, schema.ranges))
    relation, form = schema.names[schema.relations[axiom]], FORMS[schema.forms[axiom]]
    if form == "declared":
        return f"{relation}: domain {domain}, range {range_}"
    if form == "used":
        return f"{relation}: in the data, from {domain} to {range_}"
    if form == "stated":
        return f"{domain} {relation} {range_}"
    return f"{domain} {relation} {form} {range_}"


def _end_text(schema: OntologySchema, end: int) -> str:
    classes = row_of(schema.declared, end).tolist()
    names = [schema.names[entity] for entity in classes[:_MOST_ALTERNATIVES]]
    if len(classes) > len(names):
        names.append(f"{len(classes) - len(names)} more")
    return names[0] if len(names) == 1 else f"({' or '.join(names)})"


def _wording(hits: Sequence[Hit]) -> str:
    verbs = {"same": "has", "spelling": "resembles", "meaning": "is near in meaning to"}
    groups = {verb: [hit.word for hit in hits if hit.how == how] for how, verb in verbs.items()}
    return " and ".join(f"{verb} {_quoted(words)}" for verb, words in groups.items() if words)


def _quoted(words: Sequence[str]) -> str:
    return ", ".join(f"“{word}”" for word in list(dict.fromkeys(words))[:_MOST_WORDS])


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
        return LabelMatcher(self.lexicon, True, vectors() if vectors else None)

    @cached_property
    def _exact_matcher(self) -> LabelMatcher:
        return LabelMatcher(self.lexicon, False)

    @cached_property
    def _best(self) -> BestRanker:
        return BestRanker(self.schema, self.lexicon)

    @cached_property
    def _graphs(self) -> Graphs:
        return Graphs(self.schema)


def _query_vectors(match: QueryMatch, grounded: Array, from_model: Array) -> Array:
    """The similarities of one query's vectors. Together they weigh as much as one."""
    return np.asarray((match.cosines + GROUNDING * grounded + from_model) / len(grounded))
