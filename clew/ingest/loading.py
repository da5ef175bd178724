"""A load from end to end: read, compare, check, write, prune."""

import shutil
import uuid
from collections.abc import Collection
from contextlib import closing
from copy import deepcopy
from dataclasses import dataclass, field, replace
from itertools import chain
from pathlib import Path

import msgspec
import xxhash

from clew.cypher.bulk import finish_import, try_import
from clew.cypher.comparison import Comparison, totals_after
from clew.cypher.database import Database
from clew.cypher.interpreter import quick_thread_switches, rare_collections
from clew.cypher.lease import Lease, leased
from clew.cypher.ownership import Shapes
from clew.cypher.prune import KeyChanges, Pruned, change_keys, plan_key_changes, prune
from clew.cypher.staging import StagedRecords, write_staged
from clew.cypher.store import Source, read_sources
from clew.cypher.stored import StoredSource
from clew.cypher.writer import Writer
from clew.cypher.writes import Writes
from clew.errors import ConflictError, ConsentError, advice
from clew.identity import Continuity
from clew.ingest import load_checks
from clew.inputs import MEMORY, Inputs, as_text, files_named, is_within
from clew.ledger import Ledger
from clew.progress import notice, stage
from clew.reading import Loader, Reading
from clew.records import Properties
from clew.results.sources import Clash, FileReport

_STAGED_FILE = "stage.db"
_LISTING, _CHECKING = "Listing the files", "Checking the changes"


@dataclass
class Outcome:
    source: Source
    comparison: Comparison
    files: tuple[FileReport, ...]
    pruned: Pruned = field(default_factory=Pruned)
    clashes: list[Clash] = field(default_factory=list)
    would_stop: str | None = None


