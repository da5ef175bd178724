"""Headings that their style or shape shows, and the sections that hold no prose."""

import re
from itertools import groupby

from clew.loaders.text.document import Layout, Passage

SENTENCE_END = re.compile(r"""[.?!:。][”"’')\]]{0,3}\d{0,4}$""")
LEADER = re.compile(r"\. ?\. ?\. ?(?:\d{1,4}|[ivxl]{1,6})$")
"""The end of a line of contents."""

_NUMBERING = re.compile(r"(?:\d\d?(?:\.\d\d?){0,3}\.?|[IVX]{1,5}\.|[A-Za-z]\.|[ivx]{2,4}\.) ")
_SUBSECTION = re.compile(r"\d\d?\.\d\d?[.\d]* [A-Z]")
_WORD = re.compile(r"[^\W\d_][\w’'-]{3,}")
_MEMO_FIELD = re.compile(r"(?i)(?:date|from|to|cc):")
_MINOR_WORDS = {"with", "from", "that", "into", "about", "over", "after", "before", "between"}
_LONGEST_HEADING = 120
_MOST_HEADINGS_IN_A_ROW = 3
_LONGEST_GAP = 3
_LONGEST_FRAGMENT = 200

_PAGED_ENTRY = re.compile(r"(?:\d|\b[ivxl]{1,6})$|(?:, \d{1,3}){2}|[.,] See |^.{0,80}[^.?!:]$")
_SECTIONS: list[tuple[re.Pattern[str], re.Pattern[str], Layout]] = [
    (
        re.compile(
            r"(?i)(?:table of )?contents|list of (?:figures|tables)|(?:name |subject )?index"
        ),
        _PAGED_ENTRY,
        "furniture",
    ),
    (
        re.compile(r"(?i)references|(?:selected )?bibliography|(?:works|literature) cited"),
        re.compile(
            r"[(.,;] ?(?:1[5-9]|20)\d\d[a-z]?[).,;:]|https?://|\bdoi\b|^\[?\d+[\].] |^\S+, [A-Z]\."
        ),
        "furniture",
    ),
    (re.compile(r"(?i)(?:end|foot)?notes(?: to .+)?"), re.compile(r"^\[?\d{1,4}[\].]? "), "note"),
]
"""The title of each, what its entries look like, and their layout."""
_LONGEST_TITLE = 30
_STYLES: dict[Layout, re.Pattern[str]] = {
    "heading": re.compile(r"(?i)heading \d|title|subtitle"),
    "furniture": re.compile(r"(?i)(?:toc|contents|index) \d|table of figures|.*bibliography"),
}
"""Word and LibreOffice store the names of their own styles in English, whatever their language."""


def layout_of_style(name: str) -> Layout | None:
    return next((layout for layout, names in _STYLES.items() if names.fullmatch(name)), None)


def looks_like_heading(text: str) -> bool:
    if len(text) > _LONGEST_HEADING or text[-1] in ".,;:!" or " | " in text:
        return False
    numbering = _NUMBERING.match(text)
    title = text[numbering.end() :] if numbering else text
    ends_sentence = SENTENCE_END.search(text) and text[-1] != "?"
    if not title[0].isupper() or ends_sentence or _MEMO_FIELD.match(text):
        return False
    words = [word for word in _WORD.findall(title) if word not in _MINOR_WORDS]
    return all(word[0].isupper() for word in words) or bool(_SUBSECTION.match(text))


def with_headings(passages: list[Passage]) -> list[Passage]:
    """A few short lines above prose are headings. Many, or those after a colon, are a list."""
    marked: list[Passage] = []
    for is_short, group in groupby(passages, lambda p: not p.layout and looks_like_heading(p.text)):
        run = list(group)
        following = len(marked) + len(run)
        is_announced = bool(marked) and marked[-1].text.endswith(":")
        if is_short and len(run) <= _MOST_HEADINGS_IN_A_ROW and not is_announced:
            below = passages[following : following + 1]
            if below and (below[0].layout or SENTENCE_END.search(below[0].text[-10:])):
                run = [passage._replace(layout="heading") for passage in run]
        marked += run
    return marked


def with_contents(passages: list[Passage]) -> list[Passage]:
    """Lines with a row of dots before a page number, and the few between two such lines."""
    marked = list(passages)
    last = -_LONGEST_GAP - 2
    for index, passage in enumerate(passages):
        if LEADER.search(passage.text[-15:]):
            for entry in range(last + 1 if index - last <= _LONGEST_GAP + 1 else index, index + 1):
                if len(passages[entry].text) <= _LONGEST_FRAGMENT or entry == index:
                    marked[entry] = passages[entry]._replace(layout="furniture")
            last = index
    return marked


def with_sections(passages: list[Passage]) -> list[Passage]:
    """Mark the entries below a title such as Index or References, until other text begins."""
    marked = []
    section = None
    for passage in passages:
        text, layout = passage.text, passage.layout
        if titled := _section_titled(text):
            section, layout = titled, layout or "heading"
        elif section and layout == "heading" and not _is_within_section(passage):
            section = None
        elif section and layout != "note":
            entry, entries_layout = section
            if entry.search(text):
                layout = entries_layout
            elif len(text) > _LONGEST_FRAGMENT or entry is _PAGED_ENTRY:
                section = None
        marked.append(passage if layout == passage.layout else passage._replace(layout=layout))
    return marked


def _is_within_section(heading: Passage) -> bool:
    """The letters of an index, and bold lines of contents, look like headings."""
    return len(heading.text) == 1 or bool(heading.page and heading.text[-1].isdigit())


def _section_titled(text: str) -> tuple[re.Pattern[str], Layout] | None:
    if len(text) > _LONGEST_TITLE:
        return None
    numbering = _NUMBERING.match(text)
    title = text[numbering.end() if numbering else 0 :].strip()
    return next(((entry, kind) for name, entry, kind in _SECTIONS if name.fullmatch(title)), None)
