"""Which referents of different documents are one entity. They are joined only on evidence.

A full name is evidence, unless something tells two bearers apart. Less than that, such as a
surname, counts only between documents that have other rare names in common.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from heapq import nlargest
from itertools import permutations

from clew.analytics.extraction import english, gazetteer, variants
from clew.analytics.extraction.affinity import Affinity
from clew.analytics.extraction.name_words import PERSON, PLACE
from clew.analytics.extraction.referents import (
    Referent,
    genders_agree,
    held_before,
    is_vague,
    likeliest_type,
)
from clew.analytics.extraction.tagging import Key
from clew.analytics.names import fold

_MAIN_SHARE = 0.8
_WELL_KNOWN = 3
"""In documents."""
_FAMOUS_COUNT = 3
"""Uses in a million words."""
_MOST_DOUBTS = 3
_MOST_NAMESAKES = 200
_MOST_NAMES_AN_ADDRESS = 3


@dataclass(eq=False, slots=True)
class Entity:
    members: list[tuple[int, Referent]]
    """Each with the number of its document."""
    listed: int | None = None
    title: str = ""
    qualifier: str = ""
    born: str = ""
    verdicts: set[int] = field(default_factory=set)
    """The numbers of the user's names that it answers to."""
    is_corrected: bool = False
    is_partial: bool = False
    """Its name, such as a surname, does not tell it from others."""
    is_unclear: bool = False
    """It could be any of several who are known, and may not be the same one throughout."""

    @property
    def type(self) -> str | None:
        votes: Counter[str] = Counter()
        for _, referent in self.members:
            if referent.votes:
                votes.update(referent.votes)
        mentions = sum(len(referent.named_at) for _, referent in self.members)
        with_article = sum(referent.with_article for _, referent in self.members)
        return (
            likeliest_type(self.members[0][1].key, votes, mentions, with_article) if votes else None
        )

    @property
    def documents(self) -> set[int]:
        return {document for document, _ in self.members}

    @property
    def uses(self) -> int:
        return sum(sum(referent.spellings.values()) for _, referent in self.members)


