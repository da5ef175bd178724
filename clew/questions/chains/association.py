"""Yan's concept association graph: the methods `graph` and `profile`."""

from collections.abc import Set

import numpy as np

from clew.analytics.chains.arcs import Arcs
from clew.analytics.chains.articles import MergedArticles
from clew.analytics.chains.association import Association
from clew.analytics.relatedness.measure import Topic
from clew.errors import InputError, TopicError, advice
from clew.index import measures
from clew.index.kinds import kind_of
from clew.index.snapshot import Snapshot
from clew.index.source import SourceIndex
from clew.index.walks import Filters, arcs_of
from clew.questions.chains.method import ChainQuestion, Ends, Group, Method, ScoredPath
from clew.questions.hops import Step, inferred_hop
from clew.records import key_of
from clew.results.concepts import Concept
from clew.results.hops import Evidence, Hop

_ARTICLES_NAMED = 4


class AssociationMethod(Method):
    """A topic that is no article is free text, and gets a vertex after those of the wiki."""

    def __init__(self, snapshot: Snapshot, question: ChainQuestion) -> None:
        self._wiki = _best_wiki(snapshot, question)
        super().__init__(snapshot.only(self._wiki), question)
        self._articles = MergedArticles(measures.articles(self._wiki), self.snapshot.equivalence)
        self._vertices_of_texts: dict[Topic, int] = {}

    def arcs(self) -> Arcs:
        return arcs_of(self.snapshot, Filters(self.is_directed))

    def resolve_topic(self, name: str) -> Group:
        topic = Topic(" ".join(name.split()))
        if self.snapshot.lookup(name) or not len(measures.articles(self._wiki).mentions(topic)):
            return self.resolve(name)
        if self.is_directed:
            raise TopicError(
                f"{name!r} is no article, so it has no links to follow. "
                + advice("Ask without {directed}.", otherwise="Let hops run either way.")
            )
        free_vertex = self._wiki.size + len(self._vertices_of_texts)
        return (self._vertices_of_texts.setdefault(topic, free_vertex),)

    def concept(self, vertex: int) -> Concept:
        if vertex < self._wiki.size:
            return super().concept(vertex)
        text = self._topic(vertex).text
        return Concept(text, key_of(self._wiki.name, f"Text::{text}"), "Text", self._wiki.name)

    def search(self, ends: Ends, gone: Set[Step]) -> tuple[list[ScoredPath], bool]:
        question, association = self.question, self._association(ends)
        if question.method == "graph":
            graph = association.by_relatedness()
        else:
            graph = association.by_profiles(question.top, question.hop_limit)
        if self.is_directed:
            graph = graph.along_links(self.arcs(), gone)
        vertices = [self._vertices_of_texts.get(t) or t.concepts[0] for t in graph.topics]
        if wrong := self.snapshot.equivalence.wrong:
            kept = ~wrong.among(*np.take(vertices, [graph.steps.tails, graph.steps.heads]))
            graph = graph._replace(steps=graph.steps.where(kept), levels=graph.levels[kept])
        found = graph.best_paths(question.lengths, question.k, len(ends.via), question.diverse)
        paths = [
            ScoredPath(
                tuple(vertices[vertex] for vertex in path.vertices),
                tuple(1 - cost for cost in path.hop_costs),
                score=(len(path.hop_costs) - path.cost) / len(path.vertices),  # Eq. 5.4
            )
            for path in found.paths
        ]
        return paths, found.truncated or graph.is_cut

    def is_fact(self, step: Step) -> bool:
        return max(step) < self._wiki.size and self.arcs().joins(*step)

    def inferred_hop(self, step: Step, strength: float) -> Hop | None:
        if self.is_directed:
            return None
        start, end = self._topic(step[0]), self._topic(step[1])
        shared = self._articles.vector(start).unit().times(self._articles.vector(end).unit())
        rows = [row for row, _ in shared.top(_ARTICLES_NAMED).ranked()]
        names = [self.concept(row).name for row in rows]
        rest = len(shared.weights) - len(rows)
        listed = "; ".join([*names, f"and {rest:,} more"] if rest else names)
        url = kind_of(self._wiki).iri(rows[0])
        evidence = Evidence(f"Articles that speak of both: {listed}.", names[0], url)
        return inferred_hop(self._wiki.name, start.text, end.text, strength, evidence)

    def why_empty(self, ends: Ends, truncated: bool) -> str:
        a, b = sorted(self.concept(group[0]).name for group in ends.topics)
        threshold = self.question.threshold
        remedy = f"{'Lower the threshold, or use' if threshold else 'Use'} the method best."
        if not len(self._association(ends).candidates()):
            return (
                f"No article mentions both {a} and {b}, and none that they link to is related "
                f"to both. {remedy}"
            )
        hops = "links" if self.is_directed else "hops"
        return (
            f"The concepts that bear on both {a} and {b} form no such chain of {hops} with a "
            f"strength of {threshold:g} or more. {remedy}"
        )

    def _association(self, ends: Ends) -> Association:
        start, goal = (self._topic(group[0]) for group in ends.topics)
        via = sorted(group[0] for group in ends.via)
        return Association(self._articles, (start, goal), self.question.threshold, via, ends.avoid)

    def _topic(self, vertex: int) -> Topic:
        if vertex < self._wiki.size:
            return self._articles.topic(vertex)
        return list(self._vertices_of_texts)[vertex - self._wiki.size]


def _best_wiki(snapshot: Snapshot, question: ChainQuestion) -> SourceIndex:
    """It names most of the topics, and is the largest that does."""

    def fit(wiki: SourceIndex) -> tuple[int, int]:
        part = snapshot.only(wiki)
        named = [
            t for t in question.topics if measures.topic_in(wiki, t).concepts or part.equivalents(t)
        ]
        return len(named), wiki.size

    if not (wikis := snapshot.having("articles")):
        raise InputError(
            f"The method {question.method} reads a wiki's articles, and no chosen source is a "
            "wiki. The method best works on any source."
        )
    return max(wikis, key=fit)
