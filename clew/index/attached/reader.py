"""Live reads of an attached graph. Each checks that a node id still belongs to the same node."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from clew.analytics.structure import Structure
from clew.attachments import Attachment, NodeRule
from clew.attachments import keys as node_keys
from clew.cypher.attached import live
from clew.cypher.attached.live import LiveNode, NodeRequest
from clew.cypher.batches import batches
from clew.cypher.catalog import query
from clew.cypher.database import Database
from clew.cypher.reader import MOST_NUMBERS, About, LiveFact, Reader
from clew.index.attached.pull import LINK_TYPES, type_in_graph
from clew.index.kinds.attached import AttachedExtras
from clew.records import CONCEPT, Properties
from clew.triples import split_identifier

_SECRET = re.compile(
    r"\b(pass ?(word|wd|phrase)|pwd|secret|token|credential|(api|private|access) ?key)s?\b"
)
_KEYS_PER_ROUND = 50_000
_SEARCHED_KEYS = 1_000
"""For more keys than this, a table of all is quicker than a search for each."""


@dataclass(frozen=True)
class AttachedReader(Reader):
    """`database` is clew's store, which holds the stand-ins with their links and verdicts."""

    graph: Database
    structure: Structure
    has_store: bool

    @cached_property
    def pulled(self) -> AttachedExtras:
        return self.structure.extras.model(AttachedExtras)

    @cached_property
    def attachment(self) -> Attachment:
        return self._attachments[self.source.name]

    def texts(self, keys: Iterable[str], length: int | None = None) -> Iterator[str]:
        for batch in batches(keys, limit=_KEYS_PER_ROUND):
            rows = zip(batch, self._rows(batch), strict=True)
            wanted = {key: [rule.texts] for key, row in rows if (rule := self._rule(row)).texts}
            nodes = self._live(wanted)
            yield from (
                _text(nodes[key].column[0])[:length] if key in nodes else "" for key in batch
            )

    def live_facts(self, facts: Sequence[tuple[str, str, str]]) -> list[list[LiveFact]]:
        links = [fact for fact in dict.fromkeys(facts) if fact[2] in LINK_TYPES]
        found = dict(zip(links, super().live_facts(links) if links else (), strict=True))
        edges = [fact for fact in dict.fromkeys(facts) if fact not in found]
        ids = self._node_ids(list({key for edge in edges for key in edge[:2]}))
        wanted = [(ids[tail], ids[head], type_in_graph(type_)) for tail, head, type_ in edges]
        stated = live.edges(self.graph, wanted, self.attachment.weights) if wanted else []
        # The nodes are checked last: an id that has passed to another node never comes back.
        nodes = self._live(dict.fromkeys(ids, ()))
        for edge, parallel in zip(edges, stated, strict=True):
            if edge[0] in nodes and edge[1] in nodes:
                found[edge] = [LiveFact(_without_secrets(own), is_added=False) for own in parallel]
        return [found.get(fact, []) for fact in facts]

    def about(self, key: str, text_length: int) -> About | None:
        rule = self._rule(self._rows([key])[0])
        if (node := self._live({key: [rule.texts, rule.aliases]}).get(key)) is None:
            return None
        verdicts = (self.has_store and super().about(key, 0)) or About()
        texts, aliases = node.column
        return verdicts._replace(
            text=_text(texts)[:text_length], aliases=aliases, types=sorted(node.labels)
        )

    def values(self, keys: Sequence[str], length: int) -> list[dict[str, list[str]]]:
        column, limits = query("pull.shown_values"), {"length": length, "numbers": MOST_NUMBERS}
        nodes = self._live(dict.fromkeys(keys, ()), column, hidden="", **limits)
        found = [_without_secrets(dict(nodes[key].column)) if key in nodes else {} for key in keys]
        for own, row in zip(found, self._rows(keys), strict=True):
            own["text"] = [item for name in self._rule(row).texts for item in own.pop(name, ())]
        return found

    def property_values(self, name: str) -> Iterator[tuple[str, Any]]:
        for batch in batches(self.structure.concepts.keys, limit=_KEYS_PER_ROUND):
            for key, node in self._live(dict.fromkeys(batch, ((name,),))).items():
                if items := list(filter(None, node.column[0])):
                    yield key, items

    def descriptions(self, keys: Iterable[str]) -> dict[str, Properties]:
        """For the queries of `live.query_for_described`, of the nodes that still exist."""
        nodes = self._live(dict.fromkeys(keys, ()))
        return {
            key: live.description(node, self._key_properties(key)) for key, node in nodes.items()
        }

    def held_values(self, keys: Sequence[str], names: Mapping[str, str]) -> list[list[Any]]:
        """As `labels.held_values` gives them."""
        nodes = self._live(dict.fromkeys(keys, ()), query("attached.held_values"), **names)
        held = ([key, *node.column] for key, node in nodes.items())
        return [row for row in held if row[1:3] != [None, None]]

    def set_properties(self, rows: Sequence[tuple[str, Properties]]) -> None:
        """The only write to an attached graph."""
        found = self.descriptions(key for key, _ in rows)
        described = [(found[key], properties) for key, properties in rows if key in found]
        self.graph.write(live.query_for_described("set_properties"), rows=described)

    def _live(
        self, lists: Mapping[str, Sequence[Sequence[str]]], column: str | None = None, **values: Any
    ) -> dict[str, LiveNode]:
        """Those of the keys whose node is still there, with the items of the properties named."""
        ids = self._node_ids(list(lists))
        requests = [NodeRequest(ids[key], self._key_properties(key), lists[key]) for key in ids]
        nodes = zip(ids, live.nodes(self.graph, requests, column, **values), strict=True)
        return {key: node for key, node in nodes if node and self._is_same(key, ids[key], node)}

    def _is_same(self, key: str, node_id: int, node: LiveNode) -> bool:
        if attachment := self._attachments.get(key.partition(":")[0]):
            return node_keys.has_key(attachment, key, node_id, node.labels, node.values)
        return {"Clew", CONCEPT} <= {*node.labels} and node.values["key"] == key

    def _key_properties(self, key: str) -> Sequence[str] | None:
        source = key.partition(":")[0]
        if source not in self._attachments:
            return ["key"]
        return None if node_keys.is_temporary(key) else self._all_key_properties[source]

    def _node_ids(self, keys: Sequence[str]) -> dict[str, int]:
        """Also of the nodes in other sources that its facts lead to. Unknown keys are left out."""
        own, rows = self.structure.concepts.columns["node_id"], self._rows(keys)
        return {
            key: self._outside_ids[key] if row is None else int(own[row])
            for key, row in zip(keys, rows, strict=True)
            if row is not None or key in self._outside_ids
        }

    def _rows(self, keys: Sequence[str]) -> list[int | None]:
        is_many = len(keys) > _SEARCHED_KEYS
        return list(map(self._all_rows.get if is_many else self.structure.concepts.with_key, keys))

    def _rule(self, row: int | None) -> NodeRule:
        assert row is not None
        concepts = self.structure.concepts
        return self.attachment.rules[concepts.type_names[concepts.types[row]]]

    @cached_property
    def _attachments(self) -> dict[str, Attachment]:
        return {each.name: each for each in self.pulled.attachments}

    @cached_property
    def _all_key_properties(self) -> dict[str, list[str]]:
        return {
            source: sorted({name for parts in each.keys.values() for name in parts})
            for source, each in self._attachments.items()
        }

    @cached_property
    def _all_rows(self) -> dict[str, int]:
        return {key: row for row, key in enumerate(self.structure.concepts.keys)}

    @cached_property
    def _outside_ids(self) -> dict[str, int]:
        ids = self.pulled.outside_ids.tolist()
        return dict(zip(self.structure.facts.outside_keys, ids, strict=False))


def _without_secrets(properties: Properties) -> Properties:
    """A graph that clew did not load may hold more than its user means to show."""
    words = {name: " ".join(split_identifier(name)).lower() for name in properties}
    return {name: value for name, value in properties.items() if not _SECRET.search(words[name])}


def _text(items: Sequence[str | None]) -> str:
    return "\n".join(filter(None, items))
