"""How well a query's words match each entity's labels and definition."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Literal, NamedTuple

import numpy as np
from rapidfuzz import distance, process
from scipy import sparse

from clew.analytics.arrays import Array
from clew.analytics.matrices import row_of
from clew.analytics.ontology import english
from clew.analytics.ontology.lexicon import Lexicon, spaced
from clew.analytics.relatedness.best import WordVectors
from clew.analytics.text import split_words

# These were tuned on the tuning half of the questions in `python -m benchmarks.ontology`.
ROLE_WEIGHTS = np.array([1.0, 1.0, 0.5, 0.5])
"""For a name, an alias, an equivalent term's name and a translation."""
SAME_START, SHORTEST_START, DIVERGING = 0.8, 4, 0.7
BESIDE_EXACT = 0.85
MISSPELLING, LEAST_LIKENESS = 1.0, 0.78
MEANING, LEAST_COSINE = 0.7, 0.15
COVERAGE_POWER, MASS_POWER, USUAL_MASS = 1.5, 0.25, 7.0
FULL_QUERY = 3.0
PHRASE, WITHIN_PHRASE = 1.2, 0.75
PROPER_NAME, REQUEST = 0.7, 0.3
"""The weights of a capitalised word, and of the verb in "give me"."""
VERB_FOR_CLASS = 0.5
"""A verb speaks of a relation, though it may have the stem of a class's name."""

_LEAST_STRENGTH = 0.1
_SHORT_LABEL = 4
"""In letters: "has" and "from" occur in any question, unlike "before" and "between"."""


How = Literal["same", "spelling", "meaning"]


class TermMatch(NamedTuple):
    """A term of the labels that some word can stand for."""

    term: int
    strength: float
    how: How


class Hit(NamedTuple):
    """A word of the query that stands for a word of a label."""

    strength: float
    position: int
    word: str
    how: How
    is_verb: bool


@dataclass(frozen=True)
class QueryMatch:
    """One query against a lexicon."""

    lexicon: Lexicon
    hits: dict[int, Hit]
    """By term of `lexicon.labels`."""
    label_scores: Array
    vector: sparse.csr_array
    """In the space of `lexicon.entities`."""
    cosines: Array

    @cached_property
    def scores(self) -> Array:
        """Each entity's best label: near 1 if the query holds all of it."""
        return np.asarray(np.maximum.reduceat(self.label_scores, self.lexicon.starts[:-1]))

    def best_label(self, entity: int) -> tuple[int, list[Hit]]:
        """The label, and the content words that matched it in the query's order."""
        start, stop = self.lexicon.starts[entity : entity + 2].tolist()
        label = start + int(self.label_scores[start:stop].argmax())
        if not self.label_scores[label]:
            return label, []
        terms = [t for t in row_of(self.lexicon.weights, label).tolist() if t in self.hits]
        content = [t for t in terms if not self.lexicon.is_stop_word[t]] or terms
        return label, sorted((self.hits[term] for term in content), key=lambda hit: hit.position)

    def shared_words(self, entity: int) -> list[str]:
        """Those of the query that the entity's names or definition hold."""
        space = self.lexicon.entities
        shared = set(self.vector.indices.tolist()) & set(row_of(space.vectors, entity).tolist())
        return [space.word(term) for term in sorted(shared, key=lambda t: (-space.idf[t], t))]


