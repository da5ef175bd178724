"""Sentences as words with their case, their keys and a guess at their parts of speech."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import regex
import stopwordsiso

from clew.analytics.extraction import english
from clew.analytics.names import fold
from clew.analytics.text.words import Analyzer, split_tokens, split_words

Key = tuple[str, ...]
"""What the spellings of a name or phrase have in common: one string for each word."""

_SEPARATOR = regex.compile(r"^(?:\s+|[-‐‑](?=.))")
_BEFORE_CAPITALS = frozenset(["", *"\"“‘'«:.?!|•["])
"""Any word may have a capital at the start of a sentence, or after one of these."""
_WORDS_WITHIN_NAMES = dict.fromkeys(english.PARTICLES, "p") | {"of": "o"}
_MIN_STOP_WORD_SHARE = 0.15
_LONGEST_ACRONYM = 5
_MIN_CAPITALISED = 3


class Word(NamedTuple):
    text: str
    """As written, with the space or hyphen before it."""
    bare: str
    folded: str
    key: str
    """The same for its singular and its plural."""
    shape: str
    """l lower case, C capitalised, A acronym, I initial, 9 number, . anything else."""
    tag: str
    """Its usual part of speech in lower case; s for a stop word."""


_BOUNDARY = Word("", "", "", "", ".", ".")
"""Occurs before the first word of a sentence and after the last."""


class TaggedSentence(NamedTuple):
    words: list[Word]
    tags: str
    """One letter for each word, so that regular expressions can find terms: P word of a name,
    A acronym, I initial, p particle (van, bin), o "of", 9 number, N noun, J adjective, x other."""

    def word(self, position: int) -> Word:
        return self.words[position] if 0 <= position < len(self.words) else _BOUNDARY

    def ends_phrase(self, end: int) -> bool:
        return not self.tags.startswith(("N", "J"), end)


class Words(dict[str, Word]):
    """The `Word` of each distinct token, made on first use."""

    def __init__(self, language: str) -> None:
        self._analyzer = Analyzer(language)
        self.is_english = self._analyzer.language == "en"

    def split(self, text: str) -> list[Word]:
        return [self[token] for token in split_tokens(text)]

    def keys_of(self, text: str) -> Key:
        return word_keys(self.split(text))

    def __missing__(self, token: str) -> Word:
        bare = _SEPARATOR.sub("", token)
        shape = _shape(bare)
        folded = fold(bare.removesuffix("s").replace(".", "") if shape == "A" else bare)
        key, tag = folded, "."
        if shape in "lCA":
            is_stop_word = bare.lower() in self._analyzer.stop_words
            if self.is_english:
                key, tag = english.singular(folded), english.part_of_speech(folded)
            elif not is_stop_word:
                key, tag = fold(self._analyzer.stems([unicodedata.normalize("NFC", bare)])[0]), "N"
            if is_stop_word:
                tag = "s"
            elif shape == "l" and (len(bare) < 3 or "." in bare):
                tag = "x"
        word = self[token] = Word(token, bare, folded, key, shape, tag)
        return word


def _shape(word: str) -> str:
    if not word[0].isalnum() or "://" in word or word.startswith("www."):
        return "."
    if word[0].isdigit():
        return "9"
    if len(word.rstrip(".")) == 1 and word.isupper():
        return "I"
    if word.removesuffix("s").isupper() and len(word.removesuffix("s")) > 1:
        return "A"
    return "C" if word != word.lower() else "l"


def word_keys(words: Sequence[Word]) -> Key:
    return tuple([word.key for word in words])


def spelling(words: Sequence[Word]) -> str:
    return words[0].bare + "".join([word.text for word in words[1:]])


def guess_language(texts: Sequence[str]) -> str:
    """English, unless its stop words are rare here and another language's are common."""
    sample = texts[:: len(texts) // 300 + 1]
    counts = Counter(word for text in sample for word in split_words(text[:2000])[:100])

    def share(language: str) -> float:
        found = Analyzer(language, stem=False).stop_words & counts.keys()
        return sum(counts[word] for word in found) / counts.total()

    if counts.total() < 20 or share("en") >= _MIN_STOP_WORD_SHARE:
        return "en"
    best: str = max(sorted(stopwordsiso.langs()), key=share)
    return best if share(best) >= max(_MIN_STOP_WORD_SHARE, 2 * share("en")) else "en"


class Tagger:
    """Tags words by their neighbours, and by how all the sentences write them."""

    def __init__(self, sentences: Sequence[list[Word]], is_english: bool) -> None:
        self._is_english = is_english
        self.lower: Counter[str] = Counter()
        """How often each word occurs in lower case."""
        self.upper: Counter[str] = Counter()
        """How often it has a capital where none is called for."""
        self._acronyms: Counter[str] = Counter()
        self._modifiers: Counter[str] = Counter()
        for words in sentences:
            self.lower.update([word.folded for word in words if word.shape == "l"])
            if _is_heading(words):
                continue
            for before, word in pairwise(words):
                if word.shape == "C" and before.bare not in _BEFORE_CAPITALS:
                    self.upper[word.folded] += 1
                elif word.tag == "G" and _precedes_noun(before):
                    self._modifiers[word.folded] += 1
            self._acronyms.update([word.folded for word in words if word.shape == "A"])

    def is_common(self, word: str) -> bool:
        """Whether these texts write a word in lower case more often than not."""
        return self.lower[word] > self.upper[word]

    def tag(self, words: list[Word]) -> TaggedSentence:
        is_heading = _is_heading(words)
        padded = [_BOUNDARY, *words, _BOUNDARY]
        tags = []
        for before, word, after in zip(padded, words, padded[2:], strict=False):
            if word.shape == "A" and not self._is_ordinary_word(word, before, after, is_heading):
                tag = "A"
            elif word.shape in "CA":
                is_expected = is_heading or word.shape == "A" or before.bare in _BEFORE_CAPITALS
                tag = self._capitalised(word, after, is_expected)
            elif word.shape != "l":
                tag = "x" if word.shape == "." else word.shape
            else:
                tag = _WORDS_WITHIN_NAMES.get(word.folded, "")
            tags.append(tag or self._in_context(word, before, after))
        return TaggedSentence(words, "".join(tags))

    def _is_ordinary_word(self, word: Word, before: Word, after: Word, is_heading: bool) -> bool:
        """Whether a word in capitals is no acronym, as in a heading."""
        folded = word.folded
        if "." in word.bare:
            return False
        if "A" not in (before.shape, after.shape):
            return len(folded) > _LONGEST_ACRONYM and self.lower[word.key] > self._acronyms[folded]
        if is_heading and not self._acronyms[folded] and english.is_ordinary(folded):
            return True
        return self.lower[folded] + self.upper[folded] > self._acronyms[folded]

    def _capitalised(self, word: Word, after: Word, is_capital_expected: bool) -> str:
        """P, x, or nothing for a word that is to be tagged as if it were in lower case."""
        folded, is_usually_name = word.folded, english.is_usually_name(word.bare)
        if folded in english.PARTICLES and after.shape in "CA":
            return "P"
        if word.tag == "s" or folded in english.CITATION_WORDS or folded.startswith("i'"):
            return "x"
        # The verb of a quoted headline: "Berg Denies Fraud"
        is_verb = self._is_english and word.tag in "xV" and english.is_verb_form(folded)
        is_adjective = folded.endswith("ed") and after.shape == "C"
        is_rare = self.upper[folded] < _MIN_CAPITALISED and not is_usually_name
        if is_verb and is_rare and not is_adjective:
            return "x"
        if not is_capital_expected or self.upper[folded] > self.lower[folded]:
            return "P"
        is_unknown = not (self.lower[folded] or english.is_ordinary(folded))
        if after.shape in "CI" and after.tag != "s" and not self.is_common(after.folded):
            return "P" if is_usually_name or is_unknown else ""
        is_name = is_usually_name or (is_unknown and word.tag == "N")
        return "P" if is_name and not self.lower[folded] else ""

    def _in_context(self, word: Word, before: Word, after: Word) -> str:
        if word.tag not in "NJVG":
            return "x"
        if word.tag == "J" or not self._is_english:
            return word.tag
        is_determined = _precedes_noun(before)
        if word.tag == "V":
            return "N" if is_determined and english.is_ordinary(f"{word.key}s") else "x"
        if word.tag == "G":
            is_modifier = 5 * self._modifiers[word.folded] >= max(self.lower[word.folded], 1)
            return "J" if is_determined or is_modifier else "x"
        has_object = after.folded in english.DETERMINERS and after.folded != "'s"
        is_verb = before.folded in english.BEFORE_VERBS or (has_object and not is_determined)
        is_verb |= before.folded == "to" and after.shape in "CA"
        return "x" if is_verb and english.can_be_verb(word.folded) else "N"


def _precedes_noun(word: Word) -> bool:
    return word.tag == "J" or word.folded in english.DETERMINERS


def _is_heading(words: Sequence[Word]) -> bool:
    """In Title Case or in capitals, where a capital says nothing about a word."""
    lower = (word for word in words if word.shape == "l")
    return all(word.tag == "s" or (word.tag == "x" and len(word.bare) < 3) for word in lower)
