"""The words for common templates that occur within a sentence.

A phrase uses each argument at most once, so that nesting cannot multiply the text.
"""

import re
from collections.abc import Callable

from clew.loaders.wiki.draft import BREAK, PIPE, one_line

Arguments = dict[str, str]
Phrase = Callable[[Arguments], str]

# Not from `calendar`, whose names follow the machine's locale.
_MONTHS = "January February March April May June July August September October November December"
_MONTH_NAMES = {str(number): name for number, name in enumerate(_MONTHS.split(), 1)}
_NUMBER = re.compile(r"[-−+]?[0-9.,][0-9.,+/e]*")
_RANGES = {
    "-": "–", "–": "–", "to": " to ", "to(-)": " to ", "and": " and ", "and(-)": " and ",
    "or": " or ", "by": " by ", "x": " × ", "×": " × ", "+/-": " ± ",
}  # fmt: skip
_UNITS = {
    "C": "°C", "F": "°F", "C-change": "°C", "F-change": "°F", "km2": "km²", "m2": "m²", "m3": "m³",
    "km3": "km³", "sqkm": "km²", "sqmi": "sq mi", "sqft": "sq ft", "cuft": "cu ft", "kmh": "km/h",
    "acre": "acres", "oilbbl": "barrels", "USgal": "US gal", "PD/sqmi": "per sq mi",
    "PD/km2": "per km²", "/sqmi": "per sq mi", "/km2": "per km²", "LT": "long tons",
    "ST": "short tons", "MT": "tonnes",
}  # fmt: skip
_MULTIPLES = {"e3": "thousand ", "e6": "million ", "e9": "billion ", "e12": "trillion "}


def positional(arguments: Arguments) -> list[str]:
    return [value for key, value in arguments.items() if value and key.isdecimal()]


def _first_of(arguments: Arguments, *keys: str) -> str:
    return next(filter(None, map(arguments.get, keys)), "")


def _fixed(words: str) -> Phrase:
    return lambda arguments: words


def _argument(*keys: str, form: str = "{}") -> Phrase:
    return lambda arguments: form.format(value) if (value := _first_of(arguments, *keys)) else ""


def _joined(separator: str, form: str = "{}") -> Phrase:
    return lambda arguments: form.format(separator.join(positional(arguments)))


def _with_brackets(separator: str) -> Phrase:
    """The first argument, and the others in brackets after it."""

    def phrase(arguments: Arguments) -> str:
        first, *others = positional(arguments) or [""]
        return f"{first} ({separator.join(others)})" if others else first

    return phrase


def _argument_or(default: str) -> Phrase:
    return lambda arguments: arguments.get("1") or default


def _last(arguments: Arguments) -> str:
    return arguments.get("text") or "".join(positional(arguments)[-1:])


def _items(arguments: Arguments) -> str:
    return one_line("\n" + "\n".join(positional(arguments)))


def _lines(arguments: Arguments) -> str:
    return f"\n{arguments.get('content') or _last(arguments)}\n"


def _quotation(arguments: Arguments) -> str:
    words = _first_of(arguments, "text", "quote", "1").replace("\n", BREAK)
    credit = [_first_of(arguments, "author", "sign", "2"), _first_of(arguments, "source", "3")]
    source = one_line("\n".join(part for part in credit if not part.endswith("px"))).lstrip("—–- ")
    return f"\n\n{words}{' — ' if source else ''}{source}\n\n"


def _sortable_name(arguments: Arguments) -> str:
    return f"{arguments.get('1', '')} {arguments.get('2', '')}"


def _citation(arguments: Arguments) -> str:
    names = _first_of(arguments, "first", "first1"), _first_of(arguments, "last", "last1")
    keys = ("title", "chapter", "work", "website", "newspaper", "magazine", "journal", "publisher")
    parts = [
        _first_of(arguments, "author", "author1") or " ".join(names).strip(),
        *map(arguments.get, keys),
        _first_of(arguments, "date", "year"),
    ]
    shown = set(parts)
    parts += [value for value in arguments.values() if "[[" in value and value not in shown]
    # No full stops, so that the whole line is one sentence of evidence.
    return ", ".join(filter(None, parts))


