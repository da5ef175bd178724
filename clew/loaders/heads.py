"""The start of a file, which is enough to tell what kind of file it is."""

import codecs
import lzma
import re
import zlib
from pathlib import Path

from clew.loaders.files import unpacking

HEAD_BYTES = 1 << 16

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
            return decode_unicode(unpacking(file).read(HEAD_BYTES))
    except (OSError, EOFError, ValueError, zlib.error, lzma.LZMAError):
        return ""


def is_utf16(start: bytes) -> bool:
    return start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))


def decode_unicode(data: bytes) -> str:
    """UTF-16 if its mark says so, else UTF-8."""
    return data.decode("utf-16" if is_utf16(data) else "utf-8-sig", "replace")


def xml_root(head: str) -> tuple[str, str]:
    """The first element's name and the text of its attributes. Both are empty if it is no XML."""
    root = _XML_ROOT.match(head)
    return (root[1], root[2]) if root else ("", "")
