"""JSON and JSON Lines."""

import json
from collections.abc import Iterator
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


def _parsed(text: str, numbers_as_text: bool) -> Any:
    number = str if numbers_as_text else None
    return json.loads(text.rstrip(), parse_int=number, parse_float=number)


def _cause(error: Exception) -> str:
    return f"this is not JSON ({getattr(error, 'msg', error)})"
