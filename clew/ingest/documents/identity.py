"""A document is known by a global id, else by its id or place as a file, else by its text."""

import re
from collections.abc import Hashable, Sequence

from clew.identity import Continuity, Identity
from clew.records import Properties, Record

Content = tuple[str, str | None]
"""The digest of a document's text, and its global id."""

_DOI = re.compile(r"(?:doi: *|https?://(?:dx\.)?doi\.org/)?(10\.\d{4,9}/\S+)", re.IGNORECASE)
_IRI = re.compile(r"(https?://|urn:)\S+", re.IGNORECASE)
_PUBMED = "//pubmed.ncbi.nlm.nih.gov/"


class TextIdentity(Identity):
    derived = frozenset(
        ("name", "aliases", "types", "supertypes", "known_as", "specificity", "file", "page")
    )
    edges_come_from_text = True

    def is_same(self, old: Record, new: Record, continuity: Continuity) -> bool:
        if old.labels[0] != new.labels[0]:
            return False
        if new.labels[0] != "Document":
            return True
        before, after = old.properties, new.properties
        if global_id(before) and global_id(after):
            return global_id(before) == global_id(after)
        if before.get("_digest") == after.get("_digest"):
            return True
        is_same_file = not {*before.get("_files", ())}.isdisjoint(after["_files"]) or (
            continuity is Continuity.MOVED and before.get("file") == after.get("file")
        )
        return is_same_file and before.get("id") == after.get("id")


def global_id(document: Properties) -> str | None:
    """A DOI, PMID, message id or IRI means one document, whichever file holds it."""
    id_ = str(document.get("id", ""))
    if doi := _DOI.fullmatch(id_):
        return doi[1].lower()
    if id_.isdecimal() and (document.get("_has_pmid") or _PUBMED in str(document.get("url"))):
        return f"pmid:{id_}"
    is_message = "@" in id_ and "from" in document
    return id_ if is_message or _IRI.fullmatch(id_) else None


def contents(document: Properties) -> list[Content]:
    """Documents that share one of these are duplicates. Two messages that say "Thanks" are none."""
    digest, id_ = document.get("_digest", ""), str(document.get("id"))
    if known := global_id(document):
        return [(digest, known)]
    # Format 1 did not note which ids in a table are PubMed's.
    return [(digest, None), (digest, f"pmid:{id_}")]


def identifier_of(document: Properties, files: Sequence[str]) -> Hashable:
    """What a document keeps when its text is edited. Any other id counts within its file."""
    return global_id(document) or (files[0] if files else None, document.get("id"))
