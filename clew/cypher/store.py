"""The store's own records: its format version and its sources."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any, Literal, NamedTuple, Self

from clew.attachments import Attachment
from clew.cypher.catalog import query
from clew.cypher.database import Database
from clew.cypher.ownership import Shapes
from clew.cypher.user_data import holds_other_data
from clew.errors import ConsentError, ServerError, advice
from clew.records import CONCEPT, Properties
from clew.results.sources import SourceSummary

FORMAT = 2
"""Format 2 only adds to format 1, so such a store is read as it is until it is written to."""

HOW_TO_CONSENT = "To agree, use {yes}; to use clew's private server, unset NEO4J_URI."

State = Literal["loading", "updating", "dropping", "ready"]


class Provenance(NamedTuple):
    """What a retired node keeps of its source, to tell later whether that has come back."""

    lineage: str
    content: str
    origin: Sequence[str]
    edges: Sequence[Sequence[str]]
    """For a source that was dropped, the ids of the ends of a few of its edges."""

    @classmethod
    def from_json(cls, text: str) -> Self:
        return cls(*json.loads(text))


@dataclass(frozen=True)
class Source:
    name: str
    kind: str
    origin: tuple[str, ...]
    state: State = "loading"
    loaded: datetime = field(default_factory=lambda: datetime.now(UTC).replace(microsecond=0))
    revision: str = ""
    """Changes with every load that writes, and with every refresh."""
    details: Properties = field(default_factory=dict)
    counts: dict[str, dict[str, int]] = field(default_factory=dict)
    """Nodes by type and relationships by type, as loaded."""
    shapes: Shapes = field(default_factory=Shapes)
    options: dict[str, Properties] = field(default_factory=dict)
    """How each input was read."""
    unfinished: tuple[str, ...] = ()
    """The inputs of the load that is writing, or was interrupted."""
    replaced_by: str = ""
    """While a replacement retires nodes: how its inputs relate to these, as a `Continuity`."""
    is_aligned: bool = False
    """Whether its last load was to be followed by an alignment."""
    lineage: str = ""
    """Stays the same until the source is dropped, or replaced with other data."""
    content: str = ""
    """A digest of its records. Empty if it was last written in format 1."""
    attachment: Attachment | None = None
    """For a graph that clew did not load. Such a source is in the home, and not in the store."""

    @classmethod
    def of_attachment(cls, attachment: Attachment) -> Self:
        """Its first shape is that of its stand-ins."""
        uri, database = attachment.place
        shapes: list[tuple[Sequence[str], Sequence[str]]] = [((CONCEPT,), ("name", "_identity"))]
        shapes += [((type_,), tuple(rule.properties)) for type_, rule in attachment.rules.items()]
        return cls(
            attachment.name,
            "attached",
            origin=(" ".join(filter(None, (uri, database))),) if attachment.is_elsewhere else (),
            state="ready",
            loaded=attachment.attached,
            revision=attachment.revision,
            details={
                "language": "en",
                "labels": attachment.labels,
                "relations": attachment.relations,
            },
            counts=attachment.counts,
            shapes=Shapes(shapes),
            lineage=attachment.database_id,
            attachment=attachment,
        )

    @property
    def can_answer(self) -> bool:
        return self.state in ("ready", "updating")

    @property
    def prefix(self) -> str:
        """How the keys of this source's nodes start."""
        return f"{self.name}:"

    def concept_properties(self) -> set[str]:
        """Not those of documents or sentences. Every node of an attached graph is a concept."""
        shapes = (shape for shape in self.shapes if self.attachment or CONCEPT in shape.labels)
        return {name for shape in shapes if shape.labels for name in shape.names}

    def summary(self) -> SourceSummary:
        return SourceSummary(
            name=self.name,
            kind=self.kind,
            origin=self.origin,
            loaded=self.loaded,
            state=self.state,
            nodes=self.counts["nodes"],
            relationships=self.counts["relationships"],
            details={key: value for key, value in self.details.items() if not key.startswith("_")},
            standard_terms=self.details.get("_standard_terms", {}),
        )

    def to_properties(self) -> dict[str, Any]:
        return {
            "key": self.name,
            "name": self.name,
            "kind": self.kind,
            "origin": list(self.origin),
            "state": self.state,
            "loaded": self.loaded,
            "_revision": self.revision,
            "_details": json.dumps(self.details),
            "_counts": json.dumps(self.counts),
            "_shapes": json.dumps(list(self.shapes)),
            "_options": json.dumps(self.options),
            "_unfinished": list(self.unfinished),
            "_replaced_by": self.replaced_by,
            "_is_aligned": self.is_aligned,
            "_lineage": self.lineage,
            "_content": self.content,
        }

    @classmethod
    def from_properties(cls, stored: dict[str, Any]) -> Self:
        return cls(
            name=stored["key"],
            kind=stored["kind"],
            origin=tuple(stored["origin"]),
            state=stored["state"],
            loaded=stored["loaded"].to_native().astimezone(UTC),
            revision=stored["_revision"],
            details=json.loads(stored["_details"]),
            counts=json.loads(stored["_counts"]),
            shapes=Shapes(json.loads(stored["_shapes"])),
            options=json.loads(stored.get("_options", "{}")),
            unfinished=tuple(stored.get("_unfinished", ())),
            replaced_by=stored.get("_replaced_by", ""),
            is_aligned=stored.get("_is_aligned", False),
            lineage=stored.get("_lineage", ""),
            content=stored.get("_content", ""),
        )


def store_id(database: Database) -> str | None:
    """What tells this store from any other, or None before the first load."""
    for version, identity in database.read(query("store.read")):
        if version > FORMAT:
            raise ServerError(
                f"The store at {database.host} has format {version}, and this clew reads up to "
                f"format {FORMAT}. Upgrade clew; the store was left untouched."
            )
        return str(identity)
    return None


def read_sources(database: Database) -> dict[str, Source]:
    if store_id(database) is None:
        return {}
    rows = database.read(query("store.sources"))
    return {row[0]["key"]: Source.from_properties(row[0]) for row in rows}


def require_consent(database: Database) -> None:
    """People set NEO4J_URI for other work, so never write to a database of theirs unasked."""
    if not database.is_private and store_id(database) is None and holds_other_data(database):
        raise ConsentError(
            f"Neo4j at {database.host} already holds other data. clew would add its own nodes "
            "beside it and change none of it. "
            + advice(HOW_TO_CONSENT)
            + advice(" With {uri}, {graph.attach} reads that data from there.")
        )


def create_store(database: Database) -> None:
    if store_id(database) is None:
        database.write(query("store.constrain_keys"))
        database.write(query("store.create"), format=FORMAT)
