"""The text of Office Open XML. Word's paragraphs and those of drawings have the same elements."""

import posixpath
import re
from collections.abc import Iterator
from string import ascii_letters
from typing import Any, NamedTuple

from clew.loaders.text.document import Layout, Passage
from clew.loaders.text.layout.flow import LINE_BREAK, TAB, Flow, LeftOut
from clew.loaders.text.layout.note_numbers import REFERENCE
from clew.loaders.text.layout.sections import layout_of_style
from clew.loaders.text.package import Package, attribute, linked_part
from clew.loaders.xml_elements import local_name

_CHARACTERS = {"tab": TAB, "ptab": TAB, "br": LINE_BREAK, "cr": LINE_BREAK, "noBreakHyphen": "-"}
_SYMBOLS = dict(
    zip(
        ascii_letters + "£³±°´®-",
        "αβχδεφγηιϕκλμνοπθρστυϖωξψζΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ≤≥±°×→−",
        strict=True,
    )
)
"""What the font Symbol shows for each character."""
_REFERENCES = ("footnoteReference", "endnoteReference")
_NO_TEXT = frozenset(("pPr", "rPr", "tblPr", "tblGrid", "tcPr", "sectPr", "sdtPr", "spPr", "rt"))
_COUNTED = {
    "del": "tracked deletion",
    "moveFrom": "tracked deletion",
    "commentReference": "comment",
    "altChunk": "embedded file",
    "OLEObject": "embedded file",
    "objectEmbed": "embedded file",
    "oleObj": "embedded file",
    "oMath": "formula",
}
_SWITCHES = ("vanish", "strike", "dstrike")
_OFF = ("0", "false", "off", "noStrike")
_RAISED_POSITION = re.compile(r"[4-9]|[1-9]\d+")
"""In half points. Less only adjusts the line."""
_LONGEST_INHERITANCE = 20


class PartLink(NamedTuple):
    kind: str
    part: str


def links_of(package: Package, part: str) -> dict[str, PartLink]:
    """A part's relationships to other parts, by id."""
    folder, name = posixpath.split(part)
    listing = posixpath.join(folder, "_rels", f"{name}.rels")
    return {
        link.get("Id"): PartLink(link.get("Type", "").rpartition("/")[2], target)
        for link in (package.xml(listing) if listing in package else ())
        if link.get("TargetMode") != "External"
        and (target := linked_part(part, link.get("Target", "")))
    }


def is_on(value: str) -> bool:
    return value not in _OFF


def alternative(content: Any) -> Any:
    """The one to read of several that hold the same, each as far as it can."""
    with_text = (each for each in content if each.find(".//{*}t") is not None)
    return next(with_text, content[0] if len(content) else ())


def _cells(parent: Any) -> Iterator[Any]:
    """A content control may stand between a row and its cells."""
    for child in parent:
        yield from (child,) if local_name(child.tag) == "tc" else _cells(child)


