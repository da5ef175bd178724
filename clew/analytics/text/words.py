"""The one tokeniser: what a word is, which words are left out, and which count as the same."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import regex
import Stemmer
import stopwordsiso

_LETTER = r"[\p{L}\p{N}\p{M}]"
"""What words are made of: letters, digits and marks."""
_UNSPACED = (
    r"[[\p{Han}\p{scx=Hiragana}\p{scx=Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]&&[\p{L}\p{Nl}]]"
)
_SPACED = rf"[{_LETTER}--{_UNSPACED}]"
_RUN = regex.compile(rf"(?V1)([{_SPACED}--\p{{M}}]{_SPACED}*)|((?:{_UNSPACED}\p{{M}}*)+)")
# A name may start at any ideograph or hiragana, so each is a token by itself.
_LETTERS = rf"[{_LETTER}--[\p{{Han}}\p{{Hiragana}}]]+"
_ABBREVIATIONS = (
    "St|Mt|Ft|Dr|Mrs?|Ms|Prof|Jr|Sr|Gen|Sen|Rep|Gov|Lt|Col|Capt|Sgt|Rev|Inc|Ltd|Co|Corp"
)
_TOKEN = regex.compile(
    rf"""(?V1x) (?: \s+ | (?<=\w)[-‐‑](?=\w) )?+ (?:
        (?:https?://|www\.)\S+
      | (?<![\w.+-])[\w.+-]{{1,64}}+@[\w-]{{1,63}}(?:\.[\w-]{{1,63}})+  # an address
      | (?:{_ABBREVIATIONS})\.
      | (?:\p{{L}}\.){{2,8}}(?!\p{{L}}\.) | \p{{Lu}}\.(?=\ \p{{Lu}})  # U.S., an initial
      | \d+(?:[.,:/]\d+)+ | (?<=\w)['’][sS]\b                         # 9/11, a possessive
      | {_LETTERS}(?:['’](?![sS]\b){_LETTERS})*\+* | \S               # O'Neill, C++, any sign
    )"""
)
_CHARACTER = regex.compile(r"\P{M}\p{M}*")
_IDEOGRAPH = regex.compile(r"\p{Han}")
# Soft hyphens and joiners occur inside words. The zero-width space occurs between them.
_INVISIBLE = regex.compile(r"(?V1)[\p{Default_Ignorable_Code_Point}--\u200b]")

LONGEST_ENDING = 3
_SAME_LANGUAGE = {"simple": "en", "nb": "no", "nn": "no"}

# The English list of stopwordsiso holds words such as "computer", "fire" and "world". This one
# has function words only, and none that is also a common noun or name (can, may, will, US).
_ENGLISH_STOP_WORDS = """
    a an the this that these those each every either neither some any no all both such other another
    i me my myself we our ours ourselves you your yours yourself yourselves he him his himself
    she her hers herself it its itself they them their theirs themselves
    who whom whose which what when where why how whether whereas whereby wherein
    am is are was were be been being have has had having do does did doing
    would should could shall must ought cannot
    s t ll re ve isn aren wasn weren hasn hadn doesn didn wouldn shouldn couldn mustn
    and or nor but if because as although though while unless until than so yet since
    of at by for with without within about against between among amongst into onto through
    throughout during before after above below to from up down in out on off over under upon
    toward towards via per across along around
    not also too very only just then there here again thus hence therefore however
    more most much many same
"""


def split_words(text: str) -> list[str]:
    """The words of a text, in lower case. All but letters, digits and marks divides them."""
    found = []
    for word, run in _RUN.findall(unicodedata.normalize("NFKC", _INVISIBLE.sub("", text))):
        if word:
            # Lower case leaves the dot of a Turkish İ behind as a mark.
            found.append(unicodedata.normalize("NFC", word.lower().replace("i\u0307", "i")))
        else:
            found.extend(_split_unspaced(run))
    return found


def is_unspaced(word: str) -> bool:
    """Whether it is of a script without spaces, and so need not be a whole word."""
    return bool((run := _RUN.match(word)) and run[2])


def split_tokens(text: str) -> list[str]:
    """For grammar: the words and signs as written, each with the space or hyphen before it.

    The parts of an abbreviation, number, URL or word with an apostrophe stay together.
    """
    return list(_TOKEN.findall(text))


def _split_unspaced(run: str) -> list[str]:
    """Scripts without spaces give each pair of neighbours, and each ideograph by itself."""
    characters = _CHARACTER.findall(run)
    if len(characters) == 1:
        return [run]
    found = []
    for index, character in enumerate(characters):
        if _IDEOGRAPH.match(character):
            found.append(character)
        if index + 1 < len(characters):
            found.append(character + characters[index + 1])
    return found


@dataclass
class Analyzer:
    """Stop words and stems for a language such as `en` or `pt-BR`. Any language will do."""

    language: str
    stem: bool
    stop_words: frozenset[str]

    def __init__(
        self, language: str | None, *, stem: bool = True, stop_words: Iterable[str] | None = None
    ) -> None:
        self.language = language_code(language)
        self.stem = stem and _has_stemmer(self.language)
        chosen = _stop_words_of(self.language) if stop_words is None else stop_words
        self.stop_words = frozenset(word.casefold() for word in chosen)

    def stems(self, words: Sequence[str]) -> list[str]:
        """The stem of each word; an empty string for a stop word."""
        kept = ["" if word in self.stop_words else word for word in map(str.casefold, words)]
        if not self.stem:
            return kept
        # A stemmer may not be shared between threads, and a new one costs next to nothing.
        stems: list[str] = Stemmer.Stemmer(self.language, 0).stemWords(kept)
        return [stem or word for stem, word in zip(stems, kept, strict=True)]

    def tokens(self, text: str) -> list[str]:
        """The stems of a text in their order, without stop words."""
        return [stem for stem in self.stems(split_words(text)) if stem]


def shared_root(one: str, other: str, shortest: int) -> bool:
    """Whether two stems differ only in a short ending, as those of director and directed do."""
    length = max(shortest, len(one) - LONGEST_ENDING, len(other) - LONGEST_ENDING)
    return one == other or (min(len(one), len(other)) >= length and one[:length] == other[:length])


def language_code(language: str | None) -> str:
    """`pt-BR` as `pt`, and Simple English as `en`."""
    code = (language or "").lower().replace("_", "-").partition("-")[0]
    return _SAME_LANGUAGE.get(code, code)


def _has_stemmer(language: str) -> bool:
    try:
        Stemmer.Stemmer(language)
    except (KeyError, UnicodeError):
        return False
    return True


def _stop_words_of(language: str) -> Iterable[str]:
    if language == "en":
        return _ENGLISH_STOP_WORDS.split()
    return set(stopwordsiso.stopwords(language))
