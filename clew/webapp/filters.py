"""Small helpers for templates."""

import re
from collections.abc import Callable
from typing import Any
from urllib.parse import urlencode

from flask import request, url_for
from markupsafe import Markup

from clew.results import html
from clew.webapp.paths import shown_message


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
