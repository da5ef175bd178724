"""Filters for templates: messages, sizes and names."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from markupsafe import Markup

from clew.errors import AmbiguousTopicError
from clew.results import html
from clew.results.concepts import Concept
from clew.webapp.addresses import sent
from clew.webapp.paths import shown_message
from clew.webapp.site import site

_MOST_NAMED = 50
Candidate = Mapping[str, Any]


def name_of(topic: str) -> str:
    """What a person reads for a topic of the address, which may be a key."""
    return site().graph.name_of(topic)


def with_names(text: str) -> str:
    """With names for the keys that were sent."""
    values = (value for own in sent().listvalues() for value in own)
    keys = {value for value in values if ":" in value and value in text}
    for key in sorted(keys, key=len, reverse=True)[:_MOST_NAMED]:
        text = text.replace(key, name_of(key))
    return text


def message(said: object) -> Markup:
    """An error or a notice, with `code` as such."""
    # The page lists an ambiguous name's candidates itself.
    text = with_names(said.cause if isinstance(said, AmbiguousTopicError) else shown_message(said))
    return Markup().join(
        Markup("<code>{}</code>").format(piece) if index % 2 else piece
        for index, piece in enumerate(re.split(r"(?<!\w)`([^`]+)`(?!\w)", text))
    )


def size(count: int) -> str:
    power = min((count.bit_length() - 1) // 10, 3)
    return f"{count / 1024**power:.4g} {('bytes', 'KB', 'MB', 'GB')[power]}"


def told_apart(concepts: Sequence[Candidate]) -> list[Candidate]:
    """Add to each its `details`: type and source, and its id where those do not tell it."""
    counts = Counter((c["name"], c["type"], c["source"]) for c in concepts)

    def details(c: Candidate) -> str:
        parts = [c["type"], c["source"]]
        if counts[c["name"], c["type"], c["source"]] > 1:
            id_ = Concept(c["name"], c["key"], c["type"], c["source"]).id
            parts.append(id_.rpartition("://")[2])
        return " · ".join(parts)

    return [{**concept, "details": details(concept)} for concept in concepts]


FILTERS: dict[str, Callable[..., object]] = {
    **html.FILTERS,
    "message": message,
    "name_of": name_of,
    "size": size,
    "told_apart": told_apart,
    "with_names": with_names,
}
