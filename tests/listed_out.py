"""Grčar's graphs of concepts and of triples (6.2.2), step by step as the thesis builds them."""

import numpy as np
from scipy import sparse

from clew.triples import OWL


def listed_triples(schema):
    """Every triple of every axiom, with the hierarchy walked afresh."""

    def below(end, inherits):
        found = set(schema.declared[[end]].indices.tolist())
        if schema.index_of.get(OWL + "Thing") in found:
            found |= set(range(schema.classes.stop))
        pairs = list(zip(*schema.parents.nonzero(), strict=True)) if inherits else []
        while more := {int(child) for child, parent in pairs if parent in found} - found:
            found |= more
        return sorted(found)

    axioms = zip(
        schema.domains, schema.relations, schema.ranges, schema.has_form("stated"), strict=True
    )
    return np.array(
        [
            (tail, relation, head)
            for domain, relation, range_, is_stated in axioms
            for heads in [below(range_, not is_stated)]
            for tail in below(domain, not is_stated)
            for head in heads
        ]
    )


def solve_concepts(schema, similarities, damping):
    triples = listed_triples(schema)
    weights = similarities.sum(axis=0)[triples].sum(axis=1)
    tails, _, heads = triples.T
    edges = np.hstack([tails, heads]), np.hstack([heads, tails]), np.tile(weights, 2)
    return _visits(*edges, schema.width, similarities[:, : schema.width], damping)


def solve_triples(schema, similarities, damping):
    """The classes' scores, and the sum of each triple's two vertices."""
    triples = listed_triples(schema)
    weights = similarities.sum(axis=0)[triples].sum(axis=1)
    tails, _, heads = triples.T
    forwards = schema.width + np.arange(len(triples))
    backwards = forwards + len(triples)
    ones = np.ones(len(triples))
    visits = _visits(
        np.hstack([tails, forwards, heads, backwards]),
        np.hstack([forwards, heads, backwards, tails]),
        np.hstack([weights, ones, weights, ones]),
        schema.width + 2 * len(triples),
        similarities[:, : schema.width],
        damping,
    )
    return visits[: schema.width], visits[forwards] + visits[backwards]


def _visits(tails, heads, weights, size, matches, damping):
    """PageRank from a vertex for each query, as shares of the visits to all other vertices."""
    queries, classes = np.nonzero(matches)
    cells = np.hstack([tails, size + queries]), np.hstack([heads, classes])
    total = size + len(matches)
    graph = sparse.csr_array((np.hstack([weights, matches[queries, classes]]), cells), (total,) * 2)
    totals = graph.sum(axis=1)
    steps = (sparse.diags_array(1 / np.where(totals > 0, totals, 1)) @ graph).T
    visits = seeds = (np.arange(total) >= size) / len(matches)
    for _ in range(120):
        moved = damping * (steps @ visits)
        visits = moved + (1 - moved.sum()) * seeds
    return visits[:size] / visits[:size].sum()
