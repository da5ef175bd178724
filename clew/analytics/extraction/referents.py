"""Who and what one document names, and which of them each of its short forms stands for."""

import math
import re
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from clew.analytics.extraction import english, gazetteer, name_words, variants
from clew.analytics.extraction.name_words import ORGANISATION, PERSON, PLACE, THING
from clew.analytics.extraction.names import Name, name_key
from clew.analytics.extraction.tagging import Key, TaggedSentence, Tagger, Word, spelling

_BEYOND_DOUBT = 3
"""As many hints as one type that a name's own words show."""
_LEAST_SHARE = {PLACE: 0.1, ORGANISATION: 0.05, PERSON: 0.03}
_MOST_SHORT_USES = 3
"""How many times as often as its full form a short one occurs, if it may be no person's."""
_EVERYDAY_COUNT = 20
"""Uses in a million words."""
_JUST_NAMED, _STILL_MEANT = 4, 12
"""In sentences."""
_CLEARLY_MORE = 3
_SUBJECT_WEIGHT = 5
_SHORTEST_LIFE, _LONGEST_LIFE = 15, 120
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
    is_deferred: bool = False
    """It is a short form that the document alone does not settle."""
    is_unclear: bool = False
    """It stands for mentions that could mean any of several in the document."""
    with_article: int = 0
    """How often "the" occurs before it."""
    listed: int | None = None
    known: Sequence[int] = ()
    named_at: list[int] = field(default_factory=list)
    """The sentence of each mention that is no short form."""
    other_keys: list[Key] = field(default_factory=list)
    """Of the variants and acronyms that the document uses for it."""
    offices: frozenset[Key] = frozenset()
    merged_into: "Referent | None" = None

    def current(self) -> "Referent":
        return self.merged_into.current() if self.merged_into else self

    @property
    def type(self) -> str | None:
        return (
            likeliest_type(self.key, self.votes, len(self.named_at), self.with_article)
            if self.votes
            else None
        )

    def vote(self, type_: str | None, weight: int = 1) -> None:
        if type_:
            self.votes[type_] = self.votes.get(type_, 0) + weight

    def may_be_person(self) -> bool:
        if len(self.key) == 1 and is_vague(self.key) and self.votes.get(PERSON, 0) < _BEYOND_DOUBT:
            return False
        if type_ := self.type:
            return type_ == PERSON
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
        self.is_certain |= other.is_certain and not other.is_acronym
        self.offices |= other.offices
        self.is_subject |= other.is_subject
        self.listed = other.listed if self.listed is None else self.listed
        for name in ("qualifier", "with_region", "born", "address", "gender", "title", "known"):
            setattr(self, name, getattr(self, name) or getattr(other, name))


def likeliest_type(
    key: Key, votes: Mapping[str, int], mentions: int, with_article: int
) -> str | None:
    """A few hints among many mentions are chance: one can be "in" a party, and a country can say."""
    type_ = max(votes, key=lambda type_: (votes[type_], type_))
    if type_ == PERSON and len(key) == 1 and votes[PERSON] < _BEYOND_DOUBT * mentions:
        if key[0] in gazetteer.places().countries and 2 * votes[PERSON] <= mentions:
            return PLACE
        if 2 * with_article > mentions:
            return None
    return type_ if votes[type_] >= _LEAST_SHARE.get(type_, 0) * mentions else None


