"""Splitting a line into cells, and a cell as text, a name, a list or a property."""

import datetime
import json
import math
import re
import unicodedata
from collections.abc import Mapping
from typing import Any

_WORD = re.compile(r'"([^"]*)"(?!\S)|(\S+)')


def split_words(line: str) -> list[str]:
    """The cells of a line with spaces between them. One in quotation marks may hold spaces."""
    return [a or b for a, b in _WORD.findall(line)] if '"' in line else line.split()


def is_missing(value: Any) -> bool:
    if isinstance(value, str):
        return not value
    return value is None or (isinstance(value, float) and math.isnan(value))


def as_text(value: Any) -> str:
    if isinstance(value, str):
        return value
    if is_missing(value):
        return ""
    # A column of integers turns into floats as soon as one value is missing.
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def as_name(value: Any) -> str:
    """Text that must equal itself however its accents and spaces were typed."""
    return unicodedata.normalize("NFC", " ".join(as_text(value).split()))


def as_list(value: Any) -> list[str]:
    items = (
        value if isinstance(value, list | tuple | set | frozenset) else as_text(value).split("|")
    )
    return sorted({as_name(item) for item in items} - {""})


def as_property(value: Any) -> Any:
    """The value itself if Neo4j can hold it, else its JSON."""
    if _is_scalar(value) or isinstance(value, bytes):
        return value
    if isinstance(value, list | tuple):
        if len(set(map(type, value))) <= 1 and all(map(_is_scalar, value)):
            return list(value)
    elif isinstance(value, datetime.date):
        return value.isoformat()
    elif not isinstance(value, Mapping):
        return str(value)
    try:
        return json.dumps(value, ensure_ascii=False, default=str)
    except TypeError:
        return str(value)


def _is_scalar(value: Any) -> bool:
    return isinstance(value, str | float) or (isinstance(value, int) and -(2**63) <= value < 2**63)
