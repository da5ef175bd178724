"""A page's answer as a file. The page's own view makes it, so it holds what the page shows."""

from flask import Response

from clew.errors import check_choice
from clew.results.base import ListResult
from clew.results.report import Report
from clew.webapp.forms import Form, report_on
from clew.webapp.paths import shown


def attachment(text: str, name: str, mimetype: str) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(text, mimetype=mimetype, headers=headers)


def csv_file(result: ListResult, stem: str) -> Response:
    """Without the byte order mark, a spreadsheet would garble accents."""
    return attachment(f"\ufeff{shown(result).to_csv()}", f"{stem}.csv", "text/csv")


def report_file(report: Report) -> Response:
    return attachment(report.to_html(), "report.html", "text/html")


def download(form: Form, answer: ListResult, format: str) -> Response:
    check_choice("download", format[:80], ("csv", "json", *["report"] * form.is_reportable))
    stem = form.command.path.replace("/", "-")
    if format == "report":
        return report_file(report_on(form))
    if format == "csv":
        return csv_file(answer, stem)
    return attachment(shown(answer).to_json(), f"{stem}.json", "application/json")
