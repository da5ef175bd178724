"""Which namespaces hold a wiki's content, and the names of namespaces that a dump does not list."""

import re
from collections.abc import Iterator

ARTICLE, FILE, CATEGORY = 0, 6, 14

CANONICAL = {
    "media": -2, "special": -1, "talk": 1, "user": 2, "user talk": 3, "project": 4,
    "project talk": 5, "file": FILE, "image": FILE, "file talk": 7, "image talk": 7,
    "mediawiki": 8, "mediawiki talk": 9, "template": 10, "template talk": 11, "help": 12,
    "help talk": 13, "category": CATEGORY, "category talk": 15,
}  # fmt: skip
"""These names work on every wiki, beside its own."""

_FIRST_OWN = 100
_OF_EXTENSIONS = (710, 828, 1198, 1200, 1202, 2000, 2002, 2300, 2302, 2600, 2900)
"""Subtitles, modules, translations, boards, gadgets, topics and maps, in any language."""
_ABOUT_THE_WIKI = re.compile(
    r"(wiki|viki)?(port[aá]+i?le?|proje[ck]?t[oi]?|progetto|proyecto)s?|(вики)?(портал|проект)"
    r"|(.* )?(talk|blog|comments?|forum|wall|archive|sandbox|draft|template|user|help)s?( .*)?"
    r"|module|widget|gadget|form|property|concept|type|filter|rule|thread|summary|board|topic"
    r"|video|data|map|layer|geojson|campaign|config|schema|poll|test|admin|staff|meta|policy"
    r"|community|user ?(wiki|profile)|smw/\w+|attribut|formulaire|formular|konzept|propriété"
    r"|entwurf|brouillon|borrador|bozza|rascunho|brudnopis|черновик|инкубатор|форум|foro"
    r"|πύλη|بوابة|פורטל|草稿|下書き|主题|主題|ポータル|プロジェクト|포털|초안",
    re.IGNORECASE,
)
_WIKIMEDIA_CONTENT = re.compile(
    r"anexo|annexo|author|autore?|auteur|автор|translation|cookbook|wikijunior", re.IGNORECASE
)


def is_talk(number: int) -> bool:
    return number % 2 == 1


def is_content(number: int, name: str, is_wikimedia: bool) -> bool:
    """A dump does not say. But a wiki's owners add a namespace mostly for content.

    Wikimedia's add many for their own work, in every language, so there only known ones count.
    """
    if number < _FIRST_OWN or is_talk(number) or number in _OF_EXTENSIONS:
        return False
    if is_wikimedia:
        return bool(_WIKIMEDIA_CONTENT.fullmatch(name))
    return not _ABOUT_THE_WIKI.fullmatch(name)


def aliases_in(language: str) -> Iterator[tuple[str, int]]:
    """The names for files and categories in the Wikipedia of a language."""
    if language.partition("-")[0] in ("", "en"):
        return
    # It imports an HTTP client, which it does not use for this table.
    from mwconstants.constants.c_namespaces import NAMESPACE_ALIASES

    names = NAMESPACE_ALIASES.get(language) or NAMESPACE_ALIASES.get(_general(language), {})
    for name, about in names.items():
        if (number := CANONICAL.get(about.get("canonical", name).lower())) in (FILE, CATEGORY):
            yield from ((alias, number) for alias in (name, *about.get("aliases", ())))


def _general(language: str) -> str:
    """The code of a language's Wikipedia, which is not always that of the language."""
    differing = {"nb": "no", "gsw": "als", "yue": "zh-yue", "lzh": "zh-classical"}
    return differing.get(language) or language.partition("-")[0]
