"""An ontology as arrays. The triples that its hierarchy implies are never listed out.

An *entity* is a class, a relation, or a datatype or individual that an axiom names. An *end* is a
set of classes that serves as a domain or range, with all their subclasses. An axiom joins two ends
by a relation, and stands for every triple between their members.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
from scipy import sparse

from clew.analytics.arrays import Array, Strings
from clew.analytics.matrices import row_of
from clew.analytics.ontology.namesakes import distinct_names, prefixed_names
from clew.analytics.ontology.outline import FORMS, THING, Outline, Pair
from clew.triples import STANDARD


class Wording(NamedTuple):
    name: str
    aliases: Sequence[str]
    """In the ontology's language."""
    translations: Sequence[str]
    text: str


@dataclass(frozen=True)
class OntologySchema:
    """Entities are numbered: first the classes, then other ends of axioms, then the relations."""

    iris: Strings
    names: Strings
    display_names: Strings
    """What people read: the names, with prefixes for namesakes."""
    texts: Strings
    class_count: int
    width: int
    """How many entities can be an end. The relations follow them."""
    described: Array
    used: Array
    """These two are the counts of `Outline`, by entity."""
    parents: sparse.csr_array
    """Each class's superclasses and each relation's superproperties."""
    equivalents: sparse.csr_array
    """Equivalent or inverse terms."""
    declared: sparse.csr_array
    """Ends by classes: those that the ontology names."""
    members: sparse.csr_array
    """The same with all their subclasses."""
    domains: Array
    relations: Array
    ranges: Array
    forms: Array
    """One entry for each axiom in these four: an end, an entity, an end, an index in FORMS."""

    @classmethod
    def of(
        cls, outline: Outline, wording: Callable[[str], Wording], prefixes: Mapping[str, str]
    ) -> Self:
        groups = [
            sorted(iris, key=lambda iri: (wording(iri).name.casefold(), iri))
            for iris in (outline.classes, outline.values, outline.relations)
        ]
        iris, width = [iri for group in groups for iri in group], len(groups[0] + groups[1])
        names = [
            name
            for group in groups
            for name in distinct_names(group, [wording(iri).name for iri in group])
        ]
        # One IRI can be a class and a relation.
        vertex = {iri: entity for entity, iri in enumerate(iris[:width])}
        relation = {iri: entity for entity, iri in enumerate(iris) if entity >= width}

        def joining(of_classes: list[Pair], of_relations: list[Pair]) -> sparse.csr_array:
            pairs = [
                (index[a], index[b])
                for part, index in ((of_classes, vertex), (of_relations, relation))
                for a, b in part
                if a in index and b in index
            ]
            return _pattern(pairs, (len(iris), len(iris)))

        parents = joining(outline.subclasses, outline.subrelations)
        ends: dict[tuple[tuple[str, ...], bool], int] = {}
        rows = [
            (
                ends.setdefault((domain, form != "stated"), len(ends)),
                relation[iri],
                ends.setdefault((range_, form != "stated"), len(ends)),
                FORMS.index(form),
            )
            for domain, iri, range_, form in outline.axioms
        ]
        named = [(end, vertex[iri]) for (classes, _), end in ends.items() for iri in classes]
        declared = _pattern(named, (len(ends), width))
        top = [(entity, vertex[THING]) for entity in range(len(groups[0])) if THING in vertex]
        above = parents[:width, :width] + _pattern(top, (width, width))
        domains, relations, ranges, forms = np.array(rows, np.int32).reshape(-1, 4).T.copy()
        return cls(
            Strings.of(iris),
            Strings.of(names),
            # A class and a relation never stand in the same place, so they may share a name.
            Strings.of(
                prefixed_names(iris[:width], names[:width], prefixes)
                + prefixed_names(iris[width:], names[width:], prefixes)
            ),
            Strings.of(wording(iri).text for iri in iris),
            len(groups[0]),
            width,
            np.array([outline.described[iri] for iri in iris], np.int64),
            np.array([outline.used[iri] for iri in iris], np.int64),
            parents,
            joining(outline.equivalents, outline.equivalents + outline.inverses),
            declared,
            with_subclasses(declared, above, np.array([inherits for _, inherits in ends])),
            domains,
            relations,
            ranges,
            forms,
        )

    @property
    def size(self) -> int:
        return len(self.iris)

    @cached_property
    def classes(self) -> slice:
        return slice(0, self.class_count)

    @cached_property
    def index_of(self) -> dict[str, int]:
        """The entity of each IRI; the class, where an IRI is a relation too."""
        return {iri: entity for entity, iri in reversed(list(enumerate(self.iris)))}

    @cached_property
    def is_own(self) -> Array:
        """False for datatypes and owl:Thing."""
        return np.array([not iri.startswith(STANDARD) for iri in self.iris], bool)

    @cached_property
    def children(self) -> sparse.csr_array:
        return self.parents.T.tocsr()

    @cached_property
    def ends_by_relation(self) -> list[sparse.csr_array]:
        """Entities by entities, twice: each relation's declared domains, and its ranges."""
        found = []
        for ends in (self.domains, self.ranges):
            pairs = np.column_stack([self.relations, ends])[~self.has_form("stated")]
            matrix = (_pattern(pairs, (self.size, self.declared.shape[0])) @ self.declared).sign()
            matrix.resize((self.size, self.size))
            found.append(matrix)
        return found

    @cached_property
    def relations_by_end(self) -> list[sparse.csr_array]:
        return [matrix.T.tocsr() for matrix in self.ends_by_relation]

    @cached_property
    def restrictions(self) -> sparse.csr_array:
        """Entities by entities, both ways: the classes that a restriction or SKOS joins."""
        chosen = self.has_form("some", "value", "only", "stated")
        joined = self.declared[self.domains[chosen]].T @ self.declared[self.ranges[chosen]]
        joined = sparse.csr_array(joined + joined.T).sign()
        joined.resize((self.size, self.size))
        return joined

    @cached_property
    def open_ends(self) -> Array:
        """The ends that allow any class, since they name owl:Thing."""
        return self.covering(self.index_of[THING]) if THING in self.index_of else np.zeros(0, int)

    def covering(self, entity: int) -> Array:
        """The ends that a class is a member of."""
        return row_of(self._memberships, entity)

    @cached_property
    def _memberships(self) -> sparse.csr_array:
        return self.members.T.tocsr()

    @cached_property
    def _relation_index(self) -> dict[str, int]:
        return {iri: entity for entity, iri in enumerate(self.iris) if entity >= self.width}

    def find_triple(self, domain: str, relation: str, range_: str) -> tuple[int, int, int] | None:
        """The entities of three IRIs, if some axiom implies their triple."""
        tail, head = (self.index_of.get(iri, self.width) for iri in (domain, range_))
        entity = self._relation_index.get(relation)
        if entity is None or max(tail, head) >= self.width:
            return None
        fits = (self.relations == entity) & np.isin(self.domains, self.covering(tail))
        is_implied = np.isin(self.ranges[fits], self.covering(head)).any()
        return (tail, entity, head) if is_implied else None

    def has_form(self, *forms: str) -> Array:
        return np.isin(self.forms, [FORMS.index(form) for form in forms])


def _pattern(pairs: Sequence[tuple[int, int]] | Array, shape: tuple[int, int]) -> sparse.csr_array:
    rows, columns = np.array(pairs, np.int32).reshape(-1, 2).T
    return sparse.csr_array((np.ones(len(rows)), (rows, columns)), shape).sign()


def with_subclasses(
    declared: sparse.csr_array, parents: sparse.csr_array, inherits: Array
) -> sparse.csr_array:
    """Each row's classes and, if the row `inherits`, all that lie below them."""
    members, level = declared, declared.multiply(inherits[:, None]).tocsr()
    # A level at a time. What was reached before is dropped, so cycles end.
    while level.nnz:
        level = (level @ parents.T).sign()
        level = level - level.multiply(members)
        members = members + level
    members.sort_indices()
    return members


class RankedTriple(NamedTuple):
    score: float
    domain: int
    relation: int
    range: int
    axiom: int
    """One that implies it."""


class EntityRanking(NamedTuple):
    """What every method returns."""

    scores: Array
    """For each entity. Classes and relations are not on one scale."""
    triples: Sequence[RankedTriple]
