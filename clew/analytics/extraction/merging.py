"""Which mentions are of one term: short forms and full names, names and phrases, known terms."""

import math
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from clew.analytics.extraction import english
from clew.analytics.extraction.mentions import PHRASE, Mentions, NameCounts
from clew.analytics.extraction.tagging import Key, word_keys

_LONGEST_PERSON = 6
_MAX_SAME_SURNAME = 200
_DESCRIBING = english.REGIONS | english.QUANTIFIERS
_MAX_SURNAME_RATIO, _MAX_NAME_RATIO, _SUSPECT_RATIO = 100, 8, 5
"""How many times as often as its full form a surname, or a longer name, may occur."""
_JUST_NAMED, _NAMED_IN_DOCUMENT = 15, 5
"""How much likelier a candidate is if the last sentence names it, and if its document does."""
_MIN_SCORE_RATIO = 1.5
_NEARLY_ALL = 0.9


class Merger:
    """Groups the keys of mentions. A group is a term, and is known by its canonical key."""

    def __init__(self, mentions: Mentions, documents: Sequence[int], apart: set[tuple[Key, Key]]):
        """`apart` holds the pairs of word keys that the user has told apart, in both orders."""
        self._mentions, self._documents, self._apart = mentions, documents, apart
        self._names, self._tagger = mentions.names, mentions.tagger
        self._sentences: dict[Key, list[int]] = defaultdict(list)
        """The sentence of each mention. A full name also gets those of its short forms."""
        for sentence, found in enumerate(mentions.found):
            for mention in found:
                self._sentences[mention.key].append(sentence)
        self._counts = Counter({key: len(found) for key, found in self._sentences.items()})
        self._listed = {
            key: min(listed)
            for key, indices in mentions.matched.items()
            if (listed := [index for index in indices if mentions.known[index].key is None])
        }
        self._full_forms: dict[Key, Key] = {}
        """Of the short forms that mean the same nearly throughout."""
        self._meanings: dict[tuple[int, Key], Key | None] = {}
        """What another short form means in a sentence; None if that is unclear."""
        self._canonical: dict[Key, Key] = {}
        self._members: dict[Key, set[Key]] = {}
        self.known_indices: dict[Key, list[int]] = defaultdict(list)
        """The known terms that each term stands for."""
        self._resolve_short_forms()
        self._merge()

    def canonical(self, key: Key) -> Key:
        return self._canonical.get(key, key)

    def term(self, sentence: int, key: Key) -> Key | None:
        """The canonical key of a mention. None for a short form that could mean several."""
        meaning = self._meanings.get((sentence, key), key)
        return meaning and self.canonical(meaning)

    def _resolve_short_forms(self) -> None:
        """A short form with one candidate is that one. With several, its document decides."""
        candidates = dict(self._shortened_names())
        for acronym, long_forms in (self._dotted_acronyms() | self._mentions.long_forms).items():
            candidates[acronym] = [key for key in long_forms if self._may_merge(acronym, key)]
        # The longest first, so that "Ann Lee" has joined "Ann B. Lee" before "Lee" has to choose.
        for short in sorted(candidates, key=lambda key: (-len(key), -sum(map(len, key)), key)):
            full_forms = sorted(set(map(self._fullest_form, candidates[short])) - {short})
            sentences = self._sentences[short]
            if short in self._listed or not full_forms or not sentences:
                continue
            choices = self._choose(sentences, full_forms)
            usual, votes = Counter(choices).most_common(1)[0]
            meanings = dict(zip(sentences, choices, strict=True))
            if usual and votes >= _NEARLY_ALL * len(sentences):
                self._full_forms[short] = usual
                self._sentences[usual] += sentences
                meanings = {s: key for s, key in meanings.items() if key not in (None, usual)}
            self._meanings |= {(sentence, short): key for sentence, key in meanings.items()}

    def _fullest_form(self, key: Key) -> Key:
        while key in self._full_forms:
            key = self._full_forms[key]
        return key

    def _choose(self, sentences: list[int], candidates: list[Key]) -> list[Key | None]:
        """For each sentence, the candidate that is clearly the likeliest there."""
        if len(candidates) == 1:
            return [candidates[0]] * len(sentences)
        priors = {key: math.sqrt(len(self._sentences[key])) for key in candidates}
        commonest = sorted(candidates, key=lambda key: -priors[key])[:2]
        by_document: dict[int, dict[Key, list[int]]] = defaultdict(lambda: defaultdict(list))
        for key in candidates:
            for sentence in sorted(self._sentences[key]):
                by_document[self._documents[sentence]][key].append(sentence)
        choices = []
        for sentence in sentences:
            scores = {key: priors[key] for key in commonest}
            for key, named_at in by_document[self._documents[sentence]].items():
                scores[key] = priors[key] * _nearness(sentence, named_at)
            best, second = sorted(scores, key=scores.__getitem__, reverse=True)[:2]
            choices.append(best if scores[best] >= _MIN_SCORE_RATIO * scores[second] else None)
        return choices

    def _shortened_names(self) -> Iterator[tuple[Key, list[Key]]]:
        """Each name, and the longer names of people that end as it does and hold all its words."""
        by_surname: dict[str, list[Key]] = defaultdict(list)
        for key, name in self._names.items():
            if self._may_be_person(name):
                by_surname[key[-1]].append(key)
        for key, name in self._names.items():
            last, people = name.words[-1], by_surname.get(key[-1], [])
            if (
                name.is_location
                or last.shape != "C"
                or english.is_nationality(last.bare.removesuffix("s"))
            ):
                continue
            if len(key) > 1 and len(people) > _MAX_SAME_SURNAME:
                continue
            if name.titled or len(key) > 1 or not self._tagger.is_common(key[0]):
                longer = [full for full in people if _is_short_for(key, full)]
                yield key, [full for full in longer if self._may_stand_for(key, full)]

    def _may_stand_for(self, short: Key, full: Key) -> bool:
        """A name that is complete by itself is not short for a rare longer form."""
        short_name, full_name = self._names[short], self._names[full]
        is_surname = len(short) == 1 or short[0] in english.PARTICLES
        ratio = short_name.count / full_name.count
        max_ratio = _MAX_SURNAME_RATIO if is_surname else _MAX_NAME_RATIO
        is_distinct = ratio > max_ratio and short == full[-len(short) :]
        # "The Island" is not short for Savo Island, though Mr Stone may be for Ann Stone.
        if len(short) == 1 and not (short_name.titled or full_name.titled):
            is_described = english.is_ordinary(full[-2]) or self._counts[full[:-1]] > 0
            is_distinct |= is_described and self._tagger.lower[short[0]] > 0
        # In "Shia Iran" two names meet, and each is more often alone.
        if not full_name.titled and ratio > _SUSPECT_RATIO:
            is_distinct |= len(short) == 1 and bool(self._mentions.matched.get(short))
            is_distinct |= self._counts[full[: -len(short)]] > full_name.count
            # Whoever usually has a title would have it with the full name too.
            is_distinct |= 2 * short_name.titled > short_name.count
        return not is_distinct and self._may_merge(short, full)

    def _may_be_person(self, name: NameCounts) -> bool:
        words, tagger = name.words, self._tagger
        if not 1 < len(words) <= _LONGEST_PERSON or any(word.shape in "A9" for word in words):
            return False
        first, last = words[0], words[-1]
        is_thing = first.folded in _DESCRIBING or english.is_nationality(first.bare)
        is_thing |= any(
            word.folded == "of" or (tagger.is_common(word.folded) and len(word.bare) > 4)
            for word in words[:-1]
        )
        is_adjective = first.tag == "J" and first.folded.endswith(("ern", "al", "ic"))
        is_thing |= is_adjective and english.is_ordinary(first.folded)
        is_thing |= last.text.startswith("-") and words[-2].folded not in english.PARTICLES
        is_thing |= len(last.key) > 4 and (last.key in english.TITLES or last.key in english.BODIES)
        # Ann Black may be a person, but hardly Infinite Justice or the Ford White House.
        if english.is_ordinary(last.folded) and english.is_ordinary(words[-2].folded):
            is_thing |= len(words) > 2 or not english.is_usually_name(first.bare)
            is_thing |= tagger.lower[first.folded] > tagger.upper[first.folded] / 9
        return name.titled > 0 or not (is_thing or name.is_location)

    def _dotted_acronyms(self) -> dict[Key, list[Key]]:
        """Nobody defines "U.S.". It is by far the commonest name with those initials."""
        by_initials: dict[str, Counter[Key]] = defaultdict(Counter)
        for key, name in self._names.items():
            by_initials["".join(word[:1] for word in key)][key] = name.count
        found: dict[Key, list[Key]] = {}
        for key, name in self._names.items():
            if len(key) == 1 and name.words[0].shape == "A" and "." in name.words[0].bare:
                counts = by_initials[key[0]]
                for commonest, count in counts.most_common(1):
                    if count >= max(3, 3 * (counts.total() - count)):
                        found[key] = [commonest]
        return found

    def _merge(self) -> None:
        for short, full in self._full_forms.items():
            self._join(short, full)
        short_forms = self._full_forms.keys() | {key for _, key in self._meanings}
        for key, name in self._names.items():
            # "the Commission" and "the commission"
            phrase = (PHRASE, *word_keys(name.words))
            is_common = self._counts[phrase] >= (name.count if len(key) == 1 else 1)
            is_common |= len(key) == 1 and key[0] in english.TITLES
            if is_common and not (name.titled or key in short_forms or key in self._listed):
                self._join(key, phrase)
        first_keys: dict[int, Key] = {}
        for key, indices in self._mentions.matched.items():
            chosen = [self._listed[key]] if key in self._listed else []
            is_surname = len(key) == 1 and key in self._names and self._names[key].titled
            if key not in short_forms and not is_surname:
                chosen += self._unambiguous(key, indices)
            for index in chosen:
                self._join(key, first_keys.setdefault(index, key))
        for index, key in sorted(first_keys.items()):
            self.known_indices[self.canonical(key)].append(index)

    def _unambiguous(self, key: Key, indices: Iterable[int]) -> list[int]:
        """The known term of each wiki or ontology that has just one for this key."""
        is_name_of_word = self.canonical(key)[0] != PHRASE and self._counts[PHRASE, *key] > 0
        by_source: dict[str, list[int]] = defaultdict(list)
        for index in indices:
            term = self._mentions.known[index]
            # The concept "rice" is not what the name "Rice" means, in texts that have both.
            if term.key and not (term.is_proper is False and is_name_of_word):
                by_source[term.key.partition(":")[0]].append(index)
        return [found[0] for found in by_source.values() if len(found) == 1]

    def _may_merge(self, one: Key, other: Key) -> bool:
        return (self._word_keys(one), self._word_keys(other)) not in self._apart

    def _word_keys(self, key: Key) -> Key:
        if key in self._names:
            return word_keys(self._names[key].words)
        return key[1:] if key[0] == PHRASE else key

    def _join(self, one: Key, other: Key) -> None:
        """Unless that would join two of the user's terms, or two that the user told apart."""
        old, new = self.canonical(one), self.canonical(other)
        moving, staying = self._members.get(old, {old}), self._members.get(new, {new})
        listed = {self._listed[key] for key in moving | staying if key in self._listed}
        is_allowed = not self._apart or all(self._may_merge(a, b) for a in moving for b in staying)
        if len(listed) < 2 and is_allowed:
            self._members[new] = moving | staying
            self._canonical.update(dict.fromkeys(moving, new))


def _is_short_for(short: Key, full: Key) -> bool:
    """Its end, or the same first name with fewer middle names, or initials for its names."""
    if (len(short), sum(map(len, short))) >= (len(full), sum(map(len, full))):
        return False
    remaining = iter(full)
    has_words = all(any(_is_word_or_initial(word, other) for other in remaining) for word in short)
    return full[-len(short) :] == short or (has_words and _is_word_or_initial(short[0], full[0]))


def _is_word_or_initial(word: str, other: str) -> bool:
    return word == other or word.rstrip(".") == other[:1]


def _nearness(sentence: int, named_at: list[int]) -> float:
    before = bisect_right(named_at, sentence)
    distance = sentence - named_at[before - 1] if before else math.inf
    return _NAMED_IN_DOCUMENT + _JUST_NAMED / max(distance / 2, 1)
