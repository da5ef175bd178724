"""The sources that there are at one time, and a snapshot of some of them."""

import shutil
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, cast

from clew.cypher.database import Database
from clew.cypher.store import Source
from clew.cypher.user_data import holds_other_data
from clew.cypher.wrong_hops import HopMark, read_hop_marks
from clew.errors import InputError, advice
from clew.index.cache import Cache
from clew.index.indexes import Indexes
from clew.index.kinds import features_of
from clew.index.snapshot import Snapshot
from clew.index.source import Feature, SourceIndex
from clew.progress import notice

if TYPE_CHECKING:
    from clew.index.attached.indexes import AttachedIndexes
    from clew.index.attached.reader import AttachedReader


@dataclass(frozen=True)
class Catalog:
    """The store as it was at one bookmark, and the graphs that were attached then."""

    database: Database
    bookmark: str
    store: str | None
    sources: dict[str, Source]
    loaded: Indexes
    attached: "AttachedIndexes | None"
    joint_folder: Path
    """For what is computed from several sources together."""
    cache: Cache = field(default_factory=lambda: Cache(8))
    """For what is read from the store, and holds until that changes."""
    _snapshots: dict[tuple[str, ...], tuple[list[str], Snapshot]] = field(default_factory=dict)

    def named(self, name: str) -> Source:
        if name not in self.sources:
            listed = ", ".join(self.sources)
            known = f"The sources are: {listed}." if listed else "Nothing is loaded."
            raise InputError(f"There is no source named {name!r}. {known}")
        return self.sources[name]

    def having(self, feature: Feature) -> list[Source]:
        return [source for source in self.sources.values() if feature in features_of(source.kind)]

    def database_of(self, source: Source) -> Database:
        """The one that holds its nodes."""
        return self.indexes_of(source).database_of(source)

    def indexes_of(self, source: Source) -> Indexes:
        return self.attached if self.attached and source.attachment else self.loaded

    def reachable(self, sources: Iterable[Source]) -> list[Source]:
        """For a load, which must not fail because another source's server is away."""
        attached = self.attached
        return [s for s in sources if not (attached and s.attachment) or attached.is_reachable(s)]

    def as_loaded(self, name: str) -> SourceIndex:
        """For loads, to which edits in Cypher matter too little to pull a large source again."""
        source = self.sources[name]
        return self.indexes_of(source).as_loaded(source, self.bookmark_of(source))

    def last_known(self, name: str) -> SourceIndex:
        """Like `as_loaded`, also while its server is away. Only its structure can then be used."""
        source = self.sources[name]
        saved = None if self.reachable([source]) else self.indexes_of(source).last_saved(source)
        return saved or self.as_loaded(name)

    def up_to_date(self, name: str) -> SourceIndex:
        source = self.sources[name]
        return self.indexes_of(source).up_to_date(source, self.bookmark_of(source))

    def attached_reader(self, name: str) -> "AttachedReader":
        return cast("AttachedReader", self.as_loaded(name).reader)

    def discard(self, source: Source) -> None:
        """Delete its index."""
        self.indexes_of(source).discard(source.name)
        shutil.rmtree(self.joint_folder, ignore_errors=True)

    def snapshot(self, sources: Iterable[str] = ()) -> Snapshot:
        """Of the named sources, or else of all."""
        names = self._answering(sources)
        chosen = [self.sources[name] for name in names]
        bookmarks = [self.bookmark_of(source) for source in chosen]
        known_at, known = self._snapshots.get(names, ([], None))
        if known and known_at == bookmarks and not known.stale:
            return known
        current = [self.indexes_of(s).current(s, b) for s, b in zip(chosen, bookmarks, strict=True)]
        indexes, stale = [index for index, _ in current], any(stale for _, stale in current)
        if not (known and known_at == bookmarks and stale and known.indexes == indexes):
            known = Snapshot(indexes, stale, self, self.joint_folder)
        self._snapshots[names] = bookmarks, known
        return known

    def background(self, feature: Feature) -> list[SourceIndex]:
        ready = [source for source in self.having(feature) if source.can_answer]
        return [self.indexes_of(s).current(s, self.bookmark_of(s)).source_index for s in ready]

    def hop_marks(self) -> Sequence[HopMark]:
        return read_hop_marks(self.database) if self.store else ()

    def hint_to_attach(self) -> str:
        """A sentence, if the database has nodes of the user's and none of them are a source."""
        attachments = (source.attachment for source in self.sources.values())
        if any(each and not each.is_elsewhere for each in attachments):
            return ""
        if holds_other_data(self.database):
            return advice(
                "The database holds nodes of your own; {graph.attach} makes them a source."
            )
        return ""

    def bookmark_of(self, source: Source) -> str:
        database = self.database_of(source)
        return self.bookmark if database is self.database else database.bookmark()

    def _answering(self, names: Iterable[str]) -> tuple[str, ...]:
        chosen = [self.named(name) for name in sorted(set(names) or self.sources)]
        if not chosen:
            remedy = advice("Load a source with {graph.load}.")
            raise InputError(f"Nothing is loaded yet. {self.hint_to_attach() or remedy}")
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
