"""The documents of a source while it loads: split into sentences, and each text once."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any, NamedTuple

from xxhash import xxh3_64_hexdigest, xxh3_128_hexdigest

from clew.analytics.sentences import split_sentences
from clew.ingest.documents.identity import Content, contents, identifier_of
from clew.loaders.text import Document, Passage
from clew.loaders.text.document import PAGE_TURN
from clew.records import RESERVED_PROPERTIES, Edge, Properties, Record, identifier

EARLIER = "_is_earlier"
"""Marks a document that its file held before other data was added from the same path."""

_OWN = ("title", "id", "date", "url", "file")
_LONGEST_SENTENCE = 1_200
_PART = re.compile(rf"\S.{{0,{_LONGEST_SENTENCE - 1}}}(?= |$)|\S{{{_LONGEST_SENTENCE}}}")
"""Longer ones are lists or tables. They are cut, or every pair in them would count as related."""
_LONGEST_TITLE = 80


class Sentence(NamedTuple):
    id: str
    properties: Properties
    paragraph: int


@dataclass
class Shelved:
    id: str
    properties: Properties
    sentences: list[Sentence]

    @property
    def files(self) -> list[str]:
        """Every file that holds this document or a duplicate of it."""
        return list(self.properties.get("_files", ()))

    @property
    def digest(self) -> str:
        return str(self.properties.get("_digest", ""))

    @property
    def identifier(self) -> Hashable:
        return identifier_of(self.properties, self.files)

    def record(self) -> Record:
        edges = [
            Edge("HAS_SENTENCE", sentence.id, {"position": place, "paragraph": sentence.paragraph})
            for place, sentence in enumerate(self.sentences)
        ]
        return Record(self.id, ("Document",), self.properties, edges)


def from_records(documents: Iterable[Record], sentences: dict[str, Properties]) -> list[Shelved]:
    def held(record: Record) -> Iterator[Sentence]:
        for edge in sorted(record.edges, key=lambda edge: edge.properties.get("position", 0)):
            if isinstance(sentences.get(edge.target, {}).get("text"), str):
                paragraph = edge.properties.get("paragraph", 0)
                yield Sentence(edge.target, sentences.pop(edge.target), paragraph)

    return [Shelved(record.id, record.properties, list(held(record))) for record in documents]


@dataclass
class Arrival:
    """A document that was just read, and has no key yet."""

    document: Document
    properties: Properties
    identifier: Hashable
    """None if only its text tells it from the others in its file."""
    label: str
    """Stands for its file in keys."""
    is_new: bool = True
    """False if its file is unchanged, and was read again for the sake of another."""

    @property
    def digest(self) -> str:
        return str(self.properties["_digest"])


def arrivals(documents: Sequence[Document], path: str, name: str, label: str) -> list[Arrival]:
    """The documents of one file. An id that stands for several texts there is no id."""
    found = []
    for document in documents:
        properties = _properties(document, path, name)
        has_identifier = document.id or not document.is_part
        known_by = identifier_of(properties, [path]) if has_identifier else None
        found.append(Arrival(document, properties, known_by, label))
    texts = Counter(known_by for known_by, _ in {(a.identifier, a.digest) for a in found})
    for arrival in found:
        if texts[arrival.identifier] > 1:
            arrival.identifier = None
    return found


class Shelf:
    """Each text is stored once, and a document keeps its key for as long as it is the same."""

    def __init__(self, kept: Iterable[Shelved], former: Sequence[Shelved]) -> None:
        """`former` are the stored documents that go unless they arrive again, retired ones last."""
        self.documents = {document.id: document for document in kept}
        self._former = list(former)
        self.same_texts = 0
        self.newer_versions: list[str] = []

    def add(self, arriving: Sequence[Arrival], language: str) -> None:
        groups = self._by_content(self._latest(arriving))
        ids = self._former_ids(groups)
        edited = {s.id: s.properties for document in self._former for s in document.sentences}
        taken = {*self.documents, *ids.values()}
        for content, (first, *_) in groups.items():
            id_ = ids.get(content) or next(free for free in _ids_for(first) if free not in taken)
            taken.add(id_)
            sentences = [
                sentence._replace(properties=sentence.properties | {"text": old["text"]})
                if (old := edited.get(sentence.id))
                else sentence
                for sentence in _sentences(id_, first.document, language)
            ]
            self.documents[id_] = Shelved(id_, first.properties, sentences)

    def _latest(self, arriving: Sequence[Arrival]) -> list[Arrival]:
        """Of the versions of a document with a global id, that of the last changed file stays."""
        in_order = sorted(arriving, key=lambda arrival: arrival.is_new)
        latest: dict[Hashable, Arrival] = {
            a.identifier: a for a in in_order if isinstance(a.identifier, str)
        }
        for known_by, stored in _by_identifier(self.documents.values()).items():
            if known_by in latest and stored.digest != latest[known_by].digest:
                self._former.insert(0, self.documents.pop(stored.id))
                self._supersede(stored.properties, latest[known_by])
        kept = []
        for arrival in arriving:
            newest = latest.get(arrival.identifier, arrival)
            if newest.digest == arrival.digest:
                kept.append(arrival)
            else:
                self._supersede(arrival.properties, newest)
        return kept

    def _supersede(self, older: Properties, newer: Arrival) -> None:
        self.newer_versions.append(newer.properties["id"])
        _gather(newer.properties, {"_files": older.get("_files", [])})
        for name in older.keys() - newer.properties.keys() - {EARLIER, "_headings"}:
            newer.properties[name] = older[name]

    def _by_content(self, arriving: Iterable[Arrival]) -> dict[Content, list[Arrival]]:
        """The arrivals that repeat nothing on the shelf. The first stands for its duplicates."""
        held = {c: d.properties for d in self.documents.values() for c in contents(d.properties)}
        groups: dict[Content, list[Arrival]] = defaultdict(list)
        for arrival in arriving:
            content = contents(arrival.properties)[0]
            if content not in held or content in groups:
                groups[content].append(arrival)
            holder = held.setdefault(content, arrival.properties)
            if holder is not arrival.properties:
                self.same_texts += 1
                _absorb(holder, arrival)
        return groups

    def _former_ids(self, groups: dict[Content, list[Arrival]]) -> dict[Content, str]:
        """The id of the stored document of which each is a version.

        An unchanged text counts for more than an id within a file, which may be a row's number.
        """
        ids: dict[Content, str] = {}
        taken = set(self.documents)

        def claim(content: Content, stored: Shelved | None) -> None:
            if stored and content not in ids and stored.id not in taken:
                ids[content] = stored.id
                taken.add(stored.id)

        for stored in self._former:
            for content in groups.keys() & contents(stored.properties):
                claim(content, stored)
        by_identifier = _by_identifier(self._former)
        for content, group in groups.items():
            for arrival in (arrival for arrival in group if arrival.identifier):
                claim(content, by_identifier.get(arrival.identifier))
                # Format 1 did not note which ids in a table are PubMed's.
                in_file = arrival.properties["_files"][0], arrival.properties.get("id")
                claim(content, by_identifier.get(in_file))
        return ids


def _absorb(holder: Properties, duplicate: Arrival) -> None:
    own = duplicate.properties
    others = {
        f"other_{n}s": [own[n]]
        for n in ("id", "date", "url")
        if own.get(n, "") not in ("", holder.get(n))
    }
    holder.pop(EARLIER, None)
    _gather(holder, _columns(duplicate.document) | others | {"_files": own["_files"]})


def _by_identifier(documents: Iterable[Shelved]) -> dict[Hashable, Shelved]:
    """Without the identifiers that several of them share."""
    groups: dict[Hashable, list[Shelved]] = defaultdict(list)
    for document in documents:
        groups[document.identifier].append(document)
    live = {key: [d for d in group if d.sentences] or group for key, group in groups.items()}
    return {key: group[0] for key, group in live.items() if len({d.digest for d in group}) == 1}


def _ids_for(arrival: Arrival) -> Iterator[str]:
    """The usual id, and longer ones for a newcomer who finds it taken."""
    document, label = arrival.document, _clean(arrival.label)
    if document.id and arrival.identifier:
        yield _clean(f"document/{document.id}")
        yield (id_ := _clean(f"document/{label}#{document.id}"))
    elif document.is_part:
        yield (id_ := f"file/{label}#{arrival.digest[:12]}")
    else:
        yield (id_ := f"file/{label}")
    yield from (f"{id_} ({number})" for number in count(2))


def _properties(document: Document, path: str, name: str) -> Properties:
    text = " ".join(word for passage in document.passages for word in passage.text.split())
    title = document.title or (_opening(text) if document.is_part else name)
    own = (title, document.id, document.date, document.url, name)
    properties: Properties = {n: _clean(v) for n, v in zip(_OWN, own, strict=True) if v}
    properties |= _columns(document)
    properties |= {"_digest": xxh3_128_hexdigest(text.encode(errors="replace")), "_files": [path]}
    if document.headings:
        properties["_headings"] = list(document.headings)
    if document.has_pmid:
        properties["_has_pmid"] = True
    return properties


def _sentences(document_id: str, document: Document, language: str) -> Iterator[Sentence]:
    """A sentence's id comes from its text, so an edit elsewhere leaves it alone."""
    pieces = [
        (paragraph, text, page)
        for paragraph, passage in enumerate(document.passages)
        for text, page in _split(passage, language)
    ]
    if document.headings:
        pieces.append((len(document.passages), "; ".join(document.headings), None))
    repeats: Counter[str] = Counter()
    for paragraph, text, page in pieces:
        repeats[text] += 1
        digest = xxh3_64_hexdigest(f"{document_id} {repeats[text]} {text}".encode())
        properties: Properties = {"text": text, "page": page} if page else {"text": text}
        yield Sentence(f"sentence/{digest}", properties, paragraph)


