"""Plain text, PubMed's export format (also saved as .nbib), Markdown and HTML."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import lxml.html
from lxml import etree
from markdown_it import MarkdownIt

from clew.loaders.tables import read_text
from clew.loaders.text.document import Document, Passage, iso_date, titled
from clew.loaders.text.layout import passages_of_text

_FRONT_MATTER = re.compile(r"---\r?\n(.*?)\r?\n---\r?\n", re.DOTALL)
_SETTING = re.compile(r"^(\w+):[ \t]*[\"']?(.*?)[\"']?\r?$", re.MULTILINE)
_NO_PROSE = ("head", "script", "style", "template", "noscript", "svg", "nav", "footer", "button")
_BLOCKS = (
    "p div li dt dd tr caption blockquote pre figcaption hr "
    "h1 h2 h3 h4 h5 h6 section article header aside ul ol"
)
_BREAK = "\u2029"
_DATE = (
    "//meta[@property='article:published_time' or @name='date' or @name='dc.date' "
    "or @name='citation_publication_date']/@content"
)
_ADDRESS = "//link[@rel='canonical']/@href | //meta[@property='og:url']/@content"

_PUBMED_START = re.compile(r"^PMID- ", re.MULTILINE)
_PUBMED_FIELD = re.compile(r"^([A-Z]{2,4}) {0,2}- (.*(?:\n {2,}.*)*)", re.MULTILINE)
_PUBMED_URL = "https://pubmed.ncbi.nlm.nih.gov/{}/"


def read_plain(path: Path) -> Iterator[Document]:
    text = read_text(path)
    if text.lstrip().startswith("PMID- "):
        yield from _pubmed_documents(text)
    else:
        yield Document(passages_of_text(text))


def read_markdown(path: Path) -> Iterator[Document]:
    text = read_text(path)
    front = _FRONT_MATTER.match(text)
    settings = dict(_SETTING.findall(front[1])) if front else {}
    markdown = MarkdownIt(options_update={"maxNesting": 100}).enable("table")
    html = markdown.render(text[front.end() :] if front else text)
    document = document_of_html(html, also_skip=("pre",))
    document.title = settings.get("title") or document.title
    document.date, document.url = iso_date(settings.get("date")), settings.get("url")
    yield document


def read_html(path: Path) -> Iterator[Document]:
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
    etree.strip_elements(root, *_NO_PROSE, *also_skip, with_tail=False)
    for element in root.iter(*_BLOCKS.split()):
        element.text, element.tail = _BREAK + (element.text or ""), _BREAK + (element.tail or "")
    for element in root.iter("td", "th", "br"):
        is_cell_before_another = element.tag != "br" and element.getnext() is not None
        element.tail = (" | " if is_cell_before_another else " ") + (element.tail or "")
    blocks = (" ".join(block.split()) for block in "".join(root.itertext()).split(_BREAK))
    return Document([Passage(block) for block in blocks if block], title, None, iso_date(date), url)


def _pubmed_documents(text: str) -> Iterator[Document]:
    for entry in _PUBMED_START.split("\n".join(text.lstrip().splitlines()))[1:]:
        fields: dict[str, list[str]] = defaultdict(list)
        for tag, value in _PUBMED_FIELD.findall(f"PMID- {entry}"):
            fields[tag].append(" ".join(value.split()))
        pmid, titles = fields["PMID"][0], fields["TI"] or fields["BTI"]
        # "*Magnesium/blood" marks a main topic and adds a qualifier.
        headings = list(dict.fromkeys(h.partition("/")[0].lstrip("*") for h in fields["MH"]))
        columns = {"journal": "".join(fields["JT"][:1]), "authors": fields["AU"], "mesh": headings}
        yield Document(
            passages=titled(" ".join(titles), [Passage(part) for part in fields["AB"]]),
            title=titles[0] if titles else None,
            id=pmid,
            date=iso_date("".join(fields["DP"][:1])),
            url=_PUBMED_URL.format(pmid),
            columns={name: value for name, value in columns.items() if value},  # type: ignore[misc]
            headings=headings,
            is_part=True,
        )
