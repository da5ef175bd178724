"""Takes out of wikitext all that a reader does not see in the line where it occurs."""

import re
from collections.abc import Callable
from functools import lru_cache
from html import unescape
from html.entities import html5

from clew.loaders.wiki.draft import (
    ASIDE,
    BREAK,
    GAP,
    LIST,
    PIPE,
    REFERENCE,
    Draft,
    lift_marks,
    split_arguments,
)
from clew.loaders.wiki.namespaces import CATEGORY, FILE
from clew.loaders.wiki.site import CATEGORY_PREFIX, Titles
from clew.loaders.wiki.templates import expand_templates
from clew.loaders.wiki.variants import choose_variants

LABEL = r"[^\[\]]*+(?:(?:\[(?!\[)|\](?!\]))[^\[\]]*+)*"
"""Text up to the next double bracket. Patterns made of it cannot run on past other links."""

_CAPTION = rf"(?:[^\[\]]++|\[\[{LABEL}\]\]|\[(?!\[)|\](?!\](?!\])))*"
_LANGUAGE_LINK = r"(?:[a-z]{2,3}(?:-[a-z]+){0,2}|simple):[^\s\[\]|][^\[\]|\n]*+"
# A wiki may have aliases of its own for the namespace, so files also go by their ending.
_FILE_NAME = (
    r"\w{2,20}+:[^\[\]|\n]{1,240}\.(?i:jpe?g|png|svg|gif|tiff?|og[gv]|webm|webp) *(?=[|\]])"
)
_OPTION_NAME = re.compile(r"^\s*\w+\s*=")
_SWITCH = re.compile(r"__([^\W_a-z0-9]{2,30}+(?:_[^\W_a-z0-9]{1,30}+){0,4})__")
_GAP = re.compile(f"({GAP}[{GAP} ,;]*)")


def visible_text(wikitext: str, draft: Draft) -> str:
    """Leaves links, quote marks, entities and the markup of lines for the later passes."""
    text = _read_tags(wikitext, draft) if "<" in wikitext else wikitext
    if draft.titles.variant_language and "-{" in text:
        text = choose_variants(text, draft.titles.variant_language)
    if "{{" in text:
        text = expand_templates(text, draft)
    text = text.replace(PIPE, "|")
    text = _embedded(draft.titles).sub(lambda found: _take_embedded(found, draft), text)
    if "_" in text:
        text = _SWITCH.sub(lambda found: _take_switch(found, draft), text)
    text = _strip_html(text)
    return _close_gaps(text) if GAP in text else text


@lru_cache(4)
def _embedded(titles: Titles) -> re.Pattern[str]:
    """Matches what looks like a link but is a category, a picture or a page in another language."""

    def prefix(namespace: int) -> str:
        names = [re.escape(name) for name, key in titles.namespaces.items() if key == namespace]
        return rf" *+(?i:{'|'.join(names)}) *+:".replace(r"\ ", "[ _]")

    # In `[[faq:Salt]]`, a namespace looks like a language.
    not_article = "".join(f"(?!{prefix(key)})" for key, start in titles.prefixes.items() if start)
    return re.compile(
        rf"\[\[(?=[^:\]|\[]*+:)(?:{prefix(CATEGORY)}(?P<category>{LABEL})"
        rf"|(?:{prefix(FILE)}|{_FILE_NAME})(?P<file>{_CAPTION})|{not_article}{_LANGUAGE_LINK})\]\]"
    )


def _take_embedded(found: re.Match[str], draft: Draft) -> str:
    if found["category"]:
        name = decode_entities(found["category"].partition("|")[0])
        # A name that a template had a part in is not known.
        if GAP not in name and ASIDE not in name:
            draft.categories.append(draft.titles.record_id(CATEGORY_PREFIX + name))
        return GAP
    options, marks = lift_marks(found["file"] or "")
    for option in split_arguments(options):
        if "[[" in option:
            marks += draft.set_aside(LIST, _OPTION_NAME.sub("", option))
    return GAP + marks


def _take_switch(found: re.Match[str], draft: Draft) -> str:
    draft.templates.add(found[0].lower())
    return GAP


def _close_gaps(text: str) -> str:
    """Mend what a removal left behind, as in "Kelp (; ) is" or "salt , ash"."""
    first, *rest = _GAP.split(text)
    kept = [first]
    for gap, after in zip(rest[::2], rest[1::2], strict=True):
        previous = kept.pop()
        before = previous.rstrip(" " if "&" in previous[-10:] else " ,;")
        between = previous[len(before) :] + gap
        if before.endswith("(") and after.startswith(")"):
            kept += [before[:-1].rstrip(" "), after[1:]]
        elif before.endswith(("(", "\n")) or after.startswith((")", ".")):
            kept += [before, after]
        else:
            mark = between.strip()[:1]
            kept += [before, f"{mark} " if " " in between else mark, after]
    return "".join(kept)


_ENTITY = re.compile(r"&#?[a-zA-Z0-9]{1,10};")


def decode_entities(text: str) -> str:
    return _ENTITY.sub(lambda found: _character(found[0]), text) if "&" in text else text


@lru_cache(1 << 10)
def _character(entity: str) -> str:
    known = entity[1] == "#" or entity[1:] in html5
    character = unescape(entity) if known else entity
    return " " if character.isspace() else character.strip("\u200b\xad")


