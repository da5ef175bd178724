"""Documents in memory: data frames, and lists of strings or dicts. pandas is not imported."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from typing import Any

from clew.errors import InputError
from clew.loaders.text.document import Document
from clew.loaders.text.rows.columns import TextColumn
from clew.loaders.text.rows.documents import documents_of_rows, object_cells
from clew.reading import FileLog

_PATH = re.compile(
    r"(?i)(?:[~.]{0,2}/|[a-z]:\\|\\\\)\S.*|[^\s:]+\.[a-z]\w{0,4}|[^:]+\.(?:txt|md|html?|pdf|docx?|"
    r"pptx?|xlsx?|od[tps]|rtf|epub|eml|mbox|msg|[ct]sv|jsonl?|nbib|ris|bib|xml|gz|bz2|xz)"
)
_SENTENCE = re.compile(r"""\n|。|[^\s/] \S+ \S{1,40}[.?!]["”')]?(?:\s|$)""")
_LONGEST_PATH = 1_000
_MOST_WORDS_IN_A_NAME = 7
_MISSING = ("nan", "NaT", "<NA>", "None")


@dataclass(frozen=True)
class MemoryTable:
    """A data frame or a list, with one document a row."""

    name: str
    """For messages."""
    rows: Sequence[Any] = field(repr=False)


def paths_and_tables(inputs: Iterable[Any]) -> tuple[list[Any], list[MemoryTable]]:
    """Tell the inputs that name files from those that hold documents."""
    paths, tables = [], []
    for given in inputs:
        if isinstance(given, str | os.PathLike):
            paths.append(given)
        elif hasattr(given, "iloc") and given.ndim == 2:
            tables.append(MemoryTable("The frame", _frame_rows(given)))
        elif isinstance(given, bytes) or not isinstance(given, Iterable):
            raise InputError(f"Give paths, a data frame or a list of texts, not {given!r:.60}.")
        elif _holds_documents(items := list(given)):
            tables.append(MemoryTable("The list", items))
        else:
            paths += _checked_paths(items)
    return paths, tables


def read_memory(
    tables: Iterable[MemoryTable], logs: list[FileLog], text_column: TextColumn
) -> Iterator[Document]:
    """A log for each table takes the place of the one in `logs`."""
    logs.clear()
    for table in tables:
        logs.append(log := FileLog(table.name, format="data in memory"))
        objects = ((n, _object(row, text_column)) for n, row in enumerate(table.rows, 1))
        rows = object_cells("row", objects, log)
        if not (kept := list(documents_of_rows(table.name, "row", rows, text_column, log))):
            raise InputError(f"{table.name} has no text.")
        yield from kept


def _holds_documents(items: Sequence[Any]) -> bool:
    """Strings are texts only if one is plainly a text and none could be meant as a path."""
    if any(isinstance(item, Mapping) for item in items):
        return True
    return any(map(_is_text, items)) and not any(map(_is_path, items))


def _is_text(item: Any) -> bool:
    if not isinstance(item, str):
        return False
    is_sentence = _SENTENCE.search(item) and not item.istitle()
    return (
        bool(is_sentence) or item.count(" ") >= _MOST_WORDS_IN_A_NAME or len(item) > _LONGEST_PATH
    )


def _is_path(item: Any) -> bool:
    if not isinstance(item, str):
        return isinstance(item, os.PathLike)
    if len(item) > _LONGEST_PATH or "\n" in item or not item.strip(". "):
        return False
    if _PATH.fullmatch(item):
        return True
    # Unlike those of Path, these functions take any string.
    return os.path.lexists(item) or os.path.isdir(os.path.dirname(item))  # noqa: PTH112, PTH120


def _checked_paths(items: Sequence[Any]) -> Sequence[Any]:
    for item in items:
        is_path = isinstance(item, str | os.PathLike)
        if not (is_path and os.path.exists(Path(item).expanduser())):  # noqa: PTH110
            raise InputError(
                f"{item!s:.200}: there is no such file or folder. "
                'If the list holds texts, give each as {"text": ...}.'
            )
    return items


def _frame_rows(frame: Any) -> list[dict[str, Any]]:
    """An index with a name counts as a column."""
    named = [name for name in frame.index.names if name is not None and name not in frame.columns]
    frame = frame.reset_index(named) if named else frame
    names = [str(name) for name in frame.columns]
    if repeated := [name for name in names if names.count(name) > 1]:
        raise InputError(f"The frame has several columns named {repeated[0]!r}.")
    return [dict(zip(names, row, strict=True)) for row in frame.itertuples(index=False, name=None)]


def _object(row: Any, text_column: TextColumn) -> Any:
    """The row as it would be in JSON Lines."""
    if isinstance(row, Mapping):
        return {str(name): _value(value) for name, value in row.items()}
    if isinstance(row, str) or _value(row) is None:
        return {text_column.name or "text": _value(row)}
    return row


def _value(value: Any) -> str | list[str] | None:
    if isinstance(value, str):
        return str(value)
    if str(value) in _MISSING:
        return None
    if isinstance(value, date):
        return value.isoformat().removesuffix("T00:00:00")
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    if isinstance(value, Iterable) and not isinstance(value, Mapping):
        items = [str(text) for item in value if (text := _value(item)) is not None]
        return sorted(items) if isinstance(value, set) else items
    # One missing value turns a frame's whole numbers into floats.
    return str(value).removesuffix(".0")
