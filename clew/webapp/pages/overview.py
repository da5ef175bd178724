"""The overview of one source. The start page and the source's own page fetch it from here."""

from flask import Blueprint
from flask.typing import ResponseReturnValue

from clew.webapp.addresses import one_chosen
from clew.webapp.forms import Form
from clew.webapp.rendering import render_answer
from clew.webapp.site import site

blueprint = Blueprint("overview", __name__, url_prefix="/overview")


@blueprint.get("")
def index() -> ResponseReturnValue:
    names = site().names_of_sources()
    form = Form.of("overview", source=one_chosen(names))
    return render_answer("overview.html", form, form.answer if names else None, names=names)