class Entities:
    def __init__(
        self,
        referents: Sequence[Sequence[Referent]],
        labels: Sequence[str],
        has_words: Callable[[int, str], bool],
    ) -> None:
        """`referents` and `labels` go by document. `has_words` says whether one has a qualifier."""
        self._has_words = has_words
        self._entities: dict[Referent, Entity] = {}
        self._by_name: dict[str, list[tuple[int, Referent]]] = defaultdict(list)
        for document, own in enumerate(referents):
            for r in own:
                self._entities[r] = Entity([(document, r)], r.listed, r.title, r.qualifier, r.born)
                self._by_name[variants.joined(r.key)].append((document, r))
        self._labels = labels
        self._doubts: list[tuple[Referent, Referent, str]] = []
        self._apart: set[tuple[int, int]] = set()
        self._bearers = self._people_by_short_form()
        self._partial = {r for group in self._by_name.values() for r in self._partial_in(group)}
        telling = (
            [variants.joined(r.key) for r in own if r not in self._partial and _is_telling(r)]
            for own in referents
        )
        self._affinity = Affinity(list(telling), labels)

    def __getitem__(self, referent: Referent) -> Entity:
        return self._entities[referent]

    def all(self) -> list[Entity]:
        return list(dict.fromkeys(self._entities.values()))

    def join(
        self,
        same: Sequence[Sequence[Sequence[Key]]],
        different: Sequence[Sequence[Sequence[Key]]],
        concepts: Callable[[Referent], Iterable[int]],
    ) -> list[Entity | None]:
        """Returns the entity of each group of `same`. `concepts` gives the known terms of one."""
        self._note_different(different)
        self._join_by(lambda referent: [] if referent.listed is None else [referent.listed])
        self._join_addresses()
        for name, group in self._by_name.items():
            if len(group) > 1:
                self._join_namesakes(name, [m for m in group if m[1] not in self._partial])
        corrected = [self._join_corrected(names) for names in same]
        self._join_by(lambda referent: () if referent in self._partial else concepts(referent))
        self._join_variants()
        self._join_acronyms()
        self._resolve_partial_names()
        return [referent and self[referent] for referent in corrected]

    def doubts(self) -> Iterator[tuple[Entity, Entity, str]]:
        """The pairs that may be one and that the user has not told apart, each with the reason."""
        for one, other, reason in self._doubts:
            if self[one] is not self[other] and self._may_join(self[one], self[other]):
                yield self[one], self[other], reason

    def note_doubt(self, referent: Referent, others: Iterable[Referent], reason: str) -> None:
        """Of many others, those that occur most."""
        by_entity = {self[other]: other for other in others if self[other] is not self[referent]}
        for entity in nlargest(_MOST_DOUBTS, by_entity, key=lambda entity: len(entity.members)):
            self._doubts.append((referent, by_entity[entity], reason))

    # What may be joined

    def _may_join(self, one: Entity, other: Entity) -> bool:
        def differ(a: object, b: object) -> bool:
            return a not in ("", None) and b not in ("", None, a)

        if differ(one.listed, other.listed) or differ(one.born, other.born):
            return False
        if one.title and other.title and one.qualifier != other.qualifier:
            return False
        return not any((a, b) in self._apart for a in one.verdicts for b in other.verdicts)

    def _join(self, one: Referent, other: Referent, *, is_forced: bool = False) -> bool:
        large, small = self[one], self[other]
        if large is small:
            return True
        if not (is_forced or self._may_join(large, small)):
            return False
        if len(large.members) < len(small.members):
            large, small = small, large
        large.members += small.members
        large.listed = small.listed if large.listed is None else large.listed
        if small.title and not large.title:
            large.title, large.qualifier = small.title, small.qualifier or large.qualifier
        large.qualifier, large.born = large.qualifier or small.qualifier, large.born or small.born
        large.verdicts |= small.verdicts
        large.is_corrected |= small.is_corrected
        large.is_partial &= small.is_partial
        for _, referent in small.members:
            self._entities[referent] = large
        return True

    # The user's corrections

    def _called(self, readings: Sequence[Key]) -> list[Referent]:
        """`readings` has a name's key, then that without its qualifier, then the qualifier's."""
        whole, *parts = readings
        found = [r for _, r in self._by_name.get(variants.joined(whole), ())]
        found += [r for r in self._with_other_key().get(whole, ())]
        if any(not referent.qualifier for referent in found):
            found = [referent for referent in found if not referent.qualifier]
        for name, qualifier in zip(parts[::2], parts[1::2], strict=True):
            wanted = "".join(qualifier)
            found += [
                referent
                for document, referent in self._by_name.get(variants.joined(name), ())
                if wanted in map(letters, (referent.qualifier, referent.born, referent.address))
                or wanted == letters(self._labels[document])
                or letters(referent.title) == "".join(whole)
            ]
        return found

    @cache  # noqa: B019
    def _with_other_key(self) -> dict[Key, list[Referent]]:
        found = defaultdict(list)
        for referent in self._entities:
            for key in referent.other_keys:
                found[key].append(referent)
        return found

    def _note_different(self, groups: Sequence[Sequence[Sequence[Key]]]) -> None:
        number = 0
        for group in groups:
            numbers = range(number, number := number + len(group))
            self._apart.update((a, b) for a in numbers for b in numbers if a != b)
            for own, readings in zip(numbers, group, strict=True):
                for referent in self._called(readings):
                    self[referent].verdicts.add(own)

    def _join_corrected(self, names: Sequence[Sequence[Key]]) -> Referent | None:
        referents = [referent for readings in names for referent in self._called(readings)]
        for referent in referents:
            self._join(referents[0], referent, is_forced=True)
            self[referent].is_corrected = True
        return referents[0] if referents else None

    # Full names

    def _join_by(self, ids: Callable[[Referent], Iterable[object]]) -> None:
        first: dict[object, Referent] = {}
        for referent in self._entities:
            for id_ in ids(referent):
                self._join(first.setdefault(id_, referent), referent)

    def _join_addresses(self) -> None:
        """Many people write from the address of a list or a service."""
        surnames = defaultdict(set)
        for referent in self._entities:
            if referent.address and referent.key[1:]:
                surnames[referent.address].add(referent.key[-1])
        shared = {address for address, own in surnames.items() if len(own) > _MOST_NAMES_AN_ADDRESS}
        self._join_by(
            lambda r: [(r.address, r.key) if r.address in shared else r.address] * bool(r.address)
        )

    def _join_namesakes(self, name: str, members: list[tuple[int, Referent]]) -> None:
        """Those that something tells apart are senses of the name, and the others choose one."""
        marked = [m for m in members if _is_marked(m[1])]
        plain = [m for m in members if not _is_marked(m[1])]
        senses: list[Referent] = []
        for document, referent in sorted(marked, key=lambda m: not m[1].title):
            fitting = (
                s
                for s in senses[:_MOST_NAMESAKES]
                if self._is_same_sense(name, document, referent, s)
            )
            if not any(self._join(sense, referent) for sense in fitting):
                senses.append(referent)
        senses = list({self[sense]: sense for sense in senses}.values())[:_MOST_NAMESAKES]
        documents = {sense: self[sense].documents for sense in senses}
        types = {sense: self[sense].type for sense in senses}
        undecided, rest = [], []
        for document, referent in plain:
            fitting = [s for s in senses if _types_agree(referent, types[s])]
            chosen = _clear_best(
                {s: self._evidence(name, document, s, documents[s]) for s in fitting}
            )
            if not (chosen and self._join(chosen, referent)):
                undecided.append((document, referent))
        default = self._default_sense(senses)
        for document, referent in undecided:
            if not (
                default and _types_agree(referent, types[default]) and self._join(default, referent)
            ):
                rest.append((document, referent))
        # If most documents need no qualifier, one bearer is well known.
        is_well_known = len(rest) > sum(len(self[sense].members) for sense in senses)
        if len(senses) > 1 and not is_well_known:
            self._join_related(rest, name)
        else:
            for _, referent in rest[1:]:
                self._join(rest[0][1], referent)
        with_address = [sense for sense in senses if sense.address]
        for referent in with_address[1:]:
            self.note_doubt(referent, with_address[:1], "They have one name, and two addresses.")
        for referent in {self[referent]: referent for _, referent in rest}.values():
            self.note_doubt(referent, senses, "They have one name, and so do others.")

    def _is_same_sense(self, name: str, document: int, referent: Referent, sense: Referent) -> bool:
        entity = self[sense]
        if referent.address and sense.address:
            own, other = referent.address.split("@"), sense.address.split("@")
            is_related = self._affinity.between(document, entity.documents, name)
            return own[0] == other[0] or own[-1] == other[-1] or bool(is_related)
        if referent.qualifier == entity.qualifier:
            return _types_agree(referent, sense.type) or bool(referent.title and entity.title)
        if not _types_agree(referent, sense.type):
            return False
        if not referent.qualifier:
            return len(referent.key) > 1 or bool(
                self._evidence(name, document, sense, entity.documents)
            )
        regions = gazetteer.places().regions
        if entity.qualifier and any(
            regions.get(a) == b for a, b in permutations((referent.qualifier, entity.qualifier))
        ):
            return True
        if referent.qualifier in gazetteer.places().countries and not entity.qualifier:
            return True
        # "Portland, Maine" is the Portland of a text that names Maine.
        is_named_there = any(self._has_words(d, referent.qualifier) for d, _ in entity.members[:5])
        return is_named_there and referent.type == PLACE

    def _default_sense(self, senses: Sequence[Referent]) -> Referent | None:
        """What the name means where nothing says which."""
        if plain := [s for s in senses if self[s].title and not self[s].qualifier]:
            return plain[0]
        counts = {sense: len(self[sense].members) for sense in senses}
        main = max(counts, key=counts.__getitem__, default=None)
        if main is None or counts[main] < _MAIN_SHARE * sum(counts.values()):
            return None
        places, qualifier = gazetteer.places(), self[main].qualifier
        name = " ".join(main.key)
        if not qualifier or qualifier in places.countries:
            return main
        if name in places.capitals or name in places.countries or name in places.regions:
            return None
        # A title such as "Brand (play)" says that the word mostly means something else.
        return main if main.key[1:] or self[main].type == PLACE else None

    def _evidence(self, name: str, document: int, sense: Referent, documents: set[int]) -> float:
        qualifier = self[sense].qualifier
        is_qualified = bool(qualifier) and self._has_words(document, qualifier)
        return 2 * is_qualified + self._affinity.between(document, documents, name)

    def _join_related(self, members: Sequence[tuple[int, Referent]], name: str) -> None:
        by_document = dict(members)
        for document, referent in members:
            for other in self._affinity.related_to(document, name):
                if other in by_document:
                    self._join(referent, by_document[other])
        for _, referent in members:
            self[referent].is_partial = not self[referent].is_corrected

    def _join_variants(self) -> None:
        """Ann B. Lee and Ann Lee, or Mohammed and Muhammad Atef."""
        for referent in self._entities:
            for key in (*referent.other_keys, *variants.without_company_words(referent.key)):
                others = self._by_name.get(variants.joined(key), ()) if key[1:] else ()
                if not variants.is_partial(key) and len({self[r] for _, r in others}) == 1:
                    self._join(referent, others[0][1])
        alike: dict[Key, dict[Key, list[Referent]]] = defaultdict(lambda: defaultdict(list))
        for referent in self._entities:
            key = referent.key
            if key[1:] and referent not in self._partial and referent.may_be_person():
                alike[variants.sound(key[-1:])][key].append(referent)
        for group in alike.values():
            if 1 < len(group) <= _MOST_NAMESAKES:
                for key in sorted(group, key=len, reverse=True):
                    self._join_variant(key, group)

    def _join_variant(self, key: Key, group: dict[Key, list[Referent]]) -> None:
        fuller = [k for k in group if variants.fits_into(key, k)]
        alike = [k for k in group if k != key and variants.are_alike(key, k)]
        candidates = {self[r]: r for other in fuller or alike for r in group[other]}
        own = {self[referent]: referent for referent in group[key]}
        if len(own) > 1 or (fuller and len(candidates) > 1):
            self.note_doubt(group[key][0], candidates.values(), "Their names are nearly the same.")
            return
        ((entity, referent),) = own.items()
        for other in candidates.values():
            documents = self[other].documents
            # A document about Ann Lee would give her middle name, so Ann Beth Lee may be another.
            is_same = bool(fuller) and not any(r.is_subject for _, r in entity.members)
            if is_same or any(self._affinity.between(d, documents) for d in entity.documents):
                self._join(referent, other)
            else:
                self.note_doubt(referent, [other], "Their names are nearly the same.")

    # Short forms

    def _join_acronyms(self) -> None:
        """One that a document uses without defining it."""
        defined: dict[str, list[Referent]] = defaultdict(list)
        by_initials: dict[str, list[Referent]] = defaultdict(list)
        for referent in self._entities:
            for key in referent.other_keys:
                if len(key) == 1:
                    defined[key[0]].append(referent)
            if referent.key[1:]:
                by_initials[variants.initials(referent.key)].append(referent)
        for name, group in self._by_name.items():
            acronyms = [(d, r) for d, r in group if r.is_acronym and not self[r].is_corrected]
            if not acronyms:
                continue
            meanings = {self[referent]: referent for referent in defined.get(name, ())}
            rivals = Counter(self[referent] for referent in by_initials.get(name, ()))
            is_dotted = any("." in text for _, r in acronyms for text in r.spellings)
            if is_dotted and rivals and not meanings:
                # Nobody defines "U.S.". It is by far the commonest name with those initials.
                ((commonest, _),) = rivals.most_common(1)
                if commonest.uses >= max(3, 3 * sum(e.uses for e in rivals if e is not commonest)):
                    self._join(commonest.members[0][1], acronyms[0][1])
                continue
            documents = {entity: entity.documents for entity in meanings}
            scores = {
                referent: sum(
                    bool(self._affinity.between(d, documents[e], name)) for d, _ in acronyms
                )
                for e, referent in meanings.items()
            }
            best = _clear_best(scores)
            if len(meanings) == 1 and rivals.keys() <= meanings.keys():
                best = next(iter(meanings.values()))
            elif best and 2 * scores[best] < len(acronyms):
                best = None
            if best:
                self._join(best, acronyms[0][1])
            elif len(name) > 2:
                others = meanings.values() or by_initials.get(name, ())
                self.note_doubt(acronyms[0][1], others, "One may be an acronym of the other.")

    def _people_by_short_form(self) -> dict[Key, list[tuple[Referent, bool]]]:
        """Each with whether that is its surname."""
        found = defaultdict(list)
        for referent in self._entities:
            key = referent.key
            if referent.type == PERSON and key[1:]:
                forms = [*variants.surname_forms(key), (key[0][0], key[-1])]
                for form in forms:
                    found[form].append((referent, True))
                found[key[:1]].append((referent, False))
        return found

    def _partial_in(self, group: list[tuple[int, Referent]]) -> Iterator[Referent]:
        """The referents of one name that are people, if others may well share that name."""
        key = group[0][1].key
        if not variants.is_partial(key) or group[0][1].is_acronym or is_vague(key):
            return
        word = key[-1]
        is_common = word in gazetteer.plain_given_names() or (
            word in gazetteer.surnames() and not english.is_ordinary(word)
        )
        if not (is_common or key in self._bearers or word in gazetteer.surnames()):
            return
        types = Counter(referent.type for _, referent in group if referent.type)
        is_mostly_person = (
            2 * types[PERSON] >= types.total() and " ".join(key) not in gazetteer.places().all
        )
        is_mostly_person &= is_common or key in self._bearers
        for _, referent in group:
            is_person = referent.type == PERSON or (referent.type is None and is_mostly_person)
            if is_person and referent.listed is None and not (referent.address or referent.title):
                yield referent

    def _resolve_partial_names(self) -> None:
        documents = cache(lambda entity: entity.documents)
        uses = cache(lambda entity: sum(len(referent.named_at) for _, referent in entity.members))
        joins = []
        for name, group in self._by_name.items():
            members = [(d, r) for d, r in group if r in self._partial and not self[r].is_corrected]
            if not members:
                continue
            bearers = {self[r]: (r, usual) for r, usual in self._bearers.get(members[0][1].key, ())}
            bearers |= {self[r]: (r, True) for _, r in group if r.title or r.listed is not None}
            known = _well_known(bearers, members[0][1].key)
            rest = []
            for document, referent in members:
                related = [
                    entity
                    for entity, (bearer, _) in bearers.items()
                    if genders_agree(bearer.gender, referent.gender)
                    and (
                        self._affinity.between(document, documents(entity))
                        or (referent.is_deferred and document in documents(entity))
                    )
                ]
                if referent.offices and related[1:]:
                    offices = {
                        e: frozenset().union(*(r.offices for _, r in e.members)) for e in related
                    }
                    related = [e for e in related if not held_before(offices[e], referent.offices)]
                    related = [e for e in related if offices[e] & referent.offices] or related
                related = related or [
                    e for e in known if genders_agree(bearers[e][0].gender, referent.gender)
                ]
                best = max(related, key=uses, default=None)
                is_clear = best and uses(best) >= _MAIN_SHARE * sum(map(uses, related))
                if best and is_clear and bearers[best][1] and self._may_join(best, self[referent]):
                    joins.append((bearers[best][0], referent))
                elif len(related) > 1 and not is_clear:
                    self[referent].is_partial = self[referent].is_unclear = True
                else:
                    rest.append((document, referent))
            self._join_related(rest + [m for m in group if self[m[1]].is_corrected], name)
            apart = list({self[r]: r for _, r in members if self[r].is_partial}.values())
            likeliest = nlargest(_MOST_DOUBTS, bearers, key=lambda e: (bearers[e][1], uses(e)))
            for referent in apart:
                others = [bearers[entity][0] for entity in likeliest]
                self.note_doubt(referent, others, "One name may be short for the other.")
                self.note_doubt(referent, [] if others else apart[:1], "They have one name.")
        for bearer, referent in joins:
            self._join(bearer, referent)


