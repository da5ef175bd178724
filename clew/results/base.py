"""What every result can do."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, ClassVar

import msgspec

from clew.errors import missing_extra
from clew.results.html import render
from clew.results.text import csv_text

if TYPE_CHECKING:
    import pandas

Table = tuple[Sequence[str], Sequence[Sequence[Any]]]
"""Column names and rows."""


class Result(msgspec.Struct, frozen=True):
    def to_json(self) -> str:
        return msgspec.json.encode(self).decode()

    def to_dict(self) -> dict[str, Any]:
        """The same keys and values as the JSON."""
        return msgspec.json.decode(self.to_json(), type=dict[str, Any])


class ListResult(Result, frozen=True):
    """A result that is also a table."""

    template: ClassVar[str] = "table.html"
    """What shows it in a notebook or a report. It gets the result as `answer`."""

    def table(self) -> Table:
        raise NotImplementedError

    def to_csv(self, *, header: bool = True) -> str:
        columns, rows = self.table()
        return csv_text([columns, *rows] if header else rows)

    def to_pandas(self) -> "pandas.DataFrame":
        try:
            import pandas
        except ImportError as error:
            raise missing_extra("A data frame", "pandas", "pandas") from error
        columns, rows = self.table()
        return pandas.DataFrame(list(rows), columns=list(columns))

    def _repr_html_(self) -> str:
        """How a notebook shows it."""
        return render(self.template, answer=self)
