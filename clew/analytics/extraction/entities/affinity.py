"""Which documents are about the same affair: those that have rare names in common."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence, Set
from functools import lru_cache

_MOST_DOCUMENTS = 40
"""A name that occurs in more says nothing about any two of them."""
_LEAST_SHARE, _ENOUGH = 0.05, 8
"""Of the rare names of the shorter document. Two long ones share a few by chance."""


class Affinity:
    def __init__(self, names: Sequence[Iterable[str]], labels: Sequence[str]) -> None:
        """Both go by document. Documents with one label are parts of one text."""
        holders: dict[str, list[int]] = defaultdict(list)
        for document, label in enumerate(labels):
            for name in {*names[document], f"\0{label or document}"}:
                holders[name].append(document)
        self._holders = {n: own for n, own in holders.items() if len(own) <= _MOST_DOCUMENTS}
        self._names: list[set[str]] = [set() for _ in names]
        for name, own in self._holders.items():
            for document in own:
                self._names[document].add(name)
        self._shared = lru_cache(1 << 14)(self._count_shared)

    def between(self, document: int, others: Set[int], apart_from: str = "") -> int:
        """The most names that it shares with one of the others, or 0 if those are too few."""
        shared = self._shared(document)
        candidates = shared.keys() & others
        return max((self._score(document, other, apart_from) for other in candidates), default=0)

    def related_to(self, document: int, apart_from: str = "") -> list[int]:
        return [
            other for other in self._shared(document) if self._score(document, other, apart_from)
        ]

    def _score(self, document: int, other: int, apart_from: str) -> int:
        own, theirs = self._names[document], self._names[other]
        count = self._shared(document)[other] - (apart_from in own and apart_from in theirs)
        return count if count >= min(_LEAST_SHARE * min(len(own), len(theirs)), _ENOUGH) else 0

    def _count_shared(self, document: int) -> Counter[int]:
        shared = Counter(other for name in self._names[document] for other in self._holders[name])
        del shared[document]
        return shared
