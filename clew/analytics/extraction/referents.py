"""Who and what one document names, and which of them each of its short forms stands for."""

import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from clew.analytics.extraction import english, gazetteer, name_words, variants
from clew.analytics.extraction.name_words import ORGANISATION, PERSON, PLACE, THING
from clew.analytics.extraction.names import Name, name_key
from clew.analytics.extraction.tagging import Key, TaggedSentence, Tagger, Word, spelling

_BEYOND_DOUBT = 3
"""As many hints as one type that a name's own words show."""
_JUST_NAMED = 4
"""In sentences."""
_CLEARLY_MORE = 3
_SUBJECT_WEIGHT = 5
_LONGEST_PERSON = 6
_LONGEST_LONG_FORM = 10
_BRACKETED_ACRONYM = re.compile(r'(?<=.\()"?A"?(?=[),;])')
_BIRTH = re.compile(r"\([^()]*")
_YEAR = re.compile(r"1?\d{3}|20\d\d")


@dataclass(slots=True, eq=False)
class Referent:
    """One entity as one document knows it."""

    key: Key
    """Of its fullest name."""
    spellings: dict[str, int] = field(default_factory=dict)
    votes: dict[str, int] = field(default_factory=dict)
    """For its type."""
    qualifier: str = ""
    """What tells it from its namesakes: a region, or the brackets of a title."""
    with_region: str = ""
    """As written: "Portland, Maine"."""
    born: str = ""
    address: str = ""
    gender: str = gazetteer.EITHER
    title: str = ""
    """The heading that names it, if it is the subject of the document or of a section."""
    is_subject: bool = False
    is_certain: bool = False
    """If not, it may be a common noun."""
    is_acronym: bool = False
    with_article: int = 0
    """How often "the" occurs before it."""
    listed: int | None = None
    known: Sequence[int] = ()
    named_at: list[int] = field(default_factory=list)
    """The sentence of each mention that is no short form."""
    other_keys: list[Key] = field(default_factory=list)
    """Of the variants and acronyms that the document uses for it."""
    merged_into: "Referent | None" = None

    def current(self) -> "Referent":
        return self.merged_into.current() if self.merged_into else self

    @property
    def type(self) -> str | None:
        return max(self.votes, key=self.votes.__getitem__) if self.votes else None

    def vote(self, type_: str | None, weight: int = 1) -> None:
        if type_:
            self.votes[type_] = self.votes.get(type_, 0) + weight

    def may_be_person(self) -> bool:
        if len(self.key) == 1 and is_vague(self.key) and self.votes.get(PERSON, 0) < _BEYOND_DOUBT:
            return False
        if self.votes:
            return self.type == PERSON
        is_plain = all(word.isalpha() for word in self.key) and len(self.key) <= _LONGEST_PERSON
        return is_plain and 2 * self.with_article <= len(self.named_at) and not is_vague(self.key)

    def absorb(self, other: "Referent") -> None:
        for text, count in other.spellings.items():
            self.spellings[text] = self.spellings.get(text, 0) + count
        for type_, weight in other.votes.items():
            self.vote(type_, weight)
        self.named_at = sorted(self.named_at + other.named_at)
        self.with_article += other.with_article
        self.other_keys += [key for key in (other.key, *other.other_keys) if key != self.key]
        other.merged_into = self
        self.is_certain |= other.is_certain
        self.is_subject |= other.is_subject
        self.listed = other.listed if self.listed is None else self.listed
        for name in ("qualifier", "with_region", "born", "address", "gender", "title", "known"):
            setattr(self, name, getattr(self, name) or getattr(other, name))


def is_vague(key: Key) -> bool:
    """Whether a name fits many: Swedish, the Committee, the Deputy Minister."""
    if len(key) == 1 and key[0] not in gazetteer.places().all:
        word = english.singular(key[0])
        is_noun = name_words.type_of_noun(word) or word in name_words.PERSON_NOUNS
        return bool(is_noun) or gazetteer.is_nationality(key[0].capitalize())
    if gazetteer.is_nationality(key[-1].removesuffix("s").capitalize()):
        return len(key) == 2 and " ".join(key) not in gazetteer.places().all and key[0] not in gazetteer.plain_given_names()
    head = english.singular(key[key.index("of", 1) - 1] if "of" in key[1:] else key[-1])
    return head in name_words.TITLES and key[0] not in gazetteer.plain_given_names()


@dataclass(slots=True)
class Reference:
    """One mention, by the positions of its words, and whom it means."""

    start: int
    end: int
    referent: Referent
    name: Name | None = None
    by: str = ""
    """ "pronoun" or "role", if it is no name."""


