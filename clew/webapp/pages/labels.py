"""Labels: how well they can be predicted, where they lie on a map, and those still missing."""

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue
from werkzeug import Response

from clew.api.graph import Graph
from clew.api.options import COMMANDS
from clew.index.kinds import features_of
from clew.results.classification import Classification, Evaluation
from clew.results.clusters import VertexMap
from clew.webapp.pages.jobs import start_job
from clew.webapp.rendering import render_answer
from clew.webapp.site import site

blueprint = Blueprint("labels", __name__, url_prefix="/labels")

_METHOD = COMMANDS["classify"].options["method"]
_FOLDS = 5
_POINTS = 1_500


class Choices(NamedTuple):
    labels: Sequence[tuple[str, int]]
    relations: Sequence[str]


class Report(NamedTuple):
    evaluation: Evaluation
    map: VertexMap
    classification: Classification


@blueprint.get("")
def index() -> ResponseReturnValue:
    graph = site().graph
    ready = [s for s in graph.sources().sources if s.state in ("ready", "updating")]
    names = [s.name for s in sorted(ready, key=lambda s: "labels" not in features_of(s.kind))]
    source = request.args.get("source") if request.args.get("source") in names else None
    source = source or next(iter(names), None)
    origins = graph.label_origins(source) if source else []
    # The address still holds the last source's choice just after another source is picked.
    origin = request.args.get("labels_from") if request.args.get("labels_from") in origins else None
    origin = origin or next(iter(origins), None)
    ask = partial(_choices, graph, source, origin) if source and origin else None
    return render_answer(
        "labels.html",
        ask,
        methods=_METHOD.choices,
        sources=names,
        source=source,
        origins=origins,
        origin=origin,
    )


@blueprint.post("")
def run() -> Response:
    form = request.form
    options: dict[str, Any] = {
        "labels_from": form.get("labels_from") or None,
        "labels": form.getlist("label"),
        "meta_paths": [line.strip() for line in form.get("paths", "").splitlines() if line.strip()],
        "skip_relations": form.getlist("skip_relation"),
    }
    source = form.get("source", "")
    work = partial(_report, site().graph, source, form.get("method", _METHOD.default), options)
    return start_job(f"Labels of {source}", work, "labels_report.html")


@blueprint.get("/<job_id>.csv")
def download(job_id: str) -> Response:
    job = site().jobs.with_id(job_id)
    if job is None or not isinstance(job.result, Report):
        abort(404, "These labels are no longer known. Run the job again.")
    headers = {"Content-Disposition": "attachment; filename=labels.csv"}
    return Response(job.result.classification.to_csv(), mimetype="text/csv", headers=headers)


def _choices(graph: Graph, source: str, origin: str) -> Choices:
    task = graph.classification_task(source, labels_from=origin)
    used = {task.graph.relation_names[s.relation] for steps in task.steps for s in steps}
    return Choices(list(zip(task.classes, task.truth.sum(axis=0).tolist(), strict=True)), [*used])


def _report(graph: Graph, source: str, method: str, options: dict[str, Any]) -> Report:
    return Report(
        graph.evaluate(source, method=method, folds=_FOLDS, **options),
        graph.map(source, limit=_POINTS, **options),
        graph.classify(source, method=method, **options),
    )
