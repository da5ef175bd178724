"""From documents to terms: their names and types, and what each sentence mentions."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import permutations
from typing import NamedTuple

from clew.analytics.extraction import english, gazetteer, name_words, naming, phrases
from clew.analytics.extraction.document import (
    Document,
    ReadDocument,
    ReadSentence,
    Rules,
    read_documents,
)
from clew.analytics.extraction.entities import Entities, Entity, letters
from clew.analytics.extraction.known import KnownTerm
from clew.analytics.extraction.names import name_key
from clew.analytics.extraction.referents import Referent, is_vague
from clew.analytics.extraction.subjects import names_with_small_words
from clew.analytics.extraction.tagging import Key, Words

Background = Callable[[Callable[[str], bool]], list[KnownTerm]]
"""Gives the terms of which a name or an alias passes the test: the texts have its words."""
Job = tuple[Rules, Sequence[Document]]
Mapper = Callable[[Callable[[Job], list[ReadDocument]], list[Job]], Iterable[list[ReadDocument]]]

NAME, PHRASE = "Name", "Phrase"
_VAGUE_NAME = 0.5
_CHARACTERS_A_JOB = 500_000
_QUALIFIED = re.compile(r"(.+?)(?: \((.+)\)|, (.+))")


@dataclass(frozen=True)
class Corrections:
    same: Sequence[Sequence[str]] = ()
    """Groups of names. The first names the term."""
    different: Sequence[Sequence[str]] = ()
    ignore: Sequence[str] = ()


@dataclass(eq=False, slots=True)
class Term:
    name: str = ""
    aliases: list[str] = field(default_factory=list)
    types: list[str] = field(default_factory=list)
    broader: list[str] = field(default_factory=list)
    specificity: float = 1.0
    """How much it says by itself: above 0 and at most 1."""
    is_generic: bool = False
    """Two mentions need not mean the same thing, so it cannot stand inside a chain."""
    short_forms: list[str] = field(default_factory=list)
    """Its other spellings, which mostly mean someone else."""
    local_name: str = ""
    """If others may share its name, one that tells it from them."""
    known_as: list[str] = field(default_factory=list)
    """Keys of the concepts in other sources that it stands for."""
    maybe_same: dict["Term", str] = field(default_factory=dict)
    """Terms that it may be one with, and why."""


class TermMention(NamedTuple):
    """The first mention of a term in a sentence, and the clauses of all of them."""

    start: int
    end: int
    is_within: bool
    """It is only part of a longer term."""
    by: str
    clauses: int
    denied: int
    is_subject: bool
    """The document or section is about it."""


class ExtractedSentence(NamedTuple):
    tags: str
    mentions: dict[Term, TermMention]
    about: Term | None


class Extraction(NamedTuple):
    terms: list[Term]
    """In order of name."""
    sentences: list[ExtractedSentence]
    """Those of all documents, in their order."""


def extract(
    documents: Sequence[Document],
    language: str = "en",
    listed: Sequence[KnownTerm] = (),
    background: Background | None = None,
    corrections: Corrections = Corrections(),
    mapper: Mapper = map,
) -> Extraction:
    words = Words(language)
    known = [*listed, *(background(_occurrence_test(documents, words)) if background else ())]
    different = ([name_key(words.split(name)) for name in g] for g in corrections.different)
    apart = frozenset(pair for keys in different for pair in permutations(keys, 2))
    with_text = (d.title for d in documents if d.title and d.sentences[1:])
    titles = sorted(set(names_with_small_words(with_text, words)))
    corrected = [name for group in corrections.same for name in group]
    rules = Rules(language, known, titles, corrected, apart)
    jobs = [(rules, batch) for batch in _batches(documents)]
    read = [document for batch in mapper(read_documents, jobs) for document in batch]
    return _Assembly(documents, read, words, known, corrections).extraction()


def _occurrence_test(documents: Sequence[Document], words: Words) -> Callable[[str], bool]:
    @cache
    def present() -> set[str]:
        chunks = {chunk for d in documents for s in d.sentences for chunk in s.text.split()}
        return {*words.keys_of(" ".join(chunks))}

    return lambda name: present().issuperset(words.keys_of(name))


def _batches(documents: Sequence[Document]) -> Iterator[list[Document]]:
    batch, size = [], 0
    for document in documents:
        batch.append(document)
        size += sum(len(sentence.text) for sentence in document.sentences)
        if size >= _CHARACTERS_A_JOB:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


class _Assembly:
    """What depends on all documents together."""

    def __init__(
        self,
        documents: Sequence[Document],
        read: Sequence[ReadDocument],
        words: Words,
        known: Sequence[KnownTerm],
        corrections: Corrections,
    ) -> None:
        self._read, self._words, self._known, self._corrections = read, words, known, corrections
        self._texts = [s.text for document in documents for s in document.sentences]
        self._sentences = [sentence for document in read for sentence in document.sentences]
        self._phrases = phrases.Inventory(self._texts, [s.phrases for s in self._sentences])
        self._words_of = cache(self._words_in)
        referents = [_referents_of(document) for document in read]
        self._entities = Entities(referents, [d.label for d in read], self._has_words)

    def extraction(self) -> Extraction:
        same, different = (
            [[self._readings(name) for name in group] for group in groups]
            for groups in (self._corrections.same, self._corrections.different)
        )
        corrected = self._entities.join(same, different, lambda r: self._concepts(r.known))
        chosen_names = dict(zip(corrected, self._corrections.same, strict=True))
        nouns, entities = self._nouns_and_names()
        by_phrase = self._phrase_terms(nouns)
        by_entity = {entity: self._entity_term(entity) for entity in entities}
        labels = [document.label for document in self._read]
        naming.name_entities(by_entity, chosen_names, self._known, labels)
        taken = {term.name: term for term in by_entity.values()}
        for key, term in by_phrase.items():
            term.name = term.name.lower() if term.name in taken else term.name
            by_phrase[key] = taken.setdefault(term.name, term)
        by_entity |= {e: by_phrase[key] for e, key in nouns.items() if key in by_phrase}
        terms = self._without_ignored([*by_entity.values(), *by_phrase.values()])
        by_referent = {
            r: term for e, term in by_entity.items() if term in terms for _, r in e.members
        }
        by_phrase = {key: term for key, term in by_phrase.items() if term in terms}
        names = {referent for entity in entities for _, referent in entity.members}
        sentences = [_extracted(s, by_referent, by_phrase, names) for s in self._sentences]
        used = {term for sentence in sentences for term in sentence.mentions}
        used |= {sentence.about for sentence in sentences if sentence.about}
        for one, other in (pair for document in self._read for pair in document.also_called):
            self._entities.note_doubt(one, [other], "A sentence gives one as a name of the other.")
        for one_entity, other_entity, reason in self._entities.doubts():
            a, b = by_entity.get(one_entity), by_entity.get(other_entity)
            if a in used and b in used and a and b and a is not b and a not in b.maybe_same:
                a.maybe_same[b] = reason
        return Extraction(sorted(used, key=lambda term: term.name), sentences)

    def _readings(self, name: str) -> list[Key]:
        """Its key, and if it has a qualifier, the keys of both parts."""
        qualified = _QUALIFIED.fullmatch(name)
        parts = [name, qualified[1], qualified[2] or qualified[3]] if qualified else [name]
        keys = [name_key(self._words.split(part) or self._words.split("-")) for part in parts]
        return [*keys[:2], (letters(parts[2]),)] if qualified else keys

    def _has_words(self, document: int, qualifier: str) -> bool:
        own = self._words_of(document)
        return qualifier in own or qualifier.rpartition(" ")[2] in own

    def _words_in(self, document: int) -> set[str]:
        sentences = self._read[document].sentences
        names = {" ".join(m.referent.key) for sentence in sentences for m in sentence.mentions}
        return names | {phrase[2] for sentence in sentences for phrase in sentence.phrases}

    def _concepts(self, indices: Iterable[int]) -> list[int]:
        """The known term of each other source that has just one of these."""
        by_source = defaultdict(list)
        for index in indices:
            by_source[str(self._known[index].key).partition(":")[0]].append(index)
        return [found[0] for found in by_source.values() if len(found) == 1]

    def _nouns_and_names(self) -> tuple[dict[Entity, str], list[Entity]]:
        """Some entities are common nouns that had a capital. Each comes with its phrase's key."""
        nouns, names = {}, []
        for entity in self._entities.all():
            certain = sum(
                len(r.named_at) for _, r in entity.members if r.is_certain and not r.is_acronym
            )
            main = next((r for _, r in entity.members if not r.is_acronym), None)
            is_settled = entity.listed is not None or entity.is_corrected
            if main is None or is_settled or all(r.is_certain for _, r in entity.members):
                names.append(entity)
                continue
            key = " ".join(self._words.keys_of(next(iter(main.spellings))))
            lower = self._phrases.count_in_lower_case(key)
            is_word = not certain and not main.votes and english.is_ordinary(main.key[-1])
            if lower > certain or is_word:
                nouns[entity] = key
            else:
                names.append(entity)
        return nouns, names

    def _phrase_terms(self, nouns: dict[Entity, str]) -> dict[str, Term]:
        spellings: dict[str, Counter[str]] = defaultdict(Counter)
        for entity, key in nouns.items():
            if any(r.is_subject or r.is_certain or r.other_keys for _, r in entity.members):
                for _, referent in entity.members:
                    spellings[key].update(referent.spellings)
        wanted = {*spellings, *self._phrases.recurring, *self._phrases.known}
        terms: dict[str, Term] = {}
        by_concept: dict[int, Term] = {}
        for key in sorted(wanted, key=lambda key: (-self._phrases.count(key), key)):
            indices = [
                i
                for i in self._concepts(self._phrases.known.get(key, ()))
                if not self._known[i].is_proper
            ]
            texts = self._phrases.spellings(key) + spellings.get(key, Counter())
            if not indices and key not in spellings and key not in self._phrases.recurring:
                continue
            if same := next((by_concept[i] for i in indices if i in by_concept), None):
                same.aliases = naming.aliases_of(same.name, [*same.aliases, *texts])
                terms[key] = same
                continue
            usage = phrases.Usage(key.split(), self._phrases.uses(key), self._words.is_english)
            name = max(
                texts, key=lambda text: (not text.isupper(), text.islower(), texts[text], text)
            )
            term = terms[key] = Term(name, specificity=usage.specificity())
            term.is_generic = usage.is_generic(bool(indices) or key in spellings)
            matches = [self._known[index] for index in indices]
            term.aliases = naming.aliases_of(name, [*texts, *(match.name for match in matches)])
            _set_types(term, PHRASE, None, matches)
            by_concept.update(dict.fromkeys(indices, term))
        return terms

    def _entity_term(self, entity: Entity) -> Term:
        term, key = Term(), entity.members[0][1].key
        indices = dict.fromkeys(i for _, r in entity.members for i in self._concepts(r.known))
        matches = [] if entity.is_partial else [self._known[index] for index in indices]
        # The concept "rice" is not what the name "Rice" means.
        matches = [match for match in matches if match.is_proper is not False or len(key) > 1]
        is_settled = entity.listed is not None or entity.is_corrected
        is_settled |= bool(entity.title) and not gazetteer.is_nationality(key[-1].capitalize())
        is_lower = all(
            text.islower() and "@" not in text for _, r in entity.members for text in r.spellings
        )
        type_ = entity.type
        if " ".join(key) in gazetteer.places().all and type_ != name_words.PERSON:
            type_ = name_words.PLACE
        if not is_settled and all(is_vague(r.key) for _, r in entity.members):
            term.is_generic, term.specificity, type_ = True, _VAGUE_NAME, None
        # Two letters that no document explains: AM, TV.
        is_short = len(key[0]) < 3 and all(
            r.is_acronym and not r.with_article for _, r in entity.members
        )
        if any(match.types for match in matches) and len(key) == 1 and type_ != name_words.PERSON:
            # That something is "in BRCA1" makes no place of a known protein.
            type_ = type_ if key[0] in gazetteer.places().all else None
        term.is_generic |= entity.is_unclear or (is_short and not is_settled and not matches)
        if entity.listed is not None:
            matches.insert(0, self._known[entity.listed])
        _set_types(term, PHRASE if is_lower and not type_ else NAME, type_, matches)
        return term

    def _without_ignored(self, terms: Sequence[Term]) -> set[Term]:
        """Ignoring "Rice" leaves "rice", where both are terms."""
        kept = set(terms)
        for name in self._corrections.ignore:
            found = [term for term in kept if name in (term.name, *term.aliases)]
            if not found:
                wanted, keys_of = self._words.keys_of(name), self._words.keys_of
                found = [t for t in kept if wanted in map(keys_of, (t.name, *t.aliases))]
            kept.difference_update(found)
        return kept


