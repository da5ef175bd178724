"""A document in full, and the corrections to a source's terms."""

from collections.abc import Sequence

from clew.results.base import Result
from clew.results.description import WrongHop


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
    """None if no source was named, and not exactly one holds documents."""
    same: Sequence[Sequence[str]]
    different: Sequence[Sequence[str]]
    ignore: Sequence[str]
    wrong: Sequence[WrongHop] = ()
