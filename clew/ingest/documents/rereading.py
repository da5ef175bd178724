"""Recognising a stored text that is now read without its note numbers, or more fully."""

import re
from collections import defaultdict
from collections.abc import Hashable, Mapping
from typing import TypeVar

_Key = TypeVar("_Key", bound=Hashable)

_NOTE_NUMBER = re.compile(
    r"(^\d+\.?(?!\d| [a-z])|\[\^?\d+\]|(?<=[^\s\d])(?<!\d[.,])\d+|(?<=\d{4}[.,])\d+"
    r"|(?<=[.”\"] )\d+(?= [A-Z]|$)|[⁰¹²³⁴⁵⁶⁷⁸⁹]+)"
)
"""Whatever may be one. It only counts as one if the new text lacks it."""


def same_texts(stored: Mapping[str, str], new: Mapping[_Key, str]) -> dict[_Key, str]:
    """For each new text that is one of the stored ones, the key of that one."""
    if not (stored and new):
        return {}
    waiting: dict[str, dict[str, list[str]]] = defaultdict(dict)
    for key, text in stored.items():
        words, numbers = _split(text)
        waiting[words][key] = numbers
    found = {}
    for new_key, text in new.items():
        words, numbers = _split(text)
        candidates = waiting.get(words, {})
        if same := next((key for key, old in candidates.items() if _is_part(numbers, old)), None):
            found[new_key] = same
            del candidates[same]
    return found


def has_words_of(text: str, part: str) -> bool:
    return _is_part(re.findall(r"\w+", part), re.findall(r"\w+", text))


def _split(text: str) -> tuple[str, list[str]]:
    parts = _NOTE_NUMBER.split(text)
    return "".join("".join(parts[::2]).split()), parts[1::2]


def _is_part(items: list[str], of: list[str]) -> bool:
    rest = iter(of)
    return all(item in rest for item in items)
