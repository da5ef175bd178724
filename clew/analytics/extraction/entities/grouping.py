"""Referents grouped into entities, and what forbids two groups to be joined."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from heapq import nlargest
from itertools import count, permutations
from typing import NamedTuple

from clew.analytics.extraction import variants
from clew.analytics.extraction.mentions.referents import Referent, likeliest_type

MAIN_SHARE = 0.8
"""One who has so much of the uses of a name is its usual bearer."""
MOST_NAMESAKES = 200
"""No more than these are compared with each other."""
_MOST_DOUBTS = 3


class Membership(NamedTuple):
    document: int
    referent: Referent


@dataclass(eq=False, slots=True)
class Entity:
    members: list[Membership]
    listed: int | None
    title: str
    qualifier: str
    born: str
    """Each as for a `Referent`."""
    verdicts: tuple[int, ...] = ()
    """The numbers of its sides, where names were told apart."""
    is_corrected: bool = False
    is_partial: bool = False
    """Its name, such as a surname, does not tell it from others."""
    is_unclear: bool = False
    """It could be any of several who are known, and may not be the same one throughout."""

    @property
    def referents(self) -> list[Referent]:
        return [referent for _, referent in self.members]

    @property
    def documents(self) -> set[int]:
        return {document for document, _ in self.members}

    @property
    def mentions(self) -> int:
        """Without the short forms that its documents have resolved."""
        return sum(len(referent.named_at) for _, referent in self.members)

    @property
    def type(self) -> str | None:
        if len(self.members) == 1:
            return self.members[0].referent.type
        votes: Counter[str] = Counter()
        for _, referent in self.members:
            votes.update(referent.votes)
        with_article = sum(referent.with_article for _, referent in self.members)
        return likeliest_type(self.members[0].referent.key, votes, self.mentions, with_article)

    def absorb(self, other: "Entity") -> None:
        self.members += other.members
        self.listed = other.listed if self.listed is None else self.listed
        if other.title and not self.title:
            self.title, self.qualifier = other.title, other.qualifier or self.qualifier
        self.qualifier, self.born = self.qualifier or other.qualifier, self.born or other.born
        self.verdicts += tuple({*other.verdicts}.difference(self.verdicts))
        self.is_corrected |= other.is_corrected
        self.is_partial &= other.is_partial


class Grouping(dict[Referent, Entity]):
    """The entity of each referent. At first, each is alone in its own."""

    def __init__(self, referents: Mapping[int, Sequence[Referent]]) -> None:
        """`referents` go by document."""
        self.by_name: dict[str, list[Membership]] = defaultdict(list)
        self._apart: set[tuple[int, int]] = set()
        """Pairs of `Entity.verdicts`, in both orders."""
        self._verdicts = count()
        self._doubts: list[tuple[Referent, Referent, str]] = []
        for document, own in referents.items():
            for r in own:
                member = Membership(document, r)
                self[r] = Entity([member], r.listed, r.title, r.qualifier, r.born)
                self.by_name[variants.joined(r.key)].append(member)

    def entities(self) -> list[Entity]:
        return list(dict.fromkeys(self.values()))

    def distinct(self, referents: Iterable[Referent]) -> list[Referent]:
        """One of each entity."""
        return list({self[referent]: referent for referent in referents}.values())

    def tell_apart(self, sides: Sequence[Iterable[Referent]]) -> None:
        """No entity may have referents of two sides."""
        numbers = [next(self._verdicts) for _ in sides]
        self._apart.update(permutations(numbers, 2))
        for number, side in zip(numbers, sides, strict=True):
            for referent in side:
                self[referent].verdicts += (number,)

    def may_join(self, one: Entity, other: Entity) -> bool:
        if None not in (one.listed, other.listed) and one.listed != other.listed:
            return False
        if one.born and other.born and one.born != other.born:
            return False
        if one.title and other.title and one.qualifier != other.qualifier:
            return False
        return not one.verdicts or not any(
            (a, b) in self._apart for a in one.verdicts for b in other.verdicts
        )

    def join(self, one: Referent, other: Referent, *, is_forced: bool = False) -> bool:
        """Returns whether they are one entity now."""
        large, small = self[one], self[other]
        if large is small:
            return True
        if not (is_forced or self.may_join(large, small)):
            return False
        if len(large.members) < len(small.members):
            large, small = small, large
        large.absorb(small)
        for _, referent in small.members:
            self[referent] = large
        return True

    def join_by(self, ids: Callable[[Referent], Iterable[Hashable]]) -> None:
        """Those that have an id in common."""
        first: dict[Hashable, Referent] = {}
        for referent in self:
            for id_ in ids(referent):
                self.join(first.setdefault(id_, referent), referent)

    def note_doubt(self, referent: Referent, others: Iterable[Referent], reason: str) -> None:
        """That it may be one of the others. Of many, those count that most documents have."""
        candidates = [other for other in self.distinct(others) if self[other] is not self[referent]]
        for other in nlargest(_MOST_DOUBTS, candidates, key=lambda r: len(self[r].members)):
            self._doubts.append((referent, other, reason))

    def doubts(self) -> Iterator[tuple[Entity, Entity, str]]:
        """The pairs that may be one and that the user has not told apart, each with the reason."""
        for one, other, reason in self._doubts:
            if self[one] is not self[other] and self.may_join(self[one], self[other]):
                yield self[one], self[other], reason


def clear_best(scores: Mapping[Referent, float]) -> Referent | None:
    """The one with the highest score, if that is above 0 and no other has it."""
    first, second = [*sorted(scores.values(), reverse=True), 0, 0][:2]
    return max(scores, key=scores.__getitem__) if first > second else None
