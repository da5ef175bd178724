"""The class hierarchy as people browse it, cycles and all."""

from functools import cached_property

import numpy as np
from scipy import sparse
from scipy.sparse import csgraph

from clew.analytics.arrays import Array
from clew.analytics.matrices import row_of
from clew.analytics.ontology.schema import OntologySchema, with_subclasses


class Tree:
    def __init__(self, schema: OntologySchema) -> None:
        self.schema = schema
        self._parents = schema.parents[schema.classes, schema.classes]

    @cached_property
    def roots(self) -> Array:
        """The top classes, those with the most below them first.

        A class that the ontology says nothing of is mostly another vocabulary's. It counts only
        what no described root has below it, and among equals it comes last.
        """
        tops = self._tops()
        is_described = self.schema.described[tops] > 0
        own_rows = sparse.eye_array(self.schema.class_count, format="csr")[tops]
        below = with_subclasses(own_rows, self._parents, np.ones(len(tops), bool))
        is_unreached = is_described @ below == 0
        counts = np.where(is_described, below.sum(axis=1), below @ is_unreached)
        return tops[np.lexsort((~is_described, -counts))]

    def _tops(self) -> Array:
        """Classes without a parent, and one class of each cycle that has none."""
        count, cycles = csgraph.connected_components(self._parents, connection="strong")
        children, parents = self._parents.nonzero()
        is_top = np.ones(count, bool)
        is_top[cycles[children][cycles[children] != cycles[parents]]] = False
        return np.sort(np.unique(cycles, return_index=True)[1][is_top])

    def path(self, entity: int) -> list[int]:
        """A shortest way down to a parent of the class, from the first root above it."""
        above, reached_from = csgraph.breadth_first_order(self._parents, entity)
        step, path = int(self.roots[np.isin(self.roots, above).argmax()]), []
        while step != entity:
            path.append(step)
            step = int(reached_from[step])
        return path

    def axioms(self, entity: int) -> Array:
        """Those that apply to a class, the narrowest first, less those that apply to anything."""
        schema = self.schema
        applies = np.isin(schema.domains, schema.covering(entity))
        applies &= ~np.isin(schema.domains, schema.open_ends)
        applies |= schema.has_form("stated") & np.isin(schema.ranges, schema.covering(entity))
        found = np.flatnonzero(applies)
        breadth = np.diff(schema.members.indptr)[schema.domains[found]]
        return found[np.lexsort((schema.forms[found], schema.relations[found], breadth))]

    def children(self, entity: int) -> Array:
        return np.sort(row_of(self.schema.children, entity))
