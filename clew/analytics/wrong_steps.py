"""The steps between vertices that a user has marked as wrong."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Self

import numpy as np

from clew.analytics.arrays import Array
from clew.analytics.network import Network
from clew.analytics.pair_codes import pair_codes
from clew.records import HopEnds


@dataclass(frozen=True)
class WrongSteps:
    """Each in both directions, and between all the concepts that are the same as its ends."""

    pairs: Sequence[tuple[int, int]] = ()

    @classmethod
    def of(cls, network: Network, hops: Iterable[HopEnds]) -> Self:
        pairs = {
            pair
            for a, b in (map(network.with_keys, ends) for ends in hops)
            for pair in (*product(a, b), *product(b, a))
        }
        return cls(sorted(pairs))

    def __bool__(self) -> bool:
        return bool(self.pairs)

    def as_array(self) -> Array:
        """A row for each step."""
        return np.array(self.pairs, np.int64).reshape(-1, 2)

    def among(self, tails: Array, heads: Array) -> Array:
        """Which of these steps are wrong."""
        wrong_tails, wrong_heads = self.as_array().T
        is_wrong = np.isin(tails, wrong_tails)
        near = np.flatnonzero(is_wrong)
        wrong = pair_codes(wrong_tails, wrong_heads)
        is_wrong[near] = np.isin(pair_codes(tails[near], heads[near]), wrong)
        return is_wrong
