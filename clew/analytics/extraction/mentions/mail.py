"""The senders and recipients of a message as entities."""

import re
from typing import NamedTuple

from clew.analytics.extraction import gazetteer, name_words
from clew.analytics.extraction.mentions.names import key_of_name
from clew.analytics.extraction.mentions.referents import Referent
from clew.analytics.extraction.tagging import Words, spelling

_REMARK = re.compile(r"\([^()]*\)|\[[^\[\]]*\]| via .*")
_TWO_NAMES = re.compile(r"([^\W\d_]{2,})[._]([^\W\d_]{2,})@")
_SUFFIXES = name_words.AFTER_COMMA | {"phd", "md", "esq"}


class Correspondent(NamedTuple):
    start: int
    end: int
    """Where the header's sentence names it."""
    name: str
    address: str
    """Either may be empty."""
    role: str
    """Either "sender" or "recipient"."""


def referent_of(correspondent: Correspondent, words: Words) -> Referent:
    address = correspondent.address.lower()
    name = words.split(_in_reading_order(correspondent.name))
    while name[1:] and name[0].folded in name_words.STRONG_TITLES:
        del name[0]
    if not any(word.shape in "lCAI" for word in name):
        name = []
    spellings = {spelling(name): 1} if name else {}
    key = key_of_name(name) if name else (address or correspondent.name,)
    parts = _TWO_NAMES.match(address)
    if not name and parts and parts[1] in gazetteer.given_names():
        key = (parts[1], parts[2])
    if address or not spellings:
        spellings[address or correspondent.name] = 1
    referent = Referent(key, spellings, address=address, is_certain=True, named_at=[0])
    referent.vote(name_words.type_of_noun(name[-1].key) if name[1:] else None, 2)
    referent.vote(name_words.PERSON, 2 if key[0] in gazetteer.given_names() else 1)
    referent.gender = gazetteer.given_names().get(key[0], gazetteer.EITHER)
    return referent


def _in_reading_order(name: str) -> str:
    """Anna Berg, from "Berg, Anna (Sales)"."""
    name = _REMARK.sub("", name).strip(" '\"")
    last, _, first = name.partition(",")
    if not first or first.strip(" .").lower().replace(".", "") in _SUFFIXES:
        return name
    return f"{first.partition(',')[0].strip()} {last.strip()}"
