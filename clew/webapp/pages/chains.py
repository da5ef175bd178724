"""The chain page. While no topic is given, it is the start page and shows what is here."""

import json
from typing import Any

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict

from clew.results.chains import DEFAULT_HOPS, ChainAnswer
from clew.results.hops import Step
from clew.results.picture import Picture
from clew.webapp.addresses import url_with
from clew.webapp.forms import Form
from clew.webapp.pages.verdicts import verdicts_on
from clew.webapp.rendering import render_answer
from clew.webapp.site import site

blueprint = Blueprint("chains", __name__)

_CHAINS_AROUND, _CONCEPTS_AROUND = 10, 6
_CROWDED = 25
"""A picture with this many concepts has no room for more."""
_NEIGHBOURS_EXPANDED, _MOST_EXPANDED = 6, 20


def form_for(args: MultiDict[str, str]) -> Form:
    return Form.of("chains", args)


@blueprint.get("/")
def index() -> ResponseReturnValue:
    """`do` is the button that was pressed, unless it was the one that asks."""
    form, action = form_for(request.args), request.args.get("do")
    boxes, topics = request.args.getlist("topic"), form.values("topic")
    boxes += [""] * (2 - len(boxes))
    if action == "swap" and len(topics) > 1:
        return redirect(url_with(topic=topics[::-1]), 303)
    if action == "swap":
        boxes.reverse()
    elif action == "add":
        boxes.append("")
    elif len(topics) > 1:
        boxes = topics
    return render_answer(
        "chains.html",
        form,
        form.answer if len(topics) > 1 and not action else None,
        lambda answer: _beside(form, answer),
        boxes=boxes,
        default_hops=DEFAULT_HOPS,
    )


def _beside(form: Form, answer: ChainAnswer) -> dict[str, Any]:
    """What the page shows besides the chains."""
    around = _steps_around(form, answer)
    shown = around if request.args.get("around") != "0" else []
    expanded, added = _expansions(answer, shown)
    keys = [concept.key for chain in answer for concept in chain.concepts]
    return {
        "picture": Picture(answer.chains, answer.topic_keys, [*shown, *added]),
        "further_steps": [*shown, *added],
        "has_around": bool(around),
        "expanded": expanded,
        "cypher_urls": _cypher_urls(answer),
        "verdicts": verdicts_on(*answer.topics, *keys),
    }


def _steps_around(form: Form, answer: ChainAnswer) -> list[Step]:
    """The association graph around the chains: those of the next ones that there is room for."""
    concepts = {concept for chain in answer.chains for concept in chain.concepts}
    k = form.options().get("k", form.option("k").default)
    if len(concepts) >= _CROWDED or len(answer.chains) < k or len(answer.topics) > 2:
        return []
    most, steps = len(concepts) + _CONCEPTS_AROUND, []
    for chain in form.answer(k=k + _CHAINS_AROUND).chains:
        if chain not in answer.chains and len(concepts.union(chain.concepts)) <= most:
            concepts.update(chain.concepts)
            steps += chain.steps
    return steps


def _expansions(answer: ChainAnswer, around: list[Step]) -> tuple[list[str], list[Step]]:
    """The keys in `expand` that the picture has, and their hops under the question's options."""
    steps = [*(step for chain in answer for step in chain.steps), *around]
    drawn = {concept.key: concept for step in steps for concept in step[:2]}
    expanded: list[str] = []
    added: list[Step] = []
    for key in list(dict.fromkeys(request.args.getlist("expand")))[:_MOST_EXPANDED]:
        if key in drawn and not drawn[key].is_free_text:
            about = Form.of("concept", topic=key, k=None).answer(k=_NEIGHBOURS_EXPANDED)
            expanded.append(key)
            added += [(drawn[key], own.end, own.hop) for own in about.neighbours]
            drawn = {own.end.key: own.end for own in about.neighbours} | drawn
    return expanded, added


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
