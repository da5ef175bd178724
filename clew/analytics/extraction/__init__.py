"""Concept extraction by rules and dictionaries: names, noun phrases and known terms."""

from clew.analytics.extraction.mentions import KnownTerm
from clew.analytics.extraction.terms import Corrections, ExtractedTerm, extract

__all__ = ["Corrections", "ExtractedTerm", "KnownTerm", "extract"]
