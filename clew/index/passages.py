"""The models that answer a question in plain words."""

import re
from collections.abc import Sequence

import numpy as np
from scipy import sparse

from clew.analytics.arrays import Array
from clew.analytics.extraction import variants
from clew.analytics.extraction.name_words import PERSON, THING
from clew.analytics.extraction.tagging import Key, Words
from clew.analytics.matrices import link_matrix
from clew.analytics.passages.collection import PassageCollection, PassageLinks
from clew.analytics.passages.table import PassageTable
from clew.analytics.wording import (
    NamedSpan,
    NameKeys,
    Wording,
    name_key,
    named_spans,
    without_brackets,
)
from clew.index.documents.corpus import corpus_of
from clew.index.kinds import kind_of
from clew.index.snapshot import Snapshot
from clew.index.source import SourceIndex

_MOST_NAMESAKES = 8
"""A name that more subjects have points to none of them."""


def passage_table(index: SourceIndex) -> PassageTable:
    def build() -> PassageTable:
        return PassageTable.of(kind_of(index).passages(), index.language)

    # The passages of documents rest on their mentions, which are facts.
    model = index.model if "documents" in index.features else index.text_model
    return model("passages", PassageTable, build)


def name_keys(index: SourceIndex) -> NameKeys:
    return index.model("name keys", NameKeys, lambda: NameKeys.of(index.structure.concepts.lookup))


def names_in(snapshot: Snapshot, wording: Wording, is_usable: Array) -> list[NamedSpan]:
    """Those of a question, as canonical vertices. `is_usable` goes by those too."""

    def usable(vertices: Array) -> Array:
        canonicals = snapshot.equivalence.canonical_array(vertices)
        return np.where(is_usable[canonicals], canonicals, -1)

    sources = zip(map(name_keys, snapshot.indexes), snapshot.network.first_vertices, strict=False)
    return named_spans(wording, list(sources), usable)


def collection_of(snapshot: Snapshot) -> PassageCollection:
    """For a snapshot whose sources all have prose."""

    def build() -> PassageCollection:
        network, equivalence = snapshot.network, snapshot.equivalence
        tables = list(
            zip(map(passage_table, snapshot.indexes), network.first_vertices, strict=False)
        )
        cannot_link = network.is_excluded | ~network.joined(lambda s: s.concepts.is_entity)
        return PassageCollection(tables, equivalence, ~equivalence.pooled(cannot_link))

    return snapshot.cache.get("passages", build)


def links_of(snapshot: Snapshot) -> PassageLinks:
    def build() -> PassageLinks:
        collection = collection_of(snapshot)
        return PassageLinks.of(collection, _namesakes(snapshot, collection))

    return snapshot.model("passage links", PassageLinks, build)


def _namesakes(snapshot: Snapshot, collection: PassageCollection) -> sparse.csr_array:
    """Joins the terms that no passage is about with the subjects that are called like them.

    Documents join two names only on evidence, but a reader would look such a subject up.
    """
    network, size = snapshot.network, snapshot.network.size
    canonicals = snapshot.equivalence.canonical_array(np.arange(size))
    is_subject, is_free = np.zeros(size, bool), collection.can_link.copy()
    is_subject[collection.subjects[collection.aboutness > 0]] = True
    is_free[_told_apart(snapshot)] = False
    is_head, is_tail = ((is_free & own)[canonicals] for own in (is_subject, ~is_subject))
    parts = list(zip(snapshot.indexes, network.first_vertices, strict=False))
    subjects = [(name_keys(i).among(is_head[first:]), first) for i, first in parts]
    pairs = [np.empty((2, 0), np.int64)]
    for index, first in parts:
        if "documents" in index.features:
            terms = np.flatnonzero(is_tail[first : first + index.size])
            spellings = list(index.structure.concepts.names)
            keys = [name_key(without_brackets(spellings[t])) for t in terms.tolist()]
            for names, first_subject in subjects:
                found, concepts = names.find(keys, _MOST_NAMESAKES)
                pairs.append(np.array([first + terms[found], first_subject + concepts]))
            pairs.append(first + _similar_people(index))
    tails, heads = np.hstack(pairs)
    is_kept = is_tail[tails] & is_head[heads]
    one_way = link_matrix(canonicals[tails[is_kept]], canonicals[heads[is_kept]], size)
    return one_way + one_way.T


def _similar_people(index: SourceIndex) -> Array:
    """Two rows: names, and the people whom a passage is about and whom they may stand for."""

    def build() -> Array:
        corpus, names = corpus_of(index), list(index.structure.concepts.names)
        is_person = corpus.has_type(PERSON)
        people = np.intersect1d(np.flatnonzero(is_person), passage_table(index).subjects)
        named = np.flatnonzero(is_person | corpus.has_type(THING))
        words = Words(index.language or "en")

        def keys(terms: Array, before: str) -> dict[int, Key]:
            return {t: words.keys_of(re.split(before, names[t])[0]) for t in terms.tolist()}

        # "Odo Lorn, Count of Tours" may be any Odo Lorn, but not one with another title.
        pairs = variants.may_be_meant(keys(named, "[,(]"), keys(people, "[(]"), _MOST_NAMESAKES)
        return np.array(list(pairs), np.int64).reshape(-1, 2).T

    return index.model("similar people", np.ndarray, build)


def _told_apart(snapshot: Snapshot) -> Sequence[int]:
    """The canonical vertices that a user has told from another."""
    found = list(snapshot.equivalence.told_apart)
    for index, first in zip(snapshot.indexes, snapshot.network.first_vertices, strict=False):
        for names in index.source.details.get("corrections", {}).get("different", ()):
            keys = [name_key(without_brackets(name)) for name in names]
            found += snapshot.equivalence.canonicals(
                (first + name_keys(index).find(keys)[1]).tolist()
            )
    return found
