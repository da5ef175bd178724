"""Ontologies: search, and the class tree."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from clew.webapp.addresses import chosen_among, one_chosen
from clew.webapp.forms import Form
from clew.webapp.rendering import render_answer
from clew.webapp.site import site

blueprint = Blueprint("ontology", __name__, url_prefix="/ontology")


def ontologies() -> list[str]:
    return site().names_of_sources("triples")


@blueprint.get("")
def index() -> ResponseReturnValue:
    names = ontologies()
    form = Form.of("ontology/search", source=chosen_among(names))
    ask = form.answer if names and form.is_filled else None
    return render_answer("ontology_search.html", form, ask, names=names)


@blueprint.get("/classes")
def classes() -> ResponseReturnValue:
    names = ontologies()
    form = Form.of("ontology/classes", source=one_chosen(names), below=request.args.get("class"))
    template = "ontology_branches.html" if "part" in request.args else "ontology_classes.html"
    return render_answer(template, form, form.answer if names else None, names=names)
