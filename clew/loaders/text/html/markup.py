"""Markdown and HTML."""

import re
from collections.abc import Iterator
from html import escape
from pathlib import Path
from typing import Any

from markdown_it import MarkdownIt

from clew.errors import InputError
from clew.loaders.tables import read_text
from clew.loaders.text.document import Document, iso_date, stated_date
from clew.loaders.text.html.css import StyleSheet, own_styles
from clew.loaders.text.html.text import HtmlText, parse_html
from clew.loaders.text.layout.flow import LeftOut, body_and_notes
from clew.reading import FileLog

_FRONT_MATTER = re.compile(r"---\r?\n(.*?)\r?\n---\r?\n", re.DOTALL)
_SETTING = re.compile(r"^(\w+):[ \t]*[\"']?(.*?)[\"']?\r?$", re.MULTILINE)
_NOTE = re.compile(
    r"^\[\^[\w-]{1,30}\]: *(.*(?:\n(?!\[\^)[ \t]*\S.*|\n\n(?: {4}|\t).*)*)", re.MULTILINE
)
_NOTE_INDENT = re.compile(r"^(?: {4}|\t)", re.MULTILINE)
_SUPERSCRIPT = re.compile(r"\^(?<!\[\^)([\w,–−*-]{1,20})\^")
_DEEPEST = 200
_DATE = (
    "//meta[@property='article:published_time' or @name='date' or @name='dc.date' "
    "or @name='citation_publication_date']/@content"
)
_ADDRESS = "//link[@rel='canonical']/@href | //meta[@property='og:url']/@content"


def read_markdown(path: Path, log: FileLog) -> Iterator[Document]:
    text = read_text(path)
    front = _FRONT_MATTER.match(text)
    settings = dict(_SETTING.findall(front[1])) if front else {}
    body = text[front.end() if front else 0 :].replace("\r\n", "\n").replace("\r", "\n")
    document = document_of_html(_html_of_markdown(path, body), log, skips_code=True)
    document.title = settings.get("title") or document.title
    document.date = iso_date(settings.get("date")) or document.date
    document.url = settings.get("url")
    yield document


def _html_of_markdown(path: Path, text: str) -> str:
    def note(found: re.Match[str]) -> str:
        return f'\n<div class="footnote">\n\n{_NOTE_INDENT.sub("", found[1])}\n\n</div>\n'

    markdown = MarkdownIt(options_update={"maxNesting": _DEEPEST + 1})
    tokens = markdown.enable(["table", "strikethrough"]).parse(_NOTE.sub(note, text))
    # The parser drops the text from where it meets its limit.
    for token in tokens:
        if token.level >= _DEEPEST and token.type in ("blockquote_open", "list_item_open"):
            raise InputError(
                f"{path} is nested more than {_DEEPEST} levels deep, of which a list takes two."
            )
    for inline in (child for token in tokens for child in token.children or ()):
        if inline.type == "text" and "^" in inline.content:
            inline.type = "html_inline"
            inline.content = _SUPERSCRIPT.sub(r"<sup>\1</sup>", escape(inline.content))
    return str(markdown.renderer.render(tokens, markdown.options, {}))


def read_html(path: Path, log: FileLog) -> Iterator[Document]:
    yield document_of_html(read_text(path), log)


def document_of_html(html: str, log: FileLog, *, skips_code: bool = False) -> Document:
    root = parse_html(html)
    if root is None:
        return Document([])

    def first(path: str) -> str | None:
        return " ".join(root.xpath(f"string({path})").split()) or None

    left_out = LeftOut()
    sheet = StyleSheet(own_styles(root))
    also_skip = {"pre": "code block"} if skips_code else {}
    passages = body_and_notes(HtmlText(sheet, left_out, also_skip).passages(root))
    left_out.report(log)
    title = first("//head/title") or _first_heading(root, sheet)
    date = iso_date(first(_DATE)) or stated_date(passages)
    return Document(passages, title, None, date, first(_ADDRESS))


def _first_heading(root: Any, sheet: StyleSheet) -> str | None:
    for heading in root.iter("h1"):
        heading.tail = None
        passages = HtmlText(sheet, LeftOut(), {}).passages(heading)
        return " ".join(word for passage in passages for word in passage.text.split()) or None
    return None
