"""The chain page, and the suggestions that topic boxes on every page ask for."""

import json
from functools import partial

from flask import Blueprint, Response, jsonify, redirect, request, url_for
from flask.typing import ResponseReturnValue

from clew.api.options import COMMANDS
from clew.errors import InputError
from clew.results.chains import DEFAULT_HOPS, ChainAnswer
from clew.results.drawing import boxes_of
from clew.results.hops import Chain
from clew.webapp.filters import url_with, with_values
from clew.webapp.questions import ask, parameters_of, read_options
from clew.webapp.rendering import render_answer
from clew.webapp.site import site

blueprint = Blueprint("chains", __name__)
blueprint.add_app_template_filter(boxes_of)

_QUESTION = COMMANDS["chains"]
_PARAMETERS = parameters_of(_QUESTION)
_SUGGESTIONS = 8
_CHAINS_AROUND, _CONCEPTS_AROUND = 10, 6
_CROWDED = 25
"""A picture with this many concepts has no room for more."""


@blueprint.get("/")
def index() -> ResponseReturnValue:
    """`do` is the button that was pressed, unless it was the one that asks."""
    boxes, action = request.args.getlist("topic"), request.args.get("do")
    boxes += [""] * (2 - len(boxes))
    topics = [topic for topic in boxes if topic.strip()]
    if action == "swap" and len(topics) > 1:
        return redirect(url_with(topic=topics[::-1], do=None), 303)
    if action == "swap":
        boxes.reverse()
    elif action == "add":
        boxes.append("")
    elif len(topics) > 1:
        boxes = topics
    is_asked = len(topics) > 1 and not action
    return render_answer(
        "chains.html",
        partial(ask, "chains", request.args) if is_asked else None,
        lambda answer: {"around": _chains_around(answer), "cypher_urls": _cypher_urls(answer)},
        boxes=boxes,
        sources=site().graph.sources().sources,
        parameters=_PARAMETERS,
        default_hops=DEFAULT_HOPS,
        option_count=_option_count(),
    )


@blueprint.get("/report")
def report() -> Response:
    page = _QUESTION.call(site().graph.report, read_options(_QUESTION, request.args)).to_html()
    return Response(page, headers={"Content-Disposition": "attachment; filename=chains.html"})


def _option_count() -> int:
    """How many of the folded options differ from their defaults."""
    defaults = {name: str(option.default) for name, option in _PARAMETERS.items()}
    return sum(
        any(value not in ("", defaults.get(name)) for value in values)
        for name, values in request.args.lists()
        if name not in ("topic", "directed", "do")
    )


@blueprint.app_template_filter()
def topic_keys(answer: ChainAnswer) -> list[str]:
    """The chains' ends, except where a branch of a tree joins it at a concept that is no topic."""
    inner = {concept.key for chain in answer.chains for concept in chain.concepts[1:-1]}
    ends = {c.key for chain in answer.chains for c in (chain.concepts[0], chain.concepts[-1])}
    asked = {topic.strip().casefold() for topic in answer.topics}
    concepts = {concept for chain in answer.chains for concept in chain.concepts}
    named = {c.key for c in concepts if asked & {c.name.casefold(), c.key.casefold()}}
    return sorted(named | (ends - inner))


def _chains_around(answer: ChainAnswer) -> tuple[Chain, ...]:
    """The association graph around the chains: those of the next ones that there is room for."""
    concepts = {concept for chain in answer.chains for concept in chain.concepts}
    args = request.args.copy()
    k = args.get("k", _PARAMETERS["k"].default, int)
    if len(concepts) >= _CROWDED or len(answer.chains) < k or len(answer.topics) > 2:
        return ()
    args["k"] = str(min(k + _CHAINS_AROUND, _PARAMETERS["k"].served_most or k))
    most, around = len(concepts) + _CONCEPTS_AROUND, []
    for chain in ask("chains", args).chains:
        if chain not in answer.chains and len(concepts.union(chain.concepts)) <= most:
            concepts.update(chain.concepts)
            around.append(chain)
    return tuple(around)


def _cypher_urls(answer: ChainAnswer) -> dict[str | None, str]:
    """One for each database that holds a hop: None is clew's, and others go by their source."""
    if not site().offers_cypher():
        return {}
    graph = site().graph
    query, parameters = graph.as_cypher(answer)
    values = json.dumps(parameters, ensure_ascii=False)
    elsewhere = {source.name for source in graph.sources().sources if source.is_elsewhere}
    hops = (hop for chain in answer.chains for hop in chain.hops)
    places = [hop.source if hop.source in elsewhere and not hop.crossing else None for hop in hops]
    return {
        place: url_for("cypher.index", query=query, parameters=values, source=place)
        for place in places or [None]
    }


@blueprint.get("/suggest")
def suggest() -> Response:
    """Half-typed text is no mistake, so whatever cannot be looked up just has no suggestions."""
    text, sources = request.args.get("text", ""), request.args.getlist("source")
    try:
        found = site().graph.find(text, k=3 * _SUGGESTIONS, sources=sources)
    except InputError:
        return jsonify([])
    concepts = with_values(found.to_dict()["concepts"])[:_SUGGESTIONS]
    # Few people look for a chain from a category, unless they type its whole name.
    return jsonify(sorted(concepts, key=lambda c: c["type"] == "Category" and c["score"] < 1))
