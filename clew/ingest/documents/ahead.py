"""Reading many files on all cores, ahead of the load that takes them one by one."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from clew.cypher.batches import batches
from clew.errors import InputError, naming_options
from clew.loaders.text.columns import TextColumn
from clew.loaders.text.document import Document
from clew.loaders.text.folder import InputFile, read_documents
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


ReadFile = tuple[list[Document], list[FileLog]]


def read_ahead(files: Sequence[FileToRead]) -> Iterator[ReadFile | None]:
    """None for each file that the load has to read itself.

    Those are the ones with anything to tell, since only the load knows the user's interface.
    """
    jobs = list(batches(files, _weight, BYTES_A_JOB))
    if len(jobs) <= _FEW_JOBS or any(own.file.tables for own in files):
        return iter([None] * len(files))
    return (read for job in Workers().map(_read_job, jobs) for read in job)


def _weight(wanted: FileToRead) -> int:
    with suppress(OSError):
        return _BYTES_TO_OPEN + wanted.file.path.stat().st_size
    return _BYTES_TO_OPEN


def _read_job(files: Sequence[FileToRead]) -> list[ReadFile | None]:
    return [_read_quietly(*wanted) for wanted in files]


def _read_quietly(file: InputFile, column: TextColumn, label: str) -> ReadFile | None:
    logs, told = [FileLog(label)], Notices()
    with (
        reporting_to(told),
        naming_options(lambda option, _: told.notice(option)),
        suppress(InputError),
    ):
        documents = read_documents(file, column, logs)
        return None if told.messages else (documents, logs)
    return None
