"""Which sentences of a passage matter."""

from collections.abc import Collection, Sequence

import numpy as np

from clew.analytics.arrays import Array

_MOST = 3
_OF_GIVEN = 0.3
_OF_REPEAT = 0.5
_LEAST_GAIN = 0.3
"""Of the best sentence's weight."""


def chosen_sentences(
    weights: Array, given: Collection[int], spans: Sequence[range], links: Sequence[Sequence[int]]
) -> list[int]:
    """The best, one for each link, and then any that adds much. In order.

    `weights` is sentences by words. The words that are `given` by the title, or by the passages
    that lead here, count less and only once. A link comes as the characters where it is mentioned.
    """
    is_given = np.isin(np.arange(weights.shape[1]), list(given))
    # What most sentences have tells none of them from the others.
    weights = (
        weights * np.where(is_given, _OF_GIVEN, 1) / np.sqrt((weights > 0).sum(axis=0).clip(1))
    )
    totals, starts = weights.sum(axis=1), [span.start for span in spans]
    chosen = {int(totals.argmax())}
    for mentions in filter(None, links):
        holders = np.searchsorted(starts, mentions, "right") - 1
        if chosen.isdisjoint(holders.tolist()):
            chosen.add(int(holders[totals[holders].argmax()]))
    while len(chosen) < _MOST:
        used = weights[list(chosen)].max(axis=0) * np.where(is_given, 1, 1 - _OF_REPEAT)
        gains = (weights - used).clip(0).sum(axis=1)
        gains[list(chosen)] = 0
        if gains.max() <= _LEAST_GAIN * totals.max():
            break
        chosen.add(int(gains.argmax()))
    return sorted(chosen)
