"""Bag-of-words vectors of a source's concepts."""

from collections.abc import Callable, Iterator

import numpy as np

from clew.analytics.arrays import Array
from clew.analytics.text import TextSpace
from clew.index.source import SourceIndex


def text_space(index: SourceIndex) -> TextSpace:
    def build() -> TextSpace:
        return TextSpace.fit(index.texts(f"Indexing the text of {index.name}"), index.language)

    return index.text_model("words", TextSpace, build)


def named_text_space(
    index: SourceIndex, has_name: Callable[[int], bool]
) -> tuple[TextSpace, Array]:
    """Vectors of each concept's name and text together, and which concepts have a text."""
    has_text = np.zeros(index.size, bool)

    def texts() -> Iterator[str]:
        for row, text in enumerate(index.texts(f"Indexing the text of {index.name}")):
            has_text[row] = bool(text.strip())
            # An id such as "physics-17" could give the label away, and says nothing else.
            yield f"{index.structure.concepts.names[row]}\n{text}" if has_name(row) else text

    def build() -> tuple[TextSpace, Array]:
        return TextSpace.fit(texts(), index.language, weighting="log-tfidf"), has_text

    return index.text_model("names and words", tuple[TextSpace, Array], build)
