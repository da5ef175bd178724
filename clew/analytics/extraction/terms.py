"""From documents to terms: read each by itself, then bring together what all of them mention."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from itertools import permutations

from clew.analytics.extraction import english
from clew.analytics.extraction.entities.corrections import Corrections
from clew.analytics.extraction.entities.grouping import Entity
from clew.analytics.extraction.entities.joining import join_referents
from clew.analytics.extraction.entities.naming import VAGUE_NAME, entity_terms
from clew.analytics.extraction.known import KnownTerm, unambiguous
from clew.analytics.extraction.mentions.document import (
    InputDocument,
    ReadDocument,
    ReadSentence,
    Rules,
    read_documents,
)
from clew.analytics.extraction.mentions.headings import names_with_small_words
from clew.analytics.extraction.mentions.names import name_key
from clew.analytics.extraction.mentions.referents import PRONOUN, ROLE, Referent
from clew.analytics.extraction.phrase_terms import Phrases
from clew.analytics.extraction.tagging import Words
from clew.analytics.extraction.term import ExtractedSentence, ExtractedTerm, Extraction, TermMention

Background = Callable[[Callable[[str], bool]], list[KnownTerm]]
"""Gives the terms of which a name or an alias passes the test: the texts have its words."""
Job = tuple[Rules, Sequence[InputDocument]]
Mapper = Callable[[Callable[[Job], list[ReadDocument]], list[Job]], Iterable[list[ReadDocument]]]

_CHARACTERS_A_JOB = 500_000


def extract(
    documents: Sequence[InputDocument],
    language: str = "en",
    listed: Sequence[KnownTerm] = (),
    background: Background | None = None,
    corrections: Corrections | None = None,
    mapper: Mapper = map,
) -> Extraction:
    """`language` is that of most documents. `mapper` can read them in other processes."""
    by_language = {own: Words(own) for own in {language, *(d.language for d in documents)}}
    words, corrections = by_language[language], corrections or Corrections()
    known = [*listed, *(background(_occurrence_test(documents, words)) if background else ())]
    rules = _rules(documents, known, corrections, words)
    jobs: list[Job] = [(rules, batch) for batch in _batches(documents)]
    read = [document for batch in mapper(read_documents, jobs) for document in batch]
    sentences = [sentence for document in read for sentence in document.sentences]
    texts = [sentence.text for document in documents for sentence in document.sentences]
    languages = [by_language[d.language] for d in documents for _ in d.sentences]
    phrases = Phrases(texts, [s.phrases for s in sentences], [own.is_english for own in languages])
    grouping, chosen = join_referents(
        read, corrections, lambda r: unambiguous(r.known, known), words
    )
    entities = grouping.entities()
    nouns = {e: key for e in entities if (key := _noun_key(e, phrases, words))}
    names = [entity for entity in entities if entity not in nouns]
    by_entity = entity_terms(names, chosen, known, [document.label for document in read])
    by_phrase = phrases.terms(_spellings_of_nouns(nouns), known)
    if not all(own.is_english for own in by_language.values()):
        given = {by_entity[e] for e in names if e.listed is not None or e.is_corrected or e.title}
        for term, own in _languages_of(sentences, languages, by_entity, by_phrase).items():
            if term not in given and not term.known_as:
                term.is_generic |= own.is_common_noun(term.name)
    _make_names_unique(by_phrase, by_entity.values())
    by_entity |= {entity: by_phrase[key] for entity, key in nouns.items() if key in by_phrase}
    ignored = _ignored({*by_entity.values(), *by_phrase.values()}, corrections.ignore, words)
    by_referent = {r: t for e, t in by_entity.items() if t not in ignored for _, r in e.members}
    by_phrase = {key: term for key, term in by_phrase.items() if term not in ignored}
    as_names = {r for entity in names for _, r in entity.members if r.listed is None}
    extracted = [_extracted(s, by_referent, by_phrase, as_names) for s in sentences]
    terms = {term for sentence in extracted for term in sentence.mentions}
    for one, other, reason in grouping.doubts():
        a, b = by_entity.get(one), by_entity.get(other)
        if a and b and a is not b and {a, b} <= terms and a not in b.maybe_same:
            a.maybe_same[b] = reason
    return Extraction(sorted(terms, key=lambda term: term.name), extracted)


def _rules(
    documents: Sequence[InputDocument],
    known: Sequence[KnownTerm],
    corrections: Corrections,
    words: Words,
) -> Rules:
    different = ([name_key(words.split(name)) for name in g] for g in corrections.different)
    titles = (document.title for document in documents if document.title and document.sentences[1:])
    return Rules(
        known,
        titles=sorted(set(names_with_small_words(titles, words))),
        corrected=[name for group in corrections.same for name in group],
        apart=frozenset(pair for keys in different for pair in permutations(keys, 2)),
    )


def _languages_of(
    sentences: Sequence[ReadSentence],
    languages: Sequence[Words],
    by_entity: Mapping[Entity, ExtractedTerm],
    by_phrase: Mapping[str, ExtractedTerm],
) -> dict[ExtractedTerm, Words]:
    """English for a term that an English sentence has, and else that of its first sentence."""
    by_referent = {r: term for entity, term in by_entity.items() for _, r in entity.members}
    found: dict[ExtractedTerm, Words] = {}
    for sentence, words in zip(sentences, languages, strict=True):
        terms = [by_referent.get(mention.referent) for mention in sentence.mentions]
        terms += [by_phrase.get(key) for _, _, key, *_ in sentence.phrases]
        found |= {term: words for term in terms if term and (words.is_english or term not in found)}
    return found


def _occurrence_test(documents: Sequence[InputDocument], words: Words) -> Callable[[str], bool]:
    chunks = {chunk for d in documents for s in d.sentences for chunk in s.text.split()}
    present = set(words.keys_of(" ".join(chunks)))
    return lambda name: present.issuperset(words.keys_of(name))


def _batches(documents: Sequence[InputDocument]) -> Iterator[list[InputDocument]]:
    batch, size = [], 0
    for document in documents:
        batch.append(document)
        size += sum(len(sentence.text) for sentence in document.sentences)
        if size >= _CHARACTERS_A_JOB:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _noun_key(entity: Entity, phrases: Phrases, words: Words) -> str | None:
    """The key of its phrase, if the entity is a common noun that happened to have a capital."""
    if entity.listed is not None or entity.is_corrected:
        return None
    referents = [referent for _, referent in entity.members if not referent.is_acronym]
    if all(referent.is_certain for referent in referents):
        return None
    main, certain = referents[0], sum(len(r.named_at) for r in referents if r.is_certain)
    key = " ".join(words.keys_of(next(iter(main.spellings))))
    is_word = not certain and not main.votes and english.is_ordinary(main.key[-1])
    return key if is_word or phrases.count_in_lower_case(key) > certain else None


def _spellings_of_nouns(nouns: Mapping[Entity, str]) -> dict[str, Counter[str]]:
    """Of those that are terms however rare they are: a subject, or what an acronym stands for."""
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    for entity, key in nouns.items():
        if any(r.is_subject or r.is_certain or r.other_keys for r in entity.referents):
            for referent in entity.referents:
                spellings[key].update(referent.spellings)
    return spellings


def _make_names_unique(
    by_phrase: dict[str, ExtractedTerm], others: Iterable[ExtractedTerm]
) -> None:
    """A phrase that is spelled like another term even in lower case becomes that term."""
    taken = {term.name: term for term in others}
    for key, term in by_phrase.items():
        if taken.get(term.name, term) is not term:
            term.name = term.name.lower()
        by_phrase[key] = taken.setdefault(term.name, term)


def _ignored(terms: Set[ExtractedTerm], names: Sequence[str], words: Words) -> set[ExtractedTerm]:
    """Ignoring "Rice" leaves "rice", where both are terms."""
    ignored = set()
    for name in names:
        found = {term for term in terms if name in (term.name, *term.aliases)}
        if not found:
            wanted = words.keys_of(name)
            found = {t for t in terms if wanted in map(words.keys_of, (t.name, *t.aliases))}
        ignored |= found
    return ignored


def _extracted(
    sentence: ReadSentence,
    by_referent: Mapping[Referent, ExtractedTerm],
    by_phrase: Mapping[str, ExtractedTerm],
    as_names: Set[Referent],
) -> ExtractedSentence:
    """`as_names` are the referents that are no common nouns, and none of the user's terms."""
    found, name_starts, spans = [], set(), set()
    for start, end, referent, by, clauses, denied in sentence.mentions:
        if term := by_referent.get(referent):
            found.append((start, -end, by, clauses, denied, term))
            spans.add((start, end))
        if referent in as_names:
            name_starts.add(start)
    for start, end, key, _, clauses, denied, _ in sentence.phrases:
        if key in by_phrase and start not in name_starts and (start, end) not in spans:
            found.append((start, -end, "", clauses, denied, by_phrase[key]))
    found.sort(key=lambda mention: mention[:2])
    about = by_referent.get(sentence.about) if sentence.about else None
    mentions: dict[ExtractedTerm, TermMention] = {}
    reached = 0
    for start, end, by, clauses, denied, term in found:
        mention = TermMention(start, -end, -end <= reached, by, clauses, denied, term is about)
        mentions[term] = _merged(mentions[term], mention) if term in mentions else mention
        # "The King of Lorn" is nobody in particular, so it does not hide Lorn.
        if not (term.is_generic and term.specificity == VAGUE_NAME):
            reached = max(reached, -end)
    return ExtractedSentence(sentence.tags, mentions, None if about in mentions else about)


def _merged(first: TermMention, later: TermMention) -> TermMention:
    """A clause denies something of a term only if it does so at each mention."""
    plainest = min(first, later, key=lambda m: (m.is_within, m.by in (PRONOUN, ROLE)))
    affirmed = (first.clauses & ~first.denied) | (later.clauses & ~later.denied)
    clauses = first.clauses | later.clauses
    return plainest._replace(clauses=clauses, denied=clauses & ~affirmed)
