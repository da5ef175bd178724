"""An RDF source's facts and their weights: its triples, and the links that its axioms entail."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np

from clew.analytics.arrays import Array
from clew.analytics.chains.texts import fact_cosines, goal_cosines
from clew.analytics.matrices import link_matrix
from clew.analytics.rdf.axioms import EQUIVALENT, SCHEMA_ORG, SUBCLASS, TYPE, EntailedLink
from clew.analytics.rdf.phrases import PredicateWording, is_attribution
from clew.analytics.structure import Coded, Facts, Relation, Structure
from clew.analytics.text import TextSpace
from clew.records import key_of
from clew.triples import OWL, RDF, RDFS, SKOS, STANDARD, is_code, local_name

ENTAILED = "entailed"
"""The column that marks a fact which no one triple states, such as a class expression's."""

_INVERSES = [space + "inverseOf" for space in (OWL, *SCHEMA_ORG)]

_PRIORS = {
    RDF + "type": 0.03,
    **{f"http://www.wikidata.org/prop/{use}/P31": 0.03 for use in ("direct", "statement")},
    RDFS + "domain": 0.15,
    RDFS + "range": 0.15,
    OWL + "sameAs": 2.0,
    OWL + "equivalentClass": 2.0,
    OWL + "equivalentProperty": 2.0,
    SKOS + "exactMatch": 2.0,
}
_PRIOR_OF_ONLY = 0.5
_RARITY_POWER, _DEGREE_POWER, _TEXT_WEIGHT = 0.2, 0.4, 2.0


class Terms:
    """A structure's concepts and stored facts by IRI."""

    def __init__(
        self, structure: Structure, predicates: Mapping[str, str], properties: Mapping[str, str]
    ) -> None:
        self.structure = structure
        self.predicates = predicates
        """The IRI for each relationship type that has one."""
        self._properties = properties
        """The resource that has a predicate's label, where that is not the predicate itself."""
        self._types = {iri: type_ for type_, iri in predicates.items()}

    def row(self, iri: str) -> int | None:
        return self.structure.concepts.with_key(key_of(self.structure.source, iri))

    def iri(self, row: int) -> str:
        return self.structure.concepts.keys[row].removeprefix(f"{self.structure.source}:")

    def name(self, iri: str) -> str | None:
        row = self.row(iri)
        return None if row is None else self.structure.concepts.names[row]

    def type_of(self, predicate: str) -> str:
        return self._types.get(predicate) or local_name(predicate)

    def pairs(self, predicate: str) -> tuple[Array, Array]:
        return self.structure.pairs(self._types.get(predicate, ""))

    def instances(self, class_iri: str) -> Array:
        tails, heads = self.pairs(TYPE)
        return tails[heads == self.row(class_iri)]  # type: ignore[no-any-return]

    def wording(self) -> PredicateWording:
        inverses = {iri: iri for iri in map(self.iri, self.instances(OWL + "SymmetricProperty"))}
        for predicate in _INVERSES:
            for tail, head in zip(*self.pairs(predicate), strict=True):
                inverses |= {self.iri(tail): self.iri(head), self.iri(head): self.iri(tail)}
        concepts = self.structure.concepts
        deprecated = np.flatnonzero(concepts.is_excluded & concepts.of_types(["Property"]))
        left_out = map(
            self.iri, [*self.instances(OWL + "AnnotationProperty"), *deprecated.tolist()]
        )
        return PredicateWording(self._distinct_label(), inverses, frozenset(left_out))

    def _distinct_label(self) -> Callable[[str], str | None]:
        """A label that several properties share says less than their local names do."""
        concepts = self.structure.concepts
        uses = Counter(
            concepts.names[p] for p in np.flatnonzero(concepts.of_types(["Property"])).tolist()
        )

        def name(iri: str) -> str | None:
            if iri in self._properties:
                return self.name(self._properties[iri])
            label = self.name(iri)
            return label if uses[label or ""] < 2 or is_code(local_name(iri)) else None

        return name

    def members(self, classes: Iterable[int]) -> Array:
        """Which concepts are subclasses or instances of these, however indirectly."""
        # It takes a tenth of a second to import, and only a filter by class needs it.
        from scipy.sparse import csgraph

        same = self.pairs(EQUIVALENT)
        subclasses = self.structure.pairs(self.type_of(SUBCLASS))
        below, above = (
            np.concatenate(ends) for ends in zip(subclasses, same, same[::-1], strict=True)
        )
        down = link_matrix(above, below, len(self.structure.concepts))
        found: Array = np.isfinite(csgraph.dijkstra(down, indices=list(classes), min_only=True))
        instances, types = self.structure.pairs(self.type_of(TYPE))
        found[instances[found[types]]] = True
        return found


