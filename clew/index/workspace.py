"""A home and a database: which sources there are, and a snapshot of them for each question."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Self

import neo4j

from clew.attachments import AttachmentFile
from clew.cypher.alignments import links_across_sources
from clew.cypher.attached.connection import database_id
from clew.cypher.database import Database
from clew.cypher.server import PrivateServer
from clew.cypher.store import Source, read_sources, store_id
from clew.cypher.writes import Writes
from clew.index.cache import Cache, folder_name
from clew.index.catalog import Catalog
from clew.index.extractions import ExtractionFile
from clew.index.indexes import Indexes
from clew.index.snapshot import Snapshot

if TYPE_CHECKING:
    from clew.index.attached.indexes import AttachedIndexes

_PRIVATE = "private"


class Workspace:
    """All the state that questions and loads share. Threads can share it too."""

    def __init__(self, home: Path, database: Database, scope: str | None = None) -> None:
        """`scope` is that of another process, which may know the database as its private one."""
        self.home, self.database, self.attachments = home, database, AttachmentFile(home)
        self._scope = _PRIVATE if database.is_private else scope
        self._catalog: tuple[bytes, Catalog] | None = None
        """With the attachments' file as it was then."""
        self._indexes = Cache(1)
        self._attached: dict[str, AttachedIndexes] = {}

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
            self._catalog[1].loaded.finish()
        for indexes in self._attached.values():
            indexes.close()
        self.database.close()

    def scope(self) -> str:
        """The name under which the home keeps what is attached for this database."""
        return self._scope or database_id(self.database)

    def attached_indexes(self) -> "AttachedIndexes":
        # Homes without an attached graph need none of what it imports.
        from clew.index.attached.indexes import AttachedIndexes

        scope = self.scope()
        folder = self.home / "indexes" / f"attached-{folder_name(scope)}"
        indexes = AttachedIndexes(self.database, folder, self.attachments, scope)
        return self._attached.setdefault(scope, indexes)

    def catalog(self) -> Catalog:
        """The sources as they are now. That costs one small query unless they have changed."""
        definitions = self.attachments.content()
        # Graphs on other servers are no reason to fetch and start the private one.
        bookmark = self.database.bookmark() if self.database.exists() else ""
        known_for, catalog = self._catalog or (b"", None)
        if catalog is None or (known_for, catalog.bookmark) != (definitions, bookmark):
            catalog = self._read_catalog(bookmark, has_attachments=bool(definitions))
            self._catalog = definitions, catalog
        return catalog

    def _read_catalog(self, bookmark: str, has_attachments: bool) -> Catalog:
        store = store_id(self.database) if bookmark else None
        folder = self.home / "indexes" / str(store)
        loaded = self._indexes.get(store, lambda: Indexes(self.database, folder))
        attached = self.attached_indexes() if has_attachments else None
        attachments = self.attachments.read(attached.scope) if attached else {}
        sources = {name: Source.of_attachment(each) for name, each in attachments.items()}
        sources |= read_sources(self.database) if store else {}
        sources = dict(sorted(sources.items()))
        return Catalog(
            self.database, bookmark, store, sources, loaded, attached, folder / "networks"
        )

    def snapshot(self, sources: Sequence[str] = ()) -> Snapshot:
        return self.catalog().snapshot(sources)

    @contextmanager
    def writes(self, *changed: str) -> Iterator[Writes]:
        """For writes to the named sources, or between sources. Other indexes then need no pull.

        That holds only if no other client has committed meanwhile, and only for a source whose
        links to the others are as they were. The pull of an attached graph holds no links.
        """
        catalog = self.catalog()
        others = [source for source in catalog.sources.values() if source.name not in changed]
        writes = Writes(self.database, catalog.bookmark if catalog.store else None)
        links = links_across_sources(self.database) if others and catalog.store else {}
        yield writes
        writes.finish()
        before, after = writes.start, writes.end
        if others and before and after and after != before and not writes.affects_all_sources:
            new_links = links_across_sources(self.database)
            for source in others:
                ExtractionFile(self.home, source.name).restamp(before, after)
                if source.attachment or new_links.get(source.name) == links.get(source.name):
                    catalog.indexes_of(source).restamp(source, before, after)
