"""The file in which a source of documents keeps its last extraction, and whether that holds."""

import json
import shutil
from contextlib import suppress
from functools import cache
from importlib.resources import files
from pathlib import Path

from xxhash import xxh3_64_intdigest

from clew.index.cache import folder_name


class ExtractionFile:
    """Like an index, it is a cache, and has a stamp: a bookmark at which the store matched it."""

    def __init__(self, home: Path, source: str) -> None:
        self._folder = home / "indexes" / "extractions" / folder_name(source)
        self.path, self._seal = self._folder / "extraction.db", self._folder / "seal"

    def stamp(self) -> str | None:
        """None if it is missing, was touched since it was sealed, or is of other code."""
        with suppress(OSError, ValueError, TypeError):
            state, stamp = json.loads(self._seal.read_bytes())
            return str(stamp) if state == self._state() else None
        return None

    def seal(self, stamp: str) -> None:
        """Note that it is complete. An empty stamp matches no bookmark."""
        with suppress(OSError):
            self._seal.write_text(json.dumps([self._state(), stamp]), encoding="utf-8")

    def restamp(self, before: str, after: str) -> None:
        if self.stamp() == before:
            self.seal(after)

    def unseal(self) -> None:
        """Before a change. A file's time may be too coarse to show one."""
        self._seal.unlink(missing_ok=True)

    def discard(self) -> None:
        shutil.rmtree(self._folder, ignore_errors=True)

    def _state(self) -> list[int]:
        status = self.path.stat()
        return [status.st_size, status.st_mtime_ns, _version_of_code()]


@cache
def _version_of_code() -> int:
    """A hash of what the extraction rests on."""
    package = Path(str(files("clew")))
    paths = [*package.glob("analytics/**/*.py"), *package.glob("ingest/documents/*.py")]
    return xxh3_64_intdigest(b"".join(path.read_bytes() for path in sorted(paths)))
