"""From referents and phrases to terms, and from those to the mentions of each sentence."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from functools import cache
from operator import itemgetter
from typing import NamedTuple

from clew.analytics.extraction import english, variants
from clew.analytics.extraction.entities.corrections import Corrections
from clew.analytics.extraction.entities.grouping import Entity
from clew.analytics.extraction.entities.joining import Referents, join_referents
from clew.analytics.extraction.entities.naming import VAGUE_NAME, entity_terms
from clew.analytics.extraction.known import Known, unambiguous
from clew.analytics.extraction.mentions.document import ReadSentence
from clew.analytics.extraction.mentions.referents import PRONOUN, ROLE, Referent
from clew.analytics.extraction.phrase_terms import Phrases
from clew.analytics.extraction.tagging import Words
from clew.analytics.extraction.term import ExtractedSentence, ExtractedTerm, Meaning, TermMention

_span = itemgetter(0, 1)


class Resolution(NamedTuple):
    terms: dict[str, ExtractedTerm]
    """By name, without the ignored ones. No sentence may be left with a mention of some phrases."""
    of_referent: Callable[[Referent], Meaning]
    of_phrases: dict[str, Meaning]
    names: dict[str, list[str]]
    """For each term, even an ignored one: its names, as `blocking.py` has them."""


def resolve(
    referents: Referents,
    phrases: Phrases,
    known: Known,
    corrections: Corrections,
    words: Words,
    languages: Sequence[str],
) -> Resolution:
    """`words` are those of the source's language, and `languages` go by document."""
    grouping, chosen = join_referents(
        referents, corrections, lambda r: unambiguous(r.known, known), words
    )
    entities = grouping.entities()
    nouns = {e: key for e in entities if (key := _noun_key(e, phrases, words))}
    names = [entity for entity in entities if entity not in nouns]
    by_entity = entity_terms(names, chosen, known, referents.labels)
    by_phrase = phrases.terms(_spellings_of_nouns(nouns), known)
    if not (words.is_english and {*languages} <= {"en"}):
        given = {by_entity[e] for e in names if e.listed is not None or e.is_corrected or e.title}
        spoken = [(by_entity[e], [languages[d] for d in sorted(e.documents)]) for e in names]
        spoken += [(term, phrases.languages(key)) for key, term in by_phrase.items()]
        _mark_common_nouns((t, own) for t, own in spoken if t not in given and not t.known_as)
    _make_names_unique(by_phrase, by_entity.values())
    by_entity |= {entity: by_phrase[key] for entity, key in nouns.items() if key in by_phrase}
    terms = {*by_entity.values(), *by_phrase.values()}
    terms -= _ignored(terms, corrections.ignore, words)
    for one, other, reason in grouping.doubts():
        a, b = by_entity.get(one), by_entity.get(other)
        if a and b and a is not b and {a, b} <= terms and a.name not in b.maybe_same:
            a.maybe_same[b.name] = reason

    def meaning(term: ExtractedTerm | None, is_name: bool = False) -> Meaning:
        if term is None or term not in terms:
            return Meaning(is_name=is_name)
        # "The King of Lorn" is nobody in particular, so it does not hide Lorn.
        return Meaning(term.name, not (term.is_generic and term.specificity == VAGUE_NAME), is_name)

    def of_referent(referent: Referent) -> Meaning:
        entity = grouping[referent]
        return meaning(by_entity.get(entity), entity not in nouns and referent.listed is None)

    return Resolution(
        {term.name: term for term in terms},
        of_referent,
        {key: meaning(term) for key, term in by_phrase.items() if term in terms},
        _names_of_terms(by_entity, by_phrase),
    )


def _names_of_terms(
    by_entity: Mapping[Entity, ExtractedTerm], by_phrase: Mapping[str, ExtractedTerm]
) -> dict[str, list[str]]:
    names: dict[str, list[str]] = defaultdict(list)
    for entity, term in by_entity.items():
        names[term.name] += {variants.joined(referent.key) for _, referent in entity.members}
    for key, term in by_phrase.items():
        names[term.name].append(key)
    return names


def _mark_common_nouns(terms: Iterable[tuple[ExtractedTerm, Sequence[str]]]) -> None:
    """Each comes with the languages of its sentences. Unless one is English, the first decides."""
    languages: dict[ExtractedTerm, list[str]] = defaultdict(list)
    for term, own in terms:
        languages[term] += own
    words_of: Callable[[str], Words] = cache(Words)
    for term, own in languages.items():
        if own and "en" not in own:
            term.is_generic |= words_of(own[0]).is_common_noun(term.name)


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


def extracted(
    sentence: ReadSentence, of_referents: Sequence[Meaning], of_phrases: Mapping[str, Meaning]
) -> ExtractedSentence:
    """`of_referents` go by their numbers in the sentence's document."""
    found, name_starts, spans = [], set(), set()
    for start, end, referent, by, clauses, denied in sentence.mentions:
        meaning = of_referents[referent]
        if meaning.term:
            found.append((start, -end, by, clauses, denied, meaning))
            spans.add((start, end))
        if meaning.is_name:
            name_starts.add(start)
    for start, end, key, _, clauses, denied, _ in sentence.phrases:
        if key in of_phrases and start not in name_starts and (start, end) not in spans:
            found.append((start, -end, "", clauses, denied, of_phrases[key]))
    found.sort(key=_span)
    about = "" if sentence.about is None else of_referents[sentence.about].term
    mentions: dict[str, TermMention] = {}
    reached = 0
    for start, end, by, clauses, denied, meaning in found:
        term = meaning.term
        mention = TermMention(start, -end, -end <= reached, by, clauses, denied, term == about)
        mentions[term] = _merged(mentions[term], mention) if term in mentions else mention
        if meaning.hides:
            reached = max(reached, -end)
    return ExtractedSentence(sentence.tags, mentions, "" if about in mentions else about)


def _merged(first: TermMention, later: TermMention) -> TermMention:
    """A clause denies something of a term only if it does so at each mention."""
    plainest = min(first, later, key=lambda m: (m.is_within, m.by in (PRONOUN, ROLE)))
    affirmed = (first.clauses & ~first.denied) | (later.clauses & ~later.denied)
    clauses = first.clauses | later.clauses
    return plainest._replace(clauses=clauses, denied=clauses & ~affirmed)
