"""Telling a text's language."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import Any

import stopwordsiso

from clew.analytics.extraction import english
from clew.analytics.text.words import Analyzer, language_code

_SAMPLED_DOCUMENTS = 300
_SAMPLED_TEXTS = 10
_SAMPLED_LENGTH = 2_000
_FEWEST_BYTES = 30
_MANY = 0.3
_FEWEST_STOP_WORDS = 2
_AGAINST = 3
_ONLY_ENGLISH = english.word_set("the and with that from which this were been his she")
_ENGLISH_SHARE = 0.08
_ALSO_FOREIGN = english.word_set("de la le el en et der die van des un di da")
_RARE = 3e-6
_CLEARLY_LIKELIER = 100
_SIGNS = ".,;:?!\"'()[]“”„«»"


def main_language(documents: Sequence[Sequence[str]]) -> str:
    """That of most documents, or English if many are. Each is given as its texts."""
    sample = documents[:: len(documents) // _SAMPLED_DOCUMENTS + 1]
    counts = Counter(filter(None, (_shown_language(texts, "en") for texts in sample)))
    return "en" if counts["en"] >= _MANY * counts.total() else counts.most_common(1)[0][0]


def language_of(texts: Sequence[str], usual: str = "en") -> str:
    """`usual`, unless the texts show another language beyond doubt."""
    return _shown_language(texts, usual) or usual


def _shown_language(texts: Sequence[str], usual: str) -> str | None:
    """Words with a capital count for little, or foreign names and titles would mislead."""
    chosen = texts[:: len(texts) // _SAMPLED_TEXTS + 1]
    sample = " ".join(text[: _SAMPLED_LENGTH // len(chosen)] for text in chosen)
    tokens = (token.strip(_SIGNS) for token in sample.split())
    words = [w for w in tokens if w and not w[0].isupper() and (w.isalpha() or not w.isascii())]
    is_short = len("".join(words).encode(errors="replace")) < _FEWEST_BYTES
    if is_short and len(words) < _FEWEST_STOP_WORDS:
        return None
    # These two spare most English sources the time that the model takes to load.
    if sum(word in _ONLY_ENGLISH for word in words) >= _ENGLISH_SHARE * len(words):
        return usual if language_code(usual) == "en" else "en"
    if usual == "en" and _are_all_english(words):
        return usual
    (language, best), *others = _identifier().rank(sample if is_short else " ".join(words))
    theirs, ours = _stop_words(language), _stop_words(usual)
    signs = sum(word in theirs for word in words)
    if is_short and signs < _FEWEST_STOP_WORDS:
        return None
    # A long foreign title can outweigh the sentence around it.
    if _AGAINST * sum(word in ours and word not in theirs for word in words) >= max(signs, 1):
        return usual
    is_clear = best > _CLEARLY_LIKELIER * dict(others).get(language_code(usual), best)
    return str(language) if is_clear else usual


def _are_all_english(words: Sequence[str]) -> bool:
    frequencies = english.frequencies()
    return all(frequencies.get(word, 0) > _RARE and word not in _ALSO_FOREIGN for word in words)


@cache
def _stop_words(language: str) -> frozenset[str]:
    return Analyzer(language, stem=False).stop_words


@cache
def _identifier() -> Any:
    # It takes most of a second to load.
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    identifier = LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
    # A language without stop words could not be read. Medical English passes for Latin.
    identifier.set_languages(sorted(stopwordsiso.langs() & set(identifier.labels) - {"la"}))
    return identifier
