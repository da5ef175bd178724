"""Documents as records. Each text is stored once, and a new version of one keeps its key.

A document is known by a global id, else by its id within its file or by its path, else by its text.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Container, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any, NamedTuple

import msgspec
from xxhash import xxh3_64_hexdigest, xxh3_128_hexdigest

from clew.analytics.names import numbered
from clew.analytics.sentences import split_sentences
from clew.identity import DOI_PREFIX, IRI_SCHEME, Continuity, Identity
from clew.ingest.documents.rereading import has_words_of, same_texts
from clew.loaders.tables.lines import without_escapes
from clew.loaders.text.document import ATTACHMENT, PAGE_TURN, Document, Passage
from clew.progress import notice
from clew.records import RESERVED_PROPERTIES, Edge, Properties, Record, identifier

EARLIER = "_is_earlier"
"""Marks a document that its file held before other data was added from the same path."""

LANGUAGE = "_language"
"""Of a document that is not in its source's language."""

TAGS = "_tags"
"""Of a sentence that can be a hop."""

_HAS_OWN_DATE = "_has_own_date"
"""Tells a date that a document states from the creation date that an older clew gave it."""
_USUAL_ID = "_usual_id"
"""The id that a sentence's text gives, where it has kept the id of an earlier spelling."""

_HAS_CREATION_DATE = (".pdf", ".docx", ".pptx")
_LABEL = re.compile(r"[\W\d_]*|[IVX]{1,5}\.|[ivx]{1,5}\.")
_OF_TERMS = ("name", "aliases", "types", "supertypes", "known_as", "specificity", "generic")
_OWN = ("title", "id", "date", "url", "file")
_DOI = re.compile(rf"(?:doi: *|https?://(?:dx\.)?doi\.org/)?({DOI_PREFIX}\S+)", re.IGNORECASE)
_IRI = re.compile(rf"{IRI_SCHEME}\S+", re.IGNORECASE)
_PUBMED = "//pubmed.ncbi.nlm.nih.gov/"
_LONGEST_SENTENCE = 1_200
_PART = re.compile(rf"\S.{{0,{_LONGEST_SENTENCE - 1}}}(?= |$)|\S{{{_LONGEST_SENTENCE}}}")
"""Longer ones are lists or tables. They are cut, or every pair in them would count as related."""
_LONGEST_TITLE = 80

_Content = tuple[str, str | None]
"""The digest of a document's text, and its global id."""


class TextIdentity(Identity):
    derived = frozenset((*_OF_TERMS, "file", "page", "layout"))
    edges_come_from_text = True

    def is_same(self, old: Record, new: Record, continuity: Continuity) -> bool:
        if (old.labels[0], new.labels[0]) != ("Document", "Document"):
            return old.labels[0] == new.labels[0]
        before, after = old.properties, new.properties
        if _global_id(before) and _global_id(after):
            return _global_id(before) == _global_id(after)
        if before.get("_digest") == after.get("_digest"):
            return True
        is_same_file = not {*before.get("_files", ())}.isdisjoint(after["_files"]) or (
            continuity is Continuity.MOVED and before.get("file") == after.get("file")
        )
        return is_same_file and before.get("id") == after.get("id")


class Sentence(NamedTuple):
    id: str
    properties: Properties
    paragraph: Any
    """Its number, unless a user has edited that."""


_decode_sentences = msgspec.msgpack.Decoder(list[Sentence]).decode


