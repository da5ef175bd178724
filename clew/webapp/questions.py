"""Asking a question of `Graph` for a request, within what this server allows."""

import math
from collections.abc import Mapping
from contextlib import nullcontext
from typing import Any

import msgspec
from flask import abort
from werkzeug.datastructures import MultiDict

from clew.api.options import COMMANDS, REQUIRED, Command, Option
from clew.errors import InputError, check_choice, check_range
from clew.webapp.site import site

_EXPECTED = {
    int: "a whole number",
    float: "a number",
    bool: "true or false",
    dict: "a JSON object",
}


def questions() -> dict[str, Command]:
    """By path."""
    return {command.path: command for command in COMMANDS.values() if command.is_question}


def parameters_of(question: Command) -> dict[str, Option]:
    """By name. A request can set these, and no other argument of the method."""
    return {option.name: option for option in question.options.values() if option.is_served}


def ask(question: Command, options: Mapping[str, Any]) -> Any:
    if question.path.startswith("cypher"):
        require_cypher()
    try:
        with site().queues[question.queue].turn() if question.queue else nullcontext():
            return question.ask(site().graph, options)
    finally:
        # Other data may have arrived meanwhile, and an error can quote them as well as a row.
        if question.path == "cypher":
            require_cypher()


def read_options(question: Command, args: MultiDict[str, str]) -> dict[str, Any]:
    """By keyword."""
    parameters = parameters_of(question)
    if unknown := [name for name in args if name not in parameters]:
        known = f"The parameters are: {', '.join(parameters)}." if parameters else "It takes none."
        raise InputError(f"This question has no parameter {unknown[0][:80]!r}. {known}")
    given = ((option, read_values(option, args)) for option in parameters.values())
    return {o.keyword: values if o.many else values[0] for o, values in given if values}


def read_values(option: Option, args: MultiDict[str, str]) -> list[Any]:
    """Forms send their empty fields too, so a blank value counts as none."""
    texts = [text for text in args.getlist(option.name) if text.strip()]
    if option.default is REQUIRED and not texts:
        raise InputError(f"The parameter {option.name} is missing.")
    if len(texts) > 1 and not option.many:
        raise InputError(f"{option.label()} can be given only once.")
    return [_converted(option, text) for text in texts]


def _converted(option: Option, text: str) -> Any:
    wrong = InputError(f"{option.label()} must be {_EXPECTED.get(option.type)}, not {text[:80]!r}.")
    try:
        if option.type is dict:
            return msgspec.json.decode(text, type=dict)
        value = msgspec.convert(text, option.type, strict=False)
    except (msgspec.DecodeError, RecursionError) as error:
        raise wrong from error
    if option.type is float and not math.isfinite(value):
        raise wrong
    if option.limits and option.served_most is not None:
        check_range(option.label(), value, option.limits[0], option.served_most)
    if option.choices:
        check_choice(option.name, value[:80], option.choices)
    return value


def require_cypher() -> None:
    if site().cypher is False:
        abort(403, "Cypher is turned off on this server.")
    if not site().offers_cypher():
        abort(
            403,
            "Cypher is off, because this server is shared and a query could read data that clew "
            "did not load. Its owner can turn it on.",
        )
