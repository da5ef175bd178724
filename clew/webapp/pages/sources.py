"""What is loaded; attaching, uploading and removing."""

from collections.abc import Callable, Mapping
from functools import partial

from flask import Blueprint, abort, redirect, render_template, request, url_for
from werkzeug import Response

from clew.errors import AmbiguousKindError, BusyError, InputError
from clew.results.sources import LoadReport
from clew.webapp import uploads
from clew.webapp.pages.jobs import start_job
from clew.webapp.security import is_loopback
from clew.webapp.site import site
from clew.webapp.uploads import MAX_UPLOAD_FILES, UPLOAD_KINDS, Upload, sources_by_name

blueprint = Blueprint("sources", __name__, url_prefix="/sources")

_MODES = ("new", "load", "add", "replace")


@blueprint.get("")
def index() -> str:
    graph = site().graph
    return render_template(
        "sources.html",
        sources=graph.sources().sources,
        kinds=UPLOAD_KINDS,
        max_files=MAX_UPLOAD_FILES,
        has_other_data=graph.holds_other_data(),
        may_attach=_may_attach(),
    )


@blueprint.app_template_global()
def offers_attach() -> bool:
    return _may_attach() and site().graph.holds_other_data()


def _may_attach() -> bool:
    """It shows data that nobody gave to clew, so only the owner may do it."""
    return not site().is_shared and is_loopback(request.remote_addr or "")


@blueprint.post("/attach")
def attach() -> Response:
    if not _may_attach():
        abort(403, "Only a server that is not shared attaches a graph. Use `clew attach`.")
    if unknown := request.form.keys() - {"name", "labels"}:
        raise InputError(f"This page has no field {min(unknown)[:80]!r}. Use `clew attach`.")
    labels = [line.strip() for line in request.form.get("labels", "").splitlines() if line.strip()]
    name = request.form.get("name", "").strip() or None
    if (source := sources_by_name(site().graph).get(name or "")) and source.is_elsewhere:
        raise InputError(f"The source {name!r} is in another database. Choose another name.")
    work = partial(site().graph.attach, name=name, labels=labels)
    return start_job("Attach your graph", work, "attached.html")


@blueprint.post("")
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
        return redirect(url_for("sources.index"), 303)
    _check(request.form)
    return _load_or_ask(waiting, request.form.to_dict())


def _check(form: Mapping[str, str]) -> None:
    if form.get("kind") not in (None, "", *UPLOAD_KINDS):
        raise InputError(f"Choose a kind of source: {', '.join(UPLOAD_KINDS)}.")
    if form.get("mode", "new") not in _MODES:
        raise InputError(f"Choose a mode: {', '.join(_MODES)}.")


def _load_or_ask(files: Upload, form: dict[str, str]) -> Response | str:
    """An upload changes a source only if the user has named it, and has said how."""
    sources = sources_by_name(site().graph)
    name = form.get("name", "").strip()
    source = sources.get(name)
    mode = form.get("mode", "load" if source else "new")

    def ask(question: str, answered: str, **values: object) -> str:
        fields = {field: value for field, value in form.items() if field != answered}
        values |= {"upload": files, "fields": fields, "name": name, "source": source}
        return render_template("upload_question.html", question=question, **values)

    if not form.get("kind"):
        try:
            form["kind"] = site().graph.kind_of(*files.files, name=None if mode == "new" else name)
        except AmbiguousKindError as error:
            kinds = {kind: UPLOAD_KINDS[kind] for kind in error.kinds}
            return ask("kind", "kind", kinds=kinds, cause=error.cause)
    if source is None:
        if sources and mode != "new" and (mode == "add" or not name):
            return ask("source", "name", sources=sources.values())
        stem = form.get("stem", "upload")
        return _start(files, partial(Upload.load_as_new, stem=stem), form, name, name or stem)
    if mode == "new":
        return ask("taken", "mode")
    if mode == "replace" and "confirmed" not in form:
        return ask("replace", "confirmed")
    if mode == "add" and "same_name" not in form and (names := files.differing_from(source)):
        return ask("same_name", "same_name", differing=names)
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

    try:
        return start_job(f"Load {title}", work, "loaded.html")
    except BusyError:
        files.discard()
        raise


@blueprint.get("/<name>/remove")
def confirm_removal(name: str) -> str:
    source = sources_by_name(site().graph).get(name)
    if source is None:
        abort(404, f"There is no source named {name!r}.")
    return render_template("remove.html", source=source)


@blueprint.post("/<name>/remove")
def remove(name: str) -> Response:
    work = partial(uploads.drop_with_uploads, site().graph, name)
    return start_job(f"Remove {name}", work, "removed.html")
