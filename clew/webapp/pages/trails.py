"""The page for a question in plain words."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict

from clew.webapp.forms import Form
from clew.webapp.rendering import render_answer

blueprint = Blueprint("ask", __name__, url_prefix="/ask")


def form_for(args: MultiDict[str, str]) -> Form:
    return Form.of("ask", args)


@blueprint.get("")
def index() -> ResponseReturnValue:
    form = form_for(request.args)
    return render_answer("ask.html", form, form.answer if form.is_filled else None)
