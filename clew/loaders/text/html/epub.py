"""EPUB, which is a list of HTML pages."""

from collections.abc import Iterator
from pathlib import Path

from clew.errors import InputError
from clew.loaders.heads import decode_unicode
from clew.loaders.text.document import Document, Passage, described
from clew.loaders.text.html.css import StyleSheet, own_styles
from clew.loaders.text.html.text import HtmlText, parse_html
from clew.loaders.text.layout.flow import LeftOut, body_and_notes
from clew.loaders.text.package import Package, attribute, linked_part, open_package
from clew.reading import FileLog

_ENCRYPTION = "META-INF/encryption.xml"


def read_epub(path: Path, log: FileLog) -> Iterator[Document]:
    with open_package(path) as package:
        container = package.xml("META-INF/container.xml")
        main = attribute(container.find(".//{*}rootfile"), "full-path")
        book = package.xml(main)
        parts = {i.get("id"): linked_part(main, i.get("href", "")) for i in book.iter("{*}item")}
        spine = (parts.get(item.get("idref"), "") for item in book.iter("{*}itemref"))
        chapters = dict.fromkeys(spine)
        if not _encrypted(package).isdisjoint(chapters):
            raise InputError(f"{path} is locked by its seller (DRM).")
        styles = {
            part: None for part in parts.values() if part.endswith(".css") and part in package
        }
        sheet = StyleSheet("\n".join(_text(package, part) for part in styles))
        left_out = LeftOut()
        passages: list[Passage] = []
        for chapter in chapters:
            if chapter not in package:
                log.skip(f"chapter {chapter}", "it is not in the file")
            elif (root := parse_html(_text(package, chapter))) is not None:
                own = StyleSheet(own_styles(root), sheet)
                passages += HtmlText(own, left_out, {}).passages(root)
    log.require_most(path, len(chapters) - log.fault_count)
    left_out.report(log)
    title, created = book.findtext(".//{*}title"), book.findtext(".//{*}date", "")
    yield described(body_and_notes(passages), title, created)


def _encrypted(package: Package) -> set[str]:
    """Books without DRM may list their fonts here."""
    if _ENCRYPTION not in package:
        return set()
    return {each.get("URI") for each in package.xml(_ENCRYPTION).iter("{*}CipherReference")}


def _text(package: Package, part: str) -> str:
    """The format allows UTF-8 and UTF-16."""
    return decode_unicode(package.read(part))
