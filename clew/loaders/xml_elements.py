"""The elements of an XML file, read one at a time."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from lxml import etree

from clew.errors import InputError
from clew.loaders.files import open_input


def read_elements(path: Path, tags: Sequence[str]) -> Iterator[Any]:
    """Each element with one of the tags, which is dropped from the tree afterwards."""
    try:
        with open_input(path) as file:
            for _, element in etree.iterparse(file, tag=tags, resolve_entities=False):
                yield element
                if (parent := element.getparent()) is not None:
                    parent.remove(element)
    except etree.XMLSyntaxError as error:
        raise InputError(f"{path} is not well-formed XML: {error}") from error


def local_name(tag: str) -> str:
    return tag.rpartition("}")[2]
