"""Footnotes and endnotes in printed lines, which have no markup for them."""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from clew.loaders.text.document import Passage
from clew.loaders.text.layout.lines import PrintedLine
from clew.loaders.text.layout.note_numbers import RAISED, raised_numbers, raised_signs, references

_RAISED_OPENING = re.compile(rf"{RAISED}(\d{{1,4}}){RAISED} ?")
_SIGN_OPENING = re.compile(rf"{RAISED}?([*∗†‡§]+|[a-z]+)(?:{RAISED} ?|(?<![a-z]) ?| ?(?=[A-Z]))")
_AFTER_NUMBER = re.compile(r"$|\.? (?![a-z])|(?=[A-Z“\"(\[]|\d\d?/\d\d?/)")
_SAME_SIZE = 1.04
_LONGEST_GAP = 5

_ENDNOTE = re.compile(r"""(\d{1,4})\.(?: |(?=["“]))""")
_ENDNOTE_WITHIN = re.compile(r"""(?<=[.)"”]) (\d{1,4})\.(?: (?=["“A-Z])|(?=["“]))""")
_CITATION = re.compile(
    r"(?:Ibid|Id\.|See |(?:For|On) .{1,200}, see )|.{0,200}(?:\bpp?\. ?[\d-]+|[,(] ?\d{4}\)?)\.$"
)
_CITING_SHARE = 0.25
_FEWEST_ENDNOTES = 4


class Footnote(NamedTuple):
    number: int
    lines: list[PrintedLine]


def split_footnotes(pages: list[list[PrintedLine]]) -> tuple[list[PrintedLine], list[Footnote]]:
    """The lines of the body, and the notes without their numbers."""
    notes: list[Footnote] = []
    signs: dict[str, float] = {}
    body = [line for page in pages if page for line in _body_of(page, notes, signs)]
    return body, notes


def _body_of(
    page: list[PrintedLine], notes: list[Footnote], signs: dict[str, float]
) -> list[PrintedLine]:
    """Adds the page's own to `notes`. Each of its columns may have some.

    `signs` has the letters and stars that await their notes, and the largest type of each note.
    """
    body: list[PrintedLine] = []
    cited: dict[int, float] = {}  # The largest type that the note of each number can have.
    is_in_note = False
    for line in page:
        last = notes[-1].number if notes else 0
        is_in_note = is_in_note and line.size <= notes[-1].lines[0].size * _SAME_SIZE
        note = None
        if line.text[0] == RAISED or line.text[0].isdecimal():
            is_small = bool(body) and line.size * _SAME_SIZE < body[-1].size
            note = _opened_note(line, cited, last, is_in_note, is_small)
        if signs and not note:
            note = _signed_note(line, signs, last)
        if note:
            if not is_in_note:
                _continue_note(notes, body)
            notes.append(note)
            cited.pop(note.number, None)
            is_in_note = True
        elif is_in_note:
            notes[-1].lines.append(line)
        else:
            body.append(line)
            # A raised reference has a note in smaller type. Any other, in that of the page's foot.
            if RAISED in line.text:
                cited |= dict.fromkeys(raised_numbers(line.text), line.size / _SAME_SIZE)
                signs |= dict.fromkeys(raised_signs(line.text), line.size / _SAME_SIZE)
            for each in references(line.text):
                if each.is_certain or each.number - 1 == last or each.number - 1 in cited:
                    cited.setdefault(each.number, page[-1].size * _SAME_SIZE)
    if not is_in_note:
        _continue_note(notes, body)
    return body


def _opened_note(
    line: PrintedLine, cited: dict[int, float], last: int, is_in_note: bool, is_small: bool
) -> Footnote | None:
    text = line.text
    if raised := _RAISED_OPENING.match(text):
        number = int(raised[1])
        is_next = 0 < number - last <= _LONGEST_GAP
        if number in cited or (is_next and (is_in_note or is_small)):
            return Footnote(number, [line._replace(text=text[raised.end() :])])
    # The number may run into a date: "1058/23/16".
    digits = "".join(takewhile(str.isdecimal, text[:4]))
    for length in range(len(digits), 0, -1):
        number = int(digits[:length])
        is_cited = number in cited and line.size <= cited[number]
        after = _AFTER_NUMBER.match(text, length)
        # Without smaller type, "1. " is more often the item of a list.
        is_item = not is_small and text.startswith(".", length)
        if after and not is_item and (is_cited or (is_in_note and number == last + 1)):
            return Footnote(number, [line._replace(text=text[after.end() :])])
    return None


def _signed_note(line: PrintedLine, signs: dict[str, float], last: int) -> Footnote | None:
    """One with a letter or a star. It leaves the count of the numbered ones where it is."""
    opening = _SIGN_OPENING.match(line.text)
    if not opening or line.size > signs.get(opening[1], 0):
        return None
    del signs[opening[1]]
    return Footnote(last, [line._replace(text=line.text[opening.end() :])])


def _continue_note(notes: list[Footnote], body: list[PrintedLine]) -> None:
    """Small type at the end of `body` is the rest of the last note, and moves there."""
    if notes and body and notes[-1].lines[-1].page >= body[-1].page - 1:
        largest = notes[-1].lines[-1].size * _SAME_SIZE
        small = list(takewhile(lambda line: line.size <= largest, reversed(body)))
        if 0 < len(small) < len(body):
            notes[-1].lines.extend(reversed(small))
            del body[-len(small) :]


def with_endnotes(passages: list[Passage]) -> list[Passage]:
    """Numbered paragraphs are notes if many of them only cite."""
    notes: dict[int, list[Passage]] = {}
    for run in _numbered_runs(passages):
        texts = [passages[index].text.partition(".")[2].lstrip() for index in run]
        citing = sum(bool(_CITATION.match(text)) for text in texts)
        if len(run) >= _FEWEST_ENDNOTES and citing >= _CITING_SHARE * len(run):
            for index in range(run[0], run[-1] + 1):
                notes[index] = list(_endnotes(passages[index]))
    return [note for index, passage in enumerate(passages) for note in notes.get(index, [passage])]


def _numbered_runs(passages: list[Passage]) -> list[list[int]]:
    """The positions of paragraphs that stand close together and whose numbers rise."""
    runs: list[list[int]] = []
    last = 0
    for index, passage in enumerate(passages):
        if opening := _ENDNOTE.match(passage.text):
            number = int(opening[1])
            if runs and number > last and index - runs[-1][-1] <= _LONGEST_GAP:
                runs[-1].append(index)
            else:
                runs.append([index])
            last = number
    return runs


def _endnotes(passage: Passage) -> Iterator[Passage]:
    """One note, or several that ran together."""
    text = passage.text
    opening = _ENDNOTE.match(text)
    start, number = (opening.end(), int(opening[1])) if opening else (0, -1)
    for within in _ENDNOTE_WITHIN.finditer(text, start):
        if int(within[1]) == number + 1:
            yield Passage(text[start : within.start()], passage.page, "note")
            start, number = within.end(), number + 1
    yield Passage(text[start:], passage.page, "note")
