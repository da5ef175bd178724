"""Whether a file looks like a part of a network, by its name and its start."""

import re
from itertools import islice
from pathlib import Path
from typing import Literal

from clew.errors import InputError
from clew.loaders.files import open_input, unpacked_name
from clew.loaders.network.delimited import type_from_name, typed_ends
from clew.loaders.network.rows import Columns
from clew.loaders.tables import TOP_ROWS, find_header, read_tables
from clew.progress import Notices, reporting_to

NetworkPart = Literal["graph", "edges", "vertices", "maybe edges"]


def network_part(path: Path) -> NetworkPart | None:
    try:
        with reporting_to(Notices()):
            return _part(path)
    except InputError:
        return None


def _part(path: Path) -> NetworkPart | None:
    suffix = unpacked_name(path).lower().rpartition(".")[2]
    if suffix in ("graphml", "gexf", "gml", "net", "sif"):
        return "graph"
    if suffix in ("json", "xml"):
        with open_input(path) as file:
            found = re.search(rb'<(graphml|gexf)|"(nodes|links|edges)"\s*:', file.read(1 << 16))
        return "graph" if found else None
    for table in read_tables(path):
        top, columns, type_ = (
            list(islice(table.rows(), TOP_ROWS)),
            Columns({}),
            type_from_name(path),
        )
        if header := find_header(top, lambda cells: columns.kind_of(cells, type_)):  # noqa: B023
            return columns.kind_of(header.cells, type_)
        if find_header(top, lambda cells: typed_ends(cells, ())):
            return "maybe edges"
    return None
