"""Checking a new mark or correction against the marks and corrections that there are."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from clew.analytics.alignment.consistency import (
    Verdict,
    in_the_way,
    refuse_contradiction,
    wording,
)
from clew.analytics.extraction.terms import Corrections
from clew.cypher.alignments import Pair, Verdicts, read_verdicts
from clew.cypher.store import Source
from clew.index.source import SourceIndex
from clew.index.workspace import Workspace
from clew.ingest.corrections import corrections_of
from clew.progress import notice

_ADVICE = "Take one of those back first."


def check_mark(pair: Pair, is_same: bool, marks: Verdicts, corrected: Sequence[Verdict]) -> None:
    refuse_contradiction(_mark(is_same, pair), [*_marks(marks), *corrected], _ADVICE)


def check_corrections(workspace: Workspace, source: Source, new: Corrections) -> None:
    """The corrections that the source lacks so far must fit the marks on its terms."""
    given = _marks(read_verdicts(workspace.database))
    if not given:
        return
    old, index = corrections_of(source), workspace.catalog().as_loaded(source.name)
    given += _between_terms(False, new.different, index)
    for is_same, groups, held in (
        (True, new.same, old.same),
        (False, new.different, old.different),
    ):
        for verdict in _between_terms(is_same, [g for g in groups if g not in held], index):
            refuse_contradiction(verdict, given, _ADVICE)
            given.append(verdict)


def report_contradictions(marks: Verdicts) -> None:
    """Those that were made in Cypher, where nothing can refuse them."""
    given = _marks(marks)
    for verdict in given:
        if not verdict.is_same and (found := in_the_way(verdict, given)):
            listed = "; ".join(each.text for each in (*found, verdict))
            notice(f"These verdicts contradict each other, so take one back: {listed}.")


def terms_told_apart(workspace: Workspace) -> list[Verdict]:
    catalog, verdicts = workspace.catalog(), list[Verdict]()
    for index in catalog.snapshot().having("documents"):
        verdicts += _between_terms(
            False, corrections_of(catalog.sources[index.name]).different, index
        )
    return verdicts


def _between_terms(
    is_same: bool, groups: Sequence[Sequence[str]], index: SourceIndex
) -> Iterator[Verdict]:
    """Corrections as verdicts on the keys of the terms that their names stand for."""
    concepts = index.structure.concepts

    def key(name: str) -> str | None:
        best = max(concepts.lookup.equal_to(name), key=lambda match: match.score, default=None)
        return concepts.keys[best.concept] if best else None

    for group in groups:
        terms = [(name, found) for name in group if (found := key(name))]
        for (a, key_a), (b, key_b) in combinations(terms, 2):
            text = f"{wording(is_same, a, b)} in {index.name}"
            yield Verdict(is_same, key_a, key_b, text)


def _marks(verdicts: Verdicts) -> list[Verdict]:
    same = [_mark(True, pair) for pair in sorted(verdicts.same)]
    return same + [_mark(False, pair) for pair in sorted(verdicts.different)]


def _mark(is_same: bool, pair: Pair) -> Verdict:
    return Verdict(is_same, *pair, wording(is_same, *pair))
