"""Several sources as one graph. A vertex is a concept's row among all their concepts."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import accumulate

import numpy as np

from clew.analytics.arrays import Array
from clew.analytics.names import fold
from clew.analytics.structure import Relation, Structure
from clew.errors import InputError
from clew.records import DIFFERENT_FROM
from clew.results.concepts import Concept


class Network:
    def __init__(self, structures: Sequence[Structure]) -> None:
        self.structures = structures
        self.first_vertices = [0, *accumulate(len(s.concepts) for s in structures)]
        self._first_facts = [0, *accumulate(len(s.facts) for s in structures)]
        self.size = self.first_vertices[-1]

    def parts(self) -> Iterator[tuple[int, Structure]]:
        """Each source with its first vertex."""
        return zip(self.first_vertices, self.structures, strict=False)

    def locate(self, vertex: int) -> tuple[int, int]:
        """The number of the vertex's source, and its row there."""
        return locate_in(self.first_vertices, vertex)

    def locate_fact(self, fact: int) -> tuple[int, int]:
        return locate_in(self._first_facts, fact)

    def concept(self, vertex: int) -> Concept:
        part, row = self.locate(vertex)
        return self.structures[part].concept(row)

    def ends(self, fact: int) -> tuple[int, int]:
        """The tail and head of one fact, without the cost of `tails` and `heads`."""
        part, row = self.locate_fact(fact)
        first, structure = self.first_vertices[part], self.structures[part]
        head = int(structure.facts.heads[row])
        beyond = head - len(structure.concepts)
        head = first + head if beyond < 0 else self._outside(structure.facts.outside_keys[beyond])
        return first + int(structure.facts.tails[row]), head

    def fact_between(self, tail: int, head: int) -> int | None:
        """The first that a load gave from one concept to another of the same source."""
        part, row = self.locate(tail)
        facts = self.structures[part].facts
        start, end = np.searchsorted(facts.tails, np.array([row, row + 1], facts.tails.dtype))
        is_wanted = (facts.heads[start:end] == row + head - tail) & ~facts.added[start:end]
        return (
            self._first_facts[part] + int(start + is_wanted.argmax()) if is_wanted.any() else None
        )

    def relation(self, fact: int) -> Relation:
        part, row = self.locate_fact(fact)
        facts = self.structures[part].facts
        return facts.relation_table[facts.relations[row]]  # type: ignore[no-any-return]

    def with_key(self, key: str) -> int | None:
        for first, structure in self.parts():
            if (row := structure.concepts.with_key(key)) is not None:
                return first + row
        return None

    def with_keys(self, keys: Iterable[str]) -> list[int]:
        """The vertices of those that are in the network."""
        return [vertex for vertex in map(self.with_key, keys) if vertex is not None]

    def joined(self, array_of: Callable[[Structure], Array]) -> Array:
        """One array for all sources, from one for each."""
        return joined([array_of(structure) for structure in self.structures])

    @cached_property
    def tails(self) -> Array:
        tails = [s.facts.tails + first if first else s.facts.tails for first, s in self.parts()]
        return joined(tails)

    @cached_property
    def heads(self) -> Array:
        """The head of each fact; -1 where it lies in a source that is not part of the network."""
        if len(self.structures) == 1 and not self.structures[0].facts.outside_keys:
            return self.structures[0].facts.heads
        return joined([self._heads_of(p)[s.facts.heads] for p, s in enumerate(self.structures)])

    def _heads_of(self, part: int) -> Array:
        """The vertex for each number that a head can have in one source."""
        outside = [self._outside(key) for key in self.structures[part].facts.outside_keys]
        own = np.arange(*self.first_vertices[part : part + 2])
        return np.append(own, outside).astype(np.int32)

    def _outside(self, key: str) -> int:
        vertex = self.with_key(key)
        return -1 if vertex is None else vertex

    @cached_property
    def degrees(self) -> Array:
        return self.joined(lambda structure: structure.degrees)

    @cached_property
    def is_auxiliary(self) -> Array:
        return self.joined(lambda structure: structure.concepts.is_auxiliary)

    @cached_property
    def is_excluded(self) -> Array:
        return self.joined(lambda structure: structure.concepts.is_excluded)

    def facts_of_type(self, relationship_type: str) -> list[int]:
        """For a type that few facts have."""
        return [
            first + row
            for first, structure in zip(self._first_facts, self.structures, strict=False)
            if any(
                relation.type == relationship_type for relation in structure.facts.relation_table
            )
            for row in np.flatnonzero(structure.facts.of_type(relationship_type)).tolist()
        ]

    def of_types(self, types: Sequence[str]) -> Array:
        """Which vertices have one of the types, named in any case."""
        known = {name for structure in self.structures for name in structure.concepts.type_names}
        wanted = _folded_choices(types, {fold(name) for name in known}, known, "type")
        names = [name for name in known if fold(name) in wanted]
        return self.joined(lambda structure: structure.concepts.of_types(names))

    def chosen_facts(self, only: Sequence[str] = (), skip: Sequence[str] = ()) -> Array:
        """Which facts can be hops. Relations are named by type or label, in any case."""
        table = [r for structure in self.structures for r in structure.facts.relation_table]
        known = {name for relation in table for name in _spellings(relation)}
        wanted, unwanted = (
            _folded_choices(names, known, {r.label for r in table}, "relation")
            for names in (only, skip)
        )

        def is_chosen(relation: Relation) -> bool:
            is_wanted = bool(wanted & _spellings(relation)) if only else relation.is_step
            return (
                is_wanted
                and not unwanted & _spellings(relation)
                and relation.type != DIFFERENT_FROM
            )

        def chosen_in(structure: Structure) -> Array:
            facts = structure.facts
            return np.array([is_chosen(r) for r in facts.relation_table], bool)[facts.relations]

        chosen: Array = self.joined(chosen_in) & (self.heads >= 0) & (self.heads != self.tails)
        return chosen


def joined(arrays: Sequence[Array]) -> Array:
    return arrays[0] if len(arrays) == 1 else np.concatenate(arrays)


def locate_in(firsts: Sequence[int], number: int) -> tuple[int, int]:
    """Of parts that start at `firsts`, the one that holds a number, and its position there."""
    part = bisect_right(firsts, number) - 1
    return part, int(number - firsts[part])


def _spellings(relation: Relation) -> set[str]:
    return {fold(relation.type), fold(relation.label)}


def _folded_choices(names: Sequence[str], known: set[str], shown: set[str], what: str) -> set[str]:
    for name in names:
        if fold(name) not in known:
            # Every command imports this module, and only a mistake needs this.
            from rapidfuzz import process

            nearest = [choice for choice, _, _ in process.extract(name, sorted(shown), limit=12)]
            raise InputError(f"There is no {what} {name!r}. Some that exist: {', '.join(nearest)}.")
    return {fold(name) for name in names}
