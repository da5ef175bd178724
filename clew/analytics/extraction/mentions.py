"""Every span of the sentences that is a name, a noun phrase or a known term."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from clew.analytics.extraction import english
from clew.analytics.extraction.tagging import Key, TaggedSentence, Tagger, Word, Words, word_keys

PHRASE = ""
"""The first item of a phrase's key, which keeps "rice" apart from "Rice"."""

_NAME_TAGS = re.compile(r"(?:p|I{1,3})?[PA](?:(?:p{1,2}|I{1,3}|o)?[PA]){0,11}")
_PHRASE_TAGS = re.compile(r"[JN]{0,11}N")
_BRACKETED_ACRONYM_TAGS = re.compile("(?<=.x)A(?=x)")
_NO_NAME = re.compile(
    r"I[IVX]I?|VI{1,3}|XI{1,3}|St|Mrs?|Ms|Dr|Jr|Sr|Inc|Ltd|Co|No|Al|El|[AP]\.?M\.?"
)
_BEFORE_LOCATIONS = ("in", "near", "throughout", "across")
_MIN_LOCATION_SHARE = 0.15
_MIN_NUMBERED_NAMES = 3
_MIN_PHRASE_SENTENCES = 2
_LONGEST_PHRASE = 4
_LONGEST_LONG_FORM = 10


@dataclass(frozen=True)
class KnownTerm:
    """A term from the user's list, a wiki or an ontology."""

    name: str
    aliases: Sequence[str] = ()
    types: Sequence[str] = ()
    broader: Sequence[str] = ()
    """The supertypes of `types`."""
    key: str | None = None
    """The concept of a wiki or ontology that it stands for. None if the user listed it."""
    is_proper: bool | None = None
    """Whether it is written with a capital in the middle of a sentence, if that is known."""


class Mention(NamedTuple):
    start: int
    end: int
    key: Key


class _NameSpan(NamedTuple):
    start: int
    end: int
    is_titled: bool = False


@dataclass
class NameCounts:
    """How often a name occurs: in all, after a title, and as a location."""

    words: Sequence[Word]
    count: int = 0
    titled: int = 0
    as_location: int = 0

    @property
    def is_location(self) -> bool:
        return not self.titled and self.as_location >= _MIN_LOCATION_SHARE * self.count


class Mentions:
    """`found[i]` holds the mentions of `sentences[i]` by position, the outermost first."""

    def __init__(
        self, split: Sequence[list[Word]], words: Words, known: Sequence[KnownTerm]
    ) -> None:
        self.known = known
        self.tagger = Tagger(split, words.is_english)
        self.sentences = [self.tagger.tag(sentence) for sentence in split]
        self.names: dict[Key, NameCounts] = {}
        self.long_forms: dict[Key, list[Key]] = defaultdict(list)
        """What the texts define each acronym as."""
        self.matched: dict[Key, Counter[int]] = defaultdict(Counter)
        """The indices of the known terms that matched each key."""
        self._phrases = _recurring_phrases(self.sentences)
        self._defined = _TermFinder(enumerate(self._read_definitions()), words)
        self._background = _TermFinder(((i, t) for i, t in enumerate(known) if t.key), words)
        self._listed = _TermFinder(((i, t) for i, t in enumerate(known) if not t.key), words)
        names = _NameFinder(self.sentences, self.tagger).names()
        self.found = list(map(self._find, self.sentences, names))

    def _read_definitions(self) -> Iterator[KnownTerm]:
        """Fills `long_forms`, and yields each as a term to look for in all sentences."""
        for sentence in self.sentences:
            for start, end, acronym in _acronym_definitions(sentence):
                key = _span_key(sentence, start, end)
                if key not in self.long_forms[(acronym,)]:
                    self.long_forms[(acronym,)].append(key)
                    text = "".join(word.text for word in sentence.words[start:end])
                    yield KnownTerm(text.lstrip(" -"), key=acronym)

    def _find(self, sentence: TaggedSentence, names: list[_NameSpan]) -> list[Mention]:
        keys = {(name.start, name.end): self._count_name(sentence, name) for name in names}
        name_spans = list(keys)
        for start, end, key, _ in _noun_phrases(sentence):
            if key in self._phrases:
                keys[start, end] = key
        for start, end, indices in self._known_spans(sentence, name_spans):
            for first, last in name_spans:
                if start <= first and last <= end and (first, last) != (start, end):
                    keys.pop((first, last), None)
            key = keys.setdefault((start, end), _span_key(sentence, start, end))
            self.matched[key].update(indices)
        mentions = [Mention(start, end, key) for (start, end), key in keys.items()]
        return sorted(mentions, key=lambda mention: (mention.start, -mention.end))

    def _count_name(self, sentence: TaggedSentence, name: _NameSpan) -> Key:
        words = sentence.words[name.start : name.end]
        key = _name_key(words)
        counts = self.names.setdefault(key, NameCounts(words))
        counts.count += 1
        counts.titled += name.is_titled
        if sentence.word(name.start - 1).folded in _BEFORE_LOCATIONS:
            is_possessive = sentence.word(name.end).folded == "'s"
            counts.as_location += sentence.ends_phrase(name.end) and not is_possessive
        return key

    def _known_spans(
        self, sentence: TaggedSentence, names: list[tuple[int, int]]
    ) -> Iterator[tuple[int, int, list[int]]]:
        """Only the user's terms may cut a name, as Washington does George Washington."""
        words, tags = sentence
        spans: list[tuple[int, int, list[int]]]
        spans = [(start, end, []) for start, end, _ in self._defined.matches(words)]
        for start, end, indices in self._background.matches(words):
            if tags[end - 1] in "NPA" and tags[start] != "x":
                spans.append((start, end, indices))
        for start, end, indices in spans:
            if not any(first < start < last or first < end < last for first, last in names):
                yield start, end, indices
        for start, end, indices in self._listed.matches(words):
            if kept := [i for i in indices if not self._is_homonym(words[start], self.known[i])]:
                yield start, end, kept

    def _is_homonym(self, word: Word, term: KnownTerm) -> bool:
        """A listed "Rice" is not "rice" in texts that have both."""
        is_also_name = self.tagger.upper[word.folded] > 0 and term.name[0].isupper()
        is_same_word = word.key == english.singular(term.name.lower())
        return word.shape == "l" and is_also_name and is_same_word


