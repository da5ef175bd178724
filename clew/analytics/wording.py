"""A question in plain words: the words that count, and the concepts that it names."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from xxhash import xxh3_64_intdigest

from clew.analytics.arrays import Array, ranges
from clew.analytics.extraction import english
from clew.analytics.names import NameIndex, fold, letters
from clew.analytics.text import Analyzer, split_words
from clew.analytics.text.words import split_tokens

_LONGEST_NAME = 16
"""In tokens."""
_BRACKETS = re.compile(r" ?\([^()]*\)$")


class Wording:
    """Its `words` are those that are no stop word in any of the languages, each stem once."""

    def __init__(self, text: str, analyzers: Sequence[Analyzer]) -> None:
        self.text, self.analyzers = text, analyzers
        self._numbers: dict[tuple[str, ...], int] = {}
        self.words: list[str] = []
        for word, stems in self._content(text):
            if self._numbers.setdefault(stems, len(self.words)) == len(self.words):
                self.words.append(word)

    def stems(self, analyzer: Analyzer) -> list[str]:
        return [fold(stem) for stem in analyzer.stems(self.words)]

    def numbers(self, part: str) -> list[int]:
        """That of each word in a part of the question, repeats included."""
        return [self._numbers[stems] for _, stems in self._content(part) if stems in self._numbers]

    def other_spellings(self, analyzer: Analyzer) -> list[list[str]]:
        """For each word, the stems of those."""
        guess = english.other_spellings if analyzer.language == "en" else lambda _: []
        return [analyzer.stems(guess(word)) for word in self.words]

    def is_ordinary(self, word: str) -> bool:
        """Whether it is no name, by a dictionary or because the question's names have capitals."""
        is_lower = not self.text[1:].islower() and word.isalpha() and word in self.text
        return is_lower or any(_is_ordinary(word, analyzer.language) for analyzer in self.analyzers)

    def _content(self, text: str) -> Iterator[tuple[str, tuple[str, ...]]]:
        words = split_words(text)
        stems = zip(*(analyzer.stems(words) for analyzer in self.analyzers), strict=True)
        return ((word, own) for word, own in zip(words, stems, strict=True) if all(own))


def _is_ordinary(word: str, language: str) -> bool:
    if language == "en":
        forms = word, word.removesuffix("s"), *english.other_spellings(word)
        return any(map(english.is_ordinary, forms))
    everyday = english.frequencies(language)
    return word in everyday or not everyday


class NamedSpan(NamedTuple):
    text: str
    vertices: tuple[int, ...]
    beside: str
    """The token before it and the one after it."""


@dataclass(frozen=True)
class NameKeys:
    """Finds concepts by the letters of a name or alias, with or without its qualifier."""

    keys: Array
    """Sorted."""
    concepts: Array

    @classmethod
    def of(cls, lookup: NameIndex) -> Self:
        keys, concepts = [], []
        for name, concept in zip(lookup.folded, lookup.concepts.tolist(), strict=True):
            for spelling in _spellings(name):
                keys.append(name_key(spelling))
                concepts.append(concept)
        hashes = np.array(keys, np.uint64)
        order = np.argsort(hashes, kind="stable")
        return cls(hashes[order], np.array(concepts, np.int32)[order])

    def among(self, is_chosen: Array) -> Self:
        """With only some concepts."""
        kept = is_chosen[self.concepts]
        return type(self)(self.keys[kept], self.concepts[kept])

    def find(self, keys: Sequence[int], most: float = np.inf) -> tuple[Array, Array]:
        """Pairs of an index into `keys` and a concept. A key with more than `most` has none."""
        wanted = np.array(keys, np.uint64)
        firsts = np.searchsorted(self.keys, wanted)
        counts = np.searchsorted(self.keys, wanted, "right") - firsts
        counts[counts > most] = 0
        return np.repeat(np.arange(len(keys)), counts), self.concepts[ranges(firsts, counts)]


def name_key(name: str) -> int:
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
    wording: Wording, sources: Sequence[tuple[NameKeys, int]], usable: Callable[[Array], Array]
) -> list[NamedSpan]:
    """The longest runs of words that are names, in any case and perhaps with a plural s.

    Each source comes with its first vertex. `usable` gives canonical vertices, or -1.
    """
    tokens = split_tokens(wording.text)
    runs, spellings = _runs(tokens)
    found: dict[range, set[int]] = {}
    for own in (spellings, [spelling.removesuffix(b"s") for spelling in spellings]):
        keys, exact = list(map(xxh3_64_intdigest, own)), set(found)
        for names, first in sources:
            indices, concepts = names.find(keys)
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
