"""Documents: a hop is a sentence that mentions both terms."""

from collections.abc import Collection, Iterator, Sequence

import numpy as np
from scipy import sparse

from clew.analytics import cooccurrence
from clew.analytics.arrays import Array, Strings
from clew.analytics.corpus import Corpus
from clew.analytics.extraction.name_words import PERSON
from clew.analytics.matrices import matrix_of
from clew.analytics.mentions import ABOUT, Mentions
from clew.analytics.passages.cutting import Location, PassageText, TextUnit
from clew.analytics.periods import Period
from clew.analytics.structure import Concepts, Structure
from clew.cypher.pulling import PulledConcepts, PulledDocuments, RowsOfIds, strings_in
from clew.cypher.reader import Quote, Reader
from clew.index.cache import Cache
from clew.index.documents import passages, phrases
from clew.index.documents.corpus import corpus_of, structure_of, variant_of
from clew.index.documents.quotes import TermHop, quoted_hops, sentences_of_hop
from clew.index.kinds.base import Fact, Kind, LivePassage, facts_of
from clew.index.source import SourceIndex
from clew.results.hops import Evidence

_ANY_TYPE = "Term"
_SENTENCES_A_HOP = 5
_SENTENCES_AN_OPENING = 8


class TextKind(Kind):
    @staticmethod
    def pull(reader: Reader) -> Structure:
        terms = reader.puller.concepts(
            ["types", "supertypes", "known_as", "specificity", "generic"]
        )
        types = [strings_in(own) or [_ANY_TYPE] for own in terms.values["types"]]
        rows = zip(terms.names, terms.keys, (own[0] for own in types), terms.aliases, strict=True)
        concepts = Concepts.of(rows, is_excluded=terms.have("generic"))
        corpus = _corpus(terms, types, reader.puller.documents())
        added = facts_of(reader.puller.facts(terms.node_ids))
        return structure_of(reader.source.name, concepts, corpus, added)

    def weights(self) -> Array:
        return self.structure.facts.columns["shared"].astype(np.float64)

    def relevance(self, goals: Sequence[int]) -> Array:
        corpus = corpus_of(self.index)
        return cooccurrence.relevance(corpus, goals) if goals else corpus.specificity.copy()

    def including(self, topics: Sequence[str]) -> SourceIndex:
        return phrases.including(self.index, topics)

    def dates(self) -> Sequence[str]:
        return list(corpus_of(self.index).document_dates)

    def within(self, period: Period) -> SourceIndex:
        def build() -> SourceIndex:
            corpus = corpus_of(self.index).of_documents(period.admitted(self.dates()))
            return variant_of(self.index, self.structure.concepts, corpus)

        return self.index.cache.get("periods", lambda: Cache(2)).get(period, build)

    def known_in(self, other: Structure) -> dict[int, int]:
        """Many people share a name, so theirs are not enough."""
        corpus, prefix = corpus_of(self.index), f"{other.source}:"
        usable = self.structure.concepts.is_entity & ~corpus.has_type(PERSON)
        found = (
            (term, other.concepts.with_key(key))
            for term, keys in enumerate(corpus.known_as)
            if keys and usable[term]
            for key in keys.split("\n")
            if key.startswith(prefix)
        )
        return {term: row for term, row in found if row is not None}

    def members(self, type_name: str) -> Array | None:
        return corpus_of(self.index).of_type(type_name)

    def openings(self, rows: Sequence[int], length: int) -> Iterator[str]:
        corpus = corpus_of(self.index)
        chosen = [corpus.sentences_of(term)[:_SENTENCES_AN_OPENING].tolist() for term in rows]
        sentences = sorted(set().union(*chosen))
        texts = self.reader.texts((corpus.sentence_keys[s] for s in sentences), length)
        text_of = dict(zip(sentences, texts, strict=True))
        return (" ".join(text_of[sentence] for sentence in own) for own in chosen)

    def passages(self) -> Iterator[PassageText]:
        return passages.passages_of(self.index)

    def read_passages(self, locations: Sequence[Location]) -> list[LivePassage | None]:
        corpus = corpus_of(self.index)
        keys = [[corpus.sentence_keys[s] for s in range(own.first, own.end)] for own in locations]
        quotes = iter(self.reader.quotes([(key, ()) for own in keys for key in own]))
        stored = ({key: quote for key in own if (quote := next(quotes))} for own in keys)
        return [
            _live_passage(own, location, corpus.document_keys[location.document]) if own else None
            for own, location in zip(stored, locations, strict=True)
        ]

    def count_documents(self, fact: Fact) -> int | None:
        if self.structure.facts.added[fact.row]:
            return None
        corpus = corpus_of(self.index)
        return corpus.count_documents(sentences_of_hop(corpus, self._hop(fact)))

    def evidence(self, facts: Sequence[Fact]) -> list[tuple[Evidence, ...]]:
        is_added = self.structure.facts.added
        added = [fact for fact in facts if is_added[fact.row]]
        stored = iter(super().evidence(added) if added else ())
        hops = list({self._hop(fact) for fact in facts if not is_added[fact.row]})
        quotes = dict(zip(hops, quoted_hops(self.index, hops, _SENTENCES_A_HOP), strict=True))
        return [next(stored) if is_added[f.row] else quotes[self._hop(f)] for f in facts]

    def _hop(self, fact: Fact) -> TermHop:
        facts = self.structure.facts
        tail, head = int(facts.tails[fact.row]), int(facts.heads[fact.row])
        if fact.relation == cooccurrence.WROTE_TO:
            return TermHop(tail, head, True, fact.within)
        return TermHop(min(tail, head), max(tail, head), False, fact.within)


