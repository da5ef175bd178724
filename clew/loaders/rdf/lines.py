"""N-Triples and N-Quads, in which a bad line says nothing about the others."""

import re
from collections.abc import Iterator
from typing import IO

import pyoxigraph as ox

from clew.reading import FileLog

_BLOCK_BYTES = 1 << 16
_POSITION = re.compile(r"^Parser error (at|between) [^:]*: ")


def read_quads(file: IO[bytes], syntax: ox.RdfFormat, log: FileLog) -> Iterator[ox.Quad]:
    """Those of the good lines."""
    lines_before = 0
    while block := file.read(_BLOCK_BYTES) + file.readline():
        try:
            quads = list(ox.parse(block, syntax))
        except SyntaxError:
            quads = []
            for number, line in enumerate(block.splitlines(), lines_before + 1):
                try:
                    quads += list(ox.parse(line, syntax))
                except SyntaxError as error:
                    log.skip(f"line {number}", parser_message(error))
        lines_before += block.count(b"\n")
        yield from quads


def parser_message(error: SyntaxError) -> str:
    """The parser's message without its position."""
    return _POSITION.sub("", error.msg)[:300].rstrip(".")
