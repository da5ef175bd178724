"""The noun phrases of all documents as terms, judged by the way they are used.

A specific term is told from filler by grammar, not by a list. Filler waits for a complement
("treatment of", "patients with"), is qualified by a noun before it ("drug treatment"), or hardly
ever ends a phrase. And it is common in everyday English.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from clew.analytics.corpus import PHRASE
from clew.analytics.extraction import english, name_words
from clew.analytics.extraction.known import KnownTerm, unambiguous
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
    Phrase,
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


class Phrases:
    """By their keys."""

    def __init__(
        self, texts: Sequence[str], phrases: Sequence[Sequence[Phrase]], is_english: Sequence[bool]
    ) -> None:
        """All go by sentence."""
        self._is_english = is_english
        self._found: dict[str, list[tuple[int, str, int]]] = defaultdict(list)
        """The sentence, spelling and use of each occurrence."""
        self._known: dict[str, Sequence[int]] = {}
        for sentence, (text, own) in enumerate(zip(texts, phrases, strict=True)):
            for start, end, key, use, _, _, known in own:
                self._found[key].append((sentence, text[start:end], use))
                if known:
                    self._known[key] = known

    def count_in_lower_case(self, key: str) -> int:
        return sum(text[0].islower() for _, text, _ in self._found.get(key, ()))

    def terms(
        self, nouns: Mapping[str, Counter[str]], known: Sequence[KnownTerm]
    ) -> dict[str, ExtractedTerm]:
        """Of those that recur, that other sources know, or that `nouns` has spellings of."""
        recurring = {
            key
            for key, found in self._found.items()
            if found[0][0] != found[-1][0] and any(use & COMPLETE for _, _, use in found)
        }
        terms: dict[str, ExtractedTerm] = {}
        by_concept: dict[int, ExtractedTerm] = {}
        wanted = {*nouns, *recurring, *self._known}
        for key in sorted(wanted, key=lambda key: (-len(self._found[key]), key)):
            indices = unambiguous(self._known.get(key, ()), known)
            indices = [index for index in indices if not known[index].is_proper]
            if not (indices or key in nouns or key in recurring):
                continue
            spellings = Counter([text for _, text, _ in self._found[key]])
            spellings.update(nouns.get(key, ()))
            term = next((by_concept[index] for index in indices if index in by_concept), None)
            if term is None:
                usage = self._usage(key)
                term = ExtractedTerm(_best_spelling(spellings), specificity=usage.specificity())
                term.is_generic = usage.is_generic(bool(indices) or key in nouns)
                term.set_types(PHRASE, None, [known[index] for index in indices])
                by_concept.update(dict.fromkeys(indices, term))
            term.add_aliases([*spellings, *(known[index].name for index in indices)])
            terms[key] = term
        return terms

    def _usage(self, key: str) -> "_Usage":
        found = self._found[key]
        is_english = 2 * sum(self._is_english[sentence] for sentence, _, _ in found) >= len(found)
        return _Usage(key.split(), Counter([use for _, _, use in found]), is_english)


def _best_spelling(spellings: Counter[str]) -> str:
    return max(
        spellings, key=lambda text: (not text.isupper(), text.islower(), spellings[text], text)
    )


class _Usage:
    """How all the documents use one phrase."""

    def __init__(self, words: Sequence[str], uses: Counter[int], is_english: bool) -> None:
        self._words, self._uses, self._total = words, uses, uses.total()
        self._is_english = is_english
        self._everyday_count = english.everyday_count(words) if is_english else 0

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
        return sum(count for use, count in self._uses.items() if use & flag)
