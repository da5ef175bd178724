"""Which of the sentences that messages quote are there already, so that each counts once."""

import re
from collections.abc import Iterable, Sequence

_WORD = re.compile(r"[\u3040-\u9fff]|\w+")
_RUN = 5
"""Sentences are compared by runs of this many words, since a quotation is cut and wrapped anew."""


def repeats(
    quoted: Sequence[Sequence[str]], originals: Iterable[Sequence[str]]
) -> list[list[bool]]:
    """For each quoted sentence, whether an original or an earlier quotation has all of it.

    Both are given as the sentences of each document.
    """
    runs = [[_runs(_words(sentence)) for sentence in sentences] for sentences in quoted]
    unseen = {run for document in runs for sentence in document for run in sentence}
    for sentences in originals:
        unseen.difference_update(_all_runs(sentences))
    found: list[list[bool]] = []
    for sentences, document in zip(quoted, runs, strict=True):
        found.append([])
        for own in document:
            found[-1].append(unseen.isdisjoint(own))
            unseen.difference_update(own)
        if not all(found[-1]):
            unseen.difference_update(_all_runs(sentences))
    return found


def _words(text: str) -> list[str]:
    return _WORD.findall(text.casefold())


def _runs(words: Sequence[str]) -> list[int]:
    """Their hashes. A shorter text is one run."""
    if len(words) < _RUN:
        return [hash(tuple(words))] if words else []
    return list(map(hash, zip(*(words[start:] for start in range(_RUN)), strict=False)))


def _all_runs(sentences: Sequence[str]) -> list[int]:
    """Also those that cross from one sentence to the next, which a quotation may have joined."""
    split = list(map(_words, sentences))
    short = [run for words in split if len(words) < _RUN for run in _runs(words)]
    return short + _runs([word for words in split for word in words])