def _listing(arguments: Arguments) -> str:
    """A sight, hotel or restaurant in a travel guide."""
    return ": ".join(filter(None, map(arguments.get, ("name", "content"))))


def _date(arguments: Arguments) -> str:
    year, month, day = (arguments.get(key, "") for key in "123")
    if not (month := _MONTH_NAMES.get(month.lstrip("0"), month if month.isalpha() else "")):
        return year
    if not (day := day.lstrip("0")):
        return f"{month} {year}"
    return f"{day} {month} {year}" if arguments.get("df") else f"{month} {day}, {year}"


def _as_of(arguments: Arguments) -> str:
    opening = "Since" if arguments.get("since") else "As of"
    if arguments.get("bare"):
        return _date(arguments)
    opening = opening.lower() if arguments.get("lc") else opening
    return arguments.get("alt") or f"{opening} {_date(arguments)}"


def _measure(arguments: Arguments) -> str:
    """The amount as the author gave it, such as "5 to 7 km" or "6 ft 2 in", and no conversion."""
    values, words = positional(arguments), ""
    for amount, unit in zip(values[:8:2], values[1:8:2], strict=False):
        if not _NUMBER.fullmatch(amount):
            break
        if amount.isdecimal() and len(amount) in range(5, 16):
            amount = f"{int(amount):,}"
        words += amount + (_RANGES.get(unit) or f" {_unit(unit)} ")
    return words.strip() or " ".join(values[:2])


def _unit(code: str) -> str:
    for prefix, word in _MULTIPLES.items():
        if code.startswith(prefix):
            code = code.removeprefix(prefix)
            return word + _UNITS.get(code, code)
    return _UNITS.get(code, code)


def _fraction(arguments: Arguments) -> str:
    values = positional(arguments)
    if len(values) == 3:
        return f"{values[0]} {values[1]}/{values[2]}"
    return "/".join(["1", *values][-2:])


def _value(arguments: Arguments) -> str:
    power = f"×10<sup>{arguments['e']}</sup>" if "e" in arguments else ""
    unit = arguments.get("u") or arguments.get("ul", "")
    return f"{arguments.get('1', '')}{power} {unit}".strip()


def _coordinates(arguments: Arguments) -> str:
    if arguments.get("display") in ("title", "t"):
        return ""
    values = [arguments.get(key, "") for key in "12345678"]
    halves = next((index + 1 for index in (1, 2, 3) if values[index] in ("N", "S")), 0)
    if not halves:
        return f"{values[0]}°, {values[1]}°"
    return " ".join(
        "".join(number + sign for number, sign in zip(half[:-1], "°′″", strict=False)) + half[-1]
        for half in (values[:halves], values[halves : 2 * halves])
    )


