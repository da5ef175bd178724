"""Which namesakes are one thing: those whose contexts agree better than unrelated concepts' do.

Where most namesakes of a sort agree, a weak agreement will do; where few do, only a strong one.
This is the false discovery rate of Benjamini and Hochberg, with Storey's count of the false.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from scipy import sparse

from clew.analytics.alignment.candidates import Namesakes, unqualified
from clew.analytics.arrays import Array
from clew.analytics.matrices import link_matrix, row_of, top_k
from clew.analytics.names import fold
from clew.analytics.structure import Structure
from clew.analytics.text import TextSpace

OPENING_LENGTH = 1_500
"""How much of a concept's own text counts."""
SAMPLE_SIZE = 1_000
"""How many concepts of a source stand for its unrelated ones."""

_MOST_NEIGHBOURS = 200
_PAIRS_AT_ONCE = 5_000
_WORDS_SHOWN = 4

_FALSE_SHARE, _FALSE_SHARE_OF_MENTIONS = 0.03, 0.1
"""A document mentions things without describing them. Many true namesakes then agree no better
than unrelated concepts do and are counted as false, so the estimate is far too high."""
_MOST_CHANCE = 0.25
_CERTAIN_COSINE = 0.3
_LEAST_COSINE, _LEAST_COSINE_AMONG_FEW, _FEW = 0.02, 0.1, 100
"""In a source of few concepts it is easy to fit best."""


class AlignedSource(NamedTuple):
    structure: Structure
    openings: Callable[[Sequence[int]], Iterable[str]]
    """The start of each concept's text."""


class Agreement(NamedTuple):
    pair: Namesakes
    cosine: float
    chance: float
    """The share of the sample whose context fits as well, on the side where that is larger."""
    words: list[str]
    """Those that the two contexts share, the highest weight first."""

    @property
    def doubt(self) -> float:
        """From 0 to 1. It decides between pairs that share a concept."""
        return max(1 - self.cosine / (1 + self.pair.aliases), 0)


class _SourceContexts:
    """One source's contexts: those of the paired concepts, and of a sample to compare them with."""

    def __init__(self, source: AlignedSource, paired: Array) -> None:
        self.source, self.paired = source, paired
        self.sample = _even_sample(np.flatnonzero(source.structure.concepts.is_entity), SAMPLE_SIZE)
        self.rows = np.union1d(paired, self.sample)
        self.links = _neighbours(source.structure, self.rows)

    def texts(self) -> Iterator[str]:
        """For each of `rows`: its name, the start of its text, and its neighbours' names."""
        name, rows = cache(self.source.structure.concepts.names.__getitem__), self.rows.tolist()
        for row, opening in zip(rows, self.source.openings(rows), strict=True):
            neighbours = _even_sample(row_of(self.links, row), _MOST_NEIGHBOURS).tolist()
            yield "\n".join([name(row), opening, *map(name, neighbours)])

    def chances(self, vectors: sparse.csr_array, others: sparse.csr_array, cosines: Array) -> Array:
        """For each pair, the share of the sample that fits the other concept's context as well.

        `vectors` are those of `rows`. The paired concept and its neighbours do not count.
        """
        sample = vectors[np.searchsorted(self.rows, self.sample)]
        is_neighbour = self.links[self.paired][:, self.sample].toarray()
        counted = ~is_neighbour & (self.paired[:, None] != self.sample)
        as_good = (others @ sample.T).toarray() >= cosines[:, None]
        return np.asarray((as_good & counted).sum(axis=1) / np.maximum(counted.sum(axis=1), 1))


def agreements(
    own: AlignedSource, other: AlignedSource, pairs: Sequence[Namesakes], language: str | None
) -> Iterator[Agreement]:
    for start in range(0, len(pairs), _PAIRS_AT_ONCE):
        yield from _agreements(own, other, pairs[start : start + _PAIRS_AT_ONCE], language)


