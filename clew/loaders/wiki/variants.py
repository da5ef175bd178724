"""The markup -{…}-, which gives a text for each variant of a language or keeps one as it is."""

import re
from collections import deque
from functools import cache

_LANGUAGES = (
    "ban", "crh", "gan", "iu", "kk", "ku", "mni", "sh", "shi", "sr", "tg", "tly", "uz", "wuu",
    "zgh", "zh",
)  # fmt: skip
_USUAL = ("zh", "zh-hans", "zh-hant", "zh-cn", "zh-tw", "zh-hk", "zh-sg", "sr", "sr-ec", "sr-cyrl")
"""MediaWiki's order for a reader who has chosen no variant."""
_TRADITIONAL = ("zh-hant", "zh-tw", "zh-hk", "zh-mo")
_MAX_DEPTH = 10
# In `-{{a}}-`, the braces are a template's. In `-{{{a}}}-`, a rule holds one.
_BRACES = re.compile(r"(-\{(?=(?:\{\{){0,20}+(?!\{))|\}\}|\}-)")
_FLAGS = re.compile(r"([\w\s;+-]*+)\|")
_UNSEEN = {"H", "T", "-", "D", "N"}
"""The flags of rules for the rest of the page or for its title, and of notes about rules."""


def has_variants(language: str) -> bool:
    """On any other wiki, the markup is text."""
    return language.partition("-")[0] in _LANGUAGES


def choose_variants(text: str, language: str) -> str:
    """Replace each rule by what a reader sees, from the inside out."""
    first, *rest = _BRACES.split(text)
    kept = [first]
    starts: deque[int] = deque(maxlen=_MAX_DEPTH)
    for braces, after in zip(rest[::2], rest[1::2], strict=True):
        if braces == "-{":
            starts.append(len(kept))
        elif braces == "}-" and starts:
            start = starts.pop()
            braces = _shown("".join(kept[start + 1 :]), language)
            del kept[start:]
        kept += braces, after
    return "".join(kept)


def _shown(rule: str, language: str) -> str:
    if flagged := _FLAGS.match(rule):
        flags, rule = {flag.strip() for flag in flagged[1].split(";")}, rule[flagged.end() :]
        if "R" in flags:
            return rule
        if flags & _UNSEEN:
            return ""
    start, choice = _patterns(language)
    if not start.match(rule):
        return rule
    texts: dict[str, str] = {code.lower(): text.strip() for code, text in choice.findall(rule)}
    order = (language, *(_TRADITIONAL if language.startswith(_TRADITIONAL) else _USUAL))
    preferred = (texts[code] for code in order if texts.get(code))
    return next(preferred, next(iter(texts.values())))


@cache
def _patterns(language: str) -> tuple[re.Pattern[str], re.Pattern[str]]:
    """For the start of a choice, such as `zh-tw:` or `word=>zh-tw:`, and for a whole one."""
    start = rf"\s*+(?:[^;=]*+=>\s*+)?((?i:(?:{language.partition('-')[0]}|zh)(?:-[a-z]++)*+))\s*+:"
    following = start.replace("((?i:", "(?:(?i:")
    return re.compile(start), re.compile(rf"{start}((?:&#?\w++;|[^;]|;(?!{following}|\s*+$))*+);?")
