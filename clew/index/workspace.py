"""A home and a database: which sources there are, and a snapshot of them for each question."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

import neo4j

from clew.cypher.database import Database
from clew.cypher.server import PrivateServer
from clew.cypher.store import Source, read_sources, store_id
from clew.cypher.writes import Writes
from clew.errors import InputError
from clew.index.cache import Cache
from clew.index.indexes import Indexes
from clew.index.kinds import features_of
from clew.index.snapshot import Snapshot
from clew.index.source import Feature, SourceIndex
from clew.progress import notice


@dataclass(frozen=True)
class Catalog:
    """The store as it was at one bookmark."""

    bookmark: str
    store: str | None
    sources: dict[str, Source]
    indexes: Indexes
    snapshots: dict[tuple[str, ...], Snapshot] = field(default_factory=dict)

    def named(self, name: str) -> Source:
        if name not in self.sources:
            listed = ", ".join(self.sources)
            known = f"The sources are: {listed}." if listed else "Nothing is loaded."
            raise InputError(f"There is no source named {name!r}. {known}")
        return self.sources[name]

    def having(self, feature: Feature) -> list[Source]:
        return [source for source in self.sources.values() if feature in features_of(source.kind)]

    def as_loaded(self, name: str) -> SourceIndex:
        """For loads, to which edits in Cypher matter too little to pull a large source again."""
        return self.indexes.as_loaded(self.sources[name], self.bookmark)

    def up_to_date(self, name: str) -> SourceIndex:
        return self.indexes.up_to_date(self.sources[name], self.bookmark)

    def snapshot(self, sources: Iterable[str] = ()) -> Snapshot:
        """Of the named sources, or else of all."""
        names = self._answering(sources)
        known = self.snapshots.get(names)
        if known and not known.stale:
            return known
        current = [self.indexes.current(self.sources[name], self.bookmark) for name in names]
        chosen, stale = [index for index, _ in current], any(stale for _, stale in current)
        if not (known and stale and known.indexes == chosen):
            known = Snapshot(chosen, stale, self._background, self.indexes.joint_folder)
        self.snapshots[names] = known
        return known

    def _background(self, feature: Feature) -> list[SourceIndex]:
        ready = [source for source in self.having(feature) if source.can_answer]
        return [self.indexes.current(source, self.bookmark).source_index for source in ready]

    def _answering(self, names: Iterable[str]) -> tuple[str, ...]:
        chosen = [self.named(name) for name in sorted(set(names) or self.sources)]
        if not chosen:
            raise InputError(
                "Nothing is loaded yet. Load a source, as in `clew load wiki DUMP`, or try "
                "`clew demo`."
            )
        left_out = [
            f"The source {source.name} is left out: its "
            f"{'drop' if source.state == 'dropping' else 'first load'} has not finished."
            for source in chosen
            if not source.can_answer
        ]
        if len(left_out) == len(chosen):
            raise InputError(f"{' '.join(left_out)} If it was interrupted, run it again.")
        for message in left_out:
            notice(message)
        return tuple(source.name for source in chosen if source.can_answer)


class Workspace:
    """All the state that questions and loads share. Threads can share it too."""

    def __init__(self, home: Path, database: Database) -> None:
        self.home, self.database = home, database
        self._catalog: Catalog | None = None
        self._indexes = Cache(1)

    @classmethod
    def open(
        cls, home: Path, driver: neo4j.Driver | None, database: str | None, private: bool
    ) -> Self:
        if driver is not None:
            return cls(home, Database(driver, database))
        connect = Database.private if private else Database.from_environment
        return cls(home, connect(PrivateServer(home)))

    def close(self) -> None:
        if self._catalog:
            self._catalog.indexes.finish()
        self.database.close()

    def catalog(self) -> Catalog:
        """The store as it is now. That costs one small query unless it has changed."""
        bookmark, catalog = self.database.bookmark(), self._catalog
        if catalog is None or catalog.bookmark != bookmark:
            store = store_id(self.database)
            folder = self.home / "indexes" / str(store)
            indexes = self._indexes.get(store, lambda: Indexes(self.database, folder))
            catalog = Catalog(bookmark, store, read_sources(self.database), indexes)
            self._catalog = catalog
        return catalog

    def snapshot(self, sources: Sequence[str] = ()) -> Snapshot:
        return self.catalog().snapshot(sources)

    @contextmanager
    def writes(self, *changed: str) -> Iterator[Writes]:
        """For writes to the named sources, or between sources. Other indexes stay current."""
        catalog = self.catalog()
        if others := catalog.sources.keys() - changed:
            with catalog.indexes.kept_current(others) as writes:
                yield writes
        else:
            yield Writes(self.database)
