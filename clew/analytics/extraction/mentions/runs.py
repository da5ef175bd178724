"""Where a run of capitalised words ends: which small words and signs belong to a name."""

import re
from collections.abc import Iterator, Sequence

from clew.analytics.extraction import english, gazetteer, name_words, variants
from clew.analytics.extraction.mentions.names import key_of_name
from clew.analytics.extraction.name_words import ORGANISATION, THING
from clew.analytics.extraction.tagging import TaggedSentence, Tagger, Word

_RUN = re.compile(r"(?:p|I{1,3})?[PAU](?:(?:p{1,2}|I{1,3})?[PA]){0,11}")
_NEXT_RUN = re.compile(r"I{0,3}[PA](?:(?:p{1,2}|I{1,3})?[PA]){0,11}")
_NICKNAME = re.compile(r'"P{1,2}"(?=P)')
_SUFFIXES = english.word_set(
    "based born made led era like style wide run built held area type class only backed bound"
)
_LONGEST_SYLLABLE = 5
_LONGEST_NAME = 14
_OWNERS = english.word_set("people men women child worker")


def find_runs(sentence: TaggedSentence, tagger: Tagger) -> Iterator[tuple[int, int]]:
    """The start and end of each."""
    end = 0
    while run := _RUN.search(sentence.tags, end):
        start, end = _widened(sentence, *run.span(), tagger)
        if start < end:
            yield start, end


def _widened(sentence: TaggedSentence, start: int, end: int, tagger: Tagger) -> tuple[int, int]:
    words, tags = sentence
    first = words[start]
    # "A" and "I" are initials only with a full stop, and in French "de" starts no name.
    while start < end and (first.bare in ("A", "I") or (first.shape == "l" and first.is_stop_word)):
        start += 1
        first = sentence.word(start)
    for position in range(start + 1, end - 1):
        # No initial, but the end of a sentence: "in World War I. Berg was"
        before = words[position - 1].folded
        is_numeral = words[position].bare == "I." and english.is_ordinary(before)
        if is_numeral and before not in gazetteer.given_names():
            return start, position + 1
    # 3-D, 7-Eleven
    if first.text.startswith("-") and sentence.tag(start - 1) == "9":
        start -= len(words[start - 1].bare) < 3
    while end < len(tags) and start < end and (more := _continuation(sentence, start, end, tagger)):
        end += more
    return start, end


def _continuation(sentence: TaggedSentence, start: int, end: int, tagger: Tagger) -> int:
    """How many more words belong to the name."""
    words, tags = sentence
    last, following, tag = words[end - 1], words[end], tags[end]
    if following.shape == "l" and (following.text.startswith("-") or tags[end - 1] == "-"):
        return int(_is_syllable(following, words[start:end]))
    if tag == "I":
        is_regnal = variants.is_numeral(following.folded) and sentence.tag(end + 1) not in "VDbyn"
        return int(following.bare not in ("I", "A") or is_regnal or start == 0)
    if tag == "9":
        return int(_is_number_of(following, last, sentence.tag(end + 1)))
    if tag == "-" and _is_syllable(sentence.word(end + 1), words[start:end]):
        return 2
    joint = _joint(sentence, start, end, tagger)
    run = _NEXT_RUN.match(tags, end + joint) if joint else None
    if (
        not run
        or words[end + joint].folded in english.CALENDAR
        or run.end() - start > _LONGEST_NAME
    ):
        return 0
    return run.end() - end


def _joint(sentence: TaggedSentence, start: int, end: int, tagger: Tagger) -> int:
    """The number of words that join the name to more capitalised words, if any follow."""
    words, tags = sentence
    last, following, after, tag = words[end - 1], words[end], sentence.word(end + 1), tags[end]
    article = after.folded == "the"
    if (
        tag == "&"
        or following.folded in ("upon", "am")
        or (tag == "-" and following.text == following.bare)
    ):
        return 1
    if tag == "o":
        return 1 + article if _takes_of(words[start:end], tagger) else 0
    if following.folded in ("for", "on"):
        is_body = last.key in name_words.ORGANISATION_NOUNS or last.key in ("award", "prize")
        purpose = sentence.word(end + 1 + article).folded
        return 1 + article if is_body and english.is_ordinary(purpose) else 0
    if following.folded == "and":
        return int(_is_one_body(sentence, start, end))
    if following.folded == "the" and not variants.is_numeral(last.folded):
        is_person = end - start == 1 and last.folded in gazetteer.given_names()
        return int(is_person and after.tag in "NJ" and english.is_ordinary(after.folded))
    if tag == "'":
        return 2 if after.tag == "o" else int(_takes_possessive(words[start:end], after))
    if tag == ",":
        return _joint_with_comma(sentence, start, end)
    nickname = _NICKNAME.match(tags, end)
    return nickname.end() - end if nickname else 0


