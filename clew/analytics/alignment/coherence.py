"""Which terms of documents are the concepts that they are spelled like.

A note mentions things without describing them, so its words seldom agree with an article's. But
if it names two things together whose namesakes are linked, that is hardly chance.
"""

from collections.abc import Iterator, Mapping

import numpy as np

from clew.analytics.arrays import Array
from clew.analytics.structure import Structure


def coherent(
    documents: Structure, other: Structure, known: Mapping[int, int]
) -> Iterator[tuple[int, int]]:
    """The terms of `known` that fit their concept, each with a term that shows it."""
    size = len(other.concepts)
    concept_of = np.full(len(documents.concepts) + len(documents.facts.outside_keys), -1)
    concept_of[list(known)] = list(known.values())
    tails, heads = documents.facts.tails, documents.facts.heads
    chosen = (concept_of[tails] >= 0) & (concept_of[heads] >= 0)
    tails, heads = tails[chosen], heads[chosen]
    is_known = np.zeros(size + len(other.facts.outside_keys), bool)
    is_known[list(known.values())] = True
    among = is_known[other.facts.tails] & is_known[other.facts.heads]
    links = _pair_codes(other.facts.tails[among], other.facts.heads[among], size)
    is_linked = np.isin(_pair_codes(concept_of[tails], concept_of[heads], size), links)
    # The least linked witness says most.
    order = np.argsort(-other.degrees[concept_of[heads[is_linked]]], kind="stable")
    pairs = zip(tails[is_linked][order].tolist(), heads[is_linked][order].tolist(), strict=True)
    yield from dict(pairs).items()


def _pair_codes(a: Array, b: Array, size: int) -> Array:
    codes: Array = np.minimum(a, b) * np.int64(size) + np.maximum(a, b)
    return codes
