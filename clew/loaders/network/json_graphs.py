"""JSON and JSON Lines, as programs for networks write them, and pandas its frames."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path
from typing import Any

from clew.errors import InputError
from clew.loaders.network.formats import check_whole_size
from clew.loaders.network.names import names_vertices, type_from_name
from clew.loaders.network.neo4j_tables import label_cells
from clew.loaders.network.rows import Cells, Columns, NetworkTable, Origin, RowKind
from clew.loaders.tables import (
    TOP_ROWS,
    counts_rows,
    frame_rows,
    name_key,
    parse_json,
    read_json_lines,
    read_text,
)

_LISTS: dict[str, RowKind] = {
    **dict.fromkeys(("nodes", "vertices"), "vertices"),
    **dict.fromkeys(("edges", "links", "relationships", "rels"), "edges"),
}
_APOC_KEYS = {"type", "id", "labels", "label", "start", "end", "properties"}

_Numbered = Iterable[tuple[int, Any]]


def json_tables(path: Path, origin: Origin, columns: Columns) -> Iterator[NetworkTable]:
    check_whole_size(path)
    return content_tables(parse_json(path, read_text(path)), path.name, origin, columns)


def json_lines_tables(path: Path, origin: Origin, columns: Columns) -> Iterator[NetworkTable]:
    return item_tables(read_json_lines(path, origin.log), path.name, origin, columns)


def content_tables(
    content: Any, name: str, origin: Origin, columns: Columns
) -> Iterator[NetworkTable]:
    """Of a parsed file with this name."""
    is_wrapped = False
    for wrapper in ("graph", "graphs", "elements"):
        if isinstance(content, dict) and not _LISTS.keys() & map(name_key, content):
            is_wrapped |= wrapper != "elements" and wrapper in content
            content = content.get(wrapper, content)
            if wrapper == "graphs" and isinstance(content, list) and is_wrapped:
                content = _only_graph(origin, content)
    match content:
        case list():
            items = content
        case {"id": _, "children": list()}:
            items = list(_tree_items(content))
        case dict():
            if not (items := _frame_items(content, name, columns)):
                return _graph_tables(content, origin, draws_labels=is_wrapped)
        case _:
            items = []
    return item_tables(enumerate(items, 1), name, origin.counting("item"), columns)


def item_tables(
    items: _Numbered, name: str, origin: Origin, columns: Columns
) -> Iterator[NetworkTable]:
    """Each item's keys say whether it is a vertex or an edge. Nothing, if the first ones do not."""
    type_ = type_from_name(name)
    known: dict[tuple[str, ...], RowKind | None] = {}
    unknown: list[int] = []

    def kind_of(row: tuple[int, Cells]) -> RowKind | None:
        if (names := tuple(row[1])) not in known:
            known[names] = _kind(names, columns, type_)
        return known[names]

    rows = _rows(items, takes_lists=not names_vertices(name))
    for kind, group in groupby(rows, kind_of):
        if kind:
            yield NetworkTable(origin, kind, group, type_ if kind == "vertices" else None)
        else:
            for number, _ in group:
                unknown.append(number)
                if len(unknown) > TOP_ROWS and not any(known.values()):
                    return
    for number in unknown if any(known.values()) else ():
        origin.skip(number, "there is no id, nor a source and target")


def _kind(names: tuple[str, ...], columns: Columns, type_: str | None) -> RowKind | None:
    if "<id>" in names:
        return "vertices"
    return "edges" if "<source>" in names else columns.kind_of(names, type_)


def _only_graph(origin: Origin, graphs: list[Any]) -> Any:
    """JSON Graph Format can hold several graphs, each with ids of its own."""
    if len(graphs) > 1:
        raise InputError(f"{origin.name} holds {len(graphs)} graphs. Save each in its own file.")
    return graphs[0] if graphs else None


