"""Reading an attached graph into arrays."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from operator import itemgetter

import msgspec
import numpy as np
from msgspec.structs import replace

from clew.analytics.arrays import Array
from clew.analytics.structure import Concepts, Facts, Relation, Structure
from clew.attachments import Attachment, keys
from clew.cypher.attached.graph import Edges, Ids, LabelSet, UserGraph
from clew.cypher.batches import quick_thread_switches
from clew.cypher.reader import concept_keys, fact_order, rows_of_ids
from clew.index.attached.choices import with_node_rules, with_weights
from clew.index.kinds.attached import Pulled
from clew.index.kinds.network import relation_of
from clew.progress import stage
from clew.records import DIFFERENT_FROM, SAME_AS

RENAMED_TYPES = {SAME_AS: f"data_{SAME_AS}", DIFFERENT_FROM: f"data_{DIFFERENT_FROM}"}
"""Between a user's own nodes these are ordinary facts, as they are in a loaded network."""

_LONGEST_NAME = 200


_Node = tuple[str, str, str, Sequence[str], int, bool]
"""Name, key, type, aliases, node id, and whether the name is the node's own."""


def pull(graph: UserGraph, attachment: Attachment, siblings: Sequence[Attachment]) -> Structure:
    """`siblings` are the other sources in the same database."""
    tokens, by_labels = graph.tokens(), graph.ids_by_labels(attachment.labels)
    attachment = with_weights(graph, with_node_rules(graph, attachment, by_labels), tokens)
    types = [name for name in tokens.types if name in (attachment.relations or tokens.types)]
    ids = np.concatenate([np.empty(0, np.int64), *by_labels.values()])
    with (
        stage(f"Reading {attachment.name}", len(ids)) as advance,
        quick_thread_switches(),
        ThreadPoolExecutor(1) as pool,
    ):
        # The server reads the edges while this thread sorts the names.
        reading = pool.submit(graph.edges, np.sort(ids), types, attachment.weights, advance)
        concepts = _concepts(list(_nodes(graph, attachment, by_labels)), by_labels)
        edges = reading.result()
    heads = rows_of_ids(edges.heads, concepts.columns["node_id"])
    outside = _outside(graph, attachment, siblings, np.unique(edges.heads[heads < 0]))
    outside_ids = np.array([node_id for _, node_id in outside], np.int64)
    beyond = rows_of_ids(edges.heads[heads < 0], outside_ids)
    heads[heads < 0] = np.where(beyond < 0, -1, beyond + len(concepts))
    edges = edges._replace(tails=rows_of_ids(edges.tails, concepts.columns["node_id"]), heads=heads)
    facts = _facts(edges, types, [key for key, _ in outside])
    attachment = replace(attachment, counts=_counts(concepts, facts))
    definitions = msgspec.json.encode([attachment, *(siblings if outside else ())]).decode()
    extras = Pulled(definitions, list(by_labels), outside_ids)
    return Structure.of(attachment.name, concepts, facts, extras)


def type_in_graph(relationship_type: str) -> str:
    return next((a for a, b in RENAMED_TYPES.items() if b == relationship_type), relationship_type)


def _nodes(
    graph: UserGraph, attachment: Attachment, by_labels: Mapping[LabelSet, Ids]
) -> Iterator[_Node]:
    by_type = defaultdict(list)
    for labels, ids in by_labels.items():
        by_type[keys.type_of(attachment, labels)].append(ids)
    for type_, parts in by_type.items():
        if type_ in attachment.rules:
            yield from _nodes_of_type(graph, attachment, type_, np.sort(np.concatenate(parts)))


