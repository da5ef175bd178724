"""Many texts to numbered stems and term counts, at the speed of compiled code.

The scanner is a cache in front of `split_words` and the analyzer. It cuts the bytes into chunks at
the ASCII characters that `split_words` drops, and analyses each distinct chunk only once.
"""

from array import array
from collections.abc import Iterable, Iterator
from itertools import count, filterfalse
from typing import NamedTuple, Self

import numpy as np
from scipy import sparse

from clew.analytics.arrays import Array
from clew.analytics.matrices import offsets_of, stacked
from clew.analytics.text import kernels
from clew.analytics.text.words import Analyzer, split_words

BATCH_BYTES = 1 << 20
TABLE_SLOTS = 1 << 21

_ASCII = [split_words(chr(byte)) or [" "] for byte in range(128)]
_NORMALISED_BYTES = bytes.maketrans(bytes(range(128)), bytes(ord(word) for (word,) in _ASCII))
"""What `split_words` makes of each ASCII character, or a space where it drops one."""


class Tokens(NamedTuple):
    """Texts as the numbers of their stems. Text i is `stems[offsets[i]:offsets[i + 1]]`."""

    stems: Array
    offsets: Array

    @classmethod
    def join(cls, batches: Iterable[Self]) -> Self:
        stems, offsets = array("i"), array("q", [0])
        for batch in batches:
            offsets.frombytes((batch.offsets[1:] + len(stems)).tobytes())
            stems.frombytes(batch.stems.tobytes())
        return cls(np.asarray(stems), np.asarray(offsets))


class Scanner:
    """Numbers stems in the order of their first use, and remembers how they were written."""

    def __init__(self, analyzer: Analyzer) -> None:
        self._analyzer = analyzer
        self._stems = {"": -1}
        self._words: dict[str, int] = {}
        self._stem_of_word = array("i")
        self._word_counts = array("q")
        self._forget_chunks(TABLE_SLOTS)

    def read(self, texts: Iterable[str]) -> Iterator[Tokens]:
        batch, size = [], 0
        for text in texts:
            batch.append(text.encode(errors="replace"))
            size += len(batch[-1]) + 1
            if size >= BATCH_BYTES:
                yield self._scan(batch)
                batch, size = [], 0
        yield self._scan(batch)

    def stems(self) -> list[str]:
        return list(self._stems)[1:]

    def commonest_words(self) -> list[str]:
        """For each stem, the word that it stood for most often; the earliest among equals."""
        stems, counts = np.array(self._stem_of_word), np.array(self._word_counts)
        # Stop words have the stem -1, and so gather in a spare last element.
        highest = np.zeros(len(self._stems), np.int64)
        np.maximum.at(highest, stems, counts)
        commonest = np.flatnonzero(counts == highest[stems])
        first = np.full(len(self._stems), len(stems))
        np.minimum.at(first, stems[commonest], commonest)
        words = list(self._words)
        return [words[index] for index in first[:-1].tolist()]

    def _scan(self, batch: list[bytes]) -> Tokens:
        data = np.frombuffer(b" ".join([*batch, b""]).translate(_NORMALISED_BYTES), np.uint8)
        text_ends = np.cumsum([len(text) + 1 for text in batch], dtype=np.int64)
        hashes, ends, offsets = kernels.hash_chunks(data, text_ends)
        if len(self._bounds) + len(hashes) > 0.7 * len(self._table):
            self._forget_chunks(max(TABLE_SLOTS, 2 << len(hashes).bit_length()))
        chunks, new = kernels.number_chunks(data, hashes, ends, self._table, len(self._bounds) - 1)
        self._add_chunks(new.tobytes().decode().split(" ")[:-1])
        bounds, words = np.asarray(self._bounds), np.asarray(self._chunk_words)
        stems, counts = np.asarray(self._stem_of_word), np.asarray(self._word_counts)
        return Tokens._make(kernels.expand_chunks(chunks, offsets, bounds, words, stems, counts))

    def _add_chunks(self, chunks: list[str]) -> None:
        words: list[str] = []
        start = len(self._chunk_words)
        for chunk in chunks:
            # An ASCII chunk is normalised already.
            words += [chunk] if chunk.isascii() else split_words(chunk)
            self._bounds.append(start + len(words))
        stems = self._analyzer.stems(_number_new(words, self._words, len(self._words)))
        _number_new(stems, self._stems, len(self._stems) - 1)
        self._chunk_words.extend(map(self._words.__getitem__, words))
        self._stem_of_word.extend(map(self._stems.__getitem__, stems))
        self._word_counts.extend([0] * len(stems))

    def _forget_chunks(self, slots: int) -> None:
        """The table is only a cache. In a script without spaces, long chunks soon fill it."""
        self._table = np.zeros((slots, 2), np.uint64)
        self._bounds = array("i", [0])
        self._chunk_words = array("i")


