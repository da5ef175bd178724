"""The overview of all sources, or of one."""

from functools import partial

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from clew.webapp.questions import ask
from clew.webapp.rendering import render_answer
from clew.webapp.site import site

blueprint = Blueprint("overview", __name__, url_prefix="/overview")


@blueprint.get("")
def index() -> ResponseReturnValue:
    sources = site().graph.sources().sources
    answer = partial(ask, "overview", request.args) if sources else None
    return render_answer("overview.html", answer, sources=sources)
