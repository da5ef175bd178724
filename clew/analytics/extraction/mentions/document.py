"""The mentions of one document. They depend on no other, so documents can be read in parallel."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from clew.analytics.extraction import english, phrases
from clew.analytics.extraction.known import Known, KnownTerm, TermFinder
from clew.analytics.extraction.mentions.acronyms import long_forms
from clew.analytics.extraction.mentions.clauses import Clauses, is_subject
from clew.analytics.extraction.mentions.descriptions import describe
from clew.analytics.extraction.mentions.finding import (
    find_names,
    names_at,
    take_apart,
    take_couples_apart,
)
from clew.analytics.extraction.mentions.mail import Correspondent, referent_of
from clew.analytics.extraction.mentions.names import Name, covering, key_of_name
from clew.analytics.extraction.mentions.pronouns import Context, pronouns
from clew.analytics.extraction.mentions.referents import Referent, WordMention
from clew.analytics.extraction.mentions.register import Register
from clew.analytics.extraction.mentions.roles import Offices, nouns_for_subject
from clew.analytics.extraction.mentions.short_forms import resolve_short_forms
from clew.analytics.extraction.mentions.subjects import Sections, Subject, sections_of
from clew.analytics.extraction.phrases import Phrase
from clew.analytics.extraction.tagging import Key, TaggedSentence, Tagger, Word, Words
from clew.analytics.furniture import prose_span

_ALSO_CALLED = re.compile(
    r"\W{0,2}[,(] ?(?:who (?:is|was) )?(?:(?:also|better|later|formerly|now|commonly) )?"
    r"(?:known (?:\w+ly )?(?:as|by \w+ (?:\w+ )?name)|a\W?k\W?a|alias|née)\W*(?:the )?"
)

_MOST_WORDS = 400_000
"""No more of them are remembered from one document to the next."""

_KnownPhrases = dict[tuple[int, int], tuple[int, ...]]
"""The concepts of other sources that each span of common nouns spells."""


class InputSentence(NamedTuple):
    text: str
    paragraph: int = 0
    layout: str | None = None
    """One of "heading", "note", "furniture", "quoted" and "header", if it is no ordinary prose."""
    names: Sequence[tuple[int, int, str | None]] | None = None
    """The start, end and type of each name, if a model has found them."""


class InputDocument(NamedTuple):
    sentences: Sequence[InputSentence]
    label: str = ""
    """Tells its entities from their namesakes in other documents."""
    title: str | None = None
    correspondents: Sequence[Correspondent] = ()
    """Those of a message, which its sentence with the layout "header" names."""
    language: str = "en"


class Mention(NamedTuple):
    """`start` and `end` count characters."""

    start: int
    end: int
    referent: int
    """Its number in the document."""
    by: str
    """One of "pronoun", "role", "sender" and "recipient". Empty for a name."""
    clauses: int
    denied: int
    """The clauses that speak of it, and those that deny something of it: a bit for each."""


class ReadSentence(NamedTuple):
    tags: str = ""
    mentions: Sequence[Mention] = ()
    phrases: Sequence[Phrase] = ()
    about: int | None = None
    """The subject of the document or section, if the sentence speaks of it."""


class ReadDocument(NamedTuple):
    referents: list[Referent]
    """In the order of their first mentions."""
    sentences: list[ReadSentence]
    also_called: list[tuple[int, int]]
    """The pairs of which a sentence gives one as a name of the other."""
    words: list[list[Word]]
    """Those of each sentence's prose."""


@dataclass(frozen=True)
class Rules:
    """All that the reading of a document depends on."""

    known: Known
    titles: Sequence[str]
    """Those titles of documents that are names, but that no capitals mark as such."""
    corrected: Sequence[str]
    """Spellings that corrections join, which are mentions even if no rule finds them."""
    apart: frozenset[tuple[Key, Key]]
    """The pairs of names that the user has told apart, in both orders."""


