"""A source of documents with a wiki behind it, as Yan's profiles need them."""

from collections.abc import Sequence
from concurrent.futures import Executor
from functools import cached_property
from typing import Self

import numpy as np
from scipy import sparse

from clew.analytics import cooccurrence, topics
from clew.analytics.arrays import Array
from clew.analytics.corpus import Corpus
from clew.analytics.equivalence import Equivalence
from clew.analytics.matrices import binary, matrix_of
from clew.analytics.network import Network
from clew.analytics.periods import ANY_TIME, Period
from clew.analytics.profiles.knowledge import Knowledge, WikiMeasures
from clew.analytics.profiles.linking import Linker
from clew.analytics.profiles.weights import term_profiles
from clew.errors import InputError, advice
from clew.index import measures
from clew.index.documents.corpus import corpus_of, name_parts
from clew.index.snapshot import Snapshot
from clew.progress import notice
from clew.results.concepts import Concept


class ProfiledCorpus:
    """Concepts are numbered: the source's terms, then the concepts of the largest wiki.

    Of terms that are the same, the canonical one has the mentions of all.
    """

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot, self._index = snapshot, snapshot.indexes[0]
        self.corpus, self._parts = corpus_of(self._index), name_parts(self._index)
        if snapshot.equivalence.joins_any:
            self.corpus, self._parts = snapshot.cache.get("merged terms", self._merged_terms)
        self.wiki = next(iter(snapshot.background("articles")), None)

    @classmethod
    def naming(
        cls,
        snapshot: Snapshot,
        names: Sequence[str],
        others: Sequence[str] = (),
        period: Period = ANY_TIME,
    ) -> Self:
        """The source that holds most of the names, as terms or as phrases; the largest such."""
        texts = [snapshot.only(i) for i in snapshot.having("documents")]
        if not texts:
            raise InputError(
                "Semantic profiles are made from documents, and no chosen source holds any. "
                + advice("Load some with {graph.load_text}.")
            )
        if len(texts) > 1:
            texts = [max(texts, key=lambda one: (sum(map(one.knows, names)), one.network.size))]
        return cls(texts[0].including([*names, *others]).within(period))

    @cached_property
    def equivalence(self) -> Equivalence:
        """Of terms and the wiki's concepts together, even if the wiki is no chosen source."""
        if (wiki := self.wiki) is None:
            return self.snapshot.equivalence

        def build() -> Equivalence:
            root = self.snapshot.root
            if any(index.name == wiki.name for index in root.indexes):
                equivalence = root.equivalence
            else:
                wider = Network([*root.network.structures, wiki.structure])
                equivalence = Equivalence.of(wider, wrong_hops=root.wrong_ends)
            return equivalence.within(Network([self._index.structure, wiki.structure]))

        return self.snapshot.cache.get("equivalence with the wiki", build)

    @cached_property
    def knowledge(self) -> Knowledge | None:
        if (wiki := self.wiki) is None:
            return None
        background = wiki.cache.get(
            "background",
            lambda: WikiMeasures(
                measures.articles(wiki), wiki.structure.concepts, measures.combined(wiki)
            ),
        )
        terms = self._index.structure.concepts
        return self.snapshot.cache.get(
            "knowledge", lambda: Knowledge(background, self.corpus, terms, self.equivalence)
        )

    def term(self, name: str) -> int:
        """Of namesakes, the best connected one."""
        first, *others = self.snapshot.resolve(name)
        if others:
            notice(f"{name!r} is taken for {self.concept(first).name}. Others have that name too.")
        return self.snapshot.equivalence.canonical(first)

    def any_concept(self, name: str) -> int:
        """A term, or else a concept of the wiki."""
        if self.wiki is None or self.snapshot.knows(name):
            return self.term(name)
        named = topics.lookup(Network([self.wiki.structure]), name)
        return self.corpus.size + named[0] if named else self.term(name)

    def concept(self, number: int) -> Concept:
        if self.wiki and number >= self.corpus.size:
            return self.wiki.structure.concept(number - self.corpus.size)
        return self._index.structure.concept(number)

    def excluded(self, *, in_chains: bool) -> Array:
        """A fresh array of the concepts that occur in no profile. A generic term links nothing."""
        terms = self._index.structure.concepts
        own = terms.is_excluded if in_chains else terms.is_excluded & ~terms.is_left_out
        return np.concatenate(
            [own, *([self.wiki.structure.concepts.is_excluded] if self.wiki else [])]
        )

    def linker(
        self,
        closed: Array,
        kept: Sequence[int],
        top: int,
        kernel: str | None,
        executor: Executor | None = None,
    ) -> Linker:
        knowledge = self.knowledge
        if kernel and knowledge is None:
            remedy = advice("Load one with {graph.load_wiki}.")
            raise InputError(f"A kernel draws on a wiki, and none is loaded. {remedy}")
        if (
            kernel not in (None, "content")
            and knowledge
            and not knowledge.background.memberships.nnz
        ):
            raise InputError(f"The wiki has no categories, which the kernel {kernel} needs.")

        required = np.array(kept, np.int64)
        profiles, wrong = self._profiles(), self.equivalence.wrong
        return Linker(
            self.corpus, profiles, knowledge, closed, required, top, wrong, kernel, executor
        )

    def _merged_terms(self) -> tuple[Corpus, sparse.csr_array]:
        size = self.corpus.size
        into = matrix_of(self.snapshot.equivalence.canonical_array(np.arange(size))[:, None], size)
        return self.corpus.merged(into), binary((into.T @ self._parts @ into).tocsr())

    def _profiles(self) -> sparse.csr_array:
        def build() -> sparse.csr_array:
            return term_profiles(self.corpus, cooccurrence.shared_counts(self.corpus, self._parts))

        # What is the same can depend on other sources, so it is no part of this one's index.
        if self.snapshot.equivalence.joins_any:
            return self.snapshot.cache.get("merged profiles", build)
        return self._index.model("profiles", sparse.csr_array, build)