_BY_NAMES: dict[str, Phrase] = {
    "!": _fixed(PIPE),
    "!!": _fixed(PIPE * 2),
    "!-": _fixed(PIPE + "-"),
    "(!": _fixed("{" + PIPE),
    "awards table,award table": _fixed(f"\n{{{PIPE}\n"),
    "!),end,s-end,end box": _fixed(f"\n{PIPE}}}\n"),
    "=": _fixed("&#61;"),
    "pipe": _fixed("&#124;"),
    "',`": _fixed("&#39;"),
    "'s": _fixed("&#39;s"),
    "'\",' \"": _fixed('&#39;"'),
    "\"',\" '": _fixed('"&#39;'),
    '-"': _fixed('"'),
    "nbsp,sp,space,spaces,thinsp,hsp,hair space": _fixed(" "),
    "ndash,en dash,endash,--": _fixed("–"),
    "mdash,em dash,emdash": _fixed("—"),
    "snd,snds,spnd,sndash,spaced ndash,spaced en dash,dash": _fixed(" – "),
    "·,dot,middot,•,bull,break,br": _fixed(BREAK),
    "nbhyph": _fixed("-"),
    "music": lambda arguments: {"flat": "♭", "sharp": "♯"}.get(arguments.get("1", ""), ""),
    "pi": _fixed("π"),
    "won": _argument_or("Won"),
    "nom,nominated": _argument_or("Nominated"),
    "yes": _argument_or("Yes"),
    "no": _argument_or("No"),
    "nowrap,nobr,nobreak,small,smaller,big,larger,large,nobold,noitalic,em,strong,center,sup,sub,"
    "abbr,tooltip,sc,smallcaps,small caps,var,mvar,math,code,mono,kbd,samp,sic,not a typo,typo,"
    "as written,proper name,vanchor,visible anchor,ill,interlanguage link,illm,flag,flagu,"
    "flagcountry,linktext,nq,nastaliq,ipa,unicode,polytonic,keypress,key press,formatnum,lc,uc,"
    "lcfirst,ucfirst,citation needed span,cns,clarify span,nihongo2,script/arabic,script/hebrew,"
    "url,date,hilite,underline,u,italic,longitem,nts,number table sorting,nbay,no break,text,"
    "railgauge": (_argument("1", "text")),
    "lang,langx,script,rtl-lang,wikt-lang,sort,native name": _argument("2", "text"),
    "transl,transliteration,color,colour,font color,resize,font,align,w": _last,
    "angbr,angle bracket": _argument("1", form="⟨{}⟩"),
    "interp,bracket": _argument("1", form="&#91;{}&#93;"),
    "thinspace,gaps": lambda arguments: " ".join(positional(arguments)) or " ",
    "height": lambda arguments: " ".join(
        f"{arguments[unit]} {unit}" for unit in ("m", "cm", "ft", "in") if arguments.get(unit)
    ),
    "gloss": _argument("1", form="‘{}’"),
    "lit,literal translation": _argument("1", form="lit. ‘{}’"),
    "zh": _argument("c", "s", "t", "p", "1"),
    "nihongo,nihongo3": _with_brackets(", "),
    "chem,chem2": _joined(""),
    "circa,c.,ca": _joined("–", form="c. {}"),
    "floruit,fl,fl.": _joined("–", form="fl. {}"),
    "reign": _joined("–", form="r. {}"),
    "numero,no.": lambda arguments: f"No. {arguments.get('1', '')}",
    "issue": lambda arguments: f"&#35;{arguments.get('1', '')}",
    "isbn": _argument("1", form="ISBN {}"),
    "isbnt": _argument("1"),
    "usd,us$,us dollar": _argument("1", form="US${}"),
    "gbp,£": _argument("1", form="£{}"),
    "eur,euro,€": _argument("1", form="€{}"),
    "e": _argument("1", form="×10<sup>{}</sup>"),
    "uss": _argument("1", form="USS {}"),
    "hms": _argument("1", form="HMS {}"),
    "mv": _argument("1", form="MV {}"),
    "ship,sortname": _sortable_name,
    "marriage": _with_brackets("–"),
    "hlist,ubl,ubil,unbulleted list,bulleted list,blist,ordered list,collapsible list": _items,
    "div col": _argument("content"),
    "oldstyledate": lambda arguments: ", ".join(positional(arguments)[:2]),
    "flatlist,flat list,plainlist,plain list,columns-list,column-list,hidden": _lines,
    "quote,blockquote,cquote,quotation,bquote,poem quote,poemquote": _quotation,
    "citation,comic book reference,literatur,ouvrage,lien web,cita web,cita libro": _citation,
    "see,do,buy,eat,drink,sleep,listing,marker": _listing,
    "convert,cvt": _measure,
    "frac,sfrac,fraction": _fraction,
    "val": _value,
    "coord": _coordinates,
    "as of": _as_of,
    "birth date,birth date and age,bda,dob,death date,death date and age,dda,start date,end date,"
    "start date and age,film date,dts,date table sorting,birth-date,death-date,birth-date and age,"
    "death-date and age,start-date,end-date": _date,
    "birth year and age,death year and age,birth year,death year": _argument("1"),
}
_PHRASES = {name: phrase for names, phrase in _BY_NAMES.items() for name in names.split(",")}
_FAMILIES = [
    (re.compile(r"cite[ -]"), _citation),
    (re.compile(r"lang-"), _argument("1", "text")),
]


def phrase_for(name: str) -> Phrase | None:
    family = (phrase for pattern, phrase in _FAMILIES if pattern.match(name))
    return _PHRASES.get(name) or next(family, None)
