"""Terms that share sentences: the facts of a source of documents, and how strong they are."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy import sparse

from clew.analytics.arrays import Array
from clew.analytics.corpus import Corpus
from clew.analytics.matrices import binary, matrix_of
from clew.analytics.names import NameIndex
from clew.analytics.structure import Facts, Relation

SHARES = Relation("SHARES_SENTENCE", "shares a sentence with", "shares a sentence with")
"""It is computed, and never stored."""

_LONGEST_PART = 8
_BY_CHANCE = 0.05
"""The association that is left to two terms that meet no more often than by chance."""


def parts_of_names(lookup: NameIndex, size: int) -> sparse.csr_array:
    """Concepts by concepts: 1 where a name of the column's is within, or is, one of the row's."""
    named: dict[tuple[str, ...], list[int]] = defaultdict(list)
    for name, concept in zip(lookup.folded, lookup.concepts.tolist(), strict=True):
        named[tuple(name.replace("-", " ").split())].append(concept)
    parts: list[set[int]] = [{concept} for concept in range(size)]
    for words, concepts in named.items():
        inner = {
            part
            for start in range(len(words))
            for end in range(start + 1, min(len(words), start + _LONGEST_PART) + 1)
            for part in named.get(words[start:end], ())
        }
        for concept in concepts:
            parts[concept] |= inner
    return matrix_of([sorted(row) for row in parts], size)


def shared_counts(
    corpus: Corpus, parts: sparse.csr_array, *, diluted: bool = False
) -> sparse.csr_array:
    """Terms by terms. That "blood pressure" meets "blood" is no fact, so that is left out.

    If `diluted`, a sentence counts less the more terms it has: a list says little of any two.
    """
    mentions = corpus.mentions
    if diluted:
        shares = np.maximum(mentions.sum(axis=1) - 1, 1) ** np.float32(-0.5)
        mentions = sparse.diags_array(shares) @ mentions
    counts = corpus.postings @ mentions
    counts.sort_indices()
    return counts - counts.multiply(binary(parts + parts.T))


def with_shared_sentences(added: Facts, counts: sparse.csr_array) -> Facts:
    """The facts that users added, and one fact each way for each pair of terms."""
    counts.sort_indices()
    pairs = counts.tocoo()
    tails, heads = np.append(pairs.row, added.tails), np.append(pairs.col, added.heads)
    order = np.lexsort((heads, tails)) if len(added) else np.arange(len(tails))
    return Facts(
        tails=tails[order].astype(np.int32),
        heads=heads[order].astype(np.int32),
        relations=np.append(np.zeros(pairs.nnz, np.int32), added.relations + 1)[order],
        added=order >= pairs.nnz,
        relation_table=[SHARES, *added.relation_table],
        outside_keys=added.outside_keys,
        columns={"shared": np.append(pairs.data, np.zeros(len(added), np.float32))[order]},
    )


def added_facts(facts: Facts, size: int, more: int) -> Facts:
    """What `with_shared_sentences` was given, for a source that grows from `size` by `more`."""
    chosen, heads = facts.added, facts.heads[facts.added]
    return replace(
        facts,
        tails=facts.tails[chosen],
        heads=heads + more * (heads >= size),
        relations=facts.relations[chosen] - 1,
        relation_table=facts.relation_table[1:],
    )


def association(facts: Facts, size: int) -> Array:
    """The shared sentences, times the logarithm of how far they exceed those that chance gives."""
    shared, heads = facts.columns["shared"].astype(np.float64), facts.heads.clip(max=size - 1)
    totals = np.maximum(np.bincount(facts.tails, shared, size), 1e-9)
    expected = totals[facts.tails] * totals[heads] / max(totals.sum(), 1)
    strengths: Array = shared * np.log(np.maximum(shared / expected, np.exp(_BY_CHANCE)))
    return strengths


def relevance(corpus: Corpus, goals: Sequence[int]) -> Array:
    """A reader goes by terms that are specific, and that lead on to other sentences."""
    uses = np.maximum(corpus.frequencies, 1).astype(np.float32)
    scores: Array = corpus.specificity**4 * np.sqrt(uses) * (1.001 - 1 / uses) ** 2
    scores[list(goals)] = np.sqrt(uses[list(goals)])
    return scores
