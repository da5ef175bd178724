"""Where labels come from, and the graph that is left when their relation is taken out."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from clew.analytics.arrays import Array
from clew.analytics.classification.schema import TypedGraph
from clew.analytics.names import fold
from clew.analytics.rdf.facts import ENTAILED
from clew.analytics.structure import Structure
from clew.errors import InputError
from clew.progress import notice
from clew.records import DIFFERENT_FROM
from clew.triples import local_name

_MOST_LABELS, _LEAST_LIMIT = 1_000, 200
_MOST_SCORES = 50_000_000
"""Of vertices times labels: each of a classifier's experts holds a score for every such pair."""
_MIRRORED = 0.95
_MISSING = {"n/a", "#n/a", "<na>", "nan", "null", "?", "unknown", "unlabeled", "unlabelled"}
_CODES = {"na": re.compile("[A-Za-z]{2}"), "-": re.compile(r"\+")}
"""These mean a missing label too, unless another is of their kind: NA beside EU, - beside +."""


class Labelling(NamedTuple):
    """Pairs of a concept and one of its labels."""

    places: Array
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
    tails, heads = _stated_pairs(structure, relation)
    names = {head: concepts.names[head] for head in set(heads.tolist())}
    uses = Counter(names.values())
    names = {h: n if uses[n] == 1 else f"{n} ({concepts.keys[h]})" for h, n in names.items()}
    return Labelling(tails, [names[head] for head in heads.tolist()])


def inverses(structure: Structure, relation: str) -> set[str]:
    """The relations that are declared inverse to this one, or that repeat its facts."""
    facts, concepts = structure.facts, structure.concepts
    names, codes = _relation_types(structure)
    low, high = np.minimum(facts.tails, facts.heads), np.maximum(facts.tails, facts.heads)
    pairs = low.astype(np.int64) * (len(concepts) + len(facts.outside_keys)) + high
    labelling = np.unique(pairs[facts.of_type(relation)])
    repeats = np.bincount(codes, np.isin(pairs, labelling))
    most = np.maximum(np.bincount(codes), len(labelling))
    found = {names[code] for code in np.flatnonzero(repeats >= _MIRRORED * most)}
    for ends in zip(*structure.pairs("inverseOf"), strict=True):
        spellings = [s for e in ends for s in (concepts.names[e], local_name(concepts.keys[e]))]
        declared = {relation_named(structure, spelling) for spelling in spellings}
        found |= {name for name in declared if name and relation in declared}
    return found - {relation}


def typed_graph(structure: Structure, left_out: Collection[str], by_class: bool) -> TypedGraph:
    """With `by_class`, as for RDF, a concept's type is the largest of its stated classes."""
    facts, concepts = structure.facts, structure.concepts
    relations, codes = _relation_types(structure)
    weights = np.nan_to_num(facts.columns.get("weight", np.ones(len(facts), np.float32)), nan=1)
    kept = (facts.heads < len(concepts)) & (facts.heads != facts.tails) & (weights > 0)
    kept &= ~np.array([name in (*left_out, DIFFERENT_FROM) for name in relations], bool)[codes]
    types, names = concepts.types.copy(), list(concepts.type_names)
    if by_class and "type" not in left_out:
        members, classes = _stated_pairs(structure, "type")
        found, sizes = np.unique(classes, return_counts=True)
        for class_ in found[np.argsort(sizes, kind="stable")].tolist():
            names += [] if concepts.names[class_] in names else [concepts.names[class_]]
            types[members[classes == class_]] = names.index(concepts.names[class_])
    edges = facts.tails[kept], facts.heads[kept], codes[kept]
    return TypedGraph(types, names, *edges, relations, weights[kept], {})


def usual_targets(graph: TypedGraph, labelled: Array) -> Array:
    """The vertices of the labelled types, else those of the type that most edges leave."""
    if len(labelled):
        return np.isin(graph.types, graph.types[labelled])
    leaving = graph.types[graph.tails] if len(graph.tails) else graph.types
    return np.asarray(graph.types == np.bincount(leaving).argmax())


def truth_table(labelling: Labelling, places: Array, wanted: Sequence[str]) -> TruthTable:
    """The labels in use, and which of `places` has which."""
    inside = np.flatnonzero(np.isin(labelling.places, places))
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
    limit = min(max(_MOST_SCORES // max(len(places), 1), _LEAST_LIMIT), _MOST_LABELS)
    classes, surplus = classes[:limit], set(classes[limit:])
    _point_out_misspellings(classes)
    codes = {label: code for code, label in enumerate(classes)}
    truth = np.zeros((len(places), len(classes) + 1), bool)
    vertices = np.searchsorted(places, labelling.places[inside])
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


def _relation_types(structure: Structure) -> tuple[list[str], Array]:
    """The types, and each fact's. A structure may word one type in several ways."""
    types = [relation.type for relation in structure.facts.relation_table]
    names = sorted(set(types))
    return names, np.array(list(map(names.index, types)), np.int32)[structure.facts.relations]


def _stated_pairs(structure: Structure, relation: str) -> tuple[Array, Array]:
    facts, concepts = structure.facts, structure.concepts
    chosen = facts.of_type(relation) & (facts.heads < len(concepts))
    chosen &= facts.columns.get(ENTAILED, np.zeros(1)) == 0
    chosen[chosen] = ~concepts.is_excluded[facts.heads[chosen]]
    return facts.tails[chosen], facts.heads[chosen]
