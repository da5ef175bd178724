"""The Graph Modelling Language, as networkx, igraph, Gephi and yEd write it."""

import html
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from clew.errors import InputError
from clew.loaders.network.formats import check_whole_size
from clew.loaders.network.rows import Columns, NetworkTable, Origin
from clew.loaders.tables import read_text
from clew.loaders.tables.numbers import as_number

_ENTRY = re.compile(r'(?:\s|#.*)*+(?:(\])|(\w++)\s*+(?:(\[)|"([^"]*+)"|([^\s\[\]"]++))|\Z)')
_ENTITY = re.compile(r"&#?\w+;")
_LIST_START = "_networkx_list_start"
_GRAPHICS = ("graphics", "LabelGraphics")
_DEEPEST = 256


def gml_tables(path: Path, origin: Origin, columns: Columns) -> Iterator[NetworkTable]:
    check_whole_size(path)
    items = list(_items(origin, read_text(path)))
    nodes = [(line, cells) for key, line, cells in items if key == "node"]
    edges = [(line, cells) for key, line, cells in items if key == "edge"]
    labels = {str(cells.get("id")): cells.get("label") for _, cells in nodes}
    ids = ids_by_number(labels)
    for _, cells in nodes:
        number, label = cells.pop("id", None), cells.pop("label", None)
        cells["<id>"] = ids.get(str(number), number)
        if not ids:
            cells["caption" if "name" in cells else "name"] = label
    for _, cells in edges:
        for end in ("source", "target"):
            number = cells.pop(end, None)
            cells[f"<{end}>"] = ids.get(str(number), number)
    yield NetworkTable(origin, "vertices", nodes)
    yield NetworkTable(origin, "edges", edges)


def ids_by_number(labels: dict[str, Any]) -> dict[str, Any]:
    """Writers number the vertices anew each time, so labels are better ids if they all differ."""
    distinct = {str(label) for label in labels.values() if label not in (None, "")}
    return labels if len(distinct) == len(labels) else {}


def _items(origin: Origin, text: str) -> Iterator[tuple[str, int, dict[str, Any]]]:
    """The key, the line and the values of each list within the graph."""
    open_lists: list[tuple[str, int, dict[str, list[Any]]]] = [("", 1, {})]
    position, line, graphs = 0, 1, 0
    while (entry := _ENTRY.match(text, position)) and entry.lastindex:
        line += text.count("\n", position, position := entry.end())
        closing, key, opening, string, number = entry.groups()
        if opening:
            open_lists.append((key, line, {}))
            graphs += len(open_lists) == 2 and key == "graph"
            if graphs > 1 or len(open_lists) > _DEEPEST:
                cause = (
                    "a second graph begins" if graphs > 1 else f"lists nest over {_DEEPEST} deep"
                )
                raise InputError(f"{origin} {line}: {cause}.")
        elif not closing:
            open_lists[-1][2].setdefault(key, []).append(_value(string, number))
        elif len(open_lists) == 1:
            break
        else:
            key, start, values = open_lists.pop()
            if len(open_lists) == 2:
                yield key, start, _cells(values)
            else:
                open_lists[-1][2].setdefault(key, []).append(_cells(values))
    if entry is None or entry.lastindex or len(open_lists) > 1:
        raise InputError(f"{origin} {line}: the GML is damaged or cut off after this line.")


def _value(string: str | None, number: str) -> Any:
    if string is not None:
        return _ENTITY.sub(lambda entity: html.unescape(entity[0]), string)
    try:
        return as_number(number)
    except ValueError:
        return number


def _cells(values: dict[str, list[Any]]) -> dict[str, Any]:
    """A key that is repeated has a list."""
    return {
        key: [each for each in found if each != _LIST_START] if found[1:] else found[0]
        for key, found in values.items()
        if key not in _GRAPHICS
    }
