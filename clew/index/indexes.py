"""Keeping each source's index in step with the database.

A saved index has a stamp: the last bookmark of the database at which it is known to be right.
"""

import logging
import shutil
import threading
import time
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from clew.analytics.arrays import digest
from clew.cypher.alignments import links_across_sources
from clew.cypher.batches import rare_collections
from clew.cypher.database import Database, same_history, transactions_between
from clew.cypher.reader import Reader
from clew.cypher.store import Source
from clew.cypher.writes import Writes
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
        self.joint_folder = folder / "networks"
        """For what is computed from several sources together."""
        self._database, self._folder = database, folder
        self._open: dict[str, SourceIndex] = {}
        self._threads: dict[str, threading.Thread] = {}
        self._lock = threading.Lock()

    def up_to_date(self, source: Source, bookmark: str) -> SourceIndex:
        """However long the pull takes."""
        return self._opened(source, self._pull(source, bookmark))

    def as_loaded(self, source: Source, bookmark: str) -> SourceIndex:
        """It holds the source's last load, but perhaps not what was edited since."""
        pull, _ = self._last_pull(source, bookmark)
        if pull is None or pull.revision != _revision(source):
            pull = self._pull(source, bookmark)
        return self._opened(source, pull)

    def current(self, source: Source, bookmark: str) -> Current:
        """Up to date if that is quick; otherwise stale, while a thread pulls the source."""
        pull, is_current = self._last_pull(source, bookmark)
        is_ready = source.state == "ready"
        if pull is None or (is_ready and not is_current and pull.seconds <= FOREGROUND_SECONDS):
            pull, is_current = self._pull(source, bookmark), True
        elif is_ready and not is_current:
            self._pull_in_background(source, bookmark)
        return Current(self._opened(source, pull), stale=not (is_current and is_ready))

    @contextmanager
    def kept_current(self, names: Collection[str]) -> Iterator[Writes]:
        """For writes to other sources than these, whose indexes then need no pull.

        That holds only if no other client has committed meanwhile, and only for a source whose
        links to the others are as they were.
        """
        before = self._database.bookmark()
        links = links_across_sources(self._database)
        yield (writes := Writes(self._database, is_counted=True))
        after = self._database.bookmark()
        are_all_ours = after != before and transactions_between(before, after) == writes.commits
        if are_all_ours and not writes.affects_all_sources:
            new_links = links_across_sources(self._database)
            for name in names:
                if new_links.get(name) == links.get(name):
                    self._saved(name).restamp(before, after)

    def discard(self, name: str) -> None:
        self.finish()
        self._open.pop(name, None)
        for folder in (self._folder_of(name), self.joint_folder):
            shutil.rmtree(folder, ignore_errors=True)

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

    def _reader(self, source: Source) -> Reader:
        return Reader(self._database, source)

    def _last_pull(self, source: Source, bookmark: str) -> tuple[Pull | None, bool]:
        """The saved pull, and whether it is current.

        One that may be of a store that has been replaced is no basis for a stale answer.
        """
        saved = self._saved(source.name)
        pointer = saved.pointer()
        if pointer and same_history(pointer.stamp, bookmark):
            pull = saved.read(pointer, Pull)
            if pull and pull.kind == source.kind:
                return pull, pointer.stamp == bookmark
        return None, False

    def _opened(self, source: Source, pull: Pull) -> SourceIndex:
        """The index that is open already, with its models, if the pull found nothing new."""
        folder = self._folder_of(source.name)
        new = SourceIndex(self._reader(source), features_of(source.kind), pull, folder)
        with self._lock:
            if source.name not in self._open or self._open[source.name].stamp != new.stamp:
                self._open[source.name] = new
            return self._open[source.name]

    def _pull(self, source: Source, bookmark: str) -> Pull:
        def build() -> Pull:
            kind, reader, started = kind_named(source), self._reader(source), time.monotonic()
            with stage(f"Indexing {source.name}"), rare_collections():
                structure = kind.pull(reader)
                concepts = structure.concepts.ignoring(reader.ignored_keys())
                structure = replace(structure, concepts=concepts)
            return Pull(
                structure,
                source.kind,
                _revision(source),
                digest=digest(structure),
                keys_digest=digest(concepts.keys),
                seconds=time.monotonic() - started,
            )

        return self._saved(source.name).get(bookmark, Pull, build)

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


def _revision(source: Source) -> str:
    """With the state, so that models built halfway through a load do not outlast it."""
    return f"{source.revision} {source.state}"
