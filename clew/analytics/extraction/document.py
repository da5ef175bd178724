"""The mentions of one document. They depend on no other, so documents can be read in parallel."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from clew.analytics.extraction import english, phrases, pronouns, subjects
from clew.analytics.extraction.clauses import Clauses, is_subject
from clew.analytics.extraction.descriptions import describe
from clew.analytics.extraction.known import KnownTerm, TermFinder
from clew.analytics.extraction.mail import Correspondent, referent_of
from clew.analytics.extraction.names import (
    Name,
    covering,
    find_names,
    name_key,
    names_at,
    taken_apart,
)
from clew.analytics.extraction.phrases import Phrase
from clew.analytics.extraction.referents import Reference, Referent, Referents, long_forms
from clew.analytics.extraction.tagging import Key, TaggedSentence, Tagger, Words
from clew.analytics.furniture import prose_span

_ALSO_CALLED = re.compile(
    r"\W*(?:who (?:is|was) )?(?:(?:also|better|later|formerly|now|commonly) )?"
    r"(?:known (?:\w+ly )?(?:as|by \w+ (?:\w+ )?name)|a\W?k\W?a|alias|née)\W*(?:the )?"
)


class Sentence(NamedTuple):
    text: str
    paragraph: int = 0
    layout: str | None = None
    """ "heading", "note", "furniture" or "header", if it is no ordinary prose."""
    names: Sequence[tuple[int, int, str | None]] | None = None
    """The start, end and type of each name, if a model has found them."""


class Document(NamedTuple):
    sentences: Sequence[Sentence]
    label: str = ""
    """Tells its entities from their namesakes in other documents."""
    title: str | None = None
    correspondents: Sequence[Correspondent] = ()
    """Those of a message, which its sentence with the layout "header" names."""


class Mention(NamedTuple):
    """`start` and `end` count characters."""

    start: int
    end: int
    referent: Referent
    by: str
    """ "pronoun", "role", "sender" or "recipient". Empty for a name."""
    clauses: int
    denied: int
    """The clauses that speak of it, and those that deny something of it: a bit for each."""


class ReadSentence(NamedTuple):
    tags: str = ""
    mentions: Sequence[Mention] = ()
    phrases: Sequence[Phrase] = ()
    about: Referent | None = None
    """The subject of the document or section, if the sentence speaks of it."""


class ReadDocument(NamedTuple):
    label: str
    sentences: list[ReadSentence]
    also_called: list[tuple[Referent, Referent]]


@dataclass(frozen=True)
class Rules:
    """All that the reading of a document depends on."""

    language: str
    known: Sequence[KnownTerm]
    titles: Sequence[str]
    """Those titles of documents that are names, but that no capitals mark as such."""
    corrected: Sequence[str]
    """Spellings that corrections join, which are mentions even if no rule finds them."""
    apart: frozenset[tuple[Key, Key]]
    """The pairs of names that the user has told apart, in both orders."""


def read_documents(job: tuple[Rules, Sequence[Document]]) -> list[ReadDocument]:
    reader = _Reader(job[0])
    return [reader.read(document) for document in job[1]]


class _Reader:
    def __init__(self, rules: Rules) -> None:
        self._words, self._apart = Words(rules.language), rules.apart
        known = list(enumerate(rules.known))
        self._listed = TermFinder(((i, term) for i, term in known if not term.key), self._words)
        self._background = TermFinder(((i, term) for i, term in known if term.key), self._words)
        titles = (KnownTerm(title, key=title, is_proper=True) for title in rules.titles)
        self._titles = TermFinder(enumerate(titles), self._words)
        self._corrected = TermFinder(enumerate(map(KnownTerm, rules.corrected)), self._words)

    def read(self, document: Document) -> ReadDocument:
        spans = [
            (0, 0) if s.layout in ("furniture", "header") else prose_span(s.text)
            for s in document.sentences
        ]
        texts = [
            s.text[start:end] for s, (start, end) in zip(document.sentences, spans, strict=True)
        ]
        tagger = Tagger([self._words.split(text) for text in texts], self._words.is_english)
        sections = subjects.sections_of(document.title, document.sentences, tagger, self._words)
        runs = [
            self._names(sentence, start, tagged, tagger)
            for sentence, (start, _), tagged in zip(
                document.sentences, spans, tagger.sentences, strict=True
            )
        ]
        if document.sentences[2:] and document.sentences[0].names is None:
            taken_apart(tagger.sentences, runs)
        names, known_phrases = [], []
        for number, (tagged, found) in enumerate(zip(tagger.sentences, runs, strict=True)):
            found = sections.with_subjects(number, tagged, found)
            found, known = self._with_known(tagged, found, tagger)
            if self._words.is_english:
                describe(tagged, found)
            names.append(found)
            known_phrases.append(known)
        referents = Referents(tagger, names, lambda one, other: (one, other) in self._apart)
        people = [(c, referents.add(referent_of(c, self._words))) for c in document.correspondents]
        referents.join_variants()
        own_subjects = sections.subjects(referents)
        referents.resolve_short_forms()
        writer = next((referent for c, referent in people if c.role == "sender"), None)
        about = self._resolve_pronouns(document, tagger, referents, own_subjects, writer)
        sentences = []
        for number, (sentence, tagged) in enumerate(
            zip(document.sentences, tagger.sentences, strict=True)
        ):
            if sentence.layout == "header":
                mentions = [Mention(c.start, c.end, r.current(), c.role, 1, 0) for c, r in people]
                sentences.append(ReadSentence(mentions=mentions))
                continue
            start = spans[number][0]
            read = _located(tagged, referents.references[number], known_phrases[number], start)
            padding = ":" * len(self._words.split(sentence.text[:start])) if start else ""
            sentences.append(ReadSentence(padding + tagged.tags, *read, about[number]))
        also_called = [
            pair
            for sentence, read in zip(document.sentences, sentences, strict=True)
            for pair in _also_called(sentence.text, read.mentions)
        ]
        return ReadDocument(document.label, sentences, also_called)

    def _names(
        self, sentence: Sentence, offset: int, tagged: TaggedSentence, tagger: Tagger
    ) -> list[Name]:
        if sentence.names is None:
            names = find_names(tagged, tagger)
        else:
            spans = [(start - offset, end - offset, type_) for start, end, type_ in sentence.names]
            names = list(names_at(tagged, spans, tagger))
        for start, end, _ in self._titles.matches(tagged.words):
            names = covering(names, Name(start, end, name_key(tagged.words[start:end])))
        if "(" in tagged.tags:
            for start, end in long_forms(tagged):
                is_certain = tagged.tags[end - 1] in "PA"
                name = Name(start, end, name_key(tagged.words[start:end]), is_certain=is_certain)
                names = covering(names, name)
        return names

    def _with_known(
        self, sentence: TaggedSentence, names: list[Name], tagger: Tagger
    ) -> tuple[list[Name], dict[tuple[int, int], list[int]]]:
        """Also returns the phrases that are concepts of other sources."""
        words, tags = sentence
        known_phrases = {}
        for start, end, indices in self._background.matches(words):
            is_name = tags[end - 1] in "PAU" or (tags[start] in "PA" and tags[end - 1] in "9I")
            if is_name:
                new = Name(
                    start, end, name_key(words[start:end]), is_certain=tags[start:end] != "U"
                )
                names = covering(names, new)
                for name in names:
                    name.known = indices if (name.start, name.end) == (start, end) else name.known
            if tags[end - 1] in "NU" and tags[start] in "JNGUPA":
                if not any(name.start < start < name.end for name in names):
                    known_phrases[start, end] = indices
        for start, end, _ in self._corrected.matches(words):
            is_free = not any(name.start < end and start < name.end for name in names)
            is_title = sentence.tag(end) in "PI" or sentence.tag(start - 1) == "P"
            if (is_free and not is_title) or end - start > 1:
                names = covering(names, Name(start, end, name_key(words[start:end])))
        for start, end, indices in self._listed.matches(words):
            terms = self._listed.terms
            if kept := [i for i in indices if not _is_homonym(sentence, start, terms[i], tagger)]:
                names = _with_listed(
                    names, Name(start, end, name_key(words[start:end]), listed=kept[0])
                )
        return names, known_phrases

    def _resolve_pronouns(
        self,
        document: Document,
        tagger: Tagger,
        referents: Referents,
        own_subjects: Sequence[subjects.Subject | None],
        writer: Referent | None,
    ) -> list[Referent | None]:
        """Adds them and the roles to the references, and returns what each sentence is about."""
        about: list[Referent | None] = [None] * len(document.sentences)
        if not self._words.is_english:
            return about
        offices = pronouns.Offices(referents.references)
        contexts = {False: pronouns.Context(writer=writer and writer.current())}
        for number, tagged in enumerate(tagger.sentences):
            sentence, references = document.sentences[number], referents.references[number]
            if not tagged.words:
                continue
            # A footnote interrupts the text, which goes on after it.
            context = contexts.setdefault(sentence.layout == "note", pronouns.Context())
            subject = None if sentence.layout == "note" else own_subjects[number]
            context.enter(sentence.paragraph, subject, sentence.layout)
            offices.resolve(number, tagged, references)
            references += list(pronouns.pronouns(tagged, references, context))
            if subject and not any(r.referent is subject.referent for r in references):
                references += pronouns.nouns_for_subject(tagged, subject)
            references.sort(key=lambda reference: (reference.start, -reference.end))
            about[number] = context.advance(tagged, references)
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
    references: Sequence[Reference],
    known_phrases: dict[tuple[int, int], list[int]],
    offset: int,
) -> tuple[list[Mention], list[Phrase]]:
    """From the positions of words to those of characters, and with the clauses."""
    words, offsets, clauses = sentence.words, sentence.offsets(offset), Clauses(sentence)
    spans = [(reference.start, reference.end) for reference in references]
    subject = next((i for i, span in enumerate(spans) if is_subject(sentence, *span)), None)
    mentions = []
    for reference, understood in zip(references, clauses.understood(spans, subject), strict=True):
        start = offsets[reference.start + 1] - len(words[reference.start].bare)
        clause, denied = clauses.at(reference.start)
        end, referent, by = offsets[reference.end], reference.referent.current(), reference.by
        if not referent.is_unclear:
            mentions.append(Mention(start, end, referent, by, clause | understood, denied))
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


def _also_called(text: str, mentions: Sequence[Mention]) -> Iterator[tuple[Referent, Referent]]:
    for one, other in zip(mentions, mentions[1:], strict=False):
        if 3 < other.start - one.end < 60 and _ALSO_CALLED.fullmatch(text, one.end, other.start):
            yield one.referent, other.referent
