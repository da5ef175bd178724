"""Terms that share sentences: the facts of a source of documents, and how strong they are."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy import sparse

from clew.analytics.arrays import Array
from clew.analytics.corpus import WITHIN_WEIGHT, Corpus
from clew.analytics.matrices import binary, matrix_of
from clew.analytics.mentions import ABOUT, SENDER, WITHIN, Mentions, Pairs
from clew.analytics.names import NameIndex
from clew.analytics.structure import Facts, Relation

SHARES = Relation("SHARES_SENTENCE", "shares a sentence with", "shares a sentence with")
WROTE_TO = Relation("WROTE_TO", "wrote to", "had a message from")
"""Both are computed, and never stored."""

DENIAL = 1e-6
"""So small that a chain with a denial ranks behind those without one."""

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


def shared_counts(corpus: Corpus, parts: sparse.csr_array) -> sparse.csr_array:
    """Terms by terms. That "blood pressure" meets "blood" is no fact, so that is left out."""
    table = corpus.table
    is_prose = np.ones(len(corpus.sentence_keys), np.float32)
    is_prose[table.sentences[table.roles >= SENDER]] = 0
    counts = corpus.postings @ sparse.diags_array(is_prose) @ corpus.mentions
    counts.sort_indices()
    return counts - counts.multiply(binary(parts + parts.T))


P = dict(about=0.5, clause=0.4, dilute=0.5, lead=10.0, back=10.0, far=0.0, spec=4, uses=0, phrase=0.1, pmi=0, onward=0, cap=1, dis=0.0)


def pair_weights(table: Mentions, pairs: Pairs, is_telling: Array) -> Array:
    """How much each pair's sentence says of the two. `is_telling` goes by term."""
    first, second = pairs
    own = np.array([1, WITHIN_WEIGHT, 1, P["about"], 1, 1], np.float32)[table.roles]
    counted = is_telling[table.terms] & (table.roles != WITHIN) & (table.roles != ABOUT)
    sentences = table.sentences - table.sentences[:1]
    # A list says little of any two of its items.
    others = np.maximum(np.bincount(sentences, counted) - 1, 1)[sentences[first]]
    has_subject = table.is_subject[first] | table.is_subject[second]
    weights: Array = own[first] * own[second] * others ** -np.where(has_subject, P["dis"], P["dilute"])
    weights[(table.clauses[first] & table.clauses[second] == 0) & ~has_subject] *= P["clause"]
    weights[table.is_denial(pairs)] *= DENIAL
    return weights


def facts_of_corpus(
    corpus: Corpus, parts: sparse.csr_array, is_telling: Array, is_phrase: Array, added: Facts
) -> Facts:
    """The facts that users added, one each way for each pair of terms, and who wrote to whom."""
    table, size = corpus.table, corpus.size
    shared = messages = sparse.csr_array((size, size), dtype=np.float32)
    for pairs in table.pairs():
        weights = pair_weights(table, pairs, is_telling)
        tails, heads = table.terms[pairs.first], table.terms[pairs.second]
        is_mail = table.roles[pairs.first] == SENDER
        messages += _matrix(tails[is_mail], heads[is_mail], weights[is_mail], size)
        # That "blood pressure" meets "blood" is no fact, but "Oslo Bank" may be in Oslo.
        may_be_part = is_phrase[tails] | is_phrase[heads] | (table.roles[pairs.second] == WITHIN)
        may_be_part &= ~table.is_subject[pairs.first] | is_phrase[tails]
        doubtful = _matrix(tails[may_be_part], heads[may_be_part], np.ones(may_be_part.sum()), size)
        nested = binary(doubtful.multiply(parts + parts.T).tocsr())
        kept = ~is_mail & (tails != heads)
        forward = np.where(table.is_subject[pairs.first], P["lead"], np.where(table.is_subject[pairs.second], P["back"], 1))
        backward = np.where(table.is_subject[pairs.second], P["lead"], np.where(table.is_subject[pairs.first], P["back"], 1))
        found = _matrix(tails[kept], heads[kept], (weights * forward)[kept], size)
        found += _matrix(heads[kept], tails[kept], (weights * backward)[kept], size)
        shared += found - found.multiply(binary(nested + nested.T))
    computed = [matrix.tocoo() for matrix in (shared, messages)]
    tails = np.concatenate([*(pairs.row for pairs in computed), added.tails])
    heads = np.concatenate([*(pairs.col for pairs in computed), added.heads])
    relations = [np.full(pairs.nnz, code) for code, pairs in enumerate(computed)]
    weights = np.concatenate([*(pairs.data for pairs in computed), np.zeros(len(added))])
    order = np.argsort(tails * np.int64(size + len(added.outside_keys)) + heads, kind="stable")
    return Facts(
        tails=tails[order].astype(np.int32),
        heads=heads[order].astype(np.int32),
        relations=np.concatenate([*relations, added.relations + 2]).astype(np.int32)[order],
        added=order >= len(order) - len(added),
        relation_table=[SHARES, WROTE_TO, *added.relation_table],
        outside_keys=added.outside_keys,
        columns={"shared": weights[order].astype(np.float32)},
    )


def _matrix(tails: Array, heads: Array, weights: Array, size: int) -> sparse.csr_array:
    return sparse.csr_array((weights.astype(np.float32), (tails, heads)), shape=(size, size))


def added_facts(facts: Facts, size: int, more: int) -> Facts:
    """What `facts_of_corpus` was given, for a source that grows from `size` by `more`."""
    chosen, heads = facts.added, facts.heads[facts.added]
    return replace(
        facts,
        tails=facts.tails[chosen],
        heads=heads + more * (heads >= size),
        relations=facts.relations[chosen] - 2,
        relation_table=facts.relation_table[2:],
    )


def association(facts: Facts, size: int) -> Array:
    """The shared sentences, times the logarithm of how far they exceed those that chance gives."""
    shared, heads = facts.columns["shared"].astype(np.float64), facts.heads.clip(max=size - 1)
    totals = np.maximum(np.bincount(facts.tails, shared, size), 1e-9)
    expected = totals[facts.tails] * totals[heads] / max(totals.sum(), 1)
    strengths: Array = np.where(shared > 1, shared ** P["cap"], shared) * np.log(np.maximum(np.maximum(shared, 0.1) / expected, np.exp(_BY_CHANCE))) ** P["pmi"]
    return strengths


def relevance(corpus: Corpus, goals: Sequence[int]) -> Array:
    """A reader goes by terms that are specific, and that lead on to other sentences."""
    uses = np.maximum(corpus.frequencies, 1).astype(np.float32)
    scores: Array = corpus.specificity**P["spec"] * uses**P["uses"] * (1.001 - 1 / uses) ** P["onward"]
    scores[corpus.specificity < 1] *= P["phrase"]
    scores[list(goals)] = uses[list(goals)]**P["uses"]
    return scores
