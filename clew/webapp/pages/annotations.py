"""Annotating a resource by an ontology's classes and triples, as in Visual OntoBridge."""

from functools import partial
from typing import Any

from flask import Blueprint, Response, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict

from clew.errors import ConflictError, InputError
from clew.results.ontology import Annotation, made_iri
from clew.webapp.addresses import one_chosen
from clew.webapp.downloads import attachment
from clew.webapp.pages.ontology import ontologies
from clew.webapp.rendering import render_answer
from clew.webapp.security import require_writable
from clew.webapp.site import site

blueprint = Blueprint("annotations", __name__, url_prefix="/ontology")

_PROPOSALS = 12
_TICKS = ("class", "triple")

Fields = MultiDict[str, str]


@blueprint.get("/annotate")
def annotate() -> ResponseReturnValue:
    """The ticks travel in the address, so they last from one description to the next."""
    fields = _fields()
    if request.args.get("do") != "download":
        return _form(fields)
    try:
        return _turtle(_described(fields, save=False))
    except InputError as error:
        return _form(fields, error)


@blueprint.post("/annotations")
def save() -> ResponseReturnValue:
    fields = _fields()
    try:
        # The name may have been changed since the page offered to replace one annotation.
        saved = _described(fields, replace=fields.get("replace") == _iri(fields))
    except InputError as error:
        return _form(fields, error)
    return redirect(url_for(".show", source=saved.source, iri=saved.iri), 303)


def _fields() -> Fields:
    """Ticks belong to one ontology. Those of the others wait in `class:NAME` and `triple:NAME`."""
    fields: Fields = MultiDict(request.form or request.args)
    if not fields.get("edit"):
        fields["source"] = one_chosen(ontologies()) or ""
    source = fields.get("source", "")
    if (shown := fields.pop("shown_source", source)) != source:
        for name in _TICKS:
            fields.setlist(f"{name}:{shown}", fields.poplist(name))
            fields.setlist(name, fields.poplist(f"{name}:{source}"))
    return fields


def _form(fields: Fields, failure: InputError | None = None) -> ResponseReturnValue:
    """The form as it was filled in, so that a mistake costs nothing that was typed or ticked."""
    graph, source, names = site().graph, fields.get("source", ""), ontologies()
    ticked = None
    if any(map(fields.getlist, _TICKS)):
        try:
            ticked = _described(fields, save=False, name="Resource", iri=None)
        except InputError as error:
            failure = failure or error
    lines = [line for line in fields.get("text", "").splitlines() if line.strip()]
    ask = partial(graph.search_ontology, *lines, k=_PROPOSALS, sources=source)
    return render_answer(
        "ontology_annotate.html",
        None,
        ask if lines and source in names else None,
        failure=failure,
        names=names,
        typed=fields,
        waiting_ticks=[
            p for p in fields.items(multi=True) if p[0].startswith(("class:", "triple:"))
        ],
        ticked=ticked,
        outdated=graph.outdated_parts(ticked) if ticked else [],
        saved=_edited(fields),
        rival=_saved(source, _iri(fields)) if isinstance(failure, ConflictError) else None,
    )


@blueprint.get("/annotations")
def index() -> ResponseReturnValue:
    saved = site().graph.annotations().annotations
    if request.args.get("format") == "turtle":
        return _turtle(*saved)
    return render_template("ontology_annotations.html", saved=saved, names=ontologies())


@blueprint.get("/annotation")
def show() -> ResponseReturnValue:
    saved = _asked_for()
    if request.args.get("format") == "turtle":
        return _turtle(saved)
    outdated = site().graph.outdated_parts(saved)
    return render_template("ontology_annotation.html", saved=saved, outdated=outdated)


@blueprint.get("/annotation/remove")
def confirm_removal() -> str:
    require_writable()
    return render_template("ontology_remove.html", saved=_asked_for())


@blueprint.post("/annotation/remove")
def remove() -> ResponseReturnValue:
    site().graph.remove_annotation(request.form.get("source", ""), request.form.get("iri", ""))
    return redirect(url_for(".index"), 303)


def _saved(source: str, iri: str) -> Annotation | None:
    return next(iter(site().graph.annotations(source, iri).annotations), None)


def _asked_for() -> Annotation:
    saved = _saved(request.args.get("source", ""), request.args.get("iri", ""))
    return saved or abort(404, "There is no such annotation.")


def _edited(fields: Fields) -> Annotation | None:
    """None too if it was removed meanwhile. The form then saves a new one."""
    return _saved(fields.get("source", ""), fields["edit"]) if fields.get("edit") else None


def _iri(fields: Fields) -> str:
    return fields.get("iri", "").strip() or made_iri(fields.get("name", ""))


def _described(fields: Fields, **changes: Any) -> Annotation:
    if not any(map(fields.getlist, _TICKS)):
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
    text = site().graph.annotations_to_turtle(*chosen)
    return attachment(text, "annotations.ttl", "text/turtle")
