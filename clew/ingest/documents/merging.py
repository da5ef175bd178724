"""New documents join the stored ones. A text is stored once, and a new version keeps its key."""

from collections import defaultdict
from collections.abc import Container, Hashable, Iterable, Mapping, Sequence
from dataclasses import replace

from clew.analytics.names import numbered
from clew.ingest.documents.identity import global_id, identifier_of
from clew.ingest.documents.new import NewDocument, column_properties, plain_text
from clew.ingest.documents.records import EARLIER, LANGUAGE, StoredDocument, packed, storable
from clew.ingest.documents.rereading import has_words_of, same_texts
from clew.ingest.documents.sentences import sentences_of, with_earlier_ids
from clew.progress import notice
from clew.records import Properties

_Content = tuple[str, str | None]
"""The digest of a document's text, and its global id."""


def merge_documents(
    kept: Iterable[StoredDocument],
    outdated: Sequence[StoredDocument],
    new: Sequence[NewDocument],
    language: str,
) -> list[StoredDocument]:
    """All the documents of the source, in order of id.

    `outdated` are the stored ones that go unless a new one is a version of them, retired ones last.
    """
    documents = {document.id: document for document in kept}
    new, superseded, newer_ids = _latest_versions(documents.values(), new)
    for document in superseded:
        del documents[document.id]
    outdated = [*reversed(superseded), *outdated]
    groups = _group_duplicates(documents.values(), new)
    if repeats := len(new) - len(groups):
        notice(f"Documents that repeat another's text, and are stored once: {repeats:,}.")
    if newer_ids:
        notice(
            f"Documents that are a newer version of one in another file: {len(newer_ids):,}, "
            f"such as {newer_ids[0]!r}."
        )
    ids = _earlier_ids(groups, outdated, set(documents))
    taken = {*documents, *ids.values()}
    earlier = {document.id: document for document in reversed(outdated)}
    for content, (first, *_) in groups.items():
        id_ = ids.get(content) or _unused_id(first, taken)
        taken.add(id_)
        old, own_language = earlier.get(id_), first.properties.get(LANGUAGE, language)
        digest = f"{first.passages_digest} {own_language}"
        if old and old.passages_digest == digest:
            documents[id_] = replace(old, properties=first.properties)
        else:
            sentences = list(sentences_of(id_, first.document, own_language))
            sentences = with_earlier_ids(sentences, old.sentences) if old else sentences
            documents[id_] = StoredDocument(id_, first.properties, packed(sentences), digest)
        first.document.passages = []  # The next ones' sentences need the memory.
    return [documents[id_] for id_ in sorted(documents)]


def _latest_versions(
    stored: Iterable[StoredDocument], new: Sequence[NewDocument]
) -> tuple[list[NewDocument], list[StoredDocument], list[str]]:
    """Of the versions of a document with a global id, that of the last changed file stays.

    Returns the new documents that stay, the stored ones that go, and the id of each that goes.
    """
    in_order = sorted(new, key=lambda document: document.is_changed)
    latest: dict[Hashable, NewDocument] = {
        d.identifier: d for d in in_order if isinstance(d.identifier, str)
    }
    if not latest:
        return list(new), [], []
    ids = []

    def merge_if_older(document: StoredDocument | NewDocument) -> bool:
        newest = latest.get(document.identifier, document)
        if newest.digest == document.digest:
            return False
        older, newer = document.properties, newest.properties
        ids.append(newer["id"])
        _merge_values(newer, {"_files": older.get("_files", [])})
        for name in older.keys() - newer.keys() - {EARLIER, LANGUAGE, "_headings"}:
            newer[name] = older[name]
        return True

    superseded = [d for d in _by_identifier(stored).values() if merge_if_older(d)]
    return [d for d in new if not merge_if_older(d)], superseded, ids


def _group_duplicates(
    stored: Iterable[StoredDocument], new: Sequence[NewDocument]
) -> dict[_Content, list[NewDocument]]:
    """The new documents that repeat no stored one. The first of a group is the canonical one."""
    digests = {document.digest for document in new}
    alike = (document.properties for document in stored if document.digest in digests)
    canonical = {content: properties for properties in alike for content in _contents(properties)}
    groups: dict[_Content, list[NewDocument]] = defaultdict(list)
    for document in new:
        content = _contents(document.properties)[0]
        if content not in canonical or content in groups:
            groups[content].append(document)
        if canonical.setdefault(content, document.properties) is not document.properties:
            _merge_duplicate(canonical[content], document)
    return groups


