"""Lines as they were printed, and the running heads and page numbers among them."""

import re
from collections import Counter
from typing import NamedTuple

_NUMBER = re.compile(r"\d+|^[ivxl]{1,7}$")
_NOTE = re.compile(r"\W?\d.*[^\W\d_].*\.$")
_MARGIN_LINES = 2
_LONGEST_HEADER = 120
_MANY_PAGES = 8


class PrintedLine(NamedTuple):
    text: str
    page: int
    length: int
    """As it was printed, with any note numbers and a heading that runs into it."""
    indent: int = 0
    is_apart: bool = False
    """There is empty space above it."""
    size: float = 0
    """Of its type, if that is known."""
    is_bold: bool = False


def lines_of_text(text: str, page: int) -> list[PrintedLine]:
    lines: list[PrintedLine] = []
    is_apart = False
    for line in text.splitlines():
        if words := line.split():
            joined, indent = " ".join(words), len(line) - len(line.lstrip())
            lines.append(PrintedLine(joined, page, len(joined), indent, is_apart))
        is_apart = bool(lines) and not words
    return lines


def without_running_heads(pages: list[list[PrintedLine]]) -> list[list[PrintedLine]]:
    """A header or footer occurs in the margin of many pages, with at most its numbers changed."""
    if len(pages) < 2:
        return pages
    margins = [_margin(page) for page in pages]
    counts = Counter(pattern for margin in margins for pattern in set(margin.values()))
    # Left and right pages differ, and a chapter's title heads only that chapter.
    least = max(2, min(4, (len(pages) + 1) // 2))
    kept = []
    for number, (page, margin) in enumerate(zip(pages, margins, strict=True)):
        heads = {index for index, pattern in margin.items() if counts[pattern] >= least}
        if len(pages) >= _MANY_PAGES:
            heads |= _repeated_at_top(page, pages[max(number - 2, 0) : number])
        lines = [line for index, line in enumerate(page) if index not in heads]
        # The space below a header is no sign of a new paragraph.
        kept.append([lines[0]._replace(is_apart=False), *lines[1:]] if lines else [])
    return kept if any(kept) else pages


def _margin(page: list[PrintedLine]) -> dict[int, str]:
    """Footnotes that cite alike are no footers."""
    indexes = range(len(page) if len(page) > 1 else 0)
    return {
        index: _NUMBER.sub("0", text)
        for index in (*indexes[:_MARGIN_LINES], *indexes[-_MARGIN_LINES:])
        if len(text := page[index].text) <= _LONGEST_HEADER and not _NOTE.match(text)
    }


def _repeated_at_top(page: list[PrintedLine], earlier: list[list[PrintedLine]]) -> set[int]:
    """The head of a chapter that is too short for it to occur often."""
    above = {line.text for other in earlier for line in other[:_MARGIN_LINES]}
    top = page[:_MARGIN_LINES]
    return {i for i, line in enumerate(top) if line.text in above and line.text[-1] != "."}
