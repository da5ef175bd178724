"""The page of linking concepts: `between` with two topics, and `discover` with one."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict

from clew.webapp.forms import Form
from clew.webapp.pages.verdicts import verdicts_on
from clew.webapp.rendering import render_answer

blueprint = Blueprint("discovery", __name__, url_prefix="/links")


def form_for(args: MultiDict[str, str]) -> Form:
    topics = [topic for topic in args.getlist("topic") if topic.strip()]
    if len(topics) == 1:
        return Form.of("discover", args, topic=topics)
    return Form.of("between", args, a=topics[:1], b=topics[1:2])


@blueprint.get("")
def index() -> ResponseReturnValue:
    form, boxes = form_for(request.args), [*request.args.getlist("topic"), "", ""][:2]
    return render_answer(
        "discovery.html",
        form,
        form.answer if form.is_filled else None,
        lambda found: {
            "verdicts": verdicts_on(*filter(None, boxes), *(c.key for c in found.concepts))
        },
        boxes=boxes,
        # The form has the fields for two topics, which are those for one and the method.
        pair_form=Form.of("between"),
    )
