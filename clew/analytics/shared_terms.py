"""One numbering for the terms of several sources of documents."""

from collections.abc import Sequence

import numpy as np

from clew.analytics.arrays import Array
from clew.analytics.equivalence import Equivalence
from clew.analytics.network import Network
from clew.analytics.structure import Concepts


def shared_terms(network: Network, equivalence: Equivalence, parts: Sequence[int]) -> list[Array]:
    """Each source's terms as common numbers.

    Terms that are the same share one. Any other joins an earlier source's term of one spelling,
    unless a user has told the two apart.
    """
    term_of: dict[int, int] = {}
    members_of: list[list[int]] = []
    known: dict[str, int] = {}
    found = []
    for part in parts:
        concepts = network.structures[part].concepts
        canonicals = equivalence.canonical_array(
            np.arange(*network.first_vertices[part : part + 2])
        ).tolist()
        spellings = _spellings(concepts) if len(parts) > 1 else []
        taken = {term_of[canonical] for canonical in canonicals if canonical in term_of}
        for spelling, row in spellings:
            canonical = canonicals[row]
            term = known.get(
                spelling, known.get(f"{spelling}s", known.get(spelling.removesuffix("s")))
            )
            if canonical in term_of or term is None or term in taken:
                continue
            if not any(equivalence.are_different(canonical, other) for other in members_of[term]):
                term_of[canonical] = term
                members_of[term].append(canonical)
                taken.add(term)
        for canonical in canonicals:
            if canonical not in term_of:
                term_of[canonical] = len(members_of)
                members_of.append([canonical])
        terms = [term_of[canonical] for canonical in canonicals]
        known = {spelling: terms[row] for spelling, row in spellings} | known
        found.append(np.array(terms, np.int64))
    return found


def _spellings(concepts: Concepts) -> list[tuple[str, int]]:
    """Each name and then each spelling, with its term's row."""
    lookup = concepts.lookup
    names = zip(concepts.names, range(len(concepts)), strict=True)
    return [*names, *zip(lookup.spellings, lookup.concepts.tolist(), strict=True)]
