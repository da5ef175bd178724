"""What a dump says about its wiki, and that wiki's rules for titles."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache
from urllib.parse import unquote

from clew.loaders.wiki.namespaces import ARTICLE, CANONICAL, CATEGORY, aliases_in, is_content
from clew.loaders.wiki.variants import has_variants
from clew.records import Properties

CATEGORY_PREFIX = "Category:"
MAX_NAME = 255
"""The longest title that MediaWiki allows, without its namespace."""
RELATIVE = ("/", "../")
"""How a link to a subpage or a parent page starts."""

_DOTTED_CAPITAL_I = ("tr", "az", "kaa", "gag", "kiu", "lzz")
_WIKIMEDIA = re.compile(
    r"https?://[\w.-]*\b(wik(ipedia|tionary|ibooks|inews|iquote|isource|iversity|ivoyage|imedia"
    r"|idata)|mediawiki)\.org/"
)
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
    chosen: frozenset[int] = frozenset()
    """The namespaces whose pages the user wants as articles."""

    @property
    def content_language(self) -> str:
        language = self.language or self._database_language
        return "en" if language == "simple" else language

    @property
    def _database_language(self) -> str:
        named = _DATABASE.fullmatch(self.database)
        return named[1].replace("_", "-") if named else ""

    @property
    def is_wikimedia(self) -> bool:
        """Anyone may call a database `rpgwiki`, so its language has to fit."""
        named = self._database_language
        is_named_so = bool(named) and (named == "simple" or self.language in ("", named))
        return is_named_so or bool(_WIKIMEDIA.match(self.base))

    def article_namespaces(self) -> frozenset[int]:
        own = (key for name, key in self.namespaces if is_content(key, name, self.is_wikimedia))
        return frozenset({ARTICLE, *own, *self.chosen} - {CATEGORY})

    def details(self) -> Properties:
        prefix = _BASE.match(self.base)
        details = {
            "language": self.content_language,
            "site": self.name,
            "url_prefix": prefix[0] if prefix else "",
        }
        return {key: value for key, value in details.items() if value}


class Titles:
    """Turns the many ways to write a title into the one that names the page."""

    def __init__(self, site: SiteInfo) -> None:
        self._capitalises = site.capitalises
        language = site.content_language.lower()
        self._has_dotted_i = language.partition("-")[0] in _DOTTED_CAPITAL_I
        self.variant_language = language if has_variants(language) else ""
        # Wikipedia's articles have no subpages, and some of their titles start with a slash.
        self._has_subpages = not (site.is_wikimedia and site.database.endswith("wiki"))
        names = (*aliases_in(language), *CANONICAL.items(), *site.namespaces)
        self.namespaces = {name.lower(): key for name, key in names if name}
        written = {key: name.capitalize() for name, key in reversed(CANONICAL.items())}
        written |= {key: name for name, key in site.namespaces}
        self.prefixes = {
            key: f"{written[key]}:" if written.get(key) else "" for key in site.article_namespaces()
        }
        """For each namespace whose pages are articles, how their ids start."""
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
        first = "İ" if self._has_dotted_i and name[:1] == "i" else name[:1].title()
        return first + name[1:] if self._capitalises and len(first) == 1 else name

    def record_id(self, written: str) -> str:
        """The id of the article or category, or "" for a page of another kind."""
        namespace, name = self.split(written)
        if namespace == CATEGORY and name:
            return CATEGORY_PREFIX + name
        return self._article_id(namespace, name)

    def _article(self, written: str) -> str:
        return self._article_id(*self.split(written))

    def _article_id(self, namespace: int, name: str) -> str:
        return self.prefixes[namespace] + name if name and namespace in self.prefixes else ""

    def relative_anchor(self, written: str, page: str) -> str:
        """What a reader sees of a link that has no label and starts with `RELATIVE`."""
        if not self._has_subpages:
            return written
        name = written.lstrip("./").strip("/")
        if written.endswith("/") and name:
            return name
        return written if written[0] == "/" else subpage(page, written) or written


def subpage(page: str, link: str) -> str:
    """The title that `/Soup/`, `../` or `../Other` stands for, or "" if it leads above the top."""
    if link.startswith("/"):
        return f"{page}/{link.strip('/ ')}"
    while link.startswith("../"):
        page, link = page.rpartition("/")[0], link[3:]
    return page and f"{page}/{link.strip('/ ')}".removesuffix("/")


@lru_cache(4)
def titles_of(site: SiteInfo) -> Titles:
    return Titles(site)
