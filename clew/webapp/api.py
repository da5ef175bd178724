"""The JSON API: one route for each question of `Graph`, their description, and the health check."""

from functools import partial

from flask import Blueprint, Flask, Response, jsonify, request

from clew.errors import ClewError, InputError, naming_options
from clew.results.base import ListResult
from clew.webapp.downloads import attachment
from clew.webapp.openapi import FORMAT, describe
from clew.webapp.paths import shown
from clew.webapp.questions import ask, questions, read_options, read_values
from clew.webapp.site import site
from clew.webapp.wording import api_words

blueprint = Blueprint("api", __name__)


def add_routes(app: Flask) -> None:
    app.register_blueprint(blueprint)
    for path in questions():
        app.add_url_rule(f"/api/{path}", f"api.{path}", partial(_answer, path))


def _answer(path: str) -> Response:
    args, question = request.args.copy(), questions()[path]
    preferred = request.accept_mimetypes.best_match(["application/json", "text/csv"])
    as_csv = read_values(FORMAT, args) == ["csv"] if "format" in args else preferred == "text/csv"
    args.poplist("format")
    with naming_options(api_words(question)):
        result = shown(ask(question, read_options(question, args)))
    if not as_csv:
        return Response(result.to_json(), mimetype="application/json", headers={"Vary": "Accept"})
    if not isinstance(result, ListResult):
        raise InputError("This answer is no table, so it has no CSV form.")
    response = attachment(result.to_csv(), f"{path.replace('/', '-')}.csv", "text/csv")
    response.vary.add("Accept")
    return response


@blueprint.get("/api/openapi.json")
def openapi() -> Response:
    return jsonify(describe(questions(), needs_token=bool(site().token)))


@blueprint.get("/health")
def health() -> tuple[Response, int]:
    """It needs no token, so it does not say what is wrong."""
    try:
        site().graph.sources()
    except ClewError:
        return jsonify(status="unavailable"), 503
    return jsonify(status="ok"), 200
