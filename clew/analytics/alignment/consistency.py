"""No chain of "same" may join two concepts that are different, by links or by verdicts."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple

from clew.errors import ConflictError


class Groups:
    """Groups of same concepts, grown a link at a time. A concept's key starts with its source."""

    def __init__(
        self, different: Iterable[tuple[Hashable, Hashable]], same: Iterable[tuple[str, str]] = ()
    ) -> None:
        self._groups: dict[str, set[str]] = {}
        self._different = defaultdict(set)
        for a, b in different:
            self._different[a].add(b)
            self._different[b].add(a)
        for pair in same:
            self.join(*pair)

    def are_joined(self, a: str, b: str) -> bool:
        return self._of(a) is self._of(b)

    def allow(self, a: str, b: str, *, one_a_source: bool) -> bool:
        ours, theirs = self._of(a), self._of(b)
        if ours is theirs:
            return b not in self._different.get(a, ())
        if any(not theirs.isdisjoint(self._different.get(key, ())) for key in ours):
            return False
        return not one_a_source or _sources(ours).isdisjoint(_sources(theirs))

    def join(self, a: str, b: str) -> None:
        smaller, larger = sorted((self._of(a), self._of(b)), key=len)
        larger |= smaller
        self._groups.update(dict.fromkeys(smaller, larger))

    def _of(self, key: str) -> set[str]:
        return self._groups.setdefault(key, {key})


def _sources(keys: set[str]) -> set[str]:
    return {key.partition(":")[0] for key in keys}


class Claim(NamedTuple):
    """A verdict on two things, whether they are keys or names."""

    is_same: bool
    a: Hashable
    b: Hashable
    text: str
    """How a message names it."""


def wording(is_same: bool, a: str, b: str) -> str:
    return f"{a!r} is {'the same as' if is_same else 'different from'} {b!r}"


def refuse_contradiction(new: Claim, given: Sequence[Claim], advice: str) -> None:
    if found := in_the_way(new, given):
        listed = "; ".join(dict.fromkeys(verdict.text for verdict in found))
        raise ConflictError(f"That {new.text} contradicts what you said before: {listed}. {advice}")


def in_the_way(new: Claim, given: Sequence[Claim]) -> list[Claim]:
    """Verdicts that together contradict the new one, in order from its `a` to its `b`."""
    same = [verdict for verdict in given if verdict.is_same]
    from_a = _routes(new.a, same)
    if not new.is_same:
        return from_a.get(new.b, [])
    if new.b in from_a:
        return []
    from_b = _routes(new.b, same)
    contradictions = (
        [*from_a[near], verdict, *reversed(from_b[far])]
        for verdict in given
        if not verdict.is_same
        for near, far in ((verdict.a, verdict.b), (verdict.b, verdict.a))
        if near in from_a and far in from_b
    )
    return min(contradictions, key=len, default=[])


def _routes(start: Hashable, same: Iterable[Claim]) -> dict[Hashable, list[Claim]]:
    """All that is the same as `start`, each with the fewest verdicts that say so."""
    neighbours = defaultdict(list)
    for verdict in same:
        neighbours[verdict.a].append((verdict.b, verdict))
        neighbours[verdict.b].append((verdict.a, verdict))
    routes: dict[Hashable, list[Claim]] = {start: []}
    queue = [start]
    for reached in queue:
        for other, verdict in neighbours[reached]:
            if other not in routes:
                routes[other] = [*routes[reached], verdict]
                queue.append(other)
    return routes
