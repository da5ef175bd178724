"""Finding concepts by name or alias, whatever the case, accents or spacing."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from clew.analytics.arrays import Array, Strings, ranges
from clew.analytics.splices import Splice

# Only the accents of Latin, Greek and Cyrillic: in other scripts a mark makes another letter.
_ACCENTS = re.compile("[\u0300-\u036f]")
_PLAIN = str.maketrans("øłđħı’‘ʼ“”‐‑–—−_", "oldhi'''\"\"----- ")
_LEAST_SIMILARITY = 0.7
_MOST_WORDS = 12
"""A longer text is compared with whole names only."""
_WHOLE_NAME = 0.1
"""Its weight beside the matching words, so that other words and another order cost a little."""

_IS_SEPARATOR = np.array([byte < 128 and not chr(byte).isalnum() for byte in range(256)])
_BYTE_BITS = np.where(_IS_SEPARATOR, 0, 1 << np.arange(256) % 32).astype(np.uint32)
"""A bit for each byte. The letters a to z each have their own."""

_EQUAL, _START, _WORD_START, _SIMILAR, _INSIDE = 0.9, 0.7, 0.5, 0.4, 0.2
"""The score of each kind of match. The exact spelling scores 1."""


def fold(name: str) -> str:
    if name.isascii():
        return " ".join(name.lower().replace("_", " ").split())
    name = _ACCENTS.sub("", unicodedata.normalize("NFKD", name).casefold())
    return " ".join(name.casefold().translate(_PLAIN).split())


def letters(name: str) -> str:
    """Equal for names that differ only in case, accents, spaces and signs."""
    return "".join(filter(str.isalnum, fold(name)))


def numbered(name: str, taken: Container[str]) -> str:
    """The first of `name`, `name (2)` and so on that is not taken."""
    choice, number = name, 1
    while choice in taken:
        number += 1
        choice = f"{name} ({number})"
    return choice


class NameMatch(NamedTuple):
    concept: int
    spelling: str
    score: float


class _NameWords:
    """Where each word of some names lies in their bytes, and which bytes it has."""

    def __init__(self, names: Strings) -> None:
        self._data = names.data
        is_letter = ~_IS_SEPARATOR[names.data]
        is_edge = np.ones(len(is_letter) + 1, bool)
        is_edge[1:-1] = is_letter[1:] != is_letter[:-1]
        is_edge[names.offsets] = True
        self._starts = np.flatnonzero(is_edge[:-1] & is_letter)
        ends = np.flatnonzero(is_edge[1:] & is_letter) + 1
        self._lengths = (ends - self._starts).astype(np.int32)
        self._byte_sets = np.bitwise_or.reduceat(_BYTE_BITS[names.data], self._starts)
        self._offsets = names.offsets

    def __iter__(self) -> Iterator[str]:
        return iter(self._texts(np.arange(len(self._starts))))

    def resembling(self, word: str) -> tuple[Array, Array]:
        """The names that hold the word or a misspelling of it, and the best similarity of each."""
        # Every command imports this module, and few need to guess at a name.
        from rapidfuzz import process
        from rapidfuzz.distance import OSA

        edits = 0 if len(word) < 3 else 1 if len(word) < 6 else 2
        near = self._near(word, edits)
        texts = self._texts(near)
        distances = process.cdist([word], texts, scorer=OSA.distance, score_cutoff=edits)[0]
        close = np.flatnonzero(distances <= edits)
        similarities = _similarities(word, [texts[index] for index in close])
        order = np.argsort(-similarities)
        names = np.searchsorted(self._offsets, self._starts[near[close[order]]], side="right") - 1
        names, best = np.unique(names, return_index=True)
        return names, similarities[order[best]]

    def _near(self, word: str, edits: int) -> Array:
        """The words that are worth comparing. An edit adds and removes at most one letter each."""
        encoded = np.frombuffer(word.encode(), np.uint8)
        slack = edits * max(len(letter.encode()) for letter in word)
        own = np.bitwise_or.reduce(_BYTE_BITS[encoded])
        near = np.flatnonzero(np.bitwise_count(own & ~self._byte_sets) <= slack)
        near = near[np.bitwise_count(self._byte_sets[near] & ~own) <= slack]
        return np.compress(np.abs(self._lengths[near] - len(encoded)) <= slack, near)

    def _texts(self, words: Array) -> list[str]:
        # One decoding for all is much faster. The byte after each word becomes a space.
        sizes = self._lengths[words] + 1
        spaced = self._data.take(ranges(self._starts[words], sizes), mode="clip")
        spaced[np.cumsum(sizes) - 1] = ord(" ")
        return str(spaced.data, "utf-8").split(" ")[:-1]


def _similarities(text: str, others: Sequence[str]) -> Array:
    """From 0 to 1. One measure forgives swapped letters, and the other a letter out of place."""
    from rapidfuzz import process
    from rapidfuzz.distance import OSA, Indel

    scorers = OSA.normalized_similarity, Indel.normalized_similarity
    mean: Array = np.mean([process.cdist([text], others, scorer=s)[0] for s in scorers], axis=0)
    return mean


@dataclass(frozen=True)
class NameIndex:
    """Every name and alias of a source, in order of its folded form."""

    folded: Strings
    spellings: Strings
    concepts: Array

    @classmethod
    def of(cls, names: Sequence[str], aliases: Iterable[tuple[int, str]] = ()) -> Self:
        """From each concept's name, and from aliases that each come after their concept."""
        spellings = [unicodedata.normalize("NFC", name) for name in names]
        others = {(concept, unicodedata.normalize("NFC", alias)) for concept, alias in aliases}
        added = sorted((concept, alias) for concept, alias in others if alias != spellings[concept])
        concepts = np.append(np.arange(len(names)), [concept for concept, _ in added])
        spellings += [alias for _, alias in added]
        folded = list(map(fold, spellings))
        # Three stable sorts by one text or number each are far quicker than one of tuples.
        order = np.argsort(concepts, kind="stable").tolist()
        order.sort(key=spellings.__getitem__)
        order.sort(key=folded.__getitem__)
        return cls(
            Strings.of(map(folded.__getitem__, order)),
            Strings.of(map(spellings.__getitem__, order)),
            concepts[order].astype(np.int32),
        )

    def spliced(self, new: Self, of_concepts: Splice) -> Self:
        rows, new_rows = of_concepts.old[self.concepts], of_concepts.new[new.concepts]
        # A concept that goes still needs a place in the order.
        ranks = np.maximum.accumulate(of_concepts.old)
        entries = Splice.in_order(
            len(rows),
            np.flatnonzero(rows < 0).tolist(),
            lambda entry: (self.folded[entry], self.spellings[entry], ranks[self.concepts[entry]]),
            zip(new.folded, new.spellings, new_rows, strict=True),
        )
        folded = entries.strings(self.folded, new.folded)
        spellings = entries.strings(self.spellings, new.spellings)
        return type(self)(folded, spellings, entries.apply(rows, new_rows))

    def between(self, first: str, end: str) -> range:
        """The entries from one folded text up to another."""
        return range(bisect_left(self.folded, first), bisect_left(self.folded, end))

    def holding(self, folded: str) -> Array:
        """The entries that hold the text, and a few in which it only starts."""
        positions = _occurrences(self.folded.data, folded.encode())
        return np.searchsorted(self.folded.offsets, positions, side="right") - 1

    def equal_to(self, text: str) -> list[NameMatch]:
        """Names that fold as `text` does."""
        folded = fold(text)
        exact = unicodedata.normalize("NFC", text.strip())
        first = bisect_left(self.folded, folded)
        entries = range(first, bisect_right(self.folded, folded, first))
        return [self._match(e, 1.0 if self.spellings[e] == exact else _EQUAL) for e in entries]

    def search(self, text: str, prominence: Array, limit: int) -> list[NameMatch]:
        """The best matches, one a concept. Within a kind of match, prominent concepts lead."""
        folded = fold(text)
        if not folded:
            return []
        scores = self._containing(folded)
        is_good = np.zeros(len(prominence), bool)
        is_good[self.concepts[scores > _INSIDE]] = True
        if is_good.sum() < limit:
            for entries, similarities in (self._similar(folded), self._similar_words(folded)):
                np.maximum.at(scores, entries, _SIMILAR - (1 - similarities) * 2 / 3)
        entries = np.flatnonzero(scores)
        scores = scores[entries] + 0.05 * prominence[self.concepts[entries]]
        best: dict[int, NameMatch] = {}
        for match in sorted(self.equal_to(text), key=lambda m: (-m.score, -prominence[m.concept])):
            best.setdefault(match.concept, match)
        for index in np.argsort(-scores, kind="stable"):
            if len(best) >= limit:
                break
            match = self._match(entries[index], scores[index])
            best.setdefault(match.concept, match)
        return list(best.values())[:limit]

    def _containing(self, folded: str) -> Array:
        """Each entry's score for holding the text, or 0."""
        offsets, data = self.folded.offsets, self.folded.data
        needle = folded.encode(errors="replace")
        positions = _occurrences(data, needle)
        entries = np.searchsorted(offsets, positions, side="right") - 1
        is_within_name = positions + len(needle) <= offsets[entries + 1]
        starts_word = np.isin(data[positions - 1], list(b" (-/"))
        scores = np.zeros(len(self.folded))
        scores[entries[is_within_name]] = _INSIDE
        scores[entries[is_within_name & starts_word]] = _WORD_START
        scores[entries[is_within_name & (positions == offsets[entries])]] = _START
        return scores

    def _similar(self, folded: str) -> tuple[Array, Array]:
        """The entries that resemble the text as a whole, and their similarities."""
        from rapidfuzz import fuzz, process

        least = 100 * _LEAST_SIMILARITY
        found = process.extract(
            folded, self._all_folded, scorer=fuzz.ratio, limit=None, score_cutoff=least
        )
        entries = np.array([entry for _, _, entry in found], np.int64)
        return entries, _similarities(folded, [name for name, _, _ in found])

    def _similar_words(self, folded: str) -> tuple[Array, Array]:
        """The entries that hold each word of the text or a misspelling of it, in any order."""
        words = list(_NameWords(Strings.of([folded])))
        if not 0 < len(words) <= _MOST_WORDS:
            return np.empty(0, np.int64), np.empty(0)
        hits, similarities = np.zeros(len(self.folded), np.int8), np.zeros(len(self.folded))
        for word in words:
            entries, of_word = self._words.resembling(word)
            hits[entries] += 1
            similarities[entries] += of_word * len(word) / sum(map(len, words))
        entries = np.flatnonzero((hits == len(words)) & (similarities >= _LEAST_SIMILARITY))
        as_whole = _similarities(folded, [self._all_folded[entry] for entry in entries.tolist()])
        return entries, (1 - _WHOLE_NAME) * similarities[entries] + _WHOLE_NAME * as_whole

    @cached_property
    def _words(self) -> _NameWords:
        return _NameWords(self.folded)

    @cached_property
    def _all_folded(self) -> Sequence[str]:
        return list(self.folded)

    def _match(self, entry: int, score: float) -> NameMatch:
        return NameMatch(int(self.concepts[entry]), self.spellings[entry], float(score))


def _occurrences(data: Array, needle: bytes) -> Array:
    """Every position at which the bytes hold the needle."""
    positions = np.flatnonzero(data[: max(len(data) - len(needle) + 1, 0)] == needle[0])
    for offset in range(1, len(needle)):
        if not len(positions):
            break
        positions = positions[data[positions + offset] == needle[offset]]
    return positions
