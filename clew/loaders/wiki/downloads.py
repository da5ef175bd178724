"""Finds the latest complete dump of a wiki on a mirror, and keeps it in the cache folder."""

import hashlib
import re
import shutil
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import date, timedelta
from pathlib import Path

import msgspec

from clew.downloading import UnreachableError
from clew.errors import ClewError, InputError
from clew.folders import cache_folder
from clew.loaders.wiki.mirror import Mirror, RefusedError
from clew.locks import held
from clew.progress import notice, stage

_EXPORTS = "other/mediawiki_content_current"
_DATED_LINK = re.compile(r"""href=["']?(?:[^"'\s>]*/)?(2\d{3})-?([01]\d)-?([0-3]\d)/?["'\s>]""")
# The first is unpacked on all cores. Both list a large wiki's parts, and a small one's only file.
_JOBS = ("articlesmultistreamdump", "articlesdump")
_PAGES = re.compile(r"\w[\w-]*\.xml(-p\d+p\d+)?\.bz2", re.ASCII)
_SUM_LINE = re.compile(r"^([0-9a-f]{64})\s+\*?(?:\./)?(\S+)", re.MULTILINE)
_MISSED_RUN = timedelta(days=45)

_MANIFEST = "release.json"
_SPARE_BYTES = 100_000_000


class Part(msgspec.Struct, frozen=True):
    name: str
    size: int
    checksum: str


class Release(msgspec.Struct, frozen=True):
    wiki: str
    day: date
    folder: str
    """On the mirror."""
    algorithm: str
    parts: tuple[Part, ...]


class _File(msgspec.Struct):
    size: int = 0
    sha1: str = ""


class _Job(msgspec.Struct):
    status: str = ""
    files: dict[str, _File] = {}


class _Status(msgspec.Struct):
    jobs: dict[str, _Job]


def latest_release(mirror: Mirror, wiki: str) -> Release:
    """Wikimedia is replacing its dumps with content exports, which hold every namespace and so
    are larger. They are taken once the dumps have stopped."""
    search = _ReleaseFinder(mirror, wiki)
    dump = search.latest_dump()
    if dump and dump.day + _MISSED_RUN >= date.today():
        return dump
    try:
        release = search.latest_export(after=dump.day + _MISSED_RUN if dump else date.min) or dump
    except UnreachableError:
        if dump is None:
            raise
        notice(f"{mirror.host} fails to list its content exports. Using the dump of {dump.day}.")
        return dump
    if release:
        return release
    if search.refusals:
        raise search.refusals[0]
    if search.knows_wiki:
        raise ClewError(f"{mirror.host} has no complete dump of {wiki} yet. Try again later.")
    raise InputError(
        f"There is no file {wiki}, and {mirror.host} has no wiki of that name. "
        "Names look like simplewiki, dewiki or enwikivoyage."
    )


class _ReleaseFinder:
    """Wikimedia keeps `other/` among the wikis' folders. Some mirrors keep those in `dumps/`, with
    `other/` beside it."""

    def __init__(self, mirror: Mirror, wiki: str) -> None:
        self._mirror = mirror
        self._wiki = wiki
        self.knows_wiki = False
        self.refusals: list[RefusedError] = []
        """They matter only if nothing is found: some mirrors answer 403 for what they lack."""

    def latest_dump(self) -> Release | None:
        folder, days = self._dated([self._wiki, f"dumps/{self._wiki}"])
        return self._first(_dump, [(f"{folder}/{day:%Y%m%d}", day) for day in days])

    def latest_export(self, after: date) -> Release | None:
        folders = [f"{_EXPORTS}/{self._wiki}"]
        if self._mirror.folder_name == "dumps":
            folders.append(f"../{folders[0]}")
        folder, days = self._dated(folders)
        newer = [(f"{folder}/{day}/xml/bzip2", day) for day in days if day > after]
        return self._first(_export, newer)

    def _dated(self, folders: list[str]) -> tuple[str, list[date]]:
        """The first of the folders that lists any days, and those days from the latest."""
        for folder in folders:
            with self._noting_refusal():
                if found := _DATED_LINK.findall(self._mirror.text(f"{folder}/")):
                    self.knows_wiki = True
                    return folder, sorted({date(*map(int, day)) for day in found}, reverse=True)
        return "", []

    def _first(
        self, read: Callable[[Mirror, str, str, date], Release | None], runs: list[tuple[str, date]]
    ) -> Release | None:
        for folder, day in runs:
            with self._noting_refusal():
                if release := read(self._mirror, self._wiki, folder, day):
                    return release
        return None

    @contextmanager
    def _noting_refusal(self) -> Iterator[None]:
        try:
            yield
        except RefusedError as error:
            self.refusals.append(error)


def _dump(mirror: Mirror, wiki: str, folder: str, day: date) -> Release | None:
    try:
        jobs = msgspec.json.decode(mirror.text(f"{folder}/dumpstatus.json"), type=_Status).jobs
    except msgspec.DecodeError:  # It is missing, or the mirror is still copying it.
        return None
    for job in (jobs[name] for name in _JOBS if name in jobs):
        files = job.files
        parts = [Part(name, files[name].size, files[name].sha1) for name in _page_files(files)]
        # Checksums appear some time after their files.
        if job.status == "done" and parts and all(part.size and part.checksum for part in parts):
            return Release(wiki, day, folder, "sha1", tuple(parts))
    return None


