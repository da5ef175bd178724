"""Meta-paths in a chain question: the patterns of its answer, and the one that it keeps to."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from clew.analytics.chains.patterns import MetaPath, PathCount, Patterns
from clew.analytics.chains.percentile import percentile
from clew.analytics.chains.search import Route
from clew.analytics.chains.space import Space
from clew.analytics.metagraph import MOST_STEPS, way_back
from clew.errors import InputError, TopicError
from clew.index.snapshot import Snapshot
from clew.index.typed import typed_arcs, types_of
from clew.questions.chains.method import ChainQuestion
from clew.questions.chains.strength import like
from clew.questions.hops import Step
from clew.results.chains import MOST_PATTERNS, Pattern
from clew.results.text import counted

_USUAL_HOPS = 3
"""All paths of up to so many hops are counted. Longer ones are too many to say much."""
_EXAMPLES = 10


class TypedQuestion:
    """Between two topics of typed sources. Its meta-paths lead from the first to the second."""

    def __init__(self, snapshot: Snapshot, question: ChainQuestion, route: Route) -> None:
        self._snapshot, self._filters, self._route = snapshot, question.filters, route
        self._lengths, self._arcs = question.lengths, typed_arcs(snapshot, question.filters)
        self._patterns = Patterns(self._arcs, route, question.directed)
        self._named: dict[str, MetaPath] = {}
        self.kept_to: MetaPath = ()
        if question.meta_path is not None:
            self.kept_to = self._parse(question.meta_path)
            if (question.hops or question.max_hops) and len(self.kept_to) not in self._lengths:
                hops = counted(len(self.kept_to), "hop")
                raise InputError(f"The meta-path has {hops}. Leave out the number of hops.")

    def _parse(self, text: str) -> MetaPath:
        """It may be written from either end."""
        route, schema = self._route, self._arcs.schema
        starts, goals = (types_of(self._snapshot, end) for end in (route.starts, route.goals))
        steps = schema.parse(text, starts, goals) or way_back(schema.parse(text, goals, starts))
        if steps:
            return tuple(steps)
        ends = " to ".join(schema.type_names[max(types)] for types in (starts, goals))
        raise TopicError(
            f"There is no meta-path {text!r} of up to {MOST_STEPS} steps from {ends}."
            + self._examples()
        )

    def why_empty(self) -> str:
        return f"No chain follows the meta-path {self.name(self.kept_to)}.{self._examples()}"

    def _examples(self) -> str:
        counts = self._counts()
        best = sorted(counts, key=lambda meta_path: -counts[meta_path].weight)[:_EXAMPLES]
        return f" Some that join these topics: {', '.join(map(self.name, best))}." if best else ""

    def name(self, meta_path: MetaPath) -> str:
        name = self._arcs.schema.name(meta_path, in_full=True)
        self._named[name] = meta_path
        return name

    def space(self, route: Route, weighted: bool) -> Space:
        """The paths of the meta-path that it keeps to. The route may have its ends swapped."""
        is_swapped = route.starts != self._route.starts
        steps = tuple(way_back(self.kept_to)) if is_swapped else self.kept_to
        return Patterns(self._arcs, route, self._filters.directed).space(steps, weighted)

    def facts(self, step: Step, hop: int) -> list[int]:
        """Those of the relation that the meta-path has at this hop."""
        arcs, is_taken = self._arcs, self._patterns.taken(self.kept_to)[hop]
        return [int(arcs.facts[arc]) for arc in arcs.between(*step) if is_taken[arcs.labels[arc]]]

    def meta_path_of(self, vertices: Sequence[int], facts: Sequence[int]) -> str | None:
        """That of a chain which shows these facts. None if it leaves the typed sources."""
        if self.kept_to:
            return self.name(self.kept_to)
        arcs, labels = self._arcs, []
        for step, fact in zip(pairwise(vertices), facts, strict=True):
            own = [arc for arc in arcs.between(*step) if self._patterns.is_listed[arcs.labels[arc]]]
            if not own:
                return None
            labels.append(arcs.labels[max(own, key=lambda arc: arcs.facts[arc] == fact)])
        return self.name(tuple(map(self._patterns.step, labels)))

    def patterns(self, of_chains: Sequence[str]) -> tuple[list[Pattern], bool]:
        """The most remarkable first, and whether any path went uncounted."""
        counts = {} if self.kept_to else self._counts()
        shown = dict.fromkeys(self._named[name] for name in of_chains)
        counts |= {each: self._patterns.count(each) for each in shown if each not in counts}
        ranked = sorted(counts, key=lambda each: (each not in shown, -counts[each].weight))
        listed = ranked[: max(MOST_PATTERNS, len(shown))]
        found = [
            (Pattern(self.name(each), counts[each].paths, value), counts[each].weight)
            for each, value in zip(listed, self._percentiles(listed), strict=True)
        ]
        found.sort(key=lambda entry: (-(entry[0].percentile or 0), -entry[1]))
        truncated = self._patterns.truncated or len(listed) < len(ranked)
        return [pattern for pattern, _ in found], truncated

    def _counts(self) -> dict[MetaPath, PathCount]:
        counts: dict[MetaPath, PathCount] = {}
        for hops in self._lengths:
            if hops <= _USUAL_HOPS or not counts:
                counts |= self._patterns.of_length(hops)
        return counts

    def _percentiles(self, meta_paths: Sequence[MetaPath]) -> Iterator[float | None]:
        ends = tuple(self._route.starts), tuple(self._route.goals)
        starts, goals = (
            like(self._snapshot, self._filters, *pair).vertices for pair in (ends, ends[::-1])
        )
        for meta_path in meta_paths:
            yield percentile(self._patterns.against_others(meta_path, starts, goals))