class _Occurrence(NamedTuple):
    sentence: int
    reference: Reference


class Referents:
    """`references[i]` holds the mentions of sentence i in their order."""

    def __init__(
        self,
        tagger: Tagger,
        names: Sequence[Sequence[Name]],
        are_apart: Callable[[Key, Key], bool],
    ) -> None:
        self._tagger, self._sentences, self._are_apart = tagger, tagger.sentences, are_apart
        self._by_key: dict[tuple[Key, str], Referent] = {}
        self._occurrences: dict[Referent, list[_Occurrence]] = defaultdict(list)
        self.references = [
            [self._add(number, name) for name in own] for number, own in enumerate(names)
        ]

    def with_key(self, key: Key, region: str = "") -> Referent | None:
        referent = self._by_key.get((key, region))
        return referent and referent.current()

    def add(self, referent: Referent) -> Referent:
        """A sender or a recipient."""
        if written := self.with_key((referent.address,)):
            self.merge(written, referent)
        own = self._by_key.setdefault((referent.key, ""), referent).current()
        if own is not referent and self.may_merge(referent, own):
            self.merge(referent, own)
            return own
        return self._by_key.setdefault((referent.key, referent.address), referent)

    def merge(self, referent: Referent, into: Referent) -> None:
        into.absorb(referent)
        for occurrence in self._occurrences.pop(referent, ()):
            occurrence.reference.referent = into
            self._occurrences[into].append(occurrence)

    def join_variants(self) -> None:
        if len(self._by_key) > 1:
            self._join_places()
            self._join_acronyms()
            self._join_full_names()

    def _current(self) -> list[Referent]:
        return list(dict.fromkeys(referent.current() for referent in self._by_key.values()))

    def _add(self, number: int, name: Name) -> Reference:
        sentence = self._sentences[number]
        words = sentence.words[name.start : name.end]
        referent = self._by_key.get((name.key, name.region))
        if referent is None:
            referent = self._by_key[name.key, name.region] = Referent(name.key, qualifier=name.region)
            if name.region:
                end = name.end + 1 + len(name.region.split())
                referent.with_region = spelling(sentence.words[name.start : end])
            referent.is_acronym = len(words) == 1 and words[0].shape == "A"
            if words[0].shape == "@":
                referent.address = name.key[0]
            elif len(name.key) > 1:
                referent.gender = gazetteer.given_names().get(name.key[0], gazetteer.EITHER)
        _note(referent, sentence, name)
        referent.named_at.append(number)
        referent.with_article += _has_article(sentence, name)
        referent.is_certain |= name.is_certain
        referent.known = referent.known or name.known
        referent.listed = referent.listed if name.listed is None else name.listed
        reference = Reference(name.start, name.end, referent, name)
        self._occurrences[referent].append(_Occurrence(number, reference))
        return reference

    def may_merge(self, one: Referent, other: Referent) -> bool:
        are_listed = one.listed is not None and other.listed not in (None, one.listed)
        are_addressed = one.address and other.address not in ("", one.address)
        return not (one is other or are_listed or are_addressed or self._are_apart(one.key, other.key))

    def _join_places(self) -> None:
        """After "Portland, Maine", "Portland" is that one."""
        qualified = defaultdict(list)
        for (key, region), referent in self._by_key.items():
            if region and not referent.address:
                qualified[key].append(referent)
        for key, (place, *others) in qualified.items():
            plain = self.with_key(key)
            if plain and not others and plain.type in (None, PLACE):
                self.merge(plain, place)

    def _join_acronyms(self) -> None:
        for number, sentence in enumerate(self._sentences):
            for found in _BRACKETED_ACRONYM.finditer(sentence.tags):
                position = found.start() + found[0].index("A")
                short = self.with_key(name_key(sentence.words[position : position + 1]))
                before = [r for r in self.references[number] if r.end == found.start() - 1]
                if short and before and short.is_acronym and short.listed is None:
                    full = before[0].referent
                    if _has_letters(full.key, short.key[0]) and self.may_merge(short, full):
                        self.merge(short, full)

    def _join_full_names(self) -> None:
        """Ann Lee is Ann B. Lee, unless there is an Ann C. Lee too."""
        alike: dict[Key, list[Referent]] = defaultdict(list)
        for referent in self._current():
            if len(referent.key) > 1 and referent.may_be_person():
                alike[variants.sound(referent.key[-1:])].append(referent)
        for group in alike.values():
            group.sort(key=lambda referent: -len("".join(referent.key)))
            kept: list[Referent] = []
            for referent in group:
                fuller = [
                    other
                    for other in kept[:50]
                    if variants.fits_into(referent.key, other.key)
                    or variants.are_transliterations(referent.key, other.key)
                ]
                if len(fuller) == 1 and self.may_merge(referent, fuller[0]):
                    self.merge(referent, fuller[0])
                else:
                    kept.append(referent)

    def resolve_short_forms(self) -> None:
        """Give each short form to the one that it means."""
        referents = self._current()
        forms: dict[Key, list[tuple[Referent, bool]]] = defaultdict(list)
        for referent in referents:
            for key in (referent.key, *referent.other_keys):
                for form, is_usual in _short_forms(referent, key):
                    forms[form].append((referent, is_usual))
        # The longest first, so that "van Aken" has joined its full name before "Aken" chooses.
        for short in sorted(referents, key=lambda referent: -len(referent.key)):
            if short.key not in forms or short.listed is not None or short.address:
                continue
            candidates = {
                full: is_usual
                for full, is_usual in forms[short.key]
                if not full.merged_into and self.may_merge(short, full)
            }
            if candidates and not (short.qualifier or short.is_subject):
                self._resolve(short, candidates)

    def _resolve(self, short: Referent, candidates: dict[Referent, bool]) -> None:
        """`candidates` says of each whether the short form is a usual one, as a surname is."""
        occurrences, staying = self._occurrences.pop(short), []
        is_place = " ".join(short.key) in gazetteer.places().all
        is_place &= any(_is_used_as_place(o.reference.name) for o in occurrences)
        chosen: Counter[Referent] = Counter()
        for occurrence in occurrences:
            number, reference = occurrence
            name, sentence = reference.name, self._sentences[number]
            assert name is not None
            fitting = [full for full in candidates if _fits(full, sentence, name, is_place)]
            full = _likeliest(fitting, candidates, number)
            if full:
                reference.referent = full
                self._occurrences[full].append(occurrence)
                _note(full, sentence, name, is_short=True)
                chosen[full] += 1
            elif sum(candidates[full] for full in fitting) > 1:
                self.references[number].remove(reference)
            else:
                staying.append(occurrence)
        if staying:
            self._occurrences[short] = staying
            short.spellings, short.votes = {}, {}
            short.named_at = sorted(occurrence.sentence for occurrence in staying)
            for number, reference in staying:
                assert reference.name is not None
                _note(short, self._sentences[number], reference.name)
        elif chosen:
            short.merged_into = chosen.most_common(1)[0][0]