def _agreements(
    own: AlignedSource, other: AlignedSource, pairs: Sequence[Namesakes], language: str | None
) -> Iterator[Agreement]:
    left = _SourceContexts(own, np.array([pair.own for pair in pairs]))
    right = _SourceContexts(other, np.array([pair.other for pair in pairs]))
    space = TextSpace.fit([*left.texts(), *right.texts()], language)
    left_vectors, right_vectors = space.vectors[: len(left.rows)], space.vectors[len(left.rows) :]
    # That both use the name itself proves nothing.
    own_names, other_names = own.structure.concepts.names, other.structure.concepts.names
    spelt = (
        f"{p.name} {unqualified(own_names[p.own])} {unqualified(other_names[p.other])}"
        for p in pairs
    )
    names = space.count(spelt).astype(bool)
    ours = _without(left_vectors[np.searchsorted(left.rows, left.paired)], names)
    theirs = _without(right_vectors[np.searchsorted(right.rows, right.paired)], names)
    shared = ours.multiply(theirs).tocsr()
    cosines = shared.sum(axis=1)
    chances = np.maximum(
        right.chances(right_vectors, ours, cosines), left.chances(left_vectors, theirs, cosines)
    )
    for row, pair in enumerate(pairs):
        weights = shared.data[shared.indptr[row] : shared.indptr[row + 1]]
        words = [space.word(term) for term in row_of(shared, row)[top_k(weights, _WORDS_SHOWN)]]
        yield Agreement(pair, float(cosines[row]), float(chances[row]), words)


def _neighbours(structure: Structure, rows: Array) -> sparse.csr_array:
    """The links in either direction. Only the given rows are complete."""
    facts, size = structure.facts, len(structure.concepts)
    is_chosen = np.zeros(size + len(facts.outside_keys), bool)
    is_chosen[rows] = True
    kept = np.flatnonzero((is_chosen[facts.tails] | is_chosen[facts.heads]) & (facts.heads < size))
    links = link_matrix(facts.tails[kept], facts.heads[kept], size)
    return (links + links.T).tocsr()


def _even_sample(rows: Array, most: int) -> Array:
    return rows if len(rows) <= most else rows[np.arange(most) * len(rows) // most]


def _without(vectors: sparse.csr_array, terms: sparse.csr_array) -> sparse.csr_array:
    rest = vectors - vectors.multiply(terms)
    lengths = np.sqrt(rest.multiply(rest).sum(axis=1))
    return sparse.diags_array(1 / np.maximum(lengths, 1e-9)) @ rest


def significant(
    own: Structure, other: Structure, agreements: Sequence[Agreement], *, has_mentions: bool
) -> Iterator[Agreement]:
    """`has_mentions` says that one of the sources is a set of documents."""
    is_small = min(len(own.concepts), len(other.concepts)) < _FEW
    least = _LEAST_COSINE_AMONG_FEW if is_small else _LEAST_COSINE

    def is_plausible(found: Agreement) -> bool:
        return found.chance <= _MOST_CHANCE and found.cosine >= least and len(found.words) > 1

    own_classes, other_classes = _classes(own), _classes(other)
    sorts = defaultdict(list)
    for found in _mutual_best(agreements, [*filter(is_plausible, agreements)]):
        pair = found.pair
        names = own.concepts.names[pair.own], other.concepts.names[pair.other]
        is_mention = has_mentions and fold(names[0]) == fold(names[1])
        classes = own_classes[pair.own], other_classes[pair.other]
        sorts[is_mention, " " in pair.name, classes].append(found)
    for (is_mention, *_), sort in sorts.items():
        false_share = _FALSE_SHARE_OF_MENTIONS if is_mention else _FALSE_SHARE
        limit = _chance_limit(np.array([found.chance for found in sort]), false_share)
        for found in filter(is_plausible, sort):
            if found.chance <= limit or (found.cosine >= _CERTAIN_COSINE and not found.chance):
                yield found


def _mutual_best(
    agreements: Sequence[Agreement], plausible: Sequence[Agreement]
) -> Iterator[Agreement]:
    """An album agrees with the band that it is named after, but the band agrees better."""
    own_best: dict[int, Agreement] = {}
    other_best: dict[int, Agreement] = {}
    for found in sorted(plausible, key=lambda found: found.doubt):
        if found.pair.own not in own_best and found.pair.other not in other_best:
            own_best[found.pair.own] = other_best[found.pair.other] = found
    for found in agreements:
        if own_best.get(found.pair.own, found) is other_best.get(found.pair.other, found) is found:
            yield found


def _classes(structure: Structure) -> Array:
    """A number for each concept's smallest class, or else for its type."""
    classes = -1 - structure.concepts.types
    instances, their_classes = structure.pairs("type")
    order = np.argsort(structure.degrees[their_classes], kind="stable")
    typed, firsts = np.unique(instances[order], return_index=True)
    classes[typed] = their_classes[order][firsts]
    return classes


def _chance_limit(chances: Array, false_share: float) -> float:
    # The chances of unrelated namesakes spread evenly, so half of them lie above one half.
    unrelated = min(len(chances), 2 * (chances > 0.5).sum() + 2)
    ordered = np.sort(chances)
    expected = unrelated * np.maximum(ordered, 0.5 / SAMPLE_SIZE)
    return float(ordered[expected <= false_share * np.arange(1, len(ordered) + 1)].max(initial=-1))
