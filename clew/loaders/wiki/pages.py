"""Parsed pages, which worker processes make and which wait on disk until all titles are known."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import compress
from typing import BinaryIO, NamedTuple

import msgspec
import numpy as np
import xxhash

from clew.loaders.wiki.dump import DumpPage
from clew.loaders.wiki.markup import decode_entities
from clew.loaders.wiki.namespaces import ARTICLE, CATEGORY
from clew.loaders.wiki.roles import is_hidden_category, role_of
from clew.loaders.wiki.site import CATEGORY_PREFIX, Titles, titles_of
from clew.loaders.wiki.wikitext import WikiLink, parse
from clew.progress import stage
from clew.records import Properties

_CATEGORY_REDIRECT = re.compile(
    r"\{\{\s*category redirect\s*\|(?:\s*1\s*=)?\s*+:?(?:category:)?([^{}|]+)", re.IGNORECASE
)

_VERSION = np.dtype([("page", "S16"), ("timestamp", "S20"), ("is_new", "u1")])


class ParsedPage(msgspec.Struct, array_like=True, gc=False):
    """An article or a category whose links still name their targets as the page wrote them."""

    id: str
    properties: Properties
    categories: Sequence[str] = ()
    links: Sequence[WikiLink] = ()


class PageHeader(NamedTuple):
    """What links to a page need to know about it."""

    id: str
    timestamp: str
    redirect: str | None = None
    """The id that it leads to; "" if that is neither an article nor a category."""


class Batch(NamedTuple):
    headers: list[PageHeader]
    entries: bytes
    """A `ParsedPage` for each header that is no redirect."""


def parse_pages(pages: list[DumpPage]) -> Batch:
    """The pages come from one dump."""
    titles = titles_of(pages[0].site)
    headers, entries = [], []
    for page in pages:
        page_id = id_of(page, titles)
        target = _redirect_target(page)
        if target is None:
            entries.append(_entry(page_id, page, titles))
        else:
            target = titles.record_id(target)
            if is_category(target) != is_category(page_id):
                target = ""
        headers.append(PageHeader(page_id, page.timestamp, target))
    return Batch(headers, msgspec.msgpack.encode(entries))


def is_category(record_id: str) -> bool:
    return record_id.startswith(CATEGORY_PREFIX)


def id_of(page: DumpPage, titles: Titles) -> str:
    title = page.title
    if page.namespace != CATEGORY:
        return titles.article(title) or title
    title = CATEGORY_PREFIX + (title.partition(":")[2] or title)
    return titles.record_id(title) or title


def _redirect_target(page: DumpPage) -> str | None:
    if page.redirect is not None:
        return decode_entities(page.redirect)
    if page.namespace == CATEGORY and (found := _CATEGORY_REDIRECT.search(page.text)):
        return CATEGORY_PREFIX + found[1]
    return None


def _entry(record_id: str, page: DumpPage, titles: Titles) -> ParsedPage:
    parsed = parse(page.text, page.title, titles)
    properties: Properties = {"_revised": page.timestamp}
    if page.id is not None:
        properties["page_id"] = page.id
    if is_category(record_id):
        if is_hidden_category(parsed.templates, parsed.categories):
            properties["hidden"] = True
        return ParsedPage(record_id, properties, parsed.categories)
    properties["text"] = parsed.text
    layout = {"_headings": parsed.headings, "_references": parsed.references}
    properties |= {name: value for name, value in layout.items() if value}
    name = record_id
    if page.namespace != ARTICLE and ":" in record_id:
        properties["namespace"], _, name = record_id.partition(":")
    if role := role_of(name, parsed.templates):
        properties["role"] = role
    return ParsedPage(record_id, properties, parsed.categories, parsed.links)


class _Block(NamedTuple):
    pages: slice
    start: int
    headers_size: int
    entries_size: int


class Spill:
    """Add all batches, then read. Of a page that came twice, only the newest is read back."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self._blocks: list[_Block] = []
        self._versions = bytearray()
        self.size = 0

    def add(self, batch: Batch, *, is_stored: bool = False) -> None:
        """A stored page gives way to a new one with the same timestamp."""
        versions = [
            (xxhash.xxh3_128_digest(header.id.encode()), header.timestamp.encode(), not is_stored)
            for header in batch.headers
        ]
        self._versions += np.array(versions, _VERSION).tobytes()
        pages, start = slice(self.size, self.size + len(versions)), self._file.tell()
        headers_size = self._file.write(msgspec.msgpack.encode(batch.headers))
        self._blocks.append(_Block(pages, start, headers_size, self._file.write(batch.entries)))
        self.size = pages.stop

    def headers(self) -> Iterator[PageHeader]:
        for block in self._blocks:
            yield from compress(self._headers(block), self._is_newest[block.pages])

    def entries(self, title: str) -> Iterator[ParsedPage]:
        with stage(title, self.size) as advance:
            for block in self._blocks:
                pages = zip(self._headers(block), self._is_newest[block.pages], strict=True)
                wanted = [is_newest for header, is_newest in pages if header.redirect is None]
                data = self._file.read(block.entries_size)
                yield from compress(msgspec.msgpack.decode(data, type=list[ParsedPage]), wanted)
                advance(block.pages.stop - block.pages.start)

    def _headers(self, block: _Block) -> list[PageHeader]:
        self._file.seek(block.start)
        return msgspec.msgpack.decode(self._file.read(block.headers_size), type=list[PageHeader])

    @cached_property
    def _is_newest(self) -> bytes:
        versions, self._versions = np.frombuffer(self._versions, _VERSION), bytearray()
        # The sort is stable, so of two with one timestamp the later one wins.
        order = np.argsort(versions.view(f"S{_VERSION.itemsize}"), kind="stable")
        pages = versions["page"][order]
        is_newest = np.ones(self.size, bool)
        is_newest[order[:-1]] = pages[:-1] != pages[1:]
        return is_newest.tobytes()
