"""The `clew` command. Nothing imported here may import the driver, numpy or numba."""

import atexit
import gc
import io
import sys
from typing import Annotated

import typer

from clew.cli import db, demo, runners, serve
from clew.cli.commands import add_commands
from clew.cli.common import SHARED, Debug, Home

app = typer.Typer(
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    add_completion=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command()(demo.demo)
add_commands(app, runners.RUNNERS)
app.command()(serve.serve)
app.command()(serve.mcp)
app.add_typer(db.app, name="db")


def _show_version(wanted: bool) -> None:
    if wanted:
        # It is slow to import, and nothing else here needs it.
        from importlib.metadata import version

        print(f"clew {version('clew')}")
        raise typer.Exit


@app.callback()
def _before_any_command(
    home: Home = None,
    debug: Debug = False,
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """How are these things connected? Ranked concept chains with evidence, on Neo4j.

    Start with `clew demo`.
    """
    SHARED.home, SHARED.debug = home, debug


def main() -> None:
    # Searching the imported libraries for garbage would slow every start, and again every exit.
    gc.freeze()
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    for stream in (sys.stdout, sys.stderr):
        # A pipe on Windows would otherwise use a code page that lacks most names' letters.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    # Windows has no shell to expand *.ttl, but a topic or a $parameter must arrive as typed.
    app(prog_name="clew", windows_expand_args=sys.argv[1:2] == ["load"])
