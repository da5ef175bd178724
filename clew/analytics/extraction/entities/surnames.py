"""People whom a document calls by part of their name alone, and who they are."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from heapq import nlargest
from typing import NamedTuple

from clew.analytics.extraction import english, gazetteer, name_words, variants
from clew.analytics.extraction.entities.affinity import Affinity
from clew.analytics.extraction.entities.grouping import (
    MAIN_SHARE,
    MOST_NAMESAKES,
    Entity,
    Grouping,
    Membership,
)
from clew.analytics.extraction.entities.namesakes import join_related
from clew.analytics.extraction.mentions.referents import Referent, genders_agree, held_before
from clew.analytics.extraction.name_words import PERSON
from clew.analytics.extraction.tagging import Key

_WELL_KNOWN = 3
"""In documents."""
_OFTEN = 30
_STRAY_SHARE = 0.1
"""So many of a name's mentions may hint at another type by chance."""
_FAMOUS_COUNT = 3
"""Uses in a million words of everyday English."""


class _Bearer(NamedTuple):
    """Someone whose full name has the part."""

    referent: Referent
    is_surname: bool


class _Profile(NamedTuple):
    documents: set[int]
    mentions: int
    offices: frozenset[Key]


class PartialNames:
    """The referents whose names others may well share: Berg, Anna, A. Berg."""

    def __init__(self, grouping: Grouping) -> None:
        self._grouping = grouping
        self._bearers: dict[Key, list[_Bearer]] = defaultdict(list)
        for referent in filter(is_full_name, grouping):
            key = referent.key
            for form in short_names(key):
                self._bearers[form].append(_Bearer(referent, True))
            if referent.type == PERSON:
                self._bearers[key[:1]].append(_Bearer(referent, False))
        self._partial = {r for members in grouping.by_name.values() for r in self._among(members)}
        self._profile = cache(_profile)

    def __contains__(self, referent: Referent) -> bool:
        return referent in self._partial

    def _among(self, members: Sequence[Membership]) -> Iterator[Referent]:
        """`members` have one name."""
        first = members[0].referent
        key, word = first.key, first.key[-1]
        if first.is_acronym or not variants.is_partial(key) or variants.is_vague(key):
            return
        is_common = word in gazetteer.plain_given_names() or key in self._bearers
        is_common |= word in gazetteer.surnames() and not english.is_ordinary(word)
        is_common |= any(_is_ruler(referent) for _, referent in members)
        if not (is_common or word in gazetteer.surnames()):
            return
        votes = sum((Counter(referent.votes) for _, referent in members), Counter[str]())
        mentions = sum(len(referent.named_at) for _, referent in members)
        against = votes.total() - votes[PERSON]
        is_mostly_person = is_common and against <= max(votes[PERSON], _STRAY_SHARE * mentions)
        is_mostly_person &= not gazetteer.is_place(key)
        # A person who is named often is also shown to be one.
        is_seldom = mentions < _OFTEN and not english.is_everyday(word)
        is_mostly_person &= is_seldom or votes[PERSON] > max(_STRAY_SHARE * mentions, 1)
        for _, referent in members:
            is_open = referent.type is None and not referent.takes_article
            is_person = referent.type == PERSON or (is_open and is_mostly_person)
            if is_person and referent.listed is None and not (referent.address or referent.title):
                yield referent

    def resolve(self, affinity: Affinity) -> None:
        """Join each with the one bearer that related documents have, or else with its like."""
        grouping, joins = self._grouping, []
        for name, everyone in grouping.by_name.items():
            members = [member for member in everyone if member.referent in self._partial]
            if not members:
                continue
            bearers = self._bearers_of(everyone)
            rest = []
            for member in members:
                entity = grouping[member.referent]
                related = [] if entity.is_corrected else self._related(member, bearers, affinity)
                best = self._main(related)
                if best and bearers[best].is_surname and grouping.may_join(best, entity):
                    joins.append((bearers[best].referent, member.referent))
                elif related and not best:
                    entity.is_partial = entity.is_unclear = True
                else:
                    rest.append(member)
            join_related(grouping, affinity, rest, name)
            # Only someone famous goes by a rare surname alone, without an introduction.
            famous = [r for _, r in rest if _fame(r.key) and not _is_ruler(r)]
            for referent in famous[1:]:
                grouping.join(famous[0], referent)
            self._note_doubts(members, bearers)
        # Last, so that no choice depends on another.
        for bearer, referent in joins:
            grouping.join(bearer, referent)

    def _bearers_of(self, members: Sequence[Membership]) -> dict[Entity, _Bearer]:
        found = [*self._bearers.get(members[0].referent.key, ())]
        found += [_Bearer(r, True) for _, r in members if r.title or r.listed is not None]
        bearers = {self._grouping[bearer.referent]: bearer for bearer in found}
        kept = nlargest(MOST_NAMESAKES, bearers, key=lambda entity: len(entity.members))
        return {entity: bearers[entity] for entity in kept}

    def _related(
        self, member: Membership, bearers: dict[Entity, _Bearer], affinity: Affinity
    ) -> list[Entity]:
        """The bearers that the member may be."""
        document, referent = member
        fitting = [e for e, (r, _) in bearers.items() if genders_agree(r.gender, referent.gender)]
        related = [
            entity
            for entity in fitting
            if affinity.between(document, self._profile(entity).documents)
            or (referent.is_deferred and document in self._profile(entity).documents)
        ]
        if referent.offices and related[1:]:
            offices = {entity: self._profile(entity).offices for entity in related}
            related = [e for e in related if not held_before(offices[e], referent.offices)]
            related = [e for e in related if offices[e] & referent.offices] or related
        return related or [e for e in _well_known(referent.key, bearers) if e in fitting]

    def _main(self, entities: Sequence[Entity]) -> Entity | None:
        counts = {entity: self._profile(entity).mentions for entity in entities}
        least = MAIN_SHARE * sum(counts.values())
        return next((entity for entity, count in counts.items() if count >= least), None)

    def _note_doubts(self, members: Sequence[Membership], bearers: dict[Entity, _Bearer]) -> None:
        grouping = self._grouping
        apart = grouping.distinct(r for _, r in members if grouping[r].is_partial)
        others = [referent for referent, is_surname in bearers.values() if is_surname]
        others = others or [referent for referent, _ in bearers.values()]
        for referent in apart:
            if others:
                grouping.note_doubt(referent, others, "One name may be short for the other.")
            else:
                grouping.note_doubt(referent, apart[:1], "They have one name.")


