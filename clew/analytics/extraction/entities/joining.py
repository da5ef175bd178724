"""The steps that join referents, from the surest evidence to the weakest."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from itertools import combinations
from typing import NamedTuple

from clew.analytics.extraction import english, gazetteer, variants
from clew.analytics.extraction.entities.affinity import Affinity, Hashes
from clew.analytics.extraction.entities.corrections import Corrections, Corrector
from clew.analytics.extraction.entities.grouping import (
    MOST_NAMESAKES,
    Entity,
    Grouping,
    clear_best,
)
from clew.analytics.extraction.entities.namesakes import Senses
from clew.analytics.extraction.entities.surnames import PartialNames
from clew.analytics.extraction.mentions.referents import Referent
from clew.analytics.extraction.tagging import Key, Words

_MOST_NAMES_AN_ADDRESS = 12
_CLEARLY_MORE = 3
_NEARLY_THE_SAME = "Their names are nearly the same."


class Referents(NamedTuple):
    """Those of all documents, or all those that have some names. Documents count in order of id."""

    by_document: Mapping[int, Sequence[Referent]]
    also_called: Sequence[tuple[Referent, Referent]]
    """The pairs of which a sentence gives one as a name of the other."""
    labels: Sequence[str]
    wording: Callable[[int], Hashes]
    """The keys of a document's names and phrases."""
    affinity: Callable[[Set[Referent]], Affinity]
    """That of all documents, given which of these referents count for it."""


class Joined(NamedTuple):
    grouping: Grouping
    chosen_names: dict[Entity, Sequence[str]]
    """Those that the user has said are the same."""


def join_referents(
    given: Referents,
    corrections: Corrections,
    concepts_of: Callable[[Referent], Iterable[int]],
    words: Words,
) -> Joined:
    """`concepts_of` gives the concepts of other sources that a referent is spelled like.

    A step that lets one name bear on another needs a key for that in `blocking.py`.
    """
    grouping = Grouping(given.by_document)
    partial = PartialNames(grouping)
    affinity = given.affinity({r for r in grouping if r not in partial and _is_telling(r)})
    corrector = Corrector(grouping, given.labels, words)
    corrector.tell_apart(corrections.different)
    grouping.join_by(lambda referent: () if referent.listed is None else (referent.listed,))
    _tell_apart_companies(grouping, given.by_document.values())
    _join_addresses(grouping)
    senses = Senses(grouping, affinity, given.wording)
    for name, members in grouping.by_name.items():
        if len(members) > 1:
            senses.join(name, [m for m in members if m.referent not in partial])
    corrected = [(corrector.join(names), names) for names in corrections.same]
    grouping.join_by(lambda r: concepts_of(r) if r.known and r not in partial else ())
    _join_variants(grouping, affinity, [r for r in grouping if r.key[1:] and r not in partial])
    _join_acronyms(grouping, affinity)
    partial.resolve(affinity)
    for one, other in given.also_called:
        grouping.note_doubt(one, [other], "A sentence gives one as a name of the other.")
    grouping.by_name.clear()  # The terms need its memory.
    return Joined(grouping, {grouping[r]: names for r, names in corrected if r})


def _is_telling(referent: Referent) -> bool:
    """Whether two documents that share the name are likely to be about the same affair."""
    key = referent.key
    if gazetteer.is_place(key) or variants.is_vague(key) or not referent.is_certain:
        return False
    return len(key) > 1 or referent.is_subject or not english.is_ordinary(key[0])


def _join_addresses(grouping: Grouping) -> None:
    """Many people write from the address of a list or a service, so their names must not differ."""
    by_address: dict[str, dict[Key, Referent]] = defaultdict(dict)
    for referent in grouping:
        if referent.address:
            grouping.join(by_address[referent.address].setdefault(referent.key, referent), referent)
    for by_key in by_address.values():
        first, *others = by_key.values()
        if len(by_key) > _MOST_NAMES_AN_ADDRESS:
            continue
        is_shared = any(variants.are_two_people(*pair) for pair in combinations(by_key, 2))
        for other in others:
            if is_shared:
                grouping.note_doubt(other, [first], "They write from one address.")
            else:
                grouping.join(first, other)


