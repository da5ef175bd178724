"""A user's verdicts of every kind, in one list."""

from collections.abc import Iterator, Sequence

from clew.analytics.extraction.entities.corrections import Corrections
from clew.cypher.alignments import read_given
from clew.index.catalog import Catalog
from clew.results.verdicts import Verdict


def verdicts_in(catalog: Catalog) -> dict[Verdict, bool]:
    """Each with whether it is part of a join in bulk."""
    return catalog.cache.get("verdicts", lambda: dict(_read(catalog)))


def _read(catalog: Catalog) -> Iterator[tuple[Verdict, bool]]:
    def sources_of(keys: Sequence[str]) -> tuple[str, ...]:
        return tuple(key.partition(":")[0] for key in keys)

    for kind, keys, names, is_bulk in read_given(catalog.database) if catalog.store else ():
        yield Verdict(kind, tuple(names), sources_of(keys), tuple(keys)), is_bulk
    for source in catalog.having("documents"):
        found = Corrections.in_details(source.details)
        for group in found.same:
            yield Verdict("same", tuple(group), (source.name,) * len(group)), False
        for group in found.different:
            yield Verdict("different", tuple(group), (source.name,) * len(group)), False
        for name in found.ignore:
            yield Verdict("ignored", (name,), (source.name,)), False
    for mark in catalog.hop_marks():
        yield Verdict("wrong", mark.names, sources_of(mark.keys), mark.keys), False
