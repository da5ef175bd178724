"""Markdown and HTML."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import lxml.html
from lxml import etree
from markdown_it import MarkdownIt

from clew.loaders.tables import read_text
from clew.loaders.text.document import Document, Layout, Passage, iso_date, stated_date
from clew.loaders.text.note_numbers import RAISED, without_note_numbers, without_raised_numbers
from clew.loaders.text.sections import with_sections
from clew.reading import FileLog

_FRONT_MATTER = re.compile(r"---\r?\n(.*?)\r?\n---\r?\n", re.DOTALL)
_SETTING = re.compile(r"^(\w+):[ \t]*[\"']?(.*?)[\"']?\r?$", re.MULTILINE)
_NO_PROSE = ("head", "script", "style", "template", "noscript", "svg", "nav", "footer", "button")
_BLOCKS = (
    "p div li dt dd tr caption blockquote pre figcaption hr "
    "h1 h2 h3 h4 h5 h6 section article header aside ul ol nav footer"
)
_BREAK = "\u2029"
_LINE_BREAK = "\u2028"
_MARKED: dict[str, Layout] = {"\ufdd1": "heading", "\ufdd2": "note", "\ufdd3": "furniture"}
"""One of these follows a break, to give the layout of the text after it."""
_MARKS = {layout: mark for mark, layout in _MARKED.items()}
_LAYOUTS: dict[Layout, str] = {
    "furniture": "toc doc-toc table-of-contents doc-index bibliography doc-bibliography",
    "note": "footnote footnotes doc-footnote endnotes doc-endnotes",
}
"""The ids, classes and roles by which pages mark such parts."""
_LAYOUT_NAMED = {name: layout for layout, names in _LAYOUTS.items() for name in names.split()}
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_MARKDOWN_NOTE = re.compile(r"^\[\^[\w-]{1,30}\]: *(.*(?:\n(?!\[\^).*\S.*)*)", re.MULTILINE)
_DATE = (
    "//meta[@property='article:published_time' or @name='date' or @name='dc.date' "
    "or @name='citation_publication_date']/@content"
)
_ADDRESS = "//link[@rel='canonical']/@href | //meta[@property='og:url']/@content"


def read_markdown(path: Path, log: FileLog) -> Iterator[Document]:
    text = read_text(path)
    front = _FRONT_MATTER.match(text)
    settings = dict(_SETTING.findall(front[1])) if front else {}
    markdown = MarkdownIt(options_update={"maxNesting": 100}).enable("table")
    body = text[front.end() if front else 0 :].replace("\r\n", "\n").replace("\r", "\n")
    html = markdown.render(_MARKDOWN_NOTE.sub(r'\n<div class="footnote">\n\n\1\n\n</div>\n', body))
    document = document_of_html(html, also_skip=("pre",))
    document.title = settings.get("title") or document.title
    document.date = iso_date(settings.get("date")) or document.date
    document.url = settings.get("url")
    yield document


def read_html(path: Path, log: FileLog) -> Iterator[Document]:
    yield document_of_html(read_text(path))


def document_of_html(html: str, also_skip: tuple[str, ...] = ()) -> Document:
    parser = lxml.html.HTMLParser(encoding="utf-8", remove_comments=True, huge_tree=True)
    root: Any = etree.fromstring(html.encode(errors="replace") or b" ", parser)
    if any("depth" in error.message for error in parser.error_log.filter_from_fatals()):
        raise ValueError("its elements are nested more than 2,048 deep")
    if root is None:
        return Document([])

    def first(path: str) -> str | None:
        return " ".join(root.xpath(f"string({path})").split()) or None

    title, date, url = first("//head/title") or first("//h1"), first(_DATE), first(_ADDRESS)
    passages = with_sections(without_note_numbers(list(_passages(root, also_skip))))
    return Document(passages, title, None, iso_date(date) or stated_date(passages), url)


def _passages(root: Any, also_skip: tuple[str, ...]) -> Iterator[Passage]:
    for element in root.iter("sup"):
        element.text, element.tail = RAISED + (element.text or ""), RAISED + (element.tail or "")
    for element in root.iter("td", "th"):
        element.tail = (" " if element.getnext() is None else " | ") + (element.tail or "")
    for element in root.iter("br"):
        element.tail = _LINE_BREAK + (element.tail or "")
    within: dict[Any, str] = {}  # The mark of each element in a block that has a layout.
    for element in root.iter(*_BLOCKS.split()):
        mark = outer = within.get(element, "")
        if not outer and (layout := _layout(element)):
            mark = _MARKS[layout]
            within |= dict.fromkeys(element.iterdescendants(), mark)
        element.text = f"{_BREAK}{mark}{element.text or ''}"
        element.tail = f"{_BREAK}{outer}{element.tail or ''}"
    etree.strip_elements(root, *_NO_PROSE, *also_skip, with_tail=False)
    for marked in "".join(root.itertext()).split(_BREAK):
        layout = _MARKED.get(marked[:1])
        block = marked[1:] if layout else marked
        lines = map(without_raised_numbers, block.split(_LINE_BREAK)) if block else ()
        if text := "\n".join([" ".join(words) for line in lines if (words := line.split())]):
            yield Passage(text, layout=layout)


def _layout(element: Any) -> Layout | None:
    if element.tag in _HEADINGS:
        return "heading"
    if not element.attrib:
        return None
    names = " ".join(element.get(name, "") for name in ("id", "class", "role")).lower().split()
    return next((_LAYOUT_NAMED[name] for name in names if name in _LAYOUT_NAMED), None)
