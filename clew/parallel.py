"""Decides where batch jobs run, in processes or on Dask, and spreads them there in order."""

import gc
import multiprocessing
import os
import pickle
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future, wait
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from dataclasses import dataclass, field
from importlib import metadata
from itertools import chain, islice
from typing import Any, TypeVar

import loky
import psutil

from clew.errors import ClewError, InputError, missing_extra
from clew.progress import notice

Job = TypeVar("Job")
Result = TypeVar("Result")

_CONNECT_SECONDS = 10


def cores() -> int:
    """How many cores this process may use, which in a container is fewer than the machine has."""
    return int(loky.cpu_count())


def map_ahead(
    executor: Executor, function: Callable[[Job], Result], jobs: Iterable[Job], ahead: int
) -> Iterator[Result]:
    """Like `executor.map`, but takes at most `ahead` jobs before their results are used."""
    running: deque[Future[Result]] = deque()
    try:
        for job in jobs:
            running.append(executor.submit(function, job))
            if len(running) >= ahead:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
    finally:
        for unwanted in running:
            unwanted.cancel()


@dataclass(frozen=True)
class Workers:
    """The caller's executor, a Dask cluster, or by default a process for each core.

    The choice changes no result. It is left out of `repr`, by which a load is known on resuming.
    """

    executor: Executor | None = field(default=None, repr=False)
    scheduler: str | None = field(default=None, repr=False)
    most_processes: int | None = field(default=None, repr=False)

    def __post_init__(self) -> None:
        if self.executor is not None and self.scheduler is not None:
            raise InputError("Give an executor or a scheduler, not both.")
        if self.executor is not None and not isinstance(self.executor, Executor):
            raise InputError(
                "The executor must be a concurrent.futures.Executor. For Dask, give "
                "scheduler=client.scheduler.address."
            )
        if self.scheduler is not None and not (isinstance(self.scheduler, str) and self.scheduler):
            raise InputError("The scheduler must be an address, like tcp://HOST:8786.")

    @property
    def are_chosen(self) -> bool:
        return self.executor is not None or self.scheduler is not None

    def chosen(self) -> AbstractContextManager[Executor | None]:
        """What the caller asked for, if anything."""
        return _dask(self.scheduler) if self.scheduler else nullcontext(self.executor)

    def local_processes(self) -> int:
        if multiprocessing.current_process().daemon:  # It may not have children.
            return 1
        return cores() if self.most_processes is None else min(cores(), self.most_processes)

    def map(
        self, function: Callable[[Job], Result], jobs: Iterable[Job], *, few: int = 0
    ) -> Iterator[Result]:
        """By default, up to a `few` jobs are done in this process."""
        context = self.chosen()
        if not self.are_chosen:
            rest = iter(jobs)
            first = list(islice(rest, few + 1))
            jobs = chain(first, rest)
            if len(first) > few and self.local_processes() > 1:
                context = _processes(self.local_processes())
        with context as executor:
            if executor is None:
                yield from map(function, jobs)
            else:
                width = executor.threads if isinstance(executor, DaskExecutor) else cores()
                yield from map_ahead(executor, function, jobs, 4 * width)


def in_own_process(function: Callable[[Job], Result], job: Job) -> Result:
    if multiprocessing.current_process().daemon:
        return function(job)
    with _processes(1) as pool:
        return pool.submit(function, job).result()


@contextmanager
def _processes(count: int) -> Iterator[Executor]:
    # Unlike multiprocessing's workers, loky's do not run the user's script again.
    with loky.ProcessPoolExecutor(
        count, initializer=_start_worker, initargs=(os.getpid(),)
    ) as pool:
        try:
            yield pool
        except BrokenExecutor as error:
            raise ClewError("A worker process was killed, perhaps for lack of memory.") from error


def _start_worker(parent: int) -> None:
    """Leave Ctrl-C to the parent, and do not outlive it even if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Jobs make millions of objects, which Python would search for cycles in vain.
    gc.set_threshold(200_000)
    threading.Thread(target=_exit_after, args=(parent,), daemon=True).start()


def _exit_after(parent: int) -> None:
    with suppress(psutil.NoSuchProcess):
        process = psutil.Process(parent)
        while process.status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.5)
    os._exit(1)


class DaskExecutor(Executor):
    def __init__(self, client: Any) -> None:
        self.threads = sum(client.nthreads().values())
        self._client = client
        self._executor: Executor = client.get_executor(pure=False)

    def submit(self, fn: Callable[..., Result], /, *args: Any, **kwargs: Any) -> Future[Result]:
        return _DaskFuture(self._executor.submit(_PickledCall(fn, args, kwargs)), self._client)


class _DaskFuture(Future[Result]):
    """Dask never finishes a job that was submitted just as its scheduler went away."""

    def __init__(self, job: Future[Result], client: Any) -> None:
        super().__init__()
        self._job, self._client = job, client

    def result(self, timeout: float | None = None) -> Result:
        while not wait([self._job], 1).done:
            if self._client.status != "running":
                raise CancelledError
        return self._job.result()

    def cancel(self) -> bool:
        return self._job.cancel()


class _PickledCall:
    """Dask would search a call's arguments item by item, and log them if the call fails."""

    def __init__(self, *call: Any) -> None:
        self._call = pickle.dumps(call)

    def __call__(self) -> Any:
        function, args, kwargs = pickle.loads(self._call)
        return function(*args, **kwargs)

    def __repr__(self) -> str:
        return "clew"


@contextmanager
def _dask(address: str) -> Iterator[DaskExecutor]:
    """Dask itself gives a lost worker's jobs to the others."""
    try:
        import distributed  # An optional extra.
        from distributed.comm.core import CommClosedError
    except ImportError as error:
        raise missing_extra("A Dask scheduler", "dask", "distributed") from error

    try:
        client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (ValueError, TypeError) as error:
        raise InputError(
            f"{address!r} is not the address of a Dask scheduler, like tcp://HOST:8786 ({error})."
        ) from error
    except OSError as error:
        raise ClewError(f"Cannot reach a Dask scheduler at {address}.") from error
    try:
        if not client.nthreads():
            notice(f"The scheduler at {address} has no workers. Waiting for one.")
            client.wait_for_workers(1)
        _check_versions(client)
        yield DaskExecutor(client)
    except distributed.KilledWorker as error:
        raise ClewError(
            "Several Dask workers died on the same job, perhaps for lack of memory."
        ) from error
    except (
        CancelledError,
        CommClosedError,
        distributed.client.ClosedClientError,
    ) as error:
        raise ClewError(f"The connection to the Dask scheduler at {address} was lost.") from error
    finally:
        client.close()


def _check_versions(client: Any) -> None:
    """Another version of clew might give other results."""

    # A local function is sent with its code, so it runs where clew is missing.
    def installed() -> str:
        from importlib import metadata

        return next((found.version for found in metadata.distributions(name="clew")), "none")

    ours = metadata.version("clew")
    versions = {"the scheduler": client.run_on_scheduler(installed), **client.run(installed)}
    for machine, theirs in versions.items():
        if theirs != ours:
            raise ClewError(f"Dask needs clew {ours} on every machine, but {machine} has {theirs}.")
