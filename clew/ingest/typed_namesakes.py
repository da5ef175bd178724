"""Namesakes in two sources of typed data, where types can decide what contexts cannot.

Two networks may list the same drugs, one with targets and one with side effects. The drugs then
have no text and no neighbours in common, but the two types share most of their names.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import compress
from typing import NamedTuple

import numpy as np

from clew.analytics.alignment.candidates import Namesakes
from clew.analytics.alignment.overlap import exceeds_chance, is_telling, placeholders
from clew.analytics.alignment.type_names import ConceptTypes, TypePair, type_pair
from clew.analytics.names import fold
from clew.index.kinds import kind_of
from clew.index.source import SourceIndex


class Decided(NamedTuple):
    same: dict[Namesakes, str]
    """Each with its reason."""
    open: list[Namesakes]
    """Their contexts must decide."""


class _TypedSource:
    def __init__(self, index: SourceIndex) -> None:
        self._kind, self._concepts = kind_of(index), index.structure.concepts
        self._prefix: str = index.source.details.get("prefix", "")
        self.names = self._concepts.names
        self.names_of_type = cache(self._names_of_type)

    def types(self, rows: Sequence[int]) -> Iterator[ConceptTypes]:
        main_types = self._kind.shown_types(np.array(rows, np.int64))
        for main, (direct, broader) in zip(main_types, self._kind.types_of(rows), strict=True):
            yield ConceptTypes(self._plain([main])[0], self._plain(direct), self._plain(broader))

    def with_text(self, rows: Sequence[int]) -> list[bool]:
        return list(map(bool, self._kind.openings(rows, 1)))

    def _plain(self, type_names: Iterable[str]) -> tuple[str, ...]:
        return tuple(name.removeprefix(self._prefix) for name in type_names)

    def _names_of_type(self, type_name: str) -> Counter[str]:
        """Folded."""
        is_member = self._concepts.of_types([type_name, self._prefix + type_name])
        if (of_class := self._kind.members(type_name)) is not None:
            is_member |= of_class
        rows = np.flatnonzero(is_member & self._concepts.is_entity).tolist()
        return Counter(fold(self.names[row]) for row in rows)


def by_type(own: SourceIndex, other: SourceIndex, pairs: Sequence[Namesakes]) -> Decided:
    """A pair that is neither the same nor open is of different types, or shares a placeholder."""
    if not (pairs and "types" in own.features & other.features):
        return Decided({}, list(pairs))
    ours, theirs = _TypedSource(own), _TypedSource(other)
    found: dict[Namesakes, TypePair] = {}
    nameless, open_ = set[Namesakes](), list[Namesakes]()
    for types, group in _grouped(ours, theirs, pairs).items():
        meaningless = placeholders({ours.names[pair.own] for pair in group})
        nameless.update(pair for pair in group if ours.names[pair.own] in meaningless)
        named = [pair for pair in group if pair not in nameless]
        open_ += named
        found |= dict.fromkeys(_overlap(ours, theirs, types, named, own.language), types)
    described = _described(ours, theirs, [*found, *nameless])
    same = {pair: _reason(found[pair]) for pair in _without_rivals(found) if pair not in described}
    own_rows, other_rows = {pair.own for pair in same}, {pair.other for pair in same}
    open_ += described & nameless
    unsettled = (p for p in open_ if p.own not in own_rows and p.other not in other_rows)
    return Decided(same, sorted(unsettled))


def _grouped(
    ours: _TypedSource, theirs: _TypedSource, pairs: Sequence[Namesakes]
) -> dict[TypePair, list[Namesakes]]:
    own_types = ours.types([pair.own for pair in pairs])
    other_types = theirs.types([pair.other for pair in pairs])
    groups = defaultdict(list)
    for pair, types in zip(pairs, map(type_pair, own_types, other_types), strict=True):
        if types:
            groups[types].append(pair)
    return groups


def _overlap(
    ours: _TypedSource,
    theirs: _TypedSource,
    types: TypePair,
    pairs: Sequence[Namesakes],
    language: str | None,
) -> list[Namesakes]:
    """The pairs whose name is unique in both types, if the two types list the same things."""
    names = {
        pair: name
        for pair in pairs
        if fold(name := ours.names[pair.own]) == fold(theirs.names[pair.other])
    }
    if not is_telling(set(names.values()), types, language):
        return []
    own, other = ours.names_of_type(types.own), theirs.names_of_type(types.other)
    unique = [pair for pair, name in names.items() if own[fold(name)] == other[fold(name)] == 1]
    return unique if exceeds_chance(len(unique), own.keys(), other.keys(), types.likeness) else []


def _described(
    ours: _TypedSource, theirs: _TypedSource, pairs: Sequence[Namesakes]
) -> set[Namesakes]:
    """Those of which both have a text."""
    half = list(compress(pairs, ours.with_text([pair.own for pair in pairs])))
    return set(compress(half, theirs.with_text([pair.other for pair in half])))


def _without_rivals(found: Mapping[Namesakes, TypePair]) -> Iterator[Namesakes]:
    """A concept with namesakes of several types goes with the one whose type is most alike."""
    own, other = defaultdict(list), defaultdict(list)
    for pair in found:
        own[pair.own].append(pair)
        other[pair.other].append(pair)
    for pair, types in found.items():
        rivals = {*own[pair.own], *other[pair.other]} - {pair}
        if all(found[rival].likeness > types.likeness for rival in rivals):
            yield pair


def _reason(types: TypePair) -> str:
    return f"same name, unique in the types {types.own} and {types.other}, which share many names"
