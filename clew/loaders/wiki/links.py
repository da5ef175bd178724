"""Turns parsed pages into records once all titles are known, and stored records back into pages."""

import zlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import msgspec

from clew.loaders.wiki.draft import PREFERENCE
from clew.loaders.wiki.pages import Batch, PageHeader, ParsedPage, is_category
from clew.loaders.wiki.scripts import Scripts, scripts_of
from clew.loaders.wiki.site import CATEGORY_PREFIX, RELATIVE, subpage
from clew.loaders.wiki.wikitext import WikiLink
from clew.records import BOOKKEEPING, CONCEPT, Edge, Properties, Record

_Unlinked = list[tuple[int, WikiLink]]
"""Links to missing pages, each with the number of stored links that come before it."""

_Redirected = tuple[list[tuple[int, str, WikiLink]], list[str]]
"""What a page wrote where that is not its target's id, as with a redirect. Each link has its
position among the page's links and the page that it leads to; the categories are all of them."""

_OWN_PROPERTIES = (
    "_revised", "page_id", "hidden", "text", "_headings", "_references", "namespace", "role",
)  # fmt: skip


class LinkResolver:
    def __init__(self, headers: Callable[[], Iterable[PageHeader]], language: str) -> None:
        """The headers are read several times, so that each title is in memory only once."""
        self._headers = headers
        self._targets = {page.id: page.id for page in headers() if page.redirect is None}
        """For each title that leads somewhere, the id at the end of its redirects."""
        self._aliases: dict[str, list[str]] = defaultdict(list)
        """For each page, a line of `_redirects` for each title that leads to it."""
        self._categories_without_page: set[str] = set()
        self._dead_categories: set[str] = set()
        unresolved: dict[str, PageHeader] = {}
        for header in headers():
            if header.redirect in self._targets:
                self._add_redirect(header, header.redirect)
            elif header.redirect is not None:
                unresolved[header.id] = header
        ends = _ends({title: header.redirect or "" for title, header in unresolved.items()})
        for title, end in ends.items():
            self._add_redirect(unresolved[title], end)
        self._scripts = scripts_of(language)
        self._by_key = _by_key(self._targets, self._scripts) if self._scripts else {}

    def end_of(self, title: str) -> str:
        return self._targets.get(title) or self._in_other_script(title) or title

    def _in_other_script(self, title: str) -> str | None:
        if self._scripts is None:
            return None
        return next(filter(None, map(self._by_key.get, self._scripts.keys(title))), None)

    def _link_ends(self, entry: ParsedPage) -> list[str | None]:
        """The page that each link leads to. A page with the very title always comes first."""
        ends = [self._targets.get(link.target) for link in entry.links]
        for number, link in enumerate(entry.links):
            if ends[number] is None and (self._scripts or link.target[0] in "/."):
                title = link.target
                title = subpage(entry.id, title) if title.startswith(RELATIVE) else title
                ends[number] = self._targets.get(title) or self._in_other_script(title)
        return ends

    def _add_redirect(self, redirect: PageHeader, target: str) -> None:
        title = redirect.id
        if target in self._targets or is_category(target):
            end = self._targets[title] = self._targets.get(target, target)
            step = "" if redirect.redirect == end else redirect.redirect
            self._aliases[end].append(f"{title}|{redirect.timestamp}|{step}")
        elif is_category(title):
            self._dead_categories.add(title)

    def records(self, entries: Iterable[ParsedPage]) -> Iterator[Record]:
        for entry in entries:
            yield self._category(entry) if is_category(entry.id) else self._article(entry)
        for category in sorted(self._categories_without_page):
            yield self._category(ParsedPage(category, {}))
        for title, timestamp, target in self._headers():
            end = self._targets.get(title, "")
            if end not in self._targets and end not in self._categories_without_page:
                properties = {"title": title, "target": target, "_revised": timestamp}
                yield Record(f"#{title}", (BOOKKEEPING,), properties)  # No title holds a "#".

    def _article(self, entry: ParsedPage) -> Record:
        ends = self._link_ends(entry)
        properties = self._properties(entry, ends)
        links, unlinked = _resolved(entry, ends)
        if unlinked:
            properties["_unlinked"] = _packed(unlinked)
        edges = [
            Edge("LINKS_TO", target, _link_properties(link, rank, properties["text"]))
            for rank, (target, link) in enumerate(links.items(), 1)
        ]
        edges += self._memberships(entry, "IN_CATEGORY")
        return Record(entry.id, ("Article", CONCEPT), properties, edges)

    def _category(self, entry: ParsedPage) -> Record:
        properties = self._properties(entry, [])
        edges = self._memberships(entry, "SUBCATEGORY_OF")
        return Record(entry.id, ("Category", CONCEPT), properties, edges)

    def _properties(self, entry: ParsedPage, ends: list[str | None]) -> Properties:
        redirects = sorted(self._aliases.get(entry.id, ()))
        aliases = [line.rsplit("|", 2)[0].removeprefix(CATEGORY_PREFIX) for line in redirects]
        properties: Properties = {
            "name": entry.id.removeprefix(CATEGORY_PREFIX),
            "aliases": sorted(aliases),
        }
        # A redirect may get another target in a later part, and its links must then follow.
        if redirects:
            properties["_redirects"] = redirects
        if any(redirected := self._redirected(entry, ends)):
            properties["_redirected"] = _packed(redirected)
        return properties | entry.properties

    def _redirected(self, entry: ParsedPage, ends: list[str | None]) -> _Redirected:
        pairs = list(zip(ends, entry.links, strict=True))
        reached = {end for end, link in pairs if end and end != link.target != entry.id}
        links = [(end, link) for end, link in pairs if link.target != entry.id] if reached else []
        is_moved = any(self.end_of(c) != c or c in self._dead_categories for c in entry.categories)
        return (
            [(n, end, link) for n, (end, link) in enumerate(links) if end and end in reached],
            sorted({*entry.categories} - {entry.id}) if is_moved else [],
        )

    def _memberships(self, entry: ParsedPage, edge_type: str) -> list[Edge]:
        categories = set(map(self.end_of, entry.categories))
        categories = categories - self._dead_categories - {entry.id}
        self._categories_without_page.update(
            name for name in categories if name not in self._targets
        )
        return [Edge(edge_type, category) for category in sorted(categories)]


