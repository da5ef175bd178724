"""The facts of typed sources that lead on from the concepts that a question names."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from clew.analytics.fact_trails import FactSearch, FactTrail, SchemaWords, meant, stems_of
from clew.analytics.passages.cutting import TextUnit, joined
from clew.analytics.wording import Wording
from clew.index.kinds import kind_of
from clew.index.kinds.base import in_words
from clew.index.passages import names_in
from clew.index.snapshot import Snapshot
from clew.index.typed import typed_arcs, vertex_types
from clew.index.walks import EITHER_WAY
from clew.questions.ask.findings import Findings
from clew.questions.chains.crossings import Crossings
from clew.questions.hops import HopReader, Leg
from clew.results.concepts import Concept
from clew.results.hops import Chain
from clew.results.html import web_url
from clew.results.text import shortened
from clew.results.trails import CitedPassage

_MOST_LINES = 25
_MOST_FOLLOWED = 3
"""From so few concepts, further facts are given although the question has no word for them."""
_TEXT_LENGTH = 600
_NAMED_IN_TITLE = 3
_LEAST_SHARE = 0.5
"""Of a question's words, if all that it names is called by ordinary words."""


class _Block(NamedTuple):
    """The makings of a passage."""

    concepts: Sequence[Concept]
    """Those that its lines start from."""
    lines: dict[str, bool]
    """Whether each is marked."""
    after: "_Block | None" = None
    place: str | None = None


