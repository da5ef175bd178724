"""Acronyms that a sentence defines in brackets, after Schwartz and Hearst (2003)."""

import re
from collections.abc import Iterator, Sequence

from clew.analytics.extraction.tagging import Key, TaggedSentence, Word

_LONGEST_LONG_FORM = 10
_BRACKETED_ACRONYM = re.compile(r'(?<=.\()"?A"?(?=[),;])')


def in_brackets(sentence: TaggedSentence) -> Iterator[tuple[int, int]]:
    """The position of each opening bracket that an acronym follows, and that of the acronym."""
    for found in _BRACKETED_ACRONYM.finditer(sentence.tags):
        yield found.start() - 1, found.start() + found[0].index("A")


def has_letters(full: Key, acronym: str) -> bool:
    remaining = iter("".join(full))
    letters = [letter for letter in acronym if letter.isalnum()]
    return full[0][:1] == acronym[:1] and all(letter in remaining for letter in letters)


def long_forms(sentence: TaggedSentence) -> Iterator[tuple[int, int]]:
    """The span of each run of words that an acronym in brackets follows and abbreviates."""
    for end, at in in_brackets(sentence):
        if (start := _long_form_start(sentence.words, end, sentence.words[at].folded)) is not None:
            yield start, end


def _long_form_start(words: Sequence[Word], end: int, acronym: str) -> int | None:
    """Of the shortest run of words that starts as the acronym does and has its letters."""
    letters = sum(letter.isalnum() for letter in acronym)
    for start in reversed(range(end - min(_LONGEST_LONG_FORM, 2 * letters, end), end)):
        run = words[start:end]
        if run[0].shape == "." and run[0].tag not in "'&":
            break
        if run[0].is_stop_word or run[-1].is_stop_word or run[0].folded == acronym:
            continue
        content = [word for word in run if not word.is_stop_word and word.shape != "."]
        if len(content) <= letters and has_letters(tuple(w.folded for w in run), acronym):
            return start
    return None
