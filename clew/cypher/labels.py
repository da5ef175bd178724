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
            for key, *held in lease.database.read(query("labels.held_values"), keys=keys, **names):
                if not _is_prediction(name, *held):
                    raise ConflictError(
                        f"{key} has a value of your own in {name} or {name}_score, so no "
                        "labels were written. "
                        + advice("Remove the value, or choose another name with {write}.")
                    )
        for keys in batches(by_key):
            values = ((*by_key[key], _digest(*by_key[key])) for key in keys)
            properties = (dict(zip(names.values(), each, strict=True)) for each in values)
            lease.run("labels.set_properties", rows=list(zip(keys, properties, strict=True)))


def _is_prediction(name: str, labels: object, score: object, digest: object) -> bool:
    if digest is None:
        # Older stores have no digests. There, only the default name says who wrote the values.
        return name == PREDICTED and isinstance(labels, list) and isinstance(score, float)
    return digest == _digest(labels, score)


def _digest(labels: object, score: object) -> str:
    return xxhash.xxh3_64_hexdigest(ascii((labels, score)).encode())
