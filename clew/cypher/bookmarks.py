"""What two tokens of `Database.bookmark` tell about the writes between them."""

import base64
import re

_BOOKMARK = re.compile(
    rb"\x91\xcc\x10(.{16})([\x00-\x7f]|\xc9.{2}|\xca.{4}|\xcb.{8})\x90", re.DOTALL
)
"""In PackStream: one database's id, and the number of its last transaction."""


def transactions_between(bookmark: str, later: str) -> int | None:
    """How many were committed from one to the other. None if the bookmarks do not tell.

    Only a bookmark holds that number on a single server, and its layout is not documented. So any
    layout but that of Neo4j 5.26 counts as unknown.
    """
    encoded = [re.fullmatch(r"(?:.*\|)?FB:([\w+/]+=*)", each) for each in (bookmark, later)]
    first, second = (each and _BOOKMARK.fullmatch(base64.b64decode(each[1])) for each in encoded)
    if not (first and second and same_history(bookmark, later)) or first[1] != second[1]:
        return None
    start, end = (int.from_bytes(number[1:] or number) for number in (first[2], second[2]))
    return end - start


def same_history(bookmark: str, other: str) -> bool:
    """False if the store may have been replaced between the two."""
    return bookmark.rpartition("|")[0] == other.rpartition("|")[0]
