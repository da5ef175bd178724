"""Grčar's baseline (8.2.1), graph of concepts and graph of triples (6.2.2), kept in factors.

A triple's similarity to the query is the sum of its domain's, relation's and range's. Every sum
over triples then splits into sums over the members of ends.
"""

import heapq
from functools import cache, cached_property

import numpy as np
from scipy import sparse

from clew.analytics.arrays import Array
from clew.analytics.matrices import row_maxima, row_of, top_k
from clew.analytics.ontology.schema import EntityRanking, OntologySchema, RankedTriple
from clew.analytics.pagerank import Product, Walk, pagerank

CONCEPTS_DAMPING = 0.2
TRIPLES_DAMPING = 0.7
"""The thesis's best for the graph of concepts, and its one value for both lists of the other."""


class Graphs:
    """Each method takes `similarities`: a row for each query vector, a column for each entity."""

    def __init__(self, schema: OntologySchema) -> None:
        self.schema = schema
        self._table = TripleTable(schema)

    def baseline(self, similarities: Array, k: int, damping: float | None = None) -> EntityRanking:
        """It takes no walk, and so has no use for `damping`."""
        total = similarities.sum(axis=0)
        return EntityRanking(total, self._table.best(total, np.full(self.schema.width, 0.5), k))

    def concepts(self, similarities: Array, k: int, damping: float | None = None) -> EntityRanking:
        """This graph ranks only classes. The relations and triples are the baseline's."""
        damping = CONCEPTS_DAMPING if damping is None else damping
        scores, triples = self.baseline(similarities, k)
        scores[: self.schema.width], _ = self._visits(similarities, damping)
        return EntityRanking(scores, triples)

    def triples(self, similarities: Array, k: int, damping: float | None = None) -> EntityRanking:
        """A relation scores the mean of its triples.

        Walkers need two steps from class to class, so they visit the classes as they would on the
        graph of concepts with the damping squared. A triple's two vertices get what flows in.
        """
        damping = TRIPLES_DAMPING if damping is None else damping
        total = similarities.sum(axis=0)
        shares, per_weight = self._visits(similarities, damping**2)
        all_visits = 1 + damping * shares[per_weight > 0].sum()
        flows = damping * per_weight / all_visits
        scores = np.concatenate([shares / all_visits, self._table.means(total, flows)])
        return EntityRanking(scores, self._table.best(total, flows, k))

    def _visits(self, similarities: Array, damping: float) -> tuple[Array, Array]:
        """Each class's PageRank, and the share that leaves it for each unit of an edge's weight."""
        seeds = self._seeds(similarities)
        if not seeds.any():
            return seeds, seeds
        walk = Walk(self._operator(similarities.sum(axis=0)))
        shares = pagerank(walk, seeds, damping=damping).values[0].astype(np.float64)
        per_weight = np.zeros_like(shares)
        np.divide(shares, walk.strengths, out=per_weight, where=walk.strengths > 0)
        return shares, per_weight

    def _seeds(self, similarities: Array) -> Array:
        """Where the query vertices lead: to the classes that match, else to the relations' ends."""
        schema = self.schema
        weights = similarities[:, : schema.width].copy()
        for query in np.flatnonzero(~weights.any(axis=1)):
            matches = np.tile(similarities[query, schema.relations], 2)
            ends = np.bincount(self._ends[0], matches, schema.declared.shape[0])
            weights[query] = ends @ schema.declared
        totals = weights.sum(axis=1, keepdims=True)
        return np.asarray((weights / np.where(totals > 0, totals, 1)).sum(axis=0))

    def _operator(self, total: Array) -> Product:
        """With M the members and S the classes' similarities, the weights are

            S M' K M  +  M' R M  +  M' K M S  =  [S M', M']  [[K, 0], [R, K]]  [M; M S]

        where K counts the axioms between two ends, and R sums their relations' similarities.
        """
        members, count = self.schema.members, self.schema.members.shape[0]
        data, columns, starts = members.data, members.indices, members.indptr
        scaled = data * total[columns]
        indices, offsets = np.tile(columns, 2), np.concatenate([starts, starts[1:] + len(data)])
        shape = 2 * count, members.shape[1]
        enter = sparse.csr_array((np.concatenate([scaled, data]), indices, offsets), shape).T
        leave = sparse.csr_array((np.concatenate([data, scaled]), indices, offsets), shape)
        pairs, which, counts = self._joined_ends
        sums = np.bincount(which, np.tile(total[self.schema.relations], 2), len(counts))
        cells = np.hstack([pairs, pairs + [[count], [0]], pairs + count])  # noqa: RUF005
        cross = sparse.csr_array((np.hstack([counts, sums, counts]), cells), (2 * count,) * 2)
        return Product(enter, cross, leave)

    @cached_property
    def _ends(self) -> Array:
        """Each axiom's two ends, forwards and then backwards."""
        forwards = np.array([self.schema.domains, self.schema.ranges])
        return np.hstack([forwards, forwards[::-1]])

    @cached_property
    def _joined_ends(self) -> tuple[Array, Array, Array]:
        pairs, which, counts = np.unique(
            self._ends, return_inverse=True, return_counts=True, axis=1
        )
        return pairs, which.ravel(), counts


