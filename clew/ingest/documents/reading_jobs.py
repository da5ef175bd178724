"""Reading the mentions of some documents, in any process, into the rows that are saved."""

import pickle
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

import msgspec

from clew.analytics.extraction import variants
from clew.analytics.extraction.entities.affinity import Hashes, hashes_of
from clew.analytics.extraction.entities.blocking import (
    BlockKey,
    keys_of_pair,
    keys_of_phrase,
    keys_of_referent,
)
from clew.analytics.extraction.mentions.document import InputDocument, MentionReader, ReadSentence
from clew.analytics.extraction.tagging import Word
from clew.analytics.text.words import language_code

REFERENT_BITS = 32
"""A referent's id is its document's number, and then so many bits for its number there."""

_encode = msgspec.msgpack.Encoder().encode


class ReadingJob(NamedTuple):
    rules: bytes
    """Pickled, so that a process can tell that they are those of its last job."""
    language: str
    """The source's."""
    documents: list[tuple[int, InputDocument]]


class ReadRows(NamedTuple):
    readings: list[tuple[int, Hashes, bytes]]
    """A document's number, its wording and its sentences."""
    runs: list[tuple[int, Hashes]]
    """Its number and its `word_runs`."""
    also_called: list[tuple[int, int]]
    """Pairs of referents' ids."""
    referents: list[tuple[int, str, bytes]]
    """The id, the name and the referent."""
    phrases: list[tuple[Any, ...]]
    keys: list[BlockKey]


def read_job(job: ReadingJob) -> ReadRows:
    rows, phrases, keys = ReadRows([], [], [], [], [], []), PhraseCounts(), set[BlockKey]()
    usual = _reader(job.rules, job.language)
    known, words = usual.known, usual.words
    for number, document in job.documents:
        read, first = _reader(job.rules, document.language).read(document), number << REFERENT_BITS
        for id_, referent in enumerate(read.referents, first):
            rows.referents.append((id_, variants.joined(referent.key), _encode(referent)))
            keys.update(keys_of_referent(referent, known, words))
        for one, other in read.also_called:
            rows.also_called.append((first + one, first + other))
            keys.add(keys_of_pair(read.referents[one], read.referents[other]))
        phrases.add(read.sentences, [s.text for s in document.sentences], document.language)
        wording = [" ".join(referent.key) for referent in read.referents]
        wording += [phrase[2] for sentence in read.sentences for phrase in sentence.phrases]
        rows.readings.append((number, hashes_of(wording), _encode(read.sentences)))
        runs = [run for own in read.words for run in word_runs(keys_without_signs(own))]
        rows.runs.append((number, hashes_of(runs)))
    for key, indices in {(form[0], form[-1]) for form in phrases if form[-1]}:
        keys.update(keys_of_phrase(key, indices, known, words))
    return rows._replace(phrases=phrases.rows(), keys=sorted(keys))


@lru_cache(8)
def _reader(rules: bytes, language: str) -> MentionReader:
    return MentionReader(pickle.loads(rules), language)


def forget_readers() -> None:
    _reader.cache_clear()


def word_runs(keys: Sequence[str]) -> list[str]:
    """Each word and each two in a row. By these, the documents that have a spelling are found."""
    return [*keys, *map(" ".join, pairwise(keys))]


def telling_run(keys: Sequence[str]) -> str:
    """The longest of a spelling's `word_runs`, which is likely to be rare. "The" may be missing."""
    return max(word_runs(keys[1:] if keys[1:] and keys[0] == "the" else keys), key=len, default="")


def keys_without_signs(words: Iterable[Word]) -> list[str]:
    return [word.key for word in words if word.shape != "."]


class PhraseCounts(dict[tuple[str, str, int, str, tuple[int, ...]], list[int]]):
    """The last two fields of each `PhraseForm`, by the others."""

    def add(
        self, sentences: Sequence[ReadSentence], texts: Sequence[str], language: str, sign: int = 1
    ) -> None:
        language = language_code(language)
        for sentence, text in zip(sentences, texts, strict=True):
            seen = set()
            for start, end, key, use, _, _, known in sentence.phrases:
                counts = self.setdefault((key, text[start:end], use, language, known), [0, 0])
                counts[0] += sign
                counts[1] += sign * (key not in seen)
                seen.add(key)

    def rows(self) -> list[tuple[Any, ...]]:
        return sorted((*form[:4], _encode(form[4]), *counts) for form, counts in self.items())
