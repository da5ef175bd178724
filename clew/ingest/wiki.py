"""Loading a wiki, from dump files or by its name."""

import re
from collections.abc import Sequence
from concurrent.futures import Executor
from pathlib import Path
from typing import Any

from clew.errors import InputError
from clew.folders import Paths
from clew.index.workspace import Workspace
from clew.ingest.sources import as_paths, load
from clew.loaders.wiki.loader import WikiLoader
from clew.loaders.wiki.selection import Selection
from clew.parallel import Workers
from clew.results.sources import LoadReport

_DEFAULT_DEPTH = 2
_DATABASE_NAME = re.compile(
    r"[a-z][a-z0-9_]{0,40}wik(i|tionary|ibooks|imedia|inews|iquote|isource|iversity|ivoyage)"
)


def load_wiki(
    workspace: Workspace,
    dumps: Sequence[Paths],
    name: str | None,
    limit: int | None,
    categories: tuple[str, ...],
    depth: int | None,
    namespaces: tuple[str, ...],
    executor: Executor | None,
    scheduler: str | None,
    **options: Any,
) -> LoadReport:
    if not (files := as_paths(dumps)):
        raise InputError("Name at least one dump file, or a wiki such as simplewiki.")
    if depth is not None and not categories:
        raise InputError("A depth counts levels of subcategories. Name a category too.")
    workers = Workers(executor, scheduler)
    part = Selection(limit, categories, _DEFAULT_DEPTH if depth is None else depth)
    if not (wiki := next(filter(names_a_wiki, dumps), None)):
        loader = WikiLoader(files, workers, part, namespaces=namespaces)
        return load(workspace, loader, name=name, **options)
    if len(files) > 1:
        raise InputError(f"There is no file {wiki}. To download that wiki, name it alone.")
    # It imports requests, which a load from files does not need.
    from clew.loaders.wiki.downloads import find_release

    release = find_release(str(wiki), part.stops_early)
    name = _source_from(workspace, release.wiki) if name is None else name
    return load(workspace, WikiLoader((), workers, part, release, namespaces), name=name, **options)


def _source_from(workspace: Workspace, wiki: str) -> str:
    """The source that this wiki was downloaded into before, else one of its own name."""
    earlier = [s.name for s in workspace.catalog().sources.values() if s.origin == (wiki,)]
    return earlier[0] if earlier and wiki not in earlier else wiki


def names_a_wiki(dump: Paths) -> bool:
    """A `Path` always means a file."""
    return (
        isinstance(dump, str) and bool(_DATABASE_NAME.fullmatch(dump)) and not Path(dump).is_file()
    )
