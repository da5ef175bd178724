"""Text for people: results on standard output, progress and notices on standard error."""

import json
import os
import re
import shlex
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from typing import TYPE_CHECKING, Any

from clew.progress import Advance, Reporter

if TYPE_CHECKING:
    from rich.console import Console
    from rich.progress import Progress

# Loaded text must not be able to move the cursor or retitle the window.
_CONTROLS = {code: "\ufffd" for code in (*range(32), *range(127, 160)) if code not in (9, 10)}
# JSON has escaped the lower ones already.
_JSON_CONTROLS = {code: f"\\u{code:04x}" for code in range(127, 160)}

Span = str | tuple[str, str]
"""Text, or text and a rich style."""


def printable(text: str) -> str:
    return text.replace("\r\n", "\n").translate(_CONTROLS)


def shell_line(words: Sequence[str]) -> str:
    """A command to paste, in which each word stays one word of plain text."""
    return printable(" ".join(map(_for_windows if os.name == "nt" else shlex.quote, words)))


def _for_windows(word: str) -> str:
    """No quoting keeps both cmd and PowerShell from expanding some characters, so those go."""
    is_plain = re.fullmatch(r"[\w.:/\\-]+", word)
    return word if is_plain else '"{}"'.format(re.sub(r'["“”„$%`]', "?", word))


@cache
def _console(*, errors: bool) -> "Console":
    from rich.console import Console

    return Console(stderr=errors, markup=False, emoji=False, highlight=False)


def warn(message: str) -> None:
    print(printable(message), file=sys.stderr, flush=True)


def print_data(text: str) -> None:
    """Print CSV or another file's text: exact in a pipe, and without controls on a terminal."""
    print(printable(text) if sys.stdout.isatty() else text, end="", flush=True)


def print_json(text: str) -> None:
    print(text.translate(_JSON_CONTROLS) if sys.stdout.isatty() else text, flush=True)


def say(*spans: Span, indent: int = 0) -> None:
    """Print a line: styled and wrapped on a terminal, plain and unwrapped in a pipe."""
    styled = [(span, "") if isinstance(span, str) else span for span in spans]
    if not sys.stdout.isatty():
        text = "".join(printable(text) for text, _ in styled)
        print(" " * indent + text.replace("\n", "\n" + " " * indent))
        return
    from rich.padding import Padding
    from rich.text import Text

    line = Text.assemble(*((printable(text), style) for text, style in styled))
    _console(errors=False).print(Padding.indent(line, indent), soft_wrap=False)


def print_table(columns: Sequence[str], rows: Sequence[Sequence[Any]], widest: int = 60) -> None:
    from rich.cells import cell_len

    cells = [[printable(_cell(value)) for value in row] for row in [columns, *rows]]
    widths = [min(max(map(cell_len, column)), widest) for column in zip(*cells, strict=True)]
    for number, row in enumerate(cells):
        padded = (cell + " " * (w - cell_len(cell)) for cell, w in zip(row, widths, strict=True))
        say(("  ".join(padded).rstrip(), "" if number else "bold"))


def _cell(value: Any) -> str:
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    return text.replace("\n", " ")


class TerminalReporter(Reporter):
    def __init__(self) -> None:
        self._bars: Progress | None = None

    def notice(self, message: str) -> None:
        warn(message)

    def skipped(self, message: str) -> None:
        if not sys.stdout.isatty():  # Otherwise the report follows on the same screen.
            warn(message)

    @contextmanager
    def stage(self, title: str, total: int | None) -> Iterator[Advance]:
        if not sys.stderr.isatty():
            if total != 0:
                warn(f"{title}…")
            yield lambda amount: None
            return
        bars = self._bars = self._bars or _progress_bars()
        task = bars.add_task(printable(title), total=total)
        bars.start()
        try:
            yield lambda amount: bars.advance(task, amount)
        finally:
            bars.remove_task(task)
            if not bars.tasks:
                bars.stop()


def _progress_bars() -> "Progress":
    from rich import progress

    return progress.Progress(
        progress.SpinnerColumn(),
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeRemainingColumn(),
        console=_console(errors=True),
        transient=True,
        redirect_stdout=False,
    )
