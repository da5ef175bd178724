"""Where the names of a sentence start and end."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from clew.analytics.extraction import english, gazetteer, name_words
from clew.analytics.extraction.name_words import ORGANISATION, PERSON, THING
from clew.analytics.extraction.tagging import Key, TaggedSentence, Tagger, Word
from clew.analytics.extraction.variants import is_numeral

_RUN = re.compile(r"(?:p|I{1,3})?[PAU](?:(?:p{1,2}|I{1,3})?[PA]){0,11}")
_NEXT_RUN = re.compile(r"I{0,3}[PA](?:(?:p{1,2}|I{1,3})?[PA]){0,11}")
_NICKNAME = re.compile(r'"P{1,2}"(?=P)')
_QUOTED = re.compile(r'"([^"]{1,14}?)[,:]?"')
_NO_NAME = re.compile(r"[IVX]+|(?:St|Mrs?|Ms|Dr|Jr|Sr|Inc|Ltd|Co|No)\.?|Al|El|[AP]\.?M\.?")
_SUFFIXES = english.word_set(
    "based born made led era like style wide run built held area type class only backed bound"
)
_AREAS = english.word_set("city county district kingdom province region republic state town")
_LONGEST_SYLLABLE = 5


class Title(NamedTuple):
    """An office, as a document gives it to a person."""

    words: Key
    """All of it: ("acme", "vice", "president")."""
    office: Key
    """Without whose it is: ("vice", "president")."""

    @property
    def is_qualified(self) -> bool:
        return self.words != self.office


@dataclass(slots=True)
class Name:
    """One mention, by the positions of its words."""

    start: int
    end: int
    key: Key
    type: str | None = None
    """What its own words, or those beside it, show beyond doubt."""
    hint: str | None = None
    """What they suggest."""
    title: Title | None = None
    region: str = ""
    """For a place, the one that follows it: "Maine" in "Portland, Maine"."""
    is_certain: bool = True
    """If not, it may be a common noun that has a capital."""
    listed: int | None = None
    known: Sequence[int] = ()
    """The indices of the user's term, and of the concepts of other sources, that it spells."""


def name_key(words: Sequence[Word]) -> Key:
    """Without signs. Williams is not William, but Saudis are Saudi."""
    if len(words) == 1:
        word = words[0]
        is_people = word.bare.endswith("s") and gazetteer.is_nationality(word.bare[:-1])
        is_people = is_people and word.folded not in gazetteer.places().all
        return (word.folded[:-1] if is_people else word.folded,)
    key = tuple([word.folded for word in words if word.shape != "."])
    return key[1:] if key[:1] == ("the",) and key[1:] else key or (words[0].folded,)


def find_names(sentence: TaggedSentence, tagger: Tagger) -> list[Name]:
    """In their order, and without the titles before them."""
    names = list(_quoted_names(sentence)) if '"' in sentence.tags else []
    quoted, position = list(names), 0
    if "@" in sentence.tags:
        addresses = (at for at, tag in enumerate(sentence.tags) if tag == "@")
        names += [Name(at, at + 1, (sentence.words[at].bare.lower(),)) for at in addresses]
    while run := _RUN.search(sentence.tags, position):
        start, end = _widened(sentence, *run.span(), tagger)
        position = end
        if start < end and not any(q.start < end and start < q.end for q in quoted):
            names += _names_in_run(sentence, start, end, tagger)
    return sorted(names, key=lambda name: (name.start, -name.end))


