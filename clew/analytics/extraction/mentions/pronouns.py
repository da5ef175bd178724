"""Whom a document's pronouns stand for. What is unclear stays unresolved."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from clew.analytics.extraction import english, gazetteer, name_words, variants
from clew.analytics.extraction.mentions.clauses import is_subject
from clew.analytics.extraction.mentions.referents import (
    PRONOUN,
    Referent,
    WordMention,
    genders_agree,
)
from clew.analytics.extraction.mentions.subjects import Subject
from clew.analytics.extraction.name_words import ORGANISATION, PERSON, THING
from clew.analytics.extraction.tagging import TaggedSentence

_GENDERS = dict.fromkeys(("he", "him", "his"), gazetteer.MALE)
_GENDERS |= dict.fromkeys(("she", "her"), gazetteer.FEMALE)
_WRITER = english.word_set("i me my i'm i've i'll i'd")
_PRONOUN = re.compile("[hgI]")
_OBJECT = re.compile("[VD]d[xJN9]{0,4}N(?![NP])")
_AFTER_CLAUSE = re.compile('[bVD].*,"?[dNPAJ]*$')
_EMPTY_IT = re.compile(
    r"[bny]+(?:J|D|d?J?N)[^,;:]{0,3}?[z?w]|[bny]+J(?:,y,)?[rt]|[yn]*[VD][Jy]?[z?]"
)


@dataclass
class Context:
    """What the sentences before have spoken of."""

    subject: Subject | None = None
    """Of the document or section."""
    writer: Referent | None = None
    topic: Referent | None = None
    """The grammatical subject of the last sentence."""
    is_continued: bool = False
    """That was a pronoun."""
    people: list[Referent] = field(default_factory=list)
    """Those of the last sentence that had any."""
    has_unnamed: bool = False
    """That sentence also spoke of someone without a name: "a clerk"."""
    has_object: bool = False
    """The last sentence had a thing for its object, which "it" can mean too."""
    age: int = 0
    """How many sentences and paragraph breaks have passed since."""
    paragraph: int | None = None
    is_after_heading: bool = False
    is_on_subject: bool = False
    """The paragraph has spoken of the subject, or is the first about it."""

    def enter(self, paragraph: int, subject: Subject | None, layout: str | None) -> None:
        """Before each sentence."""
        if paragraph != self.paragraph:
            self.age += 2 if layout else 1
            self.is_on_subject = subject is not self.subject or self.is_after_heading
            self.topic = subject.referent if subject and self.is_on_subject else None
        self.paragraph, self.subject = paragraph, subject
        self.is_after_heading = layout == "heading"

    def advance(
        self, sentence: TaggedSentence, references: Sequence[WordMention]
    ) -> Referent | None:
        """After each sentence. Returns the subject if it speaks of that."""
        main = self.subject.referent if self.subject else None
        is_mentioned = any(reference.referent is main for reference in references)
        subjects = [r for r in references if is_subject(sentence, r.start, r.end)]
        self.topic = subjects[0].referent if subjects else None
        self.is_continued = bool(subjects) and subjects[0].by == PRONOUN
        people = [r.referent for r in references if _is_candidate(sentence, r)]
        has_unnamed = _has_unnamed_person(sentence, references, len(sentence.tags))
        # In "Police held a youth, Ann Lee said", she is only the source.
        has_unnamed |= any(_is_closing_source(sentence, subject) for subject in subjects)
        self.has_object = _has_thing_for_object(sentence, references)
        if people or has_unnamed:
            self.people, self.has_unnamed, self.age = list(dict.fromkeys(people)), has_unnamed, 0
        else:
            self.age += 1
        self.is_on_subject |= is_mentioned
        is_on_others = bool(subjects or people) and not is_mentioned
        if self.subject and not self.subject.is_stated and is_on_others:
            return None
        return main if self.is_on_subject else None


def _is_candidate(sentence: TaggedSentence, reference: WordMention) -> bool:
    """Whether "he" or "she" could mean it."""
    referent, type_ = reference.referent, reference.referent.type
    if type_ is None:
        is_place = gazetteer.is_place(referent.key)
        is_modifier = sentence.tag(reference.end) == "N"
        return referent.may_be_person() and not (is_place or is_modifier)
    return type_ == PERSON and not variants.is_vague(referent.key)


def _is_closing_source(sentence: TaggedSentence, subject: WordMention) -> bool:
    is_speech = sentence.word(subject.end).folded in ("said", "says", "told", "added")
    return is_speech and bool(_AFTER_CLAUSE.search(sentence.tags, 0, subject.start))


def _has_thing_for_object(sentence: TaggedSentence, references: Sequence[WordMention]) -> bool:
    nouns = (sentence.words[found.end() - 1] for found in _OBJECT.finditer(sentence.tags))
    if any(noun.key == noun.folded and not name_words.is_person_noun(noun.key) for noun in nouns):
        return True
    things = (r for r in references if r.referent.type in (ORGANISATION, THING))
    return any(sentence.tags[: r.start].rstrip("d").endswith(("V", "D")) for r in things)


def _has_unnamed_person(
    sentence: TaggedSentence, references: Sequence[WordMention], end: int
) -> bool:
    """As in "a clerk" or "his brother", but not "Ann, a clerk" or "was a clerk"."""
    words, tags = sentence
    for found in re.finditer("[dg'9][xJNPA]{0,4}N(?![NPI])|^[xN]N", tags[:end]):
        noun = words[found.end() - 1]
        is_agent = noun.key.endswith(("er", "or")) and is_subject(sentence, *found.span())
        if noun.key == noun.folded and (is_agent or name_words.is_person_noun(noun.key)):
            before = sentence.word(found.start() - 1)
            has_verb = tags.startswith(("D", "V", "b"), found.end())
            is_description = before.tag in "b,c" and found.start() > 1 and not has_verb
            if not (is_description or before.folded in ("as", "became")):
                return True
    keys = (r.referent.key for r in references if r.end <= end and not r.by)
    return any(key[-1] in name_words.TITLES and variants.is_vague(key) for key in keys)


def pronouns(
    sentence: TaggedSentence, references: Sequence[WordMention], context: Context
) -> Iterator[WordMention]:
    """The first pronoun for each one whom the sentence speaks of."""
    words, tags = sentence
    seen = set()
    for found in _PRONOUN.finditer(tags):
        at, word = found.start(), words[found.start()].folded
        is_quoted = tags.count('"', 0, at) % 2 == 1
        group = _GENDERS.get(word) or ("i" if word in _WRITER else word.removesuffix("s"))
        if group in seen or is_quoted or any(r.start <= at < r.end for r in references):
            continue
        seen.add(group)
        if sentence.word(at + 1).folded == "or" or sentence.word(at - 1).folded == "or":
            continue
        if word in _GENDERS:
            referent = _person(sentence, at, references, context)
        elif word in _WRITER:
            referent = context.writer
        elif word in ("it", "its", "they", "their"):
            referent = _thing(sentence, at, references, context)
        else:
            continue
        if referent:
            yield WordMention(at, at + 1, referent, by=PRONOUN)


def _person(
    sentence: TaggedSentence, at: int, references: Sequence[WordMention], context: Context
) -> Referent | None:
    gender = _GENDERS[sentence.words[at].folded]
    is_the_subject = sentence.tags[at] == "h" and is_subject(sentence, at, at + 1)
    people = (reference for reference in references if _is_candidate(sentence, reference))
    named = [r for r in people if genders_agree(r.referent.gender, gender)]
    subjects = [r for r in named if is_subject(sentence, r.start, r.end)]
    before = [r for r in named if r.start < at]
    if subjects and subjects[0].start < at:
        # "Ann said that she" adds no mention, but shows that Ann is a woman.
        if len(before) == 1 and not _has_unnamed_person(sentence, references, at):
            _take_gender(subjects[0].referent, gender)
        return None
    # "Although he was young, Bo" and "In his youth, Bo"
    is_ahead = subjects and (not is_the_subject or sentence.tag(at - 1) in "k?r")
    if is_ahead or _has_unnamed_person(sentence, references, at):
        return None
    referent = _last_spoken_of(gender, context)
    # "Explaining his plan, the President" is no mention of anyone else.
    is_in_opening = sentence.tags[0] in "Gr" and not re.search("[bVD]", sentence.tags[:at])
    if named and is_in_opening and not is_the_subject:
        return None
    is_main = context.subject is not None and referent is context.subject.referent
    # "When Bo left, he" means Bo. "After a year with Bo, he" may not.
    if before and not (is_main and is_the_subject):
        return None
    if referent is None or any(r.referent is referent for r in named):
        return None
    _take_gender(referent, gender)
    return referent


def _last_spoken_of(gender: str, context: Context) -> Referent | None:
    people = [person for person in context.people if genders_agree(person.gender, gender)]
    main = context.subject.referent if context.subject else None
    if main and main.may_be_person() and genders_agree(main.gender, gender):
        is_other_topic = context.topic in people and context.topic is not main
        is_other_topic |= main.type is None and any(person.type == PERSON for person in people)
        # "His client fled. He"
        if context.has_unnamed and context.topic is None and not context.age:
            return None
        if not is_other_topic:
            return main
        if main in people:
            return None
    if context.age > 1:
        return None
    if context.topic in people and context.is_continued:
        return context.topic
    if context.has_unnamed or not people or (context.age and people[1:]):
        return None
    sure = [p for p in people if p.type == PERSON or p.key[1:] or p is context.topic]
    return sure[0] if len(sure) == 1 and (len(people) == 1 or sure[0] is context.topic) else None


def _take_gender(referent: Referent, gender: str) -> None:
    referent.gender = referent.gender or gender
    referent.vote(PERSON, 2)


def _thing(
    sentence: TaggedSentence, at: int, references: Sequence[WordMention], context: Context
) -> Referent | None:
    """Only as the subject, since "it" and "they" can mean nearly anything."""
    words, tags = sentence
    word, main = words[at].folded, context.subject.referent if context.subject else None
    if at and (tags[at - 1] != "," or re.search("[bV]|[NPA]D", tags[:at])):
        return None
    referent = context.topic
    if word in ("it", "its") and context.has_object:
        return None
    if referent is None or (referent is not main and (at or word != "it")):
        return None
    is_person = referent.type == PERSON or (referent.gender and referent.may_be_person())
    if is_person or variants.is_vague(referent.key):
        return None
    if word == "it" and _EMPTY_IT.match(tags, at + 1):
        return None
    if word in ("they", "their") and referent.type != ORGANISATION:
        return None
    if referent is not main and referent.type is None:
        return None
    return None if any(r.referent is referent for r in references) else referent
