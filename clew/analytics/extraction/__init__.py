"""Concept extraction by rules and dictionaries: names, noun phrases and known terms."""
