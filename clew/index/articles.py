"""The passages of a wiki's articles. Their locations count characters."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from clew.analytics.passages.cutting import (
    LONGEST,
    Location,
    PassageMention,
    PassageText,
    TextUnit,
    cut,
    section_of,
)
from clew.analytics.sentences import sentence_spans
from clew.cypher.reader import StoredArticle
from clew.index.source import SourceIndex
from clew.progress import stage

_ONLY_LINKS = "See also"
_SHORTEST_REPEATED = 3
"""A shorter anchor stands for its target only where it is linked."""


def passages_of(index: SourceIndex) -> Iterator[PassageText]:
    concepts = index.structure.concepts
    rows = {key: row for row, key in enumerate(concepts.keys)}
    chosen = np.flatnonzero(~concepts.is_auxiliary).tolist()
    articles = index.reader.articles((concepts.keys[row] for row in chosen), anchors=True)
    with stage(f"Indexing the passages of {index.name}", len(chosen)) as advance:
        for row, article in zip(chosen, articles, strict=True):
            title, mentions = concepts.names[row], sorted(_mentions(article, rows))
            for location in _locations(row, article, index.language):
                _, first, end, section = location
                inner = mentions[bisect_left(mentions, (first,)) : bisect_left(mentions, (end,))]
                inner_mentions = [PassageMention(start - first, target) for start, target in inner]
                context = f"{title}\n{section}\n{title}"
                yield PassageText(location, article.text[first:end], context, inner_mentions, row)
            advance(1)


def live_passages(
    index: SourceIndex, locations: Sequence[Location]
) -> Iterator[tuple[str, list[TextUnit]]]:
    """The section and the sentences of each. After an edit, those of the nearest passage."""
    keys, rows = index.structure.concepts.keys, list({own.document for own in locations})
    stored = index.reader.articles((keys[row] for row in rows), anchors=False)
    articles = dict(zip(rows, stored, strict=True))
    current = {row: list(_locations(row, own, index.language)) for row, own in articles.items()}
    for indexed in locations:
        text = articles[indexed.document].text
        _, first, end, section = _nearest(current[indexed.document], indexed)
        lines = (range(first + own.start, first + own.stop) for own in _lines(text[first:end]))
        spans = (
            (line, span) for line in lines for span in sentence_spans(text, line, index.language)
        )
        yield section, [TextUnit(text[span.start : span.stop], line.start) for line, span in spans]


def _nearest(locations: Sequence[Location], wanted: Location) -> Location:
    def distance(location: Location) -> tuple[bool, int]:
        return location.section != wanted.section, abs(location.first - wanted.first)

    return min(locations, key=distance, default=wanted)


def _locations(row: int, article: StoredArticle, language: str | None) -> Iterator[Location]:
    units, spans = _units(article, language)
    for members, headings in cut(units):
        is_reference = units[members.start].layout == "note"
        section = "" if is_reference else section_of(units[number].text for number in headings)
        if section != _ONLY_LINKS:
            yield Location(row, spans[members.start].start, spans[members[-1]].stop, section)


def _units(article: StoredArticle, language: str | None) -> tuple[list[TextUnit], list[range]]:
    """The lines, or the sentences of a very long one, and where each lies."""
    text, headings, units, spans = article.text, Counter(article.headings), [], []
    lines = list(_lines(text))
    for number, line in enumerate(lines):
        layout = "note" if number >= len(lines) - article.references else None
        if headings[words := text[line.start : line.stop]]:
            headings[words] -= 1
            layout = "heading"
        parts = [line] if len(line) <= LONGEST else sentence_spans(text, line, language)
        units += [TextUnit(text[part.start : part.stop], number, layout) for part in parts]
        spans += parts
    return units, spans


def _lines(text: str) -> Iterator[range]:
    start = 0
    for line in text.split("\n"):
        if line:
            yield range(start, start + len(line))
        start += len(line) + 1


def _mentions(article: StoredArticle, rows: Mapping[str, int]) -> Iterator[tuple[int, int]]:
    """An article links a name once, and means the same wherever else it has those words."""
    text = article.text
    for key, anchor, offset in article.anchors:
        if (row := rows.get(key)) is None:
            continue
        yield offset, row
        start = text.find(anchor) if len(anchor) >= _SHORTEST_REPEATED else -1
        while start >= 0:
            end = start + len(anchor)
            is_within_word = text[start - 1 : start].isalnum() or text[end : end + 1].isalnum()
            if start != offset and not is_within_word:
                yield start, row
            start = text.find(anchor, end)
