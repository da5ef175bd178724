"""The passages of documents and wikis that answer a question together."""

from collections.abc import Mapping, Sequence

import numpy as np

from clew.analytics.passages import marking, trails
from clew.analytics.passages.cutting import joined_text
from clew.analytics.passages.matching import Matcher
from clew.analytics.passages.ordering import Order, reading_order
from clew.analytics.text.pretrained import embed
from clew.analytics.wording import QuestionWording
from clew.index.kinds import kind_of
from clew.index.names import names_in
from clew.index.passages import collection_of, links_of
from clew.index.snapshot import Snapshot
from clew.questions.ask.findings import Findings
from clew.questions.ask.links import ShownPassage, chains_between
from clew.results.trails import CitedPassage

_EMBEDDED = 25
_MOST_UNKNOWN = 0.3
"""The share of a question's weight that names may have which no passage has."""
_LEAST_SCORE = 0.28
"""The best trail's score, as a share of that of a passage with each word of the question."""


class PassageFinder:
    def __init__(
        self, snapshot: Snapshot, wording: QuestionWording, k: int, embeddings: bool
    ) -> None:
        """All sources of the snapshot have prose."""
        self._snapshot, self._wording, self._embeddings = snapshot, wording, embeddings
        self._collection = collection = collection_of(snapshot)
        names = names_in(snapshot, wording, collection.can_link)
        self._matcher = Matcher(collection, links_of(snapshot), wording, names)
        self._trails = trails.search(self._matcher, k)
        self._best = self._trails[0].passages if self._trails else ()
        self.words = self._words_in(self._best)
        """Those of the best trail."""
        self.bears = bool(self._trails) and self._is_explained()

    @property
    def first_words(self) -> set[int]:
        """Those of the best trail's first passage."""
        return self._words_in(self._best[:1])

    @property
    def unknown(self) -> tuple[str, ...]:
        return self._wording.listed(np.flatnonzero(~self._matcher.is_known).tolist())

    def _is_explained(self) -> bool:
        """An ordinary word that no passage has may be a paraphrase, but a name is none."""
        rarities, is_known = self._matcher.rarities, self._matcher.is_known
        is_name = self._wording.is_name
        is_missing = np.array([not known and is_name(n) for n, known in enumerate(is_known)])
        weights = np.where(is_known | is_missing, rarities, rarities[is_known].mean())
        if weights[is_missing].sum() > _MOST_UNKNOWN * weights.sum():
            return False
        # One ordinary word out of several is found by chance.
        if len(self.words) == 1 and len(weights) > 2 and not is_name(*self.words):
            return False
        return bool(self._trails[0].score >= _LEAST_SCORE * trails.OF_FEATURES * weights.sum())

    def findings(self, k: int) -> Findings:
        found, chances = self._trails, trails.chances(self._trails)
        # Only the likeliest passages are embedded, so that a source needs no index of vectors.
        readings = self._read(list(chances)[: k + _EMBEDDED if self._embeddings else k])
        if self._embeddings:
            found = trails.with_cosines(found, self._cosines(readings))
            chances = trails.chances(found)
            readings = {passage: readings[passage] for passage in list(chances)[:k]}
        order = reading_order(self._matcher, found, {own: chances[own] for own in readings})
        chains = chains_between(self._snapshot, order, readings, self._matcher.named)
        indices = {passage: index for index, passage in enumerate(order)}
        chain_indices = {passage: index for index, passage in enumerate(chains)}
        passages = []
        for passage, link in order.items():
            reading = readings[passage]
            cited = reading.live.cited
            passages.append(
                CitedPassage(
                    id=reading.live.id,
                    title=cited.origin,
                    text=reading.text,
                    source=reading.source.name,
                    url=cited.url,
                    place=cited.place,
                    marked=self._marked(passage, reading, order),
                    score=round(chances[passage], 4),
                    date=cited.date,
                    key=reading.live.key,
                    is_document="documents" in reading.source.features,
                    follows=indices[link.passage] if link else None,
                    via=self._snapshot.network.concept(link.departure).name if link else None,
                    chain=chain_indices.get(passage),
                )
            )
        return Findings(tuple(passages), tuple(chains.values()), self._words_in(list(order)))

    def _words_in(self, passages: Sequence[int]) -> set[int]:
        """A name counts only as it is spelled, so that Mongol does not pass for Mongolia."""
        is_exact, is_name = self._matcher.is_exact, self._wording.is_name
        return {n for n in self._matcher.words_in(passages) if is_exact[n] or not is_name(n)}

    def _cosines(self, readings: Mapping[int, ShownPassage]) -> dict[int, float]:
        texts = [f"{own.live.cited.origin}. {own.text}" for own in readings.values()]
        vectors = embed([self._wording.text, *texts])
        return dict(zip(readings, (vectors[1:] @ vectors[0]).tolist(), strict=True))

    def _read(self, passages: Sequence[int]) -> dict[int, ShownPassage]:
        """Those that the database still has, in the same order."""
        found = {}
        for part, _, numbers in self._collection.by_part(np.array(passages, np.int64)):
            table, first_passage, first = self._collection.parts[part]
            index, locations = self._snapshot.indexes[part], list(map(table.location, numbers))
            stored = kind_of(index).read_passages(locations)
            for number, location, live in zip(numbers.tolist(), locations, stored, strict=True):
                mentions = [
                    m._replace(concept=first + m.concept) for m in table.mentions_of(number)
                ]
                subject = first + int(table.subjects[number]) if table.aboutness[number] else None
                if live:
                    text, spans = joined_text(live.sentences)
                    reading = ShownPassage(index, location, live, text, spans, mentions, subject)
                    found[first_passage + number] = reading
        return {passage: found[passage] for passage in passages if passage in found}

    def _marked(
        self, passage: int, reading: ShownPassage, order: Order
    ) -> tuple[tuple[int, int], ...]:
        """The sentences with the words that the passage adds, and those with a link."""
        canonical, earlier, link = self._snapshot.equivalence.canonical, [], order[passage]
        ends = [link.arrival] if link else []
        ends += [own.departure for own in order.values() if own and own.passage == passage]
        while link:
            earlier.append(link.passage)
            link = order[link.passage]
        # The whole passage speaks of its subject.
        subject = None if reading.subject is None else canonical(reading.subject)
        mentions = [
            [mention.start for mention in reading.mentions if canonical(mention.concept) == end]
            for end in dict.fromkeys(ends)
            if end != subject
        ]
        sentences = [unit.text for unit in reading.live.sentences]
        given = self._matcher.words_in(earlier).union(
            self._wording.numbers(reading.live.cited.origin)
        )
        weights = self._matcher.sentence_weights(passage, sentences)
        chosen = marking.chosen_sentences(weights, given, reading.spans, mentions)
        return tuple((reading.spans[number].start, reading.spans[number].stop) for number in chosen)
