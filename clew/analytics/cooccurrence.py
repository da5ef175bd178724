"""Terms that share sentences: the facts of a source of documents, and how strong they are."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np
from scipy import sparse

from clew.analytics.arrays import Array
from clew.analytics.corpus import PHRASE, WITHIN_WEIGHT, Corpus
from clew.analytics.extraction.name_words import PLACE
from clew.analytics.matrices import binary, matrix_of
from clew.analytics.mentions import ABOUT, SENDER, WITHIN, Mentions, Pairs
from clew.analytics.names import NameIndex
from clew.analytics.pair_codes import pair_codes
from clew.analytics.structure import Facts, Relation

SHARES = Relation("SHARES_SENTENCE", "shares a sentence with", "shares a sentence with")
WROTE_TO = Relation("WROTE_TO", "wrote to", "had a message from")
_COMPUTED = (SHARES, WROTE_TO)
"""Their facts are never stored."""

_LONGEST_PART = 8
_BY_ROLE = {WITHIN: WITHIN_WEIGHT, ABOUT: 0.5}
_OF_SUBJECT = 5
"""What a text says of its subject is what it was written for."""
_ACROSS_CLAUSES = 0.4
_NEAR = 80
"""Two mentions that are so many characters apart say half as much of each other."""
_DENIAL = 1e-6
"""So small that a chain with a denial ranks behind those without one."""
_OF_PLACE = 0.4
"""That two things are each named beside a place seldom connects them."""
_OF_PHRASE = 0.1
"""Two mentions of a name are surer to mean one thing than two of a common noun."""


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


def shared_counts(corpus: Corpus, parts: sparse.csr_array) -> sparse.csr_array:
    """Terms by terms: the sentences of prose that mention both, unless one is part of the other."""
    table = corpus.table
    is_prose = np.ones(len(corpus.sentence_keys), np.float32)
    is_prose[table.sentences[table.roles >= SENDER]] = 0
    counts = corpus.postings @ sparse.diags_array(is_prose) @ corpus.mentions
    counts.sort_indices()
    return counts - counts.multiply(binary(parts + parts.T))


def pair_weights(table: Mentions, pairs: Pairs, is_generic: Array) -> Array:
    """How much each pair's sentence says of the two. `is_generic` goes by term."""
    first, second = pairs
    own = np.select([table.roles == role for role in _BY_ROLE], list(_BY_ROLE.values()), 1.0)
    is_counted = ~is_generic[table.terms] & (own == 1)
    _, sentences = np.unique(table.sentences, return_inverse=True)
    # A list says little of any two of its items.
    others = np.maximum(np.bincount(sentences, is_counted) - 1, 1)[sentences[first]]
    # "Cy saw no sign of Ann or Bo" says nothing of the two.
    affirmed = table.clauses & ~table.denied
    in_one_clause = (
        table.clauses[first] & table.clauses[second] & (affirmed[first] | affirmed[second]) > 0
    )
    factors = np.where(in_one_clause, 1, _ACROSS_CLAUSES) / np.sqrt(others)
    factors /= 1 + np.abs(table.starts[first] - table.starts[second]) / _NEAR
    factors[table.is_subject[first] | table.is_subject[second]] = _OF_SUBJECT
    factors[table.is_denial(pairs)] *= _DENIAL
    weights: Array = own[first] * own[second] * factors
    return weights


def facts_of_corpus(
    corpus: Corpus, parts: sparse.csr_array, is_generic: Array, added: Facts
) -> Facts:
    """One fact each way for each pair of terms, who wrote to whom, and those that users added."""
    table, size = corpus.table, corpus.size
    nested, is_place = binary(parts + parts.T), corpus.has_type(PLACE)
    is_phrase = corpus.has_type(PHRASE)
    shared = messages = sparse.csr_array((size, size), dtype=np.float32)
    for pairs in table.pairs():
        weights = pair_weights(table, pairs, is_generic).astype(np.float32)
        tails, heads = table.terms[pairs.first], table.terms[pairs.second]
        has_subject = table.is_subject[pairs.first] | table.is_subject[pairs.second]
        weights[(is_place[tails] | is_place[heads]) & ~has_subject] *= _OF_PLACE
        summed = partial(_summed, weights, tails, heads, size)
        is_message = table.roles[pairs.first] == SENDER
        # That "blood pressure" meets "blood" is no fact, but the Oslo Bank may well be in Oslo.
        may_be_part = is_phrase[tails] | is_phrase[heads]
        may_be_part |= (table.roles[pairs.second] == WITHIN) & ~table.is_subject[pairs.first]
        doubtful = summed(may_be_part & ~is_message)
        shared += summed(~may_be_part & ~is_message) + doubtful - doubtful.multiply(nested)
        messages += summed(is_message)
    return _with_added([(shared + shared.T).tocoo(), messages.tocoo()], added)


def _summed(weights: Array, tails: Array, heads: Array, size: int, rows: Array) -> sparse.csr_array:
    return sparse.csr_array((weights[rows], (tails[rows], heads[rows])), shape=(size, size))


def _with_added(computed: Sequence[sparse.coo_array], added: Facts) -> Facts:
    tails = np.concatenate([*(pairs.row for pairs in computed), added.tails])
    heads = np.concatenate([*(pairs.col for pairs in computed), added.heads])
    weights = np.concatenate([*(pairs.data for pairs in computed), np.zeros(len(added))])
    codes = np.repeat(np.arange(len(computed)), [pairs.nnz for pairs in computed])
    order = np.argsort(pair_codes(tails, heads), kind="stable")
    return Facts(
        tails=tails[order].astype(np.int32),
        heads=heads[order].astype(np.int32),
        relations=np.append(codes, added.relations + len(computed)).astype(np.int32)[order],
        added=order >= len(codes),
        relation_table=[*_COMPUTED, *added.relation_table],
        outside_keys=added.outside_keys,
        columns={"shared": weights[order].astype(np.float32)},
    )


def added_facts(facts: Facts, size: int, more: int) -> Facts:
    """What `facts_of_corpus` was given, for a source that grows from `size` by `more`."""
    chosen, heads = facts.added, facts.heads[facts.added]
    return replace(
        facts,
        tails=facts.tails[chosen],
        heads=heads + more * (heads >= size),
        relations=facts.relations[chosen] - len(_COMPUTED),
        relation_table=facts.relation_table[len(_COMPUTED) :],
    )


def relevance(corpus: Corpus, goals: Sequence[int]) -> Array:
    """A reader goes by names, and else by specific phrases."""
    scores: Array = corpus.specificity**4
    scores[corpus.specificity < 1] *= _OF_PHRASE
    # Another source has a concept for it, so it is no filler.
    scores[np.diff(corpus.known_as.offsets) > 0] = 1
    scores[list(goals)] = 1
    return scores
