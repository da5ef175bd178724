"""The sentences of a document, with ids that outlast its edits."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from xxhash import xxh3_64_hexdigest

from clew.analytics.sentences import split_sentences
from clew.ingest.documents.records import (
    Sentence,
    storable,
)
from clew.ingest.documents.rereading import same_texts
from clew.loaders.text.document import PAGE_TURN, Document, Passage
from clew.records import Properties

_USUAL_ID = "_usual_id"
"""The id that a sentence's text gives, where it has kept the id of an earlier spelling."""
_LABEL = re.compile(r"[\W\d_]*|[IVX]{1,5}\.|[ivx]{1,5}\.")
_LONGEST_SENTENCE = 1_200
_PART = re.compile(rf"\S.{{0,{_LONGEST_SENTENCE - 1}}}(?= |$)|\S{{{_LONGEST_SENTENCE}}}")
"""Longer ones are lists or tables. They are cut, or every pair in them would count as related."""


def sentences_of(document_id: str, document: Document, language: str) -> Iterator[Sentence]:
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


def with_earlier_ids(new: list[Sentence], stored: Sequence[Sentence]) -> list[Sentence]:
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


def _split(passage: Passage, language: str) -> Iterator[tuple[str, int | None]]:
    """Each sentence with the page on which it starts."""
    pages = [" ".join(page.split()) for page in storable(passage.text).split(PAGE_TURN)]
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
