"""A concept's page, and the suggestions that topic boxes on every page ask for."""

from typing import Any, cast

from flask import Blueprint, Response, jsonify, request
from flask.typing import ResponseReturnValue

from clew.errors import AmbiguousTopicError, InputError
from clew.results.description import Description
from clew.webapp.filters import told_apart
from clew.webapp.forms import Form
from clew.webapp.pages.verdicts import verdicts_on
from clew.webapp.rendering import render_answer
from clew.webapp.site import site

blueprint = Blueprint("concepts", __name__)

_RELATED = 12
_SUGGESTIONS = 8


@blueprint.get("/concept")
def index() -> ResponseReturnValue:
    form = Form.of("concept", source=_sources())
    return render_answer(
        "concept.html",
        form,
        (lambda: _description(form)) if form.is_filled else None,
        lambda about: _beside(form, about),
        # They also explain why a term of documents is no longer there.
        verdicts=verdicts_on(*form.values("topic"), sources=form.values("source")),
    )


def _sources() -> list[str]:
    """The chosen ones, and that of a key, which a link to the same concept elsewhere can have."""
    chosen, topic = request.args.getlist("source"), request.args.get("topic", "")
    is_key = bool(chosen) and site().graph.name_of(topic) != topic
    return list(dict.fromkeys([*chosen, topic.partition(":")[0]])) if is_key else chosen


def _description(form: Form) -> Description:
    """A name in several sources opens the likeliest concept, whose page lists the others."""
    try:
        return cast(Description, form.answer())
    except AmbiguousTopicError as error:
        if len({candidate["source"] for candidate in error.candidates}) < len(error.candidates):
            raise
        return cast(Description, form.answer(topic=error.candidates[0]["key"]))


def _beside(form: Form, about: Description) -> dict[str, Any]:
    topic, sources = (
        about.concept.key if about.is_stored else form.value("topic"),
        form.values("source"),
    )
    return {
        "related": site().graph.related(topic, k=_RELATED, sources=sources),
        "verdicts": verdicts_on(topic, sources=sources),
    }


@blueprint.get("/suggest")
def suggest() -> Response:
    """Half-typed text is no mistake, so whatever cannot be looked up just has no suggestions."""
    text, sources = request.args.get("text", ""), request.args.getlist("source")
    try:
        found = site().graph.find(text, k=3 * _SUGGESTIONS, sources=sources).to_dict()["concepts"]
    except InputError:
        return jsonify([])

    def topic_for(concept: dict[str, Any]) -> str:
        """Its name, or its key where the name could mean another. A category's never does."""
        namesakes = [c for c in found if c["name"] == concept["name"] and c["type"] != "Category"]
        return str(concept["name"] if namesakes == [concept] else concept["key"])

    concepts = told_apart([{**concept, "topic": topic_for(concept)} for concept in found])
    # Few people look for a chain from a category, unless they type its whole name.
    return jsonify(
        sorted(concepts[:_SUGGESTIONS], key=lambda c: c["type"] == "Category" and c["score"] < 1)
    )
