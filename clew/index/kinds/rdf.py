"""RDF: a hop is a triple, or a link that a class expression or a Wikibase statement entails."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np

from clew.analytics.alignment.candidates import ConceptAddress
from clew.analytics.arrays import Array
from clew.analytics.hierarchy import Hierarchy
from clew.analytics.rdf.axioms import KEYWORDS, SUBCLASS, TYPE, EntailedLink, Expressions
from clew.analytics.rdf.facts import (
    ENTAILED,
    Terms,
    class_types,
    fact_weights,
    own_weights,
    relevance,
    with_meaning,
)
from clew.analytics.structure import Coded, Concepts, Structure
from clew.cypher.reader import LiveFact, Reader
from clew.index.facts import facts_of
from clew.index.kinds.base import Fact, Kind
from clew.index.words import text_space
from clew.loaders.rdf.stored import NAMES, Predicates, prefixes_of
from clew.loaders.rdf.wikibase import ABOUT, CLAIM, DIRECT, VALUE, WIKIBASE, stored_uses
from clew.records import Properties
from clew.results.hops import Evidence
from clew.triples import STANDARD, Triple, abbreviated, split_identifier

_IDENTITIES = (
    ("owl:sameAs", "http://www.w3.org/2002/07/owl#sameAs"),
    ("owl:equivalentClass", "http://www.w3.org/2002/07/owl#equivalentClass"),
    ("skos:exactMatch", "http://www.w3.org/2004/02/skos/core#exactMatch"),
    ("schema:sameAs", "http://schema.org/sameAs"),
    ("schema:sameAs", "https://schema.org/sameAs"),
    ("foaf:isPrimaryTopicOf", "http://xmlns.com/foaf/0.1/isPrimaryTopicOf"),
)


class RdfKind(Kind):
    plain_type = "Resource"

    @staticmethod
    def pull(reader: Reader) -> Structure:
        pulled = reader.puller.concepts(labels=["Deprecated"])
        aliases = map(_spellings, pulled.names, pulled.aliases)
        rows = zip(pulled.names, pulled.keys, pulled.types, aliases, strict=True)
        concepts = Concepts.of(rows, is_excluded=pulled.have("Deprecated"))
        facts = facts_of(reader.puller.facts(pulled.node_ids))
        stored = Structure.of(reader.source.name, concepts, facts)
        links = [*_expressions(reader).links(), *(link for link, _ in _statements(reader))]
        return with_meaning(_terms_of(stored, reader.source.details), links)

    @cached_property
    def _terms(self) -> Terms:
        return _terms_of(self.structure, self.index.source.details)

    def weights(self) -> Array:
        return fact_weights(self.structure, text_space(self.index))

    def own_strengths(self) -> Array:
        return own_weights(self.structure, text_space(self.index))

    def types(self) -> Coded:
        return self.index.cache.get("class types", lambda: class_types(self.structure))

    def relevance(self, goals: Sequence[int]) -> Array:
        return relevance(text_space(self.index), goals)

    def members(self, type_name: str) -> Array | None:
        """The subclasses and instances of the class with this name, IRI or key, if there is one."""
        classes = self.classes_named(type_name)
        return self._terms.members(classes) if classes else None

    def classes_named(self, type_name: str) -> list[int]:
        concepts = self.structure.concepts
        named = [match.concept for match in concepts.lookup.equal_to(type_name)]
        rows = [*named, self._terms.row(type_name), concepts.with_key(type_name)]
        is_class = concepts.of_types(["Class"])
        return [row for row in rows if row is not None and is_class[row]]

    def instances(self, members: Array) -> Array:
        """A class stands for its instances, or for its subclasses if it has none."""
        instances: Array = members & ~self.structure.concepts.of_types(["Class"])
        return instances if instances.any() else members

    def subjects(self) -> Array:
        """A class with instances is a heading, and would join whatever they have in common."""
        is_subject = super().subjects()
        is_subject[self._terms.pairs(TYPE)[1]] = False
        return is_subject

    def shown_types(self, rows: Array) -> list[str]:
        """An individual's narrowest class."""
        concepts, hierarchy = self.structure.concepts, self.hierarchy()

        def shown_type(row: int) -> str:
            own = concepts.type_names[concepts.types[row]]
            classes = [] if own == "Class" else hierarchy.types(row)
            return concepts.names[classes[-1]] if classes else own

        return list(map(shown_type, rows.tolist()))

    def hierarchy(self) -> Hierarchy:
        """A class is of the type of its superclasses, and an individual of that of its classes."""
        upward = self.structure.pairs(self._terms.type_of(SUBCLASS))
        instances = self.structure.pairs(self._terms.type_of(TYPE))
        classes = np.union1d(upward[1], instances[1])
        is_type = np.zeros(self.index.size, bool)
        is_type[classes] = [not self.id(row).startswith(STANDARD) for row in classes]
        return Hierarchy([instances, upward], upward, is_type, self.structure.degrees)

    def iri(self, row: int) -> str | None:
        iri = self.id(row)
        # A relative IRI was resolved against no more than a file's name.
        return None if iri.startswith("file:") else iri

    def addresses(self) -> Iterator[ConceptAddress]:
        yield from super().addresses()
        is_left_out = self.structure.concepts.is_left_out
        for name, predicate in _IDENTITIES:
            tails, heads = (ends.tolist() for ends in self._terms.pairs(predicate))
            for row, other in zip(tails + heads, heads + tails, strict=True):
                if not is_left_out[other] and (iri := self.iri(other)):
                    yield ConceptAddress(row, iri, name)
        if stored_uses(self.index.source.details):
            for key, page in self.reader.sitelinks(ABOUT):
                if (row := self.structure.concepts.with_key(key)) is not None:
                    yield ConceptAddress(row, page, "schema:about")

    def evidence(self, facts: Sequence[Fact]) -> list[tuple[Evidence, ...]]:
        is_entailed = self.structure.facts.columns[ENTAILED]
        stored = iter(super().evidence([fact for fact in facts if not is_entailed[fact.row]]))
        entailed = self._axioms([fact for fact in facts if is_entailed[fact.row]])
        return [next(entailed if is_entailed[fact.row] else stored) for fact in facts]

    def cite(self, fact: Fact, live: LiveFact) -> Evidence:
        source = self.index.source
        subject, target = (end.key.removeprefix(source.prefix) for end in (fact.tail, fact.head))
        predicate = live.properties.get("iri") or Predicates(source.details)[fact.relation.type]
        text = self._written(Triple(subject, str(predicate), target))
        return self._evidence(text, subject, live.properties.get("graph"))

    def _written(self, triple: Triple) -> str:
        prefixes = prefixes_of(self.index.source.details)
        return " ".join(abbreviated(str(iri), prefixes) for iri in triple[:3])

    def _axioms(self, facts: Sequence[Fact]) -> Iterator[tuple[Evidence, ...]]:
        """The axioms and statements that entail each fact now."""
        terms, stored = self._terms, self.structure.facts
        wording = self.index.cache.get("wording", terms.wording)
        keys = sorted({fact.tail.key for fact in facts})
        live = _expressions(self.reader, keys)
        links = defaultdict(list)
        for link, value in [*((k, None) for k in live.links()), *_statements(self.reader, keys)]:
            label = wording.relation("", link.predicate, link.quantifier).label
            ends = terms.row(link.axiom.subject), terms.row(link.target)
            links[label, *ends].append((link.axiom, value))

        def cited(axiom: Triple, value: Triple | None) -> Evidence:
            if value:
                text = f"{self._written(axiom)} . {self._written(value)}"
            else:
                text = live.written(axiom, self._name)
            return self._evidence(text, axiom.subject, axiom.graph)

        for fact in facts:
            own = links[fact.relation.label, stored.tails[fact.row], stored.heads[fact.row]]
            yield tuple(cited(axiom, value) for axiom, value in own)

    def _name(self, iri: str) -> str:
        name = self._terms.name(iri) or abbreviated(iri, prefixes_of(self.index.source.details))
        return f"'{name}'" if " " in name else name

    def _evidence(self, text: str, subject: str, graph: object) -> Evidence:
        url = subject if subject.startswith(("http://", "https://")) else None
        return Evidence(text, self.index.name, url, f"graph {graph}" if graph else None)


