"""Labelling, clustering and mapping the vertices of one source."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from msgspec.structs import replace

from clew.analytics.classification import clusters, prediction
from clew.analytics.classification.prediction import Split, folds_of
from clew.analytics.classification.task import Task
from clew.errors import InputError, advice
from clew.folders import StrPath
from clew.index.snapshot import Snapshot
from clew.index.tasks import label_origins, task_of
from clew.loaders.network.splits import read_split
from clew.progress import notice
from clew.results.classification import Classification, Evaluation, MetaPathReport
from clew.results.clusters import Clustering, VertexMap
from clew.results.text import counted

Answer = TypeVar("Answer", Classification, Clustering, Evaluation, MetaPathReport, VertexMap)
Splits = StrPath | Mapping[str, Iterable[object]]


def classify(
    snapshot: Snapshot, text: str | None, links: Sequence[str], k: int, method: str, **setting: Any
) -> Classification:
    task = _labelled_task(snapshot, setting)
    vertices = np.flatnonzero(~task.truth.any(axis=1))
    if text is not None or links:
        task = task.with_vertex(text or "", [_link(snapshot, link) for link in links])
        vertices = np.array([len(task.truth) - 1])
    return _from(snapshot, prediction.classify(task, method, vertices, k))


def evaluate(
    snapshot: Snapshot,
    method: str,
    folds: int,
    splits: Splits | None,
    split: str | None,
    seed: int,
    **setting: Any,
) -> Evaluation:
    if split is not None and splits is None:
        raise InputError(advice("{split} names a split of the file that {splits} gives."))
    task = _labelled_task(snapshot, setting)
    parts = (
        folds_of(task.examples, folds, seed) if splits is None else [_split(task, splits, split)]
    )
    return _from(snapshot, prediction.evaluate(task, method, list(parts)))


def cluster(snapshot: Snapshot, k: int, method: str, **setting: Any) -> Clustering:
    return _from(snapshot, clusters.cluster(task_of(snapshot, **setting), method, k))


def draw(snapshot: Snapshot, colour: str | None, k: int, limit: int, **setting: Any) -> VertexMap:
    task = _labelled_task(snapshot, setting) if colour == "label" else task_of(snapshot, **setting)
    by_cluster = colour == "cluster" or not task.classes or bool(task.overflow)
    return _from(snapshot, clusters.draw(task, by_cluster, k, limit))


def meta_paths(snapshot: Snapshot, **setting: Any) -> MetaPathReport:
    task = task_of(snapshot, **setting)
    type_ = task.graph.type_names[task.target]
    return _from(snapshot, MetaPathReport(task.summaries(), type_, len(task.truth)))


def origins(snapshot: Snapshot) -> list[str]:
    return label_origins(snapshot.indexes[0])


def task(snapshot: Snapshot, **setting: Any) -> Task:
    found = task_of(snapshot, **setting)
    if found.overflow:
        source = snapshot.indexes[0].name
        notice(f"These are the {len(found.classes):,} commonest labels of {source}.")
    return found


def _labelled_task(snapshot: Snapshot, setting: Mapping[str, Any]) -> Task:
    task, source = task_of(snapshot, **setting), snapshot.indexes[0].name
    if task.overflow:
        raise InputError(
            f"{source} has more than {len(task.classes):,} labels, the limit for its size. "
            f"The commonest: {', '.join(task.classes[:20])}. "
            + advice("Name those that count with {labels}, or another property with {labels_from}.")
        )
    if len(task.classes) < 2 or len(task.examples.vertices) < 3:
        raise InputError(
            f"This needs at least two labels on three vertices; the "
            f"{task.graph.type_names[task.target]} vertices of {source} have "
            f"{counted(len(task.classes), 'label')} on {len(task.examples.vertices)}. "
            + advice("{labels_from} names a property or relation to take them from.")
            + f" There are: {', '.join(origins(snapshot)[:60])}."
        )
    return task


def _from(snapshot: Snapshot, answer: Answer) -> Answer:
    return replace(answer, stale=snapshot.stale)


def _link(snapshot: Snapshot, text: str) -> tuple[str, int]:
    relation, _, topic = ("", "", text) if snapshot.knows(text) else text.partition("=")
    return (relation, snapshot.resolve(topic)[0]) if topic else ("", snapshot.resolve(text)[0])


def _split(task: Task, splits: Splits, name: str | None) -> Split:
    ids = splits if isinstance(splits, Mapping) else read_split(Path(splits).expanduser(), name)
    roles = task.split(ids)
    if not {"train", "test"} <= roles.keys() <= {"train", "val", "test"}:
        raise InputError("A split has ids for train and test, and perhaps for val.")
    if roles["train"].truth.any(axis=0).sum() < 2:
        raise InputError("The split's train vertices need at least two labels between them.")
    return Split(roles["train"], roles.get("val"), roles["test"])
