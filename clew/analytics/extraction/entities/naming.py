"""Entities as terms, with their types and names. Namesakes get a qualifier, so a name is an id."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from clew.analytics.corpus import PHRASE
from clew.analytics.extraction import english, gazetteer, name_words, variants
from clew.analytics.extraction.entities.grouping import Entity
from clew.analytics.extraction.known import Known, KnownTerm, unambiguous
from clew.analytics.extraction.name_words import PERSON, PLACE, THING
from clew.analytics.extraction.term import ExtractedTerm
from clew.analytics.names import numbered

VAGUE_NAME = 0.5
"""The specificity of one that fits many."""
_DESCRIPTION = 0.9
"""That of one that has only ordinary words."""
_MAIN_SHARE = 0.7
"""A namesake with so much of the mentions of all needs no qualifier."""
_ALIAS_SHARE = 0.2
"""A spelling is no alias of one who has it far less often than another does."""


def entity_terms(
    entities: Sequence[Entity],
    chosen: Mapping[Entity, Sequence[str]],
    known: Known,
    labels: Sequence[str],
) -> dict[Entity, ExtractedTerm]:
    """`chosen` has the names that the user has joined, and `labels` go by document."""
    spellings = {entity: _spellings(entity) for entity in entities}
    most: dict[str, int] = {}
    for own in spellings.values():
        for text, count in own.items():
            most[text] = max(most.get(text, 0), count)
    terms, bearers = {}, defaultdict(list)
    for entity, own in spellings.items():
        matches, type_ = _matches(entity, known), entity.type
        term = terms[entity] = _typed_term(entity, type_, own, matches)
        given = [*chosen.get(entity, ())]
        given += [name for m in matches if not m.key for name in (m.name, *m.aliases)]
        term.name = given[0] if given else _best_spelling(entity, own)
        is_main = any(referent.is_subject for _, referent in entity.members)
        usual = [text for text in own if is_main or own[text] >= _ALIAS_SHARE * most[text]]
        term.short_forms = [text for text in own if text not in usual]
        if type_ == PERSON:
            usual += [f for text in usual for f in variants.usual_forms(text) if f not in most]
        term.aliases = [*given, *usual, *_with_qualifiers(entity), *(m.name for m in matches)]
        bearers[term.name].append(entity)
    taken = set(bearers)
    for name, group in bearers.items():
        first = _first_bearer(
            group, chosen, is_usual=spellings[group[0]].get(name, 0) == most.get(name, 0)
        )
        for entity in group:
            term = terms[entity]
            if entity.is_partial or group[1:]:
                term.local_name = numbered(_qualified(name, entity, labels), taken)
                taken.add(term.local_name)
            term.name = name if entity is first else term.local_name
            term.add_aliases([term.local_name] if term.local_name else [])
    return terms


def _matches(entity: Entity, known: Known) -> list[KnownTerm]:
    """The user's term first."""
    indices = [i for _, r in entity.members if r.known for i in unambiguous(r.known, known)]
    found = [] if entity.is_partial else [known[index] for index in dict.fromkeys(indices)]
    # The concept "rice" is not what the name "Rice" means.
    is_word = len(entity.members[0].referent.key) == 1
    found = [match for match in found if not (is_word and match.is_proper is False)]
    return found if entity.listed is None else [known[entity.listed], *found]


def _typed_term(
    entity: Entity, type_: str | None, spellings: Mapping[str, int], matches: Sequence[KnownTerm]
) -> ExtractedTerm:
    term, referents = ExtractedTerm(is_generic=entity.is_unclear), entity.referents
    key = referents[0].key
    if type_ != PERSON and gazetteer.is_place(key):
        type_ = PLACE
    elif type_ != PERSON and len(key) == 1 and any(match.types for match in matches):
        # That something is "in BRCA1" makes no place of a known protein.
        type_ = None
    is_settled = entity.listed is not None or entity.is_corrected
    is_settled |= bool(entity.title) and not gazetteer.is_nationality(key[-1].capitalize())
    if not is_settled and all(variants.is_vague(referent.key) for referent in referents):
        term.is_generic, term.specificity, type_ = True, VAGUE_NAME, None
    # Many bodies have their "Special Operations".
    is_description = not (type_ or is_settled or matches or any(r.is_subject for r in referents))
    if is_description and not term.is_generic and key[1:] and all(map(english.is_ordinary, key)):
        term.specificity = _DESCRIPTION
    # Two letters that nothing explains: AM, TV.
    if len(key[0]) < 3 and not (is_settled or matches):
        term.is_generic |= all(r.is_acronym and not r.with_article for r in referents)
    is_noun = not type_ and all(text.islower() and "@" not in text for text in spellings)
    term.set_types(PHRASE if is_noun else THING, type_, matches)
    return term


def _spellings(entity: Entity) -> Mapping[str, int]:
    if len(entity.members) == 1:
        return entity.members[0].referent.spellings
    counts: Counter[str] = Counter()
    for _, referent in entity.members:
        counts.update(referent.spellings)
    return counts


def _best_spelling(entity: Entity, spellings: Mapping[str, int]) -> str:
    """As its title has it, or else in its usual full form."""

    def preference(text: str) -> tuple[object, ...]:
        words = text.removeprefix("The ").replace("-", " ").lower().split()
        words = [word for word in words if word.strip(".") not in name_words.GENERATIONS]
        is_title = entity.title == text or entity.title.startswith((f"{text} (", f"{text},"))
        is_plain, is_long = "@" not in text and not text.removesuffix("s").isupper(), len(words) > 1
        has_first_name = is_long and words[0] not in name_words.PARTICLES and words[0][-1] != "."
        return is_title, is_plain, has_first_name, is_long, spellings[text], text

    return max(spellings, key=preference) if len(spellings) > 1 else next(iter(spellings))


def _first_bearer(
    group: Sequence[Entity], chosen: Mapping[Entity, Sequence[str]], is_usual: bool
) -> Entity | None:
    """The one that gets the name without a qualifier. `is_usual` matters for a lone one:
    no other entity is spelled like that more often.
    """

    def has_claim(entity: Entity) -> bool:
        is_given = entity in chosen or entity.listed is not None
        return is_given or (bool(entity.title) and not entity.qualifier)

    first = max(group, key=lambda e: (has_claim(e), e.mentions)) if group[1:] else group[0]
    if has_claim(first):
        return first
    if first.is_partial:
        return first if not group[1:] and is_usual else None
    if first.qualifier and first.mentions < _MAIN_SHARE * sum(e.mentions for e in group):
        return None
    return first


def _with_qualifiers(entity: Entity) -> Iterator[str]:
    """As the documents write it: "Brand (play)", "Portland, Maine"."""
    for _, referent in entity.members:
        yield from filter(None, (referent.title, referent.with_region))


def _qualified(name: str, entity: Entity, labels: Sequence[str]) -> str:
    if entity.qualifier and (written := Counter(_with_qualifiers(entity))):
        return entity.title or written.most_common(1)[0][0]
    address = min((r.address for r in entity.referents if r.address), default="")
    return f"{name} ({address or entity.born or labels[min(entity.documents)]})"
