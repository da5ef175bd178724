"""Telling a text's language."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import Any

import stopwordsiso

from clew.analytics.text.words import Analyzer, language_code

_SAMPLED_DOCUMENTS = 300
_SAMPLED_TEXTS = 10
_SAMPLED_LENGTH = 2_000
_FEWEST_BYTES = 30
_MANY = 0.3
_ENGLISH_SHARE = 0.2
_CLEARLY_LIKELIER = 100
_SIGNS = ".,;:?!\"'()[]“”„«»"


def main_language(documents: Sequence[Sequence[str]]) -> str:
    """That of most documents, or English if many are. Each is given as its texts."""
    sample = documents[:: len(documents) // _SAMPLED_DOCUMENTS + 1]
    counts = Counter(language_of(texts) for texts in sample if _telling_words(texts))
    if not counts:
        return language_of([text for texts in sample for text in texts])
    return "en" if counts["en"] >= _MANY * counts.total() else counts.most_common(1)[0][0]


def language_of(texts: Sequence[str], usual: str = "en") -> str:
    """`usual`, unless the texts show another language beyond doubt."""
    if not (words := _telling_words(texts)):
        return usual
    # This spares most English sources the time that the model takes to load.
    if usual == "en" and sum(map(_english().__contains__, words)) >= _ENGLISH_SHARE * len(words):
        return usual
    (language, best), *others = _identifier().rank(" ".join(words))
    is_clear = best > _CLEARLY_LIKELIER * dict(others).get(language_code(usual), best)
    return str(language) if is_clear else usual


def _telling_words(texts: Sequence[str]) -> list[str]:
    """None if they are too few. Those with a capital do not count, or names would mislead."""
    chosen = texts[:: len(texts) // _SAMPLED_TEXTS + 1]
    sample = " ".join(text[: _SAMPLED_LENGTH // len(chosen)] for text in chosen)
    tokens = (token.strip(_SIGNS) for token in sample.split())
    words = [w for w in tokens if w and not w[0].isupper() and (w.isalpha() or not w.isascii())]
    return words if len("".join(words).encode(errors="replace")) >= _FEWEST_BYTES else []


@cache
def _english() -> frozenset[str]:
    """Without those that are common in other languages too."""
    return Analyzer("en").stop_words - {"a", "an", "i", "me", "no", "so", "do", "am", "per", "via"}


@cache
def _identifier() -> Any:
    # It takes most of a second to load.
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    identifier = LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
    # A language without stop words could not be read. Medical English passes for Latin.
    identifier.set_languages(sorted(stopwordsiso.langs() & set(identifier.labels) - {"la"}))
    return identifier
