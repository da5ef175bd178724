"""Documents that were just read, with the properties that they will be stored with."""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property

from xxhash import xxh3_128_hexdigest

from clew.ingest.documents.identity import global_id, identifier_of
from clew.ingest.documents.records import HAS_OWN_DATE, opening_of, storable
from clew.loaders.text.document import Document
from clew.records import RESERVED_PROPERTIES, Properties, identifier

_OWN = ("title", "id", "date", "url", "file")


@dataclass
class NewDocument:
    """A document that was just read, and has no record yet."""

    document: Document
    properties: Properties
    digest: str
    identifier: Hashable
    """None if only its text tells it from the others in its file."""
    label: str
    """Stands for its file in keys."""
    is_changed: bool
    """False if its file is unchanged, and was read again for the sake of another."""

    @cached_property
    def passages_digest(self) -> str:
        return xxh3_128_hexdigest(ascii((self.document.passages, self.document.headings)).encode())


def new_documents(
    documents: Sequence[Document], path: str, name: str, label: str, is_changed: bool
) -> list[NewDocument]:
    """The documents of one file. An id that stands for several texts there is no id."""
    found = []
    for document in documents:
        properties = _properties(document, path, name)
        known_by = identifier_of(properties) if document.id or not document.is_part else None
        digest = properties["_digest"]
        found.append(NewDocument(document, properties, digest, known_by, label, is_changed))
    texts = Counter(known_by for known_by, _ in {(new.identifier, new.digest) for new in found})
    for new in found:
        if texts[new.identifier] > 1:
            new.identifier = None
    return found


def _properties(document: Document, path: str, name: str) -> Properties:
    text = plain_text(document)
    title = document.title or (opening_of(text) if document.is_part and text else name)
    own = (title, document.id, document.date, document.url, name)
    properties: Properties = {n: storable(v) for n, v in zip(_OWN, own, strict=True) if v}
    properties |= column_properties(document)
    if document.is_message and not global_id(properties):
        # The same words between other people, or on another day, are another message.
        text += f" {document.date} {document.columns}"
    properties |= {"_digest": xxh3_128_hexdigest(text.encode(errors="replace")), "_files": [path]}
    if document.headings:
        properties["_headings"] = list(document.headings)
    if document.has_pmid:
        properties["_has_pmid"] = True
    if document.date and not (document.is_part or document.is_message):
        properties[HAS_OWN_DATE] = True
    return properties


def plain_text(document: Document) -> str:
    return " ".join(word for passage in document.passages for word in passage.text.split())


def column_properties(document: Document) -> Properties:
    columns: Properties = {}
    for name, value in document.columns.items():
        is_taken = name in _OWN or name in RESERVED_PROPERTIES or name.startswith("_")
        value = storable(value) if isinstance(value, str) else [storable(item) for item in value]
        columns[identifier(storable(f"column_{name}" if is_taken else name))] = value
    return columns