def _split(passage: Passage, language: str) -> Iterator[tuple[str, int | None]]:
    """Each sentence with the page on which it starts."""
    pages = [" ".join(page.split()) for page in _clean(passage.text).split(PAGE_TURN)]
    text = " ".join(pages)
    start, page, turn, label = 0, 0, len(pages[0]), ""
    for piece in split_sentences(text, language):
        piece = piece.strip()
        start = max(text.find(piece, start), start)
        while start > turn and page + 1 < len(pages):
            page += 1
            turn += 1 + len(pages[page])
        start += len(piece)
        # The "12." of a numbered note belongs to the sentence after it.
        label = f"{label} {piece}".strip()
        if any(map(str.isalpha, piece)) or start >= len(text) or len(label) > _LONGEST_SENTENCE:
            for part in _PART.findall(label):
                yield part, passage.page and passage.page + page
            label = ""


def _columns(document: Document) -> Properties:
    columns: Properties = {}
    for name, value in document.columns.items():
        is_taken = name in _OWN or name in RESERVED_PROPERTIES or name.startswith("_")
        value = _clean(value) if isinstance(value, str) else [_clean(item) for item in value]
        columns[identifier(_clean(f"column_{name}" if is_taken else name))] = value
    return columns


def _gather(properties: Properties, more: Properties) -> None:
    """A text that stands under two topics belongs to both."""
    for name, value in more.items():
        old = properties.setdefault(name, value)
        ours, theirs = _as_list(old), _as_list(value)
        if new := [item for item in theirs if item not in ours]:
            properties[name] = [*ours, *new]


def _as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _opening(text: str) -> str:
    if len(text) <= _LONGEST_TITLE:
        return text
    return f"{text[:_LONGEST_TITLE].rpartition(' ')[0] or text[:_LONGEST_TITLE]} …"


def _clean(text: str) -> str:
    """Without what UTF-8 cannot hold, and without soft hyphens."""
    return text.encode(errors="replace").decode().replace("\u00ad", "").replace("\0", "")