def _referents_of(document: ReadDocument) -> list[Referent]:
    mentioned = [m.referent for sentence in document.sentences for m in sentence.mentions]
    return list(dict.fromkeys(mentioned))


def _set_types(term: Term, form: str, own: str | None, matches: Sequence[KnownTerm]) -> None:
    """The user's types come before the one that the text shows, and those of other sources after."""
    listed = [type_ for match in matches if not match.key for type_ in match.types]
    others = [type_ for match in matches if match.key for type_ in match.types]
    shown = [own] if own and own != NAME and not listed else []
    term.types = list(dict.fromkeys([*listed, *shown, *others])) or [form]
    supertypes = {form, *(type_ for match in matches for type_ in match.broader)}
    term.broader = sorted(supertypes.difference(term.types))
    term.known_as = [match.key for match in matches if match.key]


def _extracted(
    sentence: ReadSentence,
    by_referent: dict[Referent, Term],
    by_phrase: dict[str, Term],
    names: set[Referent],
) -> ExtractedSentence:
    found = [
        (m.start, -m.end, m.by, m.clauses, m.denied, term)
        for m in sentence.mentions
        if (term := by_referent.get(m.referent))
    ]
    # A word that may be a noun or a name is the name, if that is what the documents show.
    starts = {
        m.start for m in sentence.mentions if m.referent in names and m.referent.listed is None
    }
    spans = {(m.start, m.end) for m in sentence.mentions if m.referent.listed is not None}
    found += [
        (start, -end, "", clause, denied, by_phrase[key])
        for start, end, key, _, clause, denied, _ in sentence.phrases
        if key in by_phrase and start not in starts and (start, end) not in spans
    ]
    found.sort(key=lambda mention: mention[:2])
    mentions: dict[Term, TermMention] = {}
    about = by_referent.get(sentence.about) if sentence.about else None
    reached = 0
    for start, end, by, clauses, denied, term in found:
        mention = TermMention(start, -end, -end <= reached, by, clauses, denied, term is about)
        # "The King of Lorn" is nobody in particular, so it does not hide Lorn.
        if not (term.is_generic and term.specificity == _VAGUE_NAME):
            reached = max(reached, -end)
        if first := mentions.get(term):
            is_better = (mention.is_within, by in ("pronoun", "role")) < (
                first.is_within,
                first.by in ("pronoun", "role"),
            )
            shown = mention if is_better else first
            denied = (denied | first.denied) & ~(clauses & first.clauses & ~(denied & first.denied))
            mention = shown._replace(clauses=clauses | first.clauses, denied=denied)
        mentions[term] = mention
    return ExtractedSentence(sentence.tags, mentions, None if about in mentions else about)