@dataclass
class StoredDocument:
    """A document that has its record's id."""

    id: str
    properties: Properties
    content: list[Sentence] | Callable[[], list[Sentence]]
    """Its sentences, or what gives them, so that those of all documents need not be in memory."""
    passages_digest: str = ""
    """Of what its sentences were made from, if that is known."""
    is_saved: bool = False
    """Whether its sentences are those of the saved extraction."""

    @property
    def sentences(self) -> list[Sentence]:
        """They stay in memory, and may be changed."""
        if callable(self.content):
            self.content, self.is_saved = self.content(), False
        return self.content

    @property
    def files(self) -> list[str]:
        """Every file that holds this document or a duplicate of it."""
        return list(self.properties.get("_files", ()))

    @property
    def digest(self) -> str:
        return str(self.properties.get("_digest", ""))

    @property
    def identifier(self) -> Hashable:
        return _identifier(self.properties)

    @property
    def text(self) -> str:
        """Without the sentence that clew makes of a message's header."""
        own = (s.properties for s in self.sentences if s.properties.get("layout") != "header")
        return " ".join(sentence["text"] for sentence in own)

    @property
    def given_title(self) -> str | None:
        """None if its file's name or the opening of its text has to serve as one."""
        title = self.properties.get("title")
        text = " ".join(sentence.properties["text"] for sentence in self.sentences[:_LONGEST_TITLE])
        stand_ins = self.properties.get("file"), self.properties.get(ATTACHMENT), _opening(text)
        return title if isinstance(title, str) and title not in stand_ins else None

    def record(self) -> Record:
        edges = [
            Edge("HAS_SENTENCE", sentence.id, {"position": i, "paragraph": sentence.paragraph})
            for i, sentence in enumerate(self.sentences)
        ]
        return Record(self.id, ("Document",), self.properties, edges)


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
        known_by = _identifier(properties) if document.id or not document.is_part else None
        digest = properties["_digest"]
        found.append(NewDocument(document, properties, digest, known_by, label, is_changed))
    texts = Counter(known_by for known_by, _ in {(new.identifier, new.digest) for new in found})
    for new in found:
        if texts[new.identifier] > 1:
            new.identifier = None
    return found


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
            sentences = list(_sentences(id_, first.document, own_language))
            sentences = _with_earlier_ids(sentences, old.sentences) if old else sentences
            documents[id_] = StoredDocument(id_, first.properties, packed(sentences), digest)
        first.document.passages = []  # The next ones' sentences need the memory.
    return [documents[id_] for id_ in sorted(documents)]


def packed(sentences: list[Sentence]) -> Callable[[], list[Sentence]]:
    """A `StoredDocument.content` that takes a quarter of the memory."""
    return partial(_decode_sentences, msgspec.msgpack.encode(sentences))


def without_creation_date(document: Properties) -> Properties:
    """A stored document, with `created` for the `date` that an older clew took from its file."""
    has_properties = str(document.get("file", "")).lower().endswith(_HAS_CREATION_DATE)
    if "date" not in document or _HAS_OWN_DATE in document or not has_properties:
        return document
    return {"created" if name == "date" else name: value for name, value in document.items()}


def _with_earlier_ids(new: list[Sentence], stored: Sequence[Sentence]) -> list[Sentence]:
    """An unchanged sentence keeps a user's edits. One that only lost note numbers keeps its id."""
    unread = {sentence.properties.get(_USUAL_ID, sentence.id): sentence for sentence in stored}
    ids = {}
    for sentence in new:
        if same := unread.pop(sentence.id, None):
            sentence.properties["text"], ids[sentence.id] = same.properties["text"], same.id
    usual = {sentence.id for sentence in new}
    ids |= same_texts(
        {s.id: s.properties["text"] for s in unread.values() if s.id not in usual},
        {s.id: s.properties["text"] for s in new if s.id not in ids},
    )
    # A text that has come back needs its usual id itself.
    kept = {own: earlier for own, earlier in ids.items() if earlier not in usual}
    return [
        Sentence(kept[s.id], s.properties | {_USUAL_ID: s.id}, s.paragraph) if s.id in kept else s
        for s in new
    ]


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
        found = same_texts(texts, {content: _text(new.document) for content, new in rows.items()})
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
        return _identifier(document), str(document.get("title")), str(document.get("date"))

    old, new = defaultdict(list), defaultdict(list)
    for id_, document in stored.items():
        old[heading(document.properties)].append(id_)
    for content, row in rows.items():
        new[heading(row.properties)].append(content)
    return {
        new[key][0]: old[key][0]
        for key in old.keys() & new.keys()
        if len(old[key]) == len(new[key]) == 1
        and has_words_of(_text(rows[new[key][0]].document), texts[old[key][0]])
    }


def _is_same_row(old: Properties, new: Properties) -> bool:
    """Of two with the same text. Messages differ by their dates too."""
    return _identifier(old) == _identifier(new) and old.get("date") == new.get("date")


def _unused_id(new: NewDocument, taken: Container[str]) -> str:
    """The usual id, or a longer one if that is taken."""
    document, label = new.document, _clean(new.label)
    if document.id and new.identifier:
        usual = _clean(f"document/{document.id}")
        longer = _clean(f"document/{label}#{document.id}")
        return numbered(longer, taken) if usual in taken else usual
    suffix = f"#{new.digest[:12]}" if document.is_part else ""
    return numbered(f"file/{label}{suffix}", taken)


