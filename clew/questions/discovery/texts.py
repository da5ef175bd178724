"""`between` and `discover` in documents."""

from collections.abc import Sequence
from functools import cached_property
from itertools import compress, islice, tee
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace
from scipy import sparse

from clew.analytics import discovery
from clew.analytics.arrays import Array
from clew.analytics.matrices import binary, row_of, top_k
from clew.index.documents.quotes import QuoteRequest
from clew.questions.discovery.collection import DocumentCollection
from clew.questions.discovery.question import DiscoveryQuestion, Ranked
from clew.results.discovery import Discovery, Link, Side

_SENTENCES_A_SIDE = 3


class _Topic(NamedTuple):
    name: str
    sentences: Array
    """Which sentences count as being about it."""
    terms: list[int]
    """What those sentences mention, if they all do."""


class _View:
    """The collection within a question's dates, cut into its window."""

    def __init__(self, collection: DocumentCollection, question: DiscoveryQuestion) -> None:
        self.collection, self._is_wide = collection, question.window == "document"
        self._admitted = np.ones(len(collection.documents), bool)
        if question.period:
            self._admitted = collection.dated(question.period)
        self.sentences = binary(
            sparse.diags_array(self._admitted, dtype=float) @ collection.sentences
        )
        self.units = self.documents if self._is_wide else self.sentences
        self.counts = self.units.sum(axis=0)
        self.total = int(self.in_units(self._admitted).sum())
        self.importance = collection.specificity * discovery.rarity(self.counts, self.total)

    @cached_property
    def documents(self) -> sparse.csr_array:
        return binary(self.collection.grouping @ self.sentences)

    @cached_property
    def _postings(self) -> sparse.csr_array:
        return self.sentences.T.tocsr()

    def topic(self, name: str) -> _Topic:
        sentences = self.collection.sentences_on(name) & self._admitted
        return self._widened(
            _Topic(self.collection.name_of(name), sentences, self.collection.topic_terms(name))
        )

    def term(self, term: int) -> _Topic:
        sentences = np.zeros(len(self._admitted), bool)
        sentences[row_of(self._postings, term)] = True
        return self._widened(_Topic(self.collection.concept(term).name, sentences, [term]))

    def _widened(self, topic: _Topic) -> _Topic:
        if not self._is_wide:
            return topic
        return _Topic(topic.name, self.in_documents(topic.sentences)[self.collection.documents], [])

    def in_documents(self, sentences: Array) -> Array:
        found: Array = self.collection.grouping @ sentences.astype(np.float32) > 0
        return found

    def in_units(self, sentences: Array) -> Array:
        return self.in_documents(sentences) if self._is_wide else sentences

    def links(self, wanted: Sequence[tuple[int, float, Sequence[_Topic]]]) -> list[Link | None]:
        """Each term with its score and two sides. None if a side's sentences are gone."""
        requests, sides = [], []
        for term, _, topics in wanted:
            holders = row_of(self._postings, term)
            for topic, other in (topics, topics[::-1]):
                shared = holders[topic.sentences[holders]]
                # A sentence that serves both sides shows no step from one to the other.
                apart = shared[~other.sentences[shared]]
                requests.append(QuoteRequest(apart if len(apart) else shared, [term, *topic.terms]))
                sides.append(
                    Side(topic.name, (), len(np.unique(self.collection.documents[shared])))
                )
        quotes = self.collection.quotes(requests, _SENTENCES_A_SIDE)
        sides = [replace(side, evidence=own) for side, own in zip(sides, quotes, strict=True)]
        links: list[Link | None] = []
        for (term, score, _), first, second in zip(wanted, sides[::2], sides[1::2], strict=True):
            link = Link.of(self.collection.concept(term), score, (first, second))
            links.append(link if first.evidence and second.evidence else None)
        return links

    def best(self, scores: Array, k: int, *, distinct: bool = True) -> list[int]:
        terms, named = tee(top_k(scores, len(scores)).tolist())
        is_new = discovery.without_narrower(self.collection.concept(term).name for term in named)
        return list(islice(compress(terms, is_new) if distinct else terms, k))


def between(collection: DocumentCollection, question: DiscoveryQuestion) -> Ranked[Link]:
    view = _View(collection, question)
    topics = [view.topic(name) for name in question.topics]
    # "Cerebral infarction" and "myocardial infarction" have little in common.
    is_weighted = question.method == "best" and question.window != "document"
    units = collection.mentions if is_weighted else view.units
    first, second = (view.in_units(t.sentences).astype(np.float32) @ units for t in topics)
    allowed = ~(collection.closed_to(question.topics[0]) | collection.closed_to(question.topics[1]))
    if question.method == "srinivasan":
        weights = np.log(view.total / np.maximum(view.counts, 1)) * allowed
        scores = discovery.summed_profiles(
            first * weights, second * weights, collection.type_codes()
        )
    else:
        scores = discovery.linking_scores(first, second, view.importance * allowed)
    scores *= collection.of_types(question.types)
    terms = view.best(scores, question.k, distinct=question.method == "best")
    links = view.links([(term, scores[term], topics) for term in terms])
    return Ranked(list(filter(None, links)), _total(scores, terms, question.k))


def discover(collection: DocumentCollection, question: DiscoveryQuestion) -> Ranked[Discovery]:
    view = _View(collection, question)
    topic = view.topic(question.topics[0])
    importance = view.importance * ~collection.closed_to(question.topics[0])
    no_hops = binary(collection.nested + collection.wrong)
    found = discovery.indirect_in_text(
        view.units, view.in_units(topic.sentences), importance, no_hops
    )
    own_documents = view.in_documents(topic.sentences).astype(np.float32)
    direct = own_documents @ view.documents
    met = topic.sentences.astype(np.float32) @ view.sentences
    scores = found.scores * collection.of_types(question.types)
    if question.window != "sentence":
        scores *= discovery.novelty(direct, view.documents.sum(axis=0), int(own_documents.sum()))
    if question.window != "document":
        scores *= discovery.novelty(met, view.sentences.sum(axis=0), int(topic.sentences.sum()))
    direct = met if question.window == "sentence" else direct
    if question.to is not None:
        scores *= collection.terms_named(question.to)
    terms = view.best(scores, question.k)
    paths = [(view.term(term), *found.through(term)) for term in terms]
    wanted = [
        [
            (b, share / shares.sum(), (topic, end))
            for b, share in zip(through[: question.links_shown], shares, strict=False)
        ]
        for end, through, shares in paths
    ]
    links = iter(view.links([item for items in wanted for item in items]))
    discoveries = []
    for term, items, (_, through, _) in zip(terms, wanted, paths, strict=True):
        c, shown = collection.concept(term), tuple(filter(None, islice(links, len(items))))
        discoveries.append(Discovery.of(c, scores[term], int(direct[term]), shown, len(through)))
    cited = [each for each in discoveries if each.links]
    return Ranked(cited, _total(scores, terms, question.k), found.truncated)


def _total(scores: Array, listed: Sequence[int], k: int) -> int:
    """With room to spare, all that are not listed are narrower forms of those that are."""
    return len(listed) if len(listed) < k else int(np.count_nonzero(scores > 0))
