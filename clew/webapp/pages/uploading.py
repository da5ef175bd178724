"""Uploading files as a new source or into one. The files wait while the page asks what it must."""

from collections.abc import Callable, Mapping
from functools import partial

from flask import Blueprint, redirect, render_template, request
from werkzeug import Response

from clew import source_names
from clew.errors import AmbiguousKindError, BusyError, check_choice
from clew.results.sources import LoadReport
from clew.webapp import uploads
from clew.webapp.addresses import url_with, way_back
from clew.webapp.pages.jobs import start_job
from clew.webapp.site import site
from clew.webapp.uploads import MAX_UPLOAD_FILES, UPLOAD_KINDS, Upload, sources_by_name

blueprint = Blueprint("uploading", __name__)

_MODES = ("new", "load", "add", "replace")
_TYPED = ("name", "kind", "mode", "prefix")


@blueprint.app_context_processor
def _limits() -> dict[str, object]:
    return {"upload_kinds": UPLOAD_KINDS, "max_files": MAX_UPLOAD_FILES, "naming": source_names}


@blueprint.post("/sources")
def upload() -> Response | str:
    _check(request.form)
    files = request.files.getlist("files")
    received = Upload.receive(site().graph, files)
    first = next(file.filename for file in files if file.filename)
    return _load_or_ask(received, request.form.to_dict() | {"stem": uploads.default_name(first)})


@blueprint.post("/uploads/<token>")
def answer(token: str) -> Response | str:
    waiting = Upload.waiting(site().graph, token)
    if "cancel" in request.form:
        waiting.discard()
        return redirect(way_back(), 303)
    _check(request.form)
    return _load_or_ask(waiting, request.form.to_dict())


def _check(form: Mapping[str, str]) -> None:
    if kind := form.get("kind"):
        check_choice("kind of source", kind[:80], UPLOAD_KINDS)
    check_choice("mode", form.get("mode", "new")[:80], _MODES)


def _load_or_ask(files: Upload, form: dict[str, str]) -> Response | str:
    """An upload changes a source only if the user has named it, and has said how and agreed."""
    name, mode = form.get("name", "").strip(), form.get("mode", "new")
    source = sources_by_name(site().graph).get(name)

    def ask(question: str, answered: str, **values: object) -> str:
        fields = {field: value for field, value in form.items() if field != answered}
        values |= {"upload": files, "fields": fields, "name": name, "source": source, "mode": mode}
        return render_template("upload_question.html", question=question, **values)

    try:
        source_names.check_name(name or None)
        if not form.get("kind"):
            known = name if source and mode != "new" else None
            form["kind"] = site().graph.kind_of(*files.files, name=known)
    except AmbiguousKindError as error:
        kinds = {kind: UPLOAD_KINDS[kind] for kind in error.kinds}
        return ask("kind", "kind", kinds=kinds, cause=error.cause)
    except source_names.BadNameError as error:
        return ask("name", "name", cause=error)
    if source is None and mode != "new":
        cause = f"There is no source named {name!r} any more. These files can become a new one."
        form = {field: value for field, value in form.items() if field != "mode"}
        return ask("name", "name", cause=cause)
    if source is None:
        stem = form.get("stem", "upload")
        return _start(files, partial(Upload.load_as_new, stem=stem), form, name, name or stem)
    if mode == "new":
        return ask("taken", "mode")
    if mode == "add" and "same_name" not in form and (names := files.differing_from(source)):
        return ask("same_name", "same_name", differing=names)
    if not ({"confirmed", "same_name"} & form.keys()):
        return ask("confirm", "confirmed")
    loads: dict[str, Callable[..., LoadReport]] = {
        "load": Upload.update,
        "add": partial(Upload.store, add=True),
        "replace": partial(Upload.store, replace=True),
    }
    is_newer = mode == "add" and form.get("same_name") == "newer"
    return _start(files, Upload.update_and_add if is_newer else loads[mode], form, name, name)


def _start(
    files: Upload, load: Callable[..., LoadReport], form: Mapping[str, str], name: str, title: str
) -> Response:
    options: dict[str, object] = {"yes": "yes" in form}
    if form["kind"] == "network" and (prefix := form.get("prefix", "").strip()):
        options["prefix"] = prefix
    files = files.queued()

    def work() -> LoadReport:
        try:
            return load(files, UPLOAD_KINDS[form["kind"]], name, **options)
        finally:
            files.discard()

    back = url_with(way_back(), **{field: request.form.get(field) for field in _TYPED}) + "#upload"
    try:
        return start_job(f"Load {title}", work, "loaded.html", back=back)
    except BusyError:
        files.discard()
        raise
