"""Talks to Wikimedia's dump server, or a mirror of it, by Wikimedia's rules for clients."""

import os
from functools import partial
from pathlib import Path
from urllib.parse import urljoin, urlsplit

import requests

from clew.downloading import TIMEOUT, host_of, raise_if_temporary, user_agent, with_retries
from clew.errors import ClewError, InputError
from clew.progress import Advance

WIKIMEDIA = "https://dumps.wikimedia.org"

_CHUNK = 1 << 16
_MAX_LISTING = 32 << 20


class RefusedError(ClewError):
    """The mirror answers, but does not give what was asked for."""


class Mirror:
    """One request at a time, each over a connection of its own."""

    def __init__(self) -> None:
        self._base = (os.environ.get("CLEW_DUMPS") or WIKIMEDIA).strip().rstrip("/")
        address = urlsplit(self._base)
        if address.scheme not in ("http", "https") or not address.hostname:
            raise InputError(f"CLEW_DUMPS must be the address of a mirror, like {WIKIMEDIA}.")
        self.host = host_of(self._base)
        self.folder_name = address.path.rpartition("/")[2]
        self._headers = {"User-Agent": user_agent(_contact()), "Accept-Encoding": "identity"}

    def text(self, path: str) -> str:
        """A listing or a status file; empty if the mirror has none."""

        def read() -> str:
            content = bytearray()
            with self._request("GET", path, may_lack=True) as response:
                for chunk in response.iter_content(_CHUNK) if response.ok else ():
                    content += chunk
                    if len(content) > _MAX_LISTING:
                        raise ClewError(f"{self.host}/{path} is too large to be a list of dumps.")
            return content.decode(errors="replace")

        return with_retries(read, self.host, "CLEW_DUMPS")

    def size(self, path: str) -> int:
        response = with_retries(lambda: self._request("HEAD", path), self.host, "CLEW_DUMPS")
        length = response.headers.get("Content-Length")
        if not (length and length.isdecimal()):
            raise ClewError(f"{self.host} does not tell the size of {path}.")
        return int(length)

    def download(self, path: str, target: Path, size: int, advance: Advance) -> None:
        """Append to `target` until it has `size` bytes."""
        target.touch()
        advance(target.stat().st_size)
        if target.stat().st_size < size:
            append = partial(self._append, path, target, size, advance)
            with_retries(append, self.host, "CLEW_DUMPS", done=lambda: target.stat().st_size)

    def _append(self, path: str, target: Path, size: int, advance: Advance) -> None:
        have = target.stat().st_size
        resume = {"Range": f"bytes={have}-"} if have else {}
        with self._request("GET", path, headers=resume) as response, target.open("ab") as file:
            # A server may ignore the range, and send the file from its start.
            position = have if response.status_code == 206 else 0
            for chunk in response.iter_content(_CHUNK):
                written = file.write(chunk[have - position : size - position])
                have, position = have + written, position + len(chunk)
                advance(written)
                if have == size:
                    return
        raise requests.ConnectionError("the file is shorter than its published size")

    def _request(
        self,
        method: str,
        path: str,
        *,
        headers: dict[str, str] | None = None,
        may_lack: bool = False,
    ) -> requests.Response:
        response = requests.request(
            method,
            urljoin(f"{self._base}/", path),
            headers=self._headers | (headers or {}),
            stream=method == "GET",
            timeout=TIMEOUT,
        )
        status = response.status_code
        if response.ok or (status == 404 and may_lack):
            return response
        response.close()
        raise_if_temporary(response)
        remedy = "CLEW_DUMPS can name another mirror."
        if status == 403 and not _contact():
            remedy = "Wikimedia asks for a way to reach you: set CLEW_CONTACT to an email address."
        raise RefusedError(f"{self.host} answers {status} {response.reason} for {path}. {remedy}")


def _contact() -> str:
    contact = os.environ.get("CLEW_CONTACT", "").strip()
    if not (contact.isascii() and contact.isprintable()):
        raise InputError("CLEW_CONTACT must be an email address or a URL, in ASCII.")
    return contact