class OfficeText:
    """Reads the parts of one file, as they are with all tracked changes accepted."""

    def __init__(self, package: Package) -> None:
        self.left_out = LeftOut()
        self.boxes: list[Passage] = []
        """The passages of the text boxes so far. They are also among the others."""
        self.dropped_notes: set[tuple[str, str]] = set()
        """The kind and id of each note whose mark is in text that was left out."""
        self._package = package
        self._links: dict[str, PartLink] = {}
        self._drawings: set[str] = set()
        self._styles: dict[str, Any] = {}
        self._looks: dict[str, dict[str, bool]] = {}
        self._layouts: dict[str, Layout | None] = {}
        self._paragraph_style = ""
        self._fields: list[bool] = []
        """For each open field, whether it or one around it is still in its code."""
        self._dropping = ""
        """The kind of the text that was last left out, if nothing has been read since."""

    def use_styles(self, part: str) -> None:
        for style in self._package.xml(part).iterchildren("{*}style"):
            key = attribute(style, "styleId")
            self._styles[key] = style
            self._layouts[key] = layout_of_style(attribute(style.find("{*}name"), "val"))

    def open(self, part: str) -> tuple[Any, dict[str, PartLink]]:
        """The root and the links of the part whose elements are to be read next."""
        self._links = links_of(self._package, part)
        return self._package.xml(part), self._links

    def passages(self, element: Any) -> list[Passage]:
        flow = Flow()
        self._read(element, flow)
        return flow.close()

    def _read(self, parent: Any, flow: Flow, is_raised: bool = False) -> None:
        for element in parent:
            name = local_name(element.tag)
            if name == "t" and not len(element):
                if element.text and not (self._fields and self._fields[-1]):
                    flow.write(element.text, is_raised)
                    self._dropping = ""
            elif name in ("r", "fld"):
                self._run(element, flow)
            elif name == "p":
                self._paragraph(element, flow)
            elif name in _CHARACTERS:
                flow.write(_CHARACTERS[name])
            elif name in _REFERENCES:
                flow.write(REFERENCE)
                if is_on(attribute(element, "customMarkFollows", "0")):
                    return
            elif name in _COUNTED:
                self._drop(element, _COUNTED[name])
            elif name not in _NO_TEXT:
                self._other(name, element, flow, is_raised)

    def _other(self, name: str, element: Any, flow: Flow, is_raised: bool) -> None:
        match name:
            case "tr":
                self._row(element, flow)
            case "txbxContent" | "txBody":
                box = self.passages(element)
                flow.passages += box
                self.boxes += box
            case "textpath" if art := element.get("string"):
                flow.passages.append(Passage(art))
            case "AlternateContent":
                self._read(alternative(element), flow, is_raised)
            case "sdt" if element.find("{*}sdtPr/{*}showingPlcHdr") is not None:
                pass  # "Click here to enter text."
            case "fldChar":
                self._field(attribute(element, "fldCharType"))
            case "sym":
                code = chr(int(attribute(element, "char", "0"), 16) & 0xFF)
                is_known = attribute(element, "font") == "Symbol"
                flow.write(_SYMBOLS.get(code, " ") if is_known else " ", is_raised)
            case "chart" | "relIds":
                flow.passages += self._drawing(attribute(element, "dm") or attribute(element, "id"))
            case _:
                self._read(element, flow, is_raised)

    def _paragraph(self, paragraph: Any, flow: Flow) -> None:
        style, is_joined = "", False
        for setting in next(paragraph.iterchildren("{*}pPr"), ()):
            name = local_name(setting.tag)
            if name == "pStyle":
                style = attribute(setting, "val")
            elif name == "rPr":
                is_joined = any(local_name(each.tag) in ("del", "moveFrom") for each in setting)
        # A text box may interrupt a paragraph.
        outer = self._paragraph_style, self._fields
        self._paragraph_style, self._fields = style, []
        self._read(paragraph, flow)
        self._paragraph_style, self._fields = outer
        if not is_joined:
            flow.end_paragraph(self._layouts.get(style))

    def _run(self, run: Any, flow: Flow) -> None:
        look = self._look_of_style(self._paragraph_style)
        if len(run) and local_name(run[0].tag) == "rPr":
            look = look | self._look(run[0])
        if look.get("vanish") or look.get("strike") or look.get("dstrike"):
            self._drop(run, "hidden text" if look.get("vanish") else "struck-out text")
        else:
            self._read(run, flow, look.get("vertAlign") or look.get("position", False))

    def _look(self, properties: Any) -> dict[str, bool]:
        """Word has elements for what drawings have attributes for."""
        look = {}
        if strike := properties.get("strike"):
            look["strike"] = is_on(strike)
        if baseline := properties.get("baseline"):
            look["vertAlign"] = baseline[0] not in "-0"
        for setting in properties:
            name = local_name(setting.tag)
            if name == "rStyle":
                look = self._look_of_style(attribute(setting, "val")) | look
            elif name in _SWITCHES:
                look[name] = is_on(attribute(setting, "val"))
            elif name == "vertAlign":
                look[name] = attribute(setting, "val") == "superscript"
            elif name == "position":
                look[name] = bool(_RAISED_POSITION.fullmatch(attribute(setting, "val")))
        return look

    def _look_of_style(self, key: str) -> dict[str, bool]:
        if key not in self._looks:
            self._looks[key] = {}
            style = self._styles.get(key)
            for _ in range(_LONGEST_INHERITANCE):
                if style is None:
                    break
                for properties in style.iterchildren("{*}rPr"):
                    self._looks[key] = self._look(properties) | self._looks[key]
                style = self._styles.get(attribute(style.find("{*}basedOn"), "val"))
        return self._looks[key]

    def _field(self, step: str) -> None:
        if step == "begin":
            self._fields.append(True)
        elif self._fields:
            self._fields.pop()
            if step == "separate":
                self._fields.append(bool(self._fields) and self._fields[-1])

    def _row(self, row: Any, flow: Flow) -> None:
        flow.end_paragraph()
        if row.find("{*}trPr/{*}del") is not None:
            self._drop(row, "tracked deletion")
            return
        cells = []
        for cell in _cells(row):
            if cell.find("{*}tcPr/{*}cellDel") is None:
                cells.append(self.passages(cell))
            else:
                self._drop(cell, "tracked deletion")
        flow.add_row(cells)

    def _drop(self, element: Any, kind: str) -> None:
        """Runs that follow each other count as one text."""
        is_text = kind.endswith(("text", "deletion"))
        if not is_text or (kind != self._dropping and "".join(element.itertext()).strip()):
            self.left_out[kind] += 1
            self._dropping = kind
        for mark in element.iter("{*}footnoteReference", "{*}endnoteReference", "{*}fldChar"):
            name = local_name(mark.tag)
            if name == "fldChar":
                self._field(attribute(mark, "fldCharType"))
            else:
                self.dropped_notes.add((name.removesuffix("Reference"), attribute(mark, "id")))

    def _drawing(self, link_id: str) -> list[Passage]:
        """The texts of SmartArt, or the titles and labels of a chart."""
        link = self._links.get(link_id)
        if not link or link.part in self._drawings:
            return []
        self._drawings.add(link.part)
        root, flow = self._package.xml(link.part), Flow()
        for paragraph in root.iter("{*}p"):
            self._paragraph(paragraph, flow)
        labels = root.xpath(
            "//*[local-name() = 'strCache' or local-name() = 'multiLvlStrCache' "
            "or local-name() = 'strLit' or local-name() = 'strDim']//*/text()"
        )
        self.left_out["table of a chart"] += link.kind.startswith("chart")
        return flow.close() + [
            Passage(text) for text in dict.fromkeys(map(str.strip, labels)) if text
        ]
