"""The sentences and mentions in the index of a source: `corpus_of(graph.index(NAME))`."""

from clew.index.documents.corpus import corpus_of

__all__ = ["corpus_of"]
