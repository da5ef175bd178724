"""An entity as one document knows it, and a mention of it."""

import re
from collections.abc import Mapping, Set
from dataclasses import dataclass
from functools import lru_cache

import msgspec

from clew.analytics.extraction import english, gazetteer, variants
from clew.analytics.extraction.mentions.names import Name
from clew.analytics.extraction.name_words import ORGANISATION, PERSON, PLACE
from clew.analytics.extraction.tagging import Key, TaggedSentence, spelling

PRONOUN, ROLE = "pronoun", "role"
BEYOND_DOUBT = 3
"""As many hints as one type that a name's own words show."""
_LEAST_SHARE = {PLACE: 0.1, ORGANISATION: 0.05, PERSON: 0.03}
_SHORTEST_LIFE, _LONGEST_LIFE = 15, 120
_LONGEST_PERSON = 6
_ARTICLE_SHARE = 0.25
"""What has "the" before it more often than this is no person."""
_BIRTH = re.compile(r"\([^()]*")
_YEAR = re.compile(r"1?\d{3}|20\d\d")
_NO_OFFICES: frozenset[Key] = frozenset()


class Referent(msgspec.Struct, eq=False, array_like=True, omit_defaults=True, gc=False):
    """One entity as one document knows it."""

    key: Key
    """Of its fullest name."""
    spellings: dict[str, int] = {}
    named_at: list[int] = []
    """The sentence of each mention that is no short form."""
    is_certain: bool = False
    """If not, it may be a common noun."""
    votes: dict[str, int] = {}
    """For its type."""
    with_article: int = 0
    """How often "the" occurs before it."""
    gender: str = gazetteer.EITHER
    qualifier: str = ""
    """What tells it from its namesakes: a region, or the brackets of a title."""
    with_region: str = ""
    """As written: "Portland, Maine"."""
    born: str = ""
    address: str = ""
    title: str = ""
    """The heading that names it, if it is the subject of the document or of a section."""
    is_subject: bool = False
    is_acronym: bool = False
    is_deferred: bool = False
    """It is a short form that the document alone does not settle."""
    is_unclear: bool = False
    """It stands for mentions that could mean any of several in the document."""
    listed: int | None = None
    known: tuple[int, ...] = ()
    other_keys: tuple[Key, ...] = ()
    """Of the variants and acronyms that the document uses for it."""
    offices: frozenset[Key] = _NO_OFFICES
    merged_into: "Referent | None" = None

    def current(self) -> "Referent":
        return self.merged_into.current() if self.merged_into else self

    @property
    def type(self) -> str | None:
        return likeliest_type(self.key, self.votes, len(self.named_at), self.with_article)

    @property
    def takes_article(self) -> bool:
        return self.with_article > _ARTICLE_SHARE * len(self.named_at)

    def vote(self, type_: str | None, weight: int = 1) -> None:
        if type_:
            self.votes[type_] = self.votes.get(type_, 0) + weight

    def may_be_person(self) -> bool:
        if (
            len(self.key) == 1
            and self.votes.get(PERSON, 0) < BEYOND_DOUBT
            and variants.is_vague(self.key)
        ):
            return False
        if self.votes and (type_ := self.type):
            return type_ == PERSON
        return not self.takes_article and _looks_personal(self.key, bool(self.gender or self.born))

    def note(self, sentence: TaggedSentence, name: Name, *, is_short: bool = False) -> None:
        """Take what one mention shows."""
        text = spelling(sentence.words[name.start : name.end])
        self.spellings[text] = self.spellings.get(text, 0) + 1
        for type_, weight in ((name.type, BEYOND_DOUBT), (name.hint, 1)):
            self.vote(type_ if type_ == PERSON or not is_short else None, weight)
        if name.title:
            self.gender = name.title.gender or self.gender
            self.offices |= {name.title.office}
        if not self.born and name.type != PLACE:
            self.born = _year_of_birth(sentence, name.end)

    def absorb(self, other: "Referent") -> None:
        for text, count in other.spellings.items():
            self.spellings[text] = self.spellings.get(text, 0) + count
        for type_, weight in other.votes.items():
            self.vote(type_, weight)
        self.named_at = sorted(self.named_at + other.named_at)
        self.with_article += other.with_article
        self.other_keys += tuple(key for key in (other.key, *other.other_keys) if key != self.key)
        other.merged_into = self
        self.is_certain |= other.is_certain and not other.is_acronym
        self.offices = self.offices | other.offices if other.offices else self.offices
        self.is_subject |= other.is_subject
        self.listed = other.listed if self.listed is None else self.listed
        for name in ("qualifier", "with_region", "born", "address", "gender", "title", "known"):
            setattr(self, name, getattr(self, name) or getattr(other, name))


@lru_cache(1 << 16)
def _looks_personal(key: Key, may_be_ordinary: bool) -> bool:
    if len(key) > _LONGEST_PERSON or not "".join(key).isalpha() or variants.is_vague(key):
        return False
    if len(key) == 1:
        return not english.is_everyday(key[0])
    return may_be_ordinary or not all(map(english.is_ordinary, key))


def likeliest_type(
    key: Key, votes: Mapping[str, int], mentions: int, with_article: int
) -> str | None:
    """A few hints among many mentions are chance: one is "in" a party, and a country "says"."""
    if not votes:
        return None
    if len(votes) == 1:
        (type_,) = votes
    else:
        type_ = max(votes, key=lambda type_: (votes[type_], type_ != PERSON, type_))
    if type_ == PERSON and len(key) == 1 and votes[PERSON] < BEYOND_DOUBT * mentions:
        is_land = key[0] in gazetteer.places().countries or key[0] in gazetteer.places().regions
        if is_land and (2 * votes[PERSON] <= mentions or key[0] not in gazetteer.people()):
            return PLACE
        if with_article > _ARTICLE_SHARE * mentions:
            return None
    return type_ if votes[type_] >= _LEAST_SHARE.get(type_, 0) * mentions else None


@dataclass(slots=True)
class WordMention:
    """One mention, by the positions of its words, and whom it means."""

    start: int
    end: int
    referent: Referent
    name: Name | None = None
    by: str = ""
    """`PRONOUN` or `ROLE`, if it is no name."""


def _year_of_birth(sentence: TaggedSentence, position: int) -> str:
    """From "(1802-1875)" or "(born 1802)"."""
    bracket = _BIRTH.match(sentence.tags, position)
    words = sentence.words[position : bracket.end()] if bracket else []
    years = [word.bare for word in words if _YEAR.fullmatch(word.bare)]
    if not years:
        return ""
    is_life = _SHORTEST_LIFE <= int(years[-1]) - int(years[0]) <= _LONGEST_LIFE
    return years[0] if is_life or words[1].folded == "born" else ""


def genders_agree(one: str, other: str) -> bool:
    return not one or not other or one == other


def held_before(offices: Set[Key], others: Set[Key]) -> bool:
    """Whether one is only the former holder of an office that the other has: two presidents."""
    return any(("former", *office) in offices and office not in offices for office in others)
