"""A source of documents as a structure: all of it, or the last one with what a load changed."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy import sparse

from clew.analytics.arrays import Array, Strings
from clew.analytics.corpus import Corpus
from clew.analytics.matrices import matrix_of
from clew.analytics.mentions import ABOUT, Mentions
from clew.analytics.splices import Splice
from clew.analytics.structure import Concepts, Facts, Structure
from clew.cypher.pulling import (
    PulledConcepts,
    PulledDocuments,
    Puller,
    RowsOfIds,
    numbered_by_key,
    strings_in,
)
from clew.index.documents.corpus import corpus_of, structure_after, structure_of
from clew.index.facts import facts_of
from clew.index.source import SourceIndex

_ANY_TYPE = "Term"
_PROPERTIES = ("types", "supertypes", "known_as", "specificity", "generic")


class Update(NamedTuple):
    structure: Structure
    terms: Array
    """The row that each term of the last structure has now, or -1."""
    documents: Splice
    sentences: Splice


def pull_all(puller: Puller) -> Structure:
    # Its lists of texts are gone by the time that the facts need the memory.
    return structure_of(puller.source.name, *_as_arrays(puller))


def _as_arrays(puller: Puller) -> tuple[Concepts, Corpus, Facts]:
    terms, documents = puller.concepts(_PROPERTIES), puller.documents()
    corpus = _corpus(terms, documents, RowsOfIds(terms.node_ids)(documents.mention_terms))
    return _concepts(terms), corpus, facts_of(puller.facts(terms.node_ids))


def pull_changes(last: SourceIndex, keys: Sequence[str]) -> Update:
    """Only the nodes with these keys have changed since the last pull, and only by a load."""
    puller = replace(last.reader.puller, keys=keys)
    terms, documents = puller.concepts(_PROPERTIES), puller.documents()
    old, corpus = last.structure.concepts, corpus_of(last)
    replaced = {key: row for key in keys if (row := old.with_key(key)) is not None}
    of_terms = Splice.in_order(
        len(old),
        replaced.values(),
        lambda row: (old.names[row], old.keys[row]),
        zip(terms.names, terms.keys, strict=True),
    )
    concepts, rows = old.spliced(_concepts(terms), of_terms), of_terms.old.copy()
    for key, row in zip(terms.keys, of_terms.new.tolist(), strict=True):
        if key in replaced:
            rows[replaced[key]] = row

    mentioned = numbered_by_key(puller.database, documents.mention_terms, concepts.with_key)
    part = _corpus(terms, documents, mentioned)
    stored = corpus.document_keys
    removed = [number for key in keys if (number := stored.find(key)) is not None]
    of_documents = Splice.in_order(len(stored), removed, stored.__getitem__, documents.keys)
    new, of_sentences = corpus.with_terms(part, of_terms, rows).with_documents(part, of_documents)

    is_gone = of_sentences.old[corpus.table.sentences] < 0
    is_gone |= np.isin(corpus.table.sentences, corpus.table.sentences[rows[corpus.table.terms] < 0])
    parted = rows[corpus.table.terms[is_gone]]
    structure = structure_after(last, concepts, new, rows, of_terms.new, [parted, part.table.terms])
    return Update(structure, rows, of_documents, of_sentences)


def _types(terms: PulledConcepts) -> Iterator[tuple[str, ...]]:
    return (tuple(strings_in(own)) or (_ANY_TYPE,) for own in terms.values["types"])


def _concepts(terms: PulledConcepts) -> Concepts:
    types = (own[0] for own in _types(terms))
    rows = zip(terms.names, terms.keys, types, terms.aliases, strict=True)
    return Concepts.of(rows, is_excluded=terms.have("generic"))


def _corpus(terms: PulledConcepts, documents: PulledDocuments, mentioned: Array) -> Corpus:
    """`mentioned` has the row of each mention's term, or -1."""
    # Few terms differ in their types.
    kinds: dict[tuple[tuple[str, ...], ...], int] = {}
    both = zip(_types(terms), map(strings_in, terms.values["supertypes"]), strict=True)
    numbers = [
        kinds.setdefault((own, (_ANY_TYPE, *own, *above)), len(kinds)) for own, above in both
    ]
    codes = {name: code for code, name in enumerate(sorted({n for _, own in kinds for n in own}))}

    def by_type(names: Iterable[Iterable[str]]) -> sparse.csr_array:
        columns = [{codes[name] for name in own} for own in names]
        return matrix_of(columns, len(codes))[np.array(numbers, int)].T.tocsr()

    specificity = [n if isinstance(n, int | float) else 1 for n in terms.values["specificity"]]
    return Corpus(
        table=_mentions(documents, mentioned),
        sentence_keys=Strings.of(documents.sentence_keys),
        sentence_documents=documents.sentence_documents,
        document_keys=Strings.of(documents.keys),
        document_dates=Strings.of(documents.dates),
        type_names=Strings.of(codes),
        types=by_type(own for own, _ in kinds),
        members=by_type(own for _, own in kinds),
        specificity=np.array(specificity, np.float32).clip(0.001, 1),
        known_as=Strings.of("\n".join(strings_in(own)) for own in terms.values["known_as"]),
    )


def _mentions(documents: PulledDocuments, terms: Array) -> Mentions:
    codes = documents.mentions
    roles = (codes >> 20 & 7).astype(np.uint8)
    table = Mentions.of(
        documents.mention_sentences,
        terms,
        roles,
        (codes >> 23).astype(np.int32),
        np.where(roles == ABOUT, 0, codes).astype(np.uint8),
        (codes >> 8).astype(np.uint8),
        (codes >> 16 & 1 > 0) | (roles == ABOUT),
    )
    return table.where(table.terms >= 0)
