"""Running a method by its name: labels with their reasons, and scores on held-out vertices."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, partial
from typing import NamedTuple

import numpy as np
from scipy import sparse
from sklearn.dummy import DummyClassifier
from sklearn.metrics import f1_score
from sklearn.naive_bayes import MultinomialNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import LinearSVC

from clew.analytics.arrays import Array
from clew.analytics.classification.base import Examples, NetworkClassifier, stratified_folds
from clew.analytics.classification.contexts import Contexts, contrasts
from clew.analytics.classification.fusion import (
    NEIGHBOURS,
    CentroidClassifier,
    CosineCentroids,
    DiffusionClassifier,
    FusedClassifier,
    PageRankCentroidClassifier,
)
from clew.analytics.classification.stacked import StackedClassifier
from clew.analytics.classification.task import Task
from clew.analytics.matrices import ranked_columns, strongest
from clew.analytics.metagraph import Step
from clew.progress import notice, stage
from clew.results.classification import (
    Classification,
    ContextScores,
    Evaluation,
    LabelledNeighbour,
    Leak,
    Prediction,
    RankedLabel,
)

MOST_EXPLAINED = 20_000
_WORDS_SHOWN, _NEIGHBOURS_SHOWN = 5, 3

_LabelReasons = tuple[tuple[str, ...], tuple[LabelledNeighbour, ...]]

_TOPS = (1, 3, 5, 10)
_LEAK_ACCURACY = 0.95
_LEAST_LEAKED = 10


def _similarities(distances: Array) -> Array:
    return (1 - distances).clip(min=1e-9)


def _on_fused(classifier: object) -> Callable[[Contexts], NetworkClassifier]:
    return partial(FusedClassifier, classifier=classifier)


METHODS: dict[str, Callable[[Contexts], NetworkClassifier]] = {
    "best": StackedClassifier,
    "prncc": PageRankCentroidClassifier,
    "centroid": CentroidClassifier,
    "nearest-centroid": _on_fused(CosineCentroids()),
    "knn": _on_fused(KNeighborsClassifier(NEIGHBOURS, weights=_similarities, metric="cosine")),
    "svm": _on_fused(LinearSVC(random_state=0)),
    "bayes": _on_fused(MultinomialNB(alpha=0.1)),
    "majority": partial(FusedClassifier, classifier=DummyClassifier(), weights="equal"),
    "diffusion": DiffusionClassifier,
}


def classify(task: Task, method: str, vertices: Array, k: int) -> Classification:
    """The surest vertices come first."""
    with stage("Training"):
        model = METHODS[method](task.contexts).fit(*task.examples)
        scores = model.label_scores(vertices) if len(vertices) else task.truth[:0] * 1.0
    by_confidence = np.argsort(-scores.max(axis=1), kind="stable")
    vertices, scores = vertices[by_confidence], scores[by_confidence]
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
) -> dict[tuple[int, int], _LabelReasons]:
    examples, contexts = task.examples, task.contexts
    typical = contrasts(contexts.text[examples.vertices], examples.truth)
    word, describe = cache(task.words.word), cache(task.vertex)

    def neighbour(vertex: int, via: str) -> LabelledNeighbour:
        v = describe(vertex)
        return LabelledNeighbour(v.name, v.key, v.type, v.source, v.id, via)

    paths = sorted(contexts.paths.values(), key=lambda path: -weights[path.name])
    readings = [(path.name, factors) for path in paths for factors in path.readings()]
    reasons = {}
    for label in np.unique(order).tolist():
        rows = vertices[(order == label).any(axis=1)]
        words = strongest(contexts.text[rows].multiply(typical[[label]]).tocsr(), _WORDS_SHOWN)
        members = examples.vertices[examples.truth[:, label]]
        near = [(name, ranked_columns(_closest(each, rows, members))) for name, each in readings]
        terms = ranked_columns(words)
        for row, vertex in enumerate(rows.tolist()):
            via: dict[int, str] = {}
            for name, closest in near:
                for column in closest[row] if len(via) < _NEIGHBOURS_SHOWN else ():
                    via.setdefault(int(members[column]), name)
            neighbours = tuple(map(neighbour, via, via.values()))[:_NEIGHBOURS_SHOWN]
            reasons[vertex, label] = tuple(map(word, terms[row])), neighbours
    return reasons


def _closest(factors: Sequence[sparse.csr_array], rows: Array, members: Array) -> sparse.csr_array:
    """The members with the most paths from each row. Each layer keeps a few, so hubs stay cheap."""
    *earlier, last = [factors[0][rows], *factors[1:]]
    reached = strongest(last[:, members], _NEIGHBOURS_SHOWN)
    for factor in reversed(earlier):
        reached = strongest(factor @ reached, _NEIGHBOURS_SHOWN)
    return reached


class Split(NamedTuple):
    train: Examples
    validation: Examples | None
    test: Examples


class _Outcome(NamedTuple):
    truth: Array
    chosen: Array
    order: Array
    """Each vertex's best labels, best first."""


