"""What a document or a section is about: what its heading names, or its opening defines."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from clew.analytics.extraction import english, gazetteer, name_words, variants
from clew.analytics.extraction.mentions.clauses import is_subject
from clew.analytics.extraction.mentions.descriptions import defining_noun
from clew.analytics.extraction.mentions.headings import LONGEST_TOPIC, Heading, heading_of, spelled
from clew.analytics.extraction.mentions.names import Name, covering, is_title_case, key_of_name
from clew.analytics.extraction.mentions.referents import Referent, WordMention
from clew.analytics.extraction.mentions.register import Register
from clew.analytics.extraction.name_words import PERSON, PLACE, THING
from clew.analytics.extraction.tagging import Key, TaggedSentence, Tagger, spelling

_LONGEST_PASSAGE = 12
"""In sentences."""
_BY_DEFINITION = 20
"""Votes for a type."""
_DEFINES = re.compile(r'"?(?:\([^()]*(?:\([^()]*\)[^()]*)*\))?(?:,[^b]{1,40})?,?by*(?:d|D[rt]|N|x)')
_OPENING = re.compile(r'[^(,b]{1,14}?(?="?[(,b])')
_PRONOUNS = english.word_set("he she it his her")
_IS = english.word_set("is was are were")


def _defined_name(sentence: TaggedSentence) -> Name | None:
    """The name with which a sentence opens, if it goes on to say what that is."""
    words, tags = sentence
    start = int(tags.startswith('"'))
    opening = _OPENING.match(tags, start)
    if not opening:
        return None
    end = opening.end()
    definition = _DEFINES.match(tags, end)
    if not definition or words[end + definition[0].rindex("b")].folded not in _IS:
        return None
    is_office = name_words.is_person_noun(words[definition.end() - 1].key)
    if not (definition[0].endswith("d") or "(" in definition[0] or is_office):
        return None
    start += words[start].folded == "the" and end - start > 1
    while end - start > 2 and words[start].key in name_words.STRONG_TITLES:
        start += 1
    own = words[start:end]
    is_certain = tags[start:end] not in ("U", "N") or _is_one_of_many(sentence, end)
    is_word = len(own) == 1 and tags[start] not in ("PAUN" if is_certain else "U")
    if not is_title_case(own) or own[0].tag in "hg" or is_word:
        return None
    if own[0].tag in "rk?" and tags[end] == ",":
        return None
    return Name(start, end, key_of_name(own), is_certain=is_certain)


def _is_one_of_many(sentence: TaggedSentence, end: int) -> bool:
    """The sentence "Brand is a play" names one thing, and "Coffee is a drink" a kind."""
    noun = defining_noun(sentence, end)
    return bool(noun and (name_words.type_of_noun(noun) or name_words.is_person_noun(noun)))


@dataclass
class Subject:
    referent: Referent
    nouns: set[str]
    """What else the text may call it: "the film"."""
    is_stated: bool = True
    """By a title or a definition."""


@dataclass
class _Section:
    heading: Heading | None
    start: int
    """The number of its first sentence."""
    is_title: bool = False
    """The heading is the document's title, and not just its first."""
    opening: int | None = None
    """That of its first sentence of prose."""
    defined: Name | None = None


