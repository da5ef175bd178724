"""The clauses of a sentence: where each starts, whom it speaks of, and what it denies."""

import re
from bisect import bisect_right
from collections.abc import Sequence

from clew.analytics.extraction import english
from clew.analytics.extraction.tagging import TaggedSentence

_MOST_CLAUSES = 8
"""Further ones count as the last."""
_NOUN_PHRASE = "[dg]?[xJNPUAIp'9]{1,8}"
_START = re.compile(
    rf"[;:k?w]|[c,](?=[yn]*[bVD]|h)|,(?=c?{_NOUN_PHRASE}[yn]*[bVD])"
    rf"|(?<=[PA])c(?={_NOUN_PHRASE}[yn]*b)"
)
_VERB = re.compile("[bVD]|$")
_BEFORE_SUBJECT = re.compile(r'(?:^|[^ortVDGdgxJNPUAIp\'9"])[dxJNPUAI"]{0,8}$')
_AFTER_SUBJECT = re.compile(r'"?(?:\([^()]*\))?(?:,[^,]{1,25},){0,2}(?:cd?[PAIp]+)?y*[bVDn]')
_NO_SUBJECT_OF_ITS_OWN = re.compile("[k?c,]*[ynh]*[bVDG]")
_ABOUT_THE_LAST_NAME = re.compile(r"w[yn]*[bVD]|,d[xJNP9]{1,6}D[rt]|,y*D[rt]")
_NO_DENIAL = english.word_set(
    "only just longer less fewer later sooner least doubt matter hesitate fail"
)

Span = tuple[int, int]


def is_subject(sentence: TaggedSentence, start: int, end: int) -> bool:
    """Whether the words are the subject of a verb: "Ann left", but not "the son of Ann left"."""
    tags = sentence.tags
    is_before_verb = _AFTER_SUBJECT.match(tags, end)
    return bool(is_before_verb and _BEFORE_SUBJECT.search(tags[max(start - 10, 0) : start]))


class Clauses:
    """A set of clauses is a number with one bit for each."""

    def __init__(self, sentence: TaggedSentence) -> None:
        self._sentence = sentence
        self._starts = [found.start() for found in _START.finditer(sentence.tags, 1)]
        self._denied = self._denied_spans() if re.search("n|Jz", sentence.tags) else []

    def at(self, position: int) -> tuple[int, int]:
        """The word's clause, and the same again if the word is in the part that is denied."""
        bit = _bit(bisect_right(self._starts, position))
        is_denied = self._denied and any(start <= position < end for start, end in self._denied)
        return bit, bit if is_denied else 0

    def understood(self, spans: Sequence[Span], subject: int | None) -> list[int]:
        """For each span, the clauses that speak of it without naming it.

        "Ann met Bo, who left, and paid Cy": Bo left, and Ann paid.
        """
        clauses, tags = [0] * len(spans), self._sentence.tags
        for number, start in enumerate(self._starts, 1):
            if _ABOUT_THE_LAST_NAME.match(tags, start):
                before = [i for i, (_, end) in enumerate(spans) if start - 2 <= end <= start]
                if before:
                    clauses[before[-1]] |= _bit(number)
            elif subject is not None and _NO_SUBJECT_OF_ITS_OWN.match(tags, start):
                clauses[subject] |= _bit(number) if spans[subject][0] < start else 0
        return clauses

    def _denied_spans(self) -> list[Span]:
        """From each negation to the end of its clause, but never the subject of what is denied."""
        words, tags = self._sentence
        spans = []
        # Two in a row cancel out: "never denied".
        for negation in re.finditer("(?<!n)n(?!n)|J(?=z)", tags):
            start, after = negation.start(), self._sentence.word(negation.end())
            if negation[0] == "J" and words[start].folded not in ("false", "untrue"):
                continue
            if after.folded in _NO_DENIAL or after.tag == "9" or words[start].text.startswith("-"):
                continue
            number = bisect_right(self._starts, start)
            first = self._starts[number - 1] if number else 0
            end = self._starts[number] if number < len(self._starts) else len(tags)
            if any(word.folded == "until" for word in words[start:end]):
                continue
            if (bracket := tags.find(")", start, end)) >= 0 and "(" not in tags[start:bracket]:
                end = bracket
            # "no evidence that Ann met Bo", and "Neither Ann nor Cy met Bo"
            that = tags.find("z", start, end)
            is_in_subject = words[start].folded in ("neither", "nor", "no", "none", "nobody")
            if that >= 0 or (is_in_subject and _verb_from(tags, first) > start):
                start = _verb_from(tags, max(that, start))
            spans.append((start, end))
        return spans


def _verb_from(tags: str, position: int) -> int:
    verb = _VERB.search(tags, position)
    return verb.start() if verb else len(tags)


def _bit(number: int) -> int:
    return 1 << min(number, _MOST_CLAUSES - 1)
