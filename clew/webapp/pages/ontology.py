"""Ontologies: search, the class tree, and annotating a resource as in Visual OntoBridge."""

from functools import partial
from typing import Any

from flask import (
    Blueprint,
    Response,
    abort,
    make_response,
    redirect,
    render_template,
    request,
    url_for,
)
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict

from clew.api.options import COMMANDS
from clew.errors import ConflictError, InputError
from clew.index.kinds import features_of
from clew.results.ontology import Annotation, made_iri
from clew.webapp import questions
from clew.webapp.rendering import render_answer
from clew.webapp.site import site

blueprint = Blueprint("ontology", __name__, url_prefix="/ontology")

_PROPOSALS = 12


def _page(template: str, ask: Any, **values: Any) -> ResponseReturnValue:
    names = _ontologies()
    return render_answer(template, ask if names else None, ontologies=names, **values)


def _ontologies() -> list[str]:
    ready = (s for s in site().graph.sources().sources if s.state in ("ready", "updating"))
    return [source.name for source in ready if "triples" in features_of(source.kind)]


def _chosen_source() -> str | None:
    return request.values.get("source") or next(iter(_ontologies()), None)


@blueprint.get("")
def index() -> ResponseReturnValue:
    is_asked = any(text.strip() for text in request.args.getlist("text"))
    ask = partial(questions.ask, "ontology/search", request.args)
    options = COMMANDS["search_ontology"].options
    return _page(
        "ontology_search.html",
        ask if is_asked else None,
        methods=options["method"].choices,
        treatments=options["treatment"].choices,
    )


@blueprint.get("/classes")
def classes() -> ResponseReturnValue:
    source = _chosen_source()
    ask = partial(site().graph.class_tree, request.args.get("class") or None, source=source)
    template = "ontology_branches.html" if "part" in request.args else "ontology_classes.html"
    return _page(template, ask, source=source)


@blueprint.get("/annotate")
def annotate() -> ResponseReturnValue:
    """The ticks travel in the address, so they last from one description to the next."""
    if request.args.get("do") != "download":
        return _form(request.args)
    try:
        return _turtle(_described(request.args, save=False))
    except InputError as error:
        return _form(request.args, error)


@blueprint.post("/annotations")
def save() -> ResponseReturnValue:
    try:
        # The name may have been changed since the page offered to replace one annotation.
        saved = _described(request.form, replace=request.form.get("replace") == _iri(request.form))
    except InputError as error:
        return _form(request.form, error)
    return redirect(url_for(".annotation", source=saved.source, iri=saved.iri), 303)


def _form(fields: MultiDict[str, str], failure: InputError | None = None) -> ResponseReturnValue:
    """The form as it was filled in, so that a mistake costs nothing that was typed or ticked."""
    graph, source, edited = site().graph, _chosen_source(), _edited(fields)
    ticked = rival = None
    if fields.getlist("class") or fields.getlist("triple"):
        try:
            ticked = _described(fields, save=False, name="Resource", iri=None)
        except InputError as error:
            failure = failure or error
    if isinstance(failure, ConflictError):
        rival = _saved(source or "", _iri(fields))
    lines = [line for line in fields.get("text", "").splitlines() if line.strip()]
    ask = partial(graph.search_ontology, *lines, k=_PROPOSALS, sources=source)
    response = make_response(
        _page(
            "ontology_annotate.html",
            ask if lines and source in _ontologies() else None,
            source=source,
            fields=fields,
            ticked=ticked,
            outdated=graph.outdated_parts(ticked) if ticked else [],
            saved=edited,
            failure=failure,
            rival=rival,
        )
    )
    if failure:
        response.status_code = 409 if rival else 400
    return response


@blueprint.get("/annotations")
def annotations() -> ResponseReturnValue:
    saved = site().graph.annotations().annotations
    if request.args.get("format") == "turtle":
        return _turtle(*saved)
    return render_template("ontology_annotations.html", saved=saved, ontologies=_ontologies())


@blueprint.get("/annotation")
def annotation() -> ResponseReturnValue:
    saved = _asked_for()
    if request.args.get("format") == "turtle":
        return _turtle(saved)
    outdated = site().graph.outdated_parts(saved)
    return render_template(
        "ontology_annotation.html", saved=saved, outdated=outdated, ontologies=_ontologies()
    )


@blueprint.get("/annotation/remove")
def confirm_removal() -> str:
    return render_template("ontology_remove.html", saved=_asked_for(), ontologies=_ontologies())


@blueprint.post("/annotation/remove")
def remove() -> ResponseReturnValue:
    site().graph.remove_annotation(request.form.get("source", ""), request.form.get("iri", ""))
    return redirect(url_for(".annotations"), 303)


def _saved(source: str, iri: str) -> Annotation | None:
    return next(iter(site().graph.annotations(source, iri).annotations), None)


def _asked_for() -> Annotation:
    saved = _saved(request.args.get("source", ""), request.args.get("iri", ""))
    return saved or abort(404, "There is no such annotation.")


def _edited(fields: MultiDict[str, str]) -> Annotation | None:
    """None too if it was removed meanwhile. The form then saves a new one."""
    return _saved(fields.get("source", ""), fields["edit"]) if fields.get("edit") else None


def _iri(fields: MultiDict[str, str]) -> str:
    return fields.get("iri", "").strip() or made_iri(fields.get("name", ""))


def _described(fields: MultiDict[str, str], **changes: Any) -> Annotation:
    if not (fields.getlist("class") or fields.getlist("triple")):
        raise InputError("Tick at least one class or triple.")
    edited = _edited(fields)
    options: dict[str, Any] = {
        "name": fields.get("name", ""),
        "iri": _iri(fields),
        "edit": edited and edited.iri,
        "description": fields.get("text", "").replace("\r\n", "\n"),
        "classes": fields.getlist("class"),
        "triples": [triple.split(" ") for triple in fields.getlist("triple")],
        "source": fields.get("source"),
    }
    return site().graph.annotate(**options | changes)


def _turtle(*chosen: Annotation) -> Response:
    headers = {"Content-Disposition": 'attachment; filename="annotations.ttl"'}
    text = site().graph.annotations_to_turtle(*chosen)
    return Response(text, mimetype="text/turtle", headers=headers)
