"""One source as a problem: which vertices to label, from what, and which labels are known."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
from scipy import sparse

from clew.analytics.arrays import Array
from clew.analytics.classification.base import Examples
from clew.analytics.classification.contexts import Contexts, texts_of
from clew.analytics.classification.metapaths import (
    MOST_PROPOSED,
    TypedGraph,
    meta_path,
    parse,
    proposed,
)
from clew.analytics.metagraph import Step
from clew.analytics.names import fold
from clew.analytics.pair_codes import unordered_pair_codes
from clew.analytics.rdf.facts import class_types, stated_pairs
from clew.analytics.structure import Structure
from clew.analytics.text import TextSpace
from clew.errors import InputError
from clew.progress import notice
from clew.records import DIFFERENT_FROM
from clew.results.classification import MetaPathSummary, Vertex
from clew.triples import local_name

_MOST_LABELS, _LEAST_LIMIT = 1_000, 200
_MOST_SCORES = 50_000_000
"""Of vertices times labels: each of a classifier's experts holds a score for every such pair."""
_MIRRORED = 0.95
_MISSING = {"n/a", "#n/a", "<na>", "nan", "null", "?", "unknown", "unlabeled", "unlabelled"}
_CODES = {"na": re.compile("[A-Za-z]{2}"), "-": re.compile(r"\+")}
"""These mean a missing label too, unless another is of their kind: NA beside EU, - beside +."""


@dataclass(frozen=True)
class Task:
    """Its vertex i is the concept `concepts[i]` of the source."""

    structure: Structure
    graph: TypedGraph
    target: int
    words: TextSpace
    vectors: sparse.csr_array
    has_text: Array
    steps: Sequence[Sequence[Step]]
    classes: Sequence[str]
    truth: Array
    """Vertices by `classes`. The row of an unlabelled vertex is all false."""
    overflow: tuple[int, ...] = ()
    """The vertices with a label that is not in `classes`, because there are too many."""
    left_out: tuple[str, ...] = ()
    has_integer_ids: bool = False

    @cached_property
    def concepts(self) -> Array:
        return self.graph.members(self.target)

    @cached_property
    def contexts(self) -> Contexts:
        text = texts_of(self.graph, self.concepts, self.vectors, self.has_text)
        return Contexts(text, [meta_path(self.graph, steps) for steps in self.steps])

    @property
    def examples(self) -> Examples:
        """The labelled vertices: `X` and `y` for an estimator."""
        labelled = np.flatnonzero(self.truth.any(axis=1))
        return Examples(labelled, self.truth[labelled])

    def vertex(self, number: int) -> Vertex:
        if self.concepts[number] == len(self.structure.concepts):
            type_ = self.graph.type_names[self.target]
            return Vertex("new vertex", "", type_, self.structure.source, None)
        c = self.structure.concept(self.concepts[number])
        is_integer = self.has_integer_ids and c.id.removeprefix("-").isdecimal()
        return Vertex(c.name, c.key, c.type, c.source, int(c.id) if is_integer else c.id)

    def split(self, ids: Mapping[str, Iterable[object]]) -> dict[str, Examples]:
        """The examples of each role, from the user's ids."""
        numbers = {str(self.vertex(number).id): number for number in self.examples.vertices}
        roles: dict[int, str] = {}
        for role, given in ids.items():
            for id_ in map(str, given):
                if id_ not in numbers:
                    raise InputError(f"The split's {role} id {id_!r} is no labelled vertex.")
                if roles.setdefault(numbers[id_], role) != role:
                    raise InputError(f"The id {id_!r} is in both {roles[numbers[id_]]} and {role}.")
        groups = {r: np.array([n for n in roles if roles[n] == r]) for r in set(roles.values())}
        return {role: Examples(group, self.truth[group]) for role, group in groups.items()}

    def with_vertex(self, text: str, links: Sequence[tuple[str, int]]) -> Self:
        """The same with one more vertex, the last. A link is a relation, or "", and a concept."""
        steps = [(self._step_to(concept, relation), concept) for relation, concept in links]
        return replace(
            self,
            graph=self.graph.with_vertex(self.target, steps),
            vectors=sparse.vstack([self.vectors, self.words.project([text])], format="csr"),
            has_text=np.append(self.has_text, bool(text.strip())),
            truth=np.vstack([self.truth, np.zeros(len(self.classes), bool)]),
        )

    def summaries(self) -> tuple[MetaPathSummary, ...]:
        """How each meta-path's graph falls apart (Grčar 7.6)."""
        labelled, found = np.array(self.truth.any(axis=1)), []
        labelled[list(self.overflow)] = True
        for name, path in self.contexts.paths.items():
            components = path.components()
            sizes, examples = np.bincount(components), np.bincount(components, labelled)
            found.append(
                MetaPathSummary(
                    name=name,
                    components=len(sizes),
                    largest=int(sizes.max()),
                    isolated=int(np.sum(sizes == 1)),
                    unreached=int(np.sum(examples[components] - labelled == 0)),
                )
            )
        return tuple(found)

    def _step_to(self, concept: int, relation: str) -> Step:
        graph = self.graph
        steps = [s for s in graph.schema.steps_from(self.target) if s.end == graph.types[concept]]
        names = [graph.relation_names[step.relation] for step in steps]
        chosen = [s for s, n in zip(steps, names, strict=True) if fold(relation) in ("", fold(n))]
        if len({step.relation for step in chosen}) == 1:
            return chosen[-1]
        name = self.structure.concepts.names[concept]
        options = ", ".join(f"{each}={name}" for each in dict.fromkeys(names))
        advice = f"Give one of: {options}." if steps else "No relation that is in use leads there."
        raise InputError(
            f"How is the new {graph.type_names[self.target]} linked to {name}? {advice}"
        )


