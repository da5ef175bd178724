"""Helpers for templates: addresses, messages, and the concepts that a name may mean."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any
from urllib.parse import urlencode

from flask import request, url_for
from markupsafe import Markup

from clew.errors import TopicError
from clew.results import html
from clew.webapp.paths import shown_message

_MOST_CHOICES = 50
"""The message says how many there are."""
Candidate = Mapping[str, Any]


def with_code(message: object) -> Markup:
    """A message, with its `commands` set as code."""
    pieces = re.split(r"`([^`]+)`", shown_message(message))
    return Markup().join(
        Markup("<code>{}</code>").format(piece) if index % 2 else piece
        for index, piece in enumerate(pieces)
    )


def size(count: int) -> str:
    power = min((count.bit_length() - 1) // 10, 3)
    return f"{count / 1024**power:.4g} {('bytes', 'KB', 'MB', 'GB')[power]}"


def url_with(endpoint: str | None = None, /, **changes: Any) -> str:
    """This request's question, at this or another endpoint, with some parameters changed."""
    values = {**request.args.to_dict(flat=False), **changes}
    pairs = [
        (name, value)
        for name, given in values.items()
        for value in (given if isinstance(given, list | tuple) else [given])
        if value not in (None, "")
    ]
    path = url_for(endpoint) if endpoint else request.script_root + request.path
    return f"{path}?{urlencode(pairs)}".removesuffix("?")


FILTERS: dict[str, Callable[..., object]] = {
    **html.FILTERS,
    "size": size,
    "with_code": with_code,
}


def with_values(concepts: Sequence[Candidate]) -> list[Candidate]:
    """Add what to put in a topic box: the name, or the key where the name could mean another."""
    return [{**concept, "value": _value(concept, concepts)} for concept in concepts]


def _value(concept: Candidate, others: Sequence[Candidate]) -> Any:
    # A name that a category shares with an article means the article.
    namesakes = [c for c in others if c["name"] == concept["name"] and c["type"] != "Category"]
    return concept["name"] if namesakes == [concept] else concept["key"]


def choices(error: Exception) -> list[Candidate]:
    """An error's candidates, each with the `url` of this question asked about it instead."""
    if not isinstance(error, TopicError):
        return []
    failed, given = error.topic, request.args.to_dict(flat=False)

    def url(value: str) -> str:
        changes = {name: [value if v == failed else v for v in given[name]] for name in given}
        return url_with(None, **changes)

    field = "key" if error.kind == "ambiguous" else "value"
    return [{**c, "url": url(c[field])} for c in with_values(error.candidates[:_MOST_CHOICES])]
