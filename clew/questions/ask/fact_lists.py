"""Facts as passages: one for each hop of a trail, and one for the values at its end."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence, Set
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from clew.analytics.chains.typed_arcs import TypedArcs
from clew.analytics.fact_trails import FactTrail, WordCounts, meant, stems_of
from clew.analytics.passages.cutting import TextUnit, joined_text
from clew.analytics.wording import QuestionWording
from clew.index.kinds import kind_of
from clew.index.snapshot import Snapshot
from clew.questions.ask.findings import Findings
from clew.questions.chains.crossings import Crossings
from clew.questions.hops import HopReader, Leg
from clew.results.concepts import Concept
from clew.results.hops import Chain
from clew.results.html import web_url
from clew.results.text import shortened
from clew.results.trails import CitedPassage

_MOST_LINES = 40
_LONGEST_VALUE = 600
_NAMED_IN_TITLE = 3


class _Line(NamedTuple):
    text: str
    concept: Concept
    """The one that it leads on from."""
    is_marked: bool


class _FactList(NamedTuple):
    lines: Sequence[_Line]
    words: Set[int]
    follows: int | None
    place: str | None


class FactLists:
    """They hold what the database has now, and nothing twice."""

    def __init__(self, snapshot: Snapshot, arcs: TypedArcs, wording: QuestionWording) -> None:
        self._snapshot, self._arcs, self._wording = snapshot, arcs, wording
        self._reader, self._crossings = HopReader(snapshot), Crossings(snapshot)
        self._lists: list[_FactList] = []
        self._chains: list[tuple[int, Chain]] = []
        """Each after the index of the last list that it needs."""
        self._last: dict[bytes, int] = {}
        """For the arcs of each trail, the list of its last hop."""
        self._is_cut = self.has_asked_values = False

    def __len__(self) -> int:
        return len(self._lists)

    def add_hops(self, trails: Sequence[FactTrail]) -> None:
        facts = (self._arcs.facts[trail.arcs[:_MOST_LINES]].ravel().tolist() for trail in trails)
        self._reader.read(fact for own in facts for fact in own)
        for trail in trails:
            paths, last, count = list(self._paths(trail)), None, len(self)
            words = set(trail.words - sum(trail.gains, WordCounts()))
            for hop, legs in enumerate(zip(*(legs for legs, _ in paths), strict=True)):
                lines = [_Line(_told(leg), leg.start, bool(trail.gains[hop])) for leg in legs]
                words = words.union(trail.gains[hop])
                last = self._add(lines, words, last, _total(trail, hop))
                self._last[trail.arcs.tobytes()] = last
            if len(self) > count:
                chains = (self._crossings.chain([], legs, [], share) for legs, share in paths)
                self._chains += [(len(self) - 1, chain) for chain in chains]
            self._is_cut |= trail.is_cut

    def _paths(self, trail: FactTrail) -> Iterator[tuple[list[Leg], float]]:
        """The first of those whose facts are still stored, with their shares of the weight."""
        columns = trail.vertices, trail.arcs, trail.weights / (trail.weights.sum() or 1)
        for vertices, arcs, share in zip(*(c[:_MOST_LINES].tolist() for c in columns), strict=True):
            legs = [
                self._reader.leg(step, [int(self._arcs.facts[arc])], float(self._arcs.weights[arc]))
                for step, arc in zip(pairwise(vertices), arcs, strict=True)
            ]
            if legs and all(legs):
                yield list(filter(None, legs)), share

    def add_values(
        self, trail: FactTrail, vertices: Sequence[int], wanted: Collection[int], or_all: bool
    ) -> None:
        """The properties that some words name. If there are none, `or_all` gives the others."""
        analyzer = self._wording.analyzer
        stems, asked, others = self._wording.stems(analyzer), [], []
        found = set(trail.words)
        members = self._snapshot.equivalence.members(vertices[:_MOST_LINES])
        for concept, name, value, is_public in self._values(members):
            words = meant(stems, stems_of(name, analyzer)).intersection(wanted)
            line = _Line(f"{concept.name}, {name}: {value}", concept, bool(words))
            if words:
                asked.append(line)
                found |= words
            elif or_all and is_public:
                others.append(line)
        self.has_asked_values |= bool(asked)
        if lines := asked or others:
            self._add(lines[:_MOST_LINES], found, self._last.get(trail.arcs.tobytes()), None)

    def _values(self, vertices: Iterable[int]) -> Iterator[tuple[Concept, str, str, bool]]:
        """Each with whether it may be shown unasked: an attached graph has more than was chosen."""
        by_source = defaultdict(list)
        for vertex in vertices:
            by_source[self._snapshot.index_of(vertex)].append(
                self._snapshot.network.concept(vertex)
            )
        for index, concepts in by_source.items():
            stored = index.reader.values([concept.key for concept in concepts], _LONGEST_VALUE + 1)
            for concept, values in zip(concepts, stored, strict=True):
                if "triples" in index.features:
                    # It only repeats some literals.
                    values.pop("text", None)
                for name, items in sorted(values.items()):
                    text = shortened(" ".join(", ".join(items).split()), _LONGEST_VALUE)
                    if text not in ("", concept.name, concept.id) and name != "id":
                        yield concept, name, text, name == "text" or not index.source.attachment

    def _add(
        self, lines: Sequence[_Line], words: Set[int], follows: int | None, total: str | None
    ) -> int:
        """The index of the list that has these lines."""
        distinct = {line.text: line for line in lines}
        for index, earlier in enumerate(self._lists):
            if distinct.keys() <= {line.text for line in earlier.lines}:
                return index
        place = total and f"{len(distinct)} of {total} facts"
        self._lists.append(_FactList(list(distinct.values()), words, follows, place))
        return len(self) - 1

    def findings(self, k: int) -> Findings:
        words = {word for listed in self._lists[:k] for word in listed.words}
        score = round(len(words) / len(self._wording.words), 4)
        passages = tuple(self._passage(listed, score) for listed in self._lists[:k])
        chains = [chain for last, chain in self._chains if last < k]
        return Findings(passages, tuple(chains[:k]), words, self._is_cut)

    def _passage(self, listed: _FactList, score: float) -> CitedPassage:
        lines, network = listed.lines, self._snapshot.network
        first = lines[0].concept
        names = list(dict.fromkeys(line.concept.name for line in lines))
        rest = f" and {len(names) - _NAMED_IN_TITLE} more" if names[_NAMED_IN_TITLE:] else ""
        title = "; ".join(names[:_NAMED_IN_TITLE]) + rest
        units = [TextUnit(line.text, number) for number, line in enumerate(lines)]
        text, spans = joined_text(units)
        marked = (span for span, line in zip(spans, lines, strict=True) if line.is_marked)
        (vertex,) = network.with_keys([first.key])
        iri = kind_of(self._snapshot.index_of(vertex)).iri(network.locate(vertex)[1])
        return CitedPassage(
            id=first.id,
            title=title,
            text=text,
            source=first.source,
            url=None if names[1:] else web_url(iri),
            place=listed.place,
            marked=tuple((span.start, span.stop) for span in marked),
            score=score,
            key=first.key,
            follows=listed.follows,
            via=None if listed.follows is None else title,
        )


def _total(trail: FactTrail, hop: int) -> str | None:
    """How many facts a hop has, if not all are shown."""
    count = len(np.unique(trail.arcs[:, hop]))
    if count == len(np.unique(trail.arcs[:_MOST_LINES, hop])):
        return None
    return f"{count:,} or more" if trail.is_cut else f"{count:,}"


def _told(leg: Leg) -> str:
    """The way that the fact is stored, with an edge's properties."""
    hop = leg.hop
    tail, head = (hop.end, hop.start) if hop.reversed else (hop.start, hop.end)
    plain, cited = f"{tail} {hop.relation} {head}", hop.evidence[0]
    return " ".join((cited.text if cited.text.startswith(plain) else plain).split())
