"""Topics that are sets of documents: COLUMN=VALUE, a source or a file."""

from bisect import bisect_left
from collections.abc import Sequence
from pathlib import PurePath

import numpy as np
from rapidfuzz import process

from clew.analytics.arrays import Array
from clew.analytics.names import fold
from clew.cypher.documents import column_values
from clew.errors import UnknownTopicError
from clew.index.documents.corpus import corpus_of
from clew.index.source import SourceIndex

_FILES = "_files"
_SUGGESTIONS = 8


def is_literature(indexes: Sequence[SourceIndex], topic: str) -> bool:
    """A term's name is never one; `source=NAME` and `file=NAME` say so beyond doubt."""
    if any(index.structure.concepts.lookup.equal_to(topic) for index in indexes):
        return False
    return any(_condition(index, topic) for index in indexes)


def documents_of(indexes: Sequence[SourceIndex], topic: str) -> list[Array]:
    """For each source, which of its documents belong to the literature."""
    chosen = []
    seen: set[str] = set()
    for index in indexes:
        keys = corpus_of(index).document_keys
        chosen.append(np.zeros(len(keys), bool))
        column, wanted = _condition(index, topic) or ("", "")
        for values, holders in column_values(index.reader, column) if column else ():
            seen.update(PurePath(v).name if column == _FILES else v for v in values if v)
            if any(_is_match(column, value or "", wanted) for value in values):
                rows = ((bisect_left(keys, key), key) for key in holders)
                chosen[-1][[r for r, key in rows if r < len(keys) and keys[r] == key]] = True
    if not any(documents.any() for documents in chosen):
        near = process.extract(topic.partition("=")[2], sorted(seen), limit=_SUGGESTIONS)
        listed = ", ".join(value[:60] for value, _, _ in near)
        raise UnknownTopicError(f"No document has {topic}. Some values that exist: {listed}.")
    return chosen


def _condition(index: SourceIndex, topic: str) -> tuple[str, str] | None:
    """The property to look at, and the value that it must have."""
    columns = {fold(name): name for name in index.source.details.get("_columns", ())}
    columns |= {name.removeprefix("column "): own for name, own in columns.items()}
    columns = {"source": "source", **columns, "file": _FILES}
    column, equals, value = topic.partition("=")
    if equals and fold(column) in columns:
        return columns[fold(column)], value.strip()
    if topic == index.name:
        return "source", topic
    if PurePath(topic).suffix:
        files = (file for values, _ in column_values(index.reader, _FILES) for file in values)
        return (_FILES, topic) if any(_is_match(_FILES, file, topic) for file in files) else None
    return None


def _is_match(column: str, value: str, wanted: str) -> bool:
    if column == _FILES:
        parts = tuple(part for part in PurePath(wanted).parts if part != "..")
        return bool(parts) and PurePath(value).parts[-len(parts) :] == parts
    return fold(value) == fold(wanted)