class TripleTable:
    """Scores of all the triples that a schema implies, found without listing them.

    A triple (d, r, g) scores (s[d] + s[r] + s[g]) * (flow[d] + flow[g]), where s is similarity.
    """

    def __init__(self, schema: OntologySchema) -> None:
        self.schema = schema
        self._sizes = np.diff(schema.members.indptr)
        self._counts = self._sizes[schema.domains] * self._sizes[schema.ranges].astype(float)

    def means(self, s: Array, flow: Array) -> Array:
        """The mean score of each relation's triples."""
        schema, own = self.schema, s[: self.schema.width]
        means = (schema.members @ np.column_stack([own, flow, own * flow])) / self._sizes[:, None]
        (s_d, f_d, both_d), (s_g, f_g, both_g) = means[schema.domains].T, means[schema.ranges].T
        axioms = both_d + both_g + s_d * f_g + s_g * f_d + s[schema.relations] * (f_d + f_g)
        relations = schema.relations - schema.width
        return np.bincount(relations, axioms * self._counts) / np.bincount(relations, self._counts)

    def best(self, s: Array, flow: Array, k: int) -> list[RankedTriple]:
        """Exactly the k best. Axioms are opened in the order of a bound on their triples."""
        schema = self.schema
        top_s, top_flow = (row_maxima(schema.members, values) for values in (s, flow))
        bounds = top_s[schema.domains] + top_s[schema.ranges] + s[schema.relations]
        bounds *= top_flow[schema.domains] + top_flow[schema.ranges]
        candidates = cache(lambda end: self._candidates(end, s, flow, k))
        found: dict[tuple[int, int, int], RankedTriple] = {}
        least = 0.0
        # Among equals, narrow axioms come first: they say more.
        for axiom in np.lexsort((schema.forms, self._counts, -bounds)).tolist():
            if bounds[axiom] <= least:
                break
            relation = int(schema.relations[axiom])
            tails, heads = candidates(schema.domains[axiom]), candidates(schema.ranges[axiom])
            scores = (s[tails, None] + s[heads] + s[relation]) * (flow[tails, None] + flow[heads])
            if scores.max() <= least:
                continue
            for cell in top_k(scores.ravel() - least, k).tolist():
                i, j = divmod(cell, len(heads))
                triple = int(tails[i]), relation, int(heads[j])
                found.setdefault(triple, RankedTriple(float(scores[i, j]), *triple, axiom))
            if len(found) >= k:
                least = heapq.nlargest(k, (triple.score for triple in found.values()))[-1]
        return heapq.nlargest(k, found.values(), key=lambda triple: triple.score)

    def _candidates(self, end: int, s: Array, flow: Array, k: int) -> Array:
        """An end's members, less those that k others match or beat on both counts."""
        members = row_of(self.schema.members, end)
        if len(members) == 1:
            return members
        is_named = np.zeros(self.schema.width, bool)
        is_named[row_of(self.schema.declared, end)] = True
        members = members[np.lexsort((~is_named[members], -flow[members], -s[members]))]
        first, rest = members[:k], members[k:]
        return np.concatenate([first, rest[flow[rest] > flow[first].min()]])
