"""What the passes over one page's wikitext share.

They leave marks in the text. Each is a control character, which XML cannot hold.
"""

import re
from typing import NamedTuple

from clew.loaders.wiki.site import MAX_NAME, Titles

PROSE, INFOBOX, LIST, TABLE, REFERENCE = "prose", "infobox", "list", "table", "reference"
PREFERENCE = {PROSE: 0, INFOBOX: 1, LIST: 2, TABLE: 3, REFERENCE: 4}
"""Of two mentions of a link, the one with the lower number is the better evidence."""

ASIDE = "\x01"
"""Occurs on both sides of the number of an `Aside`."""
PIPE = "\x02"
"""A `|` that separates no template's arguments."""
BREAK = "\x1e"
"""A line break that starts no paragraph. Like `GAP`, it is white space to `str.strip`."""
GAP = "\x1f"
"""Where something was left out, so that the punctuation around it can be mended."""

_ASIDE = re.compile(f"{ASIDE}([0-9]+){ASIDE}")
_BREAKS = re.compile(rf"[\n{BREAK}][\s*#:;]*")


class Aside(NamedTuple):
    """Wikitext that gets a line of its own, away from the sentence in which it stood."""

    context: str
    text: str
    field: str = ""


class Draft:
    def __init__(self, title: str, titles: Titles) -> None:
        self.title = title
        self.titles = titles
        self.categories: list[str] = []
        self.templates: set[str] = set()
        """The names of the page's templates and switches, in lower case."""
        self._asides: list[Aside] = []

    def set_aside(self, context: str, text: str, field: str = "") -> str:
        """Returns the mark that replaces the text."""
        self._asides.append(Aside(context, text, field[:MAX_NAME]))
        return f"{ASIDE}{len(self._asides) - 1}{ASIDE}"

    def take_asides(self, text: str) -> tuple[str, list[Aside]]:
        pieces = _ASIDE.split(text)
        return "".join(pieces[::2]), [self._asides[int(number)] for number in pieces[1::2]]


def lift_marks(text: str) -> tuple[str, str]:
    """The text without its asides' marks, and those marks."""
    pieces = _ASIDE.split(text)
    return "".join(pieces[::2]), "".join(f"{ASIDE}{number}{ASIDE}" for number in pieces[1::2])


def one_line(text: str) -> str:
    """Join the lines and list items of a cell or a field, with commas where they have none."""
    if "\n" not in text and BREAK not in text:
        return text.strip()
    joined: list[str] = []
    for item in _BREAKS.split(text):
        if item := item.strip():
            if joined:
                runs_on = (
                    joined[-1].rstrip("'")[-1:] in ",;:.!?/&–-(" or item.lstrip("'")[:1] in "(,"
                )
                joined.append(" " if runs_on else ", ")
            joined.append(item)
    return "".join(joined)


def split_arguments(text: str) -> list[str]:
    """Split at each `|` that is not within a link."""
    pieces = text.split("|")
    if "[[" not in text:
        return pieces
    arguments: list[str] = []
    start = depth = 0
    for end, piece in enumerate(pieces, 1):
        if depth or "[[" in piece:
            depth = max(0, depth + piece.count("[[") - piece.count("]]"))
            if depth:
                continue
            piece = "|".join(pieces[start:end])
        arguments.append(piece)
        start = end
    return arguments + pieces[start:]