def with_meaning(terms: Terms, links: Iterable[EntailedLink]) -> Structure:
    """The structure with its relations worded, its links added and its non-steps marked."""
    structure, wording = terms.structure, terms.wording()
    stored = structure.facts
    table: dict[tuple[Relation, float], int] = {}

    def code(relation: Relation, strength: float) -> int:
        return table.setdefault((relation, strength), len(table))

    # Two codes for each relation: said of a thing, and said of a class or a property.
    codes = np.zeros((len(stored.relation_table), 2), np.int32)
    for index, relation in enumerate(stored.relation_table):
        predicate = terms.predicates.get(relation.type, "")
        worded = wording.relation(relation.type, predicate) if predicate else relation
        of_term = worded._replace(is_step=False) if is_attribution(predicate) else worded
        codes[index] = code(worded, prior(predicate)), code(of_term, prior(predicate))
    is_term = structure.concepts.of_types(["Class", "Property"])[stored.tails]
    entailed = np.array(list(_entailed(terms, wording, links, code)), np.int32).reshape(-1, 3)
    tails, heads = np.append(stored.tails, entailed[:, 0]), np.append(stored.heads, entailed[:, 1])
    relations = np.append(codes[stored.relations, is_term.astype(int)], entailed[:, 2])
    order = np.lexsort((relations, heads, tails))
    used, relations = np.unique(relations[order], return_inverse=True)
    entries = list(table)
    facts = Facts(
        tails=tails[order],
        heads=heads[order],
        relations=relations.astype(np.int32),
        added=np.append(stored.added, np.zeros(len(entailed), bool))[order],
        relation_table=[entries[number][0] for number in used],
        outside_keys=stored.outside_keys,
        columns={
            ENTAILED: order >= len(stored),
            "prior": np.array([entries[number][1] for number in used], np.float32)[relations],
        },
    )
    concepts = replace(structure.concepts, is_excluded=_excluded(terms))
    return Structure.of(structure.source, concepts, facts)


def _entailed(
    terms: Terms,
    wording: PredicateWording,
    links: Iterable[EntailedLink],
    code: Callable[[Relation, float], int],
) -> Iterator[tuple[int, int, int]]:
    kinds: dict[tuple[str, str], int] = {}
    rows = sorted({(k.predicate, k.quantifier, k.axiom.subject, k.target) for k in links})
    for predicate, quantifier, subject, target in rows:
        if (predicate, quantifier) not in kinds:
            relation = wording.relation(terms.type_of(predicate), predicate, quantifier)
            kinds[predicate, quantifier] = code(relation, prior(predicate, quantifier))
        tail, head = terms.row(subject), terms.row(target)
        if tail is not None and head is not None:
            yield tail, head, kinds[predicate, quantifier]


def _excluded(terms: Terms) -> Array:
    """Deprecated terms, standard ones such as `owl:Thing`, and the ontology's own header."""
    concepts = terms.structure.concepts
    standard = tuple(f"{terms.structure.source}:{namespace}" for namespace in STANDARD)
    is_standard = np.fromiter((key.startswith(standard) for key in concepts.keys), bool)
    is_excluded: Array = concepts.is_excluded | is_standard
    is_excluded[terms.instances(OWL + "Ontology")] = True
    return is_excluded


def stated_pairs(structure: Structure, relation: str) -> tuple[Array, Array]:
    """Tails and heads of the facts that no axiom entails, and whose head is a step."""
    facts, concepts = structure.facts, structure.concepts
    chosen = facts.of_type(relation) & (facts.heads < len(concepts))
    chosen &= facts.columns.get(ENTAILED, np.zeros(1)) == 0
    chosen[chosen] = ~concepts.is_excluded[facts.heads[chosen]]
    return facts.tails[chosen], facts.heads[chosen]


def class_types(structure: Structure) -> Coded:
    """Each concept's type is the largest of its stated classes, if it has any."""
    concepts = structure.concepts
    types, names = concepts.types.copy(), list(concepts.type_names)
    members, classes = stated_pairs(structure, "type")
    found, sizes = np.unique(classes, return_counts=True)
    for class_ in found[np.argsort(sizes, kind="stable")].tolist():
        if concepts.names[class_] not in names:
            names.append(concepts.names[class_])
        types[members[classes == class_]] = names.index(concepts.names[class_])
    return Coded(types, names)


def prior(predicate: str, quantifier: str = "") -> float:
    """Sharing a class says little, and `only` does not say that there is any."""
    return _PRIOR_OF_ONLY if quantifier == "only" else _PRIORS.get(predicate, 1.0)


def own_weights(structure: Structure, words: TextSpace) -> Array:
    """Before degrees count. A hop's strength is a cube root, which leaves each prior as it is."""
    weights: Array = structure.facts.columns["prior"] ** 3 * _shared_text(structure, words)
    return weights


def _shared_text(structure: Structure, words: TextSpace) -> Array:
    cosines = fact_cosines(words, structure.facts.tails, structure.heads_within())
    return 1 + _TEXT_WEIGHT * cosines


def fact_weights(structure: Structure, words: TextSpace) -> Array:
    facts, size, heads = structure.facts, len(structure.concepts), structure.heads_within()
    is_step = np.array([relation.is_step for relation in facts.relation_table], bool)
    steps = is_step[facts.relations] & ~structure.concepts.is_excluded[heads]
    degrees = 1.0 + np.bincount(np.append(facts.tails[steps], heads[steps]), minlength=size)
    share = np.bincount(facts.relations)[facts.relations] / max(len(facts), 1)
    weights: Array = (
        facts.columns["prior"]
        * share**-_RARITY_POWER
        * (degrees[facts.tails] * degrees[heads]) ** -_DEGREE_POWER
        * _shared_text(structure, words)
    )
    return weights


def relevance(words: TextSpace, goals: Sequence[int]) -> Array:
    """Up to three times as high for a concept whose text is like the goal's."""
    factors: Array = 1 + _TEXT_WEIGHT * np.minimum(goal_cosines(words, goals), 1)
    factors[list(goals)] = 1 + _TEXT_WEIGHT
    return factors
