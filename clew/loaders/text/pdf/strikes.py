"""Text that a PDF shows struck out, as it does the deletions of a tracked change."""

import ctypes
import re
from collections.abc import Sequence
from itertools import compress, repeat
from typing import Any, NamedTuple

from clew.loaders.text.pdf.characters import PageText

_THICKEST_RULE, _SHORTEST_RULE = 2.5, 6
_LOWEST_STRIKE, _HIGHEST_STRIKE = 0.18, 0.45
"""Above the baseline, as shares of the type's size."""
_MOST_RULES = 500
"""More are a drawing, and each costs a search of the page."""
_WORD = re.compile(r"\w\w")


class Rule(NamedTuple):
    """A thin level line."""

    left: float
    right: float
    height: float


def drawn_rules(pdfium: Any, page: Any) -> list[Rule]:
    """The page's thin level lines. Those that touch are one."""
    rules: list[Rule] = []
    left, bottom, right, top = (ctypes.c_float() for _ in range(4))
    count = pdfium.FPDFPage_CountObjects(page)
    objects = list(map(pdfium.FPDFPage_GetObject, repeat(page), range(count)))
    kinds = map(pdfium.FPDFPageObj_GetType, objects)
    for drawn in compress(objects, map(pdfium.FPDF_PAGEOBJ_PATH.__eq__, kinds)):
        pdfium.FPDFPageObj_GetBounds(drawn, left, bottom, right, top)
        if top.value - bottom.value < _THICKEST_RULE:
            start, height = left.value, (top.value + bottom.value) / 2
            if rules and rules[-1].height == height and rules[-1].left <= start <= rules[-1].right:
                start = rules.pop().left
            rules.append(Rule(start, right.value, height))
    return [rule for rule in rules if rule.right - rule.left > _SHORTEST_RULE]


def strike_out(page: PageText, rules: Sequence[Rule]) -> int:
    """Blanks the characters that these lines run through, and says how many lines do."""
    spans = [_struck(page, rule) for rule in rules] if len(rules) <= _MOST_RULES else []
    for span in filter(None, spans):
        page.text = page.text[: span.start] + "\0" * len(span) + page.text[span.stop :]
    return sum(map(bool, spans))


def _struck(page: PageText, rule: Rule) -> range:
    """A line that strikes out starts and ends with its text, unlike one of a drawing."""

    def runs_through(offset: int) -> bool:
        height, size = rule.height - page.origin(offset)[1], page.size(offset)
        return _LOWEST_STRIKE * size < height < _HIGHEST_STRIKE * size

    first = page.offset_near(rule.left + 1, rule.height)
    if first < 0 or not runs_through(first):
        return range(0)
    last = page.offset_near(rule.right - 1, rule.height)
    if last < first or not runs_through(last):
        return range(0)
    # The nearest character may be one beside the line, or not be a low one such as a comma.
    first += page.middle(first) < rule.left
    last -= page.middle(last) > rule.right
    if page.text[last + 1 : last + 2] in (".", ",") and page.middle(last + 1) < rule.right:
        last += 1
    text = page.text[first : last + 1]
    return range(first, last + 1) if _WORD.search(text) and "\n" not in text else range(0)
