"""Rich Text Format."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from clew.loaders.files import read_chunks
from clew.loaders.text.document import Document, Layout, Passage, described
from clew.loaders.text.layout.flow import LINE_BREAK, TAB, Flow, LeftOut, body_and_notes
from clew.loaders.text.layout.note_numbers import REFERENCE
from clew.loaders.text.layout.sections import layout_of_style
from clew.reading import FileLog

_TOKEN = re.compile(
    r"\\(?P<word>[a-zA-Z]{1,32})(?P<number>-?\d{1,10})? ?"
    r"|(?P<text>(?:[^\\{}]++|\\'[\da-fA-F]{2}|\\[\\{}])++)|\\?(?P<sign>.)",
    re.DOTALL,
)
_ESCAPE = re.compile(r"\\'(..)|\\(.)|[\r\n]")
_CHARACTERS = {
    **dict.fromkeys(("emspace", "enspace", "qmspace", "~"), " "),
    "tab": TAB,
    **{"line": LINE_BREAK, "_": "-", "emdash": "—", "endash": "–", "bullet": "•"},
    **{"lquote": "‘", "rquote": "’", "ldblquote": "“", "rdblquote": "”", "chftn": REFERENCE},
}
_SKIPPED_WORDS = "colortbl pict fldinst listtext pntext xe tc nonesttables shprslt sp ftnsep"
_SKIPPED = {
    **dict.fromkeys(_SKIPPED_WORDS.split(), ""),
    **{f"{a}{b}": "page header or footer" for a in ("header", "footer") for b in ("", *"lrf")},
    **{"annotation": "comment", "objdata": "embedded file", "moMath": "formula"},
}
"""The groups that hold no text of the document, and what each counts as in the report."""
_KNOWN_GROUPS = ("footnote", "shpinst", "do")
"""Any other group that starts with a star is to be skipped."""
_BREAKS = ("par", "\n", "\r", "sect", "page", "column", "nestcell", "cell", "row")
_DROPPED = {
    **dict.fromkeys(("deleted", "mvf"), "tracked deletion"),
    **dict.fromkeys(("strike", "striked"), "struck-out text"),
    "v": "hidden text",
}
_MAC = 10_000
_CODE_PAGES = {0: 1252, 77: _MAC, 128: 932, 129: 949, 134: 936, 136: 950, 161: 1253, 162: 1254}
_CODE_PAGES |= {163: 1258, 177: 1255, 178: 1256, 186: 1257, 204: 1251, 222: 874, 238: 1250}
"""For the character set of a font."""
_DEEPEST = 2_048


def read_rtf(path: Path, log: FileLog) -> Iterator[Document]:
    yield document_of_rtf(b"".join(read_chunks(path)), log)


def document_of_rtf(rtf: bytes, log: FileLog) -> Document:
    """Raises `ValueError` if it is no RTF or is cut off, `LookupError` for an odd code page."""
    if not rtf.lstrip().startswith(b"{\\rtf"):
        raise ValueError("it is not in Rich Text Format")
    reader = _RtfText()
    body = reader.read(rtf.lstrip().decode("latin-1"))
    reader.left_out.report(log)
    created = "-".join(str(reader.created.get(part, 0)) for part in ("yr", "mo", "dy"))
    return described(body_and_notes(body, reader.notes), reader.title.strip(), created)


@dataclass
class _Story:
    """The body, a note or a text box, with the row of a table that it has begun."""

    flow: Flow = field(default_factory=Flow)
    cells: list[list[Passage]] = field(default_factory=list)
    cell_start: int = 0

    def end_cell(self) -> None:
        self.cells.append(self.flow.passages[self.cell_start :])
        del self.flow.passages[self.cell_start :]

    def end_row(self) -> None:
        if len(self.flow.passages) > self.cell_start:
            self.end_cell()
        self.flow.add_row(self.cells)
        self.cells, self.cell_start = [], len(self.flow.passages)

    def close(self) -> list[Passage]:
        if self.cells:
            self.end_row()
        return self.flow.close()


@dataclass
class _Group:
    """What holds between two braces. A group starts with what holds around it."""

    story: _Story
    kind: str = "body"
    dropped: frozenset[str] = frozenset()
    is_raised: bool = False
    is_in_table: bool = False
    font: int = 0
    style: int = 0
    fallback_length: int = 1
    """How many characters follow a Unicode character, for readers that do not know it."""


class _RtfText:
    def __init__(self) -> None:
        self.left_out = LeftOut()
        self.notes: list[Passage] = []
        self.title = ""
        self.created: dict[str, int] = {}
        self._groups = [_Group(_Story())]
        self._layouts: dict[int, Layout | None] = {}
        self._code_pages: dict[int, int] = {}
        self._code_page = 1252
        self._default_font = self._to_skip = 0
        self._high_surrogate = self._dropping = ""

    def read(self, rtf: str) -> list[Passage]:
        """The body."""
        position, previous = 0, ""
        while token := _TOKEN.match(rtf, position):
            position, word, sign = token.end(), token["word"], token["sign"]
            group = self._groups[-1]
            if sign == "{":
                if len(self._groups) > _DEEPEST:
                    raise ValueError(f"its groups are nested more than {_DEEPEST:,} deep")
                self._groups.append(_Group(**vars(group)))
            elif sign == "}":
                self._close(self._groups.pop(), self._groups[-1])
                if len(self._groups) == 1:
                    return group.story.close()
            elif word == "bin":
                position += max(int(token["number"] or 0), 0)
            elif group.kind == "skipped":
                continue
            elif token["text"]:
                self._write(group, self._decoded(group, token["text"]))
            elif word in _SKIPPED or (previous == "*" and word not in _KNOWN_GROUPS):
                group.kind = "skipped"
                if kind := _SKIPPED.get(word):
                    self.left_out[kind] += 1
            else:
                self._control(group, word or sign, int(token["number"] or 1))
            previous = sign
        raise ValueError("it ends early")

    def _close(self, group: _Group, outer: _Group) -> None:
        self._to_skip = 0
        if group.story is not outer.story and not outer.dropped:
            passages = self.notes if group.kind == "footnote" else outer.story.flow.passages
            passages += group.story.close()

    def _control(self, group: _Group, word: str, number: int) -> None:
        if word in _CHARACTERS:
            self._write(group, _CHARACTERS[word])
        elif word in _DROPPED:
            kind = {_DROPPED[word]}
            group.dropped = group.dropped | kind if number else group.dropped - kind
        elif word in _BREAKS:
            self._break(group, word)
        elif word in ("footnote", "shptxt", "dptxbxtext"):
            group.kind, group.story, group.is_in_table = word, _Story(), False
        elif word in ("fonttbl", "stylesheet", "info", "title", "creatim"):
            group.kind = word
        elif word == "u":
            self._unicode(group, chr(number & 0xFFFF))
        elif word == "fcharset" and number in _CODE_PAGES:
            self._code_pages[group.font] = _CODE_PAGES[number]
        elif word == "ansicpg":
            self._code_page = number or self._code_page
        elif word == "deff":
            self._default_font = group.font = number
        elif group.kind == "creatim":
            self.created[word] = number
        else:
            self._format(group, word, number)

    def _format(self, group: _Group, word: str, number: int) -> None:
        match word:
            case "plain":
                group.dropped, group.is_raised, group.font = frozenset(), False, self._default_font
            case "pard":
                group.style, group.is_in_table = 0, False
            case "super" | "up":
                group.is_raised = bool(number)
            case "sub" | "nosupersub":
                group.is_raised = False
            case "intbl":
                group.is_in_table = True
            case "f":
                group.font = number
            case "s":
                group.style = number
            case "uc":
                group.fallback_length = max(number, 0)

    def _break(self, group: _Group, word: str) -> None:
        story, flow = group.story, group.story.flow
        if word not in ("cell", "row") and "tracked deletion" in group.dropped:
            return
        # LibreOffice does not end a row whose last cell holds a table.
        if story.cells and word not in ("cell", "row") and not group.is_in_table:
            story.end_row()
        flow.end_paragraph(self._layouts.get(group.style))
        if word == "cell":
            story.end_cell()
        elif word == "row":
            story.end_row()
        elif not group.is_in_table:
            story.cell_start = len(flow.passages)

    def _unicode(self, group: _Group, unit: str) -> None:
        self._to_skip = group.fallback_length
        if "\ud800" <= unit < "\udc00":
            self._high_surrogate = unit
        else:
            units = (self._high_surrogate + unit).encode("utf-16", "surrogatepass")
            self._high_surrogate = ""
            self._write(group, units.decode("utf-16", "replace"))

    def _decoded(self, group: _Group, text: str) -> str:
        text = _ESCAPE.sub(lambda e: chr(int(e[1], 16)) if e[1] else e[2] or "", text)
        text, self._to_skip = text[self._to_skip :], max(self._to_skip - len(text), 0)
        page = self._code_pages.get(group.font, self._code_page)
        return text.encode("latin-1").decode(
            "mac-roman" if page == _MAC else f"cp{page}", "replace"
        )

    def _write(self, group: _Group, text: str) -> None:
        if group.kind == "title":
            self.title += text
        elif group.kind == "stylesheet" and text.strip():
            self._layouts.setdefault(group.style, layout_of_style(text.strip("; ")))
        elif text and group.kind not in ("fonttbl", "stylesheet", "info", "creatim"):
            kind = max(group.dropped, default="")
            if not kind:
                group.story.flow.write(text, group.is_raised and text != REFERENCE)
            elif kind != self._dropping:
                self.left_out[kind] += 1
            self._dropping = kind
