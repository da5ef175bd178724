"""The default method: match words, then spread the matches over the ontology by PageRank.

Classes and relations are the vertices of one graph, which no query changes. Each step favours
prominent terms, which the ontology says much about, since those are the ones that people use.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import islice, product

import numpy as np
from scipy import sparse

from clew.analytics.arrays import Array
from clew.analytics.matrices import reciprocals, row_maxima, row_of, top_k
from clew.analytics.ontology.lexicon import Lexicon
from clew.analytics.ontology.matching import QueryMatch
from clew.analytics.ontology.outline import THING
from clew.analytics.ontology.schema import EntityRanking, OntologySchema, RankedTriple
from clew.analytics.pagerank import Product, Walk, pagerank

# `python -m benchmarks.fit ontology` fits these.
DAMPING = 0.55
DEFINITION, DEFINITION_POWER = 0.3, 1.5
PROMINENCE_POWER, PROMINENCE_OF_SEEDS = 3.0, 0.6
DESCRIPTION_PRIOR = 4
CLASS, INDIVIDUAL = 4.0, 6.0
BREADTH_POWER, WITHOUT_CLASS_RANGE = 0.18, 0.7
INHERITANCE, OF_ANYTHING = 0.4, 0.3
STEPS = {
    "own relations": 3.0,
    "incoming relations": 0.1,
    "shared words": 2.0,
    "shared range": 0.35,
    "parents": 0.2,
    "children": 0.2,
    "ends": 0.3,
    "equivalents": 1.0,
    "restrictions": 2.0,
}
"""How readily a walker takes each kind of step."""

_GENERATIONS = 4
_FEW_RELATIONS = 20
_CLIP, _MANY_TERMS = 3.0, 1_000
_TOLERANCE = 1e-4

# For triples.
INHERITED = 0.9
FROM_ANYTHING = 0.6
"""A relation without a domain or range allows every class there, which is weak evidence."""
RELATION_WEIGHT = 1.5
REPEATED_WORD, UNNAMED = 0.2, 0.6
VAGUE = 0.75
"""For a relation that has subproperties or leads to plain values, unless the query names it."""
ONLY = 0.9
LEAST_SCORE = 0.1

_NAMED_CLASSES = 8
_LEAST_NAMED = 0.4
_PER_AXIOM = 3

Words = frozenset[tuple[int, int]]
"""Pairs of a query and the position of a word in it."""


class BestRanker:
    def __init__(self, schema: OntologySchema, lexicon: Lexicon) -> None:
        self.schema = schema
        self._prominence = _prominence(schema)
        self._walk = Walk(_steps(schema, lexicon, self._prominence))
        # That a thesaurus has skos:related says nothing about a query.
        self._stated = np.unique(schema.relations[schema.has_form("stated")])
        self._triples = TripleRanker(schema)

    def rank(
        self, matches: Sequence[QueryMatch], evidence: Array, k: int, damping: float | None = None
    ) -> EntityRanking:
        """`evidence` is from outside the ontology, a row for each query. Queries weigh the same."""
        damping = DAMPING if damping is None else damping
        named = np.array([match.scores for match in matches])
        defined = np.array([match.cosines for match in matches])
        seeds = named**2 + DEFINITION * defined**DEFINITION_POWER + evidence
        seeds *= self._prominence**PROMINENCE_OF_SEEDS
        if not seeds.any():
            return EntityRanking(seeds[0], [])
        seeds = (seeds / np.maximum(seeds.sum(axis=1, keepdims=True), 1e-30)).sum(axis=0)
        visits = pagerank(self._walk, seeds, damping=damping, tolerance=_TOLERANCE).values[0]
        scores = visits.astype(np.float64) / visits.max()
        scores[self._stated] = 0
        return EntityRanking(scores, self._triples.best(scores, matches, k))


def _prominence(schema: OntologySchema) -> Array:
    """How much the ontology says of a term, against the median. A broad domain adds to it."""
    described = DESCRIPTION_PRIOR + schema.described + 2 * np.log1p(schema.used)
    prominence = np.where(schema.is_own, INDIVIDUAL, 1.0)
    for kind in (schema.classes, slice(schema.width, None)):
        if count := len(described[kind]):
            ratios = (described[kind] / np.median(described[kind])).clip(1 / _CLIP, _CLIP)
            prominence[kind] = ratios ** (PROMINENCE_POWER * _size_factor(count))
    prominence[schema.classes] *= CLASS ** _size_factor(schema.size - schema.width) ** 2
    breadth = np.zeros(schema.size)
    np.maximum.at(breadth, schema.relations, np.diff(schema.members.indptr)[schema.domains])
    has_class = schema.ends_by_relation[1][:, schema.classes].sum(axis=1)
    shares = breadth**BREADTH_POWER * np.where(has_class, 1, WITHOUT_CLASS_RANGE)
    prominence[schema.width :] *= shares[schema.width :]
    return np.asarray(prominence)


def _size_factor(count: int) -> float:
    """From 0 to 1. Among a few terms, words are enough to choose by."""
    return min(1.0, float(np.log1p(count) / np.log(_MANY_TERMS)))


def _steps(schema: OntologySchema, lexicon: Lexicon, prominence: Array) -> list[Product]:
    def by_prominence(matrix: sparse.csr_array) -> sparse.csr_array:
        return _row_shares(matrix.multiply(prominence))

    is_class = np.arange(schema.size) < schema.class_count
    domains, ranges = schema.ends_by_relation
    # A datatype or owl:Thing would join relations that have nothing in common.
    ranges = ranges.multiply(schema.is_own).tocsr()
    label_words = _row_shares(lexicon.weights.multiply(~lexicon.is_stop_word))
    words = _row_shares(lexicon.owners @ label_words)
    ancestors = _ancestors(schema, is_class)
    direct = (
        STEPS["incoming relations"] * by_prominence(ranges.T)
        + STEPS["parents"] * _row_shares(schema.parents)
        + STEPS["children"] * by_prominence(schema.children)
        + STEPS["ends"] * (_row_shares(domains.multiply(is_class)) + _row_shares(ranges))
        + STEPS["restrictions"] * _row_shares(schema.restrictions)
        + STEPS["equivalents"] * _row_shares(schema.equivalents)
    )
    return [
        Product(direct),
        *_two_steps(STEPS["own relations"] * ancestors, by_prominence(domains.T)),
        *_two_steps(STEPS["shared words"] * words, by_prominence(words.T)),
        *_two_steps(STEPS["shared range"] * _row_shares(ranges), by_prominence(ranges.T)),
    ]


def _two_steps(there: sparse.csr_array, back: sparse.csr_array) -> list[Product]:
    """Two steps as one. A vertex between them costs the solver a row, so only forks get one."""
    is_fork = np.diff(back.indptr) > 1
    forks, others = np.flatnonzero(is_fork), np.flatnonzero(~is_fork)
    return [Product(there[:, forks], back[forks]), Product(there[:, others] @ back[others])]


def _ancestors(schema: OntologySchema, is_class: Array) -> sparse.csr_array:
    """From each class to itself, its nearest ancestors and owl:Thing."""
    ancestors = level = sparse.diags_array(is_class.astype(float), format="csr")
    for _ in range(_GENERATIONS):
        level = INHERITANCE * level @ _row_shares(schema.parents)
        ancestors = ancestors + level
    if THING in schema.index_of:
        classes = np.flatnonzero(is_class)
        cells = classes, np.full(len(classes), schema.index_of[THING])
        # A lone relation without a domain would otherwise come first for every class.
        count = len(row_of(schema.relations_by_end[0], schema.index_of[THING]))
        share = OF_ANYTHING * count / (count + _FEW_RELATIONS)
        ancestors += sparse.csr_array((np.full(len(classes), share), cells), ancestors.shape)
    return _row_shares(ancestors)


def _row_shares(matrix: sparse.sparray) -> sparse.csr_array:
    """Each row sums to 1, or is empty."""
    return sparse.csr_array(matrix.multiply(reciprocals(matrix.sum(axis=1))[:, None]))


class TripleRanker:
    """The triples are axioms, narrowed only to classes that the query names."""

    def __init__(self, schema: OntologySchema) -> None:
        self.schema = schema
        self._is_open = np.zeros(schema.declared.shape[0], bool)
        self._is_open[schema.open_ends] = True
        self._is_plain = schema.declared @ schema.is_own[: schema.width] == 0
        # "Some cheese" does not say which cheese.
        self._narrows = schema.has_form("declared", "used")
        self._is_only = schema.has_form("only")
        self._only_axioms = np.flatnonzero(self._is_only)

    def best(self, scores: Array, matches: Sequence[QueryMatch], k: int) -> list[RankedTriple]:
        schema, values = self.schema, np.sqrt(scores)
        if not len(schema.relations):
            return []
        named = self._named(matches)
        words = cache(lambda entity: _words(matches, entity))
        options = [
            triple
            for axiom in self._candidate_axioms(values, named, 2 * k + 10).tolist()
            for triple in sorted(self._triples(axiom, values, named, words))[-_PER_AXIOM:]
            if triple.score >= LEAST_SCORE
        ]
        options.sort(key=lambda triple: (-triple.score, triple[1:]))
        return list(islice(self._without_repeats(options, words), k))

    def _without_repeats(
        self, triples: list[RankedTriple], words: Callable[[int], Words]
    ) -> Iterator[RankedTriple]:
        """An inverse repeats a triple. Of those that differ in unnamed ends, a few are enough."""
        seen, examples = set(), Counter[tuple[int, ...]]()
        for triple in triples:
            _, tail, relation, head, _ = triple
            equivalents = row_of(self.schema.equivalents, relation).tolist()
            ends = frozenset((tail, head))
            if any((each, ends) in seen for each in (relation, *equivalents)):
                continue
            pattern = relation, *(end if words(end) else -1 for end in (tail, head))
            examples[pattern] += 1
            if examples[pattern] <= _PER_AXIOM and self._is_allowed(triple):
                seen.add((relation, ends))
                yield triple

    def _named(self, matches: Sequence[QueryMatch]) -> dict[int, set[int]]:
        """The classes that some query names, each with the ends that it is a member of."""
        named = {}
        for match in matches:
            scores = match.scores[self.schema.classes]
            clear = scores >= _LEAST_NAMED * min(max(scores.max(initial=0), 0.5), 1.5)
            for entity in top_k(scores * clear, _NAMED_CLASSES).tolist():
                named[entity] = set(self.schema.covering(entity).tolist())
        return named

    def _candidate_axioms(self, values: Array, named: dict[int, set[int]], count: int) -> Array:
        schema = self.schema
        plain = row_maxima(schema.declared, values)
        narrowed = plain.copy()
        for entity in named:
            ends = schema.covering(entity)
            shares = np.where(self._is_open[ends], FROM_ANYTHING / 2, INHERITED)
            narrowed[ends] = np.maximum(narrowed[ends], shares * values[entity])
        ranges = np.where(self._narrows, narrowed[schema.ranges], plain[schema.ranges])
        bounds = narrowed[schema.domains] + RELATION_WEIGHT * values[schema.relations] + ranges
        # So that the many restrictions on one relation do not crowd out the other relations.
        return np.union1d(top_k(bounds, count), top_k(bounds * self._narrows, count // 2))

    def _triples(
        self, axiom: int, values: Array, named: dict[int, set[int]], words: Callable[[int], Words]
    ) -> Iterator[RankedTriple]:
        schema, relation = self.schema, int(self.schema.relations[axiom])

        def options(end: int, narrows: bool) -> list[tuple[float, int]]:
            declared = row_of(schema.declared, end).tolist()
            found = sorted(((float(values[c]), c) for c in declared), reverse=True)[:_PER_AXIOM]
            if not narrows or (self._is_open[end] and not words(relation)):
                return found
            share = FROM_ANYTHING if self._is_open[end] else INHERITED
            below = (c for c, ends in named.items() if end in ends and c not in declared)
            narrowed = sorted(((share * float(values[c]), c) for c in below), reverse=True)
            return found + [o for o in narrowed if words(o[1]) - words(relation)][:_PER_AXIOM]

        tails = options(int(schema.domains[axiom]), True)
        heads = options(int(schema.ranges[axiom]), self._narrows[axiom])
        middle = RELATION_WEIGHT * float(values[relation]), relation
        is_plain = self._is_plain[schema.ranges[axiom]]
        is_vague = (len(row_of(schema.children, relation)) or is_plain) and not words(relation)
        weight = (VAGUE if is_vague else 1) * (ONLY if self._is_only[axiom] else 1)
        for tail, head in product(tails, heads):
            if tail[1] == head[1] and tail[1] not in row_of(schema.declared, schema.domains[axiom]):
                continue
            score = weight * _combined([tail, middle, head], words)
            # Where either could be the domain, the one that the query names first is.
            is_in_order = min(words(tail[1]), default=()) <= min(words(head[1]), default=())
            score *= 1 if is_in_order else 0.98
            yield RankedTriple(score / (2 + RELATION_WEIGHT), tail[1], relation, head[1], axiom)

    def _is_allowed(self, triple: RankedTriple) -> bool:
        """An "only" restriction on one end may leave no room for a narrowed other end."""
        schema, (_, tail, relation, head, axiom) = self.schema, triple
        readings = [(tail, relation, head, schema.ranges[axiom])]
        for inverse in row_of(schema.equivalents, relation):
            readings.append((head, inverse, tail, schema.domains[axiom]))
        for owner, each, filler, end in readings if len(self._only_axioms) else ():
            if filler not in row_of(schema.declared, end):
                axioms = self._only_axioms[schema.relations[self._only_axioms] == each]
                axioms = axioms[np.isin(schema.domains[axioms], schema.covering(owner))]
                if not np.isin(schema.ranges[axioms], schema.covering(filler)).all():
                    return False
        return True


def _words(matches: Sequence[QueryMatch], entity: int) -> Words:
    hits = (match.best_label(entity)[1] for match in matches)
    return frozenset((number, hit.position) for number, each in enumerate(hits) for hit in each)


def _combined(parts: list[tuple[float, int]], words: Callable[[int], Words]) -> float:
    """The sum of the parts, where one word of the query counts in full only once."""
    total, taken = 0.0, Words()
    for value, entity in sorted(parts, reverse=True):
        own = words(entity)
        total += value * (max(len(own - taken) / len(own), REPEATED_WORD) if own else UNNAMED)
        taken |= own
    return total
