"""An OpenAPI document made from the declared questions and the result types."""

from collections.abc import Mapping
from importlib.metadata import version
from typing import Any

import msgspec

from clew.api.options import REQUIRED, Command, Option
from clew.results.base import ListResult
from clew.results.concepts import Concept
from clew.webapp.questions import parameters_of

FORMAT = Option(
    name="format", type=str, choices=("json", "csv"), default=None, help="The form of the answer."
)

Json = dict[str, Any]


class Cause(msgspec.Struct):
    kind: str
    message: str
    candidates: list[Concept] = []


class Failure(msgspec.Struct):
    error: Cause


def describe(questions: Mapping[str, Command], *, needs_token: bool) -> Json:
    results = [question.signature.return_annotation for question in questions.values()]
    (failure, *answers), schemas = msgspec.json.schema_components(
        [Failure, *results], ref_template="#/components/schemas/{name}", schema_hook=_any_value
    )
    return {
        "openapi": "3.1.0",
        "info": {"title": "clew", "version": version("clew")},
        "paths": {
            f"/api/{command}": {"get": _operation(command, question, answer, failure)}
            for (command, question), answer in zip(questions.items(), answers, strict=True)
        },
        "components": {
            "schemas": schemas,
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        },
        "security": [{"token": []}] if needs_token else [],
    }


def _any_value(_: type) -> Json:
    return {"description": "Any JSON value."}


def _operation(command: str, question: Command, answer: Json, failure: Json) -> Json:
    parameters, content = (
        [*parameters_of(question).values()],
        {"application/json": {"schema": answer}},
    )
    result = question.signature.return_annotation
    if issubclass(result, ListResult):
        parameters.append(FORMAT)
        content["text/csv"] = {"schema": {"type": "string"}}
    return {
        "operationId": command.replace("/", "_"),
        "summary": question.summary,
        "parameters": [_parameter(parameter) for parameter in parameters],
        "responses": {
            "200": {"description": "The answer.", "content": content},
            "default": {
                "description": "Why there is no answer.",
                "content": {"application/json": {"schema": failure}},
            },
        },
    }


def _parameter(parameter: Option) -> Json:
    limits = {"maximum": parameter.most_over_http, "enum": list(parameter.choices) or None}
    schema = msgspec.json.schema(parameter.type)
    schema |= {name: value for name, value in limits.items() if value is not None}
    if parameter.many:
        schema = {"type": "array", "items": schema}
    if parameter.default not in (None, REQUIRED):
        schema["default"] = parameter.default
    in_json = {"content": {"application/json": {"schema": schema}}}
    return {
        "name": parameter.name,
        "in": "query",
        "description": parameter.help,
        "required": parameter.default is REQUIRED,
    } | (in_json if parameter.type is dict else {"schema": schema})
