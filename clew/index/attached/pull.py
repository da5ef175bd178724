"""Reading an attached graph into arrays."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from operator import attrgetter
from typing import NamedTuple

import msgspec
import numpy as np
from msgspec.structs import replace

from clew.analytics.arrays import Array
from clew.analytics.structure import Coded, Concepts, Facts, Relation, Structure
from clew.attachments import Attachment, keys
from clew.cypher.attached.graph import Edges, LabelSet, UserGraph
from clew.cypher.interpreter import quick_thread_switches
from clew.cypher.pulling import Ids, RowsOfIds, concept_keys, fact_order
from clew.index.attached.choices import with_node_rules, with_weights
from clew.index.kinds.attached import AttachedExtras
from clew.index.kinds.network import relation_of
from clew.progress import stage
from clew.records import DIFFERENT_FROM, SAME_AS

LINK_TYPES = (SAME_AS, DIFFERENT_FROM)
_RENAMED_TYPES = {name: f"data_{name}" for name in LINK_TYPES}
"""Between a user's own nodes these are ordinary facts, as they are in a loaded network."""

_LONGEST_NAME = 200
_LANGUAGE_TAG = re.compile(r"@[a-z]{2}(-[A-Za-z]{2,4})?$")


class _PulledNode(NamedTuple):
    name: str
    key: str
    type: str
    aliases: Sequence[str]
    node_id: int
    is_named: bool
    """Otherwise its name is made from its key."""


def pull(graph: UserGraph, attachment: Attachment, siblings: Sequence[Attachment]) -> Structure:
    """`siblings` are the other sources in the same database."""
    known, by_labels = graph.names(), graph.ids_by_labels(attachment.labels)
    attachment = with_weights(graph, with_node_rules(graph, attachment, by_labels), known)
    types = [name for name in known.types if name in (attachment.relations or known.types)]
    ids = np.concatenate([np.empty(0, np.int64), *by_labels.values()])
    with (
        stage(f"Reading {attachment.name}", len(ids)) as advance,
        quick_thread_switches(),
        ThreadPoolExecutor(1) as pool,
    ):
        # The server reads the edges while this thread sorts the names.
        reading = pool.submit(graph.edges, np.sort(ids), types, attachment.weights, advance)
        concepts = _concepts(_nodes(graph, attachment, by_labels), by_labels)
        edges = reading.result()
    node_ids = concepts.columns["node_id"]
    heads = RowsOfIds(node_ids)(edges.heads)
    outside, siblings = _outside(graph, attachment, siblings, np.unique(edges.heads[heads < 0]))
    outside_ids = np.array([node_id for _, node_id in outside], np.int64)
    if outside:
        heads = RowsOfIds(np.append(node_ids, outside_ids))(edges.heads)
    edges = edges._replace(tails=RowsOfIds(node_ids)(edges.tails), heads=heads)
    facts = _facts(edges, types, [key for key, _ in outside])
    attachment = replace(attachment, counts=_counts(concepts, facts))
    definitions = msgspec.json.encode([attachment, *siblings]).decode()
    extras = AttachedExtras(definitions, list(by_labels), outside_ids)
    return Structure.of(attachment.name, concepts, facts, extras)


def type_in_graph(relationship_type: str) -> str:
    own = (name for name, renamed in _RENAMED_TYPES.items() if renamed == relationship_type)
    return next(own, relationship_type)


def _nodes(
    graph: UserGraph, attachment: Attachment, by_labels: Mapping[LabelSet, Ids]
) -> list[_PulledNode]:
    """Those whose key is missing or not unique are read a second time, with all they hold."""
    found = {own: list(_read(graph, attachment, own, ids)) for own, ids in by_labels.items()}
    uses = Counter(node.key for nodes in found.values() for node in nodes)
    not_unique = {"", *(key for key, count in uses.items() if count > 1)}
    pulled = [node for nodes in found.values() for node in nodes if node.key not in not_unique]
    for labels, nodes in found.items():
        if ids := [node.node_id for node in nodes if node.key in not_unique]:
            pulled += _read(graph, attachment, labels, np.array(ids), temporary=True)
    return pulled


