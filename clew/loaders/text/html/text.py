"""The text of an HTML page, as a browser shows it."""

import re
from collections.abc import Collection
from itertools import islice
from typing import Any

from lxml import etree

from clew.loaders.text.document import Layout, Passage
from clew.loaders.text.html.css import StyleSheet
from clew.loaders.text.layout.flow import LINE_BREAK, Flow, LeftOut
from clew.loaders.text.layout.note_numbers import NOTE_MARK, RAISED, REFERENCE

_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_BLOCK_TAGS = (
    "p div li dl dt dd table tr caption blockquote pre figure figcaption hr section article main "
    "header aside ul ol nav footer address center details summary dialog form fieldset legend "
    "option textarea body"
)
_BLOCKS = frozenset((*_BLOCK_TAGS.split(), *_HEADINGS))
_NO_PROSE = ("title", "script", "style", "template", "noscript", "svg", "button", "rt", "rp")
_DROPPED = {
    **dict.fromkeys((*_NO_PROSE, "annotation", "iframe"), ""),
    **dict.fromkeys(("nav", "footer"), "menu or footer"),
    **dict.fromkeys(("del", "s", "strike"), "struck-out text"),
}
"""What each counts as in the report, if anything."""
_LAYOUTS: dict[Layout, str] = {
    "furniture": "toc doc-toc table-of-contents doc-index bibliography doc-bibliography",
    "note": "footnote footnotes doc-footnote endnote endnotes doc-endnotes rearnote rearnotes "
    "sdfootnote sdendnote msofootnotetext msoendnotetext",
}
"""The ids, classes and roles by which pages mark such parts."""
_LAYOUT_NAMED = {name: layout for layout, names in _LAYOUTS.items() for name in names.split()}
_NOTE_LINK = re.compile(r"(?i)(?:foot|end)note|noteref|backlink|#_?(?:fn|ftn|edn)")
_WORD_END = re.compile(r"""[^\W\d_]{4}[.,;:?!”"’)]*\Z""")
_MOST_IN_A_MARK = 20
"""Elements."""
_END_OF_PAGE = re.compile(r"</(?:body|html)\s*>", re.IGNORECASE)


def parse_html(html: str) -> Any:
    """The root, or None if the page is empty."""
    parser = etree.HTMLParser(
        encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True
    )
    # Browsers show what follows the end tags, and libxml2 would drop it.
    root = etree.fromstring(_END_OF_PAGE.sub("", html).encode(errors="replace") or b" ", parser)
    if any("depth" in error.message for error in parser.error_log.filter_from_fatals()):
        raise ValueError("its elements are nested more than 2,048 deep")
    return root


class HtmlText:
    """Reads one page. `also_skip` has further tags to leave out, with what each counts as."""

    def __init__(self, sheet: StyleSheet, left_out: LeftOut, also_skip: dict[str, str]) -> None:
        self._sheet, self._left_out = sheet, left_out
        self._dropped = _DROPPED | also_skip
        self._flow = Flow()
        self._layout: Layout | None = None
        self._raised: Any = None
        """The outermost raised element around the present one."""
        self._blocks: list[tuple[Any, Layout | None]] = [(None, None)]
        """The open blocks, each with the layout outside it."""

    def passages(self, root: Any) -> list[Passage]:
        walk: Any = etree.iterwalk(root, events=("start", "end"))
        for event, element in walk:
            if event == "end":
                self._end(element)
            elif not self._start(element):
                walk.skip_subtree()
        # Between cells that hold paragraphs, the bar stands alone.
        return [passage for passage in self._flow.close() if passage.text.strip("| ")]

    def _start(self, element: Any) -> bool:
        """Whether its content is to be read."""
        tag, has_attributes = element.tag, bool(element.keys())
        looks = self._sheet.looks(element) if has_attributes else ()
        # Pages hide all of themselves until a script has run.
        is_hidden = has_attributes and tag not in ("html", "body") and _is_hidden(element, looks)
        if tag in _BLOCKS or "block" in looks:
            self._flow.end_paragraph(self._layout)
            self._blocks.append((element, self._layout))
            if tag in _HEADINGS:
                self._layout = self._layout or "heading"
            elif has_attributes:
                self._layout = self._layout or _layout(element)
        if tag in self._dropped and not (tag == "footer" and self._layout == "note"):
            return self._drop(element, self._dropped[tag])
        if is_hidden or "struck" in looks:
            return self._drop(element, "hidden text" if is_hidden else "struck-out text")
        is_raised = tag == "sup" or ("raised" in looks and tag in ("span", "a", "font", "small"))
        if (is_raised or tag == "a") and self._is_note_link(element, is_raised):
            self._flow.write(REFERENCE)
            return False
        if is_raised and self._raised is None:
            self._raised = element
            self._flow.write(RAISED)
        if text := LINE_BREAK if tag == "br" else element.text:
            self._flow.write(text)
        return True

    def _end(self, element: Any) -> None:
        if element is self._raised:
            self._raised = None
            self._flow.write(RAISED)
        if element is self._blocks[-1][0]:
            self._flow.end_paragraph(self._layout)
            self._layout = self._blocks.pop()[1]
        elif element.tag in ("td", "th"):
            self._flow.write(" " if element.getnext() is None else " | ")
        if tail := element.tail:
            self._flow.write(tail)

    def _drop(self, element: Any, kind: str) -> bool:
        if kind and any(map(str.strip, element.itertext())):
            self._left_out[kind] += 1
        return False

    def _is_note_link(self, element: Any, is_raised: bool) -> bool:
        """Whether it is only a mark that links to a note, or from a note back to the text."""
        link = element if element.tag == "a" else element.find("a")
        if link is None or "#" not in link.get("href", ""):
            return False
        if next(islice(element.iter(), _MOST_IN_A_MARK, None), None) is not None:
            return False
        mark = "".join(element.itertext()).strip()
        if not (NOTE_MARK.fullmatch(mark) or mark.startswith("↩")):
            return False
        if is_raised or self._raised is not None or link.find("sup") is not None:
            return True
        previous = link.getprevious()
        before = (link.getparent().text if previous is None else previous.tail) or ""
        # "See note 4" needs its number.
        if before.strip() and before[-1].isspace() and mark.isdecimal():
            return False
        return bool(_NOTE_LINK.search(" ".join(link.values())) or _WORD_END.search(before[-10:]))


def _is_hidden(element: Any, looks: Collection[str]) -> bool:
    return "hidden" in looks or element.get("hidden", "until-found") != "until-found"


def _layout(element: Any) -> Layout | None:
    names = " ".join(element.get(name, "") for name in ("id", "class", "role", "epub:type"))
    unnumbered = (name.rstrip("0123456789") for name in names.lower().split())
    return next((_LAYOUT_NAMED[name] for name in unnumbered if name in _LAYOUT_NAMED), None)