def _span_key(sentence: TaggedSentence, start: int, end: int) -> Key:
    words, first, last = sentence.words[start:end], sentence.tags[start], sentence.tags[end - 1]
    is_name = last in "PA" or (first in "PA" and last in "9I")
    return _name_key(words) if is_name else (PHRASE, *word_keys(words))


def _name_key(words: Sequence[Word]) -> Key:
    """Williams is not William, but Saudis are Saudi."""
    last = words[-1]
    is_people = last.bare.endswith("s") and english.is_nationality(last.bare[:-1])
    return tuple(word.folded[:-1] if is_people and word is last else word.folded for word in words)


def _recurring_phrases(sentences: Sequence[TaggedSentence]) -> set[Key]:
    """Only if something does not always follow it is "national security" a term."""
    sentence_counts: Counter[Key] = Counter()
    complete: set[Key] = set()
    for sentence in sentences:
        phrases = list(_noun_phrases(sentence))
        sentence_counts.update({key for _, _, key, _ in phrases})
        complete.update(key for _, _, key, is_complete in phrases if is_complete)
    return {key for key in complete if sentence_counts[key] >= _MIN_PHRASE_SENTENCES}


def _noun_phrases(sentence: TaggedSentence) -> Iterator[tuple[int, int, Key, bool]]:
    """Start, end, key, and whether it is one noun or ends its run of nouns and adjectives.

    "Blood pressure" also yields "blood" and "pressure".
    """
    words, tags = sentence
    for run in _PHRASE_TAGS.finditer(tags):
        first, last = run.span()
        keys = word_keys(words[first:last])
        for end in range(last, first, -1):
            # The "beta" of "beta-blocker" ends nothing.
            if tags[end - 1] != "N" or (end < last and words[end].text.startswith("-")):
                continue
            for start in range(max(first, end - _LONGEST_PHRASE), end):
                # The "term" of "long-term care" starts nothing.
                if not words[start].text.startswith("-") or tags[start - 1] not in "JN":
                    key = (PHRASE, *keys[start - first : end - first])
                    yield start, end, key, end == last or end - start == 1


