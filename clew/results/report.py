"""A report: questions and their answers in one file, with all that a reader needs to check them."""

from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from clew.errors import InputError
from clew.folders import StrPath
from clew.results.base import Result
from clew.results.chains import ChainAnswer
from clew.results.discovery import Discoveries, Links
from clew.results.html import render
from clew.results.sources import SourceSummary
from clew.results.trails import Trail

ReportedAnswer = ChainAnswer | Trail | Links | Discoveries


class ReportSection(Result, frozen=True):
    heading: str
    answer: ReportedAnswer | None
    options: dict[str, Any]
    """By keyword, with the defaults."""
    settings: dict[str, str]
    """The options as a reader is told them."""
    failure: str | None = None
    """Why there is no answer, where there is none."""

    @property
    def finding(self) -> str:
        """The answer in a few words."""
        return "Not answered" if self.answer is None else self.answer.finding


class CitedWork(NamedTuple):
    citation: str
    url: str | None
    source: str


class References:
    """Numbered as they are first cited."""

    def __init__(self) -> None:
        self.numbers: dict[CitedWork, int] = {}

    def number(self, citation: str, url: str | None, source: str) -> int:
        return self.numbers.setdefault(CitedWork(citation, url, source), len(self.numbers) + 1)


class Report(Result, frozen=True):
    title: str
    sections: tuple[ReportSection, ...]
    sources: tuple[SourceSummary, ...]
    made: datetime

    @property
    def answer(self) -> ReportedAnswer | None:
        """That of the first question."""
        return self.sections[0].answer

    @property
    def options(self) -> dict[str, Any]:
        """Those of the first question."""
        return self.sections[0].options

    @property
    def has_strengths(self) -> bool:
        return any(isinstance(s.answer, ChainAnswer) and s.answer.strength for s in self.sections)

    def to_html(self) -> str:
        """One page with no script, which loads nothing."""
        return render("report.html", report=self, references=References())

    def save(self, path: StrPath) -> None:
        try:
            Path(path).expanduser().write_text(self.to_html(), encoding="utf-8")
        except OSError as error:
            raise InputError(f"Cannot write {path}: {error.strerror}.") from error

    def _repr_html_(self) -> str:
        return render("sections.html", report=self, references=References())
