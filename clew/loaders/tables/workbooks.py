"""The sheets of Excel and OpenDocument workbooks."""

import json
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import psutil

from clew.errors import InputError
from clew.loaders.files import check_package
from clew.loaders.tables.delimited import Row
from clew.progress import stage

WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")

_ZIP, _COMPOUND_FILE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_ALWAYS_ALLOWED_MEMORY = 500 << 20
_MEMORY_PER_BYTE = 200
_WATCH_SECONDS = 0.02


def is_workbook(path: Path) -> bool:
    """By its name."""
    return path.suffix.lower() in WORKBOOK_SUFFIXES


def workbook_format(path: Path) -> str | None:
    """None for any other file, such as the TSV that many programs save under the name .xls."""
    if not (is_workbook(path) and _magic(path) in (_ZIP, _COMPOUND_FILE)):
        return None
    return "OpenDocument spreadsheet" if path.suffix.lower() == ".ods" else "Excel workbook"


def read_sheets(path: Path) -> dict[str, list[Row] | None]:
    """The rows of each sheet that hold anything. A hidden sheet has None."""
    if _magic(path) == _ZIP:
        check_package(path)
    with stage(f"Reading {path.name}"):
        sheets = json.loads(_printed_sheets(path))
    return {name: rows and [Row(*row) for row in rows] for name, rows in sheets}


def _printed_sheets(path: Path) -> bytes:
    """calamine fills in every cell up to the last, so it runs in a process that can be stopped."""
    allowed = _ALWAYS_ALLOWED_MEMORY + _MEMORY_PER_BYTE * path.stat().st_size
    command = [sys.executable, "-P", str(Path(__file__).with_name("sheet_cells.py")), str(path)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        try:
            while (printed := _output(process)) is None:
                with suppress(psutil.NoSuchProcess):
                    if _memory(psutil.Process(process.pid)) > allowed:
                        raise _too_large(path)
        finally:
            process.kill()
    sheets, errors = printed
    if process.returncode == 0:
        return sheets
    if any(sign in errors for sign in (b"Cell limit", b"memory allocation", b"MemoryError")):
        raise _too_large(path)
    cause = errors.decode(errors="replace").strip().rpartition("\n")[2] or "Its reader was stopped"
    raise InputError(f"{path} cannot be read as a workbook. {cause.removesuffix('.')}.")


def _output(process: subprocess.Popen[bytes]) -> tuple[bytes, bytes] | None:
    try:
        return process.communicate(timeout=_WATCH_SECONDS)
    except subprocess.TimeoutExpired:
        return None


def _memory(process: psutil.Process) -> int:
    # On Windows, the Python of a virtual environment only starts the real one.
    return sum(each.memory_info().rss for each in (process, *process.children()))


def _too_large(path: Path) -> InputError:
    return InputError(
        f"{path} has a sheet that spans too many cells for the size of the file. Delete any "
        "stray cell far below or beside its table, or save the sheet as CSV."
    )


def _magic(path: Path) -> bytes:
    """Nothing for a file that cannot be opened. Reading it as text then names the cause."""
    with suppress(OSError), path.open("rb") as file:
        return file.read(4)
    return b""
