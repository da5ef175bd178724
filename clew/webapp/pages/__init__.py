"""The pages, in the order of the navigation.

A question gets a page from a template alone: `templates/questions/NAME.html` is shown at `/NAME`,
with `form` and, once any of its parameters is given, `answer` or `error`. A page that needs more is
a module with a `blueprint`, whose `index` view the navigation leads to, and a line here.
"""

from functools import partial

from flask import Flask
from flask.typing import ResponseReturnValue

from clew.webapp.forms import Form
from clew.webapp.pages import (
    annotations,
    chains,
    concepts,
    cypher,
    discovery,
    documents,
    jobs,
    labels,
    ontology,
    overview,
    report,
    sources,
    suggestions,
    trails,
    uploading,
    verdicts,
)
from clew.webapp.questions import questions
from clew.webapp.rendering import render_answer

_TITLES = {
    chains.blueprint: "Chains",
    trails.blueprint: "Ask",
    discovery.blueprint: "Links",
    concepts.blueprint: "Concepts",
    labels.blueprint: "Labels",
    ontology.blueprint: "Ontologies",
    cypher.blueprint: "Cypher",
    sources.blueprint: "Sources",
    report.blueprint: "Report",
}
_PART_OF = {
    annotations.blueprint: "ontology",
    documents.blueprint: "sources",
    jobs.blueprint: None,
    overview.blueprint: "sources",
    suggestions.blueprint: "sources",
    uploading.blueprint: "sources",
    verdicts.blueprint: "concepts",
}
"""The other pages, each with the entry of the navigation under which it stands."""


def add_routes(app: Flask) -> None:
    for blueprint in (*_TITLES, *_PART_OF):
        app.register_blueprint(blueprint)
    navigation = {blueprint.name: title for blueprint, title in _TITLES.items()}
    templates = app.jinja_env.list_templates()
    for path in questions():
        if f"questions/{path}.html" in templates:
            app.add_url_rule(f"/{path}", f"{path}.index", partial(_question_page, path))
            navigation[path] = path.replace("-", " ").capitalize()
    part_of = {blueprint.name: entry for blueprint, entry in _PART_OF.items()}
    app.jinja_env.globals.update(navigation=navigation, part_of=part_of)


def _question_page(path: str) -> ResponseReturnValue:
    form = Form.of(path)
    answer = form.answer if form.changed("source") or form.is_filled else None
    return render_answer(f"questions/{path}.html", form, answer)
