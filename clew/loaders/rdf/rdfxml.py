"""RDF/XML, passed through a strict XML parser on its way to the RDF parser.

The RDF parser alone accepts a file that was cut short, reads only UTF-8, keeps carriage returns,
names no lines and expands entities without limit.
"""

from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any
from xml.sax.saxutils import escape

from lxml import etree

from clew.errors import InputError
from clew.loaders.files import ChunkReader
from clew.loaders.rdf.formats import not_rdf
from clew.triples import OWL, RDF

_ROOT = f"{{{RDF}}}RDF"
_XML_LITERALS: Any = etree.XPath(
    ".//*[@rdf:parseType='Literal'][not(@rdf:resource)]"
    "[not(ancestor::*[@rdf:parseType='Literal'])]",
    namespaces={"rdf": RDF},
)


class CleanXml(ChunkReader):
    """The same document without entities, one top-level element at a time."""

    def __init__(self, path: Path, file: IO[bytes]) -> None:
        super().__init__(self._checked_pieces(file))
        self.line = 1
        """Where the element that is being read starts."""
        self._path = path

    def _checked_pieces(self, file: IO[bytes]) -> Iterator[bytes]:
        try:
            yield from self._read_pieces(file)
        except etree.XMLSyntaxError as error:
            raise InputError(f"{self._path}, line {error.lineno}: {_cause(error)}") from error
        except ValueError as error:  # The parser reports a bad name only at the end.
            raise InputError(f"{self._path}: the XML is broken ({error}).") from error

    def _read_pieces(self, file: IO[bytes]) -> Iterator[bytes]:
        events = etree.iterparse(
            file, ("start", "end"), huge_tree=True, resolve_entities="internal", no_network=True
        )
        _, root = next(events)
        self._check_root(root)
        if root.tag != _ROOT:
            for event, element in events:
                if event == "end" and element is root:
                    yield _bytes(root)
            return
        frame = etree.Element(root.tag, root.attrib, root.nsmap)
        frame.text = "\n"
        opening, _, closing = _bytes(frame).rpartition(b"\n")
        yield opening
        for event, element in events:
            if event == "end" and element.getparent() is root:
                self.line = element.sourceline
                yield _bytes(element)
                del root[: root.index(element)]
        yield closing

    def _check_root(self, root: Any) -> None:
        if root.tag == f"{{{OWL}}}Ontology" and f"{{{RDF}}}about" not in root.attrib:
            raise not_rdf(self._path, "OWL/XML")
        if not root.tag.startswith("{") or root.tag.endswith(("}html", "}mediawiki")):
            raise InputError(
                f"{self._path} is XML or HTML, but not RDF/XML: it starts with "
                f"<{root.tag.rpartition('}')[2]}>. If you downloaded it, save the raw file."
            )


def _bytes(element: Any) -> bytes:
    for parent in _XML_LITERALS(element):
        _make_canonical(parent)
    return etree.tostring(element, encoding="utf-8", with_tail=False)


def _make_canonical(parent: Any) -> None:
    """Write embedded XML as text, since the RDF parser would add every namespace in scope to it."""
    pieces = [escape(parent.text or "")]
    for child in parent:
        how: Any = {"method": "c14n", "exclusive": True} if isinstance(child.tag, str) else {}
        pieces += [etree.tostring(child, with_tail=False, **how).decode(), escape(child.tail or "")]
    del parent[:], parent.attrib[f"{{{RDF}}}parseType"]
    parent.text = "".join(pieces)
    parent.set(f"{{{RDF}}}datatype", RDF + "XMLLiteral")


def _cause(error: etree.XMLSyntaxError) -> str:
    message = str(error.msg).partition(", line ")[0]
    if "amplification" in message or "entity reference loop" in message:
        return "its XML entities expand to far more text than the file holds, so it is refused."
    if "not defined" in message and "Entity" in message:
        return f"{message}. clew reads no entity from another file; write its text into this one."
    return f"the XML is broken or cut short ({message})."
