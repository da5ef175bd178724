"""What a document or one of its sections is about: what its heading names, or its opening defines."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from clew.analytics.extraction import english, gazetteer, name_words, variants
from clew.analytics.extraction.clauses import is_subject
from clew.analytics.extraction.descriptions import defining_noun
from clew.analytics.extraction.name_words import PERSON, PLACE, THING
from clew.analytics.extraction.names import Name, covering, is_title_case, name_key
from clew.analytics.extraction.referents import Reference, Referent, Referents, is_vague
from clew.analytics.extraction.tagging import (
    Key,
    TaggedSentence,
    Tagger,
    Word,
    Words,
    spelling,
    word_keys,
)

_QUALIFIER = re.compile(r"(.+?) ?\(([^()]+)\)")
_NUMBERING = re.compile(r"(?:\d{1,2}(?:\.\d{1,2})*\.?|[A-Za-z]\.|[IVXivx]{1,4}\.) +(?=\w)")
_LONGEST_PASSAGE = 12
"""In sentences."""
_BY_DEFINITION = 20
"""Votes for a type."""
_LONGEST_TITLE, _LONGEST_TOPIC = 14, 8
_DEFINES = re.compile(r'"?(?:\([^()]*(?:\([^()]*\)[^()]*)*\))?(?:,[^b]{1,40})?,?by*(?:d|D[rt]|N|x)')
_OPENING = re.compile(r'[^(,b]{1,14}?(?="?[(,b])')
_IS = english.word_set("is was are were")


@dataclass
class Heading:
    """A title that may be a name."""

    text: str
    words: list[Word]
    """Without the qualifier."""
    qualifier: str
    is_region: bool

    @property
    def key(self) -> Key:
        return name_key(self.words)


def heading_of(title: str, words: Words) -> Heading | None:
    """ "Brand (play)" and "Leland, North Carolina" name Brand and Leland."""
    numbering = _NUMBERING.match(title)
    title = title[numbering.end() :] if numbering and not title[:2].isupper() else title
    name, qualifier, is_region = title, "", False
    if bracketed := _QUALIFIER.fullmatch(title):
        name, qualifier = (
            bracketed[1],
            " ".join(name_key(words.split(bracketed[2]) or [words["x"]])),
        )
    elif ", " in title:
        first, *regions = title.split(", ")
        last = " ".join(name_key(words.split(regions[-1]) or [words["x"]]))
        if last in gazetteer.places().regions or last in gazetteer.places().countries:
            name, is_region = first, True
            qualifier = " ".join(name_key(words.split(regions[0]) or [words["x"]]))
    split = words.split(name)
    if not 0 < len(split) <= _LONGEST_TITLE or all(word.shape in ".9" for word in split):
        return None
    return Heading(title, split, qualifier, is_region)


def names_with_small_words(titles: Iterable[str], words: Words) -> Iterator[str]:
    """Such as "Mad about Music" and "Lorn crime family", whose ends only a title shows."""
    for title in titles:
        heading = heading_of(title, words)
        own = heading.words[heading.words[0].folded == "the" :] if heading else []
        if 1 < len(own) <= _LONGEST_TOPIC and any(word.shape == "l" for word in own):
            has_name = any(word.shape in "CA" for word in own[1:])
            if has_name or not (own[0].shape == "9" or english.is_ordinary(own[0].folded)):
                yield spelling(own)


def spelled(heading: Heading, sentence: TaggedSentence) -> Iterator[Name]:
    """Where the sentence has the heading's words."""
    own = [word for word in heading.words if word.shape != "."]
    own = own[1:] if own[0].folded == "the" and own[1:] else own
    wanted, words = word_keys(own), sentence.words
    for start in [at for at, word in enumerate(words) if word.key == wanted[0]]:
        ends = [
            at + 1
            for at in range(start, min(start + 2 * len(own), len(words)))
            if words[at].shape != "."
        ]
        end = ends[len(own) - 1] if len(ends) >= len(own) else start
        found = [word for word in words[start:end] if word.shape != "."]
        if word_keys(found) != wanted:
            continue
        has_capitals = all(
            a.shape != "l" for a, b in zip(found, own, strict=True) if b.shape != "l"
        )
        # "Coffee" heads a text about coffee, but "Decade (album)" is no decade.
        is_noun = all(word.shape == "l" for word in own[1:]) and own[0].shape == "C"
        is_noun &= sentence.tags[end - 1] == "N" and not heading.qualifier
        if has_capitals and not (len(own) == 1 and found[0].is_stop_word):
            is_certain = len(own) > 1 and not is_noun
            is_certain |= sentence.tags[start] in "PA" or bool(heading.qualifier)
            yield Name(start, end, heading.key, is_certain=is_certain)
        elif is_noun:
            yield Name(start, end, heading.key, is_certain=False)