class Sections:
    """The document, and each part of it that has a heading."""

    def __init__(self, sections: list[_Section], tagger: Tagger) -> None:
        self._sections, self._sentences = sections, tagger.sentences
        self._starts = [section.start for section in sections]
        self._is_english = tagger.words.is_english

    def with_subjects(self, number: int, sentence: TaggedSentence, names: list[Name]) -> list[Name]:
        """The names of a sentence, with those that a heading or a definition shows the ends of."""
        own = self._sections[bisect_right(self._starts, number) - 1]
        if own.defined and number == own.opening:
            names = covering(names, own.defined)
        for heading in filter(None, (self._title, own.heading if own.start else None)):
            for name in spelled(heading, sentence):
                is_heading = name.end - name.start == len(sentence.words)
                if not is_heading or heading is self._title:
                    names = _with_parts(covering(names, name), names, heading)
        return names

    @cached_property
    def _title(self) -> Heading | None:
        """A headline such as "Fire in the warehouse" is no name, unless the text takes it up."""
        heading, opening = self._sections[0].heading, self._sections[0].opening
        if heading is None or opening is None or not (self._is_english and _is_headline(heading)):
            return heading
        is_taken_up = any(any(spelled(heading, own)) for own in self._sentences[opening:])
        return heading if is_taken_up else None

    def subjects(self, register: Register) -> list[Subject | None]:
        """For each sentence, that of its section or else of the document."""
        found = [self._subject(section, register) for section in self._sections]
        ends = [*self._starts[1:], len(self._sentences)]
        return [
            subject or found[0]
            for subject, start, end in zip(found, self._starts, ends, strict=True)
            for _ in range(start, end)
        ]

    def _implied(self, opening: int, register: Register) -> Subject | None:
        """A short text without a title is about whom it opens with, if it comes back to them."""
        if len(self._sentences) > _LONGEST_PASSAGE:
            return None
        sentence = self._sentences[opening]
        for reference in register.references[opening]:
            referent = reference.referent
            if is_subject(sentence, reference.start, reference.end):
                is_name = sentence.words[reference.start].shape != "l"
                is_name &= not variants.is_vague(referent.key)
                referent.is_subject = is_name and len(set(referent.named_at)) > 1
                return Subject(referent, set(), is_stated=False) if referent.is_subject else None
        return None

    def _is_topic(self, heading: Heading) -> bool:
        """Whether a title that the text never takes up names a subject, as a headline does not."""
        sentence = self._sentences[0]
        is_short = len(heading.words) <= LONGEST_TOPIC and not re.search("[VDbh]", sentence.tags)
        is_short &= len(self._sentences) <= 2 * _LONGEST_PASSAGE
        is_name = is_title_case(heading.words) or bool(re.search("[PA]", sentence.tags))
        return is_short and is_name and not _is_description(heading.key)

    def _subject(self, section: _Section, register: Register) -> Subject | None:
        heading, number = section.heading, section.opening
        if number is None:
            return None
        defined, end = _defined_in(section, register.references[number])
        named = heading and self._named(section, heading, number, register)
        if named and not section.is_title and named.type != PERSON and named is not defined:
            return None
        referent = named or (defined if not section.start or not heading else None)
        if referent is None:
            return None if section.start or heading else self._implied(number, register)
        if variants.is_vague(referent.key) and not (heading and heading.qualifier):
            return None
        referent.is_subject = True
        nouns = {english.singular(referent.key[-1])} if len(referent.key) > 1 else set()
        if heading and named and not section.start and not _is_part(referent, heading):
            _take_title(referent, heading)
            nouns.update(heading.qualifier.split()[-1:])
        if referent is defined:
            sentence = self._sentences[number]
            if noun := defining_noun(sentence, end):
                nouns.add(noun)
                _take_type(referent, noun)
            if referent.type == PLACE and not (referent.qualifier or referent.title):
                _take_region(referent, sentence, register.references[number])
        referent.vote(PERSON if referent.born else None, 2)
        return Subject(referent, nouns)

    def _named(
        self, section: _Section, heading: Heading, opening: int, register: Register
    ) -> Referent | None:
        """The one that the heading names, if the text is about that."""
        sentence, references = self._sentences[opening], register.references[opening]
        named, (defined, end) = _named_by(heading, register), _defined_in(section, references)
        if named and (person := _person_in(heading, named, opening, register)):
            return person
        is_alias = _is_alias(named, end, sentence, references)
        if defined and (is_alias or _is_same(heading, defined, named)):
            if named and register.may_merge(named, defined):
                register.merge(named, defined)
            return defined
        is_topic = not section.start and self._is_topic(heading)
        return (
            named
            if named and (is_topic or _is_spoken_of(named, opening, sentence, register))
            else None
        )


def _defined_in(
    section: _Section, references: Sequence[WordMention]
) -> tuple[Referent | None, int]:
    """What its opening defines, and where that name ends."""
    end = section.defined.end if section.defined else 0
    found = [r for r in references if r.start < end <= r.end]
    return (found[-1].referent, found[-1].end) if found else (None, 0)


def sections_of(
    title: str | None, sentences: Sequence[tuple[str, str | None]], tagger: Tagger
) -> Sections:
    """`sentences` has the text and the layout of each."""
    words = tagger.words
    sections = [_Section(heading_of(title, words) if title else None, 0, bool(title))]
    for number, (text, layout) in enumerate(sentences):
        section, tagged = sections[-1], tagger.sentences[number]
        if layout == "heading" or (number == 0 and text == title):
            if section.opening is not None:
                sections.append(_Section(heading_of(text, words), number))
            elif not section.is_title:
                section.heading = heading_of(text, words)
        elif section.opening is None and tagged.words and not layout:
            section.opening = number
            section.defined = _defined_name(tagged) if words.is_english else None
    return Sections(sections, tagger)


