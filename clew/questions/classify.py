"""Labels for a source's vertices. They are saved, since the classifier takes long to train."""

from collections.abc import Sequence
from typing import Any

import msgspec
import numpy as np

from clew.analytics.arrays import Array
from clew.index.cache import SavedModel
from clew.index.snapshot import Snapshot
from clew.lazy import import_late
from clew.progress import notice, noting
from clew.results.classification import Classification

_Saved = tuple[Classification, list[str]]
"""With the notices that came with it."""


def classify(
    snapshot: Snapshot, text: str | None, links: Sequence[str], **options: Any
) -> Classification:
    fresh: list[Classification] = []

    def train() -> Array:
        with noting() as notices:
            fresh.append(_trained(snapshot, text, links, options))
        return np.frombuffer(msgspec.msgpack.encode((fresh[0], notices)), np.uint8)

    (index,) = snapshot.indexes
    if text is not None or links or snapshot.stale or index.folder is None:
        return _trained(snapshot, text, links, options)
    # Labels are read live, so it holds only until the next write.
    stamp = ascii((snapshot.surroundings.bookmark_of(index.source), index.stamp, options))
    encoded = SavedModel(index.folder / "classification").get(stamp, np.ndarray, train)
    if fresh:
        return fresh[0]
    found: _Saved = msgspec.msgpack.decode(encoded.data, type=_Saved)
    for message in found[1]:
        notice(message)
    return found[0]


def _trained(
    snapshot: Snapshot, text: str | None, links: Sequence[str], options: Any
) -> Classification:
    # scikit-learn takes longer to import than all else that a command does.
    classification = import_late("clew.questions.classification")
    found: Classification = classification.classify(snapshot, text, links, **options)
    return found