def _note(referent: Referent, sentence: TaggedSentence, name: Name, is_short: bool = False) -> None:
    """Take what one mention shows."""
    text = spelling(sentence.words[name.start : name.end])
    referent.spellings[text] = referent.spellings.get(text, 0) + 1
    referent.vote(name.type, _BEYOND_DOUBT)
    referent.vote(name.hint if name.hint == PERSON or not is_short else None)
    referent.gender = _gender_of_title(name) or referent.gender
    if not referent.born and (bracket := _BIRTH.match(sentence.tags, name.end)):
        words = sentence.words[name.end : bracket.end()]
        years = [word.bare for word in words if _YEAR.fullmatch(word.bare)]
        if years and (len(years) > 1 or words[1].folded == "born"):
            referent.born = years[0]


def _gender_of_title(name: Name) -> str:
    title = name.title.office[-1] if name.title else ""
    if title in name_words.MALE_TITLES:
        return gazetteer.MALE
    return gazetteer.FEMALE if title in name_words.FEMALE_TITLES else gazetteer.EITHER


def genders_agree(one: str, other: str) -> bool:
    return not one or not other or one == other


def _has_article(sentence: TaggedSentence, name: Name) -> bool:
    """ "The Berg" has one, and "the Berg report" has none of its own."""
    return sentence.word(name.start - 1).folded == "the" and sentence.ends_phrase(name.end)


def _is_used_as_place(name: Name | None) -> bool:
    return name is not None and PLACE in (name.type, name.hint)


