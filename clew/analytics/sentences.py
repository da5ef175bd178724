"""Sentences, as the sentencex library splits them."""

import sentencex

_LONGEST_QUOTE = 420


def split_sentences(text: str, language: str | None) -> list[str]:
    return list(sentencex.segment(language or "en", text))


def sentence_at(text: str, offset: int, language: str | None) -> str:
    """The sentence that holds an offset of the text, cut around it if it is very long."""
    line_start = text.rfind("\n", 0, offset) + 1
    line = text[line_start:].partition("\n")[0]
    position = offset - line_start
    start = 0
    for sentence in split_sentences(line, language):
        start = max(line.find(sentence, start), start)
        if position < start + len(sentence):
            return _shortened(sentence, position - start)
        start += len(sentence)
    return _shortened(line, position)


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
