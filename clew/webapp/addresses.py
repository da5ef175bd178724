"""Addresses of pages. An address holds all that its page shows, so that Back and reload work."""

from collections.abc import Mapping, Sequence
from typing import Any
from urllib.parse import parse_qsl, urlencode

from flask import current_app, request, url_for
from werkzeug.datastructures import MultiDict
from werkzeug.exceptions import RequestEntityTooLarge

from clew.errors import TopicError
from clew.progress import notice
from clew.webapp.site import site

PASSING = ("do", "download", "judged", "kept")
"""These say what was just done, so no link carries them on."""
_TOPIC_PARAMETERS = ("topic", "via", "avoid", "to", "other")
_MOST_CHOICES = 50
"""The message says how many there are."""


def url_with(address: str | None = None, /, **changes: Any) -> str:
    """This or another address, with some parameters changed. None drops one."""
    path, _, query = (address or request.script_root + request.full_path).partition("?")
    given = arguments_in(query).to_dict(flat=False)
    values = {name: own for name, own in given.items() if name not in PASSING} | changes
    pairs = [
        (name, value)
        for name, own in values.items()
        for value in (own if isinstance(own, list | tuple) else [own])
        if value not in (None, "")
    ]
    return f"{path}?{urlencode(pairs)}".removesuffix("?")


def arguments_in(query: str) -> MultiDict[str, str]:
    return MultiDict(parse_qsl(query))


def sent() -> MultiDict[str, str]:
    """The request's parameters and fields. A refusal of its size must be able to ask too."""
    try:
        return request.values
    except RequestEntityTooLarge:
        return request.args


def page_url(page: str, /, **values: Any) -> str:
    """A page of the navigation, on the sources that are chosen here."""
    values.setdefault("source", request.args.getlist("source"))
    return url_with(url_for(f"{page}.index"), **values)


def url_toggling(name: str, value: str, **changes: Any) -> str:
    """This address with one more value of a parameter, or without it if it has it."""
    values = request.args.getlist(name)
    toggled = [v for v in values if v != value] if value in values else [*values, value]
    return url_with(None, **{name: toggled}, **changes)


def way_back() -> str:
    """The page on which a form was sent, if that is one of this server's."""
    back = sent().get("back", "")
    path = back.partition("?")[0].removeprefix(request.script_root)
    is_page = path[:1] == "/" and path[:2] != "//"
    is_page = is_page and current_app.url_map.bind("").test(path, "GET")
    return url_with(back) if is_page else url_for("chains.index")


def chosen_among(names: Sequence[str]) -> list[str]:
    """The chosen sources that a page can use. Others come along from other pages."""
    chosen = request.values.getlist("source")
    if gone := {*chosen} - {"", *site().names_of_sources()}:
        notice(f"The source {min(gone)[:80]!r} is not here, or not ready.")
    return [name for name in chosen if name in names]


def one_chosen(names: Sequence[str]) -> str | None:
    """For a page that takes just one of these sources. A change never goes to another instead."""
    if posted := request.form.get("source") or request.form.get("shown_source"):
        return posted
    return next(iter([*chosen_among(names), *names]), None)


def choices(error: Exception) -> list[Mapping[str, Any]]:
    """An error's candidates, each with the `url` of this question asked about it instead."""
    if not isinstance(error, TopicError):
        return []

    def url(key: str) -> str:
        """Only the first of equal topics changes, since they may mean two namesakes."""
        for name in _TOPIC_PARAMETERS:
            values = [value.strip() for value in request.args.getlist(name)]
            if (topic := (error.topic or "").strip()) in values:
                values[values.index(topic)] = key
                return url_with(None, **{name: values})
        return url_with()

    return [{**c, "url": url(c["key"])} for c in error.candidates[:_MOST_CHOICES]]