@lru_cache(1 << 16)
def is_vague(key: Key) -> bool:
    """Whether a name fits many: Swedish, the Committee, the Deputy Minister."""
    if len(key) == 1 and key[0] not in gazetteer.places().all:
        word = english.singular(key[0])
        is_noun = name_words.type_of_noun(word) or word in name_words.PERSON_NOUNS
        is_adjective = english.is_ordinary(word) and english.part_of_speech(word) == "J"
        is_adjective = is_adjective and word not in gazetteer.surnames()
        return bool(is_noun) or is_adjective or gazetteer.is_nationality(key[0].capitalize())
    if gazetteer.is_nationality(key[-1].removesuffix("s").capitalize()):
        return (
            len(key) == 2
            and " ".join(key) not in gazetteer.places().all
            and key[0] not in gazetteer.plain_given_names()
        )
    key = key[:-1] if key[1:] and key[-1] in ("elect", "designate") else key
    head = english.singular(key[key.index("of", 1) - 1] if "of" in key[1:] else key[-1])
    is_person = (
        key[0] in gazetteer.plain_given_names()
        or (variants.personal_part(key) == key[:1] != (head,)
        and not english.is_ordinary(key[0])
        and not gazetteer.is_nationality(key[0].capitalize()))
    )
    return head in name_words.TITLES and not is_person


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
            referent = self._by_key[name.key, name.region] = Referent(
                name.key, qualifier=name.region
            )
            if name.region:
                end = name.end + 1 + len(name.region.split())
                referent.with_region = spelling(sentence.words[name.start : end])
            referent.is_acronym = len(words) == 1 and words[0].shape == "A"
            if nickname := [b for a, b in pairwise(words[:-2]) if a.tag == '"' and b.shape == "C"]:
                referent.other_keys.append((nickname[0].folded, name.key[-1]))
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
        return not (
            one is other or are_listed or are_addressed or self._are_apart(one.key, other.key)
        )

    def _join_places(self) -> None:
        """After "Portland, Maine", "Portland" is that one."""
        qualified = defaultdict(list)
        for (key, region), referent in self._by_key.items():
            if region and not referent.address:
                qualified[key].append(referent)
        for key, (place, *others) in qualified.items():
            plain = self.with_key(key)
            if plain and PERSON in plain.votes and PLACE not in plain.votes:
                # "with Berg, Peru" only looked like a place.
                for other in (place, *others):
                    other.qualifier, other.with_region, other.votes = "", "", {}
                    self.merge(other, plain)
            elif plain and not others and plain.type in (None, PLACE):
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
                    or variants.are_alike(referent.key, other.key)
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
                if not full.merged_into
                and self.may_merge(short, full)
                and _may_stand_for(short, full)
            }
            # What is in use long before anyone is named in full is known from elsewhere.
            first = min((full.named_at[0] for full in candidates if not full.is_subject), default=0)
            is_early = bisect_left(short.named_at, first - _STILL_MEANT) >= _CLEARLY_MORE
            if is_early and short.type == PERSON and not any(f.is_subject for f in candidates):
                short.is_deferred = True
            elif candidates and not (short.qualifier or short.is_subject):
                self._resolve(short, candidates)

    def _resolve(self, short: Referent, candidates: dict[Referent, bool]) -> None:
        """`candidates` says of each whether the short form is a usual one, as a surname is."""
        occurrences, staying = self._occurrences.pop(short), []
        is_place = " ".join(short.key) in gazetteer.places().all
        is_place &= any(_is_used_as_place(o.reference.name) for o in occurrences)
        chosen: Counter[Referent] = Counter()
        last: tuple[Referent, int] | None = None
        unclear = Referent(short.key, votes=dict(short.votes), is_unclear=True)
        for occurrence in sorted(occurrences, key=lambda occurrence: occurrence.sentence):
            number, reference = occurrence
            name, sentence = reference.name, self._sentences[number]
            assert name is not None
            fitting = [full for full in candidates if _fits(full, sentence, name, is_place)]
            if name.title and fitting[1:]:
                title = name.title.office[-1]
                fitting = [f for f in fitting if any(title in o for o in f.offices)] or fitting
            full = _likeliest(fitting, candidates, number, last)
            if full:
                last = full, number
                reference.referent = full
                self._occurrences[full].append(occurrence)
                _note(full, sentence, name, is_short=True)
                chosen[full] += 1
            elif sum(candidates[full] for full in fitting) > 1:
                reference.referent = unclear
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
    if name.title:
        referent.offices |= {name.title.office}
    if not referent.born and (bracket := _BIRTH.match(sentence.tags, name.end)):
        words = sentence.words[name.end : bracket.end()]
        years = [word.bare for word in words if _YEAR.fullmatch(word.bare)]
        is_life = (
            len(years) > 1 and _SHORTEST_LIFE <= int(years[-1]) - int(years[0]) <= _LONGEST_LIFE
        )
        if is_life or (years and words[1].folded == "born"):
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
        yield from ((form, True) for form in variants.without_company_words(key))
    initials = variants.initials(key)
    if len(initials) > 2 and (full.is_subject or full.type in (ORGANISATION, PERSON)):
        yield (initials,), True


