"""The lines of a PDF page, with what their type shows: sizes, indents, gaps and raised marks."""

import ctypes
import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from math import hypot, inf
from statistics import median
from typing import Any, NamedTuple

from clew.loaders.text.lines import PrintedLine
from clew.loaders.text.note_numbers import NOTE_MARK, RAISED

_HYPHEN = "\ufffe"
"""PDFium puts it where it has taken a hyphen and a line end out of a word."""
_LINE = re.compile(rf"\S[^\r\n{_HYPHEN}]*{_HYPHEN}?")
_ASTRAL = re.compile("[\U00010000-\U0010ffff]")
_FIRST_LETTER = re.compile(r"(?:(?:[a-z]|[ivx]{2,5}) ?(?=[A-Z]))?[^\W\d_]")
"""Of a line, apart from what may be the letter of a note."""
_WORD = re.compile(r"(?<!\S)[“\"(\[]{0,2}[^\W\d_]")
_MARK = re.compile(
    r"""[0-9*∗†‡§ivx[−-](?:
        (?<=\d) (?<![/\d]\d) \d*
      | (?<=[*∗†‡§]) [*∗†‡]*
      | (?<=[ivx]) [ivx]{0,4} (?![^\s.,;:])
      | (?<=\S\[) [\d,–-]{1,20} \]
      | (?<=\d[−-]) \d\d? (?!\d)
    )""",
    re.VERBOSE,
)
_AFTER_SENTENCE = re.compile(r"[.,;:?!”](?<=[a-z]{2}.)[a-z](?!\S)")
_LETTERED_NOTE = re.compile(r"\n([a-z]|[ivx]{2,5}) ?[A-Z]")
_BOLD = re.compile(rb"(?i)bold|black|-medi\b|cmbx|sfbx")
_WORD_PART = re.compile(r"\w\w")
_NO_CHARACTER = re.compile("[\x01-\x1f\ue000-\uf8ff\ufffd]")
_COMMON = re.compile(r"[aeiou\d]")
_LEAST_COMMON = 0.2
_SAMPLE = 500
_SLACK = 3
_LONGEST_FORMULA = 20
_LOWEST_RAISE, _HIGHEST_RAISE = 0.15, 0.7
"""As shares of the type's size."""
_LOWEST_STRIKE, _HIGHEST_STRIKE = 0.18, 0.45
_GAP = 1.2
_POINTS_AN_INDENT = 3
_FEWEST_HEADING_WORDS = 2


class Rule(NamedTuple):
    """A thin level line."""

    left: float
    right: float
    height: float


