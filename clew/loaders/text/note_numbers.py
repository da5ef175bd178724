"""Taking out the numbers that refer to notes, which would fuse sentences and stick to words."""

import re
from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from clew.loaders.text.document import PAGE_TURN, Passage

RAISED = "\ufdd0"
"""A reader puts it on both sides of raised digits. Unicode keeps it free for such uses."""

_RAISED = re.compile(rf"{RAISED}([^{RAISED}]*){RAISED}")
_RAISED_NUMBERS = re.compile(r"\s?\[?\d{1,4}(?:[,–\s-]{1,2}\d{1,4}){0,20}\]?\s?")
_BEFORE_RAISED = re.compile(r"""(?:[^\W\d_]{3}|[.,;:?!”"’'%)\]]|\d{4}|^) ?$""")

_MARKED = re.compile(
    r"""[\[⁰¹²³⁴⁵⁶⁷⁸⁹](?:
        (?<=[.,;:?!”"]\[) \d{1,3}\](?:\[\d{1,3}\]){0,20}
      | (?<=\S\[) \^[\w-]{1,30}\]
      | (?<=[^\s\d][^\[]) [⁰¹²³⁴⁵⁶⁷⁸⁹]{0,3} (?![\w⁺⁻+])
    )""",
    re.VERBOSE,
)
_ATTACHED = re.compile(r"\d(?<=[^\s\d(/$-]\d)\d{0,3}(?![\w/%+-]|[.,:]\d)")
_BEFORE = re.compile(
    r"""(?: (?<![\w.]) (?P<word>[^\W\d_]+|[12]\d{3}(?=[.,])) | \.[^\W\d_] | [)\]%] )
        (?P<marks>[.,;:?!”"’')\]]*) $""",
    re.VERBOSE,
)
_SENTENCE_START = re.compile(r"""\s+[“”"(\[]?[A-ZÀ-Þ]|\s*$""")
_NUMBERED = re.compile(
    "(?i)p|pp|nn?|nos?|nr|vols?|figs?|ch|chap|art|sect?|para|ver|rev|op|eq|ca?|v|vs|approx|so|"
    "suppl|jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec"
)
"""Abbreviations that a number may follow with no space."""
_CONTEXT = 30
_FIRST_YEAR = 1500
_LONGEST_GAP = 10


class NoteReference(NamedTuple):
    """Digits that may refer to a note."""

    start: int
    end: int
    number: int
    is_certain: bool


def raised_numbers(text: str) -> list[int]:
    return [int(number) for number in _RAISED.findall(text) if number.isdecimal()]


def without_raised_numbers(text: str) -> str:
    """The raised digits of a unit, a power or an ion stay."""

    def replacement(raised: re.Match[str]) -> str:
        before = text[max(raised.start() - 5, 0) : raised.start()]
        after = text[raised.end() : raised.end() + 1]
        is_power = raised[1] in ("2", "3") or not before[-1:].isalpha()
        follows_word = _BEFORE_RAISED.search(before.rstrip(RAISED + " ")) or RAISED in before
        is_note = _RAISED_NUMBERS.fullmatch(raised[1]) and (follows_word or not is_power)
        if not is_note or after in ("+", "−") or (after.isalpha() and before[-1:] in " ("):
            return raised[1]
        return " " if after.isalnum() else ""

    if RAISED not in text:
        return text
    return " ".join(
        _RAISED.sub(replacement, text.replace(RAISED * 2, "")).replace(RAISED, "").split()
    )


def references(text: str) -> Iterator[NoteReference]:
    """Digits that stick to a word or its punctuation, in text that does not show them raised."""
    for digits in _ATTACHED.finditer(text):
        start, end = digits.span()
        before = _BEFORE.search(text, max(start - _CONTEXT, 0), start)
        if not before or digits[0][0] == "0" or int(digits[0]) >= _FIRST_YEAR:
            continue
        word, marks = before["word"] or "", before["marks"]
        if (marks == "." and _NUMBERED.fullmatch(word)) or (not marks and 0 < len(word) < 3):
            continue
        is_word = word.isalpha() and (len(word) > 3 or (len(word) > 1 and not word.istitle()))
        if marks:
            ends_sentence = not {*marks}.isdisjoint(".?!") and _SENTENCE_START.match(text, end)
            is_certain = ends_sentence and (is_word or len(marks) > 1 or before[0][0] == ")")
        else:
            is_certain = word.islower() and len(word) > 5 and text.startswith("—", end)
        yield NoteReference(start, end, int(digits[0]), bool(is_certain))


def without_note_numbers(
    passages: list[Passage], footnotes: Mapping[int, Collection[int]] | None = None
) -> list[Passage]:
    """`footnotes` has the numbers of each page's notes.

    Doubtful digits go if their page has such a note, or if they fit between the certain ones.
    """
    texts = [_MARKED.sub(_unless_power, passage.text) for passage in passages]
    found = [(index, each) for index, text in enumerate(texts) for each in references(text)]
    if not found:
        return [
            p if p.text is t else p._replace(text=t) for p, t in zip(passages, texts, strict=True)
        ]
    certain = [each.number for _, each in reversed(found) if each.is_certain]
    parts: list[list[str]] = [[] for _ in texts]
    ends = [0] * len(texts)
    last = 0
    for index, (start, end, number, is_certain) in found:
        text, first_page = texts[index], passages[index].page or 0
        following = certain[-1] if certain else last + 2 * bool(last)
        if is_certain:
            certain.pop()
        elif not last < number < following <= last + _LONGEST_GAP:
            page = first_page + text.count(PAGE_TURN, 0, start) if footnotes else 0
            if not footnotes or number not in footnotes.get(page, ()):
                continue
        parts[index].append(text[ends[index] : start])
        ends[index], last = end, number
    return [
        passage._replace(text="".join(own) + text[end:])
        for passage, text, own, end in zip(passages, texts, parts, ends, strict=True)
    ]


def _unless_power(mark: re.Match[str]) -> str:
    before = mark.string[max(mark.start() - 5, 0) : mark.start()]
    return "" if _BEFORE_RAISED.search(before) or mark[0][0] == "[" else mark[0]
