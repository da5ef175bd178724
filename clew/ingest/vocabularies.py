"""The loaded wikis, ontologies and networks as vocabularies: their names, aliases and types."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from clew.analytics.arrays import digest
from clew.analytics.extraction.known import KnownTerm
from clew.index.kinds import kind_of
from clew.index.source import SourceIndex


@dataclass(frozen=True)
class Vocabularies:
    names: Sequence[str]
    open: Callable[[str], SourceIndex] = field(repr=False)

    def stamp(self) -> str:
        """Links that an alignment has added leave it as it is."""
        indexes = map(self.open, self.names)
        return ascii([(i.name, i.pull.revision, digest(i.structure.concepts)) for i in indexes])

    def entries(self, occurs: Callable[[str], bool]) -> list[KnownTerm]:
        return [entry for name in self.names for entry in _entries(self.open(name), occurs)]


def _entries(index: SourceIndex, occurs: Callable[[str], bool]) -> Iterator[KnownTerm]:
    concepts, kind = index.structure.concepts, kind_of(index)
    usable = concepts.is_entity & ~concepts.is_excluded
    spellings: dict[int, list[str]] = defaultdict(list)
    lookup = concepts.lookup
    for spelling, row in zip(lookup.spellings, lookup.concepts.tolist(), strict=True):
        if usable[row] and occurs(spelling):
            spellings[row].append(spelling)
    is_proper = kind.proper_names([concepts.keys[row] for row in spellings])
    for (row, found), (types, broader) in zip(
        spellings.items(), kind.types_of(spellings), strict=True
    ):
        name, key = concepts.names[row], concepts.keys[row]
        aliases = [spelling for spelling in found if spelling != name]
        yield KnownTerm(name, aliases, types, broader, key, is_proper.get(key))
