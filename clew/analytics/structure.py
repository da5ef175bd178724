"""One source as arrays: its concepts, and the facts that join them."""

from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate, compress
from typing import Any, NamedTuple, Self

import numpy as np

from clew.analytics.arrays import Array, Bundle, Strings
from clew.analytics.names import NameIndex
from clew.analytics.splices import Splice
from clew.mapped import counts_of
from clew.results.concepts import Concept

_IGNORED = "ignored"


class Relation(NamedTuple):
    type: str
    """The relationship type in Neo4j."""
    label: str
    """How a hop along it reads: "links to"."""
    inverse: str | None
    """How a hop against it reads, where words for that are known: "is linked from"."""
    is_step: bool = True
    """If not, chains use it only when asked to."""


class Coded(NamedTuple):
    """A name for each row, as an index into a list."""

    codes: Array
    names: Sequence[str]

    @classmethod
    def joined(cls, parts: Sequence["Coded"]) -> "Coded":
        firsts = accumulate((len(part.names) for part in parts), initial=0)
        codes = np.concatenate([p.codes + first for p, first in zip(parts, firsts, strict=False)])
        return cls(codes, [name for part in parts for name in part.names]).merged()

    def in_use(self) -> "Coded":
        """Without the names that no row has."""
        is_used = np.bincount(self.codes, minlength=len(self.names)) > 0
        renumbered = np.cumsum(is_used, dtype=np.int32) - 1
        return Coded(renumbered[self.codes], list(compress(self.names, is_used)))

    def merged(self) -> "Coded":
        """With each name once, in order."""
        numbers = {name: number for number, name in enumerate(sorted(set(self.names)))}
        renumbered = np.array([numbers[name] for name in self.names], np.int32)
        return Coded(renumbered[self.codes], list(numbers))


@dataclass(frozen=True)
class Concepts:
    """In order of name, which is the order that breaks ties."""

    names: Strings
    keys: Strings
    key_order: Array
    lookup: NameIndex
    types: Array
    """Indices into `type_names`."""
    type_names: Sequence[str]
    auxiliary_types: Sequence[str]
    """Types that occur inside a chain only when asked for, such as categories."""
    is_excluded: Array
    """Concepts that can be a topic but never occur inside a chain."""
    columns: Mapping[str, Array]

    @classmethod
    def of(
        cls,
        rows: Iterable[tuple[str, str, str, Sequence[str], *tuple[Any, ...]]],
        auxiliary_types: Sequence[str] = (),
        is_excluded: Array | None = None,
        columns: Mapping[str, Array] | None = None,
        key_order: Array | None = None,
    ) -> Self:
        """From rows of name, key, type and aliases. A caller may know their order by key."""
        names, keys, types, aliases = [], [], [], []
        for number, row in enumerate(rows):
            names.append(row[0])
            keys.append(row[1])
            types.append(row[2])
            if row[3]:
                aliases += [(number, alias) for alias in row[3]]
        if key_order is None:
            key_order = np.array(sorted(range(len(keys)), key=keys.__getitem__))
        type_names = sorted(set(types))
        codes = {name: code for code, name in enumerate(type_names)}
        return cls(
            names=Strings.of(names),
            keys=Strings.of(keys),
            key_order=key_order.astype(np.int32),
            lookup=NameIndex.of(names, aliases),
            types=np.fromiter(map(codes.__getitem__, types), np.int32, len(types)),
            type_names=type_names,
            auxiliary_types=auxiliary_types,
            is_excluded=np.zeros(len(names), bool) if is_excluded is None else is_excluded,
            columns=columns or {},
        )

    def __len__(self) -> int:
        return len(self.names)

    def spliced(self, new: Self, splice: Splice) -> Self:
        """For concepts without `columns`. Of the result, none is ignored."""
        rows, new_rows = splice.old[self.key_order], splice.new[new.key_order]
        by_key = Splice.in_order(
            len(self),
            np.flatnonzero(rows < 0).tolist(),
            lambda position: self.keys[self.key_order[position]],
            map(new.keys.__getitem__, new.key_order),
        )
        codes = splice.apply(self.types, new.types + len(self.type_names))
        types = Coded(codes, [*self.type_names, *new.type_names]).in_use().merged()
        return type(self)(
            names=splice.strings(self.names, new.names),
            keys=splice.strings(self.keys, new.keys),
            key_order=by_key.apply(rows, new_rows),
            lookup=self.lookup.spliced(new.lookup, splice),
            types=types.codes,
            type_names=types.names,
            auxiliary_types=self.auxiliary_types,
            is_excluded=splice.apply(self.is_left_out, new.is_excluded),
            columns={},
        )

    def with_key(self, key: str) -> int | None:
        position = bisect_left(self.key_order, key, key=self.keys.__getitem__)
        found = position < len(self) and self.keys[self.key_order[position]] == key
        return int(self.key_order[position]) if found else None

    def of_types(self, names: Sequence[str]) -> Array:
        """Which concepts have one of these types."""
        return np.array([name in names for name in self.type_names], bool)[self.types]

    @cached_property
    def has_typed_keys(self) -> bool:
        """Whether any key is like `SOURCE:TYPE::ID`."""
        return b"::" in self.keys.data.tobytes()

    @cached_property
    def is_auxiliary(self) -> Array:
        return self.of_types(self.auxiliary_types)

    @cached_property
    def is_left_out(self) -> Array:
        """Auxiliary concepts, and those that the source itself excludes rather than a user."""
        left_out: Array = self.is_auxiliary | (
            self.is_excluded & (self.columns.get(_IGNORED, 0) == 0)
        )
        return left_out

    @cached_property
    def is_entity(self) -> Array:
        """What a name elsewhere can stand for: no category, property, date or list."""
        is_special = self.of_types(["Property"]) | (self.columns.get("role", 0) != 0)
        return ~(self.is_left_out | is_special)

    def ignoring(self, keys: Sequence[str]) -> Self:
        ignored = np.zeros(len(self), bool)
        ignored[[row for row in map(self.with_key, keys) if row is not None]] = True
        columns = {**self.columns, _IGNORED: ignored & ~self.is_excluded}
        return (
            replace(self, is_excluded=self.is_excluded | ignored, columns=columns) if keys else self
        )


