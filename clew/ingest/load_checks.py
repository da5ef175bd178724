"""What stops a load before it writes. `old` is the stored source, and `new` what it becomes."""

import shutil
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from clew.cypher.comparison import Comparison
from clew.cypher.database import Database
from clew.cypher.staging import StagedRecords
from clew.cypher.store import HOW_TO_CONSENT, Source
from clew.cypher.user_data import holds_other_data, user_constraints, user_labels, user_types
from clew.errors import ClewError, ConflictError, ConsentError, advice
from clew.inputs import MEMORY, Inputs, is_within
from clew.progress import report_skipped
from clew.reading import Reading
from clew.results.sources import FileReport
from clew.results.text import counted

_UNREADABLE = "_unreadable"
_DISK_PER_STAGED_BYTE = 3
_CHOICES = "Use {add} to add to it, {replace} to replace it, or {name} to load under another name."


def check_inputs(old: Source, kind: str, inputs: Inputs) -> None:
    """Without `add` or `replace`, every input must be one that the source has."""
    if old.kind != kind:
        raise ConflictError(
            f"The source {old.name!r} is of the kind {old.kind}, and only that kind can be "
            "added. " + advice("Use {replace} to replace it, or {name} to load under another name.")
        )
    if inputs.adding or {*inputs.named} - {MEMORY} == {*old.origin}:
        return
    if not all(is_within(path, inputs.known) for path in inputs.named):
        raise _name_is_taken(old)


def check_losses(
    old: Source, new: Source, comparison: Comparison, *, add: bool, is_named: bool
) -> None:
    if comparison.nodes.stored and not new.counts["nodes"]:
        raise ConflictError(
            f"There is nothing in {', '.join(new.origin) or 'this data'}, so the source "
            f"{old.name!r} stays as it is. " + advice("To remove it, use {graph.drop}.")
        )
    if add or comparison.staged.manifest["replacing"]:
        return
    if not is_named and new.unfinished == (MEMORY,) and old.content != new.content:
        raise _name_is_taken(old)
    losses = [
        f"{tally.removed:,} of the {counted(tally.stored, noun.removesuffix('s'))}"
        for noun, tally in comparison.tallies.items()
        if 2 * tally.lost > tally.stored
    ]
    if losses:
        raise ConflictError(
            f"This load would remove {' and '.join(losses)} of the source {old.name!r}. "
            + advice(_CHOICES)
        )


def check_user_data(
    database: Database,
    old: Source | None,
    new: Source,
    comparison: Comparison,
    *,
    has_consent: bool,
) -> None:
    """Labels and types that the source has already change none of the user's queries."""
    shapes = comparison.staged.shapes
    labels, types = shapes.labels(), set(new.counts["relationships"])
    if old:
        labels -= old.shapes.labels()
        types -= old.counts["relationships"].keys()
    if not ((labels or types) and database.exists()):
        return
    constraints = user_constraints(database, labels, types, shapes)
    shared = []
    if holds_other_data(database):
        shared = user_labels(database, labels) + user_types(database, types)
    shared = list(dict.fromkeys([*shared, *constraints]))
    where = f"Your own data in Neo4j at {database.host}"
    if chosen := [name for name in shared if comparison.identity.is_named_by_input(name)]:
        raise ConflictError(
            f"{where} has the labels or relationship types {', '.join(chosen)} too, so your "
            "queries would count this source's as well. Nothing was written. "
            + advice("To keep them apart, give its types a prefix such as clew_ with {prefix}.")
        )
    if constraints:
        name, constraint = next(iter(constraints.items()))
        raise ConflictError(
            f"{where} has the constraint {constraint} on {name}, which a source of this kind "
            "uses too. Nothing was written. To use clew's private server, unset NEO4J_URI."
        )
    if shared and not has_consent:
        raise ConsentError(
            f"{where} has the labels or relationship types {', '.join(shared)}, which a source "
            "of this kind uses too. Your queries would have to leave out the nodes with the "
            "label Clew. " + advice(HOW_TO_CONSENT)
        )


def check_disk(database: Database, folder: Path, staged: StagedRecords) -> None:
    """Neo4j shuts its store down when the disk fills, so stop before that."""
    work = staged.workload
    share = (work.records + work.removals) / max(work.records + work.unchanged, 1)
    needed = int(_DISK_PER_STAGED_BYTE * staged.path.stat().st_size * min(share, 1))
    free = shutil.disk_usage(folder).free
    if database.is_private and needed > free:
        raise ClewError(
            f"This load needs about {needed / 1e9:.1f} GB more in {folder.parents[1]}, "
            f"and {free / 1e9:.1f} GB are free. Make room, or choose another home."
        )


def note_unreadable(reading: Reading) -> None:
    """The source remembers how many rows of each file could not be read."""
    read = [log for log in reading.logs if log.format]
    counts = Counter[str](reading.details.pop(_UNREADABLE, {}))
    for log in read:
        del counts[log.file]
    for log in read:
        counts[log.file] += log.fault_count
    if +counts:
        reading.details[_UNREADABLE] = dict(+counts)
    faults = [f"{log.file}, {fault}" for log in read for fault in log.faults]
    report_skipped(faults, sum(log.fault_count for log in read))


def check_unreadable(old: Source, files: Sequence[FileReport], comparison: Comparison) -> None:
    """A row that can no longer be read has not been deleted, so what it supplied must stay."""
    known = old.details.get(_UNREADABLE, {})
    worse = [file for file in files if file.unreadable > known.get(file.file, 0)]
    removes = any(tally.removed for tally in comparison.tallies.values())
    if worse and removes and not comparison.staged.manifest["replacing"]:
        file = worse[0]
        faults = "; ".join(fault.rstrip(".") for fault in file.skipped[: min(file.unreadable, 3)])
        raise ConflictError(
            f"{file.file}, {faults}. The load would remove things from the source {old.name!r} "
            "that may be what cannot be read. Mend the file. "
            + advice("Or use {replace} with all its files to go on without them.")
        )


def _name_is_taken(old: Source) -> ConflictError:
    earlier = ", ".join(old.origin) or "other data in memory"
    return ConflictError(f"The source {old.name!r} was loaded from {earlier}. {advice(_CHOICES)}")