def taken_apart(sentences: Sequence[TaggedSentence], names: Sequence[list[Name]]) -> None:
    """Part the names that only meet, as in "Swedish al Noor": each is more often alone."""
    counts = Counter(name.key for own in names for name in own)
    for sentence, own in zip(sentences, names, strict=True):
        for name in [name for name in own if name.key[1:] and name.type is None]:
            words, key = sentence.words[name.start : name.end], name.key
            if len(words) != len(key) or key[-1] in name_words.TITLES or name.hint or name_words.type_of_noun(words[-1].key):
                continue
            if key[0] in gazetteer.plain_given_names() or " ".join(key) in gazetteer.places().all:
                continue
            for cut in range(1, len(key)):
                if counts[key[cut:]] <= counts[key] or words[cut].text.startswith("-"):
                    continue
                is_modifier = words[0].shape == "A" and (
                    "." not in words[0].bare or counts[key[:1]] > counts[key]
                )
                is_modifier |= gazetteer.is_nationality(words[0].bare)
                if (is_modifier and cut == 1) or counts[key[:cut]] > counts[key] > 0 < counts[
                    key[cut:]
                ] - 2 * counts[key]:
                    middle, at = name.start + cut, own.index(name)
                    own[at : at + 1] = (
                        _name(sentence, name.start, middle),
                        _name(sentence, middle, name.end),
                    )
                    break


def names_at(
    sentence: TaggedSentence, spans: Iterable[tuple[int, int, str | None]], tagger: Tagger
) -> Iterator[Name]:
    """From the spans of characters that a model has found, each with its type."""
    offsets = sentence.offsets()
    for first, last, type_ in spans:
        start, end = max(bisect_right(offsets, first) - 1, 0), bisect_left(offsets, last)
        end = min(end, len(sentence.words))
        while start < end and (sentence.words[start].shape == "." or sentence.tags[start] == "d"):
            start += 1
        while start < end and sentence.words[end - 1].shape == ".":
            end -= 1
        if start >= end:
            continue
        name = _name(sentence, start, end)
        name.type, name.is_certain = type_, True
        # A model leaves a person's title out.
        before = len(sentence.tags[:start].rstrip("PA"))
        if type_ == PERSON and start and sentence.words[start - 1].key in name_words.TITLES:
            name.title = _title(sentence, min(before, start - 1), start, end)
        yield name


def covering(names: Sequence[Name], name: Name) -> list[Name]:
    """The names of a sentence with one more, unless that is only a part of one of them."""
    overlapping = [other for other in names if other.start < name.end and name.start < other.end]
    if any(other.start < name.start or other.end > name.end for other in overlapping):
        return list(names)
    for other in overlapping:
        if (other.start, other.end) == (name.start, name.end):
            other.is_certain |= name.is_certain
            return list(names)
    kept = [other for other in names if other not in overlapping]
    return sorted([*kept, name], key=lambda name: name.start)


def _quoted_names(sentence: TaggedSentence) -> Iterator[Name]:
    """The title of a work, which may hold any word: "Meet Me in the Park"."""
    for found in _QUOTED.finditer(sentence.tags):
        start, end = found.span(1)
        words = sentence.words[start:end]
        is_nickname = sentence.tag(start - 2) == "P" == sentence.tag(found.end())
        if len(words) > 1 and is_title_case(words) and not is_nickname:
            yield Name(start, end, name_key(words), hint=THING)


def is_title_case(words: Sequence[Word]) -> bool:
    """Whether the first word, the last one and all but function words start with no small letter."""
    if words[0].shape not in "CAI9" or not any(word.shape in "CA" for word in words):
        return False
    lower = [word for word in words if word.shape == "l" and not word.text.startswith("-")]
    return words[-1] not in lower and all(word.tag in "dortcp" for word in lower)


def _widened(sentence: TaggedSentence, start: int, end: int, tagger: Tagger) -> tuple[int, int]:
    """A run of capitalised words, with the small words and signs that belong to its name."""
    words, tags = sentence
    first = words[start]
    # "A" and "I" are initials only with a full stop, and in French "de" starts no name.
    while start < end and (first.bare in ("A", "I") or (first.shape == "l" and first.is_stop_word)):
        start += 1
        first = sentence.word(start)
    for position in range(start + 1, end - 1):
        # No initial, but the end of a sentence: "in World War I. Berg was"
        if words[position].bare == "I." and english.is_ordinary(words[position - 1].folded):
            if words[position - 1].folded not in gazetteer.given_names():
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
        is_regnal = is_numeral(following.folded) and sentence.tag(end + 1) not in "VDbyn"
        return int(following.bare not in ("I", "A") or is_regnal or start == 0)
    if tag == "9":
        return int(_is_number_of(following, last, sentence.tag(end + 1)))
    if tag == "-" and _is_syllable(sentence.word(end + 1), words[start:end]):
        return 2
    joint = _joint(sentence, start, end, tagger)
    run = _NEXT_RUN.match(tags, end + joint) if joint else None
    if not run or words[end + joint].folded in english.CALENDAR or run.end() - start > 14:
        return 0
    return run.end() - end