def short_names(key: Key) -> list[Key]:
    """What a full name's bearer may be called by, apart from the given name: Berg, A. Berg."""
    return [*variants.surname_forms(key), (key[0][0], key[-1])]


def is_full_name(referent: Referent) -> bool:
    """Of a person, for all that its document shows."""
    key = referent.key
    if all(map(variants.is_one_word, referent.spellings)):
        return False
    if len(key) < 2 or any(
        text[:3].isupper() and text[:3].isalpha() for text in referent.spellings
    ):
        return bool(key[1:]) and referent.type == PERSON and key[0] in gazetteer.given_names()
    if referent.type:
        return referent.type == PERSON
    return referent.may_be_person() and not any(map(english.is_ordinary, (key[0], key[-1])))


def _is_ruler(referent: Referent) -> bool:
    """Their names recur through the ages."""
    return any(office[-1] in name_words.NOBLE_TITLES for office in referent.offices)


def _fame(key: Key) -> float:
    """How often a rare surname occurs in a million words of everyday English."""
    return english.everyday_count(key[-1:]) if variants.is_rare_surname(key[-1]) else 0


def _profile(entity: Entity) -> _Profile:
    offices = frozenset(office for referent in entity.referents for office in referent.offices)
    return _Profile(entity.documents, entity.mentions, offices)


def _well_known(short: Key, bearers: dict[Entity, _Bearer]) -> list[Entity]:
    """Whom a rare surname means even in an unrelated document: one whom many know by it."""
    is_common = short[-1] in gazetteer.people()
    titled = [entity for entity, (r, _) in bearers.items() if r.title and r.key == short]
    if titled and (short[1:] or not is_common):
        return titled
    if is_common:
        return []
    counts = {entity: len(entity.members) for entity in bearers}
    least = max(
        1 if _fame(short) > _FAMOUS_COUNT else _WELL_KNOWN, MAIN_SHARE * sum(counts.values())
    )
    return [entity for entity, count in counts.items() if count >= least]
