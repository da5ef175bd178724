"""`clew db`: the home's private Neo4j."""

from pathlib import Path
from typing import Annotated

import typer

from clew import api
from clew.cli.common import SHARED, Debug, Home, Json, Output, reported
from clew.cli.terminal import say
from clew.results.sources import DatabaseStatus

app = typer.Typer(help="Start, stop, inspect or back up the private Neo4j.", no_args_is_help=True)


@app.command()
def start(home: Home = None, as_json: Json = False, debug: Debug = False) -> None:
    """Start the private Neo4j, for other Cypher tools. clew's commands start it by themselves."""
    with reported(as_json, debug):
        Output(as_json).show(api.database.start_database(home or SHARED.home), _print_status)


@app.command()
def stop(home: Home = None, as_json: Json = False, debug: Debug = False) -> None:
    """Stop the private Neo4j. Its data stay."""
    with reported(as_json, debug):
        Output(as_json).show(api.database.stop_database(home or SHARED.home), _print_state)


@app.command()
def status(home: Home = None, as_json: Json = False, debug: Debug = False) -> None:
    """Show whether the private Neo4j runs, with its address and password."""
    with reported(as_json, debug):
        Output(as_json).show(api.database.database_status(home or SHARED.home), _print_status)


@app.command()
def backup(
    file: Annotated[Path, typer.Argument(help="A new file.")],
    home: Home = None,
    debug: Debug = False,
) -> None:
    """Copy the private database to one file."""
    with reported(debug=debug):
        say(f"Wrote {api.backups.backup_database(file, home or SHARED.home)}.")


@app.command()
def restore(
    file: Annotated[Path, typer.Argument(help="A file that `clew db backup` wrote.")],
    replace: Annotated[
        bool, typer.Option("--replace", help="Discard what the home holds.")
    ] = False,
    home: Home = None,
    debug: Debug = False,
) -> None:
    """Put a backup in place of the private database."""
    with reported(debug=debug):
        api.backups.restore_database(file, home or SHARED.home, replace=replace)
        say(f"Restored {file}.")


def _print_state(status: DatabaseStatus) -> None:
    state = f"running (process {status.pid})" if status.running else "stopped"
    say(f"Neo4j {status.version} is ", (state, "bold"), ".")


def _print_status(status: DatabaseStatus) -> None:
    _print_state(status)
    for name in ("home", "uri", "username", "password", "logs"):
        if value := getattr(status, name):
            say((f"{name:<10}", "dim"), value, indent=2)
    if not status.running:
        say("It starts with the next question, or with: clew db start")
