"""The noun phrases of a sentence, and how it uses each."""

import re
from collections.abc import Iterator

from clew.analytics.extraction import english
from clew.analytics.extraction.tagging import TaggedSentence

_RUN = re.compile(r"[JNGU]{0,11}[NU]")
_LONGEST_PHRASE = 4
_PREPOSITIONS = english.word_set("with for in on to between from by that about")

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


Phrase = tuple[int, int, str, int, int, int, tuple[int, ...]]
"""Start, end, key, use, clause, denied clause, and the known terms that it spells."""
