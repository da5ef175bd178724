"""From answers, notices and failures to responses."""

from collections.abc import Callable
from contextlib import ExitStack
from typing import Any

from flask import (
    Flask,
    Response,
    before_render_template,
    current_app,
    g,
    make_response,
    render_template,
    request,
)
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException

from clew import errors
from clew.api.labels import label_of
from clew.progress import Notices, reporting_to
from clew.results.base import ListResult
from clew.webapp import addresses, filters
from clew.webapp.downloads import download
from clew.webapp.forms import Form
from clew.webapp.paths import shown, shown_message
from clew.webapp.site import site
from clew.webapp.wording import page_words

_STATUSES = {
    errors.UnknownTopicError: 404,
    errors.ConflictError: 409,
    errors.BusyError: 409,
    errors.InputError: 400,
    errors.ServerError: 503,
    errors.ClewError: 500,
}
_KINDS = {401: "token", 403: "forbidden", 404: "not_found", 413: "too_large", 500: "failure"}


def install(app: Flask) -> None:
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.filters.update(filters.FILTERS)
    app.jinja_env.globals.update(
        site=site,
        choices=addresses.choices,
        label_of=label_of,
        page_url=addresses.page_url,
        url_toggling=addresses.url_toggling,
        url_with=addresses.url_with,
        way_back=addresses.way_back,
    )
    before_render_template.connect(_hide_paths, app)
    app.before_request(_collect_notices)
    app.teardown_request(_stop_collecting)
    app.register_error_handler(errors.ClewError, _explain)
    app.register_error_handler(HTTPException, _explain_http)


def render_answer(
    template: str,
    form: Form | None,
    ask: Callable[[], Any] | None,
    more: Callable[[Any], dict[str, Any]] = lambda _: {},
    failure: errors.ClewError | None = None,
    **values: Any,
) -> ResponseReturnValue:
    """Render a page with `answer`, or with `error` and its status, so that its form stays.

    With `download` in the address, the answer is sent as a file instead. `more` gives further
    values from an answer. A `failure` of what the page was to do is shown beside the answer.
    """
    answer, error = None, None
    try:
        if ask:
            found = ask()
            if form and (format := request.args.get("download")) and isinstance(found, ListResult):
                return download(form, found, format)
            answer, values = found, values | more(found)
    except errors.ClewError as caught:
        error = caught
    values |= {"form": form, "sources": site().graph.sources().sources, "failure": failure}
    page = render_template(template, answer=answer, error=error, **values)
    return page, _status(cause) if (cause := failure or error) else 200


def _hide_paths(_: Flask, context: dict[str, Any], **__: object) -> None:
    """For every template, so that no page has to think of it."""
    context.update({name: shown(value) for name, value in context.items()})


def _collect_notices() -> None:
    if request.blueprint != "api":
        g.reporting = ExitStack()
        g.reporting.enter_context(reporting_to(notices := Notices()))
        g.reporting.enter_context(errors.naming_options(page_words()))
        g.notices = notices.messages


def _stop_collecting(_: BaseException | None) -> None:
    if "reporting" in g:
        g.reporting.close()


def _status(error: errors.ClewError) -> int:
    return next(status for kind, status in _STATUSES.items() if isinstance(error, kind))


def _explain(error: errors.ClewError, status: int | None = None) -> Response:
    if status is None and (status := _status(error)) >= 500:
        # The visitor's message lacks the server's folders, which its owner may need.
        current_app.logger.warning("%s", error)
    if request.path.startswith("/api/"):
        body = error.to_dict()
        body["error"]["message"] = shown_message(error)
        return make_response(body, status)
    return make_response(render_template("error.html", error=error, status=status), status)


def _explain_http(failure: HTTPException) -> Response:
    status = failure.code or 500
    limit = filters.size(current_app.config["MAX_CONTENT_LENGTH"])
    messages = {
        404: failure.description if request.endpoint else "There is nothing at this address.",
        413: f"The upload is past the limit of {limit}, or has too many files.",
        500: "Something failed unexpectedly. The server's log has the cause.",
    }
    error = errors.ClewError(messages.get(status, failure.description))
    error.kind = _KINDS.get(status, "input")
    response = _explain(error, status)
    response.headers.extend(header for header in failure.get_headers() if header[0] == "Allow")
    return response