def _spellings(name: str, aliases: Sequence[str]) -> list[str]:
    """`TomatoTopping` is also found as "tomato topping"."""
    joined = [s for s in (name, *aliases) if " " not in s and s[1:] != s[1:].lower()]
    return list(dict.fromkeys([*aliases, *(" ".join(split_identifier(s)) for s in joined)]))


def _expressions(reader: Reader, keys: list[str] | None = None) -> Expressions:
    predicates = Predicates(reader.source.details)
    types = [type_ for type_, iri in predicates.iris.items() if iri in KEYWORDS]
    return Expressions(predicates.triples(reader.expressions(types, keys)))


def _statements(
    reader: Reader, keys: list[str] | None = None
) -> Iterator[tuple[EntailedLink, Triple]]:
    """Wikibase's statements that no direct triple repeats, each with the triple of its value."""
    details = reader.source.details
    uses, predicates = stored_uses(details), Predicates(details)
    by_use: dict[tuple[str, str], str] = {use: predicate for predicate, use in uses.items()}
    names = details.get(NAMES, {})
    claims = {
        names[claim]: (by_use[VALUE, property_], by_use.get((DIRECT, property_)))
        for claim, (use, property_) in uses.items()
        if use == CLAIM and (VALUE, property_) in by_use
    }
    if not claims:
        return
    types = {claim: [names.get(iri, "") for iri in iris] for claim, iris in claims.items()}
    rows = reader.wikibase_statements(types, WIKIBASE + "DeprecatedRank", keys)
    for item, claim, statement, target, graph in rows:
        value, direct = claims[claim]
        stated = Triple(item, predicates[claim], statement, graph or "")
        yield EntailedLink(stated, direct or value, "", target), Triple(statement, value, target)


def _terms_of(structure: Structure, details: Properties) -> Terms:
    properties = {predicate: use.property for predicate, use in stored_uses(details).items()}
    return Terms(structure, Predicates(details).iris, properties)


KIND = RdfKind
