"""Loading documents, and extracting their terms again after a correction or a refresh."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from clew.analytics.extraction.entities.corrections import Corrections
from clew.cypher.alignments import read_verdicts
from clew.cypher.store import Source
from clew.cypher.writes import Writes
from clew.errors import InputError, advice
from clew.folders import StrPath
from clew.index.extractions import ExtractionFile
from clew.index.updating import update_index
from clew.index.workspace import Workspace
from clew.ingest.corrections import check_corrections, corrections_of
from clew.ingest.documents.cache import ExtractionCache
from clew.ingest.documents.loader import TextLoader
from clew.ingest.documents.model import checked_model
from clew.ingest.sources import as_paths, default_name, load, locked_home, named_or_all
from clew.ingest.vocabularies import Vocabularies
from clew.loaders.text.memory import paths_and_tables
from clew.records import key_of
from clew.results.documents import CorrectionReport
from clew.results.sources import LoadReport


def load_text(
    workspace: Workspace,
    paths: Sequence[Any],
    name: str | None,
    terms: StrPath | None,
    text_column: str | None,
    language: str | None,
    model: StrPath | None,
    **options: Any,
) -> LoadReport:
    named, tables = paths_and_tables(paths)
    if not (named or tables):
        raise InputError("Name at least one folder or file, or give texts or a data frame.")
    files = as_paths(named)
    terms = None if terms is None else Path(terms).expanduser()
    how: dict[str, Any] = {
        "tables": tables,
        "terms": terms,
        "text_column": text_column,
        "language": language,
        "model": model and checked_model(model),
    }
    # The corrections must not change between here and the load.
    with nullcontext() if options["dry_run"] else locked_home(workspace):
        chosen = name
        if not name and all(path.exists() for path in files):
            unnamed = _loader(workspace, files, None, None, **how)
            chosen = default_name(workspace, unnamed, options["add"])
        old, cached = _with_documents(workspace).get(chosen), None if options["dry_run"] else chosen
        loader = _loader(workspace, files, old, cached, **how)
        return _load(workspace, loader, name=name or None, **options)


def extract_again(workspace: Workspace, sources: Sequence[str]) -> None:
    for name in named_or_all(workspace, sources):
        with locked_home(workspace):
            if (source := _with_documents(workspace).get(name)) and source.can_answer:
                ExtractionFile(workspace.home, name).discard()
                _extract(workspace, source)


def change_corrections(
    workspace: Workspace, source: str | None, change: Callable[[Source], Corrections]
) -> CorrectionReport:
    with locked_home(workspace):
        choices = _with_documents(workspace)
        name = next(iter(choices)) if source is None and len(choices) == 1 else source
        if name not in choices:
            remedy = (
                f"{advice('Name one with {source}.')} There are: {', '.join(map(str, choices))}."
            )
            raise InputError(
                "Corrections belong to one source of documents. "
                + (remedy if choices else "None is loaded.")
            )
        chosen = choices[name]
        new = change(chosen)
        if new != corrections_of(chosen):
            check_corrections(workspace, chosen, new)
            _extract(workspace, chosen, corrections=new)
    return CorrectionReport(chosen.name, new.same, new.different, new.ignore)


def _with_documents(workspace: Workspace) -> dict[str | None, Source]:
    return {source.name: source for source in workspace.catalog().having("documents")}


def _extract(workspace: Workspace, source: Source, **options: Any) -> None:
    loader = _loader(workspace, [], source, source.name, **options)
    keys = (key for pair in read_verdicts(workspace.database).aligned for key in pair)
    was_aligned = source.is_aligned or any(key.startswith(source.prefix) for key in keys)
    _load(workspace, loader, name=source.name, add=True, replace=False, yes=True, align=was_aligned)


def _load(workspace: Workspace, loader: TextLoader, **options: Any) -> LoadReport:
    def when_written(source: Source, writes: Writes) -> None:
        loader.cache.seal(source, writes)
        changed = loader.cache.changed
        if changed is not None and writes.start and writes.end not in (None, writes.start):
            keys = [key_of(source.name, id_) for id_ in changed]
            update_index(workspace.catalog().loaded, source, writes.start, str(writes.end), keys)

    try:
        return load(workspace, loader, when_written=when_written, **options)
    finally:
        loader.cache.discard_if_unsealed()


def _loader(
    workspace: Workspace,
    files: Sequence[Path],
    old: Source | None,
    cached_as: str | None,
    **options: Any,
) -> TextLoader:
    file = ExtractionFile(workspace.home, cached_as) if cached_as else None
    options["cache"] = ExtractionCache(file)
    names = [s.name for s in workspace.catalog().having("vocabulary") if s.state == "ready"]
    options.setdefault("corrections", corrections_of(old))
    vocabularies = Vocabularies(names, lambda name: workspace.catalog().last_known(name))
    return TextLoader(files, vocabularies, **options)
