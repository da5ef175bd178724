"""Settings of Python itself that make a long read or write faster, for as long as it runs."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager

_RARE = 200_003
_QUICK_SECONDS = 0.0002


@contextmanager
def rare_collections() -> Iterator[None]:
    """Batches are millions of short-lived lists, which Python would search for cycles in vain."""
    thresholds = gc.get_threshold()
    if thresholds[0] == _RARE:
        yield
        return
    gc.set_threshold(_RARE, *thresholds[1:])
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)


@contextmanager
def quick_thread_switches() -> Iterator[None]:
    """Beside a busy thread, the driver would wait 5 ms after each few kilobytes that it reads."""
    seconds = sys.getswitchinterval()
    if seconds < 2 * _QUICK_SECONDS:
        yield
        return
    sys.setswitchinterval(_QUICK_SECONDS)
    try:
        yield
    finally:
        sys.setswitchinterval(seconds)
