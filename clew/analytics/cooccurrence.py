"""Terms that share sentences: the facts of a source of documents, and how strong they are."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, product

import numpy as np
from scipy import sparse

from clew.analytics.arrays import Array
from clew.analytics.corpus import PHRASE, WITHIN_WEIGHT, Corpus
from clew.analytics.extraction.name_words import PLACE
from clew.analytics.matrices import binary, link_matrix, row_blocks, rows_in, rows_of, transposed
from clew.analytics.mentions import ABOUT, SENDER, WITHIN, Mentions, Pairs
from clew.analytics.names import NameIndex
from clew.analytics.pair_codes import pair_codes
from clew.analytics.structure import Facts, Relation
from clew.mapped import Spool

SHARES = Relation("SHARES_SENTENCE", "shares a sentence with", "shares a sentence with")
WROTE_TO = Relation("WROTE_TO", "wrote to", "had a message from")
_COMPUTED = (SHARES, WROTE_TO)
"""Their facts are never stored."""

_LONGEST_PART = 8
_MOST_NAMES_SOUGHT = 300
"""To seek more takes longer than to go through all."""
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
    return _parts([_nested(lookup.folded, lookup.concepts)], size)


def parts_after(
    old: sparse.csr_array, rows: Array, lookup: NameIndex, size: int, changed: Array
) -> sparse.csr_array:
    """`parts_of_names`, given those from before the `changed` concepts came or had other names.

    `rows` has the row of each earlier concept, or -1.
    """
    is_changed = np.zeros(size + 1, bool)
    is_changed[changed] = is_changed[-1] = True
    own = np.flatnonzero(is_changed[lookup.concepts])
    if len(own) > _MOST_NAMES_SOUGHT:
        return parts_of_names(lookup, size)
    names = [words for entry in own.tolist() if (words := _words(lookup.folded[entry]))]
    near: list[Array | range] = [own, lookup.between("-", ".")]
    near += [lookup.holding(max(words, key=len)) for words in names]
    # A full stop comes after both the space and the hyphen.
    near += [lookup.between(word, f"{word}.") for word in set(chain.from_iterable(names))]
    entries = np.unique(np.concatenate(near)).astype(np.int64)
    found = _nested(map(lookup.folded.__getitem__, entries.tolist()), lookup.concepts[entries])
    earlier = np.array([rows[rows_of(old)], rows[old.indices]])
    kept = earlier[:, ~is_changed[earlier].any(axis=0)]
    return _parts([kept, found[:, is_changed[found].any(axis=0)]], size)


def _words(name: str) -> tuple[str, ...]:
    return tuple(name.replace("-", " ").split())


def _nested(names: Iterable[str], concepts: Array) -> Array:
    """Two rows: concepts, and those with a name that is within one of theirs."""
    named: dict[tuple[str, ...], list[int]] = defaultdict(list)
    for name, concept in zip(names, concepts.tolist(), strict=True):
        named[_words(name)].append(concept)
    pairs = array("i")
    for words, outer in named.items():
        for start in range(len(words)):
            for end in range(start + 1, min(len(words), start + _LONGEST_PART) + 1):
                if inner := named.get(words[start:end]):
                    pairs.extend(chain.from_iterable(product(outer, inner)))
    return np.asarray(pairs).reshape(-1, 2).T


def _parts(pairs: Sequence[Array], size: int) -> sparse.csr_array:
    outer, inner = np.hstack([*pairs, np.tile(np.arange(size, dtype=np.int32), (2, 1))])
    return binary(link_matrix(outer, inner, size))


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
    return _with_added(*_computed(corpus, corpus.table, parts, is_generic), added=added)


def facts_after(
    old: Facts,
    rows: Array,
    corpus: Corpus,
    parts: sparse.csr_array,
    is_generic: Array,
    is_touched: Array,
) -> Facts:
    """`facts_of_corpus`, given those from before. Only facts between touched terms can differ.

    `rows` has the row of each earlier term, or -1. It keeps the order of the untouched ones.
    """
    table = corpus.table
    counts = np.bincount(table.sentences[is_touched[table.terms]])
    around = table.of_sentences(np.flatnonzero(counts > 1).astype(np.int32))
    computed = _computed(corpus, around, parts, is_generic)
    for matrix in computed:
        matrix.data *= is_touched[rows_of(matrix)] & is_touched[matrix.indices]
        matrix.eliminate_zeros()
    new = _with_added(*computed, added=added_facts(old, rows, corpus.size))

    was_touched = np.append(is_touched, True)[rows]
    own = np.flatnonzero(was_touched[old.tails] & ~old.added)
    removed = np.append(own[was_touched[old.heads[own]]], np.flatnonzero(old.added))
    tails, heads, relations, shared = (
        np.delete(column, removed)
        for column in (old.tails, old.heads, old.relations, old.columns["shared"])
    )
    tails, heads = rows[tails], rows[heads]
    positions = np.searchsorted(pair_codes(tails, heads), pair_codes(new.tails, new.heads), "right")
    return replace(
        new,
        tails=np.insert(tails, positions, new.tails),
        heads=np.insert(heads, positions, new.heads),
        relations=np.insert(relations, positions, new.relations),
        added=np.insert(np.zeros(len(tails), bool), positions, new.added),
        columns={"shared": np.insert(shared, positions, new.columns["shared"])},
    )


def _computed(
    corpus: Corpus, mentions: Mentions, parts: sparse.csr_array, is_generic: Array
) -> list[sparse.csr_array]:
    """From some of the corpus's sentences: the weights of pairs in one order, and of messages."""
    size, nested, is_place = corpus.size, binary(parts + parts.T), corpus.has_type(PLACE)
    is_phrase = corpus.has_type(PHRASE)
    shared = messages = sparse.csr_array((size, size), dtype=np.float32)
    for table in mentions.parts():
        pairs = table.pairs()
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
    return [shared, messages]


