"""Reads the pages of a MediaWiki XML export, of any schema version, as a stream."""

import re
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import NamedTuple, NoReturn
from xml.parsers import expat

from clew.errors import InputError
from clew.loaders.files import read_chunks
from clew.loaders.wiki.site import ARTICLE, CATEGORY, MAX_NAME, SiteInfo, titles_of

MAX_PAGE_BYTES = 16 << 20
"""The most XML between two tags. Wikipedia's own limit for a page is 2 MB."""

_MAX_DEPTH = 32
_STUBS_TO_BE_SURE = 100
_REDIRECT = re.compile(r"\s*[#＃](\w+)\s*+:?\s*\[\[([^\[\]|]+)")
_RIGHT_DUMP = "Use a MediaWiki XML export, such as a file named ...-pages-articles.xml.bz2."


class DumpPage(NamedTuple):
    site: SiteInfo
    title: str
    namespace: int
    id: int | None
    timestamp: str
    redirect: str | None
    text: str


def read_pages(path: Path) -> Iterator[DumpPage]:
    """The newest revision of each article, category and redirect of the two."""
    reader = _Reader(path)
    with closing(read_chunks(path)) as chunks:
        for chunk in chunks:
            yield from reader.feed(chunk)
    yield from reader.finish()


class _Reader:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._site = SiteInfo()
        self._pages: list[DumpPage] = []
        self._open: list[str] = []
        self._characters: list[str] = []
        self._attributes: dict[str, str] = {}
        self._namespaces: list[tuple[str, int]] = []
        self._fields: dict[str, dict[str, str]] = {"siteinfo": {}, "page": {}, "revision": {}}
        self._newest: dict[str, str] = {}
        self._bytes = self._bytes_at_last_tag = self._stubs = 0
        self._has_text = False
        self._parser = expat.ParserCreate()
        self._parser.buffer_text = True
        self._parser.buffer_size = 1 << 18
        self._parser.StartElementHandler = self._start
        self._parser.EndElementHandler = self._end
        self._parser.CharacterDataHandler = self._characters.append
        self._parser.StartDoctypeDeclHandler = self._refuse_doctype

    def feed(self, chunk: bytes) -> list[DumpPage]:
        self._bytes += len(chunk)
        try:
            self._parser.Parse(chunk)
        except (expat.ExpatError, ValueError, LookupError) as error:  # The last two: encodings.
            cause = expat.ErrorString(error.code) if isinstance(error, expat.ExpatError) else error
            if not self._bytes_at_last_tag:
                self._fail(f"this is not a wiki dump ({cause}). {_RIGHT_DUMP}")
            self._fail(f"the XML is broken ({cause}).")
        if self._bytes - self._bytes_at_last_tag > MAX_PAGE_BYTES:
            self._fail(f"the text is longer than the limit of {MAX_PAGE_BYTES >> 20} MB a page.")
        pages, self._pages = self._pages, []
        return pages

    def finish(self) -> list[DumpPage]:
        try:
            self._parser.Parse(b"", True)
        except expat.ExpatError:
            if not self._bytes_at_last_tag:
                state = "is not a wiki dump" if self._bytes else "is empty"
                raise InputError(f"{self._path} {state}. {_RIGHT_DUMP}") from None
            self._fail("the dump is incomplete: it ends before </mediawiki>. Download it again.")
        self._refuse_stubs(1)
        return self._pages

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        if not self._open:
            if tag != "mediawiki":
                self._fail(f"this is not a wiki dump: it starts with <{tag}>. {_RIGHT_DUMP}")
            self._site = SiteInfo(language=attributes.get("xml:lang", ""))
        elif len(self._open) > _MAX_DEPTH:
            self._fail("the XML is nested more deeply than any wiki dump.")
        self._open.append(tag)
        self._attributes = attributes
        self._characters.clear()
        self._bytes_at_last_tag = self._bytes

    def _end(self, tag: str) -> None:
        self._open.pop()
        parent = self._open[-1] if self._open else ""
        value = "".join(self._characters)
        self._characters.clear()
        if tag == "revision":
            self._end_revision()
        elif tag == "page":
            self._end_page()
        elif tag == "siteinfo":
            self._end_siteinfo()
        elif tag == "namespace":
            self._namespaces.append((value.strip(), self._number(self._attributes.get("key", ""))))
        elif tag == "redirect":
            self._fields["page"][tag] = self._attributes.get("title", "")
        elif parent in self._fields:
            self._fields[parent][tag] = value if tag == "text" else value.strip()
            if tag == "text":
                self._note_text(value)

    def _note_text(self, text: str) -> None:
        if text:
            self._has_text = True
        elif self._attributes.get("bytes", self._attributes.get("id", "0")) != "0":
            self._stubs += "deleted" not in self._attributes
            self._refuse_stubs(_STUBS_TO_BE_SURE)

    def _end_siteinfo(self) -> None:
        fields = self._fields["siteinfo"]
        self._site = SiteInfo(
            name=fields.get("sitename", ""),
            database=fields.get("dbname", ""),
            base=fields.get("base", ""),
            language=self._site.language,
            capitalises=fields.get("case") != "case-sensitive",
            namespaces=tuple(self._namespaces),
        )

    def _end_revision(self) -> None:
        revision, self._fields["revision"] = self._fields["revision"], {}
        if _recency(revision) >= _recency(self._newest):
            self._newest = revision

    def _end_page(self) -> None:
        fields, revision = self._fields["page"], self._newest
        title = fields.get("title", "")
        if not title:
            self._fail("a page has no title.")
        if len(title) > 2 * MAX_NAME:
            self._fail(f"the title is longer than the limit of {2 * MAX_NAME} characters.")
        # Before schema 0.5, only the title's prefix tells the namespace.
        namespace = (
            self._number(fields["ns"]) if "ns" in fields else titles_of(self._site).split(title)[0]
        )
        if namespace in (ARTICLE, CATEGORY) and revision.get("model", "wikitext") == "wikitext":
            page = DumpPage(
                site=self._site,
                title=title,
                namespace=namespace,
                id=self._number(fields["id"]) if fields.get("id") else None,
                timestamp=revision.get("timestamp", ""),
                redirect=_redirect_target(fields, revision.get("text", "")),
                text=revision.get("text", ""),
            )
            self._pages.append(page)
        self._fields["page"], self._newest = {}, {}

    def _number(self, text: str) -> int:
        if not (text.removeprefix("-").isdecimal() and len(text) < 19):
            self._fail(f"{text[:40]!r} stands where an id or a namespace's number should.")
        return int(text)

    def _refuse_stubs(self, enough: int) -> None:
        if self._stubs >= enough and not self._has_text:
            raise InputError(
                f"{self._path} is a stub dump: it lists pages but holds no page text. "
                "Use the dump named ...-pages-articles.xml.bz2 instead."
            )

    def _refuse_doctype(self, name: str, *_: object) -> None:
        self._fail(f"this is not a wiki dump: it declares <!DOCTYPE {name}>. {_RIGHT_DUMP}")

    def _fail(self, cause: str) -> NoReturn:
        title = self._fields["page"].get("title")
        page = f", page {title[:100]!r}" if title else ""
        raise InputError(f"{self._path}, line {self._parser.CurrentLineNumber}{page}: {cause}")


def _redirect_target(fields: dict[str, str], text: str) -> str | None:
    marked = fields.get("redirect")
    if marked or (marked is None and "ns" in fields):
        return marked
    # Older schemas do not name the target, and the oldest do not mark redirects at all.
    found = _REDIRECT.match(text)
    if found and (marked is not None or found[1].lower() == "redirect" or found[1].isupper()):
        return found[2]
    return marked


def _recency(revision: dict[str, str]) -> tuple[str, str]:
    return revision.get("timestamp", ""), revision.get("id", "").zfill(20)
