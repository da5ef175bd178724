"""The pages, in the order of the navigation.

A question gets a page from a template alone: `templates/questions/NAME.html` is shown at `/NAME`,
with `parameters` and, once any is given, `answer` or `error`. A page that needs more is a module
with a `blueprint`, whose `index` view the navigation leads to, and a line here.
"""

from functools import partial

from flask import Flask, request
from flask.typing import ResponseReturnValue

from clew.webapp.pages import (
    chains,
    concepts,
    cypher,
    discovery,
    documents,
    jobs,
    labels,
    ontology,
    overview,
    sources,
    suggestions,
    trails,
    wrong_hops,
)
from clew.webapp.questions import ask, parameters_of, questions
from clew.webapp.rendering import render_answer

_TITLES = {
    chains.blueprint: "Chains",
    trails.blueprint: "Ask",
    overview.blueprint: "Overview",
    concepts.blueprint: "Concepts",
    discovery.blueprint: "Links",
    labels.blueprint: "Labels",
    ontology.blueprint: "Ontologies",
    cypher.blueprint: "Cypher",
    sources.blueprint: "Sources",
}


def add_routes(app: Flask) -> None:
    others = (jobs, documents, suggestions, wrong_hops)
    for blueprint in (*_TITLES, *(page.blueprint for page in others)):
        app.register_blueprint(blueprint)
    navigation = {blueprint.name: title for blueprint, title in _TITLES.items()}
    templates = app.jinja_env.list_templates()
    for path in questions():
        if f"questions/{path}.html" in templates:
            app.add_url_rule(f"/{path}", f"{path}.index", partial(_question_page, path))
            navigation[path] = path.replace("-", " ").capitalize()
    app.jinja_env.globals["navigation"] = navigation


def _question_page(path: str) -> ResponseReturnValue:
    answer = partial(ask, path, request.args) if request.args else None
    return render_answer(
        f"questions/{path}.html", answer, parameters=parameters_of(questions()[path])
    )
