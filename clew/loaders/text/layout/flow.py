"""Passages from the runs, paragraphs and cells of a format that marks them."""

from collections import Counter
from collections.abc import Iterable

import regex

from clew.loaders.text.document import Layout, Passage
from clew.loaders.text.layout.note_numbers import RAISED, without_note_numbers, without_raised_marks
from clew.loaders.text.layout.sections import SENTENCE_END, with_sections
from clew.reading import FileLog
from clew.results.text import counted

LINE_BREAK = "\u2028"
TAB = "\x1f"
"""A tab that sets texts apart, unlike one in the source of a web page."""

_TAB_BETWEEN_NAMES = regex.compile(rf"(?<=\p{{L}}{{2}}) ?{TAB}[ {TAB}]*+(?=\p{{Lu}})")
_BREAK_BETWEEN_NAMES = regex.compile(r"(?<=(?:^|\n)(?:[^\n]{0,30} )?\p{Lu}\p{L}{1,20})\n(?=\p{Lu})")
"""After a short line. A long one may have been wrapped in the middle of a name."""

_REASONS = {
    "tracked deletion": "the text is read with all changes accepted",
    "struck-out text": "it no longer stands",
    "hidden text": "the document does not show it",
    "hidden slide": "the presentation does not show it",
    "comment": "comments are not read",
    "embedded file": "embedded files are not read",
    "page header or footer": "running heads are not read",
    "formula": "formulas are not read",
    "form field": "form fields are not read",
    "table of a chart": "only a chart's titles and labels are read",
    "code block": "code is not read",
    "menu or footer": "it is not part of the page's text",
}
_PLURALS = {
    "page header or footer": "page headers and footers",
    "table of a chart": "tables of charts",
    "menu or footer": "menus and footers",
}


class LeftOut(Counter[str]):
    """How many things of each kind in `_REASONS` a document has."""

    def report(self, log: FileLog) -> None:
        for kind, count in (+self).items():
            log.leave_out(counted(count, kind, _PLURALS.get(kind, "")), _REASONS[kind])


class Flow:
    """The text of a body, a note, a cell or a text box, in the order in which it is met."""

    def __init__(self, page: int | None = None) -> None:
        self.page = page
        self.passages: list[Passage] = []
        self._runs: list[str] = []

    def write(self, text: str, is_raised: bool = False) -> None:
        self._runs.append(f"{RAISED}{text}{RAISED}" if is_raised else text)

    def end_paragraph(self, layout: Layout | None = None) -> None:
        text = "".join(self._runs)
        self._runs.clear()
        if text and not text.isspace():
            text = _TAB_BETWEEN_NAMES.sub(" | ", text) if TAB in text else text
            lines = text.replace("\u2011", "-").split(LINE_BREAK)
            text = "\n".join(filter(None, map(without_raised_marks, lines)))
            parts = _BREAK_BETWEEN_NAMES.split(text) if lines[1:] and not layout else [text]
            self.passages += [Passage(part, self.page, layout) for part in parts if part]

    def add_row(self, cells: Iterable[list[Passage]]) -> None:
        texts = list(map(_cell_text, cells))
        if any(texts):
            self.passages.append(Passage(" | ".join(texts).strip(), self.page))

    def close(self) -> list[Passage]:
        self.end_paragraph()
        return self.passages


def _cell_text(paragraphs: list[Passage]) -> str:
    """A bar keeps apart what no full stop does, such as two names."""
    ended = (p.text + (" " if SENTENCE_END.search(p.text[-10:]) else " | ") for p in paragraphs)
    return "".join(ended).removesuffix("| ").rstrip()


def body_and_notes(body: list[Passage], notes: Iterable[Passage] = ()) -> list[Passage]:
    passages = with_sections(without_note_numbers(body))
    return passages + [note._replace(layout="note") for note in notes]
