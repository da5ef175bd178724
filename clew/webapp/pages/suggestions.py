"""The review of doubtful merges: one click accepts or rejects each."""

from functools import partial

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from clew.errors import check_choice
from clew.results.documents import Suggestions
from clew.webapp.pages.jobs import start_job
from clew.webapp.questions import ask
from clew.webapp.rendering import render_answer
from clew.webapp.site import site

blueprint = Blueprint("suggestions", __name__, url_prefix="/review")


@blueprint.get("")
def index() -> ResponseReturnValue:
    return render_answer("suggestions.html", partial(ask, "suggestions", request.args))


@blueprint.post("")
def decide() -> ResponseReturnValue:
    graph, source = site().graph, request.form.get("source", "")
    verdict, names = request.form.get("verdict", ""), request.form.getlist("name")
    check_choice("verdict", verdict, ("same", "different"))

    def work() -> Suggestions:
        graph.correct(source=source, yes=False, **{verdict: names})
        return graph.suggestions(sources=source)

    title = f"{' and '.join(names)} are {'the same' if verdict == 'same' else 'different'}"
    return start_job(title, work, "suggested.html")
