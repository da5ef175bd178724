"""Work that outlasts a request. Jobs run one at a time, in the order they came."""

import logging
import secrets
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from clew.errors import BusyError, ClewError, naming_options
from clew.progress import Advance, Reporter, reporting_to
from clew.webapp.wording import page_words

MAX_UNFINISHED = 10
MAX_REMEMBERED = 50


@dataclass(eq=False)
class Progress:
    title: str
    total: int | None
    done: int = 0

    def advance(self, amount: int) -> None:
        self.done += amount


class Job(Reporter):
    def __init__(self, title: str, template: str, then: str, back: str) -> None:
        self.id = secrets.token_urlsafe(9)
        self.title = title
        self.template = template
        """Shows `result` once the job is done."""
        self.then = then
        """Or else the address that its page then leads on to."""
        self.back = back
        """The address of the form that started it, as that was filled in."""
        self.state = "waiting"
        self.stages: list[Progress] = []
        self.notices: list[str] = []
        self.result: Any = None
        self.error: ClewError | None = None
        self.ended = threading.Event()

    @contextmanager
    def stage(self, title: str, total: int | None) -> Iterator[Advance]:
        stage = Progress(title, total)
        self.stages.append(stage)
        try:
            yield stage.advance
        finally:
            self.stages.remove(stage)

    def notice(self, message: str) -> None:
        self.notices.append(message)

    def skipped(self, message: str) -> None:
        """The page shows the report."""

    def run(self, work: Callable[[], object], after: "Job | None") -> None:
        if after:
            after.ended.wait()
        self.state = "running"
        try:
            with reporting_to(self), naming_options(page_words()):
                self.result = work()
        except ClewError as error:
            self.error = error
        except Exception:
            logging.getLogger("clew").exception("The job %r failed.", self.title)
            self.error = ClewError("The job failed unexpectedly. The server's log has the cause.")
        self.state = "failed" if self.error else "done"
        self.ended.set()


class Jobs:
    def __init__(self) -> None:
        self._jobs: list[Job] = []
        self._lock = threading.Lock()

    def start(self, job: Job, work: Callable[[], object]) -> None:
        """Queue `work`, which runs outside any request."""
        with self._lock:
            ahead = self.unfinished()
            if len(ahead) >= MAX_UNFINISHED:
                raise BusyError(f"{len(ahead)} jobs are waiting already. Try again when one ends.")
            self._jobs = [*self._jobs, job][-MAX_REMEMBERED:]
            # A daemon, so that Ctrl+C ends the server; the same load later finishes the work.
            after = ahead[-1] if ahead else None
            threading.Thread(target=job.run, args=(work, after), daemon=True).start()

    def unfinished(self) -> list[Job]:
        return [job for job in self._jobs if not job.ended.is_set()]

    def with_id(self, job_id: str) -> Job | None:
        return next((job for job in self._jobs if job.id == job_id), None)
