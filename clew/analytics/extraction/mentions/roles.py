"""Whom "the President" and "the film" stand for in one document."""

import re
from bisect import bisect_left, bisect_right, insort
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from clew.analytics.extraction import english, gazetteer, variants
from clew.analytics.extraction.mentions.names import Title
from clew.analytics.extraction.mentions.referents import ROLE, Referent, WordMention
from clew.analytics.extraction.mentions.subjects import Subject
from clew.analytics.extraction.name_words import PERSON
from clew.analytics.extraction.tagging import Key, TaggedSentence

_THE_NOUN = re.compile("d[NJ]?N(?![NoPA])")
_REMEMBERED, _JUST_GIVEN = 30, 3
"""In sentences."""
_OFTEN = 5
"""In mentions."""
_FOREIGN_SHARE, _MAIN_SHARE = 0.15, 0.75
_OF_RULES = english.word_set("should must shall may can")
"""In "the President must", any holder is meant."""


def nouns_for_subject(sentence: TaggedSentence, subject: Subject) -> Iterator[WordMention]:
    """Such as "the film", in a text about one."""
    if subject.referent.type == PERSON:
        return
    for found in _THE_NOUN.finditer(sentence.tags):
        article, *rest = (word.folded for word in sentence.words[slice(*found.span())])
        if article in ("the", "this") and " ".join(rest) in subject.nouns:
            yield WordMention(*found.span(), subject.referent, by=ROLE)
            return


class Offices:
    """To whom a document gives each office."""

    def __init__(self, references: Sequence[Sequence[WordMention]]) -> None:
        self._given: dict[Key, list[tuple[int, Referent, Title]]] = defaultdict(list)
        self._mentioned_at: dict[Referent, list[int]] = defaultdict(list)
        for number, own in enumerate(references):
            for reference in own:
                referent, title = reference.referent, reference.name and reference.name.title
                self._mentioned_at[referent].append(number)
                if title and referent.may_be_person() and not variants.is_vague(referent.key):
                    for key in {title.words, title.office}:
                        self._given[key].append((number, referent, title))
        self._holders: dict[Key, _Holders] = {}

    def resolve(self, number: int, sentence: TaggedSentence, references: list[WordMention]) -> None:
        """Give "the President" and "the mayor" to their holders."""
        if not self._given:
            return
        for reference in references:
            key = reference.referent.key
            if not (reference.name and key in self._given and variants.is_vague(key)):
                continue
            if holder := self._holder(number, sentence, reference.start, reference.end, key):
                reference.start -= 1
                reference.referent, reference.by, reference.name = holder, ROLE, None
        for found in _THE_NOUN.finditer(sentence.tags):
            start, end = found.start() + 1, found.end()
            key = tuple(word.folded for word in sentence.words[start:end])
            holder = self._holder(number, sentence, start, end, key) if key in self._given else None
            if holder and not any(r.referent is holder for r in references):
                references.append(WordMention(start - 1, end, holder, by=ROLE))

    def _holder(
        self, number: int, sentence: TaggedSentence, start: int, end: int, key: Key
    ) -> Referent | None:
        after = sentence.word(end)
        if (
            sentence.word(start - 1).folded != "the"
            or after.folded in _OF_RULES
            or after.tag == "o"
        ):
            return None
        if after.folded in ("in", "to") and gazetteer.is_place([sentence.word(end + 1).folded]):
            return None
        if (after.tag == "," and sentence.tag(end + 1) == "P") or after.text.startswith("-"):
            return None
        if key not in self._holders:
            self._holders[key] = _Holders(key, self._given[key], number)
        holders = self._holders[key]
        holder = holders.likeliest(number)
        if holder is None:
            return None
        # Who has the title only in passing keeps it for a while. So does anyone in lower case.
        has_capital = sentence.words[end - 1].shape != "l"
        # "He met the mayor"
        if not has_capital and any(word.folded in ("he", "she") for word in sentence.words[:start]):
            return None
        mentions = self._mentioned_at[holder]
        since = number - mentions[max(bisect_right(mentions, number) - 1, 0)]
        is_named_often = len(mentions) >= _OFTEN and holders.counts[holder] > 1
        is_recent = 0 <= since <= (_REMEMBERED if has_capital else _JUST_GIVEN)
        if is_recent or (has_capital and is_named_often):
            insort(mentions, number)
            return holder
        return None


class _Holders:
    """Those of one office. A "president of Lorn" counts only if nobody is plainly president."""

    def __init__(
        self, key: Key, given: Sequence[tuple[int, Referent, Title]], first_use: int
    ) -> None:
        counts = Counter(holder for _, holder, _ in given)
        elsewhere = Counter(holder for _, holder, title in given if title.words != key)
        own = {holder for holder in counts if elsewhere[holder] < _FOREIGN_SHARE * counts[holder]}
        own = own or {holder for at, holder, _ in given if at <= first_use}
        self._sentences = [at for at, holder, _ in given if holder in own]
        self._holders = [holder for _, holder, _ in given if holder in own]
        self.counts = Counter(self._holders)
        least = _MAIN_SHARE * len(self._holders)
        self._main = next((holder for holder, n in self.counts.items() if n >= least), None)

    def likeliest(self, sentence: int) -> Referent | None:
        end = bisect_right(self._sentences, sentence)
        if not end or self._holders[end - 1] is self._main:
            return self._main
        last = self._holders[end - 1]
        if recent := set(self._holders[bisect_left(self._sentences, sentence - _JUST_GIVEN) : end]):
            return last if len(recent) == 1 and not self._main else None
        return self._main or (last if self._holders[end : end + 1] in ([last], []) else None)
