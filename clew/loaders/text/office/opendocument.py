"""OpenDocument texts and presentations, as LibreOffice saves them."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from clew.errors import InputError
from clew.loaders.text.document import Document, Passage, described
from clew.loaders.text.layout.flow import LINE_BREAK, TAB, Flow, LeftOut, body_and_notes
from clew.loaders.text.layout.note_numbers import REFERENCE, without_note_numbers
from clew.loaders.text.layout.sections import layout_of_style
from clew.loaders.text.package import attribute, open_package
from clew.loaders.xml_elements import local_name
from clew.reading import FileLog

_CHARACTERS = {"s": " ", "tab": TAB, "line-break": LINE_BREAK}
_NO_TEXT = re.compile(
    r".*(?:svg-compatible.*|}(?:tracked-changes|note-citation|ruby-text|number|binary-data|forms)"
    r"|-source)"
)
"""SVG has a shape's description, and a source says how to make a table of contents."""
_COUNTED = {"annotation": "comment", "object": "embedded file", "object-ole": "embedded file"}
_SETTINGS = ("text-position", "text-line-through-style", "display", "visibility")
_RAISED_POSITION = re.compile(r"super|[1-9]")
_LONGEST_INHERITANCE = 20

_Look = dict[str, str]


def read_opendocument(path: Path, log: FileLog) -> Iterator[Document]:
    with open_package(path) as package:
        if package.xml("META-INF/manifest.xml").find(".//{*}encryption-data") is not None:
            raise InputError(f"{path} has a password. Save a copy without one.")
        content = package.xml("content.xml")
        styles, about = (
            package.xml(part) if part in package else content for part in ("styles.xml", "meta.xml")
        )
    text = _OpenText(styles, content)
    if (slides := content.find("{*}body/{*}presentation")) is not None:
        passages = without_note_numbers(list(text.slides(slides)))
    else:
        passages = body_and_notes(text.passages(content.find("{*}body")), text.notes)
        margins = styles.iter("{*}header", "{*}footer")
        text.left_out["page header or footer"] += sum(any(m.itertext()) for m in margins)
    text.left_out.report(log)
    title, created = about.findtext("*/{*}title"), about.findtext("*/{*}creation-date", "")
    yield described(passages, title, created)


class _OpenText:
    def __init__(self, styles: Any, content: Any) -> None:
        self.left_out = LeftOut()
        self.notes: list[Passage] = []
        own = [*styles.iterfind("{*}styles/{*}style"), *content.iterfind("*/{*}style")]
        self._styles = {attribute(style, "name"): style for style in own}
        self._looks: dict[str, _Look] = {}
        self._deletions = {
            attribute(deletion.getparent(), "id") for deletion in content.iter("{*}deletion")
        }
        self._open_deletions: set[str] = set()
        """Deleted text is mostly kept apart, but may also stay in place between two marks."""
        self.left_out["tracked deletion"] = len(self._deletions)

    def slides(self, presentation: Any) -> Iterator[Passage]:
        for number, slide in enumerate(presentation.iterchildren("{*}page"), 1):
            if self._look(attribute(slide, "style-name")).get("visibility") == "hidden":
                self.left_out["hidden slide"] += 1
            else:
                yield from (passage._replace(page=number) for passage in self.passages(slide))

    def passages(self, element: Any) -> list[Passage]:
        flow = Flow()
        self._read(element, flow, {})
        return flow.close()

    def _read(self, parent: Any, flow: Flow, look: _Look) -> None:
        self._write(parent.text, flow, look)
        for element in parent:
            self._element(element, flow, look)
            self._write(element.tail, flow, look)

    def _element(self, element: Any, flow: Flow, look: _Look) -> None:
        name = local_name(element.tag)
        if name in ("p", "h", "span", "a"):
            look = look | self._look(attribute(element, "style-name"))
            self._read(element, flow, look)
            if name in ("p", "h") and not self._open_deletions:
                flow.end_paragraph(
                    "heading" if name == "h" else layout_of_style(look.get("name", ""))
                )
        elif name in _CHARACTERS:
            flow.write(_CHARACTERS[name])
        elif name in _COUNTED:
            self.left_out[_COUNTED[name]] += 1
        elif name == "note":
            flow.write(REFERENCE)
            if not self._open_deletions and not _dropped_as(look):
                self.notes += self.passages(element)
        elif name == "table-row":
            flow.add_row(self.passages(cell) for cell in element.iterchildren("{*}table-cell"))
        elif name == "change-start":
            self._open_deletions |= {attribute(element, "change-id")} & self._deletions
        elif name == "change-end":
            self._open_deletions.discard(attribute(element, "change-id"))
        elif _is_hidden(element, name):
            self.left_out["hidden text"] += 1
        elif ":drawing:" in element.tag:
            flow.passages += self._shape(element)
        elif not _NO_TEXT.fullmatch(element.tag):
            self._read(element, flow, look)

    def _shape(self, shape: Any) -> list[Passage]:
        role = attribute(shape, "class")
        if role in ("header", "footer", "date-time", "page-number"):
            return []
        passages = self.passages(shape)
        return [p._replace(layout="heading") for p in passages] if role == "title" else passages

    def _write(self, text: str | None, flow: Flow, look: _Look) -> None:
        if not text or self._open_deletions:
            return
        if kind := _dropped_as(look):
            self.left_out[kind] += not text.isspace()
        else:
            flow.write(text, bool(_RAISED_POSITION.match(look.get("text-position", ""))))

    def _look(self, key: str) -> _Look:
        """The style's settings, and the name of the nearest style that gives it a layout."""
        if key not in self._looks:
            look: _Look = {}
            style = self._styles.get(key)
            for _ in range(_LONGEST_INHERITANCE):
                if style is None:
                    break
                own = {k: v for each in style for k in _SETTINGS if (v := attribute(each, k))}
                name = attribute(style, "name").replace("_20_", " ")
                look = own | ({"name": name} if layout_of_style(name) else {}) | look
                style = self._styles.get(attribute(style, "parent-style-name"))
            self._looks[key] = look
        return self._looks[key]


def _dropped_as(look: _Look) -> str:
    if look.get("display") == "none":
        return "hidden text"
    return "struck-out text" if look.get("text-line-through-style", "none") != "none" else ""


def _is_hidden(element: Any, name: str) -> bool:
    if name == "section":
        return attribute(element, "display") == "none" or attribute(element, "is-hidden") == "true"
    return name == "hidden-text" and attribute(element, "is-hidden") == "true"
