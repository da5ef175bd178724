"""Which vertices train, validate and test, from a table with the columns id, role and split."""

from collections import defaultdict
from pathlib import Path

from clew.errors import InputError, advice
from clew.loaders.tables import find_columns, find_header, read_rows

_ROLES = {
    **dict.fromkeys(("train", "training"), "train"),
    **dict.fromkeys(("val", "valid", "validation", "dev"), "val"),
    **dict.fromkeys(("test", "testing"), "test"),
}


def read_split(path: Path, name: str | None) -> dict[str, list[str]]:
    """The ids of each role. A file with one split needs no name, and no column of names."""
    header = find_header(read_rows(path), lambda cells: {"id", "role"} <= _columns(cells).keys())
    if header is None:
        raise InputError(f"{path} needs the columns id and role, and split if it holds several.")
    columns = _columns(header.cells)
    splits: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for line, cells in header.below:
        row = defaultdict(str, {key: cells[i] for key, i in columns.items() if i < len(cells)})
        if (role := _ROLES.get(row["role"].lower())) is None:
            raise InputError(f"{path}, line {line}: {row['role']!r} is not train, val or test.")
        splits[row["split"]][role].append(row["id"])
    if not splits:
        raise InputError(f"{path} has no rows below its header.")
    if name is None and len(splits) == 1:
        (name,) = splits
    if name not in splits:
        remedy = advice("Choose one with {split}.")
        raise InputError(f"The splits of {path} are: {', '.join(splits)}. {remedy}")
    return splits[name]


def _columns(cells: list[str]) -> dict[str, int]:
    columns = find_columns(cells, {"id": ["id"], "role": ["role"], "split": ["split"]})
    if "role" in columns:
        return columns
    return find_columns(cells, {"id": ["id"], "role": ["split", "set"]})
