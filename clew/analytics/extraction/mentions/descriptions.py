"""What a sentence says of the names in it: their types, offices and regions."""

import re
from collections.abc import Sequence
from itertools import pairwise, zip_longest

from clew.analytics.extraction import english, gazetteer, name_words, variants
from clew.analytics.extraction.mentions.names import Name, Title
from clew.analytics.extraction.mentions.titles import title_of
from clew.analytics.extraction.name_words import ORGANISATION, PERSON, PLACE
from clew.analytics.extraction.tagging import Key, TaggedSentence, Word, spelling

_WORKING = english.word_set("work worked working employee lawyer executive director")
_STAFF = english.word_set("member employee official officer operative executive share subsidiary")
_BEFORE_PLACES = ("in", "near", "throughout", "across")
_DEFINITION = re.compile(r'"?(?:\([^()]*\))?(?:,|(?:,[^,]{1,20},)?by*)d([9xJNPAGD\-c&\']{1,12})')
_OFFICE_AFTER = re.compile(r"(?:,|b?y?D|b)r?d?([xJNP]{0,3}[NP])(od?[PAN]+)?(?![NP'])")
_APPOINTING = english.word_set("is was became becomes elected appointed named served serves ,")
_HELD = name_words.OFFICES | name_words.NOBLE_TITLES


def describe(sentence: TaggedSentence, names: Sequence[Name]) -> None:
    """Set the type, hint, title and region of each name, as far as its sentence shows them."""
    for name, following in zip_longest(names, names[1:]):
        if name.type is None:
            name.type = _type_of_words(sentence.words[name.start : name.end], name.key)
        if name.type in (None, PLACE) and following:
            _note_region(sentence, name, following)
        if name.type is None:
            name.hint = _hint(sentence, name) or name.hint
        if (name.title is None and PERSON in (name.type, name.hint)) or name.type is None:
            name.title = name.title or _title_beside(sentence, name)
            name.hint = PERSON if name.title and not name.hint else name.hint


def _type_of_words(words: Sequence[Word], key: Key) -> str | None:
    if len(key) == 1:
        return None
    if gazetteer.is_place(key):
        return PLACE
    is_noble = any(w.tag == "," for w in words) and not name_words.NOBLE_TITLES.isdisjoint(key)
    if key[-1] in name_words.GENERATIONS or is_noble:
        return PERSON
    if variants.is_one_word(spelling(words)):
        return None
    head = next((a for a, b in pairwise(words) if b.tag in "or"), words[-1])
    is_person = key[0] in gazetteer.plain_given_names() and words[0].shape != "A"
    if type_ := name_words.type_of_noun(head.key):
        return PERSON if is_person and len(key) == 2 and key[1] in gazetteer.surnames() else type_
    if key[0] in name_words.PLACE_PREFIXES and (len(key) == 2 or key[-1] in gazetteer.places().all):
        return PLACE
    is_person |= key[1] in name_words.PARTICLES and len(key) > 2 and not english.is_ordinary(key[0])
    if len(key) == 2 and key[1] in gazetteer.surnames() and not english.is_ordinary(key[1]):
        is_other = english.is_ordinary(key[0]) or gazetteer.is_place(key[:1])
        is_person |= words[0].shape != "A" and (key[0] in gazetteer.given_names() or not is_other)
    has_two_initials = len(key[0]) == 2 and "." in words[0].bare
    is_person |= has_two_initials and len(key) == 2 and not english.is_ordinary(key[1])
    is_person |= words[0].shape == "I" or (len(key) == 3 and words[1].shape == "I")
    has_signs = any(word.shape == "9" or word.tag in "&'" for word in words)
    is_office = head.key in name_words.TITLES and head.folded not in gazetteer.surnames()
    # Victoria Falls, the Ann Lee Memorial Library
    is_described = len(key) > 2 and len(key[-2]) > 1 and english.is_ordinary(key[-2])
    is_described |= gazetteer.is_nationality(words[0].bare) or words[-1].key != key[-1]
    if english.is_ordinary(key[-1]) and (is_described or key[0] in gazetteer.places().all):
        is_person &= key[-1] in gazetteer.surnames()
    return PERSON if is_person and len(key) < 6 and not (has_signs or is_office) else None


