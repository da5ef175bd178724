"""Labels that vertices hold as a property: writing predicted ones."""

from collections.abc import Mapping

import xxhash

from clew.cypher.batches import batches
from clew.cypher.catalog import query
from clew.cypher.lease import leased
from clew.cypher.writes import Writes
from clew.errors import ConflictError, advice

PREDICTED = "predicted_labels"


def write_predictions(
    writes: Writes, name: str, by_key: Mapping[str, tuple[list[str], float]]
) -> None:
    """Store labels and a score, unless that would overwrite anything but an earlier prediction.

    No shape lists these properties, so loads treat them as the user's.
    """
    names = {"name": name, "score": f"{name}_score", "digest": f"_{name}_digest"}
    with leased(writes) as lease:
        writes.create_tokens(properties=names.values())
        for keys in batches(by_key):
            held = lease.database.read(query("labels.held_values"), keys=keys, **names)
            for key, labels, score, digest in held:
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
            lease.run("labels.set_properties", rows=rows)


def _is_prediction(name: str, labels: object, score: object, digest: object) -> bool:
    if digest is None:
        # Older stores have no digests. There, only the default name says who wrote the values.
        return name == PREDICTED and isinstance(labels, list) and isinstance(score, float)
    return digest == _digest(labels, score)


def _digest(labels: object, score: object) -> str:
    return xxhash.xxh3_64_hexdigest(ascii((labels, score)).encode())
