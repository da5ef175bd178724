"""Sentences as evidence, read live from the database."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from clew.analytics import cooccurrence
from clew.analytics.arrays import Array, ranks_in_groups
from clew.analytics.corpus import Corpus
from clew.analytics.matrices import row_of
from clew.analytics.mentions import ABOUT, RECIPIENT, REFERRED, SENDER, Mentions, Pairs
from clew.analytics.passages.cutting import Location
from clew.analytics.statements import words_between
from clew.cypher.reader import Quote, QuotedMention
from clew.index.documents.corpus import corpus_of
from clew.index.documents.phrases import is_phrase
from clew.index.source import SourceIndex
from clew.results.hops import Evidence, Reference, Statement

_PLACES: dict[str | None, str] = {"quoted": "quoted from an earlier message"}
_SPARE = 7
"""More sentences are read than shown, since only their text shows which states the relation."""


class QuoteRequest(NamedTuple):
    sentences: Array
    terms: Sequence[int]
    """A sentence counts if it still mentions those of them that it has in the index."""


class TermHop(NamedTuple):
    tail: int
    head: int
    is_message: bool
    within: Location | None


def quoted(
    index: SourceIndex, wanted: Sequence[QuoteRequest], most: int
) -> list[tuple[Evidence, ...]]:
    """Up to `most` of each item's sentences: the plainest first, from different documents."""
    corpus, shortlists = corpus_of(index), []
    for sentences, terms in wanted:
        # Those with about six terms say something, and little else.
        sizes = corpus.mentions.indptr[sentences + 1] - corpus.mentions.indptr[sentences]
        ranked = sentences[np.argsort(np.abs(sizes - 6), kind="stable")]
        shortlists.append(QuoteRequest(_from_different_documents(corpus, ranked, most), terms))
    return [
        tuple(
            evidence for _, _, evidence in sorted(found, key=lambda each: _rank(*each[1:]))[:most]
        )
        for found in _read(index, shortlists)
    ]


def quoted_hops(
    index: SourceIndex, hops: Sequence[TermHop], most: int
) -> list[tuple[Evidence, ...]]:
    """Up to `most` sentences for each, first the one that best states the relation."""
    corpus, shortlists, denials = corpus_of(index), [], []
    for hop in hops:
        sentences, is_denial = _best_sentences(index, hop)
        shortlist = _from_different_documents(corpus, sentences, most)
        # That something is also denied is worth knowing.
        shortlist = np.append(shortlist, np.setdiff1d(sentences[is_denial][:1], shortlist))
        shortlists.append(QuoteRequest(shortlist, hop[:2]))
        denials.append(set(sentences[is_denial].tolist()))
    quotes = []
    for found, denied in zip(_read(index, shortlists), denials, strict=True):
        own = [(quote, replace(evidence, denied=s in denied)) for s, quote, evidence in found]
        ranked = [evidence for _, evidence in sorted(own, key=lambda each: _rank(*each))]
        last = [evidence for evidence in ranked[most:] if evidence.denied][:1]
        quotes.append((*ranked[: most - len(last)], *last))
    return quotes


def sentences_of_hop(corpus: Corpus, hop: TermHop) -> Array:
    table, pairs = _mentions_of_hop(corpus, hop)
    sentences: Array = table.sentences[pairs.first]
    return sentences


def _best_sentences(index: SourceIndex, hop: TermHop) -> tuple[Array, Array]:
    """The sentences of a hop, those first that say most of it, and which of them are denials."""
    table, pairs = _mentions_of_hop(corpus_of(index), hop)
    weights = cooccurrence.pair_weights(table, pairs, index.structure.concepts.is_left_out)
    roles = table.roles[pairs.first], table.roles[pairs.second]
    weights[np.isin(roles, (REFERRED, ABOUT)).any(axis=0)] /= 2
    order = np.argsort(-weights, kind="stable")
    return table.sentences[pairs.first[order]], table.is_denial(pairs)[order]


