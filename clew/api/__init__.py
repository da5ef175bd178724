"""The public API: `Graph`, the declarations of its options, the database and backups."""

from typing import TYPE_CHECKING

from clew.lazy import submodules_of

if TYPE_CHECKING:
    from clew.api import backups as backups
    from clew.api import database as database

__getattr__ = submodules_of(__name__)
