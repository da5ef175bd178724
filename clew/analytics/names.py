"""Finding concepts by name or alias, whatever the case, accents or spacing."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from clew.analytics.arrays import Array, Strings

# Only the accents of Latin, Greek and Cyrillic: in other scripts a mark makes another letter.
_ACCENTS = re.compile("[\u0300-\u036f]")
_PLAIN = str.maketrans("øłđħı’‘ʼ“”‐‑–—−_", "oldhi'''\"\"----- ")
_LEAST_SIMILARITY = 70
_MOST_SUBSTRING_HITS = 20_000

_EQUAL, _START, _WORD_START, _SIMILAR, _INSIDE = 0.9, 0.7, 0.5, 0.4, 0.2
"""The score of each kind of match. The exact spelling scores 1."""


def fold(name: str) -> str:
    if not name.isascii():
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


@dataclass(frozen=True)
class NameIndex:
    """Every name and alias of a source, in order of its folded form."""

    folded: Strings
    spellings: Strings
    concepts: Array

    @classmethod
    def of(cls, names_of_concepts: Iterable[Iterable[str]]) -> Self:
        entries = sorted(
            {
                (fold(name), unicodedata.normalize("NFC", name), concept)
                for concept, names in enumerate(names_of_concepts)
                for name in names
            }
        )
        return cls(
            Strings.of(entry[0] for entry in entries),
            Strings.of(entry[1] for entry in entries),
            np.array([entry[2] for entry in entries], np.int32),
        )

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
        entries, scores = self._containing(folded)
        if len(np.unique(self.concepts[entries[scores > _INSIDE]])) < limit:
            similar, similarities = self._similar(folded, 2 * limit)
            entries, scores = np.append(entries, similar), np.append(scores, similarities)
        scores = scores + 0.05 * prominence[self.concepts[entries]]
        best: dict[int, NameMatch] = {}
        for match in sorted(self.equal_to(text), key=lambda match: -match.score):
            best.setdefault(match.concept, match)
        for index in np.argsort(-scores, kind="stable"):
            if len(best) >= limit:
                break
            match = self._match(entries[index], scores[index])
            best.setdefault(match.concept, match)
        return list(best.values())[:limit]

    def _containing(self, folded: str) -> tuple[Array, Array]:
        offsets, data = self.folded.offsets, self.folded.data
        first = bisect_left(self.folded, folded)
        starting = np.arange(first, bisect_left(self.folded, folded + "\U0010ffff", first))
        needle = folded.encode(errors="replace")
        hits = re.finditer(re.escape(needle), memoryview(data))  # type: ignore[arg-type]
        found = zip(range(_MOST_SUBSTRING_HITS), hits, strict=False)
        positions = np.array([hit.start() for _, hit in found], np.int64)
        entries = np.searchsorted(offsets, positions, side="right") - 1
        is_within_name = positions + len(needle) <= offsets[entries + 1]
        starts_word = np.isin(data[positions - 1], list(b" (-/"))
        scores = np.where(starts_word, _WORD_START, _INSIDE)[is_within_name]
        starting_scores = np.full(len(starting), _START)
        return np.append(starting, entries[is_within_name]), np.append(starting_scores, scores)

    def _similar(self, folded: str, limit: int) -> tuple[Array, Array]:
        # Every command imports this module, and few need to guess at a name.
        from rapidfuzz import fuzz, process

        found = process.extract(
            folded, self._all_folded, scorer=fuzz.ratio, limit=limit, score_cutoff=_LEAST_SIMILARITY
        )
        entries = np.array([entry for _, _, entry in found], np.int64)
        return entries, np.array([_SIMILAR + (ratio - 100) / 150 for _, ratio, _ in found])

    @cached_property
    def _all_folded(self) -> Sequence[str]:
        return list(self.folded)

    def _match(self, entry: int, score: float) -> NameMatch:
        return NameMatch(int(self.concepts[entry]), self.spellings[entry], float(score))
