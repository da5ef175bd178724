"""The files of a load that names folders too."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from clew.errors import InputError
from clew.inputs import as_text, is_within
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
    paths: Sequence[Path], reading: Reading, is_wanted: Callable[[Path], bool], what: str
) -> list[ListedFile]:
    """The named files and the wanted ones of folders, each once. `what` is such as "RDF"."""
    files: dict[str, ListedFile] = {}
    unwanted = unwanted_uploads(paths, reading, is_wanted)
    for path in paths:
        if path.is_dir():
            folder = path.resolve()
            chosen = reading.inputs.folders.get(folder) or list(filter(is_wanted, walk(folder)))
            listed = list(_in_folder(folder, chosen, reading, what))
        elif path in unwanted:
            reading.log(path.name).refuse(f"it is not {what}")
            continue
        else:
            listed = [ListedFile(path, reading.inputs.path_of(path), path.name)]
        for file in listed:
            files.setdefault(file.input, file)
    return list(files.values())


def unwanted_uploads(
    paths: Sequence[Path], reading: Reading, is_wanted: Callable[[Path], bool]
) -> set[Path]:
    """Those that may be left out. None if that would be all, so that a reader says what is wrong.

    Nor may one that supplied something before, since that would then be removed.
    """
    inputs, suppliers = reading.inputs, reading.ledger.paths
    uploads = {path for path in paths if inputs.path_of(path) in inputs.uploads}
    new = (path for path in uploads if not is_within(inputs.path_of(path), suppliers))
    unwanted = {path for path in new if not is_wanted(path)}
    return set() if unwanted == uploads else unwanted


def _in_folder(
    folder: Path, chosen: Sequence[Path], reading: Reading, what: str
) -> Iterator[ListedFile]:
    if not chosen:
        raise InputError(f"No file in {folder} is {what}.")
    if others := sorted({*walk(folder)} - {*chosen}):
        log = reading.log(f"{folder.name}/")
        for file in others:
            log.leave_out(file.relative_to(folder).as_posix(), f"it is not {what}")
    return (ListedFile(file, as_text(file), file.relative_to(folder).as_posix()) for file in chosen)
