"""Importing on first use, so that a command does not wait for libraries that it does not need."""

import threading
from collections.abc import Callable
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType

_IMPORTING = threading.RLock()
"""Two threads that import numba or scipy at once can each get a half-made module."""


def import_late(name: str) -> ModuleType:
    with _IMPORTING:
        return import_module(name)


def submodules_of(package: str) -> Callable[[str], ModuleType]:
    """A package's `__getattr__`, by which `package.module` imports the module."""

    def submodule(name: str) -> ModuleType:
        if find_spec(f"{package}.{name}") is None:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        return import_late(f"{package}.{name}")

    return submodule