def defined_name(sentence: TaggedSentence) -> Name | None:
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
    has_article = definition[0].endswith("d")
    if not (
        has_article
        or "(" in definition[0]
        or name_words.is_person_noun(words[definition.end() - 1].key)
    ):
        return None
    start += words[start].folded == "the" and end - start > 1
    while end - start > 2 and words[start].key in name_words.STRONG_TITLES:
        start += 1
    own = words[start:end]
    if not is_title_case(own) or own[0].tag in "hg" or (len(own) == 1 and tags[start] not in "PAU"):
        return None
    if own[0].tag in "rk?" and tags[end] == ",":
        return None
    return Name(
        start,
        end,
        name_key(own),
        is_certain=tags[start:end] != "U" or _is_one_of_many(sentence, end),
    )


def _is_one_of_many(sentence: TaggedSentence, end: int) -> bool:
    """ "Brand is a play" names one thing, and "Coffee is a drink" a kind."""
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

    def with_subjects(self, number: int, sentence: TaggedSentence, names: list[Name]) -> list[Name]:
        """The names of a sentence, with those that a heading or a definition shows the ends of."""
        own = self._sections[bisect_right(self._starts, number) - 1]
        if own.defined and number == own.opening:
            names = covering(names, own.defined)
        for heading in (self._sections[0].heading, own.heading if own.start else None):
            for name in spelled(heading, sentence) if heading else ():
                is_heading = name.end - name.start == len(sentence.words)
                if not is_heading or self._sections[0].heading is heading:
                    names = _with_parts(covering(names, name), names, heading)
        return names

    def subjects(self, referents: Referents) -> list[Subject | None]:
        """For each sentence, that of its section or else of the document."""
        found = [self._subject(section, referents) for section in self._sections]
        ends = [*self._starts[1:], len(self._sentences)]
        return [
            subject or found[0]
            for subject, start, end in zip(found, self._starts, ends, strict=True)
            for _ in range(start, end)
        ]


    def _implied(self, opening: int, referents: Referents) -> Subject | None:
        """A short text without a title is about whom it opens with, if it comes back to them."""
        if len(self._sentences) > _LONGEST_PASSAGE:
            return None
        sentence = self._sentences[opening]
        for reference in referents.references[opening]:
            referent = reference.referent
            if is_subject(sentence, reference.start, reference.end):
                is_name = sentence.words[reference.start].shape != "l" and not is_vague(referent.key)
                referent.is_subject = is_name and len(set(referent.named_at)) > 1
                return Subject(referent, set(), is_stated=False) if referent.is_subject else None
        return None

    def _is_topic(self, heading: Heading) -> bool:
        """Whether a title that the text never takes up names a subject, as a headline does not."""
        sentence = self._sentences[0]
        is_short = len(heading.words) <= _LONGEST_TOPIC and not re.search("[VDbh]", sentence.tags)
        is_short &= len(self._sentences) <= 2 * _LONGEST_PASSAGE
        return is_short and (is_title_case(heading.words) or bool(re.search("[PA]", sentence.tags)))

    def _subject(self, section: _Section, referents: Referents) -> Subject | None:
        heading, number = section.heading, section.opening
        if number is None:
            return None
        sentence, defined, end = self._sentences[number], None, 0
        for reference in referents.references[number] if section.defined else ():
            if section.defined and reference.start < section.defined.end <= reference.end:
                defined, end = reference.referent, reference.end
        named = _named_by(heading, referents) if heading else None
        if heading and defined and defined is not named and _is_same(heading, defined, named):
            if named and referents.may_merge(named, defined):
                referents.merge(named, defined)
            named = defined
        if named and not (named is defined or _is_spoken_of(named, number, sentence, referents)):
            named = named if heading and not section.start and self._is_topic(heading) else None
        if not section.is_title and named and named.type != PERSON and named is not defined:
            return None
        referent = named or (defined if not section.start or not heading else None)
        if referent is None and not section.start and not heading:
            return self._implied(number, referents)
        if referent is None or (is_vague(referent.key) and not (heading and heading.qualifier)):
            return None
        referent.is_subject = True
        nouns = {english.singular(referent.key[-1])} if len(referent.key) > 1 else set()
        if heading and named and not section.start:
            _take_title(referent, heading)
            nouns.update(heading.qualifier.split()[-1:])
        if referent is defined:
            if noun := defining_noun(sentence, end):
                nouns.add(noun)
                type_ = name_words.type_of_definition(noun)
                # Many nouns for people are on no list.
                is_sure = type_ != THING or name_words.type_of_noun(noun) or not referent.votes
                referent.vote(type_, _BY_DEFINITION if is_sure and not referent.born else 1)
            if referent.type == PLACE and not referent.qualifier:
                _take_region(referent, sentence, referents.references[number])
        referent.vote(PERSON if referent.born else None, 2)
        return Subject(referent, nouns)


