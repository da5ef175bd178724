"""The CSV files that neo4j-admin imports, and those that APOC exports."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import groupby, islice
from pathlib import Path
from typing import Any, NamedTuple

from clew.errors import InputError
from clew.loaders.files import suffix_of
from clew.loaders.network.names import name_of, type_from_name
from clew.loaders.network.rows import MORE_LABELS, Cells, Columns, NetworkTable, Origin, noun
from clew.loaders.tables import Row, Table, name_key, read_rows

# NAME:TYPE(ID SPACE){OPTIONS}
_FIELD = re.compile(r"(?s)(.*?):(\w+)(\[\])?(?:\((.*?)\))?(?:\{.*\})?")
_HEADER_WORD = re.compile(r"(?i)(?<![a-z])headers?(?![a-z])")
_PART = re.compile(r"(?i)[\W_]*(?:part)?[\W_]*\d+$")
_ROLES = {"id": "id", "start_id": "source", "end_id": "target", "type": "edge_type"}
_TYPES: dict[str, Callable[[str], Any]] = {
    # pandas writes 1970.0 in a column with gaps.
    **dict.fromkeys(("int", "long", "short", "byte"), lambda text: int(text.removesuffix(".0"))),
    **dict.fromkeys(("float", "double"), float),
    **dict.fromkeys(("string", "char", "point", "duration", "vector", "date", "datetime"), str),
    **dict.fromkeys(("localdatetime", "time", "localtime"), str),
    "boolean": lambda text: text.lower() == "true",
}
_ARRAY_DELIMITER = ";"
_LONGEST_HEADING = 500


class _Field(NamedTuple):
    heading: str
    name: str
    type: str = ""
    is_array: bool = False
    id_space: str = ""

    @classmethod
    def of(cls, heading: str) -> "_Field":
        match = _FIELD.fullmatch(heading)
        if not match or match[2].lower() not in (*_ROLES, *_TYPES, "label", "ignore"):
            return cls(heading, heading)
        return cls(heading, match[1], match[2].lower(), bool(match[3]), match[4] or "")

    def value(self, text: str) -> Any:
        if not text or self.type not in _TYPES:
            return text
        read = _TYPES[self.type]
        try:
            return list(map(read, text.split(_ARRAY_DELIMITER))) if self.is_array else read(text)
        except ValueError:
            raise ValueError(f"{text!r:.80} does not fit the column {self.heading}") from None


def label_cells(labels: Iterable[str], id_space: str = "") -> dict[str, Any]:
    """Of a node's labels, the one named like its id space, or else the first, is its type."""
    ordered = sorted(filter(None, labels), key=lambda label: noun(label) != noun(id_space))
    return {"<type>": "".join(ordered[:1]), MORE_LABELS: ordered[1:]}


def json_array(text: str) -> Any:
    """APOC writes an array as JSON. Other text stays as it is."""
    if text.startswith("["):
        with suppress(ValueError, RecursionError):
            return json.loads(text)
    return text


def neo4j_header(top: Sequence[Row]) -> Row | None:
    """The first row, or the first below a title, if it is such a header."""
    row = next((row for row in top if any(row.cells[1:])), top[0] if top else None)
    if row is None or any(len(cell) > _LONGEST_HEADING for cell in row.cells):
        return None
    # In lower case, name:id is more often a name in Indonesian.
    marked = [cell for cell in row.cells if cell.startswith(":") or not cell.endswith(":id")]
    types = {_Field.of(cell).type for cell in marked}
    is_import = "id" in types or {"start_id", "end_id"} <= types
    return row if is_import or _is_apoc_header(row.cells) else None


def header_files(folder: Path) -> dict[str, Path]:
    """Those that may hold the header of other files, by the `name_key` of those files' stem."""
    with suppress(OSError):
        files = [file for file in sorted(folder.iterdir()) if _HEADER_WORD.search(file.name)]
        tables = (file for file in files if suffix_of(file) in (".csv", ".tsv", ".txt"))
        return {name_key(_stem(file.name)): file for file in tables}
    return {}


def neo4j_tables(
    table: Table, top: list[Row], rows: Iterable[Row], columns: Columns, headers: Mapping[str, Path]
) -> Iterator[NetworkTable] | None:
    """None if the table has no such header, in its `top` or in one of the `headers`."""
    name, line, cells = name_of(table), 0, None
    if own := neo4j_header(top):
        line, cells = own.line, own.cells
    elif file := headers.get(name_key(_stem(name))) or headers.get(
        name_key(_PART.sub("", _stem(name)))
    ):
        name, cells = _stem(file.name), _lone_header(file) if file != table.path else None
    # Who names a column such as personId:ID has loaded the table as any other, and keeps its keys.
    if cells is None or any(":" in cell and columns.is_named_exactly(cell) for cell in cells):
        return None
    if line and line == top[-1].line:
        table.log.read_as = "a header with no rows"
        return iter(())
    body = (row for row in rows if row.line > line)
    if _is_apoc_header(cells):
        table.log.format += ", as APOC exports it"
        return _apoc_tables(table, cells, body)
    table.log.format += ", with a neo4j-admin import header"
    return iter([_import_table(table, list(map(_Field.of, cells)), body, line, name)])