def _export(mirror: Mirror, wiki: str, folder: str, day: date) -> Release | None:
    sums = {name: sum_ for sum_, name in _SUM_LINE.findall(mirror.text(f"{folder}/SHA256SUMS"))}
    parts = [Part(name, mirror.size(f"{folder}/{name}"), sums[name]) for name in _page_files(sums)]
    return Release(wiki, day, folder, "sha256", tuple(parts)) if parts else None


def _page_files(names: Iterable[str]) -> list[str]:
    """Without the multistream indexes, and in order of page id."""
    return sorted(
        filter(_PAGES.fullmatch, names), key=lambda name: list(map(int, re.findall(r"\d+", name)))
    )


def find_release(wiki: str, stops_early: bool = False) -> Release:
    """The mirror's latest, or a cached one if the mirror is out of reach."""
    mirror = Mirror()
    try:
        with stage(f"Looking for the latest dump of {wiki} at {mirror.host}"):
            return latest_release(mirror, wiki)
    except (UnreachableError, RefusedError):
        if (release := _cached_release(wiki, stops_early)) is None:
            raise
        notice(f"{mirror.host} is out of reach. Using the cached dump of {release.day}.")
        return release


def _cached_release(wiki: str, stops_early: bool) -> Release | None:
    """The latest complete one or, for a load that stops early, the latest with its first part."""
    releases = _cached_releases(wiki)
    complete = [release for release in releases if _is_complete(release)]
    begun = [release for release in releases if not _missing(release, release.parts[:1])]
    return next(iter(begun if stops_early else complete + begun), None)


def _cached_releases(wiki: str) -> list[Release]:
    """The latest first."""
    releases = []
    for manifest in sorted((_dumps_folder() / wiki).glob(f"*/{_MANIFEST}"), reverse=True):
        with suppress(msgspec.DecodeError):
            releases.append(msgspec.json.decode(manifest.read_bytes(), type=Release))
    return releases


def fetch(release: Release, parts: Sequence[Part]) -> list[Path]:
    """A file gets its name only after its checksum has been checked."""
    folder = _folder(release)
    try:
        if _missing(release, parts):
            folder.mkdir(parents=True, exist_ok=True)
            # One of any wiki, because Wikimedia limits the connections from one address.
            with held(_dumps_folder() / "download.lock", "Another dump is being downloaded."):
                (folder / _MANIFEST).write_bytes(msgspec.json.encode(release))
                _download(release, _missing(release, parts))
                _remove_older(release)
    except OSError as error:
        raise ClewError(f"Cannot write to {folder}: {error.strerror or error}.") from error
    return [folder / part.name for part in parts]


def _remove_older(release: Release) -> None:
    """The latest complete dump stays, since a part of a newer one cannot replace it."""
    complete = [_folder(each) for each in _cached_releases(release.wiki) if _is_complete(each)]
    folder = _folder(release)
    for other in folder.parent.iterdir():
        if other.name < folder.name and other not in complete[:1]:
            shutil.rmtree(other, ignore_errors=True)


def _download(release: Release, parts: Sequence[Part]) -> None:
    mirror, folder = Mirror(), _folder(release)
    partials = {part: folder / f"{part.name}.partial" for part in parts}
    _check_room(folder, sum(part.size - _size(path) for part, path in partials.items()))
    total = sum(part.size for part in parts)
    title = f"Downloading {release.wiki} of {release.day} ({_in_units(total)})"
    with stage(title, total) as advance:
        for part, partial in partials.items():
            mirror.download(f"{release.folder}/{part.name}", partial, part.size, advance)
            with stage(f"Checking {part.name}"), partial.open("rb") as file:
                checksum = hashlib.file_digest(file, release.algorithm).hexdigest()
            if checksum != part.checksum:
                partial.unlink()
                raise ClewError(
                    f"{part.name} from {mirror.host} does not match its published checksum, and "
                    "has been deleted. Try again, or name another mirror in CLEW_DUMPS."
                )
            partial.replace(folder / part.name)


def _check_room(folder: Path, needed: int) -> None:
    free = shutil.disk_usage(folder).free
    if free < needed + _SPARE_BYTES:
        raise ClewError(
            f"The download needs {_in_units(needed + _SPARE_BYTES)}, but {folder} has only "
            f"{_in_units(free)} free. Make room, or set CLEW_CACHE to a folder on a larger disk."
        )


def _dumps_folder() -> Path:
    return cache_folder() / "dumps"


def _folder(release: Release) -> Path:
    return _dumps_folder() / release.wiki / release.day.isoformat()


def _is_complete(release: Release) -> bool:
    return not _missing(release, release.parts)


def _missing(release: Release, parts: Sequence[Part]) -> list[Part]:
    return [part for part in parts if _size(_folder(release) / part.name) != part.size]


def _size(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0


def _in_units(size: int) -> str:
    return f"{size / 1e9:,.1f} GB" if size >= 1e9 else f"{size / 1e6:.1f} MB"
