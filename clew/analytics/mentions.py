"""The mentions of a source of documents as a table, and the pairs of them that can be hops."""

from collections.abc import Iterator
from dataclasses import dataclass, fields, replace
from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np

from clew.analytics.arrays import Array, ranges
from clew.analytics.pair_codes import pair_codes

NAMED, WITHIN, REFERRED, ABOUT, SENDER, RECIPIENT = range(6)
"""How a sentence has a term: by name, as part of a longer term, by a pronoun or a role, only as
the subject of its section, or in the header of a message."""

_PAIRS_AT_ONCE = 2_000_000


class Pairs(NamedTuple):
    """Rows of the table. Both of a pair belong to one sentence."""

    first: Array
    second: Array


@dataclass(frozen=True)
class Mentions:
    """One row for each term of each sentence, in order of sentence and then of position."""

    sentences: Array
    terms: Array
    roles: Array
    starts: Array
    """In characters."""
    clauses: Array
    denied: Array
    """The clauses that speak of the term, and those that deny something of it: a bit for each."""
    is_subject: Array
    """The sentence's document or section is about this term."""

    @classmethod
    def of(cls, *columns: Array) -> Self:
        table = cls(*columns)
        # Unlike `np.lexsort`, these two sorts are quick where few rows are out of order.
        positions = pair_codes(table.sentences, table.starts)
        order = np.argsort(positions, kind="stable")
        ranks = np.cumsum(np.diff(positions[order], prepend=-1) > 0)
        return table.where(order[np.argsort(pair_codes(ranks, table.terms[order]), kind="stable")])

    def where(self, rows: Array | slice) -> Self:
        return type(self)(*(getattr(self, field.name)[rows] for field in fields(self)))

    def of_sentences(self, sentences: Array) -> Self:
        """`sentences` rise."""
        firsts = np.searchsorted(self.sentences, sentences)
        return self.where(
            ranges(firsts, np.searchsorted(self.sentences, sentences, "right") - firsts)
        )

    def with_named(self, sentences: Array, terms: Array) -> Self:
        """With more mentions, of which nothing is known but their sentences."""
        more = Mentions(
            sentences, terms, *(np.full(len(terms), value) for value in (NAMED, 0, 255, 0, 0))
        )
        return self.joined(more)

    def joined(self, more: "Mentions") -> Self:
        columns = ((getattr(self, f.name), getattr(more, f.name)) for f in fields(self))
        return self.of(*(np.append(old, new.astype(old.dtype)) for old, new in columns))

    def renumbered(self, terms: Array) -> Self:
        return replace(self, terms=terms[self.terms])

    def parts(self) -> Iterator[Self]:
        """Of whole sentences, each with a bounded number of `pairs`."""
        sizes = np.bincount(self.sentences)
        is_last = np.diff(np.cumsum(sizes * (sizes - 1) // 2) // _PAIRS_AT_ONCE) > 0
        ends = [0, *np.cumsum(sizes)[:-1][is_last].tolist(), len(self.terms)]
        return (self.where(slice(*own)) for own in pairwise(ends))

    def pairs(self) -> Pairs:
        """Each two of a sentence once. In a header, only the sender with a recipient."""
        rows = np.arange(len(self.terms))
        later = np.searchsorted(self.sentences, self.sentences, "right") - rows - 1
        later[self.roles == RECIPIENT] = 0
        pairs = Pairs(np.repeat(rows, later), ranges(rows + 1, later))
        is_pair = (self.roles[pairs.first] == SENDER) == (self.roles[pairs.second] == RECIPIENT)
        is_pair &= self.roles[pairs.second] != SENDER
        return Pairs(pairs.first[is_pair], pairs.second[is_pair])

    def is_denial(self, pairs: Pairs) -> Array:
        """Each clause that speaks of both denies something of just one: "Ann never met Bo"."""
        first, second = pairs
        shared = self.clauses[first] & self.clauses[second]
        found: Array = (shared > 0) & (
            shared & (self.denied[first] ^ self.denied[second]) == shared
        )
        return found
