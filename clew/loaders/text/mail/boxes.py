"""The messages of a mailbox, each as its bytes."""

import codecs
import mailbox
import re
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from pathlib import Path

from clew.loaders.files import open_input

LARGEST_MESSAGE = 200 << 20

_SEPARATOR = re.compile(
    rb"""From\ (?:
        .{0,300} \ (?:Mon|Tue|Wed|Thu|Fri|Sat|Sun),?\ .{0,20} \ \d?\d:\d\d .{0,60}
        \n >?[!-9;-~]{1,80}
      | \S{0,300} \ ?\r?\n (?i:date|subject)
      | .{0,300} \n (?i:from|received|return-path|delivered-to|m[\w-]+-(?:id|version)|x-[\w-]+)
    ):""",
    re.VERBOSE,
)
"""A line with the sender and the date, and a header. Without the date, the header must be usual."""
_ESCAPED = re.compile(rb"\n>(?=>*From )")
_MMDF = "\1\1\1\1"
_BABYL = "BABYL OPTIONS:"


def box_format(start: str) -> str | None:
    if start.startswith(_MMDF):
        return "MMDF"
    if start.startswith(_BABYL):
        return "Babyl"
    return "mbox" if _SEPARATOR.match(start.lstrip().encode()) else None


def messages_in(path: Path, format_: str) -> Iterator[bytes]:
    if format_ == "mbox":
        yield from map(_unescaped, _mbox_messages(path))
        return
    with closing(getattr(mailbox, format_)(path, create=False)) as box:
        for key in box.iterkeys():
            yield _unescaped(box.get_bytes(key)) if format_ == "MMDF" else box.get_bytes(key)


def _mbox_messages(path: Path) -> Iterator[bytes]:
    """The standard library reads no packed file, and cuts a message at "From here on"."""
    message = bytearray()
    with open_input(path) as file:
        previous = file.readline(LARGEST_MESSAGE).removeprefix(codecs.BOM_UTF8)
        for line in iter(partial(file.readline, LARGEST_MESSAGE), b""):
            if previous.startswith(b"From ") and _SEPARATOR.match(previous + line):
                if message.strip():
                    yield bytes(message)
                message.clear()
            elif len(message) <= LARGEST_MESSAGE:
                message += previous
            previous = line
    yield bytes(message + previous)


def _unescaped(message: bytes) -> bytes:
    return _ESCAPED.sub(b"\n", message)
