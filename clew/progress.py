"""How long jobs tell the user what is going on, whichever interface started them."""

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar

_MOST_SKIPPED = 20

Advance = Callable[[int], None]


class Reporter:
    """The default reporter logs to the `clew` logger; the command line draws bars instead."""

    @contextmanager
    def stage(self, title: str, total: int | None) -> Iterator[Advance]:
        logging.getLogger("clew").info(title)
        yield lambda amount: None

    def notice(self, message: str) -> None:
        logging.getLogger("clew").warning(message)

    def skipped(self, message: str) -> None:
        """A notice of something that the load's report names too."""
        self.notice(message)


class Notices(Reporter):
    """Keeps each notice once, to be shown later or elsewhere."""

    def __init__(self) -> None:
        self.messages: list[str] = []

    def notice(self, message: str) -> None:
        if message not in self.messages:
            self.messages.append(message)


_DEFAULT = Reporter()
_reporter: ContextVar[Reporter] = ContextVar("reporter", default=_DEFAULT)


@contextmanager
def reporting_to(reporter: Reporter) -> Iterator[None]:
    token = _reporter.set(reporter)
    try:
        yield
    finally:
        _reporter.reset(token)


def without_stages() -> AbstractContextManager[None]:
    """For a step that is repeated too often to show. Its notices still get through."""
    quiet = Reporter()
    quiet.notice = _reporter.get().notice  # type: ignore[method-assign]
    return reporting_to(quiet)


@contextmanager
def noting() -> Iterator[list[str]]:
    """Gives a list that gains each notice meanwhile. They are shown all the same."""
    outer, inner, messages = _reporter.get(), Reporter(), list[str]()

    def note(message: str) -> None:
        messages.append(message)
        outer.notice(message)

    inner.stage, inner.notice = outer.stage, note  # type: ignore[method-assign]
    with reporting_to(inner):
        yield messages


def stage(title: str, total: int | None = None) -> AbstractContextManager[Advance]:
    """Show a step of a long job. Call the yielded function with each amount of `total` done."""
    return _reporter.get().stage(title, total)


def notice(message: str) -> None:
    """Tell the user something that is no error and no part of the answer."""
    _reporter.get().notice(message)


def report_skipped(causes: Sequence[str], total: int = 0) -> None:
    """Name the first of the files or rows that a load could not read. `total` counts them all."""
    reporter, total = _reporter.get(), total or len(causes)
    for cause in causes[:_MOST_SKIPPED]:
        reporter.skipped(f"Skipped: {cause}")
    if total > _MOST_SKIPPED:
        reporter.skipped(f"Skipped {total:,} in all. The load's report lists them.")
