"""Terms that are known before the documents are read, and where sentences spell them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from clew.analytics.extraction.tagging import Key, Word, Words, word_keys


@dataclass(frozen=True)
class KnownTerm:
    """A term from the user's list, or a concept of another source."""

    name: str
    aliases: Sequence[str] = ()
    types: Sequence[str] = ()
    broader: Sequence[str] = ()
    """The supertypes of `types`."""
    key: str | None = None
    """The concept of another source that it stands for. None if the user listed it."""
    is_proper: bool | None = None
    """Whether it is written with a capital in the middle of a sentence, if that is known."""


Known = Mapping[int, KnownTerm]
"""By numbers that stay the same from load to load. Of two that fit, the earlier comes first."""


def unambiguous(indices: Iterable[int], known: Known) -> list[int]:
    """Those that are the only one of their source among them."""
    by_source = defaultdict(list)
    for index in indices:
        by_source[str(known[index].key).partition(":")[0]].append(index)
    return [found[0] for found in by_source.values() if len(found) == 1]


class Match(NamedTuple):
    start: int
    end: int
    indices: tuple[int, ...]
    """Of the terms that fit."""


class TermFinder:
    """Finds the spellings of known terms in sentences, the longest first."""

    def __init__(self, terms: Iterable[tuple[int, KnownTerm]], words: Words) -> None:
        self.terms = dict(terms)
        self._spellings: dict[Key, list[tuple[int, bool, list[Word]]]] = defaultdict(list)
        for index, term in self.terms.items():
            for text in (term.name, *term.aliases):
                spelling = words.split(text)
                self._spellings[word_keys(spelling)].append((index, text == term.name, spelling))
        self._prefixes = {key[: last + 1] for key in self._spellings for last in range(len(key))}

    def matches(self, words: Sequence[Word]) -> Iterator[Match]:
        """Each span that is within no other."""
        if not self._prefixes:
            return
        reached = 0
        for start in [i for i, word in enumerate(words) if (word.key,) in self._prefixes]:
            longest = None
            for end in range(start + 1, len(words) + 1):
                key = word_keys(words[start:end])
                if key not in self._prefixes:
                    break
                if end > reached and (indices := self._fitting(key, words[start:end])):
                    longest, reached = Match(start, end, indices), end
            if longest:
                yield longest

    def _fitting(self, key: Key, words: Sequence[Word]) -> tuple[int, ...]:
        """A name beats an alias."""
        by_name: dict[int, None] = {}
        by_alias: dict[int, None] = {}
        for index, is_name, spelling in self._spellings.get(key, ()):
            if _case_fits(self.terms[index], spelling, words):
                (by_name if is_name else by_alias)[index] = None
        return tuple(by_name or by_alias)


def _case_fits(term: KnownTerm, spelling: list[Word], words: Sequence[Word]) -> bool:
    if len(spelling) == 1 and spelling[0].shape == "A":
        # WHO is not "who", but a list that is all in capitals still matches.
        return words[0].shape == "A" or (term.key is None and len(spelling[0].bare) > 4)
    if term.key is None:
        return len(spelling) > 1 or not words[0].is_stop_word or spelling[0].bare == words[0].bare
    pairs = list(zip(spelling, words, strict=True))
    return all(
        word.shape != "l" and word.folded == expected.folded
        for expected, word in (pairs if term.is_proper else pairs[1:])
        if expected.shape in "CA"
    )
