"""Reading many files on all cores, ahead of the load that takes them one by one."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from clew.cypher.batches import batches
from clew.errors import InputError, naming_options
from clew.loaders.text.document import Document
from clew.loaders.text.folder import InputFile, read_documents
from clew.loaders.text.rows.columns import TextColumn
from clew.parallel import Workers
from clew.progress import Notices, reporting_to
from clew.reading import FileLog

BYTES_A_JOB = 1 << 20
_BYTES_TO_OPEN = 4_000
"""Opening a file takes as long as reading so many."""
_FEW_JOBS = 3
"""Starting other processes takes as long as these do."""


class FileToRead(NamedTuple):
    file: InputFile
    column: TextColumn
    label: str


class ReadFile(NamedTuple):
    """What reading gives without the words of any interface."""

    documents: list[Document] | None
    """None if the file cannot be read, or if reading it gives a notice or names an option."""
    logs: list[FileLog]
    problem: str = ""
    """Why it cannot be read."""


def read_ahead(files: Sequence[FileToRead]) -> Iterator[ReadFile | None]:
    """None for each file if they are few.

    The load itself reads those that come without documents, since only it can tell the user.
    """
    jobs = list(batches(files, _weight, BYTES_A_JOB))
    if len(jobs) <= _FEW_JOBS or any(own.file.tables for own in files):
        return iter([None] * len(files))
    return (read for job in Workers().map(_read_job, jobs) for read in job)


def _weight(wanted: FileToRead) -> int:
    with suppress(OSError):
        return _BYTES_TO_OPEN + wanted.file.path.stat().st_size
    return _BYTES_TO_OPEN


def _read_job(files: Sequence[FileToRead]) -> list[ReadFile]:
    return list(map(read_quietly, files))


def read_quietly(wanted: FileToRead) -> ReadFile:
    logs, notices, options = [FileLog(wanted.label)], Notices(), list[str]()

    def without_words(keyword: str, example: str) -> None:
        options.append(keyword)

    try:
        with reporting_to(notices), naming_options(without_words):
            documents = read_documents(wanted.file, wanted.column, logs)
    except InputError as error:
        return ReadFile(None, [], str(error))
    return ReadFile(None, []) if notices.messages or options else ReadFile(documents, logs)
