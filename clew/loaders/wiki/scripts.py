"""Wikis whose titles may be written in either of two scripts."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple


class Scripts(NamedTuple):
    keys: Callable[[str], tuple[str, ...]]
    """Two titles that share one of these name the same page. The surest comes first."""
    spellings: Callable[[str], set[str]]
    """The ways in which readers see a title."""


@cache
def scripts_of(language: str) -> Scripts | None:
    """The libraries are imported only for the wikis that need them."""
    primary = language.partition("-")[0]
    if primary in ("zh", "gan", "wuu") and language not in ("zh-min-nan", "zh-classical"):
        return _chinese()
    if primary in ("sr", "sh"):
        return _serbian()
    if primary == "kk":
        # The capital of i is İ only for those who read the wiki in Latin letters.
        return Scripts(lambda title: (title.replace("İ", "I"),), lambda title: set())
    return None


def _chinese() -> Scripts:
    from opencc import OpenCC

    simplified, in_mainland_words = OpenCC("t2s").convert, OpenCC("tw2sp").convert
    converter = cache(OpenCC)

    def keys(title: str) -> tuple[str, ...]:
        # A word that is written alike in both scripts may mean one thing in Taiwan and another in
        # Beijing, so words are exchanged only in a title that is plainly traditional.
        plain = simplified(title)
        return (plain,) if plain == title else (plain, in_mainland_words(title))

    def spellings(title: str) -> set[str]:
        own = keys(title)
        found = {*own, *(converter(region).convert(own[0]) for region in ("s2tw", "s2hk"))}
        if own[0] == title and found != {title}:
            found.add(converter("s2twp").convert(title))
        return found

    return Scripts(keys, spellings)


def _serbian() -> Scripts:
    from cyrtranslit import to_cyrillic, to_latin

    return Scripts(
        lambda title: (to_latin(title, "sr"),),
        lambda title: {to_latin(title, "sr"), to_cyrillic(title, "sr")},
    )
