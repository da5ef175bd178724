"""Why a term or a triple matched, and the axiom behind a triple, in words."""

from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np

from clew.analytics.arrays import Array
from clew.analytics.matrices import row_of
from clew.analytics.ontology.lexicon import NAME
from clew.analytics.ontology.matching import Hit, QueryMatch
from clew.analytics.ontology.outline import FORMS
from clew.analytics.ontology.schema import OntologySchema, RankedTriple

_MOST_WORDS = 4
_MOST_ALTERNATIVES = 6
_WEAK_LABEL = 0.1


class Reasons:
    """Why an entity or a triple matched. `evidence` is from outside, from where `origin` says."""

    def __init__(
        self, schema: OntologySchema, matches: Sequence[QueryMatch], evidence: Array, origin: str
    ) -> None:
        self._schema, self._matches, self._origin = schema, matches, origin
        self._evidence = evidence
        self._named = np.array([match.scores for match in matches])
        self._own = np.maximum(self._named, [match.cosines for match in matches]).max(axis=0)
        self._direct = cache(self._from_words)

    def of_entity(self, entity: int) -> str:
        if self._own[entity] >= _WEAK_LABEL:
            return self._direct(entity)
        origin = self._origin if self._evidence[entity] > 0 else ""
        found = [self._from_neighbours(entity), self._direct(entity), origin]
        if reasons := [reason for reason in found if reason]:
            return "; ".join(reasons[:2])
        best = self._schema.display_names[int(self._own.argmax())]
        return f"a few steps from matches such as {best}"

    def of_triple(self, triple: RankedTriple) -> str:
        parts = zip(("domain", "relation", "range"), triple[1:4], strict=True)
        found = [f"{role}: {why}" for role, entity in parts if (why := self._direct(entity))]
        return "; ".join(found) or f"relation: {self.of_entity(triple.relation)}"

    def _from_words(self, entity: int) -> str:
        if not self._own[entity]:
            return ""
        match = self._matches[int(self._named[:, entity].argmax())]
        label, hits = match.best_label(entity)
        is_clear = match.label_scores[label] >= min(_WEAK_LABEL, match.cosines[entity])
        if hits and (is_clear or hits[0].how == "same"):
            if match.lexicon.roles[label] == NAME:
                return f"name {_wording(hits)}"
            return f"label “{match.lexicon.spellings[label]}” {_wording(hits)}"
        shared = dict.fromkeys(w for each in self._matches for w in each.shared_words(entity))
        return f"definition has {_quoted(list(shared))}"

    def _from_neighbours(self, entity: int) -> str:
        """The nearest way to a term that matched by its words."""
        best, reason = 0.0, ""
        for weight, wording, others in self._neighbours(entity):
            others = others[others != entity]
            if len(others) and (value := weight * self._own[others].max()) > best:
                other = int(others[self._own[others].argmax()])
                best, reason = value, f"{wording} {self._schema.display_names[other]}"
        return reason

    def _neighbours(self, entity: int) -> Iterator[tuple[float, str, Array]]:
        schema = self._schema
        yield 1, "equivalent or inverse of", row_of(schema.equivalents, entity)
        yield 1, "above", row_of(schema.children, entity)
        yield 0.9, "below", row_of(schema.parents, entity)
        yield 0.9, "tied by an axiom to", row_of(schema.restrictions, entity)
        domains, ranges = schema.ends_by_relation
        if entity >= schema.width:
            yield 1, "applies to", row_of(domains, entity)
            yield 0.5, "leads to", row_of(ranges, entity)
            for end in schema.domains[schema.relations == entity][:_MOST_ALTERNATIVES].tolist():
                yield 0.3, "allowed for", row_of(schema.members, end)
        else:
            yield 0.8, "domain of", row_of(schema.relations_by_end[0], entity)
            yield 0.8, "range of", row_of(schema.relations_by_end[1], entity)


def axiom_text(schema: OntologySchema, axiom: int) -> str:
    """Restrictions read as in Manchester syntax."""
    domain, range_ = (_end_text(schema, ends[axiom]) for ends in (schema.domains, schema.ranges))
    relation, form = schema.display_names[schema.relations[axiom]], FORMS[schema.forms[axiom]]
    if form == "declared":
        return f"{relation}: domain {domain}, range {range_}"
    if form == "used":
        return f"{relation}: in the data, from {domain} to {range_}"
    if form == "stated":
        return f"{domain} {relation} {range_}"
    return f"{domain} {relation} {form} {range_}"


def _end_text(schema: OntologySchema, end: int) -> str:
    classes = row_of(schema.declared, end).tolist()
    names = [schema.display_names[entity] for entity in classes[:_MOST_ALTERNATIVES]]
    if len(classes) > len(names):
        names.append(f"{len(classes) - len(names)} more")
    return names[0] if len(names) == 1 else f"({' or '.join(names)})"


def _wording(hits: Sequence[Hit]) -> str:
    verbs = {"same": "has", "spelling": "resembles", "meaning": "is near in meaning to"}
    groups = {verb: [hit.word for hit in hits if hit.how == how] for how, verb in verbs.items()}
    return " and ".join(f"{verb} {_quoted(words)}" for verb, words in groups.items() if words)


def _quoted(words: Sequence[str]) -> str:
    return ", ".join(f"“{word}”" for word in list(dict.fromkeys(words))[:_MOST_WORDS])
