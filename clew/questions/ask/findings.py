"""What the texts, or the facts, contribute to an answer."""

from collections.abc import Set
from typing import NamedTuple

from msgspec.structs import replace

from clew.results.hops import Chain
from clew.results.trails import CitedPassage


class Findings(NamedTuple):
    passages: tuple[CitedPassage, ...] = ()
    chains: tuple[Chain, ...] = ()
    words: Set[int] = frozenset()
    """The numbers of the question's words that the passages have."""
    truncated: bool = False

    def then(self, later: "Findings") -> "Findings":
        def shifted(index: int | None, by: int) -> int | None:
            return None if index is None else index + by

        moved = (
            replace(
                passage,
                follows=shifted(passage.follows, len(self.passages)),
                chain=shifted(passage.chain, len(self.chains)),
            )
            for passage in later.passages
        )
        return Findings(
            (*self.passages, *moved),
            self.chains + later.chains,
            self.words | later.words,
            self.truncated or later.truncated,
        )