class MentionReader:
    def __init__(self, rules: Rules, language: str) -> None:
        self.words, self.known, self._apart = Words(language), rules.known, rules.apart
        known = rules.known.items()
        self._listed = TermFinder(((i, term) for i, term in known if not term.key), self.words)
        self._background = TermFinder(((i, term) for i, term in known if term.key), self.words)
        titles = (KnownTerm(title, key=title, is_proper=True) for title in rules.titles)
        self._titles = TermFinder(enumerate(titles), self.words)
        self._corrected = TermFinder(enumerate(map(KnownTerm, rules.corrected)), self.words)

    def read(self, document: InputDocument) -> ReadDocument:
        words, sentences = self.words, document.sentences
        if len(words) > _MOST_WORDS:
            words.clear()
        starts, split = [], []
        for text, _, layout, _ in sentences:
            start, end = (0, 0) if layout in ("furniture", "header") else prose_span(text)
            starts.append(start)
            split.append(words.split(text[start:end]))
        tagger = Tagger(split, words)
        sections = sections_of(document.title, [(s.text, s.layout) for s in sentences], tagger)
        names, known_phrases = self._names(sentences, starts, tagger, sections)
        register = Register(tagger.sentences, names, self._apart)
        people = {
            c: register.add_correspondent(referent_of(c, words)) for c in document.correspondents
        }
        register.join_variants()
        subjects = sections.subjects(register)
        resolve_short_forms(register, {referent.current() for referent in people.values()})
        about: list[Referent | None] = [None] * len(sentences)
        if words.is_english:
            writer = next((r.current() for c, r in people.items() if c.role == "sender"), None)
            about = _add_pronouns_and_roles(sentences, register, subjects, writer)
        numbers: dict[Referent, int] = {}
        read, also_called = [], list[tuple[int, int]]()
        for i, (text, _, layout, _) in enumerate(sentences):
            tagged, start = tagger.sentences[i], starts[i]
            references = register.references[i]
            mentions, found = _located(tagged, references, known_phrases[i], start, numbers)
            also_called += _also_called(text, mentions)
            if layout == "header":
                own = (numbers.setdefault(r.current(), len(numbers)) for r in people.values())
                mentions = [
                    Mention(c.start, c.end, number, c.role, 1, 0)
                    for c, number in zip(people, own, strict=True)
                ]
            padding = ":" * len(words.split(text[:start])) if start else ""
            read.append((padding + tagged.tags, mentions, found))
        subjects_of = (numbers.get(subject) if subject else None for subject in about)
        located = [ReadSentence(*rest, s) for rest, s in zip(read, subjects_of, strict=True)]
        return ReadDocument(list(numbers), located, also_called, split)

    def _names(
        self,
        sentences: Sequence[InputSentence],
        starts: Sequence[int],
        tagger: Tagger,
        sections: Sections,
    ) -> tuple[list[list[Name]], list[_KnownPhrases]]:
        """Both go by sentence. `starts` says where in its text each tagged sentence starts."""
        each = zip(sentences, starts, tagger.sentences, strict=True)
        names = [self._plain_names(*sentence, tagger) for sentence in each]
        if sentences[2:] and sentences[0].names is None:
            take_apart(tagger.sentences, names)
        take_couples_apart(tagger.sentences, names)
        known_phrases = []
        for i, tagged in enumerate(tagger.sentences):
            names[i], known = self._with_known(
                tagged, sections.with_subjects(i, tagged, names[i]), tagger
            )
            known_phrases.append(known)
            if self.words.is_english:
                describe(tagged, names[i])
        return names, known_phrases

    def _plain_names(
        self, sentence: InputSentence, offset: int, tagged: TaggedSentence, tagger: Tagger
    ) -> list[Name]:
        if sentence.names is None:
            names = find_names(tagged, tagger)
        else:
            spans = [(start - offset, end - offset, type_) for start, end, type_ in sentence.names]
            names = list(names_at(tagged, spans))
        for start, end, _ in self._titles.matches(tagged.words):
            names = covering(names, Name(start, end, key_of_name(tagged.words[start:end])))
        if "(" in tagged.tags:
            for start, end in long_forms(tagged):
                is_certain = tagged.tags[end - 1] in "PA"
                name = Name(start, end, key_of_name(tagged.words[start:end]), is_certain=is_certain)
                names = covering(names, name)
        return names

    def _with_known(
        self, sentence: TaggedSentence, names: list[Name], tagger: Tagger
    ) -> tuple[list[Name], _KnownPhrases]:
        words, tags = sentence
        known_phrases = {}
        for start, end, indices in self._background.matches(words):
            is_name = tags[end - 1] in "PAU" or (tags[start] in "PA" and tags[end - 1] in "9I")
            if is_name:
                key, is_certain = key_of_name(words[start:end]), tags[start:end] != "U"
                names = covering(names, Name(start, end, key, is_certain=is_certain))
                for name in names:
                    name.known = indices if (name.start, name.end) == (start, end) else name.known
            is_phrase = tags[end - 1] in "NU" and tags[start] in "JNGUPA"
            if is_phrase and not any(name.start < start < name.end for name in names):
                known_phrases[start, end] = indices
        for start, end, _ in self._corrected.matches(words):
            is_free = not any(name.start < end and start < name.end for name in names)
            is_title = sentence.tag(end) in "PI" or sentence.tag(start - 1) == "P"
            if (is_free and not is_title) or end - start > 1:
                names = covering(names, Name(start, end, key_of_name(words[start:end])))
        for start, end, indices in self._listed.matches(words):
            terms = self._listed.terms
            if kept := [i for i in indices if not _is_homonym(sentence, start, terms[i], tagger)]:
                listed = Name(start, end, key_of_name(words[start:end]), listed=kept[0])
                names = _with_listed(names, listed)
        return names, known_phrases


