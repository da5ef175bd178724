"""A beam search for the relations that lead on from the concepts that a question names.

A trail is all the paths from one name that take the same relations. It is as good as it has many
of the question's words: in the names, the relations and the types on its way.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from clew.analytics.arrays import Array, ranks_in_groups
from clew.analytics.chains.typed_arcs import TypedArcs
from clew.analytics.names import fold
from clew.analytics.text import Analyzer
from clew.analytics.text.words import shared_root
from clew.analytics.wording import NamedSpan, QuestionWording
from clew.triples import split_identifier

_BEAM, _LONGEST = 12, 3
_MOST_PATHS, _MOST_ARCS = 2_000, 100_000
_HOP, _IDLE_HOP, _FAN_OUT = 0.3, 0.55, 0.01
"""The costs of a hop, of one that adds no word, and of e times as many paths. A word gains 1."""
_SHORTEST_ROOT = 3
"""A schema has few words, so "actor" may well mean "acted in"."""

WordCounts = Counter[int]
"""How often each word of the question occurs, by its number."""


def stems_of(identifier: str, analyzer: Analyzer) -> list[str]:
    """Of the name of a type, a relation or a property."""
    words = " ".join([*split_identifier(identifier), identifier])
    return [fold(stem) for stem in analyzer.tokens(words)]


def meant(stems: Sequence[str], others: Sequence[str]) -> set[int]:
    """Which of the question's stems are related to one of the others."""
    return {
        word
        for word, stem in enumerate(stems)
        for other in others
        if shared_root(stem, other, _SHORTEST_ROOT) and (stem in other or other in stem)
    }


class SchemaWords:
    """The names of a graph's types and relations, by the first letters of their stems."""

    def __init__(self, arcs: TypedArcs, analyzer: Analyzer) -> None:
        self._names: dict[str, list[tuple[str, str]]] = defaultdict(list)
        for name in {*arcs.type_names, *arcs.relation_names}:
            for stem in stems_of(name, analyzer):
                self._names[stem[:_SHORTEST_ROOT]].append((name, stem))

    def matches(self, stems: Sequence[str]) -> dict[str, set[int]]:
        """For each name that has any of a question's stems, which."""
        near = {entry for stem in stems for entry in self._names.get(stem[:_SHORTEST_ROOT], ())}
        found: dict[str, set[int]] = defaultdict(set)
        for name, stem in near:
            found[name] |= meant(stems, [stem])
        return found


class FactTrail(NamedTuple):
    vertices: Array
    arcs: Array
    """Both have a row for each path, in the order in which to show them."""
    weights: Array
    words: WordCounts
    name: WordCounts
    """Those of its words that name its start."""
    gains: tuple[WordCounts, ...] = ()
    """Those that each hop adds."""
    ends_at_name: bool = False
    is_cut: bool = False
    """It has more paths than were followed."""

    @property
    def score(self) -> float:
        return _score(self.words, self.gains, len(self.vertices))

    @property
    def ends(self) -> list[int]:
        """Each once."""
        return list(dict.fromkeys(self.vertices[:, -1].tolist()))


def _score(words: WordCounts, gains: Sequence[WordCounts], paths: int) -> float:
    return (
        words.total()
        - sum(_HOP if own else _IDLE_HOP for own in gains)
        - _FAN_OUT * math.log(paths)
    )


class _Leaving(NamedTuple):
    """The arcs that continue a trail, each with its path."""

    trail: FactTrail
    paths: Array
    arcs: Array
    is_cut: bool


class _Choice(NamedTuple):
    """Those of the leaving arcs that have one label and are allowed."""

    score: float
    words: WordCounts
    leaving: _Leaving
    label: int
    is_allowed: Array
    ends_at_name: bool


