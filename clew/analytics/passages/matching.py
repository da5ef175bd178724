"""What a question asks of passages: how well each has its words, and where each leads."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

from clew.analytics.arrays import Array, ranges
from clew.analytics.matrices import summed_cells, top_k
from clew.analytics.names import fold
from clew.analytics.passages import kernels
from clew.analytics.passages.collection import PassageCollection, PassageLinks
from clew.analytics.passages.table import PassageTable, relative_lengths, saturated
from clew.analytics.wording import NamedSpan, QuestionWording

_OF_RELATIVE = 0.5
"""For "directed" where the question says "director", and for a misspelling."""
_OF_PAIR = 0.5
"""Of the commoner word's rarity."""
_OF_NAME = 0.8
"""Of the name's rarity, for a passage that is about it."""
_USUAL_RARITY, _RARITY_POWER = 5, 1.2
_SEEDS, _SEEDS_A_NAME = 200, 50
_MOST_POSTINGS = 300_000
"""Commoner words choose no seeds. They still count for the passages that others choose."""
_OF_CUE, _CUE_REACH = 5, 3
"""A name right after a word of the question, as in "directed by", is likely the one to follow."""
_OF_NAMED = 0.1
"""What the question names needs no passage to lead there."""
_OF_OWN_SUBJECT = 0.3
"""A reader turns to what a passage mentions more often than to what mentions its subject."""
_UNSEEN = 3
"""The weight of the mentions that were missed, so that one link alone is not certain."""


class _Stems(NamedTuple):
    """The stems of one table that count for the question's words."""

    numbers: Array
    codes: Array
    words: Array
    shares: Array
    """As `kernels.count_words` takes them."""


class _Name(NamedTuple):
    vertices: Array
    words: list[int]
    weight: Array


