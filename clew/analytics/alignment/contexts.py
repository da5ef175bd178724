"""Whether namesakes are spoken of alike, measured against strangers: concepts of any name."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

from clew.analytics.alignment.namesakes import Namesakes, unqualified
from clew.analytics.arrays import Array
from clew.analytics.structure import Structure
from clew.analytics.text import TextSpace

OPENING_LENGTH = 1_500
"""How much of a concept's own text counts."""
STRANGERS = 1_000

_MOST_NEIGHBOURS = 200
_PAIRS_AT_ONCE = 5_000
_WORDS_SHOWN = 4


class Side(NamedTuple):
    structure: Structure
    openings: Callable[[Sequence[int]], Iterable[str]]
    """The start of each concept's text."""


class Agreement(NamedTuple):
    pair: Namesakes
    cosine: float
    chance: float
    """The share of strangers whose context fits as well, on the side where that is larger."""
    words: list[str]
    """Those that the two contexts share, the weightiest first."""

    @property
    def doubt(self) -> float:
        """From 0 to 1. It decides between rivals."""
        return max(1 - self.cosine / (1 + self.pair.aliases), 0)


def agreements(
    own: Side, other: Side, pairs: Sequence[Namesakes], language: str | None
) -> Iterator[Agreement]:
    for start in range(0, len(pairs), _PAIRS_AT_ONCE):
        yield from _agreements(own, other, pairs[start : start + _PAIRS_AT_ONCE], language)


def _agreements(
    own: Side, other: Side, pairs: Sequence[Namesakes], language: str | None
) -> Iterator[Agreement]:
    named = [np.array(column) for column in list(zip(*pairs, strict=True))[:2]]
    strangers = [
        _spread(np.flatnonzero(s.structure.concepts.is_entity), STRANGERS) for s in (own, other)
    ]
    places = [np.union1d(*both) for both in zip(named, strangers, strict=True)]
    near = _neighbours(own.structure, places[0]), _neighbours(other.structure, places[1])
    contexts = [*_contexts(own, places[0], near[0]), *_contexts(other, places[1], near[1])]
    space = TextSpace.fit(contexts, language)

    def counted(side: int) -> Array:
        """A concept and its neighbours are no strangers to it."""
        is_near = near[side][named[side]][:, strangers[side]].toarray()
        is_stranger: Array = ~is_near & (named[side][:, None] != strangers[side])
        return is_stranger

    def vectors(side: int, chosen: Array) -> sparse.csr_array:
        return space.vectors[side * len(places[0]) + np.searchsorted(places[side], chosen)]

    # That both use the name itself proves nothing.
    own_names, other_names = own.structure.concepts.names, other.structure.concepts.names
    spelt = (
        f"{p.name} {unqualified(own_names[p.own])} {unqualified(other_names[p.other])}"
        for p in pairs
    )
    names = space.count(spelt).astype(bool)
    ours, theirs = (_without(vectors(side, named[side]), names) for side in (0, 1))
    shared = ours.multiply(theirs).tocsr()
    cosines = shared.sum(axis=1)
    chances = np.maximum(
        _chances(ours, vectors(1, strangers[1]), cosines, counted(1)),
        _chances(theirs, vectors(0, strangers[0]), cosines, counted(0)),
    )
    for row, pair in enumerate(pairs):
        span = slice(*shared.indptr[row : row + 2])
        terms = shared.indices[span][np.argsort(-shared.data[span], kind="stable")[:_WORDS_SHOWN]]
        yield Agreement(pair, float(cosines[row]), float(chances[row]), [*map(space.word, terms)])


def _neighbours(structure: Structure, places: Array) -> sparse.csr_array:
    """The links in either direction. Only the rows of `places` are whole."""
    facts, size = structure.facts, len(structure.concepts)
    is_chosen = np.zeros(size + len(facts.outside_keys), bool)
    is_chosen[places] = True
    kept = np.flatnonzero((is_chosen[facts.tails] | is_chosen[facts.heads]) & (facts.heads < size))
    links = sparse.csr_array(
        (np.ones(len(kept), bool), (facts.tails[kept], facts.heads[kept])), shape=(size, size)
    )
    return (links + links.T).tocsr()


def _contexts(side: Side, places: Array, near: sparse.csr_array) -> Iterator[str]:
    """A concept's name, the start of its text, and its neighbours' names."""
    concepts = side.structure.concepts
    neighbours = [
        _spread(
            near.indices[near.indptr[place] : near.indptr[place + 1]], _MOST_NEIGHBOURS
        ).tolist()
        for place in places
    ]
    names = {place: concepts.names[place] for place in set().union(*neighbours)}
    for place, opening, others in zip(
        places, side.openings(places.tolist()), neighbours, strict=True
    ):
        yield "\n".join([concepts.names[place], opening, *map(names.__getitem__, others)])


def _spread(places: Array, most: int) -> Array:
    return places if len(places) <= most else places[np.arange(most) * len(places) // most]


def _without(vectors: sparse.csr_array, terms: sparse.csr_array) -> sparse.csr_array:
    rest = vectors - vectors.multiply(terms)
    lengths = np.sqrt(rest.multiply(rest).sum(axis=1))
    return sparse.diags_array(1 / np.maximum(lengths, 1e-9)) @ rest


def _chances(
    vectors: sparse.csr_array, strangers: sparse.csr_array, cosines: Array, counted: Array
) -> Array:
    as_good = (vectors @ strangers.T).toarray() >= cosines[:, None]
    shares: Array = (as_good & counted).sum(axis=1) / np.maximum(counted.sum(axis=1), 1)
    return shares
