"""Sentences as words with their case, their keys and a guess at their parts of speech."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

import regex

from clew.analytics.extraction import english, gazetteer
from clew.analytics.extraction.name_words import PARTICLES, PLACE_PREFIXES, TITLES
from clew.analytics.names import fold
from clew.analytics.text.words import Analyzer, split_tokens

Key = tuple[str, ...]
"""What the spellings of a name or phrase have in common: one string for each word."""

_SEPARATOR = regex.compile(r"^(?:\s+|[-‐‑](?=.))")
_SIGNS = {
    **dict.fromkeys('"“”„«»‘`', '"'),
    **dict.fromkeys(":.?!|•—–…", ":"),
    **dict.fromkeys(("'s", "’s", "'S", "’S", "'", "’"), "'"),
    **dict.fromkeys("([", "("),
    **dict.fromkeys(")]", ")"),
    **dict.fromkeys("-‐‑", "-"),
    **{sign: sign for sign in ",;&"},
}
_LONGEST_ACRONYM = 5
_COMMON_FREQUENCY = 2e-5
_PROSE = re.compile("[NJVDGbyhn]")
_WITH_CAPITAL = re.compile("[CA]")
_CAPITAL_UNCALLED_FOR = re.compile('(?<=[^":])C')
_NOUN_OR_VERB = re.compile("(?<=[dgJ'])[VG]|(?<=[hwbnytP)])N|N(?=[dgP])|(?<=[or])V")
_LETTER_AFTER_NOUN = re.compile("(?<=[NU])I(?![PI])")
_QUOTED_WORD = re.compile('[^:]"C[,:]?"')
_FINITE_VERB = re.compile("[bV]|[NPh]D")
_NAME_ALONE = re.compile("[PIp]+(?:\\([^()]*\\))?")


class Word(NamedTuple):
    text: str
    """As written, with the space or hyphen before it."""
    bare: str
    folded: str
    key: str
    """The same for its singular and its plural."""
    shape: str
    """l lower case, C capitalised, A acronym, I initial, 9 number, @ address, . anything else."""
    tag: str
    """Its usual tag in lower case."""
    is_stop_word: bool
    first_tag: str
    """Its tag or, if it has a capital, its shape."""


_BOUNDARY = Word("", "", "", "", ".", ".", False, ".")
"""Occurs before the first word of a sentence and after the last."""


class TaggedSentence(NamedTuple):
    words: list[Word]
    tags: str
    """One letter for each word, so that regular expressions can do the grammar.

    In names: P word, U word that may as well be a noun, A acronym, I initial, p particle (van).
    N noun, J adjective, V verb, D its past, G its -ing form, b auxiliary, y adverb, n negation.
    d determiner, h pronoun, g possessive, o "of", t "to", r other preposition.
    c "and", k "but", ? "if", w "which", z "that". 9 number, @ address, x anything else.
    Signs: , ; & - ( ) and ' for a possessive, " for any quotation mark, : for what ends a clause.
    """

    def word(self, position: int) -> Word:
        return self.words[position] if 0 <= position < len(self.words) else _BOUNDARY

    def tag(self, position: int) -> str:
        return self.tags[position] if 0 <= position < len(self.tags) else "."

    def ends_phrase(self, end: int) -> bool:
        return not self.tags.startswith(("N", "J"), end)

    def offsets(self, start: int = 0) -> list[int]:
        """Where each word's `text` starts, and where the last one ends."""
        return list(accumulate([len(word.text) for word in self.words], initial=start))


class Words(dict[str, Word]):
    """The `Word` of each distinct token, made on first use."""

    def __init__(self, language: str) -> None:
        self._analyzer = Analyzer(language)
        self.is_english = self._analyzer.language == "en"

    def split(self, text: str) -> list[Word]:
        return [self[token] for token in split_tokens(text)]

    def keys_of(self, text: str) -> Key:
        return word_keys(self.split(text))

    def is_common_noun(self, word: str) -> bool:
        """For languages other than English, in which only how common a word is shows that."""
        folded = fold(word)
        if self.is_english or folded in gazetteer.people() or folded in gazetteer.places().all:
            return False
        frequency = english.frequencies(self._analyzer.language).get(word.casefold(), 0)
        return frequency > _COMMON_FREQUENCY

    def __missing__(self, token: str) -> Word:
        bare = _SEPARATOR.sub("", token)
        if bare != token:
            word = self[token] = Word(token, *self[bare][1:])
            return word
        shape = _shape(bare)
        folded = fold(bare.removesuffix("s").replace(".", "") if shape == "A" else bare)
        folded = folded.removesuffix(".") if shape in "CI" else folded
        key, tag = folded, _SIGNS.get(bare, "x") if shape == "." else shape
        is_stop_word = bare.lower() in self._analyzer.stop_words
        if shape in "lCA":
            if self.is_english:
                key = english.in_one_spelling(english.singular(folded))
                tag = english.part_of_speech(folded)
            elif is_stop_word:
                tag = "x"
            else:
                key, tag = fold(self._analyzer.stems([unicodedata.normalize("NFC", bare)])[0]), "N"
            if shape == "l" and folded in PARTICLES:
                tag = "p"
            elif tag in "NJ" and (is_stop_word or (shape == "l" and (not bare[2:] or "." in bare))):
                tag = "x"
        first_tag = shape if shape in "CA" else tag
        word = self[token] = Word(token, bare, folded, key, shape, tag, is_stop_word, first_tag)
        return word


