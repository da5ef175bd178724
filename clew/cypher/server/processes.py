"""Start, recognise and end the server's processes, and leave none behind if this one is killed.

A process is recognised by an argument that names its folder. So an id that the system has reused,
or that came along with a copied home, is never taken for ours.
"""

import glob
import os
import secrets
import shutil
import subprocess
import sys
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

# From this folder an import finds the same clew as this one, installed or not.
IMPORT_FOLDER = Path(__file__).parents[3]
if sys.platform == "win32":
    DETACHED = subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP
else:
    DETACHED = 0
# On macOS psutil raises the last two for some processes that it may not inspect.
_UNREADABLE = (psutil.Error, OSError, SystemError)

# Process ids alone repeat between containers.
_TOKEN = secrets.token_hex(8)


def jvm_mark(folder: Path) -> str:
    return f"--home-dir={folder}"


def supervisor_mark(folder: Path) -> str:
    return f"--supervise={folder}"


def marked(pid: int, mark: str) -> psutil.Process | None:
    """The process with this id, if it is one of this user's and carries the mark."""
    with suppress(*_UNREADABLE, ValueError, OverflowError):
        process = psutil.Process(pid)
        if mark in process.cmdline() and process.username() == psutil.Process().username():
            return process
    return None


def find(mark: str) -> list[psutil.Process]:
    return [process for pid in psutil.pids() if (process := marked(pid, mark))]


def is_alive(process: psutil.Process) -> bool:
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def tcp_states(process: psutil.Process, port: int) -> set[str]:
    """The states of the process's sockets on a port of its own."""
    with suppress(*_UNREADABLE):
        return {
            connection.status
            for connection in process.net_connections("tcp")
            if connection.laddr[1:] == (port,)
        }
    return set()


def python_command(module: str, *arguments: str) -> list[str]:
    """Calls the module's `main`, when run in `IMPORT_FOLDER`."""
    return [sys.executable, "-c", f"from {module} import main; main()", *arguments]


def spawn(
    command: Sequence[str], folder: Path, log: Path, env: Mapping[str, str] | None = None
) -> psutil.Process:
    """Start a process that outlives the caller, and holds neither its terminal nor its pipes."""
    with log.open("ab") as output:
        child = subprocess.Popen(
            command,
            cwd=folder,
            env=env,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            start_new_session=True,
            creationflags=DETACHED,
        )
    process = psutil.Process(child.pid)
    # Otherwise a long-lived caller would collect a zombie at every stop.
    threading.Thread(target=child.wait, daemon=True).start()
    return process


def end(process: psutil.Process, timeout: float = 120) -> None:
    """Ask a process to end, and kill it after `timeout` seconds."""
    with suppress(psutil.NoSuchProcess):
        for signal, seconds in ((process.terminate, timeout), (process.kill, 30)):
            deadline = time.monotonic() + seconds
            if seconds and is_alive(process):
                signal()
            while is_alive(process) and time.monotonic() < deadline:
                time.sleep(0.02)


def kill_all(mark: str) -> None:
    for process in find(mark):
        end(process, timeout=0)


def child_mark() -> str:
    """The option of a JVM that must not outlive this process."""
    return f"-Dclew.parent={os.getpid()}-{_TOKEN}"


@contextmanager
def if_killed(*folders: Path) -> Iterator[None]:
    """Should this process die within the block, another ends its JVMs and deletes the folders."""
    with subprocess.Popen(
        python_command(__name__, child_mark().removeprefix("-"), *map(str, folders)),
        cwd=IMPORT_FOLDER,
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
        creationflags=DETACHED,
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
        kill_all(f"-{mark}")
        for folder in folders:
            shutil.rmtree(folder, ignore_errors=True)
