"""Replaces each template by the words that it stands for, without its definition."""

import re
from collections import deque
from functools import lru_cache

from clew.loaders.wiki.draft import (
    ASIDE,
    GAP,
    INFOBOX,
    LIST,
    PIPE,
    REFERENCE,
    TABLE,
    Draft,
    lift_marks,
    split_arguments,
)
from clew.loaders.wiki.phrases import Arguments, Phrase, phrase_for, positional

MAX_DEPTH = 40
"""Templates around these many others are read as text, so nothing is copied more often."""

_LINK_TARGET = re.compile(r"\[\[[^\[\]|]*")
_WORD_BREAK = re.compile(r"(?<=[a-z])(?=[A-Z][a-z])|[_0-9]+")
_INFOBOX = re.compile(r"infobox|box$|^ficha|^info/|^info |^картка|^карточка|^基礎情報|정보$")
_NAVIGATION = re.compile(r"^(nav|succession|s-|sidebar)")
_NOTES = re.compile(r"^(efn|refn|notetag|sfn|#tag:ref$|r$|rp$|refpage$|note$|ref$)")
_DRAWINGS = re.compile(r"^#tag:(timeline|graph|imagemap|math|nowiki|pre|score|syntaxhighlight)")
_HATNOTES = {
    **dict.fromkeys(["main", "main article"], "Main article"),
    **dict.fromkeys(["see also", "seealso"], "See also"),
    **dict.fromkeys(["further", "further information", "details"], "Further information"),
}


def expand_templates(text: str, draft: Draft) -> str:
    """Work from the inside out. Braces without a partner are dropped."""
    first, *opened = text.split("{{")
    kept = [first]
    starts: deque[int] = deque(maxlen=MAX_DEPTH)
    for piece in opened:
        starts.append(len(kept))
        inside, *closed = piece.split("}}")
        kept.append(inside)
        for after in closed:
            if starts:
                start = starts.pop()
                body = "".join(kept[start:])
                del kept[start:]
                if body.startswith("{"):  # {{{a parameter}}}
                    after = after.removeprefix("}")
                else:
                    is_block = not starts and _starts_line(kept)
                    kept.append(_replace(body, is_block, draft))
            kept.append(after)
    return "".join(kept)


def _starts_line(kept: list[str]) -> bool:
    before = kept[-1][-1:] or (kept[-2][-1:] if len(kept) > 1 else "")
    return before in ("", "\n", GAP)


def _replace(body: str, is_block: bool, draft: Draft) -> str:
    marks = ""
    if ASIDE in body:
        body, marks = lift_marks(body)
    written, _, rest = body.partition("|")
    name, first, phrase = _look_up(written)
    draft.templates.add(name)
    if first is not None:
        rest = f"{first}|{rest}"
    if phrase:
        arguments = _arguments(rest)
        words = phrase(arguments)
        if "[[" in rest and words.count("[[") < rest.count("[["):
            marks += _keep_other_links(arguments, words, draft)
    elif name in _HATNOTES:
        words = _hatnote(name, _arguments(rest), draft)
    elif "[[" in rest and not _DRAWINGS.match(name):
        words = _unknown(name, rest, is_block, draft)
    else:
        words = draft.title if name == "pagename" else GAP
    return (words or GAP) + marks


@lru_cache(1 << 12)
def _look_up(written: str) -> tuple[str, str | None, Phrase | None]:
    """The template's name, the argument after a function's colon, and its phrase if known."""
    name = " ".join(written.replace("_", " ").lower().split()).removeprefix("template:")
    first = None
    if ":" in name and not name.startswith("#tag:"):
        name, first = name.partition(":")[0], written.partition(":")[2]
    return name, first, phrase_for(name)


def _arguments(text: str) -> Arguments:
    arguments = {}
    count = 0
    for argument in split_arguments(text):
        name, equals, value = argument.partition("=")
        if equals and "[" not in name and "<" not in name:
            arguments[name.strip()] = value.strip()
        else:
            count += 1
            arguments[str(count)] = argument.strip()
    return arguments


def _keep_other_links(arguments: Arguments, words: str, draft: Draft) -> str:
    shown = set(_LINK_TARGET.findall(words))
    return "".join(
        draft.set_aside(REFERENCE, value)
        for value in arguments.values()
        if "[[" in value and not shown.issuperset(_LINK_TARGET.findall(value))
    )


def _hatnote(name: str, arguments: Arguments, draft: Draft) -> str:
    targets = [target.partition(PIPE)[0] for target in positional(arguments)]
    links = [
        target if "[[" in target else f"[[{target}|{target.replace('#', ' § ')}]]"
        for target in targets
    ]
    plural = "s" if name.startswith("main") and len(links) > 1 else ""
    return GAP + draft.set_aside(LIST, f"{_HATNOTES[name]}{plural}: {'; '.join(links)}")


def _unknown(name: str, text: str, is_block: bool, draft: Draft) -> str:
    """Keep the arguments that hold links, in the way that the template's shape suggests."""
    arguments = _arguments(text)
    linked = {key: value for key, value in arguments.items() if "[[" in value}
    if _NOTES.match(name):
        return draft.set_aside(REFERENCE, " ".join(linked.values()))
    is_form = is_block and len(arguments) - len(positional(arguments)) >= 4 and "\n" in text
    if not _NAVIGATION.match(name) and (_INFOBOX.search(name) or is_form):
        return GAP + "".join(_field(key, arguments, draft) for key in linked)
    if not is_block and all(map(str.isdecimal, linked)):
        return ", ".join(linked.values())
    return GAP + draft.set_aside(TABLE, "; ".join(linked.values()))


def _field(key: str, arguments: Arguments, draft: Draft) -> str:
    # The bare {{Infobox}} gives each field's name in an argument of its own.
    label = arguments.pop(f"label{key[4:]}", key) if key.startswith("data") else key
    if "[[" in label:
        return draft.set_aside(INFOBOX, f"{label}: \n{arguments[key]}", key)
    words = _WORD_BREAK.sub(" ", label).strip()
    heading = f"{words[:1].upper()}{words[1:]}: " if words and "caption" not in words else ""
    return draft.set_aside(INFOBOX, f"{heading}\n{arguments[key]}", label)