def _contents(document: Properties) -> list[_Content]:
    """Documents that share one of these are duplicates. Two messages that say "Thanks" are none."""
    digest = document.get("_digest", "")
    if known := _global_id(document):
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
    more = _columns(duplicate.document) | {"_files": duplicate.properties["_files"]}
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


def _global_id(document: Properties) -> str | None:
    """A DOI, PMID, message id or IRI means one document, whichever file holds it."""
    id_ = str(document.get("id", ""))
    if doi := _DOI.fullmatch(id_):
        return doi[1].lower()
    if id_.isdecimal() and (document.get("_has_pmid") or _PUBMED in str(document.get("url"))):
        return f"pmid:{id_}"
    is_message = "@" in id_ and "from" in document
    return id_ if is_message or _IRI.fullmatch(id_) else None


def _identifier(document: Properties) -> Hashable:
    """What a document keeps when its text is edited. Any other id counts within its file."""
    first_file = next(iter(document.get("_files", ())), None)
    return _global_id(document) or (first_file, document.get("id"))


def _properties(document: Document, path: str, name: str) -> Properties:
    text = _text(document)
    title = document.title or (_opening(text) if document.is_part and text else name)
    own = (title, document.id, document.date, document.url, name)
    properties: Properties = {n: _clean(v) for n, v in zip(_OWN, own, strict=True) if v}
    properties |= _columns(document)
    if document.is_message and not _global_id(properties):
        # The same words between other people, or on another day, are another message.
        text += f" {document.date} {document.columns}"
    properties |= {"_digest": xxh3_128_hexdigest(text.encode(errors="replace")), "_files": [path]}
    if document.headings:
        properties["_headings"] = list(document.headings)
    if document.has_pmid:
        properties["_has_pmid"] = True
    if document.date and not (document.is_part or document.is_message):
        properties[_HAS_OWN_DATE] = True
    return properties


def _text(document: Document) -> str:
    return " ".join(word for passage in document.passages for word in passage.text.split())


def _columns(document: Document) -> Properties:
    columns: Properties = {}
    for name, value in document.columns.items():
        is_taken = name in _OWN or name in RESERVED_PROPERTIES or name.startswith("_")
        value = _clean(value) if isinstance(value, str) else [_clean(item) for item in value]
        columns[identifier(_clean(f"column_{name}" if is_taken else name))] = value
    return columns


def _sentences(document_id: str, document: Document, language: str) -> Iterator[Sentence]:
    """A sentence's id comes from its text, so an edit elsewhere leaves it alone."""
    pieces = [
        (paragraph, text, page, passage.layout)
        for paragraph, passage in enumerate(document.passages)
        for text, page in _split(passage, language)
    ]
    if document.headings:
        pieces.append((len(document.passages), "; ".join(document.headings), None, None))
    repeats: Counter[str] = Counter()
    for paragraph, text, page, layout in pieces:
        repeats[text] += 1
        digest = xxh3_64_hexdigest(f"{document_id} {repeats[text]} {text}".encode())
        given = {"text": text, "page": page, "layout": layout}
        properties: Properties = {name: value for name, value in given.items() if value}
        yield Sentence(f"sentence/{digest}", properties, paragraph)


def _split(passage: Passage, language: str) -> Iterator[tuple[str, int | None]]:
    """Each sentence with the page on which it starts."""
    pages = [" ".join(page.split()) for page in _clean(passage.text).split(PAGE_TURN)]
    text = " ".join(pages)
    start, page, page_end, sentence = 0, 0, len(pages[0]), ""
    for piece in map(str.strip, split_sentences(text, language)):
        start = max(text.find(piece, start), start)
        while start > page_end and page + 1 < len(pages):
            page += 1
            page_end += 1 + len(pages[page])
        start += len(piece)
        # The "12." or "iv." of a numbered item belongs to the sentence after it.
        sentence = f"{sentence} {piece}".strip()
        if not _LABEL.fullmatch(piece) or start >= len(text) or len(sentence) > _LONGEST_SENTENCE:
            for part in _PART.findall(sentence):
                yield part, passage.page and passage.page + page
            sentence = ""


def _opening(text: str) -> str:
    if len(text) <= _LONGEST_TITLE:
        return text
    return f"{text[:_LONGEST_TITLE].rpartition(' ')[0] or text[:_LONGEST_TITLE]} …"


def _clean(text: str) -> str:
    """Without what UTF-8 cannot hold, soft hyphens and a terminal's colours."""
    text = without_escapes(text) if "\x1b" in text else text
    return text.encode(errors="replace").decode().replace("\u00ad", "").replace("\0", "")
