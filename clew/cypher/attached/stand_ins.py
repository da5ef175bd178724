"""A stand-in is a node of clew's store with the key of an attached node.

Links and verdicts end there as they do on any concept, so the attached graph needs no write.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from clew.cypher import prune
from clew.cypher.batches import BATCH_ROWS, batches
from clew.cypher.catalog import query
from clew.cypher.database import Database
from clew.cypher.lease import Lease
from clew.cypher.store import Source


class StandIn(NamedTuple):
    key: str
    name: str
    identity: str
    """The database and the properties that its key was made from."""
    is_retired: bool = False


def read(database: Database, source: str) -> list[StandIn]:
    return [StandIn(*row) for row in database.read(query("stand_ins.read"), prefix=f"{source}:")]


def create(lease: Lease, stand_ins: Iterable[StandIn]) -> None:
    """A retired one with the same key and name returns, with all that it holds."""
    rows = (
        {"key": key, "source": key.partition(":")[0], "name": name, "_identity": identity}
        for key, name, identity, _ in stand_ins
    )
    for batch in batches(rows):
        lease.writes.create_tokens(properties=batch[0])
        steps = query("stand_ins.free_keys"), query("stand_ins.create")
        lease.write([(step, {"rows": batch}) for step in steps])


def delete_unused(lease: Lease, source: Source) -> None:
    deleted = BATCH_ROWS
    while deleted == BATCH_ROWS:
        ((deleted,),) = lease.run("stand_ins.delete_unused", prefix=source.prefix, limit=BATCH_ROWS)


def remove(lease: Lease, source: Source, stand_ins: Sequence[StandIn]) -> prune.Pruned:
    """As from any source: one that holds a verdict is retired."""
    ids, pruned = [each.key.removeprefix(source.prefix) for each in stand_ins], prune.Pruned()
    prune.prune(lease, source, ids, pruned)
    return pruned
