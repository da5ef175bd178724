"""Documents: a hop is a sentence that mentions both terms."""

from collections.abc import Iterator, Sequence, Set

import numpy as np

from clew.analytics import cooccurrence
from clew.analytics.arrays import Array
from clew.analytics.extraction.name_words import PERSON
from clew.analytics.passages.cutting import Location, PassageText, TextUnit
from clew.analytics.periods import Period
from clew.analytics.structure import Structure
from clew.cypher.reader import Quote, Reader
from clew.index.cache import Cache
from clew.index.documents import passages, phrases
from clew.index.documents.corpus import corpus_of, variant_of, with_fewer_mentions
from clew.index.documents.pulling import pull_all
from clew.index.documents.quotes import TermHop, quoted_hops, sentences_of_hop
from clew.index.kinds.base import Fact, Kind, LivePassage
from clew.index.source import SourceIndex
from clew.results.hops import Evidence

_SENTENCES_A_HOP = 5
_SENTENCES_AN_OPENING = 8


class TextKind(Kind):
    @staticmethod
    def pull(reader: Reader) -> Structure:
        return pull_all(reader.puller)

    def weights(self) -> Array:
        return self.structure.facts.columns["shared"].astype(np.float64)

    def relevance(self, goals: Sequence[int]) -> Array:
        corpus = corpus_of(self.index)
        return cooccurrence.relevance(corpus, goals) if goals else corpus.specificity.copy()

    def including(self, topics: Sequence[str]) -> SourceIndex:
        return phrases.including(self.index, topics)

    def likely_labels(self) -> Set[str]:
        return {"types"}

    def dates(self) -> Sequence[str]:
        return list(corpus_of(self.index).document_dates)

    def within(self, period: Period) -> SourceIndex:
        def build() -> SourceIndex:
            corpus = corpus_of(self.index).of_documents(period.admitted(self.dates()))
            return variant_of(self.index, with_fewer_mentions(self.index, corpus))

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


KIND = TextKind