def _short_forms(full: Referent, key: Key) -> Iterator[tuple[Key, bool]]:
    """Each with whether it is usual: a surname is, and a given name is not."""
    if len(key) < 2 or not full.is_certain:
        return
    if full.may_be_person():
        is_described = english.is_ordinary(key[0]) and english.is_ordinary(key[-1])
        if full.type == PERSON or full.is_subject or not is_described:
            yield from ((form, True) for form in variants.surname_forms(key))
        if full.type == PERSON and variants.personal_part(key)[1:]:
            yield key[:1], full.is_subject or bool(full.address)
            if key[-1] in name_words.GENERATIONS:
                yield key[-2:-1], False
    elif not is_vague(key):
        head = key[key.index("of", 1) - 1] if "of" in key[1:] else key[-1]
        if name_words.type_of_noun(english.singular(head)) or full.is_subject:
            yield (head,), full.is_subject
        own = key
        while own[1:] and english.singular(own[-1]) in name_words.COMPANY_WORDS:
            own = own[:-1]
            yield own, True
    if len(key) > 2 and (full.is_subject or full.type in (ORGANISATION, PERSON)):
        yield (variants.initials(key),), True


def _fits(full: Referent, sentence: TaggedSentence, name: Name, is_also_place: bool) -> bool:
    """Whether this use of a short form can mean the full name."""
    word = sentence.words[name.start]
    if name.key == (variants.initials(full.key),):
        return word.shape == "A"
    if not full.may_be_person():
        is_head = name.key != full.key[: len(name.key)] or "of" in full.key
        if is_head:
            return sentence.word(name.start - 1).folded == "the" and name.type != PERSON
        return name.type in (None, full.type) and " ".join(name.key) not in gazetteer.places().all
    if word.shape == "A" or gazetteer.is_nationality(word.bare.removesuffix("s")):
        return name.type == PERSON
    if name.type == PERSON or name.hint == PERSON:
        return genders_agree(_gender_of_title(name), full.gender)
    if " ".join(name.key) in gazetteer.places().all:
        return full.type == PERSON and not is_also_place
    if not name.is_certain and full.type != PERSON:
        return False
    return name.type is None and name.hint != THING and not _has_article(sentence, name)


def _likeliest(
    fitting: Iterable[Referent], is_usual: dict[Referent, bool], sentence: int
) -> Referent | None:
    """Of several, writers keep the short form for the one they name most, or have just named."""

    def distance(full: Referent) -> float:
        before = bisect_right(full.named_at, sentence)
        return sentence - full.named_at[before - 1] if before else float("inf")

    def weight(full: Referent) -> int:
        return len(full.named_at) + _SUBJECT_WEIGHT * (full.is_subject or bool(full.address))

    usual = [full for full in fitting if is_usual[full]]
    near = [full for full in fitting if distance(full) <= _JUST_NAMED]
    pool = sorted({*usual, *near} if len(usual) != 1 else usual, key=lambda f: (-weight(f), f.key))
    if not usual and (far := sorted(fitting, key=weight, reverse=True)):
        if weight(far[0]) >= _CLEARLY_MORE * max([1, *map(weight, far[1:])]) and not near:
            return None if far[0].may_be_person() else far[0]
    if len(pool) < 2:
        return pool[0] if pool else None
    first, near = pool[0], [full for full in pool if full in near]
    is_main = weight(first) >= _CLEARLY_MORE * weight(pool[1])
    if first.is_subject or (is_main and (first in near or not near)):
        return first
    if near or is_main:
        return near[0] if len(near) == 1 and not is_main else None
    last = min(pool, key=distance)
    return last if last is first and distance(last) < float("inf") else None


def _has_letters(full: Key, acronym: str) -> bool:
    remaining = iter("".join(full))
    letters = [letter for letter in acronym if letter.isalnum()]
    return full[0][:1] == acronym[:1] and all(letter in remaining for letter in letters)


def long_forms(sentence: TaggedSentence) -> Iterator[tuple[int, int]]:
    """The span of each run of words that an acronym in brackets follows and abbreviates."""
    for found in _BRACKETED_ACRONYM.finditer(sentence.tags):
        end, acronym = found.start() - 1, sentence.words[found.start() + found[0].index("A")]
        if (start := _long_form_start(sentence.words, end, acronym.folded)) is not None:
            yield start, end


def _long_form_start(words: Sequence[Word], end: int, acronym: str) -> int | None:
    """Of the shortest run of words that starts as the acronym does and has its letters."""
    letters = sum(letter.isalnum() for letter in acronym)
    for start in reversed(range(end - min(_LONGEST_LONG_FORM, 2 * letters, end), end)):
        run = words[start:end]
        if run[0].shape == "." and run[0].tag not in "'&":
            break
        if run[0].is_stop_word or run[-1].is_stop_word or run[0].folded == acronym:
            continue
        content = [word for word in run if not word.is_stop_word and word.shape != "."]
        if len(content) <= letters and _has_letters(tuple(w.folded for w in run), acronym):
            return start
    return None
