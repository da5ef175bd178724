"""The noun phrases of all documents as terms, judged by the way they are used.

A specific term is told from filler by grammar, not by a list. Filler waits for a complement
("treatment of", "patients with"), is qualified by a noun before it ("drug treatment"), or hardly
ever ends a phrase. And it is common in everyday English.
"""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

from clew.analytics.corpus import PHRASE
from clew.analytics.extraction import english, name_words
from clew.analytics.extraction.known import Known, unambiguous
from clew.analytics.extraction.phrases import (
    AFTER_IN,
    BARE,
    BEFORE_OF,
    BEFORE_PREPOSITION,
    BEFORE_WHO,
    COMPLETE,
    LAST,
    ONE,
    PLURAL,
    QUALIFIED,
)
from clew.analytics.extraction.term import ExtractedTerm

_PRIOR_USES, _PRIOR_SHARE = 2, 0.15
"""Additive smoothing, so that a single use settles nothing."""
_OFTEN_LAST = 0.3
_FIXED_EXPRESSION_SHARE, _FIXED_EXPRESSION_USES = 0.8, 5
_OTHER_PREPOSITION_WEIGHT = 0.6
_EVERYDAY_COUNT = 8.5
"""Uses in a million words. About 8,000 English words are this common."""
_TECHNICAL_COUNT, _COMMONPLACE_COUNT = 3, 100
_PERSON_SHARE, _LEAST_SPECIFICITY = 0.01, 0.35
_COUNTABLE_SHARE, _NEARLY_ALL = 0.08, 0.7
_STEPS = 20
"""Specificity is rounded, so that one more document changes it for few terms."""


class PhraseForm(NamedTuple):
    """The occurrences of a phrase that are alike."""

    key: str
    spelling: str
    use: int
    language: str
    known: tuple[int, ...]
    occurrences: int
    sentences: int
    """How many are the phrase's first in their sentence."""


class Phrases:
    """By their keys."""

    def __init__(
        self, forms: Iterable[PhraseForm], forms_of: Callable[[str], Iterable[PhraseForm]]
    ) -> None:
        """`forms` come key by key. Only those that can be terms by themselves are held."""
        self._forms_of = forms_of
        self._forms: dict[str, list[PhraseForm]] = {}
        self._recurring: set[str] = set()
        for key, group in groupby(forms, itemgetter(0)):
            own = list(group)
            recurs = sum([form.sentences for form in own]) > 1
            if recurs and any(form.use & COMPLETE for form in own):
                self._recurring.add(key)
            if key in self._recurring or any(form.known for form in own):
                self._forms[key] = own

    def count_in_lower_case(self, key: str) -> int:
        return sum(form.occurrences for form in self._all(key) if form.spelling[0].islower())

    def languages(self, key: str) -> list[str]:
        """Those of its sentences, the commonest first."""
        return [language for language, _ in _counts(self._all(key), "language").most_common()]

    def _all(self, key: str) -> list[PhraseForm]:
        return self._forms.get(key) or list(self._forms_of(key))

    def terms(self, nouns: Mapping[str, Counter[str]], known: Known) -> dict[str, ExtractedTerm]:
        """Of those that recur, that other sources know, or that `nouns` has spellings of."""
        terms: dict[str, ExtractedTerm] = {}
        by_concept: dict[int, ExtractedTerm] = {}
        wanted = {key: self._all(key) for key in {*nouns, *self._forms}}
        for key in sorted(wanted, key=lambda k: (-sum(form.occurrences for form in wanted[k]), k)):
            forms = wanted[key]
            spelled = _counts([form for form in forms if form.known], "known").most_common(1)
            indices = unambiguous(spelled[0][0], known) if spelled else []
            indices = [index for index in indices if not known[index].is_proper]
            if not (indices or key in nouns or key in self._recurring):
                continue
            spellings = _counts(forms, "spelling")
            spellings.update(nouns.get(key, ()))
            term = next((by_concept[index] for index in indices if index in by_concept), None)
            if term is None:
                usage = _Usage(key.split(), forms)
                term = ExtractedTerm(_best_spelling(spellings), specificity=usage.specificity())
                term.is_generic = usage.is_generic(bool(indices) or key in nouns)
                term.set_types(PHRASE, None, [known[index] for index in indices])
                by_concept.update(dict.fromkeys(indices, term))
            term.add_aliases([*spellings, *(known[index].name for index in indices)])
            terms[key] = term
        return terms


def _counts(forms: Iterable[PhraseForm], field: str) -> Counter[Any]:
    counts: Counter[Any] = Counter()
    for form in forms:
        counts[getattr(form, field)] += form.occurrences
    return counts


def _best_spelling(spellings: Counter[str]) -> str:
    return max(
        spellings, key=lambda text: (not text.isupper(), text.islower(), spellings[text], text)
    )


class _Usage:
    """How all the documents use one phrase."""

    def __init__(self, words: Sequence[str], forms: Sequence[PhraseForm]) -> None:
        self._words, self._uses = words, _counts(forms, "use")
        self._total = self._uses.total()
        self._is_english = 2 * _counts(forms, "language")["en"] >= self._total
        self._everyday_count = english.everyday_count(words) if self._is_english else 0

    def specificity(self) -> float:
        """How much it says by itself: above 0 and at most 1."""

        def share(count: float, prior: float = _PRIOR_SHARE) -> float:
            return (count + _PRIOR_USES * prior) / (self._total + _PRIOR_USES)

        stands_alone = min(share(self._count(LAST), 1) / _OFTEN_LAST, 1)
        # The "vitro" of "in vitro"
        if self._count(AFTER_IN) >= _FIXED_EXPRESSION_SHARE * self._total:
            stands_alone *= min(_FIXED_EXPRESSION_USES / max(self._total, 1), 1)
        complemented: float = self._count(BEFORE_OF)
        complemented += _OTHER_PREPOSITION_WEIGHT * self._count(BEFORE_PREPOSITION)
        value = (1 - share(complemented)) * (1 - share(self._count(QUALIFIED))) * stands_alone
        value /= math.log(math.e + self._everyday_count / _EVERYDAY_COUNT)
        return max(round(value * _STEPS), 1) / _STEPS

    def is_generic(self, is_known: bool) -> bool:
        """Whether two uses need not mean the same thing.

        "Coffee" and "platelet aggregation" name one thing each. "A son" and "the ships" are other
        ones each time, and so is the "money" of two stories. `is_known` says that another source
        has a concept of this name.
        """
        if not self._is_english:
            return False
        head = self._words[-1]
        if name_words.is_person_noun(head) or name_words.type_of_noun(head):
            return True
        bare, one, plural = self._count(BARE), self._count(ONE), self._count(PLURAL)
        if self._count(BEFORE_WHO) > _PERSON_SHARE * self._total:
            return True
        if min(english.everyday_count([word]) for word in self._words) < _TECHNICAL_COUNT:
            return one > bare + plural or 3 * (bare + plural) < max(self._count(LAST), 1)
        is_vague = (
            self._everyday_count > _COMMONPLACE_COUNT or self.specificity() < _LEAST_SPECIFICITY
        )
        if is_vague and not is_known:
            return True
        if english.plural_share(head) > _COUNTABLE_SHARE:
            return bare < 2 - is_known or bare < _NEARLY_ALL * self._count(LAST)
        return bare <= one + plural or 4 * bare < self._count(LAST)

    def _count(self, flag: int) -> int:
        return sum([count for use, count in self._uses.items() if use & flag])