def _may_stand_for(short: Referent, full: Referent) -> bool:
    """A name that is complete by itself is not short for a rare longer one."""
    if short.is_acronym or full.is_subject or full.address:
        return True
    is_rare = len(short.named_at) <= _MOST_SHORT_USES * len(full.named_at)
    if not full.may_be_person():
        return is_rare and not (
            is_vague(short.key) and short.key == full.key[:1] and "of" not in full.key
        )
    if short.type == PERSON:
        return not held_before(full.offices, short.offices)
    word = short.key[-1]
    is_word = english.is_ordinary(word) or english.everyday_count([word]) > _EVERYDAY_COUNT
    is_known = word in gazetteer.surnames() or word in gazetteer.given_names()
    if (is_word and not is_known) or " ".join(short.key) in gazetteer.places().countries:
        return is_rare and full.key[0] in gazetteer.plain_given_names() and full.key[2:] == ()
    if is_word and 2 * short.with_article > len(short.named_at):
        return False
    return is_rare or full.votes.get(PERSON, 0) >= _BEYOND_DOUBT


def held_before(offices: Set[Key], others: Set[Key]) -> bool:
    """Whether one is only the former holder of an office that the other has: two presidents."""
    return any(("former", *office) in offices and office not in offices for office in others)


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
    return name.type in (None, ORGANISATION) and name.hint != THING and not _has_article(sentence, name)


def _likeliest(
    fitting: Sequence[Referent],
    is_usual: dict[Referent, bool],
    sentence: int,
    last: tuple[Referent, int] | None,
) -> Referent | None:
    """Writers keep a short form for the one they name most, or have just named.

    `last` is whom it stood for last, and where.
    """

    def distance(full: Referent) -> float:
        before = bisect_right(full.named_at, sentence)
        return sentence - full.named_at[before - 1] if before else math.inf

    def weight(full: Referent) -> int:
        # One whose name is written in full again and again is not the one with the short form.
        introductions = 1 + sum(b - a > _STILL_MEANT for a, b in pairwise(full.named_at))
        return introductions + _SUBJECT_WEIGHT * (full.is_subject or bool(full.address))

    usual = [full for full in fitting if is_usual[full]]
    if usual:
        fitting = [
            full for full in fitting if full.key[-1] not in name_words.GENERATIONS or is_usual[full]
        ]
    if len(fitting) == 1 == len(usual):
        return usual[0]
    ranked = sorted(usual or fitting, key=lambda full: (-weight(full), full.key))
    if not ranked or ranked[0].is_subject:
        return ranked[0] if ranked and usual else None
    first, near = ranked[0], [full for full in fitting if distance(full) <= _JUST_NAMED]
    is_main = weight(first) >= _CLEARLY_MORE * max([0 if usual else 1, *map(weight, ranked[1:])])
    is_main &= bool(usual) or not first.may_be_person()
    meant = last[0] if last and last[0] in fitting and sentence - last[1] <= _STILL_MEANT else None
    if is_main and usual and len(ranked) == 1:
        is_taken = near and first not in near and first is not meant
        return None if is_taken else first
    if near:
        if is_main and (first in near or first is meant):
            return first
        return near[0] if len(near) == 1 and (not is_main or near[0] is meant) else None
    if meant and (meant is first or not is_main):
        return meant
    return first if is_main and (usual or weight(first) > _SUBJECT_WEIGHT) else None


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
