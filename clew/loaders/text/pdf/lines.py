"""The lines of a PDF page, with what their type shows: sizes, indents, gaps and raised marks."""

import re
from collections import defaultdict
from itertools import pairwise
from statistics import median

from clew.loaders.text.layout.lines import PrintedLine
from clew.loaders.text.layout.note_numbers import NOTE_MARK, RAISED
from clew.loaders.text.pdf.characters import PageText

_HYPHEN = "\ufffe"
"""PDFium puts it where it has taken a hyphen and a line end out of a word."""
_LINE = re.compile(rf"\S[^\r\n{_HYPHEN}]*{_HYPHEN}?")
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
"""What may be raised: digits, stars, a roman number, a number in brackets, a negative power."""
_AFTER_SENTENCE = re.compile(r"[.,;:?!”](?<=[a-z]{2}.)[a-z](?!\S)")
_LETTERED_NOTE = re.compile(r"\n([a-z]|[ivx]{2,5})\s{0,3}[A-Z]")
_PROSE = re.compile(r"[a-z]{4}")
_LOWEST_RAISE, _HIGHEST_RAISE = 0.15, 0.7
"""As shares of the type's size."""
_GAP = 1.2
_POINTS_AN_INDENT = 3
_FEWEST_HEADING_WORDS = 2


class PageLines:
    """Only a few characters of each line are measured, to save time."""

    def __init__(self, page: PageText, number: int) -> None:
        self._page, self._text, self._number = page, page.text, number
        self._marks = self._possible_marks()

    def lines(self) -> list[PrintedLine]:
        lines: list[PrintedLine] = []
        baselines: list[float] = []
        for found in _LINE.finditer(self._text):
            parts, baseline = self._parts(*found.span(), bool(lines) and lines[-1].is_bold)
            for line in parts:
                if whole := lines and _rejoined(lines[-1], line, baseline - baselines[-1]):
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
        size, (left, baseline) = self._page.size(measured), self._page.origin(measured)
        indent = round(
            (left if measured == start else self._page.origin(start)[0]) / _POINTS_AN_INDENT
        )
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
        if not first or not self._page.is_bold(first.end() - 1):
            return start
        for count, word in enumerate(_WORD.finditer(self._text, first.end(), end), 2):
            if not self._page.is_bold(word.end() - 1):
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
            if self._page.size(note.start(1)) < self._page.size(note.end() - 1)
        }
        patterns = [_MARK, _AFTER_SENTENCE, *(re.compile(f"{each}(?![a-z])") for each in letters)]
        spans = (found.span() for pattern in patterns for found in pattern.finditer(self._text))
        return sorted(spans, reverse=True)

    def _marked(self, start: int, end: int, baseline: float, size: float) -> str:
        """The text, with `RAISED` around raised marks."""
        text, raised = self._text[start:end], set[int]()
        origin = self._page.origin
        while self._marks and self._marks[-1][0] < end:
            first, last = self._marks.pop()
            # A note's mark starts its line, and a reference ends its word.
            if _is_raise(origin(first if first == start else last - 1)[1] - baseline, size):
                heights = ((i, origin(i)[1] - baseline) for i in range(first, min(last, end)))
                raised.update(i for i, height in heights if _is_raise(height, size))
        if raised:
            characters = list(text)
            for at in raised:
                characters[at - start] = f"{RAISED}{self._text[at]}{RAISED}"
            text = "".join(characters).replace(RAISED * 2, "")
        return " ".join(text.replace("\0", "").replace(_HYPHEN, "-").split())


def _is_raise(height: float, size: float) -> bool:
    return _LOWEST_RAISE * size < height < _HIGHEST_RAISE * size


def _is_mark(text: str, beside: str) -> bool:
    """A raised letter with no word beside it is part of a formula."""
    is_sign = " " not in text and NOTE_MARK.fullmatch(text) and _PROSE.search(beside)
    return text.isdecimal() or bool(is_sign)


def _rejoined(line: PrintedLine, rest: PrintedLine, rise: float) -> PrintedLine | None:
    """The two as one, if PDFium has broken a line before or after a raised mark."""
    if abs(rise) > max(line.size, rest.size, 1):
        return None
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
