"""Joining the same concept in different sources with `SAME_AS`."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import combinations

from clew.analytics.alignment.candidates import (
    ConceptAddress,
    Namesakes,
    article_at,
    namesakes,
    same_addresses,
)
from clew.analytics.alignment.coherence import coherent
from clew.analytics.alignment.consistency import Groups
from clew.analytics.alignment.contexts import OPENING_LENGTH, AlignedSource, agreements, significant
from clew.cypher.alignments import CERTAIN, AlignedLink, Pair, Verdicts, link_changes, read_verdicts
from clew.cypher.lease import Lease
from clew.cypher.writes import Statement
from clew.index.kinds import kind_of
from clew.index.source import SourceIndex
from clew.index.workspace import Workspace
from clew.ingest.corrections import report_contradictions
from clew.ingest.linking import linking
from clew.ingest.typed_namesakes import by_type
from clew.progress import notice, stage
from clew.results.sources import Alignment, Shared
from clew.results.text import counted

_DOUBT_OF_TYPES = 0.5
"""Only contexts that agree closely decide before a shared name and type do."""
_DOUBT_OF_MENTIONS = 0.99
"""Contexts that agree decide before a shared neighbour does."""


def align(
    workspace: Workspace, indexes: Sequence[SourceIndex], chosen: Collection[str], yes: bool
) -> Alignment:
    """Find anew what the chosen sources share with any other. Other links keep their reasons."""
    # A link leaves the smaller source, so that the larger one's index stays as it is.
    by_size = sorted(indexes, key=lambda index: (index.size, index.name))
    pairs = [(a, b) for a, b in combinations(by_size, 2) if {a.name, b.name} & {*chosen}]
    with stage("Finding shared concepts", None if pairs else 0):
        proposals = sorted(proposal for a, b in pairs for proposal in _lasting(a, b))
    redone = {frozenset((a.name, b.name)) for a, b in pairs}

    def old_and_new(verdicts: Verdicts) -> tuple[dict[Pair, AlignedLink], dict[Pair, AlignedLink]]:
        old = verdicts.aligned
        found = {pair: old[pair] for pair in old if frozenset(sources_of(pair)) not in redone}
        for (a, b), link in proposals:
            found.setdefault((b, a) if (b, a) in old else (a, b), link)
        return old, consistent(found, verdicts)

    has_store = workspace.catalog().store is not None
    verdicts = read_verdicts(workspace.database) if has_store else Verdicts([], [], {}, {})
    report_contradictions(_contradicted(verdicts))
    old, new = old_and_new(verdicts)
    if _differ(old, new):
        with linking(workspace, (key for pair, _ in proposals for key in pair), yes=yes) as lease:
            # A verdict may have been given while this waited for the lease.
            old, new = old_and_new(read_verdicts(workspace.database))
            write_links(lease, link_changes(old, new))
    loaded = {index.name for index in indexes}
    return summary(
        verdicts._replace(aligned=old),
        verdicts._replace(aligned=new),
        lambda sources: sources <= loaded and not sources.isdisjoint(chosen),
    )


def summary(old: Verdicts, new: Verdicts, is_shown: Callable[[set[str]], bool]) -> Alignment:
    """The links that were aligned or joined. `is_shown` is asked about each pair of sources."""

    def links(verdicts: Verdicts) -> set[Pair]:
        aligned = (pair for pair, link in verdicts.aligned.items() if link.is_active)
        return {(min(pair), max(pair)) for pair in (*aligned, *verdicts.joined)}

    before, after = links(old), links(new)
    counts = sorted(Counter(map(sources_of, after)).items())
    return Alignment(
        shared=tuple(Shared(sources, count) for sources, count in counts if is_shown({*sources})),
        added=len(after - before),
        removed=len(before - after),
    )


def write_links(lease: Lease, statements: Iterable[Statement]) -> None:
    """Each in its own transaction. Those that return a row count the links that they retired."""
    answers = [lease.write([statement])[0] for statement in statements]
    if kept := sum(count for rows in answers for (count,) in rows):
        notice(f"Kept {counted(kept, 'SAME_AS link')} with your properties, out of answers.")


def consistent(found: Mapping[Pair, AlignedLink], verdicts: Verdicts) -> dict[Pair, AlignedLink]:
    """The links, each active if neither a verdict nor a likelier link is against it.

    Which of them were active before plays no part, so taking a verdict back undoes it exactly.
    """
    groups, links = Groups(verdicts.different, verdicts.same), {}
    by_hand = set(map(frozenset, verdicts.same))
    for pair in sorted(found, key=lambda pair: (found[pair].doubt, sorted(pair))):
        is_by_name = found[pair].doubt != CERTAIN
        is_active = frozenset(pair) not in by_hand and groups.allow(*pair, one_a_source=is_by_name)
        if is_active:
            groups.join(*pair)
        links[pair] = found[pair]._replace(is_active=is_active)
    return links


def _contradicted(verdicts: Verdicts) -> Verdicts:
    """Only those that can be in a contradiction, since explaining one reads all the others."""
    groups = Groups((), verdicts.same)
    different = [pair for pair in verdicts.different if groups.are_joined(*pair)]
    return verdicts._replace(same=verdicts.same if different else [], different=different)


def _differ(old: Mapping[Pair, AlignedLink], new: Mapping[Pair, AlignedLink]) -> bool:
    """A link of format 1 has no doubt, and is not written again just to gain one."""
    return old.keys() != new.keys() or any(
        link not in (new[pair], new[pair]._replace(doubt=CERTAIN)) for pair, link in old.items()
    )


def sources_of(pair: Pair) -> tuple[str, str]:
    first, second = sorted(key.partition(":")[0] for key in pair)
    return first, second


def _lasting(own: SourceIndex, other: SourceIndex) -> Iterator[tuple[Pair, AlignedLink]]:
    own_kind, other_kind = kind_of(own), kind_of(other)
    for (a, b), link in _proposals(own, other):
        if own_kind.has_lasting_key(a) and other_kind.has_lasting_key(b):
            yield (own.structure.concepts.keys[a], other.structure.concepts.keys[b]), link


def _proposals(
    own: SourceIndex, other: SourceIndex
) -> Iterator[tuple[tuple[int, int], AlignedLink]]:
    """Each with its two rows."""
    settled = set()
    for own_row, other_row, reason in same_addresses(_addresses(own), _addresses(other)):
        settled.add(own_row)
        yield (own_row, other_row), AlignedLink(CERTAIN, reason)
    pairs = [
        pair
        for pair in namesakes(own.structure.concepts, other.structure.concepts)
        if pair.own not in settled and not _are_other_articles(own, other, pair)
    ]
    decided = by_type(own, other, pairs)
    for namesake, reason in decided.same.items():
        yield (namesake.own, namesake.other), AlignedLink(_DOUBT_OF_TYPES, reason)
    measured = agreements(_side(own), _side(other), decided.open, other.language or own.language)
    has_mentions = "documents" in own.features | other.features
    agreed = set()
    for agreement in significant(
        own.structure, other.structure, list(measured), has_mentions=has_mentions
    ):
        reason = f"same name, and both contexts mention: {', '.join(agreement.words)}"
        yield agreement.pair[:2], AlignedLink(float(agreement.doubt), reason)
        agreed.add(agreement.pair[:2])
    for pair, reason in _mentioned_together(own, other):
        if pair not in agreed and pair[0] not in settled:
            yield pair, AlignedLink(_DOUBT_OF_MENTIONS, reason)


def _mentioned_together(
    own: SourceIndex, other: SourceIndex
) -> Iterator[tuple[tuple[int, int], str]]:
    for documents, source in ((own, other), (other, own)):
        if not (known := kind_of(documents).known_in(source.structure)):
            continue
        names = source.structure.concepts.names
        for term, witness in coherent(documents.structure, source.structure, known):
            pair = (term, known[term]) if documents is own else (known[term], term)
            yield pair, f"same name, and both are linked with {names[known[witness]]}"


def _addresses(index: SourceIndex) -> Iterator[ConceptAddress]:
    is_left_out = index.structure.concepts.is_left_out
    return (a for a in kind_of(index).addresses() if not is_left_out[a.row])


def _are_other_articles(own: SourceIndex, other: SourceIndex, pair: Namesakes) -> bool:
    """Whether their IRIs name two articles of one Wikipedia, and no redirect joins those."""
    ends = ((own, pair.own), (other, pair.other))
    a, b = (article_at(kind_of(index).iri(row) or "") for index, row in ends)
    if not (a and b) or a.language != b.language:
        return False
    return not any(
        (match.concept, match.spelling) == (row, title)
        for (index, row), title in zip(ends, (b.title, a.title), strict=True)
        if "articles" in index.features
        for match in index.structure.concepts.lookup.equal_to(title)
    )


def _side(index: SourceIndex) -> AlignedSource:
    openings = partial(kind_of(index).openings, length=OPENING_LENGTH)
    return AlignedSource(index.structure, openings)
