"""Reading and writing the hops that a user has marked as wrong.

A mark is no fact of any index. It is read for each snapshot, so that it holds at once, even while a
large source is being pulled, and changes no model.
"""

from collections.abc import Sequence
from typing import NamedTuple

from clew.cypher.alignments import Pair, giving, taking_back
from clew.cypher.catalog import query
from clew.cypher.database import Database
from clew.cypher.store import FORMAT
from clew.cypher.writes import Statement
from clew.records import WRONG_HOP, HopEnds


class HopMark(NamedTuple):
    keys: Pair
    names: tuple[str, str]
    ends: HopEnds

    def joins(self, a: str, b: str) -> bool:
        """Whether it holds for the concepts with these keys."""
        first, second = self.ends
        return (a in first and b in second) or (b in first and a in second)


def read_hop_marks(database: Database) -> list[HopMark]:
    """In order of their names."""
    rows = database.read(query("identity.wrong_hops"))
    marks = [HopMark(tuple(keys), tuple(names), tuple(ends)) for keys, names, ends in rows]
    return sorted(marks, key=lambda mark: (mark.names, mark.keys))


def marking(pairs: Sequence[Pair]) -> list[Statement]:
    marks = [giving(pair, WRONG_HOP) for pair in pairs]
    return [(query("store.set_format"), {"format": FORMAT}), *marks]


def unmarking(marks: Sequence[HopMark]) -> list[Statement]:
    """Each returns how many marks it retired."""
    return [taking_back(mark.keys, [WRONG_HOP]) for mark in marks]