def _mentions_of_hop(corpus: Corpus, hop: TermHop) -> tuple[Mentions, Pairs]:
    """The mentions of the sentences that have both ends, and the pair in each that is this hop."""
    sentences = corpus.shared_sentences(hop.tail, hop.head)
    if hop.within:
        sentences = sentences[(sentences >= hop.within.first) & (sentences < hop.within.end)]
    table = corpus.table.of_sentences(sentences)
    rows = (np.flatnonzero(table.terms == term) for term in hop[:2])
    pairs = Pairs(*(own[np.unique(table.sentences[own], return_index=True)[1]] for own in rows))
    roles = table.roles[pairs.first], table.roles[pairs.second]
    is_kept = (roles[0] == SENDER) & (roles[1] == RECIPIENT)
    if not hop.is_message:
        is_kept = (roles[0] < SENDER) & (roles[1] < SENDER)
    return table, Pairs(pairs.first[is_kept], pairs.second[is_kept])


def _from_different_documents(corpus: Corpus, ranked: Array, most: int) -> Array:
    sentences = ranked[: 20 * (most + _SPARE)]
    turns = ranks_in_groups(corpus.sentence_documents[sentences])
    chosen: Array = sentences[np.argsort(turns, kind="stable")[: most + _SPARE]]
    return chosen


def _read(
    index: SourceIndex, wanted: Sequence[QuoteRequest]
) -> list[list[tuple[int, Quote, Evidence]]]:
    corpus, concepts = corpus_of(index), index.structure.concepts
    asked = []
    for sentences, terms in wanted:
        stored = [term for term in terms if not is_phrase(index, term)]
        has = [np.isin(sentences, row_of(corpus.evidence, term)) for term in stored]
        for number, sentence in enumerate(sentences.tolist()):
            keys = [
                concepts.keys[term] for term, own in zip(stored, has, strict=True) if own[number]
            ]
            asked.append((corpus.sentence_keys[sentence], keys))
    answers = zip(asked, index.reader.quotes(asked), strict=True)
    found = []
    for sentences, terms in wanted:
        names = {concepts.keys[term]: concepts.names[term] for term in terms}
        read = zip(sentences.tolist(), answers, strict=False)
        found.append([(s, q, _evidence(key, q, names)) for s, ((key, _), q) in read if q])
    return found


def _rank(quote: Quote, evidence: Evidence) -> tuple[bool, ...]:
    is_prose = 24 * sum(c.isdigit() or c in ";|" for c in quote.text) < len(quote.text)
    return (
        evidence.denied,
        quote.layout == "heading",
        evidence.about is not None,
        evidence.statement is None,
        not is_prose,
        quote.layout in ("note", "quoted"),
        bool(evidence.references),
    )


def _evidence(key: str, quote: Quote, names: dict[str, str]) -> Evidence:
    """`names` has those of the terms by their keys."""
    lowered = quote.text.casefold()
    mentions = sorted((m for m in quote.mentions if not m.is_about), key=lambda m: m.start or 0)
    spellings = (text for m in mentions for text in ([m.text] if m.text else m.names))
    references = tuple(
        Reference(m.text, names[m.key]) for m in mentions if m.text and m.by in ("pronoun", "role")
    )
    about = next((names[m.key] for m in quote.mentions if m.is_about), None)
    basis = "subject" if references or about else "sentence"
    return Evidence(
        quote.text,
        quote.title,
        quote.url,
        f"page {quote.page}" if quote.page else _PLACES.get(quote.layout),
        quote.id,
        quote.date,
        key,
        tuple(text for text in spellings if text and text.casefold() in lowered),
        "header" if quote.layout == "header" else basis,
        references,
        about,
        _statement(quote, mentions, names),
    )


def _statement(
    quote: Quote, mentions: Sequence[QuotedMention], names: dict[str, str]
) -> Statement | None:
    # A user may have edited the sentence since.
    spans = [
        range(m.start, m.start + len(m.text))
        for m in mentions
        if m.text and m.start is not None and quote.text.startswith(m.text, m.start)
    ]
    if len(spans) != 2 or len(mentions) != 2:
        return None
    if [mention.by for mention in mentions] == ["sender", "recipient"]:
        words: str | None = cooccurrence.WROTE_TO.label
    else:
        words = words_between(quote.text, quote.tags, *spans)
    return Statement(names[mentions[0].key], words, names[mentions[1].key]) if words else None
