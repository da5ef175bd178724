"""Which columns of a table of documents hold the text, the title, the id, the date and the link."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from clew.loaders.tables import name_key

Cells = Mapping[str, str | list[str]]
Roles = dict[str, list[str]]
"""The columns of each role. Only `text` can have several."""

_USUAL = {
    "text": ("text", "body", "content", "contents", "full text", "fulltext", "abstract", "message"),
    "title": ("title", "article title", "headline", "subject"),
    "id": ("id", "document id", "doc id", "pmid", "doi"),
    "date": ("date", "published", "publication date", "year", "publication year"),
    "url": ("url", "link"),
}
"""Best first."""
_LIKELY = {
    "title": re.compile(
        "ti|titel|titre|t[ií]tulo|betreff|(document|email|post|paper)(title|subject)"
    ),
    "date": re.compile(
        "py|datum|fecha|timestamp|datetime|sent(at|on)?|date(sent|published)|"
        "(pub|publish|published|sent)(date|at|on)"
    ),
}
"""They fill a role that no usual name has, and stay columns too."""
_NAMES_TEXT = re.compile(
    r"text|body|content|abstract|message|article|description|summary|story|transcript|review|"
    r"comment|notes?$|remarks?$"
)
_PLAIN_WORD = re.compile(r"(?<!\S)[^\W\d_]+(?=[,.;:?!]?(?!\S))")
_UNSPACED = re.compile("[\u0e00-\u0eff\u3040-\u30ff\u4e00-\u9fff]")
_SAMPLED_LENGTH = 500
_FEWEST_WORDS = 3
_PLAIN_SHARE = 0.25
_PLAIN_WORDS_AN_ITEM = 2


class TextColumn(NamedTuple):
    name: str | None = None
    is_required: bool = True
    """If not, a table without it has its text in the columns that clew finds."""


def named_roles(names: Iterable[str], text_column: TextColumn) -> Roles:
    """What the names alone tell.

    They are matched word by word, since a document is known by its id: `docId` has always been an
    ordinary column. Only a table that would have no text is searched by `name_key`.
    """
    by_words = {words_of(name): name for name in names}
    by_key = {name_key(name): name for name in by_words.values()}
    roles = {}
    for role, choices in _USUAL.items():
        if found := [by_words[choice] for choice in choices if choice in by_words]:
            roles[role] = found[:1]
    chosen = text_column.name
    if chosen and words_of(chosen) in by_words:
        return roles | {"text": [by_words[words_of(chosen)]]}
    if chosen and text_column.is_required:
        return roles | {"text": [by_key[name_key(chosen)]]} if name_key(chosen) in by_key else {}
    if not has_text(roles) and (found := [by_key[key] for key in _USUAL["text"] if key in by_key]):
        roles["text"] = found[:1]
    return roles


class RowLayout(NamedTuple):
    """What the rows with the same column names have in common."""

    roles: Roles
    kept: list[str]
    """The columns that are stored as they are."""
    is_mail: bool


def layout_of(names: Sequence[str], prose: Sequence[str], text_column: TextColumn) -> RowLayout:
    named = named_roles(names, text_column)
    if text := named.get("text", []) + [name for name in prose if name in names]:
        named["text"] = text
    used = {name for own in named.values() for name in own}
    keys = set(map(name_key, names))
    is_mail = "sender" in keys or {"from", "subject"} <= keys or {"from", "to"} <= keys
    return RowLayout(
        _likely_roles(names) | named, [n for n in names if n and n not in used], is_mail
    )


def _likely_roles(names: Sequence[str]) -> Roles:
    found = {r: [n for n in names if own.fullmatch(name_key(n))] for r, own in _LIKELY.items()}
    return {role: own[:1] for role, own in found.items() if own}


def prose_columns(sample: Sequence[Cells], text_column: TextColumn) -> list[str]:
    """Those that read as sentences, if no column with a usual name holds any text."""
    names = list(dict.fromkeys(name for cells in sample for name in cells))
    roles = _likely_roles(names) | named_roles(names, text_column)
    is_named = text_column.name and text_column.is_required
    if is_named or any(cells.get(name) for name in roles.pop("text", ()) for cells in sample):
        return []
    taken = {name for own in roles.values() for name in own}
    return [name for name in names if name not in taken and _is_prose(name, sample)]


def has_text(roles: Roles) -> bool:
    return "text" in roles or "title" in roles


def words_of(name: str) -> str:
    return " ".join(name.casefold().replace("_", " ").split())


def text_of(value: str | list[str]) -> str:
    return value if isinstance(value, str) else "\n\n".join(value)


def _is_prose(name: str, sample: Sequence[Cells]) -> bool:
    """Lists of authors, addresses and keywords have few words in lower case for their commas."""
    texts = [text_of(cells[name])[:_SAMPLED_LENGTH] for cells in sample if cells.get(name)]
    texts = [text for text in texts if not text.startswith(("{", "[{", "['"))]
    joined = " ".join(texts)
    unspaced = len(_UNSPACED.findall(joined)) // 2
    words = len(joined.split()) + unspaced
    if not texts or words < _FEWEST_WORDS * len(texts):
        return False
    if _NAMES_TEXT.search(name_key(name)):
        return True
    plain = unspaced + sum(not word[0].isupper() for word in _PLAIN_WORD.findall(joined))
    # A short phrase, such as a category, is prose only if it ends as a sentence does.
    are_sentences = 2 * sum(text[-1] in ".?!。" for text in texts) >= len(texts)
    items = sum(map(joined.count, ",;|\n")) + (0 if are_sentences else 2 * len(texts))
    return plain >= max(_PLAIN_SHARE * words / (1 + are_sentences), _PLAIN_WORDS_AN_ITEM * items)
