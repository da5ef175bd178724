"""Reads a wiki in two passes: parse every page onto disk, then resolve the links."""

from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from clew.errors import InputError, advice
from clew.identity import Identity
from clew.ledger import digest
from clew.loaders.folders import ListedFile, files_to_read, walk
from clew.loaders.wiki.content import read_pages
from clew.loaders.wiki.dump import DumpPage
from clew.loaders.wiki.links import LinkResolver, pages_of
from clew.loaders.wiki.pages import Batch, PageHeader, Spill, id_of, parse_pages
from clew.loaders.wiki.recognition import is_dump
from clew.loaders.wiki.selection import Selection
from clew.loaders.wiki.site import SiteInfo, titles_of
from clew.parallel import Workers
from clew.progress import notice
from clew.reading import Reading
from clew.records import BOOKKEEPING, Record

if TYPE_CHECKING:
    from clew.loaders.wiki.downloads import Release

_JOB_CHARACTERS = 1 << 20
_PAGE_OVERHEAD = 200
# Up to this many jobs are done in less time than worker processes take to start.
_FEW_JOBS = 10
_STORED_BATCH = 200
_NAMESPACES = "namespaces"


class WikiIdentity(Identity):
    derived = frozenset(("name", "page_id", "namespace", "role", "hidden"))
    edges_come_from_text = True


@dataclass(frozen=True)
class WikiLoader:
    """Loads MediaWiki XML dumps. Several files are parts of one wiki."""

    files: Sequence[Path]
    workers: Workers = field(default_factory=Workers)
    selection: Selection = field(default_factory=Selection)
    release: "Release | None" = None
    """A published dump, which is downloaded and read instead of `files`."""
    namespaces: Sequence[str] = ()
    """Names or numbers of further namespaces whose pages are articles."""

    kind = "wiki"
    identity = WikiIdentity()

    @property
    def other_inputs(self) -> Sequence[str]:
        """All dumps of one wiki are one input."""
        return [self.release.wiki] if self.release else []

    def members(self, folder: Path) -> list[Path]:
        return list(filter(is_dump, walk(folder)))

    def read(self, reading: Reading) -> Generator[Record, None, None]:
        ledger = reading.ledger
        ledger.track(lambda: _stored_digests(reading))
        with (reading.scratch / "wiki-pages").open("w+b") as file:
            spill, kept, untraced = Spill(file), set[str](), list[PageHeader]()
            site = self._parse(reading, spill)
            ledger.settle()
            if not ledger.is_full_load:
                for batch in _stored_batches(reading, lambda title: ledger.keeps(_digest(title))):
                    spill.add(batch, is_stored=True)
                    untraced += [h for h in batch.headers if h.redirect and not h.timestamp]
                    if self.selection.categories:
                        kept.update(header.id for header in batch.headers)
            if not spill.size:
                names = ", ".join(map(str, self.other_inputs or self.files))
                omissions = [omission for log in reading.logs for omission in log.omissions]
                left_out = "".join(f" Left out: {omission}." for omission in omissions[:3])
                raise InputError(f"There are no articles or categories in {names}.{left_out}")
            language = reading.details.get("language", "")
            if self.selection.categories:
                chosen = self.selection.pages_in_categories(spill, titles_of(site), language)
                yield from _records_of(chosen | kept, spill, language)
            else:
                resolver = LinkResolver(spill.headers, language)
                _report_moved(untraced, resolver)
                yield from resolver.records(spill.entries("Linking pages"))
        yield from ledger.records()

    def _parse(self, reading: Reading, spill: Spill) -> SiteInfo:
        sites: list[SiteInfo] = []
        with closing(self._pages(reading, sites)) as pages:
            jobs = _in_jobs(self.selection.pages_to_read(pages))
            for batch in self.workers.map(parse_pages, jobs, few=_FEW_JOBS):
                spill.add(batch)
        for site in reversed(sites):
            reading.details.update(site.details())
        if chosen := sorted({key for site in sites for key in site.chosen}):
            for path in reading.inputs.named:
                reading.inputs.remember(path, {_NAMESPACES: chosen})
        if self.release:
            reading.details["dump"] = self.release.day.isoformat()
        return sites[0] if sites else SiteInfo()

    def _pages(self, reading: Reading, sites: list[SiteInfo]) -> Generator[DumpPage, None, None]:
        """Notes each file's site in `sites`, and its pages in the ledger."""
        inputs, release = reading.inputs, self.release
        files = files_to_read(self.files, reading, is_dump, "a wiki dump")
        is_noting = bool(inputs.folders) or reading.ledger.is_needed(inputs.named)
        is_part = bool(self.selection.limit or self.selection.categories)
        # Links cross between the files of a wiki, so what was chosen for one holds for all.
        earlier = (key for own in inputs.options.values() for key in own.get(_NAMESPACES, ()))
        namespaces = [*map(str, self.namespaces), *earlier]
        for file in self._downloaded(release) if release else files:
            note = reading.ledger.noting(file.input, is_part=is_part) if is_noting else None
            with closing(read_pages(file.path, reading.log(file.name), namespaces)) as pages:
                for number, page in enumerate(pages):
                    if number == 0:
                        sites.append(page.site)
                        _check_one_wiki(file.path, sites, reading)
                    if note:
                        note(_digest(id_of(page, titles_of(page.site))))
                    yield page

    def _downloaded(self, release: "Release") -> Iterator[ListedFile]:
        # The HTTP client would slow the start of a load from files.
        from clew.loaders.wiki.downloads import fetch

        one_by_one = [[part] for part in release.parts]
        for parts in one_by_one if self.selection.stops_early else [release.parts]:
            yield from (ListedFile(path, release.wiki, path.name) for path in fetch(release, parts))


