"""Which sentences of a passage matter."""

from collections.abc import Sequence

import numpy as np

from clew.analytics.arrays import Array

_MOST = 3
_LEAST_GAIN = 0.3
"""Of the best sentence's weight."""


def chosen_sentences(
    weights: Array, spans: Sequence[range], links: Sequence[Sequence[int]]
) -> list[int]:
    """The best, one for each link, and then any that adds much. In order.

    `weights` is sentences by words. A link comes with the characters at which it is mentioned.
    """
    totals, starts = weights.sum(axis=1), [span.start for span in spans]
    chosen = {int(totals.argmax())}
    for mentions in filter(None, links[:_MOST]):
        holders = np.searchsorted(starts, mentions, "right") - 1
        if chosen.isdisjoint(holders.tolist()):
            chosen.add(int(holders[totals[holders].argmax()]))
    while len(chosen) < _MOST:
        gains = (weights - weights[list(chosen)].max(axis=0)).clip(0).sum(axis=1)
        if gains.max() <= _LEAST_GAIN * totals.max():
            break
        chosen.add(int(gains.argmax()))
    return sorted(chosen)
