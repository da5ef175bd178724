"""Noun phrases, and what the way they are used says of them.

A specific term is told from filler by grammar, not by a list. Filler waits for a complement
("treatment of", "patients with"), is qualified by a noun before it ("drug treatment"), or hardly
ever ends a phrase. And it is common in everyday English.
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from clew.analytics.extraction import english, name_words
from clew.analytics.extraction.tagging import TaggedSentence

_RUN = re.compile(r"[JNGU]{0,11}[NU]")
_LONGEST_PHRASE = 4
_PRIOR_USES, _PRIOR_SHARE = 2, 0.15
"""Additive smoothing, so that a single use settles nothing."""
_OFTEN_LAST = 0.3
_FIXED_EXPRESSION_SHARE, _FIXED_EXPRESSION_USES = 0.8, 5
_OTHER_PREPOSITION_WEIGHT = 0.6
_PREPOSITIONS = english.word_set("with for in on to between from by that about")
_EVERYDAY_COUNT = 8.5
"""Uses in a million words. About 8,000 English words are this common."""
_TECHNICAL_COUNT, _COMMONPLACE_COUNT = 3, 100
_PERSON_SHARE, _LEAST_SPECIFICITY = 0.01, 0.35
_COUNTABLE_SHARE, _NEARLY_ALL = 0.08, 0.7
_STEPS = 20
"""Specificity is rounded, so that one more document changes it for few terms."""

(
    COMPLETE,
    BEFORE_OF,
    BEFORE_PREPOSITION,
    QUALIFIED,
    LAST,
    PLURAL,
    ONE,
    BARE,
    AFTER_IN,
    BEFORE_WHO,
) = (1 << bit for bit in range(10))
"""One use of a phrase is a sum of these.

COMPLETE: it can be a term by itself, as "national security" cannot if "adviser" always follows.
ONE: it is one of several, as in "a ship" or "his son". BARE: it has no article, as in "of coffee".
"""


def noun_phrases(sentence: TaggedSentence) -> Iterator[tuple[int, int, int]]:
    """The start, end and use of each. "Blood pressure" also yields "blood" and "pressure"."""
    words, tags = sentence
    for run in _RUN.finditer(tags):
        first, last = run.span()
        for end in range(last, first, -1):
            # The "beta" of "beta-blocker" ends nothing.
            if tags[end - 1] not in "NU" or (end < last and words[end].text.startswith("-")):
                continue
            ending = use_of_end(sentence, first, end)
            for start in range(max(first, end - _LONGEST_PHRASE), end):
                # The "term" of "long-term care" starts nothing.
                if start and words[start].text.startswith("-") and tags[start - 1] in "JN":
                    continue
                # In "after reading books", the first word is a verb.
                is_complete = (end == last or end - start == 1) and "G" not in tags[start:end]
                yield start, end, ending | use_of_start(sentence, start) | is_complete


def use_of_start(sentence: TaggedSentence, start: int) -> int:
    if not start:
        return 0
    if sentence.tags[start - 1] in "NPA":
        return QUALIFIED
    return AFTER_IN if sentence.words[start - 1].folded == "in" else 0


def use_of_end(sentence: TaggedSentence, first: int, end: int) -> int:
    """`first` is where the longest phrase with this end starts."""
    head, after, next_tag = sentence.words[end - 1], sentence.word(end), sentence.tag(end)
    use = BEFORE_OF if next_tag == "o" else BEFORE_PREPOSITION * (after.folded in _PREPOSITIONS)
    if next_tag in "NJ" or after.text.startswith("-"):
        return use
    use |= BEFORE_WHO * (after.folded == "who")
    while first and sentence.tags[first - 1] in "xD9yPA-":
        first -= 1
    before = sentence.word(first - 1)
    if head.folded != head.key:
        return use | LAST | (0 if before.tag in "dg'" else PLURAL)
    if before.tag in "g'" or before.folded in ("a", "an", "another", "each", "every", "as"):
        return use | LAST | ONE
    return use | LAST | (0 if before.tag == "d" or next_tag in "PI9" else BARE)


Phrase = tuple[int, int, str, int, int, int, Sequence[int]]
"""Start, end, key, use, clause, denied clause, and the known terms that it spells."""


class Inventory:
    """The phrases of all documents, by their keys."""

    def __init__(self, texts: Sequence[str], phrases: Sequence[Sequence[Phrase]]) -> None:
        """Both go by sentence."""
        self._found: dict[str, list[tuple[int, str, int]]] = defaultdict(list)
        self.known: dict[str, Sequence[int]] = {}
        for sentence, (text, own) in enumerate(zip(texts, phrases, strict=True)):
            for start, end, key, use, _, _, known in own:
                self._found[key].append((sentence, text[start:end], use))
                if known:
                    self.known[key] = known
        self.recurring = {
            key
            for key, found in self._found.items()
            if found[0][0] != found[-1][0] and any(use & COMPLETE for _, _, use in found)
        }
        """Those that occur in two sentences or more."""

    def count(self, key: str) -> int:
        return len(self._found.get(key, ()))

    def count_in_lower_case(self, key: str) -> int:
        return sum(text[0].islower() for _, text, _ in self._found.get(key, ()))

    def spellings(self, key: str) -> Counter[str]:
        return Counter([text for _, text, _ in self._found.get(key, ())])

    def uses(self, key: str) -> Counter[int]:
        return Counter([use for _, _, use in self._found.get(key, ())])


class Usage:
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
        complemented = self._count(BEFORE_OF)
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
