"""Leave no Java child and no temporary folder behind, even if this process is killed."""

import glob
import os
import secrets
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from clew.cypher.server import processes

# Process ids alone repeat between containers.
_TOKEN = secrets.token_hex(8)


def child_mark() -> str:
    """The option of a JVM that must not outlive this process."""
    return f"-Dclew.parent={os.getpid()}-{_TOKEN}"


@contextmanager
def if_killed(*folders: Path) -> Iterator[None]:
    """Should this process die within the block, another ends its JVMs and deletes the folders."""
    with subprocess.Popen(
        processes.python_command(__name__, child_mark().removeprefix("-"), *map(str, folders)),
        cwd=processes.IMPORT_FOLDER,
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
        creationflags=processes.DETACHED,
    ) as cleaner:
        try:
            yield
        finally:
            # Not a kill: in a Windows virtual environment that would only reach a launcher.
            cleaner.communicate(b"done")


@contextmanager
def scratch_folder(parent: Path, name: str) -> Iterator[Path]:
    """A temporary folder. Earlier ones of this name, which a power cut may leave, are deleted."""
    for earlier in parent.glob(f"{glob.escape(name)}.clew-*.partial"):
        shutil.rmtree(earlier, ignore_errors=True)
    folder = parent / f"{name}.clew-{secrets.token_hex(4)}.partial"
    with if_killed(folder):
        folder.mkdir(mode=0o700)
        try:
            yield folder
        finally:
            shutil.rmtree(folder, ignore_errors=True)


def main() -> None:
    """The system closes the pipe of a process that dies, so no input means that it was killed."""
    # The mark comes without its dash, or this process would carry it too.
    mark, *folders = sys.argv[1:]
    if not sys.stdin.buffer.read(1):
        processes.kill_all(f"-{mark}")
        for folder in folders:
            shutil.rmtree(folder, ignore_errors=True)