def _check_one_wiki(path: Path, sites: Sequence[SiteInfo], reading: Reading) -> None:
    """Pages of two wikis that share a title would replace each other, and mix their links."""
    databases = [site.database for site in sites]
    # A source stores its wiki's address, and not the name of its database.
    staying = {} if reading.ledger.is_full_load else reading.details
    addresses = (details.get("url_prefix", "") for details in (staying, sites[-1].details()))
    hosts = [address and address.split("/")[2] for address in addresses]
    for *earlier, own in (databases, hosts):
        if own and (other := next(filter(None, earlier), own)) != own:
            raise InputError(
                f"{path} is from {own}, not {other}. Load each wiki as a source of its own; "
                "chains cross between sources."
            )


def _records_of(chosen: set[str], spill: Spill, language: str) -> Iterator[Record]:
    """The chosen pages. Redirects to the rest of the wiki leave no trace."""

    def headers() -> Iterator[PageHeader]:
        return (h for h in spill.headers() if h.redirect is not None or h.id in chosen)

    entries = (entry for entry in spill.entries("Linking pages") if entry.id in chosen)
    for record in LinkResolver(headers, language).records(entries):
        if BOOKKEEPING not in record.labels or record.properties["title"] in chosen:
            yield record


def _in_jobs(pages: Iterable[DumpPage]) -> Iterator[list[DumpPage]]:
    job: list[DumpPage] = []
    size = 0
    for page in pages:
        if job and (size >= _JOB_CHARACTERS or page.site is not job[0].site):
            yield job
            job, size = [], 0
        job.append(page)
        size += len(page.text) + _PAGE_OVERHEAD
    if job:
        yield job


def _stored_batches(reading: Reading, is_kept: Callable[[str], bool]) -> Iterator[Batch]:
    records = reading.stored.records()
    while batch := list(islice(records, _STORED_BATCH)):
        yield pages_of(batch, is_kept)


def _stored_digests(reading: Reading) -> Iterator[int]:
    for batch in _stored_batches(reading, lambda title: True):
        yield from (_digest(header.id) for header in batch.headers)


def _digest(title: str) -> int:
    return digest(title.encode())


def _report_moved(redirects: Iterable[PageHeader], resolver: LinkResolver) -> None:
    """Format 1 did not record which links lead through a redirect."""
    moved = [h.id for h in redirects if resolver.end_of(h.id) != resolver.end_of(h.redirect or "")]
    if moved:
        notice(
            f"Redirects that have a new target: {len(moved):,}, such as {moved[0]}."
            + advice(" To move the stored links too, load the whole wiki once with {replace}.")
        )