def _read(
    graph: UserGraph, attachment: Attachment, labels: LabelSet, ids: Ids, temporary: bool = False
) -> Iterator[_PulledNode]:
    """With `temporary` keys, or else with lasting ones, which are empty if a value is missing."""
    type_ = keys.type_of(attachment, labels)
    assert type_
    rule, key_parts, source = attachment.rules[type_], attachment.keys[type_], attachment.name
    single = list(dict.fromkeys([*key_parts, *(name for parts in rule.names for name in parts)]))
    name_columns = [[1 + single.index(name) for name in parts] for parts in rule.names]
    for row in graph.values(labels, ids, single, rule.aliases, with_all=temporary):
        values, name = row[1 : 1 + len(key_parts)], _name(row, name_columns)
        key = keys.lasting_key(source, type_, values) or ""
        shown = name or (key and _name_from_key(type_, values))
        if temporary:
            ending = keys.temporary_ending(row[0], type_, dict(row[-1]))
            key = keys.temporary_key(source, type_, shown, ending)
            shown = shown or f"{type_} {ending[-8:]}"
        aliases = tuple(filter(None, row[1 + len(single)])) if rule.aliases else ()
        yield _PulledNode(shown, key, type_, aliases, row[0], bool(name))


def _name(row: Sequence[str | None], choices: Sequence[Sequence[int]]) -> str:
    for columns in choices:
        words: list[str] = []
        for column in columns:
            words += (row[column] or "").split()
        if words:
            name = unicodedata.normalize("NFC", " ".join(words))[:_LONGEST_NAME]
            # neosemantics stores "Dog@en".
            return (_LANGUAGE_TAG.sub("", name) or name) if "@" in name else name
    return ""


def _name_from_key(type_: str, values: Sequence[str]) -> str:
    text = "/".join(values)[:_LONGEST_NAME]
    return text if any(map(str.isalpha, text)) else f"{type_} {text}"


def _concepts(nodes: list[_PulledNode], by_labels: Mapping[LabelSet, Ids]) -> Concepts:
    # By name and key. Two sorts by one text each are quicker than one of tuples.
    nodes.sort(key=attrgetter("key"))
    names = [node.name for node in nodes]
    order = sorted(range(len(nodes)), key=names.__getitem__)
    nodes = [nodes[number] for number in order]
    node_ids = np.array([node.node_id for node in nodes], np.int64)
    ids = np.concatenate([np.empty(0, np.int64), *by_labels.values()])
    codes = np.repeat(np.arange(len(by_labels), dtype=np.int32), [*map(len, by_labels.values())])
    columns: dict[str, Array] = {
        "node_id": node_ids,
        "label_set": codes[RowsOfIds(ids)(node_ids)],
        "is_named": np.array([node.is_named for node in nodes], bool),
    }
    return Concepts.of(nodes, columns=columns, key_order=np.argsort(order))


def _outside(
    graph: UserGraph, attachment: Attachment, siblings: Sequence[Attachment], ids: Ids
) -> tuple[list[tuple[str, int]], list[Attachment]]:
    """The keys of those of the nodes that are in another source, each with its id.

    Also the siblings that hold some, with the rules that their own next pull will have.
    """
    found: dict[int, str] = {}
    holders = []
    for sibling in siblings if len(ids) else ():
        by_labels = graph.ids_by_labels(sibling.labels)
        if any(np.isin(own, ids).any() for own in by_labels.values()):
            holders.append(with_node_rules(graph, sibling, by_labels))
            found |= {node.node_id: node.key for node in _nodes(graph, holders[-1], by_labels)}
    if not attachment.is_elsewhere:
        found |= {node_id: key for key, node_id in concept_keys(graph.database, ids)}
    return sorted((found[node_id], node_id) for node_id in found.keys() & ids.tolist()), holders


def _facts(edges: Edges, types: Sequence[str], outside_keys: Sequence[str]) -> Facts:
    """From edges between rows. An end that is no concept is -1."""
    is_kept = (edges.tails >= 0) & (edges.heads >= 0)
    if not is_kept.all():
        edges = Edges(*(column[is_kept] for column in edges))
    order = fact_order(edges.tails, edges.heads, edges.types)
    relations = Coded(edges.types[order], types).in_use()
    return Facts(
        tails=edges.tails[order],
        heads=edges.heads[order],
        relations=relations.codes,
        added=np.zeros(len(order), bool),
        relation_table=list(map(_relation, relations.names)),
        outside_keys=outside_keys,
        columns={"weight": edges.weights[order]},
    )


def _relation(type_: str) -> Relation:
    return relation_of(type_)._replace(type=_RENAMED_TYPES.get(type_, type_))


def _counts(concepts: Concepts, facts: Facts) -> dict[str, dict[str, int]]:
    def commonest(names: Sequence[str], codes: Array) -> dict[str, int]:
        counts = zip(names, np.bincount(codes).tolist(), strict=True)
        return dict(Counter(dict(counts)).most_common())

    types = [type_in_graph(relation.type) for relation in facts.relation_table]
    return {
        "nodes": commonest(concepts.type_names, concepts.types),
        "relationships": commonest(types, facts.relations),
    }
