"""The referents of one name. Those that something tells apart are its senses."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

from clew.analytics.extraction import gazetteer
from clew.analytics.extraction.entities.affinity import Affinity, Hashes, hash_of
from clew.analytics.extraction.entities.grouping import (
    MAIN_SHARE,
    MOST_NAMESAKES,
    Grouping,
    Membership,
    clear_best,
)
from clew.analytics.extraction.mentions.referents import Referent
from clew.analytics.extraction.name_words import PERSON, PLACE
from clew.analytics.extraction.tagging import Key

_QUALIFIER_WEIGHT = 2
"""As so many rare names in common."""
_DOCUMENTS_SEARCHED = 5


class Senses:
    def __init__(
        self, grouping: Grouping, affinity: Affinity, wording: Callable[[int], Hashes]
    ) -> None:
        """`wording` gives the keys of a document's names and phrases."""
        self._grouping, self._affinity = grouping, affinity
        self._wording = lru_cache(1 << 12)(wording)

    def join(self, name: str, members: Sequence[Membership]) -> None:
        """Each that has no title, region, birth or address chooses a sense, if it can."""
        grouping = self._grouping
        senses = self._senses(name, [m for m in members if _is_marked(m.referent)])
        rest = [member for member in members if not _is_marked(member.referent)]
        if senses:
            rest = self._without_a_sense(name, rest, senses)
        # If most documents need no qualifier, one bearer is well known.
        if senses[1:] and len(rest) <= sum(len(grouping[sense].members) for sense in senses):
            join_related(grouping, self._affinity, rest, name)
        else:
            first: dict[Key, Referent] = {}
            for _, referent in rest:
                if not grouping.join(rest[0].referent, referent):
                    grouping.join(first.setdefault(referent.key, referent), referent)
        with_address = [sense for sense in senses if sense.address]
        for referent in with_address[1:]:
            grouping.note_doubt(referent, with_address[:1], "They have one name and two addresses.")
        for referent in grouping.distinct(r for _, r in rest) if senses else ():
            grouping.note_doubt(referent, senses, "They have one name, and so may others.")

    def _senses(self, name: str, marked: Sequence[Membership]) -> list[Referent]:
        senses: list[Referent] = []
        for member in sorted(marked, key=lambda member: not member.referent.title):
            fitting = (s for s in senses[:MOST_NAMESAKES] if self._is_of_sense(name, member, s))
            if not any(self._grouping.join(sense, member.referent) for sense in fitting):
                senses.append(member.referent)
        senses = self._grouping.distinct(senses)[:MOST_NAMESAKES]
        self._join_main_region(senses)
        return self._grouping.distinct(senses)

    def _join_main_region(self, senses: Sequence[Referent]) -> None:
        """A text on Portland that names no region is on the one that others mostly mean."""
        grouping, places = self._grouping, gazetteer.places()
        plain = [s for s in senses if grouping[s].title and not grouping[s].qualifier]
        others = [s for s in senses if s not in plain and s.type == PLACE]
        main = self._usual(others) if others and plain and plain[0].type != PERSON else None
        if main and not grouping[main].title:
            document = grouping[plain[0]].members[0].document
            elsewhere = {*places.regions, *places.countries}
            elsewhere -= {places.regions.get(main.qualifier, ""), " ".join(main.key)}
            if not self._has_any(document, elsewhere):
                grouping.join(plain[0], main)

    def _is_of_sense(self, name: str, member: Membership, sense: Referent) -> bool:
        (document, referent), entity = member, self._grouping[sense]
        own, other = referent.qualifier, entity.qualifier
        if self._grouping[referent] is entity:
            return True
        if referent.address and sense.address:
            is_related = self._affinity.between(document, entity.documents, name)
            is_like = _are_like_addresses(referent.address, sense.address, referent.key)
            return len(referent.key) > 1 and (is_like or bool(is_related))
        if not _types_agree(referent, sense.type):
            return own == other and bool(referent.title and entity.title)
        if not own:
            is_named_in_full = not other or len(referent.key) > 1
            return is_named_in_full or bool(self._evidence(name, document, sense, entity.documents))
        places = gazetteer.places()
        if (
            own == other
            or places.regions.get(own) == other != ""
            or places.regions.get(other) == own
        ):
            return True
        if own in places.countries and not other:
            return True
        # "Portland, Maine" is the Portland of a text that names Maine.
        searched = entity.members[:_DOCUMENTS_SEARCHED]
        return referent.type == PLACE and any(self._names(d, own) for d, _ in searched)

    def _without_a_sense(
        self, name: str, members: Sequence[Membership], senses: Sequence[Referent]
    ) -> list[Membership]:
        """Join each with the sense that its document points to, or else with the usual one."""
        grouping = self._grouping
        documents = {sense: grouping[sense].documents for sense in senses}
        types = {sense: grouping[sense].type for sense in senses}

        def join(referent: Referent, sense: Referent | None) -> bool:
            fits = sense is not None and _types_agree(referent, types[sense])
            return bool(sense and fits and grouping.join(sense, referent))

        undecided = []
        for document, referent in members:
            fitting = (sense for sense in senses if _types_agree(referent, types[sense]))
            scores = {s: self._evidence(name, document, s, documents[s]) for s in fitting}
            if not join(referent, clear_best(scores)):
                undecided.append(Membership(document, referent))
        usual = self._usual(senses)
        return [member for member in undecided if not join(member.referent, usual)]

    def _usual(self, senses: Sequence[Referent]) -> Referent | None:
        """What the name means where nothing says which."""
        grouping = self._grouping
        if plain := [s for s in senses if grouping[s].title and not grouping[s].qualifier]:
            return plain[0]
        counts = {sense: len(grouping[sense].members) for sense in senses}
        main = max(counts, key=counts.__getitem__)
        if counts[main] < MAIN_SHARE * sum(counts.values()):
            return None
        places, qualifier, name = gazetteer.places(), grouping[main].qualifier, " ".join(main.key)
        if not qualifier or qualifier in places.countries:
            return main
        if name in places.capitals or name in places.countries or name in places.regions:
            return None
        # A title such as "Brand (play)" says that the word mostly means something else.
        return main if main.key[1:] or grouping[main].type == PLACE else None

    def _evidence(self, name: str, document: int, sense: Referent, documents: set[int]) -> int:
        has_qualifier = self._names(document, self._grouping[sense].qualifier)
        return _QUALIFIER_WEIGHT * has_qualifier + self._affinity.between(document, documents, name)

    def _names(self, document: int, qualifier: str) -> bool:
        """Whether a document has the qualifier, or its last word: the "film" of "1931 film"."""
        wanted = (qualifier, qualifier.rpartition(" ")[2])
        return bool(qualifier) and self._has_any(document, wanted)

    def _has_any(self, document: int, keys: Iterable[str]) -> bool:
        wording = self._wording(document)
        return any(hash_of(key) in wording for key in keys)


def join_related(
    grouping: Grouping, affinity: Affinity, members: Sequence[Membership], name: str
) -> None:
    """Of a name that is not enough: join those whose documents are about the same affair."""
    by_document = dict(members)
    for document, referent in members:
        for other in affinity.related_to(document, by_document.keys(), name):
            grouping.join(referent, by_document[other])
    for _, referent in members:
        grouping[referent].is_partial = not grouping[referent].is_corrected


def _are_like_addresses(one: str, other: str, name: Key) -> bool:
    """They have one domain, or one local part that holds the surname."""
    (user, _, domain), (other_user, _, other_domain) = one.partition("@"), other.partition("@")
    return domain == other_domain or (user == other_user and name[-1] in user)


def _is_marked(referent: Referent) -> bool:
    return bool(referent.title or referent.qualifier or referent.born or referent.address)


def _types_agree(referent: Referent, type_: str | None) -> bool:
    """Only a person is surely no place: a town has a team, and a hint can mislead."""
    own = referent.type
    return own is None or type_ is None or (own == PERSON) == (type_ == PERSON)
