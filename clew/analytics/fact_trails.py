"""A beam search for the relations that lead on from the concepts that a question names.

A trail is all the paths from one name that take the same relations. It is as good as it has many
of the question's words: in the names, the relations and the types on its way.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from clew.analytics.arrays import Array
from clew.analytics.chains.typed_arcs import TypedArcs
from clew.analytics.names import fold
from clew.analytics.text import Analyzer
from clew.analytics.text.words import shared_root
from clew.analytics.wording import NamedSpan, Wording
from clew.triples import split_identifier

_BEAM, _LONGEST = 12, 3
_MOST_PATHS, _MOST_ARCS = 2_000, 100_000
_HOP, _FAN_OUT = 0.3, 0.01
"""What a hop costs, and e times as many paths, where a word of the question gains 1."""
_SHORTEST_ROOT = 3
"""A schema has few words, so "actor" may well mean "acted in"."""


def stems_of(identifier: str, analyzer: Analyzer) -> list[str]:
    """Of the name of a type, a relation or a property."""
    return [fold(stem) for stem in analyzer.tokens(" ".join(split_identifier(identifier)))]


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
        found = defaultdict(set)
        for name, stem in near:
            found[name] |= meant(stems, [stem])
        return found


class FactTrail(NamedTuple):
    vertices: Array
    arcs: Array
    """Both have a row for each path, the strongest first."""
    weights: Array
    words: Counter[int]
    gains: tuple[int, ...] = ()
    """How many words each hop adds."""
    is_cut: bool = False
    """It has more paths than were followed."""

    @property
    def score(self) -> float:
        return _score(self.words, len(self.gains), len(self.vertices))


def _score(words: Counter[int], hops: int, paths: int) -> float:
    return words.total() - _HOP * hops - _FAN_OUT * math.log(paths)


class _Leaving(NamedTuple):
    """The arcs that continue a trail's paths."""

    trail: FactTrail
    paths: Array
    arcs: Array
    is_cut: bool


class _Choice(NamedTuple):
    score: float
    words: Counter[int]
    leaving: _Leaving
    label: int
    is_allowed: Array | None
    """Which of the arcs end at a name, if the hop must."""


class FactSearch:
    def __init__(
        self,
        arcs: TypedArcs,
        types: Array,
        is_excluded: Array,
        wording: Wording,
        matches: dict[str, set[int]],
        names: Sequence[NamedSpan],
    ) -> None:
        """`types` and `is_excluded` go by vertex. `matches` is from `SchemaWords`."""
        self._arcs, self._types, self._is_excluded = arcs, types, is_excluded
        self._wording, self._matches = wording, matches
        self.wanted = Counter(wording.numbers(wording.text))
        self._in_schema = set[int]().union(*matches.values())
        # A class or a keyword may be called "planet", but the question then asks for that type.
        own = [name for name in names if {*wording.numbers(name.text)} - self._in_schema] or names
        self.starts = [self._start(name) for name in own]
        self._findable = self._in_schema.union(*(start.words for start in self.starts))
        self._label_words = cache(self._words_of_label)

    def _start(self, name: NamedSpan) -> FactTrail:
        vertices = np.array(name.vertices)[:, None]
        words = Counter(self._wording.numbers(name.text))
        types = (self._arcs.type_names[code] for code in self._types[vertices[:, 0]])
        # As in "the film Brand".
        of_type = set[int]().union(*(self._matches.get(type_, ()) for type_ in types))
        words.update(of_type.intersection(self._wording.numbers(name.beside)))
        return FactTrail(vertices, vertices[:, :0], np.ones(len(vertices)), words)

    def _words_of_label(self, label: int) -> Counter[int]:
        arcs, step = self._arcs, self._arcs.steps[label]
        names = arcs.relation_names[step.relation], arcs.type_names[step.end]
        return Counter(set[int]().union(*(self._matches.get(name, ()) for name in names)))

    def trails(self) -> list[FactTrail]:
        """The best first."""
        found = level = self.starts
        for _ in range(_LONGEST):
            if any(self._findable.isdisjoint(self.wanted - trail.words) for trail in level):
                break
            level = self.extended(level, _BEAM)
            found = found + level
        return sorted(found, key=lambda trail: -trail.score)

    def extended(self, trails: Sequence[FactTrail], most: int) -> list[FactTrail]:
        """The best trails with one more hop."""
        choices = (choice for trail in trails for choice in self._choices(self._leaving(trail)))
        best = sorted(choices, key=lambda choice: -choice.score)[:most]
        return [self._taken(choice) for choice in best]

    def _leaving(self, trail: FactTrail) -> _Leaving:
        arcs, ends = self._arcs, trail.vertices[:, -1]
        degrees = (arcs.offsets[ends + 1] - arcs.offsets[ends]).astype(np.int64)
        is_open = ~self._is_excluded[ends] | (not trail.gains)
        is_affordable = np.cumsum(degrees) - degrees < _MOST_ARCS
        paths = np.flatnonzero(is_open & is_affordable)
        own, _ = arcs.leaving(ends[paths])
        paths = np.repeat(paths, degrees[paths])
        is_new = (trail.vertices[paths] != arcs.heads[own][:, None]).all(axis=1)
        return _Leaving(trail, paths[is_new], own[is_new], trail.is_cut or not is_affordable.all())

    def _choices(self, leaving: _Leaving) -> Iterator[_Choice]:
        """For each label, all its arcs, and those that end at another name."""
        trail, labels = leaving.trail, self._arcs.labels[leaving.arcs]
        heads = self._arcs.heads[leaving.arcs]
        ends: list[tuple[Counter[int], Array | None]] = [(Counter(), None)]
        ends += [
            (s.words, np.isin(heads, s.vertices)) for s in self.starts if s.words - trail.words
        ]
        for named, is_allowed in ends:
            counts = np.bincount(labels if is_allowed is None else labels[is_allowed])
            for label in np.flatnonzero(counts).tolist():
                if self._arcs.is_mirror[label] and not self._label_words(label):
                    continue
                words = (trail.words + self._label_words(label) + named) & self.wanted
                score = _score(words, len(trail.gains) + 1, counts[label])
                yield _Choice(score, words, leaving, label, is_allowed)

    def _taken(self, choice: _Choice) -> FactTrail:
        trail, paths, arcs, is_cut = choice.leaving
        is_taken = self._arcs.labels[arcs] == choice.label
        rows = np.flatnonzero(
            is_taken if choice.is_allowed is None else is_taken & choice.is_allowed
        )
        weights = trail.weights[paths[rows]] * self._arcs.weights[arcs[rows]]
        best = np.argsort(-weights, kind="stable")[:_MOST_PATHS]
        paths, arcs = paths[rows[best]], arcs[rows[best]]
        return FactTrail(
            np.column_stack([trail.vertices[paths], self._arcs.heads[arcs]]),
            np.column_stack([trail.arcs[paths], arcs]),
            weights[best],
            choice.words,
            (*trail.gains, choice.words.total() - trail.words.total()),
            is_cut or len(rows) > _MOST_PATHS,
        )
