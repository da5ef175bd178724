"""A load from end to end: read, compare, write, prune."""

import shutil
import uuid
from collections.abc import Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from pathlib import Path

import xxhash

from clew.cypher.batches import rare_collections
from clew.cypher.bulk import finish_import, imported
from clew.cypher.comparison import Comparison, compare
from clew.cypher.database import Database
from clew.cypher.lease import Lease, leased
from clew.cypher.ownership import Contested
from clew.cypher.prune import Pruned, prune
from clew.cypher.shapes import Shapes
from clew.cypher.staging import Stage, seal_stage, write_stage
from clew.cypher.store import Source, State, read_sources
from clew.cypher.stored import StoredSource
from clew.cypher.succession import Succession, carry_out, continuity_of_source, plan_succession
from clew.cypher.writer import Writer
from clew.cypher.writes import Writes
from clew.errors import ClewError, ConflictError, advice
from clew.identity import Continuity
from clew.ingest import refusals
from clew.ingest.preparation import inputs_of, reading_for
from clew.inputs import MEMORY, is_within
from clew.progress import notice
from clew.progress import stage as progress
from clew.reading import Loader, Reading

_DISK_PER_STAGED_BYTE = 3


@dataclass
class Outcome:
    source: Source
    comparison: Comparison
    read_as: list[tuple[str, str]]
    pruned: Pruned = field(default_factory=lambda: Pruned([]))
    contested: list[tuple[str, str | None, Contested]] = field(default_factory=list)