def _add_pronouns_and_roles(
    sentences: Sequence[InputSentence],
    register: Register,
    subjects: Sequence[Subject | None],
    writer: Referent | None,
) -> list[Referent | None]:
    """Returns what each sentence is about."""
    about: list[Referent | None] = [None] * len(sentences)
    offices = Offices(register.references)
    # A footnote or a quotation interrupts the text, and its "I" is not the writer.
    in_text = Context(writer=writer)
    apart: dict[str | None, Context] = {"note": Context(), "quoted": Context()}
    for i, (_, paragraph, layout, _) in enumerate(sentences):
        tagged, references = register.sentences[i], register.references[i]
        if not tagged.words:
            continue
        context, subject = (apart[layout], None) if layout in apart else (in_text, subjects[i])
        context.enter(paragraph, subject, layout)
        offices.resolve(i, tagged, references)
        references += list(pronouns(tagged, references, context))
        if subject and not any(r.referent is subject.referent for r in references):
            references += nouns_for_subject(tagged, subject)
        references.sort(key=lambda reference: (reference.start, -reference.end))
        about[i] = context.advance(tagged, references)
    return about


def _is_homonym(sentence: TaggedSentence, start: int, term: KnownTerm, tagger: Tagger) -> bool:
    """A listed "Rice" is not "rice" in a text that has both."""
    word = sentence.words[start]
    is_also_name = tagger.upper[word.folded] > 0 and term.name[0].isupper()
    return word.shape == "l" and is_also_name and word.key == english.singular(term.name.lower())


def _with_listed(names: list[Name], listed: Name) -> list[Name]:
    """Only the user's terms may be part of a name, as Washington is of George Washington."""
    for name in names:
        if (name.start, name.end) == (listed.start, listed.end):
            name.listed, name.is_certain = listed.listed, True
            return names
    kept = [name for name in names if name.start < listed.start or name.end > listed.end]
    return sorted([*kept, listed], key=lambda name: (name.start, -name.end))


def _located(
    sentence: TaggedSentence,
    references: Sequence[WordMention],
    known_phrases: _KnownPhrases,
    offset: int,
    numbers: dict[Referent, int],
) -> tuple[list[Mention], list[Phrase]]:
    """From the positions of words to those of characters. It numbers the referents it meets."""
    words, offsets, clauses = sentence.words, sentence.offsets(offset), Clauses(sentence)
    spans = [(reference.start, reference.end) for reference in references]
    subject = next((i for i, span in enumerate(spans) if is_subject(sentence, *span)), None)
    mentions = []
    for reference, understood in zip(references, clauses.understood(spans, subject), strict=True):
        start = offsets[reference.start + 1] - len(words[reference.start].bare)
        clause, denied = clauses.at(reference.start)
        end, referent, by = offsets[reference.end], reference.referent.current(), reference.by
        if not referent.is_unclear:
            number = numbers.setdefault(referent, len(numbers))
            mentions.append(Mention(start, end, number, by, clause | understood, denied))
    uses = {(start, end): use for start, end, use in phrases.noun_phrases(sentence)}
    for start, end in known_phrases.keys() - uses.keys():
        uses[start, end] = phrases.use_of_end(sentence, start, end) | phrases.COMPLETE
    keys = [word.key for word in words]
    found: list[Phrase] = [
        (
            offsets[start + 1] - len(words[start].bare),
            offsets[end],
            " ".join(keys[start:end]),
            use,
            *clauses.at(start),
            known_phrases.get((start, end), ()),
        )
        for (start, end), use in uses.items()
    ]
    return mentions, found


def _also_called(text: str, mentions: Sequence[Mention]) -> Iterator[tuple[int, int]]:
    for one, other in pairwise(mentions):
        if 3 < other.start - one.end < 60 and _ALSO_CALLED.fullmatch(text, one.end, other.start):
            yield one.referent, other.referent
