"""What is loaded, and what a load or a drop did."""

from datetime import datetime

from clew.results.base import ListResult, Result, Table


class SourceSummary(Result, frozen=True):
    name: str
    kind: str
    origin: tuple[str, ...]
    loaded: datetime
    state: str
    nodes: dict[str, int]
    relationships: dict[str, int]
    details: dict[str, object]

    @property
    def skipped(self) -> list[str]:
        """Which files could not be read, and why."""
        reasons = self.details.get("skipped")
        return reasons if isinstance(reasons, list) else []


class SourceList(ListResult, frozen=True):
    sources: tuple[SourceSummary, ...]

    def table(self) -> Table:
        rows = [
            (
                s.name,
                s.kind,
                s.state,
                sum(s.nodes.values()),
                sum(s.relationships.values()),
                s.loaded.isoformat(),
                "; ".join(s.origin),
            )
            for s in self.sources
        ]
        return ("name", "kind", "state", "nodes", "relationships", "loaded", "origin"), rows


class Kept(Result, frozen=True):
    """What left its source but stays in the database, because a user attached something to it."""

    keys: tuple[str, ...]
    relationships: int


class Shared(Result, frozen=True):
    sources: tuple[str, str]
    concepts: int


class Alignment(Result, frozen=True):
    """How many `SAME_AS` links clew has made between sources, and how that changed."""

    shared: tuple[Shared, ...] = ()
    added: int = 0
    removed: int = 0


class Changes(Result, frozen=True):
    added: int = 0
    changed: int = 0
    removed: int = 0

    def __add__(self, other: "Changes") -> "Changes":
        return Changes(
            self.added + other.added, self.changed + other.changed, self.removed + other.removed
        )

    def __str__(self) -> str:
        return f"{self.added:,} added, {self.changed:,} changed, {self.removed:,} removed"


class Clash(Result, frozen=True):
    """A property to which both a user and the input gave a value. Both values are stored."""

    key: str
    """The node's, or that of the node from which the relationship starts."""
    relationship: str | None
    property: str
    user_value: str
    input_value: str
    other_property: str
    """Holds whichever of the two values `property` does not."""
    keeps_user_value: bool

    def __str__(self) -> str:
        where = f"a {self.relationship} of {self.key}" if self.relationship else self.key
        if self.keeps_user_value:
            outcome = f"keeps your value {self.user_value}. The input's {self.input_value} is"
        else:
            outcome = f"takes the input's new value {self.input_value}. Your {self.user_value} is"
        return f"{self.property} on {where} {outcome} in {self.other_property}."


class FileReport(Result, frozen=True):
    file: str
    read_as: str


class LoadReport(Result, frozen=True):
    source: SourceSummary
    added: int
    changed: int
    removed: int
    """These three count nodes."""
    kept: Kept
    alignment: Alignment
    relationships: Changes = Changes()
    values: Changes = Changes()
    clashes: tuple[Clash, ...] = ()
    files: tuple[FileReport, ...] = ()

    @property
    def nodes(self) -> Changes:
        return Changes(self.added, self.changed, self.removed)

    def after(self, earlier: "LoadReport") -> "LoadReport":
        """One report for two loads of a source."""
        nodes = earlier.nodes + self.nodes
        return LoadReport(
            self.source,
            nodes.added,
            nodes.changed,
            nodes.removed,
            Kept(
                earlier.kept.keys + self.kept.keys,
                earlier.kept.relationships + self.kept.relationships,
            ),
            self.alignment,
            earlier.relationships + self.relationships,
            earlier.values + self.values,
            earlier.clashes + self.clashes,
            earlier.files + self.files,
        )


class DropReport(Result, frozen=True):
    name: str
    removed: int
    kept: Kept


class DatabaseStatus(Result, frozen=True):
    """`uri`, `username` and `password` are None until the first start."""

    running: bool
    home: str
    version: str
    uri: str | None
    username: str | None
    password: str | None
    pid: int | None
    logs: str
