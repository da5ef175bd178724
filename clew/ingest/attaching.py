"""Making a source of a graph that is in Neo4j already. Nothing here writes to that graph."""

import os
import uuid
from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from itertools import count

import numpy as np
from msgspec.structs import replace
from rapidfuzz import process

from clew.attachments import Attachment
from clew.attachments.keys import is_temporary
from clew.cypher.attached import stand_ins
from clew.cypher.attached.connection import check_uri, database_id, environment_is_for
from clew.cypher.attached.graph import UserGraph
from clew.cypher.attached.stand_ins import StandIn
from clew.cypher.database import Database
from clew.cypher.store import Source
from clew.errors import ConflictError, InputError, advice
from clew.index.attached.pull import type_in_graph
from clew.index.source import SourceIndex
from clew.index.workspace import Workspace
from clew.ingest.linking import linking, stand_in_for, stored_stand_ins
from clew.ingest.sources import align_sources, locked_home
from clew.progress import notice
from clew.results.sources import Alignment, AttachedType, AttachReport
from clew.results.text import counted
from clew.source_names import check_name, usable_name

_SUGGESTIONS = 10


def attach(
    workspace: Workspace,
    name: str | None,
    uri: str | None,
    database: str | None,
    labels: Sequence[str],
    relations: Sequence[str],
    key_property: str | None,
    name_property: str | None,
    text_properties: Sequence[str],
    align: bool,
) -> AttachReport:
    check_name(name)
    if database == "system":
        raise InputError("The database system holds Neo4j's own settings, and no graph.")
    if uri is not None:
        check_uri(uri)
        database = (
            database or (environment_is_for(uri) and os.environ.get("NEO4J_DATABASE")) or None
        )
    elif database == workspace.database.name:
        database = None
    asked = Attachment(
        name=name or "",
        attached=datetime.now(UTC).replace(microsecond=0),
        revision=uuid.uuid4().hex,
        uri=uri,
        database=database,
        labels=sorted(set(labels)),
        relations=sorted(set(relations)),
        key_property=key_property,
        name_property=name_property,
        text_properties=list(dict.fromkeys(text_properties)),
    )
    with locked_home(workspace):
        index = _pulled(workspace, _with_earlier_choices(workspace, asked), asked)
        attachment = index.source.attachment
        assert attachment
        # clew writes only to a store that is another database than the graph's.
        store = workspace.database
        may_write = not store.exists() or database_id(store) != attachment.database_id
        _retire_other_nodes(workspace, index, may_write)
        with workspace.attachments.editing(workspace.scope()) as saved:
            _note_neighbours(index, attachment, saved.values())
            saved[attachment.name] = attachment
    alignment = _aligned(workspace, attachment.name, may_write) if align else Alignment()
    return _report(index, attachment, alignment)


def _with_earlier_choices(workspace: Workspace, asked: Attachment) -> Attachment:
    """Named. A source that is attached again keeps its options and its keys."""
    sources = workspace.catalog().sources
    name = asked.name or _default_name(workspace, asked)
    if name not in sources:
        return replace(asked, name=name)
    if (old := sources[name].attachment) is None:
        raise ConflictError(
            f"The source {name!r} was loaded from files. " + advice("Choose another with {name}.")
        )
    uri, database = asked.place if asked.uri else (old.uri, asked.database or old.database)
    return replace(
        asked,
        name=name,
        uri=uri,
        database=database,
        labels=asked.labels or old.labels,
        relations=asked.relations or old.relations,
        key_property=asked.key_property or old.key_property,
        name_property=asked.name_property or old.name_property,
        text_properties=asked.text_properties or old.text_properties,
        keys=old.keys,
    )


def _default_name(workspace: Workspace, asked: Attachment) -> str:
    """The source with this very selection, or else a free name."""
    sources = workspace.catalog().sources
    for old in filter(None, (source.attachment for source in sources.values())):
        if (old.place, old.labels, old.relations) == (asked.place, asked.labels, asked.relations):
            return old.name
    database = asked.database or (None if asked.uri else workspace.database.name)
    stem = usable_name("+".join(asked.labels).lower() or database or "", 60) or "neo4j"
    numbered = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    return next(name for name in numbered if name not in sources)


def _pulled(workspace: Workspace, wanted: Attachment, asked: Attachment) -> SourceIndex:
    """`asked` has only the options of this call."""
    indexes = workspace.attached_indexes()
    if not (wanted.uri or workspace.database.exists()):
        raise InputError(_nothing_to_attach(workspace.database, wanted))
    graph = indexes.database_of(Source.of_attachment(wanted))
    _check_names(graph, asked)
    source = Source.of_attachment(replace(wanted, database_id=database_id(graph)))
    index = indexes.up_to_date(source, graph.bookmark())
    found = index.source.shapes.node_properties()
    if not index.size or (wanted.relations and not len(index.structure.facts)):
        problem = _nothing_to_attach(graph, wanted)
    elif unused := [name for name in asked.named_properties if name not in found]:
        problem = f"Few or none of these nodes have {unused[0]!r}, so nothing was attached."
    else:
        return index
    indexes.discard(source.name)
    raise InputError(problem)


