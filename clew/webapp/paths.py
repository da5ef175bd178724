"""A message names a file without its folders. On a shared server, so does everything else."""

import json
import os
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from clew.errors import QueryError, TopicError
from clew.results.query import GraphValue, QueryResult
from clew.results.sources import LoadReport, SourceList, SourceSummary
from clew.webapp.site import site

Value = TypeVar("Value")

_FOLDERS = re.compile(
    r"""(?: (?<![^\s"'`(\[=]) | (?<=file://) )
        (?: / | [A-Za-z]:[\\/]++ | \\{2,}+ ) (?! [\s'] )
        # A folder's name can hold spaces, so it ends only where a message plainly goes on.
        (?P<folders> (?:
            (?: (?! :\s | :// | \s['/\\] | \s[A-Za-z]:[\\/] ) [^/\\\n"] )++ [\\/]++
        )* )
        (?= (?P<name> [^\s"']{1,255} ) )""",
    re.VERBOSE,
)
_SERVER = re.compile(r"\b(bolt|neo4j)(\+s|\+ssc)?://\S+")
_HOST = re.compile(r"(?<=Neo4j) at \S+?(?=\.?(\s|$))")
_DRIVERS_CAUSE = re.compile(r"(Cannot reach Neo4j.*?) \(.*")
_ABOUT_FILES = (SourceList, SourceSummary, LoadReport)


def without_folders(text: str) -> str:
    """Each absolute path in a text, of any system, as its last part. Addresses of Neo4j go too."""
    text = _DRIVERS_CAUSE.sub(r"\1", _HOST.sub("", _SERVER.sub("another server", text)))
    return _FOLDERS.sub("", text)


def shown_message(message: object) -> str:
    """An error or a notice. One about a topic quotes only the visitor and the graph."""
    text = str(message)
    if isinstance(message, TopicError):
        return text
    if site().is_shared:
        return without_folders(text)
    return text if isinstance(message, QueryError) else _FOLDERS.sub(_dropped_if_on_disk, text)


def _dropped_if_on_disk(path: re.Match[str]) -> str:
    """A name such as /r/science only looks like a path."""
    top = Path(*Path(path[0]).parts[:2])
    # Unlike Path.is_dir, this takes a name of any length.
    return "" if path["folders"] and os.path.isdir(top) else path[0]  # noqa: PTH112


def shown(value: Value) -> Value:
    """A result, or a list of results, as this server may show it."""
    if not site().is_shared:
        return value
    if isinstance(value, QueryResult):
        return _with_texts(value, _without_folders_of(site().graph.sources()))
    items = value if isinstance(value, list | tuple) else [value]
    if any(isinstance(item, _ABOUT_FILES) for item in items):
        return _with_texts(value, without_folders)
    return value


def _without_folders_of(sources: SourceList) -> Callable[[str], str]:
    """Rows also hold loaded text, where /m/0d05w3 is an id and must stay as it is."""
    paths = (path for text in _texts(sources.to_dict()) for path in _FOLDERS.finditer(text))
    folders = {path[0] if path["folders"] else path[0] + path["name"] for path in paths}
    # A source's details are stored as JSON.
    known = (*folders, *(json.dumps(folder)[1:-1] for folder in folders))

    def replacement(path: re.Match[str]) -> str:
        return "" if path.string.startswith(known, path.start()) else path[0]

    return lambda text: _FOLDERS.sub(replacement, text)


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list | tuple):
        for item in value.items() if isinstance(value, dict) else value:
            yield from _texts(item)


def _with_texts(value: Value, change: Callable[[str], str]) -> Value:
    """A copy with every text changed, however deep it lies."""

    def changed(part: Any) -> Any:
        match part:
            case str():
                return change(part)
            case msgspec.Struct():
                return type(part)(**changed(msgspec.structs.asdict(part)))
            case GraphValue():
                return GraphValue(part.kind, part.node_ids, **changed(dict(part)))
            case dict():
                return {changed(name): changed(item) for name, item in part.items()}
            case list():
                return [changed(item) for item in part]
            case tuple():
                return tuple(changed(item) for item in part)
        return part

    copy: Value = changed(value)
    return copy
