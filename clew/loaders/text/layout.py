"""From lines as they were printed to paragraphs: wrapped lines joined, running headers dropped."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from clew.loaders.text.document import PAGE_TURN, Passage

_ITEM = re.compile(r"([-*•–◦▪·>]|\d{1,3}[.)])\s")
_BROKEN_WORD = re.compile(r"(\w{1,40})[-\u00ad]$")
_COMPOUND = re.compile(r"\b\w{1,40}-\w+")
_NUMBER = re.compile(r"\d+")
_FULL_LINE = 0.7
"""A line shorter than this share of the usual width was ended on purpose."""
_WIDEST_WRAP = 160
_NARROWEST_WRAP = 30
_MARGIN_LINES = 2
_LONGEST_HEADER = 120


def passages_of_text(text: str) -> list[Passage]:
    """Plain text, in which a form feed starts a page."""
    pages = text.split(PAGE_TURN)
    if len(pages) > 1:
        return passages_of_pages(pages)
    return [Passage(passage.text) for passage in passages_of_pages(pages)]


def passages_of_pages(pages: Sequence[str]) -> list[Passage]:
    lines = [[" ".join(line.split()) for line in page.strip().splitlines()] for page in pages]
    lines = _without_headers(lines)
    lengths = sorted(len(line) for page in lines for line in page if line)
    width = max(lengths[len(lengths) * 9 // 10], _NARROWEST_WRAP) if lengths else 0
    compounds = {word.lower() for page in pages for word in _COMPOUND.findall(page)}
    return [
        Passage(_joined(paragraph, compounds), paragraph[0][0])
        for paragraph in _paragraphs(lines, width)
    ]


def _paragraphs(pages: list[list[str]], width: int) -> Iterator[list[tuple[int, str]]]:
    paragraph: list[tuple[int, str]] = []
    for number, page in enumerate(pages, 1):
        for line in page:
            if paragraph and not (line and _runs_on(paragraph[-1][1], line, width)):
                yield paragraph
                paragraph = []
            if line:
                paragraph.append((number, line))
    if paragraph:
        yield paragraph


def _runs_on(line: str, following: str, width: int) -> bool:
    if following[0].islower():
        return True
    if line.isupper() and not following.isupper():
        return False
    reach = len(line) + len(following.partition(" ")[0])
    is_full = width <= _WIDEST_WRAP and reach >= _FULL_LINE * width
    # A number and a full stop may also be the end of a sentence that was wrapped.
    is_item = _ITEM.match(following) and not (following[0].isdigit() and line[-1].isalpha())
    return is_full and not is_item


def _joined(paragraph: list[tuple[int, str]], compounds: set[str]) -> str:
    page, first = paragraph[0]
    parts = [first]
    for number, line in paragraph[1:]:
        broken = _BROKEN_WORD.search(parts[-1][-41:])
        if not broken and number > page:
            parts.append(PAGE_TURN)
            page += 1
        elif not broken:
            parts.append(" ")
        elif line[0].islower() and f"{broken[1]}-{_first_word(line)}".lower() not in compounds:
            parts[-1] = parts[-1][:-1]
        parts.append(line)
    return "".join(parts)


def _first_word(line: str) -> str:
    return re.split(r"\W", line, maxsplit=1)[0]


def _without_headers(pages: list[list[str]]) -> list[list[str]]:
    """A header or footer occurs in the margin of many pages, with at most its numbers changed."""

    def margins(page: list[str]) -> dict[int, str]:
        filled = [index for index, line in enumerate(page) if line]
        indexes = {*filled[:_MARGIN_LINES], *filled[-_MARGIN_LINES:]} if len(filled) > 1 else ()
        return {i: _NUMBER.sub("0", page[i]) for i in indexes if len(page[i]) <= _LONGEST_HEADER}

    found = [margins(page) for page in pages]
    counts = Counter(pattern for margin in found for pattern in set(margin.values()))
    # Left and right pages differ, and a chapter's title heads only that chapter.
    least = max(2, min(4, (len(pages) + 1) // 2))
    kept = [
        [line for index, line in enumerate(page) if counts[margin.get(index, "")] < least]
        for page, margin in zip(pages, found, strict=True)
    ]
    return ["\n".join(page).strip().splitlines() for page in kept] if any(kept) else pages
