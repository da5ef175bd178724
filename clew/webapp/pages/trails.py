"""The page for a question in plain words."""

from functools import partial

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from clew.api.options import COMMANDS
from clew.webapp.questions import ask
from clew.webapp.rendering import render_answer
from clew.webapp.site import site

blueprint = Blueprint("ask", __name__, url_prefix="/ask")


@blueprint.get("")
def index() -> ResponseReturnValue:
    question = request.args.get("question", "")
    return render_answer(
        "ask.html",
        partial(ask, "ask", request.args) if question.strip() else None,
        question=question,
        sources=site().graph.sources().sources,
        options=COMMANDS["ask"].options,
    )
