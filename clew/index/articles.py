"""The passages of a wiki's articles. Their locations count characters."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from clew.analytics.passages.cutting import (
    LONGEST,
    Location,
    PassageMention,
    PassageText,
    TextUnit,
    cut,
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
    articles = index.reader.articles(concepts.keys[row] for row in chosen)
    with stage(f"Indexing the passages of {index.name}", len(chosen)) as advance:
        for row, article in zip(chosen, articles, strict=True):
            title, mentions = concepts.names[row], sorted(_mentions(article, rows))
            units, spans = _units(article, index.language)
            for own, headings in cut(units):
                first, end = spans[own.start].start, spans[own.stop - 1].stop
                above = (
                    [] if units[own.start].layout else [units[heading].text for heading in headings]
                )
                if above == [_ONLY_LINKS]:
                    continue
                inner = mentions[bisect_left(mentions, (first,)) : bisect_left(mentions, (end,))]
                yield PassageText(
                    Location(row, first, end, "".join(above[-1:])),
                    article.text[first:end],
                    "\n".join([title, *above, title]),
                    [PassageMention(start - first, target) for start, target in inner],
                    row,
                )
            advance(1)


def _units(article: StoredArticle, language: str | None) -> tuple[list[TextUnit], list[range]]:
    """The lines, or the sentences of a very long one, and where each lies."""
    *headings, references = article.sections or [len(article.text)]
    is_heading, units, spans = set(headings).__contains__, [], []
    for paragraph, line in enumerate(_lines(article.text)):
        layout = (
            "heading" if is_heading(line.start) else "note" if line.start >= references else None
        )
        own = [line] if len(line) <= LONGEST else sentence_spans(article.text, line, language)
        units += [TextUnit(article.text[span.start : span.stop], paragraph, layout) for span in own]
        spans += own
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
            if start != offset and not (
                text[start - 1 : start].isalnum() or text[end : end + 1].isalnum()
            ):
                yield start, row
            start = text.find(anchor, end)


def sentences_at(index: SourceIndex, locations: Sequence[Location]) -> Iterator[list[TextUnit]]:
    """Whole sentences, even if an edit has moved them since the passages were indexed."""
    keys = [index.structure.concepts.keys[location.document] for location in locations]
    texts = index.reader.texts(keys, max(location.end for location in locations) + LONGEST)
    for (_, first, end, _), text in zip(locations, texts, strict=True):
        lines = (line for line in _lines(text) if line.stop > first and line.start < end)
        yield [
            TextUnit(text[span.start : span.stop], line.start)
            for line in lines
            for span in sentence_spans(text, line, index.language)
            if first <= (span.start + span.stop) // 2 < end
        ]
