"""Which kind of source a load is, where the user has not said."""

from collections.abc import Collection, Sequence

from clew.errors import AmbiguousKindError, InputError, advice
from clew.folders import Paths
from clew.index.workspace import Workspace
from clew.ingest.sources import as_paths, check_present
from clew.ingest.wiki import names_a_wiki
from clew.inputs import as_text, is_within
from clew.loaders.kinds import possible_kinds
from clew.progress import stage
from clew.results.sources import KINDS


def kind_of(
    workspace: Workspace, paths: Sequence[Paths], name: str | None, allowed: Collection[str]
) -> str:
    """`allowed` are the kinds that have all the options that were given."""
    if not (files := as_paths(paths)):
        raise InputError("Name at least one file or folder.")
    if any(map(names_a_wiki, paths)):
        return "wiki"
    check_present(files)
    if len(allowed) == 1:
        return next(iter(allowed))
    resolved = {as_text(file.resolve()) for file in files}
    sources = [s for s in workspace.catalog().sources.values() if s.kind in allowed]
    earlier = {s.kind for s in sources if name in (None, s.name) and resolved == {*s.origin}}
    if len(earlier) == 1:
        return earlier.pop()
    with stage("Telling the kind of the files"):
        # The reader of documents explains best why a file cannot be read.
        possible = possible_kinds(files) or {"text": files[0]}
    fitting = {kind: file for kind, file in possible.items() if kind in allowed} or possible
    for source in sources:
        is_meant = name == source.name or all(is_within(path, source.origin) for path in resolved)
        if source.kind in fitting and is_meant:
            return source.kind
    if len(fitting) == 1:
        return next(iter(fitting))
    first, *others = set(fitting.values())
    if not others:
        cause = f"{first.name} may hold {' or '.join(KINDS[kind] for kind in fitting)}."
    else:
        each = (f"{KINDS[kind]} in {file.name}" for kind, file in fitting.items())
        cause = f"These files are of different kinds: {', '.join(each)}. A source is of one kind."
    remedy = " or ".join(advice(f"{{kind:{kind}}}", otherwise=kind) for kind in fitting)
    raise AmbiguousKindError(cause, f"Choose {remedy}.", list(fitting))