def chosen_steps(graph: TypedGraph, target: int, written: Sequence[str]) -> list[list[Step]]:
    if written:
        return [parse(graph, target, text) for text in written]
    found = proposed(graph, target)
    if len(found) > MOST_PROPOSED:
        notice(f"Of {len(found):,} possible meta-paths, the first {MOST_PROPOSED} are used.")
    return found[:MOST_PROPOSED]


class Labelling(NamedTuple):
    """Pairs of a concept and one of its labels."""

    concepts: Array
    labels: Sequence[str]


class TruthTable(NamedTuple):
    classes: list[str]
    """Commonest first."""
    truth: Array
    """Vertices by `classes`."""
    overflow: tuple[int, ...]
    """The vertices with a label past the limit, which `classes` has no room for."""


def relation_named(structure: Structure, name: str) -> str | None:
    """The type of the relation with this type, or else with this wording."""
    table = structure.facts.relation_table
    fitting = [r.type for r in table if fold(name) in (fold(r.type), fold(r.label))]
    return name if name in fitting else next(iter(fitting), None)


def by_relation(structure: Structure, relation: str) -> Labelling:
    """Each fact's head is a label of its tail. Hidden categories and `owl:Thing` are none."""
    concepts = structure.concepts
    tails, heads = stated_pairs(structure, relation)
    names = {head: concepts.names[head] for head in set(heads.tolist())}
    uses = Counter(names.values())
    names = {h: n if uses[n] == 1 else f"{n} ({concepts.keys[h]})" for h, n in names.items()}
    return Labelling(tails, [names[head] for head in heads.tolist()])


