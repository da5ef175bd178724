"""What is loaded, and what a load or a drop did."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import datetime

import msgspec

from clew.results.base import ListResult, Result, Table
from clew.results.text import counted, joined_by_and

KINDS = {"text": "documents", "network": "a network", "rdf": "RDF", "wiki": "a wiki"}
"""The kinds of source that can be loaded, each with what it holds."""
LEFT_OUT, UNCHANGED = "left out", "unchanged"
"""What a file was read as, if it was not read."""

_MOST_NAMED = 5
_KIND_TITLES = {
    "text": "Documents",
    "network": "Network",
    "rdf": "Ontology or RDF",
    "wiki": "Wiki",
    "attached": "Your Neo4j graph",
}


class SourceSummary(Result, frozen=True):
    name: str
    kind: str
    origin: tuple[str, ...]
    loaded: datetime
    state: str
    nodes: dict[str, int]
    relationships: dict[str, int]
    details: dict[str, object]
    standard_terms: dict[str, int] = msgspec.field(default_factory=dict)
    """How many of the `nodes` of RDF are terms such as owl:Class, which it only uses."""

    @property
    def is_attached(self) -> bool:
        return self.kind == "attached"

    @property
    def is_elsewhere(self) -> bool:
        """Whether its nodes are in another database than the one that clew uses."""
        return self.is_attached and bool(self.origin)

    @property
    def kind_in_words(self) -> str:
        return _KIND_TITLES[self.kind]

    @property
    def contents(self) -> str:
        """What it holds, in the words of those who bring such data."""
        nodes, relationships = Counter(self.nodes), Counter(self.relationships)
        if self.kind == "text":
            terms = counted(nodes["Term"], "person, place or topic", "people, places and topics")
            documents = counted(nodes["Document"], "document")
            return f"{documents} with {counted(nodes['Sentence'], 'sentence')}, naming {terms}"
        if self.kind == "wiki":
            things = _counts(nodes, Article="articles", Category="categories")
            return f"{things}, with {counted(relationships['LINKS_TO'], 'link')}"
        if self.kind == "rdf":
            nodes.subtract(self.standard_terms)
            nodes["other_thing"] = nodes["Resource"]
            things = _counts(
                nodes, Class="classes", Property="properties", other_thing="other things"
            )
            return f"{things}, in {counted(int(str(self.details.get('triples', 0))), 'triple')}"
        types = [f"{count:,} {name}" for name, count in nodes.most_common()]
        things = f"{counted(nodes.total(), 'node')} ({_some(types)})" if types else "no nodes"
        return f"{things}, with {counted(relationships.total(), 'relationship')}"

    @property
    def skipped(self) -> list[str]:
        """Which files could not be read, and why."""
        reasons = self.details.get("skipped")
        return reasons if isinstance(reasons, list) else []


def _counts(nodes: Counter[str], **plurals: str) -> str:
    """Those of the types that it has."""
    found = [
        counted(nodes[type_], type_.lower().replace("_", " "), plural)
        for type_, plural in plurals.items()
        if nodes[type_]
    ]
    return joined_by_and(found) or "nothing"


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


class UnjoinedValue(Result, frozen=True):
    """A name, id or other value that does not pick out one concept of a source."""

    source: str
    value: str
    keys: tuple[str, ...] = ()
    """Of the concepts that have it and were not joined."""

    def __str__(self) -> str:
        return f"{self.value!r} ({_some(self.keys)})" if self.keys else repr(self.value)


class JoinReport(Result, frozen=True):
    """What became of the pairs that a user asked to join, or to take back."""

    joined: int = 0
    already_joined: int = 0
    taken_back: int = 0
    unknown: tuple[UnjoinedValue, ...] = ()
    ambiguous: tuple[UnjoinedValue, ...] = ()
    different: tuple[tuple[str, str], ...] = ()
    """The keys of the pairs that a verdict keeps apart."""

    @property
    def is_shortened(self) -> bool:
        """Whether its text may leave out some of what was not joined."""
        return max(map(len, (self.unknown, self.ambiguous, self.different))) > _MOST_NAMED

    def __str__(self) -> str:
        return "\n".join(self._lines())

    def _lines(self) -> Iterator[str]:
        yield (
            f"{counted(self.joined, 'pair')} joined, {self.already_joined:,} joined before, "
            f"{self.taken_back:,} taken back."
        )
        for title, values in (("Not found in", self.unknown), ("Ambiguous in", self.ambiguous)):
            for source in sorted({value.source for value in values}):
                own = [value for value in values if value.source == source]
                yield f"{title} {source}: {_some(own)}."
        if self.different:
            yield f"Marked as different: {_some([' and '.join(p) for p in self.different])}."


def _some(items: Sequence[object]) -> str:
    named, rest = ", ".join(map(str, items[:_MOST_NAMED])), len(items) - _MOST_NAMED
    return f"{named} and {rest:,} more" if rest > 0 else named


class Alignment(Result, frozen=True):
    """How many `SAME_AS` links alignments and joins have made, and how that changed."""

    shared: tuple[Shared, ...] = ()
    added: int = 0
    removed: int = 0
    join: JoinReport | None = None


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
    """How a file, or a sheet of a workbook, was read."""

    file: str
    read_as: str
    """What it held: "12 documents"."""
    format: str = ""
    columns: dict[str, tuple[str, ...]] = msgspec.field(default_factory=dict)
    """The columns of each role."""
    skipped: tuple[str, ...] = ()
    """What was left out, and why. Of very many, only the first."""
    skipped_count: int = 0
    unreadable: int = 0
    """How many of those were left out because something is wrong with them."""

    @property
    def summary(self) -> str:
        """Such as "CSV: 2 documents; text from article"."""
        roles = (f"{role} from {' + '.join(names)}" for role, names in self.columns.items())
        held = "; ".join(filter(None, (self.read_as, ", ".join(roles))))
        return ": ".join(filter(None, (self.format, held)))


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
    dry_run: bool = False
    """Then nothing was written, and all of this is what the load would do."""
    would_stop: str | None = None
    """In a dry run, why the load would stop before it writes."""

    @property
    def formats(self) -> str:
        """Such as "200 PDF, 40 Word, 2 left out"."""
        counts = Counter(file.format or file.read_as.partition(",")[0] for file in self.files)
        return ", ".join(f"{count:,} {name}" for name, count in counts.most_common())

    @property
    def files_to_check(self) -> list[FileReport]:
        """All, but first those with a fault, then those of which something was left out."""
        return sorted(self.files, key=lambda f: (not f.unreadable, not f.skipped, not f.columns))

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


class AttachedType(Result, frozen=True):
    """The properties that clew chose for the nodes of one type."""

    type: str
    nodes: int
    names: tuple[str, ...]
    """The first of these that a node has is its name."""
    texts: tuple[str, ...]
    key: tuple[str, ...]
    unkeyed: int
    """How many nodes the key does not identify. They can hold no join and no verdict."""

    def __str__(self) -> str:
        parts = [f"name from {' or '.join(self.names)}" if self.names else "no name"]
        parts += [f"text from {', '.join(self.texts)}"] if self.texts else []
        parts.append(f"key from {' + '.join(self.key)}" if self.key else "no key")
        if self.key and self.unkeyed:
            parts[-1] += f", except for {counted(self.unkeyed, 'node')}"
        return f"{self.type}: {'; '.join(parts)}"


class AttachReport(Result, frozen=True):
    source: SourceSummary
    types: tuple[AttachedType, ...]
    weights: dict[str, str]
    """For each relationship type that has weights, their property."""
    alignment: Alignment

    @property
    def choices(self) -> list[str]:
        weights = [f"{type_}: weight from {name}" for type_, name in self.weights.items()]
        return [*map(str, self.types), *(weights or ["No relationship has a weight."])]


class DropReport(Result, frozen=True):
    name: str
    removed: int
    kept: Kept
    was_attached: bool = False
    """Then clew has only forgotten it, and its graph is as it was."""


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
