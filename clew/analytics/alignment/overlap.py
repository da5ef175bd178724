"""Whether two types share so many names that they list the same things."""

import re
from collections import defaultdict
from collections.abc import Sequence, Set
from typing import NamedTuple

from clew.analytics.alignment.type_names import Likeness, TypePair
from clew.analytics.extraction import english, gazetteer
from clew.analytics.names import fold, letters

_COUNTER = re.compile(r"\d+|(?<![A-Z])[A-Z](?![^\W\d_])|\b(?:[a-z]|[IVX]+)\b")
_WORD = re.compile(r"[^\W\d_]+")
_SERIES_SHARE, _SHORTEST_SERIES = 0.1, 3
_PEOPLE_A_NAME = 4
"""So many names of people are as much evidence as one other name."""
_TIMES_CHANCE = 10
_SAMPLE_SIZE = 2_000


class _Needed(NamedTuple):
    names: int
    share: float
    """Of the smaller type."""


_OF_LIKE_TYPES, _OF_OTHER_TYPES = _Needed(3, 0.1), _Needed(10, 0.5)


def placeholders(names: Set[str]) -> set[str]:
    """The names that only tell their bearers apart within one data set: n1, Node B, AB, Alice.

    A series that is a small part of the names, such as a family of genes, is none of those.
    """
    found = set()
    for stem, series in _by_stem(names).items():
        if len(series) >= max(_SERIES_SHARE * len(names), _SHORTEST_SERIES if stem else 1):
            found.update(series)
    given = {name for name in names if fold(name) in gazetteer.plain_given_names()}
    return found | given if len(given) >= max(len(names) / 2, _SHORTEST_SERIES) else found


def is_telling(shared: Set[str], types: TypePair, language: str | None) -> bool:
    """Whether enough of the shared names are such as unrelated data would hardly have too."""
    alone = (names[0] for stem, names in _by_stem(shared).items() if stem and len(names) == 1)
    telling = [_WORD.findall(fold(name)) for name in alone]
    least = max(_needed(types.likeness).names, _SERIES_SHARE * len(shared))
    if len(telling) < least:
        return False
    if types.likeness is Likeness.UNKNOWN and not _are_mostly_rare(telling, language):
        return False
    if types.are_people or 2 * sum(map(_is_personal, telling)) > len(telling):
        full_names = sum(len(words) > 1 or not _is_personal(words) for words in telling)
        return full_names / _PEOPLE_A_NAME >= least
    return True


def exceeds_chance(shared: int, own: Set[str], other: Set[str], likeness: Likeness) -> bool:
    """`own` and `other` hold the folded names of two types, and `shared` counts the pairs."""
    smaller, larger = sorted((own, other), key=len)
    least = max(_needed(likeness).share, _TIMES_CHANCE * _chance(sorted(smaller), larger))
    return shared >= least * len(smaller)


def _needed(likeness: Likeness) -> _Needed:
    return _OF_OTHER_TYPES if likeness is Likeness.UNKNOWN else _OF_LIKE_TYPES


def _by_stem(names: Set[str]) -> dict[str, list[str]]:
    series = defaultdict(list)
    for name in names:
        series[_stem(name)].append(name)
    return series


def _stem(name: str) -> str:
    """The letters of a name without its numbers. Empty if hardly anything is left."""
    stem = letters(_COUNTER.sub("", name))
    return "" if stem.isascii() and (len(stem) < 2 or len(name) < 3) else stem


def _is_personal(words: Sequence[str]) -> bool:
    ends = [*words[:1], *words[-1:]]
    return not (gazetteer.people().isdisjoint(ends) or gazetteer.is_place(words))


def _are_mostly_rare(names: Sequence[Sequence[str]], language: str | None) -> bool:
    """Things of different kinds share titles made of everyday words, but seldom technical terms."""
    everyday = english.frequencies().keys() | english.frequencies(language or "en").keys()
    return 2 * sum(not everyday.issuperset(words) for words in names) > len(names)


def _chance(names: Sequence[str], others: Set[str]) -> float:
    """How often `others` has a made-up name: the start of one of `names` and the end of another.

    That is often where names are combined from few parts, as people's names and short codes are.
    """
    sample = names[:: 1 + len(names) // _SAMPLE_SIZE]
    half = len(sample) // 2
    found = 0
    for first, second in zip(sample, [*sample[half:], *sample[:half]], strict=True):
        made_up = first[: _middle(first)] + second[_middle(second) :]
        found += made_up in others and made_up not in (first, second)
    return found / max(len(sample), 1)


def _middle(name: str) -> int:
    return name.index(" ") if " " in name else len(name) // 2
