"""Labels that vertices hold as a property: writing predicted ones."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Protocol

import xxhash

from clew.cypher.batches import batches
from clew.cypher.catalog import query
from clew.cypher.lease import Lease
from clew.errors import ConflictError, advice
from clew.records import Properties

PREDICTED = "predicted_labels"


Predictions = Mapping[str, tuple[list[str], float]]
"""By key, the labels and the best score."""


class WritableVertices(Protocol):
    """The nodes of a source, for writing to them."""

    def held_values(self, keys: Sequence[str], names: Mapping[str, str]) -> Sequence[Any]:
        """Of those that have labels or a score: the key, both values and the digest."""

    def set_properties(self, rows: Sequence[tuple[str, Properties]]) -> None: ...


class LoadedVertices(NamedTuple):
    lease: Lease

    def held_values(self, keys: Sequence[str], names: Mapping[str, str]) -> Sequence[Any]:
        return self.lease.database.read(query("labels.held_values"), keys=keys, **names)

    def set_properties(self, rows: Sequence[tuple[str, Properties]]) -> None:
        self.lease.writes.create_tokens(properties=rows[0][1])
        self.lease.run("write.set_by_key", rows=rows)


def write_predictions(vertices: WritableVertices, name: str, by_key: Predictions) -> None:
    """Store labels and a score, unless that would overwrite anything but an earlier prediction.

    No shape lists these properties, so loads treat them as the user's.
    """
    names = {"name": name, "score": f"{name}_score", "digest": f"_{name}_digest"}
    for keys in batches(by_key):
        for key, labels, score, digest in vertices.held_values(keys, names):
            if not _is_prediction(name, labels, score, digest):
                raise ConflictError(
                    f"{key} has a value of your own in {name} or {name}_score, so no "
                    "labels were written. "
                    + advice("Remove the value, or choose another name with {write}.")
                )
    predictions = (
        (key, {name: labels, names["score"]: score, names["digest"]: _digest(labels, score)})
        for key, (labels, score) in by_key.items()
    )
    for rows in batches(predictions):
        vertices.set_properties(rows)


def _is_prediction(name: str, labels: object, score: object, digest: object) -> bool:
    if digest is None:
        # Older stores have no digests. There, only the default name says who wrote the values.
        return name == PREDICTED and isinstance(labels, list) and isinstance(score, float)
    return digest == _digest(labels, score)


def _digest(labels: object, score: object) -> str:
    return xxhash.xxh3_64_hexdigest(ascii((labels, score)).encode())
