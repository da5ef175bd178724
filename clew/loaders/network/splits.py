"""Which vertices train, validate and test, from a table with the columns id, role and split."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from clew.errors import InputError, advice
from clew.loaders.tables import Table, find_columns, find_header, tables_with

_ROLES = {
    **dict.fromkeys(("train", "training"), "train"),
    **dict.fromkeys(("val", "valid", "validation", "dev"), "val"),
    **dict.fromkeys(("test", "testing"), "test"),
}


def read_split(path: Path, name: str | None) -> dict[str, list[str]]:
    """The ids of each role. A file with one split needs no name, and no column of names."""
    splits: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for table in tables_with(path, _is_header):
        for split, role, id_ in _rows(table):
            splits[split][role].append(id_)
    if not splits:
        raise InputError(f"{path} has no rows below its header.")
    if name is None and len(splits) == 1:
        (name,) = splits
    if name not in splits:
        remedy = advice("Choose one with {split}.")
        raise InputError(f"The splits of {path} are: {', '.join(splits)}. {remedy}")
    return splits[name]


def _rows(table: Table) -> Iterator[tuple[str, str, str]]:
    """Without a column of names, a split is called after its sheet."""
    if (header := find_header(table.rows(), _is_header)) is None:
        raise InputError(f"{table} needs the columns id and role, and split if it holds several.")
    columns = _columns(header.cells)
    for line, cells in header.below:
        row = defaultdict(str, {key: cells[i] for key, i in columns.items() if i < len(cells)})
        if (role := _ROLES.get(row["role"].lower())) is None:
            raise InputError(f"{table.place(line)}: {row['role']!r} is not train, val or test.")
        yield row.get("split", table.sheet), role, row["id"]


def _is_header(cells: list[str]) -> bool:
    return {"id", "role"} <= _columns(cells).keys()


def _columns(cells: list[str]) -> dict[str, int]:
    columns = find_columns(cells, {"id": ["id"], "role": ["role"], "split": ["split"]})
    if "role" in columns:
        return columns
    return find_columns(cells, {"id": ["id"], "role": ["split", "set"]})
