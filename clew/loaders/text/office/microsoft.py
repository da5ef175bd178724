"""Word and PowerPoint."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from clew.errors import InputError
from clew.loaders.text.document import Document, Passage, described
from clew.loaders.text.layout.flow import body_and_notes
from clew.loaders.text.layout.note_numbers import NOTE_MARK, without_note_numbers
from clew.loaders.text.office.open_xml import OfficeText, PartLink, alternative, is_on, links_of
from clew.loaders.text.package import Package, attribute, open_package
from clew.loaders.xml_elements import local_name
from clew.reading import FileLog


def read_word(path: Path, log: FileLog) -> Iterator[Document]:
    with open_package(path) as package:
        text = OfficeText(package)
        root, links = _open_main_part(package, text, "document")
        for part in _parts(links, "styles"):
            text.use_styles(part)
        body = text.passages(root)
        notes = [
            note for part in _parts(links, "footnotes", "endnotes") for note in _notes(text, part)
        ]
        boxes = [box for part in _parts(links, "header", "footer") for box in _margin(text, part)]
        text.left_out.report(log)
        yield _described(package, body_and_notes(body, notes) + list(dict.fromkeys(boxes)))


def _notes(text: OfficeText, part: str) -> Iterator[Passage]:
    for note in text.open(part)[0]:
        key = local_name(note.tag), attribute(note, "id")
        if attribute(note, "type", "normal") == "normal" and key not in text.dropped_notes:
            # A mark of the author's own, such as a star, is text in a run of its own.
            first = note.find(".//{*}r/{*}t")
            is_numbered = note.find(f".//{{*}}{key[0]}Ref") is not None
            if not is_numbered and first is not None and _is_mark(first.text or ""):
                first.text = ""
            yield from text.passages(note)


def _is_mark(text: str) -> bool:
    return not text.strip().isalnum() and bool(NOTE_MARK.fullmatch(text.strip()))


def _margin(text: OfficeText, part: str) -> list[Passage]:
    """The text boxes of a header or footer, which often hold a letterhead."""
    text.boxes.clear()
    passages = text.passages(text.open(part)[0])
    text.left_out["page header or footer"] += len(passages) > len(text.boxes)
    return [box._replace(layout="furniture") for box in text.boxes if not box.text.isdecimal()]


def read_slides(path: Path, log: FileLog) -> Iterator[Document]:
    with open_package(path) as package:
        text = OfficeText(package)
        root, links = _open_main_part(package, text, "presentation")
        # A slide has two ids, of which that of the link has a namespace.
        ids = root.xpath("*/*[local-name() = 'sldId']/@*[local-name() = 'id' and namespace-uri()]")
        passages = [
            passage._replace(page=number)
            for number, part in enumerate(dict.fromkeys(links[key].part for key in ids), 1)
            for passage in _slide(package, text, part)
        ]
        text.left_out.report(log)
        yield _described(package, without_note_numbers(passages))


def _slide(package: Package, text: OfficeText, part: str) -> Iterator[Passage]:
    slide, links = text.open(part)
    if not is_on(slide.get("show", "1")):
        text.left_out["hidden slide"] += 1
        return
    yield from _shapes(text, slide.find("{*}cSld/{*}spTree"))
    for comments in _parts(links, "comments"):
        text.left_out["comment"] += len(package.xml(comments))
    for notes in _parts(links, "notesSlide"):
        yield from _shapes(text, text.open(notes)[0].find("{*}cSld/{*}spTree"))


def _shapes(text: OfficeText, group: Any) -> Iterator[Passage]:
    for shape in group:
        role = attribute(shape.find("*/{*}nvPr/{*}ph"), "type")
        if is_on(attribute(shape.find("*/{*}cNvPr"), "hidden", "0")):
            text.left_out["hidden text"] += shape.find(".//{*}t") is not None
        elif local_name(shape.tag) == "grpSp":
            yield from _shapes(text, shape)
        elif local_name(shape.tag) == "AlternateContent":
            yield from _shapes(text, alternative(shape))
        elif role in ("hdr", "ftr"):
            text.left_out["page header or footer"] += bool(text.passages(shape))
        elif role in ("title", "ctrTitle"):
            yield from (passage._replace(layout="heading") for passage in text.passages(shape))
        elif role not in ("dt", "sldNum"):
            yield from text.passages(shape)


def _open_main_part(
    package: Package, text: OfficeText, name: str
) -> tuple[Any, dict[str, PartLink]]:
    for part in _parts(links_of(package, ""), "officeDocument"):
        root, links = text.open(part)
        if local_name(root.tag) == name:
            return root, links
    raise InputError(f"{package.path} is not the kind of Office file that its name says.")


def _parts(links: Mapping[str, PartLink], *kinds: str) -> list[str]:
    parts = (link.part for kind in kinds for link in links.values() if link.kind == kind)
    return list(dict.fromkeys(parts))


def _described(package: Package, passages: list[Passage]) -> Document:
    for part in _parts(links_of(package, ""), "core-properties"):
        if part in package:
            about = package.xml(part)
            return described(passages, about.findtext("{*}title"), about.findtext("{*}created", ""))
    return described(passages, None, "")
