"""What each entity is called. Namesakes get a qualifier, so that a name can serve as an id."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Protocol

from clew.analytics.extraction import name_words, variants
from clew.analytics.extraction.entities import Entity
from clew.analytics.extraction.known import KnownTerm

_MAIN_SHARE = 0.7
_ALIAS_SHARE = 0.2
"""A spelling is no alias of one who has it far less often than another does."""


class Named(Protocol):
    name: str
    aliases: list[str]
    short_forms: list[str]
    local_name: str


def name_entities(
    terms: Mapping[Entity, Named],
    chosen: Mapping[Entity | None, Sequence[str]],
    known: Sequence[KnownTerm],
    labels: Sequence[str],
) -> None:
    """`chosen` has the names that the user has joined, and `labels` go by document."""
    spellings = {entity: _spellings(entity) for entity in terms}
    most: dict[str, int] = defaultdict(int)
    for own in spellings.values():
        for text, count in own.items():
            most[text] = max(most[text], count)
    bearers = defaultdict(list)
    for entity, term in terms.items():
        own, given = spellings[entity], list(chosen.get(entity, ()))
        if entity.listed is not None:
            given += [known[entity.listed].name, *known[entity.listed].aliases]
        term.name = given[0] if given else _best_spelling(entity, own)
        is_main = any(referent.is_subject for _, referent in entity.members)
        usual = [text for text in own if is_main or own[text] >= _ALIAS_SHARE * most[text]]
        if entity.type == name_words.PERSON:
            forms = {form for text in usual for form in variants.usual_forms(text)}
            usual += [form for form in forms if form not in most]
        term.short_forms = [text for text in own if text not in usual]
        others = [
            known[index].name for _, r in entity.members for index in r.known[:1] if not r.known[1:]
        ]
        term.aliases = [
            *given,
            *usual,
            *_qualified_spellings(entity),
            *others[:1] * (not entity.is_partial),
        ]
        bearers[term.name].append((entity, bool(given)))
    taken = set(bearers)
    for name, group in bearers.items():
        group.sort(
            key=lambda pair: (
                not pair[1],
                not pair[0].title or bool(pair[0].qualifier),
                -pair[0].uses,
            )
        )
        is_main = len(group) > 1 and group[0][0].uses >= _MAIN_SHARE * sum(e.uses for e, _ in group)
        for rank, (entity, is_given) in enumerate(group):
            term = terms[entity]
            is_first = is_given or (bool(entity.title) and not entity.qualifier)
            is_alone = len(group) == 1 or not (
                entity.is_partial or (entity.qualifier and not is_main)
            )
            is_first |= is_alone and (
                not entity.is_partial or spellings[entity][name] == most[name]
            )
            if entity.is_partial or len(group) > 1:
                term.local_name = _unused(_qualified(name, entity, labels), taken)
                term.aliases.append(term.local_name)
                taken.add(term.local_name)
            if rank or not is_first:
                term.name = term.local_name
            term.aliases = aliases_of(term.name, term.aliases)


def aliases_of(name: str, spellings: Iterable[str]) -> list[str]:
    aliases = {text.casefold(): text for text in sorted(spellings)}
    aliases.pop(name.casefold(), None)
    return sorted(aliases.values())


def _spellings(entity: Entity) -> Counter[str]:
    counts: Counter[str] = Counter()
    for _, referent in entity.members:
        for text, count in referent.spellings.items():
            counts[text] += count
    return counts


def _best_spelling(entity: Entity, spellings: Counter[str]) -> str:
    """As its title has it, or else in its usual full form."""
    if len(spellings) == 1:
        return next(iter(spellings))

    def preference(text: str) -> tuple[object, ...]:
        words = text.removeprefix("The ").replace("-", " ").split()
        words = (
            words[:-1]
            if words[1:] and words[-1].strip(".").lower() in name_words.GENERATIONS
            else words
        )
        is_title = entity.title == text or entity.title.startswith((f"{text} (", f"{text},"))
        has_first_name = len(words) > 1 and words[0].lower() not in name_words.PARTICLES
        has_first_name = has_first_name and not words[0].endswith(".")
        is_plain = "@" not in text and not text.isupper()
        return is_title, is_plain, has_first_name, len(words) > 1, spellings[text], text

    return max(spellings, key=preference)


def _qualified_spellings(entity: Entity) -> list[str]:
    found = [referent.title for _, referent in entity.members if referent.title]
    return found + [r.with_region for _, r in entity.members if r.with_region]


def _qualified(name: str, entity: Entity, labels: Sequence[str]) -> str:
    if entity.qualifier and (spellings := _qualified_spellings(entity)):
        return entity.title or Counter(spellings).most_common(1)[0][0]
    address = min((r.address for _, r in entity.members if r.address), default="")
    document = min(entity.documents)
    return f"{name} ({address or entity.born or labels[document] or document + 1})"


def _unused(name: str, taken: set[str]) -> str:
    choice, number = name, 1
    while choice in taken:
        number += 1
        choice = f"{name} ({number})"
    return choice
