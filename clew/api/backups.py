"""Copying a home's private database to one file, and back."""

import os
import shutil
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from clew.cypher.bulk import is_empty
from clew.cypher.database import Database
from clew.cypher.server import PrivateServer
from clew.cypher.server.processes import scratch_folder
from clew.errors import ClewError, ConflictError, InputError, ServerError, advice
from clew.folders import StrPath, home_folder
from clew.locks import held
from clew.progress import stage


def backup_database(file: StrPath, home: StrPath | None = None) -> Path:
    """Write the whole database, users' additions included. The server stops meanwhile."""
    target = Path(file).expanduser().resolve()
    if target.exists():
        raise ConflictError(f"{target} exists already. Name a new file.")
    if not target.parent.is_dir():
        raise InputError(f"{target.parent} is not a folder.")
    with _server(home) as server:
        if not server.has_store():
            raise InputError(f"There is no database in {home_folder(home)}.")
        with scratch_folder(target.parent, target.name) as scratch, stage("Writing the backup"):
            return server.dump(scratch).replace(target)


def restore_database(file: StrPath, home: StrPath | None = None, *, replace: bool = False) -> None:
    """Make the home hold what a backup holds. A home that holds data needs `replace`."""
    dump, folder = Path(file).expanduser(), home_folder(home)
    if not dump.is_file():
        raise InputError(f"{dump}: there is no such file.")
    with _server(home) as server:
        if not replace and server.has_store():
            with closing(Database.private(server)) as database:
                if not is_empty(database):
                    raise ConflictError(
                        f"{folder} holds data. {advice('{replace} discards them.')}"
                    )
        with scratch_folder(folder, "restore") as scratch, stage("Reading the backup"):
            shutil.copyfile(dump, scratch / "neo4j.dump")
            try:
                data = server.build_store(scratch, ["load", "--from-path=.", "neo4j"])
            except ServerError as error:
                raise InputError(f"{dump} is no whole backup; nothing changed. {error}") from error
            server.adopt_store(data)
        for name in ("indexes", "staging"):
            shutil.rmtree(folder / name, ignore_errors=True)


@contextmanager
def _server(home: StrPath | None) -> Iterator[PrivateServer]:
    """The home's server, once no load is running there."""
    if os.environ.get("NEO4J_URI"):
        raise InputError(
            "NEO4J_URI is set, and only the private server is backed up and restored here. "
            "Use that server's own tools, or unset the variable."
        )
    folder = home_folder(home)
    server = PrivateServer(folder)
    try:
        server.files.create()
        with held(folder / "load.lock", "A load or drop is running in this home."):
            yield server
    except OSError as error:
        raise ClewError(f"Cannot copy the database of {folder}: {error}") from error
