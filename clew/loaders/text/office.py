"""PDF, Word and PowerPoint.

Each library is imported on first use, since together they would slow the start of a command.
"""

import threading
import zipfile
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

from clew.errors import InputError
from clew.loaders.files import check_unpacked_size
from clew.loaders.text.document import Document, Passage, iso_date
from clew.loaders.text.layout import passages_of_pages

_PDFIUM = threading.Lock()
"""PDFium may not be called from two threads at once."""
_LARGEST_UNPACKED = 1 << 30
_TEMPLATE_TITLES = ("PowerPoint Presentation", "Word Document", "untitled", "(anonymous)")


def read_pdf(path: Path) -> Iterator[Document]:
    import pypdfium2

    with _PDFIUM, closing(pypdfium2.PdfDocument(path)) as pdf:
        texts = [page.get_textpage().get_text_range() for page in pdf]
        about = pdf.get_metadata_dict(skip_empty=True)
    # PDFium puts U+FFFE where it has taken a hyphen and a line end out of a word.
    passages = passages_of_pages([text.replace("\ufffe", "-\n") for text in texts])
    if not passages:
        raise InputError(f"{path} has no text. If it is a scan, run it through OCR first.")
    date = iso_date(about.get("CreationDate", "").removeprefix("D:"))
    yield Document(passages, _title(about.get("Title")), date=date)


def read_word(path: Path) -> Iterator[Document]:
    import docx
    from docx.oxml import parse_xml

    _check_package(path)
    document: Any = docx.Document(str(path))
    notes = [
        parse_xml(link.target_part.blob)
        for link in document.part.rels.values()
        if link.reltype.endswith(("/footnotes", "/endnotes"))
    ]
    texts = [text for part in (document.element.body, *notes) for text in _word_blocks(part)]
    yield _described([Passage(text) for text in texts], document.core_properties)


def _word_blocks(element: Any) -> Iterator[str]:
    """Paragraphs and table rows, with tracked insertions and without tracked deletions."""
    for child in element.iterchildren("{*}*"):
        if child.tag.endswith("}p"):
            runs = child.xpath(".//w:r[not(ancestor::*[local-name() = 'Fallback'])]")
            yield "".join(run.text for run in runs)
        elif child.tag.endswith("}tr"):
            yield " | ".join(" ".join(_word_blocks(cell)) for cell in child.iterchildren("{*}tc"))
        else:
            yield from _word_blocks(child)


def read_slides(path: Path) -> Iterator[Document]:
    import pptx

    _check_package(path)
    deck: Any = pptx.Presentation(str(path))
    passages = []
    for number, slide in enumerate(deck.slides, 1):
        texts = list(_slide_blocks(slide.shapes))
        if slide.has_notes_slide and slide.notes_slide.notes_text_frame is not None:
            texts += [paragraph.text for paragraph in slide.notes_slide.notes_text_frame.paragraphs]
        passages += [Passage(text, number) for text in texts]
    yield _described(passages, deck.core_properties)


def _slide_blocks(shapes: Any) -> Iterator[str]:
    for shape in shapes:
        role = shape.placeholder_format.type.name if shape.is_placeholder else None
        if shape.has_text_frame and role not in ("FOOTER", "DATE", "SLIDE_NUMBER"):
            yield from (paragraph.text for paragraph in shape.text_frame.paragraphs)
        elif getattr(shape, "has_table", False):
            yield from (" | ".join(cell.text for cell in row.cells) for row in shape.table.rows)
        yield from _slide_blocks(getattr(shape, "shapes", ()))


def _check_package(path: Path) -> None:
    if not zipfile.is_zipfile(path):
        raise InputError(f"{path} is damaged, has a password, or is in an older Office format.")
    with zipfile.ZipFile(path) as package:
        unpacked = sum(entry.file_size for entry in package.infolist())
    check_unpacked_size(path, path.stat().st_size, unpacked)
    if unpacked > _LARGEST_UNPACKED:
        raise InputError(f"{path} unpacks to more than 1 GB.")


def _described(passages: list[Passage], about: Any) -> Document:
    return Document(passages, _title(about.title), date=iso_date(str(about.created or "")))


def _title(title: str | None) -> str | None:
    return None if title in _TEMPLATE_TITLES else title or None