@dataclass(frozen=True)
class Facts:
    """In order of tail, then head. Two concepts may be joined by several."""

    tails: Array
    heads: Array
    """A head in another source is the number of concepts plus its index in `outside_keys`."""
    relations: Array
    """Indices into `relation_table`."""
    added: Array
    """Made by a user, not by a load."""
    relation_table: Sequence[Relation]
    outside_keys: Sequence[str]
    columns: Mapping[str, Array]

    def __len__(self) -> int:
        return len(self.tails)

    def of_type(self, relationship_type: str) -> Array:
        """Which facts have this type."""
        chosen = [relation.type == relationship_type for relation in self.relation_table]
        return np.array(chosen, bool)[self.relations]

    def types(self) -> Coded:
        """Each fact's relationship type. The table may word one type in several ways."""
        return Coded(self.relations, [relation.type for relation in self.relation_table]).merged()


@dataclass(frozen=True)
class Structure:
    source: str
    concepts: Concepts
    facts: Facts
    degrees: Array
    extras: Bundle
    """Whatever else a kind pulls, such as the sentences of documents. It stays a bundle, so that
    opening a structure imports nothing that only the kind needs."""

    @classmethod
    def of(cls, source: str, concepts: Concepts, facts: Facts, extras: Any = None) -> Self:
        size = len(concepts)
        degrees = counts_of(facts.heads, size) + counts_of(facts.tails, size)
        return cls(source, concepts, facts, degrees, Bundle.of(extras))

    def with_links(self, links: Sequence[tuple[str, str, Relation]]) -> "Structure":
        """With an added fact from each first key that it has, to a second key of any source."""
        concepts, facts = self.concepts, self.facts
        outside = {key: number for number, key in enumerate(facts.outside_keys)}
        table = list(dict.fromkeys([*facts.relation_table, *(link[2] for link in links)]))
        new = []
        for tail_key, head_key, relation in links:
            if (tail := concepts.with_key(tail_key)) is not None:
                if (head := concepts.with_key(head_key)) is None:
                    head = len(concepts) + outside.setdefault(head_key, len(outside))
                start, end = np.searchsorted(facts.tails, np.array([tail, tail + 1], np.int32))
                position = start + np.searchsorted(facts.heads[start:end], head)
                new.append((tail, head, table.index(relation), position))
        if not new:
            return self
        tails, heads, relations, positions = np.array(sorted(new)).T
        linked = Facts(
            tails=np.insert(facts.tails, positions, tails),
            heads=np.insert(facts.heads, positions, heads),
            relations=np.insert(facts.relations, positions, relations),
            added=np.insert(facts.added, positions, True),
            relation_table=table,
            outside_keys=list(outside),
            columns={
                name: np.insert(own, positions, np.nan) for name, own in facts.columns.items()
            },
        )
        return replace(Structure.of(self.source, concepts, linked), extras=self.extras)

    def concept(self, row: int) -> Concept:
        concepts = self.concepts
        type_ = concepts.type_names[concepts.types[row]]
        return Concept(concepts.names[row], concepts.keys[row], type_, self.source)

    def pairs(self, relationship_type: str) -> tuple[Array, Array]:
        """Tails and heads of the facts of one type that stay within the source."""
        chosen = self.facts.of_type(relationship_type) & (self.facts.heads < len(self.concepts))
        return self.facts.tails[chosen], self.facts.heads[chosen]

    def heads_within(self) -> Array:
        """Each fact's head, or its tail where the head lies in another source."""
        return np.where(self.facts.heads < len(self.concepts), self.facts.heads, self.facts.tails)

    @cached_property
    def prominence(self) -> Array:
        """From 0 to 1, by how well a concept is connected. Auxiliary types come last."""
        scale = np.log1p(self.degrees) / np.log(2 + self.degrees.max(initial=0))
        return np.where(self.concepts.is_auxiliary, 0.0, scale)
