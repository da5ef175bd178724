"""The referents of one document, with the variants of each name joined."""

from collections import defaultdict
from collections.abc import Sequence, Set
from itertools import pairwise
from typing import NamedTuple

from clew.analytics.extraction import gazetteer, name_words, variants
from clew.analytics.extraction.mentions.acronyms import has_letters, in_brackets
from clew.analytics.extraction.mentions.names import Name, has_article, key_of_name
from clew.analytics.extraction.mentions.referents import Referent, WordMention
from clew.analytics.extraction.name_words import PERSON, PLACE
from clew.analytics.extraction.tagging import Key, TaggedSentence, spelling

_MOST_COMPARED = 50


class Occurrence(NamedTuple):
    sentence: int
    reference: WordMention
    name: Name


class Register:
    def __init__(
        self,
        sentences: Sequence[TaggedSentence],
        names: Sequence[Sequence[Name]],
        apart: Set[tuple[Key, Key]],
    ) -> None:
        """`names` go by sentence. `apart` has the pairs of names that must not be joined."""
        self.sentences, self._apart = sentences, apart
        self._by_key: dict[tuple[Key, str], Referent] = {}
        self.occurrences: dict[Referent, list[Occurrence]] = defaultdict(list)
        self.references = [[self._add_name(i, name) for name in own] for i, own in enumerate(names)]
        """For each sentence, in their order."""

    def referents(self) -> list[Referent]:
        return list(dict.fromkeys(referent.current() for referent in self._by_key.values()))

    def with_key(self, key: Key, region: str = "") -> Referent | None:
        referent = self._by_key.get((key, region))
        return referent and referent.current()

    def add_correspondent(self, referent: Referent) -> Referent:
        if written := self.with_key((referent.address,)):
            self.merge(written, referent)
        own = self._by_key.setdefault((referent.key, ""), referent).current()
        if self.may_merge(referent, own):
            self.merge(referent, own)
            return own
        return self._by_key.setdefault((referent.key, referent.address), referent)

    def may_merge(self, one: Referent, other: Referent) -> bool:
        are_listed = one.listed is not None and other.listed not in (None, one.listed)
        have_addresses = one.address and other.address not in ("", one.address)
        are_apart = (one.key, other.key) in self._apart
        return not (one is other or are_listed or have_addresses or are_apart)

    def merge(self, referent: Referent, into: Referent) -> None:
        into.absorb(referent)
        for occurrence in self.occurrences.pop(referent, ()):
            self.assign(occurrence, into)

    def assign(self, occurrence: Occurrence, referent: Referent) -> None:
        occurrence.reference.referent = referent
        self.occurrences[referent].append(occurrence)

    def join_variants(self) -> None:
        if len(self._by_key) > 1:
            self._join_places()
            self._join_acronyms()
            self._join_full_names()

    def _add_name(self, number: int, name: Name) -> WordMention:
        sentence = self.sentences[number]
        referent = self._by_key.get((name.key, name.region))
        if referent is None:
            referent = self._by_key[name.key, name.region] = _new_referent(sentence, name)
        referent.note(sentence, name)
        referent.named_at.append(number)
        referent.with_article += has_article(sentence, name)
        referent.is_certain |= name.is_certain
        referent.known = referent.known or name.known
        referent.listed = referent.listed if name.listed is None else name.listed
        reference = WordMention(name.start, name.end, referent, name)
        self.occurrences[referent].append(Occurrence(number, reference, name))
        return reference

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
        for sentence, references in zip(self.sentences, self.references, strict=True):
            for bracket, at in in_brackets(sentence):
                short = self.with_key(key_of_name([sentence.words[at]]))
                full = next((r.referent for r in references if r.end == bracket), None)
                if not (short and full and short.is_acronym and short.listed is None):
                    continue
                if has_letters(full.key, short.key[0]) and self.may_merge(short, full):
                    self.merge(short, full)

    def _join_full_names(self) -> None:
        """Ann Lee is Ann B. Lee, unless there is an Ann C. Lee too."""
        by_surname: dict[Key, list[Referent]] = defaultdict(list)
        for referent in self.referents():
            if len(referent.key) > 1 and referent.may_be_person():
                by_surname[variants.sound(referent.key[-1:])].append(referent)
        for group in by_surname.values():
            kept: list[Referent] = []
            for referent in sorted(group, key=lambda referent: -len("".join(referent.key))):
                fuller = [
                    other
                    for other in kept[:_MOST_COMPARED]
                    if variants.fits_into(referent.key, other.key)
                    or variants.are_alike(referent.key, other.key)
                ]
                is_clear = len(fuller) == 1 and not self._are_opposed(referent, fuller[0])
                if is_clear and self.may_merge(referent, fuller[0]):
                    self.merge(referent, fuller[0])
                else:
                    kept.append(referent)

    def _are_opposed(self, one: Referent, other: Referent) -> bool:
        """Whether a sentence relates the two: "Carl W. Lund is the son of Carl Lund"."""
        for number in set(one.named_at).intersection(other.named_at):
            starts = [r.start for r in self.references[number] if r.referent in (one, other)]
            # The header of a message has no references.
            between = self.sentences[number].words[starts[0] : starts[-1]] if starts else ()
            if any(word.key in name_words.RELATIVES for word in between):
                return True
        return False


def _new_referent(sentence: TaggedSentence, name: Name) -> Referent:
    words = sentence.words[name.start : name.end]
    referent = Referent(name.key, qualifier=name.region)
    if name.region:
        end = name.end + 1 + len(name.region.split())
        referent.with_region = spelling(sentence.words[name.start : end])
    referent.is_acronym = len(words) == 1 and words[0].shape == "A"
    if nickname := [b for a, b in pairwise(words[:-2]) if a.tag == '"' and b.shape == "C"]:
        referent.other_keys += ((nickname[0].folded, name.key[-1]),)
    if words[0].shape == "@":
        referent.address = name.key[0]
    elif len(name.key) > 1:
        referent.gender = gazetteer.given_names().get(name.key[0], gazetteer.EITHER)
    return referent
