"""Bringing the index of a source of documents up to date after a small load, without a pull."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from clew.cypher.store import Source
from clew.index.documents.corpus import corpus_of
from clew.index.documents.passages import differing_terms, passages_of
from clew.index.documents.pulling import Update, pull_changes
from clew.index.indexes import Indexes
from clew.index.source import SourceIndex


def update_index(
    indexes: Indexes, source: Source, before: str, after: str, keys: Sequence[str]
) -> None:
    """Between the two bookmarks, one load changed the nodes with these keys, and nothing else."""
    if last := indexes.saved_at(source, before):
        update = pull_changes(last, keys)
        index = indexes.save(source, after, update.structure, last.pull.seconds)
        if last.cache.is_saved("passages", last.stamp):
            _update_passages(last, index, update)


def _update_passages(last: SourceIndex, index: SourceIndex, update: Update) -> None:
    # It imports numba, which a load does not need until someone has asked a question in words.
    from clew.analytics.passages.table import PassageTable

    def build(table: PassageTable) -> PassageTable:
        corpus, documents = corpus_of(last), update.documents.old.copy()
        mentions = differing_terms(last, index, update.terms)[corpus.table.terms]
        outdated = np.unique(corpus.sentence_documents[corpus.table.sentences[mentions]])
        again = sorted({*documents[outdated].tolist(), *update.documents.new.tolist()} - {-1})
        documents[outdated] = -1
        new = PassageTable.of(passages_of(index, again), index.language)
        return table.updated(new, update.terms, documents, update.sentences.old)

    if table := last.cache.saved("passages", last.stamp, PassageTable):
        index.model("passages", PassageTable, partial(build, table))
