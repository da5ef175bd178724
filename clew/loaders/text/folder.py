"""Finding the files, and choosing a reader for each."""

import os
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from clew.errors import InputError
from clew.loaders.files import unpacked_name
from clew.loaders.text import literature, mail, markup, office, pdf, rows
from clew.loaders.text.document import Document
from clew.loaders.text.memory import Table, read_tables
from clew.loaders.text.rows import TextColumn
from clew.reading import FileLog

_READERS: dict[str, Callable[[Path, FileLog], Iterator[Document]]] = {
    **dict.fromkeys(("", ".txt", ".text", ".rst", ".nbib", ".medline"), literature.read_plain),
    **dict.fromkeys((".md", ".markdown"), markup.read_markdown),
    **dict.fromkeys((".html", ".htm", ".xhtml"), markup.read_html),
    ".pdf": pdf.read_pdf,
    ".docx": office.read_word,
    ".pptx": office.read_slides,
    ".eml": mail.read_message,
    ".mbox": mail.read_mailbox,
    ".msg": mail.read_outlook,
}
_ROW_READERS: dict[str, Callable[[Path, TextColumn], Iterator[Document]]] = {
    **dict.fromkeys((".csv", ".tsv"), rows.read_table),
    **dict.fromkeys((".jsonl", ".ndjson"), rows.read_objects),
    ".json": rows.read_json,
}
_SAVE_AS = {
    **dict.fromkeys((".doc", ".odt", ".rtf"), ".docx"),
    **dict.fromkeys((".ppt", ".odp"), ".pptx"),
    **dict.fromkeys((".xls", ".xlsx", ".ods"), ".csv"),
}
_ANY_COLUMN = TextColumn()
_HIDDEN = re.compile(r"\.|~\$|__MACOSX$|Thumbs\.db$|desktop\.ini$")


class InputFile(NamedTuple):
    path: Path
    name: str
    """The path within the folder that was named."""
    in_folder: bool
    tables: Sequence[Table] = ()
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
            found[path] = InputFile(path, path.name, in_folder=False)
            continue
        for file in listed[path] if listed and path in listed else _walk(path):
            found.setdefault(file, InputFile(file, file.relative_to(path).as_posix(), True))
    return [found[path] for path in sorted(found)]


def _walk(root: Path) -> Iterator[Path]:
    errors: list[OSError] = []
    for folder, folders, names in os.walk(root, onerror=errors.append):
        folders[:] = [name for name in folders if not _HIDDEN.match(name)]
        yield from (Path(folder, name) for name in names if not _HIDDEN.match(name))
    if errors:
        raise InputError(f"{errors[0].filename} cannot be read: {errors[0].strerror}.")


def read_documents(
    file: InputFile, text_column: TextColumn = _ANY_COLUMN, log: FileLog | None = None
) -> list[Document]:
    """At least one document with text, or else an `InputError` that says why not."""
    if file.tables:
        return list(read_tables(file.tables, text_column))
    path = file.path
    if file.in_folder and not path.is_file():
        raise InputError(f"{path} is not a regular file.")
    try:
        documents = list(_read(path, text_column, log or FileLog(file.name)))
    except (InputError, MemoryError):
        raise
    except Exception as error:
        # Each library fails in many ways of its own on a damaged file.
        cause = getattr(error, "strerror", None) or str(error).rstrip(".") or type(error).__name__
        raise InputError(f"{path} cannot be read: {cause}.") from error
    documents = [document for document in documents if document.has_content]
    if not documents:
        raise InputError(f"{path} has no text.")
    return documents


def _read(path: Path, text_column: TextColumn, log: FileLog) -> Iterator[Document]:
    suffix = Path(unpacked_name(path)).suffix.lower()
    if suffix in _ROW_READERS:
        return _ROW_READERS[suffix](path, text_column)
    if suffix in _READERS or suffix[1:].isdigit():
        return _READERS.get(suffix, literature.read_plain)(path, log)
    advice = f" Save it as {_SAVE_AS[suffix]}." if suffix in _SAVE_AS else ""
    raise InputError(f"{path} is not a kind of document that clew reads.{advice}")
