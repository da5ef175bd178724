"""What a dump says about its wiki, and that wiki's rules for titles."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache
from urllib.parse import unquote

from clew.records import Properties

ARTICLE, FILE, CATEGORY = 0, 6, 14
CATEGORY_PREFIX = "Category:"
MAX_NAME = 255
"""The longest title that MediaWiki allows, without its namespace."""

# These names work on every wiki, beside its own.
_CANONICAL = {
    "media": -2, "special": -1, "talk": 1, "user": 2, "user talk": 3, "project": 4,
    "project talk": 5, "file": FILE, "image": FILE, "file talk": 7, "image talk": 7,
    "mediawiki": 8, "mediawiki talk": 9, "template": 10, "template talk": 11, "help": 12,
    "help talk": 13, "category": CATEGORY, "category talk": 15,
}  # fmt: skip
_DIRECTION_MARKS = re.compile("[\u200e\u200f\u202a-\u202e]")
_DATABASE = re.compile(
    r"(simple|[a-z]{2,3}(?:_[a-z]+)*)"
    r"wik(?:i|tionary|ibooks|inews|iquote|isource|iversity|ivoyage)"
)
_BASE = re.compile(
    r"https?://[^/\s?#]++(?:[^\s?#]*\?title=|[^\s?#]*?/(?:wiki|index\.php)/|[^\s?#]*/)"
)


@dataclass(frozen=True)
class SiteInfo:
    name: str = ""
    database: str = ""
    base: str = ""
    language: str = ""
    capitalises: bool = True
    namespaces: tuple[tuple[str, int], ...] = ()

    def details(self) -> Properties:
        named = _DATABASE.fullmatch(self.database)
        language = self.language or (named[1].replace("_", "-") if named else "")
        prefix = _BASE.match(self.base)
        details = {
            "language": "en" if language == "simple" else language,
            "site": self.name,
            "url_prefix": prefix[0] if prefix else "",
        }
        return {key: value for key, value in details.items() if value}


class Titles:
    """Turns the many ways to write a title into the one that names the page."""

    def __init__(self, site: SiteInfo) -> None:
        self._capitalises = site.capitalises
        self.namespaces = _CANONICAL | {name.lower(): key for name, key in site.namespaces if name}
        self.article = lru_cache(1 << 16)(self._article)

    def split(self, written: str) -> tuple[int, str]:
        """The namespace and the name within it."""
        title = written.partition("#")[0]
        if "%" in title:
            title = unquote(title)
        if not title.isascii():
            title = unicodedata.normalize("NFC", _DIRECTION_MARKS.sub("", title))
        title = " ".join(title.replace("_", " ").split())
        namespace = ARTICLE
        if ":" in title:
            title = title.removeprefix(":").lstrip()
            prefix, colon, name = title.partition(":")
            if colon and (key := self.namespaces.get(prefix.rstrip().lower())):
                namespace, title = key, name.lstrip()
        return namespace, self._capitalised(title) if len(title) <= MAX_NAME else ""

    def _capitalised(self, name: str) -> str:
        # MediaWiki leaves alone Georgian letters, as title() does, and ß, whose capital is two.
        first = name[:1].title()
        return first + name[1:] if self._capitalises and len(first) == 1 else name

    def record_id(self, written: str) -> str:
        """The id of the article or category, or "" for a page of another kind."""
        namespace, name = self.split(written)
        if namespace == CATEGORY and name:
            return CATEGORY_PREFIX + name
        return name if namespace == ARTICLE else ""

    def _article(self, written: str) -> str:
        namespace, name = self.split(written)
        return name if namespace == ARTICLE else ""


@lru_cache(4)
def titles_of(site: SiteInfo) -> Titles:
    return Titles(site)