def _live_passage(quotes: dict[str, Quote], location: Location, document: str) -> LivePassage:
    key, first = next(iter(quotes.items()))
    pages = sorted({quote.page for quote in quotes.values() if quote.page})
    place = location.section or None
    if pages:
        place = f"pages {pages[0]}–{pages[-1]}" if pages[1:] else f"page {pages[0]}"
    cited = Evidence("", first.title, first.url, place, first.id, first.date)
    sentences = [TextUnit(quote.text, quote.paragraph) for quote in quotes.values()]
    return LivePassage(sentences, cited, first.id or document, key)


def _corpus(terms: PulledConcepts, types: list[list[str]], documents: PulledDocuments) -> Corpus:
    with_supertypes = [
        {_ANY_TYPE, *own, *strings_in(above)}
        for own, above in zip(types, terms.values["supertypes"], strict=True)
    ]
    codes = {name: code for code, name in enumerate(sorted(set().union(*with_supertypes)))}

    def by_type(rows: Sequence[Collection[str]]) -> sparse.csr_array:
        columns = [sorted({codes[name] for name in row}) for row in rows]
        return matrix_of(columns, len(codes)).T.tocsr()

    specificity = [n if isinstance(n, int | float) else 1 for n in terms.values["specificity"]]
    return Corpus(
        table=_mentions(documents, terms),
        sentence_keys=Strings.of(documents.sentence_keys),
        sentence_documents=documents.sentence_documents,
        document_keys=Strings.of(documents.keys),
        document_dates=Strings.of(documents.dates),
        type_names=Strings.of(codes),
        types=by_type(types),
        members=by_type(with_supertypes),
        specificity=np.array(specificity, np.float32).clip(0.001, 1),
        known_as=Strings.of("\n".join(strings_in(own)) for own in terms.values["known_as"]),
    )


def _mentions(documents: PulledDocuments, terms: PulledConcepts) -> Mentions:
    sentences, codes = documents.mention_sentences, documents.mentions
    rows = RowsOfIds(terms.node_ids)(documents.mention_terms)
    roles = (codes >> 20 & 7).astype(np.uint8)
    table = Mentions.of(
        sentences,
        rows,
        roles,
        (codes >> 23).astype(np.int32),
        np.where(roles == ABOUT, 0, codes).astype(np.uint8),
        (codes >> 8).astype(np.uint8),
        (codes >> 16 & 1 > 0) | (roles == ABOUT),
    )
    return table.where(table.terms >= 0)


KIND = TextKind
