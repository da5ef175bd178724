"""Telling the kind of a source from the starts of its files."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from clew.loaders.files import suffix_of
from clew.loaders.folders import is_about_data
from clew.loaders.network.recognition import network_part
from clew.loaders.rdf.recognition import is_rdf
from clew.loaders.text.folder import list_files
from clew.loaders.text.formats import PLAIN, TABLE, document_format
from clew.loaders.text.rows.files import sample_signs
from clew.loaders.wiki.recognition import is_dump
from clew.progress import Notices, reporting_to

_FILES_A_SUFFIX = 50
_TEXT, _NETWORK, _EITHER = ("text",), ("network",), ("text", "network")


class _Sign(NamedTuple):
    """What one file shows."""

    kinds: tuple[str, ...]
    part: str | None = None
    """What it would be of a network."""


def possible_kinds(paths: Sequence[Path]) -> dict[str, Path]:
    """Each kind that the files may be, with a file that speaks for it."""
    with reporting_to(Notices()):
        signs = {path: sign for path in _sample(paths) if (sign := _sign_of(path)).kinds}
    signs = {path: sign for path, sign in signs.items() if not is_about_data(path)} or signs
    has_edges = any(own.kinds == _NETWORK and own.part != "vertices" for own in signs.values())
    sure: dict[str, Path] = {}
    others: dict[str, Path] = {}
    for path, (kinds, part) in signs.items():
        # Beside edges, a table with ids holds their vertices, whatever text it has.
        kinds = _NETWORK if part == "vertices" and has_edges else kinds
        is_guess = kinds == _EITHER or (kinds == _NETWORK and part in ("vertices", "maybe edges"))
        for kind in kinds:
            (others if is_guess else sure).setdefault(kind, path)
    return sure or others


def _sample(paths: Sequence[Path]) -> Iterator[Path]:
    """The files of a folder that share a suffix are mostly alike."""
    counts: Counter[str] = Counter()
    for file in list_files(paths):
        counts[suffix := suffix_of(file.path)] += 1
        if counts[suffix] <= _FILES_A_SUFFIX and file.path.is_file():
            yield file.path


def _sign_of(path: Path) -> _Sign:
    if is_dump(path):
        return _Sign(("wiki",))
    if is_rdf(path):
        return _Sign(("rdf",))
    if (format_ := document_format(path)) not in (None, PLAIN, TABLE):
        return _Sign(_TEXT)
    part = network_part(path)
    if format_ is TABLE and part != "graph":
        return _Sign(_kinds_of_table(part, sample_signs(path)), part)
    return _Sign(_NETWORK if part else _TEXT if format_ else (), part)


def _kinds_of_table(part: str | None, signs: set[str]) -> tuple[str, ...]:
    if part is None:
        return _TEXT if signs & {"text", "prose", "title"} else _EITHER
    if part == "edges":
        if "mail" in signs and signs & {"text", "prose"}:
            return _TEXT
        # An edge may have a remark.
        return _EITHER if "text" in signs or signs >= {"title", "prose"} else _NETWORK
    if "text" in signs or ("prose" in signs and "name" not in signs):
        return _TEXT
    return _EITHER if signs & {"prose", "title"} else _NETWORK
