"""A document's sentences or lines, grouped into passages of a paragraph or a few."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

NO_SUBJECT = -1
LONGEST = 2_400
"""In characters. Only a paragraph that is longer is divided."""
_USUAL, _SHORTEST = 1_000, 300
_MOST_HEADINGS = 3


class TextUnit(NamedTuple):
    """A sentence or a line, which no passage ends within."""

    text: str
    paragraph: int
    layout: str | None = None


class PassageMention(NamedTuple):
    start: int
    """In characters."""
    concept: int
    weight: float = 1
    """How surely it stands for one particular thing."""


class Location(NamedTuple):
    """Where a passage is stored. Its source's kind knows what the numbers count."""

    document: int
    first: int
    end: int
    section: str


class PassageText(NamedTuple):
    location: Location
    text: str
    context: str
    """Its title, heading and subject, which its words take for granted."""
    mentions: Sequence[PassageMention]
    """In order."""
    subject: int
    aboutness: float = 1
    """Below 1 if its subject is only a guess."""


class Cut(NamedTuple):
    units: range
    headings: range
    """The units that head its section."""


def cut(units: Sequence[TextUnit]) -> Iterator[Cut]:
    """No passage runs past a heading or from prose into notes. Furniture is in none.

    A message's header counts as a heading. Headings with no text below are a passage themselves.
    """
    layouts = ["heading" if unit.layout == "header" else unit.layout for unit in units]
    last = max(
        (n for n, own in enumerate(layouts) if own not in ("heading", "furniture")), default=-1
    )
    headings, start = range(0), 0
    for layout, members in groupby(layouts):
        run = range(start, start + len(list(members)))
        start = run.stop
        if layout == "heading":
            count = min(len(run), _MOST_HEADINGS) if run.start < last else 0
            headings, alone = range(run.stop - count, run.stop), range(run.start, run.stop - count)
            yield from (Cut(part, range(0)) for part in _parts(units, alone) if part)
        elif layout != "furniture":
            yield from (Cut(part, headings) for part in _parts(units, run))


def section_of(headings: Iterable[str]) -> str:
    return " › ".join(headings)


def _parts(units: Sequence[TextUnit], run: range) -> Iterator[range]:
    paragraphs: Counter[int] = Counter()
    for number in run:
        paragraphs[units[number].paragraph] += len(units[number].text)
    start, size = run.start, 0
    for number in run:
        text, paragraph, _ = units[number]
        if number == start or paragraph != units[number - 1].paragraph:
            is_full = size + paragraphs[paragraph] > _USUAL
        else:
            is_full = paragraphs[paragraph] > LONGEST and size + len(text) > _USUAL
        if is_full and size >= _SHORTEST:
            yield range(start, number)
            start, size = number, 0
        size += len(text)
    yield range(start, run.stop)


def joined_text(units: Sequence[TextUnit]) -> tuple[str, list[range]]:
    """The text, with a line for each paragraph, and where each unit lies in it."""
    text, spans = "", []
    for number, unit in enumerate(units):
        if number:
            text += " " if unit.paragraph == units[number - 1].paragraph else "\n"
        spans.append(range(len(text), len(text) + len(unit.text)))
        text += unit.text
    return text, spans
