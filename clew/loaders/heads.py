"""The start of a file, which is enough to tell what kind of file it is."""

import bz2
import codecs
import gzip
import lzma
import re
import zlib
from pathlib import Path
from typing import Any

HEAD_BYTES = 1 << 16

_UNPACKERS: dict[bytes, Any] = {b"BZh": bz2, b"\x1f\x8b": gzip, b"\xfd7zXZ\x00": lzma}
_XML_ROOT = re.compile(
    r"(?:\s++|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^\[>]*+(?:\[.*?\]\s*)?>)*+<([\w.:-]++)([^>]*)",
    re.DOTALL,
)


def read_head(path: Path) -> str:
    """The start of the unpacked text, or "" if there is none. A pipe is left unread."""
    try:
        if not path.is_file():
            return ""
        with path.open("rb") as file:
            start = file.peek()
            packer = next((p for magic, p in _UNPACKERS.items() if start.startswith(magic)), None)
            return decode_head((packer.open(file) if packer else file).read(HEAD_BYTES))
    except (OSError, EOFError, ValueError, zlib.error, lzma.LZMAError):
        return ""


def is_utf16(start: bytes) -> bool:
    return start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))


def decode_head(start: bytes) -> str:
    return start.decode("utf-16" if is_utf16(start) else "utf-8-sig", "replace")


def xml_root(head: str) -> tuple[str, str]:
    """The first element's name and the text of its attributes. Both are empty if it is no XML."""
    root = _XML_ROOT.match(head)
    return (root[1], root[2]) if root else ("", "")
