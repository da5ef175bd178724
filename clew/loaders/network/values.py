"""Cells as ids, lists, weights and properties that Neo4j can hold."""

import datetime
import json
import math
import re
import unicodedata
from collections.abc import Mapping
from typing import Any

from clew.errors import advice
from clew.records import DIFFERENT_FROM, RESERVED_LABELS, RESERVED_PROPERTIES, SAME_AS, identifier

_OWN_PROPERTIES = {*RESERVED_PROPERTIES, "id", "name", "aliases", "text", "labels"}
_DECIMAL_COMMA = re.compile(r"0,\d+|\d+,(\d{1,2}|\d{4,})")
_NUMBER = re.compile(
    r"(?=.{1,17}$)(0|-?[1-9][0-9]*|-?(0|[1-9][0-9]*)\.[0-9]+|-?[1-9](\.[0-9]+)?[eE][+-][0-9]{2})"
)


def is_missing(value: Any) -> bool:
    if isinstance(value, str):
        return not value
    return value is None or (isinstance(value, float) and math.isnan(value))


def as_text(value: Any) -> str:
    if isinstance(value, str):
        return value
    if is_missing(value):
        return ""
    # A column of whole numbers turns into floats as soon as one value is missing.
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def as_name(value: Any) -> str:
    """Text that must equal itself however its accents and spaces were typed."""
    return unicodedata.normalize("NFC", " ".join(as_text(value).split()))


def as_list(value: Any) -> list[str]:
    items = (
        value if isinstance(value, list | tuple | set | frozenset) else as_text(value).split("|")
    )
    return sorted({as_name(item) for item in items} - {""})


def as_weight(value: Any) -> float:
    if is_missing(value):
        return 1.0
    text = value.replace(",", ".") if _DECIMAL_COMMA.fullmatch(str(value)) else value
    try:
        weight = float(text)
    except (ValueError, TypeError, OverflowError):
        weight = math.nan
    if not 0 <= weight < 1e30:
        raise ValueError(
            f"the weight {value!r} is not a number from 0 up, written like 1234.5. "
            + advice("To keep the column as a plain property, use {columns:weight=}")
        )
    return weight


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


def is_number(text: str) -> bool:
    """Whether the text can become a number without loss, as 007 cannot."""
    return bool(_NUMBER.fullmatch(text))


def as_number(text: str) -> float:
    return int(text) if text.lstrip("-").isdecimal() else float(text)


def property_name(column: str, of_edge: bool) -> str:
    is_own = column == "weight" if of_edge else column in _OWN_PROPERTIES
    return identifier(f"data_{column}" if is_own or column.startswith("_") else column)


def type_name(name: str) -> str:
    return identifier(
        f"data_{name}" if name in (*RESERVED_LABELS, SAME_AS, DIFFERENT_FROM) else name
    )


def _is_scalar(value: Any) -> bool:
    return isinstance(value, str | float) or (isinstance(value, int) and -(2**63) <= value < 2**63)
