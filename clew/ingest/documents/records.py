"""A document and its sentences as they are stored."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import msgspec

from clew.ingest.documents.identity import identifier_of
from clew.loaders.tables.lines import without_escapes
from clew.loaders.text.document import ATTACHMENT
from clew.records import Edge, Properties, Record

EARLIER = "_is_earlier"
"""Marks a document that its file held before other data was added from the same path."""
LANGUAGE = "_language"
"""Of a document that is not in its source's language."""
TAGS = "_tags"
"""Of a sentence that can be a hop."""
HAS_OWN_DATE = "_has_own_date"
"""Tells a date that a document states from the creation date that an older clew gave it."""
_HAS_CREATION_DATE = (".pdf", ".docx", ".pptx")
_LONGEST_TITLE = 80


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
        """Unless they are held, each use reads them anew, so a change to them does not last."""
        return self.content() if callable(self.content) else self.content

    def hold(self, sentences: list[Sentence]) -> None:
        """Keep these in memory as its sentences, where they may be changed."""
        self.content, self.is_saved = sentences, False

    @property
    def files(self) -> list[str]:
        """Every file that holds this document or a duplicate of it."""
        return list(self.properties.get("_files", ()))

    @property
    def digest(self) -> str:
        return str(self.properties.get("_digest", ""))

    @property
    def identifier(self) -> Hashable:
        return identifier_of(self.properties)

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
        stand_ins = self.properties.get("file"), self.properties.get(ATTACHMENT), opening_of(text)
        return title if isinstance(title, str) and title not in stand_ins else None

    def record(self) -> Record:
        edges = [
            Edge("HAS_SENTENCE", sentence.id, {"position": i, "paragraph": sentence.paragraph})
            for i, sentence in enumerate(self.sentences)
        ]
        return Record(self.id, ("Document",), self.properties, edges)


def packed(sentences: list[Sentence]) -> Callable[[], list[Sentence]]:
    """A `StoredDocument.content` that takes a quarter of the memory."""
    return partial(_decode_sentences, msgspec.msgpack.encode(sentences))


def without_creation_date(document: Properties) -> Properties:
    """A stored document, with `created` for the `date` that an older clew took from its file."""
    has_properties = str(document.get("file", "")).lower().endswith(_HAS_CREATION_DATE)
    if "date" not in document or HAS_OWN_DATE in document or not has_properties:
        return document
    return {"created" if name == "date" else name: value for name, value in document.items()}


def opening_of(text: str) -> str:
    if len(text) <= _LONGEST_TITLE:
        return text
    return f"{text[:_LONGEST_TITLE].rpartition(' ')[0] or text[:_LONGEST_TITLE]} …"


def storable(text: str) -> str:
    """Without what UTF-8 cannot hold, soft hyphens and a terminal's colours."""
    text = without_escapes(text) if "\x1b" in text else text
    return text.encode(errors="replace").decode().replace("\u00ad", "").replace("\0", "")