def _number_new(items: list[str], numbers: dict[str, int], start: int) -> list[str]:
    new = list(dict.fromkeys(filterfalse(numbers.__contains__, items)))
    numbers.update(zip(new, count(start)))
    return new


def count_terms(
    texts: Iterable[str], analyzer: Analyzer, max_ngram: int, min_ngram_frequency: int
) -> tuple[sparse.csr_array, list[str], list[str]]:
    """The counts of texts by terms, each term's stems, and each term as people write it."""
    scanner = Scanner(analyzer)
    batches = scanner.read(texts)
    if max_ngram > 1:
        counts, ngrams = _count_ngrams(Tokens.join(batches), max_ngram, min_ngram_frequency)
    else:
        counts, ngrams = count_matrix(batches), []
    stems, words = scanner.stems(), scanner.commonest_words()
    for labels in (stems, words):
        labels.extend(" ".join([labels[stem] for stem in ngram]) for ngram in ngrams)
    return counts, stems, words


def _count_ngrams(
    tokens: Tokens, max_ngram: int, min_frequency: int
) -> tuple[sparse.csr_array, list[list[int]]]:
    """The counts of all stems and then of the frequent n-grams, and each n-gram's stems."""
    matrices, ngrams = [count_matrix([tokens])], []
    stems, width = tokens.stems, matrices[0].shape[1]
    starts_text = np.zeros(len(stems) + 1, bool)
    starts_text[tokens.offsets] = True
    # The frequent n-gram of the current length that starts at each position, or -1.
    terms = np.where(np.bincount(stems)[stems] >= min_frequency, stems, -1)
    stems_of_terms = np.arange(width)[:, None]
    for last in range(1, max_ngram):
        # Apriori: an n-gram is frequent only if the two shorter ones within it are.
        starts = np.flatnonzero((terms[:-1] >= 0) & (terms[1:] >= 0) & ~starts_text[1:-1])
        keys = terms[starts].astype(np.int64) * width + stems[starts + last]
        distinct, inverse, counts = np.unique(keys, return_inverse=True, return_counts=True)
        frequent = counts >= min_frequency
        terms = np.full(len(stems), -1, np.int32)
        terms[starts] = np.where(frequent, np.cumsum(frequent) - 1, -1)[inverse]
        prefixes, last_stems = np.divmod(distinct[frequent], width)
        stems_of_terms = np.column_stack([stems_of_terms[prefixes], last_stems])
        matrices.append(count_matrix([Tokens(terms, tokens.offsets)]))
        ngrams += stems_of_terms.tolist()
    return sparse.hstack(matrices, format="csr"), ngrams


def count_matrix(batches: Iterable[Tokens]) -> sparse.csr_array:
    """Texts by term numbers. No batch is kept once it is counted."""

    def counted(terms: Array, offsets: Array) -> sparse.csr_array:
        width = int(terms.max(initial=-1)) + 1
        counts, columns, lengths = kernels.count_rows(terms, offsets, width)
        return sparse.csr_array((counts, columns, offsets_of(lengths)), (len(lengths), width))

    return stacked((counted(*batch) for batch in batches), np.float32)
