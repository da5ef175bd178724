"""What is here, who matters, and what is worth asking?"""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from msgspec.structs import asdict

from clew.analytics.overview import DistantPair
from clew.analytics.topics import unambiguous
from clew.index.overview import SourceOutline, outline_of
from clew.index.snapshot import Snapshot
from clew.index.workspace import Workspace
from clew.results.concepts import Concept
from clew.results.overview import (
    Broker,
    ConceptGroup,
    MainConcept,
    MainConcepts,
    Overview,
    SourceOverview,
    SuggestedQuestion,
)

Named = TypeVar("Named", bound=Concept)

_MEMBERS_A_NAME = 2
_MOST_QUESTIONS = 5
_WORDINGS = {"chains": "How are {} and {} connected?", "between": "What links {} and {}?"}


def overview(workspace: Workspace, source: str | None, k: int) -> Overview:
    """Each source is taken by itself, so it reads the same whether or not it is named."""
    catalog = workspace.catalog()
    names = [index.name for index in catalog.snapshot([source] if source else []).indexes]
    snapshots = [catalog.snapshot([name]) for name in names]
    return Overview(
        sources=tuple(_of_source(each, k, len(catalog.sources) > 1) for each in snapshots),
        stale=any(snapshot.stale for snapshot in snapshots),
    )


def _of_source(snapshot: Snapshot, k: int, has_others: bool) -> SourceOverview:
    (index,), outline = snapshot.indexes, outline_of(snapshot)

    def concept(place: int) -> Concept:
        return index.structure.concept(outline.rows[place])

    def main_concept(place: int) -> MainConcept:
        return MainConcept(**asdict(concept(place)), neighbours=int(outline.neighbours[place]))

    groups = []
    for number, (size, leading) in enumerate(outline.groups, 1):
        members = _distinct(map(concept, leading))
        groups.append(ConceptGroup(number, _name(members), size, members))
    brokers = [
        _broker(concept(place), groups[first], groups[second])
        for place, (first, second) in outline.brokers[:k]
    ]
    return SourceOverview(
        source=index.name,
        concepts=index.size,
        considered=len(outline.rows) if outline.is_partial else None,
        main=tuple(
            MainConcepts(name, _distinct(map(main_concept, places))[:k], outline.totals[name])
            for name, places in outline.main.items()
        ),
        groups=tuple(groups),
        brokers=tuple(brokers),
        questions=tuple(_questions(snapshot, outline, (index.name,) if has_others else ())),
    )


def _distinct(concepts: Iterable[Named]) -> tuple[Named, ...]:
    """The first of each name."""
    by_name: dict[str, Named] = {}
    for concept in concepts:
        by_name.setdefault(concept.name, concept)
    return tuple(by_name.values())


def _name(members: Sequence[Concept]) -> str:
    return "; ".join(member.name for member in members[:_MEMBERS_A_NAME])


def _broker(concept: Concept, first: ConceptGroup, second: ConceptGroup) -> Broker:
    def name(group: ConceptGroup) -> str:
        return _name([member for member in group.members if member != concept]) or group.name

    numbers, names = (first.number, second.number), (name(first), name(second))
    return Broker(**asdict(concept), groups=numbers, joins=names)


def _questions(
    snapshot: Snapshot, outline: SourceOutline, sources: tuple[str, ...]
) -> list[SuggestedQuestion]:
    """Some for `chains`, and then one for `between` if a pair has enough linking concepts."""

    def ends(pair: DistantPair) -> list[Concept]:
        return [snapshot.network.concept(row) for row in outline.rows[[pair.a, pair.b]].tolist()]

    def needs_key(pair: DistantPair) -> bool:
        return any(_topic(snapshot, concept) != concept.name for concept in ends(pair))

    def question(command: str, pair: DistantPair) -> SuggestedQuestion:
        a, b = ends(pair)
        text = _WORDINGS[command].format(a.name, b.name)
        return SuggestedQuestion(command, text, (_topic(snapshot, a), _topic(snapshot, b)), sources)

    pairs = sorted(outline.pairs, key=needs_key)[:_MOST_QUESTIONS]
    linked = [pair for pair in pairs[1:] if pair.shares_neighbours][-1:]
    chains = [question("chains", pair) for pair in pairs if pair not in linked]
    return chains + [question("between", pair) for pair in linked]


def _topic(snapshot: Snapshot, concept: Concept) -> str:
    """The key, if the name would be taken for another concept or for a command's option."""
    network = snapshot.network
    is_clear = unambiguous(network, concept.name) == [network.with_key(concept.key)]
    return concept.name if is_clear and not concept.name.startswith("-") else concept.key
