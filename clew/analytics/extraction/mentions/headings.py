"""Titles and headings as names, and where a sentence spells them."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from clew.analytics.extraction import english, gazetteer
from clew.analytics.extraction.mentions.names import Name, key_of_name
from clew.analytics.extraction.tagging import (
    Key,
    TaggedSentence,
    Word,
    Words,
    spelling,
    word_keys,
)

_QUALIFIER = re.compile(r"(.+?) ?\(([^()]+)\)")
_NUMBERING = re.compile(r"(?:\d{1,2}(?:\.\d{1,2})*\.?|[A-Za-z]\.|[IVXivx]{1,4}\.) +(?=\w)")
_LONGEST_TITLE, LONGEST_TOPIC = 14, 8
"""In words."""


@dataclass
class Heading:
    """A title that may be a name."""

    text: str
    words: list[Word]
    """Without the qualifier."""
    qualifier: str
    is_region: bool

    @property
    def key(self) -> Key:
        return key_of_name(self.words)


def heading_of(title: str, words: Words) -> Heading | None:
    """The titles "Brand (play)" and "Leland, North Carolina" name Brand and Leland."""
    numbering = _NUMBERING.match(title)
    title = title[numbering.end() :] if numbering and not title[:2].isupper() else title
    name, qualifier, is_region = title, "", False
    if bracketed := _QUALIFIER.fullmatch(title):
        name, qualifier = bracketed.groups()
    elif ", " in title:
        first, *regions = title.split(", ")
        last = " ".join(key_of_name(words.split(regions[-1])))
        if last in gazetteer.places().regions or last in gazetteer.places().countries:
            name, qualifier, is_region = first, regions[0], True
    split = words.split(name)
    if not 0 < len(split) <= _LONGEST_TITLE or all(word.shape in ".9" for word in split):
        return None
    return Heading(title, split, " ".join(key_of_name(words.split(qualifier))), is_region)


def names_with_small_words(titles: Iterable[str], words: Words) -> Iterator[str]:
    """Such as "Mad about Music" and "Lorn crime family", whose ends only a title shows."""
    for title in titles:
        heading = heading_of(title, words)
        own = heading.words[heading.words[0].folded == "the" :] if heading else []
        if 1 < len(own) <= LONGEST_TOPIC and any(word.shape == "l" for word in own):
            has_name = any(word.shape in "CA" for word in own[1:])
            if has_name or not (own[0].shape in "9l" or english.is_ordinary(own[0].folded)):
                yield spelling(own)


def spelled(heading: Heading, sentence: TaggedSentence) -> Iterator[Name]:
    """Where the sentence has the heading's words."""
    own = [word for word in heading.words if word.shape != "."]
    own = own[1:] if own[0].folded == "the" and own[1:] else own
    wanted, words = word_keys(own), sentence.words
    for start in [at for at, word in enumerate(words) if word.key == wanted[0]]:
        reach = range(start, min(start + 2 * len(own), len(words)))
        positions = [at for at in reach if words[at].shape != "."][: len(own)]
        found = [words[at] for at in positions]
        if word_keys(found) != wanted:
            continue
        end, pairs = positions[-1] + 1, zip(found, own, strict=True)
        has_capitals = all(word.shape != "l" or expected.shape == "l" for word, expected in pairs)
        # "Coffee" heads a text about coffee, but "Decade (album)" is no decade.
        is_noun = all(word.shape == "l" for word in own[1:]) and own[0].shape == "C"
        is_noun &= sentence.tags[end - 1] == "N" and not heading.qualifier
        if has_capitals and not (len(own) == 1 and found[0].is_stop_word):
            is_certain = len(own) > 1 and not is_noun
            is_certain |= sentence.tags[start] in "PA" or bool(heading.qualifier)
            yield Name(start, end, heading.key, is_certain=is_certain)
        elif is_noun:
            yield Name(start, end, heading.key, is_certain=False)
