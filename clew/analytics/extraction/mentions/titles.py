"""The title before a person's name: where it ends, and what office it gives."""

from collections.abc import Iterator, Sequence

from clew.analytics.extraction import english, gazetteer, name_words
from clew.analytics.extraction.mentions.names import Name, Title, key_of_name, name_at
from clew.analytics.extraction.tagging import TaggedSentence, Tagger, Word


def person_after_title(words: list[Word], start: int, end: int, tagger: Tagger) -> int | None:
    """Where a person's name starts, if a title occurs before it: "Secretary of State Ann Lee"."""
    commas = [at for at in range(start, end) if words[at].tag == ","]
    end = commas[0] if commas else end
    titles = [at for at in range(start, end - 1) if words[at].key in name_words.TITLES]
    if not titles:
        return None
    title, person, last = words[titles[-1]], titles[-1] + 1, words[end - 1]
    person += words[person].folded in ("elect", "designate")
    has_office = words[min(person, end - 1)].folded in ("of", "for", "on")
    if has_office:
        office = person + 1 + (words[min(person + 1, end - 1)].tag == "d")
        rest = range(office + 1, end)
        person = next((at for at in rest if _starts_person(words[at], at == end - 1, tagger)), end)
    if person >= end or words[person].shape == "." or last.shape == "9":
        return None
    is_given_name = words[person].folded in gazetteer.given_names() and end - person > 1
    is_thing = last.key in name_words.TITLES or name_words.type_of_noun(last.key) is not None
    is_thing &= not (is_given_name or last.folded in gazetteer.surnames())
    if not is_given_name and (has_office or title.key not in name_words.STRONG_TITLES):
        is_word = english.is_ordinary(last.folded) and english.is_ordinary(words[person].folded)
        is_thing |= is_word and tagger.upper[last.folded] < 3
    # Martin Luther King Smith has no title.
    is_thing |= titles[-1] > start and words[titles[-1] - 1].folded in gazetteer.plain_given_names()
    return None if is_thing else person


def _starts_person(word: Word, is_last: bool, tagger: Tagger) -> bool:
    if word.shape not in "CI" or word.folded in gazetteer.places().all:
        return False
    if word.folded in gazetteer.given_names() or word.shape == "I":
        return True
    return not english.is_ordinary(word.folded) or (is_last and not tagger.lower[word.folded])


def title_before(sentence: TaggedSentence, start: int, person: int, end: int) -> Title:
    """The words from `start` to `person`, with those around the name that qualify them."""
    words = sentence.words[start:person]
    if sentence.tag(end) == "o" and sentence.tag(end + 1) in "PAd":
        words += (sentence.word(end), sentence.word(end + 1 + (sentence.tag(end + 1) == "d")))
    elif sentence.tag(start - 1) == "'":
        words = [sentence.word(start - 2), *words]
    if sentence.word(start - 1).folded in name_words.SUBORDINATE:
        words = [sentence.word(start - 1), *words]
    return title_of(words)


def title_of(written: Sequence[Word]) -> Title:
    """The office is the last title, with the ordinary words before it and "of" some such."""
    words = key_of_name(written)
    # Outside English, a word's key is its stem, and either may be the one that is listed.
    titles = {w.folded for w in written if not name_words.TITLES.isdisjoint((w.key, w.folded))}
    last = max(at for at, word in enumerate(words) if word in titles)
    first = last
    while first and _is_part_of_office(words[first - 1]):
        first -= 1
    rest = words[last + 1 :]
    is_own = all(map(_is_part_of_office, rest))
    return Title(words, words[first : len(words) if is_own else last + 1])


def _is_part_of_office(word: str) -> bool:
    is_proper = word in gazetteer.places().all or gazetteer.is_nationality(word.capitalize())
    return english.is_ordinary(word) and word != "us" and not is_proper


def names_in_title(sentence: TaggedSentence, start: int, person: int) -> Iterator[Name]:
    """Whose officer it is, and the office if it has a name of its own."""
    words = sentence.words
    first = next(at for at in range(start, person) if words[at].key in name_words.TITLES)
    while first > start and words[first - 1].folded in name_words.SUBORDINATE:
        first -= 1
    is_owner = any(w.shape == "A" or not _is_part_of_office(w.folded) for w in words[start:first])
    if is_owner and words[first - 1].shape != ".":
        yield name_at(sentence, start, first)
        start = first
    if person - start > 1:
        yield name_at(sentence, start, person)
