"""What a loader is, and what it may use while it reads."""

from collections.abc import Collection, Generator, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol

from clew.errors import InputError
from clew.identity import Identity
from clew.inputs import Inputs, as_text
from clew.ledger import Ledger
from clew.records import Properties, Record
from clew.results.sources import LEFT_OUT, FileReport

_MOST_NAMED = 1_000


class Stored:
    """What the database holds under the source's name. This one holds nothing."""

    @property
    def details(self) -> Properties:
        return {}

    @property
    def origin(self) -> Sequence[str]:
        return ()

    def bookmark(self) -> str | None:
        """It changes with any write. None if nothing is stored."""
        return None

    def is_complete(self, counts: Mapping[str, int]) -> bool:
        """Whether the last load ended, and left no more nodes of these types than are counted."""
        return True

    def records(self) -> Iterator[Record]:
        """The source's records, without what users attached."""
        return iter(())

    def documents(self) -> Iterator[Record]:
        """The same without terms, and without the edges of sentences."""
        return iter(())

    def mentions_of(self, ids: Iterable[str]) -> Iterator[tuple[str, str, str]]:
        """The ids of a document, of its sentence, and of one of these terms that this has."""
        return iter(())

    def nodes(self, names: Sequence[str]) -> Iterator[Record]:
        """The records with no edges, and None for all but the named properties. It is quicker."""
        return iter(())

    def retired(self) -> list[Record]:
        """The nodes that left the source. One that gave up its id comes under both of its ids."""
        return []

    def attached(self, ids: Iterable[str]) -> set[str]:
        """Those of the records to which a user attached something."""
        return set()

    def foreign_types(self) -> Collection[str]:
        """The types of the relationships in a user's own graph in the same database."""
        return ()


@dataclass
class FileLog:
    """What a reader has to say of one file, or of one sheet. It becomes a `FileReport`."""

    file: str
    read_as: str = ""
    format: str = ""
    columns: dict[str, list[str]] = field(default_factory=dict)
    faults: list[str] = field(default_factory=list)
    omissions: list[str] = field(default_factory=list)
    fault_count: int = 0
    omission_count: int = 0

    def __post_init__(self) -> None:
        self.file = as_text(self.file)

    def skip(self, place: str, cause: str) -> None:
        """Note a row, line or message that cannot be read: "line 12", "there is no target"."""
        self.fault_count += 1
        if self.fault_count <= _MOST_NAMED:
            self.faults.append(f"{place}: {cause}")

    def leave_out(self, what: str, reason: str) -> None:
        """Note something that is sound, but not for this load: "40 pages of Talk"."""
        self.omission_count += 1
        if self.omission_count <= _MOST_NAMED:
            self.omissions.append(f"{what}: {reason}")

    def refuse(self, message: str) -> None:
        """Note that all of it is left out."""
        self.read_as, self.format, self.columns = LEFT_OUT, "", {}
        self.faults, self.fault_count = [], 0
        self.omissions, self.omission_count = [message.rstrip(".")], 1

    def include(self, inner: "FileLog", place: str) -> None:
        """Take over what was left out of a part of this file. `place` goes before each."""
        room = max(_MOST_NAMED - len(self.omissions), 0)
        self.omissions += [f"{place}{own}" for own in (inner.faults + inner.omissions)[:room]]
        self.omission_count += inner.fault_count + inner.omission_count

    def require_most(self, where: Path | str, read: int) -> None:
        """If more was skipped than `read`, the whole file is not what it was taken for."""
        if self.fault_count > read:
            others = self.fault_count - 1
            more = f" {others:,} more cannot be read." if others else ""
            raise InputError(f"{where}, {self.faults[0].removesuffix('.')}.{more}")

    def report(self) -> FileReport:
        return FileReport(
            self.file,
            self.read_as,
            self.format,
            {role: tuple(names) for role, names in self.columns.items()},
            tuple(map(as_text, self.faults + self.omissions)),
            self.fault_count + self.omission_count,
            self.fault_count,
        )


@dataclass
class Reading:
    scratch: Path
    """An empty folder for whatever does not fit in memory."""
    inputs: Inputs = field(default_factory=Inputs)
    ledger: Ledger = field(default_factory=Ledger)
    stored: Stored = field(default_factory=Stored)
    details: Properties = field(default_factory=dict)
    """What holds for all of the source, such as `language`. The loader brings it up to date."""
    logs: list[FileLog] = field(default_factory=list)
    removed: list[str] | None = None
    """If the loader sets it, it has yielded only the records that may differ from the stored ones,
    and these are the ids of those that go."""

    def log(self, file: str) -> FileLog:
        """A new entry of the load's report."""
        self.logs.append(FileLog(file))
        return self.logs[-1]


class Loader(Protocol):
    """Reads one kind of input. Bad input raises `InputError` with the file and the line."""

    @property
    def kind(self) -> str: ...

    @property
    def identity(self) -> Identity: ...

    @property
    def files(self) -> Sequence[Path]:
        """The files and folders as the user named them."""

    @property
    def other_inputs(self) -> Sequence[str]:
        """The inputs that are no files: `MEMORY`, or the name of a wiki to download."""

    def members(self, folder: Path) -> Iterable[Path]:
        """The files that it reads of a folder."""

    def read(self, reading: Reading) -> Generator[Record, None, None]:
        """Yield every record of the source once, those of the inputs that it keeps included.

        Or else set `reading.removed`.
        """
