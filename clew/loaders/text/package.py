"""The zip archives of XML parts in which Office, OpenDocument and EPUB keep a document."""

import posixpath
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from lxml import etree

from clew.errors import InputError
from clew.loaders.files import check_package
from clew.loaders.xml_elements import local_name


class Package:
    def __init__(self, path: Path, archive: zipfile.ZipFile) -> None:
        self.path, self._archive = path, archive
        # Office ignores the case of these names.
        self._entries = {_key(entry.filename): entry for entry in archive.infolist()}

    def __contains__(self, name: str) -> bool:
        return _key(name) in self._entries

    def read(self, name: str) -> bytes:
        entry = self._entry(name)
        with self._archive.open(entry) as part:
            return part.read(entry.file_size)  # Unpacks no more than the size that was checked.

    def xml(self, name: str) -> Any:
        parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
        try:
            with self._archive.open(self._entry(name)) as part:
                tree: Any = etree.parse(part, parser)
        except etree.XMLSyntaxError as error:
            if "depth" in error.msg:
                raise InputError(f"{self.path} is nested more than 256 levels deep.") from error
            if "too long" in error.msg:
                raise InputError(f"{self.path} has over 10 MB of text in one piece.") from error
            raise InputError(f"{self.path} is damaged in its part {name}: {error.msg}.") from error
        if tree.docinfo.internalDTD and tree.docinfo.internalDTD.entities():
            raise InputError(f"{self.path} declares XML entities in {name}, which are not read.")
        return tree.getroot()

    def _entry(self, name: str) -> zipfile.ZipInfo:
        if name not in self:
            raise InputError(f"{self.path} is damaged or of another kind: it has no part {name}.")
        entry = self._entries[_key(name)]
        if entry.flag_bits & 1:
            raise InputError(f"{self.path} has a password. Save a copy without one.")
        # Python unpacks the other methods without a bound.
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise InputError(f"{self.path} is packed in a way that its format does not allow.")
        return entry


@contextmanager
def open_package(path: Path) -> Iterator[Package]:
    check_package(path)
    with zipfile.ZipFile(path) as archive:
        yield Package(path, archive)


def linked_part(source: str, target: str) -> str:
    """The name of the part that a link in the part `source` leads to."""
    return posixpath.normpath(posixpath.join("/", posixpath.dirname(source), target)).lstrip("/")


@lru_cache(maxsize=1024)
def attribute(element: Any, name: str, default: str = "") -> str:
    """In whatever namespace, since those differ between the editions of a format."""
    for key, value in () if element is None else element.items():
        if local_name(key) == name:
            return str(value)
    return default


def _key(name: str) -> str:
    return unquote(name).replace("\\", "/").lower()
