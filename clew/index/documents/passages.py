"""The passages of documents. Their locations count sentences."""

from calendar import month_name
from collections.abc import Iterator, Sequence

import numpy as np

from clew.analytics.arrays import Array
from clew.analytics.corpus import PHRASE, WITHIN_WEIGHT
from clew.analytics.mentions import ABOUT, WITHIN
from clew.analytics.passages.cutting import (
    NO_SUBJECT,
    Location,
    PassageMention,
    PassageText,
    TextUnit,
    cut,
    joined_text,
    section_of,
)
from clew.analytics.wording import without_brackets
from clew.index.documents.corpus import corpus_of
from clew.index.source import SourceIndex
from clew.progress import stage

_OF_PHRASE = 0.25
"""Two passages with the same noun seldom continue each other."""
_OF_FIRST_NAME = 0.5
"""A document with no known subject may well be about the first name in it."""
_MONTHS = {f"{number:02}": name for number, name in enumerate(month_name)}
_GONE = ("", 0, "furniture")


def passages_of(
    index: SourceIndex, documents: Sequence[int] | None = None
) -> Iterator[PassageText]:
    """Of some documents, or else of all."""
    corpus, terms = corpus_of(index), _Terms(index)
    documents = range(len(corpus.document_keys)) if documents is None else documents
    firsts = corpus.first_sentences.tolist()
    stored = index.reader.document_texts(map(corpus.document_keys.__getitem__, documents))
    with stage(f"Indexing the passages of {index.name}", len(documents)) as advance:
        for document, (title, sentences) in zip(documents, stored, strict=True):
            first, end = firsts[document : document + 2]
            keys = (corpus.sentence_keys[sentence] for sentence in range(first, end))
            units = [TextUnit(*sentences.get(key, _GONE)) for key in keys]
            date = _in_words(corpus.document_dates[document])
            yield from _of_document(document, title, date, units, first, terms)
            advance(1)


def differing_terms(old: SourceIndex, new: SourceIndex, rows: Array) -> Array:
    """Which terms of the old index have gone, or now count differently in a passage."""
    before, after = (index.structure.concepts for index in (old, new))
    were_phrases, are_phrases = (corpus_of(index).has_type(PHRASE) for index in (old, new))
    differ: Array = (rows < 0) | (before.is_left_out != np.append(after.is_left_out, 0)[rows])
    differ |= were_phrases != np.append(are_phrases, 0)[rows]
    return differ


def _of_document(
    document: int, title: str, date: str, units: Sequence[TextUnit], first: int, terms: "_Terms"
) -> Iterator[PassageText]:
    """`first` is the number of its first sentence."""
    for number, (own, headings) in enumerate(cut(units)):
        text, spans = joined_text(units[own.start : own.stop])
        # What a heading mentions counts as standing at the start.
        mentions = terms.mentions(first + headings.start, [range(0)] * len(headings))
        mentions += terms.mentions(first + own.start, spans)
        subject, aboutness = terms.subject(first + own.start, first + own.stop), 1.0
        if subject == NO_SUBJECT and number == 0:
            names = (mention.concept for mention in mentions if mention.weight == 1)
            subject, aboutness = next(names, NO_SUBJECT), _OF_FIRST_NAME
        above = [units[heading].text for heading in headings if units[heading].text != title]
        context = "\n".join([title, *above, terms.name(subject), date])
        location = Location(document, first + own.start, first + own.stop, section_of(above))
        yield PassageText(location, text, context, mentions, subject, aboutness)


def _in_words(date: str) -> str:
    """Its year, and its month in English."""
    return f"{date[:4]} {_MONTHS.get(date[5:7], '')}"


class _Terms:
    """The mentions of a source, by sentence."""

    def __init__(self, index: SourceIndex) -> None:
        corpus, concepts = corpus_of(index), index.structure.concepts
        table, size = corpus.table, len(corpus.sentence_keys)
        self._names = concepts.names
        self._subjects = np.full(size, NO_SUBJECT)
        self._subjects[table.sentences[table.is_subject]] = table.terms[table.is_subject]
        table = table.where((table.roles != ABOUT) & ~concepts.is_left_out[table.terms])
        weights = np.where(corpus.has_type(PHRASE)[table.terms], _OF_PHRASE, 1)
        weights[table.roles == WITHIN] *= WITHIN_WEIGHT
        self._columns = table.sentences, table.starts, table.terms, weights
        self._firsts = np.searchsorted(table.sentences, np.arange(size + 1))

    def mentions(self, first: int, spans: Sequence[range]) -> list[PassageMention]:
        """Of the sentences from `first` on, which lie at these spans of a passage."""
        rows = slice(self._firsts[first], self._firsts[first + len(spans)])
        found = []
        for sentence, start, term, weight in zip(
            *(c[rows].tolist() for c in self._columns), strict=True
        ):
            span = spans[sentence - first]
            # A user may have shortened the sentence since.
            found.append(PassageMention(min(span.start + start, span.stop), term, weight))
        return found

    def subject(self, first: int, end: int) -> int:
        subjects = self._subjects[first:end].tolist()
        return next((term for term in subjects if term != NO_SUBJECT), NO_SUBJECT)

    def name(self, term: int) -> str:
        return "" if term == NO_SUBJECT else without_brackets(self._names[term])
