"""Fetch the jars that make up Neo4j into the cache, and check them by their sums."""

import hashlib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock

from clew.errors import ServerError
from clew.folders import cache_folder
from clew.progress import Advance, stage

VERSION = "5.26.30"
LISTING = Path(__file__).with_name("jars.txt")


class Jar(NamedTuple):
    sha256: str
    size: int
    path: str  # within a Maven repository

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2]


def listed_jars(listing: Path | None = None) -> list[Jar]:
    rows = map(str.split, (listing or LISTING).read_text(encoding="ascii").splitlines())
    return [Jar(sha256, int(size), path) for sha256, size, path in rows]


def ensure_jars(version: str = VERSION, listing: Path | None = None) -> Path:
    """The folder that holds every listed jar, each checked against its sum."""
    folder = cache_folder() / f"neo4j-{version}"
    jars = listed_jars(listing)
    if _missing(jars, folder):
        folder.mkdir(parents=True, exist_ok=True)
        size = sum(jar.size for jar in jars)
        title = f"Fetching Neo4j {version} ({size / 1e6:.0f} MB, once)"
        with stage(title, size) as advance, FileLock(folder / "fetch.lock"):
            for partial in folder.glob("tmp*"):  # left by a download that was killed
                partial.unlink()
            # Another home may have fetched them while this one waited for the lock.
            missing = _missing(jars, folder)
            advance(size - sum(jar.size for jar in missing))
            _fetch(missing, folder, advance)
    return folder


def _missing(jars: list[Jar], folder: Path) -> list[Jar]:
    """The jars that are missing or damaged."""
    with ThreadPoolExecutor() as pool:
        sums = pool.map(_sha256, (folder / jar.name for jar in jars))
        return [jar for jar, found in zip(jars, sums, strict=True) if found != jar.sha256]


def _sha256(path: Path) -> str | None:
    if not path.is_file():
        return None
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _fetch(jars: list[Jar], folder: Path, advance: Advance) -> None:
    # The HTTP client would slow the start of every command.
    from clew.cypher.server import maven

    by_path = {jar.path: jar for jar in jars}

    def keep(path: str, content: bytes) -> None:
        jar = by_path[path]
        if hashlib.sha256(content).hexdigest() != jar.sha256:
            raise ServerError(
                f"Cannot fetch {jar.name}: it has the wrong SHA-256 sum. {maven.ADVICE}"
            )
        (folder / "tmp").write_bytes(content)
        (folder / "tmp").replace(folder / jar.name)
        advance(jar.size)

    maven.fetch(by_path, keep)
