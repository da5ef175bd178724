"""Which terms of documents are the concepts that they are spelled like.

A note mentions things without describing them, so its words seldom agree with an article's. But
if it names two things together whose namesakes are linked, that is hardly chance.
"""

from collections.abc import Iterator, Mapping

import numpy as np

from clew.analytics.pair_codes import unordered_pair_codes
from clew.analytics.structure import Structure


def coherent(
    documents: Structure, other: Structure, known: Mapping[int, int]
) -> Iterator[tuple[int, int]]:
    """The terms of `known` that fit their concept, each with a term that shows it."""
    concept_of = np.full(len(documents.concepts) + len(documents.facts.outside_keys), -1)
    concept_of[list(known)] = list(known.values())
    tails, heads = documents.facts.tails, documents.facts.heads
    chosen = (concept_of[tails] >= 0) & (concept_of[heads] >= 0)
    tails, heads = tails[chosen], heads[chosen]
    is_known = np.zeros(len(other.concepts) + len(other.facts.outside_keys), bool)
    is_known[list(known.values())] = True
    among = is_known[other.facts.tails] & is_known[other.facts.heads]
    links = unordered_pair_codes(other.facts.tails[among], other.facts.heads[among])
    is_linked = np.isin(unordered_pair_codes(concept_of[tails], concept_of[heads]), links)
    # The least linked witness says most.
    order = np.argsort(-other.degrees[concept_of[heads[is_linked]]], kind="stable")
    pairs = zip(tails[is_linked][order].tolist(), heads[is_linked][order].tolist(), strict=True)
    yield from dict(pairs).items()
