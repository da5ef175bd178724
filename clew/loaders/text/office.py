"""Word and PowerPoint.

Each library is imported on first use, since together they would slow the start of a command.
"""

import re
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from clew.errors import InputError
from clew.loaders.files import check_unpacked_size
from clew.loaders.text.document import Document, Layout, Passage, described
from clew.loaders.text.note_numbers import RAISED, without_note_numbers, without_raised_numbers
from clew.loaders.text.sections import with_sections
from clew.reading import FileLog

_LARGEST_UNPACKED = 1 << 30
_WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_STYLES: dict[Layout, re.Pattern[str]] = {
    "heading": re.compile(r"(?i)heading \d|title|subtitle"),
    "furniture": re.compile(r"(?i)toc \d|index \d|table of figures|.*bibliography"),
}
"""Word stores the names of its own styles in English, whatever its language."""


def read_word(path: Path, log: FileLog) -> Iterator[Document]:
    import docx
    from docx.oxml import parse_xml

    _check_package(path)
    document: Any = docx.Document(str(path))
    notes = [
        parse_xml(link.target_part.blob)
        for link in document.part.rels.values()
        if link.reltype.endswith(("/footnotes", "/endnotes"))
    ]
    layouts = {
        style.styleId: layout
        for style in document.styles.element.style_lst
        for layout, names in _STYLES.items()
        if style.styleId and names.fullmatch(style.name_val or "")
    }
    blocks = _word_blocks(document.element.body)
    passages = [Passage(text, layout=layouts.get(style)) for text, style in blocks if text.strip()]
    passages = with_sections(without_note_numbers(passages))
    passages += [Passage(text, layout="note") for part in notes for text, _ in _word_blocks(part)]
    yield _described(passages, document.core_properties)


def _word_blocks(element: Any) -> Iterator[tuple[str, str | None]]:
    """Paragraphs and table rows, each with its style.

    Tracked insertions are read, and tracked deletions are not.
    """
    for child in element.iterchildren("{*}*"):
        if child.tag.endswith("}p"):
            runs = child.xpath(".//w:r[not(ancestor::*[local-name() = 'Fallback'])]")
            yield without_raised_numbers("".join(map(_run_text, runs))), child.style
        elif child.tag.endswith("}tr"):
            cells = map(_word_blocks, child.iterchildren("{*}tc"))
            yield " | ".join(" ".join(text for text, _ in cell) for cell in cells), None
        else:
            yield from _word_blocks(child)


def _run_text(run: Any) -> str:
    position = next(run.iter(f"{_WORD}vertAlign"), None)
    is_raised = position is not None and position.get(f"{_WORD}val") == "superscript"
    return f"{RAISED}{run.text}{RAISED}" if is_raised else str(run.text)


def read_slides(path: Path, log: FileLog) -> Iterator[Document]:
    import pptx

    _check_package(path)
    deck: Any = pptx.Presentation(str(path))
    passages: list[Passage] = []
    for number, slide in enumerate(deck.slides, 1):
        passages += _slide_passages(slide.shapes, number)
        if slide.has_notes_slide and slide.notes_slide.notes_text_frame is not None:
            spoken = slide.notes_slide.notes_text_frame.paragraphs
            passages += [Passage(paragraph.text, number) for paragraph in spoken]
    yield _described(passages, deck.core_properties)


def _slide_passages(shapes: Any, number: int) -> Iterator[Passage]:
    for shape in shapes:
        role = shape.placeholder_format.type.name if shape.is_placeholder else None
        if shape.has_text_frame and role not in ("FOOTER", "DATE", "SLIDE_NUMBER"):
            layout: Layout | None = "heading" if role in ("TITLE", "CENTER_TITLE") else None
            yield from (Passage(p.text, number, layout) for p in shape.text_frame.paragraphs)
        elif getattr(shape, "has_table", False):
            for row in shape.table.rows:
                yield Passage(" | ".join(cell.text for cell in row.cells), number)
        yield from _slide_passages(getattr(shape, "shapes", ()), number)


def _check_package(path: Path) -> None:
    if not zipfile.is_zipfile(path):
        raise InputError(f"{path} is damaged, has a password, or is in an older Office format.")
    with zipfile.ZipFile(path) as package:
        unpacked = sum(entry.file_size for entry in package.infolist())
    check_unpacked_size(path, path.stat().st_size, unpacked)
    if unpacked > _LARGEST_UNPACKED:
        raise InputError(f"{path} unpacks to more than 1 GB.")


def _described(passages: list[Passage], about: Any) -> Document:
    return described(passages, about.title, str(about.created or ""))
