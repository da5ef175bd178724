"""From lines as they were printed to paragraphs, headings and notes."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain

from clew.loaders.text.document import PAGE_TURN, Passage
from clew.loaders.text.layout.lines import PrintedLine, lines_of_text, without_running_heads
from clew.loaders.text.layout.note_numbers import (
    MAY_BE_MARK,
    RAISED,
    without_note_numbers,
    without_raised_marks,
)
from clew.loaders.text.layout.notes import split_footnotes, with_endnotes
from clew.loaders.text.layout.sections import (
    LEADER,
    SENTENCE_END,
    looks_like_heading,
    with_contents,
    with_headings,
    with_sections,
)

_ITEM = re.compile(r"([-*•–◦▪·>]|\d{1,3}[.)]|(?!v\.)(?:[a-z]|[ivx]{2,4})[.)])\s")
_CONTINUATION = re.compile(r"(?!(?:[a-uw-z]|[ivx]{2,4})[.)] [A-Z\[]|https?://|www\.)")
_UNFINISHED = re.compile(r" (?:the|an?|of|and|or|to|by|with|from|that)$")
_BROKEN_WORD = re.compile(r"(\w{1,40})[-\u00ad]$")
_COMPOUND = re.compile(r"\w{1,40}-\w+")
_FULL_LINE = 0.7
"""A line shorter than this share of the usual width was ended on purpose."""
_FULL_LAST_LINE = 0.8
"""The same for a line that ends a sentence."""
_WIDEST_WRAP = 160
_NARROWEST_WRAP = 30
_OTHER_SIZE = 1.12
_RARELY = 0.15
_LONGEST_HEADING = 200


def passages_of_text(text: str) -> list[Passage]:
    """Plain text, in which a form feed starts a page."""
    if text.isprintable():  # One line, as in most rows of a table.
        line = [Passage(" ".join(text.split()))] if text.strip() else []
        return without_note_numbers(line) if MAY_BE_MARK.search(text) else line
    pages = [lines_of_text(page, n) for n, page in enumerate(text.split(PAGE_TURN), 1)]
    passages = passages_of_pages(pages)
    return passages if len(pages) > 1 else [Passage(p.text, None, p.layout) for p in passages]


def passages_of_pages(pages: list[list[PrintedLine]]) -> list[Passage]:
    """A page's footnotes follow the last paragraph that starts on it."""
    pages = without_running_heads(pages)
    has_feet = len(pages) > 1 or any(line.size for page in pages for line in page)
    lines, footnotes = split_footnotes(pages) if has_feet else ([*chain(*pages)], [])
    numbers = defaultdict(set)
    for note in footnotes:
        numbers[note.lines[0].page].add(note.number)
    alone = {(page, str(number)) for page, own in numbers.items() for number in own}
    printing = _Printing([line for line in _cleaned(lines) if (line.page, line.text) not in alone])
    kept = filter(None, (_cleaned(note.lines) for note in footnotes))
    notes = [Passage(printing.joined(own), own[0].page, "note") for own in kept]
    body = without_note_numbers(list(map(printing.passage, printing.paragraphs())), numbers)
    body = with_sections(with_headings(with_endnotes(with_contents(body))))
    return sorted(body + notes, key=lambda passage: passage.page or 0)


def _cleaned(lines: list[PrintedLine]) -> list[PrintedLine]:
    cleaned = (
        line._replace(text=without_raised_marks(line.text)) if RAISED in line.text else line
        for line in lines
    )
    return [line for line in cleaned if line.text]


