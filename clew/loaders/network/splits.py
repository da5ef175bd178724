"""Which vertices train, validate and test, from a table with the columns id, role and split."""

from collections import defaultdict
from itertools import dropwhile
from pathlib import Path

from clew.errors import InputError, advice
from clew.loaders.tables import read_rows

_ROLES = {
    **dict.fromkeys(("train", "training"), "train"),
    **dict.fromkeys(("val", "valid", "validation", "dev"), "val"),
    **dict.fromkeys(("test", "testing"), "test"),
}


def read_split(path: Path, name: str | None) -> dict[str, list[str]]:
    """The ids of each role. A file with one split needs no name, and no column of names."""
    rows = dropwhile(lambda row: "id" not in map(str.lower, row.cells), read_rows(path))
    header = [cell.lower() for cell in next(rows, (0, []))[1]]
    if "role" not in header:
        header = ["role" if column in ("split", "set") else column for column in header]
    if "role" not in header:
        raise InputError(f"{path} needs the columns id and role, and split if it holds several.")
    splits: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for line, cells in rows:
        row = defaultdict(str, zip(header, cells, strict=False))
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
