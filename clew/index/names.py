"""The concepts that a question names, and those that a name in a document may stand for."""

import re

import numpy as np
from scipy import sparse

from clew.analytics.arrays import Array
from clew.analytics.extraction import variants
from clew.analytics.extraction.entities.corrections import Corrections
from clew.analytics.extraction.name_words import PERSON, THING
from clew.analytics.extraction.tagging import Key, Words
from clew.analytics.matrices import link_matrix
from clew.analytics.passages.collection import PassageCollection
from clew.analytics.wording import (
    NamedSpan,
    NameHashes,
    QuestionWording,
    name_hash,
    named_spans,
    without_brackets,
)
from clew.index.documents.corpus import corpus_of
from clew.index.snapshot import Snapshot
from clew.index.source import SourceIndex

_MOST_BEARERS = 8
"""A name or a surname that more subjects have points to none of them."""


def _name_hashes(index: SourceIndex) -> NameHashes:
    concepts = index.structure.concepts
    return index.model("name hashes", NameHashes, lambda: NameHashes.of(concepts.lookup))


def names_in(snapshot: Snapshot, wording: QuestionWording, is_usable: Array) -> list[NamedSpan]:
    """Those of a question, as canonical vertices. `is_usable` goes by those too."""

    def usable(vertices: Array) -> Array:
        canonicals = snapshot.equivalence.canonical_array(vertices)
        return np.where(is_usable[canonicals], canonicals, -1)

    hashes = map(_name_hashes, snapshot.indexes)
    sources = zip(hashes, snapshot.network.first_vertices, strict=False)
    return named_spans(wording, list(sources), usable)


def namesakes(snapshot: Snapshot, collection: PassageCollection) -> sparse.csr_array:
    """Canonical vertices by the same: terms, and the subjects that are called like them.

    Documents join two names only on evidence, but a reader would look such a subject up.
    """
    network = snapshot.network
    canonicals = snapshot.equivalence.canonical_array(np.arange(network.size))
    is_subject = np.isin(canonicals, collection.subjects)
    parts = list(zip(snapshot.indexes, network.first_vertices, strict=False))
    subjects = [(_name_hashes(index).among(is_subject[first:]), first) for index, first in parts]
    pairs = [np.empty((2, 0), np.int64)]
    for (index, first), (table, *_) in zip(parts, collection.parts, strict=True):
        if "documents" not in index.features:
            continue
        # A term that has a text of its own means no other subject of the same source.
        has_text = np.isin(np.arange(index.size), table.subjects[table.aboutness == 1])
        hashes = [name_hash(without_brackets(name)) for name in index.structure.concepts.names]
        for names, first_there in subjects:
            terms, concepts = names.find(hashes, _MOST_BEARERS)
            is_kept = ~has_text[terms] | (first_there != first)
            pairs.append(np.array([first + terms[is_kept], first_there + concepts[is_kept]]))
        similar = _similar_people(index, table.subjects)
        pairs.append(first + similar[:, ~has_text[similar[0]]])
    tails, heads = canonicals[np.hstack(pairs)]
    is_kept = (tails != heads) & collection.can_link[tails] & collection.can_link[heads]
    is_kept &= ~_are_ruled_out(snapshot, tails, heads)
    one_way = link_matrix(tails[is_kept], heads[is_kept], network.size)
    return one_way + one_way.T


def _similar_people(index: SourceIndex, subjects: Array) -> Array:
    """Two rows: names, and the people whom a passage is about and whom they may stand for."""

    def build() -> Array:
        corpus, names = corpus_of(index), list(index.structure.concepts.names)
        is_person = corpus.has_type(PERSON)
        people = np.intersect1d(np.flatnonzero(is_person), subjects)
        named = np.flatnonzero(is_person | corpus.has_type(THING))
        words = Words(index.language or "en")

        def keys(terms: Array, before: str) -> dict[int, Key]:
            return {t: words.keys_of(re.split(before, names[t])[0]) for t in terms.tolist()}

        # "Odo Lorn, Count of Tours" may be any Odo Lorn, but not one with another title.
        pairs = variants.may_be_meant(keys(named, "[,(]"), keys(people, "[(]"), _MOST_BEARERS)
        return np.array(list(pairs), np.int64).reshape(-1, 2).T

    return index.model("similar people", np.ndarray, build)


def _are_ruled_out(snapshot: Snapshot, tails: Array, heads: Array) -> Array:
    """Which pairs a user has told apart, or marked as a wrong hop."""
    equivalence = snapshot.equivalence
    groups = list(equivalence.different)
    for index, first in zip(snapshot.indexes, snapshot.network.first_vertices, strict=False):
        for names in Corrections.in_details(index.source.details).different:
            hashes = [name_hash(without_brackets(name)) for name in names]
            _, terms = _name_hashes(index).find(hashes)
            groups.append(equivalence.canonicals((first + terms).tolist()))
    is_out = equivalence.wrong.among(tails, heads)
    for group in groups:
        is_out |= np.isin(tails, group) & np.isin(heads, group)
    return is_out
