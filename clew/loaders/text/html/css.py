"""What a page's styles say of its text: that it is hidden, struck out, raised or a block."""

import re
from collections import defaultdict
from functools import lru_cache
from typing import Any

_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)|<!--|-->", re.DOTALL)
_BRACE = re.compile(r"([{}])")
_SIMPLE_SELECTOR = re.compile(r"(?:[a-z][a-z\d]*)?[.#][\w-]+")
_NAME = re.compile(r"[.#][\w-]+")
_LOOKS = {
    "display": {"none": "hidden", "block": "block", "list-item": "block", "table-row": "block"},
    "visibility": {"hidden": "hidden"},
    "text-decoration": {"line-through": "struck"},
    "text-decoration-line": {"line-through": "struck"},
    "vertical-align": {"super": "raised", "text-top": "high", "top": "high"},
}
_MEASURES = {
    "top": (re.compile(r"-0?\.[2-9]\d*em"), "high"),
    "font-size": (re.compile(r"0?\.\d+r?em|\d\d%|(?:x+-)?small"), "small"),
}


class StyleSheet:
    """Only rules for one class or id count, such as `.note` and `span.note`.

    Where rules disagree, the text is taken as ordinary, so that no text that shows is lost.
    """

    def __init__(self, css: str, base: "StyleSheet | None" = None) -> None:
        self._base = base
        self._rules: dict[str, dict[str, str]] = defaultdict(dict)
        self._exceptions: dict[str, set[str]] = defaultdict(set)
        """For each class or id, the properties that some other kind of rule sets back."""
        opened: list[str] = []
        parts = _BRACE.split(_COMMENT.sub("", css))
        for text, brace in zip(parts[::2], parts[1::2], strict=False):
            if brace == "{":
                opened.append(text.rpartition(";")[2])
            elif opened:
                self._add(opened.pop(), _declarations(text), is_conditional=bool(opened))

    def _add(self, selectors: str, declared: dict[str, str], is_conditional: bool) -> None:
        for selector in map(str.strip, selectors.split(",") if declared else ()):
            if not is_conditional and _SIMPLE_SELECTOR.fullmatch(selector):
                self._rules[selector] |= declared
            elif words := selector.split():
                for name in _NAME.findall(words[-1]):
                    self._exceptions[name] |= {
                        key for key, look in declared.items() if look in ("", "block")
                    }

    def looks(self, element: Any) -> set[str]:
        declared = self._base._declared(element) if self._base else {}
        declared |= self._declared(element)
        if style := element.get("style"):
            declared |= _declarations(style)
        looks = set(declared.values())
        return looks | {"raised"} if looks >= {"high", "small"} else looks

    def _declared(self, element: Any) -> dict[str, str]:
        declared: dict[str, str] = {}
        if self._rules:
            names = [f".{name}" for name in element.get("class", "").split()]
            names.append(f"#{element.get('id', '')}")
            for name in names:
                for selector in (name, element.tag + name):
                    for key, look in self._rules.get(selector, {}).items():
                        declared[key] = look if declared.get(key, look) == look else ""
            for name in names if declared else ():
                declared |= dict.fromkeys(self._exceptions.get(name, ()), "")
        return declared


@lru_cache(maxsize=256)
def _declarations(text: str) -> dict[str, str]:
    """The look that each property of interest gives, which may be none."""
    declared = {}
    for declaration in text.lower().split(";"):
        key, _, value = (part.strip() for part in declaration.partition(":"))
        if looks := _LOOKS.get(key):
            words = value.replace("!", " ").split()
            declared[key] = next((looks[word] for word in words if word in looks), "")
        elif key in _MEASURES and _MEASURES[key][0].match(value):
            declared[key] = _MEASURES[key][1]
    return declared


def own_styles(page: Any) -> str:
    """The CSS within a page, apart from that for print or for narrow screens."""
    styles = page.iter("style")
    return "\n".join(s.text or "" for s in styles if s.get("media", "all") in ("all", "screen"))
