"""One source's passages as arrays: their words in order, and the concepts that they mention."""

import math
from array import array
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Self

import numpy as np
from scipy import sparse

from clew.analytics.arrays import Array, Strings
from clew.analytics.matrices import transposed
from clew.analytics.names import fold
from clew.analytics.passages.cutting import NO_SUBJECT, Location, PassageMention, PassageText
from clew.analytics.splices import Splice
from clew.analytics.text import Analyzer
from clew.analytics.text.scanner import Scanner, Tokens, count_matrix
from clew.analytics.text.words import LONGEST_ENDING, shared_root

_SHORTEST_ROOT = 5
_K1, _B = 1.0, 0.4
"""Of BM25."""


@dataclass(frozen=True)
class MentionColumns:
    """Those of passage p are the rows from `offsets[p]` to `offsets[p + 1]`."""

    offsets: Array
    concepts: Array
    starts: Array
    positions: Array
    """Among the tokens of their passage."""
    weights: Array
    """Those of one concept in one passage grow with the root of their number."""


@dataclass(frozen=True)
class PassageTable:
    analyzer: Analyzer
    stems: Strings
    """Folded and sorted."""
    tokens: Array
    token_offsets: Array
    postings: sparse.csr_array
    """Stems by passages: the part of BM25 that does not depend on the question."""
    mentions: MentionColumns
    subjects: Array
    aboutness: Array
    bounds: Array
    """A row for each passage, with the numbers of its `Location`."""
    sections: Strings

    @classmethod
    def of(cls, passages: Iterable[PassageText], language: str | None) -> Self:
        analyzer, columns = Analyzer(language), _Columns()
        scanner = Scanner(analyzer)
        tokens, piece_offsets = Tokens.join(scanner.read(columns.pieces(passages)))
        folded = [fold(stem) for stem in scanner.stems()]
        stems = {stem: number for number, stem in enumerate(sorted(set(folded)))}
        tokens = np.array([stems[stem] for stem in folded], np.int32)[tokens]
        mentions, offsets = columns.mentions(piece_offsets)
        return cls(
            analyzer,
            Strings.of(stems),
            tokens,
            offsets,
            _postings(tokens, offsets),
            mentions,
            np.array(columns.subjects, np.int32),
            np.array(columns.aboutness, np.float32),
            np.array(columns.bounds, np.int32).reshape(-1, 3),
            Strings.of(columns.sections),
        )

    def updated(self, new: Self, concepts: Array, documents: Array, sentences: Array) -> Self:
        """With the passages of some documents cut afresh.

        The arrays give the number that each concept, document and sentence has now. A document
        with -1 loses its old passages.
        """
        owners = documents[self.bounds[:, 0]]
        before = np.searchsorted(np.maximum.accumulate(owners), new.bounds[:, 0])
        splice = Splice.of(len(self), np.flatnonzero(owners < 0).tolist(), before.tolist())
        firsts = sentences[self.bounds[:, 1]]
        bounds = np.column_stack([owners, firsts, firsts + self.bounds[:, 2] - self.bounds[:, 1]])
        of_tokens, token_offsets = splice.of_lists(self.token_offsets, new.token_offsets)
        stems, tokens = self._stems_with(new, of_tokens)
        old, more = self.mentions, new.mentions
        of_mentions, offsets = splice.of_lists(old.offsets, more.offsets)
        mentions = MentionColumns(
            offsets,
            of_mentions.apply(concepts[old.concepts], more.concepts),
            of_mentions.apply(old.starts, more.starts),
            of_mentions.apply(old.positions, more.positions),
            of_mentions.apply(old.weights, more.weights),
        )
        subjects = np.where(self.subjects == NO_SUBJECT, NO_SUBJECT, concepts[self.subjects])
        return type(self)(
            self.analyzer,
            stems,
            tokens,
            token_offsets,
            _postings(tokens, token_offsets),
            mentions,
            splice.apply(subjects, new.subjects),
            splice.apply(self.aboutness, new.aboutness),
            splice.apply(bounds, new.bounds),
            splice.strings(self.sections, new.sections),
        )

    def _stems_with(self, new: Self, of_tokens: Splice) -> tuple[Strings, Array]:
        """The stems that the tokens of both have after the splice, and those tokens."""
        size, found = len(self.stems), map(self.stems.find, new.stems)
        in_both = {old: own for own, old in enumerate(found) if old is not None}
        tokens = of_tokens.apply(self.tokens, new.tokens + size)
        unused = np.flatnonzero(np.bincount(tokens, minlength=size)[:size] == 0).tolist()
        splice = Splice.in_order(size, {*unused, *in_both}, self.stems.__getitem__, new.stems)
        numbers = np.append(splice.old, splice.new)
        numbers[list(in_both)] = splice.new[list(in_both.values())]
        return splice.strings(self.stems, new.stems), numbers[tokens]

    def __len__(self) -> int:
        return len(self.subjects)

    def location(self, passage: int) -> Location:
        document, first, end = self.bounds[passage].tolist()
        return Location(document, first, end, self.sections[passage])

    def mentions_of(self, passage: int) -> list[PassageMention]:
        columns = self.mentions
        own = slice(*columns.offsets[passage : passage + 2])
        rows = (
            column[own].tolist() for column in (columns.starts, columns.concepts, columns.weights)
        )
        return list(map(PassageMention, *rows))

    def find(self, stems: Sequence[str]) -> list[int]:
        """The numbers of those that it has."""
        return [number for number in map(self.stems.find, stems) if number is not None]

    def rarity(self, stem: int) -> float:
        offsets = self.postings.indptr
        return math.log1p(len(self) / (offsets[stem + 1] - offsets[stem]))

    def relatives(self, stem: str) -> list[int]:
        """The stems with the same root."""
        if len(stem) < _SHORTEST_ROOT or not stem.isalpha():
            return []
        near = self.stems.starting_with(stem[: max(_SHORTEST_ROOT, len(stem) - LONGEST_ENDING)])
        return [n for n in near if shared_root(stem, self.stems[n], _SHORTEST_ROOT)]

    def misspellings(self, stem: str) -> list[int]:
        """The stems that start like it, and differ by one letter."""
        if len(stem) < _SHORTEST_ROOT or not stem.isalpha():
            return []
        # Few questions need it.
        from rapidfuzz.distance import OSA

        near = self.stems.starting_with(stem[:2])
        sizes = np.diff(self.stems.offsets[near.start : near.stop + 1])
        alike = (near.start + np.flatnonzero(np.abs(sizes - len(stem.encode())) <= 2)).tolist()
        return [n for n in alike if OSA.distance(stem, self.stems[n], score_cutoff=1) == 1]


