"""Extraction from sentences that a test spells out."""

from typing import NamedTuple

from clew.ingest.documents.mentions import Settings, read_mentions
from clew.ingest.documents.records import Sentence, StoredDocument
from clew.ingest.documents.resolving import resolve_changes
from clew.ingest.documents.saved import SavedExtraction
from clew.ingest.documents.terms import extracted_documents


class Extracted(NamedTuple):
    terms: dict
    """By name."""
    found: list
    """The names of each sentence's terms."""
    sentences: list

    def meant(self, sentence):
        """Whom the pronouns and roles of a sentence are taken for."""
        mentions = self.sentences[sentence].mentions
        return {term for term, mention in mentions.items() if mention.by}

    @property
    def names(self):
        """Like `found`, without common nouns and names that fit many."""
        return [
            {n for n in own if n[0].isupper() and not self.terms[n].is_generic}
            for own in self.found
        ]


class Titled(NamedTuple):
    title: str
    sentences: tuple


def titled(title, *sentences):
    return Titled(title, sentences)


def stored(id_, document):
    """A document is a list of sentences, or what `titled` returns."""
    title, texts = document if isinstance(document, Titled) else (None, document)
    sentences = [Sentence(f"sentence/{id_} {text}", {"text": text}, 0) for text in texts]
    return StoredDocument(id_, {"title": title} if title else {}, sentences)


def extract(saved, documents, **options):
    """Bring a saved extraction up to date. `documents` go by id."""
    settings = Settings(**options)
    changes = read_mentions(saved, [stored(*item) for item in sorted(documents.items())], settings)
    resolve_changes(saved, changes, settings)
    return changes


def outcome(saved):
    documents = extracted_documents(saved, [own for _, own in sorted(saved.documents.items())])
    sentences = [sentence for document in documents for sentence in document.sentences]
    found = [set(sentence.mentions) for sentence in sentences]
    return Extracted(saved.terms(set().union(*found)), found, sentences)


def run(*documents, **options):
    saved = SavedExtraction(":memory:")
    extract(saved, {f"{n:05}/d{n}": own for n, own in enumerate(documents)}, **options)
    return outcome(saved)
