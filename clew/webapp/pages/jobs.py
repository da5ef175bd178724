"""A job's progress, and then its result."""

from collections.abc import Callable

from flask import Blueprint, abort, redirect, render_template, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from clew.webapp.addresses import way_back
from clew.webapp.jobs import Job
from clew.webapp.site import site

blueprint = Blueprint("jobs", __name__)


def start_job(
    title: str, work: Callable[[], object], template: str = "", *, then: str = "", back: str = ""
) -> Response:
    """Run `work` in the background, and lead to its page. `Job` explains the other arguments."""
    job = Job(title, template, then, back or way_back())
    site().jobs.start(job, work)
    return redirect(url_for("jobs.show", job_id=job.id), 303)


@blueprint.get("/jobs/<job_id>")
def show(job_id: str) -> ResponseReturnValue:
    job = site().jobs.with_id(job_id)
    if job is None:
        abort(404, "This job is no longer known. Jobs are forgotten when the server stops.")
    ended = job.ended.is_set()
    if ended and job.then and not job.error:
        return redirect(job.then, 303)
    return render_template("job.html", job=job, ended=ended, result=job.result, error=job.error)