def folds_of(examples: Examples, count: int, seed: int) -> Iterator[Split]:
    folds = stratified_folds(examples.truth, count, seed)
    for fold in np.unique(folds):
        yield Split(examples.part(folds != fold), None, examples.part(folds == fold))


def evaluate(task: Task, method: str, splits: Sequence[Split]) -> Evaluation:
    """The splits' test vertices are scored together."""
    outcomes: dict[str | None, list[_Outcome]] = defaultdict(list)
    weights: dict[str, float] = defaultdict(float)
    with stage("Training and testing", len(splits)) as advance:
        for train, validation, test in splits:
            model = METHODS[method](task.contexts).fit(train.vertices, train.truth, validation)
            fused = model.label_scores(test.vertices)
            for name, scores in [(None, fused), *model.context_scores(test.vertices).items()]:
                order = np.argsort(-scores, axis=1, kind="stable")[:, : _TOPS[-1]]
                outcomes[name].append(_Outcome(test.truth, model.choose(scores), order))
            for name, weight in model.weights_.items():
                weights[name] += weight / len(splits)
            advance(1)
    pooled = {
        name: _Outcome(*map(np.concatenate, zip(*parts, strict=True)))
        for name, parts in outcomes.items()
    }
    return Evaluation(
        *_measures(pooled[None]),
        source=task.structure.source,
        method=method,
        folds=len(splits),
        tested=len(pooled[None].truth),
        multilabel=bool(task.truth.sum(axis=1).max() > 1),
        contexts=tuple(
            ContextScores(*_measures(pooled[name]), name=name, weight=round(weight, 4))
            for name, weight in weights.items()
        ),
        labels=tuple(task.classes),
        confusion=_confusion(pooled[None]),
        meta_paths=task.summaries(),
        leaks=leaks(task),
        left_out=task.left_out,
    )


def leaks(task: Task) -> tuple[Leak, ...]:
    """Relations whose other ends nearly give the label away. No model uses this."""
    found = [_leak(task, step) for step in task.graph.schema.steps_from(task.target)]
    return tuple({leak.relation: leak for leak in found if leak}.values())


def _leak(task: Task, step: Step) -> Leak | None:
    vertices, truth = task.examples
    links = task.graph.matrix(step)[vertices].sign()
    labels = sparse.csr_array(truth.astype(np.float32))
    # Each vertex gets the votes of the others that it shares an end with, or links to.
    if step.end == task.target:
        votes = (links[:, vertices] @ labels).toarray()
    else:
        votes = (links @ (links.T @ labels)).toarray() - links.sum(axis=1)[:, None] * truth
    covered = votes.max(axis=1) > 0
    if covered.sum() < _LEAST_LEAKED or truth[covered].mean(axis=0).max() >= _LEAK_ACCURACY:
        return None
    accuracy = truth[np.arange(len(truth)), votes.argmax(axis=1)][covered].mean()
    stands_for_labels = len(np.unique(links.indices)) <= 2 * truth.shape[1]
    if accuracy < _LEAK_ACCURACY or not (stands_for_labels or covered.mean() >= 0.9):
        return None
    relation = task.graph.relation_names[step.relation]
    return Leak(relation, round(float(covered.mean()), 4), round(float(accuracy), 4))


def _measures(outcome: _Outcome) -> tuple[float, float, dict[str, float]]:
    truth, chosen, order = outcome
    present = np.flatnonzero(truth.any(axis=0) | chosen.any(axis=0))
    macro, micro = (
        round(float(f1_score(truth, chosen, labels=present, average=average)), 4)
        for average in ("macro", "micro")
    )
    hits = np.take_along_axis(truth, order, axis=1)
    return macro, micro, {str(k): round(float(hits[:, :k].any(axis=1).mean()), 4) for k in _TOPS}


def _confusion(outcome: _Outcome) -> list[list[int]]:
    """True labels by best labels. Of several true ones, the one that was found counts."""
    best = outcome.order[:, 0]
    true = np.where(outcome.truth[np.arange(len(best)), best], best, outcome.truth.argmax(axis=1))
    counts = np.zeros((outcome.truth.shape[1],) * 2, int)
    np.add.at(counts, (true, best), 1)
    return counts.tolist()