def sections_of(
    title: str | None,
    sentences: Sequence[tuple[str, int, str | None, Any]],
    tagger: Tagger,
    words: Words,
) -> Sections:
    sections = [_Section(heading_of(title, words) if title else None, 0, bool(title))]
    for number, (text, _, layout, _) in enumerate(sentences):
        section, tagged = sections[-1], tagger.sentences[number]
        if layout == "heading" or (number == 0 and text == title):
            if section.opening is not None:
                sections.append(_Section(heading_of(text, words), number))
            elif not section.is_title:
                section.heading = heading_of(text, words)
        elif section.opening is None and tagged.words and not layout:
            section.opening = number
            section.defined = defined_name(tagged) if words.is_english else None
    return Sections(sections, tagger)


def _with_parts(names: list[Name], before: list[Name], heading: Heading) -> list[Name]:
    """A title that describes, such as "2018 Lorn election", still mentions Lorn."""
    if is_title_case(heading.words) and heading.words[0].shape != "9":
        return names
    parts = [name for name in before if name.is_certain and all(name is not own for own in names)]
    return sorted([*names, *parts], key=lambda name: (name.start, -name.end))


def _is_spoken_of(
    named: Referent, opening: int, sentence: TaggedSentence, referents: Referents
) -> bool:
    if named.named_at[-1] >= opening or sentence.words[0].folded in (
        "he",
        "she",
        "it",
        "his",
        "her",
    ):
        return True
    return any(referents.with_key(form) for form in variants.surname_forms(named.key))


def _take_region(
    place: Referent, sentence: TaggedSentence, references: Sequence[Reference]
) -> None:
    """From "Leland is a town in North Carolina"."""
    for reference in references:
        region = " ".join(reference.referent.key)
        if (
            gazetteer.places().regions.get(region)
            and not place.title
            and reference.referent is not place
        ):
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
        referent.other_keys.append(referent.key)
        referent.key = heading.key


def _named_by(heading: Heading, referents: Referents) -> Referent | None:
    return referents.with_key(heading.key, heading.qualifier) or referents.with_key(heading.key)


def _is_same(heading: Heading, opening: Referent, named: Referent | None) -> bool:
    """A text on "Ann Lee" may open with "Annabel Mary Lee"."""
    shared = {w for w in heading.key if not english.is_function_word(w)} & set(opening.key)
    if opening.may_be_person():
        return variants.personal_part(heading.key)[-1] in opening.key or 2 * len(shared) >= len(
            heading.key
        )
    return len(shared) == len([w for w in heading.key if not english.is_function_word(w)]) and (
        named is None or len(named.named_at) < 2 or len(opening.key) - len(shared) <= 2
    )
