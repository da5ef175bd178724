"""From what a user typed to concepts: never a silent guess."""

from collections.abc import Callable, Container, Iterator, Sequence

from clew.analytics.names import NameMatch
from clew.analytics.network import Network
from clew.analytics.structure import Structure
from clew.errors import AmbiguousTopicError, TopicError, UnknownTopicError, advice
from clew.records import key_of
from clew.results.concepts import Concept, ScoredConcept

MAX_TOPIC_LENGTH = 20_000
_SUGGESTIONS = 5
_KEYS_SHOWN = 10


def resolve(network: Network, topic: str, hint: Callable[[], str] = str) -> list[int]:
    """The vertices that a topic names: at most one in each source, and at least one.

    `hint` gives the last sentence of the message for an unknown name.
    """
    vertices = lookup(network, topic)
    if vertices:
        return vertices
    candidates = find(network, topic, _SUGGESTIONS)
    names = ", ".join(dict.fromkeys(candidate.name for candidate in candidates))
    nearest = f"Did you mean: {names}?" if candidates else "No name comes close."
    message = f"No concept is named {topic!r}. {nearest} {hint()}".strip()
    raise UnknownTopicError(message, [c.to_dict() for c in candidates], topic)


def lookup(network: Network, topic: str, with_namesakes: Container[str] = ()) -> list[int]:
    """Like `resolve`, but empty for an unknown name.

    In the sources `with_namesakes`, a name stands for all who have it, the best connected first.
    """
    _check(topic)
    if (vertex := network.with_key(topic)) is not None:
        return [vertex]
    found = [[first + row for row in _named(s, topic)] for first, s in network.parts()]
    # A category often shares its name with an article, and the article is what people mean.
    main = [[vertex for vertex in named if not network.is_auxiliary[vertex]] for named in found]
    found = main if any(main) else found
    vertices = [v for named in found for v in sorted(named, key=lambda v: -network.degrees[v])]
    sources = (structure.source for structure in network.structures)
    if any(own[1:] and s not in with_namesakes for own, s in zip(found, sources, strict=True)):
        vertices.sort(key=lambda vertex: -network.degrees[vertex])
        raise ambiguous(topic, [network.concept(vertex) for vertex in vertices])
    return vertices


def ambiguous(topic: str, concepts: Sequence[Concept], cause: str = "") -> AmbiguousTopicError:
    """The error for a name that has to mean one of these concepts."""
    keys = ", ".join(f"{c.key} ({c.type})" for c in concepts[:_KEYS_SHOWN])
    if (rest := len(concepts) - _KEYS_SHOWN) > 0:
        keys += f", and {rest:,} more" + advice(", which {graph.find} lists")
    return AmbiguousTopicError(
        cause or f"{topic!r} names {len(concepts):,} concepts.",
        [concept.to_dict() for concept in concepts],
        topic,
        f"Give the key of one: {keys}.",
    )


def unambiguous(network: Network, topic: str) -> list[int]:
    """Like `lookup`, but also empty for a name that several concepts of one source have."""
    try:
        return lookup(network, topic)
    except AmbiguousTopicError:
        return []


def find(network: Network, text: str, limit: int) -> list[ScoredConcept]:
    """Concepts whose name, alias or id is, starts with, holds or resembles the text."""
    _check(text)
    found: dict[str, tuple[ScoredConcept, bool]] = {}
    for structure in network.structures:
        matches = structure.concepts.lookup.search(text, structure.prominence, limit)
        for row in (structure.concepts.with_key(text), *_with_id(structure, text)):
            if row is not None:
                matches.insert(0, NameMatch(row, structure.concepts.names[row], 1.0))
        for row, spelling, score in matches:
            concept = structure.concept(row)
            alias = None if spelling == concept.name else spelling
            scored = ScoredConcept.of(concept, round(score, 3), alias)
            found.setdefault(concept.key, (scored, structure.concepts.is_auxiliary[row]))

    def rank(entry: tuple[ScoredConcept, bool]) -> tuple[float, bool, str]:
        return -entry[0].score, entry[1], entry[0].name

    return [concept for concept, _ in sorted(found.values(), key=rank)[:limit]]


def _named(structure: Structure, topic: str) -> list[int]:
    """The best of: the exact name or id, an exact alias, any spelling of a name or alias."""
    concepts = structure.concepts
    ranked = [
        (0 if spelling == concepts.names[row] else 1, row) if score == 1 else (2, row)
        for row, spelling, score in concepts.lookup.equal_to(topic)
    ]
    if with_id := list(_with_id(structure, topic.strip())):
        # A key keeps the type that its vertex had at first.
        others = [p for _, p in ranked if concepts.keys[p].endswith(f"::{topic.strip()}")]
        ranked += [(0, row) for row in (*with_id, *others)]
    tiers = [((bool(concepts.is_auxiliary[row]), rank), row) for rank, row in ranked]
    best = min((tier for tier, _ in tiers), default=None)
    return sorted({row for tier, row in tiers if tier == best})


def _with_id(structure: Structure, id_: str) -> Iterator[int]:
    """Where an id counts only within its type, the key holds that too."""
    concepts = structure.concepts
    types = concepts.type_names if concepts.has_typed_keys else ()
    for own in (id_, *(f"{type_}::{id_}" for type_ in types)):
        if (row := concepts.with_key(key_of(structure.source, own))) is not None:
            yield row


def problem_with(topic: object) -> str | None:
    if not isinstance(topic, str):
        return f"A topic is a name or a key as text, not {topic!r}."
    if len(topic) > MAX_TOPIC_LENGTH:
        return f"A topic can have at most {MAX_TOPIC_LENGTH:,} characters."
    if any("\ud800" <= character <= "\udfff" for character in topic):
        return f"The topic {topic!a} is not valid Unicode. Check the encoding."
    return None


def _check(topic: str) -> None:
    if problem := problem_with(topic):
        raise TopicError(problem)