def _postings(tokens: Array, offsets: Array) -> sparse.csr_array:
    counts = count_matrix([Tokens(tokens, offsets)])
    lengths = relative_lengths(offsets, np.arange(len(offsets) - 1))
    counts.data = saturated(counts.data, np.repeat(lengths, np.diff(counts.indptr)))
    return transposed(counts)


def saturated(counts: Array, relative_lengths: Array) -> Array:
    """BM25's weight for so many uses of a word. It is 1 for one use in a text of usual length."""
    weights: Array = counts * (_K1 + 1) / (counts + _K1 * (1 - _B + _B * relative_lengths))
    return weights.astype(np.float32, copy=False)


def relative_lengths(token_offsets: Array, passages: Array) -> Array:
    """1 for the mean length."""
    per_token = (len(token_offsets) - 1) / max(token_offsets[-1], 1)
    lengths: Array = (token_offsets[passages + 1] - token_offsets[passages]) * per_token
    return lengths.astype(np.float32)


class _Columns:
    """Collects all but the words of passages while those are scanned."""

    def __init__(self) -> None:
        self.subjects, self.aboutness, self.bounds = array("i"), array("f"), array("i")
        self.sections: list[str] = []
        self._offsets = array("q", [0])
        self._starts, self._concepts, self._weights = array("i"), array("i"), array("f")

    def pieces(self, passages: Iterable[PassageText]) -> Iterator[str]:
        """Each text, divided where a mention starts, and then its context."""
        for location, text, context, mentions, subject, aboutness in passages:
            self.bounds.extend(location[:3])
            self.sections.append(location.section)
            self.subjects.append(subject)
            self.aboutness.append(aboutness if subject != NO_SUBJECT else 0)
            counts = Counter(mention.concept for mention in mentions)
            starts = [mention.start for mention in mentions]
            self._starts.extend(starts)
            self._concepts.extend(mention.concept for mention in mentions)
            self._weights.extend(m.weight / counts[m.concept] ** 0.5 for m in mentions)
            self._offsets.append(len(self._starts))
            yield from (text[start:end] for start, end in pairwise([0, *starts, len(text)]))
            yield context

    def mentions(self, piece_offsets: Array) -> tuple[MentionColumns, Array]:
        """From the first token of each piece. It also gives the first token of each passage."""
        offsets = np.array(self._offsets)
        passages = np.repeat(np.arange(len(offsets) - 1), np.diff(offsets))
        firsts = piece_offsets[offsets + 2 * np.arange(len(offsets))]
        positions = piece_offsets[np.arange(len(passages)) + 2 * passages + 1] - firsts[passages]
        concepts, starts, weights = map(np.array, (self._concepts, self._starts, self._weights))
        return MentionColumns(
            offsets, concepts, starts, positions.astype(np.int32), weights
        ), firsts
