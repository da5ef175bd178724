"""Telling the kind of a source from the starts of its files."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from clew.loaders.network.recognition import network_part
from clew.loaders.rdf.recognition import is_rdf
from clew.loaders.text.folder import list_files
from clew.loaders.text.formats import ROW_SUFFIXES, format_of, suffix_of
from clew.loaders.text.rows import sample_roles
from clew.loaders.wiki.recognition import is_dump
from clew.progress import Notices, reporting_to

_ABOUT_THE_DATA = re.compile(r"(?i)read[ _-]?me|licen[cs]e|copying|changelog|citation|notice")
_FILES_A_SUFFIX = 50
_TEXT, _NETWORK, _EITHER = ("text",), ("network",), ("text", "network")


def possible_kinds(paths: Sequence[Path]) -> dict[str, Path]:
    """Each kind that the files may be, with a file that speaks for it."""
    with reporting_to(Notices()):
        found = {path: _kinds_of(path) for path in _sample(paths)}
    has_edges = any(kinds == _NETWORK and not is_listing for kinds, is_listing in found.values())
    by_kinds: dict[tuple[str, ...], list[Path]] = defaultdict(list)
    for path, (kinds, is_listing) in found.items():
        # Beside edges, a table with ids holds their vertices, whatever text it has.
        by_kinds[_NETWORK if is_listing and has_edges else kinds].append(path)
    by_kinds.pop((), None)
    if len(by_kinds) > 1 and all(_ABOUT_THE_DATA.match(p.name) for p in by_kinds.get(_TEXT, ())):
        by_kinds.pop(_TEXT, None)
    if by_kinds.keys() & {_TEXT, _NETWORK}:
        by_kinds.pop(_EITHER, None)
    return {kind: files[0] for kinds, files in by_kinds.items() for kind in kinds}


def _sample(paths: Sequence[Path]) -> Iterator[Path]:
    """The files of a folder that share a suffix are mostly alike."""
    counts: Counter[str] = Counter()
    for file in list_files(paths):
        counts[suffix := suffix_of(file.path)] += 1
        if counts[suffix] <= _FILES_A_SUFFIX and file.path.is_file():
            yield file.path


def _kinds_of(path: Path) -> tuple[tuple[str, ...], bool]:
    """Also whether it is a table with ids."""
    if is_dump(path):
        return ("wiki",), False
    if is_rdf(path):
        return ("rdf",), False
    format_, is_table = format_of(path), suffix_of(path) in ROW_SUFFIXES
    if isinstance(format_, str):
        return _TEXT, False
    part = network_part(path)
    if part == "graph" or (part and not is_table):
        return _NETWORK, part == "vertices"
    if not is_table:
        return _TEXT if format_ else (), False
    return _kinds_of_table(part, sample_roles(path)), part == "vertices"


def _kinds_of_table(part: str | None, roles: set[str]) -> tuple[str, ...]:
    if part is None:
        return _TEXT if roles & {"text", "prose", "title"} else _EITHER
    if part == "edges":
        # Messages have a sender and a recipient, and an edge may have a remark.
        if "title" in roles and roles & {"text", "prose"}:
            return _TEXT
        return _EITHER if "text" in roles else _NETWORK
    if "text" in roles or ("prose" in roles and "name" not in roles):
        return _TEXT
    return _EITHER if roles & {"prose", "title"} else _NETWORK