class FactFinder:
    def __init__(self, snapshot: Snapshot, wording: Wording) -> None:
        """All sources of the snapshot have types."""
        self._snapshot, self._wording, self._analyzer = snapshot, wording, wording.analyzers[0]
        self._stems = wording.stems(self._analyzer)
        self._arcs = arcs = typed_arcs(snapshot, EITHER_WAY)
        network = snapshot.network
        is_usable = snapshot.cache.get(
            "can be named", lambda: ~network.joined(lambda s: s.concepts.is_left_out)
        )
        names = names_in(snapshot, wording, is_usable)
        schema = snapshot.cache.get(
            ("schema words", self._analyzer.language), lambda: SchemaWords(arcs, self._analyzer)
        )
        types, matches = vertex_types(snapshot).codes, schema.matches(self._stems)
        self._search = FactSearch(arcs, types, network.is_excluded, wording, matches, names)
        self._trails = _best(self._search.trails())
        self.words = {word for trail in self._trails for word in trail.words}
        self.follows_relations = any(trail.gains for trail in self._trails)
        self.bears = len(self.words) >= _LEAST_SHARE * len(wording.words) or any(
            wording.is_name(wording.words[word]) for word in self.words
        )

    def findings(self, k: int) -> Findings:
        if not k:
            return Findings()
        trails, words = self._trails[:k], set(self.words)
        blocks, chains = self._steps(trails, [])
        for trail in trails:
            own, found = self._values(trail, blocks)
            blocks, words = blocks + own, words | found
        is_open = (
            len(words) < len(self._wording.words)
            or (words == self.words
            and not self.follows_relations)
        )
        if is_open and len(blocks) < k:
            few = [
                trail
                for trail in trails
                if len({*trail.vertices[:, -1].tolist()}) <= _MOST_FOLLOWED
            ]
            further = self._search.extended(few, k - len(blocks))
            blocks, more = self._steps(further, blocks)
            trails, chains = trails + further, chains + more
        score = round(len(words) / len(self._wording.words), 4)
        passages = tuple(self._passage(block, blocks, score) for block in blocks[:k])
        return Findings(passages, tuple(chains[:k]), words, any(trail.is_cut for trail in trails))

    def _steps(
        self, trails: Sequence[FactTrail], earlier: list[_Block]
    ) -> tuple[list[_Block], list[Chain]]:
        """The earlier blocks and one for each new hop of the trails; and their paths as chains."""
        reader, crossings = HopReader(self._snapshot), Crossings(self._snapshot)
        reader.read(
            fact for t in trails for fact in self._arcs.facts[t.arcs[:_MOST_LINES]].ravel().tolist()
        )
        blocks, chains = list(earlier), []
        for trail in trails:
            paths = list(self._paths(trail, reader))
            chains += [
                crossings.chain([legs[0].start], legs, [legs[-1].end], score)
                for legs, score in paths
            ]
            last = None
            for hop, legs in enumerate(zip(*(legs for legs, _ in paths), strict=True)):
                lines = {_line(leg): trail.gains[hop] > 0 for leg in legs}
                shown = next(
                    (block for block in blocks if lines.keys() <= block.lines.keys()), None
                )
                count = len(np.unique(trail.arcs[:, hop]))
                place = (
                    f"{len(lines)} of {count:,}{' or more' * trail.is_cut} facts"
                    if len(trail.arcs) > _MOST_LINES and count > len(lines)
                    else None
                )
                last = shown or _Block(
                    list(dict.fromkeys(leg.start for leg in legs)), lines, last, place
                )
                blocks += [] if shown else [last]
        return blocks, chains

    def _paths(self, trail: FactTrail, reader: HopReader) -> Iterator[tuple[list[Leg], float]]:
        """The strongest of those whose facts are still stored, each with its share of the weight."""
        columns = trail.vertices, trail.arcs, trail.weights / trail.weights.sum()
        for vertices, arcs, share in zip(
            *(own[:_MOST_LINES].tolist() for own in columns), strict=True
        ):
            legs = [
                reader.leg(step, [int(self._arcs.facts[arc])], float(self._arcs.weights[arc]))
                for step, arc in zip(pairwise(vertices), arcs, strict=True)
            ]
            if legs and all(legs):
                yield list(filter(None, legs)), share

    def _values(self, trail: FactTrail, blocks: Sequence[_Block]) -> tuple[list[_Block], set[int]]:
        """What the trail's last concepts hold themselves, and the words that this accounts for."""
        wanted = set(self._search.wanted - trail.words)
        if trail.gains and not wanted:
            return [], set()
        ends = list(dict.fromkeys(trail.vertices[:_MOST_LINES, -1].tolist()))
        lines, concepts, found = {}, {}, set[int]()
        for concept, name, value in self._properties(self._snapshot.equivalence.members(ends)):
            words = meant(self._stems, stems_of(name, self._analyzer)) & wanted
            may_show = name == "text" or not self._snapshot.index_of(ends[0]).source.attachment
            if words or (may_show and len(ends) <= _MOST_FOLLOWED):
                lines[f"{concept.name}, {name}: {value}"] = bool(words)
                concepts[concept], found = None, found | words
        kept = sorted(lines, key=lambda line: not lines[line])[:_MOST_LINES]
        kept = [line for line in kept if lines[line] or not found]
        block = _Block(
            list(concepts),
            {line: lines[line] for line in kept},
            blocks[-1] if trail.gains and blocks else None,
        )
        is_new = kept and not any(block.lines == other.lines for other in blocks)
        return [block] if is_new else [], found

    def _properties(self, vertices: Iterable[int]) -> Iterator[tuple[Concept, str, str]]:
        by_source = defaultdict(list)
        for vertex in vertices:
            by_source[self._snapshot.index_of(vertex)].append(
                self._snapshot.network.concept(vertex)
            )
        for index, concepts in by_source.items():
            stored = index.reader.values([concept.key for concept in concepts], _TEXT_LENGTH + 1)
            for concept, values in zip(concepts, stored, strict=True):
                for name, value in sorted(values.items()):
                    if (text := " ".join(in_words(value).split())) and text != concept.name:
                        yield concept, name, shortened(text, _TEXT_LENGTH)

    def _passage(self, block: _Block, blocks: Sequence[_Block], score: float) -> CitedPassage:
        first, *others = block.concepts
        names = [concept.name for concept in block.concepts[:_NAMED_IN_TITLE]]
        rest = len(block.concepts) - len(names)
        text, spans = joined([TextUnit(line, number) for number, line in enumerate(block.lines)])
        vertex = self._snapshot.network.with_keys([first.key])[0]
        kind, row = (
            kind_of(self._snapshot.index_of(vertex)),
            self._snapshot.network.locate(vertex)[1],
        )
        return CitedPassage(
            id=first.id,
            title="; ".join(names) + (f" and {rest} more" if rest else ""),
            text=text,
            source=first.source,
            url=None if others else web_url(kind.iri(row)),
            place=block.place,
            marked=tuple(
                (s.start, s.stop)
                for s, is_marked in zip(spans, block.lines.values(), strict=True)
                if is_marked
            ),
            score=score,
            key=first.key,
            follows=blocks.index(block.after) if block.after else None,
        )


def _best(trails: Sequence[FactTrail]) -> list[FactTrail]:
    """The best, those that do as well by other relations, and any that add a name."""
    chosen: list[FactTrail] = []
    for trail in trails:
        is_equal = any((trail.words, trail.gains) == (own.words, own.gains) for own in chosen)
        starts = trail.vertices[:, 0]
        if is_equal or not any(np.isin(starts, own.vertices).any() for own in chosen):
            chosen.append(trail)
    return chosen


def _line(leg: Leg) -> str:
    return " ".join(f"{leg.hop.told}{leg.hop.details or ''}".split())
