"""Loading, dropping and refreshing a source of any kind, and what follows for the others."""

import os
import re
import shutil
import sqlite3
import tempfile
import uuid
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace as replaced
from functools import partial
from pathlib import Path

import msgspec

from clew.cypher import prune
from clew.cypher.attached import stand_ins
from clew.cypher.comparison import Tally
from clew.cypher.lease import leased
from clew.cypher.store import Source, read_sources, require_consent
from clew.cypher.writes import Writes
from clew.errors import ClewError, ConflictError, InputError, advice
from clew.folders import Paths, uploads_folder
from clew.index.cache import folder_name
from clew.index.extractions import ExtractionFile
from clew.index.kinds import features_of
from clew.index.workspace import Workspace
from clew.ingest.linking import delete_unused, linking, restore_verdicts, stored_stand_ins
from clew.ingest.loading import Load, Outcome, inputs_of
from clew.inputs import MEMORY
from clew.locks import held
from clew.progress import notice, stage
from clew.reading import Loader
from clew.results.sources import (
    Alignment,
    Changes,
    DropReport,
    Kept,
    LoadReport,
    SourceList,
)
from clew.source_names import check_name, usable_name

_SUFFIXES = re.compile(r"(\.[A-Za-z][A-Za-z0-9]{0,6})?(\.(bz2|gz|xz))?$", re.IGNORECASE)
_DUMP_PARTS = re.compile(r"-(\d{8}|latest)-.*|-(pages-|multistream).*")
_PREPARED_FROM = 1_000_000
"""With this many facts, a first chain question would take too long to build what it needs."""


def load(
    workspace: Workspace,
    loader: Loader,
    *,
    name: str | None,
    add: bool,
    replace: bool,
    yes: bool,
    align: bool,
    dry_run: bool = False,
    when_written: Callable[[Source, Writes], None] | None = None,
) -> LoadReport:
    if add and replace:
        raise InputError(
            "A load cannot both add and replace. " + advice("Choose one of {add} and {replace}.")
        )
    check_present(loader.files)
    check_name(name)
    if not (yes or dry_run):
        require_consent(workspace.database)
    is_named, name = name is not None, name or default_name(workspace, loader, add)
    load_into = partial(
        Load,
        loader=loader,
        name=name,
        add=add,
        replace=replace,
        is_named=is_named,
        has_consent=yes,
        is_aligned=align,
        uploads=uploads_folder(workspace.home).resolve(),
    )
    if dry_run:
        return _dry_run(workspace, name, load_into)
    with locked_home(workspace), workspace.writes(name) as writes:
        old = _loaded_as(workspace, name)
        outcome = load_into(writes, folder=_staging_folder(workspace, name)).run()
    if when_written:
        with stage("Updating the index"):
            when_written(outcome.source, writes)
    if "documents" not in features_of(loader.kind):
        ExtractionFile(workspace.home, name).discard()  # It may have replaced documents.
    if old and replace:
        _note_forgotten_options(old, outcome.source)
    alignment = Alignment()
    if align:
        alignment = align_sources(workspace, [name], after_load=True)
    elif outcome.pruned.nodes:
        _recheck_links(workspace)
    # An update must show in the next answer at once; most new sources can wait for a question.
    if outcome.comparison.nodes.stored or "prose" in features_of(loader.kind):
        _index(workspace, name)
    return _report(outcome, alignment)


def _dry_run(workspace: Workspace, name: str, load_into: Callable[..., Load]) -> LoadReport:
    _loaded_as(workspace, name)
    # The system's temporary folder may be in memory, and too small for a dump.
    parent = workspace.home if os.access(workspace.home, os.W_OK) else None
    with tempfile.TemporaryDirectory(prefix="dry-run-", dir=parent) as folder:
        outcome = load_into(Writes(workspace.database), folder=Path(folder)).dry_run()
    outcome.source = replaced(outcome.source, state="ready")
    report = _report(outcome, Alignment())
    return msgspec.structs.replace(report, dry_run=True, would_stop=outcome.would_stop)


def _loaded_as(workspace: Workspace, name: str) -> Source | None:
    old = workspace.catalog().sources.get(name)
    # Another home may have attached a graph under this name.
    if (old and old.attachment) or (not old and stored_stand_ins(workspace, name)):
        raise ConflictError(
            f"The name {name!r} belongs to an attached graph. "
            + advice("Choose another with {name}.")
        )
    return old


def drop(workspace: Workspace, name: str) -> DropReport:
    workspace.catalog().named(name)
    with locked_home(workspace):
        source = workspace.catalog().named(name)
        pruned = _detach(workspace, source) if source.attachment else _remove(workspace, source)
    if pruned.nodes:
        _recheck_links(workspace)
    removed = 0 if source.attachment else pruned.nodes - len(pruned.kept_keys)
    return DropReport(name, removed, _kept(pruned), was_attached=bool(source.attachment))


def _remove(workspace: Workspace, source: Source) -> prune.Pruned:
    with workspace.writes(source.name) as writes, leased(writes) as lease:
        catalog = workspace.catalog()
        pruned = prune.drop(lease, catalog.named(source.name))
        delete_unused(lease, catalog)
        catalog.discard(source)
        ExtractionFile(workspace.home, source.name).discard()
        shutil.rmtree(_staging_folder(workspace, source.name), ignore_errors=True)
    return pruned


def _detach(workspace: Workspace, source: Source) -> prune.Pruned:
    """It needs no connection to the graph, and writes only if there are stand-ins to remove."""
    pruned = prune.Pruned()
    if stored := stored_stand_ins(workspace, source.name):
        with linking(workspace) as lease:
            pruned = stand_ins.remove(lease, source, stored)
    workspace.catalog().discard(source)
    with workspace.attachments.editing(workspace.scope()) as saved:
        saved.pop(source.name, None)
    return pruned


