"""JSON, JSON Lines and GraphML files."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path
from typing import Any

from lxml import etree

from clew.errors import InputError
from clew.loaders.files import open_input
from clew.loaders.network.delimited import type_from_name
from clew.loaders.network.rows import Cells, Columns, NetworkTable, Roles, RowKind
from clew.loaders.tables import name_key, parse_json, read_json_lines, read_text

_LARGEST_JSON = 500 << 20
_LISTS: dict[str, RowKind] = {
    **dict.fromkeys(("nodes", "vertices"), "vertices"),
    **dict.fromkeys(("edges", "links", "relationships"), "edges"),
}
_GRAPHML_TYPES = {
    **dict.fromkeys(("int", "long"), int),
    **dict.fromkeys(("float", "double"), float),
    "boolean": lambda text: text.lower() in ("true", "1"),
}
FIXED_ROLES: dict[RowKind, Roles] = {
    "vertices": {"id": ["<id>"]},
    "edges": {"source": ["<source>"], "target": ["<target>"]},
}
"""For formats that keep ids apart from attributes, which may then be called `id` or `source`."""


def json_tables(path: Path, columns: Columns) -> Iterator[NetworkTable]:
    """A node-link object as networkx, D3 and Cytoscape.js write it, or a list of objects."""
    if path.stat().st_size > _LARGEST_JSON:
        raise InputError(f"{path} is over {_LARGEST_JSON >> 20} MB. Use JSON Lines or CSV.")
    content = parse_json(path, read_text(path))
    for wrapper in ("graph", "elements"):
        if isinstance(content, dict) and not _LISTS.keys() & map(name_key, content):
            content = content.get(wrapper, content)
    if isinstance(content, list):
        yield from _mixed_tables(path, f"{path}, item", enumerate(content, 1), columns)
    elif isinstance(content, dict):
        _number_vertices(content)
        for key, items in content.items():
            if (kind := _LISTS.get(name_key(key))) and isinstance(items, list):
                rows = (_row(number, item) for number, item in enumerate(items, 1))
                yield NetworkTable(f"{path}, {key} item", kind, rows)


def json_lines_tables(path: Path, columns: Columns) -> Iterator[NetworkTable]:
    return _mixed_tables(path, f"{path}, line", read_json_lines(path), columns)


def _number_vertices(content: dict[str, Any]) -> None:
    """D3's links can be indexes into a list of nodes that have no ids."""
    match content:
        case {"nodes": [*nodes], "links": [{"source": int()}, *_]}:
            if all(isinstance(node, dict) and "id" not in map(name_key, node) for node in nodes):
                content["nodes"] = [{"id": index, **node} for index, node in enumerate(nodes)]


def _row(number: int, item: Any) -> tuple[int, Cells]:
    if isinstance(item, list):
        return number, dict(zip(("source", "target", "weight"), item, strict=False))
    if not isinstance(item, dict):
        return number, {"id": item}
    for wrapper in ("data", "properties", "attributes"):
        if isinstance(inner := item.get(wrapper), dict) and not inner.keys() & item.keys():
            return number, {k: v for k, v in item.items() if k != wrapper} | inner
    return number, item


def _mixed_tables(
    path: Path, origin: str, items: Iterable[tuple[int, Any]], columns: Columns
) -> Iterator[NetworkTable]:
    type_ = type_from_name(path)
    known: dict[tuple[str, ...], RowKind | None] = {}

    def kind_of_row(row: tuple[int, Cells]) -> RowKind | None:
        if (names := tuple(row[1])) not in known:
            known[names] = columns.kind_of(names, type_)
        return known[names]

    for kind, rows in groupby((_row(number, item) for number, item in items), kind_of_row):
        if kind:
            yield NetworkTable(origin, kind, rows, type_ if kind == "vertices" else None)
        elif any(known.values()):
            raise InputError(f"{origin} {next(rows)[0]}: there is no id, nor a source and target.")
        else:
            return


def graphml_tables(path: Path, columns: Columns) -> Iterator[NetworkTable]:
    for kind, items in groupby(_graphml_items(path), lambda item: item[0]):
        rows = (item[1:] for item in items)
        yield NetworkTable(f"{path}, line", kind, rows, roles=FIXED_ROLES[kind])


def _graphml_items(path: Path) -> Iterator[tuple[RowKind, int, Cells]]:
    keys: dict[str, tuple[str, Any]] = {}
    defaults: dict[str, dict[str, str]] = {"node": {}, "edge": {}}
    tags = ("{*}key", "{*}node", "{*}edge", "{*}hyperedge")
    try:
        with open_input(path) as file:
            for _, element in etree.iterparse(file, tag=tags, resolve_entities=False):
                tag, line = etree.QName(element).localname, element.sourceline
                if tag == "hyperedge":
                    raise InputError(f"{path}, line {line}: make each hyperedge a vertex.")
                if tag == "key":
                    _note_key(element, keys, defaults)
                    continue
                given = {
                    data.get("key"): "".join(data.itertext()).strip()
                    for data in element.iterfind("{*}data")
                }
                texts = defaults[tag] | given
                cells = dict(_typed(keys, key, text) for key, text in texts.items())
                for name in ("id",) if tag == "node" else ("source", "target"):
                    cells[f"<{name}>"] = element.get(name)
                yield "vertices" if tag == "node" else "edges", line, cells
                element.getparent().remove(element)
    except etree.XMLSyntaxError as error:
        raise InputError(f"{path} is not well-formed XML: {error}") from error


def _note_key(key: Any, keys: dict[str, Any], defaults: dict[str, dict[str, str]]) -> None:
    # yEd keeps the text that it draws on a vertex among the graphics.
    drawn = "name" if key.get("yfiles.type") == "nodegraphics" else key.get("id")
    keys[key.get("id")] = key.get("attr.name", drawn), _GRAPHML_TYPES.get(key.get("attr.type"), str)
    for tag, values in defaults.items():
        if key.get("for", "all") in (tag, "all") and (default := key.findtext("{*}default")):
            values[key.get("id")] = default.strip()


def _typed(keys: dict[str, tuple[str, Any]], key: str, text: str) -> tuple[str, Any]:
    name, convert = keys.get(key, (str(key), str))
    try:
        return name, convert(text)
    except ValueError:
        return name, text
