"""The one text pipeline (Grčar 4.1.1): words, stop words, stems, n-grams, weights."""

from clew.analytics.text.space import TextSpace
from clew.analytics.text.words import Analyzer, split_words

__all__ = ["Analyzer", "TextSpace", "split_words"]
