"""The definitions of attached graphs. They live in the home, since clew writes to no such graph."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path

import msgspec
from filelock import FileLock

from clew.errors import ClewError

_FORMAT = 1


class NodeRule(msgspec.Struct, frozen=True):
    """What the properties of one type of node are taken for."""

    names: list[list[str]]
    """The first of these that a node has is its name. Several properties make one name together."""
    aliases: list[str]
    texts: list[str]
    properties: list[str]
    """All that a sample of its nodes had."""
    categories: list[str] = []
    """Those with few different values, which are likely to hold labels."""


class Attachment(msgspec.Struct, frozen=True, kw_only=True):
    name: str
    attached: datetime
    revision: str
    """Changes whenever it is attached or refreshed."""
    uri: str | None = None
    database: str | None = None
    """With neither, the graph is in the database that clew uses."""
    database_id: str = ""
    labels: list[str] = []
    relations: list[str] = []
    key_property: str | None = None
    name_property: str | None = None
    text_properties: list[str] = []

    # The rest is what clew chose and counted. A pull adds to it, and changes no choice.
    keys: dict[str, list[str]] = {}
    """The properties that identify each type. Of a node's labels, the first here is its type."""
    rules: dict[str, NodeRule] = {}
    weights: dict[str, str] = {}
    """For each relationship type, the property that holds its weight if it has one."""
    counts: dict[str, dict[str, int]] = {}

    @property
    def named_properties(self) -> list[str]:
        named = self.key_property, self.name_property, *self.text_properties
        return [name for name in named if name is not None]

    @property
    def place(self) -> tuple[str | None, str | None]:
        return self.uri, self.database

    @property
    def is_elsewhere(self) -> bool:
        return any(self.place)

    def siblings_among(self, others: Iterable["Attachment"]) -> list["Attachment"]:
        """The other sources in its database."""
        return [each for each in others if each.place == self.place and each.name != self.name]


class _Definitions(msgspec.Struct):
    format: int = _FORMAT
    scopes: dict[str, dict[str, Attachment]] = {}
    """One home can be used with several databases, and each has its own sources."""


class AttachmentFile:
    def __init__(self, home: Path) -> None:
        self._path = home / "attached.json"

    def content(self) -> bytes:
        """Empty if nothing was ever attached."""
        try:
            return self._path.read_bytes()
        except (FileNotFoundError, NotADirectoryError):
            return b""
        except OSError as error:
            raise ClewError(f"Cannot read {self._path}: {error.strerror}.") from error

    def read(self, scope: str) -> dict[str, Attachment]:
        return self._parsed().scopes.get(scope, {})

    @contextmanager
    def editing(self, scope: str) -> Iterator[dict[str, Attachment]]:
        """The attachments by name. Changes to them are saved."""
        try:
            self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with FileLock(self._path.with_suffix(".lock")):
                file = self._parsed()
                yield file.scopes.setdefault(scope, {})
                draft = self._path.with_suffix(".new")
                draft.write_bytes(msgspec.json.format(msgspec.json.encode(file)))
                draft.replace(self._path)
        except OSError as error:
            raise ClewError(f"Cannot write {self._path}: {error.strerror}.") from error

    def _parsed(self) -> _Definitions:
        try:
            file = msgspec.json.decode(self.content() or b"{}", type=_Definitions)
        except msgspec.DecodeError as error:
            raise ClewError(
                f"{self._path} is damaged: {error}. Delete it, and attach your graphs again."
            ) from error
        if file.format > _FORMAT:
            raise ClewError(f"{self._path} was written by a newer clew. Upgrade clew.")
        return file