@dataclass(frozen=True)
class Load:
    """In its methods, `old` is the stored source if there is one, and `new` is what it becomes."""

    writes: Writes
    loader: Loader
    name: str
    folder: Path
    """For this source's staged records. It outlives a load that was interrupted."""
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

    def dry_run(self) -> Outcome:
        """Read, compare and check. Only `folder` is written to, and no server is made."""
        old = read_sources(self.database).get(self.name) if self.database.exists() else None
        stored = self._stored(old)
        with stage(_LISTING):
            reading = self._prepare(old, stored)
        with rare_collections(), closing(self._read(old, reading)) as staged:
            outcome = self._compare(old, stored, staged)
            try:
                with stage(_CHECKING):
                    self._check(old, outcome)
            except (ConflictError, ConsentError) as error:
                outcome.would_stop = str(error)
        return outcome

    def _stored(self, old: Source | None) -> StoredSource:
        has_records = old is not None and old.kind == self.loader.kind
        return StoredSource(self.database, old or Source(self.name, "", ()), has_records)

    def _attempt(self) -> Outcome | None:
        """None if the source has changed in the meantime, so that the load must start again."""
        old = read_sources(self.database).get(self.name)
        stored = self._stored(old)
        with stage(_LISTING):
            reading = self._prepare(old, stored)
        if old and old.state in ("loading", "updating"):
            if staged := self._resumed(old, stored):
                with closing(staged):
                    if staged.manifest["fingerprint"] == self._fingerprint(reading):
                        return self._apply(old, stored, staged, is_resumed=True)
                    # What this load keeps of the source has to be complete.
                    if not reading.ledger.is_full_load:
                        notice(
                            f"The last load of {self.name} was interrupted. It is finished first."
                        )
                        self._apply(old, stored, staged, is_resumed=True)
                        return None
            elif not all(reading.inputs.covers(path) for path in {*old.unfinished} - {MEMORY}):
                raise ConflictError(
                    f"The last load of {self.name!r} has not finished. Load "
                    f"{', '.join(old.unfinished)} again first. "
                    + advice("Or load all its files with {replace}.")
                )
        with closing(self._read(old, reading)) as staged:
            return self._apply(old, stored, staged, is_resumed=False)

    def _resumed(self, old: Source, stored: StoredSource) -> StagedRecords | None:
        """What an interrupted load had staged, if that can still be written."""
        staged = StagedRecords.resume(self.folder / _STAGED_FILE, old.revision)
        if staged and staged.is_partial:
            # A user may have deleted a node that its edges lead to.
            targets = staged.target_ids().difference(staged.own_ids())
            if len(list(stored.hashes_of(targets))) < len(targets):
                staged.close()
                return None
        return staged

    def _prepare(self, old: Source | None, stored: StoredSource) -> Reading:
        """What the loader is told: its inputs, and the source as it is stored."""
        folders = [path.resolve() for path in self.loader.files if path.is_dir()]
        members = {folder: list(self.loader.members(folder)) for folder in folders}
        inputs = Inputs(inputs_of(self.loader), folders=members)
        ledger = Ledger(inputs, old.origin, stored.ledger()) if old else Ledger(inputs)
        reading = Reading(self.folder / "scratch", inputs, ledger, stored)
        if old and (self.replace or old.state == "dropping"):
            inputs.replacing = True
        elif old:
            inputs.adding = self.add
            inputs.options, reading.details = deepcopy(old.options), deepcopy(old.details)
            inputs.known = {*old.origin, *ledger.paths}
            inputs.copies = self._copies(inputs.known)
            inputs.named = sorted({inputs.copies.get(path, path) for path in inputs.named})
            load_checks.check_inputs(old, self.loader.kind, inputs)
        if len(uploads := list(filter(self._is_upload, self.loader.files))) > 1:
            inputs.uploads = set(map(inputs.path_of, uploads))
        return reading

    def _is_upload(self, file: Path) -> bool:
        return self.uploads is not None and file.resolve().is_relative_to(self.uploads)

    def _copies(self, known: Collection[str]) -> dict[str, str]:
        """For each file that stands for one of the source's inputs, that input."""
        copies = {}
        for file in self.loader.files:
            path, link = as_text(file.resolve()), as_text(file.parent.resolve() / file.name)
            # A link in one of the source's folders is known by its own path.
            if file.is_symlink() and file.is_file() and is_within(link, known):
                copies[path] = link
            # An upload is a newer version of the source's one file of that name.
            if self._is_upload(file) and not self.add and path not in known:
                earlier = files_named(Path(path).name, known)
                if len(earlier) == 1:
                    copies[path] = str(earlier[0])
        return copies

    def _read(self, old: Source | None, reading: Reading) -> StagedRecords:
        def describe() -> Properties:
            load_checks.note_unreadable(reading)
            inputs = reading.inputs
            earlier = old.origin if old and not inputs.replacing else ()
            # A file in one of the source's folders is no new origin.
            added = [p for p in inputs.named if p != MEMORY and not is_within(p, earlier)]
            return {
                "fingerprint": self._fingerprint(reading),
                "details": reading.details,
                "files": msgspec.to_builtins([log.report() for log in reading.logs]),
                "options": inputs.options,
                "inputs": inputs.named,
                "origin": sorted({*earlier, *added}),
                "replacing": inputs.replacing,
                "removed": reading.removed,
            }

        shutil.rmtree(reading.scratch, ignore_errors=True)
        reading.scratch.mkdir(parents=True)
        path = reading.scratch / _STAGED_FILE
        try:
            # Closed at once after a failure, so that the loader closes its files.
            with stage("Reading the input"), closing(self.loader.read(reading)) as records:
                write_staged(path, records, self.loader.identity, describe)
            return StagedRecords(path.replace(self.folder / _STAGED_FILE))
        finally:
            shutil.rmtree(reading.scratch, ignore_errors=True)

    def _fingerprint(self, reading: Reading) -> str:
        """Equal for the same options on unchanged files."""
        files = [*self.loader.files, *sorted(chain(*reading.inputs.folders.values()), key=str)]
        stats = [(f, f.stat().st_size, f.stat().st_mtime_ns) for f in files if f.is_file()]
        inputs = inputs_of(self.loader)
        # Data in memory may differ unseen.
        unseen = uuid.uuid4().hex if MEMORY in inputs else None
        call = (inputs, vars(self.loader), self.add, self.replace, stats, unseen)
        return xxhash.xxh3_128_hexdigest(ascii(call).encode())

    def _apply(
        self, old: Source | None, stored: StoredSource, staged: StagedRecords, *, is_resumed: bool
    ) -> Outcome | None:
        """Compare, check and write. A resumed load passed its checks before it was interrupted."""
        outcome = self._compare(old, stored, staged)
        new, comparison = outcome.source, outcome.comparison
        if not is_resumed and old and self._changes_nothing(old, new, comparison):
            return replace(outcome, source=old)
        with stage(_CHECKING):
            if not is_resumed:
                self._check(old, outcome)
            load_checks.check_disk(self.database, self.folder, staged)
            continuity = _continuity(old, new, comparison)
            if continuity is Continuity.UNRELATED:
                outcome.source = replace(new, lineage=uuid.uuid4().hex)
            key_changes = plan_key_changes(comparison, outcome.source, continuity)
        with stage("Writing"):
            return self._store(old, key_changes, outcome)

    def _store(
        self, old: Source | None, key_changes: KeyChanges, outcome: Outcome
    ) -> Outcome | None:
        """Import or write. None if another load has come first."""
        new, staged = outcome.source, outcome.comparison.staged
        imported = None if old else try_import(self.database, new, staged)
        if imported is not None:
            self.writes.start = None  # The store is a new one.
        with leased(self.writes) as lease:
            current = read_sources(self.database).get(self.name)
            if imported is not None:
                self._create_tokens(new)
                finish_import(lease, new, imported)
            elif lease.waited or _version(current) != _version(old):
                return None
            else:
                self._write(lease, old, key_changes, outcome)
            outcome.source = replace(new, state="ready", unfinished=(), is_aligned=self.is_aligned)
            lease.save(outcome.source)
        return outcome

    def _compare(self, old: Source | None, stored: StoredSource, staged: StagedRecords) -> Outcome:
        new = self._new_source(old, staged)
        stored.source = old or new  # A first load had no shapes to read nodes by.
        with stage("Comparing"):
            if staged.is_partial:
                new = replace(new, **totals_after(staged, stored, self.loader.identity).as_fields())
            comparison = Comparison(staged, stored, self.loader.identity, new)
        files = msgspec.convert(staged.manifest["files"], tuple[FileReport, ...])
        return Outcome(new, comparison, files)

    def _check(self, old: Source | None, outcome: Outcome) -> None:
        new, comparison = outcome.source, outcome.comparison
        if old:
            load_checks.check_losses(old, new, comparison, add=self.add, is_named=self.is_named)
            load_checks.check_unreadable(old, outcome.files, comparison)
        load_checks.check_user_data(
            self.database, old, new, comparison, has_consent=self.has_consent
        )

    def _new_source(self, old: Source | None, staged: StagedRecords) -> Source:
        """The source as it is while the staged records are written."""
        manifest, kind = staged.manifest, self.loader.kind
        return Source(
            self.name,
            kind,
            tuple(manifest["origin"]),
            "updating" if old and old.can_answer and old.kind == kind else "loading",
            revision=manifest["revision"],
            details=manifest["details"],
            counts=manifest["counts"],
            # A stored shape keeps its index.
            shapes=Shapes([*old.shapes, *staged.shapes]) if old else staged.shapes,
            options=manifest["options"],
            unfinished=tuple(manifest["inputs"]),
            lineage=old.lineage if old else "",
            content=manifest["content"],
        )

    def _changes_nothing(self, old: Source, new: Source, comparison: Comparison) -> bool:
        if old.state != "ready" or (old.origin, old.options) != (new.origin, new.options):
            return False
        # A source of format 1 gains today's bookkeeping with its next change.
        if not old.content and not self.replace and comparison.only_gains_bookkeeping:
            details = {n: v for n, v in new.details.items() if n[0] != "_" or n in old.details}
            return old.details == details
        work = comparison.staged.workload
        return old.details == new.details and not (work.records or work.removals)

    def _create_tokens(self, source: Source) -> None:
        names = {name for shape in source.shapes for name in shape.names}
        self.writes.create_tokens(
            labels=source.shapes.labels(),
            types=source.counts["relationships"],
            properties={*source.to_properties(), *names},
        )

    def _write(self, lease: Lease, old: Source | None, keys: KeyChanges, outcome: Outcome) -> None:
        identity, new, staged = self.loader.identity, outcome.source, outcome.comparison.staged
        self._create_tokens(new)
        # What is retired notes the source as it was before this load.
        before = replace(old, shapes=new.shapes) if old else new
        if keys:
            # Until this is done, a load that starts again must still see the old origin.
            if old:
                started = replace(old, state=new.state, unfinished=new.unfinished)
                lease.save(replace(started, replaced_by=keys.continuity.name))
            outcome.pruned = change_keys(lease, before, keys)
            after = Comparison(staged, StoredSource(self.database, before), identity, new)
            after.count_removed_since(outcome.comparison)
            outcome.comparison = after
        lease.save(new)
        writer = Writer(lease, new, staged, identity)
        with quick_thread_switches():
            writer.write()
        prune(lease, before, staged.removed_ids(), outcome.pruned)
        outcome.pruned.kept_edges += writer.kept_edges
        outcome.clashes = writer.clashes


def inputs_of(loader: Loader) -> list[str]:
    return sorted({*(as_text(path.resolve()) for path in loader.files), *loader.other_inputs})


def _continuity(old: Source | None, new: Source, comparison: Comparison) -> Continuity:
    """How the inputs of a load, which `new` lists as unfinished, relate to the stored source."""
    if old is None or old.kind != new.kind:
        return Continuity.UNRELATED
    if not comparison.staged.manifest["replacing"] or old.revision == new.revision:
        return Continuity.UPDATED
    # An interrupted replacement has removed nodes, so a comparison would now decide differently.
    if old.replaced_by and old.unfinished == new.unfinished:
        return Continuity[old.replaced_by]
    if all(is_within(path, old.origin) for path in new.unfinished):
        return Continuity.UPDATED if comparison.is_mostly_the_same else Continuity.RETURNED
    return Continuity.MOVED if comparison.is_mostly_the_same else Continuity.UNRELATED


def _version(source: Source | None) -> tuple[str, str] | None:
    return None if source is None else (source.revision, source.state)
