"""Taking back one verdict, of any kind."""

from clew.errors import InputError
from clew.index.verdicts import verdicts_in
from clew.index.workspace import Workspace
from clew.ingest import marks, text, wrong_hops
from clew.ingest.corrections import without
from clew.results.description import MarkReport
from clew.results.verdicts import Verdict


def take_back(workspace: Workspace, verdict: Verdict) -> MarkReport:
    catalog = workspace.catalog()
    if verdict not in verdicts_in(catalog):
        raise InputError("That verdict does not hold. It may have been taken back already.")
    if not verdict.keys:
        text.change_corrections(
            workspace, verdict.sources[0], lambda source: without(source, verdict)
        )
        return MarkReport(kept=0)
    if verdict.kind == "wrong":
        own = [mark for mark in catalog.hop_marks() if mark.keys == verdict.keys]
        return MarkReport(kept=wrong_hops.take_back(workspace, own))
    if verdict.kind == "ignored":
        return marks.stop_ignoring(workspace, verdict.keys)
    return marks.set_verdict(workspace, (verdict.keys[0], verdict.keys[1]), None)
