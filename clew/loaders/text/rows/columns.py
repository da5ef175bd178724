"""Which columns of a table of documents hold the text, the title, the id, the date and the link."""

import re
from collections import defaultdict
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
_WEB_OF_SCIENCE = {"ti": "title", "ab": "text", "py": "date", "di": "id"}
_LIKELY = {
    "title": re.compile("titel|titre|t[ií]tulo|betreff|(document|email|post|paper)(title|subject)"),
    "date": re.compile(
        "datum|fecha|timestamp|datetime|sent(at|on)?|date(sent|published)|"
        "(pub|publish|published|sent)(date|at|on)"
    ),
}
"""They fill a role that no usual name has, and stay columns too."""
_NAMES_TEXT = re.compile(
    r"text|body|content|abstract|message|article|description|summary|story|transcript|review|"
    r"comment|narrative|inhalt|bericht|beschreibung|contenu|notes?$|remarks?$"
)
_PLAIN_WORD = re.compile(r"(?<!\S)[^\W\d_]+(?=[,.;:?!]?(?!\S))")
_UNSPACED = re.compile("[\u0e00-\u0eff\u3040-\u30ff\u4e00-\u9fff]")
_SAMPLED_CELLS, _SAMPLED_LENGTH = 300, 500
_WORDS_A_CLAUSE = 8
_FEWEST_WORDS = 3
_PLAIN_SHARE = 0.25
_PLAIN_WORDS_AN_ITEM = 2


class TextColumn(NamedTuple):
    name: str | None = None
    is_required: bool = True
    """If not, a table without it has its text in the columns that clew finds."""


ANY_COLUMN = TextColumn()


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
    if _WEB_OF_SCIENCE.keys() <= by_words.keys():
        roles = {role: [by_words[tag]] for tag, role in _WEB_OF_SCIENCE.items()} | roles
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
    spare_texts: list[str]
    """For a row whose text is empty, best first."""
    kept: list[str]
    """The columns that are stored as they are."""
    is_mail: bool


def layout_of(names: Sequence[str], prose: Sequence[str], text_column: TextColumn) -> RowLayout:
    named = named_roles(names, text_column)
    if text := named.get("text", []) + [name for name in prose if name in names]:
        named["text"] = text
    used = {name for own in named.values() for name in own}
    kept = [name for name in names if name and name not in used]
    by_words = {} if text_column.name else {words_of(name): name for name in kept}
    spare_texts = [by_words[choice] for choice in _USUAL["text"] if choice in by_words]
    return RowLayout(_likely_roles(names) | named, spare_texts, kept, _is_mail(names))


def signs_of(rows: Sequence[Cells]) -> set[str]:
    """The roles that the names show, and any of "prose", "name" and "mail"."""
    names = list(dict.fromkeys(name for cells in rows for name in cells))
    signs = {*named_roles(names, ANY_COLUMN), *({"name"} & set(map(words_of, names)))}
    if prose_columns(rows, ANY_COLUMN):
        signs.add("prose")
    if _is_mail(names) and ("title" in signs or any("@" in own for own in rows[0].values())):
        signs.add("mail")
    return signs


def _is_mail(names: Iterable[str]) -> bool:
    keys = set(map(name_key, names))
    return "sender" in keys or {"from", "subject"} <= keys or {"from", "to"} <= keys


def _likely_roles(names: Sequence[str]) -> Roles:
    found = {r: [n for n in names if own.fullmatch(name_key(n))] for r, own in _LIKELY.items()}
    return {role: own[:1] for role, own in found.items() if own}


def prose_columns(rows: Sequence[Cells], text_column: TextColumn) -> list[str]:
    """Those that read as sentences, unless a column with a usual name has more than labels."""
    if text_column.name and text_column.is_required:
        return []
    # The first rows settle it for most tables.
    for count in (_SAMPLED_CELLS, len(rows)):
        samples = _samples(rows[:count])
        roles = _likely_roles(list(samples)) | named_roles(samples, text_column)
        if any(_are_phrases(samples[name]) for name in roles.get("text", ())):
            return []
    taken = {name for own in roles.values() for name in own}
    return [name for name, own in samples.items() if name not in taken and _is_prose(name, own)]


def _samples(rows: Sequence[Cells]) -> dict[str, list[str]]:
    """The starts of the first cells of each column that hold anything."""
    samples: dict[str, list[str]] = defaultdict(list)
    for cells in rows:
        for name, value in cells.items():
            if len(own := samples[name]) < _SAMPLED_CELLS and value:
                own.append(text_of(value)[:_SAMPLED_LENGTH])
    return samples


def has_text(roles: Roles) -> bool:
    return "text" in roles or "title" in roles


def words_of(name: str) -> str:
    return " ".join(name.casefold().replace("_", " ").split())


def text_of(value: str | list[str]) -> str:
    return value if isinstance(value, str) else "\n\n".join(value)


def _count_words(text: str) -> int:
    return len(text.split()) + len(_UNSPACED.findall(text)) // 2


def _are_phrases(texts: Sequence[str]) -> bool:
    return bool(texts) and _count_words(" ".join(texts)) >= _FEWEST_WORDS * len(texts)


def _is_prose(name: str, cells: Sequence[str]) -> bool:
    """Lists of authors, addresses and keywords have few words for their commas."""
    texts = [text for text in cells if text and not text.startswith(("{", "[{", "['"))]
    if not _are_phrases(texts):
        return False
    joined = " ".join(texts)
    words, items = _count_words(joined), sum(map(joined.count, ",;|\n"))
    if _NAMES_TEXT.search(name_key(name)) or words >= _WORDS_A_CLAUSE * (items + len(texts)):
        return True
    plain = sum(not word[0].isupper() for word in _PLAIN_WORD.findall(joined))
    plain += words - len(joined.split())
    # A short phrase, such as a category, is prose only if it ends as a sentence does.
    are_sentences = 2 * sum(text[-1] in ".?!。" for text in texts) >= len(texts)
    items += 0 if are_sentences else 2 * len(texts)
    return plain >= max(_PLAIN_SHARE * words / (1 + are_sentences), _PLAIN_WORDS_AN_ITEM * items)
