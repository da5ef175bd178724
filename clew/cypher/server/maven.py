"""Download files from a Maven repository."""

import os
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor, as_completed
from functools import partial
from pathlib import Path

import requests
from jgo.constants import MAVEN_CENTRAL_URL

from clew import downloading
from clew.errors import ServerError

CONNECTIONS = 4
ADVICE = "CLEW_JARS can name a Maven mirror, or a folder that holds Neo4j's jars."

Keep = Callable[[str, bytes], None]


def fetch(paths: Iterable[str], keep: Keep) -> None:
    """From the repository or the folder that CLEW_JARS names, or else from the default one."""
    source = os.environ.get("CLEW_JARS") or MAVEN_CENTRAL_URL
    if "://" in source:
        download(source, paths, keep)
        return
    for path in paths:
        file = Path(source).expanduser() / Path(path).name
        try:
            content = file.read_bytes()
        except OSError as error:
            raise ServerError(f"Cannot read {file}: {error.strerror}. {ADVICE}") from error
        keep(path, content)


def download(repository: str, paths: Iterable[str], keep: Keep) -> None:
    """Call `keep` with each path and its content, in this thread."""
    arrived: set[str] = set()
    attempt = partial(_until_a_failure, repository, list(paths), arrived, keep)
    host = downloading.host_of(repository)
    try:
        downloading.with_retries(attempt, host, "CLEW_JARS", lambda: len(arrived))
    except downloading.UnreachableError as error:
        raise ServerError(f"Neo4j was not fetched. {error}") from error


def _until_a_failure(repository: str, paths: list[str], arrived: set[str], keep: Keep) -> None:
    """One failure holds back all connections, since a pause is asked of the whole client."""
    stopped = threading.Event()
    failures: list[requests.RequestException] = []

    def get(path: str) -> bytes | None:
        try:
            return None if stopped.is_set() else _get(session, repository, path)
        except requests.RequestException as error:
            stopped.set()
            failures.append(error)
            return None

    with requests.Session() as session, ThreadPoolExecutor(CONNECTIONS) as pool:
        session.headers["User-Agent"] = downloading.user_agent()
        try:
            jobs = {pool.submit(get, path): path for path in paths if path not in arrived}
            for job in as_completed(jobs):
                path, content = jobs.pop(job), job.result()
                if content is not None:
                    keep(path, content)
                    arrived.add(path)
        finally:
            stopped.set()
    if failures:
        raise max(failures, key=downloading.asked_pause)


def _get(session: requests.Session, repository: str, path: str) -> bytes:
    response = session.get(f"{repository.rstrip('/')}/{path}", timeout=downloading.TIMEOUT)
    downloading.raise_if_temporary(response)
    if not response.ok:
        raise ServerError(
            f"{downloading.host_of(repository)} answers {response.status_code} {response.reason} "
            f"for {path}. {ADVICE}"
        )
    return response.content
