"""Attached graphs: networks whose nodes can have several labels, and may have no lasting key."""

from collections.abc import Iterable, Iterator, Set
from typing import NamedTuple

import msgspec
import numpy as np

from clew.analytics.arrays import Array
from clew.analytics.names import fold
from clew.attachments import Attachment
from clew.attachments.keys import UNLABELLED, is_temporary
from clew.cypher.attached.graph import LabelSet
from clew.cypher.reader import LiveFact
from clew.index.kinds.base import Fact, statement
from clew.index.kinds.network import NetworkKind
from clew.results.hops import Evidence


class AttachedExtras(NamedTuple):
    """The extras of an attached graph's structure."""

    definitions: str
    """As JSON: the attachment that it was pulled by, and those that its facts lead to."""
    label_sets: list[LabelSet]
    outside_ids: Array
    """The node ids that go with the facts' `outside_keys`."""

    @property
    def attachments(self) -> list[Attachment]:
        return msgspec.json.decode(self.definitions, type=list[Attachment])


class AttachedKind(NetworkKind):
    plain_type = UNLABELLED

    def members(self, type_name: str) -> Array | None:
        label_sets = self.structure.extras.model(AttachedExtras).label_sets
        has_label = np.array([fold(type_name) in map(fold, own) for own in label_sets], bool)
        return has_label[self.structure.concepts.columns["label_set"]] if has_label.any() else None

    def types_of(self, rows: Iterable[int]) -> Iterator[tuple[list[str], list[str]]]:
        label_sets = self.structure.extras.model(AttachedExtras).label_sets
        for row in rows:
            type_ = self.structure.concept(row).type
            labels = label_sets[self.structure.concepts.columns["label_set"][row]]
            yield [type_, *(label for label in labels if label != type_)], []

    def id(self, row: int) -> str:
        return self.structure.concept(row).id

    def likely_labels(self) -> Set[str]:
        rules = self.structure.extras.model(AttachedExtras).attachments[0].rules
        return {name for rule in rules.values() for name in rule.categories}

    def has_name(self, row: int) -> bool:
        return bool(self.structure.concepts.columns["is_named"][row])

    def has_lasting_key(self, row: int) -> bool:
        return not is_temporary(self.structure.concepts.keys[row])

    def cite(self, fact: Fact, live: LiveFact) -> Evidence:
        return Evidence(statement(fact, live.properties), self.index.name)


KIND = AttachedKind
