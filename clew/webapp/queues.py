"""Questions that can take long get only some of the server's threads, so that pages answer."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from clew.api.options import COMMANDS
from clew.errors import BusyError

MAX_RUNNING = 4
MAX_UNFINISHED = 16
"""A request that waits for its turn holds a thread too."""


def queue_names() -> set[str]:
    return {command.queue for command in COMMANDS.values() if command.queue}


class Queue:
    def __init__(self, subject: str) -> None:
        self._subject = subject
        self._unfinished = threading.Semaphore(MAX_UNFINISHED)
        self._running = threading.Semaphore(MAX_RUNNING)

    @contextmanager
    def turn(self) -> Iterator[None]:
        if not self._unfinished.acquire(blocking=False):
            raise BusyError(
                f"{MAX_UNFINISHED} requests for {self._subject} are under way already. "
                "Try again when one ends."
            )
        try:
            with self._running:
                yield
        finally:
            self._unfinished.release()
