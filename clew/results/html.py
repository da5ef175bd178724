"""HTML that needs no server: for notebooks and reports. Text from data is always escaped."""

import re
from collections.abc import Iterable
from functools import cache
from itertools import cycle
from typing import Any

from markupsafe import Markup

from clew.results.text import counted, plain_number, standing

_QUALIFIER = re.compile(r"\s\([^()]*\)$")
_UNSPACED_SCRIPTS = "\u0e00"
"""From Thai on, most scripts put no spaces between words."""


def web_url(url: str | None) -> str | None:
    """The address if it is http or https. Every link that comes from data goes through here."""
    return url if url and re.match(r"https?://[^\s/]", url, re.IGNORECASE) else None


def marked(text: str, *names: str) -> Markup:
    """The text with the names highlighted, in any case and with a plural ending."""
    bare = {_QUALIFIER.sub("", name).strip() for name in names} - {""}
    if not bare:
        return Markup.escape(text)
    pattern = "|".join(_as_word(name) for name in sorted(bare, key=len, reverse=True))
    pieces = re.split(f"({pattern})", text, flags=re.IGNORECASE)
    return highlighted(zip(pieces, cycle((False, True))))


def highlighted(pieces: Iterable[tuple[str, bool]]) -> Markup:
    """A text from its parts, each with whether it is marked."""
    return Markup().join(
        Markup("<mark>{}</mark>").format(text) if is_marked else text for text, is_marked in pieces
    )


def _as_word(name: str) -> str:
    if name[0] >= _UNSPACED_SCRIPTS:
        return re.escape(name)
    return rf"(?<!\w){re.escape(name)}(?:e?s)?(?!\w)"


FILTERS: dict[str, Any] = {
    "counted": counted,
    "highlighted": highlighted,
    "marked": marked,
    "number": "{:,}".format,
    "plain_number": plain_number,
    "standing": standing,
    "web_url": web_url,
}


def render(template: str, **values: Any) -> str:
    return str(_environment().get_template(template).render(values))


@cache
def _environment() -> Any:
    # It is slow to import, and only notebooks and reports need it.
    from jinja2 import Environment, PackageLoader

    loader = PackageLoader("clew.results")
    environment = Environment(loader=loader, autoescape=True, trim_blocks=True, lstrip_blocks=True)
    environment.filters.update(FILTERS)
    return environment