def _note_neighbours(index: SourceIndex, new: Attachment, saved: Iterable[Attachment]) -> None:
    siblings = new.siblings_among(saved)
    if not (siblings or len(index.structure.facts)):
        notice(f"No relationship joins the nodes of {new.name}, so it has no chains.")
    for other in siblings:
        if not (new.labels and other.labels and {*new.labels}.isdisjoint(other.labels)):
            notice(f"The sources {new.name} and {other.name} hold some of the same nodes.")


def _check_names(graph: Database, asked: Attachment) -> None:
    known = UserGraph(graph).names()
    for what, names, existing in (
        ("label", asked.labels, [label for label in known.labels if label != "Clew"]),
        ("relationship type", asked.relations, known.types),
        ("property", asked.named_properties, known.properties),
    ):
        for name in names:
            if name not in existing:
                nearest = process.extract(name, existing, processor=str.lower, limit=_SUGGESTIONS)
                listed = ", ".join(choice for choice, _, _ in nearest)
                others = f"Some that exist: {listed}." if listed else "It has none at all."
                raise InputError(f"Neo4j at {graph.host} has no {what} {name!r}. {others}")


def _nothing_to_attach(graph: Database, asked: Attachment) -> str:
    if graph.is_private and not (asked.labels or asked.relations):
        return "clew's private database holds no nodes of yours. " + advice(
            "Name your server in NEO4J_URI, or with {uri}.", otherwise="Set NEO4J_URI."
        )
    nodes = f"{' or '.join(asked.labels)} nodes".strip()
    joined = f" that {' or '.join(asked.relations)} joins" if asked.relations else ""
    return f"Neo4j at {graph.host} has no {nodes} of yours{joined}, so nothing was attached."


def _retire_other_nodes(workspace: Workspace, index: SourceIndex, may_write: bool) -> None:
    """In another database, or from another property, the same key may be another node's."""
    same, gone, others = list[StandIn](), list[StandIn](), list[StandIn]()
    for old in stored_stand_ins(workspace, index.name):
        new = stand_in_for(index, old.key)
        if new is None and not old.identity.startswith(index.source.lineage):
            gone.append(old)
        elif new and new.identity != old.identity:
            (same if new.name == old.name else others).append(old)
    if others and not may_write:
        raise ConflictError(
            f"With these keys, the links and verdicts of {others[0].name!r} would pass to another "
            f"node. Remove the source {index.name} first" + advice(", with {graph.drop}.", ".")
        )
    if may_write and (same or gone or others):
        with linking(workspace, [old.key for old in same]) as lease:
            kept = stand_ins.remove(lease, index.source, gone + others).kept_keys
        if kept:
            notice(f"Kept the verdicts on {counted(len(kept), 'earlier node')}, out of answers.")


def _aligned(workspace: Workspace, name: str, may_write: bool) -> Alignment:
    catalog = workspace.catalog()
    if may_write and (catalog.store or workspace.database.is_private):
        return align_sources(workspace, [name], after_load=True)
    remedy = advice("use {graph.align}.", otherwise="align the sources.")
    if catalog.store and any(old.is_retired for old in stand_ins.read(workspace.database, name)):
        notice(f"To bring back your earlier verdicts on {name}, {remedy}")
    elif catalog.store and len(catalog.sources) > 1:
        notice(
            f"To let chains cross between {name} and your other sources, {remedy} "
            "It adds nodes of clew's own to this database, and changes none of yours."
        )
    return Alignment()


def _report(index: SourceIndex, attachment: Attachment, alignment: Alignment) -> AttachReport:
    concepts, facts = index.structure.concepts, index.structure.facts
    rows = (row for row, key in enumerate(concepts.keys) if is_temporary(key))
    unkeyed = Counter(concepts.type_names[concepts.types[row]] for row in rows)
    types = [
        AttachedType(
            type_,
            nodes,
            names=tuple(" + ".join(parts) for parts in attachment.rules[type_].names),
            texts=tuple(
                t for t in attachment.rules[type_].texts if t in attachment.rules[type_].properties
            ),
            key=tuple(attachment.keys[type_]),
            unkeyed=unkeyed[type_],
        )
        for type_, nodes in attachment.counts["nodes"].items()
    ]
    weighted = np.unique(facts.relations[np.nan_to_num(facts.columns["weight"], nan=1) != 1])
    names = (type_in_graph(facts.relation_table[code].type) for code in weighted)
    weights = {name: attachment.weights[name] for name in names}
    return AttachReport(index.source.summary(), tuple(types), weights, alignment)
