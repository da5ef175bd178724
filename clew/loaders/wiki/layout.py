"""Sorts a page's wikitext into lines: headings, paragraphs, list items, table rows and asides."""

import re
from typing import NamedTuple

from clew.loaders.wiki.draft import (
    ASIDE,
    BREAK,
    LIST,
    PROSE,
    REFERENCE,
    TABLE,
    Aside,
    Draft,
    one_line,
)
from clew.loaders.wiki.markup import visible_text

# A row that holds more is a piece of page layout, and its lines are better read one by one.
_LONG_ROW = 400
_CELL_STYLE = re.compile(r"[^|\[]*+\|")
_BARE_STYLE = re.compile(r"""\s*(?:(?:style|class|align|valign|bgcolor|width|scope|colspan|rowspan)
    \s*=\s*(?:"[^"]*+"|[^\s"]*+)\s*)+""", re.VERBOSE | re.IGNORECASE)  # fmt: skip

Line = tuple[str, str, str]
"""The context, the wikitext, and the infobox field."""


class Section(NamedTuple):
    level: int
    heading: str
    lines: list[Line]
    references: list[str]


def lay_out(text: str, draft: Draft) -> list[Section]:
    """From `visible_text`: the lead, which starts with its first paragraph, and each section."""
    layout = _Layout(draft)
    for line in text.split("\n"):
        layout.read(line)
    layout.end_section()
    return layout.sections


class _Layout:
    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self.sections = [Section(0, "", [], [])]
        self._lines = self.sections[0].lines
        self._asides: list[Aside] = []
        self._paragraph: list[str] = []
        self._cells: list[str] = []
        self._row_length = 0
        self._tables = 0

    def read(self, line: str) -> None:
        if ASIDE in line:
            line, asides = self._draft.take_asides(line)
            self._asides += asides
        line = line.strip()
        if not line:
            self._end_paragraph()
            if not self._tables:
                self._end_row()
        elif line[0] not in "=|!{*#:;-" and not (self._tables or self._cells):
            self._paragraph.append(line)
        else:
            self._read_marked(line)

    def _read_marked(self, line: str) -> None:
        first = line[0]
        # A template may have opened the table, so a row needs no "{|" before it.
        if first == "|" or (first == "!" and (self._tables or self._cells or "|" in line)):
            self._end_paragraph()
            self._read_row(line)
        elif first == "=" == line[-1] and line.strip("="):
            self.end_section()
            level = min(len(line) - len(line.lstrip("=")), len(line) - len(line.rstrip("=")))
            self._lines = []
            self.sections.append(Section(level, one_line(line.strip("=")), self._lines, []))
        elif line.lstrip(": ").startswith("{|"):
            self._end_paragraph()
            self._end_row()
            self._tables += 1
        elif self._tables or self._cells:
            self._continue_cell(line)
        elif first in "*#:;":
            self._end_paragraph()
            self._lines.append((LIST, one_line(line.lstrip("*#:;, ")), ""))
        elif line.startswith("----"):
            self._end_paragraph()
            self._paragraph.append(line.lstrip("-"))
        else:
            self._paragraph.append(line)

    def _read_row(self, line: str) -> None:
        start = line[:2]
        if start == "|-":
            self._end_row()
        elif start == "|}":
            self._end_row()
            self._tables = max(0, self._tables - 1)
            if line[2:]:
                self._paragraph.append(line[2:])
        else:
            cells = line[2:] if start == "|+" else line[1:]
            self._row_length += len(cells)
            for cell in (cells.replace("!!", "||") if line[0] == "!" else cells).split("||"):
                if style := _CELL_STYLE.match(cell) or ("=" in cell and _BARE_STYLE.match(cell)):
                    cell = cell[style.end() :]
                self._cells.append(cell)
            if start == "|+":
                self._end_row()

    def _continue_cell(self, line: str) -> None:
        self._row_length += len(line)
        if self._row_length > _LONG_ROW or not self._cells:
            self._end_row()
            self._cells.append("")
            self._row_length = len(line)
        self._cells[-1] += "\n" + line

    def _end_row(self) -> None:
        if self._cells:
            cells = [cell for cell in map(one_line, self._cells) if cell.strip("—–-")]
            self._lines.append((TABLE, "; ".join(cells), ""))
            self._cells = []
            self._row_length = 0

    def _end_paragraph(self) -> None:
        if self._paragraph:
            self._lines.append((PROSE, " ".join(self._paragraph).replace(BREAK, " "), ""))
            self._paragraph = []

    def end_section(self) -> None:
        self._end_paragraph()
        self._end_row()
        self._tables = 0
        lines = self._lines
        if len(self.sections) == 1:
            start = next((index for index, line in enumerate(lines) if line[0] == PROSE), 0)
            lines[:] = lines[start:] + lines[:start]
        for aside in self._asides:  # Grows while it is read: an infobox may hold a caption.
            if aside.context == REFERENCE:
                self.sections[-1].references.append(aside.text)
                continue
            text, inner = aside_line(aside.text, self._draft)
            self._asides += inner
            if "[[" in text:
                lines.append((aside.context, text, aside.field))
        self._asides = []


def aside_line(wikitext: str, draft: Draft) -> tuple[str, list[Aside]]:
    """An aside as one line, and the asides that it holds."""
    text = visible_text(wikitext, draft)
    text, inner = draft.take_asides(text) if ASIDE in text else (text, [])
    if "{|" in text:
        text = "\n".join(line for section in lay_out(text, draft) for _, line, _ in section.lines)
    return one_line(text), inner
