"""The one way to compile a hot loop."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """Compile on first use, keep the result on disk, and let other threads run meanwhile."""
    return cast(Function, numba.njit(cache=True, nogil=True)(function))


def fastmath_kernel(function: Function) -> Function:
    """Like `kernel`, but sums may be reordered so that they vectorise. Not for inf or NaN."""
    return cast(Function, numba.njit(cache=True, nogil=True, fastmath=True)(function))
