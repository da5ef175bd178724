"""The page of linking concepts: `between` with two topics, and `discover` with one."""

from functools import partial

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from clew.api.options import COMMANDS
from clew.webapp.questions import ask
from clew.webapp.rendering import render_answer
from clew.webapp.site import site

blueprint = Blueprint("discovery", __name__, url_prefix="/links")


@blueprint.get("")
def index() -> ResponseReturnValue:
    boxes = [*request.args.getlist("topic"), "", ""][:2]
    topics = [topic for topic in boxes if topic.strip()]
    command = "between" if len(topics) == 2 else "discover"
    asked = request.args.copy()
    asked.poplist("topic")
    if command == "discover":
        asked.poplist("method")
    names = dict(zip(("a", "b") if command == "between" else ("topic",), topics, strict=False))
    asked.update(names)
    return render_answer(
        "discovery.html",
        partial(ask, command, asked) if topics else None,
        boxes=boxes,
        command=command,
        api_values={"topic": None, "method": asked.get("method"), **names},
        sources=site().graph.sources().sources,
        most=COMMANDS[command].options["k"].served_most,
    )