def _joint(sentence: TaggedSentence, start: int, end: int, tagger: Tagger) -> int:
    """The number of words that join the name to more capitalised words, if any follow."""
    words, tags = sentence
    last, following, after, tag = words[end - 1], words[end], sentence.word(end + 1), tags[end]
    article = after.folded == "the"
    if tag == "&" or (tag == "-" and following.text == following.bare):
        return 1
    if tag == "o":
        return 1 + article if _takes_of(words[start:end], tagger) else 0
    if following.folded in ("for", "on"):
        is_body = name_words.type_of_noun(last.key) == ORGANISATION or last.key in (
            "award",
            "prize",
        )
        purpose = sentence.word(end + 1 + article).folded
        return 1 + article if is_body and english.is_ordinary(purpose) else 0
    if following.folded == "and":
        return int(_is_one_body(sentence, start, end))
    if following.folded == "the" and not is_numeral(last.folded):
        is_person = end - start == 1 and last.folded in gazetteer.given_names()
        return int(is_person and after.tag in "NJ" and english.is_ordinary(after.folded))
    if tag == "'":
        if after.tag == "o":
            return 2
        is_noun = last.key in ("people", "men", "women", "child", "worker") or (
            last.key in name_words.PERSON_NOUNS - name_words.OFFICES and end - start == 1
        )
        is_noun |= (
            last.key in name_words.OFFICES
            and english.is_ordinary(after.folded)
            and after.key not in name_words.TITLES
        )
        return int(is_noun or words[start].folded in ("st", "saint") or last.bare.endswith("in"))
    if tag == ",":
        is_district = (
            after.shape == "A" and "." in after.bare and after.folded not in ("us", "uk", "usa")
        )
        is_district &= last.folded in gazetteer.places().all and sentence.tag(end + 2) not in "NJP"
        if is_district or after.folded in name_words.GENERATIONS | name_words.LEGAL_FORMS:
            return 1
        ordinal = after.shape == "9"
        is_noble = sentence.word(end + 1 + ordinal).key in name_words.NOBLE_TITLES
        is_noble &= ordinal or sentence.tag(end + 2) == "o"
        return 1 + ordinal if is_noble and "," not in tags[start:end] else 0
    nickname = _NICKNAME.match(tags, end)
    return nickname.end() - end if nickname else 0


def _is_known_as_person(word: Word) -> bool:
    return word.folded in gazetteer.given_names() or word.folded in gazetteer.surnames()


def _is_one_body(sentence: TaggedSentence, start: int, end: int) -> bool:
    """For a name that "and" follows: "Food and Drug Administration", but not "Oslo and Acme Bank"."""
    run = _NEXT_RUN.match(sentence.tags, end + 1)
    if not run:
        return False
    before, after = sentence.words[start:end], sentence.words[end + 1 : run.end()]
    is_plain = all(w.tag == "N" and english.is_ordinary(w.folded) for w in (before[-1], after[0]))
    if not is_plain or name_words.type_of_noun(before[-1].key) or _is_known_as_person(before[0]):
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
    if len(words) == 2 and is_numeral(last.folded):
        return True
    if is_given_name:
        return len(words) == 1 and (is_noble or last.folded not in gazetteer.surnames())
    if any(word.key in name_words.TITLES for word in words) and "of" not in name_key(words):
        return False
    is_noun = tagger.lower[last.key] > 0 or english.is_ordinary(last.key)
    return last.shape == "C" and is_noun