class PageLines:
    """Only a few characters of each line are measured, since each costs a call into PDFium."""

    def __init__(self, pdfium: Any, textpage: Any, number: int) -> None:
        self._pdfium, self._textpage, self._number = pdfium, textpage, number
        self._handle = textpage.raw
        # PDFium counts a character beyond U+FFFF as two.
        self._text: str = _ASTRAL.sub("\\g<0>\0", textpage.get_text_range())
        self._has_all = len(self._text) == textpage.count_chars()
        self._x, self._y = ctypes.c_double(), ctypes.c_double()
        self._matrix = pdfium.FS_MATRIX()
        self._font = ctypes.create_string_buffer(128)
        self._marks: list[tuple[int, int]] = []

    def is_garbage(self) -> bool:
        """Without a character map, PDFium gives a font's own codes, which only may be letters."""
        shown = "".join(self._text[:_SAMPLE].split(" ")).replace("\r\n", "")
        if 2 * len(_NO_CHARACTER.findall(shown)) > len(shown):
            return True
        if len(_COMMON.findall(shown)) >= _LEAST_COMMON * len(shown):
            return False
        count = self._textpage.count_chars()
        sample = range(0, count, count // 20 + 1)
        unmapped = (self._pdfium.FPDFText_HasUnicodeMapError(self._handle, i) for i in sample)
        return 2 * sum(error == 1 for error in unmapped) > len(sample)

    def strike_out(self, rules: Sequence[Rule]) -> int:
        """Drops the characters that these lines run through, and says how many did so."""
        text, count = list(self._text), 0
        for rule in rules:
            if struck := self._struck(rule):
                text[struck.start : struck.stop] = "\0" * len(struck)
                count += 1
        self._text = "".join(text)
        return count

    def _struck(self, rule: Rule) -> range:
        """A line that strikes out starts and ends with its text, unlike one of a drawing."""
        at = self._pdfium.FPDFText_GetCharIndexAtPos
        first = at(self._handle, rule.left + 1, rule.height, 2 * _SLACK, _SLACK)
        last = (
            at(self._handle, rule.right - 1, rule.height, 2 * _SLACK, _SLACK) if first >= 0 else -1
        )
        if not self._has_all:
            first, last = (
                self._pdfium.FPDFText_GetTextIndexFromCharIndex(self._handle, index)
                for index in (first, last)
            )
        if not 0 <= first <= last or "\n" in self._text[first:last]:
            return range(0)
        # The nearest character may be one beside the line, or not be a low one such as a comma.
        first += self._middle(first) < rule.left
        last -= self._middle(last) > rule.right
        if self._text[last + 1 : last + 2] in (".", ",") and self._middle(last + 1) < rule.right:
            last += 1
        is_through = first <= last and all(
            _LOWEST_STRIKE * size < rule.height - self._origin(end)[1] < _HIGHEST_STRIKE * size
            for end in (first, last)
            for size in (self._size(end),)
        )
        has_word = is_through and _WORD_PART.search(self._text, first, last + 1)
        return range(first, last + 1) if has_word else range(0)

    def _middle(self, offset: int) -> float:
        left, _, right, _ = self._textpage.get_charbox(self._index(offset))
        return float(left + right) / 2

    def lines(self) -> list[PrintedLine]:
        self._marks = self._possible_marks()
        lines: list[PrintedLine] = []
        baselines: list[float] = []
        for found in _LINE.finditer(self._text):
            parts, baseline = self._parts(*found.span(), bool(lines) and lines[-1].is_bold)
            for line in parts:
                rise = baseline - baselines[-1] if lines else inf
                if abs(rise) < max(line.size, lines[-1].size if lines else 0) and (
                    whole := _rejoined(lines[-1], line, rise)
                ):
                    # A mark that stood alone was above the baseline.
                    lines[-1], baselines[-1] = whole, min(baselines[-1], baseline)
                elif line.text:
                    lines.append(line)
                    baselines.append(baseline)
        return _with_gaps(lines, baselines)

    def _parts(self, start: int, end: int, follows_bold: bool) -> tuple[list[PrintedLine], float]:
        """A line, or a bold heading and the text that runs on from it; and the baseline."""
        letter = _FIRST_LETTER.search(self._text, start, end)
        measured = letter.end() - 1 if letter else start
        size, (left, baseline) = self._size(measured), self._origin(measured)
        indent = round((left if measured == start else self._origin(start)[0]) / _POINTS_AN_INDENT)
        bold_end = self._bold_end(start, end, follows_bold)
        parts = []
        for first, last, is_bold in ((start, bold_end, True), (bold_end, end, False)):
            if first < last:
                text = self._marked(first, last, baseline, size)
                parts.append(
                    PrintedLine(text, self._number, last - start, indent, False, size, is_bold)
                )
        return parts, baseline

    def _bold_end(self, start: int, end: int, follows_bold: bool) -> int:
        """Where a bold heading at the start of the line ends. `start` if there is none."""
        first = _WORD.search(self._text, start, end)
        if not first or not self._is_bold(first.end() - 1):
            return start
        for count, word in enumerate(_WORD.finditer(self._text, first.end(), end), 2):
            if not self._is_bold(word.end() - 1):
                is_heading = count > (1 if follows_bold else _FEWEST_HEADING_WORDS)
                return word.start() if is_heading and word[0][-1].isupper() else start
        return end

    def _possible_marks(self) -> list[tuple[int, int]]:
        """The spans that may be raised, last first.

        Letters are too many to measure, apart from those that the page's notes start with.
        """
        letters = {
            note[1]
            for note in _LETTERED_NOTE.finditer(self._text)
            if self._size(note.start(1)) < self._size(note.end() - 1)
        }
        patterns = [_MARK, _AFTER_SENTENCE, *(re.compile(f"{each}(?![a-z])") for each in letters)]
        spans = (found.span() for pattern in patterns for found in pattern.finditer(self._text))
        return sorted(spans, reverse=True)

    def _marked(self, start: int, end: int, baseline: float, size: float) -> str:
        """The text, with `RAISED` around raised marks."""
        text, raised = self._text[start:end], set[int]()
        while self._marks and self._marks[-1][0] < end:
            first, last = self._marks.pop()
            # A note's mark starts its line, and a reference ends its word.
            if _is_raise(self._origin(first if first == start else last - 1)[1] - baseline, size):
                heights = ((i, self._origin(i)[1] - baseline) for i in range(first, min(last, end)))
                raised.update(i for i, height in heights if _is_raise(height, size))
        if raised:
            characters = list(text)
            for at in raised:
                characters[at - start] = f"{RAISED}{self._text[at]}{RAISED}"
            text = "".join(characters).replace(RAISED * 2, "")
        return " ".join(text.replace("\0", "").replace(_HYPHEN, "-").split())

    def _index(self, offset: int) -> int:
        """The text can lack some of the page's characters."""
        if self._has_all:
            return offset
        return int(self._pdfium.FPDFText_GetCharIndexFromTextIndex(self._handle, offset))

    def _origin(self, offset: int) -> tuple[float, float]:
        index = offset if self._has_all else self._index(offset)
        self._pdfium.FPDFText_GetCharOrigin(self._handle, index, self._x, self._y)
        return self._x.value, self._y.value

    def _size(self, offset: int) -> float:
        index = self._index(offset)
        self._pdfium.FPDFText_GetMatrix(self._handle, index, self._matrix)
        size: float = self._pdfium.FPDFText_GetFontSize(self._handle, index)
        return round(size * hypot(self._matrix.c, self._matrix.d), 1)

    def _is_bold(self, offset: int) -> bool:
        font = self._font
        self._pdfium.FPDFText_GetFontInfo(self._handle, self._index(offset), font, len(font), None)
        return bool(_BOLD.search(font.value))


def _is_raise(height: float, size: float) -> bool:
    return _LOWEST_RAISE * size < height < _HIGHEST_RAISE * size


def _is_mark(text: str, beside: str) -> bool:
    """Beside a short text, a raised letter is more often part of a formula."""
    is_sign = " " not in text and len(beside) > _LONGEST_FORMULA and NOTE_MARK.fullmatch(text)
    return text.isdecimal() or bool(is_sign)


def _rejoined(line: PrintedLine, rest: PrintedLine, rise: float) -> PrintedLine | None:
    """The two as one, if PDFium has broken a line before or after a raised mark."""
    length = line.length + rest.length
    if _is_raise(rise, line.size) and _is_mark(rest.text, line.text):
        return line._replace(text=f"{line.text}{RAISED}{rest.text}{RAISED}", length=length)
    if _is_raise(-rise, rest.size) and _is_mark(line.text, rest.text):
        text = f"{RAISED}{line.text}{RAISED} {rest.text}"
        return rest._replace(text=text, length=length, indent=line.indent)
    if line.text.endswith(RAISED) and abs(rise) < 1:
        space = "" if rest.text.startswith((*".,;:)—",)) else " "
        return line._replace(text=f"{line.text}{space}{rest.text}", length=length)
    return None


def _with_gaps(lines: list[PrintedLine], baselines: list[float]) -> list[PrintedLine]:
    """Lines that start in lower case show how far apart those of a paragraph are."""
    drops = [above - own for above, own in pairwise(baselines[:1] + baselines)]
    within = defaultdict(list)
    for line, drop in zip(lines, drops, strict=True):
        if line.text[0].islower() and drop > 0:
            within[line.size].append(drop)
    usual = {size: median(own) for size, own in within.items()}
    return [
        line._replace(is_apart=True) if drop > _GAP * usual.get(line.size, 2 * line.size) else line
        for line, drop in zip(lines, drops, strict=True)
    ]