def _earlier_ids(
    groups: dict[_Content, list[NewDocument]], outdated: Sequence[StoredDocument], taken: set[str]
) -> dict[_Content, str]:
    """The id of the outdated document of which each group is a version.

    An unchanged text counts for more than an id within a file, which may be a row's number.
    """
    ids: dict[_Content, str] = {}

    def assign(content: _Content, stored: StoredDocument | None) -> None:
        if stored and content not in ids and stored.id not in taken:
            ids[content] = stored.id
            taken.add(stored.id)

    for stored in outdated:
        for content in groups.keys() & _contents(stored.properties):
            assign(content, stored)
    by_identifier = _by_identifier(outdated)
    for content, group in groups.items():
        for new in (document for document in group if document.identifier):
            assign(content, by_identifier.get(new.identifier))
            # Format 1 did not note which ids in a table are PubMed's.
            in_file = new.properties["_files"][0], new.properties.get("id")
            assign(content, by_identifier.get(in_file))
    # Only its text tells a row with no id, and that may now be read without its note numbers.
    left = {d.id: d for d in outdated if d.id not in taken and d.sentences}
    rows = {c: group[0] for c, group in groups.items() if c not in ids and not group[0].identifier}
    if left and rows:
        texts = {id_: document.text for id_, document in left.items()}
        found = same_texts(
            texts, {content: plain_text(new.document) for content, new in rows.items()}
        )
        for content, id_ in found.items():
            if _is_same_row(left[id_].properties, rows[content].properties):
                assign(content, left[id_])
        for content, id_ in _with_more_text(left, texts, rows).items():
            assign(content, left[id_])
    return ids


def _with_more_text(
    stored: Mapping[str, StoredDocument],
    texts: Mapping[str, str],
    rows: Mapping[_Content, NewDocument],
) -> dict[_Content, str]:
    """The stored row that each is with more of its text: another column, or what it quotes."""

    def heading(document: Properties) -> Hashable:
        return identifier_of(document), str(document.get("title")), str(document.get("date"))

    old, new = defaultdict(list), defaultdict(list)
    for id_, document in stored.items():
        old[heading(document.properties)].append(id_)
    for content, row in rows.items():
        new[heading(row.properties)].append(content)
    return {
        new[key][0]: old[key][0]
        for key in old.keys() & new.keys()
        if len(old[key]) == len(new[key]) == 1
        and has_words_of(plain_text(rows[new[key][0]].document), texts[old[key][0]])
    }


def _is_same_row(old: Properties, new: Properties) -> bool:
    """Of two with the same text. Messages differ by their dates too."""
    return identifier_of(old) == identifier_of(new) and old.get("date") == new.get("date")


def _unused_id(new: NewDocument, taken: Container[str]) -> str:
    """The usual id, or a longer one if that is taken."""
    document, label = new.document, storable(new.label)
    if document.id and new.identifier:
        usual = storable(f"document/{document.id}")
        longer = storable(f"document/{label}#{document.id}")
        return numbered(longer, taken) if usual in taken else usual
    suffix = f"#{new.digest[:12]}" if document.is_part else ""
    return numbered(f"file/{label}{suffix}", taken)


def _contents(document: Properties) -> list[_Content]:
    """Documents that share one of these are duplicates. Two messages that say "Thanks" are none."""
    digest = document.get("_digest", "")
    if known := global_id(document):
        return [(digest, known)]
    # Format 1 did not note which ids in a table are PubMed's.
    return [(digest, None), (digest, f"pmid:{document.get('id')}")]


def _by_identifier(documents: Iterable[StoredDocument]) -> dict[Hashable, StoredDocument]:
    """Without the identifiers that several of them share."""
    groups: dict[Hashable, list[StoredDocument]] = defaultdict(list)
    for document in documents:
        groups[document.identifier].append(document)
    live = {key: [d for d in group if d.content] or group for key, group in groups.items()}
    return {key: group[0] for key, group in live.items() if len({d.digest for d in group}) == 1}


def _merge_duplicate(canonical: Properties, duplicate: NewDocument) -> None:
    more = column_properties(duplicate.document) | {"_files": duplicate.properties["_files"]}
    for name in ("id", "date", "url"):
        if duplicate.properties.get(name, "") not in ("", canonical.get(name)):
            more[f"other_{name}s"] = [duplicate.properties[name]]
    canonical.pop(EARLIER, None)
    _merge_values(canonical, more)


def _merge_values(properties: Properties, more: Properties) -> None:
    """Different values become a list: a text that occurs under two topics belongs to both."""
    for name, value in more.items():
        old = properties.setdefault(name, value)
        ours, theirs = (each if isinstance(each, list) else [each] for each in (old, value))
        if new := [item for item in theirs if item not in ours]:
            properties[name] = ours + new