def _graph_tables(
    graph: dict[str, Any], origin: Origin, *, draws_labels: bool
) -> Iterator[NetworkTable]:
    """Lists of nodes and links, as networkx, D3, Cytoscape.js, APOC and JSON Graph Format have."""
    if graph.get("hyperedges"):
        raise InputError(f"{origin.name} has hyperedges. Make each a vertex.")
    match graph:
        case {"nodes": [*nodes], "links": [{"source": int()}, *_]}:
            # D3's links can be indexes into a list of nodes that have no ids.
            if all(isinstance(node, dict) and "id" not in map(name_key, node) for node in nodes):
                graph["nodes"] = [{"id": index, **node} for index, node in enumerate(nodes)]
        case {"nodes": [*nodes], "adjacency": [*lists]}:
            graph["edges"] = list(_adjacent(origin, nodes, lists, graph.get("directed", False)))
    for key, items in graph.items():
        if not (kind := _LISTS.get(name_key(key))):
            continue
        is_keyed = isinstance(items, dict) and all(isinstance(v, dict) for v in items.values())
        if is_keyed:
            items = [{"id": id_} | item for id_, item in items.items()]
        if isinstance(items, list):
            counted = origin.counting(f"{key} item")
            rows = _rows(enumerate(items, 1), takes_lists=kind == "edges")
            yield NetworkTable(counted, kind, rows, draws_labels=draws_labels or is_keyed)


def _adjacent(
    origin: Origin, nodes: list[Any], lists: list[Any], is_directed: bool
) -> Iterator[Cells]:
    """networkx's `adjacency_data`, which lists an undirected edge at both its ends."""
    done = set()
    try:
        for node, neighbours in zip(nodes, lists, strict=False):
            for neighbour in neighbours:
                if is_directed or str(neighbour["id"]) not in done:
                    data = {key: value for key, value in neighbour.items() if key != "id"}
                    yield data | {"<source>": node["id"], "<target>": neighbour["id"]}
            done.add(str(node["id"]))
    except (KeyError, TypeError, AttributeError) as error:
        raise InputError(f"{origin.name}: each node and neighbour needs an id.") from error


def _tree_items(root: dict[str, Any]) -> Iterator[Any]:
    """networkx's `tree_data`. The vertices come first, then an edge from each to its children."""
    nodes, edges = [root], []
    for node in nodes:
        children = node.pop("children") if isinstance(node.get("children"), list) else []
        for child in children:
            nodes.append(child if isinstance(child, dict) else {"id": child})
            edges.append({"<source>": node.get("id"), "<target>": nodes[-1].get("id")})
        yield {"<id>": node.get("id")} | {key: v for key, v in node.items() if key != "id"}
    yield from edges


def _frame_items(content: dict[str, Any], name: str, columns: Columns) -> list[Any]:
    """The rows of a frame in one of pandas' orients. Nothing for other content."""
    index, rows = ([], []) if _has_lists(content) else frame_rows(content, columns.is_known)
    if rows and names_vertices(name) and not columns.kind_of(list(rows[0]), type_from_name(name)):
        if counts_rows(map(str, index)) and (
            named := columns.roles("vertices", rows[0]).get("name")
        ):
            index = [row.get(named[0]) for row in rows]
        return [{"id": id_} | row for id_, row in zip(index, rows, strict=False)]
    return rows


def _has_lists(content: dict[str, Any]) -> bool:
    """Objects of nodes and edges by their ids."""
    lists = (
        own for key, own in content.items() if name_key(key) in _LISTS and isinstance(own, dict)
    )
    return any(isinstance(item, dict) for items in lists for item in items.values())


def _rows(items: _Numbered, *, takes_lists: bool) -> Iterator[tuple[int, Cells]]:
    for number, item in items:
        match item:
            case dict():
                yield number, _cells(item)
            case [source, target, dict() as data] if takes_lists:
                yield number, data | {"<source>": source, "<target>": target}
            case [*cells] if takes_lists and len(cells) <= 3:
                yield number, dict(zip(("source", "target", "weight"), cells, strict=False))
            case list():
                # Without names, nothing says which value is the id or what the others are.
                yield number, {}
            case _:
                yield number, {"id": item}


def _cells(item: dict[str, Any]) -> Cells:
    if item.get("type") in ("node", "relationship") and item.keys() <= _APOC_KEYS:
        match item:
            case {"type": "node", "id": id_, "labels": [*labels]}:
                return _properties(item) | {"<id>": id_} | label_cells(map(str, labels))
            case {"type": "node", "id": id_} if "label" not in item:
                return _properties(item) | {"<id>": id_}
            case {"start": {"id": source}, "end": {"id": target}, "label": type_}:
                ends = {"<source>": source, "<target>": target, "<edge_type>": type_}
                return _properties(item) | ends
    for wrapper in ("data", "properties", "attributes", "metadata"):
        if isinstance(inner := item.get(wrapper), dict) and not inner.keys() & item.keys():
            return {key: value for key, value in item.items() if key != wrapper} | inner
    return item


def _properties(item: dict[str, Any]) -> dict[str, Any]:
    return properties if isinstance(properties := item.get("properties"), dict) else {}
