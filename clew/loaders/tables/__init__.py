"""Text files, JSON and tables as people and spreadsheets save them, and a table's header."""

from clew.loaders.tables.delimited import Row
from clew.loaders.tables.headers import (
    TOP_ROWS,
    Header,
    counts_rows,
    find_columns,
    find_header,
    has_index,
    name_key,
    peek_top,
)
from clew.loaders.tables.json_text import frame_rows, parse_json, read_json_lines
from clew.loaders.tables.lines import read_lines, read_text
from clew.loaders.tables.table import Table, read_rows, read_tables, tables_with
from clew.loaders.tables.workbooks import WORKBOOK_SUFFIXES, is_workbook

__all__ = [
    "TOP_ROWS",
    "WORKBOOK_SUFFIXES",
    "Header",
    "Row",
    "Table",
    "counts_rows",
    "find_columns",
    "find_header",
    "frame_rows",
    "has_index",
    "is_workbook",
    "name_key",
    "parse_json",
    "peek_top",
    "read_json_lines",
    "read_lines",
    "read_rows",
    "read_tables",
    "read_text",
    "tables_with",
]
