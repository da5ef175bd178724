"""The indexes of attached graphs: a saved pull of the graph, and its links in clew's store."""

import time
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from clew.analytics.arrays import digest
from clew.analytics.structure import Structure
from clew.attachments import Attachment, AttachmentFile
from clew.cypher.attached.connection import address_of, connect
from clew.cypher.attached.graph import UserGraph
from clew.cypher.database import Database
from clew.cypher.reader import Reader
from clew.cypher.store import Source, store_id
from clew.errors import ServerError
from clew.index.attached.pull import LINK_TYPES, pull
from clew.index.attached.reader import AttachedReader
from clew.index.facts import facts_of
from clew.index.indexes import Indexes
from clew.index.kinds import features_of
from clew.index.kinds.attached import AttachedExtras
from clew.index.source import Pull, SourceIndex
from clew.progress import notice

_SECONDS_BETWEEN_TRIES = 5


class AttachedIndexes(Indexes):
    """Their bookmarks are those of each graph's own database."""

    def __init__(self, database: Database, folder: Path, file: AttachmentFile, scope: str) -> None:
        """`scope` is the name that `database` has in the file."""
        super().__init__(database, folder)
        self._file, self.scope = file, scope
        self._graphs: dict[tuple[object, ...], Database] = {}
        self._next_tries: dict[Database, float] = {}

    def database_of(self, source: Source) -> Database:
        attachment = source.attachment
        assert attachment
        with self._lock:
            place = attachment.name, attachment.database, address_of(attachment)
            if place not in self._graphs:
                self._graphs[place] = connect(attachment, self._database)
            return self._graphs[place]

    def is_reachable(self, source: Source) -> bool:
        """A load asks several times, and Neo4j locks an account after three wrong passwords."""
        graph = self.database_of(source)
        if time.monotonic() < self._next_tries.get(graph, 0):
            return False
        try:
            graph.bookmark()
        except ServerError as error:
            notice(f"No links to {source.name} are looked for until it is aligned. {error}")
            self._next_tries[graph] = time.monotonic() + _SECONDS_BETWEEN_TRIES
            return False
        return True

    def close(self) -> None:
        self.finish()
        for graph in self._graphs.values():
            if graph is not self._database:
                graph.close()

    def _stamp(self, source: Source, bookmark: str) -> str:
        """A pull under other definitions is no basis for a stale answer."""
        assert source.attachment
        revisions = (each.revision for each in self._siblings(source.attachment))
        return f"{source.revision} {' '.join(revisions)}|{bookmark}"

    def _siblings(self, attachment: Attachment) -> Sequence[Attachment]:
        """Without a choice of labels, no relationship leaves it."""
        others = self._file.read(self.scope).values() if attachment.labels else ()
        return attachment.siblings_among(others)

    def _structure(self, source: Source) -> Structure:
        assert source.attachment
        graph = UserGraph(self.database_of(source))
        structure = pull(graph, source.attachment, self._siblings(source.attachment))
        pulled = structure.extras.model(AttachedExtras).attachments[0]
        if pulled != source.attachment:
            with self._file.editing(self.scope) as saved:
                if source.name in saved and saved[source.name].revision == pulled.revision:
                    saved[source.name] = pulled
        return structure

    def _index(self, source: Source, pull: Pull) -> SourceIndex:
        attachment = pull.structure.extras.model(AttachedExtras).attachments[0]
        source = Source.of_attachment(attachment)
        has_store = self._database.exists() and store_id(self._database) is not None
        if has_store:
            pull = _with_verdicts(pull, Reader(self._database, source))
        graph = self.database_of(source)
        reader = AttachedReader(self._database, source, graph, pull.structure, has_store)
        return SourceIndex(reader, features_of(source.kind), pull, self._folder_of(source.name))


def _with_verdicts(pull: Pull, stand_ins: Reader) -> Pull:
    """With the links that start at the source's stand-ins, and with what is ignored."""
    structure, ignored = pull.structure, sorted(stand_ins.ignored_keys())
    concepts = stand_ins.puller.concepts()
    facts = facts_of(stand_ins.puller.facts(concepts.node_ids)) if concepts else None
    links = []
    if facts:
        keys = [*concepts.keys, *facts.outside_keys]
        is_link = np.any([facts.of_type(name) for name in LINK_TYPES], axis=0)
        links = [
            (keys[facts.tails[n]], keys[facts.heads[n]], facts.relation_table[facts.relations[n]])
            for n in np.flatnonzero(is_link)
        ]
    if not (links or ignored):
        return pull
    structure = replace(structure, concepts=structure.concepts.ignoring(ignored))
    return replace(
        pull, structure=structure.with_links(links), digest=digest([pull.digest, ignored, links])
    )
