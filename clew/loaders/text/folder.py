"""The files of a load of documents, and what each holds."""

from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from clew.errors import InputError
from clew.inputs import as_text
from clew.loaders.folders import walk
from clew.loaders.text.document import Document
from clew.loaders.text.formats import read_file
from clew.loaders.text.memory import MemoryTable, read_memory
from clew.loaders.text.rows.columns import ANY_COLUMN, TextColumn
from clew.reading import FileLog
from clew.results.text import counted


class InputFile(NamedTuple):
    path: Path
    name: str
    """The path within the folder that was named."""
    in_folder: bool
    tables: Sequence[MemoryTable] = ()
    """The data in memory that it stands for, if it is no real file."""


def list_files(
    paths: Sequence[Path], listed: Mapping[Path, Sequence[Path]] | None = None
) -> list[InputFile]:
    """The named files and those in the named folders, each once. Hidden ones are left out.

    The folders in `listed` are not walked again.
    """
    found: dict[Path, InputFile] = {}
    for path in (path.resolve() for path in paths):
        if not path.is_dir():
            found[path] = InputFile(path, as_text(path.name), in_folder=False)
            continue
        for file in listed[path] if listed and path in listed else walk(path):
            name = as_text(file.relative_to(path).as_posix())
            found.setdefault(file, InputFile(file, name, in_folder=True))
    return [found[path] for path in sorted(found)]


def read_documents(
    file: InputFile, text_column: TextColumn = ANY_COLUMN, logs: list[FileLog] | None = None
) -> list[Document]:
    """At least one document with text, or else an `InputError` that says why not.

    `logs` holds the file's. Those of its tables take its place.
    """
    logs = logs or [FileLog(file.name)]
    if file.tables:
        return list(read_memory(file.tables, logs, text_column))
    if file.in_folder and not file.path.is_file():
        what = "a link to a folder" if file.path.is_dir() else "not a regular file"
        raise InputError(f"{file.path} is {what}.")
    documents = read_file(file.path, logs, text_column)
    if len(logs) == 1:
        counts = Counter(map(_noun, documents))
        logs[0].read_as = ", ".join(counted(count, noun) for noun, count in counts.items())
    return documents


def _noun(document: Document) -> str:
    if document.is_attached:
        return "attached document"
    return "message" if document.is_message else "document"