def _names_in_run(sentence: TaggedSentence, start: int, end: int, tagger: Tagger) -> list[Name]:
    words = sentence.words
    while end - start > 1 and words[end - 1].folded in ("the", "a"):
        end -= 1
    while start < end and words[end - 1].folded in english.CALENDAR and end - start != 2:
        end -= 1
    if start < end and words[start].folded in english.CALENDAR:
        if end - start == 1 or words[start].folded not in gazetteer.given_names():
            start += 1
    if start < end and _is_pointer(sentence, start, end):
        return []
    if end - start <= 1:
        is_name = start < end and not _NO_NAME.fullmatch(words[start].bare)
        is_name = is_name and not words[start].is_stop_word and words[start].shape in "CA"
        is_name = is_name or (
            start < end and words[start].shape == "A" and words[start].is_stop_word
        )
        return [_name(sentence, start, end)] if is_name else []
    if person := _after_title(words, start, end, tagger):
        name = _name(sentence, person, end)
        name.type = PERSON
        # An adviser "to the President Ann Lee" is no president.
        if sentence.tags[max(start - 3, 0) : start] not in ("Ptd", "Ntd"):
            name.title = _title(sentence, start, person, end)
        return [*_before_title(sentence, start, person), name]
    if cut := _first_of_two(words[start:end], tagger):
        return [_name(sentence, start, start + cut), _name(sentence, start + cut, end)]
    return [_name(sentence, start, end), *_place_within(sentence, start, end)]


def _is_pointer(sentence: TaggedSentence, start: int, end: int) -> bool:
    """To a part of a text or a law: Volume II, Section IV.A, 18 U.S.C. § 1001."""
    first, *rest = sentence.words[start:end]
    if first.key in name_words.DIVISIONS and first.folded not in gazetteer.surnames():
        return all(word.shape in "9Il" or is_numeral(word.folded) for word in rest)
    is_numbered = first.key in name_words.DIVISIONS and bool(rest) and rest[0].shape == "9"
    return is_numbered or sentence.word(end).bare == "§"


def _place_within(sentence: TaggedSentence, start: int, end: int) -> Iterator[Name]:
    """The King of Lorn and the Republic of Lorn are mentions of Lorn, as the Bank of Lorn is not."""
    of = sentence.tags.find("o", start, end)
    if of > start and "," not in sentence.tags[start:of]:
        head, first = sentence.words[of - 1], of + 1 + (sentence.tags[of + 1] == "d")
        is_office = head.key in name_words.TITLES
        if is_office or head.key in _AREAS:
            name = _name(sentence, first, end)
            is_plain = all(map(english.is_ordinary, name.key))
            if not is_plain or " ".join(name.key) in gazetteer.places().all:
                yield name


def _name(sentence: TaggedSentence, start: int, end: int) -> Name:
    words = sentence.words[start:end]
    if '"' in sentence.tags[start:end]:
        marks = [at for at, word in enumerate(words) if word.tag == '"']
        words = words[: marks[0]] + words[marks[-1] + 1 :] or words
    is_certain = end - start > 1 or sentence.tags[start] != "U"
    return Name(start, end, name_key(words), is_certain=is_certain)


def _after_title(words: list[Word], start: int, end: int, tagger: Tagger) -> int | None:
    """Where a person's name starts, if a title occurs before it: "Secretary of State Ann Lee"."""
    commas = [at for at in range(start, end) if words[at].tag == ","]
    end = commas[0] if commas else end
    titles = [at for at in range(start, end - 1) if words[at].key in name_words.TITLES]
    if not titles:
        return None
    title, person, last = words[titles[-1]], titles[-1] + 1, words[end - 1]
    person += words[person].folded in ("elect", "designate")
    has_office = words[min(person, end - 1)].folded in ("of", "for", "on")
    if has_office:
        person = next(
            (
                at
                for at in range(person + 2 + (words[min(person + 1, end - 1)].tag == "d"), end)
                if _starts_person(words[at], at == end - 1, tagger)
            ),
            end,
        )
    if person >= end or words[person].shape == "." or last.shape == "9":
        return None
    is_given_name = words[person].folded in gazetteer.given_names() and end - person > 1
    is_thing = last.key in name_words.TITLES or name_words.type_of_noun(last.key) is not None
    is_thing &= not (is_given_name or last.folded in gazetteer.surnames())
    if not is_given_name and (has_office or title.key not in name_words.STRONG_TITLES):
        is_word = english.is_ordinary(last.folded) and english.is_ordinary(words[person].folded)
        is_thing |= is_word and tagger.upper[last.folded] < 3
    # Martin Luther King Smith has no title.
    is_thing |= titles[-1] > start and words[titles[-1] - 1].folded in gazetteer.plain_given_names()
    return None if is_thing else person