def _well_known(bearers: dict[Entity, tuple[Referent, bool]], short: Key) -> list[Entity]:
    """The one whom several documents name, if hardly anyone else has that surname."""
    if short[1:] and (titled := [e for e, (r, _) in bearers.items() if r.title and r.key == short]):
        return titled
    if short[-1] in gazetteer.surnames() or short[-1] in gazetteer.given_names():
        return []
    counts = {entity: len(entity.members) for entity in bearers}
    least = max(1 if _is_famous(short) else _WELL_KNOWN, _MAIN_SHARE * sum(counts.values()))
    return [entity for entity, count in counts.items() if count >= least]


def _is_famous(short: Key) -> bool:
    """Whether a rare surname is common in everyday English, as that of a great composer is."""
    return not english.is_ordinary(short[-1]) and english.everyday_count(short[-1:]) > _FAMOUS_COUNT


def _is_telling(referent: Referent) -> bool:
    """Whether two documents that share the name are likely to be about the same affair."""
    key = referent.key
    if " ".join(key) in gazetteer.places().all or is_vague(key) or not referent.is_certain:
        return False
    return len(key) > 1 or referent.is_subject or not english.is_ordinary(key[0])


def _is_marked(referent: Referent) -> bool:
    return bool(referent.title or referent.qualifier or referent.born or referent.address)


def _types_agree(referent: Referent, type_: str | None) -> bool:
    """Only a person is surely no place: a town has a team, and a hint can mislead."""
    own = referent.type
    return own is None or type_ is None or (own == PERSON) == (type_ == PERSON)


def _clear_best(scores: dict[Referent, float] | dict[Referent, int]) -> Referent | None:
    ranked = sorted(scores, key=scores.__getitem__, reverse=True)[:2]
    if not ranked or not scores[ranked[0]]:
        return None
    return ranked[0] if not ranked[1:] or scores[ranked[0]] > scores[ranked[1]] else None


def letters(text: str) -> str:
    return "".join(filter(str.isalnum, fold(text)))
