"""What is loaded, and each source's own page: reading it again, removing it; attaching a graph."""

from functools import partial
from pathlib import Path

from flask import Blueprint, abort, render_template, request, url_for
from werkzeug import Response

from clew.errors import InputError
from clew.index.kinds import features_of
from clew.results.sources import SourceSummary
from clew.webapp import uploads
from clew.webapp.addresses import url_with
from clew.webapp.pages.jobs import start_job
from clew.webapp.security import is_loopback, require_writable
from clew.webapp.site import site
from clew.webapp.uploads import sources_by_name

blueprint = Blueprint("sources", __name__, url_prefix="/sources")


@blueprint.get("")
def index() -> str:
    graph = site().graph
    return render_template(
        "sources.html", sources=graph.sources().sources, has_other_data=graph.holds_other_data()
    )


@blueprint.get("/<name>")
def show(name: str) -> str:
    graph, source = site().graph, _named(name)
    return render_template(
        "source.html",
        source=source,
        has_terms="documents" in features_of(source.kind),
        has_classes="triples" in features_of(source.kind),
        has_labels="labels" in features_of(source.kind),
        may_read_again=_may_read_again(source),
        has_other_data=graph.holds_other_data(),
        verdicts=graph.verdicts(sources=name).verdicts,
    )


def _named(name: str) -> SourceSummary:
    source = sources_by_name(site().graph).get(name)
    return source or abort(404, f"There is no source named {name!r}.")


@blueprint.app_template_global()
def is_owner() -> bool:
    """Only the owner may show data that nobody gave to clew: a graph, or new files of a folder."""
    return not site().is_shared and is_loopback(request.remote_addr or "")


@blueprint.app_template_global()
def offers_attach() -> bool:
    return is_owner() and site().graph.holds_other_data()


@blueprint.app_template_filter()
def file_name(path: str) -> str:
    return Path(path).name


@blueprint.post("/attach")
def attach() -> Response:
    if not is_owner():
        abort(403, "Only a server that is not shared attaches a graph.")
    if unknown := request.form.keys() - {"name", "labels"}:
        raise InputError(f"This page has no field {min(unknown)[:80]!r}.")
    typed, name = request.form.get("labels", ""), request.form.get("name", "").strip() or None
    if (source := sources_by_name(site().graph).get(name or "")) and source.is_elsewhere:
        raise InputError(f"The source {name!r} is in another database. Choose another name.")
    labels = [line.strip() for line in typed.splitlines() if line.strip()]
    work = partial(site().graph.attach, name=name, labels=labels)
    back = url_with(url_for(".index"), graph_name=name, labels=typed) + "#attach"
    return start_job("Attach your graph", work, "attached.html", back=back)


def _may_read_again(source: SourceSummary) -> bool:
    """Uploaded files cannot have changed."""
    is_on_disk = len(source.origin) > len(uploads.uploaded(site().graph, source))
    return is_owner() and (source.is_attached or is_on_disk)


@blueprint.route("/<name>/read", methods=["GET", "POST"])
def read_again(name: str) -> Response | str:
    graph, source = site().graph, _named(name)
    if not _may_read_again(source):
        abort(403, "This source cannot be read again from here.")
    if request.method == "GET":
        return render_template("read_again.html", source=source)
    title, back = f"Read {name} again", url_for(".show", name=name)
    if source.is_attached:
        return start_job(title, partial(graph.attach, name=name), "attached.html", back=back)
    work = partial(graph.load, *source.origin, kind=source.kind, name=name)
    return start_job(title, work, "loaded.html", back=back)


@blueprint.route("/<name>/remove", methods=["GET", "POST"])
def remove(name: str) -> Response | str:
    require_writable()
    graph, source = site().graph, _named(name)
    if request.method == "GET":
        return render_template("remove.html", source=source)
    return start_job(
        f"Remove {name}",
        lambda: (source, uploads.drop_with_uploads(graph, name)),
        "removed.html",
        back=url_for(".show", name=name),
    )
