"""The inputs of a source: which of them a load reads again, and how each was read."""

import os
import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path, PurePath
from typing import Any

from clew.errors import advice
from clew.progress import notice

MEMORY = "<memory>"
"""The path that stands for a source's data frames and graph objects."""


@dataclass
class Inputs:
    """An input is known by its resolved path. Only a newer version of it removes anything."""

    named: Sequence[str] = ()
    """The files and folders of this load, and `MEMORY` if it has data in memory."""
    adding: bool = False
    replacing: bool = False
    options: dict[str, dict[str, Any]] = field(default_factory=dict)
    """How each path was read, the latest last. The source keeps them."""
    folders: Mapping[Path, Sequence[Path]] = field(default_factory=dict)
    """The files that it reads in each of those folders, which are listed once a load."""
    known: Collection[str] = ()
    """The inputs that the source has already."""
    copies: dict[str, str] = field(default_factory=dict)
    """The input that a file stands for: an upload for its earlier version, a link for itself."""
    uploads: Collection[str] = ()
    """The inputs that were uploaded together. Like a folder's files, one may be left out."""

    @cached_property
    def members(self) -> set[str]:
        return {as_text(file) for files in self.folders.values() for file in files}

    def path_of(self, file: Path) -> str:
        path = as_text(file.resolve())
        return self.copies.get(path, path)

    def covers(self, path: str) -> bool:
        """Whether this load reads the path again, or would if it were still there."""
        if self.replacing or path in self.named or path in self.members:
            return True
        return is_within(path, self.named) and not os.path.lexists(path)

    def remembered(self, path: str) -> dict[str, Any] | None:
        """The options of the path or of the nearest folder above it. None for a new input."""
        roots = map(str, (path, *PurePath(path).parents))
        default: dict[str, Any] | None = {} if is_within(path, self.known) else None
        return next((self.options[root] for root in roots if root in self.options), default)

    def latest(self) -> dict[str, Any]:
        return next(reversed(self.options.values()), {})

    def remember(self, path: str, options: dict[str, Any]) -> None:
        if options != (self.remembered(path) or {}):
            self.options.pop(path, None)
            self.options[path] = options


def as_text(path: str | PurePath) -> str:
    """A path or a message in a form that can be stored: bytes that are not UTF-8 are escaped."""
    return re.sub("[\udc80-\udcff]", lambda byte: f"\\x{ord(byte[0]) & 0xFF:x}", str(path))


def is_within(path: str, roots: Iterable[str]) -> bool:
    """Whether the path is one of the roots, or lies in one."""
    return not {path, *map(str, PurePath(path).parents)}.isdisjoint(roots)


def files_named(name: str, inputs: Collection[str]) -> list[Path]:
    """The inputs with this name, even if they are no longer there, and such files in folders."""
    named = [path for path in map(Path, inputs) if path.name == name]
    in_folders = [Path(folder, name) for folder in inputs if Path(folder, name).is_file()]
    return list(dict.fromkeys(named + in_folders))


def is_newer_version(name: str, held: int, still_held: int) -> bool:
    """Whether a file that is added again follows on from what it held, or is other data.

    People export each day's rows to the same path, and add them.
    """
    if 2 * still_held >= held:
        return True
    notice(
        f"{name} holds little of what it held before, so both are kept."
        + advice(" Load it without {add} to keep only what it holds now.")
    )
    return False
