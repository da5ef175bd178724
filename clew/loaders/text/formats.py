"""Choosing the reader of a file, by its suffix or by its start."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from clew.errors import InputError, cause_of
from clew.loaders.files import suffix_of
from clew.loaders.heads import read_head, xml_root
from clew.loaders.tables import read_text
from clew.loaders.text import literature
from clew.loaders.text.document import Document, stated_date
from clew.loaders.text.html import epub, markup
from clew.loaders.text.layout.paragraphs import passages_of_text
from clew.loaders.text.mail.reading import MAIL_SUFFIXES, MailReader, mail_format
from clew.loaders.text.office import microsoft, opendocument, rtf
from clew.loaders.text.pdf.reading import read_pdf
from clew.loaders.text.rows.columns import ANY_COLUMN, TextColumn
from clew.loaders.text.rows.files import ROW_SUFFIXES, read_row_file, starts_table
from clew.reading import FileLog


class Format(NamedTuple):
    name: str
    read: Callable[[Path, FileLog], Iterator[Document]] | None = None
    """Tables and mail have none, since their readers need more than a path."""


def _read_plain(path: Path, log: FileLog) -> Iterator[Document]:
    text = read_text(path)
    if export := literature.export_format(text):
        log.format = export
        yield from literature.documents_of_export(text, export, log)
    else:
        passages = passages_of_text(text)
        yield Document(passages, date=stated_date(passages))


PLAIN = Format("plain text", _read_plain)
TABLE = Format("table")
_BIBTEX = Format("BibTeX", literature.read_bibtex)
_HTML = Format("HTML", markup.read_html)
_PDF = Format("PDF", read_pdf)
_RTF = Format("RTF", rtf.read_rtf)
_PUBMED_XML = Format("PubMed XML", literature.read_pubmed_xml)
_SUFFIXES = {
    PLAIN: ("", ".txt", ".text", ".rst", ".log", *literature.EXPORT_SUFFIXES),
    _HTML: (".html", ".htm", ".xhtml"),
    _PDF: (".pdf",),
    _RTF: (".rtf",),
    Format("Markdown", markup.read_markdown): (".md", ".markdown"),
    Format("Word", microsoft.read_word): (".docx", ".docm", ".dotx"),
    Format("PowerPoint", microsoft.read_slides): (".pptx", ".pptm", ".ppsx"),
    Format("OpenDocument", opendocument.read_opendocument): (".odt", ".odp"),
    Format("EPUB", epub.read_epub): (".epub",),
    _BIBTEX: (".bib",),
    TABLE: ROW_SUFFIXES,
}
_BY_SUFFIX = {suffix: format_ for format_, own in _SUFFIXES.items() for suffix in own}
_SAVE_AS = {
    **dict.fromkeys((".doc", ".pages"), ".docx"),
    **dict.fromkeys((".ppt", ".key"), ".pptx"),
    **dict.fromkeys((".parquet", ".numbers"), ".csv"),
    **dict.fromkeys((".pst", ".ost"), ".mbox, for which there is readpst"),
}


def document_format(path: Path) -> Format | None:
    """None for what clew does not read."""
    suffix = suffix_of(path)
    named = _BY_SUFFIX.get(suffix)
    if named not in (None, PLAIN):
        return named
    start = read_head(path)
    if start.startswith("%PDF-"):
        return _PDF
    if start.startswith("{\\rtf"):
        return _RTF
    if (root := xml_root(start)[0]).lower() == "html" or start[:14].lower() == "<!doctype html":
        return _HTML
    if root in literature.PUBMED_ROOTS:
        return _PUBMED_XML
    if mail := mail_format(start, suffix):
        return Format(mail)
    if named and literature.starts_bibtex(start):
        return _BIBTEX
    return TABLE if named and starts_table(start) else named


def read_file(
    path: Path, logs: list[FileLog], text_column: TextColumn = ANY_COLUMN
) -> list[Document]:
    """At least one document with text, or else an `InputError` that says why not.

    `logs` holds the file's. Those of a workbook's sheets take its place.
    """
    return _FileReader(path).read(path, logs, text_column)


class _FileReader:
    """Of one file, and of the files that are attached within it."""

    def __init__(self, outermost: Path) -> None:
        self._mail = MailReader(outermost, self.read)

    def read(
        self, path: Path, logs: list[FileLog], text_column: TextColumn = ANY_COLUMN
    ) -> list[Document]:
        try:
            documents = [
                d for d in self._documents(path, logs, text_column) if d.is_part or d.has_content
            ]
        except (InputError, MemoryError):
            raise
        except Exception as error:
            # Each library fails in many ways of its own on a damaged file.
            raise InputError(f"{path} cannot be read: {cause_of(error)}.") from error
        if not documents:
            raise InputError(f"{path} has no text.")
        return documents

    def _documents(
        self, path: Path, logs: list[FileLog], text_column: TextColumn
    ) -> Iterator[Document]:
        suffix, format_ = suffix_of(path), document_format(path)
        if format_ is TABLE:
            return read_row_file(path, logs, text_column)
        if format_:
            logs[0].format = format_.name
            if format_.read:
                return format_.read(path, logs[0])
            return self._mail.documents(path, format_.name, logs[0])
        if suffix in MAIL_SUFFIXES:
            raise InputError(f"{path} cannot be read: it does not start as mail does.")
        remedy = f" Save it as {_SAVE_AS[suffix]}." if suffix in _SAVE_AS else ""
        raise InputError(f"{path} is not a kind of document that clew reads.{remedy}")
