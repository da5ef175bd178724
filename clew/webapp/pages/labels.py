"""Labels: how well they can be predicted, where they lie on a map, and those still missing."""

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

from flask import Blueprint, abort, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from clew.api.graph import Graph
from clew.errors import InputError
from clew.results.classification import Classification, Evaluation
from clew.results.clusters import VertexMap
from clew.webapp.addresses import one_chosen, url_with
from clew.webapp.downloads import csv_file
from clew.webapp.forms import Form
from clew.webapp.pages.jobs import start_job
from clew.webapp.rendering import render_answer
from clew.webapp.site import site

blueprint = Blueprint("labels", __name__, url_prefix="/labels")

_TICKED_OF_TOO_MANY = 10


class Choices(NamedTuple):
    labels: Sequence[tuple[str, int]]
    ticked: Sequence[str]
    relations: Sequence[str]


class LabelResults(NamedTuple):
    evaluation: Evaluation
    map: VertexMap
    classification: Classification


@blueprint.get("")
def index() -> ResponseReturnValue:
    return _page(_form())


@blueprint.post("")
def run() -> ResponseReturnValue:
    form = _form()
    try:
        options = form.options()
    except InputError as error:
        return _page(form, error)
    settings = url_with(url_for(".index"), **form.args.to_dict(flat=False))
    work = partial(_results, site().graph, **options)
    return start_job(f"Labels of {form.value('source')}", work, "labels_report.html", back=settings)


@blueprint.get("/<job_id>.csv")
def download(job_id: str) -> Response:
    job = site().jobs.with_id(job_id)
    if job is None or not isinstance(job.result, LabelResults):
        abort(404, "These labels are no longer known. Run the job again.")
    return csv_file(job.result.classification, "labels")


def _sources() -> list[str]:
    """First those that come with labels."""
    return list(dict.fromkeys(site().names_of_sources("labels") + site().names_of_sources()))


def _form() -> Form:
    """Just after another source or origin is picked, the fields still hold the last one's choices.

    `shown_source` and `shown_origin` say whose they are.
    """
    given, source = request.values, one_chosen(_sources())
    origins = site().graph.label_origins(source) if source else []
    is_same_source = given.get("shown_source", source) == source
    wanted = given.get("labels_from") if is_same_source else None
    origin = wanted if wanted in origins else next(iter(origins), None)
    changes: dict[str, Any] = {"source": source, "labels_from": origin}
    changes["meta_path"] = [
        line for text in given.getlist("meta_path") for line in text.splitlines()
    ]
    if not is_same_source or given.get("shown_origin", origin) != origin:
        changes["label"] = None
    if not is_same_source:
        changes |= {"meta_path": None, "skip_relation": None}
    return Form.of("evaluate", given, **changes)


def _page(form: Form, failure: InputError | None = None) -> ResponseReturnValue:
    source = form.value("source")
    return render_answer(
        "labels.html",
        form,
        partial(_choices, form) if form.value("labels_from") else None,
        failure=failure,
        names=_sources(),
        origins=site().graph.label_origins(source) if source else [],
    )


def _choices(form: Form) -> Choices:
    graph = site().graph
    task = graph.classification_task(form.value("source"), labels_from=form.value("labels_from"))
    counts = list(zip(task.classes, task.truth.sum(axis=0).tolist(), strict=True))
    # As on the command line, all count by default. Too many would be refused.
    default = task.classes[:_TICKED_OF_TOO_MANY] if task.overflow else []
    used = {task.graph.relation_names[s.relation] for steps in task.steps for s in steps}
    return Choices(counts, form.values("label") or default, sorted(used))


def _results(graph: Graph, **options: Any) -> LabelResults:
    evaluation = graph.evaluate(**options)
    setting = {name: value for name, value in options.items() if name not in ("folds", "seed")}
    setting.pop("method", None)
    classification = graph.classify(method=evaluation.method, **setting)
    return LabelResults(evaluation, graph.map(**setting), classification)
