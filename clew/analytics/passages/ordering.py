"""The order in which to read some passages, and the concept that leads to each."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np

from clew.analytics.matrices import row_of
from clew.analytics.passages.matching import Matcher
from clew.analytics.passages.trails import JUMP, ScoredTrail

_LEAST_START = 0.6
"""A trail is read from its first passage that is so likely, beside its likeliest."""
_LEAST_CHANCE = 0.02
_ALONE = 3
"""By so much a passage must score better alone for its link with another to go unsaid."""


class PassageLink(NamedTuple):
    passage: int
    """Where it starts."""
    departure: int
    arrival: int
    """The canonical vertex in either passage. They are the same, or namesakes."""
    strength: float


Order = dict[int, PassageLink | None]
"""Passages, each with the link by which an earlier one leads to it."""


def reading_order(
    matcher: Matcher, trails: Sequence[ScoredTrail], chances: Mapping[int, float]
) -> Order:
    """Trail by trail: each passage is followed by those that it leads to, the likeliest first.

    One with no word of the question is left out unless a link makes it likely enough.
    """
    links = _links_to(matcher, trails, chances)

    def following(start: int | None) -> Iterator[int]:
        for passage in chances:
            if passage in links and start == ((link := links[passage]) and link.passage):
                yield passage
                yield from following(passage)

    return {passage: links[passage] for passage in following(None)}


def _links_to(
    matcher: Matcher, trails: Sequence[ScoredTrail], chances: Mapping[int, float]
) -> Order:
    """A passage is reached as in its best trail."""
    has_words = matcher.weights(np.array(list(chances), np.int64)).sum(axis=1) > 0
    matching = set(compress(chances, has_words))
    passages = [p for p, chance in chances.items() if p in matching or chance >= _LEAST_CHANCE]
    links = _links_among(matcher, passages)
    kept = set(passages)
    whole = [trail for trail in trails if kept.issuperset(trail.passages)]
    whole.sort(key=lambda trail: _ALONE * (len(trail.passages) == 1) - trail.score)
    found: Order = {}
    for members in (*(trail.passages for trail in whole), *zip(passages)):
        while unread := [passage for passage in members if passage not in found]:
            onward = [(p, q) for p in members for q in unread if p in found and (p, q) in links]
            if onward:
                start, end = max(onward, key=lambda pair: links[pair].strength)
                found[end] = links[start, end]
            elif starts := [passage for passage in unread if passage in matching]:
                least = _LEAST_START * max(chances[passage] for passage in starts)
                found[next(passage for passage in starts if chances[passage] >= least)] = None
            else:
                break
    return found


def _links_among(
    matcher: Matcher, passages: Sequence[int]
) -> Mapping[tuple[int, int], PassageLink]:
    """The strongest for each pair of which one leads to the other more often than chance does."""
    collection, links = matcher.collection, matcher.links
    columns = np.array(passages, np.int64)
    leads = matcher.leads(columns)
    vertices, rows = np.unique(leads.indices, return_inverse=True)
    weights = links.among(vertices, columns)
    held = [collection.vertices_of(passage) for passage in passages]
    found = {}
    for passage, start, end in zip(passages, leads.indptr, leads.indptr[1:], strict=False):
        strengths = leads.data[start:end, None] * weights[rows[start:end]]
        totals = strengths.sum(axis=0)
        for column in np.flatnonzero(totals > JUMP / collection.size).tolist():
            departure = int(leads.indices[start + strengths[:, column].argmax()])
            alike = departure, *row_of(links.namesakes, departure).tolist()
            arrival = next(vertex for vertex in alike if vertex in held[column])
            link = PassageLink(passage, departure, arrival, float(totals[column]))
            found[passage, passages[column]] = link
    return found
