"""The order in which to read some passages, and the concept that leads to each."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from clew.analytics.matrices import row_of
from clew.analytics.passages.matching import Matcher
from clew.analytics.passages.trails import JUMP, ScoredTrail


class PassageLink(NamedTuple):
    passage: int
    """Where it starts."""
    departure: int
    arrival: int
    """The canonical vertex in either passage. They are the same, or namesakes."""


class Turn(NamedTuple):
    passage: int
    link: PassageLink | None


def reading_order(
    matcher: Matcher, trails: Sequence[ScoredTrail], passages: Sequence[int]
) -> list[Turn]:
    """Trail by trail, the best first. One with no word of the question and no link is left out."""
    if not passages:
        return []
    totals = dict(
        zip(passages, matcher.weights(np.array(passages)).sum(axis=1).tolist(), strict=True)
    )
    links = _strongest_links(matcher, passages)
    whole = [trail.passages for trail in trails if all(p in totals for p in trail.passages)]
    turns: dict[int, Turn] = {}
    for members in (*whole, *((passage,) for passage in passages)):
        while unread := [passage for passage in members if passage not in turns]:
            onward = [(p, q) for p in members for q in unread if p in turns and (p, q) in links]
            if onward:
                pair = max(onward, key=lambda pair: links[pair][0])
                turns[pair[1]] = Turn(pair[1], links[pair][1])
            elif totals[best := max(unread, key=totals.__getitem__)]:
                turns[best] = Turn(best, None)
            else:
                break
    return list(turns.values())


def _strongest_links(
    matcher: Matcher, passages: Sequence[int]
) -> dict[tuple[int, int], tuple[float, PassageLink]]:
    """For the pairs whose link is likelier than a jump."""
    leads, links = matcher.leads(np.array(passages)), matcher.links
    vertices, columns = np.unique(leads.indices, return_inverse=True)
    weights = np.zeros((len(vertices), len(passages)), np.float32)
    for row, vertex in enumerate(vertices.tolist()):
        weights[row] = links.among(vertex, passages)
    found = {}
    for passage, start, end in zip(passages, leads.indptr, leads.indptr[1:], strict=False):
        strengths = leads.data[start:end, None] * weights[columns[start:end]]
        for column in np.flatnonzero(
            strengths.sum(axis=0) > JUMP / matcher.collection.size
        ).tolist():
            departure, other = (
                int(leads.indices[start + strengths[:, column].argmax()]),
                passages[column],
            )
            own = matcher.collection.vertices_of(other)
            arrival = next(
                v for v in (departure, *row_of(links.namesakes, departure).tolist()) if v in own
            )
            found[passage, other] = (
                float(strengths[:, column].sum()),
                PassageLink(passage, departure, arrival),
            )
    return found
