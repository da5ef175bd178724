"""The one way to compile a hot loop."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.core.caching import FunctionCache
from numba.core.runtime.nrt import rtsys

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """Compile on first use, keep the result on disk, and let other threads run meanwhile."""
    return _compiled(function, fastmath=False)


def fastmath_kernel(function: Function) -> Function:
    """Like `kernel`, but sums may be reordered so that they vectorise. Not for inf or NaN."""
    return _compiled(function, fastmath=True)


def _compiled(function: Function, fastmath: bool) -> Function:
    dispatcher: Any = numba.njit(nogil=True, fastmath=fastmath)(function)
    dispatcher._cache = _KernelCache(function)  # type: ignore[no-untyped-call]
    return cast(Function, dispatcher)


class _KernelCache(FunctionCache):
    """Loads a kernel without importing numba's compiler, which takes a fifth of a command.

    numba has no setting for that. Its version is bounded, and a test loads every kernel this way.
    """

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        rtsys.initialize(target_context)
        with self._guard_against_spurious_io_errors():
            return self._load_overload(sig, target_context)  # type: ignore[no-untyped-call]