def _summed(weights: Array, tails: Array, heads: Array, size: int, rows: Array) -> sparse.csr_array:
    return sparse.csr_array((weights[rows], (tails[rows], heads[rows])), shape=(size, size))


def _with_added(shared: sparse.csr_array, messages: sparse.csr_array, *, added: Facts) -> Facts:
    mirrored = transposed(shared)
    columns = [Spool(dtype) for dtype in (np.int32, np.int32, np.int32, bool, np.float32)]
    for rows in row_blocks(shared.indptr.astype(np.int64) + mirrored.indptr):
        computed = rows_in(shared, rows) + rows_in(mirrored, rows), rows_in(messages, rows)
        own = (added.tails >= rows.start) & (added.tails < rows.stop)
        tails = np.concatenate([*(rows_of(m) + rows.start for m in computed), added.tails[own]])
        heads = np.concatenate([*(m.indices for m in computed), added.heads[own]])
        weights = np.concatenate([*(m.data for m in computed), np.zeros(own.sum(), np.float32)])
        codes = np.repeat(np.arange(len(computed)), [matrix.nnz for matrix in computed])
        relations = np.append(codes, added.relations[own] + len(computed))
        order = np.argsort(pair_codes(tails, heads), kind="stable")
        block = tails[order], heads[order], relations[order], order >= len(codes), weights[order]
        for column, part in zip(columns, block, strict=True):
            column.append(part)
    tails, heads, relations, is_added, weights = (column.array() for column in columns)
    table = [*_COMPUTED, *added.relation_table]
    return Facts(tails, heads, relations, is_added, table, added.outside_keys, {"shared": weights})


def added_facts(facts: Facts, rows: Array, size: int) -> Facts:
    """What `facts_of_corpus` was given, once the terms are in these `rows` of so many."""
    ends = np.append(rows, size + np.arange(len(facts.outside_keys), dtype=np.int32))
    chosen = np.flatnonzero(facts.added)
    chosen = chosen[(ends[facts.tails[chosen]] >= 0) & (ends[facts.heads[chosen]] >= 0)]
    heads = ends[facts.heads[chosen]]
    # As in a pull, only the relations and the outside keys that some fact has are listed.
    codes, relations = np.unique(facts.relations[chosen], return_inverse=True)
    outside, numbers = np.unique(heads[heads >= size] - size, return_inverse=True)
    heads[heads >= size] = size + numbers
    return Facts(
        tails=ends[facts.tails[chosen]],
        heads=heads,
        relations=relations.astype(np.int32),
        added=facts.added[chosen],
        relation_table=[facts.relation_table[code] for code in codes],
        outside_keys=[facts.outside_keys[number] for number in outside],
        columns={},
    )


def relevance(corpus: Corpus, goals: Sequence[int]) -> Array:
    """A reader goes by names, and else by specific phrases."""
    scores: Array = corpus.specificity**4
    scores[corpus.specificity < 1] *= _OF_PHRASE
    # Another source has a concept for it, so it is no filler.
    scores[np.diff(corpus.known_as.offsets) > 0] = 1
    scores[list(goals)] = 1
    return scores
