"""Sentences, as the sentencex library splits them, with its common mistakes mended."""

import re
from collections.abc import Iterator

import sentencex

_LONGEST_QUOTE = 420

_LAST_WORD = re.compile(r"(?<![^\W\d_])([^\W\d_]{1,12})([.?!])\s*$")
_BEFORE_NAMES = re.compile("Mrs?|Ms|Dr|Prof|Mt|Gen|Col|Lt|Capt|Rep|Gov|Rev|vs")
_BEFORE_NUMBERS = re.compile(
    "(?i)jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec|nos?|vols?|pp?|figs?|ch|sec|para|doc|supp|"
    "cir|cong|stat|ca|aft|bef|approx"
)
_LOWER_CASE_WORD = re.compile(r"[a-z]+(?![\w.)])")
_LONGEST_ABBREVIATION = 4
_CLEAR_END = re.compile(
    r"[.?!](?:(?<=[a-z]{4}.)|(?<=\d{4}.))(?<!\b[A-Z][a-z]{4}.)(?<!prof.)"
    r"""["”)]* +(?=["“]?[A-Z][a-z]*,? )"""
    # A firm's legal form ends a sentence too, unless one of its officers follows.
    r"|\.(?:(?<= Inc.)|(?<= Ltd.)|(?<= Corp.)) +(?=[A-Z][a-z])"
    r"(?!Chief|President|Chair|Vice|Senior|Executive|Director)"
)
_OPEN_QUOTE = re.compile(r"""(?:“|(?<![\w.?!])["”](?=[\w\[])|``)[^"“”]*$""")


def split_sentences(text: str, language: str | None) -> list[str]:
    sentences: list[list[str]] = []
    for piece in sentencex.segment(language or "en", text):
        first, *others = _at_clear_ends(piece)
        if sentences and _runs_on(sentences[-1][-1], first):
            sentences[-1].append(first)
        else:
            sentences.append([first])
        sentences += ([other] for other in others)
    return ["".join(pieces) for pieces in sentences]


def _at_clear_ends(piece: str) -> Iterator[str]:
    """sentencex does not split between quotation marks, even where it has paired them wrongly."""
    start = 0
    for end in _CLEAR_END.finditer(piece):
        sentence = piece[max(start, end.end() - _LONGEST_QUOTE) : end.end()]
        if sentence.count("(") <= sentence.count(")") and not _OPEN_QUOTE.search(sentence):
            yield piece[start : end.end()]
            start = end.end()
    yield piece[start:]


def _runs_on(piece: str, following: str) -> bool:
    """Whether the piece ends in an abbreviation, or in a name such as Jeopardy!"""
    if not (last := _LAST_WORD.search(piece, max(len(piece) - 16, 0))):
        return False
    word, mark = last.groups()
    if mark == "." == piece[-1] and word.isupper():  # "Section IV.A"
        return True
    if _LOWER_CASE_WORD.match(following):
        return word[0].isupper() and (mark != "." or len(word) <= _LONGEST_ABBREVIATION)
    if following[:1].isdigit():
        return mark == "." and bool(_BEFORE_NUMBERS.fullmatch(word))
    return mark == "." and bool(_BEFORE_NAMES.fullmatch(word))


def sentence_spans(text: str, line: range, language: str | None) -> list[range]:
    """Where the sentences of one line of the text lie, without the spaces around them."""
    spans, start = [], line.start
    for sentence in map(str.strip, split_sentences(text[line.start : line.stop], language)):
        start = max(text.find(sentence, start, line.stop), start)
        if sentence:
            spans.append(range(start, start + len(sentence)))
        start += len(sentence)
    return spans


def sentence_at(text: str, offset: int, language: str | None) -> str:
    """The sentence that holds an offset of the text, cut around it if it is very long."""
    start = text.rfind("\n", 0, offset) + 1
    line = range(start, start + len(text[start:].partition("\n")[0]))
    span = next((s for s in sentence_spans(text, line, language) if offset < s.stop), line)
    return _shortened(text[span.start : span.stop], offset - span.start)


def _shortened(sentence: str, position: int) -> str:
    if len(sentence) <= _LONGEST_QUOTE:
        return sentence.strip()
    start = min(max(position - _LONGEST_QUOTE // 2, 0), len(sentence) - _LONGEST_QUOTE)
    end = start + _LONGEST_QUOTE
    quote = sentence[start:end]
    if start > 0:
        quote = "… " + quote[quote.find(" ", 0, 30) + 1 :]
    if end < len(sentence):
        space = quote.rfind(" ", -30)
        quote = (quote[:space] if space > 0 else quote) + " …"
    return quote.strip()
