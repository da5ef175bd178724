"""Recognises pages that gather other pages and have no subject of their own."""

import re
from collections.abc import Sequence, Set


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split(","))


_DISAMBIGUATION = _names(
    "__disambig__,disambiguation,disambig,disamb,dab,geodis,hndis,numberdis,mathdab,"
    "begriffsklärung,homonymie,desambiguación,desambiguação,desambiguació,desambig,disambigua,"
    "dp,doorverwijspagina,ujednoznacznienie,rozcestník,förgrening,gren,flertydig,peker,"
    "täsmennyssivu,egyért,egyértelműsítő lap,dezambiguizare,anlam ayrımı,неоднозначность,"
    "значения,значення,пояснение,αποσαφήνιση,aimai,曖昧さ回避,消歧义,消歧義,동음이의,توضيح,"
    "ابهام‌زدایی,פירושונים,định hướng,disambiguasi"
)
_HIDDEN = _names(
    "__hiddencat__,hiddencat,hidden category,tracking category,maintenance category,"
    "wikipedia category,monthly clean-up category,monthly clean up category,stub category,"
    "__versteckte_kategorie__,__wartungskategorie__,__catcachee__,catégorie cachée,"
    "__categoría_oculta__,categoría oculta,__скрытая_категория__,__隠しカテゴリ__"
)
_LIST = re.compile(
    r"(Lists?|Outline|Glossary|Timeline) of |Index of .* articles$|"
    r"Liste (de[rs]?|du|von|over) |Liste d['’]"
    r"|Lista (de|dos|das|di|över) |Lijst van |Elenco d|Seznam |Luettelo |Daftar |Danh sách "
    r"|Список |Списък |Κατάλογος |قائمة |فهرست |רשימת |.*(一覧|列表| 목록| listesi| listája)$"
)
_ENGLISH = "january|february|march|april|may|june|july|august|september|october|november|december"
_MONTH = (
    f"(?:{_ENGLISH}"
    "|januar|februar|märz|mai|juni|juli|oktober|dezember"
    "|janvier|février|mars|avril|juin|juillet|août|septembre|octobre|novembre|décembre"
    "|enero|febrero|marzo|abril|mayo|junio|julio|agosto|septiembre|octubre|noviembre|diciembre"
    "|janeiro|fevereiro|março|maio|junho|julho|setembro|outubro|novembro|dezembro"
    "|gennaio|febbraio|aprile|maggio|giugno|luglio|settembre|ottobre|dicembre"
    "|januari|februari|maart|mei|augustus|maj|augusti|marts|desember"
    "|stycznia|lutego|marca|kwietnia|maja|czerwca|lipca|sierpnia|września|października|listopada"
    "|grudnia|января|февраля|марта|апреля|мая|июня|июля|августа|сентября|октября|ноября|декабря)"
)
_YEAR = r"(?:AD |紀?元?前)?[1-9]\d{0,3}(?: год| рік|年|년)?"
_DECADE = (
    r"\d{0,3}0(?:s(?: \(decade\))?|er|-е(?: годы)?|-talet|年代|년대)|(?:Années|Años|Anni) \d{1,3}0"
)
_CENTURY = (
    r"(?:\d{1,2}(?:st|nd|rd|th|\.|e)?|(?-i:[IVX]{1,5})e?)[ -]?"
    r"(?:century|millennium|Jahrhundert|siècle|secolo|eeuw|wiek|век|世紀|世纪|세기)"
    r"|(?:Siglo|Século|Segle) [IVX]{1,5}"
)
_ERA = r"(?: (?:BCE?|AD|CE|v\. ?Chr\.|av\. J\.-C\.|a\. ?C\.|p\.n\.e\.|до н\. э\.|π\.Χ\.))?"
_DAY = rf"(?:{_ENGLISH}) [1-3]?\d|[1-3]?\d(?:\.|er|º)? (?:de )?{_MONTH}|1?\d[月월] ?[1-3]?\d[日일]"
_DATE = re.compile(rf"(?:{_YEAR}|{_DECADE}|{_CENTURY}){_ERA}|{_DAY}", re.IGNORECASE)


def role_of(title: str, templates: Set[str]) -> str:
    """`templates` holds the page's switches too. Most pages have no role."""
    qualifier = title.rpartition(" (")[2][:-1].lower() if title.endswith(")") else ""
    if (
        qualifier in _DISAMBIGUATION
        or not _DISAMBIGUATION.isdisjoint(templates)
        or any(sign.endswith(" disambiguation") for sign in templates)
    ):
        return "disambiguation"
    if _LIST.match(title):
        return "list"
    return "date" if _DATE.fullmatch(title) else ""


def is_hidden_category(templates: Set[str], categories: Sequence[str]) -> bool:
    return not _HIDDEN.isdisjoint(templates) or "Category:Hidden categories" in categories
