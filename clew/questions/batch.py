"""Asks one question many times: in this process, on local cores or on a cluster."""

import os
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TypeVar

import msgspec
import psutil

from clew.attachments import Attachment, AttachmentFile
from clew.cypher.database import Database
from clew.cypher.server import BoltAddress
from clew.errors import InputError, ServerError
from clew.folders import StrPath, cache_folder
from clew.index.cache import Cache
from clew.index.workspace import Workspace
from clew.loaders.pairs import as_pairs as as_pairs
from clew.loaders.tables import read_lines
from clew.parallel import Workers
from clew.progress import Notices, notice, reporting_to

Answer = TypeVar("Answer")
Pair = tuple[str, str]
Ask = Callable[[Workspace, Pair], Answer]

_TRIAL_SECONDS = 1.0
# A worker takes a few seconds to import clew and open the indexes.
_NEEDS_PROCESSES_SECONDS = 15.0
_MOST_PAIRS_A_JOB = 32
_LEAST_JOBS = 64

_opened_here = Cache(2)


def as_queries(queries: StrPath | Iterable[str], noun: str = "queries") -> Iterable[str]:
    if not isinstance(queries, str | os.PathLike):
        return queries
    path = Path(queries).expanduser()
    if not (lines := [line.strip() for line in read_lines(path) if line.strip()]):
        raise InputError(f"{path} holds no {noun}. Write one on each line.")
    return lines


def answer_pairs(
    workspace: Workspace,
    ask: Ask[Answer],
    pairs: Sequence[Pair],
    executor: Executor | None,
    scheduler: str | None,
) -> Iterator[Answer]:
    """The answer for each pair, in order. `ask` must be picklable.

    The first is always asked here, which checks the options and builds the models on disk once.
    """
    workers = Workers(executor, scheduler)
    rest = deque(pairs)
    if rest:
        yield ask(workspace, rest.popleft())
    if rest and not workers.are_chosen:
        workers = replace(workers, most_processes=_processes_that_fit())
        can_spread = workers.local_processes() > 1 and _Store.of(workspace) is not None
        asked, seconds = 0, 0.0
        while rest and not (can_spread and _needs_processes(asked, seconds, len(rest))):
            started = time.monotonic()
            answer = ask(workspace, rest.popleft())
            asked, seconds = asked + 1, seconds + time.monotonic() - started
            yield answer
    if isinstance(executor, ThreadPoolExecutor):
        yield from workers.map(partial(ask, workspace), rest)
    elif rest:
        yield from _spread(workspace, ask, list(rest), workers)


def _needs_processes(asked: int, seconds: float, left: int) -> bool:
    return seconds > _TRIAL_SECONDS and seconds / asked * left > _NEEDS_PROCESSES_SECONDS


def _processes_that_fit() -> int:
    """Each may grow as large as this one."""
    return int(psutil.virtual_memory().available // psutil.Process().memory_info().rss)


def _spread(
    workspace: Workspace, ask: Ask[Answer], pairs: list[Pair], workers: Workers
) -> Iterator[Answer]:
    if (store := _Store.of(workspace)) is None:
        raise InputError(
            "A Neo4j driver cannot be sent to workers. Name the server in NEO4J_URI instead."
        )
    size = min(_MOST_PAIRS_A_JOB, 1 + len(pairs) // _LEAST_JOBS)
    jobs = (pairs[start : start + size] for start in range(0, len(pairs), size))
    for answers, notices in workers.map(partial(_work, store, ask), jobs):
        for message in notices:
            notice(message)
        yield from answers


@dataclass(frozen=True)
class _Store:
    """What another process needs to open the same graph."""

    home: str
    address: BoltAddress
    database: str | None
    id: str | None
    history: str | None
    scope: str | None
    attachments: str
    """Their definitions, for a worker that has another home."""

    @classmethod
    def of(cls, workspace: Workspace) -> "_Store | None":
        """None for the caller's own driver, which does not tell its password."""
        database = workspace.database
        if (address := database.address()) is None:
            return None
        history = database.server.history() if database.server else None
        catalog = workspace.catalog()
        scope = catalog.attached.scope if catalog.attached else None
        attached = {s.name: s.attachment for s in catalog.sources.values() if s.attachment}
        definitions = msgspec.json.encode(attached).decode()
        home = str(workspace.home)
        return cls(home, address, database.name, catalog.store, history, scope, definitions)

    def open(self) -> Workspace:
        folder = Path(self.home, "indexes", str(self.id))
        shares_home = folder.is_dir() or bool(
            self.scope and AttachmentFile(Path(self.home)).content()
        )
        home = Path(self.home) if shares_home else cache_folder() / "worker"
        workspace = Workspace(home, Database(self.address, self.database, self.history), self.scope)
        if not shares_home and (self.scope or workspace.attachments.content()):
            with workspace.attachments.editing(workspace.scope()) as saved:
                saved.clear()
                saved |= msgspec.json.decode(self.attachments, type=dict[str, Attachment])
        try:
            if workspace.catalog().store != self.id:
                raise ServerError(f"{workspace.database.host} holds another database there.")
        except ServerError as error:
            workspace.close()
            raise ServerError(
                f"A worker cannot use the database: {error} Workers on other machines need a "
                "NEO4J_URI that leads to the same server from there."
            ) from error
        return workspace


def _work(store: _Store, ask: Ask[Answer], pairs: list[Pair]) -> tuple[list[Answer], list[str]]:
    with reporting_to(notices := Notices()):
        workspace = _opened_here.get(store, store.open)
        return [ask(workspace, pair) for pair in pairs], notices.messages