class LabelMatcher:
    """With `loose`, a word also matches its misspellings, its derivations and, given `vectors`
    from a wiki, words of like meaning. The entities from `first_relation` on are relations."""

    def __init__(
        self, lexicon: Lexicon, first_relation: int, loose: bool, vectors: WordVectors | None = None
    ) -> None:
        self.lexicon, self._loose, self._vectors = lexicon, loose, vectors
        self._words = [lexicon.words[term] for term in lexicon.native_terms]
        self._stems = lexicon.labels.analyzer.stems(self._words)
        self._lengths = np.array([len(stem) for stem in self._stems])
        self._meanings = _meanings(vectors, self._words) if vectors else None
        self._totals = np.maximum(lexicon.weights.sum(axis=1), 1e-9)
        self._content = lexicon.weights @ ~lexicon.is_stop_word
        self._sizes = np.diff(lexicon.weights.indptr)
        self._is_short = np.array([len(label) <= _SHORT_LABEL for label in lexicon.spellings])
        self._of_classes = slice(0, lexicon.starts[first_relation])
        self._names_relation = lexicon.weights[self._of_classes.stop :].sum(axis=0) > 0
        self._knows_verbs = loose and lexicon.labels.analyzer.language == "en"
        self._roles = ROLE_WEIGHTS[lexicon.roles]
        self._rarities = lexicon.weights.max(axis=0).toarray().ravel()
        self._terms_for = lru_cache(20_000)(lambda word: list(self._find_terms(word)))

    def match(self, query: str) -> QueryMatch:
        lexicon, hits, mass = self.lexicon, dict[int, Hit](), 0.0
        asks_who = english.ASKS_WHO.search(query)
        for position, (word, weight, looks_like_verb) in enumerate(_query_words(query)):
            terms, is_verb = self._terms_for(word), looks_like_verb and self._knows_verbs
            is_known = terms and terms[0].how == "same"
            mass += self._rarities[terms[0].term] if is_known else self._unknown_mass(word)
            agents = self._agents(word) if is_verb and asks_who else []
            for term, strength, how in terms + agents:
                if term not in hits or hits[term].strength < weight * strength:
                    hits[term] = Hit(weight * strength, position, word, how, is_verb)
        vector = lexicon.entities.project([spaced(query)])
        scores = self._label_scores(query, hits, mass)
        return QueryMatch(lexicon, hits, scores, vector, lexicon.cosines(vector)[0])

    def _unknown_mass(self, word: str) -> float:
        return 0.0 if word in self.lexicon.entities.analyzer.stop_words else USUAL_MASS

    def _label_scores(self, query: str, hits: dict[int, Hit], query_mass: float) -> Array:
        """A label scores by how much of it the query holds, and more if it is all of the query."""
        lexicon = self.lexicon
        strengths = np.zeros(len(lexicon.words))
        strengths[list(hits)] = [hit.strength for hit in hits.values()]
        phrases = self._phrases(query, [term for term, hit in hits.items() if hit.how == "same"])
        # In "spin Hall effect", the word "spin" is accounted for.
        phrase_terms = [t for label in phrases for t in row_of(lexicon.weights, label).tolist()]
        in_phrases = {hits[term].position for term in phrase_terms}
        rest = strengths.copy()
        rest[[term for term, hit in hits.items() if hit.position in in_phrases]] *= WITHIN_PHRASE
        for_classes = rest.copy()
        for_classes[self._terms_of_verbs(hits)] *= VERB_FOR_CLASS
        columns = np.column_stack([rest, for_classes, strengths, strengths * ~lexicon.is_stop_word])
        masses, class_masses, full_masses, content = (lexicon.weights @ columns).T
        masses[self._of_classes] = class_masses[self._of_classes]
        masses[phrases] = full_masses[phrases]
        # Stop words alone match only a label that has no others, and a short one only as a keyword.
        needed = np.maximum(self._totals, query_mass * self._is_short)
        is_keyword = (self._content == 0) & (full_masses > 0.99 * needed)
        found = np.flatnonzero((content > 0) | is_keyword)
        masses = masses[found]
        coverage, share = masses / self._totals[found], np.minimum(masses / (query_mass or 1), 1)
        scores = np.zeros(len(self._totals))
        scores[found] = coverage**COVERAGE_POWER * (masses / USUAL_MASS) ** MASS_POWER
        scores[found] *= self._roles[found] * (1 + FULL_QUERY * (coverage * share) ** 3)
        scores[phrases] *= PHRASE
        return scores

    def _phrases(self, query: str, terms: list[int]) -> list[int]:
        """The labels of several words that occur in the query, other than within a longer one."""
        if len(terms) < 2:
            return []
        postings = self.lexicon.labels.postings
        uses = np.hstack([row_of(postings, term) for term in terms])
        labels, counts = np.unique(uses, return_counts=True)
        labels = labels[(counts > 1) & (counts == self._sizes[labels])].tolist()
        phrase = self._phrase(query) if labels else ""
        phrases = {label: self._phrase(self.lexicon.spellings[label]) for label in labels}
        in_query = {label: text for label, text in phrases.items() if text in phrase}
        texts = set(in_query.values())
        return [i for i, text in in_query.items() if sum(text in other for other in texts) == 1]

    def _phrase(self, text: str) -> str:
        return f" {' '.join(self.lexicon.labels.analyzer.tokens(spaced(text)))} "

    def _terms_of_verbs(self, hits: dict[int, Hit]) -> list[int]:
        """Only of verbs that match a relation: in "frozen food", the word may describe a class."""
        verbs = {hit.word for t, hit in hits.items() if hit.is_verb and self._names_relation[t]}
        words = self.lexicon.words
        return [t for t, hit in hits.items() if hit.word in verbs and hit.word != words[t]]

    def _agents(self, verb: str) -> list[TermMatch]:
        """Many relations are named for who does it, as "editor" is."""
        labels = self.lexicon.labels
        terms = labels.vocabulary.find(labels.analyzer.stems(english.agent_nouns(verb)))
        return [TermMatch(term, 1.0, "spelling") for term in terms[terms >= 0].tolist()]

    def _find_terms(self, word: str) -> Iterator[TermMatch]:
        """The term with the word's own stem comes first."""
        labels = self.lexicon.labels
        (stem,) = labels.analyzer.stems([word])
        same = int(labels.vocabulary.find([stem])[0])
        if same >= 0:
            yield TermMatch(same, 1.0, "same")
        if self._loose and word in english.PLAIN_VERBS:
            for term, strength, _ in self._find_terms(english.PLAIN_VERBS[word]):
                yield TermMatch(term, strength, "spelling")
        if not self._loose or word in self.lexicon.entities.analyzer.stop_words:
            return
        similar: dict[How, Array] = {"spelling": self._spellings(word, stem, is_known=same >= 0)}
        if self._vectors and self._meanings is not None:
            cosines = self._meanings @ _meanings(self._vectors, [word])[0]
            similar["meaning"] = MEANING * (cosines - LEAST_COSINE) / (1 - LEAST_COSINE)
        for how, strengths in similar.items():
            for index in np.flatnonzero(strengths >= _LEAST_STRENGTH).tolist():
                yield TermMatch(int(self.lexicon.native_terms[index]), float(strengths[index]), how)

    def _spellings(self, word: str, stem: str, is_known: bool) -> Array:
        """A stemmer keeps "directed" from "director", but the two start alike."""
        start = process.cdist([stem], self._stems, scorer=distance.Prefix.similarity)[0]
        shares = 2 * start / (len(stem) + self._lengths)
        shares *= np.where(start < np.minimum(len(stem), self._lengths), DIVERGING, 1)
        strengths = np.where(start >= SHORTEST_START, SAME_START * shares, 0)
        if is_known or not word.isalpha():
            return BESIDE_EXACT * strengths
        alike = np.maximum(_likeness(word, self._words), _likeness(stem, self._stems))
        return np.asarray(np.maximum(strengths, MISSPELLING * alike * (start > 0)))


