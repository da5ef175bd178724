"""Which terms of documents may be one, though too little shows it for clew to join them?"""

import math
from functools import partial
from typing import NamedTuple

from clew.cypher.pulling import strings_in
from clew.errors import InputError
from clew.index.documents.corpus import corpus_of
from clew.index.documents.quotes import QuoteRequest, quoted
from clew.index.snapshot import Snapshot
from clew.index.source import SourceIndex
from clew.results.documents import Bearer, Suggestion, Suggestions


class _Doubt(NamedTuple):
    consequence: float
    source: SourceIndex
    terms: tuple[int, int]
    names: tuple[str, str]
    reason: str


def suggestions(snapshot: Snapshot, k: int) -> Suggestions:
    if not (indexes := snapshot.having("documents")):
        raise InputError("Merges are suggested for documents, and no chosen source holds any.")

    def is_open(doubt: _Doubt) -> bool:
        """The user may have given a verdict on the two concepts."""
        keys = doubt.source.structure.concepts.keys
        a, b = snapshot.network.with_keys(keys[term] for term in doubt.terms)
        equivalence = snapshot.equivalence
        return not (len(equivalence.canonicals((a, b))) == 1 or equivalence.are_different(a, b))

    found = [d for i in indexes for d in i.cache.get("doubts", partial(_doubts, i))]
    doubts = sorted(filter(is_open, found), key=lambda doubt: (-doubt.consequence, doubt.names))
    shown = filter(None, map(_suggestion, doubts[:k]))
    return Suggestions(suggestions=tuple(shown), total=len(doubts), stale=snapshot.stale)


def _doubts(index: SourceIndex) -> list[_Doubt]:
    concepts, uses = index.structure.concepts, corpus_of(index).frequencies
    terms = index.reader.puller.concepts(["_local_name", "_maybe_same"])
    by_name = {name: term for term, name in enumerate(terms.names)}
    local_names, doubts = terms.values["_local_name"], []
    for term in by_name.values():
        for entry in strings_in(terms.values["_maybe_same"][term]):
            reason, _, name = entry.partition("\t")
            pair = [own for own in (term, by_name.get(name)) if own is not None]
            rows = {row: t for t in pair if (row := concepts.with_key(terms.keys[t])) is not None}
            if len(rows) == 2:
                # The one with a name of its own comes first, since it names the merged term.
                a, b = sorted(rows, key=lambda row: (bool(local_names[rows[row]]), -uses[row]))
                first, second = (local_names[rows[row]] or terms.names[rows[row]] for row in (a, b))
                fewer, more = sorted((uses[a], uses[b]))
                consequence = fewer * math.log1p(more)
                doubts.append(_Doubt(consequence, index, (a, b), (first, second), reason))
    return doubts


def _suggestion(doubt: _Doubt) -> Suggestion | None:
    """None if the sentences of either have gone."""
    index, corpus = doubt.source, corpus_of(doubt.source)
    requests = [QuoteRequest(corpus.sentences_of(term), [term]) for term in doubt.terms]
    sides = [
        Bearer(index.structure.concept(term), name, int(corpus.frequencies[term]), quotes[0])
        for term, name, quotes in zip(
            doubt.terms, doubt.names, quoted(index, requests, 1), strict=True
        )
        if quotes
    ]
    return Suggestion(index.name, doubt.reason, (sides[0], sides[1])) if sides[1:] else None