def _with_parts(names: list[Name], before: list[Name], heading: Heading) -> list[Name]:
    """A title that describes, such as "2018 Lorn election", still mentions Lorn."""
    if is_title_case(heading.words) and heading.words[0].shape != "9":
        return names
    parts = [name for name in before if name.is_certain and all(name is not own for own in names)]
    return sorted([*names, *parts], key=lambda name: (name.start, -name.end))


def _is_description(key: Key) -> bool:
    """Many documents are a "Witness Statement", and have nothing else in common."""
    is_plain = all(word.isdigit() or english.is_ordinary(word) for word in key)
    is_person = len(key[0]) == 1 or key[0] in gazetteer.plain_given_names()
    return is_plain and not (is_person or gazetteer.is_place(key))


def _is_headline(heading: Heading) -> bool:
    """It holds no name, and is more than a topic such as "History of science"."""
    first, *rest = heading.words
    is_lower = {word.shape for word in rest} - {"."} == {"l"}
    is_plain = english.is_function_word(first.folded) or _is_description((first.folded,))
    is_topic = not any(english.is_function_word(w.folded) and w.tag != "o" for w in heading.words)
    return is_lower and is_plain and not is_topic


def _person_in(
    heading: Heading, named: Referent, opening: int, register: Register
) -> Referent | None:
    """Whom "Interview with Anna Berg" is about. `named` has the whole heading for a name."""
    if named.named_at[-1] >= opening:
        return None
    ends = (register.with_key(heading.key[start:]) for start in range(len(heading.key)))
    return next((r for r in ends if r and r.may_be_person() and _is_part(r, heading)), None)


def _is_part(person: Referent, heading: Heading) -> bool:
    """Whether the heading ends in a preposition and that name."""
    start = len(heading.key) - len(person.key)
    is_end = start > 1 and len(person.key) > 1 and heading.key[start:] == person.key
    return is_end and english.part_of_speech(heading.key[start - 1]) in "or"


def _is_spoken_of(
    named: Referent, opening: int, sentence: TaggedSentence, register: Register
) -> bool:
    if named.named_at[-1] >= opening:
        return True
    if _is_description(named.key):
        return False
    if sentence.words[0].folded in _PRONOUNS:
        return True
    return any(register.with_key(form) for form in variants.surname_forms(named.key))


def _take_type(referent: Referent, defining: str) -> None:
    type_ = name_words.type_of_definition(defining)
    # Many nouns for people are on no list.
    is_sure = type_ != THING or name_words.type_of_noun(defining) or not referent.votes
    referent.vote(type_, _BY_DEFINITION if is_sure and not referent.born else 1)


def _take_region(
    place: Referent, sentence: TaggedSentence, references: Sequence[WordMention]
) -> None:
    """From "Leland is a town in North Carolina"."""
    for reference in references:
        region = " ".join(reference.referent.key)
        if gazetteer.places().regions.get(region) and reference.referent is not place:
            written = spelling(sentence.words[reference.start : reference.end])
            place.qualifier, place.with_region = region, f"{next(iter(place.spellings))}, {written}"
            return


def _take_title(referent: Referent, heading: Heading) -> None:
    referent.title = heading.text
    referent.qualifier = heading.qualifier or referent.qualifier
    referent.vote(PLACE if heading.is_region else None, 3)
    text = spelling(heading.words)
    referent.spellings[text] = referent.spellings.get(text, 0) + 1
    if referent.key != heading.key:
        referent.other_keys += (referent.key,)
        referent.key = heading.key


def _named_by(heading: Heading, register: Register) -> Referent | None:
    return register.with_key(heading.key, heading.qualifier) or register.with_key(heading.key)


def _is_alias(
    named: Referent | None, start: int, sentence: TaggedSentence, references: Sequence[WordMention]
) -> bool:
    """As in "Ann Lee, better known as Lark, is a singer". `start` is where "Ann Lee" ends."""
    verb = sentence.tags.find("b", start)
    own = next((r for r in references if r.referent is named and start < r.start < verb), None)
    return own is not None and any(w.folded == "known" for w in sentence.words[start : own.start])


def _is_same(heading: Heading, opening: Referent, named: Referent | None) -> bool:
    """A text on "Ann Lee" may open with "Annabel Mary Lee"."""
    wanted = {word for word in heading.key if not english.is_function_word(word)}
    shared = wanted.intersection(opening.key)
    if opening.may_be_person():
        has_surname = variants.personal_part(heading.key)[-1] in opening.key
        return has_surname or 2 * len(shared) >= len(heading.key)
    is_named_apart = named is not None and len(named.named_at) > 1
    return shared == wanted and (not is_named_apart or len(opening.key) - len(shared) <= 2)
