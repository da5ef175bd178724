"""Giving a verdict and taking it back, from any page.

Both return to that page. Its address then names the new verdict in `judged`, and the layout offers
to take it back.
"""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import msgspec
from flask import Blueprint, g, redirect, request
from flask.typing import ResponseReturnValue

from clew.errors import AmbiguousTopicError, ClewError, InputError, check_choice
from clew.index.kinds import features_of
from clew.results.concepts import Concept
from clew.results.description import Description
from clew.results.verdicts import Verdict
from clew.webapp.addresses import url_with, way_back
from clew.webapp.forms import Form
from clew.webapp.pages.jobs import start_job
from clew.webapp.rendering import render_answer
from clew.webapp.site import site

blueprint = Blueprint("verdicts", __name__, url_prefix="/verdicts")

_CORRECTIONS = {"same": "same", "different": "different", "ignored": "ignore"}
"""For each kind of verdict that can correct the terms of documents, its keyword."""


class SideBySide(NamedTuple):
    first: Description
    second: Description
    is_alias: bool
    """The other name is one of the first term's own, and can be split off."""


def verdicts_on(*topics: str, sources: Sequence[str] | None = None) -> Sequence[Verdict]:
    """Whatever fails here fails for the page's question too, which tells the visitor."""
    chosen = request.args.getlist("source") if sources is None else sources
    try:
        return site().graph.verdicts(topics, sources=chosen).verdicts if topics else ()
    except ClewError:
        return ()


@blueprint.get("")
def index() -> ResponseReturnValue:
    form = Form.of("verdicts")
    return render_answer("verdicts.html", form, form.answer)


@blueprint.get("/compare")
def compare() -> ResponseReturnValue:
    """Two concepts side by side. Nothing is stored until a verdict's own button is pressed."""
    first = site().graph.concept(request.args.get("topic", ""), k=0)
    other = request.args.get("other", "").strip()
    ask = partial(_comparison, first, other) if other else None
    return render_answer("compare.html", None, ask, concept=first.concept)


def _comparison(first: Description, name: str) -> SideBySide:
    aliases = {alias.lower() for alias in first.aliases} - {first.concept.name.lower()}
    if is_term(first) and name.lower() in aliases:
        return SideBySide(first, first, is_alias=True)
    second = site().graph.concept(name, k=0)
    # A verdict is about one concept, even where several of that name are joined.
    if second.same and name != second.concept.key:
        joined = [second.concept, *(same.concept for same in second.same)]
        others = [concept.to_dict() for concept in joined if concept != first.concept]
        raise AmbiguousTopicError(f"{name!r} is in several sources.", others, name)
    if second.concept == first.concept:
        raise InputError(f"{name!r} is this very concept. Name another.")
    if not second.is_stored:
        raise InputError(f"{name!r} is a phrase of the text, and no concept.")
    return SideBySide(first, second, is_alias=False)


@blueprint.post("")
def give() -> ResponseReturnValue:
    """On the concepts with the keys in `key`. With `source`, on its terms that `name` names."""
    graph, form = site().graph, request.form
    kind, keys, yes = form.get("kind", ""), form.getlist("key"), "yes" in form
    check_choice("verdict", kind[:80], (*_CORRECTIONS, "wrong"))
    source, names = form.get("source"), form.getlist("name")
    if keys and kind in _CORRECTIONS and (terms := _terms_of_one_source(keys)):
        source, names = terms[0].source, [term.name for term in terms]
    if source and kind in _CORRECTIONS:
        work = partial(graph.correct, source=source, yes=False, **{_CORRECTIONS[kind]: names})
        return start_job(
            f"Correct the terms of {source}", work, then=url_with(way_back(), judged=names)
        )
    if len(keys) != (1 if kind == "ignored" else 2):
        raise InputError("A verdict is on two concepts, or on one that is to be ignored.")
    kept = 0
    if kind == "ignored":
        graph.ignore(keys[0], yes=yes)
    elif kind == "wrong":
        hop, *_ = graph.mark_wrong(keys[0], keys[1], yes=yes)
        keys = [hop.a.key, hop.b.key]
    else:
        mark = graph.mark_same if kind == "same" else graph.mark_different
        kept = mark(keys[0], keys[1], yes=yes).kept
    return redirect(url_with(way_back(), judged=keys, kept=kept or None), 303)


@blueprint.post("/take-back")
def take_back() -> ResponseReturnValue:
    try:
        verdict = msgspec.json.decode(request.form.get("verdict", ""), type=Verdict)
    except msgspec.DecodeError as error:
        raise InputError("That is no verdict.") from error
    work = partial(site().graph.take_back, verdict)
    if not verdict.keys:
        return start_job("Take the correction back", work, then=way_back())
    return redirect(url_with(way_back(), kept=work().kept or None), 303)


def _terms_of_one_source(keys: Sequence[str]) -> list[Concept]:
    """Such terms are merged, split or removed, which takes a job. All else gets a mark."""
    found = [site().graph.concept(key, k=0) for key in keys[:2]]
    is_one_source = len({about.concept.source for about in found}) == 1
    return [about.concept for about in found] if is_one_source and is_term(found[0]) else []


@blueprint.app_template_test("term")
def is_term(about: Description) -> bool:
    return "documents" in features_of(about.kind)


@blueprint.before_app_request
def _find_new_verdict() -> None:
    if (judged := {*request.args.getlist("judged")}) and request.blueprint != "api":
        given = site().graph.verdicts().verdicts
        g.judged = [verdict for verdict in given if {*(verdict.keys or verdict.names)} == judged]
