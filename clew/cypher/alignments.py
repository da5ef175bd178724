"""Reading and writing what says whether two concepts are one: links that clew found, and verdicts.

A link that a verdict or a likelier link rules out is stored as a `_CANDIDATE`. Taking the verdict
back can then restore it without a new alignment.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from clew.cypher.batches import batches
from clew.cypher.catalog import query, quoted
from clew.cypher.database import Database
from clew.cypher.ownership import LINK_PROPERTIES
from clew.cypher.writes import Statement, Writes
from clew.records import DIFFERENT_FROM, SAME_AS, Properties

Pair = tuple[str, str]
"""Two keys."""

CERTAIN = -1.0
"""The doubt of a link by address. A link that was stored without a doubt has it too."""

BY_HAND = "marked by hand"
"""The reason of a `SAME_AS` that a user made."""

JOINED, FIRST_REASON = "_joined", "_reason"
"""On a `SAME_AS` that a user joined in bulk: the rule, and the reason as clew worded it."""

_PARTS = 8


class AlignedLink(NamedTuple):
    doubt: float
    """From 0 to 1, or `CERTAIN`."""
    reason: str
    is_active: bool = True
    """Whether it is a `SAME_AS`, and not just a candidate."""


class Verdicts(NamedTuple):
    same: list[Pair]
    different: list[Pair]
    """These two are the user's."""
    aligned: dict[Pair, AlignedLink]
    """What clew found."""
    joined: dict[Pair, str]
    """Those of `same` that a user joined in bulk, each with the rule that did it."""


def read_verdicts(database: Database) -> Verdicts:
    verdicts = Verdicts([], [], {}, {})
    for a, b, type_, is_aligned, doubt, reason, rule in _in_parts(database, "identity.verdicts"):
        if type_ == DIFFERENT_FROM:
            verdicts.different.append((a, b))
        elif is_aligned:
            link = AlignedLink(CERTAIN if doubt is None else doubt, reason, type_ == SAME_AS)
            verdicts.aligned[a, b] = link
        elif type_ == SAME_AS:
            verdicts.same.append((a, b))
            if rule:
                verdicts.joined[a, b] = rule
    return verdicts


def read_given(database: Database) -> list[list[Any]]:
    """The user's own: each with its kind, keys and names, and whether it was joined in bulk."""
    given = [*_in_parts(database, "identity.given"), *database.read(query("identity.ignoring"))]
    return sorted(map(list, given), key=lambda verdict: (verdict[2], verdict[1]))


def links_across_sources(database: Database) -> dict[str, Counter[tuple[str, ...]]]:
    """For each source, its links to other sources and to retired nodes, and what is ignored."""
    links: dict[str, Counter[tuple[str, ...]]] = defaultdict(Counter)
    for link in _in_parts(database, "identity.across_sources"):
        links[str(link[0]).partition(":")[0]][tuple(map(str, link))] += 1
    return dict(links)


def _in_parts(database: Database, name: str) -> Iterator[list[Any]]:
    return (item for (part,) in database.read(query(name), parts=_PARTS) for item in part)


def set_ignored(writes: Writes, key: str, is_ignored: bool) -> None:
    writes.create_tokens()
    writes.run([(query("identity.ignore" if is_ignored else "identity.stop_ignoring"), {"a": key})])


def is_retired(database: Database, key: str) -> bool:
    return bool(database.read(query("identity.is_retired"), key=key))


def link_changes(
    old: Mapping[Pair, AlignedLink], new: Mapping[Pair, AlignedLink]
) -> Iterator[Statement]:
    """What turns the old links into the new. Those that return a row count the retired links."""
    gone = [pair for pair in old if pair not in new or new[pair].is_active != old[pair].is_active]
    for pairs in batches(gone):
        values = {"rows": pairs, "link_properties": LINK_PROPERTIES}
        yield query("identity.unalign", links=query("identity.links_of_pairs")), values
    for name, is_active in (("identity.align", True), ("identity.add_candidate", False)):
        fresh = (
            (*pair, link.doubt, link.reason)
            for pair, link in new.items()
            if link.is_active == is_active and old.get(pair) != link
        )
        for rows in batches(fresh):
            yield query(name), {"rows": rows}


def verdict_changes(pair: Pair, type_: str | None) -> Iterator[Statement]:
    """What leaves a verdict of this type, or none, as the only one on two concepts."""
    yield taking_back(pair, [other for other in (SAME_AS, DIFFERENT_FROM) if other != type_])
    if type_:
        yield giving(pair, type_)


def giving(pair: Pair, type_: str) -> Statement:
    return _giving([(*pair, {"reason": BY_HAND} if type_ == SAME_AS else {})], type_)


def taking_back(pair: Pair, types: Sequence[str]) -> Statement:
    """It returns how many verdicts it retired."""
    return _taking_back([pair], types)


def joining(reasons: Mapping[Pair, str], rule: str) -> Iterator[Statement]:
    rows = (
        (*pair, {"reason": reason, FIRST_REASON: reason, JOINED: rule})
        for pair, reason in reasons.items()
    )
    return (_giving(batch, SAME_AS) for batch in batches(rows))


def parting(pairs: Iterable[Pair]) -> Iterator[Statement]:
    """Each returns how many joins it retired."""
    return (_taking_back(batch, [SAME_AS]) for batch in batches(pairs))


def _giving(rows: Sequence[tuple[str, str, Properties]], type_: str) -> Statement:
    return query("identity.give", type=quoted([type_])), {"rows": rows, "reason": BY_HAND}


def _taking_back(pairs: Sequence[Pair], types: Sequence[str]) -> Statement:
    return query("identity.take_back"), {"rows": pairs, "types": types, "reason": BY_HAND}
