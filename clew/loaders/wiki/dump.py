"""Reads the pages of a MediaWiki XML export, of any schema version, as a stream."""

import re
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple, NoReturn
from xml.parsers import expat

from clew.errors import InputError
from clew.loaders.files import read_chunks
from clew.loaders.wiki.site import MAX_NAME, SiteInfo, titles_of
from clew.reading import FileLog

MAX_PAGE_BYTES = 16 << 20
"""The most XML between two tags. Wikipedia's own limit for a page is 2 MB."""

WIKITEXT = "wikitext"
_FAULT = "<fault>"
"""Among a revision's fields, why it cannot be read."""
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
    model: str = WIKITEXT


class _FieldError(Exception):
    """A value in sound XML that no dump should have."""


class DumpReader:
    def __init__(self, path: Path, log: FileLog, chosen: Sequence[str | int]) -> None:
        """`chosen` has the names or numbers of the namespaces that the user wants too."""
        self._path, self._log, self._chosen = path, log, chosen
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

    def pages(self) -> Iterator[DumpPage]:
        """The newest revision of each page, of any namespace."""
        with closing(read_chunks(self._path)) as chunks:
            for chunk in chunks:
                yield from self._feed(chunk)
        yield from self._finish()

    def _feed(self, chunk: bytes) -> list[DumpPage]:
        self._bytes += len(chunk)
        try:
            self._parser.Parse(chunk)
        except (expat.ExpatError, ValueError, LookupError) as error:  # The last two: encodings.
            cause = expat.ErrorString(error.code) if isinstance(error, expat.ExpatError) else error
            if not self._bytes_at_last_tag:
                self._fail(f"this is not a wiki dump ({cause}). {_RIGHT_DUMP}")
            self._fail(f"the XML is broken ({cause}).")
        if self._bytes - self._bytes_at_last_tag > MAX_PAGE_BYTES:
            self._drop_long_text()
        pages, self._pages = self._pages, []
        return pages

    def _drop_long_text(self) -> None:
        cause = f"the text is longer than the limit of {MAX_PAGE_BYTES >> 20} MB a page"
        # The parser would hold all of an endless tag or comment.
        if self._open[-2:] != ["revision", "text"] or not self._characters:
            self._fail(f"{cause}.")
        self._fields["revision"][_FAULT] = cause
        self._characters.clear()
        self._bytes_at_last_tag = self._bytes

    def _finish(self) -> list[DumpPage]:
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
            self._end_namespace(value.strip())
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

    def _end_namespace(self, name: str) -> None:
        try:
            self._namespaces.append((name, _number(self._attributes.get("key", ""))))
        except _FieldError as error:
            self._fail(f"{error}.")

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
        if self._chosen:
            self._site = replace(self._site, chosen=frozenset(map(self._key_of, self._chosen)))
            self._chosen = ()
        try:
            self._pages.append(self._page(self._fields["page"], self._newest))
        except _FieldError as error:
            self._log.skip(self._place(), str(error))
        self._fields["page"], self._newest = {}, {}

    def _key_of(self, namespace: str | int) -> int:
        """Only what a user typed is checked. A dump that lists no namespaces may have any."""
        if isinstance(namespace, int):
            return namespace
        name = namespace.replace("_", " ").strip(": ").lower()
        key = int(name) if name.isdecimal() else titles_of(self._site).namespaces.get(name, -1)
        listed = {key: name for name, key in self._site.namespaces if key >= 0}
        if key < 0 or (listed and key not in listed):
            names = ", ".join(f"{name} ({key})" for key, name in listed.items() if name)
            choices = f"It has: {names}." if names else "It lists none, so give the number."
            raise InputError(f"{self._path} has no namespace {namespace!r}. {choices}")
        return key

    def _page(self, fields: dict[str, str], revision: dict[str, str]) -> DumpPage:
        if not (title := fields.get("title", "")):
            raise _FieldError("a page has no title")
        if len(title) > 2 * MAX_NAME:
            raise _FieldError(f"the title is longer than the limit of {2 * MAX_NAME} characters")
        if _FAULT in revision:
            raise _FieldError(revision[_FAULT])
        # Before schema 0.5, only the title's prefix tells the namespace.
        key = _number(fields["ns"]) if "ns" in fields else titles_of(self._site).split(title)[0]
        return DumpPage(
            site=self._site,
            title=title,
            namespace=key,
            id=_number(fields["id"]) if fields.get("id") else None,
            timestamp=revision.get("timestamp", ""),
            redirect=_redirect_target(fields, revision.get("text", "")),
            text=revision.get("text", ""),
            model=revision.get("model") or WIKITEXT,
        )

    def _refuse_stubs(self, enough: int) -> None:
        if self._stubs >= enough and not self._has_text:
            raise InputError(
                f"{self._path} is a stub dump: it lists pages but holds no page text. "
                "Use the dump named ...-pages-articles.xml.bz2 instead."
            )

    def _refuse_doctype(self, name: str, *_: object) -> None:
        self._fail(f"this is not a wiki dump: it declares <!DOCTYPE {name}>. {_RIGHT_DUMP}")

    def _fail(self, cause: str) -> NoReturn:
        raise InputError(f"{self._path}, {self._place()}: {cause}")

    def _place(self) -> str:
        title = self._fields["page"].get("title")
        page = f", page {title[:100]!r}" if title else ""
        return f"line {self._parser.CurrentLineNumber}{page}"


def _number(text: str) -> int:
    if not (text.removeprefix("-").isdecimal() and len(text) < 19):
        raise _FieldError(f"{text[:40]!r} stands where an id or a namespace's number should")
    return int(text)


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
