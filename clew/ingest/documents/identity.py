"""What a document is known by: a global id, else its id within its file, its path or its text."""

import re
from collections.abc import Hashable

from clew.identity import DOI_PREFIX, IRI_SCHEME, Continuity, Identity
from clew.records import Properties, Record

_OF_TERMS = ("name", "aliases", "types", "supertypes", "known_as", "specificity", "generic")
_DOI = re.compile(rf"(?:doi: *|https?://(?:dx\.)?doi\.org/)?({DOI_PREFIX}\S+)", re.IGNORECASE)
_IRI = re.compile(rf"{IRI_SCHEME}\S+", re.IGNORECASE)
_PUBMED = "//pubmed.ncbi.nlm.nih.gov/"


class TextIdentity(Identity):
    derived = frozenset((*_OF_TERMS, "file", "page", "layout"))
    edges_come_from_text = True

    def is_same(self, old: Record, new: Record, continuity: Continuity) -> bool:
        if (old.labels[0], new.labels[0]) != ("Document", "Document"):
            return old.labels[0] == new.labels[0]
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


def identifier_of(document: Properties) -> Hashable:
    """What a document keeps when its text is edited. Any other id counts within its file."""
    first_file = next(iter(document.get("_files", ())), None)
    return global_id(document) or (first_file, document.get("id"))
