"""The names of a sentence, from its capitals or from what a model has found."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from clew.analytics.extraction import english, gazetteer, name_words, variants
from clew.analytics.extraction.mentions.names import Name, is_title_case, key_of_name, name_at
from clew.analytics.extraction.mentions.runs import find_runs
from clew.analytics.extraction.mentions.titles import (
    names_in_title,
    person_after_title,
    title_before,
)
from clew.analytics.extraction.name_words import PERSON, PLACE, THING
from clew.analytics.extraction.tagging import Key, TaggedSentence, Tagger, Word

_QUOTED = re.compile(r'"([^"]{1,14}?)[,:]?"')
_NO_NAME = re.compile(r"[IVX]+|(?:St|Mrs?|Ms|Dr|Jr|Sr|Inc|Ltd|Co|No)\.?|Al|El|[AP]\.?M\.?")
_BEFORE_MONTHS = english.word_set("in since until early late last next mid")
_PREFIXES = name_words.PARTICLES | name_words.PLACE_PREFIXES
_LOCAL_BODIES = english.word_set("airport college harbor harbour hospital school university")
"""They lie in the place that they are named after, as a newspaper or a firm need not."""
_LOCAL_WORDS = _LOCAL_BODIES | english.word_set("city general high international state")
_REALMS = name_words.NOBLE_TITLES | english.word_set(
    "city county district kingdom province region republic state town"
)
"""After one of these and "of" comes a place."""


def find_names(sentence: TaggedSentence, tagger: Tagger) -> list[Name]:
    """In their order, and without the titles before them."""
    names = list(_quoted_names(sentence)) if '"' in sentence.tags else []
    quoted = list(names)
    if "@" in sentence.tags:
        addresses = (at for at, tag in enumerate(sentence.tags) if tag == "@")
        names += [Name(at, at + 1, (sentence.words[at].bare.lower(),)) for at in addresses]
    for start, end in find_runs(sentence, tagger):
        if not any(q.start < end and start < q.end for q in quoted):
            names += _names_in_run(sentence, start, end, tagger)
    return sorted(names, key=lambda name: (name.start, -name.end))


def take_apart(sentences: Sequence[TaggedSentence], names: Sequence[list[Name]]) -> None:
    """Part the names of a document that only meet, as in "Swedish al Noor"."""
    counts = Counter(name.key for own in names for name in own)
    for sentence, own in zip(sentences, names, strict=True):
        for name in [name for name in own if name.key[1:] and not (name.type or name.hint)]:
            if cut := _first_by_counts(sentence.words[name.start : name.end], name.key, counts):
                middle, at = name.start + cut, own.index(name)
                parts = name_at(sentence, name.start, middle), name_at(sentence, middle, name.end)
                own[at : at + 1] = parts


def take_couples_apart(sentences: Sequence[TaggedSentence], names: Sequence[list[Name]]) -> None:
    """Where a document has Mr and Mrs Berg and no fuller name, each keeps the title."""
    genders = defaultdict(set)
    for name in chain(*names):
        if name.title and name.title.gender and len(name.key) == 1:
            genders[name.key[0]].add(name.title.gender)
    couples = {surname for surname, own in genders.items() if len(own) > 1}
    couples -= {name.key[-1] for name in chain(*names) if name.key[1:]}
    for sentence, own in zip(sentences, names, strict=True) if couples else ():
        for name in own:
            if name.key[-1] in couples and name.title and name.title.gender:
                name.start -= 1
                name.key = key_of_name(sentence.words[name.start : name.end])


def _first_by_counts(words: Sequence[Word], key: Key, counts: Counter[Key]) -> int:
    """How many of the words are a name of their own, since both parts are more often alone."""
    if len(words) != len(key) or key[0] in gazetteer.plain_given_names() or gazetteer.is_place(key):
        return 0
    if key[-1] in name_words.TITLES or name_words.type_of_noun(words[-1].key):
        return 0
    first, together = words[0], counts[key]
    is_modifier = first.shape == "A" and ("." not in first.bare or counts[key[:1]] > together)
    is_modifier |= gazetteer.is_nationality(first.bare)
    # DCI Berg
    if first.shape == "A" and "." not in first.bare and counts[key[:1]] and counts[key[1:]]:
        return 0 if words[1].text.startswith("-") else 1
    for cut in range(1, len(key)):
        before, after = counts[key[:cut]], counts[key[cut:]]
        is_apart = (is_modifier and cut == 1) or (before > together and after > 2 * together)
        if is_apart and after > together and not words[cut].text.startswith("-"):
            return cut
    return 0


def names_at(
    sentence: TaggedSentence, spans: Iterable[tuple[int, int, str | None]]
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
        name = name_at(sentence, start, end)
        name.type, name.is_certain = type_, True
        # A model leaves a person's title out.
        before = len(sentence.tags[:start].rstrip("PA"))
        if type_ == PERSON and start and sentence.words[start - 1].key in name_words.TITLES:
            name.title = title_before(sentence, min(before, start - 1), start, end)
        yield name


def _quoted_names(sentence: TaggedSentence) -> Iterator[Name]:
    """The title of a work, which may hold any word: "Meet Me in the Park"."""
    for found in _QUOTED.finditer(sentence.tags):
        start, end = found.span(1)
        words = sentence.words[start:end]
        is_nickname = sentence.tag(start - 2) == "P" == sentence.tag(found.end())
        if len(words) > 1 and is_title_case(words) and not is_nickname:
            yield Name(start, end, key_of_name(words), hint=THING)


def _names_in_run(sentence: TaggedSentence, start: int, end: int, tagger: Tagger) -> list[Name]:
    words = sentence.words
    while end - start > 1 and words[end - 1].folded in ("the", "a"):
        end -= 1
    while start < end and words[end - 1].folded in english.CALENDAR and end - start != 2:
        end -= 1
    if start < end and words[start].folded in english.CALENDAR:
        # "In May Berg left"
        is_date = sentence.word(start - 1).folded in _BEFORE_MONTHS
        if end - start == 1 or is_date or words[start].folded not in gazetteer.given_names():
            start += 1
    if start >= end or _is_pointer(sentence, start, end):
        return []
    if end - start == 1:
        return [name_at(sentence, start, end)] if _is_name_alone(words[start]) else []
    if person := person_after_title(words, start, end, tagger):
        name = name_at(sentence, person, end)
        name.type = PERSON
        # An adviser "to the President Ann Lee" is no president.
        if sentence.tags[max(start - 3, 0) : start] not in ("Ptd", "Ntd"):
            name.title = title_before(sentence, start, person, end)
        return [*names_in_title(sentence, start, person), name]
    if cut := _first_of_two(words[start:end], tagger):
        return [name_at(sentence, start, start + cut), name_at(sentence, start + cut, end)]
    return [name_at(sentence, start, end), *_place_within(sentence, start, end)]


def _is_name_alone(word: Word) -> bool:
    if word.is_stop_word:
        return word.shape == "A"
    return word.shape in "CA" and not _NO_NAME.fullmatch(word.bare)


def _is_pointer(sentence: TaggedSentence, start: int, end: int) -> bool:
    """To a part of a text or a law: Volume II, Section IV.A, 18 U.S.C. § 1001."""
    first, *rest = sentence.words[start:end]
    if first.key in name_words.DIVISIONS and first.folded not in gazetteer.surnames():
        return all(word.shape in "9Il" or variants.is_numeral(word.folded) for word in rest)
    is_numbered = first.key in name_words.DIVISIONS and bool(rest) and rest[0].shape == "9"
    return is_numbered or sentence.word(end).bare == "§"


def _place_within(sentence: TaggedSentence, start: int, end: int) -> Iterator[Name]:
    """The King of Lorn and Lorn Airport mention Lorn, as the Bank of Lorn does not."""
    words, of = sentence.words, sentence.tags.find("o", start, end)
    if of > start and "," not in sentence.tags[start:of]:
        head, name = words[of - 1], name_at(sentence, of + 1 + (sentence.tags[of + 1] == "d"), end)
        is_listed = gazetteer.is_place(name.key)
        if not is_listed and all(map(english.is_ordinary, name.key)):
            return
        if head.key in _REALMS or (is_listed and head.key in _LOCAL_BODIES):
            name.type = PLACE
        if name.type or head.key in name_words.TITLES:
            yield name
    elif words[end - 1].key in _LOCAL_BODIES:
        while end > start and words[end - 1].key in _LOCAL_WORDS:
            end -= 1
        key = key_of_name(words[start:end])
        has_prefix = len(key) > 1 and key[0] in name_words.PLACE_PREFIXES
        if gazetteer.is_place(key) or (has_prefix and gazetteer.is_place(key[1:])):
            yield name_at(sentence, start, end)


def _first_of_two(words: Sequence[Word], tagger: Tagger) -> int:
    """How many of the words are a name of their own before a person's: "Oslo Rovers Ann Lee"."""
    if any(word.shape in "l.9" and word.tag != "p" for word in words):
        return 0
    # German writes every noun with a capital: "am Montag Anna Berg", "Frau Berg".
    if words[1].folded in gazetteer.people() and tagger.words.is_common_noun(words[0].bare):
        return 1
    if name_words.type_of_noun(words[-1].key) and words[-1].folded not in gazetteer.surnames():
        return 0
    for cut in range(1, len(words) - 1):
        before, word = words[cut - 1], words[cut]
        if word.folded not in gazetteer.plain_given_names() or word.text.startswith("-"):
            continue
        if before.shape == "I" or before.folded in _PREFIXES:
            continue
        is_other = before.shape == "A" or gazetteer.is_nationality(before.bare)
        if before.folded not in gazetteer.given_names():
            is_other |= cut > 1 or english.is_ordinary(before.folded)
            is_other |= before.folded in gazetteer.places().all
            is_agent = (
                before.folded.endswith(("or", "er")) and before.folded not in gazetteer.people()
            )
            is_other |= is_agent and english.everyday_count([before.folded]) > 0
        if is_other and before.folded not in ("st", "saint"):
            return cut
    return 0