def _tell_apart_companies(grouping: Grouping, documents: Iterable[Sequence[Referent]]) -> None:
    """Where a document has both Acme Inc and Acme Ltd, they are two everywhere."""
    names: set[str] = set()
    for referents in documents:
        forms = Counter(variants.joined(r.key) for r in referents if variants.has_legal_form(r.key))
        names.update(name for name, count in forms.items() if count > 1)
    for name in names:
        by_form = defaultdict(list)
        for _, referent in grouping.by_name[name]:
            if variants.has_legal_form(referent.key):
                by_form[referent.key[-1]].append(referent)
        grouping.tell_apart(list(by_form.values()))


def _join_variants(grouping: Grouping, affinity: Affinity, referents: Sequence[Referent]) -> None:
    """Ann B. Lee and Ann Lee, or Mohammed and Muhammad Atef."""
    by_surname: dict[Key, dict[Key, list[Referent]]] = defaultdict(lambda: defaultdict(list))
    for referent in referents:
        for key in (*referent.other_keys, *variants.without_company_words(referent.key)):
            others = [r for _, r in grouping.by_name.get(variants.joined(key), ())]
            if not variants.is_partial(key) and len(grouping.distinct(others)) == 1:
                grouping.join(referent, others[0])
        if referent.may_be_person():
            by_surname[variants.sound(referent.key[-1:])][referent.key].append(referent)
    for by_key in by_surname.values():
        if 1 < len(by_key) <= MOST_NAMESAKES:
            for key in sorted(by_key, key=len, reverse=True):
                _join_variant(grouping, affinity, key, by_key)


def _join_variant(
    grouping: Grouping, affinity: Affinity, key: Key, by_key: dict[Key, list[Referent]]
) -> None:
    fuller = [other for other in by_key if variants.fits_into(key, other)]
    alike = fuller or [other for other in by_key if other != key and variants.are_alike(key, other)]
    if not alike:
        return
    candidates = grouping.distinct(referent for other in alike for referent in by_key[other])
    referent, *namesakes = grouping.distinct(by_key[key])
    if namesakes or (fuller and candidates[1:]):
        grouping.note_doubt(referent, candidates, _NEARLY_THE_SAME)
        return
    for other in candidates:
        entity, documents = grouping[referent], grouping[other].documents
        # A document about Ann Lee would give her middle name, so Ann Beth Lee may be another.
        is_same = bool(fuller) and not any(own.is_subject for own in entity.referents)
        # With a common surname, a middle name tells two apart, unless a biography just adds it.
        if len(key) == 2 and key[-1] in gazetteer.surnames():
            is_same &= any(own.is_subject for own in grouping[other].referents)
        is_same = is_same or any(affinity.between(own, documents) for own in entity.documents)
        # A document that has both has judged them already.
        if is_same and documents.isdisjoint(entity.documents):
            grouping.join(referent, other)
        else:
            grouping.note_doubt(referent, [other], _NEARLY_THE_SAME)


def _join_acronyms(grouping: Grouping, affinity: Affinity) -> None:
    """Those that a document uses without defining them."""
    defined, by_initials = defaultdict(list), defaultdict(list)
    for referent in grouping:
        for key in referent.other_keys:
            if len(key) == 1:
                defined[key[0]].append(referent)
        if referent.key[1:]:
            by_initials[variants.initials(referent.key)].append(referent)
    for name, members in grouping.by_name.items():
        uses = [m for m in members if m.referent.is_acronym]
        if not uses or grouping[uses[0].referent].is_corrected:
            continue
        meanings = grouping.distinct(defined.get(name, ()))
        fitting = grouping.distinct([*by_initials.get(name, ()), *meanings])
        if len(meanings) == 1 == len(fitting):
            best: Referent | None = meanings[0]
        elif meanings:
            votes = Counter[Referent]()
            for meaning in meanings:
                documents = grouping[meaning].documents
                votes[meaning] = sum(bool(affinity.between(d, documents, name)) for d, _ in uses)
            best = clear_best({r: n for r, n in votes.items() if 2 * n >= len(uses)})
        elif any("." in text for _, referent in uses for text in referent.spellings):
            best = _commonest(grouping, fitting)
        else:
            best = None
        if best:
            grouping.join(best, uses[0].referent)
        elif len(name) > 2:
            reason = "One may be an acronym of the other."
            grouping.note_doubt(uses[0].referent, meanings or fitting, reason)


def _commonest(grouping: Grouping, referents: Sequence[Referent]) -> Referent | None:
    """Nobody defines "U.S.". It is by far the commonest name with those initials."""
    counts = Counter({referent: grouping[referent].mentions for referent in referents})
    for referent, count in counts.most_common(1):
        if count >= _CLEARLY_MORE * max(counts.total() - count, 1):
            return referent
    return None
