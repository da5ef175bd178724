"""What the commands share: options, opening the graph, reporting errors, printing results."""

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Annotated, TypeVar

import typer

from clew.api.graph import Graph, open_graph
from clew.api.options import Command, command_named
from clew.cli.terminal import TerminalReporter, print_data, print_json, warn
from clew.cli.text import print_result, warn_of_cuts
from clew.errors import ClewError, InputError, naming_options
from clew.progress import reporting_to
from clew.results.base import ListResult, Result

Shown = TypeVar("Shown", bound=Result)

Home = Annotated[
    Path | None,
    typer.Option("--home", help="The folder that holds the database and indexes [CLEW_HOME]."),
]
Debug = Annotated[bool, typer.Option("--debug", help="Show a traceback on failure.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Csv = Annotated[bool, typer.Option("--csv", help="Print CSV.")]


@dataclass
class _Shared:
    """Options that were given before the command's name."""

    home: Path | None = None
    debug: bool = False


SHARED = _Shared()


def flag_of(name: str) -> str:
    return f"-{name}" if len(name) == 1 else f"--{name.replace('_', '-')}"


@contextmanager
def reported(
    as_json: bool = False, debug: bool = False, command: Command | None = None
) -> Iterator[None]:
    """Show progress, and turn a failure into a short message and an exit status."""

    def name_option(keyword: str, example: str) -> str:
        if meant := command_named(keyword):
            return f"`clew {meant.path.replace('/', ' ')}`".replace(" auto`", "`")
        option = command.all_options.get(keyword) if command else None
        return f"{flag_of(option.name if option else keyword)} {example}".rstrip()

    try:
        with reporting_to(TerminalReporter()), naming_options(name_option):
            yield
    except (typer.Exit, typer.Abort, BrokenPipeError):
        raise
    except Exception as error:
        if debug or SHARED.debug:
            raise
        unexpected = f"{type(error).__name__}: {error} (--debug shows the traceback)"
        known = error if isinstance(error, ClewError) else ClewError(unexpected)
        if as_json:
            print_json(json.dumps(known.to_dict(), ensure_ascii=False))
        warn(f"Error: {known}")
        raise typer.Exit(2 if isinstance(known, InputError) else 1) from error


@contextmanager
def opened(
    home: Path | None, as_json: bool = False, debug: bool = False, command: Command | None = None
) -> Iterator[Graph]:
    with reported(as_json, debug, command):
        _import_driver_alone()
        with open_graph(home or SHARED.home) as graph:
            yield graph


def _import_driver_alone() -> None:
    """The driver imports any of these that is installed, which takes longer than most commands.

    It has no setting for that, so they are hidden while it is imported.
    """
    hidden = [name for name in ("pandas", "pyarrow") if name not in sys.modules]
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]
    try:
        import_module("neo4j")
    finally:
        for name in hidden:
            del sys.modules[name]


@dataclass
class Output:
    """Prints results in the format that the user asked for."""

    as_json: bool
    as_csv: bool = False
    _needs_header: bool = True

    def show(self, result: Shown, as_text: Callable[[Shown], None] = print_result) -> None:
        if self.as_json and self.as_csv:
            raise InputError("Choose one of --json and --csv.")
        if self.as_json:
            print_json(result.to_json())
        elif self.as_csv and isinstance(result, ListResult):
            print_data(result.to_csv(header=self._needs_header))
            self._needs_header = False
        else:
            as_text(result)
        if not self.as_json:
            warn_of_cuts(result)
        if getattr(result, "stale", False):
            warn("This answer comes from an index that is older than the database.")
