"""The text of a file, in whatever encoding it was saved."""

import io
import re
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import chain
from pathlib import Path

import chardet

from clew.errors import InputError
from clew.loaders.files import ChunkReader, open_input
from clew.progress import notice

_SAMPLE_BYTES = 1 << 20
_COLOUR = r"\x1b\[[0-?]*[ -/]*[@-~]|\x1b\(B"
_ESCAPE_SEQUENCE = rf"{_COLOUR}|\x1b\][^\x07\x1b\n]*(\x07|\x1b\\)|\x1b[ -/]*[0-~]"
"""Those of ECMA-48: colours and cursor moves, window titles and links, and the short ones."""
_CONTROLS = bytes([*range(1, 9), *range(14, 32)])
_ASCII_TEXT = bytes([*range(9, 14), *range(32, 128)])
_MOST_CONTROLS = 0.1


def read_text(path: Path) -> str:
    """Without a terminal's colour codes."""
    with _opened(path) as text:
        return re.sub(_COLOUR, "", text.read().removeprefix("\ufeff"))


def read_lines(path: Path) -> Generator[str, None, None]:
    """`read_text` line by line, each with its end."""
    with _opened(path) as text:
        for line in chain([text.readline().removeprefix("\ufeff")], text):
            yield re.sub(_COLOUR, "", line) if "\x1b" in line else line


@contextmanager
def _opened(path: Path) -> Iterator[io.TextIOWrapper]:
    """Its first megabyte decides the encoding."""
    with open_input(path) as file:
        start = file.read(_SAMPLE_BYTES)
        if b"\0" not in start:
            start += file.readline(_SAMPLE_BYTES)
        encoding = _encoding(path, start)
        chunks = chain([start], iter(partial(file.read, _SAMPLE_BYTES), b""))
        try:
            yield io.TextIOWrapper(io.BufferedReader(ChunkReader(chunks)), encoding, newline="")
        except UnicodeDecodeError as error:
            near = error.object[max(0, error.start - 30) : error.end + 30]
            raise InputError(
                f"{path} begins as {encoding} but goes on in another encoding, at "
                f"{near.decode(encoding, 'replace')!r}. Save it as UTF-8."
            ) from error


def without_escapes(text: str) -> str:
    return re.sub(_ESCAPE_SEQUENCE, "", text)


def _encoding(path: Path, start: bytes) -> str:
    sample = _without_controls(start)
    if not sample.translate(None, _ASCII_TEXT):  # chardet takes longer than a short file does.
        return "utf-8"
    # A page that declares ISO-8859-1 means cp1252, as it does to browsers.
    found = chardet.detect(sample, max_bytes=len(sample), prefer_superset=True)["encoding"]
    if found is None:
        raise InputError(f"{path} is not a text file. Save it as CSV or plain text.")
    if not found.lower().startswith("utf"):
        notice(f"{path} is read as {found}. If letters look wrong, save it as UTF-8.")
    return found


def _without_controls(start: bytes) -> bytes:
    """chardet calls a file binary if one byte in a hundred is a control character, as in a log."""
    if b"\0" in start or b"\x1b$" in start:  # They are part of UTF-16 and of ISO 2022.
        return start
    plain = re.sub(_ESCAPE_SEQUENCE.encode(), b"", start)
    printed = plain.translate(None, _CONTROLS)
    # Packed data has as few control characters, but is never UTF-8.
    is_text = "\ufffd" not in printed.decode(errors="replace")[:-1]
    are_few = len(plain) - len(printed) <= _MOST_CONTROLS * len(plain)
    return printed if is_text and are_few else plain
