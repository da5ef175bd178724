"""Where clew keeps things on disk."""

import os
from collections.abc import Iterable
from pathlib import Path

import platformdirs

StrPath = str | os.PathLike[str]
Paths = StrPath | Iterable[StrPath]


def home_folder(home: StrPath | None = None) -> Path:
    """The folder that holds one database and its indexes."""
    chosen = home or os.environ.get("CLEW_HOME") or _data_folder() / "default"
    return Path(chosen).expanduser().resolve()


def uploads_folder(home: Path) -> Path:
    return home / "uploads"


def demo_folder() -> Path:
    return _data_folder() / "demo"


def cache_folder() -> Path:
    """Downloads, shared by all homes."""
    chosen = os.environ.get("CLEW_CACHE") or platformdirs.user_cache_path("clew", appauthor=False)
    return Path(chosen).expanduser().resolve()


def _data_folder() -> Path:
    return platformdirs.user_data_path("clew", appauthor=False)
