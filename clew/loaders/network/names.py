"""What the name of a file or sheet says about its rows."""

import re

from clew.inputs import as_text
from clew.loaders.tables import Table

_VERTICES = re.compile(r"(?i)(?<![a-z])(vertices|vertex|nodes?|nodelist)(?![a-z])")
_EDGES = re.compile(r"(?i)(?<![a-z])(edges?|edgelist|links?|relationships?)(?![a-z])")
_NO_TYPE = re.compile(r"(?i)labels?|texts?|data|network|graph")
_UNNAMED_SHEET = re.compile(
    r"(?i)(sheet|tabelle|feuil(le)?|hoja|foglio|blad|planilha|folha|arkusz|list|ark|лист|工作表|シート)"
    r" ?\d*"
)


def name_of(table: Table) -> str:
    """A sheet stands for a file of its name, unless that is one such as Sheet1."""
    return table.path.name if _UNNAMED_SHEET.fullmatch(table.sheet or "Sheet") else table.sheet


def names_vertices(name: str) -> bool:
    return bool(_VERTICES.search(name))


def names_edges(name: str) -> bool:
    return bool(_EDGES.search(name))


def type_from_name(name: str) -> str | None:
    """`papers.csv` and `paper_nodes.csv` name a type; `nodes.csv` and `nodes-2.csv` do not."""
    stem = _VERTICES.sub("", _EDGES.sub("", as_text(name).partition(".")[0]))
    stem = re.sub(r"^[\W\d_]+|[\W\d_]+$", "", stem)
    return None if _NO_TYPE.fullmatch(stem) else stem or None
