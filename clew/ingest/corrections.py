"""A user's corrections to terms, and the check of corrections and marks against each other.

Corrections are kept in the details of their source.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations

from clew.analytics.alignment.consistency import (
    Claim,
    in_the_way,
    refuse_contradiction,
    wording,
)
from clew.analytics.extraction.entities.corrections import Corrections
from clew.analytics.extraction.tagging import Words
from clew.analytics.names import fold
from clew.cypher.alignments import Pair, Verdicts, read_verdicts
from clew.cypher.store import Source
from clew.errors import ConflictError, InputError
from clew.index.source import SourceIndex
from clew.index.workspace import Workspace
from clew.progress import notice
from clew.results.verdicts import Verdict

_TAKE_ONE_BACK = "Take one of those back first."
_Namer = Callable[[str], str] | None
"""From a key to its concept's name. Without one, a message has the keys."""


def corrections_of(source: Source | None) -> Corrections:
    return Corrections.in_details(source.details if source else {})


def corrected_names(source: Source) -> set[str]:
    """Folded."""
    found = corrections_of(source)
    return _folded([name for g in (*found.same, *found.different, found.ignore) for name in g])


def corrected(
    source: Source,
    same: Sequence[str],
    different: Sequence[str],
    ignore: Sequence[str],
    forget: Sequence[str],
) -> Corrections:
    """A new correction replaces one of the very same names. It may contradict no others."""
    if not all(name.strip() for name in (*same, *different, *ignore)):
        raise InputError("A correction cannot have an empty name.")
    if len(same) == 1 or len(different) == 1:
        raise InputError("Give at least two names that are the same, or different.")
    if len(_folded(same) & _folded(different)) > 1:
        raise InputError("Two names cannot be both the same and different.")
    old, named = corrections_of(source), corrected_names(source)
    for name in forget:
        if fold(name) not in named:
            raise InputError(f"No correction names {name!r}.")

    def remaining(groups: Sequence[Sequence[str]], opposite: Sequence[str]) -> list[list[str]]:
        return [
            list(group)
            for group in groups
            if _folded(group).isdisjoint(_folded(forget)) and _folded(group) != _folded(opposite)
        ]

    joined, parted = remaining(old.same, different), remaining(old.different, same)
    words = Words(source.details.get("language") or "en")
    given = [verdict for group in joined for verdict in _verdicts(True, group, words)]
    given += [verdict for group in parted for verdict in _verdicts(False, group, words)]
    for is_same, group, groups in ((True, same, joined), (False, different, parted)):
        for verdict in _verdicts(is_same, group, words):
            refuse_contradiction(verdict, given, _TAKE_ONE_BACK)
            given.append(verdict)
        if group and list(group) not in groups:
            groups.append(list(group))
    ignored = [name for name in old.ignore if fold(name) not in _folded(forget)]
    return Corrections(
        joined, parted, list(dict.fromkeys([*_still_ignored(ignored, same), *ignore]))
    )


def without(source: Source, verdict: Verdict) -> Corrections:
    """Its corrections but this one."""
    old = corrections_of(source)

    def others(kind: str, groups: Sequence[Sequence[str]]) -> list[Sequence[str]]:
        return [group for group in groups if (kind, tuple(group)) != (verdict.kind, verdict.names)]

    ignored = others("ignored", [[name] for name in old.ignore])
    return Corrections(
        others("same", old.same), others("different", old.different), [name for (name,) in ignored]
    )


def _verdicts(is_same: bool, names: Sequence[str], words: Words) -> Iterator[Claim]:
    """Names count as the extraction reads them, so a plural is no way round a verdict."""
    for a, b in combinations(names, 2):
        yield Claim(is_same, words.keys_of(a), words.keys_of(b), wording(is_same, a, b))


def _still_ignored(ignored: Sequence[str], same: Sequence[str]) -> list[str]:
    """A name that is joined with an ignored one would vanish with it."""
    joined = [name for name in ignored if fold(name) in _folded(same)]
    if joined and _folded(joined) != _folded(same):
        raise ConflictError(
            f"{joined[0]!r} is ignored, so it cannot be the same as a term. Take that back first."
        )
    return [name for name in ignored if name not in joined]


def _folded(names: Sequence[str]) -> set[str]:
    return set(map(fold, names))


def check_mark(
    pair: Pair, is_same: bool, marks: Verdicts, corrected: Sequence[Claim], name_of: _Namer
) -> None:
    given = [*_marks(marks, name_of), *corrected]
    refuse_contradiction(_mark(is_same, pair, name_of), given, _TAKE_ONE_BACK)


def check_corrections(workspace: Workspace, source: Source, new: Corrections) -> None:
    """The corrections that the source lacks so far must fit the marks on its terms."""
    marks = read_verdicts(workspace.database)
    if not (marks.same or marks.different):
        return
    given = _marks(marks, workspace.snapshot().name_of)
    old, index = corrections_of(source), workspace.catalog().as_loaded(source.name)
    given += _between_terms(False, new.different, index)
    for is_same, groups, held in (
        (True, new.same, old.same),
        (False, new.different, old.different),
    ):
        for verdict in _between_terms(is_same, [g for g in groups if g not in held], index):
            refuse_contradiction(verdict, given, _TAKE_ONE_BACK)
            given.append(verdict)


def report_contradictions(marks: Verdicts) -> None:
    """Those that were made in Cypher, where nothing can refuse them."""
    given = _marks(marks, name_of=None)
    for verdict in given:
        if not verdict.is_same and (found := in_the_way(verdict, given)):
            listed = "; ".join(each.text for each in (*found, verdict))
            notice(f"These verdicts contradict each other, so take one back: {listed}.")


def terms_told_apart(workspace: Workspace) -> list[Claim]:
    catalog, verdicts = workspace.catalog(), list[Claim]()
    names = [source.name for source in catalog.having("documents") if source.can_answer]
    for index in catalog.snapshot(names).indexes if names else ():
        groups = corrections_of(catalog.sources[index.name]).different
        verdicts += _between_terms(False, groups, index)
    return verdicts


def _between_terms(
    is_same: bool, groups: Sequence[Sequence[str]], index: SourceIndex
) -> Iterator[Claim]:
    """Corrections as verdicts on the keys of the terms that their names stand for."""
    concepts = index.structure.concepts

    def key(name: str) -> str | None:
        best = max(concepts.lookup.equal_to(name), key=lambda match: match.score, default=None)
        return concepts.keys[best.concept] if best else None

    for group in groups:
        terms = [(name, found) for name in group if (found := key(name))]
        for (a, key_a), (b, key_b) in combinations(terms, 2):
            text = f"{wording(is_same, a, b)} in {index.name}"
            yield Claim(is_same, key_a, key_b, text)


def _marks(verdicts: Verdicts, name_of: _Namer) -> list[Claim]:
    same = [_mark(True, pair, name_of) for pair in sorted(verdicts.same)]
    return same + [_mark(False, pair, name_of) for pair in sorted(verdicts.different)]


def _mark(is_same: bool, pair: Pair, name_of: _Namer) -> Claim:
    names = [f"{name_of(key)} ({key.partition(':')[0]})" for key in pair] if name_of else pair
    return Claim(is_same, *pair, wording(is_same, *names))