def inverses(structure: Structure, relation: str) -> set[str]:
    """The relations that are declared inverse to this one, or that repeat its facts."""
    facts, concepts = structure.facts, structure.concepts
    codes, names = facts.types()
    pairs = unordered_pair_codes(facts.tails, facts.heads)
    labelling = np.unique(pairs[facts.of_type(relation)])
    repeats = np.bincount(codes, np.isin(pairs, labelling))
    most = np.maximum(np.bincount(codes), len(labelling))
    found = {names[code] for code in np.flatnonzero(repeats >= _MIRRORED * most).tolist()}
    for ends in zip(*structure.pairs("inverseOf"), strict=True):
        spellings = [s for e in ends for s in (concepts.names[e], local_name(concepts.keys[e]))]
        declared = {relation_named(structure, spelling) for spelling in spellings}
        found |= {name for name in declared if name and relation in declared}
    return found - {relation}


def typed_graph(structure: Structure, left_out: Collection[str], by_class: bool) -> TypedGraph:
    """With `by_class`, as for RDF, a concept's type is the largest of its stated classes."""
    facts, concepts = structure.facts, structure.concepts
    codes, relations = facts.types()
    weights = np.nan_to_num(facts.columns.get("weight", np.ones(len(facts), np.float32)), nan=1)
    kept = (facts.heads < len(concepts)) & (facts.heads != facts.tails) & (weights > 0)
    kept &= ~np.array([name in (*left_out, DIFFERENT_FROM) for name in relations], bool)[codes]
    types, names = concepts.types, concepts.type_names
    if by_class and "type" not in left_out:
        types, names = class_types(structure)
    tails, heads = facts.tails[kept], facts.heads[kept]
    return TypedGraph(types, names, tails, heads, codes[kept], relations, weights[kept], {})


def usual_targets(graph: TypedGraph, labelled: Array) -> Array:
    """The vertices of the labelled types, else those of the type that most edges leave."""
    if len(labelled):
        return np.isin(graph.types, graph.types[labelled])
    leaving = graph.types[graph.tails] if len(graph.tails) else graph.types
    return np.asarray(graph.types == np.bincount(leaving).argmax())


def truth_table(labelling: Labelling, targets: Array, wanted: Sequence[str]) -> TruthTable:
    """The labels in use, and which of `targets` has which."""
    inside = np.flatnonzero(np.isin(labelling.concepts, targets))
    labels = [labelling.labels[i] for i in inside.tolist()]
    counts = Counter(labels)
    classes = sorted(counts, key=lambda label: (-counts[label], label))
    if wanted:
        for name in set(map(fold, wanted)) - set(map(fold, classes)):
            raise InputError(
                f"No vertex has the label {name!r}. Some do: {', '.join(classes[:20])}."
            )
        classes = [label for label in classes if fold(label) in set(map(fold, wanted))]
    else:
        classes = _without_missing(classes)
    limit = min(max(_MOST_SCORES // max(len(targets), 1), _LEAST_LIMIT), _MOST_LABELS)
    classes, surplus = classes[:limit], set(classes[limit:])
    _point_out_misspellings(classes)
    codes = {label: code for code, label in enumerate(classes)}
    truth = np.zeros((len(targets), len(classes) + 1), bool)
    vertices = np.searchsorted(targets, labelling.concepts[inside])
    truth[vertices, [codes.get(label, -1) for label in labels]] = 1
    overflow = np.unique(vertices[[label in surplus for label in labels]])
    return TruthTable(classes, truth[:, :-1], tuple(overflow.tolist()))


def _without_missing(classes: Sequence[str]) -> list[str]:
    """Without the words that R, pandas and spreadsheets write for an empty cell."""

    def is_missing(label: str) -> bool:
        if kind := _CODES.get(label.casefold()):
            return not any(kind.fullmatch(other) for other in classes if fold(other) != fold(label))
        return label.casefold() in _MISSING

    for label in filter(is_missing, classes):
        notice(f"Vertices with the label {label!r} count as unlabelled.")
    return [label for label in classes if not is_missing(label)]


def _point_out_misspellings(classes: Sequence[str]) -> None:
    spellings: dict[str, str] = {}
    for label in classes:
        if (first := spellings.setdefault(fold(label).rstrip("."), label)) != label:
            notice(f"The labels {first!r} and {label!r} count as two. Is one a misspelling?")
