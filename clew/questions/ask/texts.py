"""The passages of documents and wikis that answer a question together."""

from collections.abc import Sequence

import numpy as np

from clew.analytics.passages import marking, trails
from clew.analytics.passages.cutting import joined
from clew.analytics.passages.matching import Matcher
from clew.analytics.passages.ordering import Turn, reading_order
from clew.analytics.wording import Wording
from clew.index.kinds import kind_of
from clew.index.kinds.base import LivePassage
from clew.index.passages import collection_of, links_of, names_in
from clew.index.snapshot import Snapshot
from clew.questions.ask.findings import Findings
from clew.questions.ask.links import Reading, chains_between
from clew.results.trails import CitedPassage

_MOST_UNKNOWN = 0.3
"""The share of a question's weight that names may have which no passage has."""
_LEAST_SCORE = 0.35
"""The best trail's, as a share of that of a passage with each of the question's words once."""


class PassageFinder:
    def __init__(self, snapshot: Snapshot, wording: Wording, embeddings: bool) -> None:
        """All sources of the snapshot have prose."""
        self._snapshot, self._wording, self._embeddings = snapshot, wording, embeddings
        self._collection = collection = collection_of(snapshot)
        names = names_in(snapshot, wording, collection.can_link)
        self._matcher = Matcher(collection, links_of(snapshot), wording, names)
        self._trails = trails.search(self._matcher)
        self.unknown = [wording.words[n] for n in np.flatnonzero(~self._matcher.is_known)]
        self.words = self._matcher.words_in(self._trails[0].passages if self._trails else ())
        self.bears = bool(self._trails) and self._is_explained()

    def _is_explained(self) -> bool:
        """An ordinary word that no passage has may be a paraphrase, but a name is none."""
        rarities, is_known = self._matcher.rarities, self._matcher.is_known
        words = zip(self._wording.words, is_known, strict=True)
        is_missing = np.array([not known and self._wording.is_name(word) for word, known in words])
        weights = np.where(is_known | is_missing, rarities, rarities[is_known].mean())
        if weights[is_missing].sum() > _MOST_UNKNOWN * weights.sum():
            return False
        return self._trails[0].score >= _LEAST_SCORE * trails.OF_FEATURES * weights.sum()

    def findings(self, k: int) -> Findings:
        chances = dict(list(trails.chances(self._trails).items())[:k])
        live = self._read(list(chances))
        turns = reading_order(self._matcher, self._trails, list(live))
        readings = {turn.passage: self._reading(turn.passage, live[turn.passage]) for turn in turns}
        chains = chains_between(self._snapshot, turns, readings, self._matcher.named)
        indices = {passage: index for index, passage in enumerate(readings)}
        numbers = {passage: number for number, passage in enumerate(chains)}
        passages = tuple(
            CitedPassage(
                id=(own := live[turn.passage]).id,
                title=own.cited.origin,
                text=(reading := readings[turn.passage]).text,
                source=reading.index.name,
                url=own.cited.url,
                place=own.cited.place,
                marked=self._marked(reading, turn, turns),
                score=round(min(chances[turn.passage], 1), 4),
                date=own.cited.date,
                key=own.key,
                is_document="documents" in reading.index.features,
                follows=turn.link and indices[turn.link.passage],
                via=turn.link and self._snapshot.network.concept(turn.link.departure).name,
                chain=numbers.get(turn.passage),
            )
            for turn in turns
        )
        return Findings(passages, tuple(chains.values()), self._matcher.words_in(list(readings)))

    def _read(self, passages: Sequence[int]) -> dict[int, LivePassage]:
        """Those that the database still has, in the same order."""
        found: dict[int, LivePassage | None] = dict.fromkeys(passages)
        for part, indices, own in self._collection.by_part(np.array(passages, np.int64)):
            locations = list(map(self._collection.parts[part].table.location, own.tolist()))
            live = kind_of(self._snapshot.indexes[part]).read_passages(locations)
            found.update(zip((passages[index] for index in indices), live, strict=True))
        return {passage: own for passage, own in found.items() if own}

    def _reading(self, passage: int, live: LivePassage) -> Reading:
        part, own = self._collection.locate(passage)
        table, _, first = self._collection.parts[part]
        mentions = [m._replace(concept=first + m.concept) for m in table.mentions_of(own)]
        subject = first + int(table.subjects[own]) if table.aboutness[own] else None
        index = self._snapshot.indexes[part]
        return Reading(index, table.location(own), *joined(live.sentences), mentions, subject)

    def _marked(
        self, reading: Reading, turn: Turn, turns: Sequence[Turn]
    ) -> tuple[tuple[int, int], ...]:
        """The sentences with the words that the passage adds, and those with a link."""
        canonical = self._snapshot.equivalence.canonical
        by_passage = {each.passage: each for each in turns}
        earlier, link = [], turn.link
        while link:
            earlier.append(link.passage)
            link = by_passage[link.passage].link
        ends = [t.link.departure for t in turns if t.link and t.link.passage == turn.passage]
        if turn.link and (
            reading.subject is None or canonical(reading.subject) != turn.link.arrival
        ):
            ends.append(turn.link.arrival)
        linked = [
            [m.start for m in reading.mentions if canonical(m.concept) == end]
            for end in dict.fromkeys(ends)
        ]
        texts = [reading.text[span.start : span.stop] for span in reading.spans]
        weights = self._matcher.sentence_weights(turn.passage, texts, earlier)
        chosen = marking.chosen_sentences(weights, reading.spans, linked)
        return tuple((reading.spans[n].start, reading.spans[n].stop) for n in chosen)
