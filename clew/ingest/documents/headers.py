"""The header of a message as a sentence, which is the evidence that one person wrote to another."""

from xxhash import xxh3_64_hexdigest

from clew.analytics.extraction.mentions.mail import Correspondent
from clew.analytics.names import fold
from clew.cypher.pulling import strings_in
from clew.ingest.documents.records import Sentence, StoredDocument
from clew.loaders.text.mail.addresses import Mailbox, mailboxes

_LAYOUT = "header"
_FIELDS = {"From": ("from", "sender"), "To": ("to", "recipients"), "Cc": ("cc",), "Bcc": ("bcc",)}
"""Each with the columns that can hold it."""


def with_header(document: StoredDocument) -> list[Correspondent]:
    """Give a message a sentence for its header, made afresh. Returns whom that names."""
    document.hold([s for s in document.sentences if s.properties.get("layout") != _LAYOUT])
    columns = {fold(name): value for name, value in document.properties.items()}
    if columns.keys().isdisjoint(_FIELDS["From"]):
        return []
    parties: dict[str, list[Mailbox]] = {field: [] for field in _FIELDS}
    for field, names in _FIELDS.items():
        for value in (value for name in names for value in strings_in(columns.get(name))):
            parties[field] += mailboxes(value)
    if not parties["From"] or not _is_message(document, parties):
        return []
    text, correspondents = "", []
    for field, boxes in parties.items():
        for number, box in enumerate(boxes):
            text += ", " if number else f"{'; ' if text else ''}{field}: "
            start, role = len(text), "sender" if field == "From" else "recipient"
            text += box.name or box.address
            name, address = box if "@" in box.address else (box.name or box.address, "")
            correspondents.append(Correspondent(start, len(text), name, address, role))
            text += f" <{box.address}>" if box.name and box.address else ""
    id_ = f"sentence/{xxh3_64_hexdigest(f'{document.id} header'.encode())}"
    document.sentences.insert(0, Sentence(id_, {"text": text, "layout": _LAYOUT}, -1))
    return correspondents


def _is_message(document: StoredDocument, parties: dict[str, list[Mailbox]]) -> bool:
    """A table's `from` and `to` may as well hold dates or stations."""
    is_mail = str(document.properties.get("file")).lower().endswith((".eml", ".mbox", ".msg"))
    has_address = any("@" in box.address for boxes in parties.values() for box in boxes)
    return is_mail or has_address or "sender" in map(fold, document.properties)
