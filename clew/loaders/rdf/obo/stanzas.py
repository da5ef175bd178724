"""An OBO file as its header and its stanzas."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import chardet

from clew.reading import FileLog

HEADER, TERM, TYPEDEF, INSTANCE = "", "Term", "Typedef", "Instance"

_HEADING = re.compile(r"\[\s*(\w+)\s*\]\s*(?:!.*)?")

NumberedLine = tuple[int, str]


class Stanza(NamedTuple):
    kind: str
    lines: list[NumberedLine]
    """Without empty lines and comments. Except in the header, the first has the id."""


def read_stanzas(content: bytes, log: FileLog) -> Iterator[Stanza]:
    """The header comes first."""
    for start, (kind, lines) in _divided(map(_decoded, content.splitlines())):
        lines.sort(key=lambda line: not line[1].startswith("id:"))
        if kind not in (HEADER, TERM, TYPEDEF, INSTANCE):
            log.leave_out(f"the [{kind}] at line {start}", "OBO has no stanza of this kind")
        elif kind == HEADER or (lines and lines[0][1].startswith("id:")):
            yield Stanza(kind, lines)
        else:
            log.skip(f"line {start}", f"this [{kind}] has no id")


def _decoded(line: bytes) -> str:
    """Line by line, since older releases have single lines that were pasted in from Windows."""
    if line.isascii():
        return line.decode()
    found = chardet.detect(line, include_encodings=("utf-8", "cp1252"))["encoding"]
    return line.decode(found or "utf-8", "replace")


def _divided(lines: Iterable[str]) -> Iterator[tuple[int, Stanza]]:
    """Each stanza with the number of its first line."""
    start, stanza, has_id = 1, Stanza(HEADER, []), True
    for number, line in enumerate(map(str.strip, lines), 1):
        if line.startswith("id "):
            line = re.sub(r"^id +:", "id:", line)
        if not line or line[0] in "!#":
            continue
        if line[0] == "[" and (heading := _HEADING.fullmatch(line)):
            yield start, stanza
            start, stanza, has_id = number, Stanza(heading[1].capitalize(), []), False
            continue
        if line.startswith("id:"):
            # Its heading is missing or misspelt. What follows is not about the id before it.
            if has_id:
                yield start, stanza
                start, stanza = number, Stanza(stanza.kind or TERM, [])
            has_id = True
        stanza.lines.append((number, line))
    yield start, stanza
