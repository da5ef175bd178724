"""Chains with all that a reader needs to check them."""

from datetime import datetime
from pathlib import Path
from typing import Any

from clew.errors import InputError
from clew.folders import StrPath
from clew.results.base import Result
from clew.results.chains import ChainAnswer
from clew.results.html import render
from clew.results.sources import SourceSummary


class ChainReport(Result, frozen=True):
    answer: ChainAnswer
    options: dict[str, Any]
    sources: tuple[SourceSummary, ...]
    made: datetime

    def to_html(self) -> str:
        """One page with no script, which loads nothing."""
        return render("report.html", report=self, body=self.answer._repr_html_())

    def save(self, path: StrPath) -> None:
        try:
            Path(path).expanduser().write_text(self.to_html(), encoding="utf-8")
        except OSError as error:
            raise InputError(f"Cannot write {path}: {error.strerror}.") from error

    def _repr_html_(self) -> str:
        return self.answer._repr_html_()
