"""What is in each source: its main concepts, groups and brokers, and questions worth asking."""

from collections.abc import Iterator

from clew.results.base import ListResult, Result, Table
from clew.results.concepts import Concept
from clew.results.text import counted

MOST_LISTED = 50

_TITLES = {
    "Person": "People",
    "Organisation": "Organisations",
    "Place": "Places",
    "Name": "Names",
    "Phrase": "Topics",
    "Article": "Articles",
    "Class": "Classes",
    "Vertex": "Vertices",
}


def heading_of_type(name: str) -> str:
    return _TITLES.get(name, name)


class MainConcept(Concept, frozen=True):
    neighbours: int


class MainConcepts(Result, frozen=True):
    type: str
    concepts: tuple[MainConcept, ...]
    total: int
    """How many the source has of this type."""

    @property
    def title(self) -> str:
        return heading_of_type(self.type)


class ConceptGroup(Result, frozen=True):
    """Concepts that are tied more closely to each other than to the rest."""

    number: int
    name: str
    """Its first few members."""
    size: int
    members: tuple[Concept, ...]
    """The leading ones."""


class Broker(Concept, frozen=True):
    groups: tuple[int, int]
    """The numbers of the groups that it joins."""
    joins: tuple[str, str]
    """Their leading members, other than the broker itself."""

    @property
    def groups_in_words(self) -> str:
        named = zip(self.groups, self.joins, strict=True)
        return " and ".join(f"group {number} ({name})" for number, name in named)


class SuggestedQuestion(Result, frozen=True):
    command: str
    """chains or between."""
    text: str
    topics: tuple[str, str]
    """Names, or keys where a name could mean another concept."""
    sources: tuple[str, ...]
    """The source to ask, if there are several."""


class SourceOverview(Result, frozen=True, kw_only=True):
    source: str
    concepts: int
    considered: int | None
    """If the source is too large, how many of its best connected concepts were looked at."""
    main: tuple[MainConcepts, ...]
    groups: tuple[ConceptGroup, ...]
    brokers: tuple[Broker, ...]
    questions: tuple[SuggestedQuestion, ...]

    @property
    def summary(self) -> str:
        size = counted(self.concepts, "concept")
        if self.considered:
            return f"{size}, of which the best connected {self.considered:,} were looked at"
        return size if self.groups or not self.concepts else f"{size}, with no hop between them"

    def rows(self) -> Iterator[tuple[str, str, str, str | None, str]]:
        """Section, heading, name, key and detail."""
        for main in self.main:
            for c in main.concepts:
                yield "main", main.type, c.name, c.key, counted(c.neighbours, "neighbour")
        for group in self.groups:
            for member in group.members:
                size = counted(group.size, "concept")
                yield "group", str(group.number), member.name, member.key, size
        for broker in self.brokers:
            heading = " and ".join(map(str, broker.groups))
            yield "broker", heading, broker.name, broker.key, " | ".join(broker.joins)
        for question in self.questions:
            yield "question", question.command, question.text, None, " | ".join(question.topics)


class Overview(ListResult, frozen=True, kw_only=True):
    template = "overview.html"

    sources: tuple[SourceOverview, ...]
    stale: bool = False

    def table(self) -> Table:
        rows = [(each.source, *row) for each in self.sources for row in each.rows()]
        return ("source", "section", "heading", "name", "key", "detail"), rows
