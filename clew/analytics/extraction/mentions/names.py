"""A name as one sentence has it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from clew.analytics.extraction import gazetteer, name_words
from clew.analytics.extraction.tagging import Key, TaggedSentence, Word


class Title(NamedTuple):
    """An office, as a document gives it to a person."""

    words: Key
    """All of it: ("acme", "vice", "president")."""
    office: Key
    """Without whose it is: ("vice", "president")."""

    @property
    def gender(self) -> str:
        if self.office[-1] in name_words.MALE_TITLES:
            return gazetteer.MALE
        return gazetteer.FEMALE if self.office[-1] in name_words.FEMALE_TITLES else gazetteer.EITHER


@dataclass(slots=True)
class Name:
    """One mention, by the positions of its words."""

    start: int
    end: int
    key: Key
    type: str | None = None
    """What its own words, or those beside it, show beyond doubt."""
    hint: str | None = None
    """What they suggest."""
    title: Title | None = None
    region: str = ""
    """For a place, the one that follows it: "Maine" in "Portland, Maine"."""
    is_certain: bool = True
    """If not, it may be a common noun that has a capital."""
    listed: int | None = None
    known: tuple[int, ...] = ()
    """The indices of the user's term, and of the concepts of other sources, that it spells."""


def key_of_name(words: Sequence[Word]) -> Key:
    """Without signs. Williams is not William, but Saudis are Saudi."""
    if len(words) == 1:
        word = words[0]
        is_people = word.bare.endswith("s") and gazetteer.is_nationality(word.bare[:-1])
        is_people = is_people and word.folded not in gazetteer.places().all
        return (word.folded[:-1] if is_people else word.folded,)
    key = tuple([word.folded for word in words if word.shape != "."])
    return key[1:] if key[:1] == ("the",) and key[1:] else key or tuple(w.folded for w in words[:1])


def has_article(sentence: TaggedSentence, name: Name) -> bool:
    """As in "the Berg", but not in "the Berg report"."""
    return sentence.word(name.start - 1).folded == "the" and sentence.ends_phrase(name.end)


def covering(names: Sequence[Name], name: Name) -> list[Name]:
    """The names of a sentence with one more, unless that is only a part of one of them."""
    overlapping = [other for other in names if other.start < name.end and name.start < other.end]
    if any(other.start < name.start or other.end > name.end for other in overlapping):
        return list(names)
    for other in overlapping:
        if (other.start, other.end) == (name.start, name.end):
            other.is_certain |= name.is_certain
            return list(names)
    kept = [other for other in names if other not in overlapping]
    return sorted([*kept, name], key=lambda name: name.start)


def is_title_case(words: Sequence[Word]) -> bool:
    """Whether only function words start with a small letter, and neither end does."""
    if words[0].shape not in "CAI9" or not any(word.shape in "CA" for word in words):
        return False
    lower = [word for word in words if word.shape == "l" and not word.text.startswith("-")]
    return words[-1] not in lower and all(word.tag in "dortcp" for word in lower)


def name_at(sentence: TaggedSentence, start: int, end: int) -> Name:
    words = sentence.words[start:end]
    if '"' in sentence.tags[start:end]:
        marks = [at for at, word in enumerate(words) if word.tag == '"']
        words = words[: marks[0]] + words[marks[-1] + 1 :] or words
    is_certain = end - start > 1 or sentence.tags[start] != "U"
    return Name(start, end, key_of_name(words), is_certain=is_certain)
