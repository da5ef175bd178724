"""When two spellings can be one name. Each name is a key: its folded words."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache

from clew.analytics.extraction import english, gazetteer, name_words
from clew.analytics.extraction.tagging import Key

_NUMERAL = re.compile(r"(?=.)x{0,3}(?:ix|iv|v?i{0,3})")
_INNER_VOWELS = re.compile(r"(?<=.)[aeiouy']+(?=.)")
_DOUBLED = re.compile(r"(.)\1+")
_NICKNAME = re.compile(r' ?["“] ?(\w+) ?["”] ?')
_SHORTEST_TRANSLITERATION = 5
_NO_PART_OF_NAME = name_words.GENERATIONS | {"mr", "mrs", "ms", "miss"}


def is_numeral(word: str) -> bool:
    return _NUMERAL.fullmatch(word) is not None


def is_one_word(spelling: str) -> bool:
    """Lorn-Tours has two parts, but neither is a given name or a surname."""
    return " " not in spelling.replace("- ", "-") and "." not in spelling


def is_rare_surname(word: str) -> bool:
    """Whether it is on no list of names, and no ordinary word."""
    is_listed = word in gazetteer.people()
    return not (is_listed or english.is_ordinary(word))


def joined(key: Key) -> str:
    """Equal for spellings that differ by hyphens, spaces or a legal form such as "Ltd"."""
    return "".join(key[:-1] if has_legal_form(key) else key)


def has_legal_form(key: Key) -> bool:
    return len(key) > 1 and key[-1] in name_words.LEGAL_FORMS


def without_company_words(key: Key) -> Iterator[Key]:
    """Acme Steel Group Ltd is also Acme Steel Group and Acme Steel."""
    while key[1:] and english.singular(key[-1]) in name_words.COMPANY_WORDS:
        key = key[:-1]
        yield key


def personal_part(key: Key) -> Key:
    """Without the "of Tours" or the ", Duke of Lorn"."""
    for at, word in enumerate(key[1:], 1):
        is_noble = word in name_words.NOBLE_TITLES and key[at + 1 : at + 2] == ("of",)
        if is_noble or word in ("of", "the") or word[0].isdigit():
            return key[:at]
    return key


def is_partial(key: Key) -> bool:
    """Whether it is too little to tell a person from others: Berg, van Aken, A. Berg, Odo II."""
    words = [word for word in key if word[1:] and word not in _NO_PART_OF_NAME]
    if len(words) > 1 and is_numeral(words[-1]):
        words.pop()
    return sum(word not in name_words.PARTICLES for word in words) < 2


@lru_cache(1 << 16)
def is_vague(key: Key) -> bool:
    """Whether a name fits many: Swedish, the Committee, the Deputy Minister."""
    if len(key) == 1 and not gazetteer.is_place(key):
        word = english.singular(key[0])
        is_noun = name_words.type_of_noun(word) or word in name_words.PERSON_NOUNS
        is_adjective = english.is_ordinary(word) and english.part_of_speech(word) in "Jx"
        is_adjective &= word not in gazetteer.surnames()
        return bool(is_noun) or is_adjective or gazetteer.is_nationality(key[0].capitalize())
    if key[0] in gazetteer.plain_given_names():
        return False
    if gazetteer.is_nationality(key[-1].removesuffix("s").capitalize()):
        return len(key) == 2 and not gazetteer.is_place(key)
    key = key[:-1] if key[1:] and key[-1] in ("elect", "designate") else key
    head = english.singular(head_of(key))
    # Odo, Count of Lorn
    is_named = personal_part(key) == key[:1] != (head,) and not english.is_ordinary(key[0])
    is_named &= not gazetteer.is_nationality(key[0].capitalize())
    return head in name_words.TITLES and not is_named


def head_of(key: Key) -> str:
    """The word that says what it is: the last one, or the one before "of"."""
    return key[key.index("of", 1) - 1] if "of" in key[1:] else key[-1]


def surname_forms(key: Key) -> Iterator[Key]:
    """The ends of a person's name that can stand for it."""
    own = personal_part(key)
    # Words of a headline that has run into a name: "Replies To Al Noor"
    if any(word[1:] and english.is_function_word(word) for word in own[1:-1]):
        return
    if own != key:
        yield own
    if own[1:] and (is_numeral(own[-1]) or own[-1] in name_words.GENERATIONS):
        yield from (own[start:] for start in range(1, len(own) - 1))
        if own[2:] and is_numeral(own[-1]):
            yield own[-2:-1]
        return
    yield from (own[start:] for start in range(1, len(own)))