def _nodes_of_type(
    graph: UserGraph, attachment: Attachment, type_: str, ids: Ids
) -> Iterator[_Node]:
    rule, key_parts, source = attachment.rules[type_], attachment.keys[type_], attachment.name
    single = list(dict.fromkeys([*key_parts, *(name for parts in rule.names for name in parts)]))
    name_columns = [[1 + single.index(name) for name in parts] for parts in rule.names]
    nodes: list[_Node] = []
    for row in graph.values(ids, single, rule.aliases):
        values, name = row[1 : 1 + len(key_parts)], _name(row, name_columns)
        key = keys.lasting_key(source, type_, values) or ""
        shown = name or (key and _name_from_key(type_, values))
        aliases = tuple(filter(None, row[-1])) if rule.aliases else ()
        nodes.append((shown, key, type_, aliases, row[0], bool(name)))
    uses = Counter(node[1] for node in nodes)
    unkeyed = {node[4]: node for node in nodes if not node[1] or uses[node[1]] > 1}
    yield from (node for node in nodes if node[4] not in unkeyed)
    for node_id, values in graph.all_values(np.array(list(unkeyed), np.int64)):
        name, _, _, own_aliases, _, is_named = unkeyed[node_id]
        ending = keys.temporary_ending(node_id, type_, dict(values))
        key = keys.temporary_key(source, type_, name, ending)
        yield name or f"{type_} {ending[-8:]}", key, type_, own_aliases, node_id, is_named


def _name(row: Sequence[str | None], choices: Sequence[Sequence[int]]) -> str:
    for columns in choices:
        words: list[str] = []
        for column in columns:
            words += (row[column] or "").split()
        if words:
            return unicodedata.normalize("NFC", " ".join(words))[:_LONGEST_NAME]
    return ""


def _name_from_key(type_: str, values: Sequence[str]) -> str:
    text = "/".join(values)[:_LONGEST_NAME]
    return text if any(map(str.isalpha, text)) else f"{type_} {text}"


def _concepts(nodes: list[_Node], by_labels: Mapping[LabelSet, Ids]) -> Concepts:
    # By name and key. Two sorts by one text each are quicker than one of tuples.
    nodes.sort(key=itemgetter(1))
    nodes.sort(key=itemgetter(0))
    node_ids = np.array([node[4] for node in nodes], np.int64)
    ids = np.concatenate([np.empty(0, np.int64), *by_labels.values()])
    codes = np.repeat(np.arange(len(by_labels), dtype=np.int32), [*map(len, by_labels.values())])
    columns: dict[str, Array] = {
        "node_id": node_ids,
        "label_set": codes[rows_of_ids(node_ids, ids)],
        "is_named": np.array([node[5] for node in nodes], bool),
    }
    return Concepts.of(nodes, columns=columns)


def _outside(
    graph: UserGraph, attachment: Attachment, siblings: Sequence[Attachment], ids: Ids
) -> list[tuple[str, int]]:
    """The keys of those of the nodes that are in another source, each with its id."""
    found: dict[int, str] = {}
    for sibling in siblings if len(ids) else ():
        by_labels = graph.ids_by_labels(sibling.labels)
        if any(np.isin(own, ids).any() for own in by_labels.values()):
            found |= {node[4]: node[1] for node in _nodes(graph, sibling, by_labels)}
    if not attachment.is_elsewhere:
        found |= {node_id: key for key, node_id in concept_keys(graph.database, ids)}
    return sorted((found[node_id], node_id) for node_id in found.keys() & ids.tolist())


def _facts(edges: Edges, types: Sequence[str], outside_keys: Sequence[str]) -> Facts:
    """From edges between rows. An end that is no concept is -1."""
    is_kept = (edges.tails >= 0) & (edges.heads >= 0)
    if not is_kept.all():
        edges = Edges(*(column[is_kept] for column in edges))
    order = fact_order(edges.tails, edges.heads, edges.types)
    is_used = np.bincount(edges.types, minlength=len(types)) > 0
    return Facts(
        tails=edges.tails[order],
        heads=edges.heads[order],
        relations=(np.cumsum(is_used, dtype=np.int32) - 1)[edges.types[order]],
        added=np.zeros(len(order), bool),
        relation_table=[_relation(name) for name, used in zip(types, is_used, strict=True) if used],
        outside_keys=outside_keys,
        columns={"weight": edges.weights[order]},
    )


def _relation(type_: str) -> Relation:
    return relation_of(type_)._replace(type=RENAMED_TYPES.get(type_, type_))


def _counts(concepts: Concepts, facts: Facts) -> dict[str, dict[str, int]]:
    def commonest(names: Sequence[str], codes: Array) -> dict[str, int]:
        counts = zip(names, np.bincount(codes).tolist(), strict=True)
        return dict(Counter(dict(counts)).most_common())

    types = [type_in_graph(relation.type) for relation in facts.relation_table]
    return {
        "nodes": commonest(concepts.type_names, concepts.types),
        "relationships": commonest(types, facts.relations),
    }