def _note_region(sentence: TaggedSentence, name: Name, following: Name) -> None:
    """In "Portland, Maine", but not in a list such as "Oslo, Sweden, Peru and Chad"."""
    if following.start != name.end + 1 or sentence.tag(name.end) != ",":
        return
    region, places = " ".join(following.key), gazetteer.places()
    is_county = following.key[-1] == "county"
    if not (is_county or region in places.regions or region in places.countries):
        return
    own, after = " ".join(name.key), sentence.tags[following.end : following.end + 2]
    is_listed = own in places.countries
    is_listed |= own in places.regions and region not in places.countries
    is_listed |= own in places.capitals and region in places.cities
    if after in ("cP", ",c"):
        is_listed |= sentence.tag(name.start - 1) == "," or region in places.countries
    if not (is_listed or after[:1] in ("'", "N") or gazetteer.is_nationality(own.capitalize())):
        name.type = PLACE
        name.region = "" if own in places.regions or own.startswith(region) else region


def _hint(sentence: TaggedSentence, name: Name) -> str | None:
    tags, start, end = sentence.tags, name.start, name.end
    before, after = sentence.word(start - 1), sentence.word(end)
    if sentence.tag(start - 1) == "N" and not sentence.words[start].text.startswith("-"):
        if name_words.is_person_noun(before.key):
            return PERSON
        if type_ := name_words.type_of_noun(before.key):
            return type_
    is_object, has_article = before.tag in "or", before.folded == "the"
    if after.folded in name_words.SPEECH_VERBS and not (has_article or is_object):
        return PERSON
    if "who" in (after.folded, sentence.word(end + 1).folded) and tags[end] in ",w":
        return PERSON if before.tag not in "ord" else None
    if tags.startswith("(", end) and sentence.word(end + 1).folded == "born":
        return PERSON
    if (noun := defining_noun(sentence, end)) and not is_object:
        return PERSON if name_words.is_person_noun(noun) else name_words.type_of_noun(noun)
    is_employer = before.folded in ("at", "for") and sentence.word(start - 2).key in _WORKING
    has_staff = after.key in _STAFF and after.key != after.folded
    if is_employer or (has_staff and name.key[-1] not in gazetteer.places().all):
        return ORGANISATION
    is_acronym = sentence.words[start].shape == "A" and "." not in sentence.words[start].bare
    if is_acronym and has_article and sentence.tag(end) in "bVD'":
        return ORGANISATION
    is_place = before.folded in _BEFORE_PLACES and sentence.tag(end) not in "NJ'"
    is_place |= before.tag == "o" and sentence.word(start - 2).key in name_words.PLACE_NOUNS
    return PLACE if is_place and name.key[-1].isalpha() else None


def defining_noun(sentence: TaggedSentence, end: int) -> str | None:
    """For a name that ends there, the noun in ", a Swedish banker" or "is a Swedish banker"."""
    found = _DEFINITION.match(sentence.tags, end)
    if not found:
        return None
    # The first of "singer and actor", and nothing after "film directed"
    noun = re.search(r"N(?![NJP\-'])", found[1])
    return sentence.words[found.start(1) + noun.start()].key if noun else None


def _title_beside(sentence: TaggedSentence, name: Name) -> Title | None:
    """As in "Ann Lee, the mayor of Oslo", "Ann Lee was elected mayor" and "mayor Ann Lee"."""
    words, tags = sentence
    if sentence.tag(name.start - 1) == "N" and words[name.start - 1].folded in name_words.OFFICES:
        first = name.start - 1
        while first and tags[first - 1] in "NJxPA'":
            first -= 1
        return title_of(words[first : name.start])
    found = _OFFICE_AFTER.match(tags, name.end)
    if not found or words[found.end(1) - 1].folded not in _HELD:
        return None
    is_one_of_many = sentence.word(found.start(1) - 1).folded in ("a", "an")
    if is_one_of_many or sentence.tag(name.start - 1) in "or":
        return None
    if _APPOINTING.isdisjoint(word.folded for word in words[name.end : found.start(1)]):
        return None
    return title_of(words[found.start(1) : found.end()])
