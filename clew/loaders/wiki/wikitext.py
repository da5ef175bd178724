"""Wikitext to clean text, with the offset of each link in it. Every pass takes linear time."""

import re
from typing import NamedTuple

import msgspec

from clew.loaders.wiki.draft import LIST, PREFERENCE, REFERENCE, Draft
from clew.loaders.wiki.layout import Section, aside_line, lay_out
from clew.loaders.wiki.markup import LABEL, decode_entities, visible_text
from clew.loaders.wiki.site import MAX_NAME, RELATIVE, Titles

# Letters after a link belong to its anchor, in scripts that put spaces between words.
_TRAIL = "[a-zß-öø-ɏά-ώа-џґ]*"
_LINK = re.compile(rf"\[\[([^\[\]|]++)(?:\|({LABEL}))?\]\]({_TRAIL})")
_TARGET = re.compile(r"\[\[([^\[\]|]++)")
_WEB_LINK = re.compile(
    r"\[(?:https?://|ftp://|//|mailto:)[^\s\[\]]*+ *+((?:[^\[\]]++|\[\[[^\[\]]*+\]\])*)\]"
)
_WORD = re.compile(r"\w")


class WikiLink(msgspec.Struct, array_like=True, gc=False):
    """The best mention of one target. Its anchor is `text[offset : offset + length]`."""

    target: str
    offset: int
    length: int
    section: str
    context: str
    field: str
    count: int = 1


class ParsedText(NamedTuple):
    text: str
    links: list[WikiLink]
    """In the order of their first mention in `text`."""
    categories: list[str]
    templates: set[str]
    headings: list[str]
    references: int
    """How many of the last lines of `text` are references."""


def parse(wikitext: str, title: str, titles: Titles) -> ParsedText:
    draft = Draft(title, titles)
    wikitext = wikitext.replace("&nbsp;", " ").replace("\xa0", " ").replace("\t", " ")
    sections = lay_out(visible_text(wikitext, draft), draft)
    writer = _Writer(title, titles)
    references: list[tuple[str, str]] = []
    for section, is_shown in zip(sections, _with_content(sections), strict=True):
        heading = writer.write_heading(section.heading, is_shown)
        for context, line, field in section.lines:
            writer.write(line, heading, context, field)
        references += [(heading, reference) for reference in section.references]
    count = len(writer.lines)
    for heading, reference in references:  # Grows while it is read: a note may cite a source.
        if not writer.count_if_known(reference):
            line, inner = aside_line(reference, draft)
            references += [(heading, aside.text) for aside in inner]
            if "[[" in line:
                writer.write(line, heading, REFERENCE, "")
    categories = list(dict.fromkeys(filter(None, draft.categories)))
    text, links = "\n".join(writer.lines), list(writer.links.values())
    return ParsedText(
        text, links, categories, draft.templates, writer.headings, len(writer.lines) - count
    )


def _with_content(sections: list[Section]) -> list[bool]:
    """Whether each section or one beneath it has lines. "References" often has none left."""
    shown = []
    next_level = 0
    for section in reversed(sections):
        shown.append(bool(section.lines) or next_level > section.level or "[[" in section.heading)
        if shown[-1]:
            next_level = section.level
    return shown[::-1]


class _Writer:
    def __init__(self, title: str, titles: Titles) -> None:
        self._title, self._titles = title, titles
        self._article = titles.article
        self.lines: list[str] = []
        self.links: dict[str, WikiLink] = {}
        self.headings: list[str] = []
        self._length = 0

    def write_heading(self, heading: str, is_shown: bool) -> str:
        name = decode_entities(
            _LINK.sub(lambda link: (link[2] or link[1]) + link[3], _tidy(heading))
        )
        name = name[:MAX_NAME]  # Each of the section's links holds a copy.
        if is_shown:
            count = len(self.lines)
            self.write(heading, name, LIST, "")
            self.headings += self.lines[count:]
        return name

    def write(self, line: str, section: str, context: str, field: str) -> None:
        line = _tidy(line)
        if "[" in line and len(pieces := _LINK.split(line)) > 1:
            if "&" in line:
                pieces = [piece and decode_entities(piece) for piece in pieces]
            line = self._write_links(pieces, section, context, field)
        elif not _WORD.search(line := decode_entities(line)):
            return
        self.lines.append(line)
        self._length += len(line) + 1

    def _write_links(self, pieces: list[str], section: str, context: str, field: str) -> str:
        links, article = self.links, self._article
        rest = iter(pieces)
        kept = [next(rest)]
        offset = self._length + len(kept[0])
        for written, label, trail, after in zip(rest, rest, rest, rest, strict=True):
            anchor = (label and label.strip()) or written.strip(": ")
            if "/" in written and not label and written.startswith(RELATIVE):
                anchor = self._titles.relative_anchor(anchor, self._title)
            if label and label != anchor:  # Spaces within the brackets still part words.
                if label[0] == " " and kept[-1][-1:].isalnum():
                    kept.append(" ")
                    offset += 1
                if label[-1] == " " and (trail + after)[:1].isalnum():
                    trail, after = "", f" {trail}{after}"
            anchor += trail
            if target := article(written):
                known = links.get(target)
                if known is None or PREFERENCE[context] < PREFERENCE[known.context]:
                    links[target] = WikiLink(target, offset, len(anchor), section, context, field)
                if known is not None:
                    links[target].count = known.count + 1
            kept += anchor, after
            offset += len(anchor) + len(after)
        return "".join(kept)

    def count_if_known(self, reference: str) -> bool:
        """A reference needs no line if all its links have one. Most cite the same few papers."""
        targets = [self._article(written) for written in _TARGET.findall(reference)]
        if "<" in reference or not all(map(self.links.__contains__, targets)):
            return False
        for target in targets:
            self.links[target].count += 1
        return True


def _tidy(line: str) -> str:
    """Remove the marks for italics and bold, web addresses that have a label, and spare spaces."""
    if "'" in line:
        if line.count("'''") % 2:  # As in ''Kelp'''s, where the third is an apostrophe.
            line = line.replace("'''s ", "&#39;s ")
        line = line.replace("'''", "").replace("''", "")
    if "/" in line or "@" in line:
        line = _WEB_LINK.sub(lambda link: link[1], line)
    return " ".join(line.split()) if "  " in line else line.strip()
