"""Queries by name. Each lives in `queries/FILE.cypher` under a `// name:` line."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.resources import files

from clew.records import is_identifier
from clew.results.query import SavedQuery

_NAME_LINE = re.compile(r"^// name: (\S+)\n", re.MULTILINE)
_SLOT = re.compile(r"`<(\w+)>`")
_SAVED = re.compile(r"// (.+?)\n(?:// parameters: (.+?)\n)?// sample: (.+?)\n(.+)", re.DOTALL)


def query(name: str, /, **slots: str) -> str:
    """The query `FILE.NAME`.

    Cypher takes no labels or types as parameters, so a query marks them as `<slot>`.
    Fill a slot only with clew's own Cypher or with the result of `quoted`.
    """
    file, _, entry = name.partition(".")
    text = queries_in(file)[entry]
    return _SLOT.sub(lambda slot: slots[slot[1]], text) if slots else text


@cache
def queries_in(file: str) -> dict[str, str]:
    text = (files("clew.cypher") / "queries" / f"{file}.cypher").read_text(encoding="utf-8")
    _, *parts = _NAME_LINE.split(text)
    return {name: body.strip() for name, body in zip(parts[::2], parts[1::2], strict=True)}


def saved_queries() -> Iterator[tuple[SavedQuery, str]]:
    """The examples of `saved.cypher`, each with its sample query.

    That gives a row if the example has something to show, with values for its parameters.
    """
    for name, entry in queries_in("saved").items():
        for title, parameters, sample, text in _SAVED.findall(entry):
            yield SavedQuery(name, title, text, dict.fromkeys(parameters.split(), "")), sample


def quoted(names: Iterable[str]) -> str:
    """Labels, or one relationship type, as they must be written in a query."""
    names = list(names)
    for name in names:
        if not is_identifier(name):
            raise ValueError(f"{name!r} cannot be a label or a type; see records.identifier")
    return ":".join(f"`{name}`" for name in names)