_MARKUP = re.compile(r"[\[\]{}|<>'=*#:;!_]|&#?\w+;")
_GALLERY_CAPTION = re.compile(r'caption="([^"]*)"')
_PLAIN_FORMULA = re.compile(r"[^\\{}\n]{1,60}")


def _literal(text: str) -> str:
    """Write markup as entities, which only the last pass decodes."""
    return _MARKUP.sub(lambda found: found[0] if found[0][1:] else f"&#{ord(found[0])};", text)


def _reference(content: str, draft: Draft) -> str:
    return draft.set_aside(REFERENCE, content) if "[[" in content else ""


def _gallery(content: str, draft: Draft) -> str:
    lines = _read_tags(content, draft).split("\n")
    return "".join(f"[[File:|{line.partition('|')[2]} ]]" for line in lines if "[[" in line)


def _formula(content: str, draft: Draft) -> str:
    return _literal(content) if _PLAIN_FORMULA.fullmatch(content) else "…"


def _code(content: str, draft: Draft) -> str:
    return GAP if "\n" in content else _literal(content)


_UNREAD = (
    "categorytree dynamicpagelist graph hiero imagemap includeonly indicator inputbox mapframe "
    "maplink rss score script style templatedata templatestyles timeline"
)
_READERS: dict[str, Callable[[str, Draft], str]] = {
    "ref": _reference,
    "gallery": _gallery,
    "nowiki": lambda content, draft: _literal(content),
    **dict.fromkeys(["math", "chem", "ce"], _formula),
    **dict.fromkeys(["pre", "source", "syntaxhighlight"], _code),
    **dict.fromkeys(_UNREAD.split(), lambda content, draft: GAP),
}
_OPENING = re.compile(rf"<(?:!--|((?ai:{'|'.join(_READERS)}))(?:[\s/][^<>]*+)?>)")
_CLOSING = {name: re.compile(rf"</(?ai:{name})\s*>") for name in _READERS}


def _read_tags(text: str, draft: Draft) -> str:
    """Remove comments, and replace each tag whose content is not ordinary wikitext."""
    kept: list[str] = []
    position = 0
    # Looking again for a closing tag that is not there would take quadratic time.
    never_closed: set[str] = set()
    while opening := _OPENING.search(text, position):
        start, end = opening.span()
        kept.append(text[position:start])
        position = end
        if opening[1] is None:
            position = _comment_end(text, start)
            continue
        name = opening[1].lower()
        if text[end - 2] == "/":
            if name == "nowiki":
                kept.append("&#8203;")  # Ends a link's trail; the last pass drops it.
        elif name not in never_closed:
            if closing := _CLOSING[name].search(text, end):
                if name == "gallery" and (caption := _GALLERY_CAPTION.search(opening[0])):
                    kept.append(_gallery(f"|{caption[1]}", draft))
                kept.append(_READERS[name](text[end : closing.start()], draft))
                position = closing.end()
            else:
                never_closed.add(name)
        if name == "ref" and text[start - 1] == " ":
            kept.append(GAP)
    kept.append(text[position:])
    return "".join(kept)


def _comment_end(text: str, start: int) -> int:
    closing = text.find("-->", start + 4)
    if closing < 0:
        return len(text)
    has_own_line = text[start - 1 : start] == text[closing + 3 : closing + 4] == "\n"
    return closing + 3 + has_own_line


_INLINE = (
    "a abbr b bdi bdo big cite code data del dfn em font i ins kbd mark noinclude nowiki "
    "onlyinclude q rb ref references rp rt ruby s samp section small span strike strong sub sup "
    "tbody tfoot thead time translate tt tvar u var wbr"
)
_BLOCKS = "blockquote center div dl gallery h1 h2 h3 h4 h5 h6 hr ol p poem ul"
_WIKITEXT_FOR = {
    **{slash + name: "" for name in _INLINE.split() for slash in ("", "/")},
    **{slash + name: "\n\n" for name in _BLOCKS.split() for slash in ("", "/")},
    **dict.fromkeys(["/li", "/dd", "/dt", "/tr", "/td", "/th", "/caption"], ""),
    **dict.fromkeys(["li", "dd", "dt"], "\n*"),
    **dict.fromkeys(["td", "th", "caption"], "\n| "),
    **dict.fromkeys(["br", "/br"], BREAK),
    "table": "\n{|\n",
    "tr": "\n|-\n",
    "/table": "\n|}\n",
}
_HTML = re.compile(r"<(/?[a-zA-Z][a-zA-Z0-9]*+)(?:[\s/\\][^<>]*+)?>")
_SUPERSCRIPT = re.compile(r"<sup>([-−+]?[0-9]{1,3})</sup>")
_NOTE_MARK = re.compile(r"<sup>(?<=\]\]<sup>)[a-z]</sup>")
_RAISED = str.maketrans("0123456789-−+", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻⁺")


def _strip_html(text: str) -> str:
    """Replace HTML tags by the wikitext that does the same. Unknown ones are text."""
    if "<" not in text:
        return text
    if "<sup>" in text:
        text = _SUPERSCRIPT.sub(lambda found: found[1].translate(_RAISED), _NOTE_MARK.sub("", text))
    return _HTML.sub(lambda tag: _WIKITEXT_FOR.get(tag[1].lower(), tag[0]), text)