class FactSearch:
    def __init__(
        self,
        arcs: TypedArcs,
        types: Array,
        is_excluded: Array,
        wording: QuestionWording,
        matches: Mapping[str, set[int]],
        names: Mapping[NamedSpan, Array | None],
    ) -> None:
        """`matches` is from `SchemaWords`. The name of a class comes with its members.

        The members, `types` and `is_excluded` go by vertex.
        """
        self._arcs, self._types, self._is_excluded = arcs, types, is_excluded
        self._wording, self._matches = wording, matches
        self.wanted = self._words(wording.text)
        in_schema = set[int]().union(*matches.values())
        # A class or a keyword may be called "planet", but the question then asks for that type.
        starts = [name for name in names if self._words(name.text).keys() - in_schema] or names
        self._starts = [self._start(name) for name in starts]
        self._classes = [(self._words(n.text), own) for n, own in names.items() if own is not None]
        self._findable = in_schema.union(*(self._words(name.text) for name in names))
        self._label_words = cache(self._words_of_label)

    def _words(self, text: str) -> WordCounts:
        return Counter(self._wording.numbers(text))

    def _meant_by(self, *names: str) -> WordCounts:
        return Counter({word for name in names for word in self._matches.get(name, ())})

    def _start(self, name: NamedSpan) -> FactTrail:
        vertices, own = np.array(name.vertices)[:, None], self._words(name.text)
        types = (self._arcs.type_names[code] for code in self._types[vertices[:, 0]])
        # As in "the film Brand".
        words = own + (self._meant_by(*types) & self._words(name.beside))
        return FactTrail(vertices, vertices[:, :0], np.ones(len(vertices)), words, own)

    def _words_of_label(self, label: int) -> WordCounts:
        arcs, step = self._arcs, self._arcs.steps[label]
        return self._meant_by(arcs.relation_names[step.relation], arcs.type_names[step.end])

    def best(self) -> list[FactTrail]:
        """The best trail, those that do as well by other relations, and one for each name left."""
        found = level = self._starts
        for _ in range(_LONGEST):
            if any(self._findable.isdisjoint(self.wanted - trail.words) for trail in level):
                break
            level = self.extended(level, _BEAM)
            found = found + level
        found = sorted(found, key=lambda trail: -trail.score)
        chosen = found[:1]
        for trail in found[1:]:
            ties = (
                trail.words == own.words and len(trail.gains) == len(own.gains) for own in chosen
            )
            is_left = all(trail.name - own.words for own in chosen)
            if any(ties) or (is_left and self._is_sure(trail.name)):
                chosen.append(trail)
        # For "Does Ann live in Oslo?", where she lives says more than where a friend does.
        if chosen and {*self._are_asked(chosen[0])} == {True, False}:
            direct = [trail for trail in found if {*self._are_asked(trail)} == {True}]
            chosen = [*(own for own in direct if own.gains == direct[0].gains), *chosen]
        return chosen

    def _are_asked(self, trail: FactTrail) -> Iterator[bool]:
        """For each hop, whether the question has a word for its relation."""
        arcs = self._arcs
        for label in arcs.labels[trail.arcs[0]].tolist():
            yield bool(self._meant_by(arcs.relation_names[arcs.steps[label].relation]))

    def _is_sure(self, name: WordCounts) -> bool:
        """An actor may be called Common, but "have in common" does not name him."""
        return len(name) > 1 or any(map(self._wording.is_name, name))

    def extended(self, trails: Sequence[FactTrail], most: int) -> list[FactTrail]:
        """The best trails with one more hop."""
        choices = (choice for trail in trails for choice in self._choices(self._leaving(trail)))
        return list(map(self._taken, sorted(choices, key=lambda choice: -choice.score)[:most]))

    def _leaving(self, trail: FactTrail) -> _Leaving:
        arcs, ends = self._arcs, trail.vertices[:, -1]
        degrees = (arcs.offsets[ends + 1] - arcs.offsets[ends]).astype(np.int64)
        is_affordable = np.cumsum(degrees) - degrees < _MOST_ARCS
        paths = np.flatnonzero(is_affordable & (~self._is_excluded[ends] | (not trail.gains)))
        own, _ = arcs.leaving(ends[paths])
        paths = np.repeat(paths, degrees[paths])
        is_new = (trail.vertices[paths] != arcs.heads[own][:, None]).all(axis=1)
        return _Leaving(trail, paths[is_new], own[is_new], trail.is_cut or not is_affordable.all())

    def _choices(self, leaving: _Leaving) -> Iterator[_Choice]:
        """For each label: all its arcs, those to another name, and those into a named class."""
        trail, arcs = leaving.trail, self._arcs
        labels, heads = arcs.labels[leaving.arcs], arcs.heads[leaving.arcs]
        ends = [(start.words, np.isin(heads, start.vertices), True) for start in self._starts]
        ends += [(words, members[heads], False) for words, members in self._classes]
        ends = [end for end in ends if end[0] & (self.wanted - trail.words)]
        for named, is_allowed, is_name in [(WordCounts(), np.ones(len(heads), bool), False), *ends]:
            counts = np.bincount(labels[is_allowed])
            for label in np.flatnonzero(counts).tolist():
                if self._label_words(label) or not arcs.is_mirror[label]:
                    words = (trail.words + (self._label_words(label) | named)) & self.wanted
                    score = _score(words, (*trail.gains, words - trail.words), counts[label])
                    yield _Choice(score, words, leaving, label, is_allowed, is_name)

    def _taken(self, choice: _Choice) -> FactTrail:
        trail, paths, arcs, is_cut = choice.leaving
        rows = np.flatnonzero((self._arcs.labels[arcs] == choice.label) & choice.is_allowed)
        weights = trail.weights[paths[rows]] * self._arcs.weights[arcs[rows]]
        # Each path gets a turn before any gets a second, so that a short list shows them all.
        by_path = np.lexsort((-weights, paths[rows]))
        turns = ranks_in_groups(paths[rows][by_path])
        best = by_path[np.lexsort((-weights[by_path], turns))[:_MOST_PATHS]]
        paths, arcs = paths[rows[best]], arcs[rows[best]]
        return FactTrail(
            np.column_stack([trail.vertices[paths], self._arcs.heads[arcs]]),
            np.column_stack([trail.arcs[paths], arcs]),
            weights[best],
            choice.words,
            trail.name,
            (*trail.gains, choice.words - trail.words),
            choice.ends_at_name,
            is_cut or len(rows) > _MOST_PATHS,
        )