class Matcher:
    """A *feature* is a word of the question, two that follow each other, or a name in it."""

    def __init__(
        self,
        collection: PassageCollection,
        links: PassageLinks,
        wording: QuestionWording,
        names: Sequence[NamedSpan],
    ) -> None:
        self.collection, self.links, self._width = collection, links, len(wording.words)
        self._stems = [_stems_in(part.table, wording) for part in collection.parts]
        exact, related = self._frequencies()
        self.rarities = _rarities(np.where(exact > 0, exact, related), collection.size)
        self._pair_weights = _OF_PAIR * np.minimum(self.rarities, np.roll(self.rarities, 1))
        self._names = [
            _Name(
                vertices, wording.numbers(name.text), _OF_NAME * _rarities(count, collection.size)
            )
            for name in names
            if (count := links.counts[vertices := np.array(name.vertices)].sum())
        ]
        self.named = np.concatenate([np.empty(0, np.int64), *(n.vertices for n in self._names)])
        # An alias, such as the title of a redirect, need not stand in any text.
        is_named = np.isin(np.arange(self._width), [w for name in self._names for w in name.words])
        self.is_exact, self.is_known = is_named | (exact > 0), is_named | (related > 0)
        """Whether any passage has each word, and whether any has it or a relative."""

    def _frequencies(self) -> tuple[Array, Array]:
        """How many passages have each word, and how many the commonest of its relatives."""
        exact, related = np.zeros(self._width), np.zeros(self._width)
        for part, stems in zip(self.collection.parts, self._stems, strict=True):
            offsets = part.table.postings.indptr
            counts = offsets[stems.numbers + 1] - offsets[stems.numbers]
            np.add.at(exact, stems.words[1:], counts * (stems.shares[1:] == 1))
            np.maximum.at(related, stems.words[1:], counts)
        return exact, related

    def seeds(self) -> Array:
        """The passages that are best by BM25, and those that have most to do with each name."""
        found = []
        for (table, first, _), stems in zip(self.collection.parts, self._stems, strict=True):
            postings, weights = table.postings, self.rarities[stems.words[1:]] * stems.shares[1:]
            order = np.argsort(-weights, kind="stable")
            starts = postings.indptr[stems.numbers[order]]
            counts = postings.indptr[stems.numbers[order] + 1] - starts
            counts = np.minimum(counts, (_MOST_POSTINGS - np.cumsum(counts) + counts).clip(0))
            cells = ranges(starts, counts)
            scores = np.bincount(
                postings.indices[cells], postings.data[cells] * np.repeat(weights[order], counts)
            )
            found.append(first + top_k(scores, _SEEDS))
        weights = self.links.weights
        for vertex in self.named.tolist():
            own = slice(*weights.indptr[vertex : vertex + 2])
            found.append(weights.indices[own][top_k(weights.data[own], _SEEDS_A_NAME)])
        return np.unique(np.concatenate(found))

    def weights(self, passages: Array) -> Array:
        """Passages by features. The words come first."""
        collection, width = self.collection, self._width
        weights = np.zeros((len(passages), 2 * width + len(self._names)), np.float32)
        for number, indices, own in collection.by_part(passages):
            table, stems = collection.parts[number].table, self._stems[number]
            counts, follows = kernels.count_words(
                table.tokens, table.token_offsets, own, *stems[1:], width
            )
            lengths = relative_lengths(table.token_offsets, own)[:, None]
            weights[indices, :width] = saturated(counts, lengths) * self.rarities
            weights[indices, width : 2 * width] = follows * self._pair_weights
        subjects, aboutness = collection.subjects[passages], collection.aboutness[passages]
        for column, (vertices, words, weight) in enumerate(self._names, 2 * width):
            about = aboutness * np.isin(subjects, vertices)
            weights[:, column] = weight * about
            weights[:, words] = np.maximum(weights[:, words], np.outer(about, self.rarities[words]))
        return weights

    def words_in(self, passages: Sequence[int]) -> set[int]:
        weights = self.weights(np.array(passages, np.int64))[:, : self._width]
        return set(np.flatnonzero(weights.any(axis=0)).tolist())

    def sentence_weights(self, passage: int, sentences: Sequence[str]) -> Array:
        """Sentences by words."""
        number, _ = self.collection.locate(passage)
        table, stems = self.collection.parts[number].table, self._stems[number]
        codes = {table.stems[stem]: code for code, stem in enumerate(stems.numbers.tolist(), 1)}
        weights = np.zeros((len(sentences), self._width))
        for row, sentence in enumerate(sentences):
            own = [codes.get(fold(stem), 0) for stem in table.analyzer.tokens(sentence)]
            np.maximum.at(weights[row], stems.words[own], stems.shares[own])
        found: Array = weights * self.rarities
        return found

    def leads(self, passages: Array) -> sparse.csr_array:
        """Passages by vertices. Times the links' weights, it is the chance of each next passage."""
        collection = self.collection
        rows, subjects, weights = collection.linking_subjects(passages)
        cells = [(_OF_OWN_SUBJECT * weights, rows, subjects)]
        for number, indices, numbers in collection.by_part(passages):
            table, mentions = collection.parts[number].table, collection.mentions(number, numbers)
            firsts = table.token_offsets[numbers[mentions.owners]]
            positions, codes = table.mentions.positions[mentions.rows], self._stems[number].codes
            has_cue = kernels.have_cues(table.tokens, firsts, positions, codes, _CUE_REACH)
            weights = mentions.weights * np.where(has_cue, _OF_CUE, 1)
            cells.append((weights, indices[mentions.owners], mentions.vertices))
        weights, rows, vertices = map(np.concatenate, zip(*cells, strict=True))
        weights[np.isin(vertices, self.named)] *= _OF_NAMED
        weights /= np.bincount(rows, weights)[rows] + _UNSEEN
        weights /= self.links.totals[vertices] + _UNSEEN
        return summed_cells([(weights, rows, vertices)], (len(passages), len(self.links.totals)))


def _rarities(frequencies: Array, size: int) -> Array:
    """BM25's inverse document frequency, with rare words a little further ahead."""
    idf = np.log(1 + (size - frequencies + 0.5) / (frequencies + 0.5)).clip(0)
    rarities: Array = _USUAL_RARITY * (idf / _USUAL_RARITY) ** _RARITY_POWER
    return rarities


def _stems_in(table: PassageTable, wording: QuestionWording) -> _Stems:
    found: dict[int, tuple[int, float]] = {}
    spellings = wording.other_spellings(table.analyzer)
    for word, stem in enumerate(wording.stems(table.analyzer)):
        exact = table.find([stem])
        relatives = table.relatives(stem) + table.find(spellings[word])
        for number in relatives or exact or table.misspellings(stem):
            # Water is far commoner than Waterloo, and so says little of it.
            ratio = table.rarity(number) / table.rarity(exact[0]) if exact else 1
            found.setdefault(number, (word, _OF_RELATIVE * min(ratio, 1) ** 2))
        found |= dict.fromkeys(exact, (word, 1))
    numbers = np.array(list(found), np.int64)
    codes = np.zeros(len(table.stems), np.int32)
    codes[numbers] = np.arange(len(numbers)) + 1
    words, shares = zip((0, 0), *found.values(), strict=True)
    return _Stems(numbers, codes, np.array(words, np.int64), np.array(shares, np.float32))
