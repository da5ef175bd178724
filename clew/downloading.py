"""What all downloads share: a user agent, and waiting for a server that fails or asks for it."""

import time
from collections.abc import Callable
from contextlib import suppress
from importlib.metadata import version
from typing import TypeVar
from urllib.parse import urlsplit

import requests
from urllib3.exceptions import InvalidHeader
from urllib3.util import Retry

from clew.errors import ClewError
from clew.progress import notice

TIMEOUT = (15, 60)
"""Seconds to connect, and to wait for more of an answer."""

_PAUSES = (1, 5, 15, 45)
"""Seconds before each new attempt."""
_RETRIES_WHEN_OFFLINE = 2
_PAUSE_WHEN_THROTTLED = 60
_LONGEST_PAUSE = 15 * 60

Answer = TypeVar("Answer")


class UnreachableError(ClewError):
    """The server does not answer, or keeps failing."""


def user_agent(contact: str = "") -> str:
    """In the form that Wikimedia's policy asks for."""
    comment = f" ({contact})" if contact else ""
    return f"clew/{version('clew')}{comment} {requests.utils.default_user_agent()}"


def host_of(url: str) -> str:
    """For messages, so without a password."""
    return urlsplit(url).netloc.rpartition("@")[2]


def raise_if_temporary(response: requests.Response) -> None:
    if response.status_code in (408, 429) or response.status_code >= 500:
        response.raise_for_status()


def with_retries(
    attempt: Callable[[], Answer], host: str, variable: str, done: Callable[[], int] = lambda: 0
) -> Answer:
    """Repeat `attempt` while it raises a `RequestException`, pausing as long as the server asks.

    `done` tells how much has arrived; only failures in a row without progress use up the attempts.
    `variable` is the setting that names another server.
    """
    failures = 0
    while True:
        before = done()
        try:
            return attempt()
        except requests.RequestException as error:
            if done() > before:
                failures = 0
            is_offline = error.response is None and not done()
            retries = _RETRIES_WHEN_OFFLINE if is_offline else len(_PAUSES)
            cause, asked = _cause(error), asked_pause(error)
            if failures >= retries or asked > _LONGEST_PAUSE:
                when = f"in {asked / 60:,.0f} minutes" if asked > _LONGEST_PAUSE else "later"
                raise UnreachableError(
                    f"Cannot download from {host}: {cause}. Try again {when}, or name a "
                    f"mirror in {variable}. What has been downloaded is kept."
                ) from error
            pause = max(_PAUSES[failures], asked)
            failures += 1
            notice(f"{host}: {cause}. Trying again in {pause:.0f} s.")
            time.sleep(pause)


def asked_pause(error: requests.RequestException) -> float:
    if error.response is None:
        return 0
    with suppress(KeyError, InvalidHeader):
        return Retry().parse_retry_after(error.response.headers["Retry-After"])
    return _PAUSE_WHEN_THROTTLED if error.response.status_code == 429 else 0


def _cause(error: requests.RequestException) -> str:
    if error.response is not None:
        return f"it answers {error.response.status_code} {error.response.reason}"
    root: BaseException = error
    while deeper := root.__cause__ or root.__context__:
        root = deeper
    return getattr(root, "strerror", None) or str(root)
