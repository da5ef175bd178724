"""PDF, with what its type shows: sizes, indents, gaps and raised digits."""

import ctypes
import re
import threading
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from itertools import pairwise
from math import hypot
from pathlib import Path
from statistics import median
from typing import Any

from clew.errors import InputError
from clew.loaders.text.document import Document, described
from clew.loaders.text.layout import passages_of_pages
from clew.loaders.text.lines import PrintedLine
from clew.loaders.text.note_numbers import RAISED
from clew.reading import FileLog

_PDFIUM = threading.Lock()
"""PDFium may not be called from two threads at once."""
_HYPHEN = "\ufffe"
"""PDFium puts it where it has taken a hyphen and a line end out of a word."""
_LINE = re.compile(rf"\S[^\r\n{_HYPHEN}]*{_HYPHEN}?")
_ASTRAL = re.compile("[\U00010000-\U0010ffff]")
_LETTER = re.compile(r"[^\W\d_]")
_WORD = re.compile(r"(?<!\S)[“\"(\[]{0,2}[^\W\d_]")
_DIGITS = re.compile(r"\d(?<![/\d]\d)\d*")
_BOLD = re.compile(rb"(?i)bold|black|-medi\b|cmbx|sfbx")
_LOWEST_RAISE, _HIGHEST_RAISE = 0.15, 0.7
"""As shares of the type's size."""
_GAP = 1.2
_POINTS_AN_INDENT = 3
_FEWEST_HEADING_WORDS = 2


def read_pdf(path: Path, log: FileLog) -> Iterator[Document]:
    import pypdfium2  # It would slow the start of every command.

    with _PDFIUM, closing(pypdfium2.PdfDocument(path)) as pdf:
        pages = [
            _Page(pypdfium2.raw, page.get_textpage(), number).lines()
            for number, page in enumerate(pdf, 1)
        ]
        about = pdf.get_metadata_dict(skip_empty=True)
    if not (passages := passages_of_pages(pages)):
        raise InputError(f"{path} has no text. If it is a scan, run it through OCR first.")
    yield described(passages, about.get("Title"), about.get("CreationDate", "").removeprefix("D:"))


class _Page:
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

    def lines(self) -> list[PrintedLine]:
        lines: list[PrintedLine] = []
        baselines: list[float] = []
        for found in _LINE.finditer(self._text):
            for line, baseline in self._parts(*found.span(), bool(lines) and lines[-1].is_bold):
                whole = lines and _rejoined(lines[-1], line, baseline - baselines[-1])
                if whole:
                    # Digits that stood alone were above the baseline.
                    lines[-1], baselines[-1] = whole, min(baselines[-1], baseline)
                elif line.text:
                    lines.append(line)
                    baselines.append(baseline)
        return _with_gaps(lines, baselines)

    def _parts(
        self, start: int, end: int, follows_bold: bool
    ) -> Iterator[tuple[PrintedLine, float]]:
        """A line with its baseline; or a bold heading, and the text that runs on from it."""
        letter = _LETTER.search(self._text, start, end)
        measured = letter.start() if letter else start
        size, (left, baseline) = self._size(measured), self._origin(measured)
        indent = round((left if measured == start else self._origin(start)[0]) / _POINTS_AN_INDENT)
        bold_end = self._bold_end(start, end, follows_bold)
        for first, last, is_bold in ((start, bold_end, True), (bold_end, end, False)):
            if first < last:
                text = self._marked(first, last, baseline, size)
                yield (
                    PrintedLine(text, self._number, last - start, indent, False, size, is_bold),
                    baseline,
                )

    def _bold_end(self, start: int, end: int, follows_bold: bool) -> int:
        """Where a bold heading at the start of the line ends. `start` if there is none."""
        count = 0
        for count, word in enumerate(_WORD.finditer(self._text, start, end), 1):
            if not self._is_bold(word.end() - 1):
                is_heading = count > (1 if follows_bold else _FEWEST_HEADING_WORDS)
                return word.start() if is_heading and word[0][-1].isupper() else start
        return end if count else start

    def _marked(self, start: int, end: int, baseline: float, size: float) -> str:
        """The text, with `RAISED` around raised digits."""

        def is_raised(index: int) -> bool:
            return _is_raise(self._origin(start + index)[1] - baseline, size)

        def mark(digits: re.Match[str]) -> str:
            # A note's number starts its line, and a reference ends its word.
            if not is_raised(digits.end() - 1 if digits.start() else 0):
                return digits[0]
            numbered = enumerate(digits[0], digits.start())
            each = (f"{RAISED}{digit}{RAISED}" if is_raised(i) else digit for i, digit in numbered)
            return "".join(each).replace(RAISED * 2, "")

        text = _DIGITS.sub(mark, self._text[start:end])
        return " ".join(text.replace("\0", "").replace(_HYPHEN, "-").split())

    def _index(self, offset: int) -> int:
        """The text can lack some of the page's characters."""
        if self._has_all:
            return offset
        return int(self._pdfium.FPDFText_GetCharIndexFromTextIndex(self._handle, offset))

    def _origin(self, offset: int) -> tuple[float, float]:
        self._pdfium.FPDFText_GetCharOrigin(self._handle, self._index(offset), self._x, self._y)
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


def _rejoined(line: PrintedLine, rest: PrintedLine, rise: float) -> PrintedLine | None:
    """The two as one, if PDFium has broken a line before or after raised digits."""
    length = line.length + rest.length
    if rest.text.isdecimal() and _is_raise(rise, line.size):
        return line._replace(text=f"{line.text}{RAISED}{rest.text}{RAISED}", length=length)
    if line.text.isdecimal() and _is_raise(-rise, rest.size):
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