class _Printing:
    """How one document's lines were set: their width, type and indents."""

    def __init__(self, lines: list[PrintedLine]) -> None:
        self._lines = lines
        lengths = sorted(line.length for line in lines)
        self._width = max(lengths[len(lengths) * 9 // 10], _NARROWEST_WRAP) if lines else 0
        self._size = Counter(line.size for line in lines).most_common(1)[0][0] if lines else 0
        self._is_bold = 2 * sum(line.is_bold for line in lines) > len(lines)

    @cached_property
    def _compounds(self) -> set[str]:
        texts = (line.text for line in self._lines if "-" in line.text)
        words = (word for text in texts for word in text.split() if "-" in word)
        return {compound.lower() for word in words for compound in _COMPOUND.findall(word)}

    @cached_property
    def _first_line_indents(self) -> set[tuple[int, int]]:
        """The pages and indents at which lines hardly ever start in the middle of a sentence."""
        counts = Counter((line.page, line.indent) for line in self._lines)
        lower = Counter((line.page, line.indent) for line in self._lines if _continues(line.text))
        pages = {page for page, _ in lower}
        return {
            at for at, count in counts.items() if at[0] in pages and lower[at] < _RARELY * count
        }

    def paragraphs(self) -> Iterator[list[PrintedLine]]:
        paragraph: list[PrintedLine] = []
        for line in self._lines:
            if paragraph and not self._runs_on(paragraph, line):
                yield paragraph
                paragraph = []
            paragraph.append(line)
        if paragraph:
            yield paragraph

    def passage(self, paragraph: list[PrintedLine]) -> Passage:
        text, first = self.joined(paragraph), paragraph[0]
        is_heading = (
            self._stands_out(first) and len(text) <= _LONGEST_HEADING and text[-1] not in ".,;"
        )
        return Passage(text, first.page, "heading" if is_heading else None)

    def joined(self, paragraph: Sequence[PrintedLine]) -> str:
        page, parts = paragraph[0].page, [paragraph[0].text]
        for line in paragraph[1:]:
            broken = parts[-1][-1] in "-\u00ad" and _BROKEN_WORD.search(parts[-1][-41:])
            if not broken and line.page > page:
                parts.append(PAGE_TURN)
                page += 1
            elif not broken:
                parts.append(" ")
            elif line.text[0].islower() and not self._is_compound(broken[1], line.text):
                parts[-1] = parts[-1][:-1]
            parts.append(line.text)
        return "".join(parts)

    def _stands_out(self, line: PrintedLine) -> bool:
        return line.size > self._size * _OTHER_SIZE or line.is_bold > self._is_bold

    def _is_compound(self, start: str, line: str) -> bool:
        rest = re.split(r"\W", line, maxsplit=1)[0]
        return f"{start}-{rest}".lower() in self._compounds

    def _runs_on(self, paragraph: list[PrintedLine], following: PrintedLine) -> bool:
        line, text = paragraph[-1], following.text
        ending = line.text[-15:]
        # A blank line is certain. In a PDF, a formula or a picture can cause a gap too.
        if (following.is_apart and not following.size) or LEADER.search(ending):
            return False
        if _continues(text):
            return True
        smaller, larger = sorted((line.size, following.size))
        if (
            following.is_apart
            or larger > smaller * _OTHER_SIZE
            or line.is_bold != following.is_bold
        ):
            return False
        # A number and a full stop may also be the end of a sentence that was wrapped.
        is_item = _ITEM.match(text) and not (text[0].isdigit() and line.text[-1].isalpha())
        if is_item or (line.text.isupper() and not text.isupper()):
            return False
        is_indented = (following.page, following.indent) in self._first_line_indents
        if SENTENCE_END.search(ending):
            return not is_indented and self._fill(line, following) >= _FULL_LAST_LINE
        if self._stands_out(line):
            return len(line.text) >= _NARROWEST_WRAP
        if is_indented and len(paragraph) == 1 and looks_like_heading(line.text):
            return False
        # Text beside a picture, or in a quotation, is wrapped at a width of its own.
        is_narrow = line.length >= _NARROWEST_WRAP and _UNFINISHED.search(ending)
        is_even = len(paragraph) > 1 and line.length > _FULL_LAST_LINE * paragraph[-2].length
        is_wrapped = is_narrow or (line.size and is_even)
        return bool(is_wrapped) or self._fill(line, following) >= _FULL_LINE

    def _fill(self, line: PrintedLine, following: PrintedLine) -> float:
        """How much of the usual width the line would take with the next word."""
        if self._width > _WIDEST_WRAP:  # The text is not wrapped.
            return 0
        return (line.length + len(following.text.partition(" ")[0])) / self._width


def _continues(line: str) -> bool:
    """Whether it starts in lower case, and not with a list's letter or an address."""
    return line[0].islower() and bool(_CONTINUATION.match(line))
