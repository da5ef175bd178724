"""The user's corrections to the terms of a source. They are kept in its details."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from clew.analytics.alignment.consistency import Verdict, refuse_contradiction, wording
from clew.analytics.extraction.tagging import Words
from clew.analytics.extraction.terms import Corrections
from clew.analytics.names import fold
from clew.cypher.store import Source
from clew.errors import ConflictError, InputError

_ADVICE = "Take one back first, with `clew correct forget NAME`."


def corrections_of(source: Source | None) -> Corrections:
    stored = source.details.get("corrections", {}) if source else {}
    return Corrections(*(stored.get(name, []) for name in ("same", "different", "ignore")))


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
    old = corrections_of(source)
    named = _folded([name for group in (*old.same, *old.different, old.ignore) for name in group])
    for name in forget:
        if fold(name) not in named:
            raise InputError(f"No correction names {name!r}.")

    def remaining(groups: Sequence[Sequence[str]], rival: Sequence[str]) -> list[list[str]]:
        return [
            list(group)
            for group in groups
            if _folded(group).isdisjoint(_folded(forget)) and _folded(group) != _folded(rival)
        ]

    joined, parted = remaining(old.same, different), remaining(old.different, same)
    words = Words(source.details.get("language") or "en")
    given = [verdict for group in joined for verdict in _verdicts(True, group, words)]
    given += [verdict for group in parted for verdict in _verdicts(False, group, words)]
    for is_same, group, groups in ((True, same, joined), (False, different, parted)):
        for verdict in _verdicts(is_same, group, words):
            refuse_contradiction(verdict, given, _ADVICE)
            given.append(verdict)
        if group and list(group) not in groups:
            groups.append(list(group))
    ignored = [name for name in old.ignore if fold(name) not in _folded(forget)]
    return Corrections(joined, parted, list(dict.fromkeys([*_beside(ignored, same), *ignore])))


def _verdicts(is_same: bool, names: Sequence[str], words: Words) -> Iterator[Verdict]:
    """Names count as the extraction reads them, so a plural is no way round a verdict."""
    for a, b in combinations(names, 2):
        yield Verdict(is_same, words.keys_of(a), words.keys_of(b), wording(is_same, a, b))


def _beside(ignored: Sequence[str], same: Sequence[str]) -> list[str]:
    """What stays ignored. A name that is joined with an ignored one would vanish with it."""
    joined = [name for name in ignored if fold(name) in _folded(same)]
    if joined and _folded(joined) != _folded(same):
        raise ConflictError(
            f"{joined[0]!r} is ignored, so it cannot be the same as a term. Take that back "
            "first, with `clew correct forget NAME`."
        )
    return [name for name in ignored if name not in joined]


def _folded(names: Sequence[str]) -> set[str]:
    return set(map(fold, names))