def fits_into(short: Key, full: Key) -> bool:
    """Whether it is the full name with fewer middle names, or with initials for some."""
    is_shorter = (len(short), len("".join(short))) < (len(full), len("".join(full)))
    if short[-1] != full[-1] or not is_shorter:
        return False
    remaining = iter(full[1:-1])
    has_middle = all(any(_abbreviates(word, other) for other in remaining) for word in short[1:-1])
    return has_middle and _abbreviates(short[0], full[0])


def _abbreviates(word: str, other: str) -> bool:
    # Odo V is not short for Odo VI.
    return word == other or (word == other[0] and not is_numeral(other))


@lru_cache(1 << 16)
def sound(key: Key) -> Key:
    """Equal for transliterations such as Mohammed and Muhammad, but not for Mario and Maria."""
    return tuple(_sound(word) for word in key if word not in ("al", "el"))


def _sound(word: str) -> str:
    if len(word) < _SHORTEST_TRANSLITERATION:
        return word
    word = _DOUBLED.sub(r"\1", word).replace("q", "k").replace("ph", "f")
    return _INNER_VOWELS.sub("-", word.replace("u", "o").replace("y", "i"))


def are_alike(one: Key, other: Key) -> bool:
    """Whether they are two transliterations of a name, or one has the other's nickname."""
    if sound(one) == sound(other):
        # Hansen and Hanson are two families.
        are_surnames = one[-1] != other[-1] and {one[-1], other[-1]} <= gazetteer.surnames()
        is_alike = not are_surnames and not set(one).isdisjoint(other)
    else:
        is_alike = one[-1] == other[-1] and 2 in (len(one), len(other))
        is_alike = is_alike and (
            one[0] in gazetteer.nicknames_of(other[0]) or other[0] in gazetteer.nicknames_of(one[0])
        )
    if not is_alike:
        return False
    genders = {gazetteer.given_names().get(key[0]) for key in (one, other)}
    return not {gazetteer.MALE, gazetteer.FEMALE} <= genders


def are_two_people(one: Key, other: Key) -> bool:
    """Whether both are full names, and their given names differ."""
    if is_partial(one) or is_partial(other) or one[0] in other or other[0] in one:
        return False
    shorter, longer = sorted((one[0][:3], other[0][:3]), key=len)
    return not (longer.startswith(shorter) or are_alike(one, other))


def may_be_meant(
    names: Mapping[int, Key], people: Mapping[int, Key], most: int
) -> Iterator[tuple[int, int]]:
    """Each full name with the people whom it may stand for, as Bob Lee may for Robert A. Lee.

    A surname that more than `most` of the people have says too little.
    """
    by_surname = defaultdict(list)
    for person, key in people.items():
        by_surname[key[-1:]].append((person, key))
    for name, key in names.items():
        bearers = by_surname.get(key[-1:], [])
        for person, full in bearers if len(bearers) <= most and not is_partial(key) else ():
            is_short_form = len(key) == 2 and (full[0].startswith(key[0]) or are_alike(key, full))
            if is_short_form or ({*key} <= {*full} and key[0] in personal_part(full)):
                yield name, person


def usual_forms(name: str) -> Iterator[str]:
    """How else people write a full name: Ann Beth Lee is also Ann Lee and Ann B. Lee."""
    nickname = _NICKNAME.search(name)
    words = _NICKNAME.sub(" ", name).split()
    if len(words) < 2 or not all(w[0].isupper() and w.strip(".").isalpha() for w in words[1:]):
        return
    first, *middle, last = words
    if is_numeral(last.lower()) or last.lower().strip(".") in name_words.GENERATIONS:
        return
    if nickname:
        yield f"{nickname[1]} {last}"
    if (middle or nickname) and not first.endswith("."):
        yield f"{first} {last}"
        yield " ".join([first, *(f"{word[0]}." for word in middle), last])


def initials(key: Key) -> str:
    return "".join(word[0] for word in key if not english.is_function_word(word))