def _likeness(word: str, others: list[str]) -> Array:
    scorer = distance.OSA.normalized_similarity
    return np.asarray(process.cdist([word], others, scorer=scorer, score_cutoff=LEAST_LIKENESS)[0])


def _meanings(vectors: WordVectors, words: list[str]) -> Array:
    """A row for each word; zeros for one that the wiki seldom or never uses."""
    terms = vectors.space.vocabulary.find(vectors.space.analyzer.stems(words))
    rows = np.full(len(words), -1)
    rows[terms >= 0] = vectors.rows[terms[terms >= 0]]
    found = np.zeros((len(words), vectors.vectors.shape[1]), np.float32)
    found[rows >= 0] = vectors.vectors[rows[rows >= 0]]
    return found


class QueryWord(NamedTuple):
    text: str
    weight: float
    looks_like_verb: bool


def _query_words(query: str) -> Iterator[QueryWord]:
    """Within a sentence, capitals mark the name of an instance, which says less about classes."""
    written = query.split()
    is_prose = any(part.islower() for part in written)
    starts_sentence, before = True, ""
    for position, part in enumerate(written):
        is_name = is_prose and not starts_sentence and part.lstrip("\"'([“‘")[:1].isupper()
        weight = PROPER_NAME if is_name else 1.0
        if starts_sentence and english.REQUEST.match(" ".join(written[position : position + 2])):
            weight = REQUEST
        for word in split_words(spaced(part)):
            yield QueryWord(word, weight, not is_name and english.is_verb(word, before))
            before = word
        starts_sentence = part.endswith((".", "?", "!"))