def refresh(workspace: Workspace, sources: Sequence[str]) -> SourceList:
    names, catalog = named_or_all(workspace, sources), workspace.catalog()
    if attached := [name for name in names if catalog.sources[name].attachment]:
        with workspace.attachments.editing(workspace.scope()) as saved:
            for name in saved.keys() & attached:
                saved[name] = msgspec.structs.replace(saved[name], revision=uuid.uuid4().hex)
    if loaded := [name for name in names if name not in attached]:
        with locked_home(workspace), workspace.writes() as writes, leased(writes) as lease:
            for source in read_sources(workspace.database).values():
                if source.name in loaded and source.state == "ready":
                    lease.save(replaced(source, revision=uuid.uuid4().hex))
    for name in names:
        workspace.catalog().discard(catalog.sources[name])
        _index(workspace, name)
    refreshed = (s for s in workspace.catalog().sources.values() if s.name in names)
    return SourceList(tuple(source.summary() for source in refreshed))


def align_sources(
    workspace: Workspace, sources: Sequence[str], after_load: bool, yes: bool = False
) -> Alignment:
    """Without `sources`, it only decides again which of the stored links hold."""
    catalog = workspace.catalog()
    ready = [source for source in catalog.sources.values() if source.state == "ready"]
    if after_load:
        ready = catalog.reachable(ready)
    # A load changes no other source, so their last indexes will do.
    opened = catalog.as_loaded if after_load else catalog.up_to_date
    attached = (opened(s.name) for s in ready if s.attachment and s.name in sources)
    restore_verdicts(workspace, attached)
    if len(ready) < 2:
        return Alignment()
    with stage("Aligning the sources"):
        # It imports scipy, which a load into a store with no other source does not need.
        from clew.ingest.alignment import align

        return align(workspace, [opened(source.name) for source in ready if sources], sources, yes)


def _recheck_links(workspace: Workspace) -> None:
    """A concept that has left may have kept a link between two others from holding."""
    align_sources(workspace, [], after_load=False)


def named_or_all(workspace: Workspace, sources: Sequence[str]) -> list[str]:
    catalog = workspace.catalog()
    return [catalog.named(name).name for name in sources or catalog.sources]


def as_paths(paths: Iterable[Paths]) -> list[Path]:
    """Paths given one by one or as lists."""
    groups = ([p] if isinstance(p, str) or not isinstance(p, Iterable) else p for p in paths)
    return [Path(path).expanduser() for group in groups for path in group]


def check_present(paths: Iterable[Path]) -> None:
    for path in paths:
        if not path.exists():
            raise InputError(f"{path}: there is no such file or folder.")


def default_name(workspace: Workspace, loader: Loader, add: bool) -> str:
    """The source that these files were loaded into before, else a name from the first one."""
    if not loader.files:
        return loader.kind
    path = loader.files[0].absolute()
    stem = path.resolve().name if path.is_dir() else _SUFFIXES.sub("", path.name, count=1)
    name = usable_name(_DUMP_PARTS.sub("", stem))
    files, sources = {*inputs_of(loader)} - {MEMORY}, workspace.catalog().sources
    earlier = [
        source.name
        for source in sources.values()
        if source.kind == loader.kind
        and (files <= {*source.origin} if add else files == {*source.origin})
    ]
    name = earlier[0] if earlier and name not in earlier else name or loader.kind
    if add and name not in sources and sources:
        raise InputError(
            f"There is no source named {name!r} to add to."
            f"{advice(' Name one with {name}.')} There are: {', '.join(sources)}."
        )
    return name


@contextmanager
def locked_home(workspace: Workspace) -> Iterator[None]:
    """Hold the home's staged tables, which the lease in Neo4j does not cover."""
    home = workspace.home
    try:
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
        with held(home / "load.lock", "Another load or drop is running in this home."):
            yield
    except (OSError, sqlite3.OperationalError) as error:
        raise ClewError(f"Cannot write to {home}: {error}") from error


def _index(workspace: Workspace, name: str) -> None:
    catalog = workspace.catalog()
    if name not in catalog.sources:
        return
    with stage("Preparing for questions"):
        index = catalog.up_to_date(name)
        if "articles" in index.features and len(index.structure.facts) >= _PREPARED_FROM:
            # It imports numba, which other loads do not need.
            from clew.index.walks import prepare

            prepare(catalog.snapshot([name]))


def _staging_folder(workspace: Workspace, name: str) -> Path:
    return workspace.home / "staging" / folder_name(name)


def _report(outcome: Outcome, alignment: Alignment) -> LoadReport:
    def changes(tally: Tally) -> Changes:
        return Changes(tally.added, tally.changed, tally.removed)

    counts = outcome.comparison
    return LoadReport(
        outcome.source.summary(),
        added=counts.nodes.added,
        changed=counts.nodes.changed,
        removed=counts.nodes.removed,
        kept=_kept(outcome.pruned),
        alignment=alignment,
        relationships=changes(counts.relationships),
        values=changes(counts.values) + changes(counts.edge_values),
        clashes=tuple(outcome.clashes),
        files=outcome.files,
    )


def _note_forgotten_options(old: Source, new: Source) -> None:
    def names(source: Source, paths: Iterable[str]) -> set[str]:
        return {name for path in paths for name in source.options.get(path, ())}

    if forgotten := sorted(names(old, new.origin) - names(new, new.origin)):
        notice(
            f"To replace is to read afresh, without the earlier choice of {', '.join(forgotten)}."
        )


def _kept(pruned: prune.Pruned) -> Kept:
    return Kept(tuple(pruned.kept_keys), pruned.kept_edges)
