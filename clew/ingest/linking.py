"""What links and verdicts need before they are written: consent, the lease, and stand-ins."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from clew.cypher.attached import stand_ins
from clew.cypher.attached.stand_ins import StandIn
from clew.cypher.lease import Lease, leased
from clew.cypher.store import require_consent
from clew.errors import InputError, advice
from clew.index.catalog import Catalog
from clew.index.kinds import kind_of
from clew.index.source import SourceIndex
from clew.index.workspace import Workspace


@contextmanager
def linking(
    workspace: Workspace, keys: Iterable[str] = (), *, yes: bool = False
) -> Iterator[Lease]:
    """The lease, once the store has a node for each of the keys."""
    catalog = workspace.catalog()
    needed = list(_stand_ins_for(catalog, keys))
    if not yes:
        require_consent(workspace.database)
    with workspace.writes() as writes, leased(writes) as lease:
        stand_ins.create(lease, needed)
        try:
            yield lease
        finally:
            delete_unused(lease, catalog)


def delete_unused(lease: Lease, catalog: Catalog) -> None:
    for source in catalog.sources.values():
        if source.attachment:
            stand_ins.delete_unused(lease, source)


def stand_in_for(index: SourceIndex, key: str) -> StandIn | None:
    """None if the attached graph has no node with this key."""
    if (row := index.structure.concepts.with_key(key)) is None:
        return None
    concept, attachment = index.structure.concept(row), index.source.attachment
    assert attachment
    if not kind_of(index).has_lasting_key(row):
        raise InputError(
            f"No property tells {concept.name!r} from the other {concept.type} nodes, so it cannot "
            f"hold a verdict. Give it a unique property, and attach {index.name} again. "
            + advice("For that, {graph.attach} takes {name} and {key_property}.")
        )
    identity = " ".join([attachment.database_id, *attachment.keys[concept.type]])
    return StandIn(key, concept.name, identity)


def restore_verdicts(workspace: Workspace, attached: Iterable[SourceIndex]) -> None:
    """A retired stand-in returns if its graph has a node of that key and name again."""
    if workspace.catalog().store is None:
        return
    keys = [
        old.key
        for index in attached
        for old in stand_ins.read(workspace.database, index.name)
        if old.is_retired and (new := stand_in_for(index, old.key)) and new.name == old.name
    ]
    if keys:
        # Creating a stand-in is what brings its retired self back.
        with linking(workspace, keys):
            pass


def stored_stand_ins(workspace: Workspace, source: str) -> list[StandIn]:
    """Those that are not retired."""
    found = stand_ins.read(workspace.database, source) if workspace.catalog().store else []
    return [each for each in found if not each.is_retired]


def _stand_ins_for(catalog: Catalog, keys: Iterable[str]) -> Iterator[StandIn]:
    by_source = defaultdict(list)
    for key in dict.fromkeys(keys):
        by_source[key.partition(":")[0]].append(key)
    for name, own in by_source.items():
        if name in catalog.sources and catalog.sources[name].attachment:
            index = catalog.as_loaded(name)
            yield from filter(None, (stand_in_for(index, key) for key in own))
