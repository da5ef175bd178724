"""Pajek's .net files."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from clew.errors import InputError
from clew.loaders.network.formats import check_whole_size
from clew.loaders.network.gml import ids_by_number
from clew.loaders.network.rows import Cells, Columns, NetworkTable, Origin
from clew.loaders.network.values import split_words
from clew.loaders.tables import read_lines

_NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?")
_SHAPES = ("ellipse", "box", "diamond", "triangle", "cross", "empty", "house", "man", "woman")
_DRAWING = ("ic", "bc", "bw", "lc", "la", "lr", "lp", "fos", "font", "x_fact", "y_fact", "c", "w")
_EDGE_SECTIONS = ("*arcs", "*edges", "*arcslist", "*edgeslist", "*matrix")
_MOST_UNLISTED = 1_000_000


@dataclass
class _PajekSection:
    line: int
    heading: list[str]
    rows: list[tuple[int, list[str]]] = field(default_factory=list)

    @property
    def name(self) -> str:
        return self.heading[0].lower()


def pajek_tables(path: Path, origin: Origin, columns: Columns) -> Iterator[NetworkTable]:
    """A project file's first network."""
    check_whole_size(path)
    sections = [section for section in _sections(path) if section.name != "*network"]
    if not sections or sections[0].name != "*vertices":
        return
    listed, *others = sections
    counts = [int(word) for word in listed.heading[1:] if word.isdecimal() and len(word) < 19]
    if not counts or counts[0] > len(listed.rows) + _MOST_UNLISTED:
        raise InputError(
            f"{origin} {listed.line}: *Vertices needs their number, of which at most "
            f"{_MOST_UNLISTED:,} can be without a line."
        )
    rows = {words[0]: (line, words[1:]) for line, words in listed.rows}
    if len(rows) < counts[0]:
        rows = {str(n): (listed.line, []) for n in range(1, counts[0] + 1)} | rows
    ids = ids_by_number({number: "".join(words[:1]) for number, (_, words) in rows.items()})
    yield NetworkTable(origin, "vertices", _vertices(rows, ids), reread=tuple)
    for index, section in enumerate(others):
        if section.name not in _EDGE_SECTIONS:
            rest = ", ".join(dict.fromkeys(each.heading[0] for each in others[index:]))
            origin.log.leave_out(
                f"{rest} from line {section.line}", "only the first network is read"
            )
            return
        # *Arcs :2 "likes" names the relation of its edges.
        type_ = section.heading[-1] if section.heading[2:] else None
        edges = _edges(section, ids, first_mode=counts[1] if counts[1:] else 0)
        yield NetworkTable(origin, "edges", edges, type_, reread=tuple)


def _sections(path: Path) -> list[_PajekSection]:
    sections: list[_PajekSection] = []
    for number, line in enumerate(read_lines(path), 1):
        words = split_words(line)
        if words and words[0].startswith("*"):
            sections.append(_PajekSection(number, words))
        elif words and sections and not words[0].startswith("%"):
            sections[-1].rows.append((number, words))
    return sections


def _vertices(
    rows: dict[str, tuple[int, list[str]]], ids: dict[str, Any]
) -> Iterator[tuple[int, Cells]]:
    for number, (line, words) in rows.items():
        name = "" if ids else "".join(words[:1])
        yield line, {"name": name} | _attributes(words[1:]) | {"<id>": ids.get(number, number)}


def _edges(
    section: _PajekSection, ids: dict[str, Any], first_mode: int
) -> Iterator[tuple[int, Cells]]:
    """The columns of a two-mode matrix are the vertices after those of the first mode."""

    def ends(source: object, target: object) -> dict[str, Any]:
        return {"<source>": ids.get(str(source), source), "<target>": ids.get(str(target), target)}

    for row, (line, words) in enumerate(section.rows, 1):
        if section.name == "*matrix":
            for column, weight in enumerate(words, first_mode + 1):
                if weight.strip("0."):
                    yield line, ends(row, column) | {"<weight>": weight}
        elif section.name.endswith("list"):
            yield from ((line, ends(words[0], target)) for target in words[1:])
        else:
            relation = {"label": words.pop(0)[:-1]} if words[0].endswith(":") else {}
            source, target, weight = [*words, "", "", ""][:3]
            cells = relation | _attributes(words[2:]) | ends(source, target)
            yield line, cells | {"<weight>": weight if _NUMBER.fullmatch(weight) else ""}


def _attributes(words: Sequence[str]) -> dict[str, str]:
    """Pairs of a name and a value follow the weight, or the position and the shape."""
    start = 0
    while start < len(words) and (_NUMBER.fullmatch(words[start]) or words[start] in _SHAPES):
        start += 1
    pairs = zip(words[start::2], words[start + 1 :: 2], strict=False)
    return {
        "label" if name == "l" else name: value for name, value in pairs if name not in _DRAWING
    }
