"""The files of a load that names folders too."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from clew.errors import InputError
from clew.reading import Reading

_HIDDEN = re.compile(r"\.|~\$|__MACOSX$|Thumbs\.db$|desktop\.ini$")
_ABOUT_DATA = re.compile(r"(?i)read[ _-]?me|(licen[cs]e|copying|changelog|citation|notice)(\.|$)")
_OF_MAIL_SERVERS = re.compile(r"dovecot|courier|(maildirfolder|maildirsize|subscriptions)$")


class ListedFile(NamedTuple):
    path: Path
    input: str
    """What the source knows it by."""
    name: str
    """For the report: its path within its folder."""


def walk(root: Path) -> list[Path]:
    """The files in a folder and below it, in order. Hidden ones are left out.

    A link to a folder is not followed, but listed, so that a report names it.
    """
    errors: list[OSError] = []
    files: list[Path] = []
    for folder, folders, names in os.walk(root, onerror=errors.append):
        # A maildir's own folders start with a dot: .Sent
        is_maildir = {"cur", "new"} <= set(folders)
        folders[:] = [
            name
            for name in folders
            if not _HIDDEN.match(name) or (is_maildir and Path(folder, name, "cur").is_dir())
        ]
        files += [path for name in folders if (path := Path(folder, name)).is_symlink()]
        for name in names:
            if not (_HIDDEN.match(name) or (is_maildir and _OF_MAIL_SERVERS.match(name))):
                files.append(Path(folder, name))
    if errors:
        raise InputError(f"{errors[0].filename} cannot be read: {errors[0].strerror}.")
    return sorted(files)


def is_about_data(path: Path) -> bool:
    return bool(_ABOUT_DATA.match(path.name))


def files_to_read(
    paths: Sequence[Path], reading: Reading, members: Callable[[Path], Sequence[Path]], what: str
) -> list[ListedFile]:
    """The named files and the folders' `members`, each once. `what` is such as "a wiki dump"."""
    files: dict[str, ListedFile] = {}
    for path in paths:
        if path.is_dir():
            folder = path.resolve()
            chosen = reading.inputs.folders.get(folder) or members(folder)
            listed = list(_in_folder(folder, chosen, reading, what))
        else:
            listed = [ListedFile(path, reading.inputs.path_of(path), path.name)]
        for file in listed:
            files.setdefault(file.input, file)
    return list(files.values())


def _in_folder(
    folder: Path, chosen: Sequence[Path], reading: Reading, what: str
) -> Iterator[ListedFile]:
    if not chosen:
        raise InputError(f"No file in {folder} is {what}.")
    if others := sorted({*walk(folder)} - {*chosen}):
        log = reading.log(f"{folder.name}/")
        for file in others:
            log.leave_out(file.relative_to(folder).as_posix(), f"it is not {what}")
    return (ListedFile(file, str(file), file.relative_to(folder).as_posix()) for file in chosen)
