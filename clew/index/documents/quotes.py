"""Sentences as evidence, read live from the database."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from clew.analytics.arrays import Array
from clew.analytics.corpus import Corpus
from clew.analytics.matrices import row_of
from clew.cypher.reader import Quote
from clew.index.documents.corpus import corpus_of
from clew.index.documents.phrases import is_phrase
from clew.index.source import SourceIndex
from clew.results.hops import Evidence

_SPARE = 7
"""More sentences are read than shown, since only their text tells prose from a citation."""


class QuoteRequest(NamedTuple):
    sentences: Array
    terms: Sequence[int]
    """A sentence counts if it still mentions those of them that it has in the index."""


def quoted(
    index: SourceIndex, wanted: Sequence[QuoteRequest], most: int
) -> list[tuple[Evidence, ...]]:
    """Up to `most` of each item's sentences: the plainest first, from different documents."""
    corpus, keys = corpus_of(index), index.structure.concepts.keys

    def required(sentence: int, terms: Sequence[int]) -> list[str]:
        mentioned = row_of(corpus.mentions, sentence)
        return [keys[term] for term in terms if term in mentioned and not is_phrase(index, term)]

    asked = [
        [
            (corpus.sentence_keys[s], required(s, item.terms))
            for s in _shortlist(corpus, item.sentences, most + _SPARE)
        ]
        for item in wanted
    ]
    answers = iter(index.reader.quotes([pair for pairs in asked for pair in pairs]))
    found = []
    for pairs in asked:
        stored = [(key, quote) for (key, _), quote in zip(pairs, answers, strict=False) if quote]
        stored.sort(key=lambda pair: not _is_prose(pair[1].text))
        found.append(tuple(_evidence(key, quote) for key, quote in stored[:most]))
    return found


def _shortlist(corpus: Corpus, sentences: Array, most: int) -> list[int]:
    """Those with about six terms say something, and little else."""
    sizes = corpus.mentions.indptr[sentences + 1] - corpus.mentions.indptr[sentences]
    ranked = sentences[np.argsort(np.abs(sizes - 6), kind="stable")][: 20 * most].tolist()
    seen: Counter[int] = Counter()
    turns = {}
    for sentence, document in zip(ranked, corpus.sentence_documents[ranked].tolist(), strict=True):
        turns[sentence] = seen[document]
        seen[document] += 1
    return sorted(ranked, key=turns.__getitem__)[:most]


def _is_prose(text: str) -> bool:
    return 12 * sum(character.isdigit() or character in ";|" for character in text) < len(text) / 2


def _evidence(key: str, quote: Quote) -> Evidence:
    page = f"page {quote.page}" if quote.page else None
    text = quote.text.casefold()
    names = tuple(name for name in quote.names if name and name.casefold() in text)
    return Evidence(quote.text, quote.title, quote.url, page, quote.id, quote.date, key, names)
