"""The sentences and mentions behind a source that has documents."""

import uuid
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy import sparse

from clew.analytics import cooccurrence
from clew.analytics.arrays import Array
from clew.analytics.corpus import Corpus
from clew.analytics.structure import Concepts, Facts, Structure
from clew.analytics.text import TextSpace
from clew.analytics.text.space import weigh
from clew.index.source import SourceIndex
from clew.progress import stage


class _Extras(NamedTuple):
    corpus: Corpus
    name_parts: sparse.csr_array


def structure_of(source: str, concepts: Concepts, corpus: Corpus, added: Facts) -> Structure:
    parts = cooccurrence.parts_of_names(concepts.lookup, len(concepts))
    facts = cooccurrence.facts_of_corpus(corpus, parts, concepts.is_left_out, added)
    return Structure.of(source, concepts, facts, _Extras(corpus, parts))


def structure_after(
    index: SourceIndex,
    concepts: Concepts,
    corpus: Corpus,
    rows: Array,
    changed: Array,
    in_changed_sentences: Sequence[Array] = (),
) -> Structure:
    """`structure_of`, in little time if few terms and sentences differ from those of the index.

    `rows` has the row of each term of the index, or -1. The `changed` terms are new or differ.
    """
    parts = cooccurrence.parts_after(
        name_parts(index), rows, concepts.lookup, len(concepts), changed
    )
    table, is_touched = corpus.table, np.zeros(len(concepts) + 1, bool)
    is_touched[changed] = True
    beside = table.of_sentences(np.unique(table.sentences[is_touched[table.terms]])).terms
    is_touched[np.concatenate([beside, *in_changed_sentences])] = True
    old, is_generic = index.structure.facts, concepts.is_left_out
    facts = cooccurrence.facts_after(old, rows, corpus, parts, is_generic, is_touched[:-1])
    return Structure.of(index.name, concepts, facts, _Extras(corpus, parts))


def with_fewer_mentions(index: SourceIndex, corpus: Corpus) -> Structure:
    concepts, parts = index.structure.concepts, name_parts(index)
    added = cooccurrence.added_facts(index.structure.facts, np.arange(index.size), index.size)
    facts = cooccurrence.facts_of_corpus(corpus, parts, concepts.is_left_out, added)
    return Structure.of(index.name, concepts, facts, _Extras(corpus, parts))


def variant_of(index: SourceIndex, structure: Structure) -> SourceIndex:
    """The source with more terms or fewer mentions. It serves few questions, so it is not saved."""
    pull = replace(index.pull, structure=structure, digest=uuid.uuid4().hex)
    return SourceIndex(index.reader, index.features, pull, folder=None)


def corpus_of(index: SourceIndex) -> Corpus:
    """The sentences, mentions and semantic types of a source of documents."""
    return _extras(index).corpus


def name_parts(index: SourceIndex) -> sparse.csr_array:
    """Terms by terms: 1 where the column is the row itself, or part of its name."""
    return _extras(index).name_parts


def _extras(index: SourceIndex) -> _Extras:
    return index.cache.get("extras", lambda: index.structure.extras.model(_Extras))


def sentence_counts(index: SourceIndex) -> TextSpace:
    """Word counts of the sentences: row i is sentence i of the corpus."""

    def build() -> TextSpace:
        with stage(f"Indexing the sentences of {index.name}"):
            texts = index.reader.texts(corpus_of(index).sentence_keys)
            return TextSpace.fit(texts, index.language, weighting="tf")

    return index.model("sentence words", TextSpace, build)


def sentence_space(index: SourceIndex) -> TextSpace:
    """The same with TF-IDF weights."""
    counts = sentence_counts(index)
    vectors = weigh(counts.vectors.copy(), counts.idf, "tfidf", 0)
    return replace(counts, vectors=vectors, postings=vectors.T.tocsr(), weighting="tfidf")
