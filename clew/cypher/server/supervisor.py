"""The small process that stops the JVM once nobody needs it, which Neo4j cannot do itself."""

import signal
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil

from clew.cypher.server import processes
from clew.cypher.server.files import Files


def launch(files: Files, jvm: psutil.Process, port: int, idle_seconds: float) -> psutil.Process:
    mark = processes.supervisor_mark(files.folder)
    command = processes.python_command(__name__, mark, str(jvm.pid), str(port), str(idle_seconds))
    return processes.spawn(command, processes.IMPORT_FOLDER, files.log)


def supervise(files: Files, jvm: psutil.Process, port: int, idle_seconds: float) -> None:
    while processes.is_alive(jvm):
        if not files.conf.exists():
            # The home is deleted. An orderly stop would write parts of it again.
            processes.end(jvm, timeout=0)
            return
        # Either the lock is taken, or the home is just being deleted: look again later.
        with suppress(TimeoutError, FileNotFoundError):
            if psutil.CONN_ESTABLISHED in processes.tcp_states(jvm, port):
                files.last_use.touch()
            else:
                stop_if_idle(files, jvm, idle_seconds)
        # Listing sockets costs tens of milliseconds, so look seldom.
        time.sleep(min(10, max(idle_seconds / 4, 0.1)))


def stop_if_idle(files: Files, jvm: psutil.Process, idle_seconds: float) -> None:
    """Under the lock a new client either puts the stop off, or waits for it and starts anew."""
    if _is_idle(files, idle_seconds):
        with files.lock().acquire(blocking=False):
            if _is_idle(files, idle_seconds):
                files.pids.unlink(missing_ok=True)
                processes.end(jvm)


def _is_idle(files: Files, idle_seconds: float) -> bool:
    return time.time() - files.last_use.stat().st_mtime > idle_seconds


def main() -> None:
    mark, pid, port, idle_seconds = sys.argv[1:]
    folder = Path(mark.partition("=")[2])
    if jvm := processes.marked(int(pid), processes.jvm_mark(folder)):
        signal.signal(signal.SIGTERM, lambda *_: processes.end(jvm))
        supervise(Files(folder), jvm, int(port), float(idle_seconds))
