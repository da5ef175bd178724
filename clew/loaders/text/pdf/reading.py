"""PDF: its pages, and what they hold besides text."""

import mmap
import re
import threading
import zlib
from collections import defaultdict
from collections.abc import Generator, Iterator
from contextlib import closing, suppress
from itertools import groupby
from pathlib import Path
from typing import Any

from clew.errors import InputError
from clew.loaders.files import check_unpacked_size
from clew.loaders.text.document import Document, described
from clew.loaders.text.layout.flow import LeftOut
from clew.loaders.text.layout.lines import PrintedLine
from clew.loaders.text.layout.paragraphs import passages_of_pages
from clew.loaders.text.pdf.characters import PageText
from clew.loaders.text.pdf.lines import PageLines
from clew.loaders.text.pdf.strikes import Rule, drawn_rules, strike_out
from clew.reading import FileLog

_PDFIUM = threading.Lock()
"""PDFium may not be called from two threads at once."""
_MOST_PAGES = 50_000
_IF_SCAN = "If it is a scan, run it through OCR first"
_SCAN = f"a picture with little or no text. {_IF_SCAN}"
_GARBAGE = "the fonts do not say which letters they show. Run it through OCR first"
_BLANK = "blank, or too damaged to show anything"
_LONGEST_STAMP = 100
"""A scan may bear this many characters of real text, such as a file number."""
_MOST_ORNAMENTS = 20
"""A page with more drawn shapes than this is a picture, or has its letters as outlines."""
_STREAM = re.compile(rb"stream\r?\n(?<!endstream\n)(?<!endstream\r\n)")
_PICTURE_OR_FILE = re.compile(rb"/(?:Subtype\s*/Image|Type\s*/EmbeddedFile)\b")
_LARGE_STREAM = 16 << 10
_CHUNK = 4 << 10


def read_pdf(path: Path, log: FileLog) -> Iterator[Document]:
    import pypdfium2  # It would slow the start of every command.

    _check_streams(path)
    with _PDFIUM, closing(_open(pypdfium2, path)) as pdf:
        if len(pdf) > _MOST_PAGES:
            raise InputError(f"{path} has more than {_MOST_PAGES:,} pages. Split it.")
        reader = _PageReader(pypdfium2.raw)
        reader.left_out["embedded file"] = pdf.count_attachments()
        pages: list[list[PrintedLine]] = []
        size, length = path.stat().st_size, 0
        for number in range(1, len(pdf) + 1):
            try:
                with closing(pdf[number - 1]) as page:
                    pages.append(reader.lines(page, number))
            except pypdfium2.PdfiumError:
                log.skip(f"page {number}", "it is damaged")
                pages.append([])
            length += sum(line.length for line in pages[-1])
            check_unpacked_size(path, size, length)  # Pages can share their content.
        about = pdf.get_metadata_dict(skip_empty=True)
    log.require_most(path, len(pages) - log.fault_count)
    if not (passages := passages_of_pages(pages)):
        cause = f"In it, {_GARBAGE}" if _GARBAGE in reader.unread else _IF_SCAN
        raise InputError(f"{path} has no text. {cause}.")
    for cause, numbers in reader.unread.items():
        log.leave_out(_ranges(numbers), cause)
    reader.left_out.report(log)
    yield described(passages, about.get("Title"), about.get("CreationDate", "").removeprefix("D:"))


def _open(pypdfium2: Any, path: Path) -> Any:
    try:
        return pypdfium2.PdfDocument(path)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY):
            raise InputError(f"{path} has a password. Save a copy without one.") from error
        raise InputError(f"{path} cannot be read: it is damaged, or is no PDF.") from error


def _ranges(numbers: list[int]) -> str:
    runs = ([n for _, n in run] for _, run in groupby(enumerate(numbers), lambda e: e[1] - e[0]))
    ranges = ", ".join(f"{run[0]}–{run[-1]}" if run[1:] else str(run[0]) for run in runs)
    return f"pages {ranges}" if numbers[1:] else f"page {ranges}"


