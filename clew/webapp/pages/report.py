"""The report that a visitor puts together. Each `q` of its address is a page with its question."""

from typing import NamedTuple

from flask import Blueprint, Response, request, url_for
from flask.typing import ResponseReturnValue

from clew.errors import InputError
from clew.results.report import Report
from clew.webapp.addresses import arguments_in
from clew.webapp.downloads import report_file
from clew.webapp.forms import Form, report_on
from clew.webapp.pages import chains, discovery, trails
from clew.webapp.rendering import render_answer
from clew.webapp.security import REPORT_POLICY

blueprint = Blueprint("report", __name__, url_prefix="/report")

MOST_QUESTIONS = 50
_FORMS = {page.blueprint.name: page.form_for for page in (chains, trails, discovery)}


class Entry(NamedTuple):
    value: str
    url: str
    form: Form


@blueprint.get("")
def index() -> ResponseReturnValue:
    """`out` holds the questions that were taken out, so that they can be put back."""
    entries, removed = _entries("q"), _entries("out")
    if entries and (format := request.args.get("download")):
        report = _report(entries)
        if format == "view":
            return Response(report.to_html(), headers={"Content-Security-Policy": REPORT_POLICY})
        return report_file(report)
    return render_answer(
        "report.html",
        None,
        (lambda: _report(entries)) if entries else None,
        entries=entries,
        removed=removed,
    )


def _entries(name: str) -> list[Entry]:
    values = list(dict.fromkeys(request.args.getlist(name)))
    if len(values) > MOST_QUESTIONS:
        raise InputError(f"A report that is made here can have {MOST_QUESTIONS} questions.")
    parts = ((value, *value.partition("?")) for value in values)
    return [
        Entry(value, f"{url_for(f'{page}.index')}?{query}", _FORMS[page](arguments_in(query)))
        for value, page, _, query in parts
        if page in _FORMS
    ]


def _report(entries: list[Entry]) -> Report:
    title = request.args.get("title", "").strip() or None
    return report_on(*(entry.form for entry in entries), title=title)
