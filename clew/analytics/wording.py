"""A question in plain words: the words that count, and the concepts that it names."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import filterfalse
from typing import NamedTuple, Self

import numpy as np
from xxhash import xxh3_64_intdigest

from clew.analytics.arrays import Array, ranges
from clew.analytics.extraction import english, gazetteer
from clew.analytics.names import NameIndex, fold, letters
from clew.analytics.text import Analyzer, split_words
from clew.analytics.text.words import is_unspaced, split_tokens

_LONGEST_NAME = 16
"""In tokens."""
_BRACKETS = re.compile(r" ?\([^()]*\)$")


class QuestionWording:
    """Its `words` are all but the stop words of its language, each stem once."""

    def __init__(self, text: str, analyzers: Sequence[Analyzer]) -> None:
        """Its language is that of the analyzer with most stop words in it, or else the first."""
        written = split_words(text)
        self.text = text
        self.analyzer = max(analyzers, key=lambda analyzer: analyzer.stems(written).count(""))
        first_words: dict[str, str] = {}
        for stem, word in zip(self.analyzer.stems(written), written, strict=True):
            first_words.setdefault(stem, word)
        first_words.pop("", None)
        self.words = list(first_words.values())
        self._numbers = {stem: number for number, stem in enumerate(first_words)}
        # German gives every noun a capital.
        self._has_capital = {} if self.analyzer.language == "de" else _telling_capitals(text)

    def stems(self, analyzer: Analyzer) -> list[str]:
        """As a source has them. Empty for its stop words."""
        return [fold(stem) for stem in analyzer.stems(self.words)]

    def other_spellings(self, analyzer: Analyzer) -> list[list[str]]:
        """For each word, the stems of those."""
        guess = english.other_spellings if analyzer.language == "en" else lambda _: []
        return [analyzer.stems(guess(word)) for word in self.words]

    def numbers(self, text: str) -> list[int]:
        """That of each of its words in a text, repeats included."""
        return [self._numbers[stem] for stem in self.analyzer.tokens(text) if stem in self._numbers]

    def is_name(self, number: int) -> bool:
        """By its capital where the question has such capitals, and else by a dictionary."""
        word = self.words[number]
        if word in self._has_capital:
            return self._has_capital[word]
        return not (is_unspaced(word) or _is_ordinary(word, self.analyzer.language))

    def listed(self, numbers: Iterable[int]) -> tuple[str, ...]:
        """For a reader. In a script without spaces, the words are only pieces."""
        return tuple(filterfalse(is_unspaced, (self.words[number] for number in sorted(numbers))))


def _telling_capitals(text: str) -> dict[str, bool]:
    """Whether each word but the first has one. Empty if all have, or none."""
    tokens = [token.lstrip(" -") for token in split_tokens(text)[1:]]
    found = {
        word: token[0].isupper()
        for token in tokens
        if token.isalpha() and token != "I"
        for word in split_words(token)
    }
    return found if len({*found.values()}) == 2 else {}


def _is_ordinary(word: str, language: str) -> bool:
    if language == "en":
        forms = word, word.removesuffix("s"), *english.other_spellings(word)
        return any(map(english.is_ordinary, forms))
    everyday = english.frequencies(language)
    is_listed_name = fold(word) in gazetteer.people() or fold(word) in gazetteer.places().all
    return (word in everyday or not everyday) and not is_listed_name


class NamedSpan(NamedTuple):
    text: str
    vertices: tuple[int, ...]
    beside: str
    """The token before it and the one after it."""


@dataclass(frozen=True)
class NameHashes:
    """Finds concepts by the letters of a name or alias, with or without its qualifier."""

    hashes: Array
    """Sorted."""
    concepts: Array

    @classmethod
    def of(cls, lookup: NameIndex) -> Self:
        found, concepts = [], []
        for name, concept in zip(lookup.folded, lookup.concepts.tolist(), strict=True):
            for spelling in _spellings(name):
                found.append(name_hash(spelling))
                concepts.append(concept)
        hashes = np.array(found, np.uint64)
        order = np.argsort(hashes, kind="stable")
        return cls(hashes[order], np.array(concepts, np.int32)[order])

    def among(self, is_chosen: Array) -> Self:
        """With only some concepts."""
        kept = is_chosen[self.concepts]
        return type(self)(self.hashes[kept], self.concepts[kept])

    def find(self, hashes: Sequence[int], most: float = np.inf) -> tuple[Array, Array]:
        """Pairs of an index into `hashes` and a concept. One with more than `most` has none."""
        wanted = np.array(hashes, np.uint64)
        firsts = np.searchsorted(self.hashes, wanted)
        counts = np.searchsorted(self.hashes, wanted, "right") - firsts
        counts[counts > most] = 0
        return np.repeat(np.arange(len(hashes)), counts), self.concepts[ranges(firsts, counts)]


def name_hash(name: str) -> int:
    return xxh3_64_intdigest(letters(name).encode())


def without_brackets(name: str) -> str:
    return _BRACKETS.sub("", name) or name


def _spellings(name: str) -> set[str]:
    """Brand (play) is also Brand, and Leland, North Carolina is also Leland."""
    if "," not in name and "(" not in name:
        return {name}
    bare = without_brackets(name)
    return {name, bare, bare.partition(", ")[0]}


def named_spans(
    wording: QuestionWording,
    sources: Sequence[tuple[NameHashes, int]],
    usable: Callable[[Array], Array],
) -> list[NamedSpan]:
    """The longest runs of words that are names, in any case and perhaps with a plural s.

    Each source comes with its first vertex. `usable` gives canonical vertices, or -1.
    """
    tokens = split_tokens(wording.text)
    runs, spellings = _runs(tokens)
    found: dict[range, set[int]] = {}
    for forms in (spellings, [spelling.removesuffix(b"s") for spelling in spellings]):
        hashes, exact = list(map(xxh3_64_intdigest, forms)), set(found)
        for names, first in sources:
            indices, concepts = names.find(hashes)
            vertices = usable(concepts + first).tolist()
            for index, vertex in zip(indices.tolist(), vertices, strict=True):
                if vertex >= 0 and runs[index] not in exact:
                    found.setdefault(runs[index], set()).add(vertex)
    spans, end = [], 0
    for run in sorted(found, key=lambda run: (run.start, -run.stop)):
        text = "".join(tokens[run.start : run.stop]).strip()
        if run.stop > end and wording.numbers(text):
            beside = tokens[run.start - 1 : run.start] + tokens[run.stop : run.stop + 1]
            spans.append(NamedSpan(text, tuple(sorted(found[run])), " ".join(beside)))
            end = run.stop
    return spans


def _runs(tokens: Sequence[str]) -> tuple[list[range], list[bytes]]:
    """Those that start and end with a word, and the letters of each."""
    plain = [letters(token).encode() for token in tokens]
    runs = [
        range(start, last + 1)
        for start in range(len(tokens))
        for last in range(start, min(start + _LONGEST_NAME, len(tokens)))
        if plain[start] and plain[last]
    ]
    return runs, [b"".join(plain[run.start : run.stop]) for run in runs]
