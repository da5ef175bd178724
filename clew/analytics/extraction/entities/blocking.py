"""Blocking: which names can bear on each other, so that a change is joined with those alone.

A name is the `joined` key of some referents, or the key of a phrase. Two names can bear on each
other if one is a key of the other, or they have a key in common.
"""

from collections.abc import Iterable, Iterator
from enum import IntEnum

from clew.analytics.extraction import variants
from clew.analytics.extraction.entities.corrections import Corrections, spellings_in
from clew.analytics.extraction.entities.surnames import is_full_name, short_names
from clew.analytics.extraction.known import Known
from clew.analytics.extraction.mentions.names import key_of_name
from clew.analytics.extraction.mentions.referents import Referent
from clew.analytics.extraction.name_words import PERSON
from clew.analytics.extraction.tagging import Words


class KeyKind(IntEnum):
    SHARED = 0
    ONE_WAY = 1
    """A given name or initials. Since many have it, it bears only on the name that it is."""
    TERM = 2
    """The names that have it were of one term."""


BlockKey = tuple[str, str, KeyKind]
"""A name, and one of its keys."""


def keys_of_referent(referent: Referent, known: Known, words: Words) -> Iterator[BlockKey]:
    """`words` are those of the source's language."""
    key, name = referent.key, variants.joined(referent.key)
    others = [*referent.other_keys, *variants.without_company_words(key)]
    spellings = [*referent.spellings]
    spellings += [usual for text in spellings for usual in variants.usual_forms(text)]
    spellings += _names_of((*referent.known, referent.listed), known)
    shared = {referent.address, *(" ".join(words.keys_of(text)) for text in spellings)}
    if key[1:]:
        yield name, variants.initials(key), KeyKind.ONE_WAY
        if referent.may_be_person():
            shared.add("~" + "".join(variants.sound(key[-1:])))
    if is_full_name(referent):
        others += short_names(key)
        if referent.type == PERSON:
            yield name, key[0], KeyKind.ONE_WAY
    shared.update(map(variants.joined, others))
    yield from ((name, other, KeyKind.SHARED) for other in shared - {name, ""})


def keys_of_pair(one: Referent, other: Referent) -> BlockKey:
    """For two of which a sentence gives one as a name of the other."""
    return variants.joined(one.key), variants.joined(other.key), KeyKind.SHARED


def keys_of_phrase(
    phrase: str, indices: Iterable[int], known: Known, words: Words
) -> Iterator[BlockKey]:
    """For one that spells these known terms."""
    names = _names_of(indices, known)
    return ((phrase, " ".join(words.keys_of(name)), KeyKind.SHARED) for name in names)


def keys_of_corrections(corrections: Corrections, words: Words) -> set[BlockKey]:
    """The names of one correction have a key in common, which says all that it does."""
    groups = [("same", group) for group in corrections.same]
    groups += [("different", group) for group in corrections.different]
    groups += [("ignore", [name]) for name in corrections.ignore]
    keys = set()
    for verdict, group in groups:
        names = [name for given in group for name in _names_in(given, words)]
        # The first names the term, and may do so for another correction too.
        shared = [f"!{verdict} {list(group)}", *_names_in(group[0], words)]
        keys |= {(name, key, KeyKind.SHARED) for name in names for key in shared}
    return keys


def _names_in(given: str, words: Words) -> Iterator[str]:
    """Those that a user may mean."""
    for spelling in spellings_in(given):
        yield variants.joined(key_of_name(words.split(spelling)))
        yield " ".join(words.keys_of(spelling))


def _names_of(indices: Iterable[int | None], known: Known) -> Iterator[str]:
    """What a term takes from known terms as its name or aliases, whether or not a text has it."""
    for term in (known[index] for index in indices if index is not None):
        yield term.name
        yield from () if term.key else term.aliases
