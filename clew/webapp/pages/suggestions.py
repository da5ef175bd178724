"""The review of doubtful merges: one click accepts or rejects each."""

from flask import Blueprint
from flask.typing import ResponseReturnValue

from clew.webapp.forms import Form
from clew.webapp.rendering import render_answer
from clew.webapp.site import site

blueprint = Blueprint("suggestions", __name__, url_prefix="/review")


@blueprint.get("")
def index() -> ResponseReturnValue:
    form = Form.of("suggestions")
    names = site().names_of_sources("documents")
    return render_answer("suggestions.html", form, form.answer, names=names)
