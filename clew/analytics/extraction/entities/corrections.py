"""What a user has said of names, applied to the referents that answer to them."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

from clew.analytics.extraction import variants
from clew.analytics.extraction.entities.grouping import Grouping
from clew.analytics.extraction.mentions.names import key_of_name
from clew.analytics.extraction.mentions.referents import Referent
from clew.analytics.extraction.tagging import Key, Words
from clew.analytics.names import letters

_QUALIFIED = re.compile(r"(.+?)(?: \((.+)\)|, (.+))")


@dataclass(frozen=True)
class Corrections:
    same: Sequence[Sequence[str]] = ()
    """Groups of names. The first names the term."""
    different: Sequence[Sequence[str]] = ()
    ignore: Sequence[str] = ()

    @classmethod
    def in_details(cls, details: Mapping[str, Any]) -> Self:
        """Those that a source has stored."""
        stored = details.get("corrections", {})
        return cls(stored.get("same", []), stored.get("different", []), stored.get("ignore", []))


def spellings_in(name: str) -> list[str]:
    """What the text may have for a name that a user gave: all of it, or less its qualifier."""
    qualified = _QUALIFIED.fullmatch(name)
    return [name, qualified[1]] if qualified else [name]


class Corrector:
    """A name means all who are called just that, and "Berg (a.txt)" the Berg of one document."""

    def __init__(self, grouping: Grouping, labels: Sequence[str], words: Words) -> None:
        self._grouping, self._labels, self._words = grouping, labels, words

    def tell_apart(self, groups: Sequence[Sequence[str]]) -> None:
        for names in groups:
            self._grouping.tell_apart([self._called(name) for name in names])

    def join(self, names: Sequence[str]) -> Referent | None:
        """Returns one of those that it has joined."""
        referents = [referent for name in names for referent in self._called(name)]
        for referent in referents:
            self._grouping.join(referents[0], referent, is_forced=True)
            self._grouping[referent].is_corrected = True
        return referents[0] if referents else None

    def _called(self, name: str) -> list[Referent]:
        by_name, key = self._grouping.by_name, key_of_name(self._words.split(name))
        found = [referent for _, referent in by_name.get(variants.joined(key), ())]
        if variants.has_legal_form(key):
            found = [referent for referent in found if referent.key == key] or found
        found += self._by_other_key.get(key, ())
        found = [referent for referent in found if not referent.qualifier] or found
        if qualified := _QUALIFIED.fullmatch(name):
            key, wanted = key_of_name(self._words.split(qualified[1])), qualified[2] or qualified[3]
            for document, r in by_name.get(variants.joined(key), ()):
                qualifiers = (r.qualifier, r.born, r.address, self._labels[document])
                if letters(wanted) in map(letters, qualifiers) or r.title == name:
                    found.append(r)
        return found

    @cached_property
    def _by_other_key(self) -> dict[Key, list[Referent]]:
        found = defaultdict(list)
        for referent in self._grouping:
            for key in (*referent.other_keys, (referent.address,)):
                found[key].append(referent)
        return found