@dataclass(frozen=True)
class Load:
    writes: Writes
    loader: Loader
    name: str
    folder: Path
    """For this source's staged tables. It outlives a load that was interrupted."""
    add: bool = False
    replace: bool = False
    is_named: bool = True
    """Whether the user chose the name."""
    has_consent: bool = False
    is_aligned: bool = False
    uploads: Path | None = None
    """The folder of uploaded files, which are known by their names within a source."""

    @property
    def database(self) -> Database:
        return self.writes.database

    def run(self) -> Outcome:
        outcome = None
        with rare_collections():
            while outcome is None:
                outcome = self._attempt()
        shutil.rmtree(self.folder, ignore_errors=True)
        return outcome

    def _attempt(self) -> Outcome | None:
        """None if the source has changed in the meantime, so that the load must start again."""
        old = read_sources(self.database).get(self.name)
        reading = reading_for(
            self.database,
            self.loader,
            self.name,
            old,
            self.folder / "scratch",
            add=self.add,
            replace=self.replace,
            uploads=self.uploads,
        )
        if old and old.state in ("loading", "updating"):
            if stage := Stage.resume(self.folder / "stage.db", old.revision):
                with closing(stage):
                    if stage.manifest["fingerprint"] == self._fingerprint(reading):
                        return self._apply(old, stage, is_resumed=True)
                    # What this load keeps of the source has to be whole.
                    if not reading.ledger.is_full_load:
                        notice(
                            f"The last load of {self.name} was interrupted. It is finished first."
                        )
                        self._apply(old, stage, is_resumed=True)
                        return None
            elif not all(reading.inputs.covers(path) for path in {*old.unfinished} - {MEMORY}):
                raise ConflictError(
                    f"The last load of {self.name!r} has not finished. Load "
                    f"{', '.join(old.unfinished)} again first. "
                    + advice("Or load all its files with {replace}.")
                )
        with closing(self._read(old, reading)) as stage:
            return self._apply(old, stage, is_resumed=False)

    def _read(self, old: Source | None, reading: Reading) -> Stage:
        shutil.rmtree(reading.scratch, ignore_errors=True)
        reading.scratch.mkdir(parents=True)
        path, inputs = reading.scratch / "stage.db", reading.inputs
        try:
            # Closed at once after a failure, so that the loader lets go of its files.
            with closing(self.loader.read(reading)) as records:
                manifest = write_stage(path, records, self.loader.identity)
            manifest |= {
                "fingerprint": self._fingerprint(reading),
                "details": reading.details,
                "read_as": reading.read_as,
                "options": inputs.options,
                "inputs": inputs.named,
                "origin": _origin(old.origin if old and not inputs.replacing else (), inputs.named),
                "replacing": inputs.replacing,
            }
            seal_stage(path, manifest)
            return Stage(path.replace(self.folder / "stage.db"))
        finally:
            shutil.rmtree(reading.scratch, ignore_errors=True)

    def _fingerprint(self, reading: Reading) -> str:
        """Equal for the same options on unchanged files."""
        files = [*self.loader.files, *map(Path, sorted(reading.inputs.members))]
        stats = [(f, f.stat().st_size, f.stat().st_mtime_ns) for f in files if f.is_file()]
        inputs = inputs_of(self.loader)
        # Data in memory may differ unseen.
        unseen = uuid.uuid4().hex if MEMORY in inputs else None
        call = (inputs, vars(self.loader), self.add, self.replace, stats, unseen)
        return xxhash.xxh3_128_hexdigest(ascii(call).encode())

    def _apply(self, old: Source | None, stage: Stage, *, is_resumed: bool) -> Outcome | None:
        identity, new = self.loader.identity, _described(self.name, self.loader.kind, old, stage)
        stored = StoredSource(self.database, old or new)
        with progress("Comparing"):
            comparison = compare(stage, stored, identity)
        outcome = Outcome(new, comparison, [*map(tuple, stage.manifest["read_as"])])
        if old and not is_resumed:
            if self._changes_nothing(old, new, stage, comparison):
                return replace(outcome, source=old)
            self._check_losses(old, new, stage, comparison)
        if not is_resumed:
            refusals.check_neighbours(
                self.database, old, new, stage.shapes, identity, self.has_consent
            )
        self._check_disk(stage)
        continuity = continuity_of_source(old, new, stage.manifest["replacing"], comparison)
        if continuity is Continuity.UNRELATED:
            new = outcome.source = replace(new, lineage=uuid.uuid4().hex)
        plan = plan_succession(stage, stored, new, identity, comparison, continuity)
        is_imported = not old and imported(self.database, new, stage, self.folder)
        with leased(self.writes) as lease:
            current = read_sources(self.database).get(self.name)
            if is_imported:
                finish_import(lease, new)
            elif lease.waited or _version(current) != _version(old):
                return None
            else:
                self._write(lease, old, stage, plan, outcome)
            outcome.source = replace(new, state="ready", unfinished=(), is_aligned=self.is_aligned)
            lease.save(outcome.source)
        return outcome

    def _changes_nothing(
        self, old: Source, new: Source, stage: Stage, comparison: Comparison
    ) -> bool:
        if old.state != "ready" or (old.origin, old.options) != (new.origin, new.options):
            return False
        # A source of format 1 gains today's bookkeeping with its next change.
        if not old.content and not self.replace and comparison.only_gains_bookkeeping:
            details = {n: v for n, v in new.details.items() if n[0] != "_" or n in old.details}
            return old.details == details
        work = stage.workload()
        return old.details == new.details and not (work.records or work.removals)

    def _check_losses(self, old: Source, new: Source, stage: Stage, comparison: Comparison) -> None:
        refusals.check_not_emptied(old, new, comparison)
        if not (self.add or stage.manifest["replacing"]):
            if not self.is_named and new.unfinished == (MEMORY,) and old.content != new.content:
                raise refusals.name_is_taken(old)
            refusals.check_removals(self.name, comparison)

    def _check_disk(self, stage: Stage) -> None:
        """Neo4j shuts its store down when the disk fills, so stop before that."""
        work = stage.workload()
        share = (work.records + work.removals) / max(work.records + work.unchanged, 1)
        needed = int(_DISK_PER_STAGED_BYTE * stage.path.stat().st_size * min(share, 1))
        free = shutil.disk_usage(self.folder).free
        if self.database.is_private and needed > free:
            raise ClewError(
                f"This load needs about {needed / 1e9:.1f} GB more in {self.folder.parents[1]}, "
                f"and {free / 1e9:.1f} GB are free. Make room, or choose another home."
            )

    def _write(
        self, lease: Lease, old: Source | None, stage: Stage, plan: Succession, outcome: Outcome
    ) -> None:
        identity, new = self.loader.identity, outcome.source
        shapes = new.shapes.to_lists()
        self.writes.create_tokens(
            labels={label for labels, _ in shapes for label in labels},
            types=new.counts["relationships"],
            properties={*new.to_properties(), *(name for _, names in shapes for name in names)},
        )
        # What is retired notes the source as it was before this load.
        before = replace(old, shapes=new.shapes) if old else new
        if plan:
            # Until this is done, a load that starts again must still see the old origin.
            if old:
                lease.save(
                    replace(
                        old,
                        state=new.state,
                        unfinished=new.unfinished,
                        replaced_by=plan.continuity.name,
                    )
                )
            outcome.pruned = carry_out(plan, lease, before)
            after = compare(stage, StoredSource(self.database, before), identity)
            outcome.comparison = after.since(outcome.comparison)
        lease.save(new)
        writer = Writer(lease, new, stage, identity)
        writer.write()
        pruned = prune(lease, before, stage.removed_ids, stage.workload().removals)
        outcome.pruned.nodes += pruned.nodes
        outcome.pruned.kept_keys += pruned.kept_keys
        outcome.pruned.kept_edges += pruned.kept_edges + writer.kept_edges
        outcome.contested = writer.contested


def _origin(earlier: Sequence[str], named: Iterable[str]) -> list[str]:
    """A file in one of the source's folders is no new origin."""
    return sorted({*earlier, *(p for p in named if p != MEMORY and not is_within(p, earlier))})


def _described(name: str, kind: str, old: Source | None, stage: Stage) -> Source:
    """The source as it stands while the stage is written."""
    manifest = stage.manifest
    is_first = old is None or old.state in ("loading", "dropping") or old.kind != kind
    state: State = "loading" if is_first else "updating"
    return Source(
        name,
        kind,
        tuple(manifest["origin"]),
        state,
        revision=stage.revision,
        details=manifest["details"],
        counts=manifest["counts"],
        shapes=(old.shapes if old else Shapes()).extended(stage.shapes),
        options=manifest["options"],
        unfinished=tuple(manifest["inputs"]),
        lineage=old.lineage if old else "",
        content=manifest["content"],
    )


def _version(source: Source | None) -> tuple[str, str] | None:
    return None if source is None else (source.revision, source.state)
