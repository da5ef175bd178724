"""Yan's Semantic Path Chaining over documents: the method `spc`."""

from collections.abc import Set

from clew.analytics.chains.arcs import Arcs
from clew.analytics.matrices import row_of
from clew.analytics.profiles.chaining import LONGEST, SemanticPath, semantic_paths
from clew.errors import InputError
from clew.index.kinds import kind_of
from clew.index.profiles import ProfiledCorpus
from clew.index.snapshot import Snapshot
from clew.index.walks import Filters, arcs_of
from clew.questions.chains.method import ChainQuestion, Ends, Group, Method, ScoredPath
from clew.questions.hops import Step, inferred_hop
from clew.results.concepts import Concept
from clew.results.hops import Evidence, Hop


class SemanticPathMethod(Method):
    """The concepts of the largest wiki have vertices after those of the documents' terms."""

    def __init__(self, snapshot: Snapshot, question: ChainQuestion) -> None:
        if (question.hops or question.max_hops or 0) > LONGEST:
            raise InputError(f"The method spc finds chains of at most {LONGEST} hops.")
        others = question.via + question.avoid
        self._documents = ProfiledCorpus.naming(snapshot, question.topics, others, question.period)
        self._size = self._documents.corpus.size
        super().__init__(self._documents.snapshot, question)
        # To share a sentence has no direction.
        self.is_directed = False

    def arcs(self) -> Arcs:
        return arcs_of(self.snapshot, Filters(directed=True))

    def resolve_topic(self, name: str) -> Group:
        return (self._documents.term(name),)

    def resolve(self, name: str) -> Group:
        return self._documents.equivalence.canonicals([self._documents.any_concept(name)])

    def concept(self, vertex: int) -> Concept:
        return self._documents.concept(vertex)

    def sort_key(self, vertex: int) -> tuple[int]:
        return (vertex,)

    def search(self, ends: Ends, gone: Set[Step]) -> tuple[list[ScoredPath], bool]:
        question, documents, snapshot = self.question, self._documents, self.snapshot
        equivalence, closed = documents.equivalence, documents.excluded(in_chains=True)
        # The wiki's concepts have none of the corpus's types, and no fact leads to them.
        closed[self._size :] |= bool(question.types or question.directed)
        if question.types:
            closed[: self._size] |= ~snapshot.equivalence.pooled(snapshot.of_types(question.types))
        (start,), (goal,) = ends.topics
        via = sorted(equivalence.members(group[0] for group in ends.via))
        closed[via] = False
        closed[equivalence.members([start, goal, *ends.avoid])] = True
        linker = documents.linker(closed, via, question.top, question.kernel)
        lengths = [length for length in question.lengths if length <= LONGEST]
        paths, truncated = semantic_paths(
            linker, equivalence, start, goal, lengths, question.k, question.diverse, gone
        )
        return [_scored(path) for path in paths], truncated

    def is_fact(self, step: Step) -> bool:
        return max(step) < self._size

    def inferred_hop(self, step: Step, strength: float) -> Hop | None:
        """One end is an article that speaks of the other, or the category of such an article."""
        knowledge, wiki = self._documents.knowledge, self._documents.wiki
        if self.is_fact(step) or not (knowledge and wiki):
            return None
        names, memberships = wiki.structure.concepts.names, knowledge.background.memberships
        row, topic, article = next(
            (added - self._size, topic, article)
            for added, topic in (step, step[::-1])
            if added >= self._size
            for article, _ in knowledge.vector(topic).ranked()
            if added - self._size in (article, *row_of(memberships, article))
        )
        category = "" if row == article else f", in the category {names[row]},"
        text = f"The article {names[article]}{category} speaks of {knowledge.topic(topic).text}."
        evidence = Evidence(text, names[article], kind_of(wiki).iri(article))
        start, end = (self.concept(vertex).name for vertex in step)
        return inferred_hop(wiki.name, start, end, strength, evidence)

    def why_empty(self, ends: Ends, truncated: bool) -> str:
        start, goal = (self.concept(group[0]).name for group in ends.topics)
        return (
            f"The profiles of {start} and {goal} hold no such chain. The method spc needs a "
            "concept that stands beside both topics; the method best does not."
        )


def _scored(path: SemanticPath) -> ScoredPath:
    """A hop is as strong as the inner concepts at its ends."""
    beside = [path.weights[max(hop - 1, 0) : hop + 1] for hop in range(len(path.concepts) - 1)]
    strengths = tuple(sum(weights) / len(weights) for weights in beside)
    return ScoredPath(path.concepts, strengths, sum(path.weights) / len(path.weights))
