"""A document in full, the corrections to a source's terms, and those that clew suggests."""

from collections.abc import Sequence

from clew.results.base import ListResult, Result, Table
from clew.results.concepts import Concept
from clew.results.description import WrongHop
from clew.results.hops import Evidence


class DocumentSentence(Result, frozen=True):
    key: str
    text: str
    page: int | None
    paragraph: int


class DocumentText(Result, frozen=True, kw_only=True):
    key: str
    source: str
    title: str
    id: str | None = None
    date: str | None = None
    url: str | None = None
    file: str | None = None
    columns: dict[str, str]
    sentences: tuple[DocumentSentence, ...]


class CorrectionReport(Result, frozen=True):
    source: str | None
    """None if no source was named, and the report is not about one source of documents."""
    same: Sequence[Sequence[str]]
    different: Sequence[Sequence[str]]
    ignore: Sequence[str]
    wrong: Sequence[WrongHop] = ()


class Bearer(Result, frozen=True):
    """One of two terms that may be the same."""

    concept: Concept
    name: str
    """What means this term alone in a correction."""
    sentences: int
    evidence: Evidence


class Suggestion(Result, frozen=True):
    source: str
    reason: str
    sides: tuple[Bearer, Bearer]

    @property
    def names(self) -> list[str]:
        """For `correct`, as `same` or as `different`."""
        return [side.name for side in self.sides]


class Suggestions(ListResult, frozen=True, kw_only=True):
    suggestions: tuple[Suggestion, ...]
    """The most consequential first."""
    total: int
    stale: bool = False

    def table(self) -> Table:
        columns = "source a b reason a_sentences b_sentences a_evidence b_evidence"
        rows = [
            (
                found.source,
                *found.names,
                found.reason,
                *(side.sentences for side in found.sides),
                *(side.evidence.text for side in found.sides),
            )
            for found in self.suggestions
        ]
        return columns.split(), rows
