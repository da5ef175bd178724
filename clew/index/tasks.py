"""From a source and a user's options to a classification task."""

from collections.abc import Sequence

import numpy as np

from clew.analytics.classification import task as labelling
from clew.analytics.classification.task import Labelling, Task, chosen_steps
from clew.analytics.structure import Structure
from clew.errors import InputError
from clew.index.kinds import kind_of
from clew.index.snapshot import Snapshot
from clew.index.source import SourceIndex
from clew.index.words import named_text_space
from clew.records import DIFFERENT_FROM, SAME_AS

_NO_LABELS = {"id", "name", "aliases", "text", "iri"}
_LARGEST_KEPT = 100_000
"""The task of a source with more vertices is not kept in memory."""


def task_of(
    snapshot: Snapshot,
    labels_from: str | None,
    labels: Sequence[str],
    types: Sequence[str],
    meta_paths: Sequence[str],
    skip_relations: Sequence[str],
) -> Task:
    (index,) = snapshot.indexes
    structure = index.structure

    def build() -> Task:
        known, left_out = _labelling(index, labels_from)
        left_out |= {_relation(structure, name) for name in skip_relations}
        graph = labelling.typed_graph(structure, left_out, by_class="triples" in index.features)
        if types:
            is_target = kind_of(index).instances(snapshot.of_types(types))
        else:
            is_target = labelling.usual_targets(graph, known.concepts)
        graph, target = graph.with_one_type(is_target)
        table = labelling.truth_table(known, graph.members(target), labels)
        steps = chosen_steps(graph, target, meta_paths)
        words, has_text = named_text_space(index, kind_of(index).has_name)
        return Task(
            structure,
            graph,
            target,
            words,
            words.vectors,
            has_text,
            steps,
            *table,
            left_out=tuple(sorted(left_out)),
            has_integer_ids=bool(index.source.details.get("_integer_ids")),
        )

    if not index.size:
        raise InputError(f"The source {index.name} has no vertices.")
    key = ("task", labels_from, labels, types, meta_paths, skip_relations)
    return build() if index.size > _LARGEST_KEPT else snapshot.cache.get(key, build)


def label_origins(index: SourceIndex) -> list[str]:
    """The properties and relations that can supply labels, the usual one first."""
    relations = {relation.type for relation in index.structure.facts.relation_table}
    properties = index.source.concept_properties() - _NO_LABELS
    found = {name for name in properties if not name.startswith("_")}
    found |= relations - {SAME_AS, DIFFERENT_FROM}
    likely = kind_of(index).likely_labels()
    return sorted(found, key=lambda name: (name not in likely, name.casefold()))


def _labelling(index: SourceIndex, origin: str | None) -> tuple[Labelling, set[str]]:
    """The labels, and the relations that state them."""
    structure, name = index.structure, origin or kind_of(index).usual_labels
    relation = labelling.relation_named(structure, name)
    if relation and (relation == name or name not in index.source.shapes.node_properties()):
        stating = {relation, *labelling.inverses(structure, relation)}
        return labelling.by_relation(structure, relation), stating
    rows = {key: row for row, key in enumerate(structure.concepts.keys)}
    pairs = [
        (rows[key], str(label))
        for key, value in index.reader.property_values(name)
        for label in (value if isinstance(value, list) else [value])
        if key in rows and label != ""
    ]
    if origin and not pairs:
        options = ", ".join(label_origins(index)[:60])
        raise InputError(f"No property or relation is named {origin!r}. Choose from: {options}.")
    return Labelling(np.array([row for row, _ in pairs], int), [x for _, x in pairs]), set()


def _relation(structure: Structure, name: str) -> str:
    if relation := labelling.relation_named(structure, name):
        return relation
    known = ", ".join(sorted({r.type for r in structure.facts.relation_table})[:60])
    raise InputError(f"There is no relation {name!r}. Some that exist: {known}.")