def _resolved(entry: ParsedPage, ends: list[str | None]) -> tuple[dict[str, WikiLink], _Unlinked]:
    links: dict[str, WikiLink] = {}
    unlinked: _Unlinked = []
    for target, link in zip(ends, entry.links, strict=True):
        if target is None:
            unlinked.append((len(links), link))
        elif known := links.get(target):
            best = min(known, link, key=lambda one: (PREFERENCE[one.context], one.offset))
            links[target] = msgspec.structs.replace(best, count=known.count + link.count)
        elif target != entry.id:
            links[target] = link
    return links, unlinked


def _by_key(targets: dict[str, str], scripts: Scripts) -> dict[str, str]:
    """Of two titles with one key, the surer counts, and then the first in order."""
    surest: dict[str, str] = {}
    others: dict[str, str] = {}
    for title in sorted(targets):
        first, *rest = scripts.keys(title)
        surest.setdefault(first, targets[title])
        for key in rest:
            others.setdefault(key, targets[title])
    return others | surest


def _ends(redirects: dict[str, str]) -> dict[str, str]:
    ends: dict[str, str] = {}
    for title in redirects:
        path = []
        while title in redirects and title not in ends:
            ends[title] = ""  # What a loop comes back to.
            path.append(title)
            title = redirects[title]
        ends.update(dict.fromkeys(path, ends.get(title, title)))
    return ends


def _link_properties(link: WikiLink, rank: int, text: str) -> Properties:
    properties = {
        "anchor": text[link.offset : link.offset + link.length],
        "rank": rank,
        "offset": link.offset,
        "count": link.count,
        "section": link.section,
        "context": link.context,
    }
    if link.field:
        properties["field"] = link.field
    return properties


def pages_of(records: Iterable[Record], is_kept: Callable[[str], bool]) -> Batch:
    """The pages that stored records were made from, as far as their titles are kept."""
    headers, entries = [], []
    for record in records:
        stored = record.properties
        if BOOKKEEPING in record.labels:
            headers.append(PageHeader(stored["title"], stored["_revised"], stored["target"]))
            continue
        headers += _stored_redirects(record)
        # A category without a page comes back if it is still used.
        if "_revised" in stored and is_kept(record.id):
            headers.append(PageHeader(record.id, stored["_revised"]))
            properties = {key: stored[key] for key in _OWN_PROPERTIES if key in stored}
            links, categories = _unpacked(stored.get("_redirected"), _Redirected) or ([], [])
            categories = categories or [e.target for e in record.edges if is_category(e.target)]
            entries.append(
                ParsedPage(record.id, properties, categories, _stored_links(record, links))
            )
    headers = [header for header in headers if is_kept(header.id)]
    return Batch(headers, msgspec.msgpack.encode(entries))


def _stored_redirects(record: Record) -> list[PageHeader]:
    """A line holds a title, its timestamp, and its target unless that is this page."""
    if lines := record.properties.get("_redirects"):
        rows = (line.rsplit("|", 2) for line in lines)
        return [PageHeader(title, timestamp, step or record.id) for title, timestamp, step in rows]
    # Format 1 has only the titles.
    prefix = CATEGORY_PREFIX if is_category(record.id) else ""
    return [
        PageHeader(prefix + alias, "", record.id) for alias in record.properties.get("aliases", ())
    ]


def _stored_links(record: Record, redirected: list[tuple[int, str, WikiLink]]) -> list[WikiLink]:
    ranked: list[tuple[float, WikiLink]] = []
    reached = {end for _, end, _ in redirected}
    for edge in record.edges:
        if edge.type == "LINKS_TO" and "offset" in edge.properties and edge.target not in reached:
            stored = edge.properties
            link = WikiLink(
                target=edge.target,
                offset=stored["offset"],
                length=len(stored["anchor"]),
                section=stored["section"],
                context=stored["context"],
                field=stored.get("field", ""),
                count=stored["count"],
            )
            ranked.append((stored["rank"], link))
    unlinked = _unpacked(record.properties.get("_unlinked"), _Unlinked) or ()
    ranked += [(before + 0.5, link) for before, link in unlinked]
    links = [link for _, link in sorted(ranked, key=lambda pair: pair[0])]
    for position, _, link in redirected:
        links.insert(position, link)
    return links


def _packed(value: object) -> bytes:
    return zlib.compress(msgspec.msgpack.encode(value), 1)


def _unpacked(packed: bytes | None, type_: Any) -> Any:
    return packed and msgspec.msgpack.decode(zlib.decompress(packed), type=type_)
