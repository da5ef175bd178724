"""Cutting a long write into transactions that a small server can hold."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

Item = TypeVar("Item")
Answer = TypeVar("Answer")

BATCH_ROWS = 5_000
"""A written or deleted row takes up to about 4 kB of a transaction's memory."""

SENDERS = 2
"""How many transactions run side by side, where their order does not matter."""


def batches(
    items: Iterable[Item],
    weight: Callable[[Item], float] = lambda _: 1,
    limit: int = BATCH_ROWS,
) -> Iterator[list[Item]]:
    batch: list[Item] = []
    total = 0.0
    for item in items:
        batch.append(item)
        total += weight(item)
        if total >= limit:
            yield batch
            batch, total = [], 0
    if batch:
        yield batch


def overlapped(
    send: Callable[[Item], Answer], items: Iterable[Item], senders: int = 1
) -> Iterator[tuple[Item, Answer]]:
    """Prepare each item while the server works on those before. One sender keeps their order."""
    with ThreadPoolExecutor(senders) as pool:
        sent: deque[tuple[Item, Future[Answer]]] = deque()
        for item in items:
            # Nothing is sent after a failure: a later batch may mark the failed one as finished.
            finished = sent.popleft() if len(sent) == senders else None
            answer = finished and (finished[0], finished[1].result())
            sent.append((item, pool.submit(send, item)))
            if answer:
                yield answer
        yield from ((item, future.result()) for item, future in sent)
