"""The characters of a PDF page, and where and how each is printed."""

import ctypes
import re
from functools import lru_cache
from math import hypot
from typing import Any

_ASTRAL = re.compile("[\U00010000-\U0010ffff]")
_BOLD = re.compile(rb"(?i)bold|black|-medi\b|cmbx|sfbx")
_NO_CHARACTER = re.compile("[\x01-\x1f\ue000-\uf8ff\ufffd]")
_COMMON = re.compile(r"[aeiou\d]")
_LEAST_COMMON = 0.2
_SAMPLE = 500
_SLACK = 3


@lru_cache(maxsize=256)
def _is_bold_font(name: bytes) -> bool:
    return bool(_BOLD.search(name))


class PageText:
    """Each measurement costs a call into PDFium."""

    def __init__(self, pdfium: Any, textpage: Any) -> None:
        self._pdfium, self._textpage = pdfium, textpage
        self._handle = textpage.raw
        # PDFium counts a character beyond U+FFFF as two.
        self.text: str = _ASTRAL.sub("\\g<0>\0", textpage.get_text_range())
        self._has_all = len(self.text) == textpage.count_chars()
        self._x, self._y = ctypes.c_double(), ctypes.c_double()
        self._matrix = pdfium.FS_MATRIX()
        self._font = ctypes.create_string_buffer(128)

    def is_garbage(self) -> bool:
        """Without a character map, PDFium gives a font's own codes, which only may be letters."""
        shown = "".join(self.text[:_SAMPLE].split(" ")).replace("\r\n", "")
        if 2 * len(_NO_CHARACTER.findall(shown)) > len(shown):
            return True
        if len(_COMMON.findall(shown)) >= _LEAST_COMMON * len(shown):
            return False
        count = self._textpage.count_chars()
        sample = range(0, count, count // 20 + 1)
        unmapped = (self._pdfium.FPDFText_HasUnicodeMapError(self._handle, i) for i in sample)
        return 2 * sum(error == 1 for error in unmapped) > len(sample)

    def offset_near(self, x: float, y: float) -> int:
        """-1 if no character is there."""
        index = self._pdfium.FPDFText_GetCharIndexAtPos(self._handle, x, y, 2 * _SLACK, _SLACK)
        if index >= 0 and not self._has_all:
            index = self._pdfium.FPDFText_GetTextIndexFromCharIndex(self._handle, index)
        return int(index)

    def middle(self, offset: int) -> float:
        left, _, right, _ = self._textpage.get_charbox(self._index(offset))
        return float(left + right) / 2

    def origin(self, offset: int) -> tuple[float, float]:
        index = offset if self._has_all else self._index(offset)
        self._pdfium.FPDFText_GetCharOrigin(self._handle, index, self._x, self._y)
        return self._x.value, self._y.value

    def size(self, offset: int) -> float:
        index = self._index(offset)
        self._pdfium.FPDFText_GetMatrix(self._handle, index, self._matrix)
        size: float = self._pdfium.FPDFText_GetFontSize(self._handle, index)
        return round(size * hypot(self._matrix.c, self._matrix.d), 1)

    def is_bold(self, offset: int) -> bool:
        font = self._font
        self._pdfium.FPDFText_GetFontInfo(self._handle, self._index(offset), font, len(font), None)
        return _is_bold_font(font.value)

    def _index(self, offset: int) -> int:
        """The text can lack some of the page's characters."""
        if self._has_all:
            return offset
        return int(self._pdfium.FPDFText_GetCharIndexFromTextIndex(self._handle, offset))
