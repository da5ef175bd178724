"""What a loader is told before it reads: its inputs, and the source as it is stored."""

from collections.abc import Collection, Iterator
from copy import deepcopy
from pathlib import Path, PurePath

from clew.cypher.database import Database
from clew.cypher.store import Source
from clew.cypher.stored import StoredSource
from clew.ingest.refusals import check_origin
from clew.inputs import Inputs, is_within
from clew.ledger import Ledger
from clew.reading import Loader, Reading


def inputs_of(loader: Loader) -> list[str]:
    return sorted({*(str(path.resolve()) for path in loader.files), *loader.other_inputs})


def reading_for(
    database: Database,
    loader: Loader,
    name: str,
    old: Source | None,
    scratch: Path,
    *,
    add: bool,
    replace: bool,
    uploads: Path | None,
) -> Reading:
    """Raises `ConflictError` if the inputs do not belong to the source."""
    folders = [path.resolve() for path in loader.files if path.is_dir()]
    inputs = Inputs(inputs_of(loader), folders={f: list(loader.members(f)) for f in folders})
    if old is None:
        stored = StoredSource(database, Source(name, "", ()), has_records=False)
        return Reading(scratch, inputs, Ledger(inputs), stored)
    stored = StoredSource(database, old, has_records=old.kind == loader.kind)
    ledger = Ledger(inputs, old.origin, stored.ledger())
    if replace or old.state == "dropping":
        inputs.replacing = True
        return Reading(scratch, inputs, ledger, stored)
    inputs.adding, inputs.options = add, deepcopy(old.options)
    inputs.known = {*old.origin, *ledger.paths}
    inputs.copies = dict(_links(loader, inputs.known))
    if uploads and not add:
        inputs.copies |= dict(_newer_uploads(loader, inputs.known, uploads))
    inputs.named = sorted({inputs.copies.get(path, path) for path in inputs.named})
    check_origin(old, loader.kind, inputs)
    return Reading(scratch, inputs, ledger, stored, deepcopy(old.details))


def _links(loader: Loader, known: Collection[str]) -> Iterator[tuple[str, str]]:
    """A link in one of the source's folders is known by its own path."""
    for file in loader.files:
        own = str(file.parent.resolve() / file.name)
        if file.is_symlink() and file.is_file() and is_within(own, known):
            yield str(file.resolve()), own


def _newer_uploads(
    loader: Loader, known: Collection[str], uploads: Path
) -> Iterator[tuple[str, str]]:
    """Each uploaded file with the source's one file of that name."""
    for file in (path.resolve() for path in loader.files):
        if file.is_relative_to(uploads) and str(file) not in known:
            beside = (Path(folder, file.name) for folder in known)
            namesakes = {path for path in known if PurePath(path).name == file.name}
            namesakes |= {str(path) for path in beside if path.is_file()}
            if len(namesakes) == 1:
                yield str(file), namesakes.pop()
