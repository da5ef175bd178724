"""The words of an ontology: each entity is grounded in its own labels and definition."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from scipy import sparse

from clew.analytics.arrays import Array, Strings
from clew.analytics.ontology.schema import Wording
from clew.analytics.text import Analyzer, TextSpace
from clew.triples import is_code, split_identifier

NAME, ALIAS, EQUIVALENT, TRANSLATION = range(4)
"""What a label is to its entity."""

_STOP_WORD_WEIGHT = 0.6


def spaced(text: str) -> str:
    """`hasTopping` is two words, in a label or in a query."""
    return " ".join(split_identifier(text))


@dataclass(frozen=True)
class Lexicon:
    entities: TextSpace
    """A text for each entity: its names and definition."""
    labels: TextSpace
    """A text for each label. Stop words stay, since they tell "part of" from "has part"."""
    spellings: Strings
    roles: Array
    starts: Array
    """Entity i has the labels from `starts[i]` to `starts[i + 1]`, its name first."""

    @classmethod
    def of(
        cls, wordings: Sequence[Wording], equivalents: Sequence[Sequence[str]], language: str | None
    ) -> Self:
        labels = [dict(_labels(*each)) for each in zip(wordings, equivalents, strict=True)]
        texts = [
            " ".join([*(spaced(label) for label, role in own.items() if role <= ALIAS), each.text])
            for own, each in zip(labels, wordings, strict=True)
        ]
        spellings = [label for own in labels for label in own]
        # The empty text keeps a word that all others have from weighing nothing.
        return cls(
            TextSpace.fit([*texts, ""], language),
            TextSpace.fit(
                map(spaced, spellings), Analyzer(language, stop_words=()), weighting="binary"
            ),
            Strings.of(spellings),
            np.array([role for own in labels for role in own.values()], np.int8),
            np.cumsum([0, *map(len, labels)]),
        )

    def cosines(self, vectors: sparse.csr_array) -> Array:
        """Each vector of `entities` against each entity."""
        return np.asarray((vectors @ self.entities.postings).toarray()[:, :-1], np.float64)

    @cached_property
    def words(self) -> list[str]:
        """Each term of `labels` as it is written."""
        return list(self.labels.vocabulary.words)

    @cached_property
    def is_stop_word(self) -> Array:
        return np.array([word in self.entities.analyzer.stop_words for word in self.words], bool)

    @cached_property
    def native_terms(self) -> Array:
        """The content words of labels in the ontology's language."""
        used = self.labels.vectors[np.flatnonzero(self.roles != TRANSLATION)].indices
        return np.setdiff1d(used, np.flatnonzero(self.is_stop_word))

    @cached_property
    def owners(self) -> sparse.csr_array:
        """Entities by labels."""
        count = len(self.roles)
        layout = np.ones(count), np.arange(count), self.starts
        return sparse.csr_array(layout, (len(self.starts) - 1, count))

    @cached_property
    def weights(self) -> sparse.csr_array:
        """Labels by terms: how rare each word is among the entities' labels."""
        pattern = self.labels.vectors.sign()
        holders = np.maximum((self.owners @ pattern).sign().sum(axis=0), 1)
        rarity = 1 + np.log((len(self.starts) - 1) / holders)
        rarity[self.is_stop_word] = _STOP_WORD_WEIGHT
        return pattern.multiply(rarity).tocsr()


def _labels(wording: Wording, equivalents: Sequence[str]) -> Iterator[tuple[str, int]]:
    seen = {spaced(wording.name).casefold()}
    yield wording.name, NAME
    groups = {ALIAS: wording.aliases, EQUIVALENT: equivalents, TRANSLATION: wording.translations}
    for role, labels in groups.items():
        for label in labels:
            if (plain := spaced(label).casefold()) not in seen and not is_code(label):
                seen.add(plain)
                yield label, role
