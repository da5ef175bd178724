"""Keeping each source's index in step with the database.

A saved index has a stamp: the last bookmark of the database at which it is known to be right.
"""

import logging
import shutil
import threading
import time
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from clew.analytics.arrays import digest
from clew.analytics.structure import Structure
from clew.cypher.bookmarks import same_history
from clew.cypher.database import Database
from clew.cypher.interpreter import rare_collections
from clew.cypher.reader import Reader
from clew.cypher.store import Source
from clew.errors import ClewError
from clew.index.cache import SavedModel, folder_name
from clew.index.kinds import features_of, kind_named
from clew.index.source import Pull, SourceIndex
from clew.progress import notice, stage

FOREGROUND_SECONDS = 4.0
"""A pull that took longer last time runs in the background, and answers say `stale` meanwhile."""


class Current(NamedTuple):
    source_index: SourceIndex
    stale: bool


class Indexes:
    """The indexes of one store."""

    def __init__(self, database: Database, folder: Path) -> None:
        self._database, self._folder = database, folder
        self._open: dict[str, SourceIndex] = {}
        self._threads: dict[str, threading.Thread] = {}
        self._lock = threading.Lock()

    def database_of(self, source: Source) -> Database:
        return self._database

    def up_to_date(self, source: Source, bookmark: str) -> SourceIndex:
        """However long the pull takes."""
        return self._opened(source, self._pull(source, bookmark))

    def as_loaded(self, source: Source, bookmark: str) -> SourceIndex:
        """It holds the source's last load, but perhaps not what was edited since."""
        pull, _ = self._last_pull(source, bookmark)
        if pull is None or pull.revision != _revision(source):
            pull = self._pull(source, bookmark)
        return self._opened(source, pull)

    def last_saved(self, source: Source) -> SourceIndex | None:
        """Whatever has become of the source since."""
        saved = self._saved(source.name)
        pull = saved.read(pointer, Pull) if (pointer := saved.pointer()) else None
        return self._index(source, pull) if pull else None

    def current(self, source: Source, bookmark: str) -> Current:
        """Up to date if that is quick; otherwise stale, while a thread pulls the source."""
        pull, is_current = self._last_pull(source, bookmark)
        is_ready = source.state == "ready"
        if pull is None or (is_ready and not is_current and pull.seconds <= FOREGROUND_SECONDS):
            pull, is_current = self._pull(source, bookmark), True
        elif is_ready and not is_current:
            self._pull_in_background(source, bookmark)
        return Current(self._opened(source, pull), stale=not (is_current and is_ready))

    def saved_at(self, source: Source, bookmark: str) -> SourceIndex | None:
        pull, is_current = self._last_pull(source, bookmark)
        return self._index(source, pull) if pull and is_current else None

    def save(
        self, source: Source, bookmark: str, structure: Structure, seconds: float
    ) -> SourceIndex:
        """Save what a pull at the bookmark would give, and would take so long for."""
        saved, stamp = self._saved(source.name), self._stamp(source, bookmark)
        ignoring = self._ignoring(source, structure)
        pull = saved.get(stamp, Pull, lambda: _as_pull(source, ignoring, seconds))
        return self._opened(source, pull)

    def restamp(self, source: Source, before: str, after: str) -> None:
        """Note that nothing which its pull holds has changed between two bookmarks."""
        self._saved(source.name).restamp(self._stamp(source, before), self._stamp(source, after))

    def discard(self, name: str) -> None:
        self.finish()
        self._open.pop(name, None)
        shutil.rmtree(self._folder_of(name), ignore_errors=True)

    def finish(self) -> None:
        """Wait for background pulls, so that even a short-lived process leaves a fresh index."""
        for name, thread in list(self._threads.items()):
            if thread.is_alive():
                with stage(f"Updating the index of {name}"):
                    thread.join()

    def _folder_of(self, name: str) -> Path:
        return self._folder / folder_name(name)

    def _saved(self, name: str) -> SavedModel:
        return SavedModel(self._folder_of(name) / "structure")

    def _stamp(self, source: Source, bookmark: str) -> str:
        return bookmark

    def _structure(self, source: Source) -> Structure:
        return self._ignoring(source, kind_named(source).pull(Reader(self._database, source)))

    def _ignoring(self, source: Source, structure: Structure) -> Structure:
        ignored = Reader(self._database, source).ignored_keys()
        return replace(structure, concepts=structure.concepts.ignoring(ignored))

    def _index(self, source: Source, pull: Pull) -> SourceIndex:
        reader, folder = Reader(self._database, source), self._folder_of(source.name)
        return SourceIndex(reader, features_of(source.kind), pull, folder)

    def _last_pull(self, source: Source, bookmark: str) -> tuple[Pull | None, bool]:
        """The saved pull, and whether it is current.

        One that may be of a store that has been replaced is no basis for a stale answer.
        """
        saved, stamp = self._saved(source.name), self._stamp(source, bookmark)
        pointer = saved.pointer()
        if pointer and same_history(pointer.stamp, stamp):
            pull = saved.read(pointer, Pull)
            if pull and pull.kind == source.kind:
                return pull, pointer.stamp == stamp
        return None, False

    def _opened(self, source: Source, pull: Pull) -> SourceIndex:
        """The index that is open already, with its models, if the pull found nothing new."""
        new = self._index(source, pull)
        with self._lock:
            if source.name not in self._open or self._open[source.name].stamp != new.stamp:
                self._open[source.name] = new
            return self._open[source.name]

    def _pull(self, source: Source, bookmark: str) -> Pull:
        def build() -> Pull:
            started = time.monotonic()
            with stage(f"Indexing {source.name}"), rare_collections():
                structure = self._structure(source)
            return _as_pull(source, structure, time.monotonic() - started)

        return self._saved(source.name).get(self._stamp(source, bookmark), Pull, build)

    def _pull_in_background(self, source: Source, bookmark: str) -> None:
        def pull() -> None:
            try:
                self._pull(source, bookmark)
            except (ClewError, OSError) as error:
                logging.getLogger("clew").warning("Indexing %s failed: %s", source.name, error)

        with self._lock:
            if source.name not in self._threads or not self._threads[source.name].is_alive():
                notice(f"The database has changed; the index of {source.name} is being updated.")
                self._threads[source.name] = threading.Thread(target=pull)
                self._threads[source.name].start()


def _as_pull(source: Source, structure: Structure, seconds: float) -> Pull:
    digests = digest(structure), digest(structure.concepts.keys)
    return Pull(structure, source.kind, _revision(source), *digests, seconds)


def _revision(source: Source) -> str:
    """With the state, so that models built halfway through a load do not outlast it."""
    return f"{source.revision} {source.state}"
