"""JSON and JSON Lines."""

import json
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from clew.errors import InputError
from clew.loaders.tables.lines import read_lines
from clew.reading import FileLog


def parse_json(path: Path, text: str, *, numbers_as_text: bool = False) -> Any:
    try:
        return _parsed(text, numbers_as_text)
    except (ValueError, RecursionError) as error:
        line = getattr(error, "lineno", 1)
        raise InputError(f"{path}, line {line}: {_cause(error)}.") from error


def read_json_lines(
    path: Path, log: FileLog | None = None, *, numbers_as_text: bool = False
) -> Iterator[tuple[int, Any]]:
    """The number and the value of each line that is not empty. With a log, bad ones are skipped."""
    for number, line in enumerate(read_lines(path), 1):
        if not line.strip():
            continue
        try:
            yield number, _parsed(line, numbers_as_text)
        except (ValueError, RecursionError) as error:
            if log is None:
                raise InputError(f"{path}, line {number}: {_cause(error)}.") from error
            log.skip(f"line {number}", _cause(error))


def frame_rows(
    content: dict[str, Any], is_known: Callable[[str], bool]
) -> tuple[list[Any], list[dict[str, Any]]]:
    """The index and the rows of a frame in one of pandas' orients. Nothing for other content.

    `is_known` says whether a key is a usual name of a column.
    """
    values = list(content.values())
    match content:
        case {"schema": {"fields": _}, "data": [*rows]} if all(isinstance(r, dict) for r in rows):
            return [row.pop("index", None) for row in rows], rows
        case {"columns": [*names], "data": [*data]} if all(isinstance(r, list) for r in data):
            index = content["index"] if isinstance(content.get("index"), list) else []
            return index, [dict(zip(map(str, names), row, strict=False)) for row in data]
    if not (values and all(isinstance(value, dict) for value in values)):
        return [], []
    index = list(values[0])
    are_columns = sum(map(is_known, content)) > sum(map(is_known, index)) or (
        all(map(str.isdecimal, index)) and not any(map(str.isdecimal, content))
    )
    if are_columns and all(column.keys() == values[0].keys() for column in values):
        return index, [{name: column[key] for name, column in content.items()} for key in index]
    return list(content), values


def _parsed(text: str, numbers_as_text: bool) -> Any:
    number = str if numbers_as_text else None
    return json.loads(text.rstrip(), parse_int=number, parse_float=number)


def _cause(error: Exception) -> str:
    return f"this is not JSON ({getattr(error, 'msg', error)})"
