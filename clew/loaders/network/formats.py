"""The format of a network's file, by its suffix and its start."""

import re
from enum import StrEnum
from pathlib import Path

from clew.errors import InputError
from clew.loaders.files import suffix_of
from clew.loaders.heads import read_head
from clew.loaders.tables import is_workbook

_LARGEST_WHOLE = 500 << 20


class NetworkFormat(StrEnum):
    """The values are the words of the report."""

    TABLE = "table"
    JSON = "JSON"
    JSON_LINES = "JSON Lines"
    GRAPHML = "GraphML"
    GEXF = "GEXF"
    GML = "GML"
    PAJEK = "Pajek"
    SIF = "SIF"
    EDGE_LIST = "networkx edge list"
    ADJACENCY_LIST = "adjacency list"
    # These are not read. They are known so that none is taken for an edge list.
    DOT = "Graphviz DOT"
    MATRIX_MARKET = "Matrix Market"
    GDF = "GDF"
    DL = "UCINET DL"
    LEDA = "LEDA"
    DIMACS = "DIMACS"
    GRAPH6 = "graph6"
    TGF = "Trivial Graph Format"


_BY_SUFFIX = {
    **dict.fromkeys(
        (".csv", ".tsv", ".tab", ".txt", ".edges", ".edgelist", ".nodes"), NetworkFormat.TABLE
    ),
    **dict.fromkeys((".graphml", ".graphmlz", ".xml"), NetworkFormat.GRAPHML),
    **dict.fromkeys((".json", ".cyjs", ".jgf"), NetworkFormat.JSON),
    **dict.fromkeys((".jsonl", ".ndjson"), NetworkFormat.JSON_LINES),
    **dict.fromkeys((".adjlist", ".multiline_adjlist"), NetworkFormat.ADJACENCY_LIST),
    **dict.fromkeys((".g6", ".s6"), NetworkFormat.GRAPH6),
    ".weighted_edgelist": NetworkFormat.TABLE,
    ".gexf": NetworkFormat.GEXF,
    ".sif": NetworkFormat.SIF,
    ".tgf": NetworkFormat.TGF,
}
_SIGNED_SUFFIXES = (".gml", ".net", ".paj", ".pajek")
"""Other kinds of files have these too, so the start must show the format."""
_COMMENTS = r"(?:\s*+(?:[#%]|//).*+\n)*+\s*+"
_PROLOG = r"(?:\s*+<(?:!--(?s:.*?)--|[?!][^>]*+)>)*+\s*+"
_LINE_WITH_DATA = r"(?=.*\}\r?$).*[ \t,;|]\{(?:'.*)?\}\r?$"
_BY_START = {
    NetworkFormat.GEXF: rf"{_PROLOG}<gexf\b",
    NetworkFormat.GRAPHML: rf"{_PROLOG}<graphml\b",
    NetworkFormat.JSON_LINES: r'\s*+(\{\s*+"|\[\s*+["\d]).*[}\]] *+\r?\n\s*+[{\[]',
    NetworkFormat.JSON: r'\s*+(\{\s*+"|\[\s*+[{\[])',
    NetworkFormat.GML: rf"{_COMMENTS}(?:(?:Creator|Version)\b.*+\n\s*+)*+graph\s*+\[",
    NetworkFormat.PAJEK: rf"{_COMMENTS}(?i:\*network\b|\*vertices\s+\d)",
    NetworkFormat.ADJACENCY_LIST: rf"#.*\n# GMT |{_COMMENTS}(?:.* \d+\r?\n)++{_LINE_WITH_DATA}",
    NetworkFormat.EDGE_LIST: rf"{_COMMENTS}{_LINE_WITH_DATA}",
    NetworkFormat.DOT: rf'{_COMMENTS}(?:strict\s+)?(?:di)?graph\b\s*+(?:\w++|"[^"]*+")?\s*+\{{',
    NetworkFormat.MATRIX_MARKET: "%%MatrixMarket",
    NetworkFormat.GDF: "nodedef>",
    NetworkFormat.DL: r"(?i:dl[\s,]+n[rc]?\s*=)",
    NetworkFormat.LEDA: rf"{_COMMENTS}LEDA\.GRAPH",
    NetworkFormat.DIMACS: r"(?:c\b.*+\n)*+p [a-z]+ \d+ \d+",
    NetworkFormat.GRAPH6: ">>(?:graph|sparse)6<<",
}


def has_known_suffix(path: Path) -> bool:
    return is_workbook(path) or suffix_of(path) in (*_BY_SUFFIX, *_SIGNED_SUFFIXES)


def network_format(path: Path) -> NetworkFormat | None:
    """With an unknown suffix and start, a file may still be a table."""
    if is_workbook(path):
        return NetworkFormat.TABLE
    named = _BY_SUFFIX.get(suffix_of(path))
    # What is read from a pipe is gone.
    if path.is_file() and named is not NetworkFormat.JSON_LINES:
        start = read_head(path)
        for format_, pattern in _BY_START.items():
            if re.match(pattern, start, re.MULTILINE):
                return format_
    return named or (None if suffix_of(path) in _SIGNED_SUFFIXES else NetworkFormat.TABLE)


def check_whole_size(path: Path) -> None:
    """For a format that is held in memory."""
    if path.stat().st_size > _LARGEST_WHOLE:
        raise InputError(f"{path} is over {_LARGEST_WHOLE >> 20} MB. Use JSON Lines or CSV.")