class _PageReader:
    def __init__(self, pdfium: Any) -> None:
        self.left_out = LeftOut()
        self.unread: dict[str, list[int]] = defaultdict(list)
        """For each cause, the pages."""
        self._pdfium = pdfium

    def lines(self, page: Any, number: int) -> list[PrintedLine]:
        text = PageText(self._pdfium, page.get_textpage())
        if text.is_garbage():
            self.unread[_GARBAGE].append(number)
            return []
        rules = drawn_rules(self._pdfium, page.raw) + self._annotations(page.raw)
        self.left_out["struck-out text"] += strike_out(text, rules)
        length = len(text.text.strip())
        if length <= _LONGEST_STAMP and self._is_picture(page, has_text=bool(length)):
            self.unread[_SCAN].append(number)
        elif not length:
            self.unread[_BLANK].append(number)
        return PageLines(text, number).lines()

    def _is_picture(self, page: Any, has_text: bool) -> bool:
        """Without text, any picture or drawing counts. Beside text, one of half of the page."""
        if not has_text:
            kinds = [each.type for each in page.get_objects()]
            return self._pdfium.FPDF_PAGEOBJ_IMAGE in kinds or len(kinds) > _MOST_ORNAMENTS
        for picture in page.get_objects([self._pdfium.FPDF_PAGEOBJ_IMAGE]):
            left, bottom, right, top = picture.get_bounds()
            if 2 * (right - left) * (top - bottom) > page.get_width() * page.get_height():
                return True
        return False

    def _annotations(self, page: Any) -> list[Rule]:
        """Counts comments and the like, and gives the lines with which a reviewer struck out."""
        pdfium, rules = self._pdfium, []
        for index in range(pdfium.FPDFPage_GetAnnotCount(page)):
            note = pdfium.FPDFPage_GetAnnot(page, index)
            kind = pdfium.FPDFAnnot_GetSubtype(note)
            if kind == pdfium.FPDF_ANNOT_STRIKEOUT:
                at = pdfium.FS_QUADPOINTSF()
                for line in range(pdfium.FPDFAnnot_CountAttachmentPoints(note)):
                    pdfium.FPDFAnnot_GetAttachmentPoints(note, line, at)
                    rules.append(Rule(min(at.x1, at.x2), max(at.x1, at.x2), (at.y1 + at.y3) / 2))
            elif kind == pdfium.FPDF_ANNOT_FILEATTACHMENT:
                self.left_out["embedded file"] += 1
            elif kind == pdfium.FPDF_ANNOT_WIDGET:
                self.left_out["form field"] += 1
            elif kind not in (pdfium.FPDF_ANNOT_LINK, pdfium.FPDF_ANNOT_POPUP):
                # The length is in bytes of UTF-16, with the closing zero.
                length = pdfium.FPDFAnnot_GetStringValue(note, b"Contents", None, 0)
                self.left_out["comment"] += length > 2
            pdfium.FPDFPage_CloseAnnot(note)
        return rules


def _check_streams(path: Path) -> None:
    """PDFium unpacks a stream whole, and ends the process if memory runs out."""
    size, unpacked = path.stat().st_size, 0
    if not size:
        return
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        end = 0
        while stream := _STREAM.search(data, end):
            header = data[max(end, stream.start() - _CHUNK) : stream.start()].rpartition(b" obj")[2]
            start, end = stream.end(), data.find(b"endstream", stream.end()) % (size + 1)
            layers = header.count(b"/Fl")
            is_large = end - start > _LARGE_STREAM or layers > 1
            if layers and is_large and not _PICTURE_OR_FILE.search(header):
                chunks = (data[at : min(at + _CHUNK, end)] for at in range(start, end, _CHUNK))
                for _ in range(min(layers, 8)):
                    chunks = _inflated(chunks)
                for chunk in chunks:
                    unpacked += len(chunk)
                    check_unpacked_size(path, size, unpacked)


def _inflated(chunks: Iterator[bytes]) -> Generator[bytes, None, None]:
    unpacker = zlib.decompressobj()
    with suppress(zlib.error):  # PDFium reads as much of a damaged stream as it can.
        for chunk in chunks:
            content = unpacker.decompress(chunk)
            yield from (content[at : at + _CHUNK] for at in range(0, len(content), _CHUNK))
            if unpacker.eof:
                return
