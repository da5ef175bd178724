"""Zip archives with a fault."""

from tests.documents import package


def damaged_package():
    """It starts and ends as one does, but its list of parts cannot be read."""
    return package({"a.xml": "<a/>"}).replace(b"PK\x01\x02", b"PK\0\0")
