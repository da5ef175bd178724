"""What a loader is, and what it may use while it reads."""

from collections.abc import Collection, Generator, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol

from clew.identity import Identity
from clew.inputs import Inputs
from clew.ledger import Ledger
from clew.records import Properties, Record


class Stored:
    """What the database holds under the source's name. This one holds nothing."""

    @property
    def details(self) -> Properties:
        return {}

    @property
    def origin(self) -> Sequence[str]:
        return ()

    def is_complete(self, counts: Mapping[str, int]) -> bool:
        """Whether the last load ended, and left no more nodes of these types than are counted."""
        return True

    def records(self) -> Iterator[Record]:
        """The source's records, without what users attached."""
        return iter(())

    def nodes(self, names: Sequence[str]) -> Iterator[Record]:
        """The same with no edges, and None for all but the named properties. It is far quicker."""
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
class Reading:
    scratch: Path
    """An empty folder for whatever does not fit in memory."""
    inputs: Inputs = field(default_factory=Inputs)
    ledger: Ledger = field(default_factory=Ledger)
    stored: Stored = field(default_factory=Stored)
    details: Properties = field(default_factory=dict)
    """What holds for all of the source, such as `language`. The loader brings it up to date."""
    read_as: list[tuple[str, str]] = field(default_factory=list)
    """For the report: the name of each file, and what it was taken for."""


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
        """Yield every record of the source once, those of the inputs that it keeps included."""