def _starts_person(word: Word, is_last: bool, tagger: Tagger) -> bool:
    if word.shape not in "CI" or word.folded in gazetteer.places().all:
        return False
    if word.folded in gazetteer.given_names() or word.shape == "I":
        return True
    return not english.is_ordinary(word.folded) or (is_last and not tagger.lower[word.folded])


def _title(sentence: TaggedSentence, start: int, person: int, end: int) -> Title:
    words = name_key(sentence.words[start:person])
    if sentence.tag(end) == "o" and sentence.tag(end + 1) in "PAd":
        words += ("of", sentence.word(end + 1 + (sentence.tag(end + 1) == "d")).folded)
    elif sentence.tag(start - 1) == "'":
        words = (sentence.word(start - 2).folded, *words)
    if sentence.word(start - 1).folded in name_words.SUBORDINATE:
        words = (sentence.word(start - 1).folded, *words)
    return title_of(words)


def title_of(words: Key) -> Title:
    """The office is the last title, with the ordinary words before it and "of" some such."""
    last = max(at for at, word in enumerate(words) if english.singular(word) in name_words.TITLES)
    first = last
    while first and _is_part_of_office(words[first - 1]):
        first -= 1
    rest = words[last + 1 :]
    is_own = all(map(_is_part_of_office, rest))
    return Title(words, words[first : len(words) if is_own else last + 1])


def _is_part_of_office(word: str) -> bool:
    is_proper = word in gazetteer.places().all or gazetteer.is_nationality(word.capitalize())
    return english.is_ordinary(word) and word != "us" and not is_proper


def _before_title(sentence: TaggedSentence, start: int, person: int) -> Iterator[Name]:
    """Whose officer it is, and the office if it has a name of its own."""
    words = sentence.words
    first = next(at for at in range(start, person) if words[at].key in name_words.TITLES)
    while first > start and words[first - 1].folded in name_words.SUBORDINATE:
        first -= 1
    is_owner = any(
        word.shape == "A" or not _is_part_of_office(word.folded) for word in words[start:first]
    )
    if is_owner and words[first - 1].shape != ".":
        yield _name(sentence, start, first)
        start = first
    if person - start > 1:
        yield _name(sentence, start, person)


def _first_of_two(words: Sequence[Word], tagger: Tagger) -> int:
    """How many of the words are a name of their own before a person's: "Oslo Rovers Ann Lee"."""
    if len(words) < 3 or any(word.shape in "l.9" and word.tag != "p" for word in words):
        return 0
    if name_words.type_of_noun(words[-1].key) and words[-1].folded not in gazetteer.surnames():
        return 0
    for cut in range(1, len(words) - 1):
        before, word = words[cut - 1], words[cut]
        if word.folded not in gazetteer.plain_given_names() or word.text.startswith("-"):
            continue
        if before.shape == "I" or before.folded in name_words.PARTICLES | name_words.PLACE_PREFIXES:
            continue
        is_other = before.shape == "A" or gazetteer.is_nationality(before.bare)
        if before.folded not in gazetteer.given_names():
            is_other |= (
                english.is_ordinary(before.folded) or before.folded in gazetteer.places().all
            )
            is_other |= cut > 1
        if is_other and before.folded not in ("st", "saint"):
            return cut
    return 0
