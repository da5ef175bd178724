"""GraphML and GEXF."""

from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Any, NamedTuple

from clew.errors import InputError
from clew.loaders.network.neo4j_tables import json_array, label_cells
from clew.loaders.network.rows import Cells, Columns, NetworkTable, Origin, RowKind
from clew.loaders.xml_elements import local_name, read_elements

_TYPES: dict[str, Callable[[str], Any]] = {
    **dict.fromkeys(("int", "integer", "long"), int),
    **dict.fromkeys(("float", "double"), float),
    "boolean": lambda text: text.lower() in ("true", "1"),
}
_KINDS: dict[str, RowKind] = {"node": "vertices", "edge": "edges"}
_YED_LABELS = {"nodegraphics": ("name", "{*}NodeLabel"), "edgegraphics": ("label", "{*}EdgeLabel")}

_Item = tuple[RowKind, int, Cells]


class _Attribute(NamedTuple):
    name: str
    convert: Callable[[str], Any] = str

    def cell(self, text: str) -> tuple[str, Any]:
        try:
            return self.name, self.convert(text)
        except ValueError:
            return self.name, text


def graphml_tables(path: Path, origin: Origin, columns: Columns) -> Iterator[NetworkTable]:
    return _tables(origin, _graphml_items(path))


def gexf_tables(path: Path, origin: Origin, columns: Columns) -> Iterator[NetworkTable]:
    return _tables(origin, _gexf_items(path))


def _tables(origin: Origin, items: Iterable[_Item]) -> Iterator[NetworkTable]:
    for kind, group in groupby(items, itemgetter(0)):
        yield NetworkTable(origin, kind, (item[1:] for item in group))


def _ends(tag: str, element: Any) -> dict[str, Any]:
    if tag == "node":
        return {"<id>": element.get("id")}
    return {"<source>": element.get("source"), "<target>": element.get("target")}


def _graphml_items(path: Path) -> Iterator[_Item]:
    keys: dict[str, _Attribute] = {}
    defaults: dict[str, dict[str, Any]] = {"node": {}, "edge": {}}
    graphics: dict[str, tuple[str, str]] = {}
    for element in read_elements(path, ("{*}key", "{*}node", "{*}edge", "{*}hyperedge")):
        tag = local_name(element.tag)
        if tag == "hyperedge":
            raise InputError(f"{path}, line {element.sourceline}: make each hyperedge a vertex.")
        if tag != "key":
            cells = defaults[tag] | _graphml_cells(element, keys, graphics) | _ends(tag, element)
            yield _KINDS[tag], element.sourceline, cells
            continue
        id_ = element.get("id")
        convert = (
            json_array if element.get("attr.list") else _TYPES.get(element.get("attr.type"), str)
        )
        keys[id_] = _Attribute(element.get("attr.name", str(id_)), convert)
        if element.get("yfiles.type") in _YED_LABELS:
            graphics[id_] = _YED_LABELS[element.get("yfiles.type")]
        for scope, values in defaults.items():
            if element.get("for", "all") in (scope, "all") and (
                text := element.findtext("{*}default")
            ):
                values.update([keys[id_].cell(text.strip())])


def _graphml_cells(
    element: Any, keys: dict[str, _Attribute], graphics: dict[str, tuple[str, str]]
) -> dict[str, Any]:
    cells: dict[str, Any] = {}
    for data in element.iterchildren("{*}data"):
        if (key := data.get("key")) in graphics:
            # yEd keeps the text that it draws among the graphics.
            name, tag = graphics[key]
            texts = ((label.text or "").strip() for label in data.iter(tag))
            cells[name] = cells.get(name) or next(filter(None, texts), "")
        else:
            text = "".join(data.itertext()) if len(data) else data.text or ""
            name, value = (keys.get(key) or _Attribute(str(key))).cell(text.strip())
            cells[name] = value
    # APOC writes a node's labels as ":Person:Actor", and a relationship's type as its label.
    if (labels := element.get("labels", "")).startswith(":"):
        return {name: v for name, v in cells.items() if v != labels} | label_cells(
            labels.split(":")
        )
    if (label := element.get("label")) and element.get("source"):
        return {name: v for name, v in cells.items() if v != label} | {"<edge_type>": label}
    return cells


def _gexf_items(path: Path) -> Iterator[_Item]:
    attributes: dict[tuple[str, str], _Attribute] = {}
    defaults: dict[str, dict[str, Any]] = {"node": {}, "edge": {}}
    for element in read_elements(path, ("{*}attribute", "{*}node", "{*}edge")):
        tag = local_name(element.tag)
        if tag == "attribute":
            scope, id_ = element.getparent().get("class", "node"), element.get("id")
            attribute = _Attribute(
                element.get("title", str(id_)), _TYPES.get(element.get("type"), str)
            )
            attributes[scope, id_] = attribute
            if scope in defaults and (text := element.findtext("{*}default")):
                defaults[scope].update([attribute.cell(text.strip())])
            continue
        cells = dict(defaults[tag])
        for value in element.iterfind("{*}attvalues/{*}attvalue"):
            id_ = value.get("for", value.get("id"))
            attribute = attributes.get((tag, id_)) or _Attribute(str(id_))
            cells.update([attribute.cell(value.get("value", ""))])
        yield (
            _KINDS[tag],
            element.sourceline,
            _gexf_cells(tag, element, cells) | _ends(tag, element),
        )


def _gexf_cells(tag: str, element: Any, cells: dict[str, Any]) -> dict[str, Any]:
    """Add what stands in the element's own XML attributes."""
    own = {name: element.get(name) for name in ("start", "end", "pid")}
    if tag == "edge":
        own |= {"weight": element.get("weight"), "label": element.get("label")}
        # networkx writes an edge's attribute `type` where GEXF has the direction.
        if element.get("type") not in ("directed", "undirected", "mutual"):
            own["type"] = element.get("type")
        own["relation"] = element.get("kind")
    elif element.get("label") != element.get("id"):
        own["caption" if "name" in cells else "name"] = element.get("label")
    return {name: value for name, value in own.items() if value} | cells