def _takes_possessive(words: Sequence[Word], after: Word) -> bool:
    """People's Party and St Olaf's Church are one name each, and Ann Lee's Acme two."""
    last = words[-1]
    if last.key in _OWNERS or words[0].folded in ("st", "saint"):
        return True
    if last.key in name_words.OFFICES:
        return english.is_ordinary(after.folded) and after.key not in name_words.TITLES
    return last.key in name_words.PERSON_NOUNS and len(words) == 1


def _joint_with_comma(sentence: TaggedSentence, start: int, end: int) -> int:
    """Washington, D.C.; Acme, Inc.; Ann Lee, 2nd Countess of Lorn."""
    last, after = sentence.words[end - 1], sentence.word(end + 1)
    is_district = (
        after.shape == "A" and "." in after.bare and after.folded not in ("us", "uk", "usa")
    )
    is_district &= last.folded in gazetteer.places().all and sentence.tag(end + 2) not in "NJP"
    if is_district or after.folded in name_words.AFTER_COMMA:
        return 1
    has_ordinal = after.shape == "9"
    is_noble = sentence.word(end + 1 + has_ordinal).key in name_words.NOBLE_TITLES
    is_noble &= has_ordinal or sentence.tag(end + 2) == "o"
    return 1 + has_ordinal if is_noble and "," not in sentence.tags[start:end] else 0


def _is_one_body(sentence: TaggedSentence, start: int, end: int) -> bool:
    """Before "and": Food and Drug Administration is one name, and Oslo and Acme Bank two."""
    run = _NEXT_RUN.match(sentence.tags, end + 1)
    if not run:
        return False
    before, after = sentence.words[start:end], sentence.words[end + 1 : run.end()]
    is_plain = all(w.tag == "N" and english.is_ordinary(w.folded) for w in (before[-1], after[0]))
    is_person = before[0].folded in gazetteer.people()
    if not is_plain or is_person or name_words.type_of_noun(before[-1].key):
        return False
    heads = [word.key for word in (*before[:-1], after[-1])]
    return any(name_words.type_of_noun(key) in (ORGANISATION, THING) for key in heads)


def _is_syllable(word: Word, before: Sequence[Word]) -> bool:
    """The "young" of "Jung Joon-young", but not the "based" of "Oslo-based"."""
    if word.shape != "l" or len(word.bare) > _LONGEST_SYLLABLE or word.folded in _SUFFIXES:
        return False
    last = before[-1]
    if len(last.bare) > _LONGEST_SYLLABLE or last.shape != "C" or word.folded.endswith("ed"):
        return False
    return len(before) > 1 or not english.is_ordinary(word.folded)


def _is_number_of(number: Word, last: Word, next_tag: str) -> bool:
    """Flight 93, Apollo 11, Interleukin-6."""
    if not number.bare.isdecimal() or len(number.bare) > 3 or last.folded in english.CALENDAR:
        return False
    is_surname = last.folded in gazetteer.surnames() and not english.is_ordinary(last.folded)
    return number.text.startswith("-") or not (is_surname or next_tag in "NJP9x-")


def _takes_of(words: Sequence[Word], tagger: Tagger) -> bool:
    """The Bank of England and Irmgard of Tours are one name each, and Ann Lee of Acme two."""
    last = words[-1]
    if last.key in name_words.TITLES or name_words.type_of_noun(last.key):
        return True
    is_noble = words[0].key in name_words.NOBLE_TITLES
    words = words[1:] if is_noble else words
    is_given_name = words[0].folded in gazetteer.given_names()
    if len(words) == 2 and variants.is_numeral(last.folded):
        return True
    if is_given_name:
        return len(words) == 1 and (is_noble or last.folded not in gazetteer.surnames())
    if any(word.key in name_words.TITLES for word in words) and "of" not in key_of_name(words):
        return False
    is_noun = tagger.lower[last.key] > 0 or english.is_ordinary(last.key)
    return last.shape == "C" and is_noun
