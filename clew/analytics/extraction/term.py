"""What an extraction yields: terms, and what each sentence says of them."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import msgspec

from clew.analytics.extraction.known import KnownTerm


class ExtractedTerm(msgspec.Struct, eq=False, array_like=True, gc=False):
    name: str = ""
    aliases: list[str] = []
    types: list[str] = []
    broader: list[str] = []
    specificity: float = 1.0
    """How much it says by itself: above 0 and at most 1."""
    is_generic: bool = False
    """Two mentions need not mean the same thing, so it cannot stand inside a chain."""
    short_forms: list[str] = []
    """Its other spellings, which mostly mean someone else."""
    local_name: str = ""
    """If others may share its name, one that tells it from them."""
    known_as: list[str] = []
    """Keys of the concepts in other sources that it is spelled like."""
    maybe_same: dict[str, str] = {}
    """The names of terms that it may be one with, and why."""

    def add_aliases(self, spellings: Iterable[str]) -> None:
        """Each once, whatever its case."""
        aliases = {text.casefold(): text for text in sorted([*self.aliases, *spellings])}
        aliases.pop(self.name.casefold(), None)
        self.aliases = sorted(aliases.values())

    def set_types(self, form: str, shown: str | None, matches: Sequence[KnownTerm]) -> None:
        """The user's types replace the one that the text shows. Those of other sources follow."""
        listed = [type_ for match in matches if not match.key for type_ in match.types]
        others = [type_ for match in matches if match.key for type_ in match.types]
        own = listed or ([shown] if shown and shown != form else [])
        self.types = list(dict.fromkeys([*own, *others])) or [form]
        supertypes = {form, *(type_ for match in matches for type_ in match.broader)}
        self.broader = sorted(supertypes.difference(self.types))
        self.known_as = [match.key for match in matches if match.key]


class TermMention(NamedTuple):
    """The plainest mention of a term in a sentence, and the clauses of all of them."""

    start: int
    end: int
    is_within: bool
    """It is only part of a longer term."""
    by: str
    clauses: int
    denied: int
    """All three as for a `Mention`."""
    is_subject: bool
    """The document or section is about it."""


class ExtractedSentence(NamedTuple):
    """Terms go by their names."""

    tags: str
    mentions: dict[str, TermMention]
    about: str
    """The subject, if the sentence speaks of it without a mention."""


class Meaning(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """What a referent or a phrase stands for."""

    term: str = ""
    """Empty for none."""
    hides: bool = False
    """Whether the mentions within its own are only parts of it."""
    is_name: bool = False
    """It is no common noun, and none of the user's terms."""
