"""Taking out the numbers that refer to notes, which would fuse sentences and stick to words."""

import re
from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from clew.loaders.text.document import PAGE_TURN, Passage

RAISED = "\ufdd0"
"""A reader puts it on both sides of raised text. Unicode keeps it free for such uses."""
REFERENCE = "\ufdd1"
"""A reader puts it in place of a mark that certainly refers to a note."""

_NUMBER = r"\d{1,4}"
_SIGN = r"[*∗†‡§¶]{1,3}"
_LETTER = r"[a-zA-Z]|[ivx]{2,5}|TM"
_ONE_MARK = rf"(?:{_NUMBER}|{_SIGN}|{_LETTER})"
NOTE_MARK = re.compile(
    rf"[\[(]?(?:(?:note|nb|n) )?{_ONE_MARK}(?:[,;–−\s\[\]-]{{1,4}}{_ONE_MARK}){{0,20}}[\]),]?"
)
"""One mark, a list or a range."""
MAY_BE_MARK = re.compile(r"[0-9\[⁰¹²³⁴⁵⁶⁷⁸⁹]")
"""A text without any of these has nothing for `without_note_numbers` to take out."""

_RAISED = re.compile(rf"{RAISED}([^{RAISED}]*){RAISED}")
_WITHIN_LIST = re.compile(rf"{RAISED}([,–-]?){RAISED}")
_REFERENCES = re.compile(rf"{REFERENCE}(?:({RAISED}?)(?:[,–-] ?)?\1{REFERENCE})*")
_BEFORE_RAISED = re.compile(r"""(?:[^\W\d_]{3}|[.,;:?!”"’'%)\]。，]|\d{4}|^) ?$""")
_BEFORE_LETTER = re.compile(
    r"""(?:[^\W\d_]{2}[a-zß-ÿ]|[^\W\d_]{2}[.,;:?!]|\d{4}|[%)”"’])[.,;:?!”"’)]*$"""
)
_BASE = re.compile(
    r"(?:(?<![\w'’])(?:[^\W\d_]|[cdkmnµμ]m|ft|yd|mi|mc|[a-dπ][rxyz]|sin|cos|tan)|[\d/] ?[a-z]{2}"
    r"|(?<!\d{3})\d[^\W\d_]|\w ?[+−] ?\w\))$"
)
"""A unit or a variable, which may be squared or cubed."""
_NAME_WITH_NUMBER = re.compile(r"[A-Z]-?\d{1,3}(?<!10)$")
_BRACKETED = re.compile(r"\[[^\]]{1,40}\]")
_AFTER_STOP = re.compile(r"[a-z]{3}[.,;:?!][”\"’)]?$")
_LABEL = re.compile(r"[\w.,–-]{1,8}")
"""Such as 12a or S1."""
_VARIABLE = re.compile(r"(?<![\w'’])[a-z]$")
_POWERS = tuple("456789")
_EXPONENT = re.compile(r"[-−–+]?\d+|n")
_SUPERSCRIPTS = str.maketrans("0123456789-−–+n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻⁻⁺ⁿ")
_ELEMENT = re.compile(r"[B-HJ-Z](?![a-z])")

_MARKED = re.compile(
    r"""[\[⁰¹²³⁴⁵⁶⁷⁸⁹](?:
        (?<=[.,;:?!”"]\[) \d{1,3}(?:(?:\]\[|[,–-]\ ?)\d{1,3}){0,20}\]
      | (?<=\S\[) \^[\w-]{1,30}\]
      | (?<=[^\s\d][^\[]) (?:[,˒⁻–-]?[⁰¹²³⁴⁵⁶⁷⁸⁹]){0,20} (?![\w⁺⁻+])
    )""",
    re.VERBOSE,
)
_ATTACHED = re.compile(r"[0-9](?<=[^\s\d(/$-]\d)\d{0,3}(?![\w/%+-]|[.,:]\d)")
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
_NEAR = 8
_FIRST_YEAR = 1500
_LONGEST_GAP = 10


class NoteReference(NamedTuple):
    """Digits that may refer to a note."""

    start: int
    end: int
    number: int
    is_certain: bool


def raised_numbers(text: str) -> list[int]:
    raised = " ".join(_RAISED.findall(text))
    return [int(number) for number in re.findall(_NUMBER, raised)]


def raised_signs(text: str) -> list[str]:
    """The letters and stars that refer to notes."""
    signs = (raised for raised in _RAISED.finditer(text) if not raised[1].isdecimal())
    return [sign[1] for sign in signs if not _unless_note(sign).strip()]


def without_raised_marks(text: str) -> str:
    """The raised text of a unit, a power, an ion or an ordinal stays."""
    if REFERENCE in text:
        text = _REFERENCES.sub(_gap, text)
    if RAISED in text:
        text = _RAISED.sub(_unless_note, _WITHIN_LIST.sub(r"\1", text)).replace(RAISED, "")
    return " ".join(text.split())


def _gap(mark: re.Match[str]) -> str:
    """What keeps the words on both sides of a mark apart."""
    return " " if mark.string[mark.end() : mark.end() + 1].isalnum() else ""


def _unless_note(raised: re.Match[str]) -> str:
    before = raised.string[max(raised.start() - _NEAR, 0) : raised.start()]
    after = raised.string[raised.end() : raised.end() + 3]
    if _is_note(raised[1].strip(), before, after):
        return " " if raised[1][-1:].isspace() else _gap(raised)
    # Lowered, 10⁶ would be another number.
    is_power = before[-1:].isdecimal() and _EXPONENT.fullmatch(raised[1].strip())
    return raised[1].translate(_SUPERSCRIPTS) if is_power else raised[1]


def _is_note(mark: str, before: str, after: str) -> bool:
    """`before` and `after` are the few characters around the raised `mark`."""
    if not NOTE_MARK.fullmatch(mark):
        return bool(
            _BRACKETED.fullmatch(mark) or (_AFTER_STOP.search(before) and _LABEL.fullmatch(mark))
        )
    if after.startswith(("+", "−")):
        return False
    if not before.strip():
        return not _ELEMENT.match(after)
    if mark[0] != "[" and any(map(str.isalpha, mark)):
        return bool(_BEFORE_LETTER.search(before)) and not after[:1].islower()
    if not mark[0].isdecimal():
        return mark[0] == "[" or not _VARIABLE.search(before)
    if after[:1].isalpha() and before[-1].strip() in "(":  # An isotope, unless a word follows.
        return after.isalpha() and after.istitle() and len(after) > 2
    if _BASE.search(before):
        return mark not in ("2", "3") and not (_VARIABLE.search(before) and mark in _POWERS)
    if before[-1].isalpha() or not mark.isdecimal() or _NAME_WITH_NUMBER.search(before):
        return True
    return bool(_BEFORE_RAISED.search(before.rstrip())) or before.rstrip().endswith(RAISED)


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
    before = mark.string[max(mark.start() - _NEAR, 0) : mark.start()]
    is_note = mark[0][0] == "[" or (_BEFORE_RAISED.search(before) and not _BASE.search(before))
    return "" if is_note else mark[0]
