"""The passages of several sources under one numbering, and the links between them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple, Self

import numpy as np
from scipy import sparse

from clew.analytics.arrays import Array
from clew.analytics.equivalence import Equivalence
from clew.analytics.matrices import cells_of, strongest, summed_cells
from clew.analytics.network import locate_in
from clew.analytics.passages.cutting import NO_SUBJECT
from clew.analytics.passages.table import PassageTable

_OF_SUBJECT = 10
"""A passage's subject weighs as much as so many mentions."""
_OF_MENTIONS = 0.04
"""It grows by this share for each mention elsewhere: many who follow one want the text about it."""
_OF_LATER_PASSAGE = 0.25
"""A text says most of its subject at its start."""
_OF_NAMESAKE = 0.3
_MOST_A_CONCEPT = 2_000
"""A concept that more passages mention says next to nothing of them."""


class CollectionPart(NamedTuple):
    table: PassageTable
    first_passage: int
    first_vertex: int


class MentionRows(NamedTuple):
    """The mentions of some passages of one part."""

    owners: Array
    """Indices into those passages."""
    rows: Array
    vertices: Array
    weights: Array


class PassageCollection:
    def __init__(
        self, tables: Sequence[tuple[PassageTable, int]], equivalence: Equivalence, can_link: Array
    ) -> None:
        """Each table comes with its source's first vertex. `can_link` goes by canonical vertex."""
        *self._firsts, self.size = accumulate((len(table) for table, _ in tables), initial=0)
        self.parts = [
            CollectionPart(t, first, vertex)
            for (t, vertex), first in zip(tables, self._firsts, strict=True)
        ]
        self.equivalence, self.can_link = equivalence, can_link
        subjects = [
            np.where(table.subjects == NO_SUBJECT, NO_SUBJECT, table.subjects + first_vertex)
            for table, first_vertex in tables
        ]
        self.subjects = equivalence.canonical_array(np.concatenate(subjects))
        self.aboutness = np.concatenate([table.aboutness for table, _ in tables])

    def locate(self, passage: int) -> tuple[int, int]:
        """The number of its part, and its number there."""
        return locate_in(self._firsts, passage)

    def by_part(self, passages: Array) -> Iterator[tuple[int, Array, Array]]:
        """The number of each part that has any, their indices, and their numbers there."""
        for number, (table, first, _) in enumerate(self.parts):
            indices = np.flatnonzero((passages >= first) & (passages < first + len(table)))
            if len(indices):
                yield number, indices, passages[indices] - first

    def mentions(self, number: int, passages: Array) -> MentionRows:
        """Those that can link, for passages by their numbers in a part."""
        table, first_passage, first_vertex = self.parts[number]
        columns = table.mentions
        rows, owners = cells_of(columns.offsets, passages)
        concepts = columns.concepts[rows] + first_vertex
        vertices = self.equivalence.canonical_array(concepts)
        is_kept = self.can_link[vertices]
        if wrong := self.equivalence.wrong:
            is_kept &= ~wrong.among(vertices, self.subjects[first_passage + passages[owners]])
        rows = rows[is_kept]
        return MentionRows(owners[is_kept], rows, vertices[is_kept], columns.weights[rows])

    def vertices_of(self, passage: int) -> set[int]:
        number, own = self.locate(passage)
        mentioned = self.mentions(number, np.array([own])).vertices.tolist()
        return {int(self.subjects[passage]), *mentioned}

    def openings(self) -> Array:
        """Which passages are the first of their document, or the first there on their subject."""
        documents = np.concatenate([part.table.bounds[:, 0] for part in self.parts])
        opens: Array = np.abs(np.diff([documents, self.subjects], prepend=-1)).sum(axis=0) > 0
        opens[[part.first_passage for part in self.parts if len(part.table)]] = True
        return opens

    def linking_subjects(self, passages: Array) -> tuple[Array, Array, Array]:
        """The indices of those whose subject can link, those subjects, and their weights."""
        indices = np.flatnonzero(self.aboutness[passages])
        indices = indices[self.can_link[self.subjects[passages[indices]]]]
        chosen = passages[indices]
        return indices, self.subjects[chosen], _OF_SUBJECT * self.aboutness[chosen]


@dataclass(frozen=True)
class PassageLinks:
    weights: sparse.csr_array
    """Canonical vertices by passages: how likely a reader who follows each is to turn to each."""
    totals: Array
    """What a row is to be divided by. A text counts once, since its best passage is sought."""
    counts: Array
    """How many passages have each vertex, before the weakest were dropped."""
    namesakes: sparse.csr_array
    """Vertices by vertices. A row of `weights` includes a share of those of its namesakes."""

    @classmethod
    def of(cls, collection: PassageCollection, namesakes: sparse.csr_array) -> Self:
        cells = []
        for number, (table, first, _) in enumerate(collection.parts):
            own = collection.mentions(number, np.arange(len(table)))
            cells.append((own.weights, own.vertices, own.owners + first))
        shape = len(collection.can_link), collection.size
        mentions = summed_cells(cells, shape)
        totals = mentions.sum(axis=1)
        passages, subjects, about = collection.linking_subjects(np.arange(collection.size))
        about, opens = (
            about * (1 + totals[subjects] * _OF_MENTIONS),
            collection.openings()[passages],
        )
        totals = totals + np.bincount(subjects, about * opens, len(totals))
        about *= np.where(opens, 1, _OF_LATER_PASSAGE)
        weights = mentions + summed_cells([(about, subjects, passages)], shape)
        shares = namesakes.astype(np.float32) * np.float32(_OF_NAMESAKE)
        weights += shares @ weights
        counts = np.diff(weights.indptr)
        return cls(strongest(weights, _MOST_A_CONCEPT), totals + shares @ totals, counts, namesakes)

    def among(self, vertices: Array, passages: Array) -> Array:
        """These rows and columns of `weights`. Indexing it would take time for every column."""
        cells, rows = cells_of(self.weights.indptr, vertices)
        kept, columns = np.nonzero(self.weights.indices[cells, None] == passages)
        found = np.zeros((len(vertices), len(passages)), np.float32)
        found[rows[kept], columns] = self.weights.data[cells[kept]]
        return found
