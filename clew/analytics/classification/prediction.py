"""Ranked labels for vertices, with the words and the labelled neighbours that speak for each."""

from collections.abc import Mapping, Sequence
from functools import cache

import numpy as np
from scipy import sparse

from clew.analytics.arrays import Array
from clew.analytics.classification.matrices import contrasts, ranked_columns, strongest
from clew.analytics.classification.methods import METHODS
from clew.analytics.classification.task import Task
from clew.progress import notice, stage
from clew.results.classification import Classification, LabelledNeighbour, Prediction, RankedLabel

MOST_EXPLAINED = 20_000
_WORDS, _NEIGHBOURS = 5, 3

Reasons = tuple[tuple[str, ...], tuple[LabelledNeighbour, ...]]


def classify(task: Task, method: str, vertices: Array, k: int) -> Classification:
    """The surest vertices come first."""
    with stage("Training"):
        model = METHODS[method](task.contexts).fit(*task.examples)
        scores = model.label_scores(vertices) if len(vertices) else task.truth[:0] * 1.0
    surest = np.argsort(-scores.max(axis=1), kind="stable")
    vertices, scores = vertices[surest], scores[surest]
    counts = model.choose(scores).sum(axis=1)
    order = np.argsort(-scores, axis=1, kind="stable")[:, : counts.max(initial=k)]
    scores = np.take_along_axis(scores, order, axis=1)
    if len(vertices) > MOST_EXPLAINED:
        notice(f"Words and neighbours are given for the {MOST_EXPLAINED:,} surest vertices.")
    reasons = _reasons(task, model.weights_, vertices[:MOST_EXPLAINED], order[:MOST_EXPLAINED])

    def prediction(vertex: int, count: int, labels: Array, values: Array) -> Prediction:
        ranked = tuple(
            RankedLabel(
                task.classes[label], float(f"{value:.4g}"), *reasons.get((vertex, label), ())
            )
            for label, value in zip(labels[: max(k, count)].tolist(), values, strict=False)
        )
        v, chosen = task.vertex(vertex), tuple(each.label for each in ranked[:count])
        return Prediction(v.name, v.key, v.type, v.source, v.id, chosen, ranked[:k])

    return Classification(
        predictions=tuple(map(prediction, vertices.tolist(), counts.tolist(), order, scores)),
        method=method,
        examples=len(task.examples.vertices),
        weights={name: round(weight, 4) for name, weight in model.weights_.items()},
    )


def _reasons(
    task: Task, weights: Mapping[str, float], vertices: Array, order: Array
) -> dict[tuple[int, int], Reasons]:
    examples, contexts = task.examples, task.contexts
    typical = contrasts(contexts.text[examples.vertices], examples.truth)
    word, describe = cache(task.words.word), cache(task.vertex)
    paths = sorted(contexts.paths.values(), key=lambda path: -weights[path.name])
    readings = [(path.name, factors) for path in paths for factors in path.readings()]
    reasons = {}
    for label in np.unique(order).tolist():
        rows = vertices[(order == label).any(axis=1)]
        words = strongest(contexts.text[rows].multiply(typical[[label]]).tocsr(), _WORDS)
        members = examples.vertices[examples.truth[:, label]]
        near = [(name, ranked_columns(_closest(each, rows, members))) for name, each in readings]
        for row, (vertex, terms) in enumerate(
            zip(rows.tolist(), ranked_columns(words), strict=True)
        ):
            via: dict[int, str] = {}
            for name, closest in near:
                for column in closest[row] if len(via) < _NEIGHBOURS else ():
                    via.setdefault(int(members[column]), name)
            neighbours = [(describe(other), name) for other, name in via.items()][:_NEIGHBOURS]
            reasons[vertex, label] = (
                tuple(map(word, terms)),
                tuple(
                    LabelledNeighbour(v.name, v.key, v.type, v.source, v.id, n)
                    for v, n in neighbours
                ),
            )
    return reasons


def _closest(factors: Sequence[sparse.csr_array], rows: Array, members: Array) -> sparse.csr_array:
    """The members with the most paths from each row. Each layer keeps a few, so hubs stay cheap."""
    *earlier, last = [factors[0][rows], *factors[1:]]
    reached = strongest(last[:, members], _NEIGHBOURS)
    for factor in reversed(earlier):
        reached = strongest(factor @ reached, _NEIGHBOURS)
    return reached
