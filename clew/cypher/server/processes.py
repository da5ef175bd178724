"""Start, recognise and end the server's processes.

A process is recognised by an argument that names its folder. So an id that the system has reused,
or that came along with a copied home, is never taken for ours.
"""

import subprocess
import sys
import threading
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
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
