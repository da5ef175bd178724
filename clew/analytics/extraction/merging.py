"""Which mentions are of one term."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from clew.analytics.extraction import english
from clew.analytics.extraction.mentions import PHRASE, Mentions, NameUse
from clew.analytics.extraction.variants import Key, Resolver, Use, fuller_forms
from clew.analytics.extraction.vocabulary import Entry

_LONGEST_PERSON = 6
_APART_LEAD = 5
_DESCRIBING = english.REGIONS | english.QUANTIFIERS
_SURNAME_LEAD, _NAME_LEAD = 100, 8
"""How many times as often as its full form a surname, or a longer name, may stand."""


class Merger:
    """`term(sentence, key)` is the same for all mentions of one term."""

    def __init__(
        self,
        mentions: Mentions,
        documents: Sequence[int],
        entries: Sequence[Entry],
        apart: Iterable[tuple[Key, Key]],
    ) -> None:
        """`apart` holds pairs of keys, without `PHRASE`, that the user has told apart."""
        self._mentions, self._entries = mentions, entries
        self._apart: dict[Key, set[Key]] = defaultdict(set)
        for one, other in apart:
            self._apart[one].add(other)
            self._apart[other].add(one)
        self._parents: dict[Key, Key] = {}
        self._members: dict[Key, set[Key]] = {}
        uses = [Use(n, m.key) for n, found in enumerate(mentions.found) for m in found]
        self._counts = Counter(use.key for use in uses)
        self._listed = {
            key: min(own)
            for key, numbers in mentions.entries.items()
            if (own := [number for number in numbers if entries[number].key is None])
        }
        self._resolver = Resolver(uses, documents, self._candidates())
        self.entries_of: dict[Key, list[int]] = defaultdict(list)
        self._merge()

    def term(self, sentence: int, key: Key) -> Key | None:
        """None for a short form that could mean several."""
        meant = self._resolver.meant.get(Use(sentence, key), key)
        return meant and self._root(meant)

    def owns(self, term: Key, key: Key) -> bool:
        """Whether a spelling is an alias of the term, and not one that it shares with others."""
        return self._root(key) == term

    def _candidates(self) -> dict[Key, list[Key]]:
        names, tagger = self._mentions.names, self._mentions.tagger
        people = [key for key, use in names.items() if self._may_be_person(use)]
        shorts = [
            key
            for key, use in names.items()
            if not use.is_place and use.words[-1].shape == "C"
            if use.titled or len(key) > 1 or not tagger.is_common(key[0])
            if not english.is_nationality(use.words[-1].bare.removesuffix("s"))
        ]
        found = fuller_forms(shorts, people, self._may_abridge)
        for acronym, long_forms in (self._abbreviated() | self._mentions.acronyms).items():
            found[acronym] = [key for key in long_forms if self._may_merge(acronym, key)]
        return {short: fuller for short, fuller in found.items() if short not in self._listed}

    def _may_abridge(self, short: Key, full: Key) -> bool:
        """A name that is whole by itself is not short for a stray longer form."""
        names = self._mentions.names
        is_surname = len(short) == 1 or short[0] in english.PARTICLES
        lead = _SURNAME_LEAD if is_surname else _NAME_LEAD
        is_stray = names[short].count > lead * names[full].count and short == full[-len(short) :]
        # "The Island" is not short for Savo Island, though Mr Stone may be for Ann Stone.
        if len(short) == 1 and not (names[short].titled or names[full].titled):
            is_described = english.is_ordinary(full[-2]) or self._counts[full[:-1]] > 0
            is_stray |= is_described and self._mentions.tagger.lower[short[0]] > 0
        # In "Shia Iran" two names meet, and each is more often alone.
        if not names[full].titled and names[short].count > _APART_LEAD * names[full].count:
            is_known = len(short) == 1 and bool(self._mentions.entries.get(short))
            is_stray |= is_known or self._counts[full[: -len(short)]] > names[full].count
            # Whoever usually has a title would have it with the full name too.
            is_stray |= 2 * names[short].titled > names[short].count
        return not is_stray and self._may_merge(short, full)

    def _may_be_person(self, use: NameUse) -> bool:
        words, tagger = use.words, self._mentions.tagger
        if not 1 < len(words) <= _LONGEST_PERSON or any(word.shape in "A9" for word in words):
            return False
        first, last = words[0], words[-1]
        is_described = first.folded in _DESCRIBING or english.is_nationality(first.bare)
        has_word = any(
            word.folded == "of" or (tagger.is_common(word.folded) and len(word.bare) > 4)
            for word in words[:-1]
        )
        is_adjective = first.tag == "J" and first.folded.endswith(("ern", "al", "ic"))
        is_entity = is_described or has_word or (is_adjective and english.is_ordinary(first.folded))
        is_entity |= last.text.startswith("-") and words[-2].folded not in english.PARTICLES
        is_entity |= (
            last.key in english.TITLES | english.WEAK_TITLES | english.BODIES and len(last.key) > 4
        )
        # Ann Black may be a person, but hardly Infinite Justice or the Ford White House.
        if english.is_ordinary(last.folded) and english.is_ordinary(words[-2].folded):
            is_entity |= (
                len(words) > 2 or tagger.lower[first.folded] > tagger.upper[first.folded] / 9
            )
            is_entity |= not english.is_usually_name(first.bare)
        return bool(use.titled) or not (is_entity or use.is_place)

    def _abbreviated(self) -> dict[Key, list[Key]]:
        """Nobody defines "U.S.". It is by far the commonest name with those initials."""
        names = self._mentions.names
        by_initials: dict[str, list[Key]] = defaultdict(list)
        for key in sorted(names, key=lambda key: -names[key].count):
            by_initials["".join(word[:1] for word in key)].append(key)
        found: dict[Key, list[Key]] = {}
        for key, use in names.items():
            if len(key) == 1 and use.words[0].shape == "A" and "." in use.words[0].bare:
                counts = [names[other].count for other in by_initials[key[0]]]
                if counts and counts[0] >= max(3, 3 * sum(counts[1:])):
                    found[key] = by_initials[key[0]][:1]
        return found

    def _merge(self) -> None:
        for short, full in self._resolver.same.items():
            self._join(short, full)
        shorts = self._resolver.same.keys() | {use.key for use in self._resolver.meant}
        for key, use in self._mentions.names.items():
            # "the Commission" and "the commission"
            phrase = (PHRASE, *(word.key for word in use.words))
            is_common = self._counts[phrase] >= (use.count if len(key) == 1 else 1)
            is_common |= len(key) == 1 and key[0] in english.TITLES | english.WEAK_TITLES
            if is_common and key not in shorts and not use.titled and key not in self._listed:
                self._join(key, phrase)
        holders: dict[int, Key] = {}
        for key, numbers in self._mentions.entries.items():
            for number in self._chosen_entries(key, numbers, key in shorts):
                self._join(key, holders.setdefault(number, key))
        for number, key in sorted(holders.items()):
            self.entries_of[self._root(key)].append(number)

    def _chosen_entries(self, key: Key, numbers: Iterable[int], is_short: bool) -> list[int]:
        """The user's entry, and the entry of each other source that has just one."""
        chosen = [self._listed[key]] if key in self._listed else []
        use = self._mentions.names.get(key)
        if is_short or (use and use.titled and len(key) == 1):
            return chosen
        by_source: dict[str, list[int]] = defaultdict(list)
        for number in numbers:
            entry = self._entries[number]
            is_word_for_name = entry.is_proper is False and self._root(key)[0] != PHRASE
            if entry.key and not (is_word_for_name and self._counts[PHRASE, *key]):
                by_source[entry.key.partition(":")[0]].append(number)
        return chosen + [own[0] for own in by_source.values() if len(own) == 1]

    def _may_merge(self, one: Key, other: Key) -> bool:
        return self._plain(other) not in self._apart.get(self._plain(one), ())

    def _plain(self, key: Key) -> Key:
        use = self._mentions.names.get(key)
        return tuple(word.key for word in use.words) if use else key[key[0] == PHRASE :]

    def _root(self, key: Key) -> Key:
        return self._parents.get(key, key)

    def _join(self, one: Key, other: Key) -> None:
        root = self._root(other)
        ours, theirs = (self._members.get(k, {k}) for k in (self._root(one), root))
        listed = {self._listed[key] for key in ours | theirs if key in self._listed}
        is_allowed = not self._apart or all(self._may_merge(a, b) for a in ours for b in theirs)
        if len(listed) < 2 and is_allowed:
            self._members[root] = ours | theirs
            self._parents.update(dict.fromkeys(ours, root))