def _stem(name: str) -> str:
    """Without its suffixes, and the word header."""
    return _HEADER_WORD.sub("", re.sub(r"(?i)\.\w+(\.(gz|bz2|xz))?$", "", name))


def _lone_header(file: Path) -> list[str] | None:
    rows = list(islice(read_rows(file), 2))
    return rows[0].cells if len(rows) == 1 and neo4j_header(rows) else None


def _import_table(
    table: Table, fields: list[_Field], rows: Iterable[Row], header_line: int, name: str
) -> NetworkTable:
    special = {field.type: field for field in fields if field.type in _ROLES}
    if len(special) < sum(field.type in _ROLES for field in fields):
        raise InputError(f"{table} has an id of several columns. Join them into one.")
    is_edges = {"start_id", "end_id"} <= special.keys()
    id_space = "" if is_edges else special["id"].id_space
    origin = Origin.of(table)

    def numbered() -> Iterator[tuple[int, Cells]]:
        for number, texts in table.named_cells(list(map(str, range(len(fields)))), rows):
            try:
                yield number, _import_cells(fields, texts.values(), id_space)
            except ValueError as error:
                origin.skip(number, str(error))

    def reread() -> Iterator[Cells]:
        for row in table.rows():
            with suppress(ValueError):
                if row.line > header_line and len(row.cells) == len(fields):
                    yield _import_cells(fields, row.cells, id_space)

    if labels := [field.heading for field in fields if field.type == "label"]:
        table.log.columns["type"] = labels
    if ignored := [field.heading for field in fields if field.type == "ignore"]:
        table.log.leave_out(", ".join(ignored), "the header says to ignore it")
    ends = [special[end].id_space if is_edges else "" for end in ("start_id", "end_id")]
    kept = ("start_id", "end_id", "type") if is_edges else ("id",)
    return NetworkTable(
        origin,
        "edges" if is_edges else "vertices",
        numbered(),
        type_from_name(name) or id_space,
        end_types=(ends[0], ends[1]),
        roles={_ROLES[type_]: [field.heading] for type_, field in special.items() if type_ in kept},
        reread=reread,
        separator=table.separator,
        typed_columns={"<type>", *(field.name for field in fields if field.type)},
        id_space=id_space,
    )


def _import_cells(fields: list[_Field], texts: Iterable[str], id_space: str) -> Cells:
    cells: dict[str, Any] = {}
    labels: list[str] = []
    for field, text in zip(fields, texts, strict=False):
        if field.type == "label":
            labels += map(str.strip, text.split(_ARRAY_DELIMITER))
        elif field.type in _ROLES:
            cells[field.heading] = text
            # An id's name, as in personId:ID, makes it a property too.
            if field.type == "id" and name_key(field.name) not in ("", "id"):
                cells[field.name] = text
        elif field.name and field.type != "ignore":
            cells[field.name] = field.value(text)
    return cells | label_cells(labels, id_space) if labels else cells


def _is_apoc_header(cells: Sequence[str]) -> bool:
    return [cell.partition(":")[0] for cell in cells[:2]] == ["_id", "_labels"]


def _apoc_tables(table: Table, header: list[str], rows: Iterable[Row]) -> Iterator[NetworkTable]:
    """The columns of nodes come first. A relationship's start at `_start`, and may repeat them."""
    names = [_Field.of(heading).name for heading in header]
    start = names.index("_start") if "_start" in names else len(names)
    origin = Origin.of(table)

    def cells_of(texts: list[str]) -> Cells:
        if any(texts[start : start + 1]):
            own = dict(zip(("<source>", "<target>", "<edge_type>"), texts[start:], strict=False))
            others = zip(names[start + 3 :], texts[start + 3 :], strict=True)
        else:
            own = {"<id>": texts[0], **label_cells(texts[1].split(":"))}
            others = zip(names[2:start], texts[2:start], strict=True)
        return {name: json_array(text) for name, text in others if text} | own

    positions = list(map(str, range(len(names))))
    found = ((n, cells_of(list(texts.values()))) for n, texts in table.named_cells(positions, rows))
    for is_vertex, group in groupby(found, lambda row: "<id>" in row[1]):
        # APOC writes numbers in one way, so no cell needs a second look.
        yield NetworkTable(origin, "vertices" if is_vertex else "edges", group, reread=tuple)