def _shape(word: str) -> str:
    if not word[0].isalnum() or "://" in word or word.startswith("www."):
        return "."
    if "@" in word:
        return "@"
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


class Tagger:
    """Tags the words of one document by their neighbours, and by how it writes them elsewhere."""

    def __init__(self, sentences: Sequence[list[Word]], words: Words) -> None:
        self.words, self._is_english = words, words.is_english
        self.lower = Counter([w.folded for own in sentences for w in own if w.shape == "l"])
        """How often each word occurs in lower case."""
        self.upper: Counter[str] = Counter()
        """How often it has a capital where none is called for."""
        self._names_with_function_words: set[tuple[str, str]] = set()
        untagged = [TaggedSentence(own, "".join([w.first_tag for w in own])) for own in sentences]
        for own, tags in untagged:
            if _PROSE.search(tags):
                for found in _CAPITAL_UNCALLED_FOR.finditer(tags):
                    word, end = own[found.start()], found.end()
                    self.upper[word.folded] += 1
                    if word.tag not in "NJ" and tags.startswith("C", end):
                        self._names_with_function_words.add((word.folded, own[end].folded))
        self.sentences = [self._tagged(sentence) for sentence in untagged]

    def _tagged(self, sentence: TaggedSentence) -> TaggedSentence:
        words, first_tags = sentence
        tags = list(first_tags)
        # In Title Case or in capitals, a capital says nothing about a word.
        is_heading = not _PROSE.search(first_tags)
        for found in _WITH_CAPITAL.finditer(first_tags):
            at = found.start()
            word = words[at]
            if word.shape == "A" and not self._is_word_in_capitals(sentence, at, is_heading):
                continue
            is_first = at == 0 or first_tags[at - 1] in '":'
            # The title of a work: ... in "Charmed".
            if at > 1 and word.tag in "NJVDG" and _QUOTED_WORD.match(first_tags, at - 2):
                is_first = False
            if is_heading or word.shape == "A" or is_first:
                tags[at] = self._called_for(sentence, at, tags[at - 1] if at else ".", is_heading)
            elif first_tags[at - 1] == '"':
                tags[at] = "P"
            else:
                tags[at] = self._uncalled_for(word, sentence.word(at + 1))
        if first_tags.startswith("I") and words[0].bare in ("A", "I"):
            tags[0] = english.part_of_speech(words[0].folded)
        if self._is_english:
            sentence = TaggedSentence(words, "".join(tags))
            for found in _NOUN_OR_VERB.finditer(sentence.tags):
                tags[found.start()] = _in_context(sentence, found.start())
            # vitamin D
            for found in _LETTER_AFTER_NOUN.finditer("".join(tags)) if "I" in first_tags else ():
                is_letter = (
                    words[found.start()].bare != "I" and "." not in words[found.start()].bare
                )
                tags[found.start()] = "N" if is_letter else "I"
        return TaggedSentence(words, "".join(tags))

    def _is_word_in_capitals(self, sentence: TaggedSentence, at: int, is_heading: bool) -> bool:
        """As in a heading, and so no acronym."""
        word = sentence.words[at]
        if "." in word.bare:
            return False
        is_known = self.lower[word.folded] or self.upper[word.folded]
        is_word = bool(is_known) or (self._is_english and english.is_ordinary(word.folded))
        if "A" not in (sentence.tag(at - 1), sentence.tag(at + 1)):
            return is_word and len(word.folded) > _LONGEST_ACRONYM
        return is_word and (is_heading or len(word.folded) > 3)

    def _uncalled_for(self, word: Word, after: Word) -> str:
        if word.folded in english.CITATION_WORDS and after.shape not in "CI":
            return "x"
        if word.folded.startswith("i'"):
            return "h"
        # The verb of a quoted headline: "Berg Denies Fraud"
        if word.tag in "VDn" and self._is_english and english.is_verb_form(word.folded):
            is_adjective = word.folded.endswith("ed") and after.shape == "C"
            is_name = english.is_usually_name(word.bare) or self.upper[word.folded] > 2
            return "P" if is_adjective or is_name else word.tag
        return "P"

    def _called_for(self, sentence: TaggedSentence, at: int, before: str, is_heading: bool) -> str:
        """The tag of a word that would have its capital anyway."""
        word, after = sentence.words[at], sentence.word(at + 1)
        folded, bare = word.folded, word.bare.capitalize() if word.shape == "A" else word.bare
        starts_name = after.shape in "CI" and not after.is_stop_word
        starts_name &= not (is_heading and self._is_plain(after))
        is_given_name = folded in gazetteer.given_names()
        if word.is_stop_word or english.is_function_word(folded):
            return "P" if starts_name and self._is_given_name(sentence, at) else word.tag
        if word.tag == "y" and english.is_ordinary(folded) and not (starts_name or is_given_name):
            return word.tag
        if self.upper[folded] > self.lower[folded] or (folded in PARTICLES and starts_name):
            return "P"
        is_ordinary = self.lower[folded] > 0 or (self._is_english and english.is_ordinary(folded))
        follows_given_name = sentence.word(at - 1).folded in gazetteer.given_names()
        if is_heading and before == "P" and (follows_given_name or not is_ordinary):
            return "P"
        if starts_name:
            is_modifier = word.tag in "NJ" and after.folded not in gazetteer.given_names()
            is_modifier &= not is_heading and english.is_usually_name(bare)
            is_name = is_given_name or is_modifier or not is_ordinary or word.key in TITLES
            is_name |= folded in PLACE_PREFIXES and gazetteer.is_place((folded, after.folded))
            return "P" if is_name else word.tag
        if is_ordinary:
            may_be_name = english.is_usually_name(bare) and not self.lower[folded]
            return "U" if may_be_name and word.tag == "N" and not is_heading else word.tag
        is_name = is_given_name or english.is_usually_name(bare) or gazetteer.is_nationality(bare)
        if is_name or folded in gazetteer.places().all or bare[1:] != bare[1:].lower():
            return "P"
        return "U" if word.tag == "N" or sentence.tag(at + 1) in "VDb'" else word.tag

    def _is_plain(self, word: Word) -> bool:
        is_ordinary = self.lower[word.folded] > 0 or english.is_ordinary(word.folded)
        return is_ordinary and self.upper[word.folded] <= self.lower[word.folded]

    def _is_given_name(self, sentence: TaggedSentence, at: int) -> bool:
        """For a function word before a name: "Per Holm paid", but "So Holm paid"."""
        word, after = sentence.words[at : at + 2]
        if word.folded in ("the", "a") or not self._is_english:
            return False
        if (word.folded, after.folded) in self._names_with_function_words:
            return True
        is_subject = sentence.tag(at + 2) in "VDb" and word.tag in "rbd"
        return is_subject and word.folded in gazetteer.given_names() and word.folded != "an"


def _in_context(sentence: TaggedSentence, at: int) -> str:
    """The tag of a word that can be a verb, or else a noun or an adjective."""
    word, tag, before = sentence.words[at], sentence.tags[at], sentence.word(at - 1)
    is_determined = sentence.tag(at - 1) in "dgJ'"
    if tag == "G":
        return "J"
    if tag == "V":
        return "N" if english.is_ordinary(f"{word.key}s") else tag
    if not english.can_be_verb(word.folded):
        return tag
    after = sentence.tag(at + 1)
    is_verb = before.folded in english.BEFORE_VERBS or (after in "dg" and not is_determined)
    is_verb |= before.folded == "to" and after in "PA"
    if word.folded != word.key:
        # "Orla Venn ships coffee"
        if after not in "bVo." and _NAME_ALONE.fullmatch(sentence.tags, 0, at):
            is_verb |= after != "D" or sentence.tag(at + 2) == "N"
        # "The film stars Ida Marsh"
        if after == "P" and sentence.tag(at - 1) in "NP":
            is_verb |= not _FINITE_VERB.search(sentence.tags)
    return "V" if is_verb else tag
