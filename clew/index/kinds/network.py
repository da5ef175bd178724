"""Networks: a hop is an edge, and its evidence is the edge itself."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial

import numpy as np

from clew.analytics.arrays import Array
from clew.analytics.chains.texts import goal_cosines
from clew.analytics.structure import Concepts, Relation, Structure
from clew.cypher.reader import LiveFact, Reader
from clew.index.facts import facts_of, plain_relation
from clew.index.kinds.base import Fact, Kind, statement
from clew.index.words import text_space
from clew.loaders.network.rows import VERTEX
from clew.results.hops import Evidence

_INVERSES = {
    "linked to": "is linked from",
    "cites": "is cited by",
    "cited by": "cites",
    "written by": "wrote",
}
_NAMES_SAMPLED = 5_000
_LEAST_RELEVANCE = 0.1
"""That of a vertex whose text shares nothing with the goal's, or that has none."""


class NetworkKind(Kind):
    plain_type = VERTEX

    @staticmethod
    def pull(reader: Reader) -> Structure:
        pulled = reader.puller.concepts()
        aliases = (
            [*own, *_shared_id(k)] for own, k in zip(pulled.aliases, pulled.keys, strict=True)
        )
        rows = zip(pulled.names, pulled.keys, pulled.types, aliases, strict=True)
        relation = partial(relation_of, prefix=reader.source.details.get("prefix", ""))
        facts = facts_of(reader.puller.facts(pulled.node_ids, ["weight"]), relation)
        return Structure.of(reader.source.name, Concepts.of(rows), facts)

    def weights(self) -> Array:
        """The edge's own weight, and a little more for a rare relation. The walk minds degrees."""
        facts = self.structure.facts
        rarity = (len(facts) / np.bincount(facts.relations)[facts.relations]) ** 0.25
        weights: Array = self._edge_weights() * rarity
        return weights

    def own_strengths(self) -> Array:
        # Products of several must fit into single precision.
        return self._scaled(self._edge_weights()).clip(1e-12, 1e12)

    def _edge_weights(self) -> Array:
        weights: Array = np.nan_to_num(self.structure.facts.columns["weight"], nan=1)
        return weights.clip(1e-9, 1e30)

    def relevance(self, goals: Sequence[int]) -> Array:
        if not goals:
            return np.ones(self.index.size, np.float32)
        scores = goal_cosines(text_space(self.index), goals) / len(goals) + _LEAST_RELEVANCE
        scores[list(goals)] = 1
        return scores

    def types_of(self, rows: Iterable[int]) -> Iterator[tuple[list[str], list[str]]]:
        return (([self.structure.concept(row).type], []) for row in rows)

    def has_name(self, row: int) -> bool:
        concept = self.structure.concept(row)
        return concept.name != concept.id

    def proper_names(self, keys: Sequence[str]) -> Mapping[str, bool]:
        """Those of a type whose longer names have capitals throughout, as films' do."""
        concepts = self.structure.concepts
        votes: Counter[int] = Counter()
        for row in range(0, len(concepts), 1 + len(concepts) // _NAMES_SAMPLED):
            if (words := concepts.names[row].split())[1:] and words[-1].isalpha():
                votes[concepts.types[row]] += 1 if words[-1].istitle() else -1
        rows = ((key, concepts.with_key(key)) for key in keys)
        return {
            key: True for key, row in rows if row is not None and votes[concepts.types[row]] > 0
        }

    def cite(self, fact: Fact, live: LiveFact) -> Evidence:
        weight = live.properties.get("weight", 1)
        note = None if weight == 1 else f"weight {weight}"
        properties = {name: value for name, value in live.properties.items() if name != "weight"}
        return Evidence(statement(fact, properties), self.index.name, place=note)


def _shared_id(key: str) -> list[str]:
    """An id that several types use still finds its vertices, as an ambiguous name."""
    _, separator, id_ = key.partition("::")
    return [id_] if separator else []


def relation_of(relationship_type: str, prefix: str = "") -> Relation:
    """Words for the two directions, where the type's name follows a common pattern."""
    relation = plain_relation(relationship_type.removeprefix(prefix))._replace(
        type=relationship_type
    )
    label = relation.label
    if label in _INVERSES:
        return relation._replace(inverse=_INVERSES[label])
    for pattern, inverse in (
        (r"(?:is |was )?(\w+ed) by", r"\1"),
        (r"has ([aeio].*)", r"is an \1 of"),
        (r"has (.+)", r"is a \1 of"),
        (r"(?:is )?(\w+) of", r"has the \1"),
    ):
        if match := re.fullmatch(pattern, label):
            return relation._replace(inverse=match.expand(inverse))
    return relation


KIND = NetworkKind
