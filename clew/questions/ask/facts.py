"""The facts of typed sources that lead on from the concepts that a question names."""

from collections.abc import Iterator, Sequence

import numpy as np

from clew.analytics import topics
from clew.analytics.arrays import Array
from clew.analytics.fact_trails import FactSearch, FactTrail, SchemaWords
from clew.analytics.text import split_words
from clew.analytics.wording import NamedSpan, QuestionWording
from clew.index.kinds import kind_of
from clew.index.names import names_in
from clew.index.snapshot import Snapshot
from clew.index.typed import typed_arcs, vertex_types
from clew.index.walks import EITHER_WAY
from clew.questions.ask.fact_lists import FactLists
from clew.questions.ask.findings import Findings

_FEW = 3
"""Of so few concepts, more is given than the question has words for."""
_LEAST_SHARE = 0.5
"""Of a question's words, if all that it names is called by ordinary words."""
_MOST_NAMES, _MOST_PARTIAL_NAMES, _LOOKED_UP = 8, 4, 20


class FactFinder:
    def __init__(self, snapshot: Snapshot, wording: QuestionWording) -> None:
        """All sources of the snapshot have types."""
        self._snapshot, self._wording = snapshot, wording
        self._arcs = arcs = typed_arcs(snapshot, EITHER_WAY)
        network, analyzer = snapshot.network, wording.analyzer
        schema = snapshot.cache.get(
            ("schema", analyzer.language), lambda: SchemaWords(arcs, analyzer)
        )
        matches = schema.matches(wording.stems(analyzer))
        found = self._names(set().union(*matches.values()))
        longest = sorted(found, key=lambda name: -len(name.text))[:_MOST_NAMES]
        names = {name: self._members(name) for name in longest}
        types = vertex_types(snapshot).codes
        self._search = FactSearch(arcs, types, network.is_excluded, wording, matches, names)
        self._trails = self._search.best()
        self.words = {word for trail in self._trails for word in trail.words}
        self.name_words = {word for trail in self._trails for word in trail.name}
        self.follows_relations = any(trail.gains for trail in self._trails)
        has_most = len(self.words) >= _LEAST_SHARE * len(wording.words)
        self.bears = has_most or any(map(wording.is_name, self.name_words))

    def _names(self, in_schema: set[int]) -> Iterator[NamedSpan]:
        """Whole names, and surnames and the like that few concepts have."""
        snapshot, wording, network = self._snapshot, self._wording, self._snapshot.network
        is_usable = snapshot.cache.get(
            "can be named", lambda: ~network.joined(lambda own: own.concepts.is_left_out)
        )
        yield from (names := names_in(snapshot, wording, is_usable))
        taken = in_schema.union(*(wording.numbers(name.text) for name in names))
        left = [n for n in range(len(wording.words)) if n not in taken and wording.is_name(n)]
        # Rodney Marsh is not the Ida Marsh that a graph has.
        alone = [wording.words[n] for n in left if n - 1 not in left and n + 1 not in left]
        for word in alone[:_MOST_PARTIAL_NAMES]:
            found = {
                c.key: split_words(c.alias or c.name)
                for c in topics.find(network, word, _LOOKED_UP)
            }
            keys = [key for key, words in found.items() if words[-1:] == [word]]
            keys = keys or [key for key, words in found.items() if word in words]
            if 0 < len(keys) <= _FEW:
                yield NamedSpan(word, snapshot.equivalence.canonicals(network.with_keys(keys)), "")

    def _members(self, name: NamedSpan) -> Array | None:
        """By canonical vertex, if the name is that of a class."""
        snapshot, vertex = self._snapshot, name.vertices[0]
        own = snapshot.index_of(vertex)
        members = kind_of(own).members(snapshot.network.concept(vertex).key)
        if members is None:
            return None
        parts = [members if each is own else np.zeros(each.size, bool) for each in snapshot.indexes]
        return snapshot.equivalence.pooled(np.concatenate(parts))

    def findings(self, k: int) -> Findings:
        trails, lists = self._trails[:k], FactLists(self._snapshot, self._arcs, self._wording)
        lists.add_hops(trails)
        # With words left, or with only names, more is asked for than the trails' relations.
        open_ = [t for t in trails if self._search.wanted - t.words or not t.gains]
        for trail in open_:
            vertices = _asked_about(trail)
            lists.add_values(
                trail, vertices, self._search.wanted - trail.words, len(vertices) <= _FEW
            )
        if not lists.has_asked_values and len(lists) < k:
            few = [t for t in open_ if len(t.ends) <= _FEW and not t.ends_at_name]
            lists.add_hops(self._search.extended(few, k - len(lists)))
        return lists.findings(k)


def _asked_about(trail: FactTrail) -> Sequence[int]:
    """A trail between two names may be there for a comparison of the two."""
    return np.unique(trail.vertices[:, [0, -1]]).tolist() if trail.ends_at_name else trail.ends
