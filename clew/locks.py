"""Waiting for another process."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock

from clew.progress import notice, stage


@contextmanager
def held(path: Path, when_taken: str) -> Iterator[None]:
    """Hold a lock file, with a notice if that means waiting. A thread can take it again."""
    lock = FileLock(path, is_singleton=True)
    try:
        acquired = lock.acquire(timeout=0)
    except TimeoutError:
        notice(f"{when_taken} Waiting for it to end.")
        with stage("Waiting"):
            acquired = lock.acquire()
    with acquired:
        yield