def _acronym_definitions(sentence: TaggedSentence) -> Iterator[tuple[int, int, str]]:
    """The span of each long form, and the acronym that follows it in brackets."""
    for found in _BRACKETED_ACRONYM_TAGS.finditer(sentence.tags):
        end = found.start() - 1
        opening, acronym, closing = sentence.words[end : end + 3]
        if opening.bare == "(" and closing.bare in "),;":
            start = _long_form_start(sentence.words, end, acronym.folded)
            if start is not None:
                yield start, end, acronym.folded


def _long_form_start(words: Sequence[Word], end: int, acronym: str) -> int | None:
    """Of the shortest run of words that starts as the acronym does and has its letters."""
    letters = [letter for letter in acronym if letter.isalnum()]
    longest = min(_LONGEST_LONG_FORM, 2 * len(letters), end)
    for start in reversed(range(end - longest, end)):
        run = words[start:end]
        if run[0].shape == "." and run[0].bare not in ("'s", "’s", "&"):
            break
        if run[0].tag == "s" or run[-1].tag == "s" or run[0].folded == acronym:
            continue
        content = [word for word in run if word.tag != "s" and word.shape != "."]
        remaining = iter("".join(word.folded for word in run))
        has_letters = all(letter in remaining for letter in letters)
        if run[0].folded[:1] == letters[0] and has_letters and len(content) <= len(letters):
            return start
    return None


class _TermFinder:
    """Finds the spellings of known terms in sentences, the longest first."""

    def __init__(self, terms: Iterable[tuple[int, KnownTerm]], words: Words) -> None:
        self._terms = dict(terms)
        self._spellings: dict[Key, list[tuple[int, bool, list[Word]]]] = defaultdict(list)
        for index, term in self._terms.items():
            for text in (term.name, *term.aliases):
                spelling = words.split(text)
                self._spellings[word_keys(spelling)].append((index, text == term.name, spelling))
        self._prefixes = {key[: last + 1] for key in self._spellings for last in range(len(key))}

    def matches(self, words: Sequence[Word]) -> Iterator[tuple[int, int, list[int]]]:
        """Start, end and the indices of the terms that fit, for each span within no other."""
        if not self._prefixes:
            return
        reached = 0
        for start in [i for i, word in enumerate(words) if (word.key,) in self._prefixes]:
            longest = None
            for end in range(start + 1, len(words) + 1):
                key = word_keys(words[start:end])
                if key not in self._prefixes:
                    break
                if end > reached and (indices := self._fitting(key, words[start:end])):
                    longest, reached = (start, end, indices), end
            if longest:
                yield longest

    def _fitting(self, key: Key, words: Sequence[Word]) -> list[int]:
        """A name beats an alias."""
        by_name: set[int] = set()
        by_alias: set[int] = set()
        for index, is_name, spelling in self._spellings.get(key, ()):
            if _case_fits(self._terms[index], spelling, words):
                (by_name if is_name else by_alias).add(index)
        return sorted(by_name or by_alias)


def _case_fits(term: KnownTerm, spelling: list[Word], words: Sequence[Word]) -> bool:
    if len(spelling) == 1 and spelling[0].shape == "A":
        # WHO is not "who", but a list that is all in capitals still matches.
        return words[0].shape == "A" or (term.key is None and len(spelling[0].bare) > 4)
    if term.key is None:
        return len(spelling) > 1 or words[0].tag != "s" or spelling[0].bare == words[0].bare
    pairs = list(zip(spelling, words, strict=True))
    return all(
        word.shape != "l" and word.folded == expected.folded
        for expected, word in (pairs if term.is_proper else pairs[1:])
        if expected.shape in "CA"
    )


