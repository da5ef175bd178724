"""`clew correct`: corrections to the terms of documents, and wrong hops in any kind of source."""

from collections.abc import Sequence

from msgspec.structs import replace

from clew.analytics.names import fold
from clew.cypher.store import Source
from clew.cypher.wrong_hops import HopMark
from clew.errors import InputError, advice
from clew.index.workspace import Workspace
from clew.ingest import text, wrong_hops
from clew.ingest.corrections import corrected, corrected_names, corrections_of
from clew.progress import notice
from clew.results.documents import CorrectionReport
from clew.results.text import counted


def correct(
    workspace: Workspace,
    source: str | None,
    wrong: Sequence[str],
    forget: Sequence[str],
    yes: bool,
    **changes: Sequence[str],
) -> CorrectionReport:
    if len(wrong) not in (0, 2):
        raise InputError(f"A hop has two ends, so give two names, not {len(wrong)}.")
    documents = [s for s in workspace.catalog().having("documents") if source in (None, s.name)]
    marks, changes["forget"] = _forgotten(workspace, forget, source, documents)
    if any(changes.values()):
        report = text.change_corrections(workspace, source, lambda own: corrected(own, **changes))
    else:
        report = _term_corrections(source, documents)
        if (marks or wrong) and not any(map(corrected_names, documents)):
            # A hop may be in any source, so the documents have no part in this answer.
            report = replace(report, source=source)
    if kept := wrong_hops.take_back(workspace, marks):
        notice(f"Kept {counted(kept, 'mark')} with your properties, out of answers.")
    if wrong:
        wrong_hops.mark(workspace, wrong[0], wrong[1], source, yes)
    return replace(report, wrong=wrong_hops.listed(workspace, source))


def _forgotten(
    workspace: Workspace, names: Sequence[str], source: str | None, documents: Sequence[Source]
) -> tuple[list[HopMark], list[str]]:
    """The marks to take back, and the names whose corrections go.

    The two ends of a wrong hop mean that hop alone, so that to take it back loses nothing else.
    """
    if len(names) == 2 and (marks := wrong_hops.between(workspace, names[0], names[1], source)):
        return marks, []
    known = {name for each in documents for name in corrected_names(each)}
    marks = []
    for name in names:
        marks += (own := wrong_hops.naming(workspace, name, source))
        if not own and fold(name) not in known:
            raise InputError(f"No correction names {name!r}.")
    return marks, [name for name in names if fold(name) in known]


def _term_corrections(source: str | None, documents: Sequence[Source]) -> CorrectionReport:
    if len(documents) == 1:
        found = corrections_of(documents[0])
        return CorrectionReport(documents[0].name, found.same, found.different, found.ignore)
    if others := [each.name for each in documents if corrected_names(each)]:
        remedy = advice("Name one with {source}.", otherwise="A term's page leads to them.")
        notice(f"The corrections to terms are listed by source: {', '.join(others)}. {remedy}")
    return CorrectionReport(source, [], [], [])
