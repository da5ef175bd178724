"""A concept's page, and the verdicts that a user can give on it."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict

from clew.api.graph import Graph
from clew.api.options import COMMANDS
from clew.errors import AmbiguousTopicError, ConflictError, InputError, TopicError
from clew.index.kinds import features_of
from clew.results.concepts import Concept, RelatedConcepts
from clew.results.description import Description
from clew.webapp.pages.jobs import start_job
from clew.webapp.questions import ask
from clew.webapp.rendering import render_answer
from clew.webapp.site import site

blueprint = Blueprint("concepts", __name__, url_prefix="/concept")

_RELATED = 12
_EXPANSION = 6


class ConceptPage(NamedTuple):
    about: Description
    related: RelatedConcepts


@blueprint.get("")
def index() -> ResponseReturnValue:
    graph = site().graph
    page = partial(_page, graph) if request.args.get("topic", "").strip() else None
    most = COMMANDS["concept"].options["k"].served_most
    return render_answer("concept.html", page, sources=graph.sources().sources, most=most)


def _page(graph: Graph) -> ConceptPage:
    about, sources = _description(), request.args.getlist("source")
    topic = about.concept.key if about.is_stored else request.args["topic"]
    return ConceptPage(about, graph.related(topic, k=_RELATED, sources=sources))


def _description() -> Description:
    """A name in several sources opens the likeliest concept, whose page lists the others."""
    describe: Callable[[MultiDict[str, str]], Description] = partial(ask, "concept")
    try:
        return describe(request.args)
    except AmbiguousTopicError as error:
        if len({candidate["source"] for candidate in error.candidates}) < len(error.candidates):
            raise
        args = request.args.copy()
        args["topic"] = error.candidates[0]["key"]
        return describe(args)


@blueprint.get("/hops")
def hops() -> str:
    """A part of a page: what the chain picture adds when a concept is expanded."""
    topic, sources = request.args.get("topic", ""), request.args.getlist("source")
    about = site().graph.concept(topic, k=_EXPANSION, sources=sources)
    return render_template("concept_hops.html", about=about)


@blueprint.post("")
def judge() -> ResponseReturnValue:
    """Two terms of one source are merged or split, which takes a job. All else gets a mark."""
    graph, form = site().graph, request.form
    about = graph.concept(form.get("topic", ""), k=0)
    concept, verdict, named = about.concept, form.get("verdict"), form.get("other", "").strip()
    kept, is_term = 0, a_term(about)
    aliases = {alias.lower() for alias in about.aliases} - {concept.name.lower()}
    if verdict == "different" and is_term and named.lower() in aliases:
        return _correct(concept.source, verdict, [concept.name, named])
    if verdict in ("same", "different"):
        try:
            other = _one_concept(graph, named)
        except TopicError as error:
            return render_template("concept_choice.html", concept=concept, error=error), 400
        if is_term and other.source == concept.source and other != concept:
            return _correct(concept.source, verdict, [concept.name, other.name])
        mark = graph.mark_same if verdict == "same" else graph.mark_different
        try:
            kept = mark(concept.key, other.key, yes="yes" in form).kept
        except ConflictError as error:
            return render_template("concept_verdict.html", concept=concept, error=error), 409
    elif verdict == "ignore" and is_term:
        return _correct(concept.source, verdict, [concept.name])
    elif verdict == "ignore":
        graph.ignore(concept.key, yes="yes" in form)
    elif verdict == "unmark":
        kept = graph.unmark(concept.key, named or None).kept
    else:
        raise InputError("Choose a verdict: same, different, ignore or unmark.")
    if kept:
        return render_template("concept_verdict.html", concept=concept, kept=kept)
    return redirect(url_for("concepts.index", topic=concept.key), 303)


@blueprint.app_template_test()
def a_term(about: Description) -> bool:
    return "documents" in features_of(about.kind)


def _one_concept(graph: Graph, name: str) -> Concept:
    """A verdict is about one concept, even where several of that name are joined."""
    about = graph.concept(name, k=0)
    if about.same and name != about.concept.key:
        joined = [c.to_dict() for c in (about.concept, *(same.concept for same in about.same))]
        raise AmbiguousTopicError(f"{name!r} is in several sources. Choose one.", joined, name)
    return about.concept


@blueprint.get("/corrections")
def corrections() -> ResponseReturnValue:
    listed = partial(site().graph.correct, source=request.args.get("source"))
    return render_answer("corrections.html", listed)


@blueprint.post("/corrections")
def forget() -> ResponseReturnValue:
    return _correct(request.form.get("source", ""), "forget", [request.form.get("name", "")])


def _correct(source: str, verdict: str, names: list[str]) -> ResponseReturnValue:
    work = partial(site().graph.correct, source=source, yes=False, **{verdict: names})
    return start_job(f"Correct the terms of {source}", work, "corrected.html")