class _NameFinder:
    """Finds runs of capitalised words, and corrects their ends by how often each form occurs."""

    def __init__(self, sentences: Sequence[TaggedSentence], tagger: Tagger) -> None:
        self._tagger = tagger
        self._runs = [(sentence, list(self._runs_in(sentence))) for sentence in sentences]
        self._counts: Counter[Key] = Counter()
        for sentence, runs in self._runs:
            for start, end, _ in runs:
                self._counts[_name_key(sentence.words[start:end])] += 1
                if _is_short_number(sentence.word(end)):
                    self._counts[_name_key(sentence.words[start : end + 1])] += 1

    def names(self) -> Iterator[list[_NameSpan]]:
        """Those of each sentence."""
        for sentence, runs in self._runs:
            words, names = sentence.words, []
            for start, end, is_titled in runs:
                if end - start > 1 and (length := self._prefix_length(words[start:end])):
                    if words[start].folded not in english.CALENDAR:
                        names.append(_NameSpan(start, start + length))
                    start += length
                # 3-D, 7-Eleven
                before = sentence.word(start - 1)
                if words[start].text[0] == "-" and before.shape == "9" and len(before.bare) < 3:
                    start -= 1
                # Flight 93, Apollo 11
                if _is_short_number(sentence.word(end)) and not is_titled:
                    end += self._count(words[start : end + 1]) >= _MIN_NUMBERED_NAMES
                if end - start > 1 or not _NO_NAME.fullmatch(words[start].bare):
                    names.append(_NameSpan(start, end, is_titled))
            yield names

    def _count(self, words: Sequence[Word]) -> int:
        return self._counts[_name_key(words)]

    def _prefix_length(self, words: Sequence[Word]) -> int:
        """How many words occur before a name that is usually without them.

        That is an acronym, a nationality or a month, or in a list another name.
        """
        count, first = self._count(words), words[0]
        is_prefix = first.shape == "A" or english.is_nationality(first.bare)
        if (is_prefix or first.folded in english.CALENDAR) and self._count(words[1:]) > count:
            return 1
        for cut in range(2, len(words) - 1):
            is_person = not any(english.is_ordinary(word.folded) for word in words[cut:])
            is_person &= words[cut].folded not in english.PARTICLES
            if is_person and min(self._count(words[:cut]), self._count(words[cut:])) > count:
                return cut
        return 0

    def _runs_in(self, sentence: TaggedSentence) -> Iterator[_NameSpan]:
        words, tags = sentence
        for run in _NAME_TAGS.finditer(tags):
            start, first = run.start(), words[run.start()]
            # "A" and "I" are initials only with a full stop, and in French "de" starts no name.
            if first.bare in ("A", "I") or (first.shape == "l" and first.tag == "s"):
                start += 1
            for position in range(start + 1, run.end()):
                before = words[position - 1]
                # No initial, but the end of a sentence: "in World War I. Berg was"
                ends_sentence = words[position].bare == "I." and self._tagger.lower[before.key]
                if ends_sentence or (tags[position] == "o" and not self._takes_of(before)):
                    yield from self._without_title(words, start, position)
                    start = position + 1
            yield from self._without_title(words, start, run.end())

    def _takes_of(self, word: Word) -> bool:
        """The Bank of England is one name, and Smith of England two."""
        is_noun = self._tagger.lower[word.key] > 0 or not english.is_usually_name(word.bare)
        is_office = word.key in english.BODIES or word.key in english.STRONG_TITLES
        return word.shape == "C" and (is_noun or is_office)

    def _without_title(self, words: list[Word], start: int, end: int) -> Iterator[_NameSpan]:
        """Takes "Secretary of State Ann Lee" apart into the office and the person."""
        while start < end and words[end - 1].folded in english.CALENDAR and end - start != 2:
            end -= 2 if end - start > 1 and words[end - 2].folded == "of" else 1
        if all(word.folded in english.CALENDAR for word in words[start:end]):
            return
        person = self._after_title(words, start, end)
        if person is None:
            yield _NameSpan(start, end)
            return
        if person - start > 1:
            yield _NameSpan(start, person)
        yield _NameSpan(person, end, is_titled=True)

    def _after_title(self, words: list[Word], start: int, end: int) -> int | None:
        """Where a person's name starts, if a title occurs before it."""
        titles = [i for i in range(start, end - 1) if words[i].key in english.TITLES]
        if not titles:
            return None
        title, person, last = words[titles[-1]], titles[-1] + 1, words[end - 1].folded
        has_office = words[person].folded == "of"
        if has_office:
            person += 2
            while person < end - 1 and self._is_ordinary(words[person].folded):
                person += 1
        is_no_surname = last in english.TITLES or self._tagger.is_common(last)
        if has_office or title.key not in english.STRONG_TITLES:
            is_no_surname |= english.is_ordinary(last) and self._tagger.upper[last] < 3
            is_no_surname |= last in english.BODIES
        return None if person >= end or words[end - 1].shape != "C" or is_no_surname else person

    def _is_ordinary(self, word: str) -> bool:
        return self._tagger.lower[word] > 0 or word == "of"


def _is_short_number(word: Word) -> bool:
    return word.bare.isdecimal() and len(word.bare) < 4
